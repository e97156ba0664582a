/** @import { Match, MatchWatcher, RatingResult } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { offerForRating } from '../account/passkeys.js';
import { currentMe } from '../account/player.js';
import { parlor } from '../connection.js';
import { rematching } from '../matches/rematch.js';
import { reportButton } from '../matches/report.js';
import { ratingChange, resultCard, whyUnrated } from '../matches/result.js';
import { HEADINGS } from '../matches/terms.js';
import { address } from '../shell/navigation.js';
import { isOffered } from '../state/deployment.js';
import { hasOpenOffer, lateMoves, noteLate, rating } from '../state/sudoku.js';
import { h } from '../ui/dom.js';
import { isolated } from '../ui/format.js';
import { plural } from '../ui/format.js';
import { show } from '../ui/remote.js';
import { banner, linkButton, name } from '../ui/widgets.js';
import { rivalName, verdict } from './terms.js';

/**
 * How a match ended, what it did to the rating, and the rematch.
 * @param {MatchWatcher} watcher
 */
export function matchResult(watcher) {
  const again = rematching(watcher, {
    game: 'sudoku',
    changes: ['sudoku', 'match'],
    pageOf: (matchId) => address('sudoku/match', matchId),
    withdraw: parlor.sudoku.withdrawRematch,
  });

  /** @param {Match} match */
  const rematch = (match) =>
    again.view(match, {
      hasAsked: hasOpenOffer(match) && match.rematch?.requestedBy === match.you,
      awaited: isolated(rivalName(match)),
      theirs: hasOpenOffer(match) && [name(rivalName(match)), ' wants a rematch.'],
      saysUnrated: true,
    });

  return {
    followRematch: again.follow,

    /** @param {Match} match */
    view(match) {
      const people = match.players.filter(({ isAI, playerNumber }) => !isAI && playerNumber !== match.you);
      return resultCard(
        verdict(match),
        HEADINGS[verdict(match) ?? 'none'],
        h('p.muted', null, reason(match)),
        tooLate(match),
        match.status === 'completed' &&
          match.rated &&
          show(rating(match.matchId), (rated) => newRating(match, rated)),
        whyUnrated(match),
        match.status === 'completed' && rematch(match),
        again.problem(),
        isOffered('sudoku') && linkButton('New match', '#/sudoku'),
        reportButton(
          match.matchId,
          people,
          (report) => parlor.sudoku.report(match.matchId, report),
          () => watcher.refresh(),
        ),
        match.rated && offerForRating(() => currentMe().onlineStats.gamesPlayed),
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
  const claimed = won
    ? [rival, ' was away, and did not answer your claim.']
    : ['You were away, and ', rival, ' claimed the win.'];
  return {
    completion: won ? 'You filled your half first.' : [rival, ' filled their half first.'],
    errors: won ? [rival, ' made a third error.'] : 'That was your third error.',
    forfeit: match.result.claimed ? claimed : [won ? rival : 'You', ' resigned.'],
    timeout:
      match.result.winner === 0
        ? 'The hour ended with both level.'
        : 'The hour ended, and the fuller half won.',
  }[match.result.reason];
}

/** @type {(match: Match) => Child} */
function tooLate({ matchId }) {
  const late = lateMoves().known?.find((moves) => moves.matchId === matchId);
  if (!late) return null;
  if (!late.isSeen && !document.hidden) noteLate(matchId, 0);
  return banner('gold', `${plural(late.count, 'move')} of yours came after the end, and did not count.`);
}

/**
 * @param {Match} match
 * @param {RatingResult} rated
 */
function newRating({ you }, rated) {
  const seat = /** @type {const} */ (`player${you}`);
  return ratingChange(rated.newElos[seat], rated[`${seat}EloChange`], rated.newRanks[seat]);
}
