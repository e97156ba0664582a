/** Draws Spades. Like any game's drawing, it imports nothing. */
/** @import { PlayScene } from '../../client/src/index.js' */

/** @typedef {{seat: number, card: string}} Played */
/** @typedef {{cards: Played[], winner: number}} Trick */
/** @typedef {{bids: number[], tricks: number[], points: number[]}} Scored */
/**
 * @typedef {object} View
 * @property {string[]} hand
 * @property {number[]} handSizes
 * @property {number} handNumber
 * @property {(number | null)[]} bids
 * @property {number[]} tricks
 * @property {Played[]} trick
 * @property {Trick | null} lastTrick
 * @property {boolean} spadesBroken
 * @property {number[]} scores
 * @property {number[]} bags
 * @property {Scored | null} lastHand
 * @property {number | null} target
 * @property {number | null} hands
 */
/** @typedef {{bid: number} | {card: string}} Action */
/** @typedef {PlayScene<View, Action>} Scene */
/** @typedef {Scene['match']} Match */
/** @typedef {'trick' | 'hand' | undefined} Look What is being looked back at. */
/** @typedef {Node | string | number | false | null} Child */

/** In the order that a hand is held, so that the colours alternate. */
const SUITS = /** @type {Record<string, {name: string, shape: string}>} */ ({
  S: {
    name: 'spades',
    shape:
      'M10 0C7 5 1 8 1 12.4a4.2 4.2 0 0 0 8 1.8C8.8 17 8 18.6 6.5 20h7c-1.5-1.4-2.3-3-2.5-5.8a4.2 4.2 0 0 0 8-1.8C19 8 13 5 10 0z',
  },
  H: {
    name: 'hearts',
    shape: 'M10 19.5C7 14.5.5 11 .5 6A4.9 4.9 0 0 1 10 4.5 4.9 4.9 0 0 1 19.5 6c0 5-6.5 8.5-9.5 13.5z',
  },
  C: {
    name: 'clubs',
    shape:
      'M7.6 8.3a4.4 4.4 0 1 1 4.8 0 4.4 4.4 0 1 1-1.6 5c.1 3 1 5.2 2.7 6.7h-7c1.7-1.5 2.6-3.7 2.7-6.7a4.4 4.4 0 1 1-1.6-5z',
  },
  D: { name: 'diamonds', shape: 'M10 0q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10 4.5-4.5 8-10z' },
});
const RANKS = 'AKQJT98765432';
const RANK_NAMES = /** @type {Record<string, string>} */ ({
  A: 'ace',
  K: 'king',
  Q: 'queen',
  J: 'jack',
  T: '10',
});
const BIDS = Array.from({ length: 14 }, (_, bid) => bid);
const SEATS = [0, 1, 2, 3];
/** Clockwise from the viewer. */
const PLACES = ['south', 'west', 'north', 'east'];
/** Four bids and 52 cards. */
const ACTIONS_IN_A_HAND = 56;

const FLIGHT_MS = 260;
/** The app draws the next step only after these, so that bots are seen to play in turn. */
const PAUSE_MS = { action: 480, trick: 1400 };

/** @type {WeakMap<HTMLElement, Table>} */
const tables = new WeakMap();

/** @type {(action: Action) => string} */
export const describe = (action) => ('card' in action ? cardName(action.card) : `bid ${action.bid || 'nil'}`);

/** @type {(root: HTMLElement, scene: Scene) => void} */
export function draw(root, scene) {
  if (!tables.has(root)) tables.set(root, new Table(root, scene));
  tables.get(root)?.update(scene);
}

/** @type {(card: string) => string} */
const cardName = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank} of ${SUITS[suit].name}`;

/** @type {(card: string) => number} */
const orderOf = ([rank, suit]) => Object.keys(SUITS).indexOf(suit) * 13 + RANKS.indexOf(rank);

/** @type {(match: Match, seat: number) => string} */
const nameOf = ({ players, you }, seat) => (seat === you ? 'You' : players[seat].displayName);

/** @type {(match: Match, seat: number) => string} A spectator stands behind seat 0. */
const placeOf = ({ you }, seat) => PLACES[(seat - (you ?? 0) + 4) % 4];

/** @type {(match: Match) => number[]} The viewer's team first. */
const teamsOf = ({ you }) => ((you ?? 0) % 2 === 0 ? [0, 1] : [1, 0]);

/** @type {(match: Match, team: number) => string} */
function teamName(match, team) {
  if (match.you !== null) return match.you % 2 === team ? 'Us' : 'Them';
  return [team, team + 2].map((seat) => `\u2068${nameOf(match, seat)}\u2069`).join(' & ');
}

/** @type {(view: View) => number} How many actions have been taken. */
function stepOf({ handNumber, bids, handSizes }) {
  const played = handSizes.reduce((left, size) => left - size, 52);
  return (handNumber - 1) * ACTIONS_IN_A_HAND + bids.filter((bid) => bid !== null).length + played;
}

/** @type {(view: View) => boolean} */
const endsHand = (view) => view.lastHand !== null && stepOf(view) % ACTIONS_IN_A_HAND === 0;

/** @type {(view: View) => boolean} */
const endsTrick = (view) => endsHand(view) || (view.trick.length === 0 && view.handSizes[0] < 13);

/** @type {(view: View) => number} The number of `lastHand`. No hand is dealt after a match's last. */
const handsScored = (view) => Math.floor(stepOf(view) / ACTIONS_IN_A_HAND);

const mayMove = () => !matchMedia('(prefers-reduced-motion: reduce)').matches;

/** It keeps its buttons from one draw to the next, and so the keyboard's focus. */
class Table {
  scores = box('tallies');
  players = box('sitters');
  middle = box('middle');
  /** What lies in the middle: a trick, or a hand's score. */
  pile = box('pile');
  caption = box('caption');
  felt = box('baize');
  news = element('p', { className: 'news', role: 'status' });
  hand = toolbar('held', 'Your cards');
  bids = toolbar('bids', 'Your bid');
  lastTrick = element(
    'button',
    { className: 'look-trick', onclick: () => this.toggle('trick') },
    'Last trick',
  );
  lastHand = element('button', { className: 'look-hand', onclick: () => this.toggle('hand') }, 'Last hand');
  confirm = element('button', { className: 'confirm', onclick: () => this.proceed() });

  /** @type {Map<string, HTMLElement>} A button for each card and bid, by its description. */
  buttons = new Map();
  /** @type {Action[]} This turn's legal actions. The app withdraws them while one is on its way. */
  offered = [];
  /** @type {Action | undefined} A first press only chooses, so that a slip plays nothing. */
  chosen;
  /** @type {Look} */
  look;
  /** The last hand whose score the viewer has put away. */
  dismissed = 0;
  /** @type {Animation | undefined} */
  pause;
  /** @type {number | undefined} Who took the trick in the middle. */
  taker;
  /** @type {Child[]} The last bid or card, in words. */
  latest = [];

  /**
   * @param {HTMLElement} root
   * @param {Scene} scene
   */
  constructor(root, scene) {
    this.scene = scene;
    this.root = box('spades', this.scores, this.felt, this.news, this.hand);
    this.root.tabIndex = -1;
    this.middle.append(this.pile);
    this.openScore();
    root.append(this.root);
  }

  /** @param {Scene} scene */
  update(scene) {
    const before = this.scene.match;
    const { match } = (this.scene = scene);
    const { state, you, toAct, legalActions } = match;
    const moved = stepOf(state) - stepOf(before.state);
    const canAct =
      you !== null && toAct.includes(you) && !match.players[you].hasLeft && !match.players[you].isAway;
    if (moved !== 0 || !canAct) {
      this.offered = [];
      this.chosen = undefined;
    }
    if (legalActions.length > 0) this.offered = legalActions;
    if (moved === 0) return this.show();

    const last = lastAction(before.state, state);
    this.latest = last ? said(match, last.seat, last.action) : [];
    this.openScore();
    this.pause?.cancel();
    this.pause = undefined;
    if (endsTrick(state)) this.wait(PAUSE_MS.trick);
    else if (moved === 1) this.wait(last?.seat === you ? FLIGHT_MS : PAUSE_MS.action);
    if (moved !== 1) this.taker = undefined;
    this.show();
    if (moved === 1 && last) this.fly(last.seat);
  }

  /** @param {number} ms It moves nothing, so it holds with reduced motion too. */
  wait(ms) {
    this.pause = this.root.animate(null, ms);
    this.pause.onfinish = () => {
      this.pause = undefined;
      this.show();
    };
  }

  /** A hand's score lies on the table through the next bidding, until it is put away. */
  openScore() {
    const { state } = this.scene.match;
    const isBetweenHands = endsHand(state) || state.bids.includes(null);
    this.look =
      state.lastHand && isBetweenHands && this.dismissed !== handsScored(state) ? 'hand' : undefined;
  }

  /** @param {Look} look */
  toggle(look) {
    if (this.look === 'hand') this.dismissed = handsScored(this.scene.match.state);
    this.look = this.look === look ? undefined : look;
    this.chosen = undefined;
    this.show();
  }

  proceed() {
    if (this.look) this.toggle(this.look);
    else if (this.chosen) this.press(this.chosen);
  }

  /** @param {Action} action */
  press(action) {
    if (!includes(this.scene.match.legalActions, action)) return;
    if (this.chosen && includes([this.chosen], action)) return this.scene.act(action);
    this.chosen = action;
    this.look = undefined;
    this.show();
  }

  /** @param {Action} action */
  button(action) {
    const words = describe(action);
    let button = this.buttons.get(words);
    if (!button) {
      button = 'card' in action ? face('button', action.card) : element('button', {}, action.bid || 'Nil');
      button.ariaLabel = capital(words);
      button.onclick = () => this.press(action);
      this.buttons.set(words, button);
    }
    button.ariaDisabled = String(!includes(this.scene.match.legalActions, action));
    button.ariaPressed = String(!!this.chosen && includes([this.chosen], action));
    const isPlaying = this.offered.some((it) => 'card' in it);
    button.classList.toggle('barred', isPlaying && !includes(this.offered, action));
    return button;
  }

  show() {
    const { match } = this.scene;
    const { state } = match;
    // The view already has the next deal, but the table first shows how this hand ended.
    const ending = this.pause && endsHand(state) ? state.lastHand : null;
    const look = ending ? undefined : this.look;
    // A trick lies until the next lead, or until the viewer is to make it.
    const lies = endsTrick(state) && (this.pause || (this.offered.length === 0 && !endsHand(state)));
    const taken = look === 'trick' || (lies && !look) ? state.lastTrick : null;

    if (!ending) {
      this.scores.replaceChildren(...tallies(match));
      this.caption.textContent = state.spadesBroken ? 'Spades broken' : '';
    }
    this.players.replaceChildren(...SEATS.map((seat) => sitter(match, seat, ending, taken?.winner)));
    this.showMiddle(look, taken);
    this.showNews(look, taken);
    this.keepingFocus(() => this.showControls(look, ending !== null));
  }

  /** @type {(look: Look, taken: Trick | null) => void} */
  showMiddle(look, taken) {
    const { match } = this.scene;
    if (!taken) this.sweep();
    this.taker = look ? undefined : taken?.winner;
    const scored = look === 'hand' && match.state.lastHand;
    const wanted = scored ? [scoreSheet(match, scored)] : trickView(match, taken);
    // A card that is there already stays, since it may be in flight.
    const present = [...this.pile.children];
    const kept = wanted.map((it) => present.find((other) => other.isEqualNode(it)) ?? it);
    keep(this.pile, kept);
  }

  /** @type {(look: Look, taken: Trick | null) => void} */
  showNews(look, taken) {
    const { match } = this.scene;
    let words = this.latest;
    if (look === 'hand') words = scoreNews(match);
    else if (taken && look) words = trickNews(match, taken, 'that');
    else if (this.chosen && match.legalActions.length > 0) words = ['Press it again to confirm.'];
    else if (taken) words = [unseen(...this.latest, ' '), ...trickNews(match, taken, 'it')];
    const news = element('p', {}, ...words);
    if (news.textContent !== this.news.textContent) this.news.replaceChildren(...news.childNodes);
  }

  /** @type {(look: Look, isEnding: boolean) => void} */
  showControls(look, isEnding) {
    const { state, you } = this.scene.match;
    const { chosen, offered } = this;
    const held = isEnding ? [] : [...state.hand].sort((a, b) => orderOf(a) - orderOf(b));
    const cards = held.map((card) => this.button({ card }));
    const bids = BIDS.map((bid) => this.button({ bid }));
    keep(this.hand, cards);
    keep(this.bids, bids);
    this.hand.hidden = you === null;
    this.lastTrick.ariaPressed = String(look === 'trick');
    this.lastHand.ariaPressed = String(look === 'hand');
    if (chosen) this.confirm.textContent = 'card' in chosen ? 'Play it' : capital(describe(chosen));
    else this.confirm.textContent = 'Continue';
    const controls = [
      state.lastHand && this.lastHand,
      state.lastTrick && this.lastTrick,
      !look && offered.some((it) => 'bid' in it) && this.bids,
      offered.length > 0 && !!(look ?? chosen) && this.confirm,
    ];
    keep(this.felt, [this.caption, this.players, this.middle, ...(isEnding ? [] : controls)]);
  }

  /** @param {() => void} change Focus on a button that it removes goes to the bids, or to the nearest card. */
  keepingFocus(change) {
    const focused = this.root.contains(document.activeElement) ? document.activeElement : null;
    const place = [...this.hand.children].findIndex((card) => card === focused);
    change();
    if (focused && (!focused.isConnected || focused === this.root)) {
      const cards = [...this.hand.querySelectorAll('button')];
      const nearest = cards[Math.max(place, 0)] ?? cards.at(-1);
      const heir = this.felt.querySelector('.bids button') ?? nearest ?? this.root;
      /** @type {HTMLElement} */ (heir).focus({ preventScroll: true });
    }
    [this.hand, this.bids].forEach(setTabStop);
  }

  /** @type {(thing: Element, seat: number) => string} The transform that takes it to a seat. */
  towards(thing, seat) {
    const from = thing.getBoundingClientRect();
    const to = this.players.children[seat].getBoundingClientRect();
    const x = to.x + to.width / 2 - (from.x + from.width / 2);
    const y = to.y + to.height / 2 - (from.y + from.height / 2);
    return `translate(${x}px, ${y}px) scale(0.5)`;
  }

  /** @param {number} seat Its card, if it has just played one, comes from it. */
  fly(seat) {
    const card = this.pile.querySelector(`.${placeOf(this.scene.match, seat)}`);
    if (!card || !mayMove()) return;
    const from = { transform: this.towards(card, seat), opacity: 0, offset: 0 };
    card.animate([from], { duration: FLIGHT_MS, easing: 'ease-out' });
  }

  /** The trick in the middle goes to whoever took it. */
  sweep() {
    if (this.taker === undefined || !mayMove()) return;
    const old = this.pile;
    old.inert = true;
    this.pile = this.middle.appendChild(box('pile'));
    const to = { transform: this.towards(old, this.taker), opacity: 0 };
    old.animate([to], { duration: FLIGHT_MS, easing: 'ease-in', fill: 'forwards' }).onfinish = () =>
      old.remove();
  }
}

/** @type {(actions: Action[], action: Action) => boolean} */
const includes = (actions, action) => actions.some((it) => describe(it) === describe(action));

/** @type {(text: string) => string} */
const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(before: View, view: View) => {seat: number, action: Action} | undefined} */
function lastAction(before, view) {
  const played = (endsTrick(view) ? view.lastTrick?.cards : view.trick)?.at(-1);
  if (played) return { seat: played.seat, action: { card: played.card } };
  if (stepOf(view) !== stepOf(before) + 1) return undefined;
  const seat = SEATS.findIndex((seat) => view.bids[seat] !== before.bids[seat]);
  return { seat, action: { bid: view.bids[seat] ?? 0 } };
}

/** @type {(match: Match, seat: number, rest: string) => Child[]} A long name is cut, and not the rest. */
const sentence = (match, seat, rest) => [
  element('bdi', {}, nameOf(match, seat)),
  element('span', {}, ` ${rest}.`),
];

/** @type {(match: Match, seat: number, action: Action) => Child[]} */
const said = (match, seat, action) =>
  sentence(match, seat, 'card' in action ? `played the ${describe(action)}` : describe(action));

/** @type {(match: Match, trick: Trick, it: string) => Child[]} */
function trickNews(match, { cards, winner }, it) {
  const [{ card }] = cards.filter(({ seat }) => seat === winner);
  return sentence(match, winner, `took ${it} with the ${cardName(card)}`);
}

/** @type {(match: Match) => Child[]} */
function scoreNews(match) {
  const { state } = match;
  const gains = teamsOf(match).map(
    (team) => `${teamName(match, team)} ${gain(state.lastHand?.points[team] ?? 0)}`,
  );
  return [element('bdi', {}, `Hand ${handsScored(state)}: ${gains.join(', ')}.`)];
}

/** @type {(points: number) => string} */
const figure = (points) => String(points).replace('-', '−');

/** @type {(points: number) => string} */
const gain = (points) => (points > 0 ? `+${points}` : figure(points));

/** @type {(match: Match) => HTMLElement[]} */
function tallies(match) {
  const { scores, bags, handNumber, target, hands } = match.state;
  const [near, far] = teamsOf(match).map((team, nth) =>
    box(
      `tally ${nth === 0 ? 'mine' : 'theirs'}`,
      element('bdi', {}, teamName(match, team)),
      element('strong', {}, ` ${figure(scores[team])} `),
      element('small', {}, bags[team] === 1 ? '1 bag' : `${bags[team]} bags`),
    ),
  );
  const goal = hands === null ? ` to ${target}` : ` of ${hands}`;
  return [near, box('goal', element('strong', {}, `Hand ${handNumber}`), goal), far];
}

/** @type {(match: Match, seat: number, ending: Scored | null, taker?: number) => HTMLElement} */
function sitter(match, seat, ending, taker) {
  const { bids, tricks } = ending ?? match.state;
  const bid = bids[seat];
  const hasTurn = !ending && match.toAct.includes(seat);
  const bidText = bid === null ? (hasTurn ? 'Bidding' : 'No bid yet') : bid === 0 ? 'Nil' : `Bid ${bid}`;
  const plate = box(
    `plate ${hasTurn ? 'has-turn' : ''} ${seat === taker ? 'taker' : ''}`,
    element('bdi', {}, nameOf(match, seat)),
    element('span', { className: bid === 0 ? 'nil' : '' }, ` ${bidText}`),
    bids.every((it) => it !== null) && element('span', {}, ` Won ${tricks[seat]}`),
    hasTurn && bid !== null && unseen(', to play'),
  );
  const held = ending || seat === match.you ? 0 : match.state.handSizes[seat];
  const backs = box('backs', ...Array.from({ length: held }, () => element('i', {})));
  const place = placeOf(match, seat);
  const ariaLabel =
    match.you === null
      ? capital(place)
      : ['You', 'On your left', 'Your partner', 'On your right'][PLACES.indexOf(place)];
  return element(
    'div',
    { className: `sitter ${place}`, role: 'group', ariaLabel },
    seat !== match.you && backs,
    plate,
  );
}

/** @type {(match: Match, taken: Trick | null) => HTMLElement[]} The trick that was taken, or else the one in play. */
const trickView = (match, taken) =>
  (taken?.cards ?? match.state.trick).map(({ seat, card }) => {
    const view = face('div', card);
    view.role = 'img';
    view.ariaLabel = `${nameOf(match, seat)}: ${cardName(card)}`;
    view.classList.add(placeOf(match, seat));
    view.classList.toggle('taker', seat === taken?.winner);
    return view;
  });

/** @type {(match: Match, hand: Scored) => HTMLElement} */
function scoreSheet(match, { bids, tricks, points }) {
  const teams = teamsOf(match);
  /** @type {(title: string, cell: (team: number) => string) => HTMLElement} */
  const line = (title, cell) =>
    element(
      'tr',
      {},
      element('th', { scope: 'row' }, title),
      ...teams.map((team) => element('td', {}, cell(team))),
    );
  const title = `Hand ${handsScored(match.state)}`;
  const heads = [title, ...teams.map((team) => teamName(match, team))];
  return element(
    'table',
    { ariaLabel: `${title}’s score` },
    element('thead', {}, element('tr', {}, ...heads.map((head) => element('th', { scope: 'col' }, head)))),
    element(
      'tbody',
      {},
      line('Bid', (team) => `${bids[team] || 'nil'}+${bids[team + 2] || 'nil'}`),
      line('Won', (team) => `${tricks[team]}+${tricks[team + 2]}`),
      line('Points', (team) => gain(points[team])),
    ),
  );
}

/** @type {(tag: string, card: string) => HTMLElement} */
function face(tag, [rank, suit]) {
  const index = element('span', { className: 'index' }, rank === 'T' ? '10' : rank, pip(suit));
  return element(tag, { className: `face of-${SUITS[suit].name}` }, index, pip(suit));
}

/** @param {string} suit Drawn, since some phones show the suits' characters as emoji. */
function pip(suit) {
  const [svg, path] = ['svg', 'path'].map((tag) =>
    document.createElementNS('http://www.w3.org/2000/svg', tag),
  );
  svg.setAttribute('viewBox', '0 0 20 20');
  svg.ariaHidden = 'true';
  path.setAttribute('d', SUITS[suit].shape);
  svg.append(path);
  return svg;
}

/** @type {(className: string, ariaLabel: string) => HTMLElement} One stop for Tab, in which arrows move. */
function toolbar(className, ariaLabel) {
  const bar = element('div', { className, role: 'toolbar', ariaLabel });
  bar.addEventListener('focusin', () => setTabStop(bar));
  bar.onkeydown = (event) => {
    // A key that is held down would choose a card, play it, and go on to the next.
    if (event.repeat && event.key === 'Enter') event.preventDefault();
    const stops = /** @type {HTMLElement[]} */ ([...bar.children]);
    const at = stops.findIndex((stop) => stop === event.target);
    const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: stops.length - 1 };
    if (!(event.key in moves) || event.altKey || event.metaKey) return;
    event.preventDefault();
    stops[Reflect.get(moves, event.key)]?.focus();
  };
  return bar;
}

/** @param {HTMLElement} bar */
function setTabStop(bar) {
  const buttons = [...bar.querySelectorAll('button')];
  const stop =
    buttons.find((button) => button === document.activeElement) ??
    buttons.find((button) => button.ariaPressed === 'true') ??
    buttons.find((button) => button.ariaDisabled === 'false') ??
    buttons[0];
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
}

/**
 * As `replaceChildren`, but a child that stays is not taken out, which would lose its focus.
 * @type {(parent: HTMLElement, children: (Element | false | null)[]) => void}
 */
function keep(parent, children) {
  const wanted = children.filter((child) => !!child);
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, nth) => {
    if (parent.children[nth] !== child) parent.insertBefore(child, parent.children[nth] ?? null);
  });
}

/** @type {(tag: string, props: object, ...children: Child[]) => HTMLElement} */
function element(tag, props, ...children) {
  const made = Object.assign(document.createElement(tag), props);
  for (const child of children) if (child) made.append(typeof child === 'number' ? String(child) : child);
  return made;
}

/** @type {(className: string, ...children: Child[]) => HTMLElement} */
const box = (className, ...children) => element('div', { className }, ...children);

/** @type {(...children: Child[]) => HTMLElement} For a screen reader only. */
const unseen = (...children) => element('span', { className: 'visually-hidden' }, ...children);

export const styles = `
.spades {
  --stock: light-dark(#fffdf8, #f1ede2);
  container: spades / size;
  display: flex;
  flex-direction: column;
  gap: 0.25rem;
  height: clamp(19rem, min(100cqh, 140cqw), 38rem);
  outline: none;
  line-height: 1.2;
  overflow-wrap: normal;
  white-space: nowrap;

  bdi {
    overflow: hidden;
    min-width: 0;
    text-overflow: ellipsis;
  }

  .tallies {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto minmax(0, 1fr);
    align-items: center;
    gap: 3cqw;
    font-size: clamp(0.72rem, 2.4cqw, 0.9rem);
  }
  .tally {
    display: grid;
    grid-template: 'team score' 'bags score' / minmax(0, 1fr) auto;
    align-items: center;
    gap: 0 0.3em;
    padding: 0.15em 0.7em;
    border-radius: 0.7em;
    background: var(--tone-soft);
    color: var(--tone);

    bdi {
      font-weight: 700;
    }
    strong {
      grid-area: score;
      font: 700 1.8em/1 var(--serif);
    }
    small {
      font-size: 0.95em;
    }
  }
  .goal {
    display: grid;
    color: var(--muted);
    text-align: center;
    strong {
      color: var(--ink);
    }
  }

  .baize {
    --rim: clamp(3px, 1.4cqw, 9px);
    --flank: clamp(4.1rem, 21cqw, 8rem);
    display: grid;
    flex: 1;
    grid-template:
      'caption north look-hand' auto
      'west middle east' minmax(0, 1fr)
      'bids bids bids' auto
      'look-trick south confirm' minmax(2.3em, auto) / var(--flank) minmax(0, 1fr) var(--flank);
    align-items: center;
    gap: 0.15em 0.3em;
    min-height: 0;
    padding: clamp(0.25rem, 1.6cqw, 0.8rem);
    border: var(--rim) solid light-dark(#7a5233, #4a3423);
    border-radius: clamp(1rem, 5cqw, 2.2rem);
    background: radial-gradient(light-dark(#1f7a5c, #175641), light-dark(#11503d, #0d3529));
    box-shadow: inset 0 0 1.2rem #0007;
    color: #f4faf5;
    font-size: clamp(0.72rem, 2.4cqw, 0.92rem);

    :focus-visible {
      outline-color: #fff;
    }
    > button {
      min-height: 2.3em;
      border: 1px solid #fff5;
      border-radius: 1.2em;
      background: #0002;
      font-weight: 500;
    }
    > [aria-pressed='true'] {
      background: #0b2a20;
      box-shadow: 0 0 0 2px #f4faf5;
    }
    > .confirm {
      grid-area: confirm;
      background: var(--brass);
      color: #1f2a26;
      font-weight: 700;
    }
  }
  .caption {
    grid-area: caption;
    align-self: start;
    padding: 0 0.4em;
    color: #d5e8dd;
    line-height: 1.1;
    white-space: normal;
  }
  .look-hand {
    grid-area: look-hand;
    align-self: start;
  }
  .look-trick {
    grid-area: look-trick;
  }

  .sitters {
    display: contents;
  }
  .sitter {
    --side: #8fe6c6;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    justify-items: center;
    min-height: 2.3em;
    align-content: center;

    &.north { grid-area: north; }
    &.south { grid-area: south; }
    &.west { grid-area: west; }
    &.east { grid-area: east; }
    &:is(.west, .east) {
      --side: #ffb9a1;
      .plate {
        flex-direction: column;
        gap: 0;
        width: 100%;
      }
    }
  }
  .plate {
    position: relative;
    display: flex;
    align-items: center;
    gap: 0.5em;
    max-width: 100%;
    padding: 0.3em 0.45em;
    border: 1px solid #fff2;
    border-radius: 0.7em;
    background: #0b2a20;

    bdi {
      max-width: 100%;
      color: var(--side);
      font-weight: 700;
    }
    .nil {
      padding-inline: 0.4em;
      border-radius: 0.5em;
      background: var(--brass);
      color: #1f2a26;
      font-weight: 700;
    }
    &.has-turn {
      --side: #123d30;
      background: #fffdf8;
      box-shadow: 0 0 0.9em #fff8;
      color: #1f2a26;
    }
  }
  .backs {
    display: none;
    height: 2.1em;
    padding-right: 1.35em;

    i {
      width: 1.7em;
      height: 2.4em;
      margin-right: -1.35em;
      border: 1px solid var(--stock);
      border-radius: 0.25em;
      background: repeating-conic-gradient(from 45deg, #34569c 0 25%, #243f78 0 50%) center / 0.5em 0.5em;
      box-shadow: -1px 0 2px #0005;
    }
  }

  .face {
    position: relative;
    box-sizing: border-box;
    border: 1px solid light-dark(#8f8877, #0006);
    border-radius: 0.3em;
    background: var(--stock);
    color: #17201d;
    font-family: var(--serif);
    font-weight: 700;
    line-height: 1;

    &:is(.of-hearts, .of-diamonds) {
      color: #b81c2b;
    }
    svg {
      fill: currentcolor;
    }
    > svg {
      position: absolute;
      right: 0.14em;
      bottom: 0.14em;
      width: 1.05em;
    }
  }
  .index {
    position: absolute;
    top: 0.1em;
    left: 0.16em;
    display: grid;
    justify-items: center;
    letter-spacing: -0.06em;

    svg {
      display: none;
      width: 0.7em;
    }
  }

  .middle {
    container-type: size;
    position: relative;
    grid-area: middle;
    align-self: stretch;
  }
  .pile {
    position: absolute;
    inset: 0;
    display: flex;
    align-items: center;
    justify-content: center;

    .face {
      position: absolute;
      width: 1.9em;
      height: 2.6em;
      border-color: #0004;
      box-shadow: 0 0.06em 0.25em #0007;
      font-size: min(17.5cqh, 15.5cqw, 2.3rem);
    }
    .north { translate: 0 -52%; rotate: 1.5deg; }
    .south { translate: 0 52%; rotate: -1.5deg; }
    .west { translate: -106% 0; rotate: -4deg; }
    .east { translate: 106% 0; rotate: 4deg; }
    &:has(.taker) .face:not(.taker) {
      filter: brightness(0.78);
    }
  }
  .taker {
    z-index: 1;
    outline: max(2px, 0.1em) solid var(--brass);
    outline-offset: 1px;
  }
  table {
    width: min(100%, 19em);
    padding: 0.3em 0.35em;
    border-radius: 0.6em;
    border-spacing: 0;
    background: var(--stock);
    box-shadow: 0 0.1em 0.5em #0007;
    color: #1f2a26;
    font-size: clamp(0.7rem, 5cqw, 1.1rem);
    text-align: end;

    :is(th, td) {
      padding: clamp(1px, 1.6cqh, 0.4em) 0.1em;
    }
    th:first-child {
      text-align: start;
    }
    tbody th {
      font-weight: 400;
    }
    thead th + th {
      overflow: hidden;
      max-width: max(3.4em, 30cqw);
      text-overflow: ellipsis;
    }
    thead th:nth-child(2) { color: #14624f; }
    thead th:nth-child(3) { color: #a8401f; }
    tbody tr:last-child > * {
      border-top: 1px solid #8f8877;
      font-weight: 700;
    }
  }

  .bids {
    display: grid;
    grid-area: bids;
    grid-template-columns: repeat(7, minmax(0, 3.6rem));
    justify-content: center;
    gap: 0.2em;
    padding-block: 0.1em 1cqh;

    button {
      height: clamp(1.9rem, 10cqh, 3rem);
      border-radius: 0.45em;
      background: var(--stock);
      color: #123d30;
      font: 700 1.35em var(--serif);
    }
    [aria-pressed='true'] {
      background: var(--brass);
      box-shadow: inset 0 0 0 2px #1f2a26;
    }
  }

  .news {
    position: relative;
    display: flex;
    flex: none;
    justify-content: center;
    height: 1.25em;
    color: var(--muted);
    font-size: clamp(0.75rem, 2.4cqw, 0.92rem);
    white-space: pre;
  }

  .held {
    --tall: clamp(2.6rem, 13.5cqh, 4.4rem);
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-content: start;
    justify-content: center;
    gap: 3px;
    height: calc(2 * var(--tall) + 5px);

    &[hidden] {
      display: none;
    }
    .face {
      width: calc((100% - 18px) / 7 - 0.1px);
      height: var(--tall);
      box-shadow: 0 1px 2px #0003;
      font-size: min(var(--tall) * 0.45, 6.6cqw);
      outline-offset: -3px;
      transition: translate 0.12s;
    }
    [aria-disabled='true'] {
      cursor: default;
    }
    .barred {
      background: light-dark(#d3cec2, #8b8e87);
      box-shadow: none;
      > * {
        opacity: 0.65;
      }
    }
    [aria-pressed='true'] {
      background: #ffeab5;
      box-shadow: 0 0 0 2px var(--brass), 0 0.2em 0.4em #0005;
      translate: 0 -0.25em;
    }
  }
}
/* A replay's controls must fit on a phone's screen too. */
@media (width < 52rem) and (orientation: portrait) {
  .spades {
    max-height: max(19rem, 100svh - 13.5rem);
  }
}
/* On a phone that lies on its side, the bids need the news's line. */
@container spades (height < 21rem) {
  .spades:has(.bids) .news {
    overflow: hidden;
    height: 0;
  }
}
@container spades (height >= 27rem) {
  .spades .backs {
    display: flex;
  }
}
/* There is room to hold the cards as a hand does, in one overlapping row. */
@container spades (width >= 34rem) and (height >= 24rem) {
  .spades .held {
    --tall: min(17cqw, 20cqh);
    flex-wrap: nowrap;
    align-items: end;
    gap: 0;
    height: calc(var(--tall) + 0.8rem);
    padding-right: 4.6cqw;

    .face {
      width: 11.9cqw;
      margin-right: -4.6cqw;
      box-shadow: -1px 1px 4px #0003;
      font-size: 4.2cqw;
    }
    .face > svg {
      width: 0.85em;
      rotate: 180deg;
    }
    .index svg {
      display: block;
    }
    [aria-pressed='true'] {
      box-shadow: 0 0 0 2px var(--brass);
      translate: 0 -0.7rem;
    }
    @media (hover: hover) {
      [aria-disabled='false'][aria-pressed='false']:hover {
        translate: 0 -0.25rem;
      }
    }
  }
}
@media (forced-colors: active) {
  .spades :is(.face, .plate, .bids button, table) {
    forced-color-adjust: none;
  }
}`;
