/** @import { Known, ParlorOptions, WatchState } from './types/common.js' */
/** @import { PuzzleState } from './types/memory.js' */
/** @import { InboxItem, InboxPage, Player } from './types/players.js' */
/** @import { Pool } from './types/pools.js' */
/** @import { Push } from './types/pushes.js' */
/** @import { Wallet, WatchedBoard } from './types/squares.js' */
/** @import { Match, MatchState, SettledMove } from './types/sudoku.js' */
import { Http, path } from './http.js';
import { MatchWatcher } from './live/match-watcher.js';
import { MoveQueue, queuedMatches } from './live/move-queue.js';
import { concernsPool, lookAgain } from './live/pool.js';
import { Socket } from './live/socket.js';
import { Watcher } from './live/watcher.js';
import { adminRoutes } from './routes/admin.js';
import { authRoutes } from './routes/auth.js';
import { deviceRoutes } from './routes/devices.js';
import { coupleRoutes, memoryRoutes } from './routes/memory.js';
import { passkeyRoutes } from './routes/passkeys.js';
import { peopleRoutes } from './routes/people.js';
import { playRoutes } from './routes/play.js';
import { playerRoutes } from './routes/players.js';
import { poolRoutes } from './routes/pools.js';
import { sessionRoutes } from './routes/sessions.js';
import { squaresRoutes } from './routes/squares.js';
import { sudokuRoutes } from './routes/sudoku.js';
import { Session } from './session.js';
import { Store } from './store.js';

/** One player's connection to one Parlor deployment. */
export class Parlor {
  #session;
  #store;
  #socket;
  /** Never connects. It passes `wake()` on to the watchers that only poll. */
  #unconnected;
  #locks;

  /** @param {ParlorOptions} options */
  constructor({
    origin,
    storage,
    storageName,
    cookie,
    getToken,
    locks,
    fetch: send = globalThis.fetch,
    WebSocket = globalThis.WebSocket,
  }) {
    if (!/^https?:\/\/[^/]/.test(origin)) {
      throw new TypeError(`origin must be an address such as "http://127.0.0.1:8080", not "${origin}".`);
    }
    const base = origin.replace(/\/+$/, '');
    // Browsers refuse a fetch that is called as another object's method.
    const http = new Http(base, (url, init) => send(url, init));
    this.#store = new Store(storage, storageName?.replace(/\/+$/, '') ?? base);
    this.#locks = locks;
    const session = (this.#session = new Session(http, this.#store, { getToken, cookie }));
    const ticket = () => session.json('POST', '/api/realtime/ticket', { retry: false });
    const socket = (this.#socket = new Socket(WebSocket, ticket));
    this.#unconnected = new Socket(null, ticket);
    // Watchers that began before the sign-in were refused.
    session.onChange((_, previous) => (previous ? socket.restart() : socket.wake()));

    this.auth = authRoutes(session, http, () => socket.restart());
    this.sessions = sessionRoutes(session, this.auth.signOut);
    this.passkeys = passkeyRoutes(session);
    this.players = playerRoutes(session, http, this.auth.signOut);
    this.devices = deviceRoutes(session);
    this.people = peopleRoutes(session);
    this.sudoku = sudokuRoutes(session, socket);
    this.squares = squaresRoutes(session, () => socket.id);
    this.pools = poolRoutes(session, http, () => socket.id);
    this.couples = coupleRoutes(session);
    this.memory = memoryRoutes(session);
    this.play = playRoutes(session, http, socket, this.#unconnected);
    this.admin = adminRoutes(session);
    /** @type {() => Promise<unknown>} */
    this.health = async () => (await http.send('GET', '/health')).body;
  }

  /**
   * Follows a Sudoku Duo match, and plays in it, until `stop()`.
   * @param {string} matchId
   * @param {(state: MatchState) => void} onChange
   * @param {{onMove?: (move: SettledMove) => void, known?: Known<Match>}} [options] `onMove` hears each move's outcome, once.
   */
  watchMatch(matchId, onChange, { onMove, known } = {}) {
    const queue = new MoveQueue(this.#store, matchId);
    return new MatchWatcher({
      session: this.#session,
      socket: this.#socket,
      queue,
      matchId,
      onChange,
      onMove,
      known,
      locks: this.#locks,
    });
  }

  /** The ids of the matches that have unsent moves. Watching one sends them. */
  unsentMatches() {
    return queuedMatches(this.#store);
  }

  /**
   * Follows a Memory Flip puzzle until `stop()`.
   * @param {string} puzzleId
   * @param {(state: WatchState<PuzzleState>) => void} onChange
   * @param {{known?: Known<PuzzleState>}} [options]
   * @returns {Watcher<PuzzleState>}
   */
  watchPuzzle(puzzleId, onChange, { known } = {}) {
    const route = path`/api/sync/memory-flip/${puzzleId}`;
    return new Watcher({
      socket: this.#socket,
      known,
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
   * Follows a Squares board, its game and its sold squares until `stop()`.
   * @param {string} boardId
   * @param {(state: WatchState<WatchedBoard>) => void} onChange
   * @param {{known?: Known<WatchedBoard>}} [options]
   * @returns {Watcher<WatchedBoard>}
   */
  watchBoard(boardId, onChange, { known } = {}) {
    return new Watcher({
      socket: this.#socket,
      known,
      load: () => this.squares.lookAtBoard(boardId, { retry: false }),
      outdates: (push, view) =>
        (push.type === 'board' && push.boardId === boardId) ||
        (push.type === 'game' && (!view || push.gameId === view.game.gameId)),
      pollMs: 5000,
      onChange,
    });
  }

  /**
   * Follows an office pool until `stop()`. Its host and those who hold squares follow it past a change of code.
   * @param {string} code
   * @param {(state: WatchState<Pool>) => void} onChange
   * @param {{known?: Known<Pool>}} [options]
   * @returns {Watcher<Pool>}
   */
  watchPool(code, onChange, { known } = {}) {
    /** @type {Watcher<Pool>} */
    const watcher = new Watcher({
      socket: this.#socket,
      known,
      load: () => lookAgain(this.pools, code, watcher.state.view, { retry: false }),
      outdates: concernsPool,
      pollMs: 5000,
      onChange,
    });
    return watcher;
  }

  /**
   * Follows the player's balance until `stop()`.
   * @param {(state: WatchState<Wallet>) => void} onChange
   * @param {{known?: Known<Wallet>}} [options]
   * @returns {Watcher<Wallet>}
   */
  watchWallet(onChange, { known } = {}) {
    return new Watcher({
      socket: this.#socket,
      known,
      load: () => this.#session.json('GET', '/api/me/wallet', { retry: false }),
      outdates: (push) => push.type === 'wallet',
      pollMs: 10_000,
      onChange,
    });
  }

  /**
   * Follows the player's name, rating and suspension until `stop()`.
   * @param {(state: WatchState<Player>) => void} onChange
   * @param {{known?: Known<Player>}} [options]
   * @returns {Watcher<Player>}
   */
  watchPlayer(onChange, { known } = {}) {
    return new Watcher({
      socket: this.#socket,
      known,
      load: () => this.#session.json('GET', '/api/me', { retry: false }),
      outdates: (push) => push.type === 'profile' || (push.type === 'match' && push.match?.result?.newElos),
      pollMs: 30_000,
      onChange,
    });
  }

  /**
   * Follows the newest notifications, and how many are unread, until `stop()`.
   * @param {(state: WatchState<InboxPage>) => void} onChange
   * @param {{limit?: number, onNotification?: (notification: InboxItem) => void, known?: Known<InboxPage>}} [options]
   * @returns {Watcher<InboxPage>}
   */
  watchInbox(onChange, { limit, onNotification, known } = {}) {
    return new Watcher({
      socket: this.#socket,
      known,
      load: () => this.#session.json('GET', '/api/me/notifications', { query: { limit }, retry: false }),
      outdates: (push) => {
        if (push.type === 'notification') onNotification?.(push.notification);
        return push.type === 'notification';
      },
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
  watchNotifications(onNotification, options) {
    return this.watchPushes(
      (push) => push.type === 'notification' && onNotification(push.notification),
      options,
    );
  }

  /**
   * Hears every push, for an app that keeps a store of its own. Ignore the types that you do not know.
   * @param {(push: Push) => void} onPush
   * @param {{onConnect?: () => void, onDisconnect?: () => void}} [options]
   * @returns {{stop: () => void}}
   */
  watchPushes(onPush, { onConnect, onDisconnect } = {}) {
    return { stop: this.#socket.listen({ onPush, onOpen: onConnect, onClose: onDisconnect }) };
  }

  /** Skips any backoff and brings every watcher up to date. Call it when the network or the app comes back. */
  wake() {
    this.#session.wake();
    this.#socket.wake();
    this.#unconnected.wake();
  }
}
