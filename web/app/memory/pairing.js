import { parlor } from '../connection.js';
import { takeInvite } from '../matches/invite.js';
import { inviteButton } from '../people/invite.js';
import { address } from '../shell/navigation.js';
import { couple, invite, openInvite } from '../state/memory.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { codeField, inlineForm } from '../ui/fields.js';
import { moment } from '../ui/format.js';
import { codeTiles, shareInvite } from '../ui/share.js';
import { card } from '../ui/widgets.js';

/**
 * Making a couple: one invites, and the other joins.
 * @param {string} linkedCode The code in the link that opened the page, if one did.
 */
export function pairing(linkedCode) {
  const [inviting, joining] = [action({ changes: ['memory'] }), action({ changes: ['memory'] })];

  /** @param {string} code */
  const join = async (code) => {
    await parlor.couples.join(code);
    if (linkedCode) location.replace('#/memory');
  };

  /** @param {ReturnType<typeof openInvite>} made */
  const invitation = (made) =>
    card(
      'Invite your partner',
      made
        ? [
            shareInvite(
              made.code,
              `${location.origin}/${address('memory/join', made.code)}`,
              'Play Memory Flip with me!',
            ),
            inviteButton(made.code, () => !couple().known),
            h('p.waiting', { role: 'status' }, `Waiting for them until ${moment(made.expiresAt)}`),
          ]
        : [
            h('p.muted', null, 'You pair up once, and get a new deck together every day.'),
            inviting.button('Get an invite code', async () => invite().put(await parlor.couples.invite()), {
              class: 'primary',
            }),
            inviting.problem(),
          ],
    );

  if (/^[\w-]{4,12}$/.test(linkedCode)) {
    return () =>
      h(
        'section.card.stack.invite',
        null,
        h('h2', null, 'Someone wants to be your partner'),
        codeTiles(linkedCode),
        joining.button('Pair up', () => join(linkedCode), { class: 'primary large' }),
        joining.problem(),
      );
  }
  return () =>
    h(
      'div.columns',
      { key: 'pairing' },
      invitation(openInvite()),
      card(
        'Were you invited?',
        joining.form(
          ({ code }) => takeInvite(code, 'memory/join', join),
          inlineForm(codeField('Your partner’s code'), joining.submit('Pair up', '')),
        ),
      ),
    );
}
