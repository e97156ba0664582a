/** @import { PlayMatch, PlayWatcher } from '../../client/src/index.js' */
/** @import { Need } from '../ui/needs.js' */
import { ParlorError } from '../../client/src/index.js';
import { action } from '../ui/action.js';
import { NOT_IN_PLAY } from '../ui/sentences.js';
import { withoutActions } from './pacing.js';

/** @type {import('../ui/sentences.js').Sentences} */
const REFUSALS = {
  NOT_YOUR_TURN: 'It is not your turn.',
  STALE_TURN: 'The match had moved on, so that was not played.',
  GAME_NOT_ACTIVE: NOT_IN_PLAY,
  MATCH_TOO_LARGE: 'That action is too large to keep.',
  SEAT_AWAY: 'A bot is playing for you. Take your seat back first.',
  TOO_MANY_INTERRUPTIONS: 'You cannot act out of turn again until someone has played.',
  INVALID_ARGUMENT: 'The game does not understand that action.',
};

/**
 * Sends the player's actions, one at a time.
 * @param {PlayWatcher} watcher
 */
export function acting(watcher) {
  const sending = action({ refusals: REFUSALS });
  /** @type {number | undefined} */
  let sentAt;

  /** @param {unknown} chosen */
  const send = (chosen) => {
    sentAt = watcher.state.match?.n;
    return watcher.act(chosen).catch((error) => {
      // A game words its own refusals, and its codes may be ones that mean something else in Parlor.
      const isGames = error instanceof ParlorError && error.httpStatus === 400 && !(error.code in REFUSALS);
      throw isGames ? new Error(error.message) : error;
    });
  };

  const isTransient = () => sending.error instanceof ParlorError && sending.error.transient;

  return {
    /** @param {unknown} chosen */
    act: (chosen) => void sending.run(() => send(chosen)),

    /** @type {(match: PlayMatch) => PlayMatch} Without its actions while one is on its way. */
    offering: (match) => (sending.busy ? withoutActions(match) : match),

    /** @type {(match: PlayMatch) => boolean} Whether the last action got no answer, and the match does not show it. */
    isUnsent: (match) => isTransient() && match.n === sentAt,

    /** @type {(match: PlayMatch) => Need | null} */
    need(match) {
      if (!isTransient()) return match.status === 'active' ? sending.need() : null;
      // While offline, nobody knows whether it was only the answer that was lost.
      if (match.n !== sentAt || watcher.state.connection === 'offline') return null;
      return match.legalActions.length > 0
        ? { kind: 'clock', text: 'Your move did not get through. Play it again.' }
        : { kind: 'late', text: 'Your last move did not get through in time.' };
    },
  };
}
