/** The turn-based games. A function about one takes its id first. */
/** @import { PlayMatch, PlayStep, PlaySummary } from '../../client/src/index.js' */
/** @import { Spec } from './resource.js' */
import { isOlder, isParlorError, paginate } from '../../client/src/index.js';
import { parlor } from '../connection.js';
import { isUnfinished } from '../matches/terms.js';
import { isStillIn } from '../play/terms.js';
import { redraw } from '../ui/dom.js';
import { toast } from '../ui/feedback.js';
import { setClock } from './clock.js';
import { invite } from './invites.js';
import { invalidate, list, resource, whileShown } from './store.js';

/**
 * A game's seats, clock and settings.
 * @param {string} game
 */
export const details = (game) => resource(`details/${game}`, { load: parlor.play(game).details });

/**
 * The open lobbies. Nothing is pushed about them.
 * @param {string} game
 */
export const tables = (game) =>
  list(`play/${game}/tables`, parlor.play(game).tables, { limit: 10, pollMs: () => 20_000, unsaved: true });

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
export function match(game, id) {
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
  stored.put({ ...view, steps: [] });
  /** @param {PlayMatch} match */
  const stage = (match) => `${[match.status, match.you, isStillIn(match), match.result?.eloChanges]}`;
  if (!before || stage(before) !== stage(view)) invalidate(`play/${view.game}`, 'play/unfinished');
}

/**
 * A push says only that the player has no seat in a lobby any more. Its invite says whether the host did that.
 * @param {PlayMatch} view One that has yet to be stored.
 */
export async function tellIfRemoved({ game, matchId, name, status, you }) {
  if (status !== 'lobby' || you !== null) return;
  const listed = unfinished().known?.items.find((item) => item.matchId === matchId);
  const code = (match(game, matchId).known ?? listed)?.code;
  const answer = code && (await parlor.play.previewInvite(code).catch((error) => error));
  if (isParlorError(answer, 'REMOVED_FROM_LOBBY')) toast(`The host removed you from the ${name} lobby.`);
}

/**
 * The live match, for as long as a view asks for it. It starts from the last view that any tab saw.
 * @param {string} game
 * @param {string} id
 * @param {(step: PlayStep) => void} onStep
 */
export function liveMatch(game, id, onStep) {
  return whileShown(`live/play/${game}/${id}`, () => {
    const { known: view, receivedAt } = match(game, id);
    return parlor.play(game).watch(
      id,
      ({ match, pending }) => {
        // While an action is pending, the view lacks its legal actions.
        if (match && !pending) takePlay(match);
        redraw();
      },
      { known: view && { view, receivedAt }, onStep },
    );
  });
}

/**
 * A match as its spectators see it, for as long as a view asks for it.
 * @param {string} code
 * @param {(step: PlayStep) => void} onStep
 */
export const spectated = (code, onStep) =>
  whileShown(`live/spectated/${code}`, () => parlor.play.spectate(code, redraw, { onStep }));
