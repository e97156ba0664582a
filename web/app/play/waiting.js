/** @import { PlaySummary } from '../../client/src/index.js' */
/** @import { PlayGame } from '../state/deployment.js' */
/** @import { Child } from '../ui/dom.js' */
import { cancelButton } from '../matches/search.js';
import { isUnfinished } from '../matches/terms.js';
import { playAddress } from '../shell/navigation.js';
import { isPast, now } from '../state/clock.js';
import { isOffered, playGames } from '../state/deployment.js';
import { inbox } from '../state/inbox.js';
import { mayBePlaying, newest, unfinished } from '../state/play.js';
import { currentSearch } from '../state/search.js';
import { banner, linkButton } from '../ui/widgets.js';
import { hasLeft, isMyTurn, names, pageOf, rivals } from './terms.js';

/** A match whose turn may last longer is not worth a notice until the turn is the player's. */
const SOON_MS = 15 * 60_000;

/**
 * For each turn-based game, a search and whichever of its matches is most pressing, but for the one on the screen.
 * @returns {Child}
 */
export const waitingInPlay = () =>
  playGames().map((playGame) => [searching(playGame), mostPressing(playGame)]);

/** @type {(playGame: PlayGame) => Child} */
const searching = ({ game, name }) =>
  currentSearch()?.game === game &&
  location.hash !== playAddress(game) &&
  banner('gold', `Looking for an opponent in ${name}…`, cancelButton());

/** @type {(playGame: PlayGame) => Child} */
function mostPressing({ game, name }) {
  const hasNews = inbox().known?.items.some((item) => item.game === game && !item.isRead);
  if (!hasNews && !mayBePlaying(game)) return null;
  const elsewhere = (unfinished(game).value?.items ?? [])
    .map(newest)
    .filter((match) => isUnfinished(match) && !hasLeft(match) && pageOf(match) !== location.hash)
    .sort((a, b) => Date.parse(a.deadline ?? '') - Date.parse(b.deadline ?? ''));

  const turns = elsewhere.filter(isMyTurn);
  if (turns.length > 0) {
    const where =
      turns.length > 1 ? `${turns.length} matches of ${name}` : `${name} with ${names(rivals(turns[0]))}`;
    return banner('gold', `It is your turn in ${where}.`, linkButton('Play', pageOf(turns[0]), 'primary'));
  }
  // Once a game is switched off, nothing else leads to its matches.
  const running = elsewhere.find((match) => match.status === 'active' && (isSoon(match) || !isOffered(game)));
  if (running)
    return banner(
      'info',
      `You have a match of ${name} under way.`,
      linkButton('Return to it', pageOf(running)),
    );
  const lobby = elsewhere.find(
    ({ status, deadline }) => status === 'lobby' && !(deadline && isPast(deadline)),
  );
  return (
    lobby &&
    banner('info', `Your ${name} lobby is waiting for players.`, linkButton('Show it', pageOf(lobby)))
  );
}

/** @type {(match: PlaySummary) => boolean} */
const isSoon = ({ deadline }) => Date.parse(deadline ?? '') - now() < SOON_MS;
