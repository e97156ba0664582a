import { money } from './format.js';

const MOST_CENTS = 1e11;

/**
 * Reads a decimal as hundredths without going through a float: dollars as cents, percent as basis points.
 * @param {string} text
 * @param {string} label The field's name, for the error.
 */
function hundredths(text, label) {
  const parts = /^([+-]?)\$?(\d+)(?:\.(\d{1,2}))?$/.exec(text.trim());
  if (!parts) throw new Error(`${label} must be a number with at most two decimals, such as 12.50.`);
  const [, sign, whole, fraction = ''] = parts;
  return Number(sign + whole + fraction.padEnd(2, '0'));
}

/** @type {(text: string, label: string) => number} In cents. */
export function dollars(text, label) {
  const cents = hundredths(text, label);
  if (cents < 0 || cents > MOST_CENTS)
    throw new Error(`${label} must be from $0.00 to ${money(MOST_CENTS)}.`);
  return cents;
}

/** @type {(text: string, label: string) => number} In cents, either way but not nothing. */
export function signedDollars(text, label) {
  const cents = hundredths(text, label);
  if (cents === 0 || Math.abs(cents) > MOST_CENTS)
    throw new Error(`${label} must be from $0.01 to ${money(MOST_CENTS)}, either way.`);
  return cents;
}

/** @type {(text: string, label: string) => number} A percentage, in basis points. */
export function share(text, label) {
  const basisPoints = hundredths(text, label);
  if (basisPoints < 0 || basisPoints > 10_000) throw new Error(`${label} must be from 0 to 100 percent.`);
  return basisPoints;
}

/**
 * A time as a `datetime-local` input wants it.
 * @param {number} time Epoch milliseconds.
 */
export function localInput(time) {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
