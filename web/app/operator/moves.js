/** A match's moves with their times, which is where a cheat shows. */
/** @import { Child } from '../ui/dom.js' */
/** @import { scrubber } from '../ui/scrubber.js' */
import { h } from '../ui/dom.js';
import { clock } from '../ui/format.js';

/**
 * @typedef {object} Move
 * @property {Child} text
 * @property {number} atMs Since the start.
 * @property {number} afterMs How long it took.
 * @property {string} [tone]
 */

/** @type {(ms: number) => string} */
export const seconds = (ms) => `${(ms / 1000).toFixed(ms < 1000 ? 2 : 1)} s`;

/**
 * @param {Move[]} moves
 * @param {ReturnType<typeof scrubber>} [cursor] With one, each move takes the replay to itself.
 * @param {number} [earlier] How many moves came before these.
 */
export function moveList(moves, cursor, earlier = 0) {
  /** @type {(move: Move, index: number) => Child} */
  const line = ({ text, atMs, afterMs, tone }, index) => {
    const place = earlier + index;
    const cells = [
      h('span.figure', null, clock(atMs)),
      h('span', null, text),
      h('span.figure', null, `+${afterMs < 60_000 ? seconds(afterMs) : clock(afterMs)}`),
    ];
    const props = cursor && {
      type: 'button',
      'aria-current': place + 1 === cursor.shown() ? 'step' : null,
      class: place >= cursor.shown() && 'later',
      onclick: () => cursor.seek(place + 1),
    };
    return h('li', { class: tone }, props ? h('button', props, cells) : h('div', null, cells));
  };
  return h('ol.moves', { key: earlier, 'aria-label': 'Moves', tabindex: cursor ? null : 0 }, moves.map(line));
}
