/** The console's view of the turn-based games. */
/** @import { Account, PlayPlayer, PlayRecord } from '../../client/src/index.js' */
/** @import { PlayGame } from '../state/deployment.js' */
/** @import { Child } from '../ui/dom.js' */
import { resultStats } from '../matches/result.js';
import { leftUnrated } from '../matches/terms.js';
import { matchSummary } from '../play/history.js';
import { settingsInWords } from '../play/schema.js';
import {
  DEPARTURES,
  byTeam,
  clockRule,
  hasTeams,
  kindOf,
  names,
  placing,
  teamName,
  thoseWith,
} from '../play/terms.js';
import { address } from '../shell/navigation.js';
import { playMatchesOf, playRecord } from '../state/console.js';
import { isOffered, playGames } from '../state/deployment.js';
import { h } from '../ui/dom.js';
import { moment, signed } from '../ui/format.js';
import { show, showRows } from '../ui/remote.js';
import { avatar, badge, card, name, pageHead, row, rows, stat } from '../ui/widgets.js';
import { gated } from './gate.js';
import { joined, none, playerLink } from './links.js';
import { logCard } from './log.js';
import { playReplayView } from './play-replay.js';
import { annulButton, undoing } from './ratings.js';

const UNFINISHED = {
  lobby: 'Waiting for players',
  active: 'Under way',
  abandoned: 'Abandoned',
  completed: '',
};
const ENDINGS = { completion: '', forfeit: ' by forfeit', timeout: ' on time' };

export default gated('read', ({ id, signal }) => {
  const review = playReview(id, signal);
  return () => [pageHead('Match', { back: ['Players', '#/operator/players'] }), review(), logCard(id)];
});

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
 * Who played a match, what it did to their ratings, and its replay.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {string} [uid] Whose seat to replay it from first.
 */
export function playReview(id, signal, uid) {
  /** @type {((match: PlayRecord) => Child) | undefined} */
  let replay;

  /** @param {PlayRecord} match */
  const view = (match) => {
    const playGame = playGames().find(({ game }) => game === match.game);
    const seat = match.players.find((player) => player.uid === uid)?.seat ?? 0;
    replay ??= playReplayView(playGame ?? { game: match.game, name: match.name, module: null }, signal, seat);
    const facts = [
      match.name,
      leftUnrated(match) ?? kindOf(match),
      match.isTimed ? clockRule(match.clock) : 'no clock',
      ...settingsInWords(match.settings),
      moment(match.startedAt ?? match.createdAt),
    ];
    return card(
      outcome(match),
      h('p.muted', null, joined(facts)),
      rows(byTeam(match).map((player) => seatRow(match, player))),
      match.startedAt ? replay(match) : none('It has not begun, so there is nothing to replay.'),
      h('div.cluster', null, annulButton(match)),
    );
  };
  return () => show(playRecord(id), view);
}

/** @param {PlayRecord} match */
function outcome(match) {
  if (match.abandonedFor === 'too_large') return 'Abandoned: it grew too large';
  if (!match.result) return match.annulled ? 'Annulled' : UNFINISHED[match.status];
  const drawers = thoseWith(match, 'draw');
  if (drawers.length > 0) return `${names(drawers)} drew`;
  const winners = thoseWith(match, 'win');
  const who = winners.length > 0 ? `${names(winners)} won` : `${names(match.players)} lost`;
  return who + ENDINGS[match.result.reason];
}

/** @type {(match: PlayRecord, player: PlayPlayer) => Child} */
function seatRow(match, { seat, team, uid, displayName, isAI, isAway, isOut, elo, departure }) {
  const { matchId, result } = match;
  const change = !isAI && result?.eloChanges?.[seat];
  return row({
    class: 'wraps',
    lead: avatar(displayName),
    title: [uid ? playerLink({ uid, displayName }) : name(displayName), ' ', isAI && badge('Bot')],
    detail: joined([
      team !== null && hasTeams(match) && teamName(team),
      placing(match, seat),
      `Rated ${elo}${change ? `, then ${signed(change)}` : ''}`,
      isAway && 'away, so a bot is playing',
      departure && DEPARTURES[departure],
      isOut && 'knocked out',
    ]),
    end: change && uid ? undoing(matchId, { uid, displayName }) : null,
  });
}
