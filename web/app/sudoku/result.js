/** @import { Match, MatchWatcher, RatingResult } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { parlor } from '../connection.js';
import { reportButton } from '../matches/report.js';
import { ratingChange, resultCard, whyUnrated } from '../matches/result.js';
import { HEADINGS } from '../matches/terms.js';
import { address, go } from '../shell/navigation.js';
import { isPast } from '../state/clock.js';
import { isOffered } from '../state/deployment.js';
import { hasOpenOffer, rating } from '../state/sudoku.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { show } from '../ui/remote.js';
import { linkButton, name } from '../ui/widgets.js';
import { rivalName, verdict } from './terms.js';

/**
 * How a match ended, what it did to the rating, and the rematch.
 * @param {MatchWatcher} watcher
 */
export function matchResult(watcher) {
  const asking = action({
    changes: ['sudoku', 'match'],
    refusals: { FAILED_PRECONDITION: 'A rematch cannot be played now.' },
  });
  /** Someone who opens an old match wants to see it, not be sent on to its rematch. */
  let followsRematch = false;

  /** @param {Match} match */
  const rematch = (match) => {
    if (match.rematch?.matchId)
      return linkButton('Go to the rematch', address('sudoku/match', match.rematch.matchId), 'primary');
    const isOpen = hasOpenOffer(match);
    if (!isOpen && match.rematchUntil && isPast(match.rematchUntil)) return null;
    if (isOpen && match.rematch?.requestedBy === match.you)
      return [
        h('p.waiting', { role: 'status' }, 'Rematch offered'),
        asking.button('Withdraw the offer', () =>
          parlor.sudoku.withdrawRematch(match.matchId).then(() => watcher.refresh()),
        ),
      ];
    return (
      isOffered('sudoku') && [
        isOpen && h('p', { role: 'status' }, name(rivalName(match)), ' wants a rematch.'),
        asking.button(isOpen ? 'Accept the rematch' : 'Rematch', () => watcher.rematch(), {
          class: 'primary',
        }),
        h('p.muted.small', null, 'A rematch is not rated.'),
      ]
    );
  };

  return {
    /**
     * Goes on to a rematch that is agreed while the page is open.
     * @param {Match} match A view that the server has given on this visit.
     */
    followRematch({ rematch }) {
      if (rematch?.matchId && followsRematch) go(address('sudoku/match', rematch.matchId));
      followsRematch = !rematch?.matchId;
    },

    /** @param {Match} match */
    view(match) {
      const people = match.players.filter(({ isAI, playerNumber }) => !isAI && playerNumber !== match.you);
      return resultCard(
        verdict(match),
        HEADINGS[verdict(match) ?? 'none'],
        h('p.muted', null, reason(match)),
        match.status === 'completed' &&
          match.rated &&
          show(rating(match.matchId), (rated) => newRating(match, rated)),
        whyUnrated(match),
        match.status === 'completed' && rematch(match),
        asking.problem(),
        isOffered('sudoku') && linkButton('New match', '#/sudoku'),
        reportButton(match.matchId, people, (report) => parlor.sudoku.report(match.matchId, report)),
      );
    },
  };
}

/**
 * @param {Match} match
 * @returns {Child}
 */
function reason(match) {
  if (!match.result) return 'Nobody moved in the first five minutes, or an operator ended it.';
  const [won, rival] = [verdict(match) === 'won', name(rivalName(match))];
  return {
    completion: won ? 'You filled your half first.' : [rival, ' filled their half first.'],
    errors: won ? [rival, ' made a third error.'] : 'That was your third error.',
    forfeit: won ? [rival, ' left the match.'] : 'You left the match.',
    timeout:
      match.result.winner === 0
        ? 'The hour ended with both level.'
        : 'The hour ended, and the fuller half won.',
  }[match.result.reason];
}

/**
 * @param {Match} match
 * @param {RatingResult} rated
 */
function newRating({ you }, rated) {
  const seat = /** @type {const} */ (`player${you}`);
  return ratingChange(rated.newElos[seat], rated[`${seat}EloChange`], rated.newRanks[seat]);
}
