/** @import { Child } from '../ui/dom.js' */
import { focus, h } from '../ui/dom.js';
import { signed } from '../ui/format.js';
import { badge, stat } from '../ui/widgets.js';
import { UNRATED, tierLabel, unratedReason } from './terms.js';

/**
 * Takes the focus as it appears.
 * @param {string | null} verdict
 * @param {string[]} title A symbol and a heading.
 * @param {Child[]} children
 */
export const resultCard = (verdict, [symbol, heading], ...children) =>
  h(
    'section.card.result',
    { key: 'result', class: verdict, tabindex: -1, 'aria-label': heading, created: focus },
    h('span.result-symbol', { 'aria-hidden': true }, symbol),
    h('h2', null, heading),
    children,
  );

/** @type {(elo: number | null, change: number, newTier?: string | null) => Child} */
export const ratingChange = (elo, change, newTier) =>
  h(
    'p.rating-change',
    null,
    h('span.visually-hidden', null, 'Rating '),
    h('strong.figure', null, elo),
    change !== 0 && badge(signed(change), change > 0 ? 'good' : 'bad'),
    newTier && h('span', null, tierLabel(newTier)),
  );

/** @type {(match: import('./terms.js').Judged) => Child} */
export function whyUnrated(match) {
  const reason = unratedReason(match);
  return reason && h('p.muted.small', null, UNRATED[reason]);
}

/** @type {(record: {wins: number, losses: number, draws: number}) => Child} For a `dl.stats`. */
export const resultStats = ({ wins, losses, draws }) => [
  stat('Won', wins),
  stat('Lost', losses),
  stat('Drawn', draws),
];
