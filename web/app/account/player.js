/** @import { Player } from '../../client/src/index.js' */
import { isParlorError } from '../../client/src/index.js';
import { parlor } from '../connection.js';
import { isOffered } from '../state/deployment.js';
import { changed, openStore, resource } from '../state/store.js';
import { afterDraw } from '../ui/dom.js';
import { plural } from '../ui/format.js';

/** A suspension may have come while the app was closed, so a change of page reads a profile that is older than this. */
const PROFILE_FRESH_MS = 10_000;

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

/** Resumes this browser's guest, with no request, or makes one, so that a visitor can play at once. */
export async function signIn() {
  // Tabs that open together must not each make a guest.
  const { uid } = await (navigator.locks?.request('parlor:sign-in', resumeOrCreate) ?? resumeOrCreate());
  openStore(uid);
  addEventListener('hashchange', () => {
    if (Date.now() - profile().receivedAt > PROFILE_FRESH_MS) profile().invalidate();
  });

  // Nothing of a deleted or forgotten player may stay on the screen, in any tab.
  let isGone = false;
  afterDraw(async () => {
    if ((await parlor.auth.current())?.uid === uid || isGone) return;
    isGone = true;
    location.reload();
  });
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

/** @param {string} displayName */
export async function rename(displayName) {
  if (displayName === me().displayName) return;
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
