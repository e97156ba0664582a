/** What operators read of Sudoku Duo. */
import { history, one } from '../state/console.js';
import { admin } from '../state/operator.js';

export const matchesOf = history('matches', admin.userMatches, 10);

/** @param {string} id */
export const matchRecord = (id) =>
  one(
    `match/${id}`,
    () => admin.match(id),
    ({ status, rated, result }) => (status === 'active' || (rated && result?.eloChanges === null)) && 5000,
  );
