/** Taking an invite: from a box for its code, or on the page that its link lands on. */
/** @import { InviteRoute } from '../state/invites.js' */
/** @import { Resource } from '../state/resource.js' */
/** @import { action } from '../ui/action.js' */
/** @import { Child } from '../ui/dom.js' */
import { isParlorError, parseInvite } from '../../client/src/index.js';
import { currentMe as me, rename } from '../account/player.js';
import { go } from '../shell/navigation.js';
import { isOffered } from '../state/deployment.js';
import { findInvite, linkedPage } from '../state/invites.js';
import { h } from '../ui/dom.js';
import { field } from '../ui/fields.js';
import { show } from '../ui/remote.js';
import { linkButton, name, pageHead } from '../ui/widgets.js';

const NO_MATCH_BUT_MAYBE_A_COUPLE =
  'No open match has this code. If it is a partner’s code, enter it in Memory Flip. Otherwise ask your friend for a new one.';

/**
 * Takes what was put in a game's box for codes. Another game's invite, or a pool, opens its own page.
 * @param {string} typed
 * @param {InviteRoute} own
 * @param {(code: string) => Promise<void>} join
 */
export async function takeInvite(typed, own, join) {
  const linked = linkedPage(typed);
  if (linked && !linked.startsWith(`#/${own}/`)) return go(linked);
  const code = parseInvite(typed);
  if (!code) throw new Error('A code has six letters and digits. You can also paste the whole link.');
  try {
    await join(code);
  } catch (error) {
    if (linked || !isParlorError(error, 'NOT_FOUND', 'INVALID_CODE')) throw error;
    const found = await findInvite(code, own);
    if (found) return go(found);
    throw own !== 'memory/join' && isOffered('memory') ? new Error(NO_MATCH_BUT_MAYBE_A_COUPLE) : error;
  }
}

/** @type {(id: string) => string | null} The code in an invite's address, which may end in a message's full stop. */
export const codeInAddress = (id) => parseInvite(id) ?? parseInvite(`/join/${id}`);

/** @type {(title: Child, text: Child, ...rest: Child[]) => Child} */
export const panel = (title, text, ...rest) =>
  h('section.card.stack.invite', null, h('h1', null, title), h('p.muted', null, text), rest);

/** @type {(typed: string, wayOut: Child) => Child} */
export const incompleteLink = (typed, wayOut) =>
  panel(
    'This link is incomplete',
    ['“', name(typed), '” is not an invite code. Ask your friend to send the link again.'],
    wayOut,
  );

/**
 * What an invite's page shows, from the look at its code.
 * @template Invite
 * @param {Resource<Invite>} preview
 * @param {(invite: Invite) => Child} view
 */
export function showInvite(preview, view) {
  const { value, error } = preview;
  if (isParlorError(error, 'BLOCKED'))
    return panel(
      'You have blocked someone here',
      'To join this match, unblock them first.',
      linkButton('Go to People', '#/people', 'primary'),
    );
  return [value === undefined && pageHead('Invite'), show(preview, view)];
}

/**
 * Lets a newcomer choose a name before others see it.
 * @param {ReturnType<typeof action>} joining
 * @param {string} verb
 * @param {() => Promise<string>} join Gives the match's page, which takes the invite's place in the history.
 */
export const joinForm = (joining, verb, join) =>
  joining.form(
    async ({ displayName }) => {
      if (displayName !== me().displayName) await rename(displayName);
      location.replace(await join());
    },
    field('Your name', { name: 'displayName', value: me().displayName, autocomplete: 'nickname' }),
    joining.submit(verb, 'primary large'),
  );
