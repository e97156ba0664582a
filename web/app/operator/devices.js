/** @import { Account, WaysIn } from '../../client/src/index.js' */
import { usage } from '../account/device.js';
import { waysIn } from '../state/console.js';
import { admin, may } from '../state/operator.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { checkbox } from '../ui/fields.js';
import { isolated, listed, money, plural } from '../ui/format.js';
import { show } from '../ui/remote.js';
import { card, name, row, rows } from '../ui/widgets.js';
import { none } from './links.js';
import { GONE, askOperator, reasonField, reasonIn } from './task.js';

/**
 * How a player could sign in again.
 * @param {Pick<WaysIn, 'passkeys' | 'issuers'>} ways
 */
const waysBack = ({ passkeys, issuers }) => [
  ...(passkeys > 0 ? [`with their ${passkeys > 1 ? plural(passkeys, 'passkey') : 'passkey'}`] : []),
  ...issuers.map((issuer) => `through ${isolated(issuer)}`),
];

/** A player's devices and passkeys, for their page. */
export function devicesCard() {
  const asking = action();

  /** @param {Account} player */
  const ask = async (player) => {
    const ways = waysIn(player.uid);
    await ways.reload();
    if (!ways.known || ways.error) throw ways.error;
    signOut(player, ways.known);
  };

  /** @param {WaysIn} ways */
  const view = (ways) => [
    ways.items.length > 0
      ? rows(ways.items.map((device) => row({ title: name(device.label), detail: usage(device) })))
      : none('No device is listed.'),
    h(
      'p.muted',
      null,
      waysBack(ways).length > 0
        ? `They can sign in ${listed(waysBack(ways))}.`
        : 'They have no passkey and no outside identity.',
    ),
  ];

  /** @param {Account} player */
  return (player) =>
    card(
      'Devices',
      show(waysIn(player.uid), view),
      may('moderate') &&
        h(
          'div.cluster',
          null,
          asking.button('Sign out everywhere', () => ask(player), { class: 'warning' }),
        ),
      asking.problem(),
    );
}

/** @type {(player: Account, ways: WaysIn) => void} */
function signOut({ uid, displayName, balanceCents }, ways) {
  /** @param {Record<string, string>} fields */
  const left = (fields) =>
    waysBack({
      passkeys: 'removePasskeys' in fields ? 0 : ways.passkeys,
      issuers: 'unlink' in fields ? [] : ways.issuers,
    });

  askOperator(`Sign ${isolated(displayName)} out everywhere?`, {
    inputs: () => [
      ways.passkeys > 0 && checkbox('Remove their passkeys too', 'removePasskeys'),
      ways.canUnlink && checkbox('Unlink their outside sign-in too', 'unlink'),
      reasonField(),
    ],
    consequences: (fields) => [
      'Every device of theirs loses the account at once.',
      left(fields).length > 0
        ? `They can sign in again ${listed(left(fields))}, and so can anyone else who has that.`
        : h(
            'strong',
            null,
            'This locks them out for good. They have no other way in, and no operator can give them one.',
          ),
      left(fields).length === 0 && balanceCents > 0 && `Their wallet still holds ${money(balanceCents)}.`,
    ],
    verb: (fields) => (left(fields).length > 0 ? 'Sign them out' : 'Lock them out for good'),
    refusals: GONE,
    async submit(fields) {
      const more = { removePasskeys: 'removePasskeys' in fields, unlink: 'unlink' in fields };
      await admin.signOutUser(uid, { ...more, ...reasonIn(fields) });
      return `${isolated(displayName)} is signed out everywhere.`;
    },
  });
}
