/** @import { Session } from '../session.js' */
/** @import { Page, PageOptions, Schemas } from '../types/common.js' */
/** @import { PuzzleState } from '../types/memory.js' */
/** @import * as Ops from '../types/operators.js' */
/** @import { After, PlayRecord, PlayReplay, PlaySummary } from '../types/play.js' */
/** @import { Player } from '../types/players.js' */
/** @import { Pool } from '../types/pools.js' */
import { wholeExport } from '../export.js';
/** @import { BlockedPlayer } from '../types/people.js' */
import { path } from '../http.js';

/**
 * The part of `admin` that finds, reviews and corrects players.
 * @param {Session} session
 */
export function moderationRoutes(session) {
  /** @type {(name: string) => (uid: string, page?: PageOptions) => Promise<any>} */
  const history = (name) => (uid, query) =>
    session.json('GET', path`/api/admin/users/${uid}/${name}`, { query });

  return {
    /**
     * By the start of a name, whatever its case and accents, or by a whole uid.
     * `complete` is false while players of an earlier release are still being listed.
     * @type {(name: string, page?: PageOptions) => Promise<Schemas['FoundPlayers']>}
     */
    findUsers: (name, page) => session.json('GET', '/api/admin/users', { query: { ...page, name } }),

    /** @type {(uid: string, page?: PageOptions) => Promise<Page<Ops.MatchRecord>>} */
    userMatches: history('matches'),

    /** @type {(uid: string, page?: PageOptions) => Promise<Page<PuzzleState>>} */
    userPuzzles: history('puzzles'),

    /** @type {(uid: string, page?: PageOptions) => Promise<Page<Ops.PlayerEntry>>} */
    userEntries: history('entries'),

    /** @type {(matchId: string) => Promise<Ops.MatchRecord>} */
    match: (matchId) => session.json('GET', path`/api/admin/matches/${matchId}`),

    /** @type {(uid: string, game: string, page?: PageOptions) => Promise<Page<PlaySummary>>} */
    userPlayMatches: (uid, game, query) =>
      session.json('GET', path`/api/admin/users/${uid}/play/${game}`, { query }),

    /**
     * A match of a turn-based game, with its log up to `moreAfter`. The actions are in it once the match is over.
     * @type {(matchId: string, options?: After) => Promise<PlayRecord>}
     */
    playMatch: (matchId, { after } = {}) =>
      session.json('GET', path`/api/admin/play/${matchId}`, { query: { after } }),

    /**
     * A match that is over, step by step, as one seat saw it.
     * @type {(matchId: string, options?: {seat?: number} & After & PageOptions) => Promise<PlayReplay>}
     */
    playReplay: (matchId, query) => session.json('GET', path`/api/admin/play/${matchId}/replay`, { query }),

    /** @type {(uid: string, page?: PageOptions) => Promise<Page<Pool>>} */
    userPools: history('pools'),

    /** @type {(poolId: string) => Promise<Pool>} It has no `code` and no `url`. */
    pool: (poolId) => session.json('GET', path`/api/admin/pools/${poolId}`),

    /** @type {(poolId: string, why?: Ops.Reasoned) => Promise<unknown>} Removes it for everyone. */
    deletePool: (poolId, body) => session.json('DELETE', path`/api/admin/pools/${poolId}`, { body }),

    /**
     * The player reads the reason. Without `until` it lasts until it is lifted.
     * @type {(uid: string, suspension: {reason: string, until?: string}) => Promise<Player>}
     */
    suspend: (uid, body) => session.json('PUT', path`/api/admin/users/${uid}/suspension`, { body }),

    /** @type {(uid: string, why?: Ops.Reasoned) => Promise<Player>} */
    unsuspend: (uid, body) => session.json('DELETE', path`/api/admin/users/${uid}/suspension`, { body }),

    /** @type {(uid: string) => Promise<{items: BlockedPlayer[]}>} Those whom they have blocked. */
    userBlocks: (uid) => session.json('GET', path`/api/admin/users/${uid}/blocks`),

    /** @type {(uid: string) => Promise<Ops.WaysIn>} Their devices, and how else they can sign in. */
    userSessions: (uid) => session.json('GET', path`/api/admin/users/${uid}/sessions`),

    /**
     * Signs out every device. A player with no passkey and no outside identity can never sign in again.
     * @type {(uid: string, options?: {removePasskeys?: boolean, unlink?: boolean} & Ops.Reasoned) => Promise<{signedOut: number}>}
     */
    signOutUser: (uid, body = {}) => session.json('POST', path`/api/admin/users/${uid}/sign-out`, { body }),

    /** @type {(uid: string, name: {displayName: string, locked?: boolean} & Ops.Reasoned) => Promise<Schemas['RenamedPlayer']>} */
    renameUser: (uid, body) => session.json('PUT', path`/api/admin/users/${uid}/name`, { body }),

    /**
     * A reference applies once. If it is a match's id, `amount` and `game` follow from that match unless given.
     * @type {(uid: string, adjustment: {amount?: number, reference: string, game?: string} & Ops.Reasoned) => Promise<Ops.RatingAdjustment>}
     */
    adjustRating: (uid, body) =>
      session.json('POST', path`/api/admin/users/${uid}/rating-adjustments`, { body }),

    /**
     * What a match of any game did to ratings, what has been given back, and what annulling it would do.
     * @type {(matchId: string) => Promise<Ops.MatchRatings>}
     */
    matchRatings: (matchId) => session.json('GET', path`/api/admin/matches/${matchId}/ratings`),

    /** @type {(matchId: string, why?: Ops.Reasoned) => Promise<Schemas['Annulment']>} A match of any game. */
    annulMatch: (matchId, body) => session.json('POST', path`/api/admin/matches/${matchId}/annul`, { body }),

    /**
     * Annuls the ranked matches that a clock decided during an outage. While the answer has a `cursor`, call again with it.
     * @type {(outage: Ops.Outage & Ops.Reasoned) => Promise<Schemas['Annulments']>}
     */
    annulTimeouts: (body) => session.json('POST', '/api/admin/annulments', { body, timeoutMs: 35_000 }),

    /** @type {(outage: Ops.Outage) => Promise<Schemas['AnnulmentsPreview']>} What `annulTimeouts` would annul. */
    previewAnnulments: (body) =>
      session.json('POST', '/api/admin/annulments/preview', { body, timeoutMs: 35_000 }),

    /** @type {(uid: string) => Promise<Record<string, unknown>>} */
    exportUser: (uid) => wholeExport(session, path`/api/admin/users/${uid}/export`),

    /** @type {(uid: string, why?: Ops.Reasoned) => Promise<unknown>} */
    deleteUser: (uid, body) => session.json('DELETE', path`/api/admin/users/${uid}`, { body }),

    /**
     * The open ones, oldest first; or with `uid`, all about that player.
     * @type {(filter?: {status?: 'open' | 'closed', uid?: string} & PageOptions) => Promise<Page<Ops.FairPlayReport>>}
     */
    reports: (query) => session.json('GET', '/api/admin/reports', { query }),

    /** @type {(reportId: string) => Promise<Ops.FairPlayReport>} */
    report: (reportId) => session.json('GET', path`/api/admin/reports/${reportId}`),

    /**
     * Only closes it: suspend, rename or adjust first.
     * @type {(reportId: string, verdict: {outcome: Schemas['ReportOutcome']} & Ops.Reasoned) => Promise<Ops.FairPlayReport>}
     */
    closeReport: (reportId, body) =>
      session.json('POST', path`/api/admin/reports/${reportId}/close`, { body }),
  };
}
