/** What players are told of a failure. The server's messages are written for programmers. */
/** @import { ErrorCode, ErrorDetails } from '../../client/src/index.js' */
import { ParlorError } from '../../client/src/index.js';
import { isOffered } from '../state/deployment.js';
import { isolated, lasting, listed, moment } from './format.js';

/** @typedef {{[Code in ErrorCode]?: string | ((details: ErrorDetails[Code]) => string)}} Sentences */

const TROUBLE = 'Parlor is having trouble. Try again in a moment.';
export const SELLING_PAUSED =
  'Selling is paused while a report about this game is confirmed. It may resume in a few minutes.';
const TURN_OVER = 'That turn is over.';

/** @type {Sentences} */
const SENTENCES = {
  NETWORK: 'Parlor cannot be reached. Check your connection and try again.',
  UNAVAILABLE: TROUBLE,
  INTERNAL: TROUBLE,
  ABORTED: TROUBLE,
  RESOURCE_EXHAUSTED: 'That was too many tries. Wait a minute first.',
  UNAUTHENTICATED: 'You are signed out. Reload the page to play on.',
  NOT_FOUND: 'It is not here. The link may be wrong, or meant for someone else.',
  INVALID_ARGUMENT: 'Parlor did not accept that. Check what you entered.',
  FAILED_PRECONDITION: 'That can no longer be done.',
  GAME_SWITCHED_OFF: 'This game is switched off, so nothing new can be started in it.',
  SUSPENDED: suspended,
  NAME_LOCKED: 'An operator has set your name, so you cannot change it.',

  NO_SHOW_WAIT: ({ until }) => {
    const nextMinute = new Date(Math.ceil(Date.parse(until) / 60_000) * 60_000).toISOString();
    return `You made no move in several ranked matches, so you cannot search until ${moment(nextMinute)}.`;
  },
  LOBBY_FULL: 'Someone else has already joined this match.',
  OWN_LOBBY: 'This is your own invite. Send it to a friend.',
  OPPONENT_NOT_IDLE: 'Your rival is back, so there is nothing to claim.',

  NOT_RANKED: 'This game has no ranked play.',
  TOO_MANY_MATCHES: 'You have too many unfinished matches in this game. Finish or close one first.',
  NOT_HOST: 'Only the host can start the match.',
  NOT_ENOUGH_PLAYERS: 'More players must join first.',
  REPLAY_UNAVAILABLE: 'The rules have changed since this match, so it cannot be replayed.',

  SQUARES_TAKEN: ({ indexes }) => takenSquares(indexes),
  BOARD_FULL: 'This board has just sold out. You were not charged.',
  GAME_STARTED: ({ paused }) =>
    paused ? SELLING_PAUSED : 'The game has kicked off, so it is too late for that.',
  INSUFFICIENT_BALANCE: 'There is not enough in the wallet for that.',
  FREE_BOARD_LIMIT: 'A free board allows one square each, and you have yours.',
  GUESTS_NOT_ALLOWED: 'This free board is not open to guests.',

  POOL_CLOSED: 'This pool has been drawn or cancelled, so its squares can no longer change.',
  POOL_LOCKED: 'The host has locked picks, so only they can change squares.',
  POOL_TOO_LARGE:
    'This pool has no room for that. Try a shorter name, or have the host repay those who have left.',
  TOO_MANY_SQUARES: 'That is more squares than this pool allows one person.',
  TOO_MANY_POOLS: 'You host too many unfinished pools. Finish or cancel one first.',

  INVALID_CODE: 'That code does not work. A code works once, for 24 hours: ask your partner for a new one.',
  MISSING_FIELDS: 'Fill that in first.',
  OWN_INVITE: 'This is your own code. Send it to your partner.',
  ALREADY_IN_COUPLE: 'You have a partner already.',
  NO_COUPLE: 'You no longer have a partner.',
  PUZZLE_NOT_FOUND: 'This puzzle is gone.',
  STALE_TURN: TURN_OVER,
  TURN_EXPIRED: 'Your turn ran out.',
  NOT_YOUR_TURN: TURN_OVER,
  GAME_NOT_ACTIVE: 'This puzzle has ended.',
  INSUFFICIENT_FLIPS: ({ flipsResetAt }) =>
    `You are out of flips${flipsResetAt ? ` until ${moment(flipsResetAt)}` : ''}.`,
  INVALID_CARDS: 'Choose another card.',
  CARD_ALREADY_MATCHED: 'That card is already matched. Choose another.',
};

/** @param {{reason: string, until?: string | null}} suspension */
export function suspended({ reason, until }) {
  const barred = isOffered('squares') ? 'play or buy squares' : 'play';
  return `You are suspended ${lasting(until)}, so you cannot ${barred}. The reason: ${isolated(reason)}`;
}

/** @param {number[]} indexes Squares are labelled from 1. */
export function takenSquares(indexes) {
  const labels = listed(indexes.map((index) => String(index + 1)));
  return `Someone else has just taken ${indexes.length === 1 ? 'square' : 'squares'} ${labels}.`;
}

/**
 * @param {unknown} error One that the app throws itself carries its sentence as its message.
 * @param {Sentences} [own] What a code means where this error arose.
 */
export function explain(error, own = {}) {
  if (!(error instanceof ParlorError))
    return error instanceof Error ? error.message : 'Something went wrong.';
  /** @type {Record<string, string | ((details: any) => string) | undefined>} */
  const sentences = { ...SENTENCES, ...own };
  const sentence = sentences[error.code] ?? error.message;
  return typeof sentence === 'string' ? sentence : sentence(error.details);
}

/** @type {(error: unknown) => boolean} Whether asking again cannot help. */
export const isHopeless = (error) => error instanceof ParlorError && [400, 404].includes(error.httpStatus);
