import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import Ajv from 'ajv/dist/2020.js';

const DOCUMENT = resolve(import.meta.dirname, '../../../functions/openapi.json');

/**
 * A schema that also refuses any field that it does not describe.
 * @param {any} schema
 * @param {boolean} [isWhole] False for a part of a value's description, which other parts add to.
 * @returns {any}
 */
function closed(schema, isWhole = true) {
  const { $ref, properties, items, allOf, oneOf } = schema;
  const each = (/** @type {object} */ fields) =>
    Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, closed(field)]));
  return {
    ...schema,
    ...($ref && { $ref: $ref.split('/').pop() }),
    ...(properties && { properties: each(properties) }),
    ...(items && { items: closed(items) }),
    ...(allOf && { allOf: allOf.map((part) => closed(part, false)) }),
    ...(oneOf && { oneOf: oneOf.map((part) => closed(part, false)) }),
    ...(isWhole && ($ref || properties || allOf || oneOf) && { unevaluatedProperties: false }),
  };
}

/** Holds what a host sends against the document that the types come from, and collects the differences in `faults`. */
export function newContract() {
  const document = JSON.parse(readFileSync(DOCUMENT, 'utf8'));
  const ajv = new Ajv({ strict: false, validateFormats: false, inlineRefs: false });
  for (const [name, schema] of Object.entries(document.components.schemas)) {
    ajv.addSchema(closed(schema, false), name);
  }
  // A path with no parameter wins over one that matches through a parameter.
  const paths = Object.keys(document.paths).sort((a, b) => a.split('{').length - b.split('{').length);
  /** @type {string[]} */
  const faults = [];
  const validators = new Map();

  /** @type {(what: string, schema: object | undefined, value: unknown) => void} */
  function check(what, schema, value) {
    if (!schema) return void faults.push(`${what} is not in the document`);
    const key = JSON.stringify(schema);
    if (!validators.has(key)) validators.set(key, ajv.compile(closed(schema)));
    const isValid = validators.get(key);
    if (isValid(value)) return;
    const { instancePath, message, params } = isValid.errors.at(-1);
    faults.push(
      `${what}: body${instancePath} ${message} ${JSON.stringify(params)}, in ${JSON.stringify(value)}`,
    );
  }

  return {
    document,
    faults,

    /** @type {(name: string, value: unknown) => void} */
    check: (name, value) => check(name, { $ref: name }, value),

    /** @type {(url: string, init: RequestInit & {method: string}) => Promise<Response>} */
    async fetch(url, init) {
      const response = await fetch(url, init);
      const [method, { pathname }] = [init.method.toLowerCase(), new URL(url)];
      const path = paths.find(
        (path) =>
          document.paths[path][method] && new RegExp(`^${path.replace(/{\w+}/g, '[^/]+')}$`).test(pathname),
      );
      const described = document.paths[path]?.[method].responses[response.status];
      const what = `${response.status} to ${init.method} ${path ?? pathname}`;
      const text = await response.clone().text();
      if (text || !described)
        check(what, described?.content?.['application/json']?.schema, JSON.parse(text || 'null'));
      return response;
    },
  };
}
