/** Signing a second browser in, and signing either out. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import jsQR from 'jsqr';
import { Parlor } from '../../client/src/index.js';
import { restartBy, stored } from '../support/accounts.js';
import { MARKUP, PHONE, follow, inspect, press, sees, startStage } from '../support/browser.js';
import { agree, loses, warns } from '../support/screens.js';

const { host, visitor, secondTab, passTime, story, stop } = await startStage();
after(stop);

const linkOf = async (client) => (await client.auth.createDeviceCode()).url;
const labelsOf = async (client) => (await client.sessions.list()).items.map(({ label }) => label);

async function secondDevice(client, options) {
  const page = await visitor(null, options);
  await page.goto(await linkOf(client));
  await restartBy(page, /^Sign in as/);
  await sees(page, 'Playing as');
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
    await sees(phone, 'Sign in as Ann?');
    await phone.reload();
    await sees(phone, 'Sign in as Ann?');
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
    await sees(bo, 'This browser is now Bo. You can go back');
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
    await warns(ann, 'You stay signed in on');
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
    await restartBy(ann, 'Play as a new guest');
    await sees(ann, 'Playing as Guest');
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
