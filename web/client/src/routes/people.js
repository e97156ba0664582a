/** @import { Session } from '../session.js' */
/** @import { BlockedPlayer, Person, SentInvite } from '../types/people.js' */
import { path } from '../http.js';

/** @param {Session} session */
export function peopleRoutes(session) {
  return {
    /** @type {() => Promise<{items: Person[]}>} Those lately played with in any game, newest first. */
    list: () => session.json('GET', '/api/me/people'),

    /**
     * Invites one of them to a lobby that the player is in. Nothing says whether it arrived.
     * @type {(uid: string, code: string) => Promise<SentInvite>}
     */
    invite: (uid, code) => session.json('POST', path`/api/me/people/${uid}/invite`, { body: { code } }),

    /** @type {() => Promise<{items: BlockedPlayer[]}>} */
    blocks: () => session.json('GET', '/api/me/blocks'),

    /** @type {(uid: string) => Promise<BlockedPlayer>} They are not told. */
    block: (uid) => session.json('PUT', path`/api/me/blocks/${uid}`),

    /** @type {(uid: string) => Promise<unknown>} */
    unblock: (uid) => session.json('DELETE', path`/api/me/blocks/${uid}`),
  };
}
