/** Signing a second browser in, and signing either out. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import jsQR from 'jsqr';
import { Parlor } from '../../client/src/index.js';
import { restartBy, stored } from '../support/accounts.js';
import { MARKUP, PHONE, follow, inspect, press, sees, startStage } from '../support/browser.js';
import { act, agree, loses, pair, startPlay, warns } from '../support/screens.js';

const { host, visitor, secondTab, passTime, story, stop } = await startStage();
after(stop);

const linkOf = async (client) => (await client.auth.createDeviceCode()).url;
const labelsOf = async (client) => (await client.sessions.list()).items.map(({ label }) => label);

const SMALL = { viewport: { width: 320, height: 568 } };
const credit = ({ uid }, amountCents) => host.admin.adjustBalance(uid, { amountCents, reference: 'gift' });

/** Whether some text is wholly on the screen, with nothing over it. */
const isInView = (page, text) =>
  page.getByText(text).evaluate((element) => {
    const { left, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + 2, y)));
  });

async function switchTo(page, client) {
  await page.goto(await linkOf(client));
  await restartBy(page, /^Sign in as/);
  await sees(page, 'Playing as');
}

async function secondDevice(client, options) {
  const page = await visitor(null, options);
  await switchTo(page, client);
  return page;
}

/** What a camera would read from the QR code on a page. */
async function scan(page) {
  const { side, pixels } = await page.locator('svg.qr').evaluate((svg) => {
    const { x, y, width } = svg.viewBox.baseVal;
    const side = width * 3;
    const pen = new OffscreenCanvas(side, side).getContext('2d');
    pen.fillStyle = 'white';
    pen.fillRect(0, 0, side, side);
    pen.setTransform(3, 0, 0, 3, -3 * x, -3 * y);
    pen.fillStyle = 'black';
    pen.fill(new Path2D(svg.firstChild.getAttribute('d')));
    return { side, pixels: [...pen.getImageData(0, 0, side, side).data] };
  });
  return jsQR(Uint8ClampedArray.from(pixels), side, side).data;
}

test(
  'a host takes their pool to another device, and the code is in no request’s address and no history',
  story(async () => {
    const [laptop, phone] = [await visitor('Ann'), await visitor(null, PHONE)];
    await laptop.goto((await host.pool(laptop.api)).url);
    await follow(laptop, 'Use another device');
    await sees(laptop, 'Passkeys need an address with a name');
    await press(laptop, 'Show a sign-in link');
    const link = await laptop.getByLabel('Sign-in link', { exact: true }).inputValue();
    assert.equal(await scan(laptop), link);
    await inspect(laptop);
    const addresses = [];
    phone.on('request', (request) => addresses.push(request.url().split('#')[0]));

    await phone.goto(link);
    await sees(phone, /Sign in as .Ann.\?/);
    await phone.reload();
    await sees(phone, /Sign in as .Ann.\?/);
    await inspect(phone);
    await press(phone, /^Sign in as .Ann/);
    await follow(phone, 'Office pool');
    await sees(phone, 'Keep the score');

    addresses.push(...(await phone.evaluate(() => window.navigation.entries().map(({ url }) => url))));
    assert.deepEqual(
      addresses.filter((address) => address.includes(link.split('/').pop())),
      [],
    );
    await laptop.locator('main').getByText('has signed in.').waitFor();
    assert.equal(await laptop.locator('svg.qr').count(), 0);
    await laptop.goBack();
    await sees(laptop, 'Keep the score');
  }),
);

test(
  'a link replaces no account unasked and is not used up by a look, and a dead one says so',
  story(async () => {
    const [ann, bo] = [await host.player('Ann'), await visitor('Bo')];
    bo.expected = /401/;
    const link = await linkOf(ann);

    await bo.goto(link);
    await sees(bo, /This browser is currently .Bo.\. You can go back/);
    await press(bo, /^Stay as .Bo/);
    assert.equal((await new Parlor({ origin: host.origin }).auth.signInWithCode(link)).uid, ann.uid);
    await bo.getByLabel('Paste the link').fill(link);
    await press(bo, 'Continue');
    await sees(bo, 'That link does not work.');

    await bo.goto(await linkOf(bo.api));
    await sees(bo, 'This browser is already signed in as Bo.');
    assert.equal((await labelsOf(bo.api)).length, 1);
  }),
);

test(
  'a link that was saved from 0.2.0 signs in, and the guest who was there is a press away',
  story(async () => {
    const [ann, bo] = [await host.player('Ann'), await visitor('Bo')];
    await bo.goto(`/#/device/${(await ann.auth.current()).refreshToken}`);
    await restartBy(bo, /^Sign in as .Ann/);
    await sees(bo, 'Playing as Ann');

    await follow(bo, 'Sign in');
    await press(bo, /^Go back to .Bo/);
    await restartBy(bo, /^Sign in as .Bo/);
    await sees(bo, 'Playing as Bo');

    await follow(bo, 'Sign in');
    await bo.getByRole('button', { name: /^Go back to .Ann/ }).waitFor();
    await inspect(bo);
    bo.expected = /401/;
    await ann.auth.signOut({ endSession: true });
    await bo.reload();
    await sees(bo, 'From another device');
    await loses(bo, 'Also in this browser');
    assert.doesNotMatch(await bo.locator('#app').innerText(), /Ann/);
  }),
);

test(
  'signing the others out revokes a link from 0.2.0, though this browser shared its session',
  story(async () => {
    const ann = await visitor('Ann');
    ann.expected = /401/;
    const { refreshToken, sessionId } = await ann.api.auth.current();
    // A new host has no session from 0.2.0, so this one is listed as such a one is.
    await ann.route('**/api/me/sessions', async (route) => {
      if (route.request().method() !== 'GET') return route.fallback();
      const { items } = await (await route.fetch()).json();
      const marked = items.map((item) => (item.sessionId === sessionId ? { ...item, shared: true } : item));
      await route.fulfill({ json: { items: marked } });
    });
    await ann.goto('/#/device');

    await press(ann, 'Sign out all others');
    await warns(ann, 'link that you once saved');
    await agree(ann, 'Sign them out');

    await sees(ann, 'Your other devices are signed out');
    const stranger = new Parlor({ origin: host.origin });
    await assert.rejects(stranger.auth.restore(refreshToken), { code: 'UNAUTHENTICATED' });
    await ann.goto('/');
    await sees(ann, 'Playing as Ann');
  }),
);

test(
  'a device that is signed out from another says so, keeps nothing, and can be signed in again',
  story(async () => {
    const laptop = await visitor('Ann');
    const phone = await secondDevice(laptop.api, PHONE);
    phone.expected = /status of 401/;
    await laptop.goto('/#/inbox');
    await laptop.locator('main').getByRole('link').first().click();

    await press(laptop, /^Sign out Chrom/);
    await agree(laptop, 'Sign it out');

    await sees(phone, 'This browser was signed out');
    await inspect(phone);
    const kept = await phone.evaluate(() => document.body.innerText + Object.values(localStorage));
    assert.doesNotMatch(kept, /Ann|refreshToken/);
    await phone.getByLabel('Paste the link').fill(await linkOf(laptop.api));
    await press(phone, 'Continue');
    await restartBy(phone, /^Sign in as .Ann/);
    await sees(phone, 'Playing as Ann');
  }),
);

test(
  'a link still works on a device that learns of its sign-out only by opening it',
  story(async () => {
    const ann = await host.player('Ann');
    const phone = await secondDevice(ann);
    phone.expected = /status of 401/;
    await phone.goto('about:blank');
    await ann.sessions.endOthers();

    await phone.goto(await linkOf(ann));
    await sees(phone, 'This browser was signed out');
    await restartBy(phone, /^Sign in as .Ann/);

    await sees(phone, 'Playing as Ann');
  }),
);

test(
  'signing out the last device says that the account goes with it, and every tab follows',
  story(async () => {
    const ann = await visitor('Ann');
    ann.expected = /status of 401/;
    const other = new Parlor({ origin: host.origin });
    await other.auth.signInWithCode(await linkOf(ann.api), { label: MARKUP });
    await ann.goto('/#/device');
    await sees(ann, MARKUP);
    await inspect(ann);
    const tab = await secondTab(ann, '/');
    await sees(tab, 'Playing as Ann');

    await press(ann, 'Sign out here');
    await warns(ann, 'The account was also on');
    await agree(ann, 'Go back');
    await press(ann, 'Sign out all others');
    await agree(ann, 'Sign them out');
    await loses(ann, MARKUP);
    await assert.rejects(other.auth.refresh(), { code: 'UNAUTHENTICATED' });
    await press(ann, 'Sign out here');
    await warns(ann, 'the account is lost for good');
    await restartBy(ann, 'Sign out for good');

    await sees(ann, 'You are signed out');
    await sees(tab, 'This browser was signed out');
    await assert.rejects(ann.api.auth.refresh(), { code: 'UNAUTHENTICATED' });
    await ann.reload();
    await sees(ann, 'You are signed out');
    assert.equal(await stored(ann), undefined);
    await restartBy(ann, 'Play as a new guest');
    await sees(ann, 'Playing as Guest');
    await tab.reload();
    await sees(tab, 'Playing as Guest');
    assert.notEqual((await stored(ann)).uid, ann.api.uid);
  }),
);

test(
  'a link counts down, and is taken off the screen when the server stops taking it',
  story(async () => {
    const ann = await visitor('Ann');
    await ann.goto('/#/device');
    await press(ann, 'Show a sign-in link');
    const link = await ann.getByLabel('Sign-in link', { exact: true }).inputValue();

    await passTime(ann, 500);
    await ann.getByRole('timer').getByText(/^1:/).waitFor();
    assert.equal((await ann.api.auth.previewDeviceCode(link)).uid, ann.api.uid);
    await passTime(ann, 101);

    await sees(ann, 'That link has run out.');
    await assert.rejects(ann.api.auth.previewDeviceCode(link), { code: 'UNAUTHENTICATED' });
  }),
);

test(
  'another session is no sure way back, and the question is asked again once that session has gone',
  story(async () => {
    const [ann, bo] = [await visitor('Ann', SMALL), await host.player('Bo')];
    ann.expected = /status of 401/;
    const game = 'four-in-a-row';
    const clients = [ann.api, await host.player('Cy')];
    const [{ matchId }] = await Promise.all(
      clients.map(({ play }) => play(game).findMatch({ allowBot: false })),
    );
    if ((await ann.api.play(game).match(matchId)).legalActions.length === 0) clients.reverse();
    for (let turn = 0; turn < 7; turn++) await act(clients[turn % 2], game, matchId, { column: turn % 2 });
    await host.advance(61);
    await credit(ann.api, 5000);
    const { boardId } = await host.board({ priceCents: 100 });
    await ann.api.squares.enterBoard(boardId, [0]);
    await host.pool(ann.api);
    await pair(ann.api, bo);
    await startPlay(game, [ann.api, bo]);
    const desktop = new Parlor({ origin: host.origin });
    await desktop.auth.signInWithCode(await linkOf(ann.api), { label: 'Desktop' });
    await ann.goto('/#/device');

    await press(ann, 'Sign out here');
    await warns(
      ann,
      '$49.00',
      'squares in play',
      '1 pool under way',
      /a couple with .Bo/,
      'a running match',
      '1 rated game',
    );
    await warns(ann, /Desktop. \(last seen .*if that device no longer has it, the account is lost for good/);
    await inspect(ann);
    await desktop.auth.signOut({ endSession: true });
    await press(ann, 'Sign out anyway');

    await warns(ann, 'This has changed', 'no passkey and no other device');
    assert.ok(await isInView(ann, 'This has changed'));
    assert.equal((await labelsOf(ann.api)).length, 1);
    await restartBy(ann, 'Sign out for good');
    await sees(ann, 'You are signed out');
  }),
);

test(
  'a link to an account that this browser keeps leaves it one session here, and signing that out names its money',
  story(async () => {
    const [page, bo] = [await visitor('Ann'), await host.player('Bo')];
    await credit(bo, 1200);
    await switchTo(page, bo);
    await switchTo(page, page.api);
    await switchTo(page, bo);
    assert.equal((await labelsOf(bo)).length, 2);

    await follow(page, 'Sign in');
    await press(page, /^Go back to .Ann/);
    await restartBy(page, /^Sign in as .Ann/);
    await follow(page, 'Sign in');
    await press(page, /^Sign out .Bo/);
    await warns(page, 'has $12.00');
    await agree(page, 'Sign out anyway');

    await loses(page, 'Also in this browser');
    assert.equal((await labelsOf(bo)).length, 1);
  }),
);

test(
  'signing out of a shared computer names who remains, and can sign them out too',
  story(async () => {
    const [page, bo, cy] = [await visitor('Ann', SMALL), await host.player('Bo'), await host.player('Cy')];
    page.expected = /status of 401/;
    await credit(page.api, 300);
    await switchTo(page, bo);
    await switchTo(page, cy);
    await page.goto('/#/device');

    await press(page, 'Sign out here');
    await warns(page, /can still go back to .(Ann|Bo). and .(Ann|Bo)/);
    await page.getByLabel(/^Sign out .Ann. too/).check();
    await warns(page, 'has $3.00', /can still go back to .Bo.\./);
    await inspect(page);
    await restartBy(page, 'Sign out for good');

    await page.getByRole('button', { name: /^Go back to .Bo/ }).waitFor();
    assert.doesNotMatch(await page.locator('#app').innerText(), /Ann|Cy/);
    await assert.rejects(page.api.auth.refresh(), { code: 'UNAUTHENTICATED' });
  }),
);

test(
  'a stranger’s link to an account with the player’s own name says that it is another account',
  story(async () => {
    const gus = await visitor('Gus', SMALL);
    await gus.goto(await linkOf(await host.player('GUS')));

    await sees(gus, 'That is a different account with the same name.');
    await sees(gus, /^Sign in as another .GUS.\?/);
    await inspect(gus);
  }),
);

test(
  'a guest with nothing at all is neither warned about nor kept, but one with anything is',
  story(async () => {
    const ann = await host.player('Ann');
    const arrive = async () => {
      const page = await visitor();
      await page.goto(await linkOf(ann));
      await sees(page, /^Sign in as .Ann.\?/);
      assert.equal(await page.getByText('This browser is currently').count(), 0);
      page.api = new Parlor({ origin: host.origin });
      await page.api.auth.restore((await stored(page)).refreshToken);
      return page;
    };
    const kept = async (page) => {
      await restartBy(page, /^Sign in as/);
      await follow(page, 'Sign in');
      await sees(page, 'From another device');
      return page.getByText('Also in this browser').count();
    };

    const blank = await arrive();
    assert.equal(await kept(blank), 0);
    await assert.rejects(blank.api.auth.refresh(), { code: 'UNAUTHENTICATED' });

    for (const gain of [(api) => api.players.rename('Di'), (api) => api.couples.invite()]) {
      const page = await arrive();
      await gain(page.api);
      await press(page, /^Sign in as/);
      await sees(page, 'This browser is currently');
      assert.equal(await kept(page), 1);
    }
  }),
);

test(
  'on a small phone, a link’s warning is beside its QR code, and a lost answer says that the link may be spent',
  story(async () => {
    const [ann, bo] = [await visitor('Ann', SMALL), await visitor('Bo', SMALL)];
    bo.expected = /ERR_FAILED|status of 401/;
    await ann.goto('/#/device');
    await press(ann, 'Show a sign-in link');
    await bo.goto(await ann.getByLabel('Sign-in link', { exact: true }).inputValue());
    assert.ok(await isInView(ann, 'show it to nobody else'));
    assert.ok(await isInView(ann, 'It works once'));
    await bo.route('**/api/auth/device', (route) => route.fetch().then(() => route.abort()), { times: 1 });

    await press(bo, /^Sign in as/);

    assert.ok(await isInView(bo, 'the link may be used up'));
    await press(bo, /^Sign in as/);
    assert.ok(await isInView(bo, 'That link does not work.'));
  }),
);

test(
  'with no network, signing out asks without retrying, and who remains is shown once it is back',
  story(async () => {
    const page = await visitor('Ann');
    page.expected = /ERR_INTERNET_DISCONNECTED|ERR_FAILED|WebSocket/;
    await switchTo(page, await host.player('Bo'));
    await follow(page, 'Profile');
    await follow(page, 'Devices and passkeys');
    await sees(page, 'This browser');
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.context().setOffline(true);
    const asked = [];
    page.on('request', (request) => asked.push(new URL(request.url()).pathname));

    await press(page, 'Sign out here');
    await warns(page, 'Parlor cannot be reached', 'can still go back to an earlier account');
    assert.ok(!asked.includes('/api/auth/refresh') && !asked.includes('/api/me/wallet'));
    await restartBy(page, 'Sign out anyway');

    await sees(page, '1 account, shown once Parlor can be reached.');
    await page.context().setOffline(false);
    await page.getByRole('button', { name: /^Go back to .Ann/ }).waitFor();
    await Promise.all([page.waitForEvent('load'), page.goBack()]);
    await sees(page, 'You are signed out');
  }),
);
