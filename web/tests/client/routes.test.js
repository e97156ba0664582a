import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { WebSocket } from 'ws';
import { Parlor, paginate, verifyDraw } from '../../client/src/index.js';
import { byName } from '../support/accounts.js';
import { fakePhone } from '../support/authenticator.js';
import { newContract } from '../support/contract.js';
import { startHost } from '../support/host.js';
import { winningMoves } from '../support/solver.js';

/** What `paginate` yields, as an array. */
async function all(list) {
  const items = [];
  for await (const item of paginate(list)) items.push(item);
  return items;
}

const uids = (players) => players.map(({ uid }) => uid);

test('the client reaches every route in the OpenAPI document, and each answers as it says', async (t) => {
  const host = await startHost();
  t.after(host.stop);
  const contract = newContract();
  const called = [];
  const spy = (url, init) => {
    called.push(`${init.method} ${new URL(url).pathname}`);
    return contract.fetch(url, init);
  };
  const [ann, bo] = [await host.player('Ann', { fetch: spy }), await host.player('Bo', { fetch: spy })];
  const { admin } = new Parlor({ origin: host.origin, getToken: () => host.operatorToken, fetch: spy });

  await t.test('Sudoku Duo, with a push over a real socket', async (t) => {
    const { matchId, inviteUrl, matchCode } = await ann.sudoku.createPrivateMatch({ difficulty: 'easy' });
    assert.equal((await bo.sudoku.previewInvite(matchCode)).host.displayName, 'Ann');
    const seen = new EventTarget();
    const watcher = ann.watchMatch(matchId, () => seen.dispatchEvent(new Event('change')));
    t.after(() => watcher.stop());
    const until = (holds) =>
      new Promise((resolve) => seen.addEventListener('change', () => holds(watcher.state) && resolve()));
    await until(({ connection }) => connection === 'live');
    await Promise.all([
      until(({ match }) => match.status === 'active'),
      bo.sudoku.joinPrivateMatch(inviteUrl),
    ]);

    const [move] = winningMoves(await bo.sudoku.match(matchId));
    assert.deepEqual((await bo.sudoku.sendMoves(matchId, [move])).results, [{ outcome: 'correct' }]);
    assert.equal((await bo.sudoku.here(matchId)).you, 2);
    await assert.rejects(ann.sudoku.claim(matchId), { code: 'OPPONENT_NOT_IDLE' });
    assert.equal((await bo.sudoku.leaveLobby(matchId)).status, 'active');
    assert.equal((await bo.sudoku.previewResignation(matchId)).place, 2);
    assert.equal((await bo.sudoku.resign(matchId)).result.winner, 1);
    assert.equal((await bo.sudoku.rematch(matchId)).matchId, null);
    await bo.sudoku.withdrawRematch(matchId);
    assert.equal((await ann.sudoku.match(matchId)).rematch, null);
    assert.equal((await bo.sudoku.updateElo(matchId)).player1EloChange, 0);
    assert.equal((await bo.sudoku.cancelSearch()).matchId, null);
    assert.equal((await ann.sudoku.findMatch({ difficulty: 'easy', waitSeconds: 0 })).aiOpponent, true);
    assert.equal((await ann.sudoku.practice({ difficulty: 'easy', personality: 'cautious' })).type, 'ai');
    assert.equal((await ann.sudoku.aiProfile()).personality, 'cautious');
    assert.equal((await all((page) => ann.sudoku.matches({ ...page, limit: 2 }))).length, 3);
  });

  await t.test('People', async () => {
    assert.deepEqual(uids((await ann.people.list()).items), [bo.uid]);
    const { matchId, matchCode } = await ann.sudoku.createPrivateMatch({ difficulty: 'hard' });
    assert.equal((await ann.people.invite(bo.uid, matchCode)).game, 'sudoku');
    assert.equal((await bo.people.block(ann.uid)).displayName, 'Ann');
    await assert.rejects(bo.sudoku.joinPrivateMatch(matchCode), { code: 'BLOCKED' });
    assert.deepEqual(uids((await admin.userBlocks(bo.uid)).items), [ann.uid]);
    await bo.people.unblock(ann.uid);
    assert.deepEqual((await bo.people.blocks()).items, []);
    await ann.sudoku.leaveLobby(matchId);
  });

  await t.test('Squares', async () => {
    const startTime = new Date(Date.now() + 3_600_000).toISOString();
    const { gameId } = await admin.createGame({ homeTeam: 'Foxes', awayTeam: 'Herons', startTime });
    const { boardId } = await admin.createBoard({ gameId, priceCents: 1 });
    const spare = await admin.createBoard({ gameId, priceCents: 1 });
    assert.equal((await admin.previewCancellation(spare.boardId)).totalCents, 0);
    await admin.cancelBoard(spare.boardId);
    await admin.postScoreboard({ events: [] });
    assert.equal(
      (await admin.adjustBalance(ann.uid, { amountCents: 100, reference: 'gift' })).balanceCents,
      100,
    );
    await ann.squares.enterBoard(boardId, [...Array(100).keys()]);
    await host.advance(1);
    assert.equal(
      (await verifyDraw(await ann.squares.board(boardId), await ann.squares.soldSquares(boardId))).ok,
      true,
    );
    await admin.setScore(gameId, { status: 'live', periodsCompleted: 1, home: [7], away: [3] });
    await host.advance(121);

    const corrected = { status: 'live', periodsCompleted: 1, home: [7], away: [6] };
    assert.deepEqual((await admin.previewScore(gameId, corrected)).disputedPeriods, ['q1']);
    await admin.setScore(gameId, corrected);
    assert.equal((await admin.previewResolution(gameId, { pay: true })).changes.length, 1);
    assert.equal((await admin.resolveDispute(gameId)).disputed, false);
    assert.deepEqual(uids((await admin.dispute(gameId)).items[0].periods[0].paid), [ann.uid]);
    assert.deepEqual((await ann.squares.games({ status: 'live' })).items, [await ann.squares.game(gameId)]);
    assert.deepEqual((await ann.squares.boards(gameId)).items.map(({ status }) => status).sort(), [
      'active',
      'refunded',
    ]);
    assert.equal((await bo.squares.lookAtBoard(boardId)).squares.length, 100);
    assert.equal((await all(ann.squares.mySquares)).length, 100);
    assert.equal((await ann.squares.wins()).items[0].square, '37');
    assert.equal((await ann.squares.wallet()).balanceCents, 25);
    assert.equal((await admin.user(ann.uid)).balanceCents, 25);
    assert.deepEqual((await admin.userTransactions(ann.uid)).items, (await ann.squares.transactions()).items);
    assert.ok('cursor' in (await admin.audit()));
  });

  await t.test('office pools', async () => {
    const [cy, di] = [await host.player('Host', { fetch: spy }), await host.player('Friend', { fetch: spy })];
    const first = await host.pool(cy, { payReversed: true, newNumbersEachPeriod: true, note: 'Cash' });
    const { code, poolId } = await cy.pools.replaceCode(first.code);
    assert.ok((await di.pools.qr(code)).url.endsWith(`/pools/${code}`));
    await di.pools.take(code, [1, 2]);
    await cy.pools.take(code, [3], { name: 'Gran' });
    const namesake = cy.pools.take(code, [4], { name: 'gran', newPerson: true });
    await assert.rejects(namesake, { code: 'POOL_NAME_TAKEN', details: { name: 'Gran' } });
    assert.equal((await di.pools.release(code, [2])).potCents, 1000);
    assert.equal((await cy.pools.markPaid(code, { name: 'Gran' })).people[1].paid, true);
    const renamed = await cy.pools.rename(code, { name: 'Gran', newName: 'Granny' });
    assert.equal(renamed.people[1].name, 'Granny');
    assert.equal((await cy.pools.lock(code)).locked, true);
    assert.equal((await cy.pools.draw(code)).status, 'drawn');
    await cy.pools.setScore(code, { status: 'live', periodsCompleted: 1, home: [7], away: [3] });
    assert.equal((await di.pools.lookAt(code)).winners.q1.square, '37');
    assert.equal((await di.pools.get(poolId)).you, 'Friend');
    assert.equal((await all(di.pools.mine)).length, 1);
    assert.deepEqual(await di.pools.mute(code), { muted: true });
    assert.deepEqual(await di.pools.getMute(poolId), { muted: true });
    const { reportId } = await di.pools.report(code, { category: 'name' });
    assert.equal((await admin.closeReport(reportId, { outcome: 'dismissed' })).matchId, poolId);
    assert.equal((await cy.pools.cancel(code)).status, 'cancelled');
    assert.notEqual((await cy.pools.remove(code, { uid: di.uid })).code, code);
    assert.equal((await admin.userPools(cy.uid)).items[0].poolId, poolId);
    assert.equal((await admin.pool(poolId)).code, null);
    await admin.deletePool(poolId, { reason: 'Rude' });
    await assert.rejects(cy.pools.get(code), { code: 'NOT_FOUND' });
  });

  await t.test('Memory Flip', async () => {
    assert.equal(await ann.couples.mine(), null);
    assert.equal((await bo.couples.join((await ann.couples.invite()).code)).partnerName, 'Ann');
    const { puzzle, isMyTurn } = await ann.memory.start();
    const { memory } = isMyTurn ? ann : bo;
    const [turn, [first, second]] = [{ puzzleId: puzzle.id, turnNumber: 1 }, puzzle.cards];

    const { card } = await memory.flip({ ...turn, cardId: first.id });
    const { flipped } = await memory.move({ ...turn, card1Id: first.id, card2Id: second.id });

    assert.equal(flipped[0].emoji, card.emoji);
    assert.equal((await memory.state(puzzle.id)).myFlipsRemaining, 4);
    assert.equal((await memory.puzzles()).items[0].turnNumber, 2);
    assert.equal((await memory.timeoutCheck()).timedOutPuzzles, 0);
    await ann.couples.leave();
    assert.equal(await bo.couples.mine(), null);
  });

  await t.test('a table’s seats, and its spectators', async () => {
    const [mine, theirs] = [ann.play('spades'), bo.play('spades')];
    const stranger = new Parlor({ origin: host.origin, fetch: spy });
    assert.equal((await stranger.play('spades').details()).settings.target, 500);
    const { matchId, code } = await mine.create({ seats: 4, open: true });
    assert.equal((await theirs.tables()).items[0].code, code);
    assert.equal((await bo.play.join(code, { seat: 1 })).you, 1);
    assert.equal((await theirs.setSeat(matchId, 3, { occupant: 'me' })).you, 3);
    const { logLength } = await mine.start(matchId, { fillWithBots: true });
    assert.equal((await theirs.returnToSeat(matchId)).players[3].isAway, false);

    const { url } = await theirs.openToSpectators(matchId);
    assert.deepEqual((await stranger.play.spectatorView(url)).state.hand, []);
    assert.equal((await stranger.play.spectatorReplay(url)).items.length, logLength);
    assert.equal((await mine.closeToSpectators(matchId)).spectatorUrl, null);
    await assert.rejects(stranger.play.spectatorView(url), { code: 'NOT_FOUND' });
    assert.deepEqual((await mine.resign(matchId)).result.outcomes, ['loss', 'win', 'loss', 'win']);
  });

  await t.test('turn-based games, with a push over a real socket', async (t) => {
    const [mine, theirs] = [ann.play('goofspiel'), bo.play('goofspiel')];
    assert.ok((await ann.play.games()).items.some(({ game }) => game === 'goofspiel'));
    const { matchId, code, inviteUrl } = await mine.create({ seats: 3, clock: { bankSeconds: 600 } });
    assert.equal((await bo.play.previewInvite(code)).host, 'Ann');
    await assert.rejects(mine.start(matchId), { code: 'NOT_ENOUGH_PLAYERS' });
    assert.equal((await bo.play.join(inviteUrl)).you, 1);
    const seen = new EventTarget();
    const watcher = mine.watch(matchId, () => seen.dispatchEvent(new Event('change')));
    t.after(() => watcher.stop());
    const until = (holds) =>
      new Promise((resolve) => seen.addEventListener('change', () => holds(watcher.state) && resolve()));
    await until(({ connection }) => connection === 'live');
    await watcher.start();

    assert.equal((await watcher.act({ card: 13 })).state.yourBid, 13);
    assert.deepEqual((await mine.matches({ myTurn: true })).items, []);
    await Promise.all([
      until(({ match }) => match.state.rounds.length === 1),
      theirs.act(matchId, { n: 0, action: { card: 1 } }),
    ]);
    assert.equal((await theirs.leaveLobby(matchId)).status, 'active');
    assert.equal((await theirs.previewResignation(matchId)).endsMatch, true);
    assert.ok((await bo.play.unfinished()).items.some((match) => match.matchId === matchId));
    assert.deepEqual((await theirs.resign(matchId)).result.places, [1, 2]);
    assert.equal((await theirs.replay(matchId)).items[0].action.card, 13);
    assert.equal((await theirs.rematch(matchId)).matchId, null);
    await theirs.withdrawRematch(matchId);
    assert.equal((await mine.match(matchId)).rematch, null);
    await admin.closeReport((await mine.report(matchId)).reportId, { outcome: 'dismissed' });
    assert.equal((await admin.playMatch(matchId)).log.length, 3);
    assert.equal((await admin.playReplay(matchId, { seat: 1 })).items.length, 3);
    assert.equal((await admin.userPlayMatches(bo.uid, 'goofspiel')).items[0].matchId, matchId);

    assert.equal((await mine.cancelSearch()).matchId, null);
    const { matchId: ranked } = await mine.findMatch({ waitSeconds: 0 });
    await mine.act(ranked, { n: 0, action: { card: 1 } });
    await mine.resign(ranked);
    await host.advance(61);
    assert.deepEqual(uids((await theirs.leaderboard()).items), [ann.uid]);
    assert.equal((await mine.rank()).rank, 1);

    assert.equal((await admin.annulMatch(ranked)).game, 'goofspiel');
    assert.equal((await mine.match(ranked)).annulled, true);
    const outage = { from: '2020-01-01T00:00Z', until: '2020-01-01T01:00Z' };
    assert.deepEqual((await admin.previewAnnulments(outage)).items, []);
    assert.deepEqual((await admin.annulTimeouts(outage)).items, []);
    assert.equal((await admin.matchRatings(ranked)).annulled, true);
  });

  await t.test('operators', async () => {
    const eve = await host.player('Éve', { fetch: spy });
    const { matchId, matchCode } = await eve.sudoku.createPrivateMatch({ difficulty: 'easy' });
    const victim = await host.player('Flo', { fetch: spy });
    await victim.sudoku.joinPrivateMatch(matchCode);
    const { reportId } = await victim.sudoku.report(matchId, { category: 'name' });

    assert.deepEqual(await all((page) => admin.findUsers('eve', page)).then(uids), [eve.uid]);
    assert.deepEqual(uids((await admin.reports()).items[0].players), [eve.uid]);
    assert.equal((await admin.match(matchId)).gameState.solution, null);
    assert.equal((await admin.suspend(eve.uid, { reason: 'Rude' })).suspension.reason, 'Rude');
    await assert.rejects(eve.sudoku.practice({ difficulty: 'easy' }), { code: 'SUSPENDED' });
    assert.equal((await admin.userMatches(eve.uid)).items[0].result.reason, 'forfeit');
    assert.equal((await admin.unsuspend(eve.uid, { reason: 'Appeal' })).suspension, undefined);
    assert.equal((await admin.renameUser(eve.uid, { displayName: 'Gus', locked: true })).nameLocked, true);
    assert.equal((await admin.adjustRating(eve.uid, { amount: -16, reference: matchId })).applied, -16);
    await admin.closeReport(reportId, { outcome: 'actioned' });
    assert.equal((await admin.report(reportId)).status, 'actioned');
    assert.deepEqual((await admin.userPuzzles(eve.uid)).items, []);

    const { boardId } = await host.board({ priceCents: 0, prizeCents: 100, guestsAllowed: true });
    await eve.squares.enterBoard(boardId, [7]);
    assert.deepEqual(await eve.squares.myIndexes(boardId), [7]);
    assert.deepEqual((await admin.userEntries(eve.uid)).items[0].indexes, [7]);
    assert.deepEqual(uids((await admin.boardEntries(boardId)).items), [eve.uid]);
    assert.deepEqual((await admin.voidEntry(boardId, { uid: eve.uid })).board.selected_indexes, []);

    assert.match(JSON.stringify(await admin.exportUser(eve.uid)), /"displayName":"Gus"/);
    await admin.deleteUser(eve.uid, { reason: 'Asked' });
    const lines = (await admin.log({ subject: eve.uid })).items.filter(({ reason }) => reason);
    assert.deepEqual(
      lines.map(({ action, reason }) => `${action}: ${reason}`),
      ['player.delete: Asked', 'player.unsuspend: Appeal', 'player.suspend: Rude'],
    );
    assert.equal((await admin.stats({ days: 2 })).days.length, 2);
    assert.equal((await admin.me()).role, 'admin');
    await admin.revokeOperator('sam', { reason: 'Left' });
    assert.ok((await admin.operators()).items.find(({ name }) => name === 'sam').revokedAt);
  });

  await t.test('a check of the stack', async (t) => {
    const socket = new WebSocket((await admin.prepareCheck('one')).socketUrl);
    t.after(() => socket.close());
    await once(socket, 'open');

    const [[answer]] = await Promise.all([once(socket, 'message'), admin.startCheck('one')]);

    assert.deepEqual(Object.keys(JSON.parse(answer)).sort(), ['function', 'via']);
  });

  await t.test('devices, and passkeys as a native app uses them', async () => {
    const origin = byName(host.origin);
    const [laptop, tablet] = [1, 2].map(() => new Parlor({ origin, fetch: spy, cookie: true }));
    const { uid } = await laptop.auth.signIn({ displayName: 'Flo', label: 'Laptop' });
    const { url, code } = await laptop.auth.createDeviceCode();
    assert.equal((await tablet.auth.previewDeviceCode(url)).displayName, 'Flo');
    const { sessionId } = await tablet.auth.signInWithCode(code, { label: 'Tablet' });
    const listed = (await laptop.sessions.list()).items.map(({ label, current }) => `${label} ${current}`);
    assert.deepEqual(listed.sort(), ['Laptop true', 'Tablet false']);
    await laptop.sessions.end(sessionId);
    await assert.rejects(tablet.auth.refresh(), { code: 'UNAUTHENTICATED' });

    const { create, get } = fakePhone(origin);
    const passkey = await laptop.passkeys.add({ create, label: 'Phone' });
    assert.deepEqual((await laptop.passkeys.list()).items, [passkey]);
    assert.equal((await tablet.auth.signInWithPasskey({ get })).uid, uid);
    assert.equal((await tablet.sessions.endOthers()).signedOut, 1);
    await tablet.passkeys.remove(passkey.passkeyId);
    assert.equal((await admin.userSessions(uid)).passkeys, 0);
    assert.equal((await admin.signOutUser(uid, { reason: 'Stolen' })).signedOut, 1);
    await tablet.auth.signOut({ endSession: true });
    assert.notEqual((await tablet.auth.signIn()).uid, uid);
  });

  await t.test('players', async () => {
    const { players } = ann;
    await ann.health();
    assert.equal((await ann.auth.refresh()).uid, ann.uid);
    await assert.rejects(ann.auth.link('not a token'), { transient: false });
    assert.equal((await players.rename('Anna')).displayName, (await players.me()).displayName);
    const { etag } = await players.putDocument('settings', { sound: true });
    assert.deepEqual(await players.getDocument('settings'), { value: { sound: true }, etag });
    await players.putDocument('settings', { sound: false }, { etag });
    await assert.rejects(players.deleteDocument('settings', { etag }), { transient: false });
    assert.equal((await players.markRead((await players.notifications()).items[0].id)).isRead, true);
    await players.markAllRead();
    assert.equal((await players.notifications()).unreadCount, 0);
    assert.match(JSON.stringify(await players.exportData()), /"sound":false/);

    const device = await ann.devices.register('pixel:8', 'token');
    await ann.devices.mute(['winnings']);
    assert.deepEqual(await ann.devices.list(), { items: [device], muted: ['winnings'] });
    await ann.devices.remove('pixel:8');
    assert.deepEqual((await ann.devices.list()).items, []);

    const onlineStats = { elo: 1500, gamesPlayed: 1, wins: 1, losses: 0, draws: 0 };
    await admin.importUser('cy', { displayName: 'Cy', onlineStats });
    await admin.importUser('di', { displayName: 'Di' });
    await admin.importCouple('cy-di', { user1Id: 'cy', user2Id: 'di' });
    const batches = [
      await admin.importPlayers({ players: [{ uid: 'di', balanceCents: 250 }] }),
      await admin.importCouples({ couples: [{ coupleId: 'cy-di', user1Id: 'cy', user2Id: 'di' }] }),
    ];
    assert.deepEqual(
      batches.map(({ results }) => results[0].status),
      ['imported', 'unchanged'],
    );
    await host.advance(61);
    assert.equal((await players.leaderboard()).items[0].displayName, 'Cy');
    assert.equal((await bo.players.rank()).rank, null);
    await bo.players.deleteAccount();
    assert.equal(await bo.auth.current(), null);
  });

  assert.deepEqual(contract.faults, []);
  const { paths } = contract.document;
  const routes = Object.entries(paths)
    .filter(([path]) => !/^\/($|(play\/)?join\/|pools\/|app\/|client\/|\.well-known\/|openapi)/.test(path))
    .flatMap(([path, methods]) => Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`));
  const isCalled = (route) =>
    called.some((call) => new RegExp(`^${route.replace(/{\w+}/g, '[^/]+')}$`).test(call));
  assert.ok(routes.includes('POST /enterBoard'));
  assert.deepEqual(
    routes.filter((route) => !isCalled(route)),
    [],
  );
});
