import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, test } from 'node:test';
import { WebSocket } from 'ws';
import { Parlor, isParlorError } from '../../client/src/index.js';
import { newContract } from '../support/contract.js';
import { startHost } from '../support/host.js';

const host = await startHost();
after(host.stop);

/** Two partners and their puzzle, the one whose turn it is first. */
async function partners(options) {
  const [ann, bo] = [await host.player('Ann', options), await host.player('Bo', options)];
  await bo.couples.join((await ann.couples.invite()).code);
  const { puzzle, isMyTurn } = await ann.memory.start();
  return { mover: isMyTurn ? ann : bo, waiter: isMyTurn ? bo : ann, puzzleId: puzzle.id };
}

test('errors bring the details that the document gives their codes, in both envelopes', async () => {
  const { fetch, faults } = newContract();
  const operator = (token) => new Parlor({ origin: host.origin, getToken: () => token, fetch }).admin;
  const [admin, cashier] = [operator(host.operatorToken), operator(await host.operator('cy', 'cashier'))];
  const refused = (call, code, ...fields) =>
    assert.rejects(call, (error) => {
      assert.ok(isParlorError(error, code), `${error.code} is not ${code}`);
      assert.deepEqual(Object.keys(error.details).sort(), fields);
      return true;
    });
  const { mover: ann, waiter: bo, puzzleId } = await partners({ fetch });

  const turn = ['currentPlayerId', 'turnExpiresAt', 'turnNumber'];
  await refused(ann.memory.flip({ puzzleId }), 'MISSING_FIELDS', 'fields');
  await refused(bo.memory.flip({ puzzleId, cardId: 'card_0' }), 'NOT_YOUR_TURN', ...turn);
  await refused(ann.memory.flip({ puzzleId, cardId: 'card_0', turnNumber: 9 }), 'STALE_TURN', ...turn);
  await refused(ann.memory.flip({ puzzleId, cardId: 'joker' }), 'INVALID_CARDS');
  await ann.memory.flip({ puzzleId, cardId: 'card_0' });
  await refused(ann.memory.flip({ puzzleId, cardId: 'card_1' }), 'INVALID_CARDS', 'pendingCardId');

  const { boardId } = await host.board({ priceCents: 100 });
  await refused(ann.squares.enterBoard(boardId, [7]), 'INSUFFICIENT_BALANCE', 'balanceCents', 'neededCents');
  for (const { uid } of [ann, bo]) await admin.adjustBalance(uid, { amountCents: 100, reference: 'gift' });
  await ann.squares.enterBoard(boardId, [7]);
  await refused(bo.squares.enterBoard(boardId, [7]), 'SQUARES_TAKEN', 'indexes');
  await refused(ann.players.deleteAccount(), 'FAILED_PRECONDITION', 'boardIds');
  await refused(bo.players.deleteAccount(), 'FAILED_PRECONDITION', 'balanceCents');

  const { matchId, matchCode } = await ann.sudoku.createPrivateMatch({ difficulty: 'easy' });
  await refused(ann.sudoku.joinPrivateMatch(matchCode), 'OWN_LOBBY');
  await bo.sudoku.joinPrivateMatch(matchCode);
  const { reportId } = await bo.sudoku.report(matchId);
  await admin.closeReport(reportId, { outcome: 'actioned' });
  await refused(admin.closeReport(reportId, { outcome: 'dismissed' }), 'ALREADY_EXISTS', 'outcome');
  await refused(cashier.reports(), 'PERMISSION_DENIED', 'permission', 'role');
  await admin.suspend(ann.uid, { reason: 'Rude' });
  await refused(ann.sudoku.practice({ difficulty: 'easy' }), 'SUSPENDED', 'reason', 'until');

  assert.deepEqual(faults, []);
});

test('a socket sends every message of the document, and each as it says', { timeout: 60_000 }, async (t) => {
  const { document, check, faults } = newContract();
  const { schemas } = document.components;
  const unseen = new Set(
    schemas.SocketMessage.oneOf
      .flatMap(({ $ref }) => schemas[$ref.split('/').pop()].oneOf)
      .map(({ properties }) => properties.type.enum[0]),
  );
  const { mover: ann, puzzleId } = await partners();
  const post = async (path, headers) => {
    const init = { method: 'POST', headers: { Authorization: `Bearer ${ann.token}`, ...headers } };
    return (await fetch(host.origin + path, init)).json();
  };
  const { url, socketId } = await post('/api/realtime/ticket');
  const socket = new WebSocket(url);
  t.after(() => socket.close());
  socket.on('message', (text) => {
    const message = JSON.parse(text);
    check('SocketMessage', message);
    unseen.delete(message.type);
  });
  await once(socket, 'open');
  const causes = async (type, act) => {
    await act();
    while (unseen.has(type)) await once(socket, 'message');
  };
  const { boardId, gameId } = await host.board({ priceCents: 1 });
  const whileWatching = (act) => async () => {
    await host.advance(1);
    await post(`/api/boards/${boardId}/watch`, { 'X-Socket-Id': socketId });
    await act();
  };

  check('SocketRequest', { action: 'ping' });
  await causes('pong', () => socket.send('{"action": "ping"}'));
  await causes('error', () => socket.send('hello'));
  await causes('puzzle', () => ann.memory.flip({ puzzleId, cardId: 'card_0' }));
  await causes('match', async () =>
    ann.sudoku.resign((await ann.sudoku.practice({ difficulty: 'easy' })).matchId),
  );
  await causes('play', () => ann.play('four-in-a-row').create({ bots: 1 }));
  await causes('profile', () => host.admin.renameUser(ann.uid, { displayName: 'Anna' }));
  await causes('wallet', () => host.admin.adjustBalance(ann.uid, { amountCents: 1, reference: 'gift' }));
  await causes(
    'board',
    whileWatching(() => ann.squares.enterBoard(boardId, [7])),
  );
  await causes(
    'game',
    whileWatching(() => host.admin.setScore(gameId, { status: 'postponed' })),
  );
  await causes('pool', async () => {
    const { code } = await host.pool(ann);
    await post(`/api/pools/${code}/watch`, { 'X-Socket-Id': socketId });
    await ann.pools.take(code, [7]);
  });

  // None of Parlor's games has a view that is too large to push. `tests/system/play/long.rs` plays one that has.
  assert.deepEqual([...unseen], ['play_changed']);
  check('SocketMessage', { type: 'play_changed', game: 'tally', matchId: 'm', version: 2 });
  assert.deepEqual(faults, []);
});

test('a field, code or message that the document lacks is noticed, and so is a missing field', () => {
  const { check, faults } = newContract();
  const taken = { success: false, error: 'SQUARES_TAKEN', message: 'Taken.', indexes: [7] };
  check('ErrorBody', taken);
  assert.deepEqual(faults, []);

  check('ErrorBody', { ...taken, owner: 'ann' });
  check('ErrorBody', { ...taken, indexes: undefined });
  check('ErrorBody', { ...taken, error: 'BOARD_FULL' });
  check('ErrorBody', { success: false, error: 'NOVEL', message: 'New.' });
  check('SocketMessage', { type: 'novel' });
  check('SocketMessage', { type: 'board', board_id: 'b' });

  assert.equal(faults.length, 6);
});

test('isParlorError is false for other errors and other codes', async () => {
  const error = await new Parlor({ origin: host.origin }).players.me().catch((error) => error);

  assert.ok(isParlorError(error) && isParlorError(error, 'NETWORK', 'UNAUTHENTICATED'));
  assert.ok(!isParlorError(error, 'NETWORK'));
  assert.ok(!isParlorError(Object.assign(new Error(), { code: 'NETWORK' }), 'NETWORK'));
});
