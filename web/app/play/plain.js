/** Any game's view and actions, drawn from their JSON alone. */
/** @import { PlayScene } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { h } from '../ui/dom.js';
import { select } from '../ui/fields.js';
import { capitalised, isolated } from '../ui/format.js';

/** More actions than this are chosen from a list, unless their labels are short enough to share rows. */
const MOST_BUTTONS = 9;
const MOST_LETTERS = 160;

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
  /** @type {string | undefined} As JSON, so that a choice outlasts a change in the others. */
  let picked;

  return (actions, act) => {
    if (actions.length === 0) return null;
    const options = actions.map(
      (action) => /** @type {const} */ ([JSON.stringify(action), capitalised(inWords(action))]),
    );
    const [chosen] = options.find(([json]) => json === picked) ?? options[0];
    /**
     * A bot can reply between the two clicks of a double click, so the second is ignored.
     * @type {(json: string, label: string) => Child}
     */
    const choice = (json, label) =>
      h(
        'button.button',
        {
          type: 'button',
          onclick: (/** @type {MouseEvent} */ { detail }) => detail > 1 || act(JSON.parse(json)),
        },
        label,
      );
    const letters = options.reduce((sum, [, label]) => sum + label.length, 0);
    const group = { role: 'group', 'aria-label': title };
    if (options.length > MOST_BUTTONS && letters > MOST_LETTERS)
      return h(
        'div.inline-form',
        // A list that has been used ignores its attributes, so other actions get a new one.
        { ...group, key: JSON.stringify(actions) },
        select(listName, 'action', options, chosen, (json) => (picked = json)),
        choice(chosen, 'Play it'),
      );
    return h(
      'div.plain-buttons',
      group,
      h('p.muted.small', { 'aria-hidden': true }, title),
      options.map(([json, label]) => choice(json, label)),
    );
  };
}

/** @returns {(scene: PlayScene) => Child} */
export function plainTable() {
  const inTurn = choices('Your actions', 'Action');
  const outOfTurn = choices('Without using a turn', 'Interruption');
  /** @type {HTMLElement | undefined} */
  let table;

  /** @param {PlayScene} scene */
  const actions = ({ match: { legalActions, interruptions }, act }) => {
    const free = new Set(interruptions.map((action) => JSON.stringify(action)));
    const moves = legalActions.filter((action) => !free.has(JSON.stringify(action)));
    /** @param {unknown} action */
    const play = (action) => {
      // The buttons go with the turn. From here, Tab leads to the next turn's.
      table?.focus({ preventScroll: true });
      act(action);
    };
    return h('div.plain-actions', null, inTurn(moves, play), outOfTurn(interruptions, play));
  };

  return (scene) =>
    h(
      'section.card.stack.plain',
      {
        key: 'plain',
        'aria-label': 'The game',
        tabindex: 0,
        created: (/** @type {HTMLElement} */ element) => (table = element),
      },
      h('div.plain-view', null, drawn(scene.match.state)),
      h('p.muted.small', null, seating(scene.match)),
      scene.match.legalActions.length > 0 && actions(scene),
    );
}
