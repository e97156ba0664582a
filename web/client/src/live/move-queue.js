/** @import { Store } from '../store.js' */
/** @import { Move } from '../types/sudoku.js' */

/**
 * @param {Move} a
 * @param {Move} b
 */
export function isSameMove(a, b) {
  return a.row === b.row && a.col === b.col && a.value === b.value;
}

/**
 * @param {any} move
 * @returns {move is Move}
 */
export function isMove(move) {
  /** @type {(number: number, low: number) => boolean} */
  const within = (number, low) => Number.isInteger(number) && number >= low && number <= low + 8;
  return within(move?.row, 0) && within(move.col, 0) && within(move.value, 1);
}

/** One match's moves that the server has not yet answered for, oldest first, kept across restarts. */
export class MoveQueue {
  #store;
  #key;
  /** @type {readonly Move[]} */
  moves = [];

  /**
   * @param {Store} store
   * @param {string} matchId
   */
  constructor(store, matchId) {
    this.#store = store;
    this.#key = `moves:${matchId}`;
    /** Settles once the moves of an earlier run are back. */
    this.restored = store.get(this.#key).then((saved) => {
      if (Array.isArray(saved)) this.moves = [...saved.filter(isMove), ...this.moves];
    });
  }

  /** @param {Move} move */
  add(move) {
    this.moves = [...this.moves, move];
    this.#save();
  }

  /**
   * @param {Move} move
   * @returns {boolean} Whether it was there.
   */
  remove(move) {
    if (!this.moves.some((queued) => isSameMove(queued, move))) return false;
    this.moves = this.moves.filter((queued) => !isSameMove(queued, move));
    this.#save();
    return true;
  }

  #save() {
    void this.restored.then(() => this.#store.set(this.#key, this.moves.length > 0 ? this.moves : null));
  }
}
