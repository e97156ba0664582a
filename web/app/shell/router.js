/** @import { Child } from '../ui/dom.js' */
import { h, redraw } from '../ui/dom.js';
import { empty, failure, linkButton, pageHead, skeleton } from '../ui/widgets.js';

/**
 * A page sets itself up once and returns its view. `signal` aborts when the player leaves.
 * @typedef {(visit: {id: string, signal: AbortSignal}) => () => Child} Page
 */

/**
 * A `*` stands for the page's `id`. Pages load on demand, since each file costs a request.
 * @type {Record<string, () => Promise<{default: Page}>>}
 */
const ROUTES = {
  '': () => import('./home.js'),
  inbox: () => import('../account/inbox.js'),
  profile: () => import('../account/profile.js'),
  'join/*': () => import('../sudoku/join.js'),
  sudoku: () => import('../sudoku/menu.js'),
  'sudoku/history': () => import('../sudoku/history.js'),
  'sudoku/leaderboard/*': () => import('../sudoku/leaderboard.js'),
  'sudoku/match/*': () => import('../sudoku/match.js'),
  squares: () => import('../squares/games.js'),
  'squares/games/*': () => import('../squares/games.js'),
  'squares/game/*': () => import('../squares/game.js'),
  'squares/board/*': () => import('../squares/board.js'),
  'squares/wallet/*': () => import('../squares/wallet.js'),
  memory: () => import('../memory/menu.js'),
  'memory/join/*': () => import('../memory/menu.js'),
  'memory/puzzle/*': () => import('../memory/puzzle.js'),
  operator: () => import('../operator/desk.js'),
  'operator/game/*': () => import('../operator/game.js'),
};

/** @type {Page} */
const notFound = () => () => [
  pageHead('Page not found'),
  empty('🚪', 'Nothing is behind this door', null, linkButton('Go to the games', '#/', 'primary')),
];

/**
 * The address of a page about one thing.
 * @param {string} route Such as `sudoku/match`.
 * @param {string} id
 */
export function address(route, id) {
  return `#/${route}/${encodeURIComponent(id)}`;
}

/** @param {string} href */
export function go(href) {
  location.hash = href;
}

/** Follows the address bar, and returns the view of whichever page it names. */
export function router() {
  let visit = new AbortController();
  let visits = 0;
  /** @type {() => Child} */
  let view = skeleton;

  const open = async () => {
    visit.abort();
    const { signal } = (visit = new AbortController());
    const { load, id } = resolve(location.hash);
    view = skeleton;
    visits++;
    redraw();
    try {
      const page = load ? (await load()).default : notFound;
      if (!signal.aborted) view = page({ id, signal });
    } catch (error) {
      if (!signal.aborted) view = () => failure(error, () => location.reload());
    }
    redraw();
  };

  addEventListener('hashchange', () => {
    void open();
    scrollTo(0, 0);
    document.querySelector('main')?.focus({ preventScroll: true });
  });
  void open();
  return () => h('div.page', { key: visits }, view());
}

/** @param {string} hash */
function resolve(hash) {
  const path = hash.replace(/^#?\/?|\/$/g, '');
  const cut = path.lastIndexOf('/') + 1;
  const exact = Object.hasOwn(ROUTES, path);
  try {
    return {
      load: ROUTES[exact ? path : `${path.slice(0, cut)}*`],
      id: exact ? '' : decodeURIComponent(path.slice(cut)),
    };
  } catch {
    return { load: undefined, id: '' };
  }
}
