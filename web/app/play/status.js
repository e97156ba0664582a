/** The line under the table that says whose turn it is. */
/** @import { PlayMatch } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { h } from '../ui/dom.js';
import { isMyTurn, names } from './terms.js';

/** @type {(text: string, note?: string | false, tone?: string) => Child} */
export const statusLine = (text, note, tone) =>
  h('p.play-status', { role: 'status', class: tone }, h('span', null, text), note && h('small', null, note));

/** @type {(text: string, control: Child, tone?: string) => Child} For a player whose seat is not theirs to play. */
export const sidelined = (text, control, tone) =>
  h('div.play-status.sidelined', { class: tone }, h('p', { role: 'alert' }, text), control);

/** @param {PlayMatch} match */
export function turnStatus(match) {
  const { players, toAct, interruptions } = match;
  if (match.status !== 'active') return statusLine('The match is over');
  if (isMyTurn(match)) return statusLine('Your turn', lapse(match), 'mine');
  const awaited = names(players.filter(({ seat }) => toAct.includes(seat)));
  return statusLine(`Waiting for ${awaited}`, interruptions.length > 0 && 'You may act out of turn');
}

/** @param {PlayMatch} match */
function lapse({ isTimed, timeoutForfeits, timeoutAway }) {
  if (!isTimed) return false;
  if (timeoutForfeits) return 'If time runs out, you lose the match';
  return `If time runs out, ${timeoutAway ? 'a bot plays for you' : 'a move is made for you'}`;
}
