/** @import { InvitePreview } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { NAME_REFUSALS } from '../account/player.js';
import { parlor } from '../connection.js';
import { codeInAddress, incompleteLink, joinForm, panel, showInvite } from '../matches/invite.js';
import { JOIN_REFUSALS } from '../matches/terms.js';
import { address } from '../shell/navigation.js';
import { config, isOffered } from '../state/deployment.js';
import { invitePreview } from '../state/sudoku.js';
import { action } from '../ui/action.js';
import { capitalised } from '../ui/format.js';
import { codeTiles } from '../ui/share.js';
import { linkButton, name, pageHead, switchedOff } from '../ui/widgets.js';

const toMenu = () => linkButton('Go to Sudoku Duo', '#/sudoku', 'primary');

/** @type {(title: string, text: Child) => Child} */
const deadEnd = (title, text) => panel(title, text, toMenu());

/**
 * Where an invite link lands. Joining starts the match, so it waits for a tap.
 * @type {import('../shell/navigation.js').Page}
 */
export default function join({ id }) {
  const code = codeInAddress(id);
  if (!code) return () => incompleteLink(id, toMenu());

  const joining = action({ changes: ['sudoku'], refusals: { ...JOIN_REFUSALS, ...NAME_REFUSALS } });
  const play = async () => address('sudoku/match', (await parlor.sudoku.joinPrivateMatch(code)).matchId);

  /** @param {InvitePreview | null} invite */
  const view = (invite) => {
    if (!invite) return deadEnd('This invite is not open', JOIN_REFUSALS.NOT_FOUND);
    const { host, difficulty, isOpen, matchId } = invite;
    if (matchId) {
      location.replace(address('sudoku/match', matchId));
      return null;
    }
    if (!isOpen)
      return deadEnd('This invite is taken', [
        'Someone else has joined ',
        name(host.displayName),
        '. Ask for a new one.',
      ]);
    return panel(
      [name(host.displayName), ' invites you to Sudoku Duo'],
      `${capitalised(difficulty)}, and unrated. One grid, half each. The race starts the moment you join.`,
      codeTiles(code),
      joinForm(joining, 'Play in the browser', play),
      config().deepLinkScheme && linkButton('Open in the app', `${config().deepLinkScheme}://join/${code}`),
    );
  };

  return () =>
    isOffered('sudoku')
      ? showInvite(invitePreview(code), view)
      : [pageHead('Invite'), switchedOff('Sudoku Duo')];
}
