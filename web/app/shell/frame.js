/** @import { Player } from '../../client/src/index.js' */
import { isParlorError } from '../../client/src/index.js';
import { markSeen, showNews } from '../account/notifications.js';
import { profile, signIn, suspension } from '../account/player.js';
import { signInWays } from '../account/sign-in.js';
import { consoleHeader } from '../operator/navigation.js';
import { unread } from '../state/inbox.js';
import { followSearch } from '../state/search.js';
import { resource } from '../state/store.js';
import { keepInSync } from '../state/sync.js';
import { afterDraw, h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { show } from '../ui/remote.js';
import { suspended } from '../ui/sentences.js';
import { avatar, banner, button, narrow } from '../ui/widgets.js';
import { attention, isWanted } from './attention.js';
import { router } from './router.js';
import { linkTo, tabs } from './tabs.js';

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

/** The view of everything around the page. */
export function frame() {
  const started = resource('start', { load: start, lasting: true, unsaved: true });
  afterDraw(nameWindow);

  /** @type {ReturnType<typeof signInWays> | undefined} */
  let ways;
  // The limit on new guests must not shut out a player who has an account.
  const signInInstead = () =>
    isParlorError(Object(started.error).cause, 'RESOURCE_EXHAUSTED') && narrow((ways ??= signInWays())());

  // A key that is held down would play a move each time that a bot has replied.
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault());

  return () => {
    const player = started.value && profile().glance;
    const content = show(started, (page) => (player ? [barred(), page()] : show(profile(), () => null)));
    const [sections, account] = consoleHeader() ?? [tabs(), player && accountLinks(player)];
    return [
      button('Skip to the page', () => document.querySelector('main')?.focus(), { class: 'skip' }),
      h('header.top', null, brand(), sections, attention(Boolean(player)), account),
      h('main', { tabindex: -1 }, content, signInInstead()),
    ];
  };
}

export function brand() {
  const logo = h('img', { src: LOGO, alt: '', width: 30, height: 30 });
  return h('a.brand', { href: '#/', 'aria-label': 'Parlor' }, logo, h('span', null, 'Parlor'));
}

/** A suspension has its reason, which is too long for the header. */
function barred() {
  const terms = suspension();
  return terms && banner('bad suspension', suspended(terms));
}

/** @param {Player} player */
const accountLinks = (player) =>
  h(
    'nav.account',
    { 'aria-label': 'Account' },
    bell(),
    h('a', linkTo('profile'), h('span.visually-hidden', null, 'Profile'), avatar(player.displayName, 'mine')),
  );

function bell() {
  const count = unread();
  const label = count > 0 ? `Inbox, ${count}${count >= 100 ? ' or more' : ''} unread` : 'Inbox';
  return h(
    'a.bell',
    { ...linkTo('inbox'), 'aria-label': label },
    icon('bell'),
    count > 0 && h('span.count', null, count > 99 ? '99+' : count),
  );
}

export function nameWindow() {
  const heading = location.hash.length > 2 && document.querySelector('h1')?.textContent;
  const title = (document.hidden && isWanted() ? '● ' : '') + (heading ? `${heading} · Parlor` : 'Parlor');
  if (document.title !== title) document.title = title;
}
