/** @import { InboxItem } from '../../client/src/index.js' */
import '../styles/memory.css';
import { address } from '../shell/navigation.js';
import { couple, puzzles, takePuzzle } from '../state/memory.js';
import { parts } from '../state/parts.js';
import { isolated, moment, plural } from '../ui/format.js';
import { name } from '../ui/widgets.js';
import consolePart from './console.js';
import menu from './menu.js';
import { needsInMemory } from './needs.js';
import puzzle from './puzzle.js';

parts.push({
  game: 'memory',
  name: 'Memory Flip',
  cover: {
    symbol: 'memory',
    pitch: 'A daily deck for two. Take turns whenever you have a minute.',
    art: 'memory',
    pieces: ['', '🌻', '🌻'],
  },
  routes: { memory: menu, 'memory/join/*': menu, 'memory/puzzle/*': puzzle },
  needs: needsInMemory,
  onPush(push) {
    if (push.type === 'puzzle') takePuzzle(push.state);
  },
  sentences: {
    INVALID_CODE: 'That code does not work. A code works once, for 24 hours: ask your partner for a new one.',
    MISSING_FIELDS: 'Fill that in first.',
    OWN_INVITE: 'This is your own code. Send it to your partner.',
    ALREADY_IN_COUPLE: 'You have a partner already.',
    NO_COUPLE: 'You no longer have a partner.',
    PUZZLE_NOT_FOUND: 'This puzzle is gone.',
    INSUFFICIENT_FLIPS: ({ flipsResetAt }) =>
      `You are out of flips${flipsResetAt ? ` until ${moment(flipsResetAt)}` : ''}.`,
    INVALID_CARDS: 'Choose another card.',
    CARD_ALREADY_MATCHED: 'That card is already matched. Choose another.',
  },
  news: {
    owns: ({ puzzleId, coupleId }) => Boolean(puzzleId || coupleId),
    subject: (item) =>
      item.puzzleId ? address('memory/puzzle', isOfEarlierCouple(item) ? 'gone' : item.puzzleId) : '#/memory',
    quiet: ['couple_formed', 'couple_ended'],
  },
  profile: {
    async holdings(client) {
      const paired = await client.couples.mine();
      return { things: paired ? [`a couple with ${isolated(paired.partnerName)}`] : [] };
    },
    async losses() {
      await couple().reload();
      const paired = couple().known;
      if (!paired) return [];
      const points = plural(paired.lovePoints, 'Love Point');
      return [
        [
          'Your couple with ',
          name(paired.partnerName),
          ` ends. You both lose its ${points} and all its puzzles.`,
        ],
      ];
    },
  },
  console: consolePart,
});

/**
 * Couples share puzzle ids, so an old notice could otherwise open the new couple's puzzle of that day.
 * @param {InboxItem} item
 */
function isOfEarlierCouple({ puzzleId, timestamp }) {
  const paired = couple().known;
  const namesake = paired && puzzles(paired).known?.items.find(({ id }) => id === puzzleId);
  return namesake && Date.parse(namesake.createdAt) > Date.parse(timestamp) + 1000;
}
