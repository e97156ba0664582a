/** @import { PlayInvite } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { isParlorError } from '../../client/src/index.js';
import { NAME_REFUSALS } from '../account/player.js';
import { parlor } from '../connection.js';
import { codeInAddress, incompleteLink, joinForm, panel, showInvite } from '../matches/invite.js';
import { JOIN_REFUSALS } from '../matches/terms.js';
import { playAddress } from '../shell/navigation.js';
import { isOffered } from '../state/deployment.js';
import { invitePreview, takePlay } from '../state/play.js';
import { action } from '../ui/action.js';
import { plural } from '../ui/format.js';
import { explain } from '../ui/sentences.js';
import { codeTiles } from '../ui/share.js';
import { button, linkButton, name, pageHead, switchedOff } from '../ui/widgets.js';
import { seating } from './seating.js';
import { settingsLine } from './settings.js';
import { clockRule, pageOf } from './terms.js';

const toGames = () => linkButton('Go to the games', '#/', 'primary');

/**
 * Where an invite link lands. Joining may start the match and its clocks, so it waits for a tap.
 * @type {import('../shell/navigation.js').Page}
 */
export default function join({ id }) {
  const code = codeInAddress(id);
  if (!code) return () => incompleteLink(id, toGames());

  const joining = action({
    changes: ['play'],
    refusals: { ...JOIN_REFUSALS, ...NAME_REFUSALS, LOBBY_FULL: 'This match has started without you.' },
  });
  /** @type {number | undefined} Without a choice, the server picks the seat. */
  let chosen;

  /** @type {(seat: number, player: unknown) => Child} */
  const choice = (seat, player) =>
    !player &&
    button('Sit here', () => (chosen = seat === chosen ? undefined : seat), {
      'aria-label': `Sit here, in seat ${seat + 1}`,
      'aria-pressed': seat === chosen,
    });

  const play = async () => {
    const match = await parlor.play.join(code, { seat: chosen }).catch((error) => {
      if (isParlorError(error, 'SEAT_TAKEN')) chosen = undefined;
      throw error;
    });
    takePlay(match);
    return pageOf(match);
  };

  /** @param {PlayInvite | null} invite */
  const view = (invite) => {
    if (!invite) return panel('This invite is not open', JOIN_REFUSALS.NOT_FOUND, toGames());
    const { game, host, isOpen, matchId } = invite;
    if (matchId) return void location.replace(pageOf({ game, matchId }));
    if (!isOffered(game)) return [pageHead('Invite'), switchedOff(invite.name)];
    if (!isOpen)
      return panel(
        'This invite is taken',
        ['The match has started without you. Ask ', name(host), ' for a new one.'],
        linkButton(`Go to ${invite.name}`, playAddress(game), 'primary'),
      );
    const hasChoice = invite.seats - invite.players.length > 1;
    return panel(
      [name(host), ` invites you to ${invite.name}`],
      conditions(invite),
      settingsLine(invite),
      invite.seats > 2 ? seating(invite, hasChoice ? choice : undefined) : codeTiles(code),
      joinForm(joining, 'Join the match', play),
    );
  };

  return () => {
    const preview = invitePreview(code);
    const shown = showInvite(preview, view);
    if (!isParlorError(preview.error, 'REMOVED_FROM_LOBBY')) return shown;
    return panel('This invite is closed to you', explain(preview.error), toGames());
  };
}

/** @param {PlayInvite} invite */
function conditions({ seats, bots: waitingBots, players, clock }) {
  const bots = waitingBots + players.filter(({ isAI }) => isAI).length;
  const table = `${plural(seats, 'player')}${bots > 0 ? `, counting ${plural(bots, 'bot')}` : ''}`;
  const start =
    players.length + waitingBots + 1 >= seats
      ? 'It starts the moment you join.'
      : 'It starts when every seat is taken, or when the host says.';
  return `${table}. Unrated, with ${clockRule(clock)}. ${start}`;
}
