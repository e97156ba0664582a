/** @import { Difficulty } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { address, go } from '../shell/router.js';
import { action } from '../ui/action.js';
import { focus, h, redraw } from '../ui/dom.js';
import { toast } from '../ui/feedback.js';
import { icon } from '../ui/icons.js';
import { button } from '../ui/widgets.js';

const CANCEL_AGAIN_MS = 1000;

/**
 * The wait for a ranked opponent. Leaving the page cancels it.
 * @param {AbortSignal} signal
 */
export function rankedSearch(signal) {
  const cancelling = action();
  /** @type {{difficulty: Difficulty, cancelled: boolean, call: Promise<unknown>} | null} */
  let current = null;
  const finding = action();

  /**
   * A rated match that nobody shows up for is lost, so even an unwanted one is opened.
   * @param {string | null} matchId
   * @param {boolean} unwanted
   */
  const enter = (matchId, unwanted) => {
    if (!matchId) return;
    if (unwanted) toast('Too late to cancel: your opponent is here.');
    go(address('sudoku/match', matchId));
  };

  /** @param {Difficulty} difficulty */
  const find = async (difficulty) => {
    const search = (current = {
      difficulty,
      cancelled: false,
      call: parlor.sudoku.findMatch({ difficulty }),
    });
    finding.error = null;
    try {
      const { matchId } = await search.call;
      if (!matchId) throw new Error('Nobody was found this time. Try again.');
      enter(matchId, search.cancelled);
    } catch (error) {
      if (!search.cancelled) finding.error = error;
    }
    current = null;
    redraw();
  };

  /** A cancel can overtake the search that it is meant for, so it is repeated until that has ended. */
  const cancel = async () => {
    while (current) {
      const { call } = Object.assign(current, { cancelled: true });
      enter((await parlor.sudoku.cancelSearch()).matchId, true);
      const pause = new Promise((resolve) => setTimeout(resolve, CANCEL_AGAIN_MS));
      await Promise.race([Promise.allSettled([call]), pause]);
    }
  };
  signal.addEventListener('abort', () => cancelling.run(cancel));

  return {
    /** @param {() => Difficulty} difficulty */
    button: (difficulty) => [
      button('Find an opponent', () => find(difficulty()), { class: 'primary' }),
      finding.problem(),
    ],

    view: () =>
      current &&
      h(
        'section.card.searching',
        { key: 'searching' },
        h('div.radar', null, icon('sudoku')),
        h('div', { role: 'status' }, h('h2', null, 'Looking for an opponent…')),
        h(
          'p.muted',
          null,
          `If nobody is free for ${current.difficulty} in five seconds, a bot at your level steps in.`,
        ),
        cancelling.button('Cancel', cancel, {
          created: focus,
        }),
        cancelling.problem(),
      ),
  };
}
