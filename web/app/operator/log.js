/** @import { LogLine } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { address, go } from '../shell/navigation.js';
import { log, namedReport, operators } from '../state/console.js';
import { may } from '../state/operator.js';
import { consoleParts } from '../state/parts.js';
import { h } from '../ui/dom.js';
import { select } from '../ui/fields.js';
import { instant, lasting, money, signed } from '../ui/format.js';
import { showRows } from '../ui/remote.js';
import { card, empty, name, narrow, pageHead, plainCard, row } from '../ui/widgets.js';
import { gameName, matchLink } from './games.js';
import { gated } from './gate.js';
import { joined, link, none, playerById } from './links.js';
import { categoryName } from './reports.js';

/** @type {(id: string) => Child} */
function reportById(id) {
  const report = namedReport(id).value;
  if (!report) return link('report', id, 'a report');
  const players = report.players.map(({ uid }) => playerById(uid));
  const title = `a ${report.type} (${categoryName(report.category)})`;
  return [link('report', id, title), ' about ', joined(players, ' and ')];
}

/** @type {(game: string, matchId: string) => Child} */
const matchById = (game, matchId) => [
  `the ${gameName(game)} match `,
  matchLink(game, matchId, h('code', null, matchId)),
];

/** @type {Record<string, ((id: string, details: any) => Child) | undefined>} */
const SUBJECTS = {
  player: playerById,
  report: reportById,
  match: (id, { game }) => matchById(game, id),
};

/** @type {Record<string, ((subject: Child, details: any) => Child) | undefined>} What follows the operator's name. */
const ACTIONS = {
  'player.suspend': (player, { until }) => ['suspended ', player, ` ${lasting(until)}`],
  'player.unsuspend': (player) => ['lifted the suspension of ', player],
  'player.sign_out': (player, { passkeys, unlinked }) => [
    'signed ',
    player,
    ' out everywhere',
    passkeys > 0 && ', and removed their passkeys',
    unlinked && ', and unlinked their outside sign-in',
  ],
  'player.rename': (player, { locked }) => [`set${locked ? ' and locked' : ''} the name of `, player],
  'player.adjust_balance': (player, { amountCents, reference }) => [
    'adjusted the balance of ',
    player,
    ` by ${signed(amountCents, money)} (`,
    name(reference),
    ')',
  ],
  'player.adjust_rating': (player, { amount, reference, game = 'sudoku' }) => [
    `adjusted the ${gameName(game)} rating of `,
    player,
    ` by ${signed(amount)} (`,
    name(reference),
    ')',
  ],
  'match.annul': (subject, { game, matchId, amount }) =>
    matchId
      ? ['annulled ', matchById(game, matchId), ', which moved ', subject, ` by ${signed(amount)}`]
      : ['annulled ', subject],
  'player.import': (player, { others, suspended }) => [
    'imported ',
    player,
    suspended && ' as suspended',
    others && ` and ${others.length} more`,
  ],
  'player.export': (player, { continued }) => [`exported ${continued ? 'more of ' : ''}the data of `, player],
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
  const about = subjects[subjectType]?.(subject, details) ?? name(subject);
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

/** @param {string} subject The id of a player, a match, a game, a board or a pool. */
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
      lead: 'Every change and export by an operator, newest first.',
      aside: h('div', { key: `${choices}` }, filter),
    }),
    plainCard(
      showRows(log(operator ? { operator } : {}), logRow, empty('📜', 'Nothing has been changed yet')),
    ),
  );
});
