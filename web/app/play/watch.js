/** @import { PlayMatch } from '../../client/src/index.js' */
/** @import { PlayGame } from '../state/deployment.js' */
import { isParlorError } from '../../client/src/index.js';
import { parlor } from '../connection.js';
import { panel } from '../matches/invite.js';
import { resultCard } from '../matches/result.js';
import { playGames } from '../state/deployment.js';
import { spectated } from '../state/play.js';
import { h } from '../ui/dom.js';
import { button, failure, linkButton, pageHead, skeleton } from '../ui/widgets.js';
import { matchHead } from './head.js';
import { logView } from './log.js';
import { pacing } from './pacing.js';
import { replayCursor, replayTable, replayView } from './replay.js';
import { howItEnded } from './result.js';
import { seating } from './seating.js';
import { seatsView } from './seats.js';
import { statusLine, turnStatus } from './status.js';
import { gameTable } from './table.js';

const toGames = () => linkButton('Go to the games', '#/', 'primary');

/**
 * Where a spectators' link lands. It needs no player, so it reads nothing of one.
 * @type {import('../shell/navigation.js').Page}
 */
export default function watch({ id: code, signal }) {
  /** @type {ReturnType<typeof stageFor> | undefined} Only the match says which game this is. */
  let stage;
  const pace = pacing(() => stage?.table.isStill() ?? true);
  const live = () => spectated(code, pace.add);
  let showsResult = false;
  let isReplaying = false;

  /** @param {PlayMatch} match */
  function stageFor({ game, name }) {
    /** @type {PlayGame} */
    const playGame = playGames().find((hosted) => hosted.game === game) ?? { game, name, module: null };
    const replay = replayTable(playGame, replayCursor(signal), {
      key: `replay/spectated/${code}`,
      loadPage: (page) => parlor.play.spectatorReplay(code, page),
    });
    return { table: gameTable(playGame), replay };
  }

  /** @param {PlayMatch} match */
  const result = (match) =>
    resultCard(
      null,
      ['🏁', 'The match is over'],
      h('p.muted', null, howItEnded(match)),
      h('div.cluster.even', null, match.result && button('Replay', () => (isReplaying = true)), toGames()),
    );

  /** @param {PlayMatch} newest */
  const playing = (newest) => {
    const { table, replay } = (stage ??= stageFor(newest));
    if (isReplaying)
      return replayView(
        newest,
        replay,
        button('Result', () => (isReplaying = false), { class: 'quiet' }),
      );
    const match = pace.shown(newest);
    const drawn = table.view({ match, act() {} });
    showsResult ||= match.status !== 'active' && table.isStill();
    const behind =
      live().state.error && statusLine('Parlor cannot be reached', 'This is what it last said', 'bad');
    return h(
      'div.match.play',
      { key: 'match', class: showsResult ? 'over' : 'playing' },
      matchHead(match.name, 'Watching'),
      seatsView(match, (seat) => live().clockMs(seat)),
      drawn,
      showsResult ? result(match) : (behind ?? turnStatus(match)),
      h('div.match-notes', null, logView(match, table.describe)),
    );
  };

  return () => {
    const { match, error } = live().state;
    if (isParlorError(error, 'NOT_FOUND', 'INVALID_ARGUMENT'))
      return panel(
        'This match cannot be watched',
        'A player has revoked the link, or it is wrong.',
        toGames(),
      );
    if (!match) return error ? [pageHead('Watching'), failure(error, () => live().refresh())] : skeleton();
    if (match.startedAt) return playing(match);
    if (match.status === 'lobby') return panel(match.name, 'The match has yet to start.', seating(match));
    return panel(match.name, 'The lobby was closed before the match began.', toGames());
  };
}
