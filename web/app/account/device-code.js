/** @import { DeviceCode } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { sessions } from '../state/account.js';
import { action } from '../ui/action.js';
import { h, reveal } from '../ui/dom.js';
import { clock } from '../ui/format.js';
import { qrCode } from '../ui/qr.js';
import { shareLink } from '../ui/share.js';
import { banner, card, name } from '../ui/widgets.js';

/** The countdown starts from this, since the device's clock may be wrong. */
const LIFETIME_MS = 10 * 60_000;

/** Gives out a link that signs one other device in, and takes it down once it is used or out of date. */
export function deviceCodeCard() {
  const making = action();
  /** @type {DeviceCode & {endsAt: number, earlier?: string[]} | undefined} `earlier` are the sessions that there were. */
  let shown;

  const make = async () => {
    await sessions().reload();
    const earlier = sessions().known?.items.map(({ sessionId }) => sessionId);
    const endsAt = Date.now() + LIFETIME_MS;
    shown = { ...(await parlor.auth.createDeviceCode()), endsAt, earlier };
  };

  /** @type {string | undefined} The label of the device that came while the link was up. */
  let joined;

  const code = () => {
    const earlier = shown?.earlier;
    const newcomer = earlier && sessions().known?.items.find(({ sessionId }) => !earlier.includes(sessionId));
    if (newcomer) shown = undefined;
    joined = shown ? undefined : (newcomer?.label ?? joined);
    if (shown && shown.endsAt > Date.now()) {
      const left = h('strong.figure', { role: 'timer' }, clock(shown.endsAt - Date.now()));
      return h(
        'div.stack',
        { key: shown.code, created: reveal },
        banner('gold', 'Whoever uses this is you, so show it to nobody else.'),
        h('p.muted', null, 'It works once, for another ', left, '.'),
        h('div.device-code', null, qrCode(shown.qr, 'QR code of the sign-in link')),
        shareLink(shown.url, 'My Parlor sign-in link', 'Sign-in link'),
      );
    }
    return [
      shown && banner('gold', 'That link has run out.'),
      joined && banner('good', [name(joined), ' has signed in.']),
      making.button(shown ? 'Show a new link' : 'Show a sign-in link', make),
    ];
  };

  return () =>
    card(
      'Add a device',
      h('p.muted', null, 'Scan or open a link on the other device. Your account is then on both.'),
      code(),
      making.problem(),
    );
}
