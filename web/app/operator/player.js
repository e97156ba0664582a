/** @import { Account } from '../../client/src/index.js' */
/** @import { List } from '../state/store.js' */
/** @import { Child } from '../ui/dom.js' */
import { isParlorError } from '../../client/src/index.js';
import { account, reportsAbout } from '../state/console.js';
import { isOffered } from '../state/deployment.js';
import { admin, may } from '../state/operator.js';
import { consoleParts, consoleWallet } from '../state/parts.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { inlineForm } from '../ui/fields.js';
import { lasting, moment } from '../ui/format.js';
import { show, showRows } from '../ui/remote.js';
import { copy, download } from '../ui/share.js';
import { banner, button, card, empty, name, narrow, pageHead } from '../ui/widgets.js';
import { blocksCard } from './blocks.js';
import { devicesCard } from './devices.js';
import { gated } from './gate.js';
import { none } from './links.js';
import { logCard } from './log.js';
import { playCards } from './play.js';
import { reportRow } from './reports.js';
import { deleteAccount, sanctions } from './sanctions.js';
import { walletCard } from './wallets.js';

export default gated('balances', ({ id }) => {
  const wallet = walletCard();
  const devices = devicesCard();
  const exporting = action();

  // A wallet stays on the page once it has been paid out.
  let hadMoney = false;
  /** @type {(player: Account) => boolean | undefined} */
  const hasWallet = (player) => (hadMoney ||= player.balanceCents > 0) || consoleWallet()?.isShown(player);

  /** @param {Account} player */
  const personalData = (player) =>
    card(
      'Their data',
      inlineForm(
        h('p.field', null, h('span', null, 'Player id'), id),
        button('Copy', () => copy(id, 'Player id')),
      ),
      h(
        'div.cluster',
        null,
        exporting.button('Download their data', async () =>
          download(`parlor-${id}.json`, await admin.exportUser(id)),
        ),
        may('manage') && button('Delete the account', () => deleteAccount(player), { class: 'warning' }),
      ),
      exporting.problem(),
    );

  /** @param {Account} player */
  const review = (player) => [
    standing(player),
    h(
      'div.columns',
      null,
      h(
        'div.stack',
        null,
        card('Reports and flags', showRows(reportsAbout(id), reportRow, none('None.'))),
        consoleParts().map((part) => part.history?.(player)),
        playCards(player),
        blocksCard(id),
      ),
      h(
        'div.stack',
        null,
        hasWallet(player) && wallet(player),
        devices(player),
        logCard(id),
        personalData(player),
      ),
    ),
  ];

  return () => {
    const { value: player, error } = account(id);
    const head = pageHead(player ? name(player.displayName) : 'Player', {
      back: [may('read') ? 'Players' : 'Wallets', '#/operator/players'],
      lead: player && `${player.isGuest ? 'Guest' : 'Player'} since ${moment(player.createdAt)}`,
      aside: player && h('div.cluster', null, sanctions(player)),
    });
    const isGone = isParlorError(error, 'NOT_FOUND');
    const body = isGone
      ? [
          empty('🚪', 'No player has this id', 'The account may have been deleted.'),
          may('read') && logCard(id),
        ]
      : show(account(id), may('read') ? review : wallet);
    return may('read') ? [head, body] : narrow(head, body);
  };
});

/** @type {<T>(game: string, history: List<T>) => boolean} A game that is off shows only for those who played it. */
export const concerns = (game, history) => isOffered(game) || Boolean(history.value?.items.length);

/** @type {(player: Account) => Child} */
export const suspensionBanner = ({ suspension }) =>
  suspension && banner('bad', [`Suspended ${lasting(suspension.until)}: `, name(suspension.reason)]);

/** @param {Account} player */
function standing(player) {
  const figures = consoleParts().map((part) => part.figures?.(player));
  return [
    suspensionBanner(player),
    player.nameLocked && banner('info', 'Their name is locked, so they cannot change it.'),
    figures.some(Boolean) && h('dl.card.stats.wraps', null, figures),
  ];
}
