/** On the smallest phones a player sees whose turn it is, the clock, a notice and every control, all at once. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE, inspect, startStage } from '../support/browser.js';
import { act, pair, playSpades, startMatch, startPlay, startSpades } from '../support/screens.js';

const { host, visitor, story, stop } = await startStage();
after(stop);

const SCREENS = [
  [320, 568],
  [375, 553],
  [390, 664],
  [568, 320],
  [664, 390],
  [844, 390],
];
const LONG_NAME = 'Wilhelmina Montgomery-Featherstonehaugh';
const CONTROLS = 'main :is(a, button, select), .top :is(.brand, .attention a, .attention button)';
const SLOW = { clock: { perTurnSeconds: 600 } };

/** The elements that are off the screen, too small to read or hit, or under something else. */
const hiddenOn = (page, selectors) =>
  page.evaluate((selectors) => {
    const fault = (element) => {
      const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
      if (Math.min(width, height) < (element.matches('a, button') ? 24 : 12)) return 'is too small';
      if (left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1)
        return 'is off the screen';
      if (element.matches('.notice p') && element.scrollHeight > height + 2) return 'is cut short';
      const [x, y] = [left + width / 2, top + height / 2];
      const edges = [
        [x, top + 3],
        [x, bottom - 3],
        [left + 3, y],
        [right - 3, y],
      ];
      return !edges.every((point) => element.contains(document.elementFromPoint(...point))) && 'is covered';
    };
    return selectors.flatMap((selector) => {
      const found = [...document.querySelectorAll(selector)];
      if (found.length === 0) return `nothing is ${selector}`;
      return found
        .filter(fault)
        .map((element) => `${element.ariaLabel ?? element.textContent} ${fault(element)}`);
    });
  }, selectors);

/** Ann, for whom a friend waits in one game while a lobby is open in another. */
async function busyPlayer() {
  const ann = await visitor('Ann', PHONE);
  await startMatch(ann.api, await host.player(LONG_NAME));
  await ann.api.play('goofspiel').create({ seats: 3 });
  return ann;
}

async function fitsEveryScreen(page, address, turn) {
  await page.goto(address);
  await page.locator(turn).first().waitFor();
  await page.getByRole('button', { name: 'show all notices' }).waitFor();
  await inspect(page);
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    const wanted = ['.notice p', turn, 'main [role=timer]', CONTROLS];
    assert.deepEqual(await hiddenOn(page, wanted), [], `at ${width}×${height}`);
  }
}

test(
  'Sudoku Duo fits',
  story(async () => {
    const ann = await busyPlayer();
    const matchId = await startMatch(ann.api, await host.player(LONG_NAME));
    await fitsEveryScreen(ann, `/#/sudoku/match/${matchId}`, '.seat');
  }),
);

test(
  'Memory Flip fits',
  story(async () => {
    const ann = await busyPlayer();
    await pair(ann.api, await host.player(LONG_NAME));
    const { puzzle } = await ann.api.memory.start();
    await fitsEveryScreen(ann, `/#/memory/puzzle/${puzzle.id}`, '.turn h2');
  }),
);

test(
  'Four in a Row fits',
  story(async () => {
    const ann = await busyPlayer();
    const matchId = await startPlay('four-in-a-row', [ann.api, await host.player(LONG_NAME)], SLOW);
    await fitsEveryScreen(ann, `/#/play/four-in-a-row/match/${matchId}`, '.play-status');
  }),
);

test(
  'Goofspiel for four fits',
  story(async () => {
    const ann = await busyPlayer();
    const table = [ann.api, await host.player(LONG_NAME), await host.player('Cy'), await host.player('Di')];
    const matchId = await startPlay('goofspiel', table, SLOW);
    for (const [seat, client] of table.entries()) await act(client, 'goofspiel', matchId, { card: seat + 1 });
    await table[3].play('goofspiel').resign(matchId);
    await fitsEveryScreen(ann, `/#/play/goofspiel/match/${matchId}`, '.play-status');
  }),
);

test(
  'Spades fits, as a player bids and as they play',
  story(async () => {
    const ann = await busyPlayer();
    const table = [
      ann.api,
      await host.player(LONG_NAME),
      await host.player(LONG_NAME),
      await host.player('Di'),
    ];
    const matchId = await startSpades(table, SLOW);
    await fitsEveryScreen(ann, `/#/play/spades/match/${matchId}`, '.bids');
    await playSpades(table, matchId, 4);
    await fitsEveryScreen(ann, `/#/play/spades/match/${matchId}`, '.held [aria-disabled=false]');
  }),
);
