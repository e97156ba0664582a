import { parlor } from '../connection.js';
import { playGames } from '../state/deployment.js';
import { parts } from '../state/parts.js';
import { unfinished } from '../state/play.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm, paragraphs, toast } from '../ui/feedback.js';
import { field, inlineForm, segments } from '../ui/fields.js';
import { money } from '../ui/format.js';
import { copy, download } from '../ui/share.js';
import { button, card, linkButton, name, narrow, pageHead } from '../ui/widgets.js';
import { NAME_REFUSALS, changePlayer, currentMe as me, hasRating, noteDeparture, rename } from './player.js';
import { applyTheme, theme } from './theme.js';

const THEMES = /** @type {const} */ ([
  ['auto', 'Automatic'],
  ['light', 'Light'],
  ['dark', 'Dark'],
]);

/** @type {import('../ui/sentences.js').Sentences} */
const DELETION_REFUSALS = {
  FAILED_PRECONDITION: ({ balanceCents }) =>
    balanceCents
      ? `Your wallet still holds ${money(balanceCents)}. Ask the operator to pay it out first.`
      : 'You have squares on a board that is still open or in play. It must be paid out or refunded first.',
};

/** @type {import('../shell/navigation.js').Page} */
export default function profile() {
  const [naming, exporting, deleting] = [
    action({ refusals: NAME_REFUSALS }),
    action({
      refusals: { RESOURCE_EXHAUSTED: 'You have downloaded your data several times. Try again in an hour.' },
    }),
    action({ refusals: DELETION_REFUSALS }),
  ];

  /** @param {Record<string, string>} fields */
  const save = async ({ displayName }) => {
    await rename(displayName);
    toast('Name saved.');
  };

  return () =>
    narrow(
      pageHead(name(me().displayName), {
        lead: parts.map((part) => part.profile?.lead?.()).find(Boolean),
      }),
      card(
        'Profile',
        naming.form(
          save,
          inlineForm(
            field('Your name', { name: 'displayName', value: me().displayName, autocomplete: 'nickname' }),
            naming.submit('Save'),
          ),
        ),
        inlineForm(
          field('Player id', { value: me().uid, readonly: true, required: false }),
          button('Copy', () => copy(me().uid, 'Player id')),
        ),
      ),
      card(
        'Signing in',
        me().isGuest &&
          h(
            'p.muted',
            null,
            'You are a guest. Without a passkey, clearing this browser’s site data can lose the account.',
          ),
        h(
          'div.cluster',
          null,
          linkButton('Devices and passkeys', '#/device'),
          linkButton('Sign in to another account', '#/sign-in'),
        ),
      ),
      card('People', h('div.cluster', null, linkButton('People and blocks', '#/people'))),
      card('Appearance', segments('Theme', THEMES, theme(), applyTheme)),
      card(
        'Your data',
        h(
          'div.cluster',
          null,
          exporting.button('Download my data', async () =>
            download('parlor-data.json', await parlor.players.exportData()),
          ),
          deleting.button('Delete my account', deleteAccount, { class: 'warning' }),
        ),
        exporting.problem(),
        deleting.problem(),
      ),
      h(
        'div.cluster.even',
        null,
        parts.map((part) => part.profile?.link?.()),
        linkButton('Operator’s console', '#/operator', 'quiet'),
      ),
    );
}

async function deleteAccount() {
  const [losses] = await Promise.all([
    Promise.all(parts.map((part) => part.profile?.losses() ?? [])),
    playGames().length > 0 && unfinished().reload(),
  ]);
  const consequences = paragraphs(
    [
      'The name ',
      name(me().displayName),
      `, your ${hasRating(me()) ? `rating of ${me().onlineStats.elo}` : 'ratings'} and your games go for good.`,
    ],
    ...losses.flat(),
    ...playGames().map(
      ({ game, name }) =>
        unfinished().known?.items.some((match) => match.game === game && match.status === 'active') &&
        `You forfeit whatever you are playing in ${name}.`,
    ),
  );
  if (!(await confirm('Delete your account?', consequences, 'Delete'))) return;
  await changePlayer(async () => {
    await parlor.players.deleteAccount();
    noteDeparture('deletedHere');
  }, '/');
}
