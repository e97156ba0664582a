/** @import { Session } from '../session.js' */
/** @import { Known, Schemas } from '../types/common.js' */
/** @import { PlayMatch, PlayState, PlayStep, SeatChange } from '../types/play.js' */
/** @import { Socket } from './socket.js' */
import { ParlorError } from '../error.js';
import { matchChanges } from './change.js';
import { clockLeft } from './play-clock.js';
import { Steps } from './steps.js';
import { Watcher, isOlder } from './watcher.js';

/**
 * @template View, Action
 * @typedef {object} PlaySubject
 * @property {Session} session
 * @property {Socket} socket
 * @property {string} matchId
 * @property {string} route
 * @property {Known<PlayMatch<View, Action>>} [known]
 * @property {(state: PlayState<View, Action>) => void} onChange
 * @property {(step: PlayStep<View, Action>) => void} [onStep]
 */

/**
 * A live match of a turn-based game. Actions are not queued: one that is sent late could answer a
 * position that the player has not seen.
 * @template [View=unknown]
 * @template [Action=unknown]
 */
export class PlayWatcher {
  #subject;
  #change;
  /** @type {Watcher<PlayMatch<View, Action>>} */
  #watcher;
  /** @type {{n: number, action: Action} | undefined} */
  #sent;
  /** @type {Steps<View, Action>} */
  #steps;
  /** @type {PlayMatch<View, Action> | undefined} A view that waits for a read to bring the steps before it. */
  #early;
  /** @type {Promise<void> | undefined} That read. */
  #catchingUp;
  #stopped = false;

  /** @param {PlaySubject<View, Action>} subject */
  constructor(subject) {
    const { session, socket, matchId, onStep } = subject;
    const known = subject.known?.view.matchId === matchId ? subject.known : undefined;
    this.#subject = subject;
    this.#change = matchChanges(session, socket, 'play');
    this.#steps = new Steps(onStep && ((step) => this.#stopped || onStep(step)), known?.view);
    this.#watcher = new Watcher({
      socket,
      known,
      load: () => this.#load(),
      pick: (push) => this.#pick(push),
      isFinal,
      pollMs: 2000,
      onChange: ({ view }) => {
        this.#steps.tell(view);
        this.#changed();
      },
    });
  }

  /** @returns {PlayState<View, Action>} */
  get state() {
    const { view, connection, error } = this.#watcher.state;
    // A push may show the action before its answer comes.
    if (view?.status !== 'active' || !this.#sent || this.#sent.n !== view.n)
      return { match: view, pending: null, connection, error };
    const pending = { action: this.#sent.action };
    return { match: { ...view, legalActions: [], interruptions: [] }, pending, connection, error };
  }

  /**
   * Sends an action as the answer to the view in hand. However often it is retried, or called before
   * that view changes, one action applies.
   * @param {Action} action
   * @returns {Promise<PlayMatch<View, Action>>} Rejects with the refusal, which may be the game's own.
   */
  async act(action) {
    const { view } = this.#watcher.state;
    if (!view) throw new ParlorError('FAILED_PRECONDITION', 'Wait for the match to arrive before acting.');
    const sent = (this.#sent = { n: view.n, action });
    try {
      this.#changed();
      return await this.#command('actions', sent);
    } finally {
      const wasPending = this.#sent === sent && this.state.pending;
      if (this.#sent === sent) this.#sent = undefined;
      if (wasPending) this.#changed();
    }
  }

  /**
   * As the host, starts the lobby with those who are in it.
   * @param {{fillWithBots?: boolean}} [options] Without bots, the empty seats are closed up.
   */
  start({ fillWithBots } = {}) {
    return this.#command('start', fillWithBots ? { fillWithBots } : undefined);
  }

  /**
   * In a lobby, moves to an empty seat. The host may also seat a bot, or remove whoever the view in hand shows there.
   * @param {number} seat
   * @param {SeatChange['occupant']} occupant
   */
  setSeat(seat, occupant) {
    const seen = this.state.match?.players.find((player) => player.seat === seat);
    // Whoever has taken the seat since is not meant.
    const meant = seen?.uid ? { uid: seen.uid } : { isAI: true };
    return this.#command(`seats/${seat}`, { occupant, ...(occupant === 'empty' && meant) }, 'PUT');
  }

  /** Takes the player's seat back from the bot that plays it while they are away. */
  returnToSeat() {
    return this.#command('return');
  }

  /**
   * Gives a link by which anyone can watch, which is then `state.match.spectatorUrl`.
   * @returns {Promise<Schemas['PlaySpectators']>}
   */
  async openToSpectators() {
    const link = await this.#subject.session.json('POST', `${this.#subject.route}/spectators`);
    await this.refresh();
    return link;
  }

  /** Revokes that link. */
  closeToSpectators() {
    return this.#command('spectators', undefined, 'DELETE');
  }

  /** Gives up the match. In a lobby, the host closes it and a guest leaves it. */
  resign() {
    return this.#command('resign');
  }

  /** The host closes the lobby and a guest leaves it, unless the match has started meanwhile. */
  leaveLobby() {
    return this.#command('leave-lobby');
  }

  /** Asks for another match. `state.match.rematch.matchId` is set once every person has asked. */
  async rematch() {
    await this.#subject.session.json('POST', `${this.#subject.route}/rematch`);
    await this.refresh();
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
   * The milliseconds that a seat has left now, counted down from the view while it is to act.
   * @param {number} seat
   */
  clockMs(seat) {
    return clockLeft(this.#watcher.state.view, seat, this.now());
  }

  /** Ends all reads and callbacks. */
  stop() {
    this.#stopped = true;
    this.#watcher.stop();
  }

  /**
   * @param {string} name
   * @param {object} [body]
   * @param {string} [method]
   * @returns {Promise<PlayMatch<View, Action>>}
   */
  async #command(name, body, method) {
    const match = await this.#change(`${this.#subject.route}/${name}`, { body }, method);
    // Whoever awaits a command expects `state` to show it.
    await this.#catchingUp;
    return match;
  }

  async #load() {
    const { session, route } = this.#subject;
    try {
      return await this.#steps.read((after) =>
        session.json('GET', route, { query: { after }, retry: false }),
      );
    } catch (error) {
      // It is better to miss steps than a turn.
      if (this.#early) this.#watcher.accept(this.#early);
      throw error;
    }
  }

  /**
   * This match's view in a push, if it can be shown at once. One that cannot is read.
   * @param {any} push
   * @returns {PlayMatch<View, Action> | undefined}
   */
  #pick(push) {
    const { matchId } = this.#subject;
    if (push.type === 'play_changed' && push.matchId === matchId) {
      if (push.version > (this.#watcher.state.view?.version ?? 0)) void this.refresh();
      return;
    }
    if (push.type !== 'play' || push.match?.matchId !== matchId) return;
    if (!this.#steps.areMissingFrom(push.match)) return push.match;
    if (!this.#early || isOlder(this.#early, push.match)) this.#early = push.match;
    this.#catchingUp = this.refresh().finally(() => (this.#early = undefined));
  }

  #changed() {
    if (!this.#stopped) this.#subject.onChange(this.state);
  }
}

/**
 * A finished match can still gain a rematch. A lobby that the player has left is no longer theirs to read.
 * @template View, Action
 * @param {PlayMatch<View, Action>} match
 */
function isFinal({ status, you, rematch }) {
  return status === 'abandoned' || you === null || Boolean(rematch?.matchId);
}
