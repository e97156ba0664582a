/** @import { LogLine } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { address, go } from '../shell/navigation.js';
import { boardName, total } from '../squares/score.js';
import { log, operators } from '../state/console.js';
import { may } from '../state/operator.js';
import { h } from '../ui/dom.js';
import { select } from '../ui/fields.js';
import { instant, lasting, money, signed } from '../ui/format.js';
import { showList } from '../ui/remote.js';
import { card, empty, name, pageHead, row, rows } from '../ui/widgets.js';
import { gated } from './gate.js';
import { gameById, joined, link, none, playerById } from './links.js';

/** @type {Record<string, ((id: string) => Child) | undefined>} */
const SUBJECTS = {
  player: playerById,
  game: gameById,
  board: (boardId) => link('board', boardId, boardName({ boardId })),
  pool: (id) => link('pool', id, 'a pool'),
  report: (id) => link('report', id, 'a report'),
};

/** @type {(verb: string) => (subject: Child, details: any) => Child} */
const scored =
  (verb) =>
  (game, { status, home, away }) => [
    `${verb} `,
    game,
    ` to ${status}, `,
    h('span.figure', null, `${total(away)}–${total(home)}`),
  ];

/** @type {Record<string, ((subject: Child, details: any) => Child) | undefined>} What follows the operator's name. */
const ACTIONS = {
  'player.suspend': (player, { until }) => ['suspended ', player, ` ${lasting(until)}`],
  'player.unsuspend': (player) => ['lifted the suspension of ', player],
  'player.rename': (player, { locked }) => [`set${locked ? ' and locked' : ''} the name of `, player],
  'player.adjust_rating': (player, { amount, game = 'sudoku' }) => [
    `adjusted the ${game === 'sudoku' ? '' : `${game} `}rating of `,
    player,
    ` by ${signed(amount)}`,
  ],
  'match.annul': (subject, { game, amount }) =>
    amount === undefined
      ? [`annulled the ${game} match `, subject]
      : [`annulled a ${game} match of `, subject, `, which moved their rating by ${signed(amount)}`],
  'player.adjust_balance': (player, { amountCents, reference }) => [
    'adjusted the balance of ',
    player,
    ` by ${signed(amountCents, money)} (`,
    name(reference),
    ')',
  ],
  'player.import': (player, { others }) => ['imported ', player, others ? ` and ${others.length} more` : ''],
  'player.delete': (player) => ['deleted the account of ', player],
  'couple.import': (couple) => ['imported the couple ', couple],
  'game.create': (game) => ['created ', game],
  'game.score': scored('set'),
  'game.scoreboard': scored('sent a scoreboard that set'),
  'game.resolve': (game, { pay, takeBack }) => [
    'resolved the dispute of ',
    game,
    ', ',
    pay || takeBack ? joined([pay && 'paying', takeBack && 'taking back'], ' and ') : 'moving no money',
  ],
  'board.create': (board, { gameId, priceCents }) => [
    'opened ',
    board,
    ' on ',
    gameById(gameId),
    ` at ${money(priceCents)} a square`,
  ],
  'board.cancel': (board) => ['cancelled ', board],
  'board.void_entry': (board, { uid, amountCents }) => [
    'voided an entry of ',
    playerById(uid),
    ' on ',
    board,
    `, refunding ${money(amountCents)}`,
  ],
  'pool.delete': (pool) => ['deleted ', pool],
  'report.close': (report, { outcome }) => [outcome === 'dismissed' ? 'dismissed ' : 'acted on ', report],
  'operator.revoke': (operator) => ['revoked ', operator],
};

/** @param {LogLine} line */
function logRow({ operator, role, action, subjectType, subject, reason, details, timestamp }) {
  const about = SUBJECTS[subjectType]?.(subject) ?? name(subject);
  return row({
    class: 'sentence',
    title: [
      link('log', operator, name(operator)),
      ' ',
      ACTIONS[action]?.(about, details) ?? [`${action} `, about],
    ],
    detail: [
      reason && h('q', null, name(reason)),
      h('span.row-note', null, `${instant(timestamp)} · ${role}`),
    ],
  });
}

/** @param {string} subject The id of a player, a game, a board or a pool. */
export const logCard = (subject) =>
  card(
    'Log',
    showList(
      log({ subject }),
      (items) => rows(items.map(logRow)),
      none('No operator has changed anything here.'),
    ),
  );

export default gated('read', ({ id: operator }) => () => {
  // Only an admin may list the operators. Others can choose among those who wrote lately.
  const names = may('manage')
    ? operators().value?.items.map(({ name }) => name)
    : log({}).value?.items.map((line) => line.operator);
  const choices = [...new Set(['', operator, ...(names ?? [])])].sort();
  const filter = select(
    'Operator',
    'operator',
    choices.map((name) => [name, name || 'Everyone']),
    operator,
    (name) => go(name ? address('operator/log', name) : '#/operator/log'),
  );
  return h(
    'div.narrow.stack',
    null,
    pageHead('Log', {
      lead: 'Every change by an operator, newest first.',
      aside: h('div', { key: `${choices}` }, filter),
    }),
    h(
      'div.card',
      null,
      showList(
        log(operator ? { operator } : {}),
        (items) => rows(items.map(logRow)),
        empty('📜', 'Nothing has been changed yet'),
      ),
    ),
  );
});
