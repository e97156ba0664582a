/** @import { Board, Game, Period } from '../../client/src/index.js' */
import { h } from '../ui/dom.js';
import { capitalised, moment } from '../ui/format.js';
import { badge, name } from '../ui/widgets.js';

/** @type {Record<Period, string>} */
export const PERIOD_NAMES = { q1: '1st quarter', q2: 'Half-time', q3: '3rd quarter', final: 'Final' };

/** In the order that they pay. */
export const PERIODS = /** @type {Period[]} */ (Object.keys(PERIOD_NAMES));

/** @type {(points: number[]) => number} */
export const total = (points) => points.reduce((sum, period) => sum + period, 0);

/** @type {(game: Game) => string} */
export const matchup = ({ awayTeam, homeTeam }) => `${awayTeam} at ${homeTeam}`;

/**
 * The square that would win if the period ended now.
 * @param {Board} board
 * @param {Game} game
 */
export function leadingIndex({ status, home_numbers: home, away_numbers: away }, game) {
  const underWay =
    (status === 'full' || status === 'active') && (game.status === 'live' || game.status === 'final');
  if (!underWay || !home || !away) return null;
  return away.indexOf(`${total(game.away) % 10}`) * 10 + home.indexOf(`${total(game.home) % 10}`);
}

/** @param {Game} game */
export function gameStatus({ status, periodsCompleted, startTime }) {
  if (status === 'scheduled') return badge(moment(startTime));
  if (status === 'live')
    return badge(`Live · ${periodsCompleted < 4 ? `Q${periodsCompleted + 1}` : 'OT'}`, 'bad live');
  return badge(capitalised(status));
}

/** @param {Game} game */
export function scoreboard(game) {
  const started = game.status === 'live' || game.status === 'final';
  /** @type {(team: string, side: 'away' | 'home') => import('../ui/dom.js').Child} */
  const line = (team, side) =>
    h(
      'p.team',
      { class: side },
      h('span.team-name', null, name(team)),
      ' ',
      h('strong.figure', null, started ? total(game[side]) : '–'),
    );
  return h(
    'div.scoreboard',
    null,
    h('div.cluster', null, gameStatus(game), game.disputed && badge('Score disputed', 'gold')),
    line(game.awayTeam, 'away'),
    line(game.homeTeam, 'home'),
  );
}
