/** @import { PlayMatch, PlayPlayer, PlayWatcher } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { offerForRating } from '../account/passkeys.js';
import { me } from '../account/player.js';
import { parlor } from '../connection.js';
import { rematching } from '../matches/rematch.js';
import { reportButton } from '../matches/report.js';
import { ratingChange, resultCard, whyUnrated } from '../matches/result.js';
import { HEADINGS } from '../matches/terms.js';
import { playAddress } from '../shell/navigation.js';
import { isOffered } from '../state/deployment.js';
import { ratedGames } from '../state/play.js';
import { h } from '../ui/dom.js';
import { isolated, listed, ordinal } from '../ui/format.js';
import { linkButton } from '../ui/widgets.js';
import {
  DEPARTURES,
  askingForRematch,
  hasPlaces,
  names,
  opponents,
  others,
  pageOf,
  partners,
  sides,
  thoseWith,
  verdict,
} from './terms.js';

/**
 * How a match ended, what it did to the rating, and the rematch.
 * @param {string} game
 * @param {PlayWatcher} watcher
 */
export function matchResult(game, watcher) {
  const again = rematching(watcher, {
    game,
    changes: ['play'],
    pageOf: (matchId) => pageOf({ game, matchId }),
    withdraw: parlor.play(game).withdrawRematch,
  });

  /** @param {PlayMatch} match */
  const rematch = (match) => {
    const askers = match.players.filter(({ seat }) => askingForRematch(match).includes(seat));
    return again.view(match, {
      hasAsked: askers.some(({ seat }) => seat === match.you),
      awaited: names(match.players.filter(({ seat }) => match.rematch?.waitingFor.includes(seat))),
      theirs: askers.length > 0 && `${names(askers)} ${askers.length > 1 ? 'want' : 'wants'} a rematch.`,
      saysUnrated: match.rated,
    });
  };

  return {
    followRematch: again.follow,

    /** @param {PlayMatch} match */
    view(match) {
      const { matchId, result } = match;
      const people = others(match).filter(({ uid }) => uid);
      return resultCard(
        verdict(match),
        title(match),
        h('p.muted', null, howItEnded(match)),
        rating(match),
        whyUnrated(match),
        result && rematch(match),
        again.problem(),
        h(
          'div.cluster.even',
          null,
          result && linkButton('Replay', playAddress(game, 'replay', matchId)),
          isOffered(game) && linkButton('New match', playAddress(game)),
        ),
        reportButton(
          matchId,
          people,
          (report) => parlor.play(game).report(matchId, report),
          () => watcher.refresh(),
        ),
        match.rated && offerForRating(() => ratedGames(game, me().uid)),
      );
    },
  };
}

/** @param {PlayMatch} match */
function title(match) {
  const { result, players, you } = match;
  const own = verdict(match);
  if (own === 'lost' && players.length > 2 && hasPlaces(match) && result && you !== null)
    return ['🎲', `You came ${ordinal(result.places[you])}`];
  const [symbol, heading] = HEADINGS[own ?? 'none'];
  // Whoever leaves loses, whatever their team does.
  const isTeams = partners(match).some(({ seat }) => verdict(match, seat) === own);
  return [symbol, isTeams ? heading.replace(/^You/, 'Your team') : heading];
}

/** @type {(match: PlayMatch) => string} For a player or a spectator. */
export function howItEnded(match) {
  const { result, players, you, abandonedFor } = match;
  if (abandonedFor === 'too_large')
    return 'It grew too large for Parlor to keep, so it ended with no result.';
  if (!result) return 'It ended with no result.';
  const departures = Object.entries(DEPARTURES).flatMap(([how, words]) => {
    const gone = players.filter(({ departure }) => departure === how);
    return gone.length > 0 ? `${youAnd(gone, you)} ${words}.` : [];
  });
  // A player's heading already says who won by another's leaving.
  const isTold = result.reason === 'completion' || you === null;
  return [...(isTold ? [whoWon(match)] : []), ...departures].join(' ');
}

/** @param {PlayMatch} match */
function whoWon(match) {
  const { players, you } = match;
  const drawers = thoseWith(match, 'draw');
  if (drawers.length > 0)
    return `${youAnd(drawers, you)} ${sides(match) > 1 ? 'share first place' : 'drew'}.`;
  const winners = thoseWith(match, 'win');
  if (winners.length === 0) return `${youAnd(players, you)} lost.`;
  if (verdict(match) !== 'won' || sides(match) === 1) return `${youAnd(winners, you)} won.`;
  return `${youAnd(winners, you)} beat ${names(opponents(match))}.`;
}

/** @type {(players: PlayPlayer[], you: number | null) => string} */
function youAnd(players, you) {
  const others = players.filter(({ seat }) => seat !== you).map(({ displayName }) => isolated(displayName));
  return listed(others.length < players.length ? ['You', ...others] : others);
}

/** @type {(match: PlayMatch) => Child} */
function rating({ result, players, you }) {
  if (!result?.eloChanges || you === null) return null;
  return ratingChange(players[you].elo + result.eloChanges[you], result.eloChanges[you]);
}
