/** @import { OwnSquare, Teams, Transaction, Win } from '../../client/src/index.js' */
import { passkeyOffer } from '../account/passkeys.js';
import { me } from '../account/player.js';
import { address } from '../shell/navigation.js';
import { ownSquares, transactions, wallet, wins } from '../state/squares.js';
import { h } from '../ui/dom.js';
import { ago, money, signed } from '../ui/format.js';
import { show, showRows } from '../ui/remote.js';
import { badge, empty, narrow, pageHead, plainCard, row, stat, tabs } from '../ui/widgets.js';
import { PERIOD_NAMES, matchupOf } from './score.js';

const KINDS = { adjustment: 'Adjustment', entry_fee: 'Entry', winnings: 'Winnings', refund: 'Refund' };

/** @param {string | undefined} boardId */
const boardLink = (boardId) => boardId && address('squares/board', boardId);

/** @param {Partial<Teams> & {timestamp: string}} line */
const gameAndTime = (line) => matchupOf(line) + ago(line.timestamp);

/**
 * The parts of a ledger line's row.
 * @param {Transaction} transaction
 */
export function transactionSummary(transaction) {
  const { type, period, amountCents, balanceCents, boardId, reference } = transaction;
  const kind = type === 'winnings' && amountCents < 0 ? 'Winnings taken back' : KINDS[type];
  return {
    href: boardLink(boardId),
    title: [kind, period && PERIOD_NAMES[period], reference].filter(Boolean).join(' · '),
    detail: `${gameAndTime(transaction)} · balance ${money(balanceCents)}`,
    end: h('strong.figure', { class: amountCents > 0 && 'gain' }, signed(amountCents, money)),
  };
}

/** @param {OwnSquare} owned */
function squareRow(owned) {
  const { boardId, boardStatus, index, square } = owned;
  const isRefunded = boardStatus === 'refunding' || boardStatus === 'refunded';
  return row({
    href: boardLink(boardId),
    title: `Square ${index + 1}`,
    detail: gameAndTime(owned),
    end: badge(isRefunded ? 'Refunded' : square ? [...square].join('–') : 'Not drawn'),
  });
}

/** @param {Win} win */
const winRow = (win) =>
  row({
    href: boardLink(win.boardId),
    title: `${PERIOD_NAMES[win.period]} with ${[...win.square].join('–')}`,
    detail: gameAndTime(win),
    end: h('strong.figure.gain', null, money(win.amountCents)),
  });

/**
 * @template T
 * @param {() => import('../state/store.js').List<T>} list
 * @param {(item: T) => import('../ui/dom.js').Child} line
 * @param {string} none
 */
const listOf = (list, line, none) => () => showRows(list(), line, empty('🪙', none));

const TABS = [
  {
    id: 'history',
    label: 'History',
    view: listOf(transactions, (line) => row(transactionSummary(line)), 'No money has moved yet'),
  },
  {
    id: 'squares',
    label: 'Your squares',
    view: listOf(ownSquares, squareRow, 'You own no squares yet'),
  },
  { id: 'wins', label: 'Wins', view: listOf(wins, winRow, 'No wins yet') },
];

/** @type {import('../shell/navigation.js').Page} */
export default function walletPage({ id }) {
  const tab = TABS.find((candidate) => candidate.id === id) ?? TABS[0];
  return () =>
    narrow(
      pageHead('Wallet', { back: ['Squares', '#/squares'] }),
      h(
        'div.card.stack',
        null,
        show(wallet(), ({ balanceCents }) =>
          h('dl.stats.balance', null, stat('Balance', money(balanceCents))),
        ),
        h(
          'p.muted.small',
          null,
          'Parlor takes no payments. The operator adds funds to your player id, ',
          h('code', null, me().uid),
          '.',
        ),
      ),
      Boolean(wallet().value?.balanceCents) && passkeyOffer('your balance'),
      tabs(
        'Wallet',
        TABS.map(({ id, label }) => [label, address('squares/wallet', id)]),
        address('squares/wallet', tab.id),
      ),
      plainCard(tab.view()),
    );
}
