/** @import { PlayLogEntry, PlaySummary } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { h } from '../ui/dom.js';
import { name } from '../ui/widgets.js';
import { howTheyLeft } from './terms.js';

/** @typedef {(action: unknown) => string} Describe */

/** @type {(match: PlaySummary, entry: PlayLogEntry, describe: Describe) => Child} */
export function logLine({ players, you }, { number, seat, type, action }, describe) {
  const player = seat === you ? 'You' : name(players[seat].displayName);
  if (type === 'departure') return [h('strong', null, player), ' ', howTheyLeft(players[seat])];
  const what = action !== null && [': ', name(describe(action))];
  if (type === 'timeout') return [h('strong', null, 'Played for ', seat === you ? 'you' : player), what];
  const isBots = number > (players[seat].leftAfter ?? Infinity);
  const who = h('strong', null, isBots ? ['A bot, for ', seat === you ? 'you' : player] : player);
  return [who, what || ' moved'];
}

/**
 * The latest entries, newest first.
 * @param {PlaySummary & {log: PlayLogEntry[]}} match
 * @param {Describe} describe
 */
export function logView(match, describe) {
  const lines = match.log.map((entry) => h('li', { value: entry.number }, logLine(match, entry, describe)));
  return (
    lines.length > 0 &&
    h(
      'div.play-log',
      { tabindex: 0, role: 'group', 'aria-label': 'Latest moves' },
      h('ol', null, lines.reverse()),
    )
  );
}
