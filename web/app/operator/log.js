/** @import { LogLine } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { address, go } from '../shell/navigation.js';
import { log, operators } from '../state/console.js';
import { may } from '../state/operator.js';
import { consoleParts } from '../state/parts.js';
import { h } from '../ui/dom.js';
import { select } from '../ui/fields.js';
import { instant, lasting, money, signed } from '../ui/format.js';
import { showRows } from '../ui/remote.js';
import { card, empty, name, narrow, pageHead, plainCard, row } from '../ui/widgets.js';
import { gated } from './gate.js';
import { link, none, playerById } from './links.js';

/** @type {Record<string, ((id: string) => Child) | undefined>} */
const SUBJECTS = {
  player: playerById,
  report: (id) => link('report', id, 'a report'),
};

/** @type {Record<string, ((subject: Child, details: any) => Child) | undefined>} What follows the operator's name. */
const ACTIONS = {
  'player.suspend': (player, { until }) => ['suspended ', player, ` ${lasting(until)}`],
  'player.unsuspend': (player) => ['lifted the suspension of ', player],
  'player.rename': (player, { locked }) => [`set${locked ? ' and locked' : ''} the name of `, player],
  'player.adjust_balance': (player, { amountCents, reference }) => [
    'adjusted the balance of ',
    player,
    ` by ${signed(amountCents, money)} (`,
    name(reference),
    ')',
  ],
  'player.adjust_rating': (player, { amount, game = 'sudoku' }) => [
    `adjusted the ${game === 'sudoku' ? '' : `${game} `}rating of `,
    player,
    ` by ${signed(amount)}`,
  ],
  'match.annul': (subject, { game, amount }) =>
    amount === undefined
      ? [`annulled the ${game} match `, subject]
      : [`annulled a ${game} match of `, subject, `, which moved their rating by ${signed(amount)}`],
  'player.import': (player, { others }) => ['imported ', player, others ? ` and ${others.length} more` : ''],
  'player.delete': (player) => ['deleted the account of ', player],
  'report.close': (report, { outcome }) => [outcome === 'dismissed' ? 'dismissed ' : 'acted on ', report],
  'operator.revoke': (operator) => ['revoked ', operator],
  'stack.check': () => 'checked the stack',
};

/** @param {LogLine} line */
function logRow({ operator, role, action, subjectType, subject, reason, details, timestamp }) {
  /** @type {typeof SUBJECTS} */
  const subjects = Object.assign({}, SUBJECTS, ...consoleParts().map((part) => part.logSubjects));
  /** @type {typeof ACTIONS} */
  const actions = Object.assign({}, ACTIONS, ...consoleParts().map((part) => part.logActions));
  const about = subjects[subjectType]?.(subject) ?? name(subject);
  return row({
    class: 'sentence',
    title: [
      link('log', operator, name(operator)),
      ' ',
      actions[action]?.(about, details) ?? [`${action} `, about],
    ],
    detail: [
      reason && h('q', null, name(reason)),
      h('span.row-note', null, `${instant(timestamp)} · ${role}`),
    ],
  });
}

/** @param {string} subject The id of a player, a game, a board or a pool. */
export const logCard = (subject) =>
  card('Log', showRows(log({ subject }), logRow, none('No operator has changed anything here.')));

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
  return narrow(
    pageHead('Log', {
      lead: 'Every change by an operator, newest first.',
      aside: h('div', { key: `${choices}` }, filter),
    }),
    plainCard(
      showRows(log(operator ? { operator } : {}), logRow, empty('📜', 'Nothing has been changed yet')),
    ),
  );
});
