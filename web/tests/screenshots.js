/** Retakes the pictures in docs/images from games played against a local host. */
import { resolve } from 'node:path';
import { sees, startStage } from './support/browser.js';
import { act, column, playSpades, startPlay, startSpades } from './support/screens.js';
import { spoiled, winningMoves } from './support/solver.js';

const { host, visitor, stop } = await startStage();
const SCREEN = { viewport: { width: 1100, height: 720 } };
const NAMES = [
  'Ines Duarte',
  'Kofi Mensah',
  'Lena Vogt',
  'Ravi Shah',
  'Yuki Abe',
  'Omar Haddad',
  'Clara Eze',
  'Sam Wren',
];

const save = (page, name) =>
  page.screenshot({ path: resolve(import.meta.dirname, `../../docs/images/${name}.png`) });

async function sudoku() {
  const [page, rival] = [await visitor('Maya Lind', SCREEN), await host.player('Theo Park')];
  const { matchId, matchCode } = await page.api.sudoku.createPrivateMatch({ difficulty: 'medium' });
  await rival.sudoku.joinPrivateMatch(matchCode);
  const [mine, theirs] = await Promise.all(
    [page.api, rival].map(async ({ sudoku }) => winningMoves(await sudoku.match(matchId))),
  );
  await host.advance(143);
  await page.api.sudoku.sendMoves(
    matchId,
    mine.filter((_, index) => index % 5 < 3),
  );
  await rival.sudoku.sendMoves(matchId, [
    spoiled(theirs[1]),
    ...theirs.filter((_, index) => index % 2 === 0),
  ]);

  await page.goto(`/#/sudoku/match/${matchId}`);
  for (const { row, col, value } of [mine[3], mine[8], mine[18], mine[13]]) {
    await page
      .getByRole('gridcell')
      .nth(row * 9 + col)
      .click();
    for (const digit of [value, ((value + 3) % 9) + 1]) await page.keyboard.press(`Shift+Digit${digit}`);
  }
  await page.locator(':focus').blur();
  await save(page, 'sudoku-duo');
}

async function playIntoThirdQuarter(gameId) {
  const score = { status: 'live', periodsCompleted: 2, home: [7, 10, 7], away: [3, 7, 7] };
  await host.admin.setScore(gameId, score);
  await host.advance(121);
}

async function squares() {
  const page = await visitor('Maya Lind', { viewport: { width: 1100, height: 830 }, colorScheme: 'dark' });
  const { boardId, gameId } = await host.board(
    { priceCents: 500 },
    { awayTeam: 'Harbor Herons', homeTeam: 'Ridge Foxes' },
  );
  const buyers = [page.api, ...(await Promise.all(NAMES.map((name) => host.player(name))))];
  const shuffled = Array.from({ length: 100 }, (_, index) => (index * index * 10 + index * 37) % 100);
  for (const [place, buyer] of buyers.entries()) {
    await host.admin.adjustBalance(buyer.uid, { amountCents: 10_000, reference: `deposit-${place}` });
    await buyer.squares.enterBoard(
      boardId,
      shuffled.filter((_, index) => index % buyers.length === place),
    );
  }
  await host.advance(1);
  await playIntoThirdQuarter(gameId);

  await page.goto(`/#/squares/board/${boardId}`);
  await sees(page, 'Now leading');
  await save(page, 'squares');
}

async function pool() {
  const page = await visitor('Maya Lind', { viewport: { width: 1280, height: 720 } });
  const teams = { awayTeam: 'Harbor Herons', homeTeam: 'Ridge Foxes' };
  const { gameId } = await host.board({ priceCents: 500 }, teams);
  const { code } = await host.pool(page.api, { name: 'Third floor’s big game', gameId });
  const names = [...NAMES, 'Maya Lind', 'Theo Park', 'Gran', 'Sam Okafor', 'Priya', 'Uncle Joe'];
  const shuffled = Array.from({ length: 93 }, (_, index) => (index * index * 10 + index * 37) % 100);
  for (const [place, name] of names.entries()) {
    const indexes = shuffled.filter((_, index) => index % names.length === place);
    await page.api.pools.take(code, indexes, { name });
  }
  await playIntoThirdQuarter(gameId);

  await page.goto(`/#/pools/tv/${code}`);
  await sees(page, 'Now leading');
  await save(page, 'pool');
}

async function memory() {
  const [page, partner] = [await visitor('Maya Lind', SCREEN), await host.player('Theo Park')];
  await partner.couples.join((await page.api.couples.invite()).code);
  let { puzzle } = await partner.memory.start({ whenBothOut: 'wait' });
  const faces = new Map();
  while (puzzle.matchedPairs < 3 || puzzle.currentPlayerId !== page.api.uid || !puzzle.turnExpiresAt) {
    if (!puzzle.turnExpiresAt) await host.advance(5 * 3600);
    ({ puzzle } = await partner.memory.state(puzzle.id));
    const hidden = puzzle.cards.filter(({ status }) => status === 'hidden').map(({ id }) => id);
    const pairs = hidden.map((one) =>
      hidden.filter((other) => faces.has(one) && faces.get(one) === faces.get(other)),
    );
    const unseen = hidden.filter((id) => !faces.has(id));
    const [card1Id, card2Id] = pairs.find(({ length }) => length === 2) ?? [
      unseen[0],
      unseen.at(unseen.length / 2),
    ];
    const mover = puzzle.currentPlayerId === partner.uid ? partner : page.api;
    const result = await mover.memory.move({
      puzzleId: puzzle.id,
      card1Id,
      card2Id,
      turnNumber: puzzle.turnNumber,
    });
    for (const { id, emoji } of result.flipped) faces.set(id, emoji);
    ({ puzzle } = result);
  }
  await host.advance(1500);

  await page.goto(`/#/memory/puzzle/${puzzle.id}`);
  await sees(page, 'Theo Park');
  await page.getByRole('gridcell', { name: 'face down' }).nth(3).click();
  await sees(page, 'Now find its twin.');
  await save(page, 'memory-flip');
}

async function fourInARow() {
  const [page, rival] = [await visitor('Maya Lind', SCREEN), await host.player('Theo Park')];
  const players = [page.api, rival];
  const matchId = await startPlay('four-in-a-row', players, { clock: { bankSeconds: 300 } });
  for (const [turn, column] of [3, 3, 2, 4, 4, 2, 3, 1, 5, 3, 4, 4, 2, 5, 1, 2].entries()) {
    await host.advance(4 + ((turn * 7) % 11));
    await act(players[turn % 2], 'four-in-a-row', matchId, { column });
  }

  await page.goto(`/#/play/four-in-a-row/match/${matchId}`);
  await column(page, 6).hover();
  await save(page, 'four-in-a-row');
}

async function goofspiel() {
  const page = await visitor('Maya Lind', { viewport: { width: 1100, height: 740 }, colorScheme: 'dark' });
  const players = [page.api, await host.player('Theo Park'), await host.player('Ines Duarte')];
  const matchId = await startPlay('goofspiel', players, { seats: 4, bots: 1 });
  for (let round = 0; round < 6; round++) {
    for (const [seat, player] of players.entries()) {
      const { state } = await player.play('goofspiel').match(matchId);
      const wanted = state.prize + ((seat + round) % 3) * 2 - 1;
      const card = state.hands[seat].find((card) => card >= wanted) ?? state.hands[seat].at(-1);
      if (round < 5 || seat === 1) await act(player, 'goofspiel', matchId, { card });
    }
  }
  await host.advance(12);

  await page.goto(`/#/play/goofspiel/match/${matchId}`);
  await sees(page, 'Round 6 of 13');
  await save(page, 'goofspiel');
}

async function spades() {
  const page = await visitor('Maya Lind', { viewport: { width: 1100, height: 740 } });
  const table = [page.api];
  for (const name of ['Theo Park', 'Ines Duarte', 'Kofi Mensah']) table.push(await host.player(name));
  const matchId = await startSpades(table);
  // Into the second hand, to a trick that waits for Maya.
  let view = await playSpades(table, matchId, 56 + 4 + 3);
  while (view.turn !== 0 || view.trick.length < 2) view = await playSpades(table, matchId, 1);
  await host.advance(9);

  await page.goto(`/#/play/spades/match/${matchId}`);
  await page.locator('.held [aria-disabled=false]').first().click();
  await save(page, 'spades');
}

try {
  for (const game of [sudoku, squares, pool, memory, fourInARow, goofspiel, spades]) await game();
} finally {
  await stop();
}
