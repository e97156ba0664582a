/** How a game is introduced, before any drawing is loaded. */
/** @import { IconName } from '../ui/icons.js' */
import { parts } from '../state/parts.js';

/**
 * @typedef {object} Cover
 * @property {IconName} symbol
 * @property {string} pitch For the home page.
 * @property {string} [rules] For the menu.
 * @property {string} art The style of its picture.
 * @property {string[]} pieces What that is made of.
 */

/** @type {Cover} */
const ANY_GAME = {
  symbol: 'play',
  pitch: 'Play it turn by turn, in minutes or over days.',
  art: 'die',
  pieces: Array(9).fill(''),
};

/** @type {(game: string) => Cover} */
export const coverOf = (game) => parts.find((part) => part.game === game)?.cover ?? ANY_GAME;
