/** Ways to move a browser between accounts, and to make it forget. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { press } from './browser.js';

const BLANK = '<link rel=icon href=data:,>';

/** A host's address by name, which passkeys need. */
export const byName = (origin) => origin.replace('127.0.0.1', 'localhost');

/** The credentials in a page's storage. */
export const stored = (page) =>
  page.evaluate(() => {
    const key = Object.keys(localStorage).find((key) => /^parlor.http.*session$/.test(key));
    return key && JSON.parse(localStorage[key]);
  });

/** Presses a button that starts the app again. */
export const restartBy = (page, name) => Promise.all([page.waitForEvent('load'), press(page, name)]);

/** Closes the app, and deletes what its scripts stored, as Safari does. */
export async function loseStorage(page) {
  // A page with no icon of its own would have the browser ask for one, and log the 404.
  await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: BLANK }));
  assert.equal(await (await page.goto('/blank')).text(), BLANK);
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
}

/** Gives a page a fingerprint reader that always says yes. */
export async function addAuthenticator(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('WebAuthn.enable');
  await devtools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
}

/** Serves an empty page on another loopback port, and gives that port. */
export async function otherSite(t) {
  const server = createServer((_, response) => response.setHeader('Content-Type', 'text/html').end(BLANK));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return server.address().port;
}
