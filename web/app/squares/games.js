/** @import { Game, GameStatus } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { address } from '../shell/router.js';
import { h } from '../ui/dom.js';
import { money } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { every, remote, remoteList } from '../ui/remote.js';
import { empty, linkButton, pageHead, tabs } from '../ui/widgets.js';
import { scoreboard } from './score.js';

const [CURRENT, PAST] = ['#/squares', '#/squares/games/past'];

/** @type {Record<string, [GameStatus, string][]>} */
const GROUPS = {
  [CURRENT]: [
    ['live', 'Live now'],
    ['scheduled', 'Upcoming'],
    ['postponed', 'Postponed'],
  ],
  [PAST]: [
    ['final', 'Finished'],
    ['cancelled', 'Cancelled'],
  ],
};

/** @type {import('../shell/router.js').Page} */
export default function games({ id, signal }) {
  const tab = id === 'past' ? PAST : CURRENT;
  const wallet = remote(parlor.squares.wallet);
  const groups = GROUPS[tab].map(([status, title]) => ({
    title,
    list: remoteList((page) => parlor.squares.games({ ...page, status })),
  }));
  if (tab === CURRENT) every(15_000, signal, () => Promise.all(groups.map(({ list }) => list.reload())));

  /** @param {Game} game */
  const tile = (game) => h('a.card.game', { href: address('squares/game', game.gameId) }, scoreboard(game));
  const nothing = () =>
    tab === PAST
      ? empty('🏈', 'No games have finished yet')
      : empty(
          '🏈',
          'No games on the schedule',
          'Boards open when the operator adds a game.',
          linkButton('Operator’s desk', '#/operator'),
        );

  const content = () => {
    const loading = groups.find(({ list }) => !list.items);
    if (loading) return loading.list.show(() => null, null);
    if (groups.every(({ list }) => list.items?.length === 0)) return h('div.card', null, nothing());
    return groups.map(({ title, list }) =>
      list.show(
        (items) => h('section.stack', null, h('h2', null, title), h('div.games', null, items.map(tile))),
        null,
      ),
    );
  };

  return () => [
    pageHead('Squares', {
      lead: 'Own a square. If its digits end the two teams’ scores when a quarter does, you win.',
      aside: linkButton(
        [icon('wallet'), 'Wallet ', wallet.value && money(wallet.value.balanceCents)],
        '#/squares/wallet/history',
      ),
    }),
    tabs(
      'Games to show',
      [
        ['On now and next', CURRENT],
        ['Past games', PAST],
      ],
      tab,
    ),
    content(),
  ];
}
