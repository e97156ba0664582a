/** @import { Board } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { address } from '../shell/router.js';
import { boardSummary } from '../squares/game.js';
import { PERIODS, PERIOD_NAMES, matchup } from '../squares/score.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm, toast } from '../ui/feedback.js';
import { checkbox, field } from '../ui/fields.js';
import { remote, remoteList } from '../ui/remote.js';
import { banner, button, card, empty, pageHead, row, rows } from '../ui/widgets.js';
import { hundredths } from './entry.js';
import { gated, lockButton } from './gate.js';
import { scoreForm } from './score-form.js';

export default gated((operator, { id }) => {
  const game = remote(() => parlor.squares.game(id));
  const boards = remoteList((page) => parlor.squares.boards(id, page));
  const score = scoreForm(operator, () => Promise.all([game.reload(), boards.reload()]));
  const [creating, cancelling, resolving] = [action(), action(), action()];

  /** @param {Record<string, string>} fields */
  const create = async (fields) => {
    const priceCents = hundredths(fields.price, 'The price');
    const [q1, q2, q3, final] = PERIODS.map((period) => hundredths(fields[period], 'Each share'));
    await operator.admin.createBoard({
      gameId: id,
      priceCents,
      ...(priceCents === 0
        ? { prizeCents: hundredths(fields.prize, 'The prize pool'), guestsAllowed: 'guestsAllowed' in fields }
        : { rakeBps: hundredths(fields.rake, 'The rake'), autoRenew: 'autoRenew' in fields }),
      payoutBps: { q1, q2, q3, final },
      payReversed: 'payReversed' in fields,
    });
    toast('The board is open.');
    await boards.reload();
  };

  /** @param {Board} board */
  const cancel = async ({ boardId }) => {
    if (
      !(await confirm(
        'Cancel this board?',
        'Whatever it still holds is refunded. This is final.',
        'Cancel and refund',
      ))
    )
      return;
    await cancelling.run(() => operator.admin.cancelBoard(boardId).then(boards.reload));
  };

  /** @param {Board} board */
  const line = (board) => {
    const { title, detail, end } = boardSummary(board);
    const settled = board.status === 'closed' || board.refundReason !== null;
    return row({
      title: h('a', { href: address('squares/board', board.boardId) }, title),
      detail,
      end: [
        end,
        !settled &&
          button('Cancel', () => cancel(board), {
            class: 'quiet',
            'aria-label': `Cancel the board: ${title}`,
          }),
      ],
    });
  };

  let free = false;
  const oninput = (/** @type {Event} */ event) =>
    (free = parseFloat(/** @type {HTMLInputElement} */ (event.target).value) === 0);
  /** @type {(label: string, name: string, value: string, props?: object) => import('../ui/dom.js').Child} */
  const decimal = (label, name, value, props) =>
    field(label, { name, value, key: name, inputmode: 'decimal', ...props });

  const newBoard = () =>
    creating.form(
      create,
      h(
        'div.fields',
        null,
        decimal('Price in dollars, 0 for free', 'price', '1.00', { oninput }),
        free ? decimal('Prize pool in dollars', 'prize', '100') : decimal('Rake in percent', 'rake', '0'),
      ),
      h(
        'div.fields.quarters',
        null,
        PERIODS.map((period) => decimal(`${PERIOD_NAMES[period]} %`, period, '25')),
      ),
      checkbox('Reversed digits share each prize', 'payReversed'),
      free && checkbox('Guests may enter', 'guestsAllowed'),
      !free && checkbox('Open another when it fills', 'autoRenew'),
      creating.submit('Open the board'),
    );

  const resolve = () => operator.admin.resolveDispute(id).then(game.reload);

  return () => [
    pageHead(game.value ? matchup(game.value) : 'Game', {
      back: ['Operator’s desk', '#/operator'],
      aside: lockButton(),
    }),
    game.value?.disputed &&
      banner(
        'gold',
        'The score changed after a prize was paid. No money has moved; adjust wallets if you need to.',
        resolving.button('Mark as resolved', resolve),
      ),
    resolving.problem(),
    game.show((value) =>
      h(
        'div.columns',
        null,
        card('Score', score(value)),
        h(
          'div.stack',
          null,
          card(
            'Boards',
            boards.show((items) => rows(items.map(line)), empty('🎟️', 'No boards yet')),
            cancelling.problem(),
          ),
          ['scheduled', 'postponed'].includes(value.status) && card('New board', newBoard()),
        ),
      ),
    ),
  ];
});
