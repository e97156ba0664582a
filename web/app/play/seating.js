/** The seats of a lobby, as its players, an invite and a spectator see them. */
/** @import { Child } from '../ui/dom.js' */
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { avatar, name, row, rows } from '../ui/widgets.js';
import { hasTeams, teamName } from './terms.js';

/** @typedef {{seat: number, displayName: string, isAI: boolean}} Seated */

/**
 * @template {Seated} Player
 * @param {{seats: number, bots: number, teams: number[] | null, players: Player[], you?: number | null, host?: unknown}} table
 * @param {(seat: number, player: Player | undefined) => Child} [controls]
 */
export function seating(table, controls) {
  const { seats, bots, teams, players, you, host } = table;

  /** @param {number} seat */
  const line = (seat) => {
    const player = players.find((candidate) => candidate.seat === seat);
    const end = controls?.(seat, player);
    if (!player)
      return row({ class: 'muted', lead: h('span.avatar', null, icon('person')), title: 'Free seat', end });
    return row({
      lead: avatar(player.displayName, seat === you ? 'mine' : 'theirs'),
      title: name(player.displayName),
      detail: [seat === you && 'You', seat === host && 'Host', player.isAI && 'Bot']
        .filter(Boolean)
        .join(' · '),
      end,
    });
  };

  const all = Array.from({ length: seats }, (_, seat) => seat);
  /** @param {number} team */
  const side = (team) =>
    h(
      'div',
      { role: 'group', 'aria-label': teamName(team) },
      h('h2', null, teamName(team)),
      rows(all.filter((seat) => teams?.[seat] === team).map(line)),
    );
  const waitingBots =
    bots === 1 ? 'A bot takes the last free seat.' : `Bots take the last ${bots} free seats.`;
  return h(
    'div.compact.lobby-seats',
    null,
    hasTeams(table) ? [...new Set(teams?.slice(0, seats))].map(side) : rows(all.map(line)),
    bots > 0 && h('p.muted.small', null, waitingBots),
  );
}
