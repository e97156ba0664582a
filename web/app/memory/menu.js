/** @import { Couple, Puzzle, PuzzleOptions } from '../../client/src/index.js' */
import { onNotification } from '../account/notifications.js';
import { me } from '../account/player.js';
import { parlor } from '../connection.js';
import { address, go } from '../shell/router.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm } from '../ui/feedback.js';
import { icon } from '../ui/icons.js';
import { every, remote, remoteList } from '../ui/remote.js';
import {
  avatar,
  badge,
  button,
  card,
  empty,
  linkButton,
  name,
  pageHead,
  row,
  rows,
  stat,
} from '../ui/widgets.js';
import { pairing } from './pairing.js';
import { dayOf, isActive, isTodays, sides } from './terms.js';

/** @type {import('../shell/router.js').Page} */
export default function menu({ id, signal }) {
  const couple = remote(parlor.couples.mine);
  const pair = pairing(id, signal, couple);
  /** @type {{coupleId: string, view: (couple: Couple) => import('../ui/dom.js').Child} | undefined} */
  let paired;

  return () => [
    pageHead('Memory Flip', {
      lead: 'Sixteen cards a day, for the two of you. Take turns, find pairs, collect Love Points.',
    }),
    couple.show((value) => {
      if (!value) return pair();
      if (paired?.coupleId !== value.coupleId)
        paired = { coupleId: value.coupleId, view: together(signal, couple.reload) };
      return paired.view(value);
    }),
  ];
}

/**
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} reloadCouple
 */
function together(signal, reloadCouple) {
  const puzzles = remoteList(parlor.memory.puzzles, 7);
  const [starting, leaving] = [action(), action()];
  onNotification(signal, puzzles.reload);
  // Only the first to move is told of a new puzzle.
  every(
    5000,
    signal,
    () => puzzles.items && !puzzles.items.some(isTodays) && !puzzles.items.some(isActive) && puzzles.reload(),
  );

  /** @param {PuzzleOptions} options */
  const start = async (options) =>
    go(address('memory/puzzle', (await parlor.memory.start(options)).puzzle.id));

  /** @param {Couple} couple */
  const leave = async ({ partnerName }) => {
    if (
      !(await confirm(
        'Leave this couple?',
        ['Your puzzles with ', name(partnerName), ' end for both of you.'],
        'Leave',
      ))
    )
      return;
    await leaving.run(() => parlor.couples.leave().then(reloadCouple));
  };

  /** @type {(title: string, text: string, options: PuzzleOptions) => import('../ui/dom.js').Child} */
  const choice = (title, text, options) =>
    starting.button(
      [h('span.row-text', null, h('strong', null, title), h('span.muted.small', null, text)), icon('next')],
      () => start(options),
      {
        class: 'choice',
      },
    );

  const deal = () =>
    h(
      'div.stack',
      null,
      choice('Short game', 'Three moves each, in one sitting. Most pairs wins.', { whenBothOut: 'end' }),
      choice('Full game', 'Play until the board is clear. Flips come back five hours after they run out.', {
        whenBothOut: 'wait',
      }),
      starting.problem(),
    );

  /** @param {Puzzle[]} items */
  const today = (items) => {
    const active = items.find(isActive);
    if (active) {
      const title = active.currentPlayerId === me().uid ? 'It is your turn' : 'A puzzle is under way';
      const found = `${active.matchedPairs} of ${active.totalPairs} pairs found.`;
      return empty(
        '🃏',
        title,
        found,
        linkButton('Continue', address('memory/puzzle', active.id), 'primary'),
      );
    }
    const done = items.some(isTodays);
    return done ? empty('🌙', 'That is all for today', 'A new deck is ready at midnight UTC.') : deal();
  };

  /** @param {Couple} couple */
  return (couple) =>
    h(
      'div.columns',
      null,
      card('Today’s puzzle', puzzles.items ? today(puzzles.items) : puzzles.show(today, null)),
      h(
        'div.stack',
        null,
        h(
          'section.card.stack.couple',
          null,
          h(
            'div.cluster',
            null,
            avatar(me().displayName, 'mine'),
            icon('memory'),
            avatar(couple.partnerName, 'theirs'),
          ),
          h('h2', null, 'You and ', name(couple.partnerName)),
          h('dl.stats', null, stat('Love Points', couple.lovePoints)),
          button('Leave the couple', () => leave(couple), { class: 'quiet' }),
          leaving.problem(),
        ),
        Boolean(puzzles.items?.length) &&
          card(
            'Your puzzles',
            puzzles.show((items) => rows(items.map(puzzleRow)), null),
          ),
      ),
    );
}

/** @param {Puzzle} puzzle */
function puzzleRow(puzzle) {
  const [mine, theirs] = sides(puzzle);
  return row({
    href: address('memory/puzzle', puzzle.id),
    title: dayOf(puzzle),
    detail: `You ${mine.pairs}, your partner ${theirs.pairs}`,
    end:
      puzzle.gamePhase === 'active'
        ? badge('Playing', 'gold')
        : badge(`+${puzzle.lovePoints ?? 0} Love Points`, 'good'),
  });
}
