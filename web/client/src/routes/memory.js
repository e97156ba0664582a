/** @import { Session } from '../session.js' */
/** @import { Page, PageOptions, Schemas } from '../types/common.js' */
/** @import * as Memory from '../types/memory.js' */
import { path } from '../http.js';

const ROOT = '/api/sync/memory-flip';

/** @param {Session} session */
export function coupleRoutes(session) {
  return {
    /** @type {() => Promise<Schemas['CoupleInvite']>} */
    invite: () => session.json('POST', '/api/couples/invite'),

    /** @type {(code: string) => Promise<Memory.Couple>} */
    join: (code) => session.json('POST', '/api/couples/join', { body: { code } }),

    /** @returns {Promise<Memory.Couple | null>} Null if the player has no partner. */
    mine: () => session.json('GET', '/api/couples/me', { query: { optional: true } }),

    /** @type {() => Promise<unknown>} */
    leave: () => session.json('DELETE', '/api/couples/me'),
  };
}

/** @param {Session} session */
export function memoryRoutes(session) {
  return {
    /**
     * Gives the newest unfinished puzzle, or deals today's.
     * @type {(options?: Memory.PuzzleOptions) => Promise<Schemas['StartedPuzzle']>}
     */
    start: (body = {}) => session.json('POST', ROOT, { body }),

    /** @type {(page?: PageOptions) => Promise<Page<Memory.Puzzle>>} */
    puzzles: (query) => session.json('GET', ROOT, { query }),

    /** @type {(puzzleId: string) => Promise<Memory.PuzzleState>} */
    state: (puzzleId) => session.json('GET', ROOT + path`/${puzzleId}`),

    /**
     * Turns the first card of a move over, which commits the player to it.
     * @param {{puzzleId: string, cardId: string, turnNumber?: number}} body
     * @returns {Promise<Schemas['FlipOutcome']>}
     */
    flip: (body) => session.json('POST', `${ROOT}/flip`, { body }),

    /**
     * Pass `turnNumber`: without it a repeat can be taken for a new move, so a lost answer is not retried.
     * @param {{puzzleId: string, card1Id: string, card2Id: string, turnNumber?: number}} body
     * @returns {Promise<Memory.FlipResult>}
     */
    move: (body) => session.json('POST', `${ROOT}/move`, { body }),

    /** @type {() => Promise<Schemas['TimeoutReport']>} */
    timeoutCheck: () => session.json('POST', `${ROOT}/timeout-check`),
  };
}
