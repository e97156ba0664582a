/** @import { PlayClock, PlayPlayer, PlaySummary } from '../../client/src/index.js' */
import { STANDINGS, isUnfinished } from '../matches/terms.js';
import { playAddress } from '../shell/navigation.js';
import { isPast } from '../state/clock.js';
import { duration, isolated, listed, ordinal } from '../ui/format.js';

/** @type {(match: {game: string, matchId: string}) => string} */
export const pageOf = ({ game, matchId }) => playAddress(game, 'match', matchId);

/** @type {(match: PlaySummary) => PlayPlayer | undefined} A lobby's players may have gaps between their seats. */
export const ownPlayer = ({ players, you }) => players.find(({ seat }) => seat === you);

/** @type {(match: PlaySummary) => PlayPlayer[]} */
export const others = ({ players, you }) => players.filter(({ seat }) => seat !== you);

/** @type {(match: PlaySummary, seat: number) => boolean} A spectator looks on from seat 0. */
export function isOwnSide({ teams, you }, seat) {
  const own = you ?? 0;
  return teams ? teams[seat] === teams[own] : seat === own;
}

/** @type {(match: PlaySummary) => PlayPlayer[]} */
export const partners = (match) => others(match).filter(({ seat }) => isOwnSide(match, seat));

/** @type {(match: PlaySummary) => PlayPlayer[]} */
export const opponents = (match) => others(match).filter(({ seat }) => !isOwnSide(match, seat));

/** @type {(table: {seats: number, teams: number[] | null}) => number} One in a solo or co-operative game. */
export const sides = ({ seats, teams }) => (teams ? new Set(teams.slice(0, seats)).size : seats);

/** @type {(table: {seats: number, teams: number[] | null}) => boolean} */
export const isDuel = (table) => table.seats === 2 && sides(table) === 2;

/** @type {(table: {seats: number, teams: number[] | null}) => boolean} Whether teams play against each other. */
export const hasTeams = (table) => sides(table) > 1 && sides(table) < table.seats;

/** @type {(table: {seats: number, teams: number[] | null}) => boolean} Whether each player has a place of their own. */
export const hasPlaces = (table) => table.seats > 1 && sides(table) === table.seats;

/** @type {(match: PlaySummary) => PlayPlayer[]} */
export const byTeam = ({ players }) => [...players].sort((a, b) => (a.team ?? 0) - (b.team ?? 0));

/** @type {(team: number) => string} */
export const teamName = (team) => `Team ${team + 1}`;

/** @type {(players: PlayPlayer[]) => string} */
export const names = (players) => listed(players.map(({ displayName }) => isolated(displayName)));

/** @type {(player: PlayPlayer | undefined) => boolean} Whether they have neither left nor been knocked out. */
export const playsOn = (player) => !!player && !player.hasLeft && !player.isOut;

/** @type {(match: PlaySummary) => boolean} Whether it is unfinished, and has not gone on without the player. */
export const isStillIn = (match) => isUnfinished(match) && playsOn(ownPlayer(match));

/** How a player left a match, to follow their name. */
export const DEPARTURES = { timeout: 'ran out of time', resignation: 'resigned' };

/** @type {(player: PlayPlayer) => string} */
export const howTheyLeft = ({ departure }) => (departure ? DEPARTURES[departure] : 'left the match');

/** @type {(match: PlaySummary) => boolean} */
export const isMyTurn = ({ toAct, you }) => you !== null && toAct.includes(you);

/** @type {(match: PlaySummary) => string} */
export function kindOf(match) {
  if (match.annulled) return 'Unrated';
  if (match.rated || match.result?.unratedReason) return 'Ranked';
  if (match.seats === 1) return 'Solo';
  const people = match.players.filter(({ isAI }) => !isAI);
  return match.status !== 'lobby' && people.length === 1 ? 'Practice' : 'Friendly';
}

/** @type {(match: PlaySummary, outcome: keyof typeof VERDICTS) => PlayPlayer[]} */
export const thoseWith = ({ players, result }, outcome) =>
  players.filter(({ seat }) => result?.outcomes[seat] === outcome);

const VERDICTS = /** @type {const} */ ({ win: 'won', loss: 'lost', draw: 'drawn' });

/** @type {(match: PlaySummary, seat?: number | null) => 'won' | 'lost' | 'drawn' | null} */
export const verdict = ({ result, you }, seat = you) =>
  result && seat !== null ? VERDICTS[result.outcomes[seat]] : null;

/** @type {(match: PlaySummary, seat: number) => string | null} Such as "3rd", or where places say nothing, "Won". */
export function placing(match, seat) {
  if (match.result && hasPlaces(match)) return ordinal(match.result.places[seat]);
  const ended = verdict(match, seat);
  return ended && STANDINGS[ended][0];
}

/** @type {(match: PlaySummary) => number[]} The seats that ask for a rematch. Offers lapse at the view's `refreshAt`. */
export const askingForRematch = ({ rematch, canRematch, refreshAt }) =>
  rematch && canRematch && !(refreshAt && isPast(refreshAt)) ? rematch.askedBy : [];

/** Before the start, nobody knows whether the game would play a late player's turn for them. */
export const lapseWarning = (/** @type {{seats: number, teams: number[] | null}} */ table) => {
  if (table.seats === 1) return 'If your time runs out, you can lose the match.';
  if (isDuel(table)) return 'Whoever runs out of time can lose the match.';
  return 'A bot plays for whoever runs out of time. They lose unless they are back by the end.';
};

/** @param {PlayClock} rule */
export function clockRule(rule) {
  if ('perTurnSeconds' in rule) return `${duration(rule.perTurnSeconds)} a turn`;
  const increment = rule.incrementSeconds ? `, plus ${duration(rule.incrementSeconds)} a turn` : '';
  return `${duration(rule.bankSeconds)} each${increment}`;
}
