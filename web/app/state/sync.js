/** Everything outside the app that can make the store stale: pushes, focus and the network. */
/** @import { InboxItem } from '../../client/src/index.js' */
import { network, parlor } from '../connection.js';
import { redraw } from '../ui/dom.js';
import { catchUpInbox, takeNotification } from './inbox.js';
import { parts } from './parts.js';
import { takePlay, tellIfRemoved } from './play.js';
import { invalidate, invalidateIf } from './store.js';

/** Coming back to a tab fires both `visibilitychange` and `focus`. */
const SAME_RETURN_MS = 1000;

/** @param {(item: InboxItem) => void} onNews */
export function keepInSync(onNews) {
  const invalidateAll = () => invalidateIf(() => true);
  let hasConnected = false;
  parlor.watchPushes(
    (push) => {
      for (const part of parts) part.onPush?.(push);
      if (push.type === 'play') {
        void tellIfRemoved(push.match);
        takePlay(push.match);
      }
      if (push.type === 'play_changed') invalidate('play/unfinished', `play/${push.game}/matches`);
      if (push.type === 'profile') invalidate('profile');
      if (push.type === 'notification') {
        takeNotification(push.notification);
        invalidate('inbox');
        onNews(push.notification);
      }
    },
    {
      onConnect() {
        if (hasConnected) invalidateAll();
        else catchUpInbox();
        for (const part of parts) part.onConnect?.();
        hasConnected = network.hasSocket = true;
      },
      onDisconnect: () => (network.hasSocket = false),
    },
  );

  const wake = () => {
    parlor.wake();
    invalidateAll();
  };
  let returnedAt = -Infinity;
  const returned = () => {
    if (document.hidden || performance.now() - returnedAt < SAME_RETURN_MS) return;
    returnedAt = performance.now();
    wake();
  };
  addEventListener('online', wake);
  addEventListener('offline', wake);
  addEventListener('focus', returned);
  document.addEventListener('visibilitychange', returned);
  addEventListener('storage', redraw);
  // The profile says whether the player has been suspended or renamed.
  network.addEventListener('forbidden', () => invalidate('profile'));
  // While nothing answers, the inbox keeps asking. Once something does, whatever failed is tried again.
  network.addEventListener('change', () =>
    invalidateIf((found, key) => !found.loading && (network.reachable ? found.error : key === 'inbox')),
  );
}
