/** Rematches, reports and replays say what the server did, and an outage is called by its name. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { inspect, press, sees, startStage, wake } from '../support/browser.js';
import { act, startMatch, startPlay } from '../support/screens.js';

const { host, visitor, story, stop } = await startStage();
after(stop);

test(
  'a second report is added or turned down, and the player is told which',
  story(async () => {
    const [ann, bo] = [await visitor('Ann'), await host.player('Bo')];
    const matchId = await startMatch(ann.api, bo);
    await bo.sudoku.resign(matchId);
    await ann.goto(`/#/sudoku/match/${matchId}`);

    for (const [category, answer] of [
      ['cheating', 'An operator will look at it.'],
      ['cheating', 'That report stands, and nothing was added.'],
      ['stalling', 'This was added to your earlier report.'],
    ]) {
      await press(ann, 'Report your rival');
      await ann.getByLabel('What happened').selectOption(category);
      await press(ann, 'Send the report');
      await sees(ann, answer);
      await ann.reload();
    }
  }),
);

test(
  'a Sudoku rematch names whom it waits for, and goes with their account',
  story(async () => {
    const [ann, bo] = [await visitor('Ann'), await host.player('Bo')];
    const matchId = await startMatch(ann.api, bo);
    await bo.sudoku.resign(matchId);
    await ann.goto(`/#/sudoku/match/${matchId}`);
    await press(ann, 'Rematch');
    await sees(ann, /Waiting for .Bo/);

    await bo.players.deleteAccount();

    await sees(ann, 'A rematch cannot be played now.');
    assert.equal(await ann.getByRole('button', { name: /rematch|offer/i }).count(), 0);
  }),
);

test(
  'a table’s rematch names those who have yet to agree, and a refusal takes its button away',
  story(async () => {
    const [ann, bo, cy] = [await visitor('Ann'), await host.player('Bo'), await host.player('Cy')];
    ann.expected = /status of 400/;
    const matchId = await startPlay('goofspiel', [ann.api, bo, cy]);
    for (let n = 0; n < 13; n++)
      for (const client of [ann.api, bo, cy])
        await client.play('goofspiel').act(matchId, { n, action: { card: n + 1 } });
    await ann.goto(`/#/play/goofspiel/match/${matchId}`);
    await press(ann, 'Rematch');
    await sees(ann, /Waiting for .Bo. and .Cy/);
    await bo.play('goofspiel').rematch(matchId);
    await sees(ann, /Waiting for .Cy/);
    await inspect(ann);
    await press(ann, 'Withdraw the offer');
    const accept = ann.getByRole('button', { name: 'Accept the rematch' });
    await accept.waitFor();

    await cy.players.deleteAccount();
    await accept.click();

    await sees(ann, 'A rematch cannot be played now.');
    await ann.getByRole('button', { name: /rematch/i }).waitFor({ state: 'detached' });
  }),
);

test(
  'a rematch that began without someone who had left is not offered to them',
  story(async () => {
    const [ann, bo, cy] = [await visitor('Ann'), await host.player('Bo'), await host.player('Cy')];
    const matchId = await startPlay('goofspiel', [ann.api, bo, cy]);
    for (const client of [ann.api, bo]) await client.play('goofspiel').resign(matchId);
    for (const client of [bo, cy]) await client.play('goofspiel').rematch(matchId);

    await ann.goto('/#/play/goofspiel/history');
    await ann
      .getByRole('link', { name: /Bo.*Cy/ })
      .filter({ hasNotText: 'rematch' })
      .click();

    await sees(ann, 'A rematch cannot be played now.');
  }),
);

test(
  'a replay of Goofspiel shows a card face down for each who had bid',
  story(async () => {
    const [ann, bo] = [await visitor('Ann'), await host.player('Bo')];
    const matchId = await startPlay('goofspiel', [ann.api, bo]);
    await act(bo, 'goofspiel', matchId, { card: 5 });
    await act(ann.api, 'goofspiel', matchId, { card: 6 });
    await act(bo, 'goofspiel', matchId, { card: 7 });
    await bo.play('goofspiel').resign(matchId);
    await ann.goto(`/#/play/goofspiel/replay/${matchId}`);
    const cards = (name) => ann.getByRole('img', { name, exact: true }).count();

    for (const [step, hasBid] of [0, 1, 0, 1, 1].entries()) {
      await ann.getByRole('slider').fill(`${step}`);
      await sees(ann, `Move ${step} of 4`);
      assert.deepEqual([await cards('Has bid'), await cards('Has not bid')], [hasBid, 2 - hasBid]);
    }
  }),
);

test(
  'the log of Four in a Row names the rival’s column while the match runs',
  story(async () => {
    const [ann, bo] = [await visitor('Ann'), await host.player('Bo')];
    const matchId = await startPlay('four-in-a-row', [bo, ann.api]);
    await act(bo, 'four-in-a-row', matchId, { column: 3 });

    await ann.goto(`/#/play/four-in-a-row/match/${matchId}`);

    await ann.locator('.play-log').getByText('Bo: column 4').waitFor({ state: 'attached' });
  }),
);

test(
  'a match whose server answers 503 does not tell the player that they are offline',
  story(async () => {
    const [ann, bo] = [await visitor('Ann'), await host.player('Bo')];
    ann.expected = /status of 503/;
    const pages = [
      `/#/sudoku/match/${await startMatch(ann.api, bo)}`,
      `/#/play/goofspiel/match/${await startPlay('goofspiel', [ann.api, bo])}`,
    ];

    for (const address of pages) {
      await ann.goto(address);
      await ann.locator('.match').waitFor();
      await ann.route('**/api/**', (route) => route.fulfill({ status: 503, json: {} }));
      await wake(ann);
      await sees(ann, 'Parlor is having trouble');
      assert.doesNotMatch(await ann.locator('#app').innerText(), /offline/i);
      await ann.unroute('**/api/**');
    }
  }),
);
