/** @import { InboxItem, PageOptions } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { DEVICES } from './account.js';
import { now } from './clock.js';
import { parts } from './parts.js';
import { invalidate, list } from './store.js';

/** How long the first read waits for the socket, so that one read leaves no gap before the pushes. */
const SOCKET_WAIT_MS = 1500;

const openedAt = now();
/** @type {Set<string>} */
const heard = new Set();
let hasAsked = false;
let stopWaiting = () => {};
const socketOrTimeout = new Promise((resolve) =>
  setTimeout((stopWaiting = () => resolve(null)), SOCKET_WAIT_MS),
);

/** For the socket's first opening. */
export function catchUpInbox() {
  stopWaiting();
  if (hasAsked) invalidate('inbox');
}

/** @type {(item: InboxItem) => boolean} Whether it is about a match of a turn-based game. */
export const isOfPlay = ({ game, matchId }) => Boolean(game && matchId);

/** @type {(item: InboxItem) => boolean} */
export const isOfAccount = ({ type }) => type === 'way_in_added';

/** @param {InboxItem} item */
export const partOf = (item) => (isOfAccount(item) ? undefined : parts.find(({ news }) => news?.owns(item)));

/**
 * Has whatever a notification is about read again, once.
 * @param {InboxItem} item
 */
export function takeNotification(item) {
  if (heard.has(item.id)) return;
  heard.add(item.id);
  const topic = isOfPlay(item) ? 'play' : partOf(item)?.game;
  if (topic) invalidate(topic);
  if (isOfAccount(item)) invalidate(DEVICES);
  if (item.type === 'match_finished') invalidate('profile');
}

/** The player's notifications. Polling them also finds the news whose push was lost. */
export function inbox() {
  /** @param {PageOptions} options */
  const load = async (options) => {
    await socketOrTimeout;
    hasAsked = true;
    const page = await parlor.players.notifications(options);
    page.items.filter(({ timestamp }) => Date.parse(timestamp) > openedAt).forEach(takeNotification);
    return page;
  };
  return list('inbox', load, { pollMs: () => 60_000 });
}

/** How many are unread. The server counts no further than 100. */
export const unread = () => inbox().value?.unreadCount ?? 0;
