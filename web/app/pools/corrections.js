/** What a host can put right about the people of a pool. */
/** @import { Pool, PoolPerson } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { NAME_REFUSALS } from '../account/player.js';
import { parlor } from '../connection.js';
import { POOLS } from '../state/pools.js';
import { ask } from '../ui/ask.js';
import { dollars } from '../ui/entry.js';
import { checkbox, field, select } from '../ui/fields.js';
import { isolated, money, plural } from '../ui/format.js';
import { button } from '../ui/widgets.js';

/** @type {(people: PoolPerson[]) => Child} */
const whoField = (people) =>
  select(
    'Who',
    'holder',
    people.map(({ holder, name }) => [holder, name]),
  );

/** @param {Pool} pool */
function correctName({ poolId, people }) {
  ask('Correct a name', {
    inputs: () => [whoField(people), field('New name', { name: 'newName', maxlength: 50 })],
    consequences: () => ['It changes in this pool only. Their squares and winnings stay theirs.'],
    verb: 'Save the name',
    style: 'primary',
    changes: [POOLS],
    refusals: NAME_REFUSALS,
    async submit({ holder, newName }) {
      await parlor.pools.rename(poolId, { holder, newName });
      return 'Name corrected.';
    },
  });
}

/** @param {Pool} pool */
function correctPayment({ poolId, people, priceCents }) {
  ask('Correct a payment', {
    inputs: () => [
      whoField(people),
      field('Paid in all, in dollars', { name: 'paid', inputmode: 'decimal' }),
    ],
    consequences: ({ holder }) => {
      const { paidCents } = people.find((person) => person.holder === holder) ?? people[0];
      return [`This replaces the ${money(paidCents)} that is noted now.`];
    },
    verb: 'Save the payment',
    style: 'primary',
    changes: [POOLS],
    refusals: {
      INVALID_ARGUMENT: `That must be the price of up to 100 squares, at ${money(priceCents)} each.`,
    },
    async submit({ holder, paid }) {
      await parlor.pools.markPaid(poolId, { holder, paidCents: dollars(paid, 'The payment') });
      return 'Payment corrected.';
    },
  });
}

/** @type {(pool: Pool) => PoolPerson[]} */
const removable = ({ people, you }) => people.filter(({ name, removed }) => name !== you && !removed);

/** @param {Pool} pool */
function removePeople(pool) {
  const people = removable(pool);
  /** @type {(fields: Record<string, string>) => PoolPerson[]} */
  const chosen = (fields) => people.filter((_, place) => `person${place}` in fields);
  ask('Remove people', {
    inputs: () =>
      people.map(({ name, squares }, place) =>
        checkbox(`${isolated(name)} · ${plural(squares, 'square')}`, `person${place}`),
      ),
    consequences: (fields) => [
      pool.drawSeed
        ? 'The numbers are drawn, so they keep their squares and whatever those win.'
        : 'Their squares are freed.',
      !pool.drawSeed &&
        chosen(fields).some(({ paidCents }) => paidCents > 0) &&
        'Whoever has paid stays listed, as due it back.',
      'The pool gets a new link, which they do not get. Send it to anyone who has yet to pick.',
    ],
    verb: 'Remove them',
    changes: [POOLS],
    async submit(fields) {
      const holders = chosen(fields).map(({ holder }) => holder);
      if (holders.length === 0) throw new Error('Tick whom to remove.');
      await parlor.pools.remove(pool.poolId, { holders });
      return 'Removed. The pool has a new link.';
    },
  });
}

/** @type {(pool: Pool) => Child} */
export const correctionButtons = (pool) => [
  button('Correct a name', () => correctName(pool)),
  pool.priceCents > 0 && button('Correct a payment', () => correctPayment(pool)),
  removable(pool).length > 0 && button('Remove people', () => removePeople(pool), { class: 'warning' }),
];
