/** @import { Page, PageOptions } from './types/common.js' */

/**
 * Yields every item of a list, a page at a time: `for await (const match of paginate(parlor.sudoku.matches))`.
 * @template T
 * @param {(page: PageOptions) => Promise<Page<T>>} list
 * @returns {AsyncGenerator<T, void>}
 */
export async function* paginate(list) {
  /** @type {string | null} */
  let cursor = null;
  do {
    /** @type {Page<T>} */
    const page = await list({ limit: 100, cursor });
    yield* page.items;
    cursor = page.cursor;
  } while (cursor);
}
