/** A ranked match between people, played as an app plays it: through the client's searches and watchers. */
import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { winningMoves } from '../../web/tests/support/solver.js';

const PING_MINUTES = 4;
const SHORT_MATCH = { seats: 2, minutes: 6 };
/** The longest match there is: the second seat wins with the 42nd disc. */
const COLUMNS = '456444341232530611460223056031100536126255';

/** `script` gives each `[seat, move]` in turn, from the seats' watchers. There are `moves` of them. */
export const SUDOKU = {
  ...SHORT_MATCH,
  moves: 42,
  title: 'ranked medium matches between humans',
  search: ({ sudoku }) => sudoku.findMatch({ difficulty: 'medium' }),
  watch: (parlor, matchId, onChange) => parlor.watchMatch(matchId, onChange),
  script(watchers) {
    const [first, second] = watchers.map(({ state }) => winningMoves(state.match));
    const moves = first.flatMap((move, turn) => [
      [0, move],
      [1, second[turn]],
    ]);
    // The first seat ends it, two moves ahead.
    return moves.slice(0, -1).toSpliced(-2, 1);
  },
  move: (watcher, move) => watcher.play(move),
};

const turnBased = (id, name, actions) => ({
  ...SHORT_MATCH,
  moves: actions.length,
  title: `ranked matches of ${name} between humans`,
  search: (parlor) => parlor.play(id).findMatch(),
  watch: (parlor, matchId, onChange) => parlor.play(id).watch(matchId, onChange),
  script: () => actions.map((action, turn) => [turn % 2, action]),
  move: (watcher, action) => watcher.act(action),
});

export const FOUR_IN_A_ROW = turnBased(
  'four-in-a-row',
  'Four in a Row',
  [...COLUMNS].map((column) => ({ column: Number(column) })),
);

/** The second seat outbids the first in every round but the last. */
export const GOOFSPIEL = turnBased(
  'goofspiel',
  'Goofspiel',
  Array.from({ length: 13 }, (_, round) => [{ card: round + 1 }, { card: ((round + 1) % 13) + 1 }]).flat(),
);

const spades = (hands) => ({
  ...turnBased('spades', `Spades, of ${hands} hands,`, []),
  seats: 4,
  minutes: hands * 4,
  moves: hands * 56,
  search: (parlor) => parlor.play('spades').findMatch({ settings: { hands } }),
  *script(watchers) {
    while (!watchers[0].state.match.result) {
      const [seat] = watchers[0].state.match.toAct;
      const { legalActions } = watchers[seat].state.match;
      yield [seat, 'bid' in legalActions[0] ? { bid: 3 } : legalActions[randomInt(legalActions.length)]];
    }
  },
});

/** The `shorter` match is enough to give its players a rating. */
export const SPADES = { ...spades(9), shorter: spades(1) };

/** Opens a player's socket, and gives the function that closes it. */
export function connect(parlor) {
  return new Promise((resolve) => {
    const { stop } = parlor.watchPushes(() => {}, { onConnect: () => resolve(stop) });
  });
}

/** The host hears of a closed socket a moment later. */
export async function disconnect(...closers) {
  for (const close of closers) close();
  await sleep(200);
}

/** Each player has a `ping()` for their socket. It gives how many pings they sent in all. */
export async function playRanked(host, game, players) {
  const closers = await Promise.all(players.map(connect));
  const waiting = players.slice(1).map(game.search);
  // Those who wait ask after their search once, and again when the match is pushed.
  await sleep(2000);
  const [{ matchId }] = await Promise.all([...waiting, game.search(players[0])]);

  let check = () => {};
  const watchers = players.map((parlor) => game.watch(parlor, matchId, () => check()));
  const untilAll = (holds) =>
    new Promise((resolve) => {
      check = () => watchers.every(({ state }) => holds(state)) && resolve();
      check();
    });
  await untilAll(({ match }) => match);
  watchers.sort((a, b) => a.state.match.you - b.state.match.you);

  let [moves, pings] = [0, 0];
  for (const [seat, move] of game.script(watchers)) {
    // Times that differ take more room in a log than times that repeat.
    await host.advance(((0.25 + 1.5 * Math.random()) * game.minutes * 60) / game.moves);
    const { version } = watchers[seat].state.match;
    await game.move(watchers[seat], move);
    await untilAll(({ match }) => match.version > version);
    moves++;
    // The client does this by a clock that here has hardly moved.
    if ((moves / game.moves) * game.minutes >= (pings + 1) * PING_MINUTES) {
      players.forEach((player) => player.ping());
      pings++;
    }
  }
  assert.equal(moves, game.moves);
  assert.equal(watchers[0].state.match.result.unratedReason, undefined);
  await untilAll(({ match }) => match.result.eloChanges);
  await host.advance(0);
  watchers.forEach((watcher) => watcher.stop());
  await disconnect(...closers);
  return pings * players.length;
}
