/** @import { Player } from '../../client/src/index.js' */
import { markSeen, showNews } from '../account/notifications.js';
import { profile, signIn } from '../account/player.js';
import { consoleHeader } from '../operator/navigation.js';
import { coverOf } from '../play/covers.js';
import { offeredGames } from '../state/deployment.js';
import { unread } from '../state/inbox.js';
import { parts } from '../state/parts.js';
import { followSearch } from '../state/search.js';
import { resource } from '../state/store.js';
import { keepInSync } from '../state/sync.js';
import { afterDraw, h } from '../ui/dom.js';
import { toastView } from '../ui/feedback.js';
import { icon } from '../ui/icons.js';
import { show } from '../ui/remote.js';
import { avatar, button } from '../ui/widgets.js';
import { notices } from './notices.js';
import { router } from './router.js';

/** The page holds the logo, so that it costs no request. */
const LOGO = document.querySelector('link[rel=icon]')?.getAttribute('href');

/** Signs the visitor in, and starts all that needs a player. Gives the view of the open page. */
async function start() {
  await signIn();
  keepInSync(showNews);
  followSearch();
  afterDraw(markSeen);
  return router();
}

/** @param {string} section Such as `inbox` or `play/goofspiel`. */
function link(section) {
  const others = parts.find(({ game }) => game === section)?.sections ?? [];
  const isOpen = [section, ...others].some((start) => `${location.hash.slice(2)}/`.startsWith(`${start}/`));
  return { href: `#/${section}`, 'aria-current': isOpen ? 'page' : null };
}

/** The view of everything around the page. */
export function frame() {
  const started = resource('start', { load: start, lasting: true, unsaved: true });
  afterDraw(nameWindow);

  return () => {
    const player = started.value && profile().glance;
    return [
      button('Skip to the page', () => document.querySelector('main')?.focus(), { class: 'skip' }),
      h(
        'header.top',
        null,
        h('a.brand', { href: '#/' }, h('img', { src: LOGO, alt: '', width: 30, height: 30 }), 'Parlor'),
        consoleHeader() ?? playerHeader(player),
      ),
      h(
        'main',
        { tabindex: -1 },
        show(started, (page) => (player ? [notices(), page()] : show(profile(), () => null))),
      ),
      toastView(),
    ];
  };
}

/** @param {Player | undefined} player */
const playerHeader = (player) => [
  h(
    'nav.sections',
    { 'aria-label': 'Games' },
    h('a', link(''), icon('home'), 'Home'),
    offeredGames().map(({ game, name, section }) => h('a', link(section), icon(coverOf(game).symbol), name)),
  ),
  player &&
    h(
      'nav.account',
      { 'aria-label': 'Account' },
      bell(),
      h('a', link('profile'), h('span.visually-hidden', null, 'Profile'), avatar(player.displayName, 'mine')),
    ),
];

function bell() {
  const count = unread();
  const label = count > 0 ? `Inbox, ${count}${count >= 100 ? ' or more' : ''} unread` : 'Inbox';
  return h(
    'a.bell',
    { ...link('inbox'), 'aria-label': label },
    icon('bell'),
    count > 0 && h('span.count', null, count > 99 ? '99+' : count),
  );
}

function nameWindow() {
  const heading = location.hash.length > 2 && document.querySelector('h1')?.textContent;
  const title = heading ? `${heading} · Parlor` : 'Parlor';
  if (document.title !== title) document.title = title;
}
