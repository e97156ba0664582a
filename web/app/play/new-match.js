/** @import { NewPlayMatch, PlayClock, PlayGameDetails } from '../../client/src/index.js' */
/** @import { rankedSearch } from '../matches/search.js' */
/** @import { Child } from '../ui/dom.js' */
import { parlor } from '../connection.js';
import { joinByCode, mode } from '../matches/menu.js';
import { JOIN_REFUSALS } from '../matches/terms.js';
import { startSearch } from '../state/search.js';
import { local, parseStored } from '../storage.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { select } from '../ui/fields.js';
import { plural } from '../ui/format.js';
import { settingsForm } from './settings.js';
import { create, open } from './start.js';
import { clockRule, lapseWarning, sides } from './terms.js';

const DAY = 86_400;

/** @type {PlayClock[]} Offered after the game's own. */
const CLOCKS = [
  { perTurnSeconds: 20 },
  { perTurnSeconds: 60 },
  { perTurnSeconds: 300 },
  { bankSeconds: 300, incrementSeconds: 5 },
  { perTurnSeconds: DAY },
  { perTurnSeconds: 3 * DAY },
  { perTurnSeconds: 7 * DAY },
];

/** @type {(from: number, to: number) => [string, string][]} */
const numbers = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, index) => [`${from + index}`, `${from + index}`]);

/**
 * The menu's ways to start a match. The seats and the clock are remembered for the next visit.
 * @param {string} game
 * @param {ReturnType<typeof rankedSearch>} search
 * @returns {(terms: PlayGameDetails, runningRanked?: string) => Child}
 */
export function newMatch(game, search) {
  const key = `parlor:table:${game}`;
  /** @type {{seats?: string, bots?: string, clock?: string, rankedSeats?: string}} */
  const chosen = parseStored(local.getItem(key)) ?? {};
  const settings = settingsForm(game);
  let isOpen = false;
  const changes = ['play'];
  const [inviting, practising] = [action({ changes }), action({ changes })];
  const joining = action({
    changes,
    refusals: { ...JOIN_REFUSALS, LOBBY_FULL: 'This match has started without you.' },
  });

  /** @type {(label: string, name: keyof typeof chosen, options: [string, string][], usual?: string) => {value: string, view: Child}} */
  const choice = (label, name, options, usual) => {
    const [value] = options.find(([option]) => option === (chosen[name] ?? usual)) ?? options[0];
    /** @param {string} option */
    const choose = (option) => local.setItem(key, JSON.stringify(Object.assign(chosen, { [name]: option })));
    return { value, view: options.length > 1 && select(label, name, options, value, choose) };
  };

  /** @param {NewPlayMatch} match */
  const begin = (match) =>
    settings.submit(async (chosen) => {
      try {
        await create(game, { ...match, settings: chosen });
      } catch (error) {
        if (!settings.shows(error)) throw error;
      }
    });

  /** @type {(terms: PlayGameDetails, running?: string) => Child} */
  const ranked = ({ rankedSeats }, running) => {
    const size = choice(
      'Size of the table',
      'rankedSeats',
      rankedSeats.map((seats) => [`${seats}`, `${seats} seats`]),
    );
    const seats = Number(size.value);
    const start = () =>
      settings.submit((chosen) => startSearch({ game, terms: { seats, settings: chosen } }, settings.shows));
    return search.mode(start, running, { seats, options: size.view });
  };

  /** @type {(terms: PlayGameDetails, seats: number, clock?: PlayClock) => Child} */
  const practice = ({ teams, ranked }, seats, clock) => {
    const [label, text] = practiceWords(seats, sides({ seats, teams }));
    const start = () => begin({ seats, clock, bots: seats - 1 });
    return mode(seats > 1 ? 'bot' : 'person', seats > 1 ? 'Practice' : 'Solo', text, [
      practising.button(label, start, { class: !ranked && 'primary' }),
      practising.problem(),
    ]);
  };

  /** @type {(seats: number, clock?: PlayClock) => Child} */
  const friendly = (seats, clock) => {
    const bots = choice('Bots among them', 'bots', numbers(0, seats - 2));
    const whom = seats === 2 ? 'a friend' : 'friends';
    const invite = () => begin({ seats, clock, bots: Number(bots.value), open: isOpen });
    const opening = h('input', { type: 'checkbox', checked: isOpen, onchange: () => (isOpen = !isOpen) });
    return mode('link', `With ${whom}`, 'Send a link, and start when they open it.', [
      bots.view,
      h('label.check.small', null, opening, 'Let anyone join'),
      inviting.button(isOpen ? 'Open a table' : `Invite ${whom}`, invite),
      inviting.problem(),
    ]);
  };

  return (terms, runningRanked) => {
    // A table of one would hide that the game can be played with friends and bots.
    const size = choice('Players', 'seats', numbers(terms.minSeats, terms.maxSeats), '2');
    const seats = Number(size.value);
    const clocks = new Map([terms.clock, ...CLOCKS].map((rule) => [clockRule(rule), rule]));
    const rules = [...clocks.keys()].map((rule) => /** @type {[string, string]} */ ([rule, rule]));
    const pace = choice('Clock', 'clock', [['', seats > 1 ? 'The usual' : 'None'], ...rules]);
    const clock = clocks.get(pace.value);
    const notes = [
      !clock && seats > 1 && `That is ${clockRule(terms.clock)}, and no clock in practice.`,
      (clock || seats > 1) && lapseWarning({ seats, teams: terms.teams }),
    ].filter(Boolean);

    return h(
      'section.card.stack',
      { key: 'modes' },
      h('h2', null, 'New match'),
      settings.view(),
      terms.ranked && ranked(terms, runningRanked),
      h('div.mode.table-options', null, size.view, pace.view, h('p.muted.small', null, notes.join(' '))),
      practice(terms, seats, clock),
      seats > 1 && friendly(seats, clock),
      terms.maxSeats > 1 &&
        joinByCode(joining, 'play/join', async (code) => open(await parlor.play.join(code))),
    );
  };
}

/** @type {(seats: number, sides: number) => [button: string, text: string]} */
function practiceWords(seats, sides) {
  if (seats === 1) return ['Play', 'Start at once, on your own.'];
  const bots = seats === 2 ? 'a bot' : plural(seats - 1, 'bot');
  const any = seats === 2 ? 'a bot' : 'bots';
  if (sides === seats) return [`Play ${any}`, `Start at once, against ${bots}.`];
  return [
    `Play with ${any}`,
    `Start at once, with ${bots} ${sides === 1 ? 'on your side' : 'in the other seats'}.`,
  ];
}
