import { parlor } from '../connection.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm, toast } from '../ui/feedback.js';
import { field, segments } from '../ui/fields.js';
import { copy } from '../ui/share.js';
import { button, card, linkButton, name, pageHead } from '../ui/widgets.js';
import { me, rename } from './player.js';
import { applyTheme, theme } from './theme.js';

const THEMES = /** @type {const} */ ([
  ['auto', 'Automatic'],
  ['light', 'Light'],
  ['dark', 'Dark'],
]);

/** @type {import('../shell/router.js').Page} */
export default function profile() {
  const [naming, exporting, deleting] = [action(), action(), action()];

  /** @param {Record<string, string>} fields */
  const save = async ({ displayName }) => {
    await rename(displayName);
    toast('Name saved.');
  };

  return () =>
    h(
      'div.narrow.stack',
      null,
      pageHead(name(me().displayName), {
        lead: `${me().rank.icon} ${me().rank.tier} · rated ${me().onlineStats.elo}`,
      }),
      card(
        'Profile',
        naming.form(
          save,
          h(
            'div.inline-form',
            null,
            field('Your name', { name: 'displayName', value: me().displayName, autocomplete: 'nickname' }),
            naming.submit('Save'),
          ),
        ),
        h(
          'div.inline-form',
          null,
          field('Player id', { value: me().uid, readonly: true, required: false }),
          button('Copy', () => copy(me().uid, 'Player id')),
        ),
      ),
      card('Appearance', segments('Theme', THEMES, theme(), applyTheme)),
      card(
        'Your data',
        me().isGuest &&
          h('p.muted', null, 'You are a guest. Clearing this browser’s site data loses the account.'),
        h(
          'div.cluster',
          null,
          exporting.button('Download my data', download),
          deleting.button('Delete my account', deleteAccount, { class: 'warning' }),
        ),
        exporting.problem(),
        deleting.problem(),
      ),
      linkButton('Operator’s desk', '#/operator', 'quiet'),
    );
}

async function download() {
  const text = JSON.stringify(await parlor.players.exportData(), null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: 'parlor-data.json' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function deleteAccount() {
  if (!(await confirm('Delete your account?', 'Your name, rating and games go for good.', 'Delete'))) return;
  await parlor.players.deleteAccount();
  location.assign('/');
}
