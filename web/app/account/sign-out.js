/** @import { Fields } from '../ui/ask.js' */
/** @import { Risk } from './stakes.js' */
import { parlor } from '../connection.js';
import { ask } from '../ui/ask.js';
import { checkbox } from '../ui/fields.js';
import { isolated, listed } from '../ui/format.js';
import { dropFormer, formerClient, formerUids } from './former.js';
import { changePlayer, me, noteDeparture } from './player.js';
import { assess, isRefused, recheck, unlessUnreachable, wayBack, whatIsHeld } from './stakes.js';

/** @typedef {{uid: string, name: string, risk: Risk}} Former */

/** @type {(risk: Risk) => string} */
const fate = ({ stakes }) => [whatIsHeld(stakes), wayBack(stakes)].filter(Boolean).join(' ');

/** @param {Risk[]} risks */
function verbFor(...risks) {
  const unsure = risks.filter(({ stakes }) => !stakes?.sureWay && !stakes?.isBlank);
  if (unsure.some(({ stakes }) => stakes?.devices.length === 0)) return 'Sign out for good';
  return unsure.length > 0 ? 'Sign out anyway' : 'Sign out';
}

/** @type {(uid: string) => Promise<Former | null>} Null if they have been signed out elsewhere. */
async function assessFormer(uid) {
  try {
    const risk = await assess(() => formerClient(uid));
    return { uid, name: risk.stakes ? isolated(risk.stakes.player.displayName) : 'an earlier account', risk };
  } catch (error) {
    if (isRefused(error)) return null;
    throw error;
  }
}

/** @param {Former} former With no network, their session stays in their list. */
async function endFormer({ uid, risk }) {
  const end = async () => (await formerClient(uid)).auth.signOut({ endSession: true });
  try {
    if (risk.stakes) await unlessUnreachable(end);
  } catch (error) {
    if (!isRefused(error)) throw error;
  }
  dropFormer(uid);
}

/** Works with no network too, which leaves the session in the player's list. */
export async function signOutHere() {
  const [own, ...found] = await Promise.all([assess(() => parlor), ...formerUids().map(assessFormer)]);
  const ownName = isolated(me().displayName);
  const formers = found
    .filter((former) => former !== null)
    .map((former) => (former.name === ownName ? { ...former, name: `the other ${ownName}` } : former));
  /** @param {Fields} ticked */
  const going = (ticked) => formers.filter(({ uid }) => uid in ticked);
  /** @param {Fields} ticked */
  const risks = (ticked) => [own, ...going(ticked).map(({ risk }) => risk)];

  ask(`Sign ${ownName} out of this browser?`, {
    inputs: () => formers.map(({ uid, name }) => checkbox(`Sign out ${name} too`, uid)),
    consequences(ticked) {
      const staying = formers.filter(({ uid }) => !(uid in ticked)).map(({ name }) => name);
      return [
        fate(own),
        ...going(ticked).map(({ name, risk }) => `As for ${name}: ${fate(risk)}`),
        staying.length > 0 && `Whoever uses this browser next can still go back to ${listed(staying)}.`,
      ];
    },
    verb: (ticked) => verbFor(...risks(ticked)),
    async submit(ticked) {
      await recheck(...risks(ticked));
      await Promise.all(going(ticked).map(endFormer));
      await changePlayer(async () => {
        const end = () => parlor.auth.signOut({ endSession: true }).then(() => true);
        const hasEnded = own.stakes && (await unlessUnreachable(end));
        if (!hasEnded) await parlor.auth.signOut();
        noteDeparture(hasEnded ? 'signedOutHere' : 'signedOutOffline');
      }, '/');
      return 'You are signed out.';
    },
  });
}

/**
 * Signs out a player whom this browser keeps besides its own.
 * @param {string} uid
 */
export async function signOutFormer(uid) {
  const former = await assessFormer(uid);
  if (!former) return;
  ask(`Sign ${former.name} out of this browser?`, {
    inputs: () => null,
    consequences: () => [fate(former.risk)],
    verb: () => verbFor(former.risk),
    async submit() {
      await recheck(former.risk);
      await endFormer(former);
      return `You signed ${former.name} out.`;
    },
  });
}
