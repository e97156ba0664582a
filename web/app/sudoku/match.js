/** @import { GameState, Match, Seat } from '../../client/src/index.js' */
/** @import { Need } from '../ui/needs.js' */
import { parlor } from '../connection.js';
import { resignButton } from '../matches/resign.js';
import { trouble } from '../matches/trouble.js';
import { inviteButton } from '../people/invite.js';
import { liveMatch } from '../state/sudoku.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { announce, toast } from '../ui/feedback.js';
import { capitalised, clock, moment, plural } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { raise } from '../ui/needs.js';
import { shareInvite } from '../ui/share.js';
import { avatar, badge, empty, failure, linkButton, name, pageHead, skeleton } from '../ui/widgets.js';
import { boardView, keypad } from './board.js';
import { matchInput } from './input.js';
import { matchResult } from './result.js';
import { ERROR_LIMIT, KINDS, hourEnding, progress, rivalName, rivalSeat } from './terms.js';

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
  const resign = (match) =>
    resignButton(
      {
        calls: parlor.sudoku,
        id,
        version: () => watcher.state.match?.status === 'active' && watcher.state.match.version,
        rivals: [rivalName(match)],
      },
      command,
    );

  const closeLobby = async () => {
    await watcher.leaveLobby();
    if (watcher.state.match?.startedAt) toast('Too late to close the lobby: your friend has joined.');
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
        `The ${match.difficulty} match starts the moment they join.`,
        match.deadline && ` The code works until ${moment(match.deadline)}.`,
      ),
      shareInvite(match.matchCode ?? '', match.inviteUrl ?? '', 'Race me at Sudoku Duo!'),
      inviteButton(match.matchCode ?? '', () => watcher.state.match?.status === 'lobby'),
      h('p.waiting', { role: 'status' }, 'Waiting for them to join'),
      command.button('Close the lobby', closeLobby, { class: 'quiet' }),
      command.problem(),
    );

  const meanwhile = () => {
    const { length } = watcher.state.pending;
    return `${length > 0 ? plural(length, 'move') : 'Moves'} will be sent later, if the match is still on.`;
  };

  /** @type {(match: Match) => Need | false} */
  const claim = (match) => {
    const rival = name(rivalName(match));
    const until = match.claim?.expiresAt;
    if (match.claim?.by === match.you)
      return { kind: 'chance', text: ['You win unless ', rival, ' comes back in time.'], until };
    if (match.claim) return { kind: 'claim', text: [rival, ' claims the win, unless you answer.'], until };
    const button = command.button('Claim the win', () => watcher.claim());
    return match.opponentIdle && { kind: 'chance', text: [rival, ' has been quiet for a minute.'], button };
  };

  /** @type {(match: Match) => Need | null} */
  const lastMinutes = (match) => {
    const until = hourEnding(match);
    return until
      ? { kind: 'turn', text: 'The hour is nearly up, and then the fuller half wins.', until }
      : null;
  };

  /** @type {(match: Match, game: GameState) => import('../ui/dom.js').Child} */
  const table = (match, game) => {
    const end = match.completedAt ? Date.parse(match.completedAt) : watcher.now();
    const playing = match.status === 'active';
    if (playing) raise(claim(match), lastMinutes(match), command.need());
    return h(
      'div.match',
      { class: playing ? 'playing' : 'over' },
      h(
        'header.match-head',
        null,
        h('h1', null, `${KINDS[match.type]} · ${capitalised(match.difficulty)}`),
        h(
          'span.figure',
          { role: 'timer', 'aria-label': 'Time played' },
          clock(end - Date.parse(match.startedAt ?? match.createdAt)),
        ),
        playing && resign(match),
      ),
      h('div.seats', null, seatView(match, game, match.you), seatView(match, game, rivalSeat(match))),
      h('div.match-board', null, boardView(match, game, watcher.state, input)),
      playing ? keypad(input) : result.view(match),
      h(
        'div.match-notes.stack',
        null,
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
    live.wasClaimed = false;
    raise(trouble(watcher, match.status === 'active' && meanwhile()));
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
