/** @import { PlaySummary } from '../types/play.js' */

/**
 * The milliseconds that a seat has left, counted down from the view while it is to act. It is 0 for an
 * empty seat, and in a match with no clock.
 * @param {PlaySummary | null} match
 * @param {number} seat
 * @param {number} now The server's time.
 */
export function clockLeft(match, seat, now) {
  const left = match?.players.find((player) => player.seat === seat)?.clockMs ?? 0;
  if (!match?.toAct.includes(seat)) return left;
  const passed = Math.max(now - Date.parse(match.serverTime), 0);
  return Math.max(left - passed, 0);
}
