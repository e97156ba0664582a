/** @import { Page } from '../shell/router.js' */
/** @import { Child } from '../ui/dom.js' */
import { Parlor } from '../../client/src/index.js';
import { me } from '../account/player.js';
import { tab } from '../storage.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { field } from '../ui/fields.js';
import { button } from '../ui/widgets.js';

/** An operator can move money, so the token lasts only as long as the tab. */
const KEY = 'parlor:operator';

/** @param {string} token */
const clientFor = (token) => new Parlor({ origin: location.origin, getToken: () => token });

/** Forgets the operator's token. */
export const lockButton = () => button('Lock', () => tab.removeItem(KEY));

/**
 * Shows a page only to someone who has given an operator's token.
 * @param {(operator: Parlor, visit: Parameters<Page>[0]) => () => Child} page
 * @returns {Page}
 */
export function gated(page) {
  return (visit) => {
    const unlocking = action();
    /** @type {{token: string, view: () => Child} | undefined} */
    let open;

    /** @param {Record<string, string>} fields */
    const unlock = async (fields) => {
      const token = fields.token.trim();
      if (!/^[\w.-]+$/.test(token))
        throw new Error('That is not a token. Paste exactly what the command printed.');
      await clientFor(token).admin.user(me().uid);
      tab.setItem(KEY, token);
    };

    return () => {
      const token = tab.getItem(KEY);
      if (token) {
        if (open?.token !== token) open = { token, view: page(clientFor(token), visit) };
        return open.view();
      }
      return h(
        'section.card.stack.invite',
        null,
        h('h1', null, 'Operator’s desk'),
        h(
          'p.muted',
          null,
          'Paste an operator’s token. On a local host, ',
          h('code', null, 'parlor token --operator'),
          ' prints one.',
        ),
        unlocking.form(
          unlock,
          field('Operator’s token', { name: 'token', type: 'password' }),
          unlocking.submit('Unlock'),
        ),
      );
    };
  };
}
