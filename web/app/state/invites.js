/** @import { Resource, Spec } from './resource.js' */
import { parseInvite } from '../../client/src/index.js';
import { parlor } from '../connection.js';
import { isOffered, playGames } from './deployment.js';
import { nullIfNotFound } from './resource.js';
import { resource } from './store.js';

/**
 * What a code invites to, or null if it leads nowhere. Each look at such a code counts as a guess, so it gets only one.
 * @template {{isOpen: boolean, expiresAt?: string | null}} Invite
 * @param {string} key
 * @param {() => Promise<Invite>} preview
 * @returns {Resource<Invite | null>}
 */
export function invite(key, preview) {
  /** @type {Spec<Invite | null>} */
  const spec = {
    unsaved: true,
    load: async () => (resource(key, spec).known === null ? null : preview().catch(nullIfNotFound)),
    pollMs: (found) => Boolean(found?.isOpen) && 10_000,
    changesAt: (found) => [found?.expiresAt],
  };
  return resource(key, spec);
}

/** @typedef {'join' | 'play/join' | 'memory/join'} InviteRoute Sudoku Duo's, the turn-based games' and a couple's. */

/** @type {Record<string, InviteRoute | undefined>} Every other game is turn-based. */
const OWN_ROUTES = { sudoku: 'join', memory: 'memory/join' };

/** @type {(game: string, code: string) => string} The page on which an invite to this game is taken. */
export const invitePage = (game, code) => `#/${OWN_ROUTES[game] ?? 'play/join'}/${code}`;

/**
 * The page of the invite, the pool or the watched match that a link leads to, even from within a message.
 * @param {string} text
 */
export function linkedPage(text) {
  const watched = /\/play\/watch\/([\w-]+)/.exec(text);
  if (watched) return `#/play/watch/${watched[1]}`;
  // A pool's code is longer than any other, so it needs no link around it.
  const pool = /(?:^|\/pools\/(?:tv\/)?)([a-z0-9]{32})\b/i.exec(text.trim());
  if (pool) return `#/pools/${pool[1]}`;
  const route = /\/((?:play\/|memory\/)?join)\//i.exec(text);
  const code = parseInvite(text);
  return route && code ? `#/${route[1].toLowerCase()}/${code}` : null;
}

/**
 * The page of another game's invite that has this code. A couple's cannot be looked at without taking it.
 * @param {string} code
 * @param {InviteRoute} tried
 */
export async function findInvite(code, tried) {
  /** @type {[InviteRoute, false | ((code: string) => Promise<unknown>)][]} */
  const previews = [
    ['join', isOffered('sudoku') && parlor.sudoku.previewInvite],
    ['play/join', playGames().length > 0 && parlor.play.previewInvite],
  ];
  for (const [route, preview] of previews) {
    if (route !== tried && preview && (await preview(code).catch(nullIfNotFound)))
      return `#/${route}/${code}`;
  }
  return null;
}
