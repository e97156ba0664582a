/** @import { ParlorError } from '../error.js' */
/** @import { Schemas } from './common.js' */

/**
 * Each code, with the details that it brings. `NETWORK`, `STORAGE`, `PASSKEY` and `CANCELLED` are the client's own, and so is
 * `signedOut`, which says that nobody is signed in.
 * @typedef {{[Body in Schemas['ErrorBody'] as Body['error']]: Omit<Body, 'success' | 'error' | 'message'>}
 *   & {NETWORK: {}, STORAGE: {}, PASSKEY: {alreadyAdded?: true}, CANCELLED: {}, UNAUTHENTICATED: {signedOut?: true}}} ErrorDetails
 */

/** @typedef {keyof ErrorDetails} ErrorCode Later releases add more. */

/** @typedef {string & {}} GameErrorCode Any other, such as a game's own. Unlike `string`, it lets an editor still suggest the known ones. */

/**
 * A `ParlorError` whose `code` tells the type of its `details`.
 * @template {ErrorCode | GameErrorCode} [Code=ErrorCode]
 * @typedef {{[One in Code]: Omit<ParlorError, 'code' | 'details'> & {code: One, details: One extends ErrorCode ? ErrorDetails[One] : Record<string, unknown>}}[Code]} CodedError
 */

export {};
