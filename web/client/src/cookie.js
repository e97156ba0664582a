/** @import { Http } from './http.js' */
/** @import { Store } from './store.js' */
import { isParlorError } from './error.js';

const KEY = 'signedOut';
const YEAR_SECONDS = 365 * 86_400;

/**
 * Keeps the session's cookie from undoing a sign-out. Only the server can clear that cookie, and it may be out
 * of reach, so a sign-out is noted until the next sign-in. The note is in storage, and also in a cookie of
 * its own for when storage is lost.
 */
export class CookieGuard {
  #http;
  #store;

  /**
   * @param {Http} http
   * @param {Store} store
   */
  constructor(http, store) {
    this.#http = http;
    this.#store = store;
  }

  /** Never rejects: the sign-out itself reports storage that fails. */
  async noteSignOut() {
    writeNote(YEAR_SECONDS);
    await this.#store.set(KEY, true).catch(() => {});
  }

  /** Clears the cookie if its player has signed out. Never rejects, since `beforeSignIn` does it again. */
  async tryToClear() {
    await this.#clear({ retry: false }).catch(() => {});
  }

  /** Once this resolves, the cookie holds nobody who has signed out. */
  async beforeSignIn() {
    if (await this.#clear({ retry: true })) await this.dropNote();
  }

  async dropNote() {
    writeNote(0);
    await this.#store.set(KEY, null);
  }

  /** @param {{retry: boolean}} call */
  async #clear(call) {
    const isSignedOut = hasNote() || Boolean(await this.#store.get(KEY));
    if (!isSignedOut) return false;
    try {
      await this.#http.send('DELETE', '/api/auth/cookie', call);
    } catch (error) {
      // A page of another origin has no cookie to clear.
      if (!isParlorError(error, 'PERMISSION_DENIED')) throw error;
    }
    return true;
  }
}

/** Hosts on one machine share their cookies, whatever the port. */
const note = () => `parlor-signed-out${globalThis.location.port}=1`;

const hasNote = () => Boolean(globalThis.document?.cookie.split('; ').includes(note()));

/** @param {number} seconds */
function writeNote(seconds) {
  const { document } = globalThis;
  if (document) document.cookie = `${note()}; Max-Age=${seconds}; Path=/; SameSite=Strict`;
}
