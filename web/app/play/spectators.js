/** Sharing and revoking the link by which a match is watched. */
/** @import { PlayMatch, PlayWatcher } from '../../client/src/index.js' */
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { dialog } from '../ui/feedback.js';
import { icon } from '../ui/icons.js';
import { shareLink } from '../ui/share.js';
import { badge, button } from '../ui/widgets.js';
import { isDuel, ownPlayer } from './terms.js';

/**
 * It also tells every player that the match can be watched.
 * @param {PlayMatch} match
 * @param {PlayWatcher} watcher
 */
export function spectatorsButton(match, watcher) {
  const { spectatorUrl } = match;
  // Those who play on decide who may watch. A duel never goes on without someone.
  if (ownPlayer(match)?.hasLeft && !isDuel(match)) return spectatorUrl && badge('Shared', 'gold');
  return button([icon('eye'), spectatorUrl && 'Shared'], () => share(watcher), {
    class: spectatorUrl ? 'shared' : 'quiet',
    'aria-label': spectatorUrl ? 'Shared with spectators' : 'Let others watch',
  });
}

/** @param {PlayWatcher} watcher */
function share(watcher) {
  const sharing = action({
    refusals: {
      FAILED_PRECONDITION: 'This match has had as many links as it may.',
      PERMISSION_DENIED: 'Those who played on decide who may watch.',
    },
  });
  void dialog('Spectators', (close) => {
    const { match } = watcher.state;
    const url = match?.spectatorUrl;
    return [
      h(
        'p.muted',
        null,
        url ? 'Anyone with this link can watch' : 'Anyone with a link could watch',
        ', with no account. They see the players’ names, and nothing that the game keeps secret. ',
        'Every player is shown that there is a link, and any who has not left can revoke it.',
      ),
      url && shareLink(url, `Watch us play ${match.name}!`, 'Spectators’ link'),
      sharing.problem(),
      h(
        'div.cluster.end',
        null,
        button('Close', () => close()),
        url
          ? sharing.button('Revoke the link', () => watcher.closeToSpectators(), { class: 'warning' })
          : sharing.button('Make a link', () => watcher.openToSpectators(), { class: 'primary' }),
      ),
    ];
  });
}
