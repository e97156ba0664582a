/** What Memory Flip adds to the console's pages. */
/** @import { PuzzleState } from '../../client/src/index.js' */
/** @import { ConsolePart } from '../state/parts.js' */
import { joined, none, playerById } from '../operator/links.js';
import { count } from '../operator/overview.js';
import { concerns } from '../operator/player.js';
import { history } from '../state/console.js';
import { isOffered } from '../state/deployment.js';
import { admin } from '../state/operator.js';
import { h } from '../ui/dom.js';
import { instant, plural } from '../ui/format.js';
import { showList } from '../ui/remote.js';
import { badge, card, row, rows } from '../ui/widgets.js';
import { dayOf, isActive } from './terms.js';

const puzzlesOf = history('puzzles', admin.userPuzzles);

/** @type {ConsolePart} */
export default {
  played: ({ puzzles }) => (puzzles > 0 || isOffered('memory')) && `${count(puzzles)} Memory Flip`,
  history: ({ uid }) =>
    concerns('memory', puzzlesOf(uid)) &&
    card(
      'Puzzles',
      showList(
        puzzlesOf(uid),
        (items) => items.map((state) => puzzle(state, uid)),
        none('None with a present partner.'),
      ),
    ),
  deleting: () => [
    isOffered('memory') &&
      'If they have a partner, the couple ends, and both lose its Love Points and puzzles.',
  ],
  logActions: { 'couple.import': (couple) => ['imported the couple ', couple] },
};

/**
 * @param {PuzzleState} state
 * @param {string} uid
 */
function puzzle({ puzzle, moves }, uid) {
  const isFirst = puzzle.player1Id === uid;
  const pairs = [puzzle.player1Pairs, puzzle.player2Pairs];
  const lines = moves.map((move) =>
    row({
      title: [
        playerById(move.playerId),
        ` turned cards ${move.card1Position + 1} and ${move.card2Position + 1}`,
      ],
      detail: instant(move.createdAt),
      end: move.matchFound && badge('Pair', 'good'),
    }),
  );
  return h(
    'details.compact',
    { key: puzzle.id },
    h(
      'summary',
      null,
      joined([
        dayOf(puzzle),
        (isFirst ? pairs : pairs.reverse()).join('–'),
        plural(moves.length, 'move'),
        isActive(puzzle) && 'under way',
      ]),
    ),
    h('p.muted.small', null, 'With ', playerById(isFirst ? puzzle.player2Id : puzzle.player1Id)),
    rows(lines),
  );
}
