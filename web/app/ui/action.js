/** @import { Child } from './dom.js' */
/** @import { Need } from './needs.js' */
/** @import { Sentences } from './sentences.js' */
import { isParlorError } from '../../client/src/index.js';
import { network } from '../connection.js';
import { changed } from '../state/store.js';
import { h, redraw, reveal } from './dom.js';
import { explain } from './sentences.js';
import { button } from './widgets.js';

const ANSWER_LOST = 'No answer came, so that may not have gone through. Check, and then try again.';

let reconnections = 0;
addEventListener('online', () => reconnections++);

/**
 * Something that the player asks for. It runs once at a time, and keeps its error to show beside its button.
 * @param {object} [options]
 * @param {string[]} [options.changes] The store's topics to read again afterwards, even after a failure.
 * @param {Sentences} [options.refusals] What error codes mean for this action.
 */
export function action({ changes = [], refusals = {} } = {}) {
  let failedAfter = 0;
  const self = {
    busy: false,
    error: /** @type {unknown} */ (null),

    /** @param {() => unknown} task */
    async run(task) {
      if (self.busy) return;
      Object.assign(self, { busy: true, error: null });
      redraw();
      try {
        await task();
        await changed(...changes);
      } catch (error) {
        self.error = error;
        failedAfter = reconnections;
        void changed(...changes);
      }
      self.busy = false;
      redraw();
    },

    /**
     * @param {Child} label
     * @param {() => unknown} task
     * @param {import('./dom.js').Props} [props]
     */
    button: (label, task, props) => button(label, () => self.run(task), { 'aria-busy': self.busy, ...props }),

    /** @type {(label: string, style?: string) => Child} */
    submit: (label, style = 'primary') =>
      h('button.button', { type: 'submit', class: style, 'aria-busy': self.busy }, label),

    /**
     * @param {(fields: Record<string, string>, form: HTMLFormElement) => unknown} task
     * @param {Child[]} children
     */
    form: (task, ...children) =>
      h(
        'form.stack',
        {
          onsubmit: (/** @type {SubmitEvent} */ event) => {
            event.preventDefault();
            const form = /** @type {HTMLFormElement} */ (event.target);
            const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
            void self.run(() => task(fields, form));
          },
        },
        children,
        self.problem(),
      ),

    /** @returns {Need | null} Its failure, for a page with no room for `problem` beside the button. */
    need() {
      const wasUnanswered = isParlorError(self.error, 'NETWORK');
      if (self.error === null || (wasUnanswered && failedAfter !== reconnections)) return null;
      const text = wasUnanswered && network.reachable ? ANSWER_LOST : explain(self.error, refusals);
      return { kind: 'problem', text };
    },

    /** @returns {Child} */
    problem() {
      const need = self.need();
      return need && h('p.problem', { role: 'alert', created: reveal }, need.text);
    },
  };
  return self;
}
