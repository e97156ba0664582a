/** @import { Child } from '../ui/dom.js' */
import { currentMe } from '../account/player.js';
import { coverOf } from '../play/covers.js';
import { playBots } from '../play/start.js';
import { isOffered, offeredGames, offeredPlayGames } from '../state/deployment.js';
import { parts } from '../state/parts.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { name } from '../ui/widgets.js';

/** @type {import('./navigation.js').Page} */
export default function home() {
  const start = action({ changes: [...parts.flatMap(({ game, playNow }) => (playNow ? game : [])), 'play'] });
  /** @type {(title: string, play: () => Promise<void>) => Child} */
  const playNow = (title, play) =>
    start.button([icon('bolt'), `Play ${title} now`], play, { class: 'primary large' });
  const firstGame = () => {
    const own = parts.find((part) => part.playNow && isOffered(part.game));
    if (own?.name && own.playNow) return playNow(own.name, own.playNow);
    const [first] = offeredPlayGames();
    return first && playNow(first.name, () => playBots(first.game));
  };

  return () => [
    h(
      'header.hero',
      null,
      h('h1', null, 'Pull up a chair.'),
      h('p.lead', null, 'Games that are better with company. No sign-up needed.'),
      firstGame(),
      start.problem(),
      h(
        'p.muted.small',
        null,
        'Playing as ',
        name(currentMe().displayName),
        '. ',
        h('a', { href: '#/profile' }, 'Change name'),
        ' · ',
        h('a', { href: '#/sign-in' }, 'Sign in'),
      ),
    ),
    h('div.tiles', null, offeredGames().map(tile)),
  ];
}

/** @param {{game: string, name: string, section: string}} offered */
function tile({ game, name, section }) {
  const { pitch, art, pieces } = coverOf(game);
  const picture = h(
    'div',
    null,
    pieces.map((piece) => h('span', null, piece)),
  );
  return h(
    'a.tile',
    { href: `#/${section}` },
    h('div.tile-art', { class: `art-${art}`, 'aria-hidden': true }, picture),
    h('div.tile-text', null, h('h2', null, name), h('p.muted', null, pitch)),
  );
}
