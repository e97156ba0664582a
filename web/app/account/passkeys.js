/** @import { Passkey } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { parlor } from '../connection.js';
import { DEVICES, passkeys } from '../state/account.js';
import { local } from '../storage.js';
import { action } from '../ui/action.js';
import { ask } from '../ui/ask.js';
import { h } from '../ui/dom.js';
import { toast } from '../ui/feedback.js';
import { ago, isolated, moment } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { show } from '../ui/remote.js';
import { button, card, name, row, rows } from '../ui/widgets.js';
import { me } from './player.js';
import { assess, recheck, wayBack, whatIsHeld } from './stakes.js';

/** So many rated matches of one game are worth keeping. */
const A_FEW_GAMES = 3;
const MOST_PASSKEYS = 10;

export const TOO_MANY_WAYS = 'This account has been given too many ways in lately. Try again in an hour.';

/** @type {import('../ui/sentences.js').Sentences} */
export const PASSKEY_REFUSALS = {
  RESOURCE_EXHAUSTED: TOO_MANY_WAYS,
  CANCELLED: 'No passkey was added.',
  PASSKEY: ({ alreadyAdded }) =>
    alreadyAdded
      ? 'This device already has a passkey for your account.'
      : 'This device could not use a passkey here. Try another browser.',
  INVALID_ARGUMENT: 'Parlor did not accept that passkey. Try again.',
  FAILED_PRECONDITION: 'Passkeys do not work at this address.',
};

/** @returns {Child} Null where passkeys work. */
export function whyNoPasskeys() {
  const { hostname, port } = location;
  /** @type {(...text: Child[]) => Child} */
  const because = (...text) => h('p.muted', null, text);
  if (hostname === '127.0.0.1' || hostname === '[::1]') {
    const named = `${location.protocol}//localhost${port && `:${port}`}`;
    const link = h('a', { href: named }, named);
    return because(
      'Passkeys need an address with a name, such as ',
      link,
      '. You start there as another guest.',
    );
  }
  if (/^[\d.]+$|:/.test(hostname))
    return because('Passkeys need an address with a name, and this one is a number.');
  if (!isSecureContext) return because('Passkeys need an address that starts with https.');
  return 'PublicKeyCredential' in window ? null : because('This browser has no passkeys.');
}

const offerKey = () => `parlor:passkey-offer:${me().uid}`;
const isOfferOpen = () => !local.getItem(offerKey()) && me().isGuest && !whyNoPasskeys();
const closeOffer = () => local.setItem(offerKey(), 'closed');

async function add() {
  await parlor.passkeys.add();
  closeOffer();
  toast('Passkey added. Use it to sign in on any device.');
}

/** @param {Passkey} passkey */
async function askToRemove({ passkeyId, label }) {
  const risk = await assess(() => parlor, { withoutPasskey: passkeyId });
  ask(`Remove the passkey “${isolated(label)}”?`, {
    inputs: () => null,
    consequences: () => [
      'Nobody can sign in with it any more. Devices that are signed in stay so.',
      !risk.stakes?.sureWay && [
        risk.stakes && 'It is your only passkey. ',
        whatIsHeld(risk.stakes),
        ' This browser may one day lose its site data. ',
        wayBack(risk.stakes, 'then '),
      ],
    ],
    verb: 'Remove it',
    changes: [DEVICES],
    async submit() {
      await recheck(risk);
      await parlor.passkeys.remove(passkeyId);
      closeOffer();
      return 'Passkey removed.';
    },
  });
}

/** The player's passkeys, for the page of their devices. */
export function passkeysCard() {
  const acting = action({ changes: [DEVICES], refusals: PASSKEY_REFUSALS });

  /** @param {Passkey} passkey */
  const line = (passkey) =>
    row({
      title: name(passkey.label),
      detail: `Added ${moment(passkey.createdAt)} · ${passkey.lastUsedAt ? `used ${ago(passkey.lastUsedAt)}` : 'not used yet'}`,
      end: acting.button('Remove', () => askToRemove(passkey), { 'aria-label': `Remove ${passkey.label}` }),
    });

  /** @param {{items: Passkey[]}} list */
  const view = ({ items }) => [
    items.length > 0 && rows(items.map(line)),
    items.length >= MOST_PASSKEYS
      ? h('p.muted', null, 'That is as many as an account can have.')
      : (whyNoPasskeys() ??
        acting.button([icon('key'), 'Add a passkey'], add, { class: items.length === 0 && 'primary' })),
  ];

  return () =>
    card(
      'Passkeys',
      h('p.muted', null, 'A passkey signs you in on any device, with your fingerprint, face or PIN.'),
      show(passkeys(), view),
      acting.problem(),
    );
}

/** @type {ReturnType<typeof action> | undefined} Pages share it, since the offer is one. */
let accepting;

/**
 * For a page that shows something worth keeping. Once it is answered, or the player has a passkey, no page shows
 * it or asks the server again.
 * @param {string} what Such as "your pool".
 * @returns {Child}
 */
export function passkeyOffer(what) {
  if (!isOfferOpen()) return null;
  const known = passkeys().value;
  if (known?.items.length) closeOffer();
  if (known?.items.length !== 0) return null;

  accepting ??= action({ changes: [DEVICES], refusals: PASSKEY_REFUSALS });
  const decline = () => {
    closeOffer();
    toast('You can add a passkey from your profile.');
  };
  return h(
    'div.banner.info.passkey-offer',
    { key: 'passkey-offer' },
    h('p', null, `Add a passkey, and you keep ${what} even if this browser forgets you.`),
    h(
      'div.cluster.even',
      null,
      accepting.button('Add a passkey', add, { class: 'primary' }),
      button('No thanks', decline),
    ),
    accepting.problem(),
  );
}

/** @type {(countGames: () => number | undefined) => Child} The count is asked for only while the offer is open. */
export const offerForRating = (countGames) =>
  isOfferOpen() && (countGames() ?? 0) >= A_FEW_GAMES && passkeyOffer('your rating');
