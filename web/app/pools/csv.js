/** @import { Pool } from '../../client/src/index.js' */

/** Without it, Excel reads the file in the system's own code page. */
const BYTE_ORDER_MARK = '\uFEFF';

/** What a spreadsheet takes for a value although it is all letters, in its commonest languages. */
const VALUE_WORDS =
  /^(true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|vero|falso|waar|onwaar|истина|ложь|nan|inf|infinity)$/i;

/**
 * Quoting does not stop a spreadsheet from running "=1+1", or from turning "007" into 7 and "May 5" into a date.
 * An apostrophe does. It shows in some, so a name that can only be read as text goes without.
 * @param {string} name
 */
function text(name) {
  const isPlain = /^\p{L}\P{N}*( \(\d+\))?$/u.test(name) && !/[=+@]/.test(name) && !VALUE_WORDS.test(name);
  return `"${isPlain ? '' : "'"}${name.replaceAll('"', '""')}"`;
}

/** @type {(cents: number) => string} */
const dollars = (cents) => (cents / 100).toFixed(2);

/**
 * Who owes, has paid, has won and is due back what. The name comes first, so that its quotes hold whatever the separator is taken to be.
 * @param {Pick<Pool, 'people'>} pool
 */
export function tallyCsv({ people }) {
  const lines = people.map(({ name, squares, owesCents, paidCents, wonCents, paid, dueBackCents }) => [
    text(name),
    squares,
    ...[owesCents, paidCents, wonCents].map(dollars),
    paid ? 'yes' : 'no',
    dollars(dueBackCents),
  ]);
  const head = ['Name', 'Squares', 'Owes', 'Has paid', 'Won', 'Paid up', 'Due back'];
  return BYTE_ORDER_MARK + [head, ...lines].map((line) => `${line.join(',')}\r\n`).join('');
}
