import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { deleteApp, getApps, initializeApp } from 'firebase/app';
import {
  connectFunctionsEmulator,
  getFunctions,
  httpsCallable,
  httpsCallableFromURL,
} from 'firebase/functions';
import { startHost } from '../support/host.js';
import { moveOnce } from '../support/solver.js';

let host;
before(async () => (host = await startHost()));
after(() => Promise.all([host.stop(), ...getApps().map(deleteApp)]));

/** The ways in which an app points Firebase's SDK at Parlor. */
const ways = {
  'an origin': httpsCallable,
  'the emulator': (functions, name) => {
    const { hostname, port } = new URL(host.origin);
    connectFunctionsEmulator(functions, hostname, Number(port));
    return httpsCallable(functions, name);
  },
  "a doubled slash, as Android's": (functions, name) =>
    httpsCallableFromURL(functions, `${host.origin}//${name}`),
};

/** Calls functions through Firebase's own SDK. */
function firebase(token, callable = httpsCallable) {
  const app = initializeApp({ projectId: 'demo-parlor' }, `app ${getApps().length}`);
  const functions = getFunctions(app, host.origin);
  // Firebase Auth would hand the SDK its token here, but it signs in at Google's servers.
  if (token) functions.contextProvider.auth = { getToken: async () => ({ accessToken: token }) };
  return async (name, data) => (await callable(functions, name)(data)).data;
}

async function player(name) {
  const client = await host.player(name);
  return Object.assign(client, { call: firebase(client.token) });
}

/** The SDK's code for a refusal, and Parlor's own from its details. */
async function refusal(call) {
  const error = await call.then(
    () => assert.fail('The call was not refused.'),
    (error) => error,
  );
  return [error.code, error.details?.code];
}

test('every callable refuses a caller who is not signed in', async () => {
  const call = firebase();
  for (const name of [
    'matchmaking',
    'createPrivateMatch',
    'joinPrivateMatch',
    'updateElo',
    'enterBoard',
    'getBoardUserSelections',
  ]) {
    assert.deepEqual(await refusal(call(name, {})), ['functions/unauthenticated', 'UNAUTHENTICATED'], name);
  }
});

test('matchmaking pairs two players, and updateElo gives their result', async () => {
  const [ann, bo] = [await player('Ann'), await player('Bo')];
  const search = { difficulty: 'easy', elo: 2400, waitSeconds: 20 };

  const [found, other] = await Promise.all([ann.call('matchmaking', search), bo.call('matchmaking', search)]);

  const { matchId } = other;
  const opponent = { displayName: 'Bo', elo: 1000, isAI: false };
  assert.deepEqual(found, { matchId, opponentFound: true, aiOpponent: false, opponent });
  assert.equal((await refusal(ann.call('updateElo', { matchId })))[0], 'functions/failed-precondition');

  await moveOnce(matchId, ann, bo);
  const { you: loser } = await bo.sudoku.resign(matchId);
  const rated = await bo.call('updateElo', { matchId, winner: loser });

  assert.equal(rated[`player${loser}EloChange`], -16);
  assert.equal(rated.newElos[`player${3 - loser}`], 1016);
  assert.deepEqual(await ann.call('updateElo', { matchId }), rated);
  assert.equal((await refusal(ann.call('updateElo', { matchId: 'unknown' })))[0], 'functions/not-found');
  assert.equal(
    (await refusal(ann.call('matchmaking', { difficulty: 'gentle' })))[0],
    'functions/invalid-argument',
  );
});

test('createPrivateMatch and joinPrivateMatch seat one guest', async () => {
  const [ann, bo, cy] = [await player('Ann'), await player('Bo'), await player('Cy')];

  const { matchId, matchCode, deepLink } = await ann.call('createPrivateMatch', { difficulty: 'medium' });
  const join = (guest) => guest.call('joinPrivateMatch', { matchCode });

  assert.equal(deepLink, `sudokuduo://join/${matchCode}`);
  assert.deepEqual(await refusal(join(ann)), ['functions/failed-precondition', 'OWN_LOBBY']);
  assert.deepEqual(await join(bo), {
    matchId,
    difficulty: 'medium',
    host: { displayName: 'Ann', elo: 1000 },
  });
  assert.deepEqual(await refusal(join(cy)), ['functions/failed-precondition', 'LOBBY_FULL']);
  assert.equal(
    (await refusal(cy.call('joinPrivateMatch', { inviteCode: '000000' })))[0],
    'functions/not-found',
  );
  assert.equal((await refusal(cy.call('createPrivateMatch', {})))[0], 'functions/invalid-argument');
});

test('enterBoard sells squares once', async () => {
  const [ann, bo] = [await player('Ann'), await player('Bo')];
  const { boardId } = await host.board({ priceCents: 100 });
  for (const { uid } of [ann, bo])
    await host.admin.adjustBalance(uid, { amountCents: 250, reference: `gift-${uid}` });
  const enter = (buyer, selectedSquareIndexes, id = boardId) =>
    buyer.call('enterBoard', { boardId: id, selectedSquareIndexes });

  const { success, squares, balanceCents } = await enter(ann, [7, 23]);

  assert.deepEqual([success, squares.map(({ index }) => index), balanceCents], [true, [7, 23], 50]);
  await assert.rejects(enter(bo, [7, 8]), {
    code: 'functions/already-exists',
    details: { code: 'SQUARES_TAKEN', indexes: [7] },
  });
  assert.deepEqual(await refusal(enter(ann, [9])), ['functions/failed-precondition', 'INSUFFICIENT_BALANCE']);
  assert.equal((await refusal(enter(bo, [100])))[0], 'functions/invalid-argument');
  assert.equal((await refusal(enter(bo, [1], 'unknown')))[0], 'functions/not-found');
});

for (const [way, callable] of Object.entries(ways)) {
  test(`the requests of real apps are understood through ${way}`, async () => {
    const [ann, bo] = [await host.player('Ann'), await host.player('Bo')];
    const [asAnn, asBo] = [firebase(ann.token, callable), firebase(bo.token, callable)];
    await host.admin.importUser(ann.uid, { displayName: 'Ann Lee' });
    await host.admin.adjustBalance(ann.uid, { amountCents: 100, reference: 'gift' });
    const { boardId } = await host.board({ priceCents: 100 });

    await asAnn('enterBoard', { boardId, selectedNumber: 42, sweepstakesId: 'winter' });
    const lobby = await asAnn('createPrivateMatch', { difficulty: 'easy', displayName: 'Host Player' });
    const joined = await asBo('joinPrivateMatch', { inviteCode: lobby.inviteCode, displayName: '' });

    assert.deepEqual(await asAnn('getBoardUserSelections', { boardID: boardId }), { selectedIndexes: [42] });
    assert.equal(joined.host.displayName, 'Ann Lee');
    assert.equal((await bo.players.me()).displayName, 'Bo');
    assert.deepEqual(await refusal(asBo('enterBoard', { boardId, selectedNumber: 42 })), [
      'functions/already-exists',
      'SQUARES_TAKEN',
    ]);
  });
}
