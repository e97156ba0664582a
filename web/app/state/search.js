/**
 * The search for a ranked opponent. Not showing up keeps an opponent waiting, so a search
 * runs only while its tab is there to show the match: closing cancels it, and reloading resumes it.
 */
/** @import { Difficulty, PlaySearch } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { address, go, playAddress } from '../shell/navigation.js';
import { local, parseStored, tab } from '../storage.js';
import { redraw } from '../ui/dom.js';
import { toast } from '../ui/feedback.js';
import { explain } from '../ui/sentences.js';
import { parts } from './parts.js';
import { changed } from './store.js';

const KEY = 'parlor:search';
const FOUND_KEY = 'parlor:found';
/** An older search belongs to a tab that crashed, or to a reload that took too long. */
const LIFE_MS = 40_000;
const CANCEL_AGAIN_MS = 1000;

/**
 * A level of Sudoku Duo, or a turn-based game.
 * @typedef {{difficulty: Difficulty, game?: undefined} | {game: string, difficulty?: undefined, terms?: Pick<PlaySearch, 'seats' | 'settings'>}} Sought
 */
/** @typedef {Sought & {startedAt: number}} Search */

/** @type {Promise<void> | undefined} This tab's search, until the server has ended it. */
let running;
/** @type {Sought | undefined} What it is for. */
let own;

/** @type {(text: string | null) => Search | null} */
function ifRecent(text) {
  const search = parseStored(text);
  return search && Date.now() - search.startedAt < LIFE_MS ? search : null;
}

/** The search that any tab has under way. */
export const currentSearch = () => ifRecent(local.getItem(KEY));

/** @type {(matchId: string) => boolean} Whether this tab's last search ended in that match. */
export const wasFoundBySearch = (matchId) => tab.getItem(FOUND_KEY) === matchId;

/** @param {Sought} sought */
function queueFor(sought) {
  const { game } = sought;
  /** @type {(options: {allowBot?: boolean, waitSeconds?: number}) => Promise<{matchId?: string | null}>} */
  const find = (options) =>
    sought.difficulty
      ? parlor.sudoku.findMatch({ difficulty: sought.difficulty, ...options })
      : parlor.play(sought.game).findMatch({ ...sought.terms, ...options });
  /** @param {string} matchId */
  const open = (matchId) => {
    tab.setItem(FOUND_KEY, matchId);
    go(game ? playAddress(game, 'match', matchId) : address('sudoku/match', matchId));
  };
  return { find, open, cancel: (game ? parlor.play(game) : parlor.sudoku).cancelSearch };
}

/**
 * @param {Sought} sought
 * @param {(error: unknown) => boolean} [isShown] Hears a failure, and says whether the page shows it.
 */
export async function startSearch(sought, isShown) {
  local.setItem(KEY, JSON.stringify({ ...sought, startedAt: Date.now() }));
  redraw();
  running ??= search((own = sought))
    .catch((error) => void (currentSearch() && !isShown?.(error) && toast(explain(error))))
    .finally(() => {
      local.removeItem(KEY);
      running = own = undefined;
      redraw();
    });
  await running;
}

/** @param {Sought} sought */
async function search(sought) {
  const queue = queueFor(sought);
  // The bot is asked for apart, so that a search that outlives its page does not end with one.
  let { matchId } = await queue.find({ allowBot: false });
  if (!matchId && currentSearch() && !document.hidden) {
    ({ matchId } = await queue.find({ waitSeconds: 0 }));
  }
  if (!matchId) return void (currentSearch() && toast('Nobody was found this time.'));
  if (!currentSearch()) toast('Too late to cancel: your opponent is here.');
  queue.open(matchId);
  await changed(sought.game ? 'play' : 'sudoku');
  for (const part of parts) part.onMatchFound?.(matchId, sought);
}

/** A cancel can overtake the search that it is meant for, so it is repeated until that has ended. */
export async function cancelSearch() {
  const sought = currentSearch() ?? own;
  if (!sought) return;
  const queue = queueFor(sought);
  local.removeItem(KEY);
  do {
    const { matchId } = await queue.cancel();
    if (matchId) return queue.open(matchId);
    await Promise.race([running, new Promise((resolve) => setTimeout(resolve, CANCEL_AGAIN_MS))]);
  } while (running);
}

/** Whether this tab's search is still winding down, so that another cannot start yet. */
export const isSearchEnding = () => Boolean(running) && !currentSearch();

/** Ties searches to the life of this page. */
export function followSearch() {
  addEventListener('pagehide', () => {
    const search = running && local.getItem(KEY);
    if (!search || !own) return;
    tab.setItem(KEY, search);
    local.removeItem(KEY);
    queueFor(own)
      .cancel()
      .catch(() => {});
  });
  const interrupted = ifRecent(tab.getItem(KEY));
  tab.removeItem(KEY);
  if (interrupted) void startSearch(interrupted);
}
