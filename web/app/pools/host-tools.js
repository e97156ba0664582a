/** @import { Game, Pool, Score } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { parlor } from '../connection.js';
import { scoreForm } from '../squares/score-form.js';
import { PERIODS, PERIOD_NAMES, scoreAt } from '../squares/score.js';
import { isPast } from '../state/clock.js';
import { POOLS } from '../state/pools.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm, paragraphs, toast } from '../ui/feedback.js';
import { listed, money, plural, total } from '../ui/format.js';
import { card, linkButton } from '../ui/widgets.js';

/** @param {Pool} pool */
function drawWarning({ squares, unsold }) {
  const empty = plural(100 - squares.length, 'empty square');
  const fate = unsold === 'deal' ? `The ${empty} will be dealt out, free.` : `That leaves ${empty}.`;
  return `After the draw, nobody can take or release a square. ${squares.length < 100 ? fate : ''}`.trim();
}

/** @type {(pool: Pool, game: Game, score: Score) => Child[]} */
function scoreWarnings(pool, game, score) {
  const { status, startTime } = score;
  const kicksOff =
    status === 'live' || status === 'final' || (status === 'scheduled' && startTime && isPast(startTime));
  const corrected = PERIODS.filter(
    (period) => pool.winners[period] && `${scoreAt(game, period)}` !== `${scoreAt(score, period)}`,
  ).map((period) => PERIOD_NAMES[period]);
  return [
    pool.status === 'open' &&
      kicksOff &&
      (pool.squares.length > 0
        ? `This starts the game, and so draws the numbers. ${drawWarning(pool)}`
        : 'This starts the game while nobody has a square, which cancels the pool for good.'),
    corrected.length > 0 &&
      `This corrects a score that has counted (${listed(corrected)}). Its winner may change, and everyone sees that.`,
  ].filter(Boolean);
}

/**
 * What only the host can do, besides entering squares and ticking off payments.
 * @param {() => Pool} latest
 */
export function hostTools(latest) {
  const acting = action({ changes: [POOLS] });
  const scoring = scoreForm({
    statuses: ['scheduled', 'live', 'final', 'postponed'],
    changes: [POOLS],
    reread: async () => (await parlor.pools.get(latest().poolId)).game,
    consequences: (game, score) => scoreWarnings(latest(), game, score),
    send: ({ etag }, score) => parlor.pools.setScore(latest().poolId, score, { etag }),
    badKickOff: 'Kick-off must be within a year, and at least a week before the pool expires.',
    footer: () => h('p.muted.small', null, 'A completed period counts at once. You can correct it later.'),
  });
  const isOpen = () => latest()?.status === 'open';
  const isRunning = () => isOpen() || latest()?.status === 'drawn';

  const draw = async () => {
    if (await confirm('Draw the numbers now?', paragraphs(drawWarning(latest())), 'Draw them', isOpen))
      await parlor.pools.draw(latest().poolId);
  };

  const replaceLink = async () => {
    const warning = paragraphs(
      'The old link stops working. Those who hold squares keep them, and find it among their pools.',
    );
    if (!(await confirm('Replace the link?', warning, 'Replace it'))) return;
    await parlor.pools.replaceCode(latest().code ?? latest().poolId);
    toast('The pool has a new link.');
  };

  const cancel = async () => {
    const collected = total(latest().people.map(({ paidCents }) => paidCents));
    const warning = paragraphs(
      'It ends for everyone, for good. Nobody owes or wins anything, even for a period that is decided.',
      collected > 0 && `You have marked ${money(collected)} as paid, which is yours to give back.`,
    );
    if (await confirm('Cancel this pool?', warning, 'Cancel it', isRunning))
      await parlor.pools.cancel(latest().poolId);
  };

  return () => {
    const { isHost, ownGame, status, game, squares, locked, poolId } = latest();
    if (!isHost) return null;
    return [
      ownGame && status !== 'cancelled' && card('Keep the score', scoring(game)),
      card(
        'Hosting',
        h(
          'div.cluster.even',
          null,
          isOpen() && acting.button('Draw the numbers', draw, { disabled: squares.length === 0 }),
          isOpen() &&
            acting.button(locked ? 'Unlock picks' : 'Lock picks', () => parlor.pools.lock(poolId, !locked)),
          acting.button('Replace the link', replaceLink),
          linkButton('Use another device', '#/device'),
          isRunning() && acting.button('Cancel the pool', cancel, { class: 'warning' }),
        ),
        acting.problem(),
        h(
          'p.muted.small',
          null,
          'Clearing this browser’s site data loses the pool, unless you have a passkey or another device.',
        ),
      ),
    ];
  };
}
