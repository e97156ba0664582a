/** A turn-based match, move by move, in its game's own drawing and from any seat. */
/** @import { PlayMatch, PlayRecord } from '../../client/src/index.js' */
/** @import { PlayGame } from '../state/deployment.js' */
/** @import { Child } from '../ui/dom.js' */
import { logLine } from '../play/log.js';
import { replayCursor, replayTable } from '../play/replay.js';
import { gameTable } from '../play/table.js';
import { playRecord } from '../state/console.js';
import { admin } from '../state/operator.js';
import { h } from '../ui/dom.js';
import { select } from '../ui/fields.js';
import { isolated } from '../ui/format.js';
import { show } from '../ui/remote.js';
import { button } from '../ui/widgets.js';
import { none } from './links.js';
import { moveList } from './moves.js';

/** What a player's view has, and an operator's record lacks. */
const NOT_PLAYING = {
  state: null,
  legalActions: [],
  interruptions: [],
  steps: [],
  timeoutForfeits: false,
  timeoutAway: false,
};

/**
 * @param {PlayGame} playGame
 * @param {AbortSignal} signal Stops it playing.
 * @param {number} seat The one to show first.
 * @returns {(match: PlayRecord) => Child}
 */
export function playReplayView(playGame, signal, seat) {
  const cursor = replayCursor(signal);
  const { describe } = gameTable(playGame);
  /** @type {ReturnType<typeof replayTable> | undefined} */
  let table;
  /** @type {{after: number, timestamp: string}[]} The last entry of each part of the log before the one shown. */
  const passed = [];

  /** @param {string} chosen */
  const sitAt = (chosen) => {
    seat = Number(chosen);
    // A drawing may remember whose table it is.
    table = undefined;
  };

  /** @type {(part: PlayRecord, seeks: boolean) => Child} */
  const partOfLog = (part, seeks) => {
    const { log, moreAfter, logLength } = part;
    if (log.length === 0) return none('Nobody moved.');
    const start = Date.parse(part.startedAt ?? part.createdAt);
    const times = log.map(({ timestamp }) => Date.parse(timestamp) - start);
    const before = passed.at(-1);
    const beforeMs = before ? Date.parse(before.timestamp) - start : 0;
    const moves = log.map((entry, place) => ({
      text: logLine(part, entry, describe),
      atMs: times[place],
      afterMs: times[place] - (times[place - 1] ?? beforeMs),
    }));
    const last = log[log.length - 1];
    const later = () => passed.push({ after: last.number, timestamp: last.timestamp });
    return [
      moveList(moves, seeks ? cursor : undefined, before?.after),
      (before || moreAfter !== null) &&
        h(
          'div.cluster',
          null,
          button('Earlier moves', () => passed.pop(), { disabled: !before }),
          button('Later moves', later, { disabled: moreAfter === null }),
          h('span.muted.small.figure', null, `${log[0].number} to ${last.number} of ${logLength}`),
        ),
    ];
  };

  /** @type {(match: PlayRecord, seeks: boolean) => Child} */
  const movesOf = ({ matchId }, seeks) =>
    show(playRecord(matchId, passed.at(-1)?.after), (part) => partOfLog(part, seeks));

  return (match) => {
    const { matchId } = match;
    if (match.status === 'active')
      return [
        none('It can be replayed once it is over. Until then, secret moves are hidden.'),
        movesOf(match, false),
      ];
    const seenFrom = seat;
    table ??= replayTable(playGame, cursor, {
      key: `operator/replay/${matchId}/${seat}`,
      loadPage: (page) => admin.playReplay(matchId, { seat: seenFrom, ...page }),
    });
    const { board, controls } = table.view(
      /** @type {PlayMatch} */ ({ ...match, ...NOT_PLAYING, you: seat }),
    );
    const seats = match.players.map(
      (player) => /** @type {const} */ ([`${player.seat}`, isolated(player.displayName)]),
    );
    return h(
      'div.replay',
      null,
      h('div', null, h('div.stack', { key: seat }, board, controls)),
      h('div.stack', null, select('As seen by', 'seat', seats, `${seat}`, sitAt), movesOf(match, true)),
    );
  };
}
