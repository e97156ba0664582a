import '../styles/squares.css';
import '../styles/pools.css';
import '../styles/pools-television.css';
import '../styles/pools-print.css';
import reviewedBoard from '../operator/board.js';
import desk from '../operator/desk.js';
import reviewedGame from '../operator/game.js';
import reviewedPool from '../operator/pool.js';
import hostPool from '../pools/host-form.js';
import pools from '../pools/list.js';
import pool from '../pools/pool.js';
import television from '../pools/television.js';
import { address } from '../shell/navigation.js';
import { isOffered } from '../state/deployment.js';
import { parts } from '../state/parts.js';
import { POOLS, myPools, poolAddress, takePoolChange } from '../state/pools.js';
import { takeBoardChange, transactions } from '../state/squares.js';
import { invalidate } from '../state/store.js';
import { money, plural } from '../ui/format.js';
import { linkButton } from '../ui/widgets.js';
import board from './board.js';
import consolePart from './console.js';
import game from './game.js';
import games from './games.js';
import { matchupOf } from './score.js';
import { sentences } from './sentences.js';
import wallet from './wallet.js';

const hasWallet = () => isOffered('squares') || Boolean(transactions().value?.items.length);

/** @type {(pool: {status: string}) => boolean} */
const isUnderWay = ({ status }) => status === 'open' || status === 'drawn';

parts.push({
  game: 'squares',
  name: 'Squares',
  cover: {
    symbol: 'squares',
    pitch: 'Pick your squares, then let the football score pick the winners.',
    art: 'squares',
    pieces: Array(25).fill(''),
  },
  sections: ['pools'],
  routes: {
    squares: games,
    'squares/games/*': games,
    'squares/game/*': game,
    'squares/board/*': board,
    'squares/wallet/*': wallet,
    pools,
    'pools/new': hostPool,
    'pools/*': pool,
    'pools/tv/*': television,
    'operator/games': desk,
    'operator/game/*': reviewedGame,
    'operator/board/*': reviewedBoard,
    'operator/pool/*': reviewedPool,
  },
  onPush(push) {
    if (push.type === 'board' || push.type === 'game') takeBoardChange(push);
    if (push.type === 'pool' || push.type === 'game') takePoolChange(push);
    if (push.type === 'wallet') invalidate('squares/wallet');
  },
  // A board or a pool that was read before the socket opened has nothing pushed to it.
  onConnect: () => invalidate('squares/board', `${POOLS}/watched`),
  sentences,
  news: {
    owns: ({ matchId, puzzleId, coupleId }) => !(matchId || puzzleId || coupleId),
    subject({ type, boardId, poolId }) {
      if (boardId) return address('squares/board', boardId);
      if (poolId) return poolAddress(poolId);
      return type === 'wallet_adjusted' ? address('squares/wallet', 'history') : null;
    },
    note: matchupOf,
  },
  profile: {
    link: () => hasWallet() && linkButton('Your wallet', '#/squares/wallet/history', 'quiet'),
    // Only the newest pools are listed, so it names none.
    async holdings(client) {
      const [{ balanceCents }, squares, pools] = await Promise.all([
        client.squares.wallet(),
        client.squares.mySquares({ limit: 100 }),
        client.pools.mine({ limit: 100 }),
      ]);
      const running = pools.items.filter(isUnderWay).length;
      const isStaked = squares.items.some(({ boardStatus }) => !['closed', 'refunded'].includes(boardStatus));
      return {
        things: [
          balanceCents > 0 && money(balanceCents),
          isStaked && 'squares in play',
          running > 0 && `${plural(running, 'pool')} under way`,
        ],
      };
    },
    async losses() {
      await myPools().reload();
      const { items = [], hasMore } = myPools().known ?? {};
      const running = items.filter(isUnderWay);
      return [
        (hasMore || running.some(({ isHost }) => isHost)) &&
          'Any pool that you host is cancelled for everyone, unless it has a winner, or is drawn and follows a listed game.',
        (hasMore || running.some(({ you }) => you)) &&
          'Your squares in pools that are not drawn yet are released.',
      ];
    },
  },
  console: consolePart,
});
