import { Parlor } from '../client/src/index.js';
import { clientStorage } from './storage.js';
import { redraw } from './ui/dom.js';

/** A new AWS account runs ten functions at once, for all its players together. */
const REQUESTS_AT_ONCE = 3;

let running = 0;
/** @type {(() => void)[]} */
const waiting = [];

/**
 * `reachable` is whether the latest request was answered, and `change` fires when that changes.
 * `forbidden` fires when a write is refused for who made it.
 */
export const network = Object.assign(new EventTarget(), { reachable: true, hasSocket: false });

/** @param {boolean} reachable */
function note(reachable) {
  if (network.reachable === reachable) return;
  network.reachable = reachable;
  network.dispatchEvent(new Event('change'));
  redraw();
}

/**
 * Every request of the app goes through here, a few at a time.
 * @type {typeof fetch}
 */
export async function send(url, init) {
  // A search is cancelled as its page closes, so that request cannot wait, and must outlive the page.
  if (init?.method === 'DELETE' && String(url).endsWith('/queue'))
    return fetch(url, { ...init, keepalive: true });
  if (running < REQUESTS_AT_ONCE) running++;
  else await new Promise((resolve) => waiting.push(() => resolve(null)));
  try {
    const response = await fetch(url, init);
    note(true);
    if (response.status === 403 && init?.method !== 'GET') network.dispatchEvent(new Event('forbidden'));
    return response;
  } catch (error) {
    note(false);
    throw error;
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running--;
  }
}

/** The app's client, for the deployment that served it. */
export const parlor = new Parlor({
  origin: location.origin,
  storage: clientStorage(),
  cookie: true,
  locks: navigator.locks,
  fetch: send,
});

/** A client that stores nothing, and leaves the cookie alone. */
export const spareClient = () => new Parlor({ origin: location.origin, fetch: send });

/**
 * A spare client for any guest.
 * @param {string} refreshToken
 */
export async function clientOf(refreshToken) {
  const client = spareClient();
  await client.auth.restore(refreshToken);
  return client;
}
