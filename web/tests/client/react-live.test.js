/** The hooks that the example app does not use, against a local host. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Parlor } from '../../client/src/index.js';
import * as hooks from '../../client/src/react/index.js';
import { mount } from '../support/hooks.js';
import { startHost } from '../support/host.js';
import { moveOnce } from '../support/solver.js';
import { BEFORE_A_POLL } from '../support/watching.js';

const host = await startHost();
after(host.stop);

/** Mounts a hook, and waits until pushes reach it. */
async function live(t, parlor, useHook) {
  const mounted = mount(parlor, useHook);
  t.after(mounted.unmount);
  await mounted.until(({ connection }) => connection === 'live');
  return mounted;
}

test(
  'a purchase shows on the board and in the wallet, and the draw in the inbox',
  BEFORE_A_POLL,
  async (t) => {
    const [ann, { boardId }] = [await host.player('Ann'), await host.board({ priceCents: 1 })];
    const heard = [];
    const board = await live(t, ann, () => hooks.useBoard(boardId));
    const wallet = await live(t, ann, hooks.useWallet);
    const inbox = await live(t, ann, () => hooks.useInbox({ onNotification: ({ id }) => heard.push(id) }));
    await host.admin.adjustBalance(ann.uid, { amountCents: 150, reference: 'gift' });

    await board.current.enter([...Array(100).keys()]);

    await board.until(({ view }) => view.squares.length === 100);
    await wallet.until(({ view }) => view?.balanceCents === 50);
    const { view } = await inbox.until(({ view }) => view?.items.some((item) => item.boardId === boardId));
    await inbox.until(() => heard.length > 0);
    assert.equal(new Set(heard).size, heard.length);
    assert.ok(view.unreadCount > 0);
    await host.advance(0);
    await inbox.current.markAllRead();
    await inbox.until(({ view }) => view.unreadCount === 0);
  },
);

test('a pool is followed, and picked from, past a change of its code', BEFORE_A_POLL, async (t) => {
  const [ann, bo] = [await host.player('Ann'), await host.player('Bo')];
  const { code } = await host.pool(ann);
  const pool = await live(t, bo, () => hooks.usePool(code));
  await pool.current.take([7, 8]);

  const replaced = await ann.pools.replaceCode(code);
  await pool.until(({ view }) => view.code === replaced.code);
  await pool.current.release([8]);

  const { view } = await pool.until(({ view }) => view.squares.length === 1);
  assert.equal(view.squares[0].index, 7);
});

test(
  'a table is seated and started, and a visitor who is nobody hears its steps',
  BEFORE_A_POLL,
  async (t) => {
    const ann = await host.player('Ann');
    const { matchId } = await ann.play('goofspiel').create({ seats: 4 });
    const heard = { player: [], spectator: [] };
    const noting = (who) => ({ onStep: ({ number }) => heard[who].push(number) });
    const table = await live(t, ann, () => hooks.usePlayMatch('goofspiel', matchId, noting('player')));
    await table.until(({ match }) => match);
    await table.current.setSeat(2, 'me');
    await table.current.start({ fillWithBots: true });
    const { url } = await table.current.openToSpectators();

    const nobody = new Parlor({ origin: host.origin });
    const stands = mount(nobody, () => hooks.useSpectator(url, noting('spectator')));
    t.after(stands.unmount);
    await stands.until(({ match }) => match);
    await table.current.act({ card: 1 });

    await stands.until(({ match }) => match.logLength === 7);
    assert.deepEqual(heard, { player: [1, 2, 3, 4, 5, 6, 7], spectator: [4, 5, 6, 7] });
    assert.deepEqual([table.current.match.you, table.current.clockMs(2)], [2, 0]);
    assert.equal(await nobody.auth.current(), null);
  },
);

test('a Memory Flip move reaches the partner', BEFORE_A_POLL, async (t) => {
  const pair = [await host.player('Ann'), await host.player('Bo')];
  await pair[1].couples.join((await pair[0].couples.invite()).code);
  const { puzzle } = await pair[0].memory.start();
  if (puzzle.currentPlayerId !== pair[0].uid) pair.reverse();
  const mover = await live(t, pair[0], () => hooks.usePuzzle(puzzle.id));
  const partner = await live(t, pair[1], () => hooks.usePuzzle(puzzle.id));
  const [first, second] = puzzle.cards.map(({ id }) => id);

  assert.ok((await mover.current.flip(first)).card.emoji);
  await Promise.all([mover.current.move(first, second), mover.current.move(first, second)]);

  await partner.until(({ view }) => view.moves.length > 0);
  assert.equal((await pair[0].memory.state(puzzle.id)).moves.length, 1);
});

test('the player shows a new name, and a new rating', BEFORE_A_POLL, async (t) => {
  const [ann, bo] = [await host.player('Ann'), await host.player('Bo')];
  const me = await live(t, ann, () => ({ ...hooks.usePlayer(), connection: hooks.useConnection() }));
  const { elo } = me.current.player.onlineStats;

  await me.current.rename('Annie');
  await me.until(({ player }) => player.displayName === 'Annie');
  const search = ({ sudoku }) => sudoku.findMatch({ difficulty: 'easy', allowBot: false, waitSeconds: 20 });
  const [{ matchId }] = await Promise.all([ann, bo].map(search));
  await moveOnce(matchId, ann, bo);
  await bo.sudoku.resign(matchId);

  await me.until(({ player }) => player.onlineStats.elo > elo);
});

test('the player follows a sign-in by code, and a sign-out from elsewhere', BEFORE_A_POLL, async (t) => {
  const [ann, phone] = [await host.player('Ann'), await host.player('Bo')];
  const mounted = mount(phone, () => ({ ...hooks.usePlayer(), connection: hooks.useConnection() }));
  t.after(mounted.unmount);
  await mounted.until(({ player }) => player?.displayName === 'Bo');

  await phone.auth.signInWithCode((await ann.auth.createDeviceCode()).url);
  await mounted.until(({ player, connection }) => player?.displayName === 'Ann' && connection === 'live');
  await ann.sessions.endOthers();

  assert.equal((await mounted.until(({ isSignedOut }) => isSignedOut)).player, null);
});
