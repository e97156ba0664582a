/** @import { LeaderboardEntry, Standing } from '../../client/src/index.js' */
/** @import { List } from '../state/store.js' */
/** @import { Child } from '../ui/dom.js' */
import { me } from '../account/player.js';
import { h } from '../ui/dom.js';
import { plural } from '../ui/format.js';
import { showRows } from '../ui/remote.js';
import { badge, empty, linkButton, name, plainCard, row } from '../ui/widgets.js';
import { tierLabel } from './terms.js';

/** @typedef {(entry: LeaderboardEntry) => {detail: string, figure: string | number}} Measure */

/** @type {Measure} */
export const byRating = ({ tier, elo, wins, gamesPlayed }) => ({
  detail: `${tierLabel(tier)} · ${plural(wins, 'win')} in ${plural(gamesPlayed, 'game')}`,
  figure: elo,
});

/** @type {(standing: Standing | undefined) => Child} */
export const ownPlace = (standing) =>
  standing?.rank && ` You are number ${standing.rank} of ${standing.total}.`;

/**
 * @param {List<LeaderboardEntry>} leaders
 * @param {Measure} measure
 * @param {string} menu The address of the game's menu.
 */
export function leadersCard(leaders, measure, menu) {
  /** @param {LeaderboardEntry} entry */
  const line = (entry) => {
    const [{ detail, figure }, isMe] = [measure(entry), entry.uid === me().uid];
    return row({
      class: isMe && 'highlight',
      lead: h('span.avatar', { class: entry.rank <= 3 && 'gold' }, entry.rank),
      title: [name(entry.displayName), ' ', isMe && badge('You', 'good')],
      detail,
      end: h('strong.figure', null, figure),
    });
  };
  const play = linkButton('Play', menu, 'primary');
  return plainCard(
    showRows(
      leaders,
      line,
      empty('🏆', 'First place is free', 'One ranked match puts you on the board.', play),
    ),
  );
}
