/** @import { PlaySummary } from '../../client/src/index.js' */
import { noMatches } from '../matches/menu.js';
import { STANDINGS } from '../matches/terms.js';
import { playAddress } from '../shell/navigation.js';
import { matches, newest } from '../state/play.js';
import { ago, moment, ordinal, signed } from '../ui/format.js';
import { showRows } from '../ui/remote.js';
import { avatar, badge, narrow, pageHead, plainCard, row } from '../ui/widgets.js';
import {
  askingForRematch,
  hasPlaces,
  isMyTurn,
  isStillIn,
  kindOf,
  names,
  opponents,
  others,
  ownPlayer,
  pageOf,
  partners,
  verdict,
} from './terms.js';

/** @type {import('./routes.js').GamePage} */
export default function history({ game, name }) {
  return () =>
    narrow(
      pageHead('Your matches', { back: [name, playAddress(game)] }),
      plainCard(showRows(matches(game), (match) => matchRow(newest(match)), noMatches())),
    );
}

/** @param {PlaySummary} match */
export function matchRow(match) {
  const summary = matchSummary(match);
  if (askingForRematch(match).length > 0) summary.detail += ' · rematch offered';
  if (match.status !== 'active' || !isStillIn(match)) return row(summary);
  if (ownPlayer(match)?.isAway) return row({ ...summary, end: badge('Away', 'bad') });
  if (!isMyTurn(match)) return row({ ...summary, end: badge('Their turn') });
  const detail = match.deadline ? `${kindOf(match)} · until ${moment(match.deadline)}` : summary.detail;
  return row({ ...summary, detail, end: badge('Your turn', 'gold') });
}

/**
 * The parts of a match's row.
 * @param {PlaySummary} match
 */
export function matchSummary(match) {
  const [first] = [...opponents(match), ...others(match)];
  const alone = match.startedAt ? match.name : 'Invite';
  const [label, tone] = standing(match);
  const change = match.you !== null && match.result?.eloChanges?.[match.you];
  return {
    href: pageOf(match),
    lead: avatar(first?.displayName ?? alone, opponents(match).length > 0 ? 'theirs' : 'mine'),
    title: company(match) || alone,
    detail: `${match.startedAt ? kindOf(match) : 'Lobby'} · ${ago(match.createdAt)}`,
    end: badge(change ? `${label} ${signed(change)}` : label, tone),
  };
}

/** @param {PlaySummary} match */
function company(match) {
  const against = names(opponents(match));
  if (partners(match).length === 0) return against;
  return `With ${names(partners(match))}${against && `, against ${against}`}`;
}

/** @type {(match: PlaySummary) => [label: string, tone?: string]} */
function standing(match) {
  const { status, result, players, you } = match;
  if (match.annulled) return STANDINGS.annulled;
  const own = ownPlayer(match);
  if (!result && own?.isOut) return ['Out'];
  if (!result && (!own || own.hasLeft)) return [own?.departure === 'timeout' ? 'Timed out' : 'Left'];
  if (result && you !== null && players.length > 2 && hasPlaces(match) && verdict(match) === 'lost')
    return [ordinal(result.places[you])];
  return STANDINGS[verdict(match) ?? status];
}
