/** @import { Schemas } from './common.js' */

/** @typedef {Schemas['Session']} Credentials */
/** @typedef {Schemas['SessionView']} SignedInDevice */
/** @typedef {Schemas['DeviceCode']} DeviceCode */
/** @typedef {Schemas['DeviceCodeOwner']} DeviceCodeOwner */
/** @typedef {Schemas['PasskeyView']} Passkey */
/** @typedef {Schemas['StatsView']} OnlineStats */
/** @typedef {Schemas['TierView']} Rank */
/** @typedef {Schemas['Suspension']} Suspension */
/** @typedef {Schemas['ProfileView']} Player */
/** @typedef {Schemas['NotificationType']} NotificationType */
/** @typedef {Schemas['NotificationView']} InboxItem */
/** @typedef {Schemas['InboxPage']} InboxPage */
/** @typedef {Schemas['DeviceView']} Device */
/** @typedef {Schemas['LeaderboardEntry']} LeaderboardEntry */
/** @typedef {Schemas['OwnRank']} Standing */

/**
 * Takes WebAuthn's options and gives its credential, both in their JSON forms, as native passkey libraries do.
 * @typedef {(options: any) => Promise<object>} Authenticator
 */

export {};
