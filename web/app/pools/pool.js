/** @import { Pool } from '../../client/src/index.js' */
import { verifyPoolDraw } from '../../client/src/index.js';
import { address } from '../shell/navigation.js';
import { drawCheck } from '../squares/draw.js';
import { gridView } from '../squares/grid.js';
import { kickOff, matchup } from '../squares/score.js';
import { h } from '../ui/dom.js';
import { moment } from '../ui/format.js';
import { gridCursor } from '../ui/grid.js';
import { shareLink } from '../ui/share.js';
import { banner, button, card, linkButton, name, pageHead } from '../ui/widgets.js';
import { hostTools } from './host-tools.js';
import { muteControl } from './mute.js';
import { openedPool } from './opened.js';
import { peopleCard } from './people.js';
import { picker } from './picker.js';
import { reportButton } from './report.js';
import { numbersCard, prizesCard, scoreCard } from './results.js';
import { poolSheet } from './sheet.js';
import { NO_MONEY, poolStatus, price } from './terms.js';

/** @type {Partial<Record<Pool['status'], string>>} For someone who has the link and no square. */
const WELCOMES = {
  open: 'Choose your squares on the grid. All that you need is a name.',
  drawn: 'The numbers are drawn, so it is too late to pick. You can still watch.',
};

/** @type {import('../shell/navigation.js').Page} */
export default function poolPage({ id }) {
  const opened = openedPool('pools', id);
  const [picks, people, hosting] = [picker(), peopleCard(), hostTools(opened.latest)];
  const draw = drawCheck('pool', 'when the pool fills, when the host says, or at kick-off');
  const cursor = gridCursor(10);
  const mute = muteControl();

  /** @param {Pool} pool */
  const view = (pool) => {
    const { status, game, note, url } = pool;
    const invite = url && shareLink(url, `Pick your squares in ${pool.name}`);
    // A new host's next step is to send the link.
    const invitesFirst = pool.isHost && status === 'open';
    return h(
      'div.pool.stack',
      null,
      pageHead(name(pool.name), {
        back: ['Your pools', '#/pools'],
        lead: [
          name(matchup(game)),
          h('span.on-paper', null, ` · ${kickOff(game)}`),
          ` · ${price(pool)} · hosted by `,
          name(pool.hostName),
        ],
        aside: h(
          'div.cluster',
          null,
          poolStatus(pool),
          linkButton('TV view', address('pools/tv', pool.code ?? id)),
          button('Print', () => print()),
        ),
      }),
      status === 'cancelled' && banner('gold', 'This pool is cancelled. Nobody owes or wins anything.'),
      note && h('p.note', null, name(note)),
      !pool.isHost && !pool.you && WELCOMES[status] && h('p.welcome', null, WELCOMES[status]),
      invitesFirst && h('div.card.invitation', null, invite),
      h(
        'div.beside-grid',
        null,
        gridView(poolSheet(pool, { picks: picks.onGrid(pool), you: pool.you }), cursor),
        h('div.stack', null, picks.view(pool), scoreCard(pool), prizesCard(pool), numbersCard(pool)),
      ),
      h(
        'div.columns',
        null,
        h(
          'div.stack',
          null,
          hosting(),
          !invitesFirst && invite && card('Share', invite),
          (pool.drawSeed || status !== 'cancelled') &&
            draw(pool.poolId, pool, (drawCommitment) => verifyPoolDraw({ ...pool, drawCommitment })),
        ),
        people(pool),
      ),
      h(
        'footer.cluster.muted.small',
        null,
        h('p', null, `${NO_MONEY} The pool is kept until ${moment(pool.expiresAt)}.`),
        mute(pool),
        reportButton(pool),
      ),
    );
  };

  return () => opened.show(view);
}
