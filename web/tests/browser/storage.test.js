/** The app keeps its guest, whatever the browser's storage does. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { stored } from '../support/accounts.js';
import { sees, startStage } from '../support/browser.js';

const { host, visitor, story, stop } = await startStage();
after(stop);

const opens = (page) =>
  page
    .locator('main')
    .getByRole('link', { name: /Sudoku Duo/ })
    .first()
    .waitFor();

test(
  'a guest and the unsent moves that 0.2.0 stored are still there',
  story(async () => {
    const api = await host.player('Ann');
    const { matchId, gameState } = await api.sudoku.practice({ difficulty: 'easy' });
    const cell = gameState.board.flat().indexOf(0);
    const move = { row: Math.floor(cell / 9), col: cell % 9, value: 5 };
    const old = { session: await api.auth.current(), unsent: [matchId], [`moves:${matchId}`]: [move] };
    const localStorage = Object.entries(old).map(([key, value]) => ({
      name: `parlor:${host.origin}:${key}`,
      value: JSON.stringify(value),
    }));
    const storageState = { cookies: [], origins: [{ origin: host.origin, localStorage }] };
    const page = await visitor(undefined, { storageState });

    await Promise.all([page.waitForResponse('**/moves'), page.goto('/')]);

    assert.equal((await api.sudoku.match(matchId)).gameState.player1Moves.length, 1);
    assert.equal((await stored(page)).uid, api.uid);
  }),
);

test(
  'a read that fails makes no new guest, and the app opens once it works',
  story(async () => {
    const ann = await visitor('Ann');
    await ann.addInitScript(() => {
      const { getItem } = Storage.prototype;
      Storage.prototype.getItem = function (key) {
        if (!window.isMended) throw new DOMException('The disk is busy.', 'UnknownError');
        return getItem.call(this, key);
      };
    });

    await ann.goto('/');
    await sees(ann, 'could not read or save your account');
    await ann.evaluate(() => (window.isMended = true));

    await opens(ann);
    assert.equal((await stored(ann)).uid, ann.api.uid);
  }),
);

test(
  'in full storage, copies of what the server has make room for a new guest',
  story(async () => {
    const page = await visitor();
    await page.route('**/blank', (route) =>
      route.fulfill({ contentType: 'text/html', body: '<link rel=icon href=data:,>' }),
    );
    await page.goto('/blank');
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem(`parlor:state:${size}`, 'x'.repeat(size));
        } catch {
          // A smaller one may fit.
        }
      }
    });

    await page.goto('/');

    await opens(page);
    assert.ok((await stored(page)).uid);
  }),
);

test(
  'with storage blocked, the app still plays until the tab closes',
  story(async () => {
    const page = await visitor();
    await page.addInitScript(() =>
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Access is denied.', 'SecurityError');
        },
      }),
    );

    await page.goto('/');

    await opens(page);
    await sees(page, 'closing the tab loses your account');
  }),
);
