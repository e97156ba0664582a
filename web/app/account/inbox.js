/** @import { InboxItem } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { inbox, isOfAccount, isOfPlay, partOf, unread } from '../state/inbox.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { ago } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { showRows } from '../ui/remote.js';
import { badge, empty, narrow, pageHead, plainCard, row } from '../ui/widgets.js';
import { subject } from './notifications.js';

/** @type {import('../shell/navigation.js').Page} */
export default function inboxPage() {
  const marking = action({ changes: ['inbox'] });
  return () =>
    narrow(
      pageHead('Inbox', {
        aside: unread() > 0 && marking.button('Mark all as read', parlor.players.markAllRead),
      }),
      marking.problem(),
      plainCard(
        showRows(inbox(), line, empty('📭', 'No news yet', 'Results and your turns will land here.')),
      ),
    );
}

/** @param {InboxItem} item */
function line(item) {
  const part = partOf(item);
  const symbol = isOfPlay(item) ? 'play' : (part?.cover.symbol ?? (isOfAccount(item) ? 'key' : 'bell'));
  return row({
    href: subject(item),
    lead: h('span.avatar', null, icon(symbol)),
    title: [item.title, ' ', !item.isRead && badge('New', 'good')],
    detail: [
      item.message,
      h(
        'span.row-note',
        null,
        part?.news?.note?.(item),
        h('time', { datetime: item.timestamp }, ago(item.timestamp)),
      ),
    ],
  });
}
