/** A game whose score changed after it had paid: who has the money, who should, and putting that right. */
/** @import { DisputedBoard, DisputedPeriod, Game, Payment, Points, Resolution } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { paginate } from '../../client/src/index.js';
import { dispute } from '../squares/records.js';
import { PERIOD_NAMES, boardName } from '../squares/score.js';
import { account } from '../state/console.js';
import { admin, may } from '../state/operator.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { checkbox } from '../ui/fields.js';
import { moment, money, plural, total } from '../ui/format.js';
import { showList } from '../ui/remote.js';
import { badge, banner, card, name, row, rows, stat } from '../ui/widgets.js';
import { joined, link, none, playerLink } from './links.js';
import { askOperator, reasonField, reasonIn } from './task.js';

const PLAYERS_NAMED = 5;

/** @type {(points: Points) => string} */
const score = ({ away, home }) => `${away}–${home}`;

/** @type {(payments: Payment[]) => number} */
const sum = (payments) => total(payments.map(({ amountCents }) => amountCents));

/** @type {(period: DisputedPeriod) => boolean} */
const hasChanged = ({ scorePaid, scoreNow, corrected }) =>
  corrected || !scoreNow || score(scorePaid) !== score(scoreNow);

/** @param {string} gameId */
export function disputeCard(gameId) {
  const preparing = action();

  /** @param {Game} game */
  return (game) => {
    const { resolution = null, items = [] } = dispute(gameId).value ?? {};
    if (!game.disputed && !resolution && !items.some(({ periods }) => periods.some(({ wrong }) => wrong)))
      return null;
    const isRunning = resolution?.finishedAt === null;
    return card(
      'Dispute',
      game.disputed &&
        !isRunning &&
        banner(
          'gold',
          'The score changed after a prize was paid. No money moves until an admin resolves this.',
          may('manage') &&
            preparing.button('Resolve the dispute', () => resolve(gameId), { class: 'primary' }),
        ),
      preparing.problem(),
      resolution ? outcome(resolution) : !game.disputed && none('It was closed with no money moved.'),
      showList(dispute(gameId), (boards) => boards.map(periodsOf), none('No board has paid.')),
    );
  };
}

/** @param {DisputedBoard} board */
function periodsOf({ boardId, periods }) {
  /** @type {(label: string, payments: Payment[]) => Child} */
  const side = (label, payments) =>
    h(
      'div',
      null,
      h('dt.muted.small', null, label),
      payments.length === 0 && h('dd', null, 'Nobody'),
      payments.map((payment) =>
        h('dd', null, h('strong.figure', null, money(payment.amountCents)), ' to ', playerLink(payment)),
      ),
    );
  return periods
    .filter(hasChanged)
    .map(({ period, scorePaid, scoreNow, wrong, corrected, resolved, paid, shouldHaveBeen }) =>
      h(
        'div.disputed',
        null,
        h(
          'h3.cluster',
          null,
          link('board', boardId, boardName({ boardId })),
          PERIOD_NAMES[period],
          wrong
            ? resolved
              ? badge('Resolved, left as paid')
              : badge('Wrong winner', 'bad')
            : badge(!scoreNow ? 'Not over yet' : corrected ? 'Corrected' : 'Same winner'),
        ),
        h(
          'dl.fields',
          null,
          side(corrected ? 'Paid, after the correction' : `Paid on ${score(scorePaid)}`, paid),
          scoreNow &&
            side(`${resolved ? 'Would have been due' : 'Due'} on ${score(scoreNow)}`, shouldHaveBeen),
        ),
      ),
    );
}

/** @param {Resolution} resolution */
function outcome({ finishedAt, boards, boardsDone, changes, unrecovered, ...cents }) {
  const changed = changes.map(
    ({ period, was, now }) => `${PERIOD_NAMES[period]} from ${score(was)} to ${score(now)}`,
  );
  return [
    finishedAt
      ? banner('good', [`Resolved on ${moment(finishedAt)}. `, joined(changed, '; ')])
      : banner(
          'gold',
          `Being resolved: ${boardsDone} of ${plural(boards, 'board')} done. It finishes by itself.`,
        ),
    h(
      'dl.stats.wraps',
      null,
      stat('Paid', money(cents.paidCents)),
      stat('Taken back', money(cents.takenBackCents)),
      stat('Not recovered', money(cents.unrecoveredCents)),
      stat('Not paid', money(cents.unpaidCents)),
    ),
    rows(
      unrecovered.map((kept) =>
        row({
          title: [playerLink(kept), ` keeps ${money(kept.amountCents)}`],
          detail: `${boardName(kept)} · ${PERIOD_NAMES[kept.period]}`,
        }),
      ),
    ),
  ];
}

/**
 * What each player is owed, and what each has too much of, over every board. Largest first.
 * @param {DisputedPeriod[]} periods
 * @param {'paid' | 'shouldHaveBeen'} side
 */
function excess(periods, side) {
  /** @type {Map<string, Payment>} */
  const players = new Map();
  for (const period of periods) {
    const other = period[side === 'paid' ? 'shouldHaveBeen' : 'paid'];
    for (const payment of period[side]) {
      const more = payment.amountCents - sum(other.filter(({ uid }) => uid === payment.uid));
      if (more > 0)
        players.set(payment.uid, {
          ...payment,
          amountCents: more + (players.get(payment.uid)?.amountCents ?? 0),
        });
    }
  }
  return [...players.values()].sort((a, b) => b.amountCents - a.amountCents);
}

/** @type {(payments: Payment[], sentence: (payment: Payment) => Child) => Child[]} */
function spelledOut(payments, sentence) {
  const rest = payments.slice(PLAYERS_NAMED);
  return [
    ...payments.slice(0, PLAYERS_NAMED).map(sentence),
    rest.length > 0 && `Likewise ${money(sum(rest))} for ${plural(rest.length, 'more player')}.`,
  ];
}

/** @param {Payment} payment */
function takingBack({ uid, displayName, amountCents }) {
  const balance = account(uid).value?.balanceCents ?? Infinity;
  const short =
    balance < amountCents && ` They have only ${money(balance)} now, and keep what cannot be taken.`;
  return [`${money(amountCents)} is taken back from `, name(displayName), '.', short];
}

/** @param {string} gameId */
async function resolve(gameId) {
  /** @type {string | undefined} The first page's, so that a score that changes during the reading is refused too. */
  let version;
  /** @type {DisputedPeriod[]} */
  const wrong = [];
  const boards = paginate(async (page) => {
    const read = await admin.dispute(gameId, page);
    version ??= read.version;
    return read;
  });
  for await (const { periods } of boards)
    wrong.push(...periods.filter((period) => period.wrong && !period.resolved));
  const [owed, overpaid] = [excess(wrong, 'shouldHaveBeen'), excess(wrong, 'paid')];

  askOperator('Resolve this dispute?', {
    inputs: () => [
      wrong.length > 0 && [
        checkbox('Pay the right owners', 'pay', true),
        checkbox('Take back from the wrong ones', 'takeBack', true),
      ],
      reasonField(),
    ],
    consequences: ({ pay, takeBack }) => [
      ...spelledOut(owed, ({ displayName, amountCents }) =>
        pay
          ? [`${money(amountCents)} goes to `, name(displayName), '.']
          : [name(displayName), ` is not paid ${money(amountCents)}.`],
      ),
      ...spelledOut(overpaid, (payment) =>
        takeBack ? takingBack(payment) : [name(payment.displayName), ` keeps ${money(payment.amountCents)}.`],
      ),
      owed.length + overpaid.length === 0 && 'Nobody is owed anything on the score as it stands.',
      'A dispute is resolved once, and that cannot be undone.',
    ],
    verb: ({ pay, takeBack }) => (pay || takeBack ? 'Correct the payouts' : 'Mark as resolved'),
    refusals: {
      ABORTED:
        'Nothing was done: someone else has resolved this differently, or the score has changed again. Go back and look.',
      FAILED_PRECONDITION: 'This game is no longer disputed.',
      UNAVAILABLE:
        'It has not finished yet. Once it has begun it finishes by itself, and sending it again is safe.',
    },
    async submit(fields) {
      const remedy = { pay: 'pay' in fields, takeBack: 'takeBack' in fields, version };
      await admin.resolveDispute(gameId, { ...remedy, ...reasonIn(fields) });
      return 'The dispute is resolved.';
    },
  });
}
