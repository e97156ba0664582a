import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Parlor, verifyPoolDraw } from '../../client/src/index.js';
import { startHost } from '../support/host.js';
import { BEFORE_A_POLL, follow } from '../support/watching.js';

const host = await startHost();
after(host.stop);

/** A pool of two players and someone offline, drawn with 93 squares empty. */
async function drawnPool(options) {
  const [ann, bo] = [await host.player('Ann'), await host.player('Bo')];
  const { code } = await host.pool(ann, options);
  await ann.pools.take(code, [0, 41, 99]);
  await bo.pools.take(code, [7, 8]);
  await ann.pools.take(code, [9, 50], { name: 'Gran' });
  return ann.pools.draw(code);
}

/** The checks that fail once a copy of the pool has been changed. */
async function failures(pool, tamper) {
  const copy = structuredClone(pool);
  tamper(copy);
  return Object.entries(await verifyPoolDraw(copy)).flatMap(([check, holds]) => (holds ? [] : check));
}

test('every kind of draw checks out', async () => {
  for (const unsold of ['rollover', 'deal']) {
    for (const newNumbersEachPeriod of [false, true]) {
      const pool = await drawnPool({ unsold, newNumbersEachPeriod });

      assert.equal(pool.squares.length, unsold === 'deal' ? 100 : 7);
      assert.deepEqual(await verifyPoolDraw(pool), {
        ok: true,
        seedMatches: true,
        numbersMatch: true,
        dealMatches: true,
      });
    }
  }
});

test('a draw still checks out after a name is corrected and a player removed', async () => {
  const [ann, bo] = [await host.player('Ann'), await host.player('Bo')];
  const { code } = await host.pool(ann, { unsold: 'deal' });
  await bo.pools.take(code, [7]);
  await ann.pools.take(code, [9], { name: 'Grna' });
  await ann.pools.draw(code);

  await ann.pools.rename(code, { name: 'Grna', newName: 'Gran' });
  const pool = await ann.pools.remove(code, { uid: bo.uid });

  assert.equal(pool.squares[9].name, 'Gran');
  assert.equal((await verifyPoolDraw(pool)).ok, true);
});

test('a changed commitment, number or holder fails the check', async () => {
  const pool = await drawnPool();
  const numbers = ['ok', 'numbersMatch'];

  assert.deepEqual(await failures(pool, (it) => (it.drawCommitment = it.drawSeed)), ['ok', 'seedMatches']);
  assert.deepEqual(await failures(pool, (it) => it.numbers.away.reverse()), numbers);
  assert.deepEqual(await failures(pool, (it) => (it.squares[0].holder = it.squares[1].holder)), numbers);
  assert.deepEqual(await failures(pool, (it) => (it.squares[0].index = 1)), numbers);
  assert.deepEqual(
    await failures(pool, (it) => it.squares.push({ ...it.squares[0], index: 1, dealt: true })),
    ['ok', 'dealMatches'],
  );
  await assert.rejects(verifyPoolDraw({ ...pool, drawSeed: null }), { code: 'FAILED_PRECONDITION' });
});

test('so does a changed deal, or a later period’s numbers', async () => {
  const pool = await drawnPool({ unsold: 'deal', newNumbersEachPeriod: true });
  const { name, holder } = pool.squares[0];
  const { index } = pool.squares.find((square) => square.dealt && square.holder !== holder);
  const deal = ['ok', 'dealMatches'];

  assert.deepEqual(await failures(pool, (it) => Object.assign(it.squares[index], { name, holder })), deal);
  assert.deepEqual(await failures(pool, (it) => (it.squares[index].name = name)), deal);
  assert.deepEqual(await failures(pool, (it) => it.squares.splice(index, 1)), deal);
  assert.deepEqual(await failures(pool, (it) => it.numbersByPeriod.q3.home.reverse()), [
    'ok',
    'numbersMatch',
  ]);
});

test('a pool whose first answer is lost is created once', async () => {
  let losses = 1;
  const lossy = async (url, init) => {
    const response = await fetch(url, init);
    if (url.endsWith('/api/pools') && losses-- > 0) throw new TypeError('Lost');
    return response;
  };
  const ann = await host.player('Ann', { fetch: lossy });

  const { poolId } = await host.pool(ann);

  assert.deepEqual(
    (await ann.pools.mine()).items.map((pool) => pool.poolId),
    [poolId],
  );
});

test('the link is enough to read a pool, and to watch it', async (t) => {
  const { code, poolId } = await host.pool(await host.player('Ann'));
  const stranger = new Parlor({ origin: host.origin, WebSocket: null });

  assert.equal((await stranger.pools.get(code)).isHost, false);
  await assert.rejects(stranger.pools.get(poolId), { code: 'NOT_FOUND' });
  const { view } = await new Promise((resolve) => {
    const watcher = stranger.watchPool(code, resolve);
    t.after(() => watcher.stop());
  });
  assert.equal(view.poolId, poolId);
});

test('watchPool follows picks, a new code and a listed game', BEFORE_A_POLL, async (t) => {
  const [ann, bo] = [await host.player('Ann'), await host.player('Bo')];
  const { gameId } = await host.board({ priceCents: 100 });
  const { code, poolId } = await host.pool(ann, { gameId });
  await bo.pools.take(code, [1]);
  const until = follow(t, (onChange) => bo.watchPool(code, onChange));
  await until(({ you }) => you === 'Bo');

  await ann.pools.take(code, [2]);
  await until(({ squares }) => squares.length === 2);
  const replaced = await ann.pools.replaceCode(code);
  await until((pool) => pool.code === replaced.code);
  await ann.pools.draw(poolId);
  await until(({ status }) => status === 'drawn');
  await host.admin.setScore(gameId, { status: 'live', periodsCompleted: 0, home: [7], away: [3] });
  await until(({ leading }) => leading?.square === '37');
});

test('a refresh token signs a second device in, and a wrong one changes nothing', async () => {
  const [phone, laptop] = [await host.player('Ann'), await host.player('Bo')];
  const { code } = await host.pool(phone);
  const { refreshToken } = await phone.auth.current();

  await assert.rejects(laptop.auth.restore(`${refreshToken}x`), { code: 'UNAUTHENTICATED' });
  assert.equal((await laptop.players.me()).displayName, 'Bo');
  await laptop.auth.restore(refreshToken);

  for (const device of [phone, laptop]) assert.equal((await device.pools.get(code)).isHost, true);
});
