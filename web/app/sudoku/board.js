/** @import { GameState, Match, MatchState } from '../../client/src/index.js' */
/** @import { MatchInput } from './input.js' */
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { button } from '../ui/widgets.js';
import { arePeers } from './notes.js';
import { ownerOfRow } from './terms.js';

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/**
 * @param {Match} match
 * @param {GameState} game
 * @param {MatchState} state
 * @param {MatchInput} input
 */
export function boardView(match, game, state, { cursor, notes, wrong }) {
  const digits = (state.board ?? game.board).flat();
  const playing = match.status === 'active';

  /** @param {number} index */
  const cell = (index) => {
    const [row, col] = [Math.floor(index / 9), index % 9];
    const owner = ownerOfRow(row);
    const zone = owner && (owner === match.you ? 'mine' : 'theirs');
    const miss = wrong?.index === index ? wrong.value : 0;
    const digit = digits[index] || miss || game.solution?.[row][col] || 0;
    const kind = kindOfCell(game, row, col, digits[index], miss);
    const pencilled = digit ? [] : notes.at(index);
    const label = [
      `Row ${row + 1}, column ${col + 1}`,
      digit || 'empty',
      { given: 'given', pending: 'sending', wrong: 'wrong', revealed: 'unsolved', solved: '', blank: '' }[
        kind
      ],
      pencilled.length > 0 && `notes ${pencilled.join(' ')}`,
      zone === 'theirs' && 'rival’s half',
    ];
    return cursor.cell(
      index,
      {
        class: [
          zone,
          kind,
          playing && arePeers(index, cursor.index) && 'peer',
          playing && digit !== 0 && digit === digits[cursor.index] && 'twin',
        ],
        'aria-label': label.filter(Boolean).join(', '),
        'aria-selected': playing && index === cursor.index,
        'aria-readonly': !(playing && zone === 'mine' && kind === 'blank'),
      },
      digit
        ? h('span.digit', { key: kind }, digit)
        : h(
            'span.notes',
            null,
            pencilled.length > 0 && DIGITS.map((note) => h('i', null, pencilled.includes(note) && note)),
          ),
    );
  };

  const rails = [1, 2].map((seat) =>
    h(
      'span.rail',
      { class: seat === match.you ? 'mine' : 'theirs', 'aria-hidden': true },
      seat === match.you ? 'Your half' : 'Rival',
    ),
  );
  const label = `Sudoku board. Your half is rows ${match.you === 1 ? '1 to 4' : '6 to 9'}.`;
  return h(
    'div.sudoku-frame',
    null,
    rails,
    h('div.sudoku', { role: 'grid', 'aria-label': label }, cursor.rows(cell)),
  );
}

/**
 * @param {GameState} game
 * @param {number} row
 * @param {number} col
 * @param {number} shown The digit there, counting moves on their way.
 * @param {number} miss A wrong digit that was just tried there.
 */
function kindOfCell(game, row, col, shown, miss) {
  if (game.initialBoard[row][col]) return 'given';
  if (game.board[row][col]) return 'solved';
  if (shown) return 'pending';
  if (miss) return 'wrong';
  return game.solution ? 'revealed' : 'blank';
}

/** @param {MatchInput} input */
export function keypad(input) {
  const keys = DIGITS.map((digit) =>
    h(
      'button',
      {
        type: 'button',
        class: input.canWrite() && input.isKnownWrong(digit) && 'tried',
        'aria-disabled': !input.canWrite() || (!input.pencil && input.isKnownWrong(digit)),
        onclick: () => input.enter(digit),
      },
      digit,
    ),
  );
  return h(
    'div.keypad',
    { role: 'group', 'aria-label': 'Keypad', class: input.pencil && 'pencil' },
    h('div.keys', null, keys),
    button([icon('pencil'), 'Notes'], input.togglePencil, { 'aria-pressed': input.pencil }),
    button([icon('erase'), 'Erase notes'], input.erase),
  );
}
