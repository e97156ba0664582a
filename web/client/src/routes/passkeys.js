/** @import { Session } from '../session.js' */
/** @import { Authenticator, Passkey } from '../types/players.js' */
import { path } from '../http.js';
import { answer, createInBrowser } from '../webauthn.js';

/** @param {Session} session */
export function passkeyRoutes(session) {
  return {
    /**
     * Has the device make a passkey for this player.
     * @param {{label?: string, create?: Authenticator}} [options] `create` stands in for the browser's prompt.
     * @returns {Promise<Passkey>}
     */
    add: async ({ label, create = createInBrowser } = {}) => {
      const challenge = await session.json('POST', '/api/me/passkeys/options');
      const body = { ...(await answer(challenge, create)), label };
      return session.json('POST', '/api/me/passkeys', { body });
    },

    /** @type {() => Promise<{items: Passkey[]}>} */
    list: () => session.json('GET', '/api/me/passkeys'),

    /** @type {(passkeyId: string) => Promise<unknown>} The devices that signed in with it stay signed in. */
    remove: (passkeyId) => session.json('DELETE', path`/api/me/passkeys/${passkeyId}`),
  };
}
