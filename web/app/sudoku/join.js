import { parseInvite } from '../../client/src/index.js';
import { me, rename } from '../account/player.js';
import { parlor } from '../connection.js';
import { address } from '../shell/router.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { field } from '../ui/fields.js';
import { remote } from '../ui/remote.js';
import { codeTiles } from '../ui/share.js';
import { linkButton } from '../ui/widgets.js';

/**
 * Where an invite link lands. Joining starts the match, so it waits for a tap.
 * @type {import('../shell/router.js').Page}
 */
export default function join({ id }) {
  const code = parseInvite(id);
  if (!code) {
    return () =>
      h(
        'section.card.stack.invite',
        null,
        h('h1', null, 'This link is incomplete'),
        h(
          'p.muted',
          null,
          '“',
          h('bdi', null, id),
          '” is not an invite code. Ask your friend to send the link again.',
        ),
        linkButton('Go to Sudoku Duo', '#/sudoku', 'primary'),
      );
  }

  const joining = action();
  const scheme = remote(async () =>
    String((await (await fetch('/app/config.json')).json()).deepLinkScheme ?? ''),
  );
  /** @param {Record<string, string>} fields */
  const play = async ({ displayName }) => {
    await rename(displayName);
    const { matchId } = await parlor.sudoku.joinPrivateMatch(code);
    location.replace(address('sudoku/match', matchId));
  };

  return () =>
    h(
      'section.card.stack.invite',
      null,
      h('h1', null, 'You are invited to Sudoku Duo'),
      h('p.muted', null, 'One grid, half each. The race starts the moment you join.'),
      codeTiles(code),
      joining.form(
        play,
        field('Your name', { name: 'displayName', value: me().displayName, autocomplete: 'nickname' }),
        joining.submit('Play in the browser', 'primary large'),
      ),
      scheme.value && linkButton('Open in the app', `${scheme.value}://join/${code}`),
    );
}
