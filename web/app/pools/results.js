/** The score, who leads, and who has won. */
/** @import { Period, Pool, PoolWinner } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { PERIODS, PERIOD_NAMES, scoreboard } from '../squares/score.js';
import { h } from '../ui/dom.js';
import { money, total } from '../ui/format.js';
import { badge, card, name, row, rows } from '../ui/widgets.js';
import { digits, hasStakes, prizePeriods, rules } from './terms.js';

/** @param {Pool} pool */
export function scoreCard({ game, leading, squares }) {
  const holder = squares.find(({ index }) => index === leading?.index);
  return h(
    'section.card.stack.score',
    { 'aria-label': 'Score' },
    scoreboard(game),
    leading &&
      h(
        'p.leader',
        { role: 'status' },
        h('span', null, 'Now leading: ', h('strong', null, holder ? name(holder.name) : 'an empty square')),
        badge(digits(leading.square), 'gold'),
      ),
  );
}

/** @param {Pool} pool */
export function prizesCard(pool) {
  if (pool.status === 'cancelled') return null;
  const { leftOver, potCents } = pool;
  return h(
    'div.prizes',
    null,
    card(
      hasStakes(pool) ? `Prizes from a pot of ${money(potCents)}` : 'Winners',
      h('div.compact', null, rows(prizePeriods(pool).map((period) => prizeRow(pool, period)))),
      leftOver &&
        leftOver.amountCents > 0 &&
        h(
          'p.small',
          null,
          `The ${money(leftOver.amountCents)} left after the final `,
          leftOver.to === 'winners' ? 'is shared among the winners.' : 'goes back to everyone.',
        ),
      h('p.muted.small.rules', null, rules(pool)),
    ),
  );
}

/** @type {(pool: Pool, period: Period) => Child} */
function prizeRow(pool, period) {
  const winner = pool.winners[period];
  const shares = winner ? [winner, winner.reversed ?? []].flat() : [];
  const cents = winner ? total(shares.map(({ amountCents }) => amountCents)) : atStake(pool, period);
  return row({
    class: pool.you !== null && shares.some(({ name }) => name === pool.you) && 'highlight',
    title: [PERIOD_NAMES[period], ' ', winner?.correctedFrom && badge('Corrected', 'gold')],
    detail: winner && outcome(winner, period),
    end: hasStakes(pool) && h('strong.figure', null, money(cents)),
  });
}

/**
 * What a period that is not decided would pay, with what has rolled over to it. The final takes the odd cents.
 * @type {(pool: Pool, period: Period) => number}
 */
function atStake(pool, period) {
  const { potCents, payoutBps, winners } = pool;
  const shares = PERIODS.slice(0, -1).map((period) => Math.floor((potCents * payoutBps[period]) / 10_000));
  const isNext = prizePeriods(pool).find((period) => !winners[period]) === period;
  const latest = PERIODS.map((period) => winners[period])
    .filter(Boolean)
    .at(-1);
  const rolledOver = isNext ? (latest?.rolledOverCents ?? 0) : 0;
  return (shares[PERIODS.indexOf(period)] ?? potCents - total(shares)) + rolledOver;
}

/** @type {(winner: PoolWinner, period: Period) => Child} */
function outcome(winner, period) {
  const { reversed, score, rolledOverCents, correctedFrom } = winner;
  /** @type {(share: {name: string | null, square: string}) => Child} */
  const sentence = (share) =>
    share.name === null
      ? `Nobody holds ${digits(share.square)}. `
      : [
          h('strong', null, name(share.name)),
          ' won with ',
          h('span.figure', null, `${digits(share.square)}.`),
          ' ',
        ];
  return [
    sentence(winner),
    reversed && sentence(reversed),
    rolledOverCents > 0 && period !== 'final' && `${money(rolledOverCents)} rolls over. `,
    correctedFrom &&
      h(
        'span.correction',
        null,
        `The score was corrected from ${correctedFrom.away}–${correctedFrom.home} to ${score.away}–${score.home}.`,
      ),
  ];
}

/**
 * The grid shows only the running period's numbers.
 * @param {Pool} pool
 */
export function numbersCard({ numbersByPeriod, game }) {
  if (!numbersByPeriod) return null;
  const head = ['Period', [name(game.homeTeam), ', across'], [name(game.awayTeam), ', down']];
  const lines = PERIODS.map((period) => {
    const { home, away } = numbersByPeriod[period];
    const cells = [home, away].map((numbers) => h('td.figure', null, numbers.join(' ')));
    return h('tr', null, h('th', { scope: 'row' }, PERIOD_NAMES[period]), cells);
  });
  const header = h(
    'tr',
    null,
    head.map((text) => h('th', { scope: 'col' }, text)),
  );
  return h(
    'div.period-numbers',
    null,
    card('Numbers by period', h('table', null, h('thead', null, header), h('tbody', null, lines))),
  );
}
