/** @import { NewPlayMatch, PlayMatch } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { go } from '../shell/navigation.js';
import { takePlay } from '../state/play.js';
import { draftIds } from '../ui/drafts.js';
import { pageOf } from './terms.js';

const drafts = draftIds();

/** @param {PlayMatch} match One that has just been made or joined. */
export function open(match) {
  takePlay(match);
  go(pageOf(match));
}

/**
 * @param {string} game
 * @param {NewPlayMatch} match
 */
export async function create(game, match) {
  open(
    await drafts.create({ game, match }, (requestId) => parlor.play(game).create({ ...match, requestId })),
  );
}

/**
 * Starts the smallest match that the game allows, with a bot in every other seat.
 * @param {string} game
 */
export async function playBots(game) {
  const { minSeats: seats } = await parlor.play(game).details();
  await create(game, { seats, bots: seats - 1 });
}
