/**
 * Reads a decimal as hundredths without going through a float: dollars as cents, percent as basis points.
 * @param {string} text
 * @param {string} label The field's name, for the error.
 */
export function hundredths(text, label) {
  const parts = /^([+-]?)\$?(\d+)(?:\.(\d{1,2}))?$/.exec(text.trim());
  if (!parts) throw new Error(`${label} must be a number with at most two decimals, such as 12.50.`);
  const [, sign, whole, fraction = ''] = parts;
  return Number(sign + whole + fraction.padEnd(2, '0'));
}

/**
 * A time as a `datetime-local` input wants it.
 * @param {number} time Epoch milliseconds.
 */
export function localInput(time) {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
