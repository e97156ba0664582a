/** The console's view of the turn-based games. */
/** @import { Account, PlayPlayer, PlayRecord } from '../../client/src/index.js' */
/** @import { PlayGame } from '../state/deployment.js' */
/** @import { Child } from '../ui/dom.js' */
import { resultStats } from '../matches/result.js';
import { leftUnrated } from '../matches/terms.js';
import { matchSummary } from '../play/history.js';
import { logLine } from '../play/log.js';
import { inWords } from '../play/plain.js';
import { clockRule, kindOf, names, winners } from '../play/terms.js';
import { address } from '../shell/navigation.js';
import { playMatchesOf, playRecord } from '../state/console.js';
import { isOffered, playGames } from '../state/deployment.js';
import { h } from '../ui/dom.js';
import { instant, moment, ordinal, signed } from '../ui/format.js';
import { show, showRows } from '../ui/remote.js';
import { avatar, badge, card, name, pageHead, row, rows, stat } from '../ui/widgets.js';
import { gated } from './gate.js';
import { joined, none, playerLink } from './links.js';

const UNFINISHED = {
  lobby: 'Waiting for players',
  active: 'Under way',
  abandoned: 'Abandoned',
  completed: '',
};
const ENDINGS = { completion: '', forfeit: ' by forfeit', timeout: ' on time' };

export default gated('read', ({ id }) => () => [
  pageHead('Match', { back: ['Players', '#/operator/players'] }),
  playReview(id),
]);

/** @type {(player: Account) => Child} A card for each game, with the player's rating and matches. */
export const playCards = (player) => playGames().map((playGame) => gameCard(playGame, player));

/** @type {(playGame: PlayGame, player: Account) => Child} */
function gameCard({ game, name }, { uid, playRatings }) {
  const matches = playMatchesOf(uid, game);
  if (!isOffered(game) && !matches.value?.items.length) return null;
  const rating = playRatings?.find((rating) => rating.game === game);
  return card(
    name,
    rating && h('dl.stats', null, stat('Rating', rating.elo), resultStats(rating)),
    showRows(
      matches,
      (match) => row({ ...matchSummary(match), href: address('operator/play', match.matchId) }),
      none('No matches.'),
    ),
  );
}

/**
 * Who played a match, what it did to their ratings, and its log.
 * @param {string} id
 */
export const playReview = (id) =>
  show(playRecord(id), (match) =>
    card(
      outcome(match),
      h(
        'p.muted',
        null,
        joined([
          match.name,
          leftUnrated(match) ?? kindOf(match),
          clockRule(match.clock),
          moment(match.startedAt ?? match.createdAt),
        ]),
      ),
      rows(match.players.map((player) => seatRow(match, player))),
      match.status === 'active' && none('What each player did is hidden until the match is over.'),
      match.log.length > 0 ? h('div.compact', null, rows(logRows(match))) : none('Nobody has moved.'),
    ),
  );

/** @param {PlayRecord} match */
function outcome(match) {
  if (!match.result) return UNFINISHED[match.status];
  const first = winners(match);
  return first.length === 1 ? `${names(first)} won${ENDINGS[match.result.reason]}` : `${names(first)} drew`;
}

/** @type {(match: PlayRecord, player: PlayPlayer) => Child} */
function seatRow({ result }, { seat, uid, displayName, isAI, elo, hasLeft }) {
  const change = result?.eloChanges?.[seat];
  return row({
    lead: avatar(displayName),
    title: [uid ? playerLink({ uid, displayName }) : name(displayName), ' ', isAI && badge('Bot')],
    detail: joined([
      `Rated ${elo}${change && !isAI ? `, then ${signed(change)}` : ''}`,
      hasLeft && 'left the match',
    ]),
    end: result && badge(ordinal(result.places[seat])),
  });
}

/** @param {PlayRecord} match */
const logRows = (match) =>
  match.log.map((entry, place) => {
    const since = match.log[place - 1]?.timestamp ?? match.startedAt ?? match.createdAt;
    const seconds = (Date.parse(entry.timestamp) - Date.parse(since)) / 1000;
    return row({
      class: 'sentence',
      title: logLine(match, entry, inWords),
      detail: instant(entry.timestamp),
      end: h('span.figure.muted.small', null, `+${seconds.toFixed(1)} s`),
    });
  });
