import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fakeWorld } from '../support/fakes.js';
import { startHost } from '../support/host.js';

test('the parts of an export are joined, list by list', async (t) => {
  const part = (documents, transactions, cursor) => ({
    documents,
    wallet: { balanceCents: 5, transactions },
    couple: null,
    cursor,
  });
  const parts = {
    '': part([[1], [2]], [], 'a b'),
    '?cursor=a%20b': part([[3]], ['x'], 'c'),
    '?cursor=c': part([], ['y'], null),
  };
  const world = fakeWorld(t, { 'GET /api/me/export': ({ search }) => parts[search] });

  assert.deepEqual(await world.client().players.exportData(), part([[1], [2], [3]], ['x', 'y'], null));
});

test('an export too large for one answer has every document once, and the ledger', async (t) => {
  const host = await startHost();
  t.after(host.stop);
  const { uid, players } = await host.player('Ann');
  const names = Array.from({ length: 50 }, (_, index) => `save-${index + 10}`);
  for (const name of names) await players.putDocument(name, 'x'.repeat(60_000));
  await host.admin.adjustBalance(uid, { amountCents: 100, reference: 'gift' });

  const { documents, wallet } = await players.exportData();

  assert.deepEqual(documents.map(({ name }) => name).sort(), names);
  assert.deepEqual(
    wallet.transactions.map(({ reference }) => reference),
    ['gift'],
  );
});

test('calls that overlap share one export, and a seventh is refused with the time to wait', async (t) => {
  const host = await startHost();
  t.after(host.stop);
  const { players } = await host.player('Ann');

  for (let count = 0; count < 6; count++) await Promise.all([players.exportData(), players.exportData()]);

  await assert.rejects(
    players.exportData(),
    ({ code, retryAfterMs }) => code === 'RESOURCE_EXHAUSTED' && retryAfterMs > 3_000_000,
  );
});
