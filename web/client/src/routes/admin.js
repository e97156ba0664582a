/** @import { Session } from '../session.js' */
/** @import { Page, PageOptions } from '../types/common.js' */
/** @import { OnlineStats, Player } from '../types/players.js' */
/** @import { AuditPage, Board, Game, NewBoard, NewGame, Score, ScoreboardResult, Transaction } from '../types/squares.js' */
import { path } from '../http.js';

/** With an id of its own, a creation that is sent twice happens once. It need not be secret. */
function freshId() {
  return Array.from({ length: 20 }, () => Math.floor(Math.random() * 36).toString(36)).join('');
}

/**
 * These need an operator's token, given through `getToken`.
 * @param {Session} session
 */
export function adminRoutes(session) {
  return {
    /** @type {(game: NewGame) => Promise<Game>} */
    createGame: (game) =>
      session.json('POST', '/api/admin/games', { body: { ...game, gameId: game.gameId ?? freshId() } }),

    /** @type {(gameId: string, score: Score) => Promise<Game>} */
    setScore: (gameId, body) => session.json('PUT', path`/api/admin/games/${gameId}/score`, { body }),

    /** @type {(scoreboard: object) => Promise<ScoreboardResult>} */
    postScoreboard: (body) => session.json('POST', '/api/admin/scoreboard', { body, timeoutMs: 35_000 }),

    /** @type {(gameId: string) => Promise<Game>} */
    resolveDispute: (gameId) => session.json('POST', path`/api/admin/games/${gameId}/resolve`),

    /** @type {(board: NewBoard) => Promise<Board>} */
    createBoard: (board) =>
      session.json('POST', '/api/admin/boards', { body: { ...board, boardId: board.boardId ?? freshId() } }),

    /** @type {(boardId: string) => Promise<Board>} */
    cancelBoard: (boardId) => session.json('POST', path`/api/admin/boards/${boardId}/cancel`),

    /**
     * Credits or debits a wallet. A reference applies once.
     * @type {(uid: string, adjustment: {amountCents: number, reference: string}) => Promise<Transaction>}
     */
    adjustBalance: (uid, body) => session.json('POST', path`/api/admin/users/${uid}/adjustments`, { body }),

    /** @type {(uid: string) => Promise<Player & {balanceCents: number}>} */
    user: (uid) => session.json('GET', path`/api/admin/users/${uid}`),

    /** @type {(uid: string, page?: PageOptions) => Promise<Page<Transaction>>} */
    userTransactions: (uid, query) =>
      session.json('GET', path`/api/admin/users/${uid}/transactions`, { query }),

    /** @type {(uid: string, player: {displayName?: string, onlineStats?: Partial<OnlineStats>}) => Promise<Player>} */
    importUser: (uid, body) => session.json('PUT', path`/api/admin/users/${uid}`, { body }),

    /** @type {(coupleId: string, couple: {user1Id: string, user2Id: string, lovePoints?: number}) => Promise<unknown>} */
    importCouple: (coupleId, body) => session.json('PUT', path`/api/admin/couples/${coupleId}`, { body }),

    /** @type {(page?: PageOptions) => Promise<AuditPage>} */
    audit: (query) => session.json('GET', '/api/admin/audit', { query, timeoutMs: 35_000 }),
  };
}
