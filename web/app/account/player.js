/** @import { Player } from '../../client/src/index.js' */
import { isParlorError } from '../../client/src/index.js';
import { clientOf, parlor } from '../connection.js';
import { isOffered } from '../state/deployment.js';
import { linkedPage } from '../state/invites.js';
import { changed, openStore, resource } from '../state/store.js';
import { tab } from '../storage.js';
import { afterDraw, redraw } from '../ui/dom.js';
import { plural } from '../ui/format.js';

/** A suspension may have come while the app was closed, so a change of page reads a profile that is older than this. */
const PROFILE_FRESH_MS = 10_000;

const DEPARTURE_KEY = 'parlor:departure';

/** @typedef {'deletedHere' | 'deleted' | 'signedOutHere' | 'signedOutOffline' | 'signedOut'} Departure */

/** @type {(departure: Departure) => void} The tab says so at every load, until it has a player again. */
export const noteDeparture = (departure) => tab.setItem(DEPARTURE_KEY, departure);

export const notedDeparture = () => /** @type {Departure | null} */ (tab.getItem(DEPARTURE_KEY));

export const dropDeparture = () => tab.removeItem(DEPARTURE_KEY);

/** The app is about to start again. */
let isLeaving = false;

/** A first-time visitor has tried nothing, so the usual words for a 429 would puzzle them. */
async function resumeOrCreate() {
  try {
    return await parlor.auth.signIn();
  } catch (error) {
    if (!isParlorError(error, 'RESOURCE_EXHAUSTED') || !error.retryAfterMs) throw error;
    const wait = plural(Math.ceil(error.retryAfterMs / 60_000), 'minute');
    const sentence = `Too many new players have come from your network. Try again in ${wait}, or on another connection.`;
    throw new Error(sentence, { cause: error });
  }
}

/** Resumes this browser's guest, from storage or else the cookie, or makes one, so that a visitor can play at once. */
export async function signIn() {
  // Tabs that open together must not each make a guest.
  const { uid, refreshToken } = await (navigator.locks?.request('parlor:sign-in', resumeOrCreate) ??
    resumeOrCreate());
  openStore(uid);
  addEventListener('hashchange', () => {
    if (Date.now() - profile().receivedAt > PROFILE_FRESH_MS) profile().invalidate();
  });

  // Nothing of a player who has gone may stay on the screen, in any tab.
  parlor.auth.onChange(redraw);
  afterDraw(async () => {
    // Storage that cannot be read says nothing of who is in it.
    const current = await parlor.auth.current().catch(() => ({ uid }));
    if (current?.uid === uid || isLeaving) return;
    isLeaving = true;
    const departure = !current && (await departureOf(refreshToken));
    if (departure) noteDeparture(departure);
    // Any other page may be about something that only that player had.
    const isForAnyone = linkedPage(location.href) || /^#\/(sign-in|operator)/.test(location.hash);
    restart(isForAnyone ? location.href : '/');
  });
}

/**
 * A guest also goes when the browser's data is cleared, so the server is asked.
 * @param {string} refreshToken
 */
async function departureOf(refreshToken) {
  try {
    await clientOf(refreshToken);
  } catch (error) {
    if (isParlorError(error, 'UNAUTHENTICATED')) return error.details.deleted ? 'deleted' : 'signedOut';
  }
  return null;
}

/** @param {string} address */
function restart(address) {
  history.replaceState(null, '', address);
  // A reload keeps the place on the page.
  scrollTo(0, 0);
  location.reload();
}

/**
 * Deletes, replaces or signs out this browser's player, and starts the app again.
 * @param {() => Promise<unknown>} change
 * @param {string} address Where it starts.
 */
export async function changePlayer(change, address) {
  isLeaving = true;
  try {
    await change();
  } catch (error) {
    isLeaving = false;
    throw error;
  }
  restart(address);
}

/** The signed-in player's profile. */
export const profile = () =>
  resource('profile', {
    load: parlor.players.me,
    pollMs: ({ suspension }) => Boolean(suspension) && 60_000,
    changesAt: ({ suspension }) => [suspension?.until],
  });

/** Who is playing, for their id and name. Pages open only once that is known. */
export const me = () => /** @type {Player} */ (profile().glance);

/** As `me`, checked with the server, for pages that show the profile itself. */
export const currentMe = () => /** @type {Player} */ (profile().value);

/** Why the player may not play, if so. One from an earlier visit is checked, since it may have been lifted. */
export const suspension = () => me().suspension && currentMe().suspension;

/**
 * Sends even the name that this browser knows, since another device may have changed it.
 * @param {string} displayName
 */
export async function rename(displayName) {
  profile().put(await parlor.players.rename(displayName));
  void changed('sudoku', 'squares', 'play');
}

/** For actions that take a name. */
export const NAME_REFUSALS = {
  INVALID_ARGUMENT: 'Choose a name of your own, of 1 to 50 characters that others can see.',
};

/**
 * The profile's rating is Sudoku Duo's. Other games show theirs on their menus.
 * @param {{onlineStats: {gamesPlayed: number}}} player
 */
export const hasRating = ({ onlineStats }) => isOffered('sudoku') || onlineStats.gamesPlayed > 0;
