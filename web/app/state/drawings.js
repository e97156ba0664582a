/** The modules that draw turn-based games. */
/** @import { PlayScene } from '../../client/src/index.js' */
/** @import { PlayGame } from './deployment.js' */
import { resource } from './store.js';

/**
 * @typedef {object} Drawing
 * @property {(root: HTMLElement, scene: PlayScene) => unknown} draw
 * @property {(action: unknown) => string} [describe] An action in words, for the log.
 * @property {string} [styles]
 */

/** @param {PlayGame} playGame */
function stored({ game, module }) {
  let tries = 0;
  /** @returns {Promise<Drawing | null>} */
  const load = async () => {
    if (!module) return null;
    try {
      // Browsers remember a failed import, so each try has its own address.
      const drawing = await import(tries++ ? `${module}?try=${tries}` : module);
      if (drawing.styles) adopt(drawing.styles);
      return drawing;
    } catch (error) {
      console.error(`${module} did not load, so the plain page stands in.`, error);
      // That is how a failed request shows, and the store tries again.
      if (error instanceof TypeError) throw error;
      return null;
    }
  };
  return resource(`drawing/${game}`, { load, lasting: true, unsaved: true });
}

/** @param {string} styles */
function adopt(styles) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}

/**
 * @param {PlayGame} playGame
 * @returns {Drawing | null | undefined} Null if the plain page stands in, and undefined until that is known.
 */
export function drawingOf(playGame) {
  const { value, error } = stored(playGame);
  return error || !playGame.module ? null : value;
}

/**
 * Has the plain page stand in until the app is next loaded.
 * @param {PlayGame} playGame
 * @param {unknown} error
 */
export function discardDrawing(playGame, error) {
  console.error(`${playGame.module} threw, so the plain page stands in.`, error);
  stored(playGame).put(null);
}
