/** @import { PlayMatch, PlayReplay } from '../../client/src/index.js' */
import { replayOf } from '../state/play.js';
import { h } from '../ui/dom.js';
import { show } from '../ui/remote.js';
import { scrubber } from '../ui/scrubber.js';
import { linkButton, pageHead } from '../ui/widgets.js';
import { logView } from './log.js';
import { seatsView } from './seats.js';
import { gameTable } from './table.js';
import { pageOf } from './terms.js';

const STEP_MS = 1000;
/** As many entries as a live match carries. */
const LOG_LENGTH = 20;

/** @type {import('./routes.js').GamePage} */
export default function replayPage(playGame, { id, signal }) {
  const [table, cursor] = [gameTable(playGame), scrubber(signal, STEP_MS)];
  const matchPage = pageOf({ game: playGame.game, matchId: id });

  /** @param {{match: PlayMatch, start: unknown, steps: PlayReplay['items']}} replay */
  const view = ({ match, start, steps }) => {
    cursor.length = steps.length;
    const made = steps.slice(0, cursor.shown());
    const then = {
      ...match,
      state: made.length > 0 ? made[made.length - 1].state : start,
      log: made.slice(-LOG_LENGTH),
      result: made.length === steps.length ? match.result : null,
    };
    return h(
      'div.match.play',
      null,
      h(
        'header.match-head',
        null,
        h('h1', null, playGame.name, ' ', h('small', null, 'Replay')),
        linkButton('Result', matchPage, 'quiet'),
      ),
      seatsView(then),
      table.view({ match: then, act() {} }, made.length),
      h('div.play-controls', null, cursor.controls(`Move ${made.length} of ${steps.length}`)),
      h('div.match-notes', null, logView(then, table.describe)),
    );
  };

  return () => {
    const replay = replayOf(playGame.game, id);
    return [!replay.value && pageHead('Replay', { back: ['The match', matchPage] }), show(replay, view)];
  };
}
