/** Tables of more than two: seats, teams, settings, being away, steps and spectators. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { MARKUP, PHONE, follow, inspect, press, sees, startStage } from '../support/browser.js';
import { act, agree, column, disguise, loses, startPlay, unlockConsole, warns } from '../support/screens.js';

const { host, visitor, story, stop } = await startStage();
after(stop);

const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };
const matchPage = (game, matchId) => `/#/play/${game}/match/${matchId}`;
const team = (page, number) => page.getByRole('group', { name: `Team ${number}` });

/** Plays a client's first legal action, turn after turn, in a match against bots. */
async function playOut(client, game, match) {
  while (match.status === 'active')
    match = await client.play(game).act(match.matchId, { n: match.n, action: match.legalActions[0] });
  return match;
}

test(
  'a stranger picks a seat at an open table, a guest is removed, and bots fill the rest',
  story(async () => {
    const [ann, bo, cy] = [await visitor('Ann', SMALL), await visitor(MARKUP), await visitor('Cy')];
    await ann.goto('/#/play/spades');
    await ann.getByLabel('Points to win').fill('200');
    await ann.getByLabel('Let anyone join').check();
    await inspect(ann);
    await press(ann, 'Open a table');
    const link = await ann.getByLabel('Invite link').inputValue();

    await bo.goto('/#/play/spades');
    await follow(bo, /Ann.*Points to win: 200.*3 free/);
    await press(bo, 'Sit here, in seat 2');
    await inspect(bo);
    await press(bo, 'Join the match');
    await team(ann, 2).getByText(MARKUP).waitFor();
    await press(bo, 'Sit here, in seat 3');
    await team(ann, 1).getByText(MARKUP).waitFor();
    assert.equal(await bo.getByRole('button', { name: /^(Remove|Bot|Start)/ }).count(), 0);

    cy.expected = /status of 40[34]/;
    await cy.goto(link);
    await press(cy, 'Join the match');
    await sees(cy, 'You have a seat');
    await follow(cy, 'All games');
    await inspect(ann);
    await press(ann, 'Remove Cy');
    await ann.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
    await sees(cy, 'The host removed you from the Spades lobby.');
    await cy.goBack();
    await sees(cy, 'You are not in this lobby');
    await cy.goto(link);
    await sees(cy, 'This invite is closed to you');

    await press(ann, 'Bot in seat 4');
    await sees(bo, 'Waiting for 1 more player');
    await team(ann, 2).getByRole('button', { name: 'Remove' }).click();
    await sees(bo, 'Waiting for 2 more players');
    // The host is the host in any seat.
    await press(ann, 'Sit here, in seat 2');
    await team(bo, 2).getByText('Host').waitFor();
    await press(ann, 'Start with bots');
    await bo.getByRole('list', { name: 'Players' }).getByText('Team 2').nth(1).waitFor();
  }),
);

test(
  'a game’s refusal of its settings is shown beside them, for a match and for a search',
  story(async () => {
    const ann = await visitor('Ann', SMALL);
    ann.expected = /status of 400/;
    const refusal = ann.getByRole('form', { name: 'Settings' }).getByRole('alert');
    await ann.goto('/#/play/spades');

    for (const start of ['Play with bots', 'Find players']) {
      await ann.getByRole('spinbutton', { name: /^Hands/ }).fill('');
      await refusal.waitFor({ state: 'detached' });
      await ann.getByRole('spinbutton', { name: /^Hands/ }).fill('2');
      await press(ann, start);
      await refusal.waitFor();
    }

    await ann.getByRole('spinbutton', { name: /^Points to win/ }).fill('');
    await ann.reload();
    await press(ann, 'Find players');
    await sees(ann, 'Looking for 3 more players');
    await ann.getByRole('list', { name: 'Players' }).waitFor();
    const [match] = (await ann.api.play('spades').matches()).items;
    assert.deepEqual([match.settings.hands, match.settings.target ?? null], [2, null]);
  }),
);

test(
  'a form is drawn from any schema, and a solo game speaks of nobody else',
  story(async () => {
    const schema = {
      type: 'object',
      properties: {
        jokers: { type: 'boolean', description: 'Two wild cards.' },
        pace: { $ref: '#/$defs/Pace' },
        suit: { anyOf: [{ $ref: '#/$defs/Suit' }, { type: 'null' }] },
        lives: { type: 'integer', minimum: 1, maximum: 9, title: 'Lives to lose' },
        motto: { type: ['string', 'null'], description: MARKUP },
        bonus: { anyOf: [{ $ref: '#/$defs/Bonus' }, { type: 'null' }] },
        wildRanks: { type: 'array', items: { type: 'integer' } },
      },
      $defs: {
        Pace: {
          oneOf: [
            { type: 'string', enum: ['Slow'] },
            { type: 'string', const: 'VeryFast', description: 'Hold on.' },
          ],
        },
        Suit: { type: 'string', enum: ['hearts', 'clubs'] },
        Bonus: {
          type: 'object',
          properties: {
            factor: { type: 'number' },
            next: { anyOf: [{ $ref: '#/$defs/Bonus' }, { type: 'null' }] },
          },
        },
      },
    };
    const settings = {
      jokers: true,
      pace: 'Slow',
      suit: 'clubs',
      lives: 3,
      motto: null,
      bonus: null,
      wildRanks: [],
    };
    const solo = { minSeats: 1, maxSeats: 1, ranked: false, rankedSeats: [] };
    const ann = await visitor('Ann', { ...SMALL, serviceWorkers: 'block' });
    await disguise(ann, { details: { ...solo, settings, schemas: { settings: schema } } });
    const sent = [];
    await ann.route('**/goofspiel/matches', (route) => {
      sent.push(route.request().postDataJSON());
      return route.fulfill({ status: 400, json: { success: false, error: 'BAD_MIX', message: 'Too wild.' } });
    });
    await ann.goto('/#/play/goofspiel');

    await ann.getByLabel('Jokers').uncheck();
    await ann.getByLabel('Pace').selectOption('Very fast');
    await sees(ann, 'Hold on.');
    await ann.getByLabel('Suit').selectOption('None');
    await ann.getByLabel('Bonus').check();
    await ann.getByLabel('Factor').fill('1.5');
    await ann.getByLabel('Lives to lose').fill('10');
    await press(ann, 'Play');
    await ann.getByLabel('Lives to lose').fill('9');
    await ann.getByLabel('Wild ranks').fill('[2,');
    await press(ann, 'Play');
    await sees(ann, 'Wild ranks must be written as JSON.');
    await ann.getByLabel('Wild ranks').fill('[2]');
    await press(ann, 'Play');
    await sees(ann, 'Too wild.');

    const bonus = { factor: 1.5, next: null };
    const chosen = {
      jokers: false,
      pace: 'VeryFast',
      suit: null,
      lives: 9,
      motto: null,
      bonus,
      wildRanks: [2],
    };
    assert.deepEqual(
      sent.map(({ seats, bots, settings }) => [seats, bots, settings]),
      [[1, 0, chosen]],
    );
    assert.doesNotMatch(
      await ann.locator('main').innerText(),
      /opponent|friend|invite|\bbot|code or link|tables/i,
    );
    await inspect(ann);
    await press(ann, 'Use the usual settings');
    assert.equal(await ann.getByLabel('Lives to lose').inputValue(), '3');
    await ann.unrouteAll({ behavior: 'ignoreErrors' });
  }),
);

test(
  'the plain page offers interruptions out of turn, and says how a match ended for all',
  story(async () => {
    const ann = await visitor('Ann', { ...SMALL, serviceWorkers: 'block' });
    let changes = { teams: [0, 0], toAct: [1], legalActions: ['Hint'], interruptions: ['Hint'] };
    await disguise(ann, { match: (match) => ({ ...match, ...changes }) });
    const { matchId } = await ann.api.play('goofspiel').create({ bots: 1 });
    await ann.goto(matchPage('goofspiel', matchId));

    await sees(ann, 'You may act out of turn');
    await inspect(ann);
    const sent = ann.waitForRequest('**/actions');
    await ann
      .getByRole('group', { name: 'Without using a turn' })
      .getByRole('button', { name: 'Hint' })
      .click();
    assert.equal((await sent).postDataJSON().action, 'Hint');
    await press(ann, 'Resign');
    await warns(ann, 'You lose, and the match ends.');

    const over = { status: 'completed', toAct: [], legalActions: [], interruptions: [], teams: [0, 0] };
    changes = { ...over, result: { places: [1, 1], outcomes: ['loss', 'loss'], reason: 'completion' } };
    await ann.reload();
    await sees(ann, 'Your team lost');
    await loses(ann, '1st');
    changes = { ...over, status: 'abandoned', abandonedFor: 'too_large' };
    await ann.reload();
    await sees(ann, 'It grew too large');
    await ann.unrouteAll({ behavior: 'ignoreErrors' });
  }),
);

test(
  'a late player is told on any page that a bot plays for them, and takes the seat back',
  story(async () => {
    const [ann, bo, cy] = [await visitor('Ann', SMALL), await visitor('Bo'), await host.player('Cy')];
    const matchId = await startPlay('goofspiel', [ann.api, bo.api, cy]);
    await ann.goto(matchPage('goofspiel', matchId));
    await sees(ann, /If time runs out, a (bot plays|move is made) for you/);
    await ann.goto('/');
    for (let card = 1; !(await cy.play('goofspiel').match(matchId)).players[0].isAway; card++) {
      for (const client of [bo.api, cy]) await act(client, 'goofspiel', matchId, { card });
      await host.advance(61);
    }
    await bo.goto(matchPage('goofspiel', matchId));
    await bo.getByRole('listitem').filter({ hasText: 'Away' }).getByText('Ann').waitFor();

    await ann.reload();
    await sees(ann, 'A bot is playing for you in Goofspiel.');
    await follow(ann, 'Return');
    await sees(ann, 'Played for you');
    await inspect(ann);
    await press(ann, 'Take my seat');

    await loses(ann, 'A bot is playing for you');
    await loses(bo, /^Away$/);
  }),
);

/** Stands in for Goofspiel's drawing, and notes each step that it is given. It animates for as long as `window.animateMs`. */
const RECORDER = `export function draw(root, { match, act }) {
  Object.assign(window, { act, drawn: window.drawn ?? [] });
  root.textContent = 'Step ' + match.logLength;
  if (drawn.at(-1)?.step === match.logLength) return;
  drawn.push({ step: match.logLength, toAct: match.toAct, actions: match.legalActions.length, at: performance.now() });
  if (window.animateMs) root.animate(null, animateMs);
}`;

async function recording(options) {
  const ann = await visitor('Ann', { serviceWorkers: 'block' });
  ann.expected = /Service Worker registration blocked/;
  await ann.route('**/app/games/*', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: RECORDER }),
  );
  const { matchId, logLength } = await ann.api.play('goofspiel').create({ seats: 4, bots: 3, ...options });
  await ann.goto(matchPage('goofspiel', matchId));
  await sees(ann, `Step ${logLength}`);
  /** Bids, and gives what was drawn until the three bots had bid again. */
  return async (animateMs) => {
    await ann.evaluate((animateMs) => Object.assign(window, { animateMs }).act({ card: 1 }), animateMs);
    await sees(ann, `Step ${logLength + 4}`);
    return { ann, drawn: await ann.evaluate(() => window.drawn.slice(1)) };
  };
}

test(
  'a drawing is given each step in turn, once its animations have ended',
  story(async () => {
    const { ann, drawn } = await (await recording())(700);

    assert.deepEqual(
      drawn.map(({ toAct, actions }) => [toAct.length, actions]),
      [
        [4, 0],
        [3, 0],
        [2, 0],
        [1, 12],
      ],
    );
    for (const index of [1, 2, 3]) assert.ok(drawn[index].at - drawn[index - 1].at > 650);
    assert.equal(await ann.getByRole('timer').count(), 0);
  }),
);

test(
  'steps are skipped before they cost a player much of their clock',
  story(async () => {
    const { drawn } = await (await recording({ clock: { perTurnSeconds: 10 } }))(60_000);

    assert.deepEqual(
      drawn.map(({ actions }) => actions),
      [0, 12],
    );
  }),
);

test(
  'someone with no account watches by a link, until a player revokes it',
  story(async () => {
    const [ann, bo, eve] = [await visitor('Ann', SMALL), await visitor(MARKUP), await visitor(null, SMALL)];
    const matchId = await startPlay('four-in-a-row', [ann.api, bo.api]);
    for (const page of [ann, bo]) await page.goto(matchPage('four-in-a-row', matchId));
    await press(ann, 'Let others watch');
    await press(ann, 'Make a link');
    const link = await ann.getByLabel('Spectators’ link').inputValue();
    await inspect(ann);
    await agree(ann, 'Close');

    const calls = [];
    eve.on('request', (request) => request.url().includes('/api/') && calls.push(request.url()));
    await eve.goto(link);
    await sees(eve, /Waiting for .Ann/);
    await column(ann, 4).click();
    await column(eve, 4, 'from the bottom: Ann$').waitFor();
    await inspect(eve);

    eve.expected = /ERR_INTERNET_DISCONNECTED|ERR_FAILED|status of 404/;
    await eve.context().setOffline(true);
    await sees(eve, 'Parlor cannot be reached');
    await bo.api.play('four-in-a-row').resign(matchId);
    await eve.context().setOffline(false);
    await sees(eve, /Ann. won\..*resigned/);
    await press(eve, 'Replay');
    await eve.getByRole('slider').fill('0');
    await column(eve, 4, 'empty').waitFor();

    await press(bo, 'Shared with spectators');
    await press(bo, 'Revoke the link');
    await ann.getByRole('button', { name: 'Let others watch' }).waitFor();
    await eve.reload();
    await sees(eve, 'This match cannot be watched');
    assert.deepEqual(
      calls.filter((url) => !url.includes('/api/play/watch/')),
      [],
    );
    await follow(eve, 'Go to the games');
    await sees(eve, 'Playing as');
  }),
);

test(
  'a small phone shows the last hand’s score together with the result',
  story(async () => {
    const ann = await visitor('Ann', SMALL);
    const begun = await ann.api.play('spades').create({ seats: 4, bots: 3, settings: { hands: 1 } });
    const { matchId } = await playOut(ann.api, 'spades', begun);
    await ann.goto(matchPage('spades', matchId));
    await sees(ann, 'Rematch');

    const score = await ann.getByRole('table', { name: 'Hand 1’s score' }).boundingBox();
    const tabs = await ann.getByRole('navigation', { name: 'Games' }).boundingBox();
    assert.ok(score.y + score.height <= tabs.y);
  }),
);

test(
  'a long match tells its team’s result, and is replayed without reading all of it',
  story(async () => {
    const ann = await visitor('Ann');
    const begun = await ann.api.play('spades').create({ seats: 4, bots: 3, settings: { hands: 40 } });
    const { matchId, logLength, result } = await playOut(ann.api, 'spades', begun);
    assert.equal(logLength, 40 * 56);
    await ann.goto(matchPage('spades', matchId));
    await sees(ann, { win: 'Your team won!', loss: 'Your team lost', draw: 'A draw' }[result.outcomes[0]]);

    const read = [];
    ann.on('request', (request) => request.url().includes('/replay?') && read.push(request.url()));
    const logged = (number) => ann.locator(`.play-log li:first-child[value="${number}"]`).waitFor();
    await follow(ann, 'Replay');
    await logged(logLength);
    await ann.getByRole('slider').fill('1100');
    await logged(1100);
    await press(ann, 'Next move');
    await logged(1101);
    assert.equal(await ann.locator('.play-log li').count(), 20);
    assert.ok(read.length <= 8, read.join('\n'));
    await follow(ann, 'Spades');
    await sees(ann, /^With .*, against .* and /);

    await unlockConsole(ann, host.operatorToken, `/#/operator/play/${matchId}`);
    await sees(ann, /^Team 2 · (Won|Lost|Draw)/);
    await press(ann, 'Later moves');
    await sees(ann, new RegExp(`to ${logLength} of ${logLength}`));
    await ann.getByRole('list', { name: 'Moves' }).getByRole('button').nth(-2).click();
    await sees(ann, `Move ${logLength - 1} of ${logLength}`);
    await inspect(ann);
  }),
);
