/** Kinds of game that Parlor does not ship: with knock-outs, with many actions, co-operative and solo. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE, follow, inspect, press, sees, startStage, wake } from '../support/browser.js';
import { disguise, loses, startPlay, warns } from '../support/screens.js';

const { host, visitor, story, stop } = await startStage();
after(stop);

const SMALL = { ...PHONE, viewport: { width: 320, height: 568 }, serviceWorkers: 'block' };
const OVER = { status: 'completed', toAct: [], legalActions: [] };

/** Opens Ann's match with these others. The `show` that it gives alters the match, and with `seats` its players. */
async function table(...names) {
  const ann = await visitor('Annabel', SMALL);
  const others = await Promise.all(names.map((name) => host.player(name)));
  const matchId = await startPlay('goofspiel', [ann.api, ...others]);
  let alter = (match) => match;
  await disguise(ann, { match: (match) => alter(match) });
  await ann.goto(`/#/play/goofspiel/match/${matchId}`);
  await sees(ann, 'Your turn');
  let raised = 0;
  const show = (changes, seats = []) => {
    const newer = ++raised;
    alter = (match) => ({
      ...match,
      version: match.version + newer,
      players: match.players.map((player) => ({ ...player, ...seats[player.seat] })),
      ...changes,
    });
    return wake(ann);
  };
  return { ann, show };
}

const tableStory = (body) =>
  story(async () => {
    const page = await body();
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });

const count = (page, name) => page.getByRole('button', { name }).count();

/** Whether it is on the screen with nothing over it, before any scrolling. */
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

test(
  'a player who is knocked out is told so, and has nothing left to play or resign',
  tableStory(async () => {
    const { ann, show } = await table('Bo', 'Cy');
    const json = { success: false, error: 'GAME_NOT_ACTIVE', message: 'Not active.' };
    await ann.route('**/resign', (route) => route.fulfill({ status: 400, json }));
    await press(ann, 'Resign');
    await warns(ann, 'This match has ended, or goes on without you.');

    await show({ toAct: [1], legalActions: [] }, [{ isOut: true }]);

    await sees(ann, 'You are out');
    await ann.getByRole('dialog').waitFor({ state: 'detached' });
    await ann.getByRole('listitem').filter({ hasText: 'Out' }).getByText('Annabel').waitFor();
    assert.equal(await count(ann, /Resign|Card/), 0);
    assert.equal(await ann.getByRole('timer').count(), 2);
    await inspect(ann);
    await follow(ann, 'New match');
    await ann.getByRole('link', { name: /Bo.*Out/ }).waitFor();
    assert.doesNotMatch(await ann.locator('#app').innerText(), /under way/i);
    return ann;
  }),
);

test(
  'the plain page keeps its view and many actions in sight, and drops them with the turn',
  tableStory(async () => {
    const { ann, show } = await table('Bo', 'Cy');
    const bid = (index) => ({ Bid: { count: Math.floor(index / 6) + 1, face: (index % 6) + 1 } });
    const bids = Array.from({ length: 36 }, (_, index) => bid(index));
    const state = { myDice: [2, 5], earlier: bids };
    await show({ state, legalActions: [...bids, 'Challenge'], interruptions: ['Challenge'] });

    await ann.getByRole('combobox').selectOption('Bid count 2, face 3');
    for (const text of ['My dice', 'Play it', 'Challenge'])
      assert.ok(await isInSight(ann.getByText(text)), text);
    await inspect(ann);
    const sent = ann.waitForRequest('**/actions');
    await press(ann, 'Play it');
    assert.deepEqual((await sent).postDataJSON().action, bid(8));

    await show({ state, toAct: [1], legalActions: [] });
    await sees(ann, /Waiting for .Bo/);
    assert.equal(await count(ann, /Play it|Challenge/), 0);
    assert.equal(await ann.locator('.plain:focus').count(), 1);
    return ann;
  }),
);

test(
  'a co-operative match and a solo one are not worded as duels',
  tableStory(async () => {
    const { ann, show } = await table('Bo');
    const away = { hasLeft: true, departure: 'timeout' };
    const ended = (...outcomes) => ({
      ...OVER,
      teams: [0, 0],
      result: { places: [1, 1], outcomes, reason: 'completion' },
    });

    await show(ended('loss', 'win'), [away]);
    await sees(ann, 'Your team won without you');
    await sees(ann, /^You were away at the end\. It counts as a loss for you\.$/);
    assert.deepEqual([await count(ann, 'Report your partner'), await count(ann, 'Let others watch')], [1, 0]);
    await inspect(ann);

    await show(ended('win', 'loss'), [{}, away]);
    await sees(ann, 'Your team won!');
    await sees(ann, /^.Bo. was away at the end\.$/);
    assert.equal(await count(ann, 'Let others watch'), 1);

    const players = [{ seat: 0, team: null, displayName: 'Annabel', departure: null }];
    await show({ ...ended('win'), seats: 1, teams: null, players });
    await sees(ann, 'You won!');
    await loses(ann, 'You won.');
    return ann;
  }),
);

test(
  'names can be read at a full table on a small phone',
  tableStory(async () => {
    const { ann, show } = await table('Bobby Tables', 'Cyrano de B');
    const late = { hasLeft: true, departure: 'timeout' };
    const measure = async () => {
      for (const name of await ann.locator('.seat-name').all())
        assert.ok((await name.boundingBox()).width > 45);
      for (const figure of await ann.locator('.chair-figure').all())
        assert.ok((await figure.boundingBox()).height < 30);
    };

    await show({ rated: true }, [{}, late]);
    await sees(ann, 'Timed out');
    await measure();

    const result = { places: [1, 1, 1], outcomes: ['loss', 'loss', 'loss'], reason: 'timeout' };
    await show({ ...OVER, teams: [0, 0, 0], result }, [late, late, late]);
    await sees(ann, 'Your team lost');
    await measure();
    return ann;
  }),
);

test(
  'a game for one to four starts at two, and a search that ends unrated says why',
  tableStory(async () => {
    const ann = await visitor('Ann', SMALL);
    await disguise(ann, {
      details: { minSeats: 1, maxSeats: 4 },
      match: (match) => ({ ...match, rated: false }),
    });
    await ann.goto('/#/play/goofspiel');
    await ann.getByRole('button', { name: 'Invite a friend' }).waitFor();

    await press(ann, 'Find an opponent');
    await sees(ann, 'The match may then be unrated.');
    await sees(ann, 'Not rated: this game’s bots do not count at this level.');
    await ann.reload();
    await ann.getByRole('heading', { name: 'Goofspiel Unrated' }).waitFor();
    await inspect(ann);
    return ann;
  }),
);
