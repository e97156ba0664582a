/** @import { PlayMatch, PlayStep } from '../types/play.js' */

/**
 * Tells a listener of each entry in a match's log, once and in order, from views that may repeat or overlap.
 * @template View, Action
 */
export class Steps {
  #onStep;
  /** @type {number | undefined} The last entry that is no news. The first view's are none. */
  #told;

  /**
   * @param {((step: PlayStep<View, Action>) => void) | undefined} onStep Without it, no step is ever asked for.
   * @param {PlayMatch<View, Action>} [known]
   */
  constructor(onStep, known) {
    this.#onStep = onStep;
    if (onStep) this.#told = known?.logLength;
  }

  /**
   * Whether there are entries that are news, and that this view has no steps for.
   * @param {PlayMatch<View, Action>} match
   */
  areMissingFrom(match) {
    if (this.#told === undefined) return false;
    return (stepsOf(match)[0]?.number ?? 0) > this.#told + 1;
  }

  /**
   * Reads the match with the steps that are news.
   * @param {(after?: number) => Promise<PlayMatch<View, Action>>} load
   */
  async read(load) {
    const after = this.#told;
    const match = await load(after);
    // A push may have overtaken the very first read.
    return after === undefined && this.areMissingFrom(match) ? load(this.#told) : match;
  }

  /** @param {PlayMatch<View, Action> | null} match The newest view. */
  tell(match) {
    if (!match || !this.#onStep) return;
    this.#told ??= match.logLength;
    for (const step of stepsOf(match)) {
      if (step.number <= this.#told) continue;
      this.#told = step.number;
      this.#onStep(step);
    }
  }
}

/**
 * A view with no `steps` is itself the step of its last entry.
 * @template View, Action
 * @param {PlayMatch<View, Action>} match
 * @returns {PlayStep<View, Action>[]}
 */
function stepsOf({ steps, log, state, toAct }) {
  if (steps.length > 0) return steps;
  return log.slice(-1).map((entry) => ({ ...entry, state: /** @type {View} */ (state), toAct }));
}
