/** @import { Child, Props } from './dom.js' */
import { h } from './dom.js';

/**
 * A square grid that is one tab stop, with arrow keys, Home and End inside it.
 * @param {number} size
 */
export function gridCursor(size) {
  const self = {
    index: 0,

    /**
     * @param {KeyboardEvent} event
     * @param {Element | null} grid
     */
    steer(event, grid) {
      const [row, col] = [Math.floor(self.index / size), self.index % size];
      const target = {
        ArrowUp: [row - 1, col],
        ArrowDown: [row + 1, col],
        ArrowLeft: [row, col - 1],
        ArrowRight: [row, col + 1],
        Home: [row, 0],
        End: [row, size - 1],
      }[event.key];
      if (!target || event.altKey || event.metaKey) return;
      event.preventDefault();
      if (target.some((place) => place < 0 || place >= size)) return;
      self.index = target[0] * size + target[1];
      grid?.querySelectorAll('button')[self.index]?.focus();
    },

    /** @type {(event: KeyboardEvent) => void} */
    onkeydown: (event) => self.steer(event, /** @type {Element} */ (event.currentTarget)),

    /**
     * @param {number} index
     * @param {Props} props
     * @param {Child[]} children
     */
    cell: (index, props, ...children) =>
      h(
        'button',
        {
          ...props,
          type: 'button',
          role: 'gridcell',
          tabindex: index === self.index ? 0 : -1,
          onfocus: () => (self.index = index),
          // Safari does not focus a button that is clicked.
          onclick: () => {
            self.index = index;
            props.onclick?.();
          },
        },
        children,
      ),

    /**
     * @param {(index: number) => Child} cell
     * @param {(row: number) => Child} [header]
     * @returns {Child[]}
     */
    rows: (cell, header) =>
      Array.from({ length: size }, (_, row) => {
        const cells = Array.from({ length: size }, (_, col) => cell(row * size + col));
        return h('div', { role: 'row' }, header?.(row), cells);
      }),
  };
  return self;
}
