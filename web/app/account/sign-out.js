/** @import { Parlor, Player } from '../../client/src/index.js' */
import { isParlorError } from '../../client/src/index.js';
import { parlor } from '../connection.js';
import { confirm, paragraphs } from '../ui/feedback.js';
import { isolated, listed } from '../ui/format.js';
import { changePlayer, me, noteDeparture } from './player.js';

const LOST = 'the account is lost for good, with its games, ratings and anything else that it holds';

/** @type {(error: unknown) => null} */
function nullIfUnreachable(error) {
  if (isParlorError(error) && error.transient) return null;
  throw error;
}

/**
 * How a client's player could come back, by the server's lists as they are now.
 * @param {Parlor} client
 * @returns {Promise<string[]>}
 */
async function waysBack(client) {
  const [player, sessions, passkeys] = await Promise.all([
    client.players.me(),
    client.sessions.list(),
    client.passkeys.list(),
  ]);
  const others = sessions.items.filter(({ current }) => !current).map(({ label }) => isolated(label));
  return [
    passkeys.items.length > 0 && 'You can sign in again with a passkey.',
    !player.isGuest && 'You can sign in again in the app that this account is linked to.',
    others.length > 0 && `You stay signed in on ${listed([...new Set(others)])}.`,
  ].filter((way) => way !== false);
}

/**
 * @param {Player} player
 * @param {string[] | null} ways Null if the server could not be asked.
 */
function confirmSignOut({ displayName }, ways) {
  const question = `Sign ${isolated(displayName)} out of this browser?`;
  if (ways?.length) return confirm(question, paragraphs(...ways), 'Sign out');
  const warning = ways
    ? `You have no passkey and no other device, so ${LOST}.`
    : `Parlor cannot be reached to check your other ways in. Unless you have a passkey or another device, ${LOST}.`;
  return confirm(question, paragraphs(warning), ways ? 'Sign out for good' : 'Sign out anyway');
}

/** Works with no network too, which leaves the session in the player's list. */
export async function signOutHere() {
  const ways = await waysBack(parlor).catch(nullIfUnreachable);
  if (!(await confirmSignOut(me(), ways))) return;
  await changePlayer(async () => {
    const hasEnded =
      ways && (await parlor.auth.signOut({ endSession: true }).then(() => true, nullIfUnreachable));
    if (!hasEnded) await parlor.auth.signOut();
    noteDeparture(hasEnded ? 'signedOutHere' : 'signedOutOffline');
  }, '/');
}

/**
 * Signs out a player whom this browser keeps besides its own.
 * @param {Parlor} client
 * @param {Player} player
 * @returns {Promise<boolean>} Whether the person agreed.
 */
export async function signOutFormer(client, player) {
  const agreed = await confirmSignOut(player, await waysBack(client));
  if (agreed) await client.auth.signOut({ endSession: true });
  return agreed;
}
