import '../styles/sudoku.css';
import '../styles/sudoku-board.css';
import { currentMe as me, hasRating } from '../account/player.js';
import { parlor } from '../connection.js';
import reviewedMatch from '../operator/match.js';
import { address, go } from '../shell/navigation.js';
import { parts } from '../state/parts.js';
import { matches, takeMatch, unsentMoves } from '../state/sudoku.js';
import { toast } from '../ui/feedback.js';
import { name } from '../ui/widgets.js';
import consolePart from './console.js';
import history from './history.js';
import join from './join.js';
import leaderboard from './leaderboard.js';
import match from './match.js';
import menu from './menu.js';
import { needsInSudoku } from './needs.js';
import { rivalName } from './terms.js';

parts.push({
  game: 'sudoku',
  name: 'Sudoku Duo',
  cover: {
    symbol: 'sudoku',
    pitch: 'One grid, two halves. Fill yours before your rival fills theirs.',
    art: 'sudoku',
    pieces: [...'5 3 7 91 '],
  },
  routes: {
    'join/*': join,
    sudoku: menu,
    'sudoku/history': history,
    'sudoku/leaderboard/*': leaderboard,
    'sudoku/match/*': match,
    'operator/match/*': reviewedMatch,
  },
  async playNow() {
    const { matchId } = await parlor.sudoku.practice({ difficulty: 'easy' });
    go(address('sudoku/match', matchId));
  },
  needs: needsInSudoku,
  unsentMoves,
  onPush(push) {
    if (push.type === 'match') takeMatch(push.match);
  },
  onMatchFound(matchId, { difficulty }) {
    const found = matches().known?.items.find((match) => match.matchId === matchId);
    if (found && found.difficulty !== difficulty)
      toast('You have a match running. Finish it before you search again.');
  },
  sentences: { OPPONENT_NOT_IDLE: 'Your rival is back, so there is nothing to claim.' },
  news: {
    owns: ({ game, matchId }) => Boolean(matchId) && !game,
    subject: ({ matchId }) => (matchId ? address('sudoku/match', matchId) : null),
    quiet: ['match_started', 'rematch_offered'],
  },
  profile: {
    lead: () =>
      hasRating(me()) && `${me().rank.icon} ${me().rank.tier} · rated ${me().onlineStats.elo} in Sudoku Duo`,
    async holdings(client) {
      const { items } = await client.sudoku.matches({ limit: 100 });
      return { matches: items.filter(({ status }) => status === 'active').length };
    },
    async losses() {
      await matches().reload();
      const running = matches().known?.items.filter(({ status }) => status === 'active') ?? [];
      return running.map((match) => ['You forfeit your match against ', name(rivalName(match)), '.']);
    },
  },
  console: consolePart,
});
