/** @import { PlayMatch, PlayPlayer, PlayWatcher } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { inviteButton } from '../people/invite.js';
import { go, playAddress } from '../shell/navigation.js';
import { termsOf } from '../state/play.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm, toast } from '../ui/feedback.js';
import { moment, plural } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { shareInvite } from '../ui/share.js';
import { avatar, badge, name, row, rows } from '../ui/widgets.js';
import { LAPSE_WARNING, clockRule, names, rivals } from './terms.js';

/**
 * A match that waits for its players.
 * @param {PlayWatcher} watcher
 * @returns {(match: PlayMatch) => Child}
 */
export function lobby(watcher) {
  const command = action({ changes: ['play'] });
  const isStillOpen = () => watcher.state.match?.status === 'lobby';

  /** @param {PlayMatch} match */
  const leave = async (match) => {
    const guests = match.you === 0 ? rivals(match) : [];
    const consequence = h('p', null, `${names(guests)} will be sent away, and the link stops working.`);
    if (guests.length > 0 && !(await confirm('Close the lobby?', consequence, 'Close it', isStillOpen)))
      return;
    const { startedAt } = await watcher.leaveLobby();
    if (startedAt) toast('Too late to leave the lobby: the match has begun.');
    else go(playAddress(match.game));
  };

  return (match) => {
    const { players, seats, bots, you, deadline } = match;
    const present = players.length + bots;
    const seated = players.map(({ uid }) => uid);
    const isEnough = present >= (termsOf(match.game)?.minSeats ?? Infinity);
    return h(
      'section.card.stack.invite',
      { key: 'lobby' },
      h('h1', null, you === 0 ? `Invite ${seats - bots > 2 ? 'friends' : 'a friend'}` : 'You have a seat'),
      h(
        'p.muted',
        null,
        `${match.name}, with ${clockRule(match.clock)}. ${LAPSE_WARNING} It starts when every seat is taken.`,
        deadline && ` The code works until ${moment(deadline)}.`,
      ),
      shareInvite(match.code ?? '', match.inviteUrl ?? '', `Play ${match.name} with me!`),
      inviteButton(match.code ?? '', isStillOpen, seated),
      h('div.compact.lobby-seats', null, seatRows(match)),
      h('p.waiting', { role: 'status' }, `Waiting for ${plural(seats - present, 'more player')}`),
      you === 0 &&
        isEnough &&
        command.button(`Start with ${present} players`, () => watcher.start(), { class: 'primary' }),
      command.button(`${you === 0 ? 'Close' : 'Leave'} the lobby`, () => leave(match), { class: 'quiet' }),
      command.problem(),
    );
  };
}

/** @param {PlayMatch} match */
function seatRows({ players, seats, bots, you }) {
  /** @param {PlayPlayer} player */
  const taken = ({ seat, displayName }) =>
    row({
      lead: avatar(displayName, seat === you ? 'mine' : 'theirs'),
      title: name(displayName),
      end: [seat === 0 && badge('Host'), seat === you && badge('You', 'good')],
    });
  /** @param {'bot' | 'person'} awaited */
  const kept = (awaited) =>
    row({
      class: 'muted',
      lead: h('span.avatar', null, icon(awaited)),
      title: awaited === 'bot' ? 'A bot' : 'Free seat',
    });
  return rows([
    players.map(taken),
    Array(seats - bots - players.length).fill(kept('person')),
    Array(bots).fill(kept('bot')),
  ]);
}
