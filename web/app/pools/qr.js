/** @import { Pool } from '../../client/src/index.js' */
import { poolQr } from '../state/pools.js';
import { h } from '../ui/dom.js';
import { qrCode } from '../ui/qr.js';
import { price } from './terms.js';

/**
 * How a room joins a pool. The link is there even if its code cannot be read.
 * @param {Pool} pool
 */
export function joinCard(pool) {
  const { code, url, squares } = pool;
  const qr = code && poolQr(code).value;
  return h(
    'section.card.stack.join',
    null,
    h('h2', null, 'Scan to pick your squares'),
    h('p', { role: 'status' }, `${100 - squares.length} left · ${price(pool)}`),
    qr && qrCode(qr, 'QR code of the pool’s link'),
    h('p.join-link', null, url),
  );
}
