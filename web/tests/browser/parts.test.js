import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { PHONE, follow, inspect, press, sees, startStage } from '../support/browser.js';
import { openPlayer, startPlay, unlockConsole, warns } from '../support/screens.js';

const { host, visitor, story, stop } = await startStage({ Games: 'four-in-a-row' });
after(stop);

const GAME_ROUTES =
  /sudoku|leaderboard|squares|wallet|transactions|pools|couples|memory|puzzles|entries|\/api\/games/;

/**
 * A visitor whose app is the core and these parts, as the crate joins them. Without its part,
 * Four in a Row stands for a project's own game.
 * @param {string[]} parts
 */
async function visitorWith(parts) {
  const page = await visitor('Ann', { ...PHONE, serviceWorkers: 'block' });
  page.expected = /Service Worker registration blocked/;
  const read = (part) => readFileSync(new URL(`../../app/dist/${part}.js`, import.meta.url), 'utf8');
  const body = ['core', ...parts].map(read).join('');
  await page.route('**/app/dist/*', (route) => route.fulfill({ body, contentType: 'text/javascript' }));
  return page;
}

test(
  "an app with none of Parlor's games works for players and operators, and asks for none of their routes",
  story(async () => {
    const ann = await visitorWith([]);
    const asked = [];
    ann.on('request', (request) => asked.push(new URL(request.url()).pathname));
    const isClean = async () => {
      await inspect(ann);
      const others = /sudoku|squares|memory|wallet|balance|puzzle|entries|dispute|\$/i;
      assert.doesNotMatch(await ann.locator('#app').innerText(), others);
    };

    await ann.goto('/');
    await sees(ann, 'Play it turn by turn');
    await isClean();
    await follow(ann, 'Four in a Row');
    await sees(ann, 'Find an opponent');
    await isClean();

    const bo = await host.player('Bo');
    const matchId = await startPlay('four-in-a-row', [ann.api, bo]);
    await bo.play('four-in-a-row').resign(matchId);
    await follow(ann, 'Inbox');
    await ann.locator('main .row').first().click();
    await sees(ann, 'You won!');
    await isClean();

    await follow(ann, 'Profile');
    await press(ann, 'Delete my account');
    await warns(ann, 'your ratings and your games go for good');
    await ann.keyboard.press('Escape');
    await isClean();
    await ann.goto('/#/squares');
    await sees(ann, 'Page not found');

    await unlockConsole(ann, host.operatorToken);
    await sees(ann, 'No report is waiting');
    await isClean();
    await openPlayer(ann, 'Bo');
    await sees(ann, 'Reports and flags');
    await isClean();
    await press(ann, 'Suspend');
    await warns(ann, 'They cannot start play until');

    assert.deepEqual(
      asked.filter((path) => GAME_ROUTES.test(path.replace(/^\/api\/play\/.*/, ''))),
      [],
    );
  }),
);

for (const role of ['cashier', 'admin']) {
  test(
    `in an app without Squares, the ${role} role can pay out a wallet`,
    story(async () => {
      const desk = await visitorWith([]);
      const bo = await host.player(`Paid by ${role}`);
      await host.admin.adjustBalance(bo.uid, { amountCents: 1999, reference: 'deposit' });
      await unlockConsole(desk, await host.operator(`${role}-cy`, role));
      await sees(desk, role === 'admin' ? 'No report is waiting' : 'A cashier cannot search');

      await desk.goto(`/#/operator/player/${bo.uid}`);
      await sees(desk, 'has $19.99');
      await desk.getByLabel('Amount in dollars').fill('-19.99');
      await desk.getByLabel('Reference').fill('payout');
      await press(desk, 'Adjust the balance');
      await press(desk, 'Take $19.99');

      await sees(desk, 'has $0.00');
      await sees(desk, 'balance $0.00');
      if (role === 'admin') await sees(desk, 'adjusted the balance of');
      await inspect(desk);
    }),
  );
}

for (const [part, heading] of [
  ['sudoku', 'Sudoku Duo'],
  ['squares', 'Squares'],
  ['memory', 'Memory Flip'],
]) {
  test(
    `${heading} needs no other game's part`,
    story(async () => {
      const ann = await visitorWith([part]);

      await ann.goto(`/#/${part}`);

      await ann.getByRole('heading', { name: heading, level: 1 }).waitFor();
      await inspect(ann);
    }),
  );
}
