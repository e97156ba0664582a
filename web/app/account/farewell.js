/** What a tab shows once its player is deleted or signed out. It makes no new guest until it is asked to. */
/** @import { Departure } from './player.js' */
import { parlor } from '../connection.js';
import { forgetSaved } from '../state/saved.js';
import { h } from '../ui/dom.js';
import { button, narrow } from '../ui/widgets.js';
import { dropDeparture } from './player.js';
import { signInWays } from './sign-in.js';

/** @type {Record<Departure, [title: string, text: string]>} */
const WORDS = {
  deletedHere: ['Your account is deleted', 'You are signed out on every device. Thank you for playing.'],
  deleted: [
    'This account has been deleted',
    'That was done in another tab, on another device or by an operator.',
  ],
  signedOutHere: ['You are signed out', 'This browser no longer has your account.'],
  signedOutOffline: [
    'You are signed out',
    'Parlor could not be reached, so this browser is still in your list of devices. Sign it out from another one too.',
  ],
  signedOut: [
    'This browser was signed out',
    'That was done in another tab, on another device or by an operator.',
  ],
};

function playOn() {
  dropDeparture();
  location.reload();
}

/** @param {Departure} departure */
export function farewell(departure) {
  forgetSaved();
  // Another tab may have signed in since.
  void parlor.auth.current().then(
    (player) => player && playOn(),
    () => {},
  );
  addEventListener('hashchange', () => location.reload());
  addEventListener('online', () => parlor.wake());
  if (departure === 'signedOutOffline') parlor.wake();

  const [title, text] = WORDS[departure];
  const ways = signInWays();
  return () =>
    h(
      'main',
      null,
      narrow(
        h(
          'section.card.stack.farewell',
          null,
          h('h1', null, title),
          h('p.muted', null, text),
          button('Play as a new guest', playOn),
        ),
        ways(),
      ),
    );
}
