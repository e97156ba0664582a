/** @import { Game, GameStatus } from '../../client/src/index.js' */
import { address, go } from '../shell/navigation.js';
import { gameStatus, kickOff, matchup } from '../squares/score.js';
import { isPast, now } from '../state/clock.js';
import { admin, may } from '../state/operator.js';
import { games } from '../state/squares.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { draftIds } from '../ui/drafts.js';
import { confirm, paragraphs } from '../ui/feedback.js';
import { field, segments } from '../ui/fields.js';
import { moment } from '../ui/format.js';
import { showRows } from '../ui/remote.js';
import { card, empty, pageHead, row } from '../ui/widgets.js';
import { localInput } from '../ui/entry.js';
import { gated } from './gate.js';
import { none } from './links.js';

/** @type {[GameStatus | 'all', string][]} */
const FILTERS = [
  ['all', 'All'],
  ['scheduled', 'Upcoming'],
  ['live', 'Live'],
  ['final', 'Finished'],
];

export default gated('read', () => {
  let filter = FILTERS[0][0];
  const creating = action({
    changes: ['squares', 'operator'],
    refusals: { INVALID_ARGUMENT: 'Each team needs a name of 1 to 50 characters, and the game a real date.' },
  });
  const ids = draftIds();
  const inAnHour = localInput(now() + 3_600_000);

  // What is still to come reads best soonest first, and everything else latest first.
  const listed = () =>
    games({
      status: filter === 'all' ? undefined : filter,
      order: filter === 'scheduled' ? undefined : 'newest',
    });

  /** @param {Record<string, string>} fields */
  const create = async ({ homeTeam, awayTeam, start }) => {
    const game = {
      homeTeam: homeTeam.trim(),
      awayTeam: awayTeam.trim(),
      startTime: new Date(start).toISOString(),
    };
    if (game.homeTeam.toLowerCase() === game.awayTeam.toLowerCase())
      throw new Error('A team cannot play itself. Name two teams.');
    const late = paragraphs(`Kick-off was on ${moment(game.startTime)}, so the game can take no boards.`);
    if (isPast(game.startTime) && !(await confirm('Create a game in the past?', late, 'Create it anyway')))
      return;
    const { gameId } = await ids.create(game, (gameId) => admin.createGame({ ...game, gameId }));
    go(address('operator/game', gameId));
  };

  /** @param {Game} game */
  const line = (game) =>
    row({
      href: address('operator/game', game.gameId),
      title: matchup(game),
      detail: kickOff(game),
      end: gameStatus(game),
    });

  const newGame = () =>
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
    );

  return () => [
    pageHead('Games', { lead: 'Scores, boards and disputes for Squares.' }),
    h(
      'div.columns',
      null,
      h(
        'div.stack',
        null,
        card(
          'Disputes',
          showRows(
            games({ disputed: true }),
            line,
            none('None. A game lands here if its score changes after a prize was paid.'),
          ),
        ),
        card(
          'Schedule',
          segments('Show', FILTERS, filter, (value) => (filter = value)),
          showRows(listed(), line, empty('🏈', 'No games here')),
        ),
      ),
      may('manage') && card('New game', newGame()),
    ),
  ];
});
