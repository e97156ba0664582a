/** One report, with all that is needed to judge it and to act on it. */
/** @import { FairPlayReport, NamedPlayer } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { go } from '../shell/navigation.js';
import { account, report as storedReport, reportsAbout } from '../state/console.js';
import { playGames } from '../state/deployment.js';
import { admin, may } from '../state/operator.js';
import { consoleParts } from '../state/parts.js';
import { h } from '../ui/dom.js';
import { moment, plural } from '../ui/format.js';
import { show } from '../ui/remote.js';
import { banner, button, card, name, pageHead } from '../ui/widgets.js';
import { gated } from './gate.js';
import { joined, link, none, playerLink } from './links.js';
import { howMany } from './navigation.js';
import { playReview } from './play.js';
import { suspensionBanner } from './player.js';
import { categoryName, reportTitle } from './reports.js';
import { sanctions } from './sanctions.js';
import { askOperator, reasonIn } from './task.js';

export default gated('read', ({ id, signal }) => {
  /** @type {(() => Child) | null | undefined} */
  let review;

  return () => {
    const known = storedReport(id).value;
    return [
      pageHead(known ? reportTitle(known) : 'Report', {
        back: ['Reports', '#/operator/reports'],
        aside:
          known?.status === 'open' &&
          may('moderate') &&
          h(
            'div.cluster',
            null,
            button('Dismiss', () => close(id, 'dismissed')),
            button('Close as acted on', () => close(id, 'actioned'), { class: 'primary' }),
          ),
      }),
      show(storedReport(id), (report) => [
        verdict(report),
        h(
          'div.columns',
          null,
          evidence(report),
          h(
            'div.stack',
            null,
            report.players.map((player) => accused(player, report.game)),
          ),
        ),
        (review ??= consoleParts()
          .map((part) => part.review?.(report, signal))
          .find(Boolean))?.(),
        isPlayGame(report.game) && playReview(report.matchId),
      ]),
    ];
  };
});

/** @type {(game: string) => boolean} */
const isPlayGame = (game) => playGames().some((playGame) => playGame.game === game);

/** @param {FairPlayReport} report */
const verdict = ({ status, closed }) =>
  closed &&
  banner('info', [
    `${status === 'actioned' ? 'Acted on' : 'Dismissed'} by `,
    name(closed.operator),
    ` on ${moment(closed.timestamp)}`,
    closed.reason ? [': ', name(closed.reason)] : '.',
  ]);

/** @param {FairPlayReport} report */
function evidence(report) {
  const { type, game, matchId, reporter, reason, summary, evidence, enforced, timestamp } = report;
  const source =
    type === 'flag'
      ? 'Flagged by the server'
      : ['Reported by ', reporter ? playerLink(reporter) : 'a former player'];
  const forfeits = /** @type {{matchId: string, timestamp: string}[]} */ (evidence.forfeits ?? []);
  return card(
    'Evidence',
    h('p.muted', null, source, ` on ${moment(timestamp)}.`),
    reason && h('blockquote', null, name(reason)),
    report.additions?.map(({ category, reason }) => [
      h('p.muted', null, `They added: ${categoryName(category)}.`),
      reason && h('blockquote', null, name(reason)),
    ]),
    report.reportedName &&
      h('p', null, 'The name that was reported: ', h('strong', null, name(report.reportedName))),
    h('p', null, summary, enforced && ' The match was left unrated.'),
    isPlayGame(game) && h('p', null, link('play', matchId, 'Open the match')),
    consoleParts().map((part) => part.evidence?.(report)),
    forfeits.length > 0 &&
      h(
        'p',
        null,
        joined(
          forfeits.map(({ matchId, timestamp }) =>
            link(isPlayGame(game) ? 'play' : 'match', matchId, `Forfeit on ${moment(timestamp)}`),
          ),
        ),
      ),
  );
}

/** @type {(named: NamedPlayer, game: string) => Child} */
function accused(named, game) {
  const { value: player, error } = account(named.uid);
  if (!player && error)
    return card(name(named.displayName), none('Their account cannot be read. It may have been deleted.'));
  const rating = isPlayGame(game)
    ? player?.playRatings?.find((rating) => rating.game === game)
    : player?.onlineStats;
  const record = reportsAbout(named.uid).value;
  return card(
    playerLink(player ?? named),
    player && [
      h(
        'p.muted',
        null,
        joined([
          game !== 'pools' &&
            (rating
              ? `Rated ${rating.elo} after ${plural(rating.gamesPlayed, 'game')}`
              : 'Not rated in this game'),
          record && `reports and flags: ${howMany(record)}`,
          player.nameLocked && 'name locked',
        ]),
      ),
      suspensionBanner(player),
      h('div.cluster', null, sanctions(player, game)),
    ],
  );
}

/** @type {(reportId: string, outcome: 'actioned' | 'dismissed') => void} */
function close(reportId, outcome) {
  const isDismissed = outcome === 'dismissed';
  askOperator(isDismissed ? 'Dismiss this report?' : 'Close this report as acted on?', {
    consequences: () => [
      'It leaves the queue, and cannot be reopened. Closing it does nothing to any player.',
    ],
    verb: isDismissed ? 'Dismiss it' : 'Close it',
    style: 'primary',
    refusals: { ALREADY_EXISTS: 'Someone else has closed this report the other way.' },
    async submit(fields) {
      await admin.closeReport(reportId, { outcome, ...reasonIn(fields) });
      go('#/operator/reports');
      return isDismissed ? 'Report dismissed.' : 'Report closed.';
    },
  });
}
