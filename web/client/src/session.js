/** @import { Call, Http } from './http.js' */
/** @import { Store } from './store.js' */
/** @import { TokenProvider } from './types/common.js' */
/** @import { Credentials } from './types/players.js' */
import { ParlorError } from './error.js';

const KEY = 'session';
const REFRESH_EARLY_MS = 60_000;

/** @typedef {Credentials & {obtainedAt: number}} Saved */

/** Who is calling: a guest whose tokens are kept here, or a player whose tokens the app provides. */
export class Session {
  #http;
  #store;
  #getToken;
  /** @type {Promise<Credentials> | undefined} */
  #signingIn;
  /** @type {Promise<Credentials> | undefined} */
  #refreshing;

  /**
   * @param {Http} http
   * @param {Store} store
   * @param {TokenProvider} [getToken]
   */
  constructor(http, store, getToken) {
    this.#http = http;
    this.#store = store;
    this.#getToken = getToken;
  }

  /**
   * Read from storage each time, so that tabs share one guest.
   * @returns {Promise<Saved | null>}
   */
  async current() {
    const saved = await this.#store.get(KEY);
    return typeof saved?.token === 'string' ? saved : null;
  }

  /**
   * @param {{displayName?: string}} profile
   * @returns {Promise<Credentials>}
   */
  signIn(profile) {
    const resumeOrCreate = async () => {
      const saved = await this.current();
      if (saved) return saved;
      const call = { body: profile };
      return this.#save((await this.#http.send('POST', '/api/auth/guest', call)).body);
    };
    return (this.#signingIn ??= resumeOrCreate().finally(() => (this.#signingIn = undefined)));
  }

  /**
   * Nothing changes unless the server takes the token.
   * @param {string} refreshToken
   * @returns {Promise<Credentials>}
   */
  async restore(refreshToken) {
    return this.#save((await this.#http.send('POST', '/api/auth/refresh', { body: { refreshToken } })).body);
  }

  signOut() {
    return this.#store.set(KEY, null);
  }

  /** @returns {Promise<Credentials>} */
  refresh() {
    const exchange = async () => {
      const { refreshToken } = await this.#require();
      const isCurrent = async () => (await this.current())?.refreshToken === refreshToken;
      try {
        const { body } = await this.#http.send('POST', '/api/auth/refresh', { body: { refreshToken } });
        // A sign-out, or another tab's refresh, that happened meanwhile stands.
        return (await isCurrent()) ? this.#save(body) : this.#require();
      } catch (error) {
        // Only a definite refusal may cost a guest their account.
        if (isUnauthenticated(error) && (await isCurrent())) await this.signOut();
        throw error;
      }
    };
    return (this.#refreshing ??= exchange().finally(() => (this.#refreshing = undefined)));
  }

  /**
   * Sends a call with the player's token, and once more with a new token if that one is refused.
   * @param {string} method
   * @param {string} route
   * @param {Call} [call]
   */
  async send(method, route, call = {}) {
    /** @param {string} token */
    const sendWith = (token) =>
      this.#http.send(method, route, {
        ...call,
        headers: { ...call.headers, Authorization: `Bearer ${token}` },
      });
    const token = await this.#token();
    try {
      return await sendWith(token);
    } catch (error) {
      if (!isUnauthenticated(error)) throw error;
      const renewed = await this.#token(token);
      if (renewed === token) throw error;
      return sendWith(renewed);
    }
  }

  /**
   * Like `send`, for the answer's body alone.
   * @param {string} method
   * @param {string} route
   * @param {Call} [call]
   * @returns {Promise<any>}
   */
  async json(method, route, call) {
    return (await this.send(method, route, call)).body;
  }

  /**
   * Calls a function that speaks Firebase's callable protocol.
   * @param {string} name
   * @param {object} data
   * @param {Call} [call]
   * @returns {Promise<any>}
   */
  async callable(name, data, call) {
    return (await this.json('POST', `/${name}`, { ...call, body: { data } })).result;
  }

  /** @param {string} [refused] A token that the server has just turned down. */
  async #token(refused) {
    const provided = await this.#getToken?.({ forceRefresh: refused !== undefined });
    if (provided) return provided;
    const saved = await this.#require();
    return saved.token === refused || isExpiring(saved) ? (await this.refresh()).token : saved.token;
  }

  async #require() {
    const saved = await this.current();
    if (saved) return saved;
    const message = 'Nobody is signed in. Call auth.signIn(), or pass getToken to the client.';
    throw new ParlorError('UNAUTHENTICATED', message, { httpStatus: 401, details: { signedOut: true } });
  }

  /** @param {Credentials} credentials */
  async #save(credentials) {
    await this.#store.set(KEY, { ...credentials, obtainedAt: Date.now() });
    return credentials;
  }
}

/**
 * A token that was stale on arrival shows that this device's clock is wrong, and is used until refused.
 * @param {Saved} saved
 */
function isExpiring({ expiresAt, obtainedAt }) {
  const due = Date.parse(expiresAt) - REFRESH_EARLY_MS;
  return obtainedAt < due && due <= Date.now();
}

/** @param {unknown} error */
function isUnauthenticated(error) {
  return error instanceof ParlorError && error.httpStatus === 401;
}
