/** @import { Period, Pool } from '../../client/src/index.js' */
import { verifyPoolDraw } from '../../client/src/index.js';
import { passkeyOffer } from '../account/passkeys.js';
import { address } from '../shell/navigation.js';
import { drawCheck } from '../squares/draw.js';
import { gridView } from '../squares/grid.js';
import { kickOff, matchup } from '../squares/score.js';
import { h } from '../ui/dom.js';
import { moment } from '../ui/format.js';
import { segments } from '../ui/fields.js';
import { gridCursor } from '../ui/grid.js';
import { shareLink } from '../ui/share.js';
import { banner, button, card, linkButton, name, pageHead } from '../ui/widgets.js';
import { hostTools } from './host-tools.js';
import { muteControl } from './mute.js';
import { openedPool } from './opened.js';
import { printedNumbers, printedScore, printedTotals } from './paper.js';
import { peopleCard } from './people.js';
import { picker } from './picker.js';
import { reportButton } from './report.js';
import { prizesCard, scoreCard } from './results.js';
import { poolSheet } from './sheet.js';
import { NO_MONEY, poolStatus, price } from './terms.js';

/** @type {Partial<Record<Pool['status'], string>>} For someone who has the link and no square. */
const WELCOMES = {
  open: 'Choose your squares on the grid. All that you need is a name.',
  drawn: 'The numbers are drawn, so it is too late to pick. You can still watch.',
};

/** @type {[Period, string][]} */
const PERIOD_TABS = [
  ['q1', 'Q1'],
  ['q2', 'Half'],
  ['q3', 'Q3'],
  ['final', 'Final'],
];

/** How long after kick-off a game should be over. The host is reminded then. */
const GAME_MS = 6 * 3_600_000;

/** @param {Pool} pool What it waits for, where that is not plain. */
function waitsFor({ status, isHost, hostUid, locked, squares, ownGame, game, serverTime }) {
  if (status === 'open' && squares.length === 100) {
    return isHost
      ? 'Every square is taken. Check who is in, and then draw the numbers. Otherwise kick-off draws them.'
      : 'Every square is taken. The numbers are drawn when the host says, or at kick-off.';
  }
  if (status === 'open' && locked) return 'Picks are locked, so only the host can change squares.';
  if (status !== 'drawn' || !ownGame) return null;
  if (!hostUid) return 'The host has left, so no more scores will come. What has been won stands.';
  if (Date.parse(serverTime) < Date.parse(game.startTime) + GAME_MS) return null;
  return isHost
    ? 'This pool has no final score yet. Under Keep the score, enter it and choose “The game is over”.'
    : 'The host has yet to enter the final score.';
}

/** @type {import('../shell/navigation.js').Page} */
export default function poolPage({ id }) {
  const opened = openedPool('pools', id);
  const [picks, people, hosting] = [picker(), peopleCard(), hostTools(opened.latest)];
  const draw = drawCheck('pool', 'when the host says, or at kick-off');
  const cursor = gridCursor(10);
  const mute = muteControl();
  /** @type {{period: Period, during: Period} | undefined} Whose numbers the viewer chose. It lasts until the game moves on. */
  let chosen;

  /** @param {Pool} pool */
  const grid = (pool) => {
    const period = chosen?.during === pool.period ? chosen.period : pool.period;
    /** @param {Period} period */
    const choose = (period) => (chosen = { period, during: pool.period });
    return gridView(
      poolSheet(pool, { picks: picks.onGrid(pool), you: pool.you, period }),
      cursor,
      pool.numbersByPeriod &&
        h('div', { key: pool.period }, segments('Numbers for', PERIOD_TABS, period, choose)),
    );
  };

  /** @param {Pool} pool */
  const view = (pool) => {
    const { status, game, note, url } = pool;
    const invite = url && shareLink(url, `Pick your squares in ${pool.name}`);
    // A new host's next step is to send the link.
    const invitesFirst = pool.isHost && status === 'open';
    const waiting = waitsFor(pool);
    const isTheirs = status !== 'cancelled' && (pool.isHost || Boolean(pool.you));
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
      printedScore(pool),
      status === 'cancelled' &&
        banner(
          'gold',
          'This pool is cancelled. Nobody owes or wins anything, and what was paid is due back.',
        ),
      waiting && h('div.awaited', null, banner('gold', waiting)),
      note && h('p.note', null, name(note)),
      !pool.isHost && !pool.you && !waiting && WELCOMES[status] && h('p.welcome', null, WELCOMES[status]),
      invitesFirst && h('div.card.invitation', null, invite),
      h(
        'div.beside-grid',
        null,
        grid(pool),
        h(
          'div.stack',
          null,
          picks.view(pool),
          isTheirs && passkeyOffer(pool.isHost ? 'this pool' : 'your squares'),
          scoreCard(pool),
          prizesCard(pool),
          printedNumbers(pool),
        ),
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

  return () => opened.show((pool) => [view(pool), printedTotals(pool)]);
}
