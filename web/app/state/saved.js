/** What the store knows, in local storage: other tabs see it, and so does the next visit, even offline. */
import { SAVED_STATE as ROOT, local, parseStored } from '../storage.js';

/** Raise it when a resource changes shape, so that a new release does not open the last one's. */
const FORMAT = 3;
/** Leaves most of the quota to what cannot be read again: the guest and unsent moves. */
const MOST_CHARACTERS = 1_000_000;

/** @typedef {{value: any, receivedAt: number}} Saved */

/** @type {string | undefined} */
let prefix;

/**
 * Starts saving for a player. What was saved for anyone else goes, and so does the oldest of their own.
 * @param {string} uid
 * @param {(key: string, saved: Saved) => void} onShared Hears what other tabs save.
 */
export function openSaved(uid, onShared) {
  const mine = (prefix = `${ROOT}${FORMAT}:${uid}:`);
  const items = local
    .keys()
    .filter((key) => key.startsWith(ROOT))
    .map((key) => {
      const text = local.getItem(key) ?? '';
      return { key, size: text.length, at: parseStored(text)?.receivedAt ?? 0 };
    });
  let room = MOST_CHARACTERS;
  for (const { key, size } of items.sort((a, b) => b.at - a.at)) {
    if (!key.startsWith(mine) || (room -= size) < 0) local.removeItem(key);
  }
  addEventListener('storage', ({ key, newValue }) => {
    const saved = key?.startsWith(mine) && parseStored(newValue);
    if (key && saved) onShared(key.slice(mine.length), saved);
  });
}

/** Removes what was saved for every player. */
export function forgetSaved() {
  for (const key of local.keys()) if (key.startsWith(ROOT)) local.removeItem(key);
}

/** @type {(key: string) => Saved | null} */
export const restore = (key) => (prefix ? parseStored(local.getItem(prefix + key)) : null);

/**
 * @param {string} key
 * @param {Saved | null} saved
 */
export function save(key, saved) {
  if (!prefix) return;
  if (saved) local.setItem(prefix + key, JSON.stringify(saved));
  else local.removeItem(prefix + key);
}
