import { send } from '../connection.js';
import { parseStored } from '../storage.js';
import { parts } from './parts.js';
import { resource } from './store.js';

/** @typedef {{game: string, name: string, module: string | null}} PlayGame A turn-based game, and where its drawing is. */
/** @typedef {{deepLinkScheme?: string, games?: string[], play?: PlayGame[], bundle?: string}} Config */

/** The page comes with its settings, which saves a request. */
const served = /** @type {Config | null} */ (
  parseStored(document.getElementById('config')?.textContent ?? null)
);

const settings = resource('config', {
  unsaved: true,
  /** @returns {Promise<Config>} */
  async load() {
    const response = await send('/app/config.json');
    if (!response.ok) throw new Error(`The settings answered ${response.status}.`);
    return response.json();
  },
});
if (served) settings.put(served);

/** @type {() => Config} */
export const config = () => settings.glance ?? {};

/**
 * Whether new play is offered. What is under way in a game that is switched off stays reachable.
 * @param {string} game `sudoku`, `squares`, `memory` or a turn-based game's id.
 */
export const isOffered = (game) => config().games?.includes(game) ?? true;

/** Every turn-based game that the server has, on or off. */
export const playGames = () => config().play ?? [];

/** The turn-based games that take new play. */
export const offeredPlayGames = () => playGames().filter(({ game }) => isOffered(game));

/** Every game that takes new play, with its address after `#/`. */
export const offeredGames = () => [
  ...parts.flatMap(({ game, name }) => (name && isOffered(game) ? { game, name, section: game } : [])),
  ...offeredPlayGames().map(({ game, name }) => ({ game, name, section: `play/${game}` })),
];

/** Whether the server now has another release of the app than this one. */
export const isOutdated = () => Boolean(served?.bundle) && config().bundle !== served?.bundle;
