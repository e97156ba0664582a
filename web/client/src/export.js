/** @import { Session } from './session.js' */

/** @type {WeakMap<Session, Map<string, Promise<Record<string, unknown>>>>} By route. */
const underWay = new WeakMap();

/**
 * Everything that is held about a player, however many parts the server sends it in.
 *
 * Calls that overlap share one export. The server follows one a player, and would count each part of
 * two that take turns as a new export.
 * @param {Session} session
 * @param {string} route
 * @returns {Promise<Record<string, unknown>>}
 */
export function wholeExport(session, route) {
  const exports = underWay.get(session) ?? new Map();
  underWay.set(session, exports);
  if (!exports.has(route))
    exports.set(
      route,
      readParts(session, route).finally(() => exports.delete(route)),
    );
  return exports.get(route);
}

/** @type {(session: Session, route: string) => Promise<Record<string, unknown>>} */
async function readParts(session, route) {
  let whole, cursor;
  do {
    const part = await session.json('GET', route, { query: { cursor }, timeoutMs: 35_000 });
    whole = joinParts(whole, part);
    cursor = part.cursor;
  } while (cursor);
  return { ...whole, cursor: null };
}

/**
 * Parts of an export have one shape: lists go on where the last stopped, and other values repeat.
 * @param {any} earlier
 * @param {any} later
 * @returns {any}
 */
function joinParts(earlier, later) {
  if (earlier == null || later == null) return earlier ?? later ?? null;
  if (Array.isArray(earlier)) return earlier.concat(later);
  if (typeof earlier !== 'object') return earlier;
  const names = Object.keys({ ...earlier, ...later });
  return Object.fromEntries(names.map((name) => [name, joinParts(earlier[name], later[name])]));
}
