/** @import { Http } from '../http.js' */
/** @import { Session } from '../session.js' */
/** @import { PlayerListener } from '../types/common.js' */
/** @import { Authenticator, Credentials, DeviceCode, DeviceCodeOwner } from '../types/players.js' */
import { answer, getInBrowser } from '../webauthn.js';

/** @type {(codeOrLink: string) => string} A link may be inside a message. */
const codeIn = (codeOrLink) => /#\/device\/([\w-]+)/.exec(codeOrLink)?.[1] ?? codeOrLink.trim();

/**
 * @param {Session} session
 * @param {Http} http
 * @param {() => void} onPlayerChange
 */
export function authRoutes(session, http, onPlayerChange) {
  /** @type {Session['adopt']} */
  const adopt = async (route, proof) => {
    const credentials = await session.adopt(route, proof);
    onPlayerChange();
    return credentials;
  };

  return {
    /**
     * Resumes the stored guest, or creates one. `displayName` names a new guest only, and `label` their device.
     * @param {{displayName?: string, label?: string}} [profile]
     */
    signIn: (profile = {}) => session.signIn(profile),

    /** @returns {Promise<Credentials | null>} The stored guest, if there is one. */
    current: () => session.current(),

    /**
     * Hears that the stored guest has changed: here at once, or in another tab by the next call.
     * @type {(listener: PlayerListener) => () => void} Gives a function that stops listening.
     */
    onChange: (listener) => session.onChange(listener),

    /** Gets a new token now. Calls do this by themselves when they need to. */
    refresh: () => session.refresh(),

    /**
     * Takes up a session, in place of the stored guest. Devices that share one are signed out together.
     * @param {string} refreshToken What `current()` gave.
     */
    restore: (refreshToken) => adopt('/api/auth/refresh', { refreshToken }),

    /** @type {() => Promise<DeviceCode>} Signs one other device in as this player, within ten minutes. */
    createDeviceCode: () => session.json('POST', '/api/auth/device-code'),

    /** @type {(codeOrLink: string) => Promise<DeviceCodeOwner>} Whose code it is. That does not use it up. */
    previewDeviceCode: async (codeOrLink) =>
      (await http.send('POST', '/api/auth/device/preview', { body: { code: codeIn(codeOrLink) } })).body,

    /**
     * Signs in with another device's code, in place of the stored guest.
     * @param {string} codeOrLink
     * @param {{label?: string}} [options] `label` names this device in the player's list.
     */
    signInWithCode: (codeOrLink, { label } = {}) =>
      adopt('/api/auth/device', { code: codeIn(codeOrLink), label }),

    /**
     * Signs in with a passkey that the person picks, in place of the stored guest.
     * @param {{label?: string, get?: Authenticator}} [options] `get` stands in for the browser's prompt.
     */
    signInWithPasskey: async ({ label, get = getInBrowser } = {}) => {
      const { body } = await http.send('POST', '/api/auth/passkey/options');
      return adopt('/api/auth/passkey', { ...(await answer(body, get)), label });
    },

    /**
     * Ties an outside identity to the signed-in guest, who keeps everything.
     * @param {string} idToken
     * @returns {Promise<unknown>}
     */
    link: (idToken) => session.json('POST', '/api/auth/link', { body: { idToken } }),

    /**
     * Forgets the stored guest, even with no network. `endSession` first has the server refuse their tokens from
     * now on, and throws if it cannot be reached.
     * @param {{endSession?: boolean}} [options]
     */
    signOut: async (options) => {
      await session.signOut({ endSession: options?.endSession });
      onPlayerChange();
    },
  };
}
