/** @import { PlayMatch } from '../../client/src/index.js' */
import { costOfResigning } from '../matches/terms.js';
import { isParlorError } from '../../client/src/index.js';
import { playAddress } from '../shell/navigation.js';
import { liveMatch } from '../state/play.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm } from '../ui/feedback.js';
import { icon } from '../ui/icons.js';
import {
  banner,
  button,
  empty,
  failure,
  failureBanner,
  linkButton,
  pageHead,
  skeleton,
} from '../ui/widgets.js';
import { acting } from './acting.js';
import { lobby } from './lobby.js';
import { logView } from './log.js';
import { matchResult } from './result.js';
import { seatsView } from './seats.js';
import { gameTable } from './table.js';
import { hasLeft, isMyTurn, kindOf, names, rivals } from './terms.js';

/** @type {import('./routes.js').GamePage} */
export default function matchPage(playGame, { id }) {
  const watcher = liveMatch(playGame.game, id);
  const [table, turn] = [gameTable(playGame), acting(watcher)];
  const waitingRoom = lobby(watcher);
  const result = matchResult(playGame.game, watcher);
  const resigning = action({ changes: ['play'] });
  const saved = watcher.state.match;
  /** The result waits for the last move to be drawn, and then stays. */
  let showsResult = false;

  /** @param {PlayMatch} match */
  const resign = async (match) => {
    const outcome =
      match.players.length > 2
        ? 'You place last, and a bot plays your seat.'
        : `${names(rivals(match))} wins.`;
    const cost = costOfResigning(match);
    const applies = () => watcher.state.match?.status === 'active';
    if (await confirm('Resign this match?', h('p', null, `${outcome} ${cost}`), 'Resign', applies))
      await resigning.run(() => watcher.resign());
  };

  const notice = () => {
    const { match, connection, error } = watcher.state;
    if (connection === 'offline') {
      const rest = match?.status === 'active' ? 'The clocks run on.' : 'This is what Parlor last knew.';
      return banner(
        'bad',
        `${error?.code === 'NETWORK' ? 'You are offline' : 'Parlor is having trouble'}. ${rest}`,
      );
    }
    return error && failureBanner(error, () => watcher.refresh());
  };

  /** @param {PlayMatch} match */
  const playing = (match) => {
    const legalActions = turn.legalActions(match);
    const scene = { match: { ...match, legalActions }, act: turn.act };
    const drawn = table.view(scene, `${match.version} ${legalActions.length}`);
    const isActive = match.status === 'active';
    showsResult ||= !isActive && table.isStill();
    return h(
      'div.match.play',
      { key: 'match' },
      h(
        'header.match-head',
        null,
        h('h1', null, playGame.name, ' ', h('small', null, kindOf(match))),
        isActive &&
          !hasLeft(match) &&
          button([icon('flag'), 'Resign'], () => resign(match), { class: 'quiet' }),
      ),
      seatsView(match, (seat) => watcher.clockMs(seat)),
      drawn,
      showsResult
        ? result.view(match)
        : h('p.play-status', { role: 'status', class: isMyTurn(match) && 'mine' }, status(match)),
      h(
        'div.match-notes.stack',
        null,
        notice(),
        turn.problem(match),
        resigning.problem(),
        logView(match, table.describe),
      ),
    );
  };

  return () => {
    const { match, error } = liveMatch(playGame.game, id).state;
    if (!match)
      return error ? [pageHead(playGame.name), failure(error, () => watcher.refresh())] : skeleton();
    if (match !== saved) result.followRematch(match);
    if (match.startedAt) return playing(match);
    const isOut = match.you === null || isParlorError(error, 'NOT_FOUND');
    if (match.status === 'lobby' && !isOut) return waitingRoom(match, notice());
    const again = linkButton(`Back to ${playGame.name}`, playAddress(playGame.game), 'primary');
    return [
      pageHead(playGame.name),
      match.status === 'lobby'
        ? empty('🚪', 'You are not in this lobby', null, again)
        : empty('🚪', 'This lobby is closed', 'Its code no longer works.', again),
    ];
  };
}

/** @param {PlayMatch} match */
function status(match) {
  if (match.status !== 'active') return 'The match is over';
  if (hasLeft(match)) return 'You have left, and a bot plays your seat';
  if (isMyTurn(match)) return 'Your turn';
  return `Waiting for ${names(match.players.filter(({ seat }) => match.toAct.includes(seat)))}`;
}
