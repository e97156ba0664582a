/** @import { Session } from '../session.js' */
/** @import { Page, PageOptions } from '../types/common.js' */
/** @import { Board, Entry, Game, GameStatus, OwnSquare, Square, Transaction, Wallet, WatchedBoard, Win } from '../types/squares.js' */
import { fromSocket, path } from '../http.js';

/**
 * @param {Session} session
 * @param {() => string | undefined} socketId
 */
export function squaresRoutes(session, socketId) {
  return {
    /** @type {(filter?: PageOptions & {status?: GameStatus, disputed?: boolean, order?: 'newest'}) => Promise<Page<Game>>} */
    games: (query) => session.json('GET', '/api/games', { query }),

    /** @type {(gameId: string) => Promise<Game>} */
    game: (gameId) => session.json('GET', path`/api/games/${gameId}`),

    /** @type {(gameId: string, page?: PageOptions) => Promise<Page<Board>>} */
    boards: (gameId, query) => session.json('GET', path`/api/games/${gameId}/boards`, { query }),

    /** @type {(boardId: string) => Promise<Board>} */
    board: (boardId) => session.json('GET', path`/api/boards/${boardId}`),

    /**
     * A board with its game and its squares. The next change of either is pushed, once.
     * @param {string} boardId
     * @param {{retry?: boolean}} [options]
     * @returns {Promise<WatchedBoard>}
     */
    lookAtBoard: (boardId, options) => {
      const headers = fromSocket(socketId());
      return session.json('POST', path`/api/boards/${boardId}/watch`, { ...options, headers });
    },

    /**
     * Every sold square of a board, in index order.
     * @type {(boardId: string, filter?: {mine?: boolean}) => Promise<Square[]>}
     */
    soldSquares: async (boardId, query) =>
      (await session.json('GET', path`/api/boards/${boardId}/squares`, { query })).items,

    /**
     * Buys all of the squares or none. Sending the same entry again charges nothing.
     * @type {(boardId: string, indexes: number[]) => Promise<Entry>}
     */
    enterBoard: (boardId, selectedSquareIndexes) =>
      session.callable('enterBoard', { boardId, selectedSquareIndexes }),

    /**
     * The indexes of the caller's squares on a board.
     * @type {(boardId: string) => Promise<number[]>}
     */
    myIndexes: async (boardId) =>
      (await session.callable('getBoardUserSelections', { boardId })).selectedIndexes,

    /** @type {(page?: PageOptions) => Promise<Page<OwnSquare>>} */
    mySquares: (query) => session.json('GET', '/api/me/squares', { query }),

    /** @type {(page?: PageOptions) => Promise<Page<Win>>} */
    wins: (query) => session.json('GET', '/api/me/wins', { query }),

    /** @type {() => Promise<Wallet>} */
    wallet: () => session.json('GET', '/api/me/wallet'),

    /** @type {(page?: PageOptions) => Promise<Page<Transaction>>} */
    transactions: (query) => session.json('GET', '/api/me/transactions', { query }),
  };
}
