/** @import { IconName } from '../ui/icons.js' */
import { followInbox, unreadCount } from '../account/notifications.js';
import { me, signIn } from '../account/player.js';
import { h } from '../ui/dom.js';
import { toastView } from '../ui/feedback.js';
import { icon } from '../ui/icons.js';
import { remote } from '../ui/remote.js';
import { avatar, button } from '../ui/widgets.js';
import { router } from './router.js';

/** @type {[section: string, label: string, icon: IconName][]} */
const SECTIONS = [
  ['', 'Home', 'home'],
  ['sudoku', 'Sudoku Duo', 'sudoku'],
  ['squares', 'Squares', 'squares'],
  ['memory', 'Memory Flip', 'memory'],
];

/** Signs the visitor in, and returns the view of everything around the page. */
export function frame() {
  const page = remote(async () => {
    await signIn();
    followInbox();
    return router();
  });

  return () => {
    const section = location.hash.split('/')[1] ?? '';
    /** @param {string} name */
    const link = (name) => ({ href: `#/${name}`, 'aria-current': name === section ? 'page' : null });
    const unread = page.value ? unreadCount() : 0;
    queueMicrotask(nameWindow);
    return [
      button('Skip to the page', () => document.querySelector('main')?.focus(), { class: 'skip' }),
      h(
        'header.top',
        null,
        h(
          'a.brand',
          { href: '#/' },
          h('img', { src: '/app/icon.svg', alt: '', width: 30, height: 30 }),
          'Parlor',
        ),
        h(
          'nav.sections',
          { 'aria-label': 'Games' },
          SECTIONS.map(([name, label, symbol]) => h('a', link(name), icon(symbol), label)),
        ),
        page.value &&
          h(
            'nav.account',
            { 'aria-label': 'Account' },
            h(
              'a.bell',
              { ...link('inbox'), 'aria-label': unread > 0 ? `Inbox, ${unread} unread` : 'Inbox' },
              icon('bell'),
              unread > 0 && h('span.count', null, unread > 9 ? '9+' : unread),
            ),
            h(
              'a',
              link('profile'),
              h('span.visually-hidden', null, 'Profile'),
              avatar(me().displayName, 'mine'),
            ),
          ),
      ),
      h(
        'main',
        { tabindex: -1 },
        page.show((view) => view()),
      ),
      toastView(),
    ];
  };
}

function nameWindow() {
  const heading = location.hash.length > 2 && document.querySelector('h1')?.textContent;
  const title = heading ? `${heading} · Parlor` : 'Parlor';
  if (document.title !== title) document.title = title;
}
