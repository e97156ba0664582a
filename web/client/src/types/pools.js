/** @import { Schemas } from './common.js' */
/** @import { Given } from './given.js' */

/** @typedef {Schemas['PoolView']} Pool */
/** @typedef {Given<Schemas['CreatePoolRequest']>} NewPool */
/** @typedef {Pool['squares'][number]} PoolSquare */
/** @typedef {Pool['people'][number]} PoolPerson */
/** @typedef {NonNullable<Pool['winners']['final']>} PoolWinner */
/** @typedef {{name: string} | {uid: string} | {holder: string}} WhoInPool One of a pool's `people`. */

/**
 * @typedef {object} PoolDrawCheck
 * @property {boolean} ok All three checks passed.
 * @property {boolean} seedMatches The seed is the one that the pool committed to.
 * @property {boolean} numbersMatch The seed and the holders give the pool's numbers, for every period.
 * @property {boolean} dealMatches They give the squares that were dealt, or none was due and none was dealt.
 */

export {};
