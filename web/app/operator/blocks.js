/** @import { BlockedPlayer } from '../../client/src/index.js' */
import { address } from '../shell/navigation.js';
import { one } from '../state/console.js';
import { admin } from '../state/operator.js';
import { moment } from '../ui/format.js';
import { show } from '../ui/remote.js';
import { card, name, row, rows } from '../ui/widgets.js';
import { none } from './links.js';

/** @param {BlockedPlayer} player */
const blockedRow = ({ uid, displayName, blockedAt }) =>
  row({ href: address('operator/player', uid), title: name(displayName), detail: moment(blockedAt) });

/** @param {string} uid */
export const blocksCard = (uid) =>
  card(
    'Players they have blocked',
    show(
      one(`blocks/${uid}`, () => admin.userBlocks(uid)),
      ({ items }) => (items.length > 0 ? rows(items.map(blockedRow)) : none('Nobody.')),
    ),
  );
