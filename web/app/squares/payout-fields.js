/** The part of a form that splits a pot among the periods. */
import { h } from '../ui/dom.js';
import { share } from '../ui/entry.js';
import { checkbox, field } from '../ui/fields.js';
import { percent, total } from '../ui/format.js';
import { PERIODS, PERIOD_NAMES } from './score.js';

export const payoutFields = () => [
  h(
    'div.fields.quarters',
    null,
    // A browser cannot point at a required field that is folded away, so `readPayouts` refuses a blank.
    PERIODS.map((period) =>
      field(`${PERIOD_NAMES[period]} %`, {
        name: period,
        value: '25',
        inputmode: 'decimal',
        required: false,
      }),
    ),
  ),
  checkbox('Reversed digits share each prize', 'payReversed'),
];

/** @param {Record<string, string>} fields */
export function readPayouts(fields) {
  const shares = PERIODS.map((period) => share(fields[period], `${PERIOD_NAMES[period]} %`));
  if (total(shares) !== 10_000)
    throw new Error(`The four shares must add up to 100%, not ${percent(total(shares))}.`);
  const [q1, q2, q3, final] = shares;
  return { payoutBps: { q1, q2, q3, final }, payReversed: 'payReversed' in fields };
}
