/** @import { Session } from '../session.js' */
/** @import { SignedInDevice } from '../types/players.js' */
import { path } from '../http.js';

/**
 * @param {Session} session
 * @param {(options: {endSession: true}) => Promise<void>} signOut
 */
export function sessionRoutes(session, signOut) {
  return {
    /** @type {() => Promise<{items: SignedInDevice[]}>} */
    list: () => session.json('GET', '/api/me/sessions'),

    /** @type {(sessionId: string) => Promise<void>} Signs a device out, which may be this one. */
    end: async (sessionId) => {
      const route = path`/api/me/sessions/${sessionId}`;
      if (sessionId === (await session.current())?.sessionId) await signOut({ endSession: true });
      else await session.json('DELETE', route);
    },

    /** @type {() => Promise<{signedOut: number}>} */
    endOthers: () => session.json('DELETE', '/api/me/sessions'),
  };
}
