/** Signing out, and the cookie that must follow the stored guest. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { asyncStorage, fakeWorld, refuse, unreachable } from '../support/fakes.js';

const [GUEST, REFRESH, CLEAR] = ['POST /api/auth/guest', 'POST /api/auth/refresh', 'DELETE /api/auth/cookie'];
const END = 'DELETE /api/me/sessions/guest-1';

/** A server and a browser's cookie. Each player has one session, which goes by their name. */
function cookieWorld(t) {
  let guests = 0;
  const jar = { holds: null };
  const issue = (uid, { cookie } = {}) => {
    if (cookie) jar.holds = uid;
    const expiresAt = new Date(Date.now() + 3_600_000).toISOString();
    return { uid, token: uid, refreshToken: uid, sessionId: uid, expiresAt };
  };
  const world = fakeWorld(t, {
    [GUEST]: ({ body }) => issue((body.cookie && jar.holds) || `guest-${++guests}`, body),
    [REFRESH]: ({ body }) => issue(body.refreshToken, body),
    [CLEAR]: () => Object.assign(jar, { holds: null }),
    [END]: () => ({ success: true }),
    'POST /api/auth/device': ({ body }) => issue(body.code),
    'POST /api/auth/passkey/options': () => ({ publicKey: {}, ticket: 'ticket' }),
  });
  const launch = (storage, options) =>
    world.client({ storage, getToken: undefined, cookie: true, ...options });

  /** Holds the next renewal's answer back, and gives a function that lets it through. */
  const delayRefresh = () => {
    const usual = world.routes[REFRESH];
    let release;
    const released = new Promise((resolve) => (release = resolve));
    world.routes[REFRESH] = (request) => {
      world.routes[REFRESH] = usual;
      return released.then(() => usual(request));
    };
    return release;
  };
  return { ...world, jar, launch, delayRefresh };
}

test('the cookie costs a request only for a guest who was stored without it, and only once', async (t) => {
  const world = cookieWorld(t);
  const storage = asyncStorage();
  await world.launch(storage, { cookie: false }).auth.signIn();
  assert.equal(world.jar.holds, null);

  for (let visits = 0; visits < 3; visits++) {
    await world.launch(storage).auth.signIn();
    await world.pass();
  }

  assert.equal((await world.launch(asyncStorage()).auth.signIn()).uid, 'guest-1');
  await world.pass();
  assert.deepEqual(
    world.requests.map(({ route }) => route),
    [GUEST, REFRESH, GUEST],
  );
});

test('after a sign-out with no network, nobody is signed in until the cookie is cleared', async (t) => {
  const world = cookieWorld(t);
  const storage = asyncStorage();
  const parlor = world.launch(storage);
  await parlor.auth.signIn();
  const clear = world.routes[CLEAR];
  world.routes[CLEAR] = unreachable;

  await parlor.auth.signOut();
  const refused = assert.rejects(world.launch(storage).auth.signIn(), { code: 'NETWORK' });
  await world.pass(4000);
  await refused;
  world.routes[CLEAR] = clear;
  parlor.wake();
  await world.pass();
  assert.equal(world.jar.holds, null);

  assert.equal((await world.launch(storage).auth.signIn()).uid, 'guest-2');
  parlor.wake();
  await world.pass();
  assert.equal(world.jar.holds, 'guest-2');
});

test('a renewal that lands late leaves the cookie with whoever is signed in', async (t) => {
  const world = cookieWorld(t);
  const parlor = world.launch(asyncStorage());
  await parlor.auth.signIn();

  for (const [change, holder] of [
    [() => parlor.auth.signInWithCode('Try https://example.com/#/device/veteran now'), 'veteran'],
    [() => parlor.auth.signOut(), null],
  ]) {
    const release = world.delayRefresh();
    const renewal = parlor.auth.refresh().catch(() => {});
    await world.pass();
    const changed = change();
    await world.pass();
    release();
    await Promise.all([renewal, changed]);
    assert.equal(world.jar.holds, holder);
  }
});

test('storage that is lost during a renewal does not cost the cookie', async (t) => {
  const world = cookieWorld(t);
  const storage = asyncStorage();
  const parlor = world.launch(storage);
  await parlor.auth.signIn();
  const release = world.delayRefresh();
  const renewal = assert.rejects(parlor.auth.refresh(), { code: 'UNAUTHENTICATED' });
  await world.pass();

  storage.items.clear();
  release();
  await renewal;

  assert.equal((await parlor.auth.signIn()).uid, 'guest-1');
});

test('a plain sign-out leaves the session for its refresh token to bring back', async (t) => {
  const world = cookieWorld(t);
  const { auth } = world.launch(asyncStorage());
  const { refreshToken } = await auth.signIn();

  await auth.signOut();

  assert.deepEqual(world.times(END), []);
  assert.equal((await auth.restore(refreshToken)).uid, 'guest-1');
  assert.equal(world.jar.holds, 'guest-1');
});

test('ending the session changes nothing until the server has it, and a lost answer is no failure', async (t) => {
  const world = cookieWorld(t);
  const parlor = world.launch(asyncStorage(), { getToken: () => 'an outside token' });
  await parlor.auth.signIn();
  world.routes[END] = unreachable;
  const failed = assert.rejects(parlor.auth.signOut({ endSession: true }), { code: 'NETWORK' });
  await world.pass(4000);
  await failed;
  assert.equal((await parlor.auth.current()).uid, 'guest-1');

  world.routes[END] = () => refuse(401, 'UNAUTHENTICATED');
  await parlor.sessions.end('guest-1');

  assert.equal(await parlor.auth.current(), null);
  assert.equal(world.requests.findLast(({ route }) => route === END).headers.Authorization, 'Bearer guest-1');
});

test('a passkey prompt that is closed or fails is an error with a code, and the guest stays', async (t) => {
  const { auth } = cookieWorld(t).launch(asyncStorage());
  await auth.signIn();
  const failing = (error) => ({ get: () => Promise.reject(error) });
  const native = { error: 'NoCredentials', message: 'None here.' };

  await assert.rejects(auth.signInWithPasskey(failing(new DOMException('', 'NotAllowedError'))), {
    code: 'CANCELLED',
  });
  await assert.rejects(auth.signInWithPasskey(failing(new DOMException('', 'SecurityError'))), {
    code: 'FAILED_PRECONDITION',
  });
  await assert.rejects(auth.signInWithPasskey(failing(native)), { code: 'PASSKEY', cause: native });
  await assert.rejects(auth.signInWithPasskey(), { code: 'PASSKEY', message: /pass `create` or `get`/ });

  assert.equal((await auth.current()).uid, 'guest-1');
});
