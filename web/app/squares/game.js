/** @import { Board } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { parlor } from '../connection.js';
import { address } from '../shell/router.js';
import { h } from '../ui/dom.js';
import { money } from '../ui/format.js';
import { every, remote, remoteList } from '../ui/remote.js';
import { badge, card, empty, pageHead, row, rows } from '../ui/widgets.js';
import { matchup, scoreboard, total } from './score.js';

/** @type {Record<Board['status'], [label: string, tone?: string]>} */
const STATUSES = {
  open: ['Open', 'good'],
  full: ['Sold out', 'gold'],
  active: ['In play', 'gold'],
  closed: ['Paid out'],
  refunding: ['Refunding'],
  refunded: ['Refunded'],
};

/** @type {import('../shell/router.js').Page} */
export default function gamePage({ id, signal }) {
  const game = remote(() => parlor.squares.game(id));
  const boards = remoteList((page) => parlor.squares.boards(id, page));
  every(10_000, signal, () => game.value && Promise.all([game.reload(), boards.reload()]));

  /** @param {Board} board */
  const line = (board) => row({ ...boardSummary(board), href: address('squares/board', board.boardId) });

  return () =>
    h(
      'div.narrow.stack',
      null,
      pageHead(game.value ? matchup(game.value) : 'Game', { back: ['Squares', '#/squares'] }),
      game.show((value) => [
        h('div.card', null, scoreboard(value)),
        card(
          'Boards',
          boards.show((items) => rows(items.map(line)), empty('🎟️', 'No boards on this game yet')),
        ),
      ]),
    );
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
  return {
    title: price(board),
    detail: `${money(total(Object.values(board.prizes)))} in prizes · ${board.selected_indexes.length} of 100 taken`,
    end: boardStatus(board),
  };
}
