/** @import { Board, Game, Square } from '../../client/src/index.js' */
import { onNotification } from '../account/notifications.js';
import { me } from '../account/player.js';
import { parlor } from '../connection.js';
import { address } from '../shell/router.js';
import { h } from '../ui/dom.js';
import { explain, money } from '../ui/format.js';
import { gridCursor } from '../ui/grid.js';
import { every, remote } from '../ui/remote.js';
import { badge, banner, card, linkButton, name, pageHead, row, rows } from '../ui/widgets.js';
import { drawCheck } from './draw.js';
import { boardStatus, price } from './game.js';
import { gridView } from './grid.js';
import { picker } from './picker.js';
import { PERIODS, PERIOD_NAMES, leadingIndex, matchup, scoreboard } from './score.js';

const REFUNDS = {
  not_sold_out: 'This board did not fill before kick-off.',
  board_cancelled: 'This board was called off.',
  game_cancelled: 'This board’s game was cancelled.',
};

/** @typedef {{board: Board, game: Game, squares: Square[]}} Pool A board with its game and its sold squares. */

/** @type {import('../shell/router.js').Page} */
export default function boardPage({ id, signal }) {
  const draw = drawCheck(id);
  /** @type {ReturnType<typeof remote<Pool>>} */
  const pool = remote(async (previous) => {
    const board = await parlor.squares.board(id);
    draw.witness(board);
    const unchanged = previous?.squares.length === board.selected_indexes.length;
    const [game, squares] = await Promise.all([
      parlor.squares.game(board.gameId),
      unchanged ? previous.squares : parlor.squares.soldSquares(id),
    ]);
    return { board, game, squares };
  });
  const picks = picker(() => pool.value, pool.reload);
  const cursor = gridCursor(10);
  // Boards are not pushed, but whatever concerns the player arrives as a notification.
  onNotification(signal, pool.reload);
  every(
    4000,
    signal,
    () => pool.value && !['closed', 'refunded'].includes(pool.value.board.status) && pool.reload(),
  );

  /** @param {Pool} value */
  const view = (value) => {
    const { board, game } = value;
    return [
      pageHead(matchup(game), {
        back: ['All boards', address('squares/game', game.gameId)],
        aside: h('p.cluster', null, price(board), boardStatus(board)),
      }),
      pool.error !== null && banner('bad', explain(pool.error)),
      board.refundReason &&
        banner('info', `${REFUNDS[board.refundReason]} What it held goes back to its players.`),
      board.nextBoardId &&
        game.status === 'scheduled' &&
        banner(
          'info',
          'This board is full, and a new one has opened.',
          linkButton('Go to it', address('squares/board', board.nextBoardId)),
        ),
      h(
        'div.pool',
        null,
        gridView(value, cursor, picks),
        h(
          'div.stack',
          null,
          board.status === 'open' && picks.view(value),
          h('section.card.stack', { 'aria-label': 'Score' }, scoreboard(game), leader(value)),
          prizes(value),
          draw.view(value),
        ),
      ),
    ];
  };

  return () =>
    pool.value ? view(pool.value) : [pageHead('Board', { back: ['Squares', '#/squares'] }), pool.show(view)];
}

/**
 * @param {Pool} pool
 * @param {number} index
 */
function owner({ squares }, index) {
  const square = squares.find((sold) => sold.index === index);
  return square?.userID === me().uid ? 'You' : name(square?.displayName ?? '');
}

/** @param {Pool} pool */
function leader(pool) {
  const index = leadingIndex(pool.board, pool.game);
  if (index === null) return null;
  const digits = `${pool.board.away_numbers?.[Math.floor(index / 10)]}–${pool.board.home_numbers?.[index % 10]}`;
  return h(
    'p.leader',
    { role: 'status' },
    h('span', null, 'Now leading: ', h('strong', null, owner(pool, index))),
    badge(digits, 'gold'),
  );
}

/** @param {Pool} pool */
function prizes(pool) {
  const { board } = pool;
  const lines = PERIODS.map((period) => {
    const winner = board.winners[period];
    const names = winner?.payouts.map(({ index }, place) => [place > 0 && ' and ', owner(pool, index)]);
    return row({
      class: winner?.payouts.some(({ userID }) => userID === me().uid) && 'highlight',
      title: PERIOD_NAMES[period],
      detail: winner && [names, ` won with ${[...winner.square].join('–')}`],
      end: h('strong.figure', null, money(board.prizes[period])),
    });
  });
  return card(
    'Prizes',
    h('div.compact', null, rows(lines)),
    board.payReversed && h('p.muted.small', null, 'The square with the digits reversed shares each prize.'),
  );
}
