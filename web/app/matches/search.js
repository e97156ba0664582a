/** @import { Child, Props } from '../ui/dom.js' */
/** @import { IconName } from '../ui/icons.js' */
import { cancelSearch, currentSearch, isSearchEnding } from '../state/search.js';
import { focus, h } from '../ui/dom.js';
import { toast } from '../ui/feedback.js';
import { icon } from '../ui/icons.js';
import { explain } from '../ui/sentences.js';
import { button, linkButton } from '../ui/widgets.js';
import { mode } from './menu.js';

/** @param {Props} [props] */
export const cancelButton = (props) =>
  button('Cancel', () => cancelSearch().catch((error) => toast(explain(error))), props);

/**
 * A menu's part in a ranked search.
 * @param {IconName} symbol
 * @param {string} [game] A turn-based game's id. Without one, it is Sudoku Duo's.
 */
export function rankedSearch(symbol, game) {
  /** The button comes back where the search was, and the keyboard should too. */
  let wasSearching = false;

  /** @type {(start: () => unknown, label: string, running?: string) => Child} */
  const controls = (start, label, running) => {
    if (running)
      return [h('p.small', null, 'You have a match running.'), linkButton('Finish it first', running)];
    if (currentSearch()) return h('p.small', null, 'You are searching in another game.');
    return button(label, () => isSearchEnding() || start(), {
      class: 'primary',
      'aria-disabled': isSearchEnding(),
      created: wasSearching ? focus : undefined,
    });
  };

  return {
    /**
     * @param {() => unknown} start
     * @param {string} [running] The page of a ranked match under way.
     * @param {{seats?: number, options?: Child}} [table] How many are to play, and what goes above the button.
     */
    mode: (start, running, { seats = 2, options } = {}) =>
      mode('bolt', 'Ranked', 'Meet someone at your level. Your rating is at stake.', [
        options,
        controls(start, seats > 2 ? 'Find players' : 'Find an opponent', running),
      ]),

    view() {
      const search = currentSearch();
      if (!search || search.game !== game) return null;
      wasSearching = true;
      const level = search.difficulty ? ` for ${search.difficulty}` : '';
      const others = search.difficulty ? 1 : (search.terms?.seats ?? 2) - 1;
      const [sought, standIn] =
        others > 1
          ? [`${others} more players`, 'After five seconds, bots at your level take the empty seats.']
          : ['an opponent', `If nobody is free${level} in five seconds, a bot at your level steps in.`];
      return h(
        'section.card.searching',
        { key: 'searching' },
        h('div.radar', null, icon(symbol)),
        h('div', { role: 'status' }, h('h2', null, `Looking for ${sought}…`)),
        h('p.muted', null, standIn, game && ' The match may then be unrated.'),
        cancelButton({ created: focus }),
      );
    },
  };
}
