/** @import { Sentences } from '../ui/sentences.js' */
import { listed } from '../ui/format.js';

export const SELLING_PAUSED =
  'Selling is paused while a report about this game is confirmed. It may resume in a few minutes.';

/** @type {Sentences} */
export const sentences = {
  SQUARES_TAKEN: ({ indexes }) => takenSquares(indexes),
  BOARD_FULL: 'This board has just sold out. You were not charged.',
  GAME_STARTED: ({ paused }) =>
    paused ? SELLING_PAUSED : 'The game has kicked off, so it is too late for that.',
  INSUFFICIENT_BALANCE: 'There is not enough in the wallet for that.',
  FREE_BOARD_LIMIT: 'A free board allows one square each, and you have yours.',
  GUESTS_NOT_ALLOWED: 'This free board is not open to guests.',

  POOL_CLOSED: 'This pool has been drawn or cancelled, so its squares can no longer change.',
  POOL_LOCKED: 'The host has locked picks, so only they can change squares.',
  POOL_TOO_LARGE:
    'This pool has no room for that. Try a shorter name, or have the host repay those who have left.',
  TOO_MANY_SQUARES: 'That is more squares than this pool allows one person.',
  TOO_MANY_POOLS: 'You host too many unfinished pools. Finish or cancel one first.',
};

/** @param {number[]} indexes Squares are labelled from 1. */
export function takenSquares(indexes) {
  const labels = listed(indexes.map((index) => String(index + 1)));
  return `Someone else has just taken ${indexes.length === 1 ? 'square' : 'squares'} ${labels}.`;
}
