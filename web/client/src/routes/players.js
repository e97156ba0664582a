/** @import { Http } from '../http.js' */
/** @import { Session } from '../session.js' */
/** @import { Page, PageOptions, Schemas } from '../types/common.js' */
/** @import { InboxItem, LeaderboardEntry, Player, Standing } from '../types/players.js' */
/** @import { Difficulty } from '../types/sudoku.js' */
import { wholeExport } from '../export.js';
import { ifMatch, path } from '../http.js';

/**
 * @param {Session} session
 * @param {Http} http
 * @param {() => Promise<void>} signOut
 */
export function playerRoutes(session, http, signOut) {
  return {
    /** @type {() => Promise<Player>} */
    me: () => session.json('GET', '/api/me'),

    /** @type {(displayName: string) => Promise<Player>} */
    rename: (displayName) => session.json('PATCH', '/api/me', { body: { displayName } }),

    /** Deletes the player for good, and signs out. */
    deleteAccount: async () => {
      await session.json('DELETE', '/api/me');
      await signOut();
    },

    /**
     * Everything that is held about the player, however many parts the server sends it in.
     * @returns {Promise<Record<string, unknown>>}
     */
    exportData: () => wholeExport(session, '/api/me/export'),

    /**
     * Reads one of the app's own documents.
     * @param {string} name
     * @returns {Promise<{value: unknown, etag: string}>}
     */
    getDocument: async (name) => {
      const { body, headers } = await session.send('GET', path`/api/me/data/${name}`);
      return { value: body, etag: headers.get('ETag') ?? '' };
    },

    /**
     * With `etag`, saves only if nobody else has saved since that read.
     * @param {string} name
     * @param {unknown} value
     * @param {{etag?: string}} [options]
     * @returns {Promise<{etag: string}>}
     */
    putDocument: async (name, value, { etag } = {}) => {
      const { headers } = await session.send('PUT', path`/api/me/data/${name}`, {
        body: value,
        headers: ifMatch(etag),
      });
      return { etag: headers.get('ETag') ?? '' };
    },

    /** @type {(name: string, options?: {etag?: string}) => Promise<unknown>} */
    deleteDocument: (name, { etag } = {}) =>
      session.json('DELETE', path`/api/me/data/${name}`, { headers: ifMatch(etag) }),

    /** @type {(page?: PageOptions) => Promise<Schemas['InboxPage']>} */
    notifications: (query) => session.json('GET', '/api/me/notifications', { query }),

    /** @type {(id: string) => Promise<InboxItem>} */
    markRead: (id) => session.json('POST', path`/api/me/notifications/${id}/read`),

    /** @type {() => Promise<Schemas['Unread']>} */
    markAllRead: () => session.json('POST', '/api/me/notifications/read'),

    /**
     * Needs no sign-in.
     * @type {(board?: 'overall' | Difficulty, page?: PageOptions) => Promise<Page<LeaderboardEntry>>}
     */
    leaderboard: async (board = 'overall', query = {}) =>
      (await http.send('GET', path`/api/leaderboards/${board}`, { query })).body,

    /** @type {(board?: 'overall' | Difficulty) => Promise<Standing>} */
    rank: (board) => session.json('GET', '/api/me/rank', { query: { board } }),
  };
}
