/** @import { GameStatus } from '../../client/src/index.js' */
import { pause } from '../../client/src/live/watcher.js';
import { network, parlor } from '../connection.js';
import { invalidate, list, resource } from './store.js';

export const IN_CASE_A_PUSH_IS_LOST_MS = 30_000;

const PUSHED = { pollMs: () => IN_CASE_A_PUSH_IS_LOST_MS };
export const wallet = () => resource('squares/wallet', { load: parlor.squares.wallet, ...PUSHED });
export const transactions = () => list('squares/wallet/ledger', parlor.squares.transactions, PUSHED);
export const ownSquares = () => list('squares/wallet/squares', parlor.squares.mySquares, PUSHED);
export const wins = () => list('squares/wallet/wins', parlor.squares.wins, PUSHED);

/** @param {{status?: GameStatus, disputed?: boolean, order?: 'newest'}} filter */
export const games = (filter) =>
  list(`squares/games/${JSON.stringify(filter)}`, (page) => parlor.squares.games({ ...page, ...filter }), {
    pollMs: () => 15_000,
  });

/** @param {string} id */
export const game = (id) =>
  resource(`squares/game/${id}`, { load: () => parlor.squares.game(id), pollMs: () => 10_000 });

/** @param {string} gameId */
export const boards = (gameId) =>
  list(`squares/game/${gameId}/boards`, (page) => parlor.squares.boards(gameId, page), {
    pollMs: () => 10_000,
  });

/** @type {Map<string, ReturnType<typeof setTimeout> | undefined>} Each board that has been shown, with its next read. */
const looks = new Map();

/**
 * Each read has the board's next change pushed.
 * @param {string} id A board's.
 */
export function watchedBoard(id) {
  if (!looks.has(id)) looks.set(id, undefined);
  return resource(`squares/board/${id}`, {
    load: () => parlor.squares.lookAtBoard(id),
    pollMs: () => (network.hasSocket ? IN_CASE_A_PUSH_IS_LOST_MS : 4000),
  });
}

/**
 * Has the boards that a push concerns read again, at the client's pace.
 * @param {{boardId?: string, gameId?: string}} push
 */
export function takeBoardChange({ boardId, gameId }) {
  for (const [id, pending] of looks) {
    const { known, receivedAt } = watchedBoard(id);
    const isOfGame = gameId && (!known || known.game.gameId === gameId);
    if (id !== boardId && !isOfGame) continue;
    clearTimeout(pending);
    looks.set(id, setTimeout(invalidate, pause(receivedAt), `squares/board/${id}`));
  }
}
