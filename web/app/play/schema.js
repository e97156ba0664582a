/** Reads the JSON Schema of a game's settings as fields, and what is typed in them as settings. */
import { capitalised } from '../ui/format.js';
import { inWords, spaced } from './plain.js';

/** @typedef {Record<string, any>} Schema */

/**
 * @typedef {object} Field
 * @property {string} key In its parent.
 * @property {string} path Its name in a draft.
 * @property {string} label
 * @property {string} [hint]
 * @property {'group' | 'check' | 'choice' | 'number' | 'text' | 'json'} kind What no control fits is typed as JSON.
 * @property {boolean} isOptional It may be null.
 * @property {unknown} usual Its default.
 * @property {Schema} schema
 * @property {Field[]} fields A group's.
 * @property {[json: string, label: string, hint?: string][]} options A choice's.
 */

/** @typedef {Record<string, string>} Draft What has been typed or chosen, by path. The rest is as usual. */

/** A type may hold itself. */
const DEEPEST = 4;

/**
 * @param {Schema | null | undefined} root
 * @param {unknown} usual The default settings.
 * @returns {Field | null} Null if there is nothing to set.
 */
export function settingsField(root, usual) {
  if (!root || root.type === 'null') return null;

  /** @type {(schema: Schema, path: string[], usual: any) => Field} */
  const fieldOf = (declared, path, usual) => {
    const { schema, isOptional } = unwrapped(declared, root);
    const key = path.at(-1) ?? '';
    const options = optionsOf(schema, isOptional, root);
    const kind = options.length > 0 ? 'choice' : kindOf(schema, path.length);
    const properties = Object.entries(kind === 'group' ? schema.properties : {});
    return {
      key,
      path: JSON.stringify(path),
      // A type's own title is its name in the game's code.
      label: key ? (declared.title ?? capitalised(spaced(key))) : 'Settings',
      hint: key ? schema.description : undefined,
      kind,
      isOptional,
      usual: usual === undefined ? schema.default : usual,
      schema,
      fields: properties.map(([name, inner]) => fieldOf(inner, [...path, name], usual?.[name])),
      options,
    };
  };
  const field = fieldOf(root, [], usual);
  const isEmpty =
    root.type === 'object' && field.fields.length === 0 && !root.additionalProperties && !root.oneOf;
  return isEmpty ? null : field;
}

/**
 * Follows references, and takes null out of the alternatives.
 * @type {(schema: Schema, root: Schema) => {schema: Schema, isOptional: boolean}}
 */
function unwrapped(declared, root) {
  const { $ref, anyOf, ...own } = declared;
  if ($ref) {
    const steps = $ref.split('/').slice(1).map(decodeURIComponent);
    const target = steps.reduce((/** @type {Schema} */ at, /** @type {string} */ step) => at?.[step], root);
    return unwrapped({ ...target, ...own }, root);
  }
  const others = anyOf?.filter((/** @type {Schema} */ { type }) => type !== 'null') ?? [];
  if (others.length === 1) {
    const { schema } = unwrapped({ ...others[0], ...own }, root);
    return { schema, isOptional: anyOf.length > 1 };
  }
  const types = [own.type ?? []].flat();
  const named = types.filter((type) => type !== 'null');
  return {
    schema: { ...own, oneOf: own.oneOf ?? others, type: named.length === 1 ? named[0] : undefined },
    isOptional: named.length < types.length || others.length < (anyOf?.length ?? 0),
  };
}

/**
 * The values, if they can all be listed. An enum whose variants have comments is a `oneOf`.
 * @type {(schema: Schema, isOptional: boolean, root: Schema) => Field['options']}
 */
function optionsOf(schema, isOptional, root) {
  /** @type {Schema[]} */
  const variants = schema.oneOf.length > 0 ? schema.oneOf : [schema];
  /** @type {Field['options']} */
  const options = [];
  for (const variant of variants.map((declared) => unwrapped(declared, root).schema)) {
    const truths = variant.type === 'boolean' && isOptional ? [true, false] : undefined;
    const values = 'const' in variant ? [variant.const] : (variant.enum ?? truths);
    if (!values) return [];
    const { title, description } =
      variants.length > 1 && values.length === 1 ? variant : /** @type {Schema} */ ({});
    for (const value of values)
      if (value !== null)
        options.push([JSON.stringify(value), title ?? capitalised(spaced(inWords(value))), description]);
  }
  return options;
}

/** @type {(schema: Schema, depth: number) => Field['kind']} */
function kindOf({ type, properties, oneOf }, depth) {
  if (type === 'object' && properties && oneOf.length === 0 && depth < DEEPEST) return 'group';
  if (type === 'integer' || type === 'number') return 'number';
  if (type === 'boolean') return 'check';
  return type === 'string' ? 'text' : 'json';
}

/**
 * What a field's control holds. A check, or a group that is optional, is on if it holds anything.
 * @type {(field: Field, draft: Draft) => string}
 */
export function textOf({ path, kind, usual, isOptional, options }, draft) {
  const offered = options.map(([json]) => json);
  const typed = draft[path];
  // A draft is remembered, and the game may have dropped that choice since.
  const isGone = kind === 'choice' && typed !== '' && !offered.includes(typed);
  if (typed !== undefined && !isGone) return typed;
  if (kind === 'check' || kind === 'group') return usual ? 'on' : '';
  if (usual === null || usual === undefined) return isOptional ? '' : (offered[0] ?? '');
  return kind === 'text' ? String(usual) : JSON.stringify(usual);
}

/**
 * @type {(field: Field, draft: Draft) => unknown}
 * @throws {Error} In words for the player, if a field holds no JSON.
 */
export function valueOf(field, draft) {
  const text = textOf(field, draft);
  // A field that is left out would get its default, which need not be null.
  if (field.isOptional && text === '') return null;
  if (field.kind === 'group')
    return Object.fromEntries(field.fields.map((inner) => [inner.key, valueOf(inner, draft)]));
  if (field.kind === 'check') return text !== '';
  if (field.kind === 'text') return text;
  if (field.kind === 'number') return Number(text);
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`${field.label} must be written as JSON.`);
  }
}

/**
 * Each setting that is set, such as "Target: 500".
 * @param {unknown} value
 * @param {Field | null} [field] Without one, the keys stand in for labels.
 * @returns {string[]}
 */
export function settingsInWords(value, field) {
  if (value === null || value === undefined) return [];
  const chosen = field?.options.find(([json]) => json === JSON.stringify(value));
  if (chosen || typeof value !== 'object' || Array.isArray(value)) return [chosen?.[1] ?? inWords(value)];
  return Object.entries(value).flatMap(([key, inner]) => {
    const known = field?.fields.find((candidate) => candidate.key === key);
    const words = settingsInWords(inner, known).join(', ');
    return words ? `${known?.label ?? capitalised(spaced(key))}: ${words}` : [];
  });
}
