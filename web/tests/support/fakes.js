import { setImmediate } from 'node:timers/promises';
import { Parlor } from '../../client/src/index.js';

/** Storage that answers later, as React Native's does. */
export function asyncStorage() {
  const items = new Map();
  return {
    items,
    getItem: async (key) => items.get(key) ?? null,
    setItem: async (key, value) => void items.set(key, value),
    removeItem: async (key) => void items.delete(key),
  };
}

/** An answer other than 200. */
export const refuse = (status, error, headers) =>
  Response.json({ success: false, error, message: `Refused with ${error}.` }, { status, headers });

/** What `fetch` does when nothing answers. */
export function unreachable() {
  throw new TypeError('fetch failed');
}

/**
 * A scripted server and a stopped clock. `routes` maps "METHOD /path" to a function from the
 * request to a body or a Response. Nothing touches the network.
 */
export function fakeWorld(t, routes) {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'], now: 0 });
  // The top of the jitter's range, which makes each backoff a round number.
  t.mock.method(Math, 'random', () => 1 - Number.EPSILON / 2);
  routes['POST /api/realtime/ticket'] ??= () => ({
    url: 'ws://127.0.0.1/socket',
    socketId: `socket ${sockets.length}`,
  });
  const requests = [];
  const sockets = [];

  async function fetch(url, { method, headers, body, signal }) {
    const { pathname, search } = new URL(url);
    const request = {
      route: `${method} ${pathname}`,
      search,
      headers,
      body: body && JSON.parse(body),
      at: Date.now(),
    };
    requests.push(request);
    const aborted = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    const answer = await Promise.race([routes[request.route](request), aborted]);
    return answer instanceof Response ? answer : Response.json(answer);
  }

  class FakeSocket {
    sent = [];
    closed = false;
    constructor() {
      this.at = Date.now();
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {
      this.closed = true;
    }
    push(message) {
      this.onmessage({ data: JSON.stringify(message) });
    }
  }

  return {
    routes,
    requests,
    sockets,
    FakeSocket,
    /** When each request to a route was made. */
    times: (route) => requests.filter((request) => request.route === route).map(({ at }) => at),
    client: (options) =>
      new Parlor({ origin: 'http://127.0.0.1', getToken: () => 'token', WebSocket: null, fetch, ...options }),

    /** Lets pending work finish, and moves the clock on in steps of 100 ms. */
    async pass(ms = 0) {
      await setImmediate();
      for (let passed = 0; passed < ms; passed += 100) {
        t.mock.timers.tick(100);
        await setImmediate();
      }
    },
  };
}

/** A match in which player 1's right digit is always 5. It answers as the real server does. */
export function fakeMatch() {
  const board = Array.from({ length: 9 }, () => Array(9).fill(0));
  const match = {
    matchId: 'm',
    status: 'active',
    type: 'private',
    you: 1,
    version: 1,
    claim: null,
    rematch: null,
    refreshAt: null,
    gameState: { board, player1Moves: [], player2Moves: [] },
  };
  const view = (changes) => structuredClone({ ...match, serverTime: new Date().toISOString(), ...changes });

  const apply = ({ row, col, value }) => {
    const log = match.gameState.player1Moves;
    if (match.status !== 'active') return 'match_over';
    if (log.some((made) => made.row === row && made.col === col && made.value === value)) return 'repeat';
    log.push({ row, col, value, isCorrect: value === 5 });
    if (value === 5) board[row][col] = value;
    match.version++;
    return value === 5 ? 'correct' : 'wrong';
  };

  const routes = {
    'GET /api/sudoku/matches/m': () => view(),
    'POST /api/sudoku/matches/m/moves': ({ body }) => ({
      results: body.moves.map((move) => ({ outcome: apply(move) })),
      match: view(),
    }),
    'POST /api/sudoku/matches/m/here': () => {
      Object.assign(match, { claim: null, version: match.version + 1 });
      return view();
    },
  };
  return { match, view, routes };
}
