/** Inviting someone from a lobby of any game. */
/** @import { Person } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { PEOPLE, recentPeople } from '../state/people.js';
import { invalidate } from '../state/store.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { announce, dialog } from '../ui/feedback.js';
import { show } from '../ui/remote.js';
import { badge, button, rows } from '../ui/widgets.js';
import { nobodyListed, personRow } from './terms.js';

/** @type {Set<string>} Whom this tab has invited, to which code. */
const invited = new Set();

/**
 * The list is read only once this is pressed, since it costs the server a look at every game's history.
 * @param {string} code
 * @param {() => boolean} isOpen Whether the lobby still waits.
 * @param {(string | null)[]} [seated] The uids of those who are in it.
 */
export const inviteButton = (code, isOpen, seated = []) =>
  button('Invite someone you have played with', () => choose(code, isOpen, seated));

/** @type {(code: string, isOpen: () => boolean, seated: (string | null)[]) => void} */
function choose(code, isOpen, seated) {
  const inviting = action({
    refusals: { NOT_FOUND: 'They cannot be invited from here any more. Send them the link instead.' },
  });

  /** @param {Person} person */
  const send = async ({ uid, displayName }) => {
    await parlor.people.invite(uid, code);
    invited.add(`${code} ${uid}`);
    announce(`You invited ${displayName}.`);
  };

  /** @param {Person} person */
  const control = (person) => {
    if (seated.includes(person.uid)) return badge('Here', 'good');
    if (invited.has(`${code} ${person.uid}`)) return badge('Invited', 'good');
    return inviting.button('Invite', () => send(person), { 'aria-label': `Invite ${person.displayName}` });
  };

  /** @param {{items: Person[]}} people */
  const list = ({ items }) =>
    items.length > 0
      ? h('div.people-list', null, rows(items.map((person) => personRow(person, control(person)))))
      : nobodyListed();

  invalidate(PEOPLE);
  void dialog(
    'Invite someone',
    (close) => [
      show(recentPeople(), list),
      inviting.problem(),
      h(
        'div.cluster.end',
        null,
        button('Done', () => close()),
      ),
    ],
    isOpen,
  );
}
