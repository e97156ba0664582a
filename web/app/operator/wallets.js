/** @import { Parlor, Player, Transaction } from '../../client/src/index.js' */
import { me } from '../account/player.js';
import { transactionRow } from '../squares/wallet.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { field } from '../ui/fields.js';
import { money } from '../ui/format.js';
import { banner, card, name, rows } from '../ui/widgets.js';
import { hundredths } from './entry.js';

/**
 * Looking a player up, and crediting or debiting them.
 * @param {Parlor} operator
 */
export function wallets(operator) {
  const [finding, adjusting] = [action(), action()];
  /** @type {{player: Player & {balanceCents: number}, ledger: Transaction[]} | undefined} */
  let found;

  /** @param {string} uid */
  const find = async (uid) => {
    const [player, { items }] = await Promise.all([
      operator.admin.user(uid),
      operator.admin.userTransactions(uid, { limit: 5 }),
    ]);
    found = { player, ledger: items };
  };

  /** @param {NonNullable<typeof found>} account */
  const adjustment = ({ player, ledger }) => [
    banner('info', [name(player.displayName), ` has ${money(player.balanceCents)}.`]),
    adjusting.form(
      async ({ amount, reference }, form) => {
        await operator.admin.adjustBalance(player.uid, {
          amountCents: hundredths(amount, 'The amount'),
          reference,
        });
        await find(player.uid);
        form.reset();
      },
      h(
        'div.fields',
        null,
        field('Amount in dollars', { name: 'amount', placeholder: '25 or -10.50' }),
        field('Reference', { name: 'reference' }),
      ),
      h('p.muted.small', null, 'A reference, such as a receipt number, is applied only once.'),
      adjusting.submit('Adjust the balance'),
    ),
    rows(ledger.map(transactionRow)),
  ];

  return () =>
    card(
      'Wallets',
      finding.form(
        ({ uid }) => {
          found = undefined;
          return find(uid.trim());
        },
        h(
          'div.inline-form',
          null,
          field('Player id', { name: 'uid', value: me().uid }),
          finding.submit('Look up', ''),
        ),
      ),
      found && adjustment(found),
    );
}
