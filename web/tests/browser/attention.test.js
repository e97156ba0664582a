/** Nothing is lost without a warning, and no question or result says what is not so. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE, follow, inspect, loadFully, press, sees, startStage, wake } from '../support/browser.js';
import {
  act,
  cell,
  column,
  loses,
  movePuzzle,
  pair,
  startMatch,
  startPlay,
  type,
  warns,
} from '../support/screens.js';
import { moveOnce, winningMoves } from '../support/solver.js';

const { host, visitor, passTime, story, stop } = await startStage();
after(stop);

const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };
const OFFLINE = /ERR_INTERNET_DISCONNECTED|WebSocket/;
const DAILY = { clock: { perTurnSeconds: 86_400 } };

/** Waits for the header to show this, and not only to count it. */
const isTold = (page, text) => page.locator('.attention').getByText(text).waitFor();

const players = (...names) => Promise.all(names.map((name) => host.player(name)));

test(
  'a claim is answered from the inbox, and the player is told who waits',
  story(async () => {
    const [ann, bo] = [await visitor('Ann', SMALL), await host.player('Bo')];
    const matchId = await startMatch(bo, ann.api);
    await ann.goto('/#/inbox');
    await isTold(ann, 'Sudoku Duo match under way with Bo.');
    await host.advance(61);

    const answered = ann.waitForResponse('**/here');
    await bo.sudoku.claim(matchId);
    await answered;
    await host.advance(61);

    assert.equal((await bo.sudoku.match(matchId)).status, 'active');
    await isTold(ann, 'Bo tried to claim your Sudoku Duo match.');
    await inspect(ann);
  }),
);

test(
  'a friend who joins is shown over a practice match, whose board stays where it was',
  story(async () => {
    const [ann, bo] = [await visitor('Ann', SMALL), await host.player('Bo')];
    const practice = await ann.api.sudoku.practice({ difficulty: 'easy' });
    await ann.goto(`/#/sudoku/match/${practice.matchId}`);
    const keypad = ann.getByRole('group', { name: 'Keypad' });
    const before = await keypad.boundingBox();

    const matchId = await startMatch(ann.api, bo);

    await isTold(ann, 'Bo has joined your Sudoku Duo match.');
    assert.deepEqual(await keypad.boundingBox(), before);
    await follow(ann, 'Return');
    await ann.waitForURL(`**/${matchId}`);
  }),
);

test(
  'moves that were sent after the end are reported on any page, and then in the result',
  story(async () => {
    const [ann, bo] = [await visitor('Ann', SMALL), await host.player('Bo')];
    ann.expected = OFFLINE;
    const matchId = await startMatch(ann.api, bo);
    const moves = winningMoves(await ann.api.sudoku.match(matchId)).slice(0, 3);
    await ann.goto(`/#/sudoku/match/${matchId}`);
    await cell(ann, moves[0]).waitFor();
    await ann.context().setOffline(true);
    for (const move of moves) await type(ann, move);
    await isTold(ann, 'You are offline. 3 moves will be sent later, if the match is still on.');
    await follow(ann, 'Parlor');
    await host.advance(61);
    await bo.sudoku.claim(matchId);
    await host.advance(61);

    await ann.context().setOffline(false);

    await isTold(ann, '3 Sudoku Duo moves came too late to count.');
    await ann.reload();
    await follow(ann, 'Result');
    await sees(ann, 'You were away, and Bo claimed the win.');
    await sees(ann, '3 moves of yours came after the end, and did not count.');
    await inspect(ann);
    await ann.goBack();
    await sees(ann, 'Pull up a chair.');
    await loses(ann, 'too late');
  }),
);

test(
  'a second device shows a long turn whose news was read on the first, and a clock that is running out comes first',
  story(async () => {
    const [ann, bo] = [await visitor('Ann', SMALL), await host.player('Bo')];
    await loadFully(ann, '/');
    await ann.goto('about:blank');
    await startPlay('goofspiel', [bo, ann.api], DAILY);
    await host.advance(0);
    await ann.api.players.markAllRead();
    await ann.goto('/');
    await isTold(ann, /^(23:59:\d\d|1d 0h) It is your turn in Goofspiel with Bo/);

    const four = await startPlay('four-in-a-row', [bo, ann.api]);
    await act(bo, 'four-in-a-row', four, { column: 0 });
    await startMatch(bo, ann.api);
    await press(ann, '+2: show all notices');
    await warns(ann, 'Goofspiel', 'Sudoku Duo', 'Four in a Row');
    await press(ann, 'Close');
    await passTime(ann, 40);

    await ann
      .locator('.attention .bad')
      .getByText(/^0:[12]\d It is your turn in Four in a Row/)
      .waitFor();
    await follow(ann, /^Play$/);
    await sees(ann, 'If time runs out, you lose the match');
  }),
);

test(
  'whoever runs out of time at a table of three is told, and finds the match in their list',
  story(async () => {
    const [ann, others] = [await visitor('Ann'), await players('Bo', 'Cy')];
    const matchId = await startPlay('goofspiel', [ann.api, ...others], DAILY);
    await ann.goto('/#/play/goofspiel');
    await sees(ann, 'Under way');
    await host.advance(3600);
    for (const other of others) await act(other, 'goofspiel', matchId, { card: 1 });

    await host.advance(23 * 3600 + 1);

    await isTold(ann, 'You ran out of time at Goofspiel, and a bot plays your seat.');
    await wake(ann);
    await follow(ann, /Away$/);
    await sees(ann, 'A bot is playing for you');
    await sees(ann, 'Played for you: bid');
    for (const other of others) await other.play('goofspiel').resign(matchId);
    await sees(ann, /You ran out of time\. .Bo. and .Cy. resigned\./);
  }),
);

test(
  'closing a lobby as a friend joins forfeits nothing, in any game',
  story(async () => {
    const [ann, bo] = [await visitor('Ann'), await host.player('Bo')];
    const closeAsBoJoins = async (address, join) => {
      await ann.goto(address);
      await ann.route('**/leave-lobby', (route) => join().then(() => route.continue()), { times: 1 });
      await press(ann, 'Close the lobby');
      await isTold(ann, 'Too late to');
    };

    const duel = await ann.api.sudoku.createPrivateMatch({ difficulty: 'easy' });
    await closeAsBoJoins(`/#/sudoku/match/${duel.matchId}`, () => bo.sudoku.joinPrivateMatch(duel.matchCode));
    await ann.getByRole('group', { name: 'Keypad' }).waitFor();
    const four = await ann.api.play('four-in-a-row').create();
    await closeAsBoJoins(`/#/play/four-in-a-row/match/${four.matchId}`, () => bo.play.join(four.code));
    await column(ann, 1).waitFor();

    assert.equal((await bo.sudoku.match(duel.matchId)).status, 'active');
    assert.equal((await bo.play('four-in-a-row').match(four.matchId)).status, 'active');
  }),
);

test(
  'a guest on another page is told that the lobby has closed',
  story(async () => {
    const [ann, bo] = [await visitor('Ann'), await host.player('Bo')];
    const { matchId, code } = await bo.play('goofspiel').create({ seats: 3 });
    await ann.api.play.join(code);
    await ann.goto('/#/inbox');
    await isTold(ann, 'Your Goofspiel lobby is waiting for players.');

    await bo.play('goofspiel').leaveLobby(matchId);

    await ann.getByRole('main').getByText('The Goofspiel lobby that you joined closed').waitFor();
    await loses(ann, 'is waiting for players');
  }),
);

test(
  'holding Enter drops one disc, however fast the bot replies',
  story(async () => {
    const ann = await visitor('Ann');
    const four = ann.api.play('four-in-a-row');
    const { matchId } = await four.create({ bots: 1 });
    await ann.goto(`/#/play/four-in-a-row/match/${matchId}`);
    await column(ann, 1).focus();

    await ann.keyboard.down('Enter');
    await ann.locator('.four .theirs').waitFor();
    await ann.locator('.four [aria-disabled=false]').first().waitFor();
    await ann.keyboard.down('Enter');
    await ann.keyboard.up('Enter');

    assert.equal(await ann.locator('.four .mine').count(), 1);
    assert.equal((await four.match(matchId)).n, 1);
  }),
);

test(
  'the question before resigning follows those who resign first, and its answer comes true',
  story(async () => {
    const [ann, others] = [await visitor('Ann', SMALL), await players('Bo', 'Cy', 'Di')];
    const matchId = await startPlay('goofspiel', [ann.api, ...others], DAILY);
    await ann.goto(`/#/play/goofspiel/match/${matchId}`);
    await press(ann, 'Resign');
    await warns(ann, 'You come 4th of 4, and a bot plays your seat.');

    await others[0].play('goofspiel').resign(matchId);
    await warns(ann, 'You come 3rd of 4, and a bot plays your seat.');
    await others[1].play('goofspiel').resign(matchId);
    await warns(ann, 'You come 2nd of 4, and the match ends.');
    await inspect(ann);
    await ann.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();

    await sees(ann, 'You came 2nd');
    await sees(ann, /You, .Bo., and .Cy. resigned\./);
  }),
);

test(
  'a resignation that was to be free is asked again if the rival moves as it is sent',
  story(async () => {
    const [ann, bo] = [await visitor('Ann'), await host.player('Bo')];
    ann.expected = /status of 409/;
    const search = (client) => client.sudoku.findMatch({ difficulty: 'easy', allowBot: false });
    const [{ matchId }] = await Promise.all([search(ann.api), search(bo)]);
    await moveOnce(matchId, ann.api);
    await ann.goto(`/#/sudoku/match/${matchId}`);
    await press(ann, 'Resign');
    await warns(ann, 'It is not rated');
    await ann.route('**/resign?*', (route) => moveOnce(matchId, bo).then(() => route.continue()), {
      times: 1,
    });

    await ann.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();

    await warns(ann, 'Your rating falls by 16.');
    assert.equal((await bo.sudoku.match(matchId)).status, 'active');
    await ann.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
    await sees(ann, 'You resigned.');
  }),
);

test(
  'a countdown follows the server’s clock, on a device whose own is two minutes slow',
  story(async () => {
    const [ann, bo] = [await visitor('Ann'), await host.player('Bo')];
    const matchId = await startPlay('four-in-a-row', [ann.api, bo], { clock: { perTurnSeconds: 29 } });
    const { serverTime } = await bo.play('four-in-a-row').match(matchId);
    await ann.clock.setSystemTime(Date.parse(serverTime) - 120_000);

    await ann.goto('/');

    await ann
      .locator('.attention .bad')
      .getByText(/^0:\d\d$/)
      .waitFor();
  }),
);

test(
  'the countdown of a turn in Memory Flip follows the server’s clock too',
  story(async () => {
    const pages = [await visitor('Ann'), await visitor('Ann')];
    await pair(pages[0].api, pages[1].api);
    const { puzzle } = await pages[0].api.memory.start();
    const mover = pages.find(({ api }) => api.uid === puzzle.currentPlayerId);
    await host.advance(5 * 3600 - 50);
    await mover.clock.setSystemTime(Date.parse(puzzle.turnExpiresAt) - 10 * 60_000);

    await mover.goto('/');

    await isTold(mover, /^0:\d\d It is your turn in Memory Flip/);
  }),
);

test(
  'a turn that was played offline is not taken for sent',
  story(async () => {
    const [ann, bo] = [await visitor('Ann', SMALL), await host.player('Bo')];
    ann.expected = OFFLINE;
    const matchId = await startPlay('four-in-a-row', [ann.api, bo], DAILY);
    await ann.goto(`/#/play/four-in-a-row/match/${matchId}`);
    await column(ann, 1).waitFor();
    await ann.context().setOffline(true);

    await column(ann, 1).tap();

    await isTold(ann, 'You are offline. Your move may not be in.');
    await ann.context().setOffline(false);
    await isTold(ann, 'Your move did not get through. Play it again.');
    await column(ann, 1).tap();
    await sees(ann, /Waiting for .Bo/);
    await loses(ann, 'did not get through');
  }),
);

test(
  'a draw on time names the two whose clocks ran out, and the third as having resigned',
  story(async () => {
    const [ann, others] = [await visitor('Ann'), await players('Bo', 'Cy')];
    const matchId = await startPlay('goofspiel', [ann.api, ...others], DAILY);
    await others[1].play('goofspiel').resign(matchId);
    await host.advance(86_401);

    await ann.goto(`/#/play/goofspiel/match/${matchId}`);

    await sees(ann, 'A draw');
    await sees(ann, /You and .Bo. ran out of time\. .Cy. resigned\./);
  }),
);

test(
  'a lapsed turn of Memory Flip is mentioned until the next move, and no longer',
  story(async () => {
    const pages = [await visitor('Ann'), await visitor('Ann')];
    const clients = pages.map(({ api }) => api);
    await pair(...clients);
    const { puzzle } = await clients[0].memory.start();
    const late = pages.find(({ api }) => api.uid === puzzle.currentPlayerId);
    await late.api.memory.flip({ puzzleId: puzzle.id, cardId: puzzle.cards[0].id, turnNumber: 1 });
    await host.advance(5 * 3600 + 1);
    await late.goto(`/#/memory/puzzle/${puzzle.id}`);
    await sees(late, 'Your turn ran out');

    await movePuzzle(clients, puzzle.id);

    await loses(late, 'ran out');
  }),
);

test(
  'the tabs hold any number of games: the last few, and the way to all of them',
  story(async () => {
    const ann = await visitor('Ann', SMALL);
    const play = Array.from({ length: 32 }, (_, nth) => ({
      game: `game-${nth}`,
      name: `The Long Game of Number ${nth}`,
      module: null,
    }));
    const config = await (await fetch(`${host.origin}/app/config.json`)).json();
    const crowded = {
      ...config,
      play: [...play, ...config.play],
      games: [...config.games, ...play.map(({ game }) => game)],
    };
    await ann.route('**/app/config.json', (route) => route.fulfill({ json: crowded }));
    ann.expected = /status of 404/;
    await ann.goto('/');
    await sees(ann, 'Pull up a chair.');
    await wake(ann);
    const tabs = ann.getByRole('navigation', { name: 'Games' });

    for (const name of ['The Long Game of Number 31', 'Goofspiel']) {
      await tabs.getByRole('link', { name: 'All games' }).click();
      await ann.getByRole('main').getByRole('link', { name }).click();
      await tabs.locator('[aria-current]', { hasText: name }).waitFor();
    }

    for (const width of [320, 390, 840, 1200]) {
      await ann.setViewportSize({ width, height: 700 });
      const boxes = await Promise.all(
        (await ann.locator('.top nav a:visible').all()).map((a) => a.boundingBox()),
      );
      const edges = boxes.flatMap(({ x, width }) => [Math.ceil(x), Math.floor(x + width)]);
      assert.deepEqual(
        edges,
        edges.toSorted((a, b) => a - b),
      );
      assert.ok(edges.at(-1) <= width && boxes.length >= 5, `at ${width}: ${edges}`);
    }
  }),
);
