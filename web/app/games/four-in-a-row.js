/** Draws Four in a Row. Like any game's drawing, it imports nothing. */
/** @import { PlayScene } from '../../client/src/index.js' */

/** @typedef {[column: number, row: number]} Cell From the bottom left. */
/** @typedef {{columns: (number | null)[][], last: Cell | null, line: Cell[]}} View */
/** @typedef {PlayScene<View, {column: number}>} Scene */

const [COLUMNS, ROWS] = [7, 6];
const FALL_MS = 420;

/** @type {WeakMap<HTMLElement, (scene: Scene) => void>} */
const boards = new WeakMap();

/** @type {(action: {column: number}) => string} */
export const describe = ({ column }) => `column ${column + 1}`;

/** @type {(root: HTMLElement, scene: Scene) => void} */
export function draw(root, scene) {
  if (!boards.has(root)) boards.set(root, board(root, scene));
  boards.get(root)?.(scene);
}

/** @type {(parent: Element, tag: string, className?: string) => HTMLElement} */
const add = (parent, tag, className = '') =>
  parent.appendChild(Object.assign(document.createElement(tag), { className }));

/**
 * Builds an empty board, and gives the function that brings it up to date.
 * @param {HTMLElement} root
 * @param {Scene} scene
 */
function board(root, scene) {
  const frame = add(root, 'div', 'four');
  const news = Object.assign(add(root, 'p', 'visually-hidden'), { role: 'status' });
  const buttons = Array.from({ length: COLUMNS }, () => add(frame, 'button'));
  const discs = buttons.map((button) => Array.from({ length: ROWS }, () => add(add(button, 'span'), 'i')));
  /** @type {Cell | undefined} The player's disc, shown before the server has answered. */
  let sent;
  let isFirstDraw = true;

  /** @param {number} column */
  const play = (column) => {
    const { match, act } = scene;
    if (sent || !match.legalActions.some((action) => action.column === column)) return;
    sent = [column, match.state.columns[column].indexOf(null)];
    act({ column });
  };

  Object.assign(frame, { role: 'toolbar', ariaLabel: 'Board. Arrows or 1 to 7 choose a column' });
  frame.onkeydown = (event) => steer(event, buttons);
  buttons.forEach((button, column) => {
    button.tabIndex = column === 3 ? 0 : -1;
    // A bot can reply between the two clicks of a double click.
    button.onclick = ({ detail }) => detail > 1 || play(column);
    button.onfocus = () => buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
  });

  return (/** @type {Scene} */ next) => {
    const { state, you, toAct, legalActions } = (scene = next).match;
    const isInFlight = legalActions.length === 0 && toAct.includes(you ?? -1);
    if (sent && (!isInFlight || state.columns[sent[0]][sent[1]] !== null)) sent = undefined;
    const last = sent ?? state.last;

    /** @type {Cell[]} */
    const added = [];
    discs.forEach((stack, column) =>
      stack.forEach((disc, row) => {
        const isHere = (/** @type {Cell | null | undefined} */ cell) =>
          cell?.[0] === column && cell[1] === row;
        const seat = isHere(sent) ? you : state.columns[column][row];
        if (seat !== null && !disc.className) added.push([column, row]);
        disc.className = seat === null ? '' : seat === (you ?? 0) ? 'mine' : 'theirs';
        disc.classList.toggle('last', isHere(last));
        disc.classList.toggle('line', state.line.some(isHere));
      }),
    );
    buttons.forEach((button, column) => {
      button.ariaLabel = columnLabel(scene.match, column);
      button.ariaDisabled = String(!legalActions.some((action) => action.column === column));
    });

    // More than one disc is a jump, as in a replay.
    const falls =
      !isFirstDraw && added.length === 1 && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    if (falls) added.forEach(([column, row]) => drop(discs[column][row], row));
    frame.style.setProperty('--landing', `${falls ? FALL_MS : 0}ms`);
    frame.classList.toggle('won', state.line.length > 0);
    if (!isFirstDraw && !sent) news.textContent = lastMove(scene.match);
    isFirstDraw = false;
  };
}

/** @type {(disc: HTMLElement, row: number) => void} */
function drop(disc, row) {
  const top = `0 ${(row - ROWS) * 100}%`;
  const path = [
    { translate: top, opacity: 0 },
    { translate: top, opacity: 1, offset: 0.05, easing: 'cubic-bezier(.5, 0, 1, .6)' },
    { translate: '0 0', offset: 0.72, easing: 'ease-out' },
    { translate: '0 -14%', offset: 0.86, easing: 'ease-in' },
    { translate: '0 0', opacity: 1 },
  ];
  disc.animate(path, FALL_MS);
}

/** @type {(event: KeyboardEvent, buttons: HTMLElement[]) => void} */
function steer(event, buttons) {
  const at = buttons.indexOf(/** @type {HTMLElement} */ (event.target));
  const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: COLUMNS - 1 };
  const target = buttons[Reflect.get(moves, event.key) ?? Number(event.key) - 1];
  if (!target || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  target.focus();
  if (!(event.key in moves) && !event.repeat) target.click();
}

/** @type {(match: Scene['match'], column: number) => string} */
function columnLabel({ state, players, you }, column) {
  /** @param {number} seat */
  const owner = (seat) => (you === null ? players[seat].displayName : seat === you ? 'yours' : 'theirs');
  const stack = state.columns[column].filter((seat) => seat !== null);
  const owners = stack.map(owner).join(', ');
  if (stack.length === 0) return `Column ${column + 1}, empty`;
  return `Column ${column + 1}, ${stack.length === ROWS ? 'full, ' : ''}from the bottom: ${owners}`;
}

/** @type {(match: Scene['match']) => string} */
function lastMove({ state: { last, columns, line }, players, you }) {
  if (!last) return '';
  const seat = columns[last[0]][last[1]] ?? 0;
  const who = seat === you ? 'You' : players[seat].displayName;
  return `${who} played column ${last[0] + 1}, row ${last[1] + 1}${line.length > 0 ? ', and made four' : ''}.`;
}

export const styles = `
.four {
  --frame: light-dark(#f0b94b, #33473f);
  --rim: light-dark(#cf9526, #0c1210);
  position: relative;
  isolation: isolate;
  display: grid;
  grid-template-columns: repeat(7, 1fr);
  width: min(100%, 100cqh - 0.6rem);
  margin-inline: auto;
  padding-inline: 0.6rem;
  padding-bottom: 0.9rem;

  /* The frame lies over the discs, so that they fall behind it. */
  &::after {
    content: '';
    position: absolute;
    inset: auto 0 0.3rem;
    aspect-ratio: 7 / 6;
    box-sizing: content-box;
    border: 0.6rem solid var(--frame);
    border-radius: 1.2rem;
    background: radial-gradient(closest-side, #0000 79%, var(--rim) 81% 84%, var(--frame) 86%)
      0 0 / calc(100% / 7) calc(100% / 6);
    box-shadow: 0 0.3rem var(--rim), inset 0 0 0 1px var(--frame);
    pointer-events: none;
  }

  button {
    display: flex;
    flex-direction: column-reverse;
    min-width: 0;
    border-radius: 0.8rem;
    outline: none;
    &[aria-disabled='true'] {
      cursor: default;
    }
  }
  span {
    width: 100%;
    aspect-ratio: 1;
    background: light-dark(var(--surface), var(--paper));
  }

  /* The lane above the frame, where the next disc waits. */
  button::after {
    content: '';
    width: 62%;
    aspect-ratio: 1;
    margin: 0.3rem auto 1rem;
    border-radius: 50%;
  }
  button:focus-visible::after {
    outline: 3px solid var(--focus);
    outline-offset: 2px;
  }
  [aria-disabled='false']::after {
    background: var(--green);
    opacity: 0.35;
    scale: 0.2;
    transition: 0.12s;
  }
  [aria-disabled='false']:focus-visible::after {
    opacity: 1;
    scale: 1;
  }
  @media (hover: hover) {
    [aria-disabled='false']:hover::after {
      opacity: 1;
      scale: 1;
    }
  }

  i {
    position: relative;
    display: grid;
    place-items: center;
    height: 100%;
    forced-color-adjust: none;
  }
  .mine {
    --disc: light-dark(#17755e, #58c6a2);
  }
  .theirs {
    --disc: light-dark(#c8502b, #f5906f);
  }
  :is(.mine, .theirs) {
    background: radial-gradient(closest-side, var(--disc) 82%, #0000 84%);
  }
  /* A ring and a diamond tell the sides apart without colour. */
  :is(.mine, .theirs)::after {
    content: '';
    width: 44%;
    aspect-ratio: 1;
    border: 0.2rem solid light-dark(#fff5, #0004);
    border-radius: 50%;
  }
  .theirs::after {
    width: 36%;
    border-radius: 18%;
    rotate: 45deg;
  }
  .last::after,
  &.won .line::after {
    border-color: light-dark(#fffdf8, #101815);
  }
  &.won .line::after {
    background: light-dark(#fffdf8, #101815);
    transition: 0.4s var(--landing);
  }
  &.won i:not(.line) {
    opacity: 0.45;
    transition: opacity 0.4s var(--landing);
  }

  @media (forced-colors: active) {
    forced-color-adjust: none;
  }
}`;
