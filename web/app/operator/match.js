/** @import { MatchPlayer, MatchRecord } from '../../client/src/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { leftUnrated } from '../matches/terms.js';
import { log } from '../state/console.js';
import { admin, may } from '../state/operator.js';
import { matchRecord } from '../sudoku/records.js';
import { KINDS, progress } from '../sudoku/terms.js';
import { h } from '../ui/dom.js';
import { capitalised, isolated, moment, plural, signed } from '../ui/format.js';
import { show } from '../ui/remote.js';
import { avatar, badge, button, card, name, pageHead, row, rows } from '../ui/widgets.js';
import { gated } from './gate.js';
import { joined, none, playerLink } from './links.js';
import { TONES, replay } from './replay.js';
import { askOperator, reasonIn } from './task.js';

const UNFINISHED = {
  lobby: 'Waiting for a second player',
  active: 'Under way',
  abandoned: 'Abandoned',
  completed: '',
};
const ENDINGS = {
  completion: 'by filling their half',
  errors: 'on errors',
  forfeit: 'by forfeit',
  timeout: 'on time',
};

export default gated('read', ({ id, signal }) => {
  const review = matchReview(id, signal);
  return () => [pageHead('Match', { back: ['Players', '#/operator/players'] }), review()];
});

/**
 * Who played a match, what it did to their ratings, and its replay.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function matchReview(id, signal) {
  const replayed = replay(signal);
  return () =>
    show(matchRecord(id), (match) =>
      card(
        outcome(match),
        h(
          'p.muted',
          null,
          joined([
            KINDS[match.type],
            capitalised(match.difficulty),
            moment(match.startedAt ?? match.createdAt),
            leftUnrated(match),
          ]),
        ),
        rows(match.players.map((player) => seatRow(match, player))),
        match.gameState
          ? replayed(match, match.gameState)
          : none('It never began, so there is nothing to replay.'),
      ),
    );
}

/** @type {(match: MatchRecord) => Child} */
function outcome({ status, result, players }) {
  if (!result) return UNFINISHED[status];
  const winner = players.find(({ playerNumber }) => playerNumber === result.winner);
  return winner ? [name(winner.displayName), ` won ${ENDINGS[result.reason]}`] : 'A draw';
}

/** @type {(match: MatchRecord, player: MatchPlayer) => Child} */
function seatRow(match, player) {
  const { playerNumber: seat, displayName, isAI, elo } = player;
  const done = match.gameState && progress(match.gameState, seat);
  const change = !isAI && match.result?.eloChanges?.[`player${seat}`];
  return row({
    class: 'wraps',
    lead: avatar(displayName, TONES[seat]),
    title: isAI ? [name(displayName), ' ', badge('Bot')] : playerLink(player),
    detail: joined([
      `Rated ${elo}${change ? `, then ${signed(change)}` : ''}`,
      done && `${done.filled} of ${done.total} cells`,
      done && plural(done.errors, 'error'),
    ]),
    end: change ? undoing(match.matchId, player, change) : null,
  });
}

/**
 * The match's id is the reference, so that two reports of one match give nothing back twice.
 * @type {(matchId: string, player: MatchPlayer, change: number) => Child}
 */
function undoing(matchId, { uid, displayName }, change) {
  const lines = log({ subject: uid }).value?.items ?? [];
  if (lines.some(({ action, details }) => action === 'player.adjust_rating' && details.reference === matchId))
    return badge(change < 0 ? 'Given back' : 'Taken back');
  const verb = `${change < 0 ? 'Give' : 'Take'} back ${plural(Math.abs(change), 'point')}`;
  const undo = () =>
    askOperator(`${verb} ${change < 0 ? 'to' : 'from'} ${isolated(displayName)}?`, {
      consequences: () => ['The result stands. A match is undone only once for each player, whoever asks.'],
      verb: change < 0 ? 'Give them back' : 'Take them back',
      style: 'primary',
      refusals: {
        ALREADY_EXISTS: 'Their rating has already been adjusted for this match, by another amount.',
        NOT_FOUND: 'This player’s account has been deleted.',
      },
      async submit(fields) {
        await admin.adjustRating(uid, { reference: matchId, ...reasonIn(fields) });
        return `${isolated(displayName)} is rated ${(await admin.user(uid)).onlineStats.elo}.`;
      },
    });
  return may('moderate') && button(verb, undo);
}
