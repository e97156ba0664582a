/** @import { InboxItem } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { address } from '../shell/router.js';
import { toast } from '../ui/feedback.js';
import { remoteList } from '../ui/remote.js';

/** @type {ReturnType<typeof remoteList<InboxItem>> | undefined} */
let list;
const arrivals = new EventTarget();

/** The player's notifications, shared by the bell and the inbox page. */
export const inbox = () => (list ??= remoteList(parlor.players.notifications));

/** Among the notifications that are loaded. */
export const unreadCount = () => inbox().items?.filter((item) => !item.isRead).length ?? 0;

/** Keeps the inbox current for as long as the app is open. */
export function followInbox() {
  /** News of what the player is looking at is no news. */
  const isOnScreen = (/** @type {InboxItem} */ item) => subject(item) === location.hash && !document.hidden;
  const markSeen = async () => {
    const seen = inbox().items?.filter((item) => !item.isRead && isOnScreen(item)) ?? [];
    // If this fails they stay unread, which the player can see.
    if (seen.length > 0) await markRead(seen).catch(() => {});
  };
  const reload = () => inbox().reload().then(markSeen);
  const arrived = (/** @type {InboxItem} */ item) => {
    arrivals.dispatchEvent(new Event('notification'));
    // A player who is searching is about to be shown the match, and a toast would cover it.
    const expected = item.type === 'match_started' && location.hash.startsWith('#/sudoku');
    if (!expected && !isOnScreen(item)) toast(item.message, subject(item));
    void reload();
  };
  addEventListener('hashchange', markSeen);
  parlor.watchNotifications(arrived, { onConnect: reload });
}

/**
 * @param {AbortSignal} signal
 * @param {() => unknown} listener
 */
export function onNotification(signal, listener) {
  arrivals.addEventListener('notification', listener, { signal });
}

/** @param {InboxItem[]} items */
export async function markRead(items) {
  for (const item of items) if (!item.isRead) await parlor.players.markRead(item.id);
  await inbox().reload();
}

/**
 * The page that a notification is about.
 * @param {InboxItem} item
 */
export function subject({ matchId, boardId, puzzleId }) {
  if (matchId) return address('sudoku/match', matchId);
  if (boardId) return address('squares/board', boardId);
  return puzzleId ? address('memory/puzzle', puzzleId) : null;
}
