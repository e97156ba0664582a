/** Draws Goofspiel. Like any game's drawing, it imports nothing. */
/** @import { PlayScene } from '../../client/src/index.js' */

/** @typedef {{prize: number, bids: number[], winner: number | null}} Round */
/** @typedef {{prize: number | null, hands: number[][], points: number[], yourBid: number | null, rounds: Round[]}} View */
/** @typedef {PlayScene<View, {card: number}>} Scene */
/** @typedef {Scene['match']} Match */

const CARDS = Array.from({ length: 13 }, (_, index) => index + 1);
/** The last bid ends a round and turns up the next prize in one step. Its cards first lie on the table for this long. */
const REVEAL_MS = 1700;

/** @type {WeakMap<HTMLElement, (scene: Scene) => void>} */
const tables = new WeakMap();

/** @type {(action: {card: number}) => string} */
export const describe = ({ card }) => `bid ${card}`;

/** @type {(root: HTMLElement, scene: Scene) => void} */
export function draw(root, scene) {
  if (!tables.has(root)) tables.set(root, table(root, scene));
  tables.get(root)?.(scene);
}

/** @type {(tag: string, props: object, ...children: (Node | string | number)[]) => HTMLElement} */
function element(tag, props, ...children) {
  const made = Object.assign(document.createElement(tag), props);
  made.append(...children.map((child) => (typeof child === 'number' ? String(child) : child)));
  return made;
}

/** @type {(className: string, ...children: (Node | string | number)[]) => HTMLElement} */
const box = (className, ...children) => element('div', { className }, ...children);

/** @type {(match: Match, seat: number) => string} */
const nameOf = ({ players, you }, seat) => (seat === you ? 'You' : players[seat].displayName);

/**
 * Lays the table, and gives the function that brings it up to date.
 * @param {HTMLElement} root
 * @param {Scene} scene
 */
function table(root, scene) {
  const [felt, record] = [box('felt'), box('record')];
  const news = element('p', { className: 'news', role: 'status' });
  const cards = CARDS.map((card) => element('button', { className: 'face', ariaLabel: `Bid ${card}` }, card));
  const hand = element('div', { className: 'hand', role: 'toolbar', ariaLabel: 'Your cards' }, ...cards);
  root.append(box('goof', felt, news, scene.match.you === null ? '' : hand, record));
  let roundsShown = scene.match.state.rounds.length;
  /** @type {number | undefined} The player's bid, shown before the server has answered. */
  let sent;
  /** @type {Animation | undefined} While it runs the next prize is hidden, so no bid is taken. */
  let reveal;

  /** @param {number} card */
  const mayBid = (card) => !reveal && scene.match.legalActions.some((action) => action.card === card);

  const showHand = () => {
    const { state, you } = scene.match;
    const held = state.hands[you ?? 0].filter((card) => card !== (sent ?? state.yourBid));
    const stop = cards.find((card) => card === document.activeElement) ?? cards[(held[0] ?? 1) - 1];
    cards.forEach((button, index) => {
      button.classList.toggle('spent', !held.includes(index + 1));
      button.ariaDisabled = String(!mayBid(index + 1));
      button.tabIndex = button === stop ? 0 : -1;
    });
  };

  const showPresent = () => {
    const { match } = scene;
    reveal = undefined;
    felt.replaceChildren(...present(match, sent ?? match.state.yourBid));
    record.replaceChildren(scoreSheet(match));
    const text = summary(match);
    if (news.textContent !== text) news.textContent = text;
    showHand();
  };

  /** @param {Round} round */
  const showReveal = (round) => {
    felt.replaceChildren(...revealed(scene.match, round));
    news.textContent = 'The bids are in…';
    reveal = felt.animate(null, REVEAL_MS);
    reveal.onfinish = showPresent;
  };

  hand.onkeydown = (event) => steer(event, cards);
  cards.forEach((button, index) => {
    button.onfocus = showHand;
    button.onclick = () => {
      if (sent || !mayBid(index + 1)) return;
      sent = index + 1;
      scene.act({ card: sent });
    };
  });

  return (/** @type {Scene} */ next) => {
    const { state, you, toAct, legalActions } = (scene = next).match;
    const fresh = state.rounds.length - roundsShown;
    roundsShown = state.rounds.length;
    if (fresh !== 0 || legalActions.length > 0 || !toAct.includes(you ?? -1)) sent = undefined;
    if (reveal && fresh === 0) return showHand();
    reveal?.cancel();
    if (fresh !== 1 || matchMedia('(prefers-reduced-motion: reduce)').matches) return showPresent();
    showReveal(state.rounds[roundsShown - 1]);
    showHand();
  };
}

/**
 * The prize on offer, and who has bid for it. After the last round, that round.
 * @type {(match: Match, ownBid: number | null) => HTMLElement[]}
 */
function present(match, ownBid) {
  const { state, status, toAct, you } = match;
  if (state.prize === null) return revealed(match, state.rounds[state.rounds.length - 1], 'settled');
  /** @param {number} seat */
  const bid = (seat) => {
    if (seat === you && ownBid) return box('face', ownBid);
    // Nobody is to act in a match that has ended in mid-round. A bid is in its hand until the round is settled.
    const hasBid =
      status === 'active'
        ? !toAct.includes(seat)
        : match.log.some((it) => it.seat === seat && it.action && state.hands[seat].includes(it.action.card));
    const ariaLabel = hasBid ? 'Has bid' : 'Has not bid';
    return element('div', { className: hasBid ? 'face down' : 'face vacant', role: 'img', ariaLabel });
  };
  return [prizeView(state.prize, state.rounds), seatsView(match, bid)];
}

/** @type {(match: Match, round: Round, style?: string) => HTMLElement[]} */
function revealed(match, { prize, bids, winner }, style = 'turning') {
  /** @param {number} seat */
  const bid = (seat) => box(`face ${style} ${seat === winner ? 'taker' : ''}`, bids[seat]);
  return [prizeView(prize, match.state.rounds.slice(0, -1)), seatsView(match, bid)];
}

/** @type {(prize: number, earlier: Round[]) => HTMLElement} */
function prizeView(prize, earlier) {
  const left = CARDS.filter((card) => card !== prize && earlier.every((round) => round.prize !== card));
  return box(
    'offer',
    box('face prize', element('small', {}, 'Prize '), prize),
    box(
      'round',
      element('strong', {}, `Round ${earlier.length + 1} of ${CARDS.length}`),
      left.length > 0 ? `${left.length} more to come` : 'The last prize',
      pips(left, 'Prizes'),
    ),
  );
}

/** @type {(match: Match, bid: (seat: number) => HTMLElement) => HTMLElement} */
function seatsView(match, bid) {
  const { hands, points } = match.state;
  const seats = match.players.map(({ seat }) =>
    box(
      seat === (match.you ?? 0) ? 'bidder own' : 'bidder',
      element('bdi', {}, nameOf(match, seat)),
      bid(seat),
      box('points', element('strong', {}, points[seat]), points[seat] === 1 ? ' point' : ' points'),
      pips(hands[seat], 'Cards'),
    ),
  );
  return box('bidders', ...seats);
}

/** @type {(left: number[], what: string) => HTMLElement} Each card keeps its place, so the table keeps its size. */
const pips = (left, what) =>
  element(
    'div',
    { className: 'left', role: 'img', ariaLabel: `${what} left: ${left.join(', ') || 'none'}` },
    ...CARDS.map((card) => element('span', {}, left.includes(card) ? card : '')),
  );

/** @type {(match: Match) => string} */
function summary(match) {
  const { rounds, prize } = match.state;
  const last = rounds.at(-1);
  if (!last) return `The first prize is ${prize}. The one highest bid takes it.`;
  const highest = Math.max(...last.bids);
  const outcome =
    last.winner === null
      ? `A tie at ${highest} discarded the ${last.prize}.`
      : `\u2068${nameOf(match, last.winner)}\u2069 took the ${last.prize} with a bid of ${highest}.`;
  return prize === null ? outcome : `${outcome} Next is the ${prize}.`;
}

/** @type {(match: Match) => HTMLElement} Every round's prize and bids. */
function scoreSheet(match) {
  const { rounds } = match.state;
  /** @type {(title: string, cell: (round: Round) => HTMLElement) => HTMLElement} */
  const line = (title, cell) =>
    element(
      'tr',
      {},
      element('th', { scope: 'row' }, element('bdi', {}, title)),
      ...CARDS.map((_, index) => (rounds[index] ? cell(rounds[index]) : element('td', {}))),
    );
  const bids = match.players.map(({ seat }) =>
    line(nameOf(match, seat), ({ bids, winner }) => {
      const side = seat === (match.you ?? 0) ? 'mine' : 'theirs';
      const won = element('span', { className: 'visually-hidden' }, ', won');
      return winner === seat
        ? element('td', { className: side }, bids[seat], won)
        : element('td', {}, bids[seat]);
    }),
  );
  const prizes = line('Prize', ({ prize }) => element('th', { scope: 'col' }, prize));
  return element('table', { ariaLabel: 'Rounds so far' }, element('tbody', {}, prizes, ...bids));
}

/** @type {(event: KeyboardEvent, cards: HTMLElement[]) => void} Arrows skip the cards that are spent. */
function steer(event, cards) {
  const stops = cards.filter((card) => card === event.target || !card.classList.contains('spent'));
  const at = stops.indexOf(/** @type {HTMLElement} */ (event.target));
  const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: stops.length - 1 };
  if (!(event.key in moves) || event.altKey || event.metaKey) return;
  event.preventDefault();
  stops[Reflect.get(moves, event.key)]?.focus();
}

export const styles = `
.goof {
  container-type: inline-size;
  display: grid;
  gap: 0.6rem;

  .felt {
    display: grid;
    gap: 3cqw;
    padding: 3.5cqw 2.5cqw;
    border-radius: 1.2rem;
    background: light-dark(#5b2f4a, #38222f);
    box-shadow: inset 0 0 0 0.3rem #0002, inset 0 0 5rem #0004;
    color: #fdf3f0;
  }
  .face {
    display: grid;
    place-content: center;
    aspect-ratio: 5 / 7;
    border: 1px solid #0000;
    border-radius: 12% / 8.5%;
    background: #fffdf8;
    color: #1f2a26;
    font: 700 1em/1 var(--serif);
    text-align: center;
    white-space: nowrap;
  }
  .felt .face {
    width: 2em;
    box-shadow: 0 0.1em 0.3em #0005;
  }
  .offer {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 4cqw;
  }
  .prize {
    flex: none;
    background: var(--brass);
    font-size: clamp(1.7rem, 7cqw, 2.8rem);
    rotate: -3deg;
    small {
      margin-bottom: 0.2em;
      font: 600 0.7rem Inter, system-ui, sans-serif;
    }
  }
  .round {
    display: grid;
    align-content: start;
    gap: 0.15rem;
    width: 9.5rem;
    font-size: 0.8rem;
    strong {
      font: 700 1.2rem var(--serif);
    }
  }
  .left {
    display: grid;
    grid-auto-rows: 1.45em;
    grid-template-columns: repeat(7, minmax(0, 1.7em));
    gap: 1px;
    font-size: 0.66rem;
    white-space: nowrap;
    span {
      border-radius: 0.3em;
      background: #0005;
      text-align: center;
    }
    :empty {
      background: #0002;
    }
  }
  .bidders {
    display: grid;
    grid-auto-columns: minmax(0, 13rem);
    grid-auto-flow: column;
    justify-content: center;
    gap: 3cqw;
  }
  .bidder {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    justify-items: center;
    gap: 0.3rem;
    font-size: 0.85rem;

    bdi {
      overflow: hidden;
      max-width: 100%;
      font-weight: 600;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
    .face {
      color: #a8401f;
      font-size: clamp(1.3rem, 5.5cqw, 2.1rem);
    }
    &.own .face {
      color: #14624f;
    }
  }
  .points strong {
    font: 700 1.3em var(--serif);
  }
  .felt .down {
    border: 0.12em solid #fffdf8;
    background: repeating-conic-gradient(from 45deg, #c8502b 0 25%, #a8401f 0 50%) center / 0.5em 0.5em;
  }
  .felt .vacant {
    border: 2px dashed #fff6;
    background: none;
    box-shadow: none;
  }
  .felt .taker {
    outline: 0.12em solid var(--brass);
    outline-offset: 0.06em;
  }
  .turning {
    animation: goof-crown 0.3s 0.7s backwards;
  }
  .bidder:not(.own) .turning {
    animation: goof-turn 0.6s backwards, goof-crown 0.3s 0.7s backwards;
  }

  .news {
    min-height: 1.5em;
    color: var(--muted);
    font-size: 0.9rem;
    text-align: center;
  }
  .hand {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0.3rem;

    .face {
      width: calc((100% - 12 * 0.3rem) / 13 - 0.1px);
      border-color: var(--edge);
      background: var(--surface);
      box-shadow: 0 2px var(--line);
      color: var(--green);
      font-size: 1.35rem;
      transition: translate 0.12s, opacity 0.2s;
    }
    [aria-disabled='true'] {
      opacity: 0.6;
      cursor: default;
    }
    .spent {
      border-style: dashed;
      background: none;
      box-shadow: none;
      color: var(--muted);
      opacity: 0.3;
    }
    @media (hover: hover) {
      [aria-disabled='false']:hover {
        translate: 0 -0.35rem;
      }
    }
  }

  table {
    width: 100%;
    border-spacing: 1px;
    table-layout: fixed;
    font-size: 0.8rem;
    text-align: center;
    white-space: nowrap;
  }
  :is(td, th) {
    position: relative;
    padding: 0.15rem 0;
    border-radius: 0.3rem;
  }
  td {
    background: var(--sunken);
  }
  th[scope='row'] {
    overflow: hidden;
    width: 16%;
    color: var(--muted);
    font-weight: 500;
    text-align: start;
    text-overflow: ellipsis;
  }
  tr:first-child > :not(:first-child) {
    background: var(--gold-soft);
    color: var(--gold);
  }
  td:is(.mine, .theirs) {
    background: var(--tone);
    color: var(--on-solid);
    font-weight: 700;
  }
}
@container (width < 34rem) {
  .goof .hand .face {
    width: calc((100% - 6 * 0.3rem) / 7 - 0.1px);
    aspect-ratio: 5 / 6;
  }
  .goof .bidders:has(.bidder:nth-child(4)) .left {
    grid-template-columns: repeat(5, minmax(0, 1.7em));
  }
  .goof .news {
    font-size: 0.8rem;
  }
}
/* A phone has no room for what the score sheet also tells. */
@container (height < 33rem) {
  .goof .felt .left {
    display: none;
  }
  .goof .felt .face {
    width: 1.6em;
  }
}
@container (height < 24rem) {
  .goof {
    gap: 0.3rem;
    line-height: 1.25;
  }
  .goof :is(.felt, .bidder) {
    gap: 0.2rem;
  }
  .goof .felt {
    padding-block: 0.5rem;
  }
  .goof .felt .prize {
    font-size: 1.4rem;
  }
  .goof .news {
    min-height: 2.5em;
  }
  .goof .hand .face {
    height: 2.5rem;
    aspect-ratio: auto;
  }
}
@keyframes goof-turn {
  0%, 30% {
    background: #c8502b;
    color: #0000;
    scale: 1;
  }
  65% {
    background: #c8502b;
    color: #0000;
    scale: 0 1;
  }
}
@keyframes goof-crown {
  from {
    outline-color: #0000;
  }
}`;
