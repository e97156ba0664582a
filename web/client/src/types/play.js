/** @import { ParlorError } from '../error.js' */
/** @import { Connection, Known, PageOptions, Schemas } from './common.js' */
/** @import { Given } from './given.js' */

/** @typedef {Schemas['PlayGame']} PlayGame */
/** @typedef {Schemas['PlayGameDetails']} PlayGameDetails */
/** @typedef {Schemas['PlayClock']} PlayClock */
/** @typedef {Given<Schemas['PlaySearchRequest']>} PlaySearch */
/** @typedef {Given<Schemas['CreatePlayMatchRequest']>} NewPlayMatch */
/** @typedef {Schemas['PlaySeatRequest']} SeatChange */
/** @typedef {{after?: number}} After The number of an entry in the log. */
/** @typedef {Schemas['PlayInvite']} PlayInvite */
/** @typedef {Schemas['PlaySummary']} PlaySummary */
/** @typedef {PlaySummary['players'][number]} PlayPlayer */
/** @typedef {Schemas['PlayRating']} PlayRating */
/** @typedef {Schemas['PlayRecord']} PlayRecord */
/** @typedef {{myTurn?: boolean, unfinished?: boolean} & PageOptions} PlayFilter */

/**
 * @template [Action=unknown]
 * @typedef {Omit<Schemas['PlayLogEntry'], 'action'> & {action: Action | null}} PlayLogEntry
 */

/**
 * @template [View=unknown]
 * @template [Action=unknown]
 * @typedef {PlayLogEntry<Action> & {state: View, toAct: number[]}} PlayStep An entry of the log, and what followed from it.
 */

/**
 * @template View, Action
 * @typedef {{state: View | null, legalActions: Action[], interruptions: Action[], log: PlayLogEntry<Action>[], steps: PlayStep<View, Action>[]}} GameFields
 */

/**
 * @template [View=unknown]
 * @template [Action=unknown]
 * @typedef {Omit<Schemas['PlayMatch'], keyof GameFields<View, Action>> & GameFields<View, Action>} PlayMatch
 */

/**
 * @template [View=unknown]
 * @template [Action=unknown]
 * @typedef {object} PlayWatchOptions
 * @property {Known<PlayMatch<View, Action>>} [known]
 * @property {(step: PlayStep<View, Action>) => void} [onStep] Hears each new entry of the log, once and in order, before the match that holds it.
 */

/**
 * @template [View=unknown]
 * @template [Action=unknown]
 * @typedef {{start: View, toActAtStart: number[], items: PlayStep<View, Action>[], cursor: string | null}} PlayReplay
 */

/**
 * @template [View=unknown]
 * @template [Action=unknown]
 * @typedef {object} PlayState
 * @property {PlayMatch<View, Action> | null} match Null until the first answer. It has no `legalActions` while one is pending.
 * @property {{action: Action} | null} pending What has been sent, and is not in `match` yet.
 * @property {Connection} connection
 * @property {ParlorError | null} error Why the latest read failed.
 */

/**
 * @template [View=unknown]
 * @template [Action=unknown]
 * @typedef {Omit<PlayState<View, Action>, 'pending'>} SpectatorState
 */

/**
 * What the browser app gives a game's `draw`.
 * @template [View=unknown]
 * @template [Action=unknown]
 * @typedef {{match: PlayMatch<View, Action> & {state: View}, act: (action: Action) => void}} PlayScene
 */

export {};
