/** @import { InboxItem } from '../../client/src/index.js' */
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { ago } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { badge, empty, pageHead, row, rows } from '../ui/widgets.js';
import { inbox, markRead, subject, unreadCount } from './notifications.js';

/** @type {import('../shell/router.js').Page} */
export default function inboxPage() {
  const marking = action();
  void inbox().reload();

  /** @param {InboxItem} item */
  const line = (item) =>
    row({
      href: subject(item),
      lead: h('span.avatar', null, icon(item.matchId ? 'sudoku' : item.boardId ? 'squares' : 'memory')),
      title: [item.title, ' ', !item.isRead && badge('New', 'good')],
      detail: item.message,
      end: h('time.muted.small', { datetime: item.timestamp }, ago(item.timestamp)),
    });

  return () =>
    h(
      'div.narrow.stack',
      null,
      pageHead('Inbox', {
        aside: unreadCount() > 0 && marking.button('Mark all as read', () => markRead(inbox().items ?? [])),
      }),
      marking.problem(),
      h(
        'div.card',
        null,
        inbox().show(
          (items) => rows(items.map(line)),
          empty('📭', 'No news yet', 'Results, winnings and your turns will land here.'),
        ),
      ),
    );
}
