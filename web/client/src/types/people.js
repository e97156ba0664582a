/** @import { Schemas } from './common.js' */

/** @typedef {Schemas['Person']} Person */
/** @typedef {Schemas['SentInvite']} SentInvite */
/** @typedef {Schemas['BlockedPlayer']} BlockedPlayer */

export {};
