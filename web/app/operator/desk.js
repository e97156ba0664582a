/** @import { Game, GameStatus } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { address, go } from '../shell/router.js';
import { gameStatus, matchup } from '../squares/score.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { field, segments } from '../ui/fields.js';
import { moment } from '../ui/format.js';
import { remoteList } from '../ui/remote.js';
import { card, empty, pageHead, row, rows } from '../ui/widgets.js';
import { localInput } from './entry.js';
import { gated, lockButton } from './gate.js';
import { wallets } from './wallets.js';

/** @type {[GameStatus | 'all', string][]} */
const FILTERS = [
  ['all', 'All'],
  ['scheduled', 'Upcoming'],
  ['live', 'Live'],
  ['final', 'Finished'],
];

export default gated((operator) => {
  let filter = FILTERS[0][0];
  const games = remoteList((page) =>
    parlor.squares.games({ ...page, status: filter === 'all' ? undefined : filter }),
  );
  const disputes = remoteList((page) => parlor.squares.games({ ...page, disputed: true }));
  const creating = action();
  const walletsView = wallets(operator);
  const inAnHour = localInput(Date.now() + 3_600_000);

  /** @param {typeof filter} value */
  const choose = (value) => {
    filter = value;
    void games.reload();
  };

  /** @param {Record<string, string>} fields */
  const create = async ({ homeTeam, awayTeam, start }) => {
    const { gameId } = await operator.admin.createGame({
      homeTeam,
      awayTeam,
      startTime: new Date(start).toISOString(),
    });
    go(address('operator/game', gameId));
  };

  /** @param {Game[]} items */
  const list = (items) =>
    rows(
      items.map((game) =>
        row({
          href: address('operator/game', game.gameId),
          title: matchup(game),
          detail: game.status !== 'scheduled' && moment(game.startTime),
          end: gameStatus(game),
        }),
      ),
    );

  return () => [
    pageHead('Operator’s desk', {
      lead: 'Games, boards, scores and wallets for Squares.',
      aside: lockButton(),
    }),
    h(
      'div.columns',
      null,
      h(
        'div.stack',
        null,
        card(
          'Games',
          segments('Show', FILTERS, filter, choose),
          games.show(list, empty('🏈', 'No games here')),
        ),
        card(
          'Disputes',
          disputes.show(
            list,
            h('p.muted', null, 'None. A game lands here if its score changes after a prize was paid.'),
          ),
        ),
      ),
      h(
        'div.stack',
        null,
        card(
          'New game',
          creating.form(
            create,
            h(
              'div.fields',
              null,
              field('Away team', { name: 'awayTeam' }),
              field('Home team', { name: 'homeTeam' }),
            ),
            field('Kick-off, in your time zone', { name: 'start', type: 'datetime-local', value: inAnHour }),
            creating.submit('Create the game'),
          ),
        ),
        walletsView(),
      ),
    ),
  ];
});
