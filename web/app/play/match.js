/** @import { PlayMatch } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { isParlorError } from '../../client/src/index.js';
import { parlor } from '../connection.js';
import { resignButton } from '../matches/resign.js';
import { trouble } from '../matches/trouble.js';
import { playAddress } from '../shell/navigation.js';
import { isOffered } from '../state/deployment.js';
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
import { matchResult, whySearchIsUnrated } from './result.js';
import { seatsView } from './seats.js';
import { spectatorsButton } from './spectators.js';
import { sidelined, turnStatus } from './status.js';
import { gameTable } from './table.js';
import { howTheyLeft, isStillIn, kindOf, opponents, ownPlayer, partners, playsOn } from './terms.js';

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
  const returning = action({ changes: ['play'] });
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

  /** @type {(match: PlayMatch, newest: PlayMatch) => Child} */
  const status = (match, newest) => {
    if (ownPlayer(newest)?.isAway) {
      const back = returning.button('Take my seat', () => watcher.returnToSeat(), { class: 'primary' });
      return sidelined('A bot is playing for you', back, 'gold');
    }
    const own = ownPlayer(match);
    if (match.status !== 'active' || !own || playsOn(own)) return turnStatus(match);
    return sidelined(
      own.isOut ? 'You are out. The others play on' : `You ${howTheyLeft(own)}. A bot plays your seat`,
      isOffered(playGame.game) && linkButton('New match', playAddress(playGame.game), 'primary'),
    );
  };

  /** @param {PlayMatch} newest The table may be some steps behind it. */
  const playing = (newest) => {
    const match = turn.offering(pace.shown(newest));
    const drawn = table.view({ match, act: turn.act });
    showsResult ||= match.status !== 'active' && table.isStill();
    const meanwhile = [
      turn.isUnsent(newest) && 'Your move may not be in.',
      newest.isTimed && 'The clocks run on.',
    ];
    const needs = [turn.need(newest), resigning.need(), returning.need()];
    raise(trouble(watcher, isStillIn(newest) && meanwhile.filter(Boolean).join(' ')), ...needs);
    const unrated = whySearchIsUnrated(newest);
    if (unrated && newest.n === 0 && isStillIn(newest)) raise({ kind: 'info', text: unrated });
    return h(
      'div.match.play',
      { key: 'match', class: showsResult ? 'over' : 'playing' },
      matchHead(
        playGame.name,
        unrated ? 'Unrated' : kindOf(match),
        spectatorsButton(newest, watcher),
        isStillIn(newest) && resign(newest),
      ),
      seatsView(match, (seat) => watcher.clockMs(seat)),
      drawn,
      showsResult ? result.view(match) : status(match, newest),
      h('div.match-notes', null, logView(match, table.describe)),
    );
  };

  return () => {
    const { match, error } = live().state;
    if (!match)
      return error ? [pageHead(playGame.name), failure(error, () => watcher.refresh())] : skeleton();
    if (match !== saved) result.followRematch(match);
    if (match.startedAt) return playing(match);
    const isUnseated = match.you === null || isParlorError(error, 'NOT_FOUND');
    if (match.status === 'lobby' && !isUnseated) {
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
