import { h } from './dom.js';

/** Scanners need so many light modules round the code. */
const MARGIN = 4;

/**
 * @param {{rows: string[]}} qr As the server gives it: a `1` for each dark module.
 * @param {string} label
 */
export function qrCode({ rows }, label) {
  const side = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    Array.from(row.matchAll(/1+/g), ({ 0: { length }, index }) => `M${index} ${y}h${length}v1h-${length}z`),
  );
  return h(
    'svg.qr',
    { viewBox: `${-MARGIN} ${-MARGIN} ${side} ${side}`, role: 'img', 'aria-label': label },
    h('path', { d: runs.join('') }),
  );
}
