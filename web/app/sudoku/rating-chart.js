/** @import { MatchSummary } from '../../client/src/index.js' */
import { h } from '../ui/dom.js';
import { moment } from '../ui/format.js';

const [WIDTH, HEIGHT, LEFT, MARGIN] = [420, 140, 42, 12];
const STEP = 20;

/**
 * The rating before the oldest of these matches, and after each one that was rated.
 * @param {MatchSummary[]} matches Newest first.
 */
export function ratingChart(matches) {
  const rated = matches
    .flatMap(({ rated: counts, result, you, completedAt }) =>
      counts && result?.newElos && result.eloChanges && completedAt
        ? [
            {
              elo: result.newElos[`player${you}`],
              change: result.eloChanges[`player${you}`],
              at: completedAt,
            },
          ]
        : [],
    )
    .reverse();
  if (rated.length === 0) return h('p.muted.small', null, 'Play a ranked match to start your chart.');

  const elos = [rated[0].elo - rated[0].change, ...rated.map(({ elo }) => elo)];
  const low = Math.floor((Math.min(...elos) - 1) / STEP) * STEP;
  const high = Math.ceil((Math.max(...elos) + 1) / STEP) * STEP;
  /** @param {number} index */
  const x = (index) => LEFT + (index / rated.length) * (WIDTH - LEFT - MARGIN);
  /** @param {number} elo */
  const y = (elo) => MARGIN + ((high - elo) / (high - low)) * (HEIGHT - 2 * MARGIN);
  const line = elos.map((elo, index) => `${x(index)},${y(elo)}`).join(' ');

  const picture = h(
    'svg',
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: 'img',
      'aria-label': `Rating over time, from ${elos[0]} to ${elos.at(-1)}`,
    },
    [low, (low + high) / 2, high].map((elo) => [
      h('line', { x1: LEFT, x2: WIDTH - MARGIN, y1: y(elo), y2: y(elo) }),
      h('text', { x: LEFT - 8, y: y(elo) + 4 }, elo),
    ]),
    h('polygon', { points: `${LEFT},${y(low)} ${line} ${WIDTH - MARGIN},${y(low)}` }),
    h('polyline', { points: line }),
    rated.map(({ elo, at }, index) =>
      h(
        'circle',
        { cx: x(index + 1), cy: y(elo), r: rated.length > 30 ? 2 : 4 },
        h('title', null, `${elo} on ${moment(at)}`),
      ),
    ),
  );
  return h(
    'figure.chart',
    null,
    picture,
    h('figcaption.muted.small', null, `Each ranked match since ${moment(rated[0].at)}`),
  );
}
