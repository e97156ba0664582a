/** @import { Person } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { ago } from '../ui/format.js';
import { avatar, empty, name, row } from '../ui/widgets.js';

export const WHAT_A_BLOCK_DOES =
  'You will not be paired again, and their invites and pool news will not reach you.';

export const nobodyListed = () =>
  empty(
    '👋',
    'Nobody to list',
    'People you play with, in any game, are here for 90 days, unless you block them.',
  );

/** @type {(person: Person, end: Child) => Child} */
export const personRow = ({ displayName, gameName, lastPlayedAt }, end) =>
  row({
    lead: avatar(displayName),
    title: name(displayName),
    detail: `${gameName} · ${ago(lastPlayedAt)}`,
    end,
  });
