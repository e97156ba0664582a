/** @import { Page, PageOptions } from '../../client/src/index.js' */
/** @import { Child } from './dom.js' */
import { h, redraw } from './dom.js';
import { button, failure, skeleton } from './widgets.js';

/**
 * Something loaded from the server. A failed reload keeps the last good value on the screen.
 * @template T
 * @param {(previous: T | undefined) => Promise<T>} load
 */
export function remote(load) {
  let latest = 0;
  const self = {
    value: /** @type {T | undefined} */ (undefined),
    error: /** @type {unknown} */ (null),
    async reload() {
      const request = ++latest;
      try {
        const value = await load(self.value);
        if (request === latest) Object.assign(self, { value, error: null });
      } catch (error) {
        if (request === latest) self.error = error;
      }
      redraw();
    },
    /**
     * @param {(value: T) => Child} view
     * @returns {Child}
     */
    show(view) {
      if (self.value !== undefined) return view(self.value);
      return self.error ? failure(self.error, self.reload) : skeleton();
    },
  };
  queueMicrotask(self.reload);
  return self;
}

/**
 * A list with a button for more. Reloading keeps as many pages as are open.
 * @template T
 * @param {(page: PageOptions) => Promise<Page<T>>} list
 */
export function remoteList(list, limit = 20) {
  let wanted = limit;
  const source = remote(async () => {
    /** @type {Page<T>} */
    let page = await list({ limit: Math.min(wanted, 100) });
    const items = [...page.items];
    while (page.cursor && items.length < wanted) {
      page = await list({ limit: Math.min(wanted - items.length, 100), cursor: page.cursor });
      items.push(...page.items);
    }
    return { items, hasMore: page.cursor !== null };
  });
  const more = () => {
    wanted += limit;
    return source.reload();
  };
  return {
    reload: source.reload,
    /** Undefined until the first page is here. */
    get items() {
      return source.value?.items;
    },
    /**
     * @param {(items: T[]) => Child} view
     * @param {Child} whenEmpty
     */
    show: (view, whenEmpty) =>
      source.show(({ items, hasMore }) =>
        items.length === 0
          ? whenEmpty
          : h('div.stack', null, view(items), hasMore && button('Show more', more, { class: 'quiet' })),
      ),
  };
}

/**
 * Runs a task again and again while the page is open and visible, one run at a time.
 * @param {number} ms
 * @param {AbortSignal} signal
 * @param {() => unknown} task
 */
export function every(ms, signal, task) {
  const run = async () => {
    if (signal.aborted) return;
    if (!document.hidden) await task();
    setTimeout(run, ms);
  };
  setTimeout(run, ms);
}
