/** @import { Call } from '../http.js' */
/** @import { Session } from '../session.js' */
/** @import { Socket } from './socket.js' */
import { fromSocket } from '../http.js';

/** @typedef {(route: string, call?: Call, method?: string) => Promise<any>} Change */

/**
 * Makes the calls that change a match and answer with its new view. A push is billed, so each tells
 * the server to skip this client's socket, and its answer goes to the socket's listeners instead.
 * @param {Session} session
 * @param {Socket} socket
 * @param {'match' | 'play'} type The push that the answer stands in for.
 * @returns {Change}
 */
export function matchChanges(session, socket, type) {
  return async (route, call = {}, method = 'POST') => {
    const headers = fromSocket(socket.id);
    const answer = await session.json(method, route, { ...call, headers }).catch((error) => {
      // The view may be behind, or the change may have applied with its answer lost, and no push would
      // say so. A caller that keeps its own schedule reads again by that.
      if (call.retry !== false) socket.catchUp();
      throw error;
    });
    // Moves answer with their outcomes beside the match.
    socket.deliver({ type, match: answer.match ?? answer });
    return answer;
  };
}
