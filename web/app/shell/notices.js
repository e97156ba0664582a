/** What every page shows above itself: whatever waits for the player, and whether the page can be believed. */
/** @import { Child } from '../ui/dom.js' */
import { suspension } from '../account/player.js';
import { network } from '../connection.js';
import { waitingInPlay } from '../play/waiting.js';
import { isOutdated } from '../state/deployment.js';
import { parts } from '../state/parts.js';
import { isBehind } from '../state/store.js';
import { h } from '../ui/dom.js';
import { plural, total } from '../ui/format.js';
import { suspended } from '../ui/sentences.js';
import { banner, button } from '../ui/widgets.js';

/** @returns {Child} */
export function notices() {
  const barred = suspension();
  return h(
    'div.notices',
    null,
    barred && banner('bad suspension', suspended(barred)),
    connection(),
    isOutdated() &&
      banner(
        'info',
        'A new version of Parlor is ready.',
        button('Reload', () => location.reload()),
      ),
    parts.map((part) => part.waiting?.()),
    waitingInPlay(),
  );
}

function connection() {
  const unsent = total(parts.map((part) => part.unsentMoves?.() ?? 0));
  // A match says so itself, beside its board.
  if (/^#\/(sudoku|play\/[^/]+)\/match\//.test(location.hash)) return null;
  if (network.reachable)
    return isBehind() && banner('bad', 'Parlor is having trouble. This is what it last said.');
  const moves = unsent > 0 ? ` ${plural(unsent, 'move')} will be sent when you are back.` : '';
  return banner('bad', `You are offline. This is what Parlor last knew.${moves}`);
}
