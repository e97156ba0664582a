/** @import { MatchWatcher } from '../live/match-watcher.js' */
/** @import { PlayWatcher } from '../live/play-watcher.js' */
/** @import { Spectator } from '../live/spectator.js' */
/** @import { Watcher } from '../live/watcher.js' */
/** @import { Known } from '../types/common.js' */
/** @import { PuzzleState } from '../types/memory.js' */
/** @import { PlayStep, PlayWatchOptions, SeatChange } from '../types/play.js' */
/** @import { Pool } from '../types/pools.js' */
/** @import { WatchedBoard } from '../types/squares.js' */
/** @import { Match, Move, SettledMove } from '../types/sudoku.js' */
/** @import { Start } from './shared.js' */
import { useMemo } from 'react';
import { useParlor } from './provider.js';
import { NO_VIEW, thenRefresh, useWatched } from './watched.js';

/** @typedef {string | null | undefined} Id Nothing is watched until there is one. */

const NO_SUDOKU_MATCH = { match: null, board: null, pending: [], connection: 'polling', error: null };
const NO_SPECTATED_MATCH = { match: null, connection: 'polling', error: null };
const NO_PLAY_MATCH = { match: null, pending: null, connection: 'polling', error: null };

/**
 * A match of Sudoku Duo.
 * @param {Id} matchId
 * @param {{onMove?: (move: SettledMove) => void, known?: Known<Match>}} [options]
 */
export function useSudokuMatch(matchId, { onMove, known } = {}) {
  const parlor = useParlor();
  /** @type {Start<MatchWatcher>} */
  const start = (onChange, emit) => parlor.watchMatch(`${matchId}`, onChange, { onMove: emit, known });
  const { state, watcher } = useWatched(['sudoku', matchId], NO_SUDOKU_MATCH, start, onMove);
  const actions = useMemo(
    () => ({
      /** @param {Move} move */
      play: (move) => watcher().play(move),
      /** @param {{row: number, col: number}} cell */
      takeBack: (cell) => watcher().takeBack(cell),
      leaveLobby: () => watcher().leaveLobby(),
      resign: () => watcher().resign(),
      claim: () => watcher().claim(),
      rematch: () => watcher().rematch(),
      refresh: () => watcher().refresh(),
      now: () => watcher().now(),
    }),
    [watcher],
  );
  return { ...state, ...actions };
}

/**
 * A match of a turn-based game.
 * @template [View=unknown]
 * @template [Action=unknown]
 * @param {string} game
 * @param {Id} matchId
 * @param {PlayWatchOptions<View, Action>} [options]
 */
export function usePlayMatch(game, matchId, { known, onStep } = {}) {
  const parlor = useParlor();
  /** @type {Start<PlayWatcher<View, Action>>} */
  const start = (onChange, emit) =>
    /** @type {PlayWatcher<View, Action>} */ (
      parlor.play(game).watch(`${matchId}`, onChange, { known, onStep: emit })
    );
  const { state, watcher } = useWatched(['play', game, matchId], NO_PLAY_MATCH, start, onStep);
  const actions = useMemo(
    () => ({
      /** @param {Action} action */
      act: (action) => watcher().act(action),
      // The second type lets it be a button's `onClick`.
      /** @param {{fillWithBots?: boolean} | object} [options] */
      start: (options) => watcher().start(options),
      /**
       * @param {number} seat
       * @param {SeatChange['occupant']} occupant
       */
      setSeat: (seat, occupant) => watcher().setSeat(seat, occupant),
      returnToSeat: () => watcher().returnToSeat(),
      openToSpectators: () => watcher().openToSpectators(),
      closeToSpectators: () => watcher().closeToSpectators(),
      leaveLobby: () => watcher().leaveLobby(),
      resign: () => watcher().resign(),
      rematch: () => watcher().rematch(),
      refresh: () => watcher().refresh(),
      now: () => watcher().now(),
      /** @param {number} seat */
      clockMs: (seat) => watcher().clockMs(seat),
    }),
    [watcher],
  );
  return { ...state, ...actions };
}

/**
 * A match of a turn-based game, as a spectator sees it. It needs no sign-in.
 * @template [View=unknown]
 * @template [Action=unknown]
 * @param {Id} codeOrLink
 * @param {{onStep?: (step: PlayStep<View, Action>) => void}} [options]
 */
export function useSpectator(codeOrLink, { onStep } = {}) {
  const parlor = useParlor();
  /** @type {Start<Spectator<View, Action>>} */
  const start = (onChange, emit) => parlor.play.spectate(`${codeOrLink}`, onChange, { onStep: emit });
  const { state, watcher } = useWatched(['spectator', codeOrLink], NO_SPECTATED_MATCH, start, onStep);
  const actions = useMemo(
    () => ({
      refresh: () => watcher().refresh(),
      now: () => watcher().now(),
      /** @param {number} seat */
      clockMs: (seat) => watcher().clockMs(seat),
    }),
    [watcher],
  );
  return { ...state, ...actions };
}

/**
 * A Memory Flip puzzle. A flip or a move is for the turn in view, so a repeat applies once.
 * @param {Id} id
 */
export function usePuzzle(id) {
  const parlor = useParlor();
  const puzzleId = `${id}`;
  /** @type {Start<Watcher<PuzzleState>>} */
  const start = (onChange) => parlor.watchPuzzle(puzzleId, onChange);
  const { state, watcher } = useWatched(['puzzle', id], NO_VIEW, start);
  const actions = useMemo(() => {
    const turn = () => ({ puzzleId, turnNumber: watcher().state.view?.puzzle.turnNumber });
    return {
      /** @param {string} cardId */
      flip: (cardId) => thenRefresh(watcher(), parlor.memory.flip({ ...turn(), cardId })),
      /**
       * @param {string} card1Id
       * @param {string} card2Id
       */
      move: (card1Id, card2Id) => thenRefresh(watcher(), parlor.memory.move({ ...turn(), card1Id, card2Id })),
      refresh: () => watcher().refresh(),
      now: () => watcher().now(),
    };
  }, [watcher]);
  return { ...state, ...actions };
}

/**
 * A Squares board, its game and its sold squares.
 * @param {Id} boardId
 */
export function useBoard(boardId) {
  const parlor = useParlor();
  /** @type {Start<Watcher<WatchedBoard>>} */
  const start = (onChange) => parlor.watchBoard(`${boardId}`, onChange);
  const { state, watcher } = useWatched(['board', boardId], NO_VIEW, start);
  const actions = useMemo(
    () => ({
      /** @param {number[]} indexes */
      enter: (indexes) => thenRefresh(watcher(), parlor.squares.enterBoard(`${boardId}`, indexes)),
      refresh: () => watcher().refresh(),
    }),
    [watcher],
  );
  return { ...state, ...actions };
}

/**
 * An office pool.
 * @param {Id} code
 */
export function usePool(code) {
  const parlor = useParlor();
  /** @type {Start<Watcher<Pool>>} */
  const start = (onChange) => parlor.watchPool(`${code}`, onChange);
  const { state, watcher } = useWatched(['pool', code], NO_VIEW, start);
  const actions = useMemo(() => {
    // The host may have replaced the code.
    const latestCode = () => watcher().state.view?.code ?? `${code}`;
    return {
      /**
       * @param {number[]} indexes
       * @param {Parameters<typeof parlor.pools.take>[2]} [options]
       */
      take: (indexes, options) => thenRefresh(watcher(), parlor.pools.take(latestCode(), indexes, options)),
      /**
       * @param {number[]} indexes
       * @param {Parameters<typeof parlor.pools.release>[2]} [options]
       */
      release: (indexes, options) =>
        thenRefresh(watcher(), parlor.pools.release(latestCode(), indexes, options)),
      refresh: () => watcher().refresh(),
    };
  }, [watcher]);
  return { ...state, ...actions };
}
