/** @import { Board } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { address } from '../shell/navigation.js';
import { boards, game } from '../state/squares.js';
import { money, total } from '../ui/format.js';
import { show, showRows } from '../ui/remote.js';
import { badge, card, empty, narrow, pageHead, plainCard, row } from '../ui/widgets.js';
import { boardName, matchup, scoreboard } from './score.js';

/** @type {Record<Board['status'], [label: string, tone?: string]>} */
const STATUSES = {
  open: ['Open', 'good'],
  full: ['Sold out', 'gold'],
  active: ['In play', 'gold'],
  closed: ['Paid out'],
  refunding: ['Refunding'],
  refunded: ['Refunded'],
};

/** @type {import('../shell/navigation.js').Page} */
export default function gamePage({ id }) {
  /** @param {Board} board */
  const line = (board) => row({ ...boardSummary(board), href: address('squares/board', board.boardId) });

  return () => {
    const known = game(id).value;
    return narrow(
      pageHead(known ? matchup(known) : 'Game', { back: ['Squares', '#/squares'] }),
      show(game(id), (value) => [
        plainCard(scoreboard(value)),
        card('Boards', showRows(boards(id), line, empty('🎟️', 'No boards on this game yet'))),
      ]),
    );
  };
}

/** @type {(board: Board) => string} */
export const price = ({ priceCents }) => (priceCents === 0 ? 'Free board' : `${money(priceCents)} a square`);

/** @type {(board: Board) => Child} */
export const boardStatus = ({ status }) => badge(...STATUSES[status]);

/**
 * The parts of a board's row in a list.
 * @param {Board} board
 */
export function boardSummary(board) {
  const facts = [
    boardName(board),
    !board.refundReason && `${money(total(Object.values(board.prizes)))} in prizes`,
    `${board.selected_indexes.length} of 100 taken`,
    board.priceCents === 0 && !board.guestsAllowed && 'not for guests',
  ];
  return {
    title: price(board),
    detail: facts.filter(Boolean).join(' · '),
    end: boardStatus(board),
  };
}
