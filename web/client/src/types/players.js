/** @typedef {{uid: string, token: string, refreshToken: string, expiresAt: string}} Credentials */

/** @typedef {{elo: number, gamesPlayed: number, wins: number, losses: number, draws: number}} OnlineStats */

/** @typedef {{tier: string, icon: string, color: string}} Rank */

/**
 * @typedef {object} Player
 * @property {string} uid
 * @property {string} displayName
 * @property {boolean} isGuest
 * @property {OnlineStats} onlineStats
 * @property {Rank} rank
 */

/**
 * @typedef {object} InboxItem
 * @property {string} id
 * @property {'match_started' | 'match_finished' | 'board_entry' | 'board_full' | 'winnings' | 'refund' | 'your_turn' | 'puzzle_completed'} type
 * @property {string} title
 * @property {string} message
 * @property {boolean} isRead
 * @property {string} timestamp
 * @property {string} [matchId]
 * @property {string} [boardId]
 * @property {string} [gameId]
 * @property {string} [period]
 * @property {number} [amountCents]
 * @property {string} [puzzleId]
 */

/**
 * @typedef {object} LeaderboardEntry
 * @property {number} rank Equals share one.
 * @property {string} uid
 * @property {string} displayName
 * @property {number} elo
 * @property {number} gamesPlayed
 * @property {number} wins On a difficulty's board, the wins at that difficulty.
 * @property {string} tier
 * @property {number | null} [fastestWinSeconds] On a difficulty's board.
 */

/**
 * @typedef {object} Standing
 * @property {number | null} rank Null before the first rated game.
 * @property {number} total
 * @property {LeaderboardEntry[]} around
 */

export {};
