/** @import { Session } from '../session.js' */
/** @import { Page, PageOptions } from '../types/common.js' */
/** @import { Board, Entry, Game, GameStatus, Square, Transaction, Win } from '../types/squares.js' */
import { path } from '../http.js';

/** @param {Session} session */
export function squaresRoutes(session) {
  return {
    /** @type {(filter?: PageOptions & {status?: GameStatus, disputed?: boolean}) => Promise<Page<Game>>} */
    games: (query) => session.json('GET', '/api/games', { query }),

    /** @type {(gameId: string) => Promise<Game>} */
    game: (gameId) => session.json('GET', path`/api/games/${gameId}`),

    /** @type {(gameId: string, page?: PageOptions) => Promise<Page<Board>>} */
    boards: (gameId, query) => session.json('GET', path`/api/games/${gameId}/boards`, { query }),

    /** @type {(boardId: string) => Promise<Board>} */
    board: (boardId) => session.json('GET', path`/api/boards/${boardId}`),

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

    /** @type {(page?: PageOptions) => Promise<Page<Square>>} */
    mySquares: (query) => session.json('GET', '/api/me/squares', { query }),

    /** @type {(page?: PageOptions) => Promise<Page<Win>>} */
    wins: (query) => session.json('GET', '/api/me/wins', { query }),

    /** @type {() => Promise<{balanceCents: number}>} */
    wallet: () => session.json('GET', '/api/me/wallet'),

    /** @type {(page?: PageOptions) => Promise<Page<Transaction>>} */
    transactions: (query) => session.json('GET', '/api/me/transactions', { query }),
  };
}
