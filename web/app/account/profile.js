import { parlor } from '../connection.js';
import { isOffered, kitGames } from '../state/deployment.js';
import { couple } from '../state/memory.js';
import { unfinished } from '../state/play.js';
import { myPools } from '../state/pools.js';
import { transactions } from '../state/squares.js';
import { matches } from '../state/sudoku.js';
import { rivalName } from '../sudoku/terms.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm, paragraphs, toast } from '../ui/feedback.js';
import { field, segments } from '../ui/fields.js';
import { money, plural } from '../ui/format.js';
import { copy, download } from '../ui/share.js';
import { button, card, linkButton, name, pageHead } from '../ui/widgets.js';
import { NAME_REFUSALS, currentMe as me, rename } from './player.js';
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
    h(
      'div.narrow.stack',
      null,
      pageHead(name(me().displayName), {
        lead:
          playsSudoku() &&
          `${me().rank.icon} ${me().rank.tier} · rated ${me().onlineStats.elo} in Sudoku Duo`,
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
          exporting.button('Download my data', async () =>
            download('parlor-data.json', await parlor.players.exportData()),
          ),
          linkButton('Use another device', '#/device'),
          deleting.button('Delete my account', deleteAccount, { class: 'warning' }),
        ),
        exporting.problem(),
        deleting.problem(),
      ),
      h(
        'div.cluster.even',
        null,
        hasWallet() && linkButton('Your wallet', '#/squares/wallet/history', 'quiet'),
        linkButton('Operator’s console', '#/operator', 'quiet'),
      ),
    );
}

/** The profile's rating is Sudoku Duo's. Other games show theirs on their menus. */
const playsSudoku = () => isOffered('sudoku') || me().onlineStats.gamesPlayed > 0;

const hasWallet = () => isOffered('squares') || Boolean(transactions().value?.items.length);

/** What deleting the account does to pools. Only the newest are listed, so it names none. */
function poolsLost() {
  const { items = [], hasMore } = myPools().known ?? {};
  const running = items.filter(({ status }) => status === 'open' || status === 'drawn');
  return [
    (hasMore || running.some(({ isHost }) => isHost)) &&
      'Any pool that you host is cancelled for everyone, unless it has a winner, or is drawn and follows a listed game.',
    (hasMore || running.some(({ you }) => you)) &&
      'Your squares in pools that are not drawn yet are released.',
  ];
}

async function deleteAccount() {
  const lists = [couple(), matches(), myPools(), ...kitGames().map(({ game }) => unfinished(game))];
  await Promise.all(lists.map((list) => list.reload()));
  const paired = couple().known;
  const running = matches().known?.items.filter(({ status }) => status === 'active') ?? [];
  const consequences = paragraphs(
    [
      'The name ',
      name(me().displayName),
      `, your ${playsSudoku() ? `rating of ${me().onlineStats.elo}` : 'ratings'} and your games go for good.`,
    ],
    paired && [
      'Your couple with ',
      name(paired.partnerName),
      ` ends. You both lose its ${plural(paired.lovePoints, 'Love Point')} and all its puzzles.`,
    ],
    ...poolsLost(),
    ...running.map((match) => ['You forfeit your match against ', name(rivalName(match)), '.']),
    ...kitGames().map(
      ({ game, name }) =>
        unfinished(game).known?.items.some(({ status }) => status === 'active') &&
        `You forfeit whatever you are playing in ${name}.`,
    ),
  );
  if (!(await confirm('Delete your account?', consequences, 'Delete'))) return;
  await parlor.players.deleteAccount();
  // The app starts again by itself once its player is gone.
  history.replaceState(null, '', '/');
}
