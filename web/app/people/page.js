/** @import { BlockedPlayer, Person } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { BLOCK_CHANGES, blockedPeople, recentPeople } from '../state/people.js';
import { ask } from '../ui/ask.js';
import { h } from '../ui/dom.js';
import { ago, isolated } from '../ui/format.js';
import { show } from '../ui/remote.js';
import { button, card, name, narrow, pageHead, row, rows } from '../ui/widgets.js';
import { WHAT_A_BLOCK_DOES, nobodyListed, personRow } from './terms.js';

/** @type {import('../shell/navigation.js').Page} */
export default function people() {
  return () =>
    narrow(
      pageHead('People', {
        back: ['Profile', '#/profile'],
        lead: 'To invite one of them, open a lobby in any game.',
      }),
      card(
        'Played with lately',
        show(recentPeople(), ({ items }) => (items.length > 0 ? rows(items.map(recentRow)) : nobodyListed())),
      ),
      card(
        'Blocked',
        show(blockedPeople(), ({ items }) =>
          items.length > 0 ? rows(items.map(blockedRow)) : h('p.muted', null, 'You have blocked nobody.'),
        ),
      ),
    );
}

/** @param {Person} person */
const recentRow = (person) =>
  personRow(
    person,
    button('Block', () => askToBlock(person), { 'aria-label': `Block ${person.displayName}` }),
  );

/** @param {BlockedPlayer} player */
const blockedRow = (player) =>
  row({
    title: name(player.displayName),
    detail: `Blocked ${ago(player.blockedAt)}`,
    end: button('Unblock', () => askToUnblock(player), { 'aria-label': `Unblock ${player.displayName}` }),
  });

/** @param {Person} person */
function askToBlock({ uid, displayName }) {
  ask(`Block ${isolated(displayName)}?`, {
    inputs: () => null,
    consequences: () => [
      `${WHAT_A_BLOCK_DOES} They are not told.`,
      'A match or a couple that you share goes on until you leave it.',
    ],
    verb: 'Block them',
    changes: BLOCK_CHANGES,
    refusals: { NOT_FOUND: 'They have deleted their account.' },
    async submit() {
      await parlor.people.block(uid);
      return `${isolated(displayName)} is blocked.`;
    },
  });
}

/**
 * It asks first, since someone who has not been played with lately cannot be found again to block.
 * @param {BlockedPlayer} player
 */
function askToUnblock({ uid, displayName }) {
  ask(`Unblock ${isolated(displayName)}?`, {
    inputs: () => null,
    consequences: () => ['You may be paired with them again, and they can invite you. They are not told.'],
    verb: 'Unblock them',
    style: 'primary',
    changes: BLOCK_CHANGES,
    async submit() {
      await parlor.people.unblock(uid);
      return `${isolated(displayName)} is unblocked.`;
    },
  });
}
