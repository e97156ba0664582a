import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fakeMatch, fakeWorld, refuse, unreachable } from '../support/fakes.js';

const READ = 'GET /api/sudoku/matches/m';

async function watching(t, { socket = true, routes } = {}) {
  const server = fakeMatch();
  const world = fakeWorld(t, { ...server.routes, ...routes });
  const parlor = world.client({ WebSocket: socket ? world.FakeSocket : null });
  const watcher = parlor.watchMatch('m', () => {});
  t.after(() => watcher.stop());
  await world.pass();
  world.sockets[0]?.onopen();
  await world.pass();
  return { server, world, parlor, watcher };
}

test('a push updates the match, unless it is stale or for another', async (t) => {
  const { server, world, watcher } = await watching(t);

  for (const changes of [{ version: 5 }, { version: 4 }, { version: 9, matchId: 'other' }]) {
    world.sockets[0].push({ type: 'match', match: server.view(changes) });
  }
  await watcher.refresh();

  assert.equal(watcher.state.match.version, 5);
  assert.equal(watcher.state.connection, 'live');
});

test('the match is read at refreshAt, by the server’s clock', async (t) => {
  const { server, world, watcher } = await watching(t);
  const times = { serverTime: '2030-01-01T00:00:00Z', refreshAt: '2030-01-01T00:00:07Z' };
  Object.assign(server.match, { version: 3 });

  world.sockets[0].push({ type: 'match', match: server.view({ version: 2, ...times }) });
  await world.pass(6900);
  assert.equal(watcher.now(), Date.parse(times.serverTime) + 6900);
  assert.equal(watcher.state.match.version, 2);
  await world.pass(100);

  assert.equal(watcher.state.match.version, 3);
});

test('with no socket the match is polled, until it can no longer change', async (t) => {
  const { server, world, watcher } = await watching(t, { socket: false });

  await world.pass(4000);
  Object.assign(server.match, { status: 'abandoned', version: 2 });
  await world.pass(10_000);

  assert.deepEqual(world.times(READ), [0, 2000, 4000, 6000]);
  assert.equal(watcher.state.connection, 'polling');
});

test('a lost socket is reopened with backoff, and what it missed is read', async (t) => {
  const { server, world, watcher } = await watching(t);

  for (const wait of [500, 1000, 2000]) {
    world.sockets.at(-1).onclose();
    await world.pass(wait);
  }
  server.match.version = 7;
  world.sockets.at(-1).onopen();
  await world.pass();

  assert.deepEqual(
    world.sockets.map(({ at }) => at),
    [0, 500, 1500, 3500],
  );
  assert.equal(watcher.state.match.version, 7);
});

test('an old socket’s late close leaves the new one alone', async (t) => {
  const { world, watcher } = await watching(t);
  world.sockets[0].onerror();
  await world.pass(500);
  world.sockets[1].onopen();

  world.sockets[0].onclose();

  assert.equal(watcher.state.connection, 'live');
});

test('a socket is pinged, and replaced when it stops answering', async (t) => {
  const { world } = await watching(t);
  const [socket] = world.sockets;

  await world.pass(240_000);
  socket.push({ type: 'pong' });
  await world.pass(249_000);
  assert.deepEqual(socket.sent, [{ action: 'ping' }, { action: 'ping' }]);
  assert.equal(socket.closed, false);
  await world.pass(1500);

  assert.equal(socket.closed, true);
  assert.equal(world.sockets.length, 2);
});

test('news that only a poll found makes the socket prove itself', async (t) => {
  const { server, world } = await watching(t);

  await world.pass(30_000);
  assert.deepEqual(world.sockets[0].sent, []);
  server.match.version++;
  await world.pass(40_000);

  assert.deepEqual(world.sockets[0].sent, [{ action: 'ping' }]);
  assert.equal(world.sockets[0].closed, true);
});

test('a move spares its own socket the push, and still reaches a second watcher', async (t) => {
  const { world, parlor, watcher } = await watching(t);
  const second = parlor.watchMatch('m', () => {});
  t.after(() => second.stop());
  await world.pass();

  watcher.play({ row: 0, col: 0, value: 5 });
  await world.pass();

  assert.equal(world.requests.at(-1).headers['X-Socket-Id'], 'socket 0');
  assert.equal(second.state.board[0][0], 5);
});

test('the opponent’s claim is answered at once, and the player’s own is not', async (t) => {
  const { server, world, watcher } = await watching(t);
  const claim = async (by) => {
    Object.assign(server.match, {
      claim: { by, expiresAt: '1970-01-01T00:01:00Z' },
      version: server.match.version + 1,
    });
    world.sockets[0].push({ type: 'match', match: server.view() });
    await world.pass();
  };

  await claim(2);
  assert.equal(watcher.state.match.claim, null);
  await claim(1);
  await watcher.refresh();

  assert.equal(watcher.state.match.claim.by, 1);
});

test('failed reads back off', async (t) => {
  const { world, watcher } = await watching(t, { socket: false, routes: { [READ]: unreachable } });

  await world.pass(8000);

  assert.deepEqual(world.times(READ), [0, 500, 1500, 3500, 7500]);
  assert.equal(watcher.state.connection, 'offline');
});

test('a match that is not there is reported, and not asked for again', async (t) => {
  const { world, watcher } = await watching(t, {
    socket: false,
    routes: { [READ]: () => refuse(404, 'NOT_FOUND') },
  });

  await world.pass(8000);

  assert.equal(watcher.state.error.code, 'NOT_FOUND');
  assert.deepEqual(world.times(READ), [0]);
});

test('watchers share one socket, and the last to stop leaves nothing running', async (t) => {
  const state = (version) => ({ puzzle: { id: 'p' }, version, serverTime: new Date().toISOString() });
  const { world, parlor, watcher } = await watching(t, {
    routes: { 'GET /api/sync/memory-flip/p': () => state(1) },
  });
  const versions = [];
  const puzzle = parlor.watchPuzzle('p', ({ view }) => versions.push(view.version));
  await world.pass();

  watcher.stop();
  world.sockets[0].push({ type: 'puzzle', state: state(2) });
  puzzle.stop();
  world.requests.length = 0;
  await world.pass(60_000);

  assert.deepEqual(versions, [1, 2]);
  assert.deepEqual(
    world.sockets.map(({ closed }) => closed),
    [true],
  );
  assert.deepEqual(world.requests, []);
});

test('signing out closes the player’s socket', async (t) => {
  const { world, parlor } = await watching(t);

  await parlor.auth.signOut();

  assert.equal(world.sockets[0].closed, true);
});
