/** @import { ParlorOptions, WatchState } from './types/common.js' */
/** @import { PuzzleState } from './types/memory.js' */
/** @import { InboxItem } from './types/players.js' */
/** @import { MatchState, SettledMove } from './types/sudoku.js' */
import { Http, path } from './http.js';
import { MatchWatcher } from './live/match-watcher.js';
import { MoveQueue } from './live/move-queue.js';
import { Socket } from './live/socket.js';
import { Watcher } from './live/watcher.js';
import { adminRoutes } from './routes/admin.js';
import { authRoutes } from './routes/auth.js';
import { coupleRoutes, memoryRoutes } from './routes/memory.js';
import { playerRoutes } from './routes/players.js';
import { squaresRoutes } from './routes/squares.js';
import { sudokuRoutes } from './routes/sudoku.js';
import { Session } from './session.js';
import { Store } from './store.js';

/** One player's connection to one Parlor deployment. */
export class Parlor {
  #session;
  #store;
  #socket;

  /** @param {ParlorOptions} options */
  constructor({
    origin,
    storage,
    getToken,
    fetch: send = globalThis.fetch,
    WebSocket = globalThis.WebSocket,
  }) {
    if (!/^https?:\/\/[^/]/.test(origin)) {
      throw new TypeError(`origin must be an address such as "http://127.0.0.1:8080", not "${origin}".`);
    }
    const base = origin.replace(/\/+$/, '');
    // Browsers refuse a fetch that is called as another object's method.
    const http = new Http(base, (url, init) => send(url, init));
    this.#store = new Store(storage, `parlor:${base}:`);
    const session = (this.#session = new Session(http, this.#store, getToken));
    const ticket = () => session.json('POST', '/api/realtime/ticket', { retry: false });
    const socket = (this.#socket = new Socket(WebSocket, ticket));

    this.auth = authRoutes(session, () => socket.restart());
    this.players = playerRoutes(session, http, this.auth.signOut);
    this.sudoku = sudokuRoutes(session);
    this.squares = squaresRoutes(session);
    this.couples = coupleRoutes(session);
    this.memory = memoryRoutes(session);
    this.admin = adminRoutes(session);
    /** @type {() => Promise<unknown>} */
    this.health = async () => (await http.send('GET', '/health')).body;
  }

  /**
   * Follows a Sudoku Duo match, and plays in it, until `stop()`.
   * @param {string} matchId
   * @param {(state: MatchState) => void} onChange
   * @param {{onMove?: (move: SettledMove) => void}} [options] `onMove` hears each move's outcome, once.
   */
  watchMatch(matchId, onChange, { onMove } = {}) {
    const queue = new MoveQueue(this.#store, matchId);
    return new MatchWatcher({
      session: this.#session,
      socket: this.#socket,
      queue,
      matchId,
      onChange,
      onMove,
    });
  }

  /**
   * Follows a Memory Flip puzzle until `stop()`.
   * @param {string} puzzleId
   * @param {(state: WatchState<PuzzleState>) => void} onChange
   * @returns {Watcher<PuzzleState>}
   */
  watchPuzzle(puzzleId, onChange) {
    const route = path`/api/sync/memory-flip/${puzzleId}`;
    return new Watcher({
      socket: this.#socket,
      load: () => this.#session.json('GET', route, { retry: false }),
      pick: (push) =>
        push.type === 'puzzle' && push.state?.puzzle?.id === puzzleId ? push.state : undefined,
      isFinal: (state) => state.puzzle.gamePhase === 'completed',
      // A turn lasts hours.
      pollMs: 10_000,
      onChange,
    });
  }

  /**
   * Hears notifications as they are pushed. Those sent while there was no socket are only in
   * `players.notifications()`, so read that again in `onConnect`.
   * @param {(notification: InboxItem) => void} onNotification
   * @param {{onConnect?: () => void}} [options]
   * @returns {{stop: () => void}}
   */
  watchNotifications(onNotification, { onConnect } = {}) {
    const stop = this.#socket.listen({
      onPush: (push) => push.type === 'notification' && onNotification(push.notification),
      onOpen: onConnect,
    });
    return { stop };
  }

  /** Skips any backoff and brings every watcher up to date. Call it when the network or the app comes back. */
  wake() {
    this.#socket.wake();
  }
}
