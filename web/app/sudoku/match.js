/** @import { GameState, Match, Seat } from '../../client/src/index.js' */
import { costOfResigning } from '../matches/terms.js';
import { liveMatch, lobbyClosesAt } from '../state/sudoku.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { announce, confirm } from '../ui/feedback.js';
import { capitalised, clock, moment, plural } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { shareInvite } from '../ui/share.js';
import {
  avatar,
  badge,
  banner,
  button,
  empty,
  failure,
  failureBanner,
  linkButton,
  name,
  pageHead,
  skeleton,
} from '../ui/widgets.js';
import { boardView, keypad } from './board.js';
import { matchInput } from './input.js';
import { matchResult } from './result.js';
import { ERROR_LIMIT, KINDS, progress, rivalName, rivalSeat } from './terms.js';

/** @type {import('../shell/navigation.js').Page} */
export default function matchPage({ id, signal }) {
  /** @type {Match['status'] | undefined} */
  let status;
  const live = liveMatch(id);
  const { watcher } = live;
  const input = matchInput(id, watcher, signal);
  const result = matchResult(watcher);
  const command = action({ changes: ['sudoku'] });
  const saved = watcher.state.match;
  live.onMove = input.settled;
  signal.addEventListener('abort', () => (live.onMove = undefined));

  /** @param {Match} match */
  const keepUpWith = (match) => {
    if (match !== saved) result.followRematch(match);
    if (match.status === status) return;
    if (match.status === 'active') {
      input.begin();
      announce(
        `You are playing ${rivalName(match)}. Your half is the ${match.you === 1 ? 'top' : 'bottom'} four rows.`,
      );
    }
    if (match.status === 'completed' || match.status === 'abandoned') input.notes.discard();
    status = match.status;
  };

  /** @param {Match} match */
  const resign = async (match) => {
    const cost = costOfResigning(match);
    const consequence = h('p', null, name(rivalName(match)), ` wins. ${cost}`);
    if (await confirm('Resign this match?', consequence, 'Resign', () => status === 'active'))
      await command.run(() => watcher.resign());
  };

  /** @param {Match} match */
  const lobby = (match) =>
    h(
      'section.card.stack.invite',
      { key: 'lobby' },
      h('h1', null, 'Invite a friend'),
      h(
        'p.muted',
        null,
        `The ${match.difficulty} match starts the moment they join. The code works until ${moment(lobbyClosesAt(match))}.`,
      ),
      shareInvite(match.matchCode ?? '', match.inviteUrl ?? '', 'Race me at Sudoku Duo!'),
      h('p.waiting', { role: 'status' }, 'Waiting for them to join'),
      command.button('Close the lobby', () => watcher.resign(), { class: 'quiet' }),
      command.problem(),
      notice(match),
    );

  /** @param {Match} match */
  const notice = (match) => {
    const { connection, pending, error } = watcher.state;
    if (connection === 'offline') {
      if (match.status !== 'active') return banner('bad', 'You are offline. This is what Parlor last knew.');
      const waiting =
        pending.length > 0 ? `${plural(pending.length, 'move')} will be sent` : 'moves will be sent';
      return banner('bad', `You are offline. Keep playing: ${waiting} when you are back.`);
    }
    if (error) return failureBanner(error, () => watcher.refresh());
    if (match.status !== 'active') return null;
    if (match.claim?.by === match.you) {
      const left = h(
        'strong.figure',
        { role: 'timer' },
        clock(Date.parse(match.claim.expiresAt) - watcher.now()),
      );
      return banner('gold', ['You win unless ', name(rivalName(match)), ' comes back in time.'], left);
    }
    const claim = command.button('Claim the win', () => watcher.claim());
    return (
      match.opponentIdle && banner('gold', [name(rivalName(match)), ' has been quiet for a minute.'], claim)
    );
  };

  /** @type {(match: Match, game: GameState) => import('../ui/dom.js').Child} */
  const table = (match, game) => {
    const end = match.completedAt ? Date.parse(match.completedAt) : watcher.now();
    const playing = match.status === 'active';
    return h(
      'div.match',
      { class: !playing && 'over' },
      h(
        'header.match-head',
        null,
        h('h1', null, `${KINDS[match.type]} · ${capitalised(match.difficulty)}`),
        h(
          'span.figure',
          { role: 'timer', 'aria-label': 'Time played' },
          clock(end - Date.parse(match.startedAt ?? match.createdAt)),
        ),
        playing && button([icon('flag'), 'Resign'], () => resign(match), { class: 'quiet' }),
      ),
      h('div.seats', null, seatView(match, game, match.you), seatView(match, game, rivalSeat(match))),
      boardView(match, game, watcher.state, input),
      playing ? keypad(input) : result.view(match),
      h(
        'div.match-notes.stack',
        null,
        notice(match),
        command.problem(),
        playing &&
          h(
            'p.muted.small.keyboard-only',
            null,
            'Arrows move, ',
            kbd('1'),
            '–',
            kbd('9'),
            ' fill, ',
            kbd('N'),
            ' for notes',
          ),
      ),
    );
  };

  return () => {
    const { match, error } = liveMatch(id).watcher.state;
    if (!match) return error ? [pageHead('Sudoku Duo'), failure(error, () => watcher.refresh())] : skeleton();
    keepUpWith(match);
    if (match.gameState) return table(match, match.gameState);
    if (match.status === 'lobby') return lobby(match);
    const again = linkButton('Back to Sudoku Duo', '#/sudoku', 'primary');
    return [pageHead('Sudoku Duo'), empty('🚪', 'This lobby is closed', 'Its code no longer works.', again)];
  };
}

/** @param {string} key */
const kbd = (key) => h('kbd', null, key);

/**
 * @param {Match} match
 * @param {GameState} game
 * @param {Seat} seat
 */
function seatView(match, game, seat) {
  const player = match.players.find(({ playerNumber }) => playerNumber === seat);
  const { total, filled, errors } = progress(game, seat);
  const mine = seat === match.you;
  const strikes = Array.from({ length: ERROR_LIMIT }, (_, index) =>
    h('i', { class: index < errors && 'used' }, icon('cross')),
  );
  return h(
    'section.seat',
    { class: mine ? 'mine' : 'theirs', 'aria-label': mine ? 'You' : 'Rival' },
    avatar(player?.displayName ?? ''),
    h('p.seat-name', null, name(player?.displayName ?? '')),
    h(
      'p.seat-detail',
      null,
      h('span.seat-rating', null, player?.elo, ' '),
      mine ? badge('You') : player?.isAI && badge('Bot'),
    ),
    h('span.strikes', { role: 'img', 'aria-label': `${errors} of ${ERROR_LIMIT} errors` }, strikes),
    h('progress', { max: total, value: filled, 'aria-label': 'Cells filled' }),
    h('span.seat-score.figure', null, `${filled}/${total}`),
  );
}
