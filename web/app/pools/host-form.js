/** @import { Game, NewPool } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { address } from '../shell/navigation.js';
import { payoutFields, readPayouts } from '../squares/payout-fields.js';
import { hasKickedOff, kickOff, matchup } from '../squares/score.js';
import { isPast } from '../state/clock.js';
import { isOffered } from '../state/deployment.js';
import { pool } from '../state/pools.js';
import { games } from '../state/squares.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { draftIds } from '../ui/drafts.js';
import { dollars } from '../ui/entry.js';
import { checkbox, field, select } from '../ui/fields.js';
import { show } from '../ui/remote.js';
import { button, narrow, pageHead, switchedOff } from '../ui/widgets.js';
import { ownNameField, saveOwnName } from './own-name.js';
import { NO_MONEY } from './terms.js';

const OWN_GAME = '';

const UNSOLD = /** @type {const} */ ([
  ['rollover', 'Stay empty, and their prizes roll over'],
  ['deal', 'Are dealt out evenly, free'],
]);

/** @type {import('../shell/navigation.js').Page} */
export default function hostPage() {
  const creating = action({
    refusals: {
      GAME_STARTED: 'That game has kicked off. Choose one that has not.',
      RESOURCE_EXHAUSTED: 'You have opened as many pools as one day allows.',
    },
  });
  const ids = draftIds();
  const schedule = games({ status: 'scheduled' });
  /** @type {string | undefined} Fixed once it is shown, so that a change of the schedule never changes the choice. */
  let gameId;

  /** @param {Record<string, string>} fields */
  const create = async (fields) => {
    const draft = readPool(fields);
    await saveOwnName(fields);
    const created = await ids.create(draft, (requestId) => parlor.pools.create({ ...draft, requestId }));
    const code = created.code ?? created.poolId;
    pool(code).put(created);
    // Only a read has changes pushed.
    pool(code).invalidate();
    location.replace(address('pools', code));
  };

  /** @param {Game[]} upcoming */
  const gameFields = (upcoming) => {
    gameId ??= upcoming[0]?.gameId ?? OWN_GAME;
    if (!upcoming.some((game) => game.gameId === gameId)) gameId = OWN_GAME;
    /** @type {[string, string][]} */
    const choices = upcoming.map((game) => [game.gameId, `${matchup(game)}, ${kickOff(game)}`]);
    choices.push([OWN_GAME, 'Another game: I will keep the score']);
    return [
      h(
        'div',
        { key: choices.map(([id]) => id).join(), hidden: upcoming.length === 0 },
        select('Game', 'gameId', choices, gameId, (chosen) => (gameId = chosen)),
      ),
      schedule.known?.hasMore && button('List later games too', schedule.more, { class: 'quiet' }),
      h('div.stack', { hidden: gameId !== OWN_GAME }, gameId === OWN_GAME && ownGameFields()),
    ];
  };

  const form = () =>
    creating.form(
      create,
      h('div.fields', null, field('Name of the pool', { name: 'name', maxlength: 50 }), ownNameField()),
      h(
        'div.stack',
        null,
        show(schedule, ({ items }) => gameFields(items.filter((game) => !hasKickedOff(game)))),
      ),
      field('Price of a square in dollars (optional)', {
        name: 'price',
        inputmode: 'decimal',
        required: false,
      }),
      h('details', null, h('summary', null, 'More options'), h('div.stack', null, moreOptions())),
      h('p.muted.small', null, NO_MONEY),
      schedule.value && creating.submit('Create the pool', 'primary large'),
    );

  return () =>
    narrow(
      pageHead('Host a pool', {
        back: ['Squares', '#/squares'],
        lead: 'You get a link to share. Friends pick their squares with no sign-up.',
      }),
      isOffered('squares') ? h('div.card.host-form', null, form()) : switchedOff('Squares'),
    );
}

const ownGameFields = () => [
  h(
    'div.fields',
    null,
    field('Away team', { name: 'awayTeam', maxlength: 50 }),
    field('Home team', { name: 'homeTeam', maxlength: 50 }),
  ),
  field('Kick-off, in your time zone', { name: 'start', type: 'datetime-local' }),
];

const moreOptions = () => [
  payoutFields(),
  checkbox('New numbers each period', 'newNumbersEachPeriod'),
  checkbox('Draw as soon as the last square is taken, which cannot be undone', 'drawWhenFull'),
  select('Squares that nobody takes', 'unsold', UNSOLD),
  field('Most squares for one person (optional)', { name: 'most', inputmode: 'numeric', required: false }),
  field('A note, such as how to pay (optional)', { name: 'note', maxlength: 500, required: false }),
];

/** @type {(fields: Record<string, string>) => NewPool} */
function readPool(fields) {
  const most = fields.most.trim();
  if (!/^([1-9]\d?|100)?$/.test(most))
    throw new Error('The most squares for one person must be from 1 to 100.');
  return {
    name: fields.name,
    ...(fields.gameId === OWN_GAME ? { game: readGame(fields) } : { gameId: fields.gameId }),
    priceCents: dollars(fields.price.trim() || '0', 'The price'),
    ...readPayouts(fields),
    newNumbersEachPeriod: 'newNumbersEachPeriod' in fields,
    drawWhenFull: 'drawWhenFull' in fields,
    unsold: fields.unsold === 'deal' ? 'deal' : 'rollover',
    maxSquaresEach: Number(most) || undefined,
    note: fields.note.trim() || undefined,
  };
}

/** @param {Record<string, string>} fields */
function readGame({ awayTeam, homeTeam, start }) {
  const startTime = new Date(start).toISOString();
  if (isPast(startTime)) throw new Error('Kick-off must be in the future, since picking stops then.');
  if (awayTeam.trim().toLowerCase() === homeTeam.trim().toLowerCase())
    throw new Error('The two teams must have different names.');
  return { awayTeam, homeTeam, startTime };
}
