/** @import { Page } from '../shell/navigation.js' */
/** @import { PlayGame } from '../state/deployment.js' */
import { playGames } from '../state/deployment.js';
import history from './history.js';
import join from './join.js';
import leaderboard from './leaderboard.js';
import match from './match.js';
import menu from './menu.js';
import replay from './replay.js';
import watch from './watch.js';

/** @typedef {(playGame: PlayGame, visit: Parameters<Page>[0]) => ReturnType<Page>} GamePage */

/** @type {Record<string, GamePage>} What follows `play/GAME`. */
const PAGES = {
  '': menu,
  '/history': history,
  '/leaderboard': leaderboard,
  '/match/*': match,
  '/replay/*': replay,
};

/** Every turn-based game has the same pages. */
export function playRoutes() {
  /** @type {Record<string, Page>} */
  const routes = { 'play/join/*': join, 'play/watch/*': watch };
  for (const playGame of playGames()) {
    for (const [rest, page] of Object.entries(PAGES))
      routes[`play/${playGame.game}${rest}`] = (visit) => page(playGame, visit);
  }
  return routes;
}
