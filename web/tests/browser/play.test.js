/** The pages that every turn-based game gets, and the two drawings. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { MARKUP, PHONE, follow, inspect, press, sees, startStage, wake } from '../support/browser.js';
import { act, column, loses, startPlay, unlockConsole, warns } from '../support/screens.js';

const { host, visitor, story, stop } = await startStage();
after(stop);

const FOUR = 'four-in-a-row';
const matchPage = (game, matchId) => `/#/play/${game}/match/${matchId}`;

test(
  'two friends play Four in a Row from an invite link, replay it, and play again',
  story(async () => {
    const [ann, bo] = [await visitor(MARKUP), await visitor(null, PHONE)];
    await ann.goto('/');
    await follow(ann, 'Four in a Row');
    await ann.getByLabel('Clock').selectOption('5 minutes each, plus 5 seconds a turn');
    await inspect(ann);
    await press(ann, 'Invite a friend');
    await bo.goto(await ann.getByLabel('Invite link').inputValue());
    await sees(bo, 'invites you to Four in a Row');
    await bo.getByLabel('Your name').fill('Bo');
    await press(bo, 'Join the match');

    for (let turn = 0; turn < 3; turn++) {
      await column(ann, 4).click();
      await column(bo, 1).click();
    }
    await sees(ann, 'Bo played column 1, row 3.');
    await inspect(bo);
    await ann.keyboard.press('4');
    await sees(ann, 'You won!');
    await sees(bo, 'You lost');
    await inspect(ann);

    await follow(bo, 'Replay');
    await press(bo, 'Previous move');
    await column(bo, 4, 'from the bottom: theirs, theirs, theirs$').waitFor();
    await bo.goBack();
    await press(bo, 'Rematch');
    await press(ann, 'Accept the rematch');
    await sees(bo, 'Your turn');
    await column(ann, 4, 'empty').waitFor();
  }),
);

test(
  'a host starts Goofspiel with those present, and a bid stays face down until all are in',
  story(async () => {
    const [ann, bo] = [await visitor('Ann', PHONE), await host.player(MARKUP)];
    await ann.goto('/#/play/goofspiel');
    await ann.getByLabel('Players').selectOption('4');
    await ann.getByLabel('Bots among them').selectOption('1');
    await press(ann, 'Invite friends');
    const { matchId } = await bo.play.join(await ann.getByLabel('Invite link').inputValue());
    await sees(ann, 'Waiting for 1 more player');
    await inspect(ann);
    await press(ann, 'Start with 3 players');
    await sees(ann, 'Round 1 of 13');

    await act(bo, 'goofspiel', matchId, { card: 13 });
    await ann.getByRole('img', { name: 'Has bid' }).nth(1).waitFor();
    await press(ann, 'Bid 1');
    await sees(ann, 'Round 2 of 13');
    await ann.getByRole('button', { name: 'Bid 1', exact: true, disabled: true }).waitFor();
    await inspect(ann);

    await press(ann, 'Resign');
    await warns(ann, 'a bot plays your seat');
    await ann.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
    await sees(ann, 'You resigned');
    await sees(ann, 'A bot, for you: bid');
    await bo.play('goofspiel').resign(matchId);
    await sees(ann, 'You came 3rd');
  }),
);

test(
  'a ranked match is lost on time, reported, and reviewed in the console',
  story(async () => {
    const [ann, bo] = [await visitor('Ann'), await host.player('Bo')];
    await ann.goto(`/#/play/${FOUR}`);
    await press(ann, 'Find an opponent');
    const { matchId } = await bo.play(FOUR).findMatch({ allowBot: false });
    await column(ann, 1).waitFor();
    if ((await bo.play(FOUR).match(matchId)).you === 1) await act(ann.api, FOUR, matchId, { column: 3 });
    await act(bo, FOUR, matchId, { column: 0 });
    await ann.reload();
    await column(ann, 2).click();
    await sees(ann, /Waiting for .Bo/);

    await host.advance(61);
    await wake(ann);
    await sees(ann, /Bo. ran out of time/);
    await sees(ann, /^\+\d+$/);
    await press(ann, 'Report your rival');
    await press(ann, 'Send the report');
    await sees(ann, 'You have reported this match.');
    await follow(ann, 'New match');
    await sees(ann, /^Won \+\d+$/);

    await unlockConsole(ann, host.operatorToken, '/#/operator/reports');
    await follow(ann, 'Cheating: Bo');
    await sees(ann, /Ann. won on time/);
    await ann.getByRole('button', { name: 'Suspend' }).waitFor();
    for (const name of ['Give back 16 points', 'Take back 16 points'])
      await ann.getByRole('button', { name }).waitFor();
    await inspect(ann);
    await follow(ann, /^Bo$/);
    await follow(ann, /Ranked.*Lost/);
    await sees(ann, 'Ann: column 2');
  }),
);

test(
  'a slow match tells a player of their turn wherever they are, and shows offline',
  story(async () => {
    const [ann, bo] = [await visitor('Ann'), await host.player('Bo')];
    const matchId = await startPlay(FOUR, [bo, ann.api], { clock: { perTurnSeconds: 3 * 86_400 } });
    await host.advance(120);
    await act(bo, FOUR, matchId, { column: 2 });
    await host.advance(1);

    await ann.goto('/#/inbox');
    await sees(ann, /It is your turn in Four in a Row with Bo/);
    await ann.waitForFunction(() => navigator.serviceWorker.controller);
    await follow(ann, /^Your turn/);
    await column(ann, 3, 'from the bottom: theirs').waitFor();
    await sees(ann, '2d 23h');

    ann.expected = /ERR_INTERNET_DISCONNECTED|ERR_FAILED|WebSocket/;
    await ann.context().setOffline(true);
    await ann.reload();
    await sees(ann, 'You are offline. The clocks run on.');
    await column(ann, 3, 'from the bottom: theirs').waitFor();
    await ann.context().setOffline(false);
    await loses(ann, 'You are offline.');
  }),
);

test(
  'the plain page stands in for a drawing that does not load, or that throws',
  story(async () => {
    const failures = [
      { status: 404 },
      { contentType: 'text/javascript', body: 'export function draw() { throw new Error("Oops"); }' },
    ];
    for (const failure of failures) {
      // A test cannot answer for the server once the worker handles the request.
      const ann = await visitor('Ann', { ...PHONE, serviceWorkers: 'block' });
      ann.expected = /plain page stands in|status of 404|Service Worker registration blocked/;
      await ann.route('**/app/games/*', (route) => route.fulfill(failure));
      await ann.goto('/#/play/goofspiel');
      await press(ann, 'Play a bot');

      await press(ann, 'Card 7');

      await sees(ann, 'You: card 7');
      await sees(ann, 'Your bid');
      await ann.getByRole('button', { name: 'Card 7', exact: true }).waitFor({ state: 'detached' });
      await ann.getByRole('button', { name: 'Card 8' }).waitFor();
      assert.equal(await ann.getByRole('button', { name: /^Card/ }).count(), 12);
      await inspect(ann);
    }
  }),
);

test(
  'a refused move leaves the board, and is explained in the game’s own words',
  story(async () => {
    const ann = await visitor('Ann');
    ann.expected = /status of 400/;
    const { matchId } = await ann.api.play(FOUR).create({ bots: 1 });
    await ann.goto(matchPage(FOUR, matchId));
    // Squares has a code of the same name.
    const json = { success: false, error: 'BOARD_FULL', message: 'There is no room there.' };
    await ann.route('**/actions', (route) => route.fulfill({ status: 400, json }), { times: 1 });

    await column(ann, 7).click();
    await sees(ann, 'There is no room there.');
    assert.equal(await ann.locator('.four .mine').count(), 0);

    await column(ann, 7).click();
    await sees(ann, 'You: column 7');
    await loses(ann, 'There is no room there.');
  }),
);

test(
  'a bot’s reply is animated, and a double click around it is one move',
  story(async () => {
    const ann = await visitor('Ann', { reducedMotion: 'no-preference' });
    const { matchId } = await ann.api.play(FOUR).create({ bots: 1 });
    await ann.goto(matchPage(FOUR, matchId));
    await column(ann, 1).hover();
    // Stopped animations can be looked at, however slow the machine is.
    await (await ann.context().newCDPSession(ann)).send('Animation.setPlaybackRate', { playbackRate: 0 });

    await ann.mouse.down();
    await ann.mouse.up();
    await sees(ann, 'You: column 1');
    await sees(ann, 'Your turn');
    await ann.mouse.down({ clickCount: 2 });
    await ann.mouse.up({ clickCount: 2 });

    const falls = (side) =>
      ann.locator(`.four .${side}`).evaluateAll((discs) => discs.map((disc) => disc.getAnimations().length));
    assert.deepEqual([await falls('mine'), await falls('theirs')], [[1], [1]]);
  }),
);
