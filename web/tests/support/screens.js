/** Ways to find and use what the games' screens show. */
import { follow, press } from './browser.js';

export const cell = (page, { row, col }, rest = '') =>
  page.getByRole('gridcell', { name: new RegExp(`^Row ${row + 1}, column ${col + 1}, ${rest}`) });

export async function type(page, move) {
  await cell(page, move).focus();
  await page.keyboard.press(`${move.value}`);
}

export const square = (page, index, rest = '') =>
  page.getByRole('gridcell', { name: new RegExp(`^Square ${index + 1} ·.*${rest}`) });

export const card = (page, position, rest = '') =>
  page.getByRole('gridcell', { name: new RegExp(`^Card ${position + 1}, ${rest}`) });

/** Waits for text to leave the page. */
export const loses = (page, text) =>
  page.locator('#app').getByText(text).first().waitFor({ state: 'detached' });

/** Waits for a dialog to say all of this. */
export async function warns(page, ...texts) {
  for (const text of texts) await page.getByRole('dialog').getByText(text).first().waitFor();
}

/** Goes ahead with the open dialog, and waits for it to close. */
export async function agree(page, verb) {
  await press(page, verb);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

export async function unlockConsole(page, token, address = '/#/operator') {
  await page.goto(address);
  await page.getByLabel('Operator’s token').fill(token);
  await press(page, 'Unlock');
  await page.getByRole('navigation', { name: 'Console' }).waitFor();
  return page;
}

/** Opens the console at its page of games. */
export const unlockDesk = (page, token) => unlockConsole(page, token, '/#/operator/games');

/** Goes to a player's page in the console, by way of the search. */
export async function openPlayer(page, typed, name = typed) {
  await follow(page, 'Players');
  await page.getByLabel('Search by name').fill(typed);
  await page.getByRole('link', { name }).filter({ hasText: 'since' }).click();
}

/** Starts a friendly match between two clients, and gives its id. */
export async function startMatch(host, guest) {
  const { matchId, matchCode } = await host.sudoku.createPrivateMatch({ difficulty: 'easy' });
  await guest.sudoku.joinPrivateMatch(matchCode);
  return matchId;
}

/** Pairs two clients. */
export const pair = async (one, other) => other.couples.join((await one.couples.invite()).code);

/** Makes the next move of a puzzle, as whichever of the clients has the turn. */
export async function movePuzzle(clients, puzzleId) {
  const { puzzle } = await clients[0].memory.state(puzzleId);
  const [first, second] = puzzle.cards.filter(({ status }) => status === 'hidden');
  const { memory } = clients.find(({ uid }) => uid === puzzle.currentPlayerId);
  return memory.move({ puzzleId, card1Id: first.id, card2Id: second.id, turnNumber: puzzle.turnNumber });
}

/** A column of Four in a Row, numbered from 1. */
export const column = (page, number, rest = '') =>
  page.getByRole('button', { name: new RegExp(`^Column ${number}, ${rest}`) });

/** Starts a match of a turn-based game between clients, seated in this order, and gives its id. */
export async function startPlay(game, [host, ...guests], options) {
  const { matchId, code } = await host.play(game).create({ seats: guests.length + 1, ...options });
  for (const guest of guests) await guest.play.join(code);
  return matchId;
}

/** Takes a client's next action in a turn-based game. */
export async function act(client, game, matchId, action) {
  const calls = client.play(game);
  return calls.act(matchId, { n: (await calls.match(matchId)).n, action });
}

/** Starts Spades between clients, by seat, with a bot for each null. Gives its id. */
export async function startSpades(table, options) {
  const bots = table.filter((client) => !client).length;
  const { matchId, code } = await table[0].play('spades').create({ bots, ...options });
  for (const [seat, client] of table.entries()) if (seat > 0) await client?.play.join(code, { seat });
  return matchId;
}

/** Four clients take some actions of Spades: a bid of 3, or their first legal card. Gives the last view. */
export async function playSpades(table, matchId, actions) {
  let match = await table[0].play('spades').match(matchId);
  for (let taken = 0; taken < actions; taken++) {
    const spades = table[match.toAct[0]].play('spades');
    const { n, legalActions } = await spades.match(matchId);
    match = await spades.act(matchId, { n, action: 'bid' in legalActions[0] ? { bid: 3 } : legalActions[0] });
  }
  return match.state;
}

/** Has a page see Goofspiel as another game: its details, and each view of a match, are changed on the way. */
export async function disguise(page, { details, match: change = (match) => match }) {
  page.expected = /Service Worker registration blocked|status of 40|plain page stands in/;
  await page.routeWebSocket(/./, () => {});
  await page.route('**/app/games/*', (route) => route.fulfill({ status: 404 }));
  const rewrite = (edit) => async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, json: edit(await response.json()) });
  };
  await page.route(
    '**/api/play/goofspiel',
    rewrite((game) => ({ ...game, ...details })),
  );
  await page.route(
    /\/api\/play\/goofspiel\/matches\/[^/]+(\/resign)?$/,
    rewrite((it) => (it.matchId ? change(it) : it)),
  );
}
