/** The cookie that brings a guest back when storage is lost, and does nothing else. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { loseStorage, otherSite, restartBy, stored } from '../support/accounts.js';
import { press, sees, startStage } from '../support/browser.js';
import { warns } from '../support/screens.js';

const { host, visitor, story, stop } = await startStage();
after(stop);

/** Opens the app as a player whom only storage knows, as after 0.2.0. */
const firstVisit = (page) => Promise.all([page.waitForResponse('**/api/auth/refresh'), page.goto('/')]);

test(
  'a new guest outlives the loss of storage, by a cookie that no script can read',
  story(async () => {
    const page = await visitor();
    await page.goto('/');
    await sees(page, 'Playing as Guest');
    const { uid, sessionId } = await stored(page);
    assert.equal(await page.evaluate(() => document.cookie), '');

    await loseStorage(page);
    await page.goto('/');

    await sees(page, 'Playing as Guest');
    const back = await stored(page);
    assert.deepEqual([back.uid, back.sessionId], [uid, sessionId]);
  }),
);

test(
  'a player from before the cookie gets it at their first visit, and it follows a sign-in',
  story(async () => {
    const [page, bo] = [await visitor('Ann'), await host.player('Bo')];
    await firstVisit(page);
    await loseStorage(page);
    await page.goto('/');
    await sees(page, 'Playing as Ann');

    await page.goto((await bo.auth.createDeviceCode()).url);
    await restartBy(page, /^Sign in as .Bo/);
    await loseStorage(page);
    await page.goto('/');

    await sees(page, 'Playing as Bo');
  }),
);

test(
  'a sign-out with no network is not undone by the cookie, even if storage is lost too',
  story(async () => {
    const ann = await visitor('Ann');
    await firstVisit(ann);
    await ann.goto('/#/device');
    await sees(ann, 'This browser');
    await ann.waitForFunction(() => navigator.serviceWorker.controller);
    ann.expected = /ERR_INTERNET_DISCONNECTED|ERR_FAILED|WebSocket/;

    await ann.context().setOffline(true);
    await press(ann, 'Sign out here');
    await warns(ann, 'Parlor cannot be reached');
    await restartBy(ann, 'Sign out anyway');
    await sees(ann, 'still in your list of devices');
    await ann.evaluate(() => localStorage.clear());
    await ann.goto('about:blank');
    await ann.context().setOffline(false);
    await ann.goto('/');
    await restartBy(ann, 'Play as a new guest');

    await sees(ann, 'Playing as Guest');
    const { uid } = await stored(ann);
    await loseStorage(ann);
    await ann.goto('/');
    await sees(ann, 'Playing as Guest');
    assert.equal((await stored(ann)).uid, uid);
  }),
);

for (const allowed of ['its origin', '*']) {
  test(`a page on another port cannot get or clear the session, though CorsOrigins is ${allowed}`, async (t) => {
    const site = `http://127.0.0.1:${await otherSite(t)}`;
    const stage = await startStage({ CorsOrigins: allowed === '*' ? '*' : site });
    t.after(stage.stop);
    const ann = await stage.visitor('Ann');
    await firstVisit(ann);
    await loseStorage(ann);
    await ann.goto(site);
    const tryCookie = () =>
      ann.evaluate(async (origin) => {
        const call = (path, init) =>
          fetch(origin + path, { credentials: 'include', ...init }).then((answer) => answer.text(), String);
        const asGuest = (type) =>
          call('/api/auth/guest', {
            method: 'POST',
            headers: { 'Content-Type': type },
            body: '{"cookie":true}',
          });
        const read = [await asGuest('application/json'), await asGuest('text/plain')];
        await call('/api/auth/cookie', { method: 'DELETE' });
        return read.join();
      }, stage.host.origin);

    assert.ok(!(await tryCookie()).includes(ann.api.uid));

    // The browser may have hidden an answer from the page, so this hears what the server sends.
    const answers = [];
    await ann.route('**/api/auth/guest', async (route) => {
      const response = await route.fetch();
      answers.push({ uid: (await response.json()).uid, cookie: response.headers()['set-cookie'] });
      await route.fulfill({ response });
    });
    await tryCookie();
    assert.ok(answers.length > 0);
    assert.deepEqual(
      answers.filter(({ uid, cookie }) => uid === ann.api.uid || cookie),
      [],
    );
    await ann.unroute('**/api/auth/guest');
    await ann.goto('/');
    await sees(ann, 'Playing as Ann');
  });
}
