/**
 * What play would cost on AWS. It plays through the JavaScript client, and prices the local host's meter.
 * Units are the same in a debug build. Needs `cargo build`, and `npm ci` in web.
 * Name sections, such as `spades`, to run only those.
 */
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { winningMoves } from '../../web/tests/support/solver.js';
import { meteredHost } from './metered-host.js';
import { bill } from './prices.js';
import * as ranked from './ranked-match.js';

const { WebSocket } = createRequire(import.meta.resolve('../../web/package.json'))('ws');

/** A figure is the mean of as many matches as take this many moves. */
const MOVES_TO_MEASURE = 400;
/** Each player opens the app once for every five matches. */
const VISITS_A_SEAT = 1 / 5;
/**
 * At a match a second, four functions check tokens. Each is taken to have five warm instances, which
 * fetch the signing key every five minutes.
 */
const KEY_FETCHES_A_MATCH = (4 * 5) / 300;

/** The first visit of a day, by a player whose lists fill their pages. */
async function visits(host) {
  const parlor = await host.player();
  for (let played = 0; played < 20; played++) {
    const { matchId } = await parlor.sudoku.findMatch({ difficulty: 'easy', waitSeconds: 0 });
    await parlor.sudoku.sendMoves(matchId, winningMoves(await parlor.sudoku.match(matchId)).slice(0, 1));
    await parlor.sudoku.resign(matchId);
  }
  await host.advance(24 * 3600);

  const used = await host.measure(async () => {
    for (const file of ['/', '/app/service-worker.js']) await (await fetch(host.origin + file)).text();
    await parlor.auth.refresh();
    await parlor.players.me();
    await parlor.players.notifications({ limit: 20 });
    await parlor.sudoku.matches({ limit: 20 });
    await parlor.couples.mine();
    await ranked.disconnect(await ranked.connect(parlor));
  });
  return bill(
    'The visits that go with one seat of 10,000 matches',
    { ...used, megabytes: 256 },
    10_000 * VISITS_A_SEAT,
  );
}

async function pingingPlayer(host) {
  let latest;
  class Socket extends WebSocket {
    constructor(url) {
      super(url);
      latest = this;
    }
  }
  const parlor = await host.player(undefined, { WebSocket: Socket });
  return Object.assign(parlor, { ping: () => latest.send('{"action":"ping"}') });
}

/** By players who have played before, so that their leaderboard entries exist and must be moved. */
async function matches(host, game) {
  const tables = [];
  while (tables.length * game.moves < MOVES_TO_MEASURE) {
    tables.push(await Promise.all(Array.from({ length: game.seats }, () => pingingPlayer(host))));
  }
  let pings;
  const playAll = async (which) => {
    for (const players of tables) pings = await ranked.playRanked(host, which, players);
  };
  await playAll(game.shorter ?? game);

  const used = await host.measure(() => playAll(game), tables.length);
  const unmetered = { pings, socketMinutes: game.seats * game.minutes, keyFetches: KEY_FETCHES_A_MATCH };
  return bill(`10,000 ${game.title}`, { ...used, ...unmetered, megabytes: 256 }, 10_000);
}

async function board(host) {
  const buyers = [];
  while (buyers.length < 100) {
    const buyer = await host.player();
    await host.admin.adjustBalance(buyer.uid, { amountCents: 100_000, reference: `deposit-${buyer.uid}` });
    buyers.push(buyer);
  }
  const used = await host.measure(async () => {
    const { boardId, gameId } = await host.board({ priceCents: 100 });
    for (const [index, { squares }] of buyers.entries()) {
      await squares.board(boardId);
      await squares.enterBoard(boardId, [index]);
      await host.advance(0);
    }
    await host.advance(3600);
    for (const periodsCompleted of [1, 2, 3, 4]) {
      const status = periodsCompleted === 4 ? 'final' : 'live';
      const [home, away] = [7, 3].map((points) => Array(periodsCompleted).fill(points));
      await host.admin.setScore(gameId, { status, periodsCompleted, home, away });
      await host.advance(180);
    }
    assert.equal((await buyers[0].squares.board(boardId)).status, 'closed');
  });
  const title = '1,000 boards, each looked at and bought by 100 players, drawn, and paid four times';
  bill(title, { ...used, megabytes: 1024 }, 1000);
}

async function puzzle(host) {
  const partners = [await host.player(), await host.player()].sort((a, b) => (a.uid < b.uid ? -1 : 1));
  await partners[1].couples.join((await partners[0].couples.invite()).code);
  const used = await host.measure(async () => {
    for (let turn = 0; turn < 6; turn++) {
      const { memory } = partners[turn % 2];
      const { id, cards, turnNumber } = (await memory.start()).puzzle;
      const [first, second] = cards.filter(({ status }) => status === 'hidden');
      await memory.move({ puzzleId: id, card1Id: first.id, card2Id: second.id, turnNumber });
      await host.advance(30 * 60);
    }
  });
  bill('10,000 Memory Flip puzzles of six moves, loaded before each', { ...used, megabytes: 256 }, 10_000);
}

async function idleMonth(host) {
  const title =
    'An idle month, with every schedule taken to run each minute, before the secret, alarms and dashboard';
  bill(title, { ...(await host.measureSweeps()), megabytes: 512 }, 30 * 24 * 60);
}

async function onNewHost(section, ...args) {
  const host = await meteredHost();
  try {
    return await section(host, ...args);
  } finally {
    await host.stop();
  }
}

const GAMES = {
  sudoku: ranked.SUDOKU,
  'four-in-a-row': ranked.FOUR_IN_A_ROW,
  goofspiel: ranked.GOOFSPIEL,
  spades: ranked.SPADES,
};
const OTHERS = { board, puzzle, idle: idleMonth };
const SECTIONS = Object.keys({ ...GAMES, ...OTHERS });

let forVisits;
for (const name of process.argv.length > 2 ? process.argv.slice(2) : SECTIONS) {
  assert(SECTIONS.includes(name), `There is no section ${name}: choose from ${SECTIONS.join(', ')}.`);
  if (name in GAMES) {
    forVisits ??= await onNewHost(visits);
    const total = await onNewHost(matches, GAMES[name]);
    console.log(`  With their visits $${(total + GAMES[name].seats * forVisits).toFixed(3)}`);
  } else {
    await onNewHost(OTHERS[name]);
  }
}
