/** What Sudoku Duo adds to the console's pages. */
/** @import { Account, MatchRecord } from '../../client/src/index.js' */
/** @import { ConsolePart } from '../state/parts.js' */
/** @import { Child } from '../ui/dom.js' */
import { hasRating } from '../account/player.js';
import { resultStats } from '../matches/result.js';
import { joined, none } from '../operator/links.js';
import { matchReview } from '../operator/match.js';
import { count } from '../operator/overview.js';
import { concerns } from '../operator/player.js';
import { playerRow } from '../operator/players.js';
import { pace } from '../operator/replay.js';
import { GONE } from '../operator/sanctions.js';
import { askOperator, reasonField, reasonIn } from '../operator/task.js';
import { address } from '../shell/navigation.js';
import { isOffered } from '../state/deployment.js';
import { admin } from '../state/operator.js';
import { leaders } from '../state/sudoku.js';
import { draftIds } from '../ui/drafts.js';
import { field } from '../ui/fields.js';
import { isolated, plural, signed } from '../ui/format.js';
import { showRows } from '../ui/remote.js';
import { badge, button, card, name, row, stat } from '../ui/widgets.js';
import { matchSummary } from './history.js';
import { matchesOf } from './records.js';
import { rivalName } from './terms.js';

const LOWEST_RATING = 100;

/** @type {ConsolePart} */
export default {
  played: ({ matches }) => (matches > 0 || isOffered('sudoku')) && `${count(matches)} Sudoku Duo`,
  suggestions: () =>
    isOffered('sudoku') &&
    card(
      'Top of the leaderboard',
      showRows(
        leaders('overall'),
        (leader) =>
          playerRow(
            leader,
            `Rated ${leader.elo} after ${plural(leader.gamesPlayed, 'game')}`,
            badge(`#${leader.rank}`),
          ),
        none('Nobody has played a rated match yet.'),
      ),
    ),
  figures: (player) =>
    hasRating(player) && [
      stat(`Sudoku Duo, ${player.rank.tier}`, player.onlineStats.elo),
      resultStats(player.onlineStats),
    ],
  history: ({ uid }) =>
    concerns('sudoku', matchesOf(uid)) &&
    card('Sudoku Duo', showRows(matchesOf(uid), matchRow, none('None.'))),
  sanctions: (player, game) =>
    (game ? game === 'sudoku' : hasRating(player)) && button('Adjust the rating', () => adjustRating(player)),
  suspending: forfeits,
  deleting: forfeits,
  review: ({ game, matchId }, signal) => (game === 'sudoku' ? matchReview(matchId, signal) : null),
};

/** @param {MatchRecord} match */
function matchRow(match) {
  const summary = matchSummary(match);
  return row({
    ...summary,
    href: address('operator/match', match.matchId),
    detail: joined([summary.detail, pace(match, match.you)]),
  });
}

/** @type {(player: Account) => Child[]} */
function forfeits({ uid }) {
  const running = matchesOf(uid).value?.items.filter(({ status }) => status === 'active') ?? [];
  return running.map((match) => [name(rivalName(match)), ' wins the match that they are playing now.']);
}

/** @param {Account} player */
function adjustRating({ uid, displayName, onlineStats: { elo } }) {
  const ids = draftIds();
  askOperator(`Adjust the rating of ${isolated(displayName)}?`, {
    inputs: () => [
      field('Points to add, or to take with a minus', {
        name: 'amount',
        type: 'number',
        min: -5000,
        max: 5000,
      }),
      reasonField(),
    ],
    consequences: ({ amount }) => [
      Number(amount)
        ? `It goes from ${elo} to ${Math.max(LOWEST_RATING, elo + Number(amount))}.`
        : `It is ${elo}.`,
      'This is their rating in Sudoku Duo, and no other changes.',
      'To undo what one match did, open that match instead.',
    ],
    verb: 'Adjust it',
    style: 'primary',
    refusals: {
      ...GONE,
      INVALID_ARGUMENT: 'The points must be a whole number from -5000 to 5000, and not 0.',
    },
    async submit(fields) {
      const amount = Number(fields.amount);
      const done = await ids.create({ amount }, (reference) =>
        admin.adjustRating(uid, { amount, reference, ...reasonIn(fields) }),
      );
      return `${isolated(displayName)} is rated ${done.elo} (${signed(done.applied)}).`;
    },
  });
}
