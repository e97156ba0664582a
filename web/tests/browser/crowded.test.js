/** A visitor whose network has made all the guests that it may. */
import { createHash } from 'node:crypto';
import { after, test } from 'node:test';
import { PHONE, sees, startStage } from '../support/browser.js';

const { host, visitor, story, stop } = await startStage({
  GuestsPerAddress: '1',
  OriginSecretHash: createHash('sha256').update('secret').digest('hex'),
});
after(stop);

/** The browser connects from 127.0.0.1, which has no limit. */
const extraHTTPHeaders = { 'X-Origin-Secret': 'secret', 'CloudFront-Viewer-Address': '192.0.2.1:4000' };

test(
  'a visitor from a crowded network is told why and for how long, and then gets in',
  story(async () => {
    await fetch(`${host.origin}/api/auth/guest`, { method: 'POST', headers: extraHTTPHeaders });
    const page = await visitor(undefined, { ...PHONE, extraHTTPHeaders });
    page.expected = /status of 429/;

    await page.goto('/');

    await sees(page, 'Too many new players have come from your network. Try again in 60 minutes');
    await host.advance(3600);
    await page.reload();
    await page.getByRole('link', { name: 'Profile' }).waitFor();
  }),
);
