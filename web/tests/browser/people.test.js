/** Inviting those whom one has played with, and blocking them. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { MARKUP, follow, inspect, press, sees, startStage } from '../support/browser.js';
import { agree, loses, startMatch, startPlay, unlockConsole, warns } from '../support/screens.js';

const { host, visitor, story, stop } = await startStage();
after(stop);

const SMALL = { viewport: { width: 320, height: 568 } };
const INVITE = 'Invite someone you have played with';

/** Plays a match that the second client resigns, and gives its id. */
async function play(one, other) {
  const matchId = await startMatch(one, other);
  await other.sudoku.resign(matchId);
  return matchId;
}

/** Each opens a lobby on a page, and names the button that takes its invite. */
const LOBBIES = {
  async 'Sudoku Duo'(page) {
    const { matchId } = await page.api.sudoku.createPrivateMatch({ difficulty: 'easy' });
    await page.goto(`/#/sudoku/match/${matchId}`);
    return 'Play in the browser';
  },
  async 'Four in a Row'(page) {
    const { matchId } = await page.api.play('four-in-a-row').create({});
    await page.goto(`/#/play/four-in-a-row/match/${matchId}`);
    return 'Join the match';
  },
  async 'Memory Flip'(page) {
    await page.goto('/#/memory');
    await press(page, 'Get an invite code');
    return 'Pair up';
  },
};

for (const [game, openLobby] of Object.entries(LOBBIES))
  test(
    `an invite to ${game} leads from the inbox to its lobby`,
    story(async () => {
      const [ann, bo] = [await visitor('Ann', SMALL), await visitor(MARKUP)];
      await play(ann.api, bo.api);
      const join = await openLobby(ann);

      await press(ann, INVITE);
      await press(ann, `Invite ${MARKUP}`);
      await warns(ann, 'Invited');
      await inspect(ann);
      await bo.goto('/#/inbox');
      await follow(bo, `Ann invited you to ${game}.`);
      await press(bo, join);

      await ann.getByRole('dialog').waitFor({ state: 'detached' });
      await loses(ann, INVITE);
    }),
  );

test(
  'an invite that does not get through says so, and can be sent again',
  story(async () => {
    const [ann, bo] = [await visitor('Ann'), await host.player('Bo')];
    ann.expected = /ERR_INTERNET_DISCONNECTED|WebSocket/;
    await LOBBIES['Four in a Row'](ann);
    await press(ann, INVITE);
    await warns(ann, 'Nobody to list');
    await agree(ann, 'Done');
    await play(ann.api, bo);
    await press(ann, INVITE);
    await warns(ann, 'Bo');

    await ann.context().setOffline(true);
    await press(ann, 'Invite Bo');
    await ann.getByRole('dialog').getByRole('alert').waitFor();
    await ann.context().setOffline(false);
    await press(ann, 'Invite Bo');

    await warns(ann, 'Invited');
  }),
);

test(
  'a player blocks from their people, is told why a link is closed to them, and unblocks',
  story(async () => {
    const [ann, bo] = [await visitor('Ann', SMALL), await host.player(MARKUP)];
    ann.expected = /status of 400/;
    await play(ann.api, bo);
    await ann.goto('/#/profile');
    await follow(ann, 'People and blocks');
    await press(ann, `Block ${MARKUP}`);
    await warns(ann, 'They are not told.');
    await agree(ann, 'Block them');
    await sees(ann, 'unless you block them');
    await inspect(ann);

    const { matchCode } = await bo.sudoku.createPrivateMatch({ difficulty: 'easy' });
    await ann.goto(`/#/join/${matchCode}`);
    await follow(ann, 'Go to People');
    await press(ann, `Unblock ${MARKUP}`);
    await agree(ann, 'Unblock them');
    await sees(ann, 'You have blocked nobody.');
    await ann.goBack();

    await sees(ann, 'invites you to Sudoku Duo');
  }),
);

test(
  'a report offers to block, which takes the rival’s offer off the screen and shows in the console',
  story(async () => {
    const [ann, bo, cy] = [await visitor('Ann'), await host.player('Bo'), await host.player('Cy')];
    const duel = await play(ann.api, bo);
    await bo.sudoku.rematch(duel);
    const four = await startPlay('four-in-a-row', [ann.api, cy]);
    await cy.play('four-in-a-row').resign(four);
    await cy.play('four-in-a-row').rematch(four);

    for (const page of [`sudoku/match/${duel}`, `play/four-in-a-row/match/${four}`]) {
      await ann.goto(`/#/${page}`);
      await sees(ann, 'Accept the rematch');
      await press(ann, 'Report your rival');
      await ann.getByLabel('Block them too').check();
      await warns(ann, 'will not reach you');
      await agree(ann, 'Report and block');
      await sees(ann, 'They are blocked.');
      await loses(ann, 'Accept the rematch');
    }

    await unlockConsole(ann, host.operatorToken, `/#/operator/player/${ann.api.uid}`);
    const card = ann.locator('.card', { hasText: 'Players they have blocked' });
    await card.getByRole('link').first().waitFor();
    assert.deepEqual(await card.locator('.row-title').allTextContents(), ['Cy', 'Bo']);
    await inspect(ann);
  }),
);
