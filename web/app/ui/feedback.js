/** @import { Child } from './dom.js' */
import { h, mount, redraw } from './dom.js';
import { button } from './widgets.js';

const TOAST_MS = 5000;

/** @type {{text: string, href?: string | null} | null} */
let shown = null;

/**
 * Tells screen readers of something that the page shows without words.
 * @param {string} text
 */
export function announce(text) {
  const line = document.createElement('p');
  line.textContent = text;
  document.getElementById('announcer')?.append(line);
  setTimeout(() => line.remove(), TOAST_MS);
}

/**
 * A short message that goes away by itself.
 * @param {string} text
 * @param {string | null} [href]
 */
export function toast(text, href) {
  const mine = (shown = { text, href });
  announce(text);
  redraw();
  setTimeout(() => {
    if (shown === mine) shown = null;
    redraw();
  }, TOAST_MS);
}

/** @returns {Child} */
export function toastView() {
  const open = shown?.href && h('a', { href: shown.href, onclick: () => (shown = null) }, 'Open');
  return (
    shown && h('aside.toast', { key: shown, 'aria-label': 'Message' }, h('span', null, shown.text), open)
  );
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {Child} consequence
 * @param {string} verb The label of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirm(question, consequence, verb) {
  const dialog = document.body.appendChild(document.createElement('dialog'));
  dialog.setAttribute('aria-label', question);
  const unmount = mount(dialog, () =>
    h(
      'div.stack',
      null,
      h('h2', null, question),
      h('p.muted', null, consequence),
      h(
        'div.cluster.end',
        null,
        button('Go back', () => dialog.close()),
        button(verb, () => dialog.close('yes'), { class: 'danger' }),
      ),
    ),
  );
  dialog.showModal();
  const closed = new AbortController();
  addEventListener('hashchange', () => dialog.close(), { signal: closed.signal });
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      closed.abort();
      unmount();
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    });
  });
}
