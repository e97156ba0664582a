/** @import { Game, GameStatus } from '../../client/src/index.js' */
import { passkeyOffer } from '../account/passkeys.js';
import { poolsCard } from '../pools/list.js';
import { address } from '../shell/navigation.js';
import { isOffered } from '../state/deployment.js';
import { games, wallet } from '../state/squares.js';
import { h } from '../ui/dom.js';
import { money } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { show } from '../ui/remote.js';
import { button, empty, linkButton, pageHead, plainCard, switchedOff, tabs } from '../ui/widgets.js';
import { hasKickedOff, scoreboard } from './score.js';

const [CURRENT, PAST] = ['#/squares', '#/squares/games/past'];

/**
 * Each is a title, the status to list, and which of those games belong under it.
 * @type {Record<string, [string, GameStatus, ((game: Game) => boolean)?][]>}
 */
const GROUPS = {
  [CURRENT]: [
    ['Live now', 'live'],
    ['Kicked off', 'scheduled', hasKickedOff],
    ['Upcoming', 'scheduled', (game) => !hasKickedOff(game)],
    ['Postponed', 'postponed'],
  ],
  [PAST]: [
    ['Finished', 'final'],
    ['Cancelled', 'cancelled'],
  ],
};

/** @type {import('../shell/navigation.js').Page} */
export default function gamesPage({ id }) {
  const tab = id === 'past' ? PAST : CURRENT;

  /** @param {Game} game */
  const tile = (game) => h('a.card.game', { href: address('squares/game', game.gameId) }, scoreboard(game));
  const nothing = () =>
    tab === PAST
      ? empty('🏈', 'No games have finished yet')
      : empty(
          '🏈',
          'No games on the schedule',
          'Boards open when the operator adds a game.',
          linkButton('Operator’s console', '#/operator/games'),
        );

  const content = () => {
    const groups = GROUPS[tab].map(([title, status, belongs = () => true]) => {
      const list = games({ status, order: tab === PAST ? 'newest' : undefined });
      return { title, list, items: list.value?.items.filter(belongs) };
    });
    const loading = groups.find(({ items }) => !items);
    if (loading) return show(loading.list, () => null);
    if (groups.every(({ items }) => items?.length === 0)) return plainCard(nothing());
    return groups.map(({ title, list, items = [] }) => {
      const endsTheList = list.known?.hasMore && items.at(-1) === list.known.items.at(-1);
      return (
        items.length > 0 &&
        h(
          'section.stack',
          null,
          h('h2', null, title),
          h('div.games', null, items.map(tile)),
          endsTheList && button('Show more', list.more, { class: 'quiet' }),
        )
      );
    });
  };

  const balance = () => {
    const known = wallet().value;
    return known && money(known.balanceCents);
  };

  return () => [
    pageHead('Squares', {
      lead: 'Own a square. If its digits end the two teams’ scores when a quarter does, you win.',
      aside: linkButton([icon('wallet'), 'Wallet ', balance()], '#/squares/wallet/history'),
    }),
    Boolean(wallet().value?.balanceCents) && passkeyOffer('your balance'),
    poolsCard(),
    isOffered('squares')
      ? [
          tabs(
            'Games to show',
            [
              ['On now and next', CURRENT],
              ['Past games', PAST],
            ],
            tab,
          ),
          content(),
        ]
      : switchedOff('Squares', linkButton('Your squares', '#/squares/wallet/squares')),
  ];
}
