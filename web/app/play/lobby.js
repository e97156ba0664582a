/** @import { PlayMatch, PlayPlayer, PlayWatcher } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { inviteButton } from '../people/invite.js';
import { go, playAddress } from '../shell/navigation.js';
import { details } from '../state/play.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm, toast } from '../ui/feedback.js';
import { isolated, moment, plural } from '../ui/format.js';
import { shareInvite } from '../ui/share.js';
import { seating } from './seating.js';
import { settingsLine } from './settings.js';
import { clockRule, lapseWarning, names, others } from './terms.js';

/**
 * A match that waits for its players.
 * @param {PlayWatcher} watcher
 * @returns {(match: PlayMatch) => Child}
 */
export function lobby(watcher) {
  const command = action({ changes: ['play'] });
  const moving = action({ refusals: { GAME_NOT_ACTIVE: 'The lobby has closed.' } });
  const isStillOpen = () => watcher.state.match?.status === 'lobby';

  /** @param {PlayMatch} match */
  const leave = async (match) => {
    const guests = match.you === match.host ? others(match).filter(({ isAI }) => !isAI) : [];
    const consequence = h('p', null, `${names(guests)} will be sent away, and the link stops working.`);
    if (guests.length > 0 && !(await confirm('Close the lobby?', consequence, 'Close it', isStillOpen)))
      return;
    const { startedAt } = await watcher.leaveLobby();
    if (startedAt) toast('Too late to leave the lobby: the match has begun.');
    else go(playAddress(match.game));
  };

  /** @param {PlayPlayer} player */
  const remove = async ({ seat, uid, displayName, isAI }) => {
    if (isAI) return watcher.setSeat(seat, 'empty');
    // They may change seats while the question is open.
    const guest = () => watcher.state.match?.players.find((player) => player.uid === uid);
    const consequence = h('p', null, 'They are told, and cannot join this lobby again.');
    const question = `Remove ${isolated(displayName)}?`;
    const isAgreed = await confirm(question, consequence, 'Remove', () => isStillOpen() && Boolean(guest()));
    const removed = isAgreed && guest();
    if (removed) await watcher.setSeat(removed.seat, 'empty');
  };

  /** @type {(match: PlayMatch, seat: number, player?: PlayPlayer) => Child} */
  const seatControls = ({ you, host }, seat, player) => {
    if (player) {
      const label = `Remove ${player.displayName}`;
      return (
        you === host && seat !== you && moving.button('Remove', () => remove(player), { 'aria-label': label })
      );
    }
    return [
      moving.button('Sit here', () => watcher.setSeat(seat, 'me'), {
        'aria-label': `Sit here, in seat ${seat + 1}`,
      }),
      you === host &&
        moving.button('Bot', () => watcher.setSeat(seat, 'bot'), { 'aria-label': `Bot in seat ${seat + 1}` }),
    ];
  };

  /** @param {PlayMatch} match */
  const starts = ({ game, players, bots }) => {
    const present = players.length + bots;
    const isEnough = present >= (details(game).value?.minSeats ?? Infinity);
    const without = present === 1 ? 'Start on your own' : `Start with ${present} players`;
    return [
      isEnough && command.button(without, () => watcher.start(), { class: 'primary' }),
      command.button('Start with bots', () => watcher.start({ fillWithBots: true })),
    ];
  };

  return (match) => {
    const { players, seats, bots, deadline } = match;
    const isHost = match.you === match.host;
    const seated = players.map(({ uid }) => uid);
    return h(
      'section.card.stack.invite',
      { key: 'lobby' },
      h('h1', null, isHost ? `Invite ${seats - bots > 2 ? 'friends' : 'a friend'}` : 'You have a seat'),
      h(
        'p.muted',
        null,
        `${match.name}, with ${clockRule(match.clock)}. It starts when every seat is taken.`,
      ),
      settingsLine(match),
      shareInvite(match.code ?? '', match.inviteUrl ?? '', `Play ${match.name} with me!`),
      inviteButton(match.code ?? '', isStillOpen, seated),
      seating(match, (seat, player) => seatControls(match, seat, player)),
      moving.problem(),
      h(
        'p.waiting',
        { role: 'status' },
        `Waiting for ${plural(seats - bots - players.length, 'more player')}`,
      ),
      isHost && starts(match),
      command.button(`${isHost ? 'Close' : 'Leave'} the lobby`, () => leave(match), { class: 'quiet' }),
      command.problem(),
      h(
        'p.muted.small',
        null,
        lapseWarning(match),
        match.open && ' Anyone can join from the list of open tables.',
        deadline && ` The code works until ${moment(deadline)}.`,
      ),
    );
  };
}
