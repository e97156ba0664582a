/** One account on several devices: its name, its deletion, and signing in to it. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE, inspect, press, sees, startStage, wake } from '../support/browser.js';
import { startMatch } from '../support/screens.js';

const { host, visitor, story, stop } = await startStage();
after(stop);

/** Signs a new browser in as a client's player. */
async function secondDevice(client) {
  const page = await visitor(null, PHONE);
  await page.goto((await client.auth.createDeviceCode()).url);
  await Promise.all([page.waitForEvent('load'), press(page, /^Sign in as/)]);
  return page;
}

test(
  'saving a name undoes another device’s change, though this one had not heard of it',
  story(async () => {
    const ann = await visitor('Ann');
    await ann.goto('/#/profile');
    await ann.getByRole('heading', { name: 'Ann' }).waitFor();
    await ann.api.players.rename('Anna');

    await press(ann, 'Save');

    await sees(ann, 'Name saved.');
    assert.equal((await ann.api.players.me()).displayName, 'Ann');
  }),
);

test(
  'a device that signs in to an account with no pool lands on Home',
  story(async () => {
    const phone = await secondDevice(await host.player('Ann'));

    await sees(phone, 'Playing as Ann');
  }),
);

test(
  'a deletion is confirmed on both devices, and neither makes a guest unasked',
  story(async () => {
    const [laptop, bo] = [await visitor('Ann'), await host.player('Bo')];
    const matchId = await startMatch(laptop.api, bo);
    const phone = await secondDevice(laptop.api);
    laptop.expected = phone.expected = /status of 401/;
    await phone.goto(`/#/sudoku/match/${matchId}`);
    await sees(phone, 'Bo');
    await laptop.goto('/#/profile');

    await press(laptop, 'Delete my account');
    await press(laptop, 'Delete');
    await sees(laptop, 'Your account is deleted');
    await wake(phone).catch(() => {});
    await sees(phone, 'This account has been deleted');

    await inspect(phone);
    for (const page of [laptop, phone]) {
      const stored = await page.evaluate(() => Object.values(localStorage).join());
      assert.doesNotMatch(stored, /Ann|refreshToken/);
    }
    await press(phone, 'Play as a new guest');
    await sees(phone, 'Playing as Guest');
  }),
);

test(
  'an invite that is opened after a deletion is still there for the new guest',
  story(async () => {
    const [ann, bo] = [await visitor('Ann'), await host.player('Bo')];
    ann.expected = /status of 401/;
    await ann.api.players.deleteAccount();

    await ann.goto((await bo.sudoku.createPrivateMatch({ difficulty: 'easy' })).inviteUrl);
    await press(ann, 'Play as a new guest');

    await sees(ann, 'Bo invites you to Sudoku Duo');
  }),
);

test(
  'clearing the browser’s data is not called a deletion',
  story(async () => {
    const ann = await visitor('Ann');
    await Promise.all([ann.waitForResponse('**/api/auth/refresh'), ann.goto('/')]);
    await sees(ann, 'Playing as Ann');

    await ann.context().clearCookies();
    await ann.evaluate(() => localStorage.clear());

    await sees(ann, 'Playing as Guest');
  }),
);
