/** @import { MatchSummary } from '../../client/src/index.js' */
import { noMatches } from '../matches/menu.js';
import { STANDINGS } from '../matches/terms.js';
import { address } from '../shell/navigation.js';
import { matches } from '../state/sudoku.js';
import { ago, capitalised, signed } from '../ui/format.js';
import { showRows } from '../ui/remote.js';
import { avatar, badge, name, narrow, pageHead, plainCard, row } from '../ui/widgets.js';
import { KINDS, rivalName, verdict } from './terms.js';

/** @type {import('../shell/navigation.js').Page} */
export default function history() {
  return () =>
    narrow(
      pageHead('Your matches', { back: ['Sudoku Duo', '#/sudoku'] }),
      plainCard(showRows(matches(), matchRow, noMatches())),
    );
}

/** @param {MatchSummary} match */
export const matchRow = (match) => row(matchSummary(match));

/**
 * The parts of a match's row.
 * @param {MatchSummary} match
 */
export function matchSummary(match) {
  const [label, tone] = STANDINGS[match.annulled ? 'annulled' : (verdict(match) ?? match.status)];
  const change = match.result?.eloChanges?.[`player${match.you}`];
  const title = match.players.length > 1 ? rivalName(match) : 'Invite';
  return {
    href: address('sudoku/match', match.matchId),
    lead: avatar(title, 'theirs'),
    title: name(title),
    detail: `${KINDS[match.type]} · ${capitalised(match.difficulty)} · ${ago(match.createdAt)}`,
    end: badge(change ? `${label} ${signed(change)}` : label, tone),
  };
}
