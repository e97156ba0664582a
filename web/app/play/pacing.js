/** Shows a match's steps one by one, when they come faster than anyone could follow. */
/** @import { PlayMatch, PlayStep } from '../../client/src/index.js' */
import { redraw } from '../ui/dom.js';
import { isMyTurn } from './terms.js';

/** A step that the drawing does not animate stays for this long. */
const PAUSE_MS = 400;
/** A table that is further behind than either of these skips to the present. */
const MOST_STEPS_BEHIND = 16;
const LONGEST_LAG_MS = 15_000;
/** Of the time that the player has for a turn. */
const MOST_OF_A_CLOCK = 1 / 5;

/** @param {() => boolean} isStill Whether the drawing has finished its animations. */
export function pacing(isStill) {
  /** @type {{step: PlayStep, cameAt: number}[]} */
  let waiting = [];
  /** @type {PlayMatch | undefined} */
  let shown;
  let pausedUntil = 0;

  return {
    /** @param {PlayStep} step */
    add: (step) => void waiting.push({ step, cameAt: performance.now() }),

    /**
     * For a view: the match as the table should show it now.
     * @param {PlayMatch} match The newest.
     * @returns {PlayMatch}
     */
    shown(match) {
      if (waiting.length === 0) return (shown = match);
      const lagMs = performance.now() - waiting[0].cameAt;
      if (document.hidden || waiting.length > MOST_STEPS_BEHIND || lagMs > patienceMs(match)) {
        waiting = [];
        return (shown = match);
      }
      if (shown && (performance.now() < pausedUntil || !isStill()))
        return hasSameChoice(shown, match) ? shown : withoutActions(shown);

      const [{ step }, ...later] = waiting;
      waiting = later;
      pausedUntil = performance.now() + PAUSE_MS;
      setTimeout(redraw, PAUSE_MS + 1);
      if (later.length === 0) return (shown = match);
      // A knock-out is told only once the steps that led to it have been shown.
      const players = match.players.map((it) => ({
        ...it,
        isOut: shown?.players[it.seat]?.isOut ?? it.isOut,
      }));
      return (shown = { ...matchAt(match, step, match.log), players });
    },
  };
}

/**
 * How long a step may wait. The player's clock runs from when the server gave them the turn.
 * @param {PlayMatch} match
 */
function patienceMs(match) {
  const { clock, isTimed, players, you } = match;
  if (!isTimed || !isMyTurn(match)) return LONGEST_LAG_MS;
  // What a bank loses in each turn adds up.
  const regainedMs = 'bankSeconds' in clock ? Math.max(clock.incrementSeconds ?? 0, 1) * 1000 : Infinity;
  return Math.min(players[you ?? 0].clockMs * MOST_OF_A_CLOCK, regainedMs, LONGEST_LAG_MS);
}

/** @type {(shown: PlayMatch, match: PlayMatch) => boolean} As when others bid while the player chooses a bid. */
const hasSameChoice = (shown, match) =>
  isMyTurn(shown) &&
  isMyTurn(match) &&
  shown.n === match.n &&
  JSON.stringify(shown.legalActions) === JSON.stringify(match.legalActions);

/** @type {(match: PlayMatch) => PlayMatch} */
export const withoutActions = (match) => ({ ...match, legalActions: [], interruptions: [] });

/**
 * The match as it was after an earlier step.
 * @param {PlayMatch} match
 * @param {Pick<PlayStep, 'number' | 'state' | 'toAct'>} step
 * @param {PlayMatch['log']} log Entries around that step.
 * @returns {PlayMatch}
 */
export const matchAt = (match, { number, state, toAct }, log) => ({
  ...withoutActions(match),
  state,
  toAct,
  log: log.filter((entry) => entry.number <= number),
  logLength: number,
  status: 'active',
  result: null,
});
