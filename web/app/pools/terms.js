/** @import { Pool } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { PERIODS, matchup } from '../squares/score.js';
import { money, plural } from '../ui/format.js';
import { badge } from '../ui/widgets.js';

export const NO_MONEY =
  'Parlor holds no money here. It keeps the tally; you settle up among yourselves, and must mind your own laws.';

/** @type {Record<Pool['status'], [label: string, tone?: string]>} */
const STATUSES = {
  open: ['Open', 'good'],
  drawn: ['Drawn', 'gold'],
  finished: ['Finished'],
  cancelled: ['Cancelled'],
};

/** @type {(pool: Pool) => Child} */
export const poolStatus = ({ status }) => badge(...STATUSES[status]);

/** @type {(pool: Pool) => string} */
export const price = ({ priceCents }) =>
  priceCents === 0 ? 'Just for fun' : `${money(priceCents)} a square`;

/** @type {(pool: Pool) => boolean} Whether anybody owes or wins anything. */
export const hasStakes = ({ priceCents, status }) => priceCents > 0 && status !== 'cancelled';

/** @param {Pool} pool A quarter that the host gave no share has no prize, even by a rollover. */
export const prizePeriods = ({ payoutBps }) =>
  PERIODS.filter((period) => period === 'final' || payoutBps[period] > 0);

/** @type {(square: string) => string} The away digit, then the home digit. */
export const digits = (square) => [...square].join('–');

/** @type {(pool: Pool) => string} */
export const poolFacts = (pool) =>
  `${matchup(pool.game)} · ${price(pool)} · ${pool.squares.length} of 100 taken`;

/** @param {Pool} pool */
export const rules = ({ unsold, payReversed, newNumbersEachPeriod, maxSquaresEach, drawWhenFull }) =>
  [
    unsold === 'deal'
      ? 'Empty squares are dealt out free at the draw.'
      : 'A prize on an empty square rolls over to the next period.',
    drawWhenFull && 'The last square brings the draw.',
    payReversed && 'The square with the digits reversed shares each prize.',
    newNumbersEachPeriod && 'Each period has its own numbers.',
    maxSquaresEach && `At most ${plural(maxSquaresEach, 'square')} each.`,
  ]
    .filter(Boolean)
    .join(' ');
