/** @import { Measure } from '../matches/leaders.js' */
import { byRating, leadersCard, ownPlace } from '../matches/leaders.js';
import { tierLabel } from '../matches/terms.js';
import { address } from '../shell/navigation.js';
import { leaders, standing } from '../state/sudoku.js';
import { clock, plural } from '../ui/format.js';
import { narrow, pageHead, tabs } from '../ui/widgets.js';
import { DIFFICULTIES } from './terms.js';

/** @type {Measure} */
const byWins = ({ tier, wins, fastestWinSeconds }) => ({
  detail: `${tierLabel(tier)}${fastestWinSeconds == null ? '' : ` · fastest win ${clock(fastestWinSeconds * 1000)}`}`,
  figure: plural(wins, 'win'),
});

/** @type {import('../shell/navigation.js').Page} */
export default function leaderboard({ id }) {
  const board = DIFFICULTIES.find(([value]) => value === id)?.[0] ?? 'overall';
  /** @param {string} value */
  const link = (value) => address('sudoku/leaderboard', value);

  const lead = () => {
    const order =
      board === 'overall' ? 'By rating.' : 'By ranked wins. Equals share a rank, the fastest listed first.';
    return [order, ownPlace(standing(board).value)];
  };

  return () =>
    narrow(
      pageHead('Leaderboards', { back: ['Sudoku Duo', '#/sudoku'], lead: lead() }),
      tabs(
        'Leaderboard',
        [['overall', 'Overall'], ...DIFFICULTIES].map(([value, label]) => [label, link(value)]),
        link(board),
      ),
      leadersCard(leaders(board), board === 'overall' ? byRating : byWins, '#/sudoku'),
    );
}
