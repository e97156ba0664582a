/** What players are told of a failure. The server's messages are written for programmers. */
/** @import { ErrorCode, ErrorDetails } from '../../client/src/index.js' */
import { ParlorError } from '../../client/src/index.js';
import { isOffered } from '../state/deployment.js';
import { parts } from '../state/parts.js';
import { isolated, lasting, moment } from './format.js';

/** @typedef {{[Code in ErrorCode]?: string | ((details: ErrorDetails[Code]) => string)}} Sentences */

const TROUBLE = 'Parlor is having trouble. Try again in a moment.';
const TURN_OVER = 'That turn is over.';
export const NOT_IN_PLAY = 'This match has ended, or goes on without you.';

/** @type {Sentences} These and the parts' hold on every page, so a code that games share is worded for none of them. */
const SENTENCES = {
  NETWORK: 'Parlor cannot be reached. Check your connection and try again.',
  STORAGE:
    'This browser could not read or save your account. Check that it has room for site data, and try again.',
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
  BLOCKED: 'You have blocked a player here. To play with them, unblock them under People in your profile.',
  TOO_MANY_BLOCKS: 'You have blocked as many players as you can. Unblock one first.',

  NOT_RANKED: 'This game has no ranked play.',
  TOO_MANY_MATCHES: 'You have too many unfinished matches in this game. Finish or close one first.',
  NOT_HOST: 'Only the host can do that.',
  SEAT_TAKEN: 'Someone else has just taken that seat.',
  REMOVED_FROM_LOBBY: 'The host has removed you from this lobby, so you cannot join it again.',
  NOT_ENOUGH_PLAYERS: 'More players must join first.',
  REPLAY_UNAVAILABLE: 'The rules have changed since this match, so it cannot be replayed.',

  STALE_TURN: TURN_OVER,
  TURN_EXPIRED: 'Your turn ran out.',
  NOT_YOUR_TURN: TURN_OVER,
  GAME_NOT_ACTIVE: NOT_IN_PLAY,
};

/** @param {{reason: string, until?: string | null}} suspension */
export function suspended({ reason, until }) {
  const barred = isOffered('squares') ? 'play or buy squares' : 'play';
  return `You are suspended ${lasting(until)}, so you cannot ${barred}. The reason: ${isolated(reason)}`;
}

/**
 * @param {unknown} error One that the app throws itself carries its sentence as its message.
 * @param {Sentences} [own] What a code means where this error arose.
 */
export function explain(error, own = {}) {
  if (!(error instanceof ParlorError))
    return error instanceof Error ? error.message : 'Something went wrong.';
  /** @type {Record<string, string | ((details: any) => string) | undefined>} */
  const sentences = Object.assign({}, SENTENCES, ...parts.map((part) => part.sentences), own);
  const sentence = sentences[error.code] ?? error.message;
  return typeof sentence === 'string' ? sentence : sentence(error.details);
}

/** @type {(error: unknown) => boolean} Whether asking again cannot help. */
export const isHopeless = (error) => error instanceof ParlorError && [400, 404].includes(error.httpStatus);
