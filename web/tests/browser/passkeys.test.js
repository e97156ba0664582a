/** Passkeys, on Chromium's virtual authenticator. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Parlor } from '../../client/src/index.js';
import { addAuthenticator, byName, loseStorage, otherSite, restartBy, stored } from '../support/accounts.js';
import { fakePhone } from '../support/authenticator.js';
import { PHONE, follow, inspect, loadFully, press, sees, startStage } from '../support/browser.js';
import { act, agree, loses, openPlayer, startMatch, unlockConsole, warns } from '../support/screens.js';
import { moveOnce } from '../support/solver.js';

const { host, visitor, story, stop } = await startStage();
after(stop);

const origin = byName(host.origin);
const OFFER = 'even if this browser forgets you';

/** A browser with an authenticator, whose guest has this name. `page.api` shares their session. */
async function arrive(name) {
  const page = await visitor(null, { ...PHONE, baseURL: origin });
  page.site = origin;
  await addAuthenticator(page);
  await page.goto('/');
  await sees(page, 'Playing as');
  page.api = new Parlor({ origin });
  page.api.uid = (await page.api.auth.restore((await stored(page)).refreshToken)).uid;
  await page.api.players.rename(name);
  return page;
}

async function addPasskey(page) {
  await page.goto('/#/device');
  await press(page, 'Add a passkey');
  await sees(page, 'not used yet');
}

/** Leaves the browser with nothing but its authenticator, and goes as far as the question. */
async function comeBackWiped(page) {
  await loseStorage(page);
  await page.context().clearCookies();
  await page.goto('/');
  await sees(page, 'Playing as Guest');
  await follow(page, 'Sign in');
  await press(page, 'Sign in with a passkey');
  await sees(page, 'Sign in with a passkey?');
}

test(
  'a balance brings the offer of a passkey, which finds the wallet in a wiped browser',
  story(async () => {
    const ann = await arrive('Ann');
    await loadFully(ann, '/#/squares');
    assert.equal(await ann.getByText(OFFER).count(), 0);
    await host.admin.adjustBalance(ann.api.uid, { amountCents: 1250, reference: 'gift' });
    await sees(ann, OFFER);
    await inspect(ann);
    await press(ann, 'Add a passkey');
    await loses(ann, OFFER);

    await comeBackWiped(ann);
    await inspect(ann);
    await restartBy(ann, 'Choose a passkey');

    await sees(ann, 'Playing as Ann');
    await loadFully(ann, '/#/squares');
    await sees(ann, '$12.50');
    assert.equal(await ann.getByText(OFFER).count(), 0);
    assert.equal((await ann.api.players.me()).isGuest, true);
    await ann.goto('/#/sign-in');
    await sees(ann, 'From another device');
    assert.equal(await ann.getByText('Also in this browser').count(), 0);
  }),
);

test(
  'a sign-in over a guest’s only way in names their money and match, and first offers a passkey',
  story(async () => {
    const [bo, ann] = [await arrive('Bo'), await host.player('Ann', { origin })];
    await host.admin.adjustBalance(bo.api.uid, { amountCents: 5000, reference: 'gift' });
    await startMatch(bo.api, await host.player('Di'));
    const primary = bo.locator('main .primary');

    await bo.goto(`/#/device/${(await ann.auth.createDeviceCode()).code}`);
    await sees(bo, /has \$50.00 and a running match.*the account is then lost for good/);
    assert.equal(await primary.innerText(), 'Add a passkey first');
    await inspect(bo);
    await primary.click();

    await sees(bo, 'or with a passkey.');
    assert.match(await primary.innerText(), /^Sign in as .Ann/);
    assert.equal((await bo.api.passkeys.list()).items.length, 1);
  }),
);

test(
  'removing a passkey asks again if it has meanwhile become the only one',
  story(async () => {
    const ann = await arrive('Ann');
    await host.admin.adjustBalance(ann.api.uid, { amountCents: 700, reference: 'gift' });
    const spare = await ann.api.passkeys.add({ create: fakePhone(origin).create });
    await ann.api.passkeys.add({ create: fakePhone(origin).create, label: 'Key' });
    await ann.goto('/#/device');
    await press(ann, 'Remove Key');
    await warns(ann, 'Nobody can sign in with it');

    await ann.api.passkeys.remove(spare.passkeyId);
    await press(ann, 'Remove it');

    await warns(ann, 'This has changed', 'It is your only passkey.', '$7.00');
    assert.equal((await ann.api.passkeys.list()).items.length, 1);
  }),
);

test(
  'an offer that is declined on a pool comes back nowhere, and costs no more requests',
  story(async () => {
    const ann = await arrive('Ann');
    await host.admin.adjustBalance(ann.api.uid, { amountCents: 100, reference: 'gift' });
    const pool = `/#/pools/${(await host.pool(ann.api)).code}`;
    await ann.goto(pool);

    await press(ann, 'No thanks');

    const asked = [];
    ann.on('request', (request) => request.url().includes('passkeys') && asked.push(request.url()));
    for (const address of [pool, '/#/squares']) {
      await loadFully(ann, address);
      assert.equal(await ann.getByText(OFFER).count(), 0);
    }
    assert.deepEqual(asked, []);
  }),
);

test(
  'the third rated match of a turn-based game brings the offer',
  story(async () => {
    const ann = await arrive('Ann');
    const game = 'four-in-a-row';
    for (const played of [1, 2, 3]) {
      const clients = [ann.api, await host.player(`Rival ${played}`)];
      const [{ matchId }] = await Promise.all(
        clients.map((client) => client.play(game).findMatch({ allowBot: false })),
      );
      if ((await ann.api.play(game).match(matchId)).legalActions.length === 0) clients.reverse();
      for (let turn = 0; turn < 7; turn++) await act(clients[turn % 2], game, matchId, { column: turn % 2 });
      await host.advance(61);

      await loadFully(ann, `/#/play/${game}/match/${matchId}`);
      await ann.locator('.rating-change').waitFor();
      assert.equal(await ann.getByText(OFFER).count(), played < 3 ? 0 : 1);
    }
    await inspect(ann);
  }),
);

test(
  'so does the third of Sudoku Duo, on its result and on its menu',
  story(async () => {
    const ann = await arrive('Ann');
    for (const played of [1, 2, 3]) {
      const clients = [ann.api, await host.player(`Rival ${played}`)];
      const [{ matchId }] = await Promise.all(
        clients.map(({ sudoku }) => sudoku.findMatch({ difficulty: 'easy', allowBot: false })),
      );
      await moveOnce(matchId, ...clients);
      await loadFully(ann, `/#/sudoku/match/${matchId}`);
      await host.advance(61);
      assert.equal(await ann.getByText(OFFER).count(), 0);
      await clients[1].sudoku.resign(matchId);
      await ann.locator('.rating-change').waitFor();
    }

    await sees(ann, OFFER);
    await loadFully(ann, '/#/sudoku');
    await sees(ann, OFFER);
  }),
);

test(
  'a passkey is not added twice, makes no second session here, and stops working once removed',
  story(async () => {
    const ann = await arrive('Ann');
    ann.expected = /status of 401/;
    await addPasskey(ann);
    await press(ann, 'Add a passkey');
    await sees(ann, 'This device already has a passkey');
    await inspect(ann);
    await follow(ann, 'Sign in to another account');
    await press(ann, 'Sign in with a passkey');
    await press(ann, 'Choose a passkey');
    await sees(ann, 'This browser is already signed in as Ann.');
    assert.equal((await ann.api.sessions.list()).items.length, 1);

    await ann.goto('/#/device');
    await press(ann, /^Remove /);
    await warns(ann, 'It is your only passkey.');
    await agree(ann, 'Remove it');
    await ann.getByRole('button', { name: /^Remove / }).waitFor({ state: 'detached' });
    await comeBackWiped(ann);
    await press(ann, 'Choose a passkey');

    await sees(ann, 'That passkey did not work.');
  }),
);

test(
  'a player who signs out comes back with no new guest, and their answer cannot be replayed',
  story(async () => {
    const ann = await arrive('Ann');
    await addPasskey(ann);
    await press(ann, 'Sign out here');
    await warns(ann, 'You can sign in again with a passkey.');
    await restartBy(ann, 'Sign out');

    const [request] = await Promise.all([
      ann.waitForRequest('**/api/auth/passkey'),
      restartBy(ann, 'Sign in with a passkey'),
    ]);
    await sees(ann, 'Playing as Ann');

    const replay = await ann.request.post('/api/auth/passkey', { data: request.postDataJSON() });
    assert.equal(replay.status(), 401);
    await follow(ann, 'Sign in');
    await sees(ann, 'From another device');
    assert.equal(await ann.getByText('Also in this browser').count(), 0);
  }),
);

test(
  'an answer that the passkey gave to a page on another origin signs nobody in',
  story(async (t) => {
    const ann = await arrive('Ann');
    await addPasskey(ann);
    // A passkey goes by the domain, so a page on another port can have it sign.
    const getAt = (address) => async (options) => {
      await ann.goto(address);
      return ann.evaluate(async (options) => {
        const publicKey = PublicKeyCredential.parseRequestOptionsFromJSON(options);
        return (await navigator.credentials.get({ publicKey })).toJSON();
      }, options);
    };
    const { auth } = new Parlor({ origin });
    const elsewhere = `http://localhost:${await otherSite(t)}`;
    ann.site = 'http://localhost';

    await assert.rejects(auth.signInWithPasskey({ get: getAt(elsewhere) }), { code: 'UNAUTHENTICATED' });

    assert.equal((await auth.signInWithPasskey({ get: getAt(origin) })).uid, ann.api.uid);
  }),
);

test(
  'a deleted player’s passkey says so, and leaves the guest alone',
  story(async () => {
    const ann = await arrive('Ann');
    ann.expected = /status of 401/;
    await addPasskey(ann);
    await comeBackWiped(ann);
    const guest = await stored(ann);
    await ann.api.players.deleteAccount();

    await press(ann, 'Choose a passkey');

    await sees(ann, 'or its account deleted');
    assert.equal((await stored(ann)).uid, guest.uid);
  }),
);

test(
  'a device with no passkey is told what else to do, even where no new guest may be made',
  story(async () => {
    const page = await visitor(null, { baseURL: origin });
    page.site = origin;
    page.expected = /status of 429/;
    await addAuthenticator(page);
    const json = { error: 'RESOURCE_EXHAUSTED', message: 'Too many guests.' };
    await page.route('**/api/auth/guest', (route) =>
      route.fulfill({ status: 429, headers: { 'Retry-After': '600' }, json }),
    );
    await page.goto('/');
    await sees(page, 'Too many new players');

    await press(page, 'Sign in with a passkey');

    await sees(page, 'use a link from another device');
  }),
);

test(
  'the console says when signing a player out would lock them out for good',
  story(async () => {
    const cy = await host.player('Cy', { origin });
    const phone = fakePhone(origin);
    await cy.passkeys.add({ create: phone.create });
    const sam = await unlockConsole(await visitor('Staff'), await host.operator('sam', 'support'));
    await openPlayer(sam, 'Cy');
    await sees(sam, 'They can sign in with their passkey.');

    await press(sam, 'Sign out everywhere');
    await warns(sam, 'They can sign in again with their passkey');
    await sam.getByLabel('Remove their passkeys too').check();
    await warns(sam, 'This locks them out for good.');
    await sam.getByLabel('Reason').fill('Stolen phone');
    await inspect(sam);
    await agree(sam, 'Lock them out for good');

    await sees(sam, 'sam signed Cy out everywhere, and removed their passkeys');
    await sees(sam, 'No device is listed.');
    await assert.rejects(cy.auth.refresh(), { code: 'UNAUTHENTICATED' });
    await assert.rejects(cy.auth.signInWithPasskey({ get: phone.get }), { code: 'UNAUTHENTICATED' });
  }),
);
