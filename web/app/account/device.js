/** @import { SignedInDevice } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { DEVICES, passkeys, sessions } from '../state/account.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm, paragraphs, toast } from '../ui/feedback.js';
import { ago, isolated, moment } from '../ui/format.js';
import { show } from '../ui/remote.js';
import { badge, card, linkButton, name, narrow, pageHead, row, rows } from '../ui/widgets.js';
import { deviceCodeCard } from './device-code.js';
import { passkeysCard } from './passkeys.js';
import { me } from './player.js';
import { signOutHere } from './sign-out.js';

/** @type {(device: SignedInDevice) => string} */
export const usage = ({ createdAt, lastUsedAt }) => `Since ${moment(createdAt)} · seen ${ago(lastUsedAt)}`;

const passkeysStay = () =>
  passkeys().known?.items.length !== 0 && 'Passkeys still sign in, so remove any that someone else may have.';

/** @param {SignedInDevice} device */
async function signOut({ sessionId, label }) {
  const consequences = paragraphs(
    'It loses your account at once, and gets no more of your news.',
    passkeysStay(),
  );
  if (!(await confirm(`Sign out ${isolated(label)}?`, consequences, 'Sign it out'))) return;
  await parlor.sessions.end(sessionId);
  toast(`${isolated(label)} is signed out.`);
}

/** A session from 0.2.0 is held by every browser that used its link, and by the link itself. */
const isSharing = () => sessions().known?.items.some(({ current, shared }) => current && shared);

async function signOutOthers() {
  const consequences = paragraphs(
    'Every other device loses your account at once.',
    sessions().known?.items.some(({ shared }) => shared) &&
      'A sign-in link that you once saved stops working.',
    !me().isGuest && 'So does the app that this account is linked to, where you can sign in again.',
    passkeysStay(),
  );
  if (!(await confirm('Sign out all other devices?', consequences, 'Sign them out'))) return;
  if (isSharing()) await parlor.auth.signInWithCode((await parlor.auth.createDeviceCode()).code);
  await parlor.sessions.endOthers();
  toast('Your other devices are signed out.');
}

/**
 * The player's ways in: their passkeys, the devices that are signed in, and a link for one more.
 * @type {import('../shell/navigation.js').Page}
 */
export default function devicesPage() {
  const passkeysView = passkeysCard();
  const codeView = deviceCodeCard();
  const ending = action({ changes: [DEVICES] });
  const leaving = action();

  /** @param {SignedInDevice} device */
  const line = (device) =>
    row({
      title: [
        name(device.label),
        ' ',
        device.current && badge(device.shared ? 'This browser too' : 'This browser', 'good'),
      ],
      detail: usage(device),
      end:
        !device.current &&
        ending.button('Sign out', () => signOut(device), { 'aria-label': `Sign out ${device.label}` }),
    });

  // A sign-in through an outside issuer is in no list.
  const mayHaveOthers = () => (sessions().known?.items.length ?? 0) > 1 || isSharing() || !me().isGuest;

  return () =>
    narrow(
      pageHead('Devices and passkeys', { back: ['Profile', '#/profile'] }),
      passkeysView(),
      codeView(),
      card(
        'Signed in',
        show(sessions(), ({ items }) => rows(items.map(line))),
        h(
          'div.cluster.even',
          null,
          mayHaveOthers() && ending.button('Sign out all others', signOutOthers),
          leaving.button(leaving.busy ? 'Checking…' : 'Sign out here', signOutHere, { class: 'warning' }),
        ),
        ending.problem(),
        leaving.problem(),
      ),
      linkButton('Sign in to another account', '#/sign-in', 'quiet'),
    );
}
