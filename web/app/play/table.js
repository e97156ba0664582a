/** @import { PlayScene } from '../../client/src/index.js' */
/** @import { PlayGame } from '../state/deployment.js' */
/** @import { Child } from '../ui/dom.js' */
import { discardDrawing, drawingOf } from '../state/drawings.js';
import { h, redraw } from '../ui/dom.js';
import { skeleton } from '../ui/widgets.js';
import { inWords, plainTable } from './plain.js';

/** No drawing keeps the next step or the result waiting for longer. */
const LONGEST_ANIMATION_MS = 3000;

/**
 * Where a match is drawn: by the game's module, or else plainly.
 * @param {PlayGame} playGame
 */
export function gameTable(playGame) {
  const plain = plainTable();
  /** @type {HTMLElement | undefined} */
  let root;
  /** @type {unknown} */
  let painted;
  let stillAt = 0;

  /** @type {(scene: PlayScene, moment: unknown) => void} */
  const paint = ({ match, act }, moment) => {
    if (!root) return;
    painted = moment;
    /** @param {unknown} error */
    const fail = (error) => discardDrawing(playGame, error);
    try {
      // A copy, so that the module cannot change what the app has stored.
      Promise.resolve(
        drawingOf(playGame)?.draw(root, { match: structuredClone({ ...match, steps: [] }), act }),
      ).catch(fail);
    } catch (error) {
      fail(error);
    }
    const wait = Math.min(animationLeft(root), LONGEST_ANIMATION_MS);
    stillAt = performance.now() + wait;
    if (wait > 0) setTimeout(redraw, wait + 1);
  };

  return {
    /** Whether the drawing has finished showing the last move. */
    isStill: () => performance.now() >= stillAt,

    /** @param {unknown} action */
    describe(action) {
      try {
        return String(drawingOf(playGame)?.describe?.(action) ?? inWords(action));
      } catch (error) {
        discardDrawing(playGame, error);
        return inWords(action);
      }
    },

    /**
     * @param {PlayScene} scene
     * @returns {Child}
     */
    view(scene) {
      const { version, logLength, legalActions } = scene.match;
      const moment = `${version} ${logLength} ${legalActions.length}`;
      const drawing = drawingOf(playGame);
      if (drawing && root?.isConnected && moment !== painted) paint(scene, moment);
      /** @param {HTMLElement} element */
      const created = (element) => {
        root = element;
        paint(scene, moment);
      };
      const standIn = () => (drawing === null ? plain(scene) : skeleton());
      return h(
        'div.match-board.game-table',
        null,
        drawing ? h('div', { key: drawing, unmanaged: true, created }) : standIn(),
      );
    },
  };
}

/**
 * The milliseconds until the last animation that ends has ended.
 * @param {HTMLElement} root
 */
function animationLeft(root) {
  const left = root
    .getAnimations({ subtree: true })
    .map(({ effect, currentTime }) => Number(effect?.getComputedTiming().endTime) - Number(currentTime));
  return Math.max(0, ...left.filter(Number.isFinite));
}
