/** A replay may have 20,000 steps, so it is read in blocks, and only around the step that is shown. */
/** @import { PageOptions, PlayReplay, PlayStep } from '../../client/src/index.js' */
/** @import { Resource } from './resource.js' */
import { resource } from './store.js';

const BLOCK = 100;
/** As many entries as a live match's log has. This near to either end of a block, its neighbour is read too. */
const MARGIN = 20;

/** @typedef {(page: {after: number} & PageOptions) => Promise<PlayReplay>} LoadPage */
/** @typedef {{step: Pick<PlayStep, 'number' | 'state' | 'toAct'>, log: PlayStep[]}} Place */

/**
 * @param {string} key Names the match, and whose view of it this is.
 * @param {LoadPage} loadPage
 */
export function replayReader(key, loadPage) {
  /** @type {Resource<PlayReplay> | undefined} */
  let latest;

  /**
   * @param {number} number A step in the block, where 0 is the start.
   * @param {number} length The whole log's. As it grows, so does the last block, and the end reveals secret actions.
   */
  const blockOf = (number, length) => {
    const after = Math.floor(Math.max(number - 1, 0) / BLOCK) * BLOCK;
    const size = Math.min(BLOCK, length - after);
    const load = () => loadBlock(loadPage, after, size);
    return resource(`${key}/${length}/${after}`, { load, lasting: true, unsaved: true });
  };

  return {
    /** @type {() => Resource<PlayReplay> | undefined} The block that `at` last asked for. */
    block: () => latest,

    /**
     * For a view: a step and the entries that lead to it, once they are here.
     * @type {(number: number, length: number) => Place | undefined}
     */
    at(number, length) {
      const block = blockOf(number, length);
      // A slider is dragged across many blocks that nobody wants.
      if (!block.known && latest?.loading) return;
      latest = block;
      if (!block.value) return;
      const { start, toActAtStart, items } = block.value;
      const earlier = blockOf(Math.max(number - MARGIN, 0), length).value?.items ?? [];
      void blockOf(Math.min(number + MARGIN, length), length).value;
      const log = [...new Set([...earlier, ...items])].filter((entry) => entry.number <= number);
      return {
        step: log.at(-1) ?? { number: 0, state: start, toAct: toActAtStart },
        log: log.slice(-MARGIN),
      };
    },
  };
}

/** @type {(loadPage: LoadPage, after: number, size: number) => Promise<PlayReplay>} */
async function loadBlock(loadPage, after, size) {
  const block = await loadPage({ after, limit: Math.max(size, 1) });
  while (block.cursor && block.items.length < size) {
    const page = await loadPage({ after, cursor: block.cursor, limit: size - block.items.length });
    block.items.push(...page.items);
    block.cursor = page.cursor;
  }
  return block;
}
