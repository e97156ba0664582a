/** @import { Parlor, Player } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { clientOf, parlor, spareClient } from '../connection.js';
import { isOffered } from '../state/deployment.js';
import { isLasting } from '../storage.js';
import { action } from '../ui/action.js';
import { focus, h } from '../ui/dom.js';
import { field, inlineForm } from '../ui/fields.js';
import { isolated } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { show } from '../ui/remote.js';
import { banner, button, card, name, narrow, pageHead, skeleton } from '../ui/widgets.js';
import { dropFormer, formerPlayers, keepFormer } from './former.js';
import { PASSKEY_REFUSALS, TOO_MANY_WAYS, whyNoPasskeys } from './passkeys.js';
import { changePlayer } from './player.js';
import { arrivedSecret, dropArrivedSecret, isRefreshToken, secretIn } from './sign-in-link.js';
import { signOutFormer } from './sign-out.js';

/** @typedef {Pick<Player, 'uid' | 'displayName'>} Named */

/**
 * A way into an account, which has not been taken yet.
 * @typedef {object} Way
 * @property {Named} [owner] Unknown for a passkey, until one is picked.
 * @property {boolean} [isLink] So it may have come from a stranger.
 * @property {() => Promise<Parlor>} open Gives a spare client that is signed in to it.
 * @property {import('../ui/sentences.js').Sentences} refusals
 */

const BROKEN =
  'That link does not work. It may be used up or out of date, so get a new one on your other device.';
const LINK_REFUSALS = {
  UNAUTHENTICATED: BROKEN,
  INVALID_ARGUMENT: BROKEN,
  RESOURCE_EXHAUSTED: TOO_MANY_WAYS,
};

/** @type {(enter: (client: Parlor) => Promise<unknown>) => Way['open']} */
function opening(enter) {
  const client = spareClient();
  // A code works once, so a second try goes on from what the first one got.
  return async () => {
    if (!(await client.auth.current())) await enter(client);
    return client;
  };
}

/** @type {(secret: string) => Promise<Way>} */
async function byLink(secret) {
  const way = { isLink: true, refusals: LINK_REFUSALS };
  if (isRefreshToken(secret)) {
    const client = await clientOf(secret);
    return { ...way, owner: await client.players.me(), open: async () => client };
  }
  const owner = await parlor.auth.previewDeviceCode(secret);
  return { ...way, owner, open: opening(({ auth }) => auth.signInWithCode(secret)) };
}

/** @type {() => Way} */
const byPasskey = () => ({
  open: opening(({ auth }) => auth.signInWithPasskey()),
  refusals: {
    ...PASSKEY_REFUSALS,
    CANCELLED: 'No passkey was used. If this device has none for Parlor, use a link from another device.',
    UNAUTHENTICATED: 'That passkey did not work. It may have been removed, or its account deleted.',
  },
});

/**
 * Home, unless the player is in a pool that is under way, which Home does not show.
 * @param {Parlor} client
 */
async function landingOf(client) {
  const pools = isOffered('squares') ? (await client.pools.mine()).items : [];
  return pools.some(({ status }) => status === 'open' || status === 'drawn') ? '/#/pools' : '/';
}

/**
 * Moves this browser to a spare client's player, and keeps the one who was here.
 * @param {Parlor} client
 * @returns {Promise<boolean>} False if they are the same player, who then gains no second session.
 */
async function switchTo(client) {
  const [theirs, ours] = await Promise.all([client.auth.current(), parlor.auth.current()]);
  if (!theirs) throw new Error('That account has just been signed out. Try another way in.');
  if (theirs.uid === ours?.uid) return false;
  const landing = await landingOf(client).catch(() => '/');
  if (ours) keepFormer(ours);
  await changePlayer(async () => {
    await parlor.auth.restore(theirs.refreshToken).catch((error) => {
      if (ours) dropFormer(ours.uid);
      throw error;
    });
    dropFormer(theirs.uid);
  }, landing);
  return true;
}

/**
 * Every way to sign in. It needs no player, and asks before it replaces one or follows a link.
 * @returns {() => Child}
 */
export function signInWays() {
  const reading = action({ refusals: LINK_REFUSALS });
  const choosing = action();
  /** @type {{way: Way, here: Named | null, switching: ReturnType<typeof action>} | undefined} */
  let asked;
  /** @type {Named | null} Whose way in was just tried, in a browser that is theirs already. */
  let same = null;

  const stay = () => {
    asked = undefined;
    dropArrivedSecret();
  };

  /** @type {(way: Way, here: Named | null) => Promise<void>} */
  const enter = async (way, here) => {
    const client = await way.open();
    if (await switchTo(client)) return;
    // Only a passkey's session is new. Any other may be in use elsewhere.
    await client.auth.signOut({ endSession: !way.owner });
    same = here;
    stay();
  };

  /** @param {Way} way */
  const propose = async (way) => {
    const here = (await parlor.auth.current()) && (await parlor.players.me());
    same = here?.uid === way.owner?.uid ? here : null;
    if (same) return stay();
    asked = { way, here, switching: action({ refusals: way.refusals }) };
    if (!here && !way.isLink) void asked.switching.run(() => enter(way, here));
  };

  /** @param {string} secret */
  const read = async (secret) => propose(await byLink(secret));
  const arrived = arrivedSecret();
  let isArriving = Boolean(arrived);
  if (arrived) void reading.run(() => read(arrived).finally(() => (isArriving = false)));

  /** @param {NonNullable<typeof asked>} question */
  const questionCard = ({ way, here, switching }) => {
    const verb = way.owner ? `Sign in as ${isolated(way.owner.displayName)}` : 'Choose a passkey';
    return h(
      'section.card.stack',
      { key: 'question' },
      h(
        'h2',
        { tabindex: -1, created: focus },
        way.owner ? ['Sign in as ', name(way.owner.displayName), '?'] : 'Sign in with a passkey?',
      ),
      way.isLink && h('p.muted', null, 'Go on only if the link came from a device of your own.'),
      here && banner('gold', ['This browser is now ', name(here.displayName), '. ', fateOfFormer()]),
      h(
        'div.cluster.even',
        null,
        button(here ? `Stay as ${isolated(here.displayName)}` : 'Go back', stay),
        switching.button(verb, () => enter(way, here), { class: 'primary' }),
      ),
      switching.problem(),
    );
  };

  const passkeyCard = () =>
    card(
      'With a passkey',
      whyNoPasskeys() ??
        choosing.button([icon('key'), 'Sign in with a passkey'], () => propose(byPasskey()), {
          class: 'primary',
        }),
    );

  const linkCard = () =>
    card(
      'From another device',
      h(
        'p.muted',
        null,
        'There, open Profile, then Devices and passkeys, and add a device. Scan its QR code, or paste its link here.',
      ),
      reading.form(
        ({ link }) => read(secretIn(link) || (arrivedSecret() ?? '')),
        inlineForm(
          field('Paste the link', { name: 'link', required: !arrivedSecret() }),
          reading.submit(reading.error && arrivedSecret() ? 'Try again' : 'Continue', ''),
        ),
      ),
    );

  /** @param {{client: Parlor, player: Player}} former */
  const formerLine = ({ client, player }) => {
    const refusals = { UNAUTHENTICATED: 'That account has been signed out of this browser.' };
    const signOut = async () => (await signOutFormer(client, player)) && dropFormer(player.uid);
    const who = isolated(player.displayName);
    return h(
      'div.cluster.even',
      null,
      choosing.button(`Go back to ${who}`, () =>
        propose({ owner: player, open: async () => client, refusals }),
      ),
      choosing.button(`Sign out ${who}`, signOut, { class: 'quiet' }),
    );
  };

  const formerCard = () =>
    formerPlayers().length > 0 &&
    card(
      'Also in this browser',
      formerPlayers().map((former) => show(former, (found) => found && formerLine(found))),
    );

  return () => {
    if (asked) return questionCard(asked);
    if (isArriving) return skeleton();
    // On a phone, what is wrong with a link must not be below the fold.
    const others = [formerCard(), passkeyCard()];
    const ways = arrivedSecret() ? [linkCard(), others] : [others, linkCard()];
    return [
      same && banner('good', ['This browser is already signed in as ', name(same.displayName), '.']),
      choosing.problem(),
      ways,
    ];
  };
}

const fateOfFormer = () =>
  isLasting()
    ? 'You can go back to that account from “Sign in”, for as long as this browser keeps its site data.'
    : 'It blocks storage, so that account is lost unless it has a passkey or another device.';

/** @type {import('../shell/navigation.js').Page} */
export default function signInPage() {
  const ways = signInWays();
  return () => narrow(pageHead('Sign in', { back: ['Profile', '#/profile'] }), ways());
}
