/** Each entry of a log reaches `onStep` once and in order, for a player and for a spectator. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fakeWorld, refuse, unreachable } from '../support/fakes.js';

const READ = 'GET /api/play/count/matches/m';
const ACT = 'POST /api/play/count/matches/m/actions';
const WATCH = 'GET /api/play/watch/CODE';

/** A game whose state is the length of its log. As the server does, it gives steps only if there are several. */
function fakeCount() {
  const server = {
    length: 2,
    status: 'active',
    view(after = Infinity, length = server.length) {
      const log = Array.from({ length }, (_, index) => ({ number: index + 1, seat: 0, type: 'action' }));
      const steps = log.slice(after).map((entry) => ({ ...entry, state: entry.number, toAct: [1] }));
      return {
        matchId: 'm',
        status: server.status,
        you: 0,
        n: 0,
        toAct: [0],
        players: [{ seat: 0, clockMs: 60_000 }],
        state: length,
        legalActions: ['count'],
        log: log.slice(-20),
        logLength: length,
        steps: steps.length > 1 && steps.length <= 64 ? steps : [],
        version: length,
        serverTime: new Date().toISOString(),
      };
    },
    read: ({ search }) => server.view(Number(new URLSearchParams(search).get('after') ?? Infinity)),
  };
  return server;
}

/** `heard` has each step's state, and each new state of the match as a string. */
async function watching(t, options) {
  const server = fakeCount();
  const world = fakeWorld(t, { [READ]: server.read });
  const heard = [];
  const onChange = ({ match }) => heard.includes(`${match.state}`) || heard.push(`${match.state}`);
  const onStep = ({ state }) => heard.push(state);
  const game = world.client({ WebSocket: world.FakeSocket }).play('count');
  const watcher = game.watch('m', onChange, { onStep, ...options });
  t.after(() => watcher.stop());
  await world.pass();
  world.sockets[0].onopen();
  await world.pass();
  const push = (after, length) => world.sockets[0].push({ type: 'play', match: server.view(after, length) });
  return { server, world, watcher, heard, push };
}

test('steps come before the match that holds them, by answer, push and poll', async (t) => {
  const { server, world, watcher, heard, push } = await watching(t);
  const reads = world.times(READ).length;
  world.routes[ACT] = () => server.view(2, 4);

  await watcher.act('count');
  push(2, 4);
  push(4, 5);
  assert.equal(world.times(READ).length, reads);
  server.length = 8;
  await world.pass(30_000);

  assert.deepEqual(heard, ['2', 3, 4, '4', 5, '5', 6, 7, 8, '8']);
});

test('a push that overtakes another waits for the steps before it', async (t) => {
  const { server, world, heard, push } = await watching(t);
  server.length = 5;

  push(4, 5);
  await world.pass();
  push(2, 4);

  assert.deepEqual(heard, ['2', 3, 4, 5, '5']);
});

test('the answer to a repeat has no steps, so they are read before the action ends', async (t) => {
  const { server, world, watcher, heard } = await watching(t);
  server.length = 4;
  world.routes[ACT] = () => server.view();

  await watcher.act('count');

  assert.deepEqual(heard, ['2', 3, 4, '4']);
});

test('steps that cannot be had are skipped, and the match still arrives', async (t) => {
  const { server, world, heard, push } = await watching(t);

  server.length = 100;
  push(99, 100);
  await world.pass();
  world.routes[READ] = unreachable;
  push(102, 103);
  await world.pass();

  assert.deepEqual(heard, ['2', 100, '100', 103, '103']);
});

test('the steps since a known view are news', async (t) => {
  const known = { view: fakeCount().view(0, 0), receivedAt: 0 };
  const { heard } = await watching(t, { known });

  assert.deepEqual(heard, [1, 2, '2']);
});

test('with no onStep, none is asked for', async (t) => {
  const { world, watcher, push } = await watching(t, { onStep: undefined });

  push(8, 9);

  assert.equal(watcher.state.match.state, 9);
  assert.deepEqual(
    world.requests.filter(({ search }) => search),
    [],
  );
});

async function spectating(t) {
  const server = fakeCount();
  const world = fakeWorld(t, { [WATCH]: server.read });
  const heard = [];
  const parlor = world.client({ WebSocket: world.FakeSocket, getToken: undefined });
  const onStep = ({ number }) => heard.push(number);
  const spectator = parlor.play.spectate('See http://127.0.0.1/play/watch/CODE.', () => {}, { onStep });
  t.after(() => spectator.stop());
  await world.pass();
  return { server, world, spectator, heard };
}

test('a spectator polls with no sign-in and no socket, until the match is over', async (t) => {
  const { server, world, spectator, heard } = await spectating(t);

  server.length = 5;
  await world.pass(3000);
  assert.equal(spectator.clockMs(0), 59_000);
  Object.assign(server, { length: 6, status: 'completed' });
  await world.pass(60_000);

  assert.deepEqual(heard, [3, 4, 5, 6]);
  assert.deepEqual(
    world.requests.map(({ route, at, headers }) => [route, at, headers]),
    [0, 2000, 4000].map((at) => [WATCH, at, {}]),
  );
});

test('a spectator rests while the page is hidden, and stops once the link is revoked', async (t) => {
  globalThis.document = Object.assign(new EventTarget(), { hidden: true });
  t.after(() => delete globalThis.document);
  const { world, spectator } = await spectating(t);

  await world.pass(10_000);
  world.routes[WATCH] = () => refuse(404, 'NOT_FOUND');
  globalThis.document.hidden = false;
  globalThis.document.dispatchEvent(new Event('visibilitychange'));
  await world.pass(10_000);

  assert.deepEqual([world.times(WATCH), spectator.state.error.code], [[0, 10_000], 'NOT_FOUND']);
});
