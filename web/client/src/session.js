/** @import { Call, Http } from './http.js' */
/** @import { Store } from './store.js' */
/** @import { PlayerListener, TokenProvider } from './types/common.js' */
/** @import { Credentials } from './types/players.js' */
import { CookieGuard } from './cookie.js';
import { ParlorError } from './error.js';
import { path } from './http.js';

const KEY = 'session';
const REFRESH_EARLY_MS = 60_000;
/** Signing out must work with no network too. */
const LONGEST_LEAVING_MS = 3000;

/** @typedef {Credentials & {obtainedAt: number, inCookie?: true}} Saved `inCookie` says that the server was asked to set the cookie. */

/** Who is calling: a guest whose tokens are kept here, or a player whose tokens the app provides. */
export class Session {
  #http;
  #store;
  #getToken;
  /** Only if the session is kept in a cookie too. */
  #cookie;
  /** @type {Promise<Credentials> | undefined} */
  #signingIn;
  /** @type {Promise<Credentials> | undefined} */
  #refreshing;
  /** @type {{saved: Saved, replaces?: string} | undefined} What storage would not take, and the refresh token that it held then. */
  #unsaved;
  /** @type {string | null | undefined} Undefined until storage has been read. */
  #uid;
  /** @type {Set<PlayerListener>} */
  #listeners = new Set();
  /** @type {Set<() => Promise<unknown>>} */
  #cleanUps = new Set();

  /**
   * @param {Http} http
   * @param {Store} store
   * @param {{getToken?: TokenProvider, cookie?: boolean}} options
   */
  constructor(http, store, { getToken, cookie }) {
    this.#http = http;
    this.#store = store;
    this.#getToken = getToken;
    this.#cookie = cookie ? new CookieGuard(http, store) : undefined;
  }

  /**
   * Read from storage each time, so that tabs share one guest.
   * @returns {Promise<Saved | null>}
   */
  async current() {
    const value = await this.#store.get(KEY);
    const stored = typeof value?.token === 'string' ? value : null;
    // What another tab has stored since then stands.
    if (this.#unsaved?.replaces !== stored?.refreshToken) this.#unsaved = undefined;
    const saved = this.#unsaved?.saved ?? stored;
    this.#note(saved?.uid ?? null);
    await this.#flush().catch(() => {});
    return saved;
  }

  /** @param {PlayerListener} listener */
  onChange(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /**
   * Has `cleanUp` run, with the player's token, before they sign out or are replaced.
   * @param {() => Promise<unknown>} cleanUp Never rejects.
   */
  beforeLeaving(cleanUp) {
    this.#cleanUps.add(cleanUp);
    return () => void this.#cleanUps.delete(cleanUp);
  }

  /**
   * @param {{displayName?: string, label?: string}} profile
   * @returns {Promise<Credentials>}
   */
  signIn(profile) {
    const create = async () => {
      await this.#cookie?.beforeSignIn();
      const credentials = await this.#obtain('/api/auth/guest', profile);
      const saved = await this.#keep(credentials, undefined);
      // Another tab's guest was stored first, and the cookie may now hold this one.
      if (saved.refreshToken !== credentials.refreshToken) await this.#moveCookie();
      return saved;
    };
    const resumeOrCreate = async () => {
      const saved = (await this.current()) ?? (await create());
      // Only its storage would bring this guest back, so a failure is the caller's to know.
      if (!this.#unsaved?.replaces) await this.#flush();
      if (!saved.inCookie) void this.#moveCookie();
      return saved;
    };
    return (this.#signingIn ??= resumeOrCreate().finally(() => (this.#signingIn = undefined)));
  }

  /**
   * Signs in, in place of the stored guest. Nothing changes unless the server and storage both agree.
   * @param {string} route One that answers with credentials.
   * @param {object} proof
   * @returns {Promise<Credentials>}
   */
  async adopt(route, proof) {
    await this.#cookie?.beforeSignIn();
    const { body } = await this.#http.send('POST', route, { body: proof });
    await this.#leave();
    await this.#replace({ ...body, obtainedAt: Date.now() });
    await this.#moveCookie();
    return body;
  }

  /** @param {{endSession?: boolean}} options */
  async signOut({ endSession }) {
    // With nothing to wait for, it is in storage's queue before any later call.
    if (this.#cleanUps.size > 0) await this.#leave();
    if (endSession) await this.#end();
    void this.#cookie?.noteSignOut();
    try {
      await this.#replace(null);
    } catch (error) {
      await this.#cookie?.dropNote().catch(() => {});
      throw error;
    }
    if (this.#cookie) await waitBriefly(this.#cookie.tryToClear());
  }

  /** Finishes a sign-out that was made with no network. */
  wake() {
    void this.#cookie?.tryToClear();
  }

  #leave() {
    return waitBriefly(Promise.all([...this.#cleanUps].map((cleanUp) => cleanUp())));
  }

  /** Ends the stored guest's session on the server. One that is refused has ended already. */
  async #end() {
    try {
      // `getToken` may give another player's token, and what 0.2.0 stored has no `sessionId`.
      const { token, sessionId } = await this.refresh();
      const headers = { Authorization: `Bearer ${token}` };
      await this.#http.send('DELETE', path`/api/me/sessions/${sessionId}`, { headers });
    } catch (error) {
      if (!isRefused(error)) throw error;
    }
  }

  /**
   * Asks for credentials, and for the cookie with them if it is used.
   * @param {string} route
   * @param {object} request
   * @returns {Promise<Credentials>}
   */
  async #obtain(route, request) {
    if (!this.#cookie) return (await this.#http.send('POST', route, { body: request })).body;
    const { body } = await this.#http.send('POST', route, { body: { ...request, cookie: true } });
    return { ...body, inCookie: true };
  }

  /** Has the cookie hold the stored session. After a failure, the next sign-in or renewal does that. */
  async #moveCookie() {
    if (!this.#cookie) return;
    // A renewal that is under way may be the last player's.
    if (this.#refreshing) await this.#refreshing.catch(() => {});
    await this.refresh().catch(() => {});
  }

  /** @returns {Promise<Credentials>} */
  refresh() {
    const exchange = async () => {
      const { refreshToken } = await this.#require();
      const isCurrent = async () => (await this.current())?.refreshToken === refreshToken;
      try {
        const credentials = await this.#obtain('/api/auth/refresh', { refreshToken });
        if (await isCurrent())
          return this.#keep(credentials, this.#unsaved ? this.#unsaved.replaces : refreshToken);
        // A sign-out, or another tab's refresh, that happened meanwhile stands.
        await this.#cookie?.tryToClear();
        return this.#require();
      } catch (error) {
        // Only a definite refusal may cost a guest their account.
        if (isRefused(error) && (await isCurrent())) await this.#replace(null);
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
    // A sign-in's failure is for whoever asked for it.
    await this.#signingIn?.catch(() => {});
    const saved = await this.#require();
    return saved.token === refused || isExpiring(saved) ? (await this.refresh()).token : saved.token;
  }

  async #require() {
    const saved = await this.current();
    if (saved) return saved;
    const message = 'Nobody is signed in. Call auth.signIn(), or pass getToken to the client.';
    throw new ParlorError('UNAUTHENTICATED', message, { httpStatus: 401, details: { signedOut: true } });
  }

  /**
   * Holds credentials in memory until storage takes them, unless it has come to hold others.
   * @param {Credentials} credentials
   * @param {string | undefined} replaces The stored refresh token, if there is one.
   */
  #keep(credentials, replaces) {
    this.#unsaved = { saved: { ...credentials, obtainedAt: Date.now() }, replaces };
    return this.#require();
  }

  async #flush() {
    const unsaved = this.#unsaved;
    if (!unsaved) return;
    await this.#store.set(KEY, unsaved.saved);
    if (this.#unsaved === unsaved) this.#unsaved = undefined;
  }

  /** @param {Saved | null} saved */
  async #replace(saved) {
    // Set aside first, or a call that is under way could write it over this.
    const unsaved = this.#unsaved;
    this.#unsaved = undefined;
    try {
      await this.#store.set(KEY, saved);
    } catch (error) {
      this.#unsaved ??= unsaved;
      throw error;
    }
    this.#note(saved?.uid ?? null);
  }

  /** @param {string | null} uid */
  #note(uid) {
    const previous = this.#uid;
    this.#uid = uid;
    if (previous === undefined || previous === uid) return;
    for (const listener of [...this.#listeners]) listener(uid, previous);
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

/**
 * @param {unknown} error
 * @returns {error is ParlorError}
 */
function isUnauthenticated(error) {
  return error instanceof ParlorError && error.httpStatus === 401;
}

/**
 * Whether Parlor itself turned a token down, and not a gate in front of it.
 * @param {unknown} error
 */
function isRefused(error) {
  return isUnauthenticated(error) && !error.details.fromProxy;
}

/** @param {Promise<unknown>} task Never rejects. */
function waitBriefly(task) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, LONGEST_LEAVING_MS);
    void task.then(() => resolve(clearTimeout(timer)));
  });
}
