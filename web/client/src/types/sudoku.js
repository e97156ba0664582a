/** @import { ParlorError } from '../error.js' */
/** @import { Connection, Versioned } from './common.js' */

/** @typedef {'easy' | 'medium' | 'hard' | 'expert'} Difficulty */
/** @typedef {'balanced' | 'cautious' | 'aggressive'} Personality */

/** @typedef {1 | 2} Seat Player 1 owns rows 0–3, and player 2 rows 5–8. */

/**
 * @template T
 * @typedef {{player1: T, player2: T}} BySeat
 */

/** @typedef {{row: number, col: number, value: number}} Move */
/** @typedef {Move & {isCorrect: boolean, timestamp: number}} LoggedMove */
/** @typedef {'correct' | 'wrong' | 'repeat' | 'outside_zone' | 'cell_filled' | 'match_over'} Outcome */
/** @typedef {{results: {outcome: Outcome}[], match: Match}} MoveResults */
/** @typedef {'queued' | 'not_active' | 'outside_zone' | 'cell_filled' | 'repeat'} PlayResult */
/** @typedef {Move & {outcome: Outcome | 'refused', error?: ParlorError}} SettledMove */

/** @typedef {{uid: string, playerNumber: Seat, displayName: string, elo: number, isAI: boolean}} MatchPlayer */

/**
 * @typedef {object} GameState
 * @property {number[][]} initialBoard
 * @property {number[][]} board Nine rows of nine; 0 is blank.
 * @property {number[][] | null} solution Null until the match is over.
 * @property {LoggedMove[]} player1Moves
 * @property {LoggedMove[]} player2Moves
 * @property {number} player1Errors
 * @property {number} player2Errors
 */

/**
 * @typedef {object} MatchResult
 * @property {0 | Seat} winner 0 is a draw.
 * @property {'completion' | 'errors' | 'forfeit' | 'timeout'} reason
 * @property {BySeat<number> | null} eloChanges Null until rated.
 * @property {BySeat<number> | null} newElos
 */

/**
 * @typedef {object} MatchSummary
 * @property {string} matchId
 * @property {'lobby' | 'active' | 'completed' | 'abandoned'} status
 * @property {'ranked' | 'private' | 'ai'} type
 * @property {Difficulty} difficulty
 * @property {boolean} rated Whether its result moves ratings.
 * @property {Seat} you
 * @property {MatchPlayer[]} players
 * @property {MatchResult | null} result
 * @property {string} createdAt
 * @property {string | null} startedAt
 * @property {string | null} completedAt
 */

/**
 * @typedef {object} MatchDetail
 * @property {GameState | null} gameState Null in a lobby.
 * @property {string | null} [matchCode] In a lobby.
 * @property {string | null} [inviteUrl] In a lobby.
 * @property {boolean} opponentIdle
 * @property {{by: Seat, expiresAt: string} | null} claim
 * @property {{requestedBy: Seat, matchId: string | null} | null} rematch
 */

/** @typedef {MatchSummary & MatchDetail & Versioned} Match */

/**
 * @typedef {object} MatchState
 * @property {Match | null} match The server's newest view; null until the first answer.
 * @property {number[][] | null} board That view's board with the pending moves on it.
 * @property {readonly Move[]} pending Moves that the server has not yet answered for, oldest first.
 * @property {Connection} connection
 * @property {ParlorError | null} error Why the latest request failed.
 */

/** @typedef {{difficulty: Difficulty, displayName?: string, waitSeconds?: number, allowBot?: boolean}} Search */

/**
 * @typedef {object} SearchResult
 * @property {string | null} matchId
 * @property {boolean} opponentFound True for a human.
 * @property {boolean} aiOpponent
 * @property {{displayName: string, elo: number, isAI: boolean} | null} [opponent]
 */

/** @typedef {{matchId: string, matchCode: string, inviteCode: string, inviteUrl: string, deepLink: string}} Invite */
/** @typedef {{matchId: string, difficulty: Difficulty, host: {displayName: string, elo: number}}} Joined */

/**
 * @typedef {object} RatingResult
 * @property {number} player1EloChange
 * @property {number} player2EloChange
 * @property {BySeat<number | null>} newElos
 * @property {BySeat<string | null>} newRanks The names of the tiers.
 */

/**
 * @typedef {object} AiProfile
 * @property {Record<Difficulty, number | null>} userAvgSpeed Seconds a cell.
 * @property {number} userAvgErrors
 * @property {number} userWinRate
 * @property {number} gamesPlayed
 * @property {number} speedMultiplier
 * @property {number} errorProbability
 * @property {Personality} personality
 */

export {};
