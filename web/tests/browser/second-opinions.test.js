/** The console, when a dispute or a report is not the first of its kind. */
import { after, test } from 'node:test';
import { MARKUP, PHONE, follow, inspect, press, sees, startStage } from '../support/browser.js';
import { unlockConsole, warns } from '../support/screens.js';

const { host, visitor, story, stop } = await startStage();
after(stop);

const openConsole = async (address) =>
  unlockConsole(await visitor('Staff', PHONE), host.operatorToken, address);

test(
  'a second dispute leaves the resolved period out, and an admin who comes too late is told so',
  story(async () => {
    const [cy, di] = [await host.player('Cy'), await host.player('Di')];
    const { gameId, boardId } = await host.board({ priceCents: 100 });
    for (const [place, buyer] of [cy, di].entries()) {
      await host.admin.adjustBalance(buyer.uid, { amountCents: 5000, reference: 'gift' });
      await buyer.squares.enterBoard(
        boardId,
        Array.from({ length: 50 }, (_, index) => place * 50 + index),
      );
    }
    await host.advance(1);
    const { away_numbers: away } = await cy.squares.board(boardId);
    const endOnRows = (first, second) =>
      host.admin.setScore(gameId, {
        status: 'live',
        periodsCompleted: 2,
        home: [0, 0],
        away: [+away[first], 10 + +away[second] - +away[first]],
      });
    await endOnRows(9, 9);
    await host.advance(121);
    await endOnRows(0, 9);
    await host.admin.resolveDispute(gameId);
    await endOnRows(0, 0);

    const kim = await openConsole('/#/operator/games');
    kim.expected = /status of 409/;
    await follow(kim, 'Herons');
    await sees(kim, 'Resolved, left as paid');
    await inspect(kim);
    await press(kim, 'Resolve the dispute');
    await warns(kim, '$25.00 goes to Cy.');
    await host.admin.resolveDispute(gameId);
    await press(kim, 'Correct the payouts');

    await kim.getByRole('dialog').getByText('someone else has resolved this differently').waitFor();
  }),
);

test(
  'a player reports two people in one pool, and the console shows a name that has since changed',
  story(async () => {
    const [ann, rude, bo] = [await host.player('Ann'), await host.player(MARKUP), await visitor('Bo', PHONE)];
    const { code, url } = await host.pool(ann, { name: 'Third floor' });
    await rude.pools.take(code, [0]);
    await bo.goto(url);
    for (let count = 0; count < 2; count++) {
      await press(bo, 'Report this pool');
      await press(bo, 'Send the report');
      await bo.getByRole('dialog').waitFor({ state: 'detached' });
    }
    await sees(bo, 'You have reported this pool.');
    await bo.api.pools.report(code, { uid: rude.uid, category: 'cheating', reason: 'And took my square' });
    await host.admin.renameUser(rude.uid, { displayName: 'Polite' });

    const sam = await openConsole('/#/operator/reports');
    await follow(sam, 'Offensive name: Polite');

    await sees(sam, `The name that was reported: ${MARKUP}`);
    await sees(sam, 'And took my square');
    await inspect(sam);
  }),
);
