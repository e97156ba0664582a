/** @import { PlayPlayer, PlaySummary } from '../../client/src/index.js' */
import { h } from '../ui/dom.js';
import { countdown } from '../ui/format.js';
import { avatar, badge, name } from '../ui/widgets.js';
import { byTeam, hasTeams, isOwnSide, placing, playsOn, teamName } from './terms.js';

const HURRY_MS = 10_000;

/**
 * Everyone in a match, by team, with their clock while it runs and their place once it is over.
 * @param {PlaySummary} match
 * @param {(seat: number) => number} [clockMs]
 */
export function seatsView(match, clockMs) {
  const { you, toAct, status, result, rated, isTimed } = match;

  /** @param {PlayPlayer} player */
  const figure = (player) => {
    const { seat, isAI, isAway } = player;
    if (result) return h('span.chair-figure', null, placing(match, seat));
    if (status !== 'active' || !playsOn(player) || isAway || !isTimed || !clockMs) return null;
    // A bot never waits, and a full table needs the room for names.
    if (isAI && match.seats > 2) return null;
    const isLate = toAct.includes(seat) && clockMs(seat) < HURRY_MS;
    return h('span.chair-figure.figure', { role: 'timer', class: isLate && 'bad' }, countdown(clockMs(seat)));
  };

  /** @param {PlayPlayer} player */
  const standing = ({ seat, isAI, isAway, isOut, hasLeft, departure }) => {
    if (hasLeft) return badge(departure === 'timeout' ? 'Timed out' : 'Resigned');
    if (isOut && !result) return badge('Out');
    if (isAway) return badge('Away', 'gold');
    return seat === you ? badge('You') : isAI && badge('Bot');
  };

  /** @param {PlayPlayer} player */
  const chair = (player) => {
    const { seat, team, displayName, elo } = player;
    const side = team !== null && hasTeams(match) && h('span.chair-team', null, `${teamName(team)} `);
    return h(
      'li.side.chair',
      { class: [isOwnSide(match, seat) ? 'mine' : 'theirs', toAct.includes(seat) && 'to-act'] },
      avatar(displayName),
      h('p.seat-name', null, name(displayName)),
      h('p.seat-detail', null, side, rated && h('span.chair-rating', null, `${elo} `), standing(player)),
      figure(player),
    );
  };

  return h(
    'ul.seats',
    { 'aria-label': 'Players', class: [hasTeams(match) && 'teams', result && 'placed'] },
    byTeam(match).map(chair),
  );
}
