/** @import { Pool } from '../../client/src/index.js' */
/** @import { Sheet } from '../squares/grid.js' */
import { NAME_REFUSALS } from '../account/player.js';
import { parlor } from '../connection.js';
import { takenSquares } from '../squares/sentences.js';
import { POOLS } from '../state/pools.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm, paragraphs, toast } from '../ui/feedback.js';
import { field, segments } from '../ui/fields.js';
import { isolated, listed, money, plural } from '../ui/format.js';
import { button, card } from '../ui/widgets.js';
import { ownNameField, saveOwnName } from './own-name.js';

const FOR_WHOM = /** @type {const} */ ([
  ['me', 'For me'],
  ['other', 'For someone else'],
]);

/** @type {(pool: Pool, index: number) => string | undefined} */
const nameOn = ({ squares }, index) => squares.find((square) => square.index === index)?.name;

/** @type {(pool: Pool, index: number) => string | undefined} */
const holderOf = ({ squares }, index) => squares.find((square) => square.index === index)?.holder;

/** @type {(pool: Pool) => boolean} */
const canPick = ({ status, locked, isHost }) => status === 'open' && (isHost || !locked);

/** Choosing empty squares to take, or held ones to release. */
export function picker() {
  const sending = action({ changes: [POOLS], refusals: NAME_REFUSALS });
  /** @type {Map<number, string | undefined>} Each chosen square, with who held it then. */
  let chosen = new Map();
  /** @type {'me' | 'other'} */
  let forWhom = 'me';

  /** @param {Pool} pool Those that have not changed hands since. */
  const indexes = (pool) => [...chosen.keys()].filter((index) => holderOf(pool, index) === chosen.get(index));
  /** @param {Pool} pool Those that were empty, and that someone else has taken. */
  const lost = (pool) =>
    [...chosen.keys()].filter(
      (index) => !chosen.get(index) && ![undefined, pool.you].includes(nameOn(pool, index)),
    );
  /** @param {Pool} pool */
  const isReleasing = (pool) => indexes(pool).some((index) => chosen.get(index));

  /** @type {(pool: Pool, index: number) => void} */
  const toggle = (pool, index) => {
    const holder = holderOf(pool, index);
    const before = Boolean(holder) === isReleasing(pool) ? indexes(pool) : [];
    const after = before.includes(index) ? before.filter((other) => other !== index) : [...before, index];
    chosen = new Map(after.map((index) => [index, holderOf(pool, index)]));
    sending.error = null;
  };

  /** @param {Pool} pool */
  const pickAtRandom = (pool) => {
    const free = [...Array(100).keys()].filter((index) => !holderOf(pool, index) && !chosen.has(index));
    if (free.length > 0) toggle(pool, free[Math.floor(Math.random() * free.length)]);
  };

  /** @type {(pool: Pool, fields: Record<string, string>, form: HTMLFormElement) => Promise<void>} */
  const take = async (pool, fields, form) => {
    const wanted = indexes(pool);
    await saveOwnName(fields);
    await parlor.pools.take(pool.code ?? pool.poolId, wanted, { name: fields.name });
    // Squares that were chosen while that was on its way stay chosen.
    for (const index of [...wanted, ...lost(pool)]) chosen.delete(index);
    const squares = plural(wanted.length, 'square');
    toast(
      fields.name ? `${squares} entered for ${isolated(fields.name)}.` : `You took ${squares}. Good luck!`,
    );
    if (fields.name) /** @type {HTMLInputElement} */ (form.elements.namedItem('name')).value = '';
  };

  /** @param {Pool} pool */
  const release = async (pool) => {
    const wanted = indexes(pool);
    const holders = [...new Set(wanted.map((index) => nameOn(pool, index) ?? ''))];
    const others = holders.filter((name) => name !== pool.you);
    const warning = paragraphs(`${listed(others.map(isolated))} will lose them, and anyone can take them.`);
    if (others.length > 0 && !(await confirm('Release these squares?', warning, 'Release them'))) return;
    for (const name of holders) await parlor.pools.release(pool.poolId, wanted, { name });
    chosen.clear();
    toast(`${plural(wanted.length, 'square')} released.`);
  };

  /** @param {Pool} pool */
  const nameField = ({ you, people }) => {
    if (forWhom === 'me') return you === null && ownNameField();
    const offline = people.filter(({ uid }) => !uid).map(({ name }) => h('option', { value: name }));
    return [
      field('Their name', { name: 'name', maxlength: 50, list: 'entered-names', key: 'name' }),
      h('datalist', { id: 'entered-names' }, offline),
    ];
  };

  /** @param {Pool} pool */
  const checkout = (pool) => {
    const count = indexes(pool).length;
    const squares = plural(count, 'square');
    const cost = pool.priceCents > 0 ? ` for ${money(count * pool.priceCents)}` : '';
    const label = count > 0 ? `Take ${squares}${cost}` : 'Choose on the grid';
    const releasing = isReleasing(pool);
    const taken = sending.busy || sending.error ? [] : lost(pool);
    return sending.form(
      (fields, form) => take(pool, fields, form),
      // Hidden and not removed, so that a name that has been typed stays.
      h(
        'div.for-whom',
        { hidden: releasing },
        pool.isHost && segments('For whom', FOR_WHOM, forWhom, (value) => (forWhom = value)),
        nameField(pool),
      ),
      releasing
        ? sending.button(`Release ${squares}`, () => release(pool), { class: 'danger', key: 'release' })
        : h(
            'button.button.primary',
            { type: 'submit', disabled: count === 0, 'aria-busy': sending.busy },
            label,
          ),
      taken.length > 0 && h('p.problem', { role: 'alert' }, takenSquares(taken)),
    );
  };

  return {
    /** @type {(pool: Pool) => Sheet['picks']} */
    onGrid: (pool) =>
      canPick(pool)
        ? {
            indexes: indexes(pool),
            allows: (index) => pool.isHost || [undefined, pool.you].includes(nameOn(pool, index)),
            toggle: (index) => toggle(pool, index),
          }
        : null,

    /** @param {Pool} pool */
    view(pool) {
      if (!canPick(pool)) return sending.problem();
      const hint = [
        `${100 - pool.squares.length} left.`,
        pool.maxSquaresEach && `At most ${pool.maxSquaresEach} each.`,
        pool.isHost
          ? 'Choose taken squares to release them.'
          : pool.you && 'Choose your own to release them.',
      ];
      const isReady = indexes(pool).length > 0 || lost(pool).length > 0;
      return card(
        'Pick squares',
        h('p.muted.small', null, hint.filter(Boolean).join(' ')),
        h('div.checkout', { class: isReady && 'ready' }, checkout(pool)),
        h(
          'div.cluster.even',
          null,
          button('Pick one for me', () => pickAtRandom(pool)),
          button('Clear', () => chosen.clear(), { disabled: !isReady }),
        ),
      );
    },
  };
}
