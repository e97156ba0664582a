/** @import { PlayInvite } from '../../client/src/index.js' */
import { invitePage } from '../state/invites.js';
import { tables } from '../state/play.js';
import { h } from '../ui/dom.js';
import { showRows } from '../ui/remote.js';
import { avatar, badge, card, name, row } from '../ui/widgets.js';
import { settingsText } from './settings.js';
import { clockRule } from './terms.js';

/**
 * The lobbies that anyone may join.
 * @param {string} game
 */
export const openTables = (game) =>
  card('Open tables', showRows(tables(game), tableRow, h('p.muted', null, 'None is open now.')));

/** @param {PlayInvite} invite */
function tableRow(invite) {
  const { game, code, host, seats, bots, players, clock, matchId } = invite;
  return row({
    href: invitePage(game, code),
    lead: avatar(host, matchId ? 'mine' : 'theirs'),
    title: name(host),
    detail: [`${seats} players`, clockRule(clock), settingsText(invite)].filter(Boolean).join(' · '),
    end: badge(`${seats - bots - players.length} free`, 'good'),
  });
}
