/** @import { PlayMatch } from '../../client/src/index.js' */
/** @import { PlayGame } from '../state/deployment.js' */
/** @import { LoadPage, Place } from '../state/replay.js' */
/** @import { Child } from '../ui/dom.js' */
import { parlor } from '../connection.js';
import { match as storedMatch } from '../state/play.js';
import { replayReader } from '../state/replay.js';
import { h } from '../ui/dom.js';
import { show } from '../ui/remote.js';
import { scrubber } from '../ui/scrubber.js';
import { failure, linkButton, pageHead, skeleton } from '../ui/widgets.js';
import { matchHead } from './head.js';
import { logView } from './log.js';
import { matchAt, withoutActions } from './pacing.js';
import { seatsView } from './seats.js';
import { gameTable } from './table.js';
import { pageOf } from './terms.js';

const STEP_MS = 1000;

/** @type {(signal: AbortSignal) => ReturnType<typeof scrubber>} */
export const replayCursor = (signal) => scrubber(signal, STEP_MS);

/**
 * A match's table at the step that a cursor is on.
 * @param {PlayGame} playGame
 * @param {ReturnType<typeof scrubber>} cursor
 * @param {{key: string, loadPage: LoadPage}} source
 */
export function replayTable(playGame, cursor, { key, loadPage }) {
  const table = gameTable(playGame);
  const reader = replayReader(key, loadPage);
  /** @type {Place | undefined} It stays on the table until the next has been read. */
  let place;

  return {
    describe: table.describe,

    /** @type {(match: PlayMatch) => {then: PlayMatch | undefined, board: Child, controls: Child}} */
    view(match) {
      cursor.length = match.logLength;
      place = reader.at(cursor.shown(), match.logLength) ?? place;
      const then = place && matchThen(match, place);
      const block = reader.block();
      const drawn = () => (then ? table.view({ match: then, act() {} }) : skeleton());
      return {
        then,
        board: block?.error ? h('div.match-board', null, failure(block.error, block.reload)) : drawn(),
        controls: cursor.controls(`Move ${cursor.shown()} of ${match.logLength}`),
      };
    },
  };
}

/** @type {(match: PlayMatch, place: Place) => PlayMatch} */
function matchThen(match, { step, log }) {
  if (step.number === match.logLength) return { ...withoutActions(match), state: step.state, log };
  const players = match.players.map((player) => ({
    ...player,
    isAway: false,
    // The log does not say when a seat was knocked out.
    isOut: false,
    hasLeft: step.number >= (player.leftAfter ?? Infinity),
  }));
  return { ...matchAt(match, step, log), players };
}

/**
 * A replay as a whole page.
 * @param {PlayMatch} match
 * @param {ReturnType<typeof replayTable>} replay
 * @param {Child} wayBack
 */
export function replayView(match, replay, wayBack) {
  const { then, board, controls } = replay.view(match);
  return h(
    'div.match.play',
    { key: 'replay' },
    matchHead(match.name, 'Replay', wayBack),
    seatsView(then ?? match),
    board,
    h('div.play-controls', null, controls),
    h('div.match-notes', null, then && logView(then, replay.describe)),
  );
}

/** @type {import('./routes.js').GamePage} */
export default function replayPage(playGame, { id, signal }) {
  const { game } = playGame;
  const matchPage = pageOf({ game, matchId: id });
  const replay = replayTable(playGame, replayCursor(signal), {
    key: `replay/${game}/${id}`,
    loadPage: (page) => parlor.play(game).replay(id, page),
  });

  return () => {
    const stored = storedMatch(game, id);
    const wayBack = linkButton(stored.value?.endedAt ? 'Result' : 'The match', matchPage, 'quiet');
    if (stored.value?.startedAt === null) return void location.replace(matchPage);
    return [
      !stored.value && pageHead('Replay', { back: ['The match', matchPage] }),
      show(stored, (match) => replayView(match, replay, wayBack)),
    ];
  };
}
