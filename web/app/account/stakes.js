/** What a player would lose with their account, and how sure their way back is. Every question that risks one uses it. */
/** @import { Parlor, Player, SignedInDevice } from '../../client/src/index.js' */
import { isParlorError, paginate } from '../../client/src/index.js';
import { send } from '../connection.js';
import { playGames } from '../state/deployment.js';
import { parts } from '../state/parts.js';
import { ago, isolated, listed, plural, total } from '../ui/format.js';

const DEVICES_NAMED = 2;

/**
 * @typedef {object} Stakes
 * @property {Player} player
 * @property {string[]} holdings Such as "$50.00" and "3 rated games".
 * @property {string | null} sureWay How they would come back, if by a passkey or a linked identity.
 * @property {SignedInDevice[]} devices Their other sessions. None is sure: the server keeps one whose device has lost it.
 * @property {boolean} isBlank A guest with nothing at all, not even a name of their own.
 */

/**
 * The stakes that a question shows. They are null if the server could not be asked.
 * @typedef {{stakes: Stakes | null, update: () => Promise<void>}} Risk
 */

/**
 * @param {() => Parlor | Promise<Parlor>} open Gives the player's client.
 * @param {{withoutPasskey?: string}} [options] The id of one that is about to be removed.
 * @returns {Promise<Risk>}
 */
export async function assess(open, { withoutPasskey } = {}) {
  /** @param {boolean} mayBeBlank */
  const read = (mayBeBlank) =>
    unlessUnreachable(async () => stakesOf(await open(), mayBeBlank, withoutPasskey));
  const risk = {
    stakes: await read(!withoutPasskey),
    async update() {
      try {
        risk.stakes = await read(Boolean(risk.stakes?.isBlank));
      } catch (error) {
        // If it was signed out meanwhile, this browser has nothing more to lose.
        if (!isRefused(error)) throw error;
      }
    },
  };
  return risk;
}

/**
 * For the moment of a yes, since a question may have been open for long. If this throws, the question shows what is
 * now so, and must be answered again.
 * @param {Risk[]} risks
 */
export async function recheck(...risks) {
  const shown = risks.map(({ stakes }) => stakes);
  await Promise.all(risks.map((risk) => risk.update()));
  if (risks.some(({ stakes }, index) => isWorse(shown[index], stakes)))
    throw new Error('This has changed since you were asked. Read it again.');
}

/** @type {(before: Stakes | null, now: Stakes | null) => boolean} */
function isWorse(before, now) {
  if (now?.sureWay) return false;
  if (!before || !now) return before !== now;
  const remaining = now.devices.map(({ sessionId }) => sessionId);
  return (
    before.sureWay !== null ||
    before.isBlank !== now.isBlank ||
    before.devices.some(({ sessionId }) => !remaining.includes(sessionId)) ||
    now.holdings.some((holding) => !before.holdings.includes(holding))
  );
}

/** @type {(error: unknown) => boolean} Whether Parlor itself turned a session down, and not a gate in front of it. */
export const isRefused = (error) =>
  isParlorError(error, 'UNAUTHENTICATED') && !('fromProxy' in error.details);

/**
 * With no network it gives null at once, where the client would go on trying for seconds.
 * @template T
 * @param {() => Promise<T>} task
 * @returns {Promise<T | null>}
 */
export async function unlessUnreachable(task) {
  // A browser that is offline can still reach a host on its own machine.
  if (!navigator.onLine && !(await send('/health').catch(() => null))) return null;
  try {
    return await task();
  } catch (error) {
    if (isParlorError(error) && error.transient) return null;
    throw error;
  }
}

/** @type {(client: Parlor, mayBeBlank: boolean, withoutPasskey?: string) => Promise<Stakes>} */
async function stakesOf(client, mayBeBlank, withoutPasskey) {
  const player = await client.players.me();
  const [sessions, passkeys, holdings] = await Promise.all([
    client.sessions.list(),
    client.passkeys.list(),
    holdingsOf(client, player),
  ]);
  const devices = sessions.items
    .filter(({ current }) => !current)
    .sort((a, b) => Date.parse(b.lastUsedAt) - Date.parse(a.lastUsedAt));
  const hasPasskey = passkeys.items.some(({ passkeyId }) => passkeyId !== withoutPasskey);
  const otherwise = player.isGuest ? null : 'in the app that this account is linked to';
  const sureWay = hasPasskey ? 'with a passkey' : otherwise;
  const seemsBlank =
    /^Guest \d{4}$/.test(player.displayName) && !sureWay && holdings.length + devices.length === 0;
  const isBlank = mayBeBlank && seemsBlank && (await hasEmptyExport(client));
  return { player, holdings, sureWay, devices, isBlank };
}

/** @type {(client: Parlor, player: Player) => Promise<string[]>} */
async function holdingsOf(client, { uid, onlineStats }) {
  const [held, standings] = await Promise.all([
    Promise.all([...parts.flatMap(({ profile }) => profile?.holdings(client) ?? []), turnBased(client)]),
    Promise.all(playGames().map(({ game }) => client.play(game).rank())),
  ]);
  const running = total(held.map(({ matches = 0 }) => matches));
  const ownEntries = standings.flatMap(({ around }) => around.filter((entry) => entry.uid === uid));
  const rated = total([onlineStats, ...ownEntries].map(({ gamesPlayed }) => gamesPlayed));
  return [
    ...held.flatMap(({ things = [] }) => things),
    running > 0 && (running === 1 ? 'a running match' : `${running} running matches`),
    rated > 0 && plural(rated, 'rated game'),
  ].filter((holding) => holding !== false);
}

/** @type {(client: Parlor) => Promise<import('../state/parts.js').Holdings>} */
async function turnBased(client) {
  let matches = 0;
  if (playGames().length === 0) return { matches };
  for await (const { status } of paginate(client.play.unfinished)) if (status === 'active') matches++;
  return { matches };
}

/**
 * Only the export has everything, such as an invite, a block or a document. If it is refused, there may be something.
 * @param {Parlor} client
 */
async function hasEmptyExport(client) {
  const held = await client.players.exportData().catch(() => null);
  return held !== null && isEmpty({ ...held, exportedAt: null, profile: null, sessions: null });
}

/** @type {(value: unknown) => boolean} */
function isEmpty(value) {
  if (Array.isArray(value)) return value.length === 0;
  return value && typeof value === 'object' ? Object.values(value).every(isEmpty) : !value;
}

/** @type {(stakes: Stakes | null) => string | false} */
export const whatIsHeld = (stakes) =>
  stakes !== null && stakes.holdings.length > 0 && `The account has ${listed(stakes.holdings)}.`;

/**
 * What becomes of the account once this browser no longer has it.
 * @param {Stakes | null} stakes
 * @param {'then ' | ''} [when] For a loss that is not at once.
 */
export function wayBack(stakes, when = '') {
  const lost = `the account is ${when}lost for good`;
  if (!stakes) return `Parlor cannot be reached to check the other ways in. Without one, ${lost}.`;
  const { sureWay, devices, isBlank } = stakes;
  if (isBlank) return 'This guest has nothing to lose.';
  if (sureWay) return `You can sign in again ${sureWay}.`;
  if (devices.length === 0) return `With no passkey and no other device, ${lost}.`;
  const seen = devices
    .slice(0, DEVICES_NAMED)
    .map(({ label, lastUsedAt }) => `${isolated(label)} (last seen ${ago(lastUsedAt)})`);
  if (devices.length > DEVICES_NAMED) seen.push(`${devices.length - DEVICES_NAMED} more`);
  const gone = devices.length === 1 ? 'that device no longer has it' : 'none of them still has it';
  return `The account was also on ${listed(seen)}. With no passkey, if ${gone}, ${lost}.`;
}
