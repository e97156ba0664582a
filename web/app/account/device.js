/** @import { Player } from '../../client/src/index.js' */
import { Parlor } from '../../client/src/index.js';
import { parlor, send } from '../connection.js';
import { isOffered } from '../state/deployment.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { field, inlineForm } from '../ui/fields.js';
import { isolated } from '../ui/format.js';
import { shareLink } from '../ui/share.js';
import { banner, button, card, name, narrow, pageHead } from '../ui/widgets.js';
import { me } from './player.js';
import { signInLink, takeArrivedToken, tokenIn } from './sign-in-link.js';

const BROKEN = 'That link does not work. Copy all of it again from your other device.';
const refusals = { UNAUTHENTICATED: BROKEN, INVALID_ARGUMENT: BROKEN };

/**
 * Gives out this guest's sign-in link, and takes in another's. That always asks first, since a link from
 * anyone else would put this browser in their account.
 * @type {import('../shell/navigation.js').Page}
 */
export default function devicePage() {
  const [showing, reading, switching] = [action(), action({ refusals }), action({ refusals })];
  /** @type {string | undefined} */
  let ownLink;
  /** @type {{token: string, player: Player} | undefined} */
  let offered;
  let token = takeArrivedToken();

  const showLink = async () => (ownLink = signInLink((await parlor.auth.current())?.refreshToken ?? ''));

  /** Asks whose it is with a client that stores nothing. */
  const read = async () => {
    if (!token) throw new Error(BROKEN);
    const visitor = new Parlor({ origin: location.origin, fetch: send });
    await visitor.auth.restore(token);
    offered = { token, player: await visitor.players.me() };
  };
  if (token) void reading.run(read);

  /** @param {string} token */
  const signIn = async (token) => {
    await parlor.auth.restore(token);
    // The app starts again by itself once its player has changed.
    history.replaceState(null, '', isOffered('squares') ? '/#/pools' : '/');
  };

  const linkView = () =>
    ownLink
      ? shareLink(ownLink, 'My Parlor sign-in link', 'Sign-in link')
      : [showing.button('Show my sign-in link', showLink), showing.problem()];

  /** @param {NonNullable<typeof offered>} offer */
  const question = ({ token, player }) =>
    card(
      ['Sign in as ', name(player.displayName), '?'],
      h('p.muted', null, 'Go on only if the link came from a device of your own.'),
      banner('gold', [
        'This browser is now ',
        name(me().displayName),
        '. If that account has pools or games, keep its link first, or they are lost from here.',
      ]),
      linkView(),
      h(
        'div.cluster.end',
        null,
        button(`Stay as ${isolated(me().displayName)}`, () => (offered = undefined)),
        switching.button(`Sign in as ${isolated(player.displayName)}`, () => signIn(token), {
          class: 'primary',
        }),
      ),
      switching.problem(),
    );

  const ways = () => [
    offered && banner('good', ['This browser is already signed in as ', name(me().displayName), '.']),
    card(
      'Take this account elsewhere',
      h(
        'p.muted',
        null,
        'Open your sign-in link on the other device. Your pools and games are then on both.',
      ),
      banner('gold', 'Whoever has the link is you, for good. Send it to nobody but yourself.'),
      linkView(),
    ),
    card(
      'Bring an account here',
      reading.form(
        ({ link }) => {
          token = link ? tokenIn(link) : token;
          return read();
        },
        inlineForm(
          field('Paste the link from your other device', { name: 'link', required: !token }),
          reading.submit(reading.error && token ? 'Try again' : 'Continue'),
        ),
      ),
    ),
  ];

  return () =>
    narrow(
      pageHead('Use another device', { back: ['Profile', '#/profile'] }),
      offered && offered.player.uid !== me().uid ? question(offered) : ways(),
    );
}
