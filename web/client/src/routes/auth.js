/** @import { Session } from '../session.js' */
/** @import { Credentials } from '../types/players.js' */

/**
 * @param {Session} session
 * @param {() => void} onSignOut
 */
export function authRoutes(session, onSignOut) {
  return {
    /**
     * Resumes the stored guest, or creates one. `displayName` names a new guest only.
     * @param {{displayName?: string}} [profile]
     */
    signIn: (profile = {}) => session.signIn(profile),

    /** @returns {Promise<Credentials | null>} The stored guest, if there is one. */
    current: () => session.current(),

    /** Gets a new token now. Calls do this by themselves when they need to. */
    refresh: () => session.refresh(),

    /**
     * Ties an outside identity to the signed-in guest, who keeps everything.
     * @param {string} idToken
     * @returns {Promise<unknown>}
     */
    link: (idToken) => session.json('POST', '/api/auth/link', { body: { idToken } }),

    /** Forgets the stored guest. One that was never linked cannot be signed in to again. */
    signOut: async () => {
      await session.signOut();
      onSignOut();
    },
  };
}
