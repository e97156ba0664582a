/** A new AWS account runs ten functions at once, and the gateway refuses an eleventh. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { setTimeout as think } from 'node:timers/promises';
import { press, sees, startStage } from '../support/browser.js';
import { act, cell, movePuzzle, pair, type } from '../support/screens.js';
import { winningMoves } from '../support/solver.js';

const { host, visitor, story, stop } = await startStage({}, ['--concurrency', '10']);
after(stop);

/** Far quicker than a person. */
const THINK_MS = 150;
const THROTTLED = /status of 503|Unexpected response code: 503/;

async function people(count) {
  const all = [];
  for (let made = 0; made < count; made++) all.push(await host.player(`Player ${made}`));
  return all;
}

/** Everyone searches at once. Gives each match's id and its players. */
async function meet(everyone, search) {
  const matches = new Map();
  for (const [index, { matchId }] of (await Promise.all(everyone.map(search))).entries()) {
    matches.set(matchId, [...(matches.get(matchId) ?? []), everyone[index]]);
  }
  assert.deepEqual(
    [...matches.values()].map(({ length }) => length),
    Array(everyone.length / 2).fill(2),
  );
  return [...matches];
}

async function race([matchId, players]) {
  const fill = async ({ sudoku }) => {
    for (const move of winningMoves(await sudoku.match(matchId))) {
      await think(THINK_MS);
      await sudoku.sendMoves(matchId, [move]);
    }
  };
  await Promise.all(players.map(fill));
  return (await players[0].sudoku.match(matchId)).status;
}

/** Each player takes the first action that is open to them, until the match is over. */
async function playOut(game, [matchId, players]) {
  for (;;) {
    for (const player of players) {
      const { status, legalActions } = await player.play(game).match(matchId);
      if (status !== 'active') return status;
      await think(THINK_MS);
      if (legalActions.length > 0) await act(player, game, matchId, legalActions[0]);
    }
  }
}

async function flip(couple) {
  await pair(...couple);
  const { puzzle } = await couple[0].memory.start();
  for (let moves = 0; moves < 4; moves++) await think(THINK_MS).then(() => movePuzzle(couple, puzzle.id));
}

test(
  'a dozen people play every game at once, and nobody is given an error',
  story(async (t) => {
    const dozen = await people(12);
    for (const person of dozen) t.after(person.watchPushes(() => {}).stop);
    const patient = { waitSeconds: 25, allowBot: false };
    const { boardId } = await host.board({ priceCents: 1 });
    const { code } = await host.pool(dozen[0]);
    for (const { uid } of dozen) await host.admin.adjustBalance(uid, { amountCents: 1, reference: uid });

    const races = await meet(dozen, ({ sudoku }) => sudoku.findMatch({ difficulty: 'easy', ...patient }));
    // Any sooner, and the winners would be flagged as too fast.
    await host.advance(10);
    assert.deepEqual(await Promise.all(races.map(race)), Array(6).fill('completed'));
    for (const game of ['four-in-a-row', 'goofspiel']) {
      const matches = await meet(dozen, ({ play }) => play(game).findMatch(patient));
      const endings = await Promise.all(matches.map((match) => playOut(game, match)));
      assert.deepEqual(endings, Array(6).fill('completed'));
    }
    await Promise.all(races.map(([, couple]) => flip(couple)));
    await Promise.all(dozen.map(({ squares }, index) => squares.enterBoard(boardId, [index])));
    await Promise.all(dozen.map(({ pools }, index) => pools.take(code, [index])));

    await host.advance(60);
    for (const { players } of dozen) assert.equal((await players.me()).onlineStats.gamesPlayed, 1);
    const { throttles, requests, deadLetters } = await host.meter();
    t.diagnostic(JSON.stringify({ requests, throttles }));
    assert.equal(deadLetters, 0);
  }),
);

test(
  'the app loads and plays while a dozen others wait for opponents',
  story(async () => {
    const waiting = await people(12);
    // No two have both the same level and ratings close enough to be paired.
    for (const [index, { uid }] of waiting.entries()) {
      await host.admin.adjustRating(uid, { amount: 700 * (1 + (index % 4)), reference: 'apart' });
    }
    const searches = waiting.map(({ sudoku }, index) =>
      sudoku.findMatch({
        difficulty: ['medium', 'hard', 'expert'][index % 3],
        waitSeconds: 25,
        allowBot: false,
      }),
    );
    const [page, bo] = [await visitor('Ann'), await host.player('Bo')];
    page.expected = THROTTLED;

    await page.goto('/#/sudoku');
    await page.getByRole('radio', { name: 'Easy' }).check();
    const found = bo.sudoku.findMatch({ difficulty: 'easy', waitSeconds: 25, allowBot: false });
    await press(page, 'Find an opponent');
    await sees(page, 'Ranked · Easy');
    const [move] = winningMoves(await page.api.sudoku.match((await found).matchId));
    await type(page, move);

    await cell(page, move, `${move.value}$`).waitFor();
    for (const { sudoku } of waiting) await sudoku.cancelSearch();
    for (const { matchId } of await Promise.all(searches)) assert.equal(matchId, null);
  }),
);
