import { h } from './dom.js';

const PATHS = {
  back: 'M14 6l-6 6 6 6',
  next: 'M10 6l6 6-6 6',
  home: 'M4 11l8-7 8 7v8a1 1 0 0 1-1 1h-4v-6H9v6H5a1 1 0 0 1-1-1z',
  sudoku:
    'M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM9.3 4v16M14.7 4v16M4 9.3h16M4 14.7h16',
  squares:
    'M4.5 19.5C2.5 10 10 2.5 19.5 4.5 21.5 14 14 21.5 4.5 19.5zM9 15l6-6M9.5 12l2.5 2.5M12 9.5l2.5 2.5',
  memory: 'M12 20s-8-4.7-8-10.5A4.4 4.4 0 0 1 12 7a4.4 4.4 0 0 1 8 2.5C20 15.3 12 20 12 20z',
  play: 'M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1',
  discs:
    'M7.5 4a3.5 3.5 0 1 1 0 7 3.5 3.5 0 0 1 0-7zM7.5 13a3.5 3.5 0 1 1 0 7 3.5 3.5 0 0 1 0-7zM16.5 13a3.5 3.5 0 1 1 0 7 3.5 3.5 0 0 1 0-7z',
  card: 'M8 3h8a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM12 8l3 4-3 4-3-4z',
  spade:
    'M12 3.5C9.5 7.5 4.5 9.5 4.5 13.5A3.9 3.9 0 0 0 12 15a3.9 3.9 0 0 0 7.5-1.5c0-4-5-6-7.5-10zM12 15v5.5M9 20.5h6',
  bell: 'M5 17h14l-1.5-2.5V10a5.5 5.5 0 0 0-11 0v4.5zM10 20.5h4',
  pencil: 'M4 20l1-4.5L16 4.5a2.4 2.4 0 0 1 3.5 3.5L8.5 19zM14 6.5l3.5 3.5',
  erase: 'M9 6h10a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1H9l-6-6zM11.5 9.5l5 5M16.5 9.5l-5 5',
  flag: 'M6 21V4h12l-2.5 4L18 12H6',
  bolt: 'M13 3L5 13.5h6L10.5 21 19 10h-6.5z',
  link: 'M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11',
  bot: 'M7 8h10a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM12 8V4M9.5 12.5v1.5M14.5 12.5v1.5',
  trophy: 'M8 4h8v6a4 4 0 0 1-8 0zM8 6H4.5c0 3 1 4.5 3.7 5M16 6h3.5c0 3-1 4.5-3.7 5M12 14v6M8.5 20h7',
  wallet: 'M5 6h13a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a1 1 0 0 1 1-1zM20 10.5h-4a2 2 0 0 0 0 4h4',
  chart: 'M5 20v-7M12 20V4M19 20V9',
  person: 'M12 4a4 4 0 1 1 0 8 4 4 0 0 1 0-8zM4.5 20a7.5 5.5 0 0 1 15 0',
  list: 'M9 6h11M9 12h11M9 18h11M4.5 6h.1M4.5 12h.1M4.5 18h.1',
  key: 'M8 11a4.5 4.5 0 1 1 0 9 4.5 4.5 0 0 1 0-9zM11.3 12.2L19.5 4M16.5 7l3 3',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  cross: 'M7 7l10 10M17 7L7 17',
};

/** @typedef {keyof typeof PATHS} IconName */

/**
 * Decoration only: whatever it stands beside must say the same in words.
 * @param {IconName} name
 */
export function icon(name) {
  return h('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': true }, h('path', { d: PATHS[name] }));
}
