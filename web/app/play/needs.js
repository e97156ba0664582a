/** @import { PlaySummary } from '../../client/src/index.js' */
/** @import { Need } from '../ui/needs.js' */
import { cancelButton } from '../matches/search.js';
import { playAddress } from '../shell/navigation.js';
import { isPast, now } from '../state/clock.js';
import { isOffered, playGames } from '../state/deployment.js';
import { inbox, isOfPlay } from '../state/inbox.js';
import { newest, unfinished } from '../state/play.js';
import { currentSearch } from '../state/search.js';
import { name as isolatedName } from '../ui/widgets.js';
import { isMyTurn, isStillIn, kindOf, others, ownPlayer, pageOf } from './terms.js';

/** A match whose turn may last longer is not worth a notice until the turn is the player's. */
const SOON_MS = 15 * 60_000;

/**
 * A search, and the lobbies and matches of every turn-based game.
 * @returns {Need[]}
 */
export function needsInPlay() {
  if (playGames().length === 0) return [];
  const news = inbox().value;
  // Every match leaves a notification, read or not. So a visit costs those who play none no request.
  const mayBePlaying = unfinished().known?.items.length || news?.hasMore || news?.items.some(isOfPlay);
  const listed = mayBePlaying ? unfinished().value : unfinished().glance;
  const matches = (listed?.items ?? []).map(newest).filter(isStillIn);
  return [search(), ...matches.map(needOf)].filter((need) => !!need);
}

/** @returns {Need | null} */
function search() {
  const sought = playGames().find(({ game }) => game === currentSearch()?.game);
  if (!sought || location.hash === playAddress(sought.game)) return null;
  return { kind: 'search', text: `Looking for an opponent in ${sought.name}…`, button: cancelButton() };
}

/** @type {(match: PlaySummary) => Need | null} */
function needOf(match) {
  const { game, name, status, deadline } = match;
  const page = pageOf(match);
  if (status === 'lobby') {
    if (deadline && isPast(deadline)) return null;
    return { kind: 'info', text: `Your ${name} lobby is waiting for players.`, link: ['Show it', page] };
  }
  if (ownPlayer(match)?.isAway)
    return { kind: 'live', text: `A bot is playing for you in ${name}.`, link: ['Return', page] };
  // With no clock, nobody is waiting.
  if (isMyTurn(match) && match.isTimed) {
    const rival = match.seats === 2 && isolatedName(others(match)[0].displayName);
    const hasJustJoined = rival && match.n === 0 && match.you === 0 && kindOf(match) === 'Friendly';
    const text = hasJustJoined
      ? [rival, ` joined. It is your turn in ${name}.`]
      : [`It is your turn in ${name}`, rival && [' with ', rival], '.'];
    return { kind: 'turn', text, link: ['Play', page], until: turnEndsAt(match) };
  }
  // Once a game is switched off, nothing else leads to its matches.
  if (Date.parse(deadline ?? '') - now() >= SOON_MS && isOffered(game)) return null;
  return { kind: 'info', text: `You have a match of ${name} under way.`, link: ['Return', page] };
}

/** @param {PlaySummary} match `deadline` may be that of another seat. */
const turnEndsAt = ({ players, you, serverTime }) =>
  new Date(Date.parse(serverTime) + players[you ?? 0].clockMs).toISOString();
