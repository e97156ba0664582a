/** @import { PlayMatch } from '../../client/src/index.js' */
import { isParlorError } from '../../client/src/index.js';
import { parlor } from '../connection.js';
import { resignButton } from '../matches/resign.js';
import { trouble } from '../matches/trouble.js';
import { playAddress } from '../shell/navigation.js';
import { liveMatch } from '../state/play.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { raise } from '../ui/needs.js';
import { empty, failure, linkButton, pageHead, skeleton } from '../ui/widgets.js';
import { acting } from './acting.js';
import { matchHead } from './head.js';
import { lobby } from './lobby.js';
import { logView } from './log.js';
import { pacing } from './pacing.js';
import { matchResult } from './result.js';
import { seatsView } from './seats.js';
import { spectatorsButton } from './spectators.js';
import { turnStatus } from './status.js';
import { gameTable } from './table.js';
import { isStillIn, kindOf, opponents, ownPlayer, partners } from './terms.js';

/** @type {import('./routes.js').GamePage} */
export default function matchPage(playGame, { id }) {
  const table = gameTable(playGame);
  const pace = pacing(table.isStill);
  const live = () => liveMatch(playGame.game, id, pace.add);
  const watcher = live();
  const turn = acting(watcher);
  const waitingRoom = lobby(watcher);
  const result = matchResult(playGame.game, watcher);
  const resigning = action({ changes: ['play'] });
  const returning = action({ changes: ['play'], refusals: { GAME_NOT_ACTIVE: 'This match has ended.' } });
  const saved = watcher.state.match;
  /** The result waits for the last move to be drawn, and then stays. */
  let showsResult = false;

  /** @param {PlayMatch} match */
  const resign = (match) =>
    resignButton(
      {
        calls: parlor.play(playGame.game),
        id,
        version: () => !!watcher.state.match && isStillIn(watcher.state.match) && watcher.state.match.version,
        rivals: opponents(match).map(({ displayName }) => displayName),
        hasPartners: partners(match).length > 0,
      },
      resigning,
    );

  const away = () =>
    h(
      'div.play-status.gold.is-away',
      null,
      h('p', { role: 'alert' }, 'A bot is playing for you'),
      returning.button('Take my seat', () => watcher.returnToSeat(), { class: 'primary' }),
    );

  /** @param {PlayMatch} newest The table may be some steps behind it. */
  const playing = (newest) => {
    const match = turn.offering(pace.shown(newest));
    const drawn = table.view({ match, act: turn.act });
    showsResult ||= match.status !== 'active' && table.isStill();
    const meanwhile = [
      turn.isUnsent(newest) && 'Your move may not be in.',
      newest.clock && 'The clocks run on.',
    ];
    const needs = [turn.need(newest), resigning.need(), returning.need()];
    raise(trouble(watcher, isStillIn(newest) && meanwhile.filter(Boolean).join(' ')), ...needs);
    const status = () => (ownPlayer(newest)?.isAway ? away() : turnStatus(match));
    return h(
      'div.match.play',
      { key: 'match', class: showsResult ? 'over' : 'playing' },
      matchHead(
        playGame.name,
        kindOf(match),
        spectatorsButton(newest, watcher),
        isStillIn(newest) && resign(newest),
      ),
      seatsView(match, (seat) => watcher.clockMs(seat)),
      drawn,
      showsResult ? result.view(match) : status(),
      h('div.match-notes', null, logView(match, table.describe)),
    );
  };

  return () => {
    const { match, error } = live().state;
    if (!match)
      return error ? [pageHead(playGame.name), failure(error, () => watcher.refresh())] : skeleton();
    if (match !== saved) result.followRematch(match);
    if (match.startedAt) return playing(match);
    const isOut = match.you === null || isParlorError(error, 'NOT_FOUND');
    if (match.status === 'lobby' && !isOut) {
      raise(trouble(watcher));
      return waitingRoom(match);
    }
    const again = linkButton(`Back to ${playGame.name}`, playAddress(playGame.game), 'primary');
    return [
      pageHead(playGame.name),
      match.status === 'lobby'
        ? empty('🚪', 'You are not in this lobby', 'The host removed you, or you left it.', again)
        : empty('🚪', 'This lobby is closed', 'Its code no longer works.', again),
    ];
  };
}
