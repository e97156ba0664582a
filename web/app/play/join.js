/** @import { PlayInvite } from '../../client/src/index.js' */
import { NAME_REFUSALS } from '../account/player.js';
import { parlor } from '../connection.js';
import { codeInAddress, incompleteLink, joinForm, panel, showInvite } from '../matches/invite.js';
import { JOIN_REFUSALS } from '../matches/terms.js';
import { playAddress } from '../shell/navigation.js';
import { isOffered } from '../state/deployment.js';
import { invitePreview, takePlay } from '../state/play.js';
import { action } from '../ui/action.js';
import { plural } from '../ui/format.js';
import { codeTiles } from '../ui/share.js';
import { linkButton, name, pageHead, switchedOff } from '../ui/widgets.js';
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
  const play = async () => {
    const match = await parlor.play.join(code);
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
    return panel(
      [name(host), ` invites you to ${invite.name}`],
      conditions(invite),
      codeTiles(code),
      joinForm(joining, 'Join the match', play),
    );
  };

  return () => showInvite(invitePreview(code), view);
}

/** @param {PlayInvite} invite */
function conditions({ seats, bots, joined, clock }) {
  const table = `${plural(seats, 'player')}${bots > 0 ? `, counting ${plural(bots, 'bot')}` : ''}`;
  const start =
    joined + bots + 1 >= seats
      ? 'It starts the moment you join.'
      : 'It starts when every seat is taken, or when the host says.';
  return `${table}. Unrated, with ${clockRule(clock)}. ${start}`;
}
