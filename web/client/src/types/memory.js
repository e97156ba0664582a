/** @import { Versioned } from './common.js' */

/** @typedef {{coupleId: string, partnerId: string, partnerName: string, lovePoints: number}} Couple */

/**
 * @typedef {object} PuzzleOptions
 * @property {string} [id] `puzzle_YYYY-MM-DD`, within a day of UTC's date.
 * @property {boolean} [matchKeepsTurn]
 * @property {'end' | 'wait'} [whenBothOut] `end` makes a game of six moves; `wait` pauses for a recharge.
 */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {number} position
 * @property {'hidden' | 'matched'} status
 * @property {string | null} emoji Null while face down.
 * @property {string | null} pairId
 * @property {string | null} matchedBy
 */

/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} createdAt
 * @property {string} expiresAt
 * @property {'active' | 'completed'} gamePhase
 * @property {string} player1Id
 * @property {string} player2Id
 * @property {string | null} currentPlayerId
 * @property {number} turnNumber
 * @property {string | null} turnStartedAt
 * @property {string | null} turnExpiresAt Null while the current player waits for flips.
 * @property {number} totalPairs
 * @property {number} matchedPairs
 * @property {number} player1Pairs
 * @property {number} player2Pairs
 * @property {Card[]} cards
 * @property {Card[] | null} lastFlipped The latest move's two cards, face up.
 * @property {Card | null} pendingCard The first card of a move, for the mover only.
 * @property {number} player1FlipsRemaining
 * @property {string | null} player1FlipsResetAt
 * @property {number} player2FlipsRemaining
 * @property {string | null} player2FlipsResetAt
 * @property {string | null} winnerId
 * @property {number | null} lovePoints
 * @property {boolean} matchKeepsTurn
 * @property {'end' | 'wait'} whenBothOut
 * @property {'cleared' | 'out_of_flips' | 'expired' | null} endReason
 */

/**
 * @typedef {object} PuzzleMove
 * @property {number} turnNumber
 * @property {string} playerId
 * @property {string} card1Id
 * @property {string} card2Id
 * @property {number} card1Position
 * @property {number} card2Position
 * @property {boolean} matchFound
 * @property {string | null} pairId
 * @property {number} flipsRemainingAfter
 * @property {string} createdAt
 */

/**
 * @typedef {object} PuzzleForPlayer
 * @property {Puzzle} puzzle
 * @property {PuzzleMove[]} moves Oldest first.
 * @property {boolean} isMyTurn
 * @property {boolean} canPlay
 * @property {number} myFlipsRemaining
 * @property {number | null} timeUntilFlipReset Seconds.
 */

/** @typedef {PuzzleForPlayer & Versioned} PuzzleState */

/**
 * @typedef {object} FlipResult
 * @property {boolean} matchFound
 * @property {boolean} turnAdvanced
 * @property {string | null} nextPlayerId
 * @property {boolean} gameCompleted
 * @property {Card[]} flipped
 * @property {Puzzle} puzzle
 * @property {number} playerFlipsRemaining
 * @property {number} partnerFlipsRemaining
 */

export {};
