/** @import { Parlor, Player } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Risk } from './stakes.js' */
import { isParlorError } from '../../client/src/index.js';
import { clientOf, network, parlor, spareClient } from '../connection.js';
import { isOffered } from '../state/deployment.js';
import { isLasting } from '../storage.js';
import { action } from '../ui/action.js';
import { focus, h } from '../ui/dom.js';
import { field, inlineForm } from '../ui/fields.js';
import { isolated, plural } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { show } from '../ui/remote.js';
import { banner, button, card, name, narrow, pageHead, skeleton } from '../ui/widgets.js';
import { dropFormer, formerClient, formerPlayer, formerToken, formerUids, keepFormer } from './former.js';
import { PASSKEY_REFUSALS, TOO_MANY_WAYS, whyNoPasskeys } from './passkeys.js';
import { changePlayer, dropDeparture } from './player.js';
import { arrivedSecret, dropArrivedSecret, isRefreshToken, secretIn } from './sign-in-link.js';
import { signOutFormer } from './sign-out.js';
import { assess, recheck, wayBack, whatIsHeld } from './stakes.js';

/** @typedef {Pick<Player, 'uid' | 'displayName'>} Named */
/** @typedef {Named & {risk: Risk}} Present The player who is in this browser. */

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
const UNANSWERED = 'No answer came, so the link may be used up. If so, get a new one on your other device.';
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
  /** @param {Parlor} client */
  const enter = (client) =>
    client.auth.signInWithCode(secret).catch((cause) => {
      throw isParlorError(cause) && cause.transient && cause.httpStatus !== 429
        ? new Error(UNANSWERED, { cause })
        : cause;
    });
  return { ...way, owner, open: opening(enter) };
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
 * Ends a session that this browser is giving up, so that it is not listed as a device. One from 0.2.0 may be another
 * browser's too.
 * @param {string} refreshToken
 */
async function giveUp(refreshToken) {
  const client = await clientOf(refreshToken);
  const { items } = await client.sessions.list();
  if (!items.some(({ current, shared }) => current && shared))
    await client.auth.signOut({ endSession: true });
}

/**
 * Moves this browser to a spare client's player, and keeps the one who was here unless they have nothing.
 * @param {Parlor} client
 * @param {Present | null} here
 * @returns {Promise<boolean>} False if they are the same player, who then gains no second session.
 */
async function switchTo(client, here) {
  const [theirs, ours] = await Promise.all([client.auth.current(), parlor.auth.current()]);
  if (!theirs) throw new Error('That account has just been signed out. Try another way in.');
  if (theirs.uid === ours?.uid) return false;
  const landing = await landingOf(client).catch(() => '/');
  const isBlank = here?.uid === ours?.uid && here?.risk.stakes?.isBlank;
  if (ours && !isBlank) keepFormer(ours);
  await changePlayer(async () => {
    await parlor.auth.restore(theirs.refreshToken).catch((error) => {
      if (ours) dropFormer(ours.uid);
      throw error;
    });
    const unused = [formerToken(theirs.uid), isBlank && ours?.refreshToken];
    dropFormer(theirs.uid);
    dropDeparture();
    await Promise.allSettled(unused.map((token) => token && token !== theirs.refreshToken && giveUp(token)));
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
  /** @type {{way: Way, here: Present | null, switching: ReturnType<typeof action>, adding: ReturnType<typeof action>} | undefined} */
  let asked;
  /** @type {Named | null} Whose way in was just tried, in a browser that is theirs already. */
  let same = null;

  const stay = () => {
    asked = undefined;
    dropArrivedSecret();
  };

  /** @type {(way: Way, here: Present | null) => Promise<void>} */
  const enter = async (way, here) => {
    if (here) await recheck(here.risk);
    const client = await way.open();
    if (await switchTo(client, here)) return;
    // Only a passkey's session is new. Any other may be in use elsewhere.
    await client.auth.signOut({ endSession: !way.owner });
    same = here;
    stay();
  };

  /** @param {Way} way */
  const propose = async (way) => {
    const player = (await parlor.auth.current()) && (await parlor.players.me());
    same = player?.uid === way.owner?.uid ? player : null;
    if (same) return stay();
    const here = player && { ...player, risk: await assess(() => parlor) };
    asked = {
      way,
      here,
      switching: action({ refusals: way.refusals }),
      adding: action({ refusals: PASSKEY_REFUSALS }),
    };
    if (!here && !way.isLink) void asked.switching.run(() => enter(way, here));
  };

  /** @param {string} secret */
  const read = async (secret) => propose(await byLink(secret));
  const arrived = arrivedSecret();
  let isArriving = Boolean(arrived);
  if (arrived) void reading.run(() => read(arrived).finally(() => (isArriving = false)));

  /** @param {NonNullable<typeof asked>} question */
  const questionCard = ({ way, here, switching, adding }) => {
    const stakes = here?.risk.stakes;
    const replaced = stakes?.isBlank ? null : here;
    const isNamesake = way.owner && replaced && areNamesakes(way.owner, replaced);
    const whom = way.owner && `${isNamesake ? 'another ' : ''}${isolated(way.owner.displayName)}`;
    const needsPasskey = replaced && stakes && !stakes.sureWay && !whyNoPasskeys();
    const secure = async () => {
      await parlor.passkeys.add();
      await here?.risk.update();
    };
    const staying = replaced && `Stay as ${isNamesake ? 'this ' : ''}${isolated(replaced.displayName)}`;
    return h(
      'section.card.stack',
      { key: 'question' },
      h('h2', { tabindex: -1, created: focus }, whom ? `Sign in as ${whom}?` : 'Sign in with a passkey?'),
      isNamesake && h('p', null, h('strong', null, 'That is a different account with the same name.')),
      way.isLink && h('p.muted', null, 'Go on only if the link came from a device of your own.'),
      replaced && banner('gold', fateOf(replaced)),
      switching.problem(),
      adding.problem(),
      h(
        'div.cluster.even',
        null,
        needsPasskey && adding.button([icon('key'), 'Add a passkey first'], secure, { class: 'primary' }),
        button(staying ?? 'Go back', stay),
        switching.button(whom ? `Sign in as ${whom}` : 'Choose a passkey', () => enter(way, here), {
          class: !needsPasskey && 'primary',
        }),
      ),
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

  /** @param {Player} player */
  const formerLine = (player) => {
    const refusals = { UNAUTHENTICATED: 'That account has been signed out of this browser.' };
    const way = { owner: player, open: () => formerClient(player.uid), refusals };
    const who = isolated(player.displayName);
    return h(
      'div.cluster.even',
      null,
      choosing.button(`Go back to ${who}`, () => propose(way)),
      choosing.button(`Sign out ${who}`, () => signOutFormer(player.uid), { class: 'quiet' }),
    );
  };

  const formerCard = () => {
    const formers = formerUids().map(formerPlayer);
    const isWaiting = formers.filter(({ value }) => !value).length > 0 && !network.reachable;
    return (
      formers.length > 0 &&
      card(
        'Also in this browser',
        isWaiting
          ? h('p.muted', null, `${plural(formers.length, 'account')}, shown once Parlor can be reached.`)
          : formers.map((former) => show(former, formerLine)),
      )
    );
  };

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

/** @param {Present} here */
function fateOf({ displayName, risk: { stakes } }) {
  const kept = stakes?.sureWay
    ? `You can go back from “Sign in”, or ${stakes.sureWay}.`
    : 'You can go back from “Sign in” only while this browser keeps its site data, which Safari clears after a week away.';
  return [
    `This browser is currently ${isolated(displayName)}.`,
    whatIsHeld(stakes),
    isLasting() ? kept : 'It blocks storage, so it cannot keep that account.',
    (!stakes?.sureWay || !isLasting()) && wayBack(stakes, isLasting() ? 'then ' : ''),
  ]
    .filter(Boolean)
    .join(' ');
}

/** @type {(one: Named, other: Named) => boolean} */
const areNamesakes = (one, other) =>
  one.displayName.localeCompare(other.displayName, 'en', { sensitivity: 'base', ignorePunctuation: true }) ===
  0;

/** @type {import('../shell/navigation.js').Page} */
export default function signInPage() {
  const ways = signInWays();
  return () => narrow(pageHead('Sign in', { back: ['Profile', '#/profile'] }), ways());
}
