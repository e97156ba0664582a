/** A game's settings: the form that chooses them, and the line that tells them. */
/** @import { PlayGameDetails } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Draft, Field } from './schema.js' */
import { ParlorError } from '../../client/src/index.js';
import { details } from '../state/play.js';
import { local, parseStored } from '../storage.js';
import { h, reveal } from '../ui/dom.js';
import { button } from '../ui/widgets.js';
import { settingsField, settingsInWords, textOf, valueOf } from './schema.js';

/** Any other 400 to a new match or a search is about its settings, and may have a code of the game's own. */
const NOT_OF_SETTINGS = ['TOO_MANY_MATCHES', 'GAME_SWITCHED_OFF', 'NO_SHOW_WAIT', 'FAILED_PRECONDITION'];

/** @type {(game: PlayGameDetails | undefined) => Field | null} */
const fieldOf = (game) => settingsField(/** @type {object} */ (game?.schemas?.settings), game?.settings);

/** @type {(table: {game: string, settings: unknown}) => string} */
export const settingsText = ({ game, settings }) =>
  settings === null ? '' : settingsInWords(settings, fieldOf(details(game).value)).join(' · ');

/** @type {(table: {game: string, settings: unknown}) => Child} */
export function settingsLine(table) {
  const text = settingsText(table);
  return text && h('p.settings-line', null, text);
}

/**
 * What is chosen is remembered for the next visit.
 * @param {string} game
 */
export function settingsForm(game) {
  const key = `parlor:settings:${game}`;
  /** @type {Draft} */
  let draft = parseStored(local.getItem(key)) ?? {};
  /** @type {HTMLFormElement | undefined} */
  let form;
  let refusal = '';
  /** A control that has been used ignores its attributes, so a reset makes new ones. */
  let resets = 0;

  const root = () => fieldOf(details(game).known);
  const isChanged = () => Object.keys(draft).length > 0;

  /** @param {Draft} changed */
  const keep = (changed) => {
    draft = changed;
    refusal = '';
    local.setItem(key, JSON.stringify(draft));
  };
  const reset = () => {
    keep({});
    resets++;
  };

  /** @type {(field: Field) => Child} */
  const control = (field) => {
    const { path, kind, label, isOptional } = field;
    const text = textOf(field, draft);
    const hint = field.hint && h('small.muted', null, field.hint);
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => {
      const isUnchecked = target.type === 'checkbox' && !target.checked;
      keep({ ...draft, [path]: isUnchecked ? '' : target.value });
    };
    const check = h(
      'label.check',
      null,
      h('input', { type: 'checkbox', checked: text !== '', oninput }),
      label,
    );

    if (kind === 'check') return h('div.setting', null, check, hint);
    if (kind === 'group') {
      const inner = (!isOptional || text !== '') && field.fields.map(control);
      return h('fieldset.settings', null, h('legend', null, isOptional ? check : label), hint, inner);
    }
    const caption = h('span', null, label, isOptional && ' (optional)');
    const meaning = field.options.find(([json]) => json === text)?.[2];
    return h(
      'div.setting',
      null,
      h('label.field', null, caption, input(field, text, oninput)),
      meaning && h('small', null, meaning),
      hint,
    );
  };

  return {
    /**
     * Starts something with the settings, if they can be read. It gets none while they are as usual.
     * @param {(settings: unknown) => unknown} start
     */
    submit(start) {
      const field = root();
      refusal = '';
      if (!field || !isChanged()) return start(undefined);
      if (form?.reportValidity() === false) return;
      let settings;
      try {
        settings = valueOf(field, draft);
      } catch (error) {
        refusal = /** @type {Error} */ (error).message;
        return;
      }
      return start(settings);
    },

    /**
     * Shows a failure beside the form, if it is the game's refusal of these settings.
     * @param {unknown} error
     */
    shows(error) {
      if (!(error instanceof ParlorError) || error.httpStatus !== 400) return false;
      if (!root() || !isChanged() || NOT_OF_SETTINGS.includes(error.code)) return false;
      refusal = error.message;
      return true;
    },

    view() {
      const field = root();
      if (!field) return null;
      return h(
        'form.stack',
        {
          key: resets,
          'aria-label': 'Settings',
          created: (/** @type {HTMLFormElement} */ element) => (form = element),
          onsubmit: (/** @type {Event} */ event) => event.preventDefault(),
        },
        h(
          'div.settings',
          null,
          field.kind === 'group' && !field.isOptional ? field.fields.map(control) : control(field),
        ),
        refusal && h('p.problem', { role: 'alert', created: reveal }, refusal),
        isChanged() && button('Use the usual settings', reset, { class: 'quiet' }),
      );
    },
  };
}

/** @type {(field: Field, text: string, oninput: Function) => Child} */
function input({ kind, schema, options, isOptional }, text, oninput) {
  if (kind === 'choice') {
    const offered = isOptional ? [['', 'None'], ...options] : options;
    const items = offered.map(([value, label]) => h('option', { value, selected: value === text }, label));
    return h('select', { oninput }, items);
  }
  const common = { value: text, oninput, autocomplete: 'off', required: !isOptional };
  if (kind === 'json') return h('input.code-input', { ...common, spellcheck: 'false' });
  if (kind === 'text') {
    const required = !isOptional && schema.minLength > 0;
    return h('input', { ...common, required, minlength: schema.minLength, maxlength: schema.maxLength });
  }
  const step = schema.type === 'integer' ? 1 : 'any';
  return h('input', { ...common, type: 'number', step, min: schema.minimum, max: schema.maximum });
}
