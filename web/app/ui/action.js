/** @import { Child } from './dom.js' */
import { h, redraw } from './dom.js';
import { explain } from './format.js';
import { button } from './widgets.js';

/** Something that the player asks for. It runs once at a time, and keeps its error to show beside its button. */
export function action() {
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
      } catch (error) {
        self.error = error;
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

    /** @returns {Child} */
    problem: () => self.error !== null && h('p.problem', { role: 'alert' }, explain(self.error)),
  };
  return self;
}
