/** @import { Http } from '../http.js' */
/** @import { Socket } from '../live/socket.js' */
/** @import { Session } from '../session.js' */
/** @import { Page, PageOptions, Schemas } from '../types/common.js' */
/** @import * as Play from '../types/play.js' */
/** @import { LeaderboardEntry, Standing } from '../types/players.js' */
/** @import { FiledReport, ReportCategory } from '../types/sudoku.js' */
import { path } from '../http.js';
import { freshId } from '../id.js';
import { matchChanges } from '../live/change.js';
import { PlayWatcher } from '../live/play-watcher.js';
import { Spectator } from '../live/spectator.js';
import { rankedQueue } from './queue.js';

/**
 * An id from which the compiler infers a game's types. It would drop those of
 * `typeof gameRoutes<View, Action>` when it writes the package's declarations.
 * @template View, Action
 * @typedef {string & {types?: [View, Action]}} GameId
 */

/**
 * `parlor.play`: a function that gives one game's calls, and carries those that need no game.
 * @param {Session} session
 * @param {Http} http
 * @param {Socket} socket
 * @param {Socket} unconnected For spectators, who have no sign-in to open one with.
 */
export function playRoutes(session, http, socket, unconnected) {
  /** @type {Map<string, any>} Kept, so that a cancel reaches the search that an earlier `play(id)` began. */
  const games = new Map();

  /**
   * @template [View=unknown]
   * @template [Action=unknown]
   * @param {string} game Its id, such as `four-in-a-row`.
   */
  const play = (game) => {
    const routes = () => gameRoutes(session, http, socket, /** @type {GameId<View, Action>} */ (game));
    if (!games.has(game)) games.set(game, routes());
    return /** @type {ReturnType<typeof routes>} */ (games.get(game));
  };

  return Object.assign(play, {
    /**
     * The games that are switched on. Needs no sign-in.
     * @type {() => Promise<{items: Play.PlayGame[]}>}
     */
    games: async () => (await http.send('GET', '/api/play')).body,

    /**
     * The lobbies and matches of every game that the player is still in.
     * @type {(page?: PageOptions) => Promise<Page<Play.PlaySummary>>}
     */
    unfinished: (query) => session.json('GET', '/api/play/unfinished', { query }),

    /**
     * Who is inviting, and to what. A wrong code counts as a guess.
     * @type {(code: string) => Promise<Play.PlayInvite>}
     */
    previewInvite: (code) => session.json('GET', path`/api/play/invites/${code}`),

    /**
     * Without a `seat`, the player joins the host's team if it has room.
     * @type {(codeOrLink: string, options?: {seat?: number}) => Promise<Play.PlayMatch>}
     */
    join: (code, { seat } = {}) => session.json('POST', '/api/play/join', { body: { code, seat } }),

    /**
     * A match as its spectators see it. Needs no sign-in.
     * @type {(codeOrLink: string, options?: Play.After) => Promise<Play.PlayMatch>}
     */
    spectatorView: async (code, query) => (await http.send('GET', spectated(code), { query })).body,

    /**
     * Needs no sign-in.
     * @type {(codeOrLink: string, page?: Play.After & PageOptions) => Promise<Play.PlayReplay>}
     */
    spectatorReplay: async (code, query) =>
      (await http.send('GET', `${spectated(code)}/replay`, { query })).body,

    /**
     * Follows a match as a spectator, until `stop()`. It needs no sign-in, and makes no guest.
     * @template [View=unknown]
     * @template [Action=unknown]
     * @param {string} codeOrLink
     * @param {(state: Play.SpectatorState<View, Action>) => void} onChange
     * @param {{onStep?: (step: Play.PlayStep<View, Action>) => void}} [options]
     * @returns {Spectator<View, Action>}
     */
    spectate(codeOrLink, onChange, { onStep } = {}) {
      const route = spectated(codeOrLink);
      /** @param {number} [after] */
      const load = async (after) => (await http.send('GET', route, { query: { after }, retry: false })).body;
      return new Spectator({ socket: unconnected, load, onChange, onStep });
    },
  });
}

/** @param {string} codeOrLink */
function spectated(codeOrLink) {
  const code = /\/play\/watch\/([\w-]+)/.exec(codeOrLink)?.[1] ?? codeOrLink;
  return path`/api/play/watch/${code}`;
}

/**
 * @template View, Action
 * @param {Session} session
 * @param {Http} http
 * @param {Socket} socket
 * @param {GameId<View, Action>} game
 */
function gameRoutes(session, http, socket, game) {
  const base = path`/api/play/${game}`;
  const queue = rankedQueue(session, socket, `${base}/queue`, 'play');
  const change = matchChanges(session, socket, 'play');
  /** @param {string} matchId */
  const at = (matchId) => base + path`/matches/${matchId}`;

  return {
    /**
     * The game's terms, its default settings and its schemas. Needs no sign-in.
     * @type {() => Promise<Play.PlayGameDetails>}
     */
    details: async () => (await http.send('GET', base)).body,

    /**
     * The invites of the open lobbies that the player may join, newest first.
     * @type {(page?: PageOptions) => Promise<Page<Play.PlayInvite>>}
     */
    tables: (query) => session.json('GET', `${base}/tables`, { query }),

    /**
     * Waits for ranked opponents. Always look at `matchId`: it may be set even after `cancelSearch`.
     * @type {(search?: Play.PlaySearch) => Promise<{matchId: string | null}>}
     */
    findMatch: (search = {}) =>
      queue.search(
        (terms, call) => session.json('POST', `${base}/queue`, { body: { ...search, ...terms }, ...call }),
        search.hold,
      ),

    cancelSearch: queue.cancel,

    /**
     * A lobby while seats are empty, and otherwise a match that has begun. `seats` counts the bots.
     * @type {(match?: Play.NewPlayMatch) => Promise<Play.PlayMatch<View, Action>>}
     */
    create: (match = {}) =>
      session.json('POST', `${base}/matches`, {
        body: { ...match, requestId: match.requestId ?? freshId() },
      }),

    /** @type {(filter?: Play.PlayFilter) => Promise<Page<Play.PlaySummary>>} */
    matches: (query) => session.json('GET', `${base}/matches`, { query }),

    /** @type {(matchId: string, options?: Play.After) => Promise<Play.PlayMatch<View, Action>>} */
    match: (matchId, { after } = {}) => session.json('GET', at(matchId), { query: { after } }),

    /**
     * `n` is the match's, from the view that the action was chosen in. The same pair applies once.
     * @type {(matchId: string, turn: {n: number, action: Action}) => Promise<Play.PlayMatch<View, Action>>}
     */
    act: (matchId, body) => change(`${at(matchId)}/actions`, { body }),

    /**
     * The host starts a lobby with those who are in it. Without bots, the empty seats are closed up.
     * @type {(matchId: string, options?: {fillWithBots?: boolean}) => Promise<Play.PlayMatch<View, Action>>}
     */
    start: (matchId, { fillWithBots } = {}) =>
      change(`${at(matchId)}/start`, { body: fillWithBots ? { fillWithBots } : undefined }),

    /**
     * Changes one seat of a lobby. To empty it, pass the `uid` that was seen there, or `isAI`, so that nobody else is removed.
     * @type {(matchId: string, seat: number, change: Play.SeatChange) => Promise<Play.PlayMatch<View, Action>>}
     */
    setSeat: (matchId, seat, body) => change(at(matchId) + path`/seats/${String(seat)}`, { body }, 'PUT'),

    /**
     * Takes the player's seat back from the bot that plays it while they are away.
     * @type {(matchId: string) => Promise<Play.PlayMatch<View, Action>>}
     */
    returnToSeat: (matchId) => change(`${at(matchId)}/return`),

    /**
     * A link by which anyone can watch. It is the same until it is revoked.
     * @type {(matchId: string) => Promise<Schemas['PlaySpectators']>}
     */
    openToSpectators: (matchId) => session.json('POST', `${at(matchId)}/spectators`),

    /** @type {(matchId: string) => Promise<Play.PlayMatch<View, Action>>} Revokes that link. */
    closeToSpectators: (matchId) => change(`${at(matchId)}/spectators`, {}, 'DELETE'),

    /**
     * In a lobby, the host closes it and a guest leaves it.
     * @type {(matchId: string, previewed?: {ifVersion?: number}) => Promise<Play.PlayMatch<View, Action>>}
     */
    resign: (matchId, { ifVersion } = {}) => change(`${at(matchId)}/resign`, { query: { ifVersion } }),

    /** @type {(matchId: string) => Promise<Schemas['Resignation']>} What resigning now would do. */
    previewResignation: (matchId) => session.json('GET', `${at(matchId)}/resign`),

    /**
     * The host closes a lobby, and a guest leaves one. A match that has started goes on.
     * @type {(matchId: string) => Promise<Play.PlayMatch<View, Action>>}
     */
    leaveLobby: (matchId) => change(`${at(matchId)}/leave-lobby`),

    /** @type {(matchId: string) => Promise<Schemas['RematchResult']>} A match once every person has asked. */
    rematch: (matchId) => session.json('POST', `${at(matchId)}/rematch`),

    /** @type {(matchId: string) => Promise<Schemas['RematchResult']>} A match if it was too late to withdraw. */
    withdrawRematch: (matchId) => session.json('DELETE', `${at(matchId)}/rematch`),

    /**
     * `uid` says whom, in a match with several other people.
     * @type {(matchId: string, report?: {uid?: string, category?: ReportCategory, reason?: string}) => Promise<FiledReport>}
     */
    report: (matchId, body = {}) => session.json('POST', `${at(matchId)}/report`, { body }),

    /**
     * The caller's view after each action. A page may be short before the end, so follow `cursor`.
     * @type {(matchId: string, page?: Play.After & PageOptions) => Promise<Play.PlayReplay<View, Action>>}
     */
    replay: (matchId, query) => session.json('GET', `${at(matchId)}/replay`, { query }),

    /**
     * Needs no sign-in.
     * @type {(page?: PageOptions) => Promise<Page<LeaderboardEntry>>}
     */
    leaderboard: async (query) => (await http.send('GET', `${base}/leaderboard`, { query })).body,

    /** @type {() => Promise<Standing>} */
    rank: () => session.json('GET', `${base}/rank`),

    /**
     * Follows a match, and acts in it, until `stop()`.
     * @param {string} matchId
     * @param {(state: Play.PlayState<View, Action>) => void} onChange
     * @param {Play.PlayWatchOptions<View, Action>} [options]
     * @returns {PlayWatcher<View, Action>}
     */
    watch: (matchId, onChange, { known, onStep } = {}) =>
      new PlayWatcher({ session, socket, matchId, route: at(matchId), known, onChange, onStep }),
  };
}
