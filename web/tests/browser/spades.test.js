import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { paginate } from '../../client/src/index.js';
import { MARKUP, PHONE, inspect, press, sees, startStage } from '../support/browser.js';
import { loses, playSpades, startSpades, unlockConsole } from '../support/screens.js';

const { host, visitor, story, stop } = await startStage();
after(stop);

const SMALLEST = { ...PHONE, viewport: { width: 320, height: 568 } };
const SLOW = { clock: { perTurnSeconds: 600 } };
const RANKS = { A: 'ace', K: 'king', Q: 'queen', J: 'jack', T: '10' };
const SUITS = { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };

const named = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
const hand = (page) => page.getByRole('toolbar', { name: 'Your cards' });
const held = (page, card) => hand(page).getByRole('button', { name: named(card) });
const others = (...names) => Promise.all(names.map((name) => host.player(name)));

/** Waits for the middle of the table to hold these plays, and no others. */
const lieOnTable = (page, plays) =>
  page.waitForFunction(
    (wanted) => {
      const cards = [...document.querySelectorAll('.pile:not([inert]) .face')];
      return cards.map((card) => card.ariaLabel.split(': ').at(-1)).join() === wanted;
    },
    plays.map(({ card }) => named(card)).join(),
  );

/** Notes in `window.tricks` each complete trick that the page shows, with its winner and for how long. */
const noteTricks = (page) =>
  page.addInitScript(() => {
    window.tricks = [];
    let shown;
    new MutationObserver(() => {
      const pile = document.querySelector('.pile:not([inert]):has(.taker)');
      const nameOf = (card) => card.ariaLabel.split(': ').at(-1);
      const cards = pile && [...pile.children].map(nameOf).join();
      if (shown?.cards === cards) return;
      if (shown) window.tricks.push({ ...shown, ms: performance.now() - shown.at });
      shown = pile && { cards, winning: nameOf(pile.querySelector('.taker')), at: performance.now() };
    }).observe(document, { subtree: true, childList: true });
  });

test(
  'two friends play a hand against bots, by thumb and by keyboard, and each sees who takes every trick',
  story(async () => {
    const ann = await visitor('Ann', SMALLEST);
    const bo = await visitor('Bo', { reducedMotion: 'no-preference' });
    const matchId = await startSpades([ann.api, null, bo.api, null], { ...SLOW, settings: { hands: 2 } });
    for (const page of [ann, bo]) {
      await noteTricks(page);
      await page.goto(`/#/play/spades/match/${matchId}`);
    }
    await ann.getByRole('group', { name: 'Your partner' }).getByText('Bo').waitFor();
    await inspect(ann);

    const playable = (page) => hand(page).locator('[aria-disabled=false]').first();
    const hasLeft = (page, count) => hand(page).getByRole('button').nth(count).waitFor({ state: 'detached' });
    const byThumb = async () => {
      await ann.getByRole('button', { name: 'Bid nil' }).tap();
      await ann.locator('.confirm', { hasText: 'Bid nil' }).tap();
      for (let left = 12; left >= 0; left--) {
        await playable(ann).tap();
        await ann.getByRole('button', { name: 'Play it' }).tap();
        if (left > 0) await hasLeft(ann, left);
      }
    };
    const byKeyboard = async () => {
      await bo.getByRole('button', { name: 'Bid nil', disabled: false }).focus();
      for (const key of ['End', 'Home', 'ArrowRight', 'ArrowRight', 'Enter', 'Enter'])
        await bo.keyboard.press(key);
      for (let left = 12; left >= 0; left--) {
        await playable(bo).waitFor();
        await bo.keyboard.press('Home');
        for (let passed = 0; !(await bo.locator('.held [aria-disabled=false]:focus').count()); passed++) {
          assert.ok(passed < left, 'the focus has left the hand');
          await bo.keyboard.press('ArrowRight');
        }
        for (const key of ['Space', 'Enter']) await bo.keyboard.press(key);
        if (left > 0) await hasLeft(bo, left);
      }
    };
    await Promise.all([byThumb(), byKeyboard()]);

    const sheet = (page) => page.getByRole('table', { name: 'Hand 1’s score' });
    await Promise.all([ann, bo].map((page) => sheet(page).waitFor()));
    const spades = ann.api.play('spades');
    const { points, bids } = (await spades.match(matchId)).state.lastHand;
    assert.deepEqual([bids[0], bids[2]], [0, 2]);
    const tricks = [];
    for await (const { number, state } of paginate((page) => spades.replay(matchId, page))) {
      if (number <= 4 || number > 56 || number % 4 !== 0) continue;
      const { cards, winner } = state.lastTrick;
      const winning = named(cards.find(({ seat }) => seat === winner).card);
      tricks.push({ cards: cards.map(({ card }) => named(card)).join(), winning });
    }
    assert.equal(tricks.length, 13);
    for (const page of [ann, bo]) {
      const seen = await page.evaluate(() => window.tricks);
      assert.deepEqual(
        seen.map(({ cards, winning }) => ({ cards, winning })),
        tricks,
      );
      const row = await sheet(page).getByRole('row', { name: 'Points' }).getByRole('cell').allTextContents();
      assert.deepEqual(
        row.map((text) => Number(text.replace('−', '-'))),
        points,
      );
      await inspect(page);
    }
    assert.equal(await bo.locator('.spades :focus').count(), 1);
  }),
);

test(
  'a trick stays for a second before the next lead is shown, also with reduced motion',
  story(async () => {
    const ann = await visitor('Ann');
    const table = [ann.api, ...(await others('Bo', 'Cy', 'Di'))];
    const matchId = await startSpades(table, SLOW);
    const { trick } = await playSpades(table, matchId, 7);
    await noteTricks(ann);
    await ann.goto(`/#/play/spades/match/${matchId}`);
    await lieOnTable(ann, trick);

    await lieOnTable(ann, (await playSpades(table, matchId, 2)).trick);

    const [{ ms }] = await ann.evaluate(() => window.tricks);
    assert.ok(ms > 1000, `it stayed for ${ms} ms`);
  }),
);

test(
  'each card sets out from the seat that plays it',
  story(async () => {
    const ann = await visitor('Ann', { reducedMotion: 'no-preference' });
    const table = [await host.player('Bo'), ann.api, ...(await others('Cy', 'Di'))];
    const matchId = await startSpades(table, SLOW);
    await playSpades(table, matchId, 4);
    await ann.goto(`/#/play/spades/match/${matchId}`);
    await hand(ann).waitFor();
    await ann.evaluate(() => {
      window.starts = [];
      new MutationObserver(() => {
        const card = document.querySelector('.pile .face:last-child');
        if (card?.parentNode.children.length !== window.starts.length + 1) return;
        const { x, y, width, height } = card.getBoundingClientRect();
        const under = document.elementsFromPoint(x + width / 2, y + height / 2);
        window.starts.push(under.find((it) => it.matches('.sitter'))?.ariaLabel);
      }).observe(document.querySelector('.middle'), { subtree: true, childList: true });
    });

    await lieOnTable(ann, (await playSpades(table, matchId, 4)).lastTrick.cards);

    const starts = await ann.evaluate(() => window.starts);
    assert.deepEqual(starts, ['On your right', 'You', 'On your left', 'Your partner']);
  }),
);

test(
  'on the smallest phone each card fits a thumb, those that cannot be played are dim, and one tap plays nothing',
  story(async () => {
    const ann = await visitor('Ann', SMALLEST);
    const table = [await host.player(MARKUP), ann.api, ...(await others('Cy', 'Di'))];
    const matchId = await startSpades(table, SLOW);
    await playSpades(table, matchId, 5);
    const spades = ann.api.play('spades');
    const { state, legalActions, n } = await spades.match(matchId);
    const legal = legalActions.map(({ card }) => card);
    await ann.goto(`/#/play/spades/match/${matchId}`);
    await lieOnTable(ann, state.trick);

    for (const card of state.hand) {
      const { x, y, width, height } = await held(ann, card).boundingBox();
      assert.ok(width >= 38 && height >= 41 && x + width <= 320 && y + height <= 568, card);
      const isDim = await held(ann, card).evaluate((it) => getComputedStyle(it.firstChild).opacity < 1);
      assert.equal(isDim, !legal.includes(card), card);
    }
    await inspect(ann);
    for (const card of state.hand) await held(ann, card).tap({ force: true });
    await held(ann, legal.at(-1)).and(ann.locator('[aria-pressed=true]')).waitFor();
    await ann.reload();
    await held(ann, legal[0]).focus();
    for (let repeats = 0; repeats < 3; repeats++) await ann.keyboard.down('Enter');
    await ann.keyboard.up('Enter');
    await sees(ann, 'Press it again to confirm.');
    assert.equal((await spades.match(matchId)).n, n);

    await held(ann, legal[0]).tap();
    await lieOnTable(ann, [...state.trick, { card: legal[0] }]);
    const { lastTrick, trick } = await playSpades(table, matchId, 3);
    await lieOnTable(ann, trick);
    await press(ann, 'Last trick');
    await lieOnTable(ann, lastTrick.cards);
    await press(ann, 'Last trick');
    await lieOnTable(ann, trick);
  }),
);

test(
  'a spectator sees the last trick and the score but no hand, and the replay and the console step back through them',
  story(async () => {
    const ann = await visitor('Ann');
    const table = [ann.api, ...(await others('Bo', MARKUP, 'Di'))];
    const matchId = await startSpades(table, { ...SLOW, settings: { hands: 1 } });
    const before = await playSpades(table, matchId, 55);
    const spectator = await visitor(undefined, SMALLEST);
    await spectator.goto(new URL((await ann.api.play('spades').openToSpectators(matchId)).url).pathname);
    await lieOnTable(spectator, before.trick);
    await sees(spectator, 'Hand 1 of 1');
    assert.equal(await hand(spectator).count(), 0);
    await inspect(spectator);

    const { lastTrick } = await playSpades(table, matchId, 1);
    await lieOnTable(spectator, lastTrick.cards);
    await spectator.getByRole('table', { name: 'Hand 1’s score' }).waitFor();
    await inspect(spectator);

    const sam = await visitor('Staff');
    await unlockConsole(sam, host.operatorToken, `/#/operator/play/${matchId}`);
    await ann.goto(`/#/play/spades/replay/${matchId}`);
    for (const page of [ann, sam]) {
      await sees(page, 'Points');
      await press(page, 'Previous move');
      await loses(page, 'Points');
      await lieOnTable(page, before.trick);
      for (let step = 0; step < 3; step++) await press(page, 'Previous move');
      await lieOnTable(page, before.lastTrick.cards);
      await held(page, lastTrick.cards.find(({ seat }) => seat === 0).card).waitFor();
      await inspect(page);
    }
    await sam.getByLabel('As seen by').selectOption('1');
    await sam.getByRole('group', { name: 'Your partner' }).getByText('Di').waitFor();
    await held(sam, lastTrick.cards.find(({ seat }) => seat === 1).card).waitFor();
  }),
);
