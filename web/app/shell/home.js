/** @import { Child } from '../ui/dom.js' */
import { me } from '../account/player.js';
import { parlor } from '../connection.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { remote } from '../ui/remote.js';
import { banner, linkButton, name } from '../ui/widgets.js';
import { address, go } from './router.js';

/** @type {import('./router.js').Page} */
export default function home() {
  const start = action();
  const recent = remote(() => parlor.sudoku.matches({ limit: 5 }));
  const play = async () => {
    const { matchId } = await parlor.sudoku.practice({ difficulty: 'easy' });
    go(address('sudoku/match', matchId));
  };

  return () => {
    const unfinished = recent.value?.items.find((match) => match.status === 'active');
    return [
      h(
        'header.hero',
        null,
        h('h1', null, 'Pull up a chair.'),
        h('p.lead', null, 'Three games that are better with company. No sign-up, nothing to install.'),
        start.button([icon('bolt'), 'Play Sudoku Duo now'], play, { class: 'primary large' }),
        start.problem(),
        h(
          'p.muted.small',
          null,
          'Playing as ',
          name(me().displayName),
          '. ',
          h('a', { href: '#/profile' }, 'Change name'),
        ),
      ),
      unfinished &&
        banner(
          'info',
          'You have a Sudoku Duo match under way.',
          linkButton('Return to it', address('sudoku/match', unfinished.matchId)),
        ),
      h(
        'div.tiles',
        null,
        tile('sudoku', 'Sudoku Duo', 'One grid, two halves. Fill yours before your rival fills theirs.', [
          ...'5 3 7 91 ',
        ]),
        tile(
          'squares',
          'Squares',
          'Pick your squares, then let the football score pick the winners.',
          Array(25).fill(''),
        ),
        tile('memory', 'Memory Flip', 'A daily deck for two. Take turns whenever you have a minute.', [
          '',
          '🌻',
          '🌻',
        ]),
      ),
    ];
  };
}

/**
 * @param {string} game
 * @param {string} title
 * @param {string} pitch
 * @param {string[]} pieces What its picture is made of.
 * @returns {Child}
 */
function tile(game, title, pitch, pieces) {
  const picture = h(
    'div',
    null,
    pieces.map((piece) => h('span', null, piece)),
  );
  return h(
    'a.tile',
    { href: `#/${game}` },
    h('div.tile-art', { class: `art-${game}`, 'aria-hidden': true }, picture),
    h('div.tile-text', null, h('h2', null, title), h('p.muted', null, pitch)),
  );
}
