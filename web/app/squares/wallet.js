/** @import { Square, Transaction, Win } from '../../client/src/index.js' */
import { me } from '../account/player.js';
import { parlor } from '../connection.js';
import { address } from '../shell/router.js';
import { h } from '../ui/dom.js';
import { ago, money, signed } from '../ui/format.js';
import { remote, remoteList } from '../ui/remote.js';
import { badge, empty, pageHead, row, rows, stat, tabs } from '../ui/widgets.js';
import { PERIOD_NAMES } from './score.js';

const KINDS = { adjustment: 'Adjustment', entry_fee: 'Entry', winnings: 'Winnings', refund: 'Refund' };

/** @param {string | undefined} boardId */
const boardLink = (boardId) => boardId && address('squares/board', boardId);

/** @param {Transaction} transaction */
export function transactionRow({ type, period, amountCents, balanceCents, timestamp, boardId, reference }) {
  return row({
    href: boardLink(boardId),
    title: [KINDS[type], period && PERIOD_NAMES[period], reference].filter(Boolean).join(' · '),
    detail: `${ago(timestamp)} · balance ${money(balanceCents)}`,
    end: h('strong.figure', { class: amountCents > 0 && 'gain' }, signed(amountCents, money)),
  });
}

/** @param {Square} square */
const squareRow = ({ boardId, index, square, timestamp }) =>
  row({
    href: boardLink(boardId),
    title: `Square ${index + 1}`,
    detail: ago(timestamp),
    end: badge(square ? [...square].join('–') : 'Not drawn'),
  });

/** @param {Win} win */
const winRow = ({ boardId, period, square, amountCents, timestamp }) =>
  row({
    href: boardLink(boardId),
    title: `${PERIOD_NAMES[period]} with ${[...square].join('–')}`,
    detail: ago(timestamp),
    end: h('strong.figure.gain', null, money(amountCents)),
  });

/**
 * @template T
 * @param {Parameters<typeof remoteList<T>>[0]} load
 * @param {(item: T) => import('../ui/dom.js').Child} line
 * @param {string} none
 */
function listOf(load, line, none) {
  const list = remoteList(load);
  return () => list.show((items) => rows(items.map(line)), empty('🪙', none));
}

const TABS = [
  {
    id: 'history',
    label: 'History',
    open: () => listOf(parlor.squares.transactions, transactionRow, 'No money has moved yet'),
  },
  {
    id: 'squares',
    label: 'Your squares',
    open: () => listOf(parlor.squares.mySquares, squareRow, 'You own no squares yet'),
  },
  { id: 'wins', label: 'Wins', open: () => listOf(parlor.squares.wins, winRow, 'No wins yet') },
];

/** @type {import('../shell/router.js').Page} */
export default function walletPage({ id }) {
  const tab = TABS.find((candidate) => candidate.id === id) ?? TABS[0];
  const wallet = remote(parlor.squares.wallet);
  const list = tab.open();
  return () =>
    h(
      'div.narrow.stack',
      null,
      pageHead('Wallet', { back: ['Squares', '#/squares'] }),
      h(
        'div.card.stack',
        null,
        wallet.show(({ balanceCents }) => h('dl.stats.balance', null, stat('Balance', money(balanceCents)))),
        h(
          'p.muted.small',
          null,
          'Parlor takes no payments. The operator adds funds to your player id, ',
          h('code', null, me().uid),
          '.',
        ),
      ),
      tabs(
        'Wallet',
        TABS.map(({ id, label }) => [label, address('squares/wallet', id)]),
        address('squares/wallet', tab.id),
      ),
      h('div.card', null, list()),
    );
}
