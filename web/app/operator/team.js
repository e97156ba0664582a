/** @import { KnownOperator } from '../../client/src/index.js' */
import { operators } from '../state/console.js';
import { admin, operator } from '../state/operator.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { field, inlineForm } from '../ui/fields.js';
import { isolated, moment } from '../ui/format.js';
import { showRows } from '../ui/remote.js';
import { avatar, badge, button, card, name, narrow, pageHead, plainCard, row } from '../ui/widgets.js';
import { gated } from './gate.js';
import { joined, link, none } from './links.js';
import { askOperator, reasonIn } from './task.js';

/** What the log calls a token that has no name. */
const NAMELESS = 'operator';

export default gated('manage', () => {
  const naming = action();
  return () =>
    narrow(
      pageHead('Team', { lead: 'Everyone who has opened the console or changed something.' }),
      plainCard(showRows(operators(), operatorRow, none('No token with a name has been used yet.'))),
      card(
        'Give access',
        h(
          'p.muted',
          null,
          'Support reads and moderates, and moves no money. A cashier only reads and adjusts balances.',
        ),
        h(
          'code',
          null,
          joined(
            ['parlor token', '--operator', '--name sam', '--role support'].map((part) =>
              h('span.figure', null, part),
            ),
            ' ',
          ),
        ),
      ),
      card(
        'Revoke a name that is not listed',
        naming.form(
          (fields) => revoke(fields.name.trim()),
          inlineForm(field('Operator’s name', { name: 'name' }), naming.submit('Revoke', 'warning')),
        ),
      ),
    );
});

/** @param {KnownOperator} known */
function operatorRow({ name: who, role, firstSeenAt, revokedAt }) {
  const isYou = who === operator().known?.name;
  const props = { class: 'warning', 'aria-label': `Revoke ${who}` };
  return row({
    lead: avatar(who),
    title: link('log', who, name(who)),
    detail: joined([
      role,
      firstSeenAt && `first seen ${moment(firstSeenAt)}`,
      revokedAt && `revoked ${moment(revokedAt)}`,
    ]),
    end: revokedAt
      ? badge('Revoked', 'bad')
      : isYou
        ? badge('You')
        : who !== NAMELESS && button('Revoke', () => revoke(who), props),
  });
}

/** @param {string} who */
function revoke(who) {
  askOperator(`Revoke ${isolated(who)}?`, {
    consequences: () => [
      ['Every token named ', name(who), ' stops working at once, and the name can never be used again.'],
    ],
    verb: 'Revoke for good',
    refusals: {
      FAILED_PRECONDITION: `You cannot revoke your own name, or “${NAMELESS}”.`,
      INVALID_ARGUMENT: 'No token can have that name.',
    },
    submit: (fields) =>
      admin.revokeOperator(who, reasonIn(fields)).then(() => `${isolated(who)} is revoked.`),
  });
}
