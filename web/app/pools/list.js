/** @import { Pool } from '../../client/src/index.js' */
import { address } from '../shell/navigation.js';
import { isOffered } from '../state/deployment.js';
import { myPools } from '../state/pools.js';
import { h } from '../ui/dom.js';
import { showRows } from '../ui/remote.js';
import { badge, empty, linkButton, name, narrow, pageHead, plainCard, row } from '../ui/widgets.js';
import { poolFacts, poolStatus } from './terms.js';

/** @param {Pool} pool */
const line = (pool) =>
  row({
    href: address('pools', pool.code ?? pool.poolId),
    title: [name(pool.name), ' ', pool.isHost && badge('You host')],
    detail: poolFacts(pool),
    end: poolStatus(pool),
  });

const hostButton = () => isOffered('squares') && linkButton('Host a pool', '#/pools/new', 'primary');

/** For the Squares page. It reads nothing, so a visit there runs no more functions for it. */
export const poolsCard = () =>
  h(
    'section.card.page-head.pools-card',
    null,
    h(
      'div',
      null,
      h('h2', null, 'Office pools'),
      h('p.muted', null, 'A private grid for friends. They need only a link.'),
    ),
    h('div.cluster', null, linkButton('Your pools', '#/pools'), hostButton()),
  );

/** @type {import('../shell/navigation.js').Page} */
export default function poolsPage() {
  const none = empty('🎟️', 'No pools yet', 'Those that you host or hold squares in will be here.');
  return () =>
    narrow(
      pageHead('Your pools', { back: ['Squares', '#/squares'], aside: hostButton() }),
      plainCard(showRows(myPools(), line, none)),
    );
}
