/** The turn-based games. Each function takes a game's id first. */
/** @import { PlayMatch, PlayReplay, PlaySummary } from '../../client/src/index.js' */
/** @import { Spec } from './resource.js' */
import { isOlder } from '../../client/src/index.js';
import { parlor } from '../connection.js';
import { isUnfinished } from '../matches/terms.js';
import { redraw } from '../ui/dom.js';
import { setClock } from './clock.js';
import { invite } from './invites.js';
import { invalidate, list, resource, whileShown } from './store.js';

/** @type {Set<string>} The games that this visit has had news of. */
const heard = new Set();

/** The games that are switched on, with their seats and clocks. */
export const catalogue = () => resource('catalogue', { load: async () => (await parlor.play.games()).items });

/** @param {string} game */
export const termsOf = (game) => catalogue().value?.find((terms) => terms.game === game);

/** @type {Omit<Spec<{items: PlaySummary[]}>, 'load' | 'accepts'>} */
const WHILE_UNFINISHED = {
  pollMs: ({ items }) => items.some(isUnfinished) && 60_000,
  changesAt: ({ items }) => items.map(({ refreshAt }) => refreshAt),
};

/**
 * The player's matches, newest first.
 * @param {string} game
 */
export const matches = (game) =>
  list(`play/${game}/matches`, (page) => parlor.play(game).matches(page), WHILE_UNFINISHED);

/**
 * Every lobby and running match of the player's. The server allows fewer than fit one page.
 * @param {string} game
 */
export const unfinished = (game) =>
  list(`play/${game}/unfinished`, (page) => parlor.play(game).matches({ ...page, unfinished: true }), {
    ...WHILE_UNFINISHED,
    limit: 100,
  });

/** @param {string} game */
export const heardOf = (game) => void heard.add(game);

/**
 * Whether it is worth a request to look for unfinished matches. Otherwise each game would cost every visit one.
 * @param {string} game
 */
export const mayBePlaying = (game) => heard.has(game) || Boolean(unfinished(game).known?.items.length);

/** @param {string} game */
export const leaders = (game) =>
  list(`play/${game}/leaders`, (page) => parlor.play(game).leaderboard(page), { pollMs: () => 60_000 });

/** @param {string} game */
export const standing = (game) =>
  resource(`play/${game}/standing`, { load: () => parlor.play(game).rank(), pollMs: () => 60_000 });

/** @param {string} code */
export const invitePreview = (code) => invite(`play/invite/${code}`, () => parlor.play.previewInvite(code));

/**
 * @param {string} game
 * @param {string} id
 */
function match(game, id) {
  /** @type {Spec<PlayMatch>} */
  const spec = { load: () => parlor.play(game).match(id), accepts: (next, known) => !isOlder(next, known) };
  return resource(`match/${game}/${id}`, spec);
}

/**
 * A listed match, as of its last push. So a move costs no read of the lists.
 * @param {PlaySummary} listed
 */
export function newest(listed) {
  const { known } = match(listed.game, listed.matchId);
  return known && known.version > listed.version ? known : listed;
}

/**
 * Takes a view from a push, a watcher or an answer, and has the lists read again if it is news to them.
 * @param {PlayMatch} view
 */
export function takePlay(view) {
  const stored = match(view.game, view.matchId);
  const before = stored.known;
  if (before && !isOlder(before, view)) return;
  setClock(Date.parse(view.serverTime));
  heardOf(view.game);
  stored.put(view);
  /** @param {PlayMatch} [match] */
  const stage = (match) => `${[match?.status, match?.you, match?.result?.eloChanges]}`;
  if (stage(before) !== stage(view)) invalidate(`play/${view.game}`);
}

/**
 * The live match, for as long as a view asks for it. It starts from the last view that any tab saw.
 * @param {string} game
 * @param {string} id
 */
export function liveMatch(game, id) {
  return whileShown(`live/play/${game}/${id}`, () => {
    const { known: view, receivedAt } = match(game, id);
    return parlor.play(game).watch(
      id,
      ({ match, pending }) => {
        // While an action is pending, the view lacks its legal actions.
        if (match && !pending) takePlay(match);
        redraw();
      },
      { known: view && { view, receivedAt } },
    );
  });
}

/**
 * A finished match, with the player's view after each action.
 * @param {string} game
 * @param {string} id
 */
export function replayOf(game, id) {
  const load = async () => {
    const calls = parlor.play(game);
    const [played, whole] = await Promise.all([calls.match(id), calls.replay(id)]);
    for (let { cursor } = whole; cursor;) {
      /** @type {PlayReplay} */
      const page = await calls.replay(id, { cursor });
      whole.items.push(...page.items);
      cursor = page.cursor;
    }
    return { match: played, start: whole.start, steps: whole.items };
  };
  return resource(`replay/${game}/${id}`, { load, lasting: true, unsaved: true });
}
