/** @import { Child, Props } from './dom.js' */
import { h } from './dom.js';

/** @type {(label: string, props: Props) => Child} */
export const field = (label, props) =>
  h(
    'label.field',
    null,
    h('span', null, label),
    h('input', { required: true, autocomplete: 'off', ...props }),
  );

/** @type {(label: string) => Child} */
export const codeField = (label) =>
  field(label, { name: 'code', class: 'code-input', autocapitalize: 'characters', spellcheck: 'false' });

/** @type {(label: string, name: string, checked?: boolean) => Child} */
export const checkbox = (label, name, checked) =>
  h('label.check', null, h('input', { type: 'checkbox', name, checked }), label);

/**
 * @param {string} label
 * @param {string} name
 * @param {readonly (readonly [string, string])[]} options Each a value and a label.
 * @param {string} [chosen]
 * @param {(value: string) => void} [choose]
 */
export function select(label, name, options, chosen, choose) {
  const onchange = (/** @type {Event} */ event) =>
    choose?.(/** @type {HTMLSelectElement} */ (event.target).value);
  const items = options.map(([value, text]) => h('option', { value, selected: value === chosen }, text));
  return h('label.field', null, h('span', null, label), h('select', { name, onchange }, items));
}

/**
 * Radio buttons drawn as one control.
 * @template {string} T
 * @param {string} legend
 * @param {readonly (readonly [T, string])[]} options Each a value and a label.
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function segments(legend, options, chosen, choose) {
  const items = options.map(([value, text]) =>
    h(
      'label',
      null,
      h('input', { type: 'radio', name: legend, checked: value === chosen, onchange: () => choose(value) }),
      text,
    ),
  );
  return h('div.segments', { role: 'radiogroup', 'aria-label': legend }, items);
}

/** @type {(input: Child, ...buttons: Child[]) => Child} A field with its buttons beside it. */
export const inlineForm = (input, ...buttons) => h('div.inline-form', null, input, buttons);
