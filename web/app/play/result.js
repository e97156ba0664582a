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
import { wasFoundBySearch } from '../state/search.js';
import { h } from '../ui/dom.js';
import { isolated, listed, ordinal } from '../ui/format.js';
import { linkButton } from '../ui/widgets.js';
import {
  DEPARTURES,
  askingForRematch,
  hasPlaces,
  isOwnSide,
  kindOf,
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
      const ending = howItEnded(match);
      const unrated = whySearchIsUnrated(match);
      return resultCard(
        verdict(match),
        title(match),
        ending && h('p.muted', null, ending),
        rating(match),
        whyUnrated(match),
        unrated && h('p.muted.small', null, unrated),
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
          people.every(({ seat }) => isOwnSide(match, seat)) ? 'partner' : 'rival',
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
  const team = teamVerdict(match);
  if (team !== own) return [symbol, `Your team ${team === 'won' ? 'won' : 'drew'} without you`];
  return [symbol, partners(match).length > 0 ? heading.replace(/^You/, 'Your team') : heading];
}

/** @param {PlayMatch} match Whoever leaves loses, whatever their team does. */
function teamVerdict(match) {
  const verdicts = partners(match).map(({ seat }) => verdict(match, seat));
  return verdicts.find((theirs) => theirs !== 'lost') ?? verdict(match);
}

/** @type {(match: PlayMatch) => string} For a player or a spectator. */
export function howItEnded(match) {
  const { result, you, abandonedFor } = match;
  if (abandonedFor === 'too_large')
    return 'It grew too large for Parlor to keep, so it ended with no result.';
  if (!result) return 'It ended with no result.';
  if (you === null) return [whoWon(match), ...departures(match)].join(' ');
  if (teamVerdict(match) !== verdict(match))
    return [...departures(match), 'It counts as a loss for you.'].join(' ');
  // A player's heading says it all if there was no other side, or if one left.
  const isTold = result.reason === 'completion' && sides(match) > 1;
  return [...(isTold ? [whoWon(match)] : []), ...departures(match)].join(' ');
}

/** @type {(match: PlayMatch) => string[]} */
function departures({ result, players, you }) {
  return Object.entries(DEPARTURES).flatMap(([how, words]) => {
    const gone = players.filter(({ departure }) => departure === how);
    if (gone.length === 0) return [];
    const wasAway = how === 'timeout' && result?.reason === 'completion';
    const were = gone.length > 1 || gone[0].seat === you ? 'were' : 'was';
    return `${youAnd(gone, you)} ${wasAway ? `${were} away at the end` : words}.`;
  });
}

/** @param {PlayMatch} match */
function whoWon(match) {
  const { players, you } = match;
  const drawers = thoseWith(match, 'draw');
  const winners = thoseWith(match, 'win');
  if (sides(match) === 1) {
    const who = players.length > 1 ? 'The team' : names(players);
    if (drawers.length > 0) return `${who} drew.`;
    return `${who} ${winners.length > 0 ? 'won' : 'lost'}.`;
  }
  if (drawers.length > 0) return `${youAnd(drawers, you)} share first place.`;
  if (winners.length === 0) return `${youAnd(players, you)} lost.`;
  if (verdict(match) !== 'won') return `${youAnd(winners, you)} won.`;
  return `${youAnd(winners, you)} beat ${names(opponents(match))}.`;
}

/** @type {(match: PlayMatch) => string | false} Such a match is otherwise like any that is played for practice. */
export const whySearchIsUnrated = (match) =>
  wasFoundBySearch(match.matchId) &&
  ['Practice', 'Friendly'].includes(kindOf(match)) &&
  'Not rated: this game’s bots do not count at this level.';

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
