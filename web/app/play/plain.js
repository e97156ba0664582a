/** Any game's view and actions, drawn from their JSON alone. */
/** @import { PlayScene } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { h } from '../ui/dom.js';
import { select } from '../ui/fields.js';
import { capitalised, isolated } from '../ui/format.js';
import { hasLeft } from './terms.js';

/** More actions than this are chosen from a list. */
const MOST_BUTTONS = 40;

/** @type {(value: unknown) => boolean} */
const isSimple = (value) => value === null || typeof value !== 'object';

/** @type {(key: string) => string} `yourBid` and `your_bid` are both "your bid". */
export const spaced = (key) =>
  key.replace(/(?<=[a-z\d])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replaceAll('_', ' ');

/**
 * A value on one line: `{"Play": {"card": 3}}` is "Play card 3".
 * @param {unknown} value
 * @returns {string}
 */
export function inWords(value) {
  if (value === null || value === undefined) return '–';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'object') return String(value);
  const parts = Array.isArray(value)
    ? value.map((item) => (isSimple(item) ? inWords(item) : `(${inWords(item)})`))
    : Object.entries(value).map(([key, field]) => `${spaced(key)} ${inWords(field)}`);
  return parts.join(', ') || 'none';
}

/** @type {(value: unknown) => Child} */
function drawn(value) {
  if (isSimple(value) || Object.keys(/** @type {object} */ (value)).length === 0) return inWords(value);
  if (!Array.isArray(value)) {
    const fields = Object.entries(/** @type {object} */ (value));
    return h(
      'dl',
      null,
      fields.map(([key, field]) => [h('dt', null, capitalised(spaced(key))), h('dd', null, drawn(field))]),
    );
  }
  return h(
    'ol',
    { class: value.every(isSimple) && 'cells' },
    value.map((item) => h('li', null, drawn(item))),
  );
}

/** @type {(match: PlayScene['match']) => string} A view knows players only by their seats. */
const seating = ({ players, you }) =>
  players
    .map(({ seat, displayName }) => `Seat ${seat}: ${seat === you ? 'you' : isolated(displayName)}`)
    .join(' · ');

/**
 * A group of actions to choose from.
 * @param {string} title
 * @param {string} listName What the list is called, if they are too many for buttons.
 * @returns {(actions: unknown[], act: PlayScene['act']) => Child}
 */
function choices(title, listName) {
  /** @type {unknown[]} Kept between turns, so that the keyboard stays where it was. */
  let offered = [];
  let picked = 0;

  return (actions, act) => {
    const isWaiting = actions.length === 0;
    if (!isWaiting) offered = actions;
    if (picked >= offered.length) picked = 0;
    const labels = offered.map((action) => capitalised(inWords(action)));
    /**
     * A bot can reply between the two clicks of a double click, so the second is ignored.
     * @type {(label: string, index: () => number) => Child}
     */
    const choice = (label, index) =>
      h(
        'button.button',
        {
          type: 'button',
          'aria-disabled': isWaiting,
          onclick: (/** @type {MouseEvent} */ { detail }) => isWaiting || detail > 1 || act(offered[index()]),
        },
        label,
      );
    const options = labels.map((label, index) => /** @type {const} */ ([`${index}`, label]));
    const controls =
      offered.length <= MOST_BUTTONS
        ? labels.map((label, index) => choice(label, () => index))
        : [
            select(listName, 'action', options, `${picked}`, (index) => (picked = Number(index))),
            choice('Play it', () => picked),
          ];
    const caption = h('p.muted.small', { 'aria-hidden': true }, title);
    return (
      offered.length > 0 && h('div.plain-actions', { role: 'group', 'aria-label': title }, caption, controls)
    );
  };
}

/** @returns {(scene: PlayScene) => Child} */
export function plainTable() {
  const inTurn = choices('Your actions', 'Action');
  const outOfTurn = choices('Without using a turn', 'Interruption');

  /** @param {PlayScene} scene */
  const actions = ({ match: { legalActions, interruptions }, act }) => {
    const free = new Set(interruptions.map((action) => JSON.stringify(action)));
    const moves = legalActions.filter((action) => !free.has(JSON.stringify(action)));
    return [inTurn(moves, act), outOfTurn(interruptions, act)];
  };

  return (scene) =>
    h(
      'section.card.stack.plain',
      { key: 'plain', 'aria-label': 'The game' },
      scene.match.status === 'active' && !hasLeft(scene.match) && actions(scene),
      h('div.plain-view', null, drawn(scene.match.state)),
      h('p.muted.small', null, seating(scene.match)),
    );
}
