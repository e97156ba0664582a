/** @import { Couple, Puzzle } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { me } from '../account/player.js';
import { parlor } from '../connection.js';
import { address, go } from '../shell/navigation.js';
import { isOffered } from '../state/deployment.js';
import { couple, puzzles } from '../state/memory.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm, paragraphs, toast } from '../ui/feedback.js';
import { moment, plural } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { show, showRows } from '../ui/remote.js';
import {
  avatar,
  badge,
  banner,
  card,
  empty,
  linkButton,
  name,
  pageHead,
  row,
  stat,
  switchedOff,
} from '../ui/widgets.js';
import { pairing } from './pairing.js';
import { LENGTHS, dayOf, isActive, isMyTurn, isTodays, sides } from './terms.js';

/** @type {import('../shell/navigation.js').Page} */
export default function menu({ id: linkedCode }) {
  const pair = pairing(linkedCode);
  const [starting, leaving] = [action({ changes: ['memory'] }), action({ changes: ['memory'] })];

  /** @type {(whenBothOut: Puzzle['whenBothOut'], text: string) => Child} */
  const choice = (whenBothOut, text) =>
    starting.button(
      [
        h('span.row-text', null, h('strong', null, LENGTHS[whenBothOut]), h('span.muted.small', null, text)),
        icon('next'),
      ],
      () => start(whenBothOut),
      { class: 'choice' },
    );

  /** @param {Couple} paired */
  const deal = ({ rechargeSeconds }) =>
    card(
      'Today’s puzzle',
      choice('end', 'Six flips each. It ends once you are both out, and most pairs wins.'),
      choice(
        'wait',
        `Play until the board is clear. Flips come back ${rechargeSeconds ? plural(rechargeSeconds, 'second') : 'five hours'} after they run out.`,
      ),
      starting.problem(),
    );

  /** @type {(paired: Couple, items: Puzzle[]) => Child} */
  const next = (paired, items) => {
    const active = items.find(isActive);
    if (active) return underWay(active, paired);
    if (!isOffered('memory')) return switchedOff('Memory Flip');
    if (!items.some(isTodays)) return deal(paired);
    return card(
      'Today’s puzzle',
      empty('🌙', 'That is all for today', 'A new deck is ready at midnight UTC.'),
    );
  };

  /** @param {Couple} paired */
  const together = (paired) => [
    linkedCode &&
      banner('gold', [
        'You are already paired with ',
        name(paired.partnerName),
        '. To accept this invite, leave that couple first.',
      ]),
    h(
      'div.columns',
      null,
      show(puzzles(paired), ({ items }) => next(paired, items)),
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
            avatar(paired.partnerName, 'theirs'),
          ),
          h('h2', null, 'You and ', name(paired.partnerName)),
          h('dl.stats', null, stat('Love Points', paired.lovePoints)),
          leaving.button('Leave the couple', () => leave(paired), { class: 'quiet' }),
          leaving.problem(),
        ),
        Boolean(puzzles(paired).value?.items.length) &&
          card('Your puzzles', showRows(puzzles(paired), puzzleRow, null)),
      ),
    ),
  ];

  return () => [
    pageHead('Memory Flip', {
      lead: 'Sixteen cards a day, for the two of you. Take turns, find pairs, collect Love Points.',
    }),
    show(couple(), (paired) =>
      paired ? together(paired) : isOffered('memory') ? pair() : switchedOff('Memory Flip'),
    ),
  ];
}

/** @param {Puzzle['whenBothOut']} whenBothOut */
async function start(whenBothOut) {
  const { puzzle } = await parlor.memory.start({ whenBothOut });
  if (puzzle.whenBothOut !== whenBothOut) {
    toast(`Your partner dealt first, and chose a ${LENGTHS[puzzle.whenBothOut].toLowerCase()}.`);
  }
  go(address('memory/puzzle', puzzle.id));
}

/** @param {Couple} paired */
async function leave({ coupleId, partnerName, lovePoints }) {
  const consequence = paragraphs([
    'You and ',
    name(partnerName),
    ` both lose your ${plural(lovePoints, 'Love Point')} and all your puzzles, finished or not. Pairing again does not bring them back.`,
  ]);
  const isStillPaired = () => couple().known?.coupleId === coupleId;
  if (await confirm('Leave this couple?', consequence, 'Leave', isStillPaired)) await parlor.couples.leave();
}

/** @type {(puzzle: Puzzle, paired: Couple) => Child} */
function underWay(puzzle, { partnerName }) {
  const resumesAt = !puzzle.turnExpiresAt && sides(puzzle).find(({ isCurrent }) => isCurrent)?.rechargeAt;
  const title = resumesAt
    ? 'Waiting for flips'
    : isMyTurn(puzzle)
      ? 'It is your turn'
      : 'A puzzle is under way';
  const text = [
    `${puzzle.matchedPairs} of ${puzzle.totalPairs} pairs found. `,
    resumesAt
      ? `Play goes on at ${moment(resumesAt)}.`
      : !isMyTurn(puzzle) && [name(partnerName), ' is next.'],
  ];
  return card(
    isTodays(puzzle) ? 'Today’s puzzle' : `Unfinished since ${dayOf(puzzle)}`,
    empty('🃏', title, text, linkButton('Continue', address('memory/puzzle', puzzle.id), 'primary')),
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
