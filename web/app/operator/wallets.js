/** @import { Account, Transaction } from '../../client/src/index.js' */
import { address, go } from '../shell/navigation.js';
import { account, ledgerOf } from '../state/console.js';
import { admin, may } from '../state/operator.js';
import { consoleWallet } from '../state/parts.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm, paragraphs, toast } from '../ui/feedback.js';
import { field, inlineForm } from '../ui/fields.js';
import { ago, moment, money, signed } from '../ui/format.js';
import { showRows } from '../ui/remote.js';
import { banner, card, name, narrow, pageHead, plainCard, row } from '../ui/widgets.js';
import { signedDollars } from '../ui/entry.js';
import { none } from './links.js';
import { reasonField, reasonIn } from './task.js';

/** @param {Transaction} line */
const ledgerRow = (line) =>
  consoleWallet()?.ledgerRow(line) ??
  row({
    title: line.reference ?? 'A game',
    detail: `${ago(line.timestamp)} · balance ${money(line.balanceCents)}`,
    end: h('strong.figure', null, signed(line.amountCents, money)),
  });

/** A player's balance and ledger, and crediting or debiting them. */
export function walletCard() {
  const adjusting = action({
    changes: ['operator', 'squares'],
    refusals: {
      ALREADY_EXISTS: 'This reference has already been used for this player, with another amount.',
      INSUFFICIENT_BALANCE: 'That would take the balance below $0.00.',
      INVALID_ARGUMENT: 'The reference must have 1 to 200 characters.',
      NOT_FOUND: 'This player has deleted their account.',
    },
  });

  /** @type {(player: Account, fields: Record<string, string>, form: HTMLFormElement) => Promise<void>} */
  const adjust = async ({ uid, displayName }, fields, form) => {
    const amountCents = signedDollars(fields.amount, 'The amount');
    const size = money(Math.abs(amountCents));
    const [verb, change] = amountCents > 0 ? ['Add', `${size} goes to `] : ['Take', `${size} is taken from `];
    const consequence = paragraphs([
      change,
      name(displayName),
      ' (',
      h('code', null, uid),
      '), and stays in their history.',
    ]);
    if (!(await confirm('Adjust this wallet?', consequence, `${verb} ${size}`))) return;
    const [newest] = (await admin.userTransactions(uid, { limit: 1 })).items;
    const line = await admin.adjustBalance(uid, {
      amountCents,
      reference: fields.reference,
      ...reasonIn(fields),
    });
    if (newest && (line.id === newest.id || Date.parse(line.timestamp) < Date.parse(newest.timestamp))) {
      throw new Error(
        `Already applied on ${moment(line.timestamp)}, under this reference. No money has moved this time.`,
      );
    }
    toast('Balance adjusted.');
    form.reset();
  };

  /** @param {Account} player */
  return (player) =>
    card(
      'Wallet',
      banner('info', [name(player.displayName), ` has ${money(player.balanceCents)}.`]),
      may('adjust') &&
        adjusting.form(
          (fields, form) => adjust(player, fields, form),
          h(
            'div.fields',
            null,
            field('Amount in dollars', { name: 'amount', placeholder: '25 or -10.50' }),
            field('Reference', { name: 'reference' }),
          ),
          reasonField(),
          h('p.muted.small', null, 'A reference, such as a receipt number, is applied only once.'),
          adjusting.submit('Adjust the balance'),
        ),
      showRows(ledgerOf(player.uid), ledgerRow, none('No money has moved yet.')),
    );
}

/** A cashier may not search, and is told the id by the payment. */
export function walletLookUp() {
  const finding = action({
    refusals: { NOT_FOUND: 'No player has this id.', INVALID_ARGUMENT: 'That is not a player id.' },
  });

  /** @param {Record<string, string>} fields */
  const find = async (fields) => {
    const player = await admin.user(fields.uid.trim());
    account(player.uid).put(player);
    go(address('operator/player', player.uid));
  };

  return () =>
    narrow(
      pageHead('Wallets', {
        lead: 'A cashier cannot search by name. Players find their id in their profile.',
      }),
      plainCard(
        finding.form(find, inlineForm(field('Player id', { name: 'uid' }), finding.submit('Look up'))),
      ),
    );
}
