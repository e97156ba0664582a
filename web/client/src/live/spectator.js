/** @import { PlayMatch, PlayStep, SpectatorState } from '../types/play.js' */
/** @import { Socket } from './socket.js' */
import { clockLeft } from './play-clock.js';
import { Steps } from './steps.js';
import { Watcher } from './watcher.js';

/**
 * @template View, Action
 * @typedef {object} Spectated
 * @property {Socket} socket One that never connects, and only passes on `wake()`.
 * @property {(after?: number) => Promise<PlayMatch<View, Action>>} load
 * @property {(state: SpectatorState<View, Action>) => void} onChange
 * @property {(step: PlayStep<View, Action>) => void} [onStep]
 */

const isHidden = () => Boolean(globalThis.document?.hidden);

/**
 * A match of a turn-based game, as anyone with its link may see it. Spectators get no pushes, so this
 * polls, for as long as the match goes on and the page can be seen.
 * @template [View=unknown]
 * @template [Action=unknown]
 */
export class Spectator {
  /** @type {Watcher<PlayMatch<View, Action>>} */
  #watcher;
  #stopped = false;
  #onReturn = () => void (isHidden() || this.refresh());

  /** @param {Spectated<View, Action>} subject */
  constructor({ socket, load, onChange, onStep }) {
    const steps = new Steps(onStep && ((step) => this.#stopped || onStep(step)));
    this.#watcher = new Watcher({
      socket,
      load: () => steps.read(load),
      isFinal: ({ status }) => status === 'completed' || status === 'abandoned' || isHidden(),
      pollMs: 2000,
      onChange: ({ view }) => {
        steps.tell(view);
        if (!this.#stopped) onChange(this.state);
      },
    });
    globalThis.document?.addEventListener('visibilitychange', this.#onReturn);
  }

  /** @returns {SpectatorState<View, Action>} */
  get state() {
    const { view, connection, error } = this.#watcher.state;
    return { match: view, connection, error };
  }

  /** Reads again now. It never rejects: a failure shows in `state`. */
  refresh() {
    return this.#watcher.refresh();
  }

  /** The server's time in epoch milliseconds. */
  now() {
    return this.#watcher.now();
  }

  /**
   * The milliseconds that a seat has left now.
   * @param {number} seat
   */
  clockMs(seat) {
    return clockLeft(this.state.match, seat, this.now());
  }

  /** Ends all reads and callbacks. */
  stop() {
    this.#stopped = true;
    this.#watcher.stop();
    globalThis.document?.removeEventListener('visibilitychange', this.#onReturn);
  }
}
