/** What an operator's change will do to players' money, said before it is made. */
/** @import { Board, Game, Period, Score } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { paginate } from '../../client/src/index.js';
import { parlor } from '../connection.js';
import { PERIODS, PERIOD_NAMES, boardName, hasKickedOff, scoreAt } from '../squares/score.js';
import { isPast } from '../state/clock.js';
import { h } from '../ui/dom.js';
import { isolated, listed, money, plural, total } from '../ui/format.js';

/** Each board whose players are named costs a request. */
const BOARDS_NAMED = 5;
const PLAYERS_NAMED = 5;

/** @type {(board: Board) => boolean} */
const isUnsettled = ({ status }) => ['open', 'full', 'active'].includes(status);

/** @type {(board: Board) => boolean} */
const isSoldOut = ({ selected_indexes: sold }) => sold.length === 100;

/** @param {Board} board */
function held({ priceCents, selected_indexes: sold, winners, prizes }) {
  const paid = total(PERIODS.map((period) => (winners[period] ? prizes[period] : 0)));
  return priceCents === 0 ? 0 : priceCents * sold.length - paid;
}

/** @param {Board[]} boards */
const squaresOf = (boards) =>
  Promise.all(boards.slice(0, BOARDS_NAMED).map(({ boardId }) => parlor.squares.soldSquares(boardId)));

/**
 * Such as "$12.00 goes back to Ann and Bo."
 * @param {Board[]} boards
 */
export async function refunds(boards) {
  const holding = boards.filter((board) => held(board) > 0);
  if (holding.length === 0) return 'No money is refunded, since none is held.';
  const owners = new Map(
    (await squaresOf(holding)).flat().map((square) => [square.userID, square.displayName]),
  );
  const names = [...owners.values()].slice(0, PLAYERS_NAMED).map(isolated);
  if (owners.size > PLAYERS_NAMED || holding.length > BOARDS_NAMED) names.push('others');
  return `${money(total(holding.map(held)))} goes back to ${listed(names)}.`;
}

/**
 * @param {Board[]} boards Sold out, and not yet settled.
 * @param {Score} score
 */
async function payouts(boards, score) {
  /** @type {(board: Board, period: Period) => boolean} */
  const pays = (board, period) => !board.winners[period] && scoreAt(score, period) !== null;
  const paying = boards.filter((board) => PERIODS.some((period) => pays(board, period)));
  if (paying.length === 0) return [];
  const amount = total(
    paying.flatMap((board) => PERIODS.map((period) => (pays(board, period) ? board.prizes[period] : 0))),
  );
  const named = (await squaresOf(paying)).map((squares, place) => {
    const board = paying[place];
    const prizes = PERIODS.filter((period) => pays(board, period)).map((period) => {
      const points = scoreAt(score, period) ?? [];
      const [away, home] = points.map((sum) => sum % 10);
      const winning = [`${away}${home}`, board.payReversed && `${home}${away}`];
      const winners = squares.filter(({ square }) => square && winning.includes(square));
      const names = listed([...new Set(winners.map(({ displayName }) => isolated(displayName)))]);
      return `${PERIOD_NAMES[period]}, ${points.join('–')}: ${money(board.prizes[period])}${names && ` to ${names}`}.`;
    });
    return [h('strong', null, boardName(board)), prizes.map((prize) => [h('br'), ' ', prize])];
  });
  const rest = paying.length - named.length;
  return [
    `In two minutes ${money(amount)} is paid out, for good.`,
    ...named,
    rest > 0 && `And ${plural(rest, 'more board')}.`,
  ];
}

/**
 * @param {Game} game As it stands.
 * @param {Score} score
 * @returns {Promise<Child[]>} Nothing if the change moves no money and can be undone.
 */
export async function scoreConsequences(game, score) {
  /** @type {Board[]} */
  const boards = [];
  for await (const board of paginate((page) => parlor.squares.boards(game.gameId, page))) boards.push(board);
  const unsettled = boards.filter(isUnsettled);
  if (score.status === 'cancelled') {
    const hasPaid = boards.some(({ winners }) => winners.q1);
    return [
      await refunds(unsettled),
      hasPaid && 'Prizes that are already paid stay paid.',
      'A cancelled game cannot be reopened.',
    ];
  }
  const kicksOff =
    score.status === 'scheduled'
      ? score.startTime
        ? isPast(score.startTime)
        : hasKickedOff({ ...game, status: 'scheduled' })
      : score.status !== 'postponed';
  const unfilled = kicksOff ? unsettled.filter((board) => !isSoldOut(board)) : [];
  const corrected = PERIODS.filter(
    (period) =>
      boards.some(({ winners }) => winners[period]) &&
      `${scoreAt(game, period)}` !== `${scoreAt(score, period)}`,
  );
  return [
    unfilled.length > 0 &&
      `This starts the game, which at once closes ${plural(unfilled.length, 'unfilled board')} for good. ${await refunds(unfilled)}`,
    ...(await payouts(unsettled.filter(isSoldOut), score)),
    corrected.length > 0 &&
      `This changes a score that has been paid (${listed(corrected.map((period) => PERIOD_NAMES[period]))}). No money moves, and the game is marked as disputed.`,
  ].filter(Boolean);
}
