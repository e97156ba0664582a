/** Drawing what comes from the server: its value, or else why there is none yet. */
/** @import { Resource } from '../state/resource.js' */
/** @import { List } from '../state/store.js' */
/** @import { Child } from './dom.js' */
import { h } from './dom.js';
import { button, failure, rows, skeleton } from './widgets.js';

/**
 * @template T
 * @param {Resource<T>} resource
 * @param {(value: T) => Child} view
 * @returns {Child}
 */
export function show(resource, view) {
  const { value, error, reload } = resource;
  if (value !== undefined) return view(value);
  return error ? failure(error, reload) : skeleton();
}

/**
 * A list, with a button for more.
 * @template T
 * @param {List<T>} list
 * @param {(items: T[]) => Child} view
 * @param {Child} whenEmpty
 */
export function showList(list, view, whenEmpty) {
  return show(list, ({ items, hasMore }) =>
    items.length === 0
      ? whenEmpty
      : h('div.stack', null, view(items), hasMore && button('Show more', list.more, { class: 'quiet' })),
  );
}

/** @type {<T>(list: List<T>, line: (item: T) => Child, whenEmpty: Child) => Child} A list with a row for each item. */
export const showRows = (list, line, whenEmpty) =>
  showList(list, (items) => rows(items.map(line)), whenEmpty);
