import { h } from './dom.js';
import { toast } from './feedback.js';
import { field, inlineForm } from './fields.js';
import { icon } from './icons.js';
import { button } from './widgets.js';

/**
 * @param {string} text
 * @param {string} what Such as "Link".
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.`);
  } catch {
    toast('This browser did not allow copying. Select the text and copy it yourself.');
  }
}

/** @param {string} code */
export function codeTiles(code) {
  const tiles = [...code].map((letter) => h('span', null, letter));
  return h('p.code', { role: 'img', 'aria-label': `Code ${[...code].join(' ')}` }, tiles);
}

/**
 * An invite's code and link, with ways to pass them on.
 * @param {string} code
 * @param {string} url
 * @param {string} text Goes with the link when it is shared.
 */
export const shareInvite = (code, url, text) => h('div.stack', null, codeTiles(code), shareLink(url, text));

/**
 * @param {string} url
 * @param {string} text Goes with the link when it is shared.
 */
export function shareLink(url, text, label = 'Invite link') {
  const onfocus = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select();
  // Closing the share sheet rejects, and is no failure.
  const share = () => navigator.share({ text, url }).catch(() => {});
  return inlineForm(
    field(label, { value: url, readonly: true, required: false, onfocus }),
    button([icon('link'), 'Copy'], () => copy(url, 'Link'), { class: 'primary' }),
    'share' in navigator && button('Share', share),
  );
}

/**
 * Saves a value as a JSON file.
 * @param {string} filename
 * @param {unknown} value
 */
export const download = (filename, value) =>
  saveFile(filename, JSON.stringify(value, null, 2), 'application/json');

/** @type {(filename: string, text: string, type: string) => void} */
export function saveFile(filename, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement('a'), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
