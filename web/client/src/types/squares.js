/** @typedef {'scheduled' | 'live' | 'final' | 'postponed' | 'cancelled'} GameStatus */
/** @typedef {'q1' | 'q2' | 'q3' | 'final'} Period */

/**
 * @typedef {object} Game
 * @property {string} gameId
 * @property {string} homeTeam
 * @property {string} awayTeam
 * @property {string} startTime
 * @property {GameStatus} status
 * @property {number} periodsCompleted
 * @property {number[]} home Points by period, overtime from the fifth on.
 * @property {number[]} away
 * @property {boolean} disputed
 */

/** @typedef {{homeTeam: string, awayTeam: string, startTime: string, gameId?: string}} NewGame */
/** @typedef {Pick<Game, 'status'> & Partial<Pick<Game, 'periodsCompleted' | 'home' | 'away' | 'startTime'>>} Score */

/**
 * @typedef {object} NewBoard
 * @property {string} gameId
 * @property {number} priceCents 0 makes a free board.
 * @property {string} [boardId]
 * @property {number} [prizeCents] A free board's prize pool.
 * @property {number} [rakeBps]
 * @property {Record<Period, number>} [payoutBps]
 * @property {boolean} [payReversed]
 * @property {boolean} [autoRenew]
 * @property {boolean} [guestsAllowed]
 */

/** @typedef {{square: string, payouts: {index: number, userID: string, amountCents: number}[]}} Winner */

/**
 * @typedef {object} BoardProgress
 * @property {string} boardId
 * @property {'open' | 'full' | 'active' | 'closed' | 'refunding' | 'refunded'} status
 * @property {number[]} selected_indexes Sold squares; an index is awayIndex × 10 + homeIndex.
 * @property {string[] | null} home_numbers Ten digits; null before the draw.
 * @property {string[] | null} away_numbers
 * @property {string} drawCommitment
 * @property {string | null} drawSeed
 * @property {Record<Period, number>} prizes In cents.
 * @property {Record<Period, Winner | null>} winners
 * @property {string | null} nextBoardId
 * @property {'not_sold_out' | 'board_cancelled' | 'game_cancelled' | null} refundReason
 * @property {string} createdAt
 */

/** @typedef {Required<NewBoard> & BoardProgress} Board */

/**
 * @typedef {object} Square
 * @property {string} boardId
 * @property {string} gameId
 * @property {string} userID
 * @property {string} displayName
 * @property {number} index
 * @property {string | null} square Away digit then home digit; null before the draw.
 * @property {string} timestamp
 * @property {string} updated_time
 */

/** @typedef {{success: true, squares: Square[], balanceCents: number}} Entry */

/**
 * @typedef {object} Transaction
 * @property {string} id
 * @property {'adjustment' | 'entry_fee' | 'winnings' | 'refund'} type
 * @property {number} amountCents Signed.
 * @property {number} balanceCents
 * @property {string} timestamp
 * @property {string} [boardId]
 * @property {Period} [period]
 * @property {string} [reference] The operator's name for an adjustment.
 */

/**
 * @typedef {object} Win
 * @property {string} boardId
 * @property {string} gameId
 * @property {Period} period
 * @property {number} index
 * @property {string} square
 * @property {number} amountCents
 * @property {string} timestamp
 */

/**
 * @typedef {object} DrawCheck
 * @property {boolean} ok Both checks passed.
 * @property {boolean} seedMatches The seed is the one that the board committed to.
 * @property {boolean} numbersMatch The seed and the owners give the board's numbers.
 * @property {string[]} home The numbers as computed here.
 * @property {string[]} away
 */

/** @typedef {{games: Game[], skipped: {gameId: string | null, reason: string}[]}} ScoreboardResult */

/**
 * @typedef {object} AuditPage
 * @property {{subject: string, problem: string}[]} items The books are clean if no page has any.
 * @property {string | null} cursor
 * @property {Record<string, number>} checked
 * @property {Record<string, number> | null} totals Null until the last page.
 */

export {};
