/** @import { Pool, ReportCategory } from '../../client/src/index.js' */
import { me } from '../account/player.js';
import { parlor } from '../connection.js';
import { askToReport, notYetReported } from '../matches/report.js';
import { h } from '../ui/dom.js';
import { button } from '../ui/widgets.js';

/** @type {[ReportCategory, string][]} */
const CATEGORIES = [
  ['name', 'A name or the note is offensive'],
  ['cheating', 'It is dishonest'],
  ['other', 'Something else'],
];

/** @param {Pool} pool */
export function reportButton({ code, poolId, hostUid, hostName, isHost, people }) {
  const others = [
    { uid: hostUid, displayName: hostName },
    ...people.filter(({ uid }) => uid !== hostUid).map(({ uid, name }) => ({ uid, displayName: name })),
  ].flatMap(({ uid, displayName }) => (uid && uid !== me().uid ? { uid, displayName } : []));
  if (others.length === 0) return null;
  const left = notYetReported(poolId, others);
  if (left.length === 0) return h('span', null, 'You have reported this pool.');
  const report = () =>
    askToReport(poolId, left, {
      categories: CATEGORIES,
      whatFollows: 'An operator will see your report and this pool. Nobody in it is told.',
      send: (report) => parlor.pools.report(code ?? poolId, report),
    });
  return button(isHost ? 'Report a player' : 'Report this pool', report, { class: 'quiet' });
}
