/** The players whom a sign-in replaced in this browser. Each stays signed in here, so that there is a way back. */
/** @import { Credentials, Parlor, Player } from '../../client/src/index.js' */
/** @import { Resource } from '../state/resource.js' */
import { isParlorError } from '../../client/src/index.js';
import { clientOf } from '../connection.js';
import { resource } from '../state/store.js';
import { clientStorage, local } from '../storage.js';

const PREFIX = 'parlor:former:';

/** @param {Credentials} credentials */
export function keepFormer({ uid, refreshToken }) {
  try {
    clientStorage()?.setItem(PREFIX + uid, refreshToken);
  } catch (cause) {
    throw new Error('This browser has no room to keep your present account, so nothing was changed.', {
      cause,
    });
  }
}

/** @type {(uid: string) => void} */
export const dropFormer = (uid) => local.removeItem(PREFIX + uid);

/** Each is asked of the server, so that one who was signed out or deleted elsewhere is never named. */
export const formerPlayers = () =>
  local
    .keys()
    .filter((key) => key.startsWith(PREFIX))
    .sort()
    .map((key) => former(key.slice(PREFIX.length), local.getItem(key) ?? ''));

/**
 * @param {string} uid
 * @param {string} refreshToken
 * @returns {Resource<{client: Parlor, player: Player} | null>}
 */
function former(uid, refreshToken) {
  const load = async () => {
    try {
      const client = await clientOf(refreshToken);
      return { client, player: await client.players.me() };
    } catch (error) {
      if (!isParlorError(error, 'UNAUTHENTICATED') || 'fromProxy' in error.details) throw error;
      dropFormer(uid);
      return null;
    }
  };
  return resource(`sign-in/${refreshToken}`, { load, unsaved: true });
}
