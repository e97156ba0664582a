/** @import { Card, Puzzle, PuzzleState } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { me } from '../account/player.js';
import { parlor } from '../connection.js';
import { action } from '../ui/action.js';
import { focus, h, redraw } from '../ui/dom.js';
import { announce } from '../ui/feedback.js';
import { clock, plural } from '../ui/format.js';
import { gridCursor } from '../ui/grid.js';
import { every, remote } from '../ui/remote.js';
import { avatar, badge, banner, failure, linkButton, name, pageHead, skeleton } from '../ui/widgets.js';
import { cardsView } from './cards.js';
import { dayOf, sides } from './terms.js';

const FLIPS = 6;
const ENDINGS = {
  cleared: 'You cleared the board together.',
  out_of_flips: 'You are both out of flips.',
  expired: 'The week is up.',
};

/** @type {import('../shell/router.js').Page} */
export default function puzzlePage({ id, signal }) {
  const couple = remote(parlor.couples.mine);
  const partner = () => couple.value?.partnerName ?? 'Your partner';
  const watcher = parlor.watchPuzzle(id, redraw);
  const cursor = gridCursor(4);
  const flipping = action();
  /** @type {string | null} */
  let turning = null;
  signal.addEventListener('abort', () => watcher.stop());
  every(1000, signal, redraw);

  /** @type {(state: PuzzleState, card: Card) => Promise<void>} */
  const turnOver = async ({ version, puzzle: { pendingCard, turnNumber } }, card) => {
    turning = card.id;
    const turn = { puzzleId: id, turnNumber };
    try {
      if (pendingCard) {
        await parlor.memory.move({ ...turn, card1Id: pendingCard.id, card2Id: card.id });
      } else {
        const { emoji } = (await parlor.memory.flip({ ...turn, cardId: card.id })).card;
        announce(`Card ${card.position + 1} is ${emoji}.`);
      }
    } finally {
      // The push has usually brought the new state already.
      if (watcher.state.view?.version === version) await watcher.refresh();
      turning = null;
    }
  };

  /** @param {string} time */
  const countdown = (time) => h('strong.figure', { role: 'timer' }, clock(Date.parse(time) - watcher.now()));

  /** @param {PuzzleState} state */
  const lastMove = ({ moves, puzzle }) => {
    const move = moves.at(-1);
    if (!move || !puzzle.lastFlipped) return 'Turn over two cards to find a pair.';
    const who = move.playerId === me().uid ? 'You' : name(partner());
    const [first, second] = puzzle.lastFlipped.map(({ emoji }) => emoji);
    return [who, move.matchFound ? ` found a pair of ${first}` : ` turned over ${first} and ${second}`];
  };

  /** @param {PuzzleState} state */
  const turn = (state) => {
    const { puzzle, canPlay, isMyTurn } = state;
    const heading = !puzzle.turnExpiresAt
      ? 'Waiting for flips'
      : isMyTurn
        ? 'Your turn'
        : [name(partner()), '’s turn'];
    return h(
      'section.card.turn',
      { class: canPlay && 'mine' },
      h(
        'div',
        { role: 'status' },
        h('h2', null, heading),
        h('p', null, puzzle.pendingCard ? 'Now find its twin.' : lastMove(state)),
      ),
      puzzle.turnExpiresAt &&
        h('p.muted.small', null, 'The turn passes in ', countdown(puzzle.turnExpiresAt)),
      flipping.problem(),
    );
  };

  /** @param {Puzzle} puzzle */
  const ending = ({ winnerId, endReason, lovePoints }) => {
    const won = winnerId === me().uid;
    return h(
      'section.card.result',
      { key: 'result', class: won && 'won', tabindex: -1, 'aria-label': 'Result', created: focus },
      h('span.result-symbol', { 'aria-hidden': true }, won ? '🏆' : '💞'),
      h('h2', null, won ? 'You won!' : winnerId ? [name(partner()), ' won'] : 'A tie'),
      h('p.muted', null, endReason && ENDINGS[endReason]),
      badge(`+${lovePoints ?? 0} Love Points`, 'good'),
      linkButton('Back to Memory Flip', '#/memory'),
    );
  };

  /** @type {(puzzle: Puzzle) => Child} */
  const scores = (puzzle) =>
    sides(puzzle).map(({ pairs, flips, rechargeAt, isCurrent }, index) => {
      const who = index === 0 ? me().displayName : partner();
      const pips = Array.from({ length: FLIPS }, (_, pip) => h('i', { class: pip < flips && 'left' }));
      return h(
        'section.side',
        {
          class: [index === 0 ? 'mine' : 'theirs', isCurrent && 'current'],
          'aria-label': index === 0 ? 'You' : 'Partner',
        },
        avatar(who),
        h('p.seat-name', null, name(who)),
        h('p.side-pairs.figure', null, plural(pairs, 'pair')),
        flips === 0 && rechargeAt && puzzle.gamePhase === 'active'
          ? h('p.side-flips', null, 'Flips in ', countdown(rechargeAt))
          : h(
              'p.side-flips.pips',
              { role: 'img', 'aria-label': `${plural(flips, 'flip')} left` },
              pips,
              plural(flips, 'flip'),
            ),
      );
    });

  return () => {
    const { view: state, error, connection } = watcher.state;
    const back = /** @type {[string, string]} */ (['Memory Flip', '#/memory']);
    if (!state)
      return error ? [pageHead('Puzzle', { back }), failure(error, () => watcher.refresh())] : skeleton();
    const { puzzle } = state;
    return h(
      'div.puzzle',
      null,
      pageHead(dayOf(puzzle), {
        back,
        aside: badge(puzzle.whenBothOut === 'wait' ? 'Full game' : 'Short game'),
      }),
      h('div.seats', null, scores(puzzle)),
      cardsView(state, cursor, (card) => flipping.run(() => turnOver(state, card)), turning),
      h(
        'div.puzzle-status.stack',
        null,
        puzzle.gamePhase === 'active' ? turn(state) : ending(puzzle),
        connection === 'offline' &&
          banner('bad', 'You are offline. The cards will catch up when you are back.'),
      ),
    );
  };
}
