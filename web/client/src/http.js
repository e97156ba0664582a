import { ParlorError, refusal } from './error.js';
import { IDEMPOTENT } from './idempotent.js';
import { withRetries } from './retry.js';

const TIMEOUT_MS = 15_000;

/**
 * @typedef {object} Call
 * @property {unknown} [body] Sent as JSON.
 * @property {object} [query] Null and undefined values are left out.
 * @property {Record<string, string>} [headers]
 * @property {boolean} [retry] False for callers that keep their own schedule.
 * @property {number} [timeoutMs]
 * @property {AbortSignal} [stopRetries] An attempt that is under way is still heard out.
 */

/**
 * A tag for paths that keeps each id inside its own segment.
 * @param {TemplateStringsArray} parts
 * @param {string[]} ids
 */
export function path(parts, ...ids) {
  for (const id of ids) {
    // URLs resolve dot segments even when escaped, which would reach another route.
    if (typeof id !== 'string' || /^\.{0,2}$/.test(id)) {
      throw new ParlorError('INVALID_ARGUMENT', `${JSON.stringify(id)} is not an id.`);
    }
  }
  return parts.reduce((text, part, index) => text + encodeURIComponent(ids[index - 1]) + part);
}

/** @type {(etag?: string) => Call['headers']} */
export const ifMatch = (etag) => (etag ? { 'If-Match': etag } : undefined);

/** @type {(id?: string) => Call['headers']} Names the caller's socket, if one is open. */
export const fromSocket = (id) => (id ? { 'X-Socket-Id': id } : undefined);

/** JSON over HTTP, with timeouts and retries. It knows nothing of who is calling. */
export class Http {
  #origin;
  #fetch;

  /**
   * @param {string} origin
   * @param {typeof fetch} send
   */
  constructor(origin, send) {
    this.#origin = origin;
    this.#fetch = send;
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {Call} [call]
   * @returns {Promise<{body: any, headers: Headers}>}
   */
  send(method, route, call = {}) {
    const { retry = true, stopRetries: signal } = call;
    const attempt = () => this.#attempt(method, route, call);
    const repeatable = isIdempotent(method, route, call);
    return retry ? withRetries(attempt, { repeatable, signal }) : attempt();
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {Call} call
   */
  async #attempt(method, route, { body, query = {}, headers, timeoutMs = TIMEOUT_MS }) {
    const json = JSON.stringify(body);
    // React Native has no AbortSignal.timeout.
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), timeoutMs);

    let response, text;
    try {
      response = await this.#fetch(this.#origin + route + queryString(query), {
        method,
        headers: { ...(json !== undefined && { 'Content-Type': 'application/json' }), ...headers },
        body: json,
        signal: controller.signal,
      });
      text = await response.text();
    } catch (cause) {
      throw new ParlorError('NETWORK', `No answer from ${this.#origin}.`, { cause });
    } finally {
      clearTimeout(timer);
    }

    const answer = parse(text);
    if (!response.ok) throw refusal(response, answer);
    // A captive portal answers 200 with a page of its own.
    if (answer === undefined) throw new ParlorError('NETWORK', `${this.#origin} did not answer with JSON.`);
    return { body: answer, headers: response.headers };
  }
}

/**
 * Whether a second arrival would get the first one's outcome.
 * @param {string} method
 * @param {string} route
 * @param {Call} call
 */
function isIdempotent(method, route, { body, headers = {} }) {
  return Object.entries(IDEMPOTENT).every(([operation, rule]) => {
    const pattern = new RegExp(`^${operation.replace(/{\w+}/g, '[^/]+')}$`);
    if (!pattern.test(`${method} ${route}`)) return true;
    if (rule === 'never') return false;
    if ('withField' in rule) return Object(body)[rule.withField] != null;
    return !rule.withoutHeaders.some((name) => name in headers);
  });
}

/** @param {object} query */
function queryString(query) {
  const pairs = Object.entries(query)
    .filter(([, value]) => value != null)
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  return pairs.length > 0 ? `?${pairs.join('&')}` : '';
}

/** @param {string} text */
function parse(text) {
  try {
    return text === '' ? null : JSON.parse(text);
  } catch {
    return undefined;
  }
}
