/** @import { InboxItem } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { playAddress } from '../shell/navigation.js';
import { inbox, isOfAccount, partOf } from '../state/inbox.js';
import { invitePage } from '../state/invites.js';
import { parts } from '../state/parts.js';
import { changed } from '../state/store.js';
import { toast } from '../ui/feedback.js';

/** The frame shows these for as long as they wait. */
const QUIET = ['play_started', 'play_turn'];

/** @type {Set<string>} */
const marked = new Set();

/**
 * The page that a notification is about.
 * @param {InboxItem} item
 */
export function subject(item) {
  const { game, matchId, code } = item;
  if (isOfAccount(item)) return '#/device';
  if (game && code) return invitePage(game, code);
  if (game && matchId) return playAddress(game, 'match', matchId);
  return partOf(item)?.news?.subject(item) ?? null;
}

/**
 * News of what the player is looking at is no news.
 * @param {InboxItem} item
 */
const isOnScreen = (item) => subject(item) === location.hash && !document.hidden;

/** @param {InboxItem} item One that has just been pushed. */
export function showNews(item) {
  const quiet = [...QUIET, ...parts.flatMap(({ news }) => news?.quiet ?? [])];
  if (!quiet.includes(item.type) && !isOnScreen(item)) toast(item.message, subject(item));
}

/** Marks as read whatever is about the open page. If that fails it stays unread, which the player can see. */
export function markSeen() {
  const seen = inbox().known?.items.filter(
    (item) => !item.isRead && !marked.has(item.id) && isOnScreen(item),
  );
  if (!seen?.length) return;
  for (const { id } of seen) marked.add(id);
  void Promise.allSettled(seen.map(({ id }) => parlor.players.markRead(id))).then(() => changed('inbox'));
}
