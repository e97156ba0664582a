/** @import { Child } from '../ui/dom.js' */
import { go } from '../shell/navigation.js';
import { isPast } from '../state/clock.js';
import { isOffered } from '../state/deployment.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { linkButton } from '../ui/widgets.js';

/** @typedef {{matchId: string, rematch?: {matchId?: string | null} | null, rematchUntil?: string | null}} Finished */

/**
 * Offering, accepting and following a rematch.
 * @param {{rematch: () => Promise<void>, refresh: () => Promise<void>}} watcher
 * @param {object} terms
 * @param {string} terms.game
 * @param {string[]} terms.changes The store's topics.
 * @param {(matchId: string) => string} terms.pageOf
 * @param {(matchId: string) => Promise<unknown>} terms.withdraw
 */
export function rematching(watcher, { game, changes, pageOf, withdraw }) {
  const asking = action({ changes, refusals: { FAILED_PRECONDITION: 'A rematch cannot be played now.' } });
  /** Someone who opens an old match wants to see it, not be sent on to its rematch. */
  let follows = false;

  return {
    problem: asking.problem,

    /** @param {Finished} match From the server on this visit. Goes on to a rematch that is agreed meanwhile. */
    follow({ rematch }) {
      if (rematch?.matchId && follows) go(pageOf(rematch.matchId));
      follows = !rematch?.matchId;
    },

    /** @type {(match: Finished, offers: {hasAsked: boolean, theirs: Child, saysUnrated: boolean}) => Child} */
    view({ matchId, rematch, rematchUntil }, { hasAsked, theirs, saysUnrated }) {
      if (rematch?.matchId) return linkButton('Go to the rematch', pageOf(rematch.matchId), 'primary');
      if (hasAsked)
        return [
          h('p.waiting', { role: 'status' }, 'Rematch offered'),
          asking.button('Withdraw the offer', () => withdraw(matchId).then(() => watcher.refresh())),
        ];
      if (!theirs && rematchUntil && isPast(rematchUntil)) return null;
      if (!isOffered(game)) return null;
      return [
        theirs && h('p', { role: 'status' }, theirs),
        asking.button(theirs ? 'Accept the rematch' : 'Rematch', () => watcher.rematch(), {
          class: 'primary',
        }),
        saysUnrated && h('p.muted.small', null, 'A rematch is not rated.'),
      ];
    },
  };
}
