/** The turn-based games. A function about one takes its id first. */
/** @import { PlayMatch, PlayReplay, PlaySummary } from '../../client/src/index.js' */
/** @import { Spec } from './resource.js' */
import { isOlder, paginate } from '../../client/src/index.js';
import { parlor } from '../connection.js';
import { isUnfinished } from '../matches/terms.js';
import { redraw } from '../ui/dom.js';
import { setClock } from './clock.js';
import { invite } from './invites.js';
import { invalidate, list, resource, whileShown } from './store.js';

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

/** Every lobby and running match of the player's, in all games, newest first. */
export function unfinished() {
  const load = async () => {
    const items = [];
    for await (const match of paginate(parlor.play.unfinished)) items.push(match);
    if (items.length > 0) setClock(Date.parse(items[items.length - 1].serverTime));
    return { items: items.sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt)) };
  };
  return resource('play/unfinished', { ...WHILE_UNFINISHED, load });
}

/** @param {string} game */
export const leaders = (game) =>
  list(`play/${game}/leaders`, (page) => parlor.play(game).leaderboard(page), { pollMs: () => 60_000 });

/** @param {string} game */
export const standing = (game) =>
  resource(`play/${game}/standing`, { load: () => parlor.play(game).rank(), pollMs: () => 60_000 });

/** @type {(game: string, uid: string) => number | undefined} How many the signed-in player has played. */
export const ratedGames = (game, uid) =>
  standing(game).value?.around.find((entry) => entry.uid === uid)?.gamesPlayed;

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
  stored.put(view);
  /** @param {PlayMatch} match */
  const stage = ({ status, you, players, result }) =>
    `${[status, you, you !== null && players[you].hasLeft, result?.eloChanges]}`;
  if (!before || stage(before) !== stage(view)) invalidate(`play/${view.game}`, 'play/unfinished');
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
    return { match: played, start: whole.start, toActAtStart: whole.toActAtStart, steps: whole.items };
  };
  return resource(`replay/${game}/${id}`, { load, lasting: true, unsaved: true });
}
