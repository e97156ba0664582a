import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fakeWorld, refuse, unreachable } from '../support/fakes.js';

const READ = 'GET /api/play/tally/matches/m';
const ACT = 'POST /api/play/tally/matches/m/actions';

/** A game in which the player adds 1 or 2 to a total. It treats `n` as the real server does. */
function fakeTally() {
  const taken = [];
  const view = (changes) => ({
    matchId: 'm',
    status: 'active',
    you: 0,
    toAct: [0],
    players: [
      { seat: 0, clockMs: 60_000 },
      { seat: 1, clockMs: 45_000 },
    ],
    n: taken.length,
    state: taken.reduce((total, add) => total + add, 0),
    legalActions: [1, 2],
    version: taken.length + 1,
    refreshAt: null,
    serverTime: new Date().toISOString(),
    ...changes,
  });
  const act = ({ body: { n, action } }) => {
    if (action > 2) return refuse(400, 'TOO_MUCH');
    if (n === taken.length) taken.push(action);
    return taken[n] === action ? view() : refuse(409, 'STALE_TURN');
  };
  return { taken, view, act, routes: { [READ]: () => view(), [ACT]: act } };
}

async function watching(t, onChange = () => {}) {
  const server = fakeTally();
  const world = fakeWorld(t, server.routes);
  const watcher = world.client({ WebSocket: world.FakeSocket }).play('tally').watch('m', onChange);
  t.after(() => watcher.stop());
  await world.pass();
  world.sockets[0].onopen();
  await world.pass();
  return { server, world, watcher };
}

test('an action whose answer is lost applies once, even if a push moves the match on meanwhile', async (t) => {
  const { server, world, watcher } = await watching(t);
  world.routes[ACT] = (request) => {
    world.routes[ACT] = server.act;
    world.sockets[0].push({ type: 'play', match: server.act(request) });
    unreachable();
  };

  const acting = watcher.act(2);
  await world.pass();
  assert.deepEqual([watcher.state.pending, watcher.state.match.legalActions], [null, [1, 2]]);
  await world.pass(500);

  assert.equal((await acting).state, 2);
  assert.deepEqual([world.times(ACT), server.taken], [[0, 500], [2]]);
});

test('a double tap is one action, and the next has the next n', async (t) => {
  const { server, watcher } = await watching(t);

  await Promise.all([watcher.act(1), watcher.act(1)]);
  await watcher.act(2);

  assert.deepEqual(server.taken, [1, 2]);
});

test('no action is legal while one is pending, and a refusal gives them back', async (t) => {
  const seen = [];
  const { watcher } = await watching(t, ({ match, pending }) => seen.push([match.legalActions, pending]));
  seen.length = 0;

  await assert.rejects(watcher.act(3), { code: 'TOO_MUCH' });

  assert.deepEqual(seen.slice(0, 2), [
    [[], { action: 3 }],
    [[1, 2], null],
  ]);
});

test('an action on a view that is behind is refused, not played on the new one', async (t) => {
  const { server, world, watcher } = await watching(t);
  server.taken.push(1);

  await assert.rejects(watcher.act(2), { code: 'STALE_TURN' });
  await world.pass();

  assert.deepEqual([server.taken, watcher.state.match.n], [[1], 1]);
});

test('a push updates the match, unless it is stale, for another, or of Sudoku Duo', async (t) => {
  const { server, world, watcher } = await watching(t);

  for (const changes of [{ version: 5 }, { version: 4 }, { version: 9, matchId: 'other' }]) {
    world.sockets[0].push({ type: 'play', match: server.view(changes) });
  }
  world.sockets[0].push({ type: 'match', match: server.view({ version: 9 }) });

  assert.equal(watcher.state.match.version, 5);
});

test('only the clock of a seat that is to act runs, and the match is read when it ends', async (t) => {
  const { server, world, watcher } = await watching(t);
  const times = { serverTime: '2030-01-01T00:00:00Z', refreshAt: '2030-01-01T00:00:05Z' };
  world.sockets[0].push({ type: 'play', match: server.view({ version: 2, ...times }) });

  await world.pass(4000);
  assert.deepEqual([watcher.clockMs(0), watcher.clockMs(1)], [56_000, 45_000]);
  await world.pass(1000);

  assert.equal(world.times(READ).at(-1), 5000);
});

test('a lobby’s clocks and seats are found by seat, across its gaps', async (t) => {
  const { server, world, watcher } = await watching(t);
  const players = [
    { seat: 1, uid: 'ann', clockMs: 60_000 },
    { seat: 3, uid: 'bo', clockMs: 45_000 },
  ];
  const lobby = server.view({ status: 'lobby', you: 1, toAct: [], players, version: 2 });
  world.routes['PUT /api/play/tally/matches/m/seats/3'] = () => lobby;
  world.sockets[0].push({ type: 'play', match: lobby });

  await watcher.setSeat(3, 'empty');

  assert.deepEqual(
    [0, 1, 2, 3].map((seat) => watcher.clockMs(seat)),
    [0, 60_000, 0, 45_000],
  );
  assert.deepEqual(world.requests.at(-1).body, { occupant: 'empty', uid: 'bo' });

  world.sockets[0].push({ type: 'play', match: { ...lobby, version: 3, players: [{ seat: 3, uid: null }] } });
  await watcher.setSeat(3, 'empty');
  assert.deepEqual(world.requests.at(-1).body, { occupant: 'empty', isAI: true });
});

test('a view that was too large to push is read at once, unless it is here already', async (t) => {
  const { server, world, watcher } = await watching(t);
  const reads = world.times(READ).length;
  server.taken.push(2);
  const announce = (matchId) =>
    world.sockets[0].push({ type: 'play_changed', game: 'tally', matchId, version: 2 });

  for (const matchId of ['other', 'm', 'm']) {
    announce(matchId);
    await world.pass();
  }

  assert.deepEqual([watcher.state.match.state, world.times(READ).length - reads], [2, 1]);
});

test('a lobby that the player has left is not read again', async (t) => {
  const { server, world, watcher } = await watching(t);
  world.routes['POST /api/play/tally/matches/m/resign'] = () =>
    server.view({ status: 'lobby', you: null, version: 2 });

  await watcher.resign();
  await world.pass(60_000);

  assert.equal(world.times(READ).at(-1), 0);
});

test('a creation is retried under one requestId, and the next has another', async (t) => {
  let calls = 0;
  const world = fakeWorld(t, { 'POST /api/play/tally/matches': () => (calls++ ? {} : unreachable()) });
  Math.random.mock.restore();
  const tally = world.client().play('tally');

  await Promise.all([tally.create({ bots: 1 }), world.pass(500)]);
  await tally.create({ bots: 1 });

  const [first, retry, next] = world.requests.map(({ body }) => body.requestId);
  assert.ok(first && first === retry && first !== next);
});

test('a cancel stops the retries of that game’s search', async (t) => {
  const search = 'POST /api/play/tally/queue';
  const world = fakeWorld(t, {
    [search]: unreachable,
    'DELETE /api/play/tally/queue': () => ({ matchId: null }),
  });
  const parlor = world.client();
  const searching = assert.rejects(parlor.play('tally').findMatch(), { code: 'CANCELLED' });
  await world.pass();

  await parlor.play('tally').cancelSearch();
  await Promise.all([searching, world.pass(5000)]);

  assert.deepEqual(world.times(search), [0]);
});
