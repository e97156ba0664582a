/** The players whom a sign-in replaced in this browser. Each stays signed in here, so that there is a way back. */
/** @import { Credentials, Player } from '../../client/src/index.js' */
/** @import { Resource } from '../state/resource.js' */
import { clientOf } from '../connection.js';
import { resource } from '../state/store.js';
import { clientStorage, local } from '../storage.js';
import { isRefused } from './stakes.js';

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

/** @type {(uid: string) => string | null} */
export const formerToken = (uid) => local.getItem(PREFIX + uid);

export const formerUids = () =>
  local
    .keys()
    .filter((key) => key.startsWith(PREFIX))
    .sort()
    .map((key) => key.slice(PREFIX.length));

/**
 * One whom the server refuses is dropped.
 * @param {string} uid
 */
export async function formerClient(uid) {
  try {
    return await clientOf(formerToken(uid) ?? '');
  } catch (error) {
    if (isRefused(error)) dropFormer(uid);
    throw error;
  }
}

/**
 * Asked of the server, so that one who was signed out or deleted elsewhere is never named.
 * @type {(uid: string) => Resource<Player>}
 */
export const formerPlayer = (uid) =>
  resource(`sign-in/${formerToken(uid)}`, {
    load: async () => (await formerClient(uid)).players.me(),
    unsaved: true,
  });
