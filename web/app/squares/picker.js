/** @import { Pool } from './board.js' */
import { me } from '../account/player.js';
import { parlor } from '../connection.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { toast } from '../ui/feedback.js';
import { money, plural } from '../ui/format.js';
import { remote } from '../ui/remote.js';
import { button, card, stat } from '../ui/widgets.js';

/**
 * Choosing squares and paying for them.
 * @param {() => Pool | undefined} pool
 * @param {() => Promise<void>} reload
 */
export function picker(pool, reload) {
  const wallet = remote(parlor.squares.wallet);
  const buying = action();
  /** @type {number[]} */
  let chosen = [];

  /** @param {number} index */
  const isFree = (index) => !pool()?.board.selected_indexes.includes(index);
  /** A pick that someone else has bought meanwhile drops out. */
  const indexes = () => (pool()?.board.status === 'open' ? chosen.filter(isFree) : []);

  /** @param {number} index */
  const toggle = (index) => {
    const others = pool()?.board.priceCents === 0 ? [] : chosen.filter((other) => other !== index);
    chosen = chosen.includes(index) ? others : [...others, index];
    buying.error = null;
  };

  const pickAtRandom = () => {
    const free = Array.from({ length: 100 }, (_, index) => index).filter(
      (index) => isFree(index) && !chosen.includes(index),
    );
    if (free.length > 0) toggle(free[Math.floor(Math.random() * free.length)]);
  };

  /** @param {string} boardId */
  const buy = async (boardId) => {
    const wanted = indexes();
    try {
      await parlor.squares.enterBoard(boardId, wanted);
      toast(`${plural(wanted.length, 'square')} ${wanted.length === 1 ? 'is' : 'are'} yours. Good luck!`);
    } finally {
      await Promise.all([reload(), wallet.reload()]);
    }
  };

  /** @param {Pool} pool */
  const view = ({ board, squares }) => {
    if (squares.length === 100)
      return card('Sold out', h('p.waiting', { role: 'status' }, 'Drawing the numbers'));
    const count = indexes().length;
    const cost = count * board.priceCents;
    const free = board.priceCents === 0;
    if (free && me().isGuest && !board.guestsAllowed)
      return card('Members only', h('p.muted', null, 'This free board is not open to guests.'));
    if (free && squares.some(({ userID }) => userID === me().uid)) {
      return card(
        'You are in',
        h('p.muted', null, `A free board allows one square each. ${100 - squares.length} are left to fill.`),
      );
    }
    const short = wallet.value ? cost - wallet.value.balanceCents : 0;
    const label = free ? 'Take this square' : `Buy ${plural(count, 'square')} for ${money(cost)}`;
    return card(
      free ? 'Pick your square' : 'Pick your squares',
      h(
        'dl.stats',
        null,
        stat('Left', 100 - squares.length),
        stat('Picked', count),
        stat('Wallet', wallet.value ? money(wallet.value.balanceCents) : '…'),
      ),
      h(
        'div.checkout.stack',
        { class: count > 0 && 'ready' },
        short > 0 &&
          h(
            'p.problem',
            { role: 'status' },
            `You need ${money(short)} more. `,
            h('a', { href: '#/squares/wallet/history' }, 'See your wallet'),
          ),
        buying.button(count > 0 ? label : 'Choose on the grid', () => buy(board.boardId), {
          class: 'primary',
          disabled: count === 0,
        }),
        buying.problem(),
      ),
      h(
        'div.cluster.even',
        null,
        button('Pick one for me', pickAtRandom),
        button('Clear', () => (chosen = []), { disabled: count === 0 }),
      ),
    );
  };

  return { indexes, toggle, view };
}
