/** @import { MatchSummary } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { address } from '../shell/router.js';
import { h } from '../ui/dom.js';
import { ago, capitalised, signed } from '../ui/format.js';
import { remoteList } from '../ui/remote.js';
import { avatar, badge, empty, name, pageHead, row, rows } from '../ui/widgets.js';
import { KINDS, rivalName, verdict } from './terms.js';

/** @type {Record<string, [label: string, tone?: string]>} */
const STANDINGS = {
  lobby: ['Waiting', 'gold'],
  active: ['Playing', 'gold'],
  abandoned: ['Abandoned'],
  won: ['Won', 'good'],
  lost: ['Lost', 'bad'],
  drawn: ['Draw'],
};

/** @type {import('../shell/router.js').Page} */
export default function history() {
  const matches = remoteList(parlor.sudoku.matches);
  return () =>
    h(
      'div.narrow.stack',
      null,
      pageHead('Your matches', { back: ['Sudoku Duo', '#/sudoku'] }),
      h(
        'div.card',
        null,
        matches.show((items) => rows(items.map(matchRow)), noMatches()),
      ),
    );
}

/** What a list of matches shows when it has none. */
export const noMatches = () => empty('✏️', 'No matches yet', 'Your first one is a tap away.');

/** @param {MatchSummary} match */
export function matchRow(match) {
  const [label, tone] = STANDINGS[verdict(match) ?? match.status];
  const change = match.result?.eloChanges?.[`player${match.you}`];
  const title = match.players.length > 1 ? rivalName(match) : 'Invite';
  return row({
    href: address('sudoku/match', match.matchId),
    lead: avatar(title, 'theirs'),
    title: name(title),
    detail: `${KINDS[match.type]} · ${capitalised(match.difficulty)} · ${ago(match.createdAt)}`,
    end: badge(change ? `${label} ${signed(change)}` : label, tone),
  });
}
