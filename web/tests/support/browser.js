import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { startHost } from './host.js';

/** A name that would run a script if any page took it for markup. */
export const MARKUP = '<img src=x onerror=alert(1)>';

/** Options for `visitor`. */
export const PHONE = {
  viewport: { width: 375, height: 740 },
  hasTouch: true,
  isMobile: true,
  colorScheme: 'dark',
};

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  return process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail('Install chromium, or set CHROMIUM.');
}

/** Starts a host and a browser. */
export async function startStage() {
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
  ];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const host = await startHost().catch(async (error) => {
    await browser.close();
    throw error;
  });
  let problems = [];

  return {
    host,

    /**
     * A browser profile of its own. With a name it is signed in, and `page.api` is a client for the same player.
     * Errors that match `page.expected` do not fail the test.
     */
    async visitor(name, options) {
      const saved = new Map();
      const storage = {
        getItem: (key) => saved.get(key),
        setItem: (key, value) => saved.set(key, value),
        removeItem() {},
      };
      const api = name && (await host.player(name, { storage }));
      const localStorage = [...saved].map(([name, value]) => ({ name, value }));
      const context = await browser.newContext({
        baseURL: host.origin,
        storageState: { cookies: [], origins: [{ origin: host.origin, localStorage }] },
        viewport: { width: 1200, height: 800 },
        reducedMotion: 'reduce',
        ...options,
      });
      const page = await context.newPage();
      page.on('console', (message) => {
        const isProblem =
          ['error', 'warning'].includes(message.type()) && !page.expected?.test(message.text());
        if (isProblem) problems.push(`${message.text()} (${message.location().url})`);
      });
      page.on('pageerror', (error) => problems.push(error.stack));
      page.on('dialog', (dialog) => problems.push(`A script opened a dialog: ${dialog.message()}`));
      page.on('request', (request) => {
        if (!request.url().includes(host.origin)) problems.push(`A request went to ${request.url()}`);
      });
      return Object.assign(page, { api });
    },

    /** Wraps a test, which then also fails if any console showed an error. */
    story: (body) => async (t) => {
      problems = [];
      try {
        await body(t);
        assert.deepEqual(problems, []);
      } catch (error) {
        problems.forEach((problem) => t.diagnostic(problem));
        throw error;
      } finally {
        await Promise.all(browser.contexts().map((context) => context.close()));
      }
    },

    stop: () => Promise.all([browser.close(), host.stop()]),
  };
}

/** Waits for text to be on the page. */
export const sees = (page, text) => page.locator('#app').getByText(text).first().waitFor();

export const press = (page, name) =>
  page.getByRole('button', { name, exact: typeof name === 'string' }).click();

export const follow = (page, name) => page.getByRole('link', { name }).first().click();

/** A page cannot know that the test clock jumped, so it is made to read again as on regaining the network. */
export const wake = (...pages) =>
  Promise.all(pages.map((page) => page.evaluate(() => dispatchEvent(new Event('online')))));

/** Checks the page as it stands: no accessibility rule broken, no sideways scrolling, and no name taken for markup. */
export async function inspect(page) {
  await page.locator('.skeleton').first().waitFor({ state: 'detached' });
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const found = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ preload: false, resultTypes: ['violations'] });
    const { scrollWidth, clientWidth } = document.documentElement;
    return {
      violations: violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      overflow: scrollWidth - clientWidth,
      injected: document.querySelectorAll('img[src=x]').length,
    };
  });
  assert.deepEqual(found, { violations: [], overflow: 0, injected: 0 });
}
