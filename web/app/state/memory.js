/** @import { Couple, PageOptions, Puzzle, PuzzleState } from '../../client/src/index.js' */
/** @import { Spec } from './resource.js' */
import { isOlder, isParlorError } from '../../client/src/index.js';
import { parlor } from '../connection.js';
import { section } from '../shell/navigation.js';
import { redraw } from '../ui/dom.js';
import { toast } from '../ui/feedback.js';
import { isolated } from '../ui/format.js';
import { isPast, setClock } from './clock.js';
import { invalidate, list, resource, whileShown } from './store.js';

/** The code that this player made, if they did. The server repeats it only by making one. */
export function invite() {
  /** @type {Spec<{code: string, expiresAt: string} | null>} */
  const spec = { lasting: true, load: async () => null };
  return resource('invite', spec);
}

/** The code that a partner can still join with. */
export function openInvite() {
  const made = invite().known;
  return made && !isPast(made.expiresAt) ? made : null;
}

/** Null without a partner. */
export function couple() {
  /** @type {Spec<Couple | null>} */
  const spec = {
    async load() {
      const found = await parlor.couples.mine();
      const before = couple().known;
      if (before && before.coupleId !== found?.coupleId) {
        toast(`Your couple with ${isolated(before.partnerName)} has ended.`, '#/memory');
      } else if (found && invite().known) {
        toast(`You are now paired with ${isolated(found.partnerName)}.`, '#/memory');
      }
      if (found && invite().known) invite().put(null);
      return found;
    },
    // A partner's new name is not pushed.
    pollMs: (found) => (section() === 'memory' ? 10_000 : found !== null && 60_000),
  };
  return resource('memory/couple', spec);
}

/** @type {(error: unknown) => boolean} */
const hasParted = (error) => isParlorError(error, 'NO_COUPLE');

/**
 * All couples use the same puzzle ids, so keys name the couple too.
 * @param {Couple} of
 */
export function puzzles({ coupleId }) {
  /** @param {PageOptions} page */
  const load = async (page) => {
    await couple().loading;
    if (couple().known?.coupleId !== coupleId) return { items: /** @type {Puzzle[]} */ ([]), cursor: null };
    return parlor.memory.puzzles(page).catch((error) => {
      if (hasParted(error)) invalidate('memory/couple');
      throw error;
    });
  };
  return list(`memory/puzzles/${coupleId}`, load, {
    limit: 7,
    // In case the push of a deal or a move is lost.
    pollMs: () => location.hash === '#/memory' && 15_000,
    changesAt: ({ items }) =>
      items
        .filter(({ gamePhase }) => gamePhase === 'active')
        .flatMap((puzzle) => [
          puzzle.turnExpiresAt,
          puzzle.player1FlipsResetAt,
          puzzle.player2FlipsResetAt,
          puzzle.expiresAt,
        ]),
  });
}

/**
 * Has the lists read again if a push or a watcher's view is news to them.
 * @param {PuzzleState} state
 */
export function takePuzzle({ puzzle, serverTime }) {
  setClock(Date.parse(serverTime));
  const paired = couple().known;
  const listed = paired && puzzles(paired).known?.items.find(({ id }) => id === puzzle.id);
  if (!listed || listed.gamePhase !== puzzle.gamePhase) invalidate('memory');
  else if (listed.turnNumber !== puzzle.turnNumber || listed.turnExpiresAt !== puzzle.turnExpiresAt)
    invalidate('memory/puzzles');
}

/**
 * The live puzzle, for as long as a view asks for it. It starts from the last state that any tab saw.
 * @param {Couple} of
 * @param {string} id
 */
export function livePuzzle({ coupleId }, id) {
  return whileShown(`live/puzzle/${coupleId}/${id}`, () => {
    /** @type {Spec<PuzzleState>} */
    const spec = { load: () => parlor.memory.state(id), accepts: (next, known) => !isOlder(next, known) };
    const stored = resource(`puzzle/${coupleId}/${id}`, spec);
    const known = stored.known && { view: stored.known, receivedAt: stored.receivedAt };
    let latest = stored.known;
    return parlor.watchPuzzle(
      id,
      ({ view, error }) => {
        if (hasParted(error)) invalidate('memory/couple');
        if (view && view !== latest) {
          stored.put((latest = view));
          takePuzzle(view);
        }
        redraw();
      },
      { known },
    );
  });
}
