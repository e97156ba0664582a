/** @import { Card, PuzzleState, Watcher } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { action } from '../ui/action.js';
import { announce } from '../ui/feedback.js';

/** Turning cards over. A second tap that comes before the first is answered waits for it. */
export function cardFlipping() {
  const flipping = action({ refusals: { GAME_NOT_ACTIVE: 'This puzzle has ended.' } });
  /** @type {Card[]} */
  let tapped = [];

  /** @param {Watcher<PuzzleState>} watcher */
  const sendTaps = async (watcher) => {
    const { puzzle } = /** @type {PuzzleState} */ (watcher.state.view);
    const turn = { puzzleId: puzzle.id, turnNumber: puzzle.turnNumber };
    /** @param {() => Promise<unknown>} call */
    const andShow = async (call) => {
      const version = watcher.state.view?.version;
      // The push has usually brought the new state already.
      await call().finally(() => watcher.state.view?.version === version && watcher.refresh());
    };
    try {
      const first = puzzle.pendingCard ?? tapped[0];
      if (!puzzle.pendingCard) {
        await andShow(async () => {
          const { card } = await parlor.memory.flip({ ...turn, cardId: first.id });
          announce(`Card ${card.position + 1} is ${card.emoji}.`);
        });
      }
      const second = tapped.find(({ id }) => id !== first.id);
      if (second) await andShow(() => parlor.memory.move({ ...turn, card1Id: first.id, card2Id: second.id }));
    } finally {
      tapped = [];
    }
  };

  return {
    need: flipping.need,

    /** @type {(card: Card) => boolean} */
    isTurning: (card) => tapped.some(({ id }) => id === card.id),

    /** @type {(watcher: Watcher<PuzzleState>, card: Card) => void} */
    tap(watcher, card) {
      const held = watcher.state.view?.puzzle.pendingCard;
      const chosen = new Set([...(held ? [held] : []), ...tapped].map(({ id }) => id));
      if (chosen.size === 2 || chosen.has(card.id)) return;
      tapped.push(card);
      void flipping.run(() => sendTaps(watcher));
    },
  };
}
