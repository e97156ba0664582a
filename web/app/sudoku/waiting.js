/** @import { Match, MatchSummary } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { cancelButton } from '../matches/search.js';
import { isUnfinished } from '../matches/terms.js';
import { address } from '../shell/navigation.js';
import { isPast } from '../state/clock.js';
import { currentSearch } from '../state/search.js';
import { lobbyClosesAt, matches, rematchOffers } from '../state/sudoku.js';
import { h } from '../ui/dom.js';
import { capitalised } from '../ui/format.js';
import { banner, linkButton, name } from '../ui/widgets.js';
import { KINDS, rivalName } from './terms.js';

/** @type {(match: MatchSummary) => string} */
const pageOf = ({ matchId }) => address('sudoku/match', matchId);

/**
 * A search, running matches, open lobbies and rematch offers, but for the one on the screen.
 * @returns {Child}
 */
export function waitingInSudoku() {
  /** @param {MatchSummary} match */
  const isElsewhere = (match) => pageOf(match) !== location.hash;
  const sought = location.hash !== '#/sudoku' && currentSearch()?.difficulty;
  return [
    sought && banner('gold', `Looking for a Sudoku Duo opponent at ${capitalised(sought)}…`, cancelButton()),
    (matches().value?.items ?? []).filter(isUnfinished).filter(isElsewhere).map(unfinished),
    rematchOffers().filter(isElsewhere).map(offer),
  ];
}

/** @param {MatchSummary} match */
function unfinished(match) {
  const level = capitalised(match.difficulty);
  if (match.status === 'lobby') {
    const text = `Your ${level} invite is waiting for a friend.`;
    return !isPast(lobbyClosesAt(match)) && banner('info', text, linkButton('Show it', pageOf(match)));
  }
  const detail = h('span.row-note', null, `${KINDS[match.type]} · ${level} · `, name(rivalName(match)));
  return banner(
    'gold',
    ['You have a Sudoku Duo match under way. ', detail],
    linkButton('Return to it', pageOf(match), 'primary'),
  );
}

/** @param {Match} match */
function offer(match) {
  const rival = name(rivalName(match));
  return match.rematch?.requestedBy === match.you
    ? banner('info', ['You have offered ', rival, ' a rematch.'], linkButton('Show it', pageOf(match)))
    : banner('gold', [rival, ' offers an unrated rematch.'], linkButton('Answer', pageOf(match), 'primary'));
}
