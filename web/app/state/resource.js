/** @import { Saved } from './saved.js' */
import { ParlorError, isParlorError } from '../../client/src/index.js';
import { backoff } from '../../client/src/retry.js';
import { network } from '../connection.js';
import { redraw } from '../ui/dom.js';
import { now } from './clock.js';
import { restore, save } from './saved.js';

/** Some networks let no WebSocket through, and then nothing is pushed. */
const POLL_WITHOUT_SOCKET_MS = 15_000;

/**
 * @template T
 * @typedef {object} Spec
 * @property {() => Promise<T>} load
 * @property {(value: T) => number | false} [pollMs] How often to read what is not pushed.
 * @property {(value: T) => (string | null | undefined)[]} [changesAt] When time alone will change it.
 * @property {(next: T, known: T) => boolean} [accepts] Whether a value may replace the one in hand.
 * @property {boolean} [unsaved] Keeps it out of storage.
 * @property {boolean} [lasting] It hardly changes, so only `pollMs` reads it again.
 */

/** @type {(error: unknown) => boolean} */
const isTransient = (error) => !(error instanceof ParlorError) || error.transient;

/** @type {(error: unknown) => null} For `catch`, where a thing that is gone is no failure. */
export function nullIfNotFound(error) {
  if (isParlorError(error, 'NOT_FOUND')) return null;
  throw error;
}

/**
 * One thing that the server knows. It is loaded, and kept fresh, only while a view reads it.
 * @template T
 */
export class Resource {
  #key;
  #spec;
  #onRead;
  /** It may have changed while nothing was reading it. */
  #unchecked = true;
  /** It is known to have changed, or is wanted and unchecked. */
  #stale = false;
  #madeAt = Date.now();
  #failures = 0;
  #retryAt = 0;

  /** @type {T | undefined} The last value, for code that must not cause a load. */
  known;
  receivedAt = 0;
  /** @type {unknown} Why the latest load failed. */
  error = null;
  /** @type {Promise<void> | undefined} */
  loading;

  /**
   * @param {string} key
   * @param {Spec<T>} spec
   * @param {() => void} onRead
   */
  constructor(key, spec, onRead) {
    this.#key = key;
    this.#spec = spec;
    this.#onRead = onRead;
    const saved = !spec.unsaved && restore(key);
    if (saved) [this.known, this.receivedAt] = [saved.value, saved.receivedAt];
  }

  /** For views: the last value, which is checked with the server if it has not been yet. */
  get value() {
    if (this.#unchecked) this.invalidate();
    this.#unchecked = false;
    return this.glance;
  }

  /** As `value`, but one from an earlier visit will do until something says that it has changed. */
  get glance() {
    this.#onRead();
    return this.known;
  }

  /** Whether the server has had its say since the last sign of a change, or cannot be asked. */
  get isSettled() {
    return this.error !== null || !(this.#stale || this.#unchecked || this.loading);
  }

  /** Has it read again as soon as a view wants it. */
  invalidate() {
    if (this.#spec.lasting && this.known !== undefined) return;
    this.#stale = true;
    this.#unchecked = false;
  }

  /** Reads it now, whether or not a view wants it. It never rejects: a failure shows in `error`. */
  reload = () => {
    this.#stale = true;
    return (this.loading ??= this.#load());
  };

  /**
   * Takes a value that a push or another call brought.
   * @param {T} value
   */
  put(value, receivedAt = Date.now()) {
    if (this.adopt({ value, receivedAt }) && !this.#spec.unsaved) save(this.#key, { value, receivedAt });
  }

  /**
   * Takes a value without saving it, as when another tab already has.
   * @param {Saved} saved
   */
  adopt({ value, receivedAt }) {
    this.error = null;
    this.#failures = 0;
    this.#unchecked = false;
    redraw();
    if (this.known !== undefined && this.#spec.accepts?.(value, this.known) === false) {
      this.receivedAt = Math.max(this.receivedAt, receivedAt);
      return false;
    }
    [this.known, this.receivedAt] = [value, receivedAt];
    return true;
  }

  /** For the store, after each draw that read it. */
  keepFresh() {
    if (this.loading) return;
    if (this.#stale) void this.reload();
    else if (this.#isDue()) this.loading = this.#load();
  }

  /** For the store, once nothing reads it. */
  release() {
    this.#unchecked = true;
  }

  #isDue() {
    if (this.error) return isTransient(this.error) && this.#retryAt <= Date.now() && !document.hidden;
    if (this.known === undefined) return true;
    if (document.hidden) return false;
    const { pollMs, changesAt, lasting } = this.#spec;
    const age = Date.now() - Math.max(this.receivedAt, this.#unchecked ? this.#madeAt : 0);
    if (age >= (pollMs?.(this.known) || Infinity)) return true;
    if (age >= POLL_WITHOUT_SOCKET_MS && !network.hasSocket && !lasting) return true;
    const times = changesAt?.(this.known).map((time) => Date.parse(time ?? '')) ?? [];
    return times.some((time) => now() - age < time && time <= now());
  }

  async #load() {
    // Yields first, so that `loading` is set before any of this runs.
    await undefined;
    // An answer that is under way may predate whatever made it stale again.
    do {
      this.#stale = false;
      await this.#spec.load().then(
        (value) => this.put(value),
        (error) => this.#fail(error),
      );
    } while (this.#stale);
    this.loading = undefined;
    redraw();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.error = error;
    this.#retryAt =
      Date.now() + Math.max(backoff(this.#failures++), error instanceof ParlorError ? error.retryAfterMs : 0);
    if (!(error instanceof ParlorError && error.httpStatus === 404)) return;
    this.known = undefined;
    save(this.#key, null);
  }
}
