/** What operators read. None of it is saved, since the next visitor to this browser may be anyone. */
/** @import { Page, PageOptions, PlaySummary } from '../../client/src/index.js' */
/** @import { Resource } from './resource.js' */
/** @import { List } from './store.js' */
import { admin } from './operator.js';
import { nullIfNotFound } from './resource.js';
import { list, resource } from './store.js';

/** Nothing is pushed to an operator. */
const POLL_MS = 30_000;
const NAME_POLL_MS = 5 * 60_000;

/** @type {<T>(key: string, load: () => Promise<T>, pollMs?: (value: T) => number | false) => Resource<T>} */
export const one = (key, load, pollMs = () => POLL_MS) =>
  resource(`operator/${key}`, { load, pollMs, unsaved: true });

/** @type {<T>(key: string, load: () => Promise<T>) => Resource<T>} For what is not read again. */
export const once = (key, load) => resource(`operator/${key}`, { load, lasting: true, unsaved: true });

/** @type {<T>(key: string, load: (page: PageOptions) => Promise<Page<T>>, limit?: number) => List<T>} */
export const many = (key, load, limit) =>
  list(`operator/${key}`, load, { limit, pollMs: () => POLL_MS, unsaved: true });

/**
 * @template T
 * @param {string} name
 * @param {(uid: string, page: PageOptions) => Promise<Page<T>>} load
 * @returns {(uid: string) => List<T>}
 */
export const history =
  (name, load, limit = 5) =>
  (uid) =>
    many(`${name}/${uid}`, (page) => load(uid, page), limit);

/** @param {number} days */
export const stats = (days) =>
  one(
    `stats/${days}`,
    () => admin.stats({ days }),
    () => 60_000,
  );

/** @param {string} name */
export const found = (name) => many(`found/${name}`, (page) => admin.findUsers(name, page));

/** @param {string} uid */
export const account = (uid) => one(`account/${uid}`, () => admin.user(uid));

/** @param {string} uid */
export const waysIn = (uid) => one(`ways-in/${uid}`, () => admin.userSessions(uid));

export const ledgerOf = history('ledger', admin.userTransactions);

export const reportsAbout = history('reports-about', (uid, page) => admin.reports({ uid, ...page }));

/** @type {(uid: string, game: string) => List<PlaySummary>} */
export const playMatchesOf = (uid, game) =>
  many(`play-matches/${uid}/${game}`, (page) => admin.userPlayMatches(uid, game, page), 5);

/**
 * @param {string} id Of a match of a turn-based game.
 * @param {number} [after] A long log comes in parts. This is the entry that the part follows.
 */
export const playRecord = (id, after = 0) =>
  one(
    `play/${id}/${after}`,
    () => admin.playMatch(id, { after }),
    ({ endedAt }) => !endedAt && 5000,
  );

/** @param {string} id Of a match of any game. */
export const matchRatings = (id) => one(`ratings/${id}`, () => admin.matchRatings(id));

/** @param {'open' | 'closed'} status */
export const reports = (status) => many(`reports/${status}`, (page) => admin.reports({ status, ...page }));

/** @param {string} id */
export const report = (id) => one(`report/${id}`, () => admin.report(id));

/** @param {{operator?: string, subject?: string}} filter */
export const log = (filter) =>
  many(
    `log/${JSON.stringify(filter)}`,
    (page) => admin.log({ ...filter, ...page }),
    filter.subject ? 10 : 20,
  );

export const operators = () => many('operators', admin.operators, 100);

/**
 * What an id stands for, or null if that is gone. A page may need one for each line, so they are seldom read again.
 * @template T
 * @param {string} kind
 * @param {(id: string) => Promise<T>} load
 * @returns {(id: string) => Resource<T | null>}
 */
export const lookUp = (kind, load) => (id) =>
  resource(`operator/named/${kind}/${id}`, {
    unsaved: true,
    lasting: true,
    pollMs: () => NAME_POLL_MS,
    load: () => load(id).catch(nullIfNotFound),
  });

export const namedPlayer = lookUp('player', admin.user);

export const namedReport = lookUp('report', admin.report);
