/** @import { Page } from './navigation.js' */
import device from '../account/device.js';
import inbox from '../account/inbox.js';
import profile from '../account/profile.js';
import signIn from '../account/sign-in.js';
import { CONSOLE } from '../operator/routes.js';
import people from '../people/page.js';
import { playRoutes } from '../play/routes.js';
import { isOutdated } from '../state/deployment.js';
import { parts } from '../state/parts.js';
import { invalidate } from '../state/store.js';
import { h, redraw } from '../ui/dom.js';
import { empty, linkButton, pageHead } from '../ui/widgets.js';
import home from './home.js';
import { section } from './navigation.js';

/**
 * A `*` stands for the page's `id`.
 * @type {Record<string, Page>}
 */
const ROUTES = {
  '': home,
  inbox,
  profile,
  people,
  device,
  'sign-in': signIn,
  ...CONSOLE,
};

/** @type {Page} */
const notFound = () => () => [
  pageHead('Page not found'),
  empty('🚪', 'Nothing is behind this door', null, linkButton('Go to the games', '#/', 'primary')),
];

/** Follows the address bar, and returns the view of whichever page it names. */
export function router() {
  const open = () => {
    const visit = new AbortController();
    const { page = notFound, id } = resolve(location.hash);
    return { visit, view: page({ id, signal: visit.signal }) };
  };
  /** @type {ReturnType<typeof open> | undefined} Opened by a draw, since what a page starts lasts only while it is drawn. */
  let current;

  addEventListener('hashchange', () => {
    // Between two pages nothing that the player has typed can be lost.
    if (isOutdated() && navigator.onLine) location.reload();
    current?.visit.abort();
    invalidate(section());
    current = undefined;
    redraw();
    scrollTo(0, 0);
    document.querySelector('main')?.focus({ preventScroll: true });
  });
  return () => {
    current ??= open();
    return h('div.page', { key: current }, current.view());
  };
}

/** @param {string} hash */
function resolve(hash) {
  const path = hash.replace(/^#?\/?|\/$/g, '');
  const cut = path.lastIndexOf('/') + 1;
  /** @type {Record<string, Page>} */
  const routes = Object.assign({}, ROUTES, playRoutes(), ...parts.map((part) => part.routes));
  const exact = Object.hasOwn(routes, path);
  try {
    return {
      page: routes[exact ? path : `${path.slice(0, cut)}*`],
      id: exact ? '' : decodeURIComponent(path.slice(cut)),
    };
  } catch {
    return { page: undefined, id: '' };
  }
}
