/** @import { Difficulty, Personality } from '../../client/src/index.js' */
import { offerForRating } from '../account/passkeys.js';
import { currentMe } from '../account/player.js';
import { parlor } from '../connection.js';
import { joinByCode, mode, noMatches } from '../matches/menu.js';
import { resultStats } from '../matches/result.js';
import { rankedSearch } from '../matches/search.js';
import { JOIN_REFUSALS } from '../matches/terms.js';
import { address, go } from '../shell/navigation.js';
import { isOffered } from '../state/deployment.js';
import { startSearch } from '../state/search.js';
import { chartedMatches, matches } from '../state/sudoku.js';
import { local } from '../storage.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { inlineForm, segments, select } from '../ui/fields.js';
import { icon } from '../ui/icons.js';
import { show } from '../ui/remote.js';
import { card, linkButton, pageHead, rows, stat, switchedOff } from '../ui/widgets.js';
import { matchRow } from './history.js';
import { ratingChart } from './rating-chart.js';
import { DIFFICULTIES } from './terms.js';

const DIFFICULTY_KEY = 'parlor:difficulty';
const PERSONALITY_KEY = 'parlor:personality';
const RECENT = 4;

/** @type {[Personality, string][]} */
const PERSONALITIES = [
  ['balanced', 'Balanced'],
  ['cautious', 'Cautious'],
  ['aggressive', 'Aggressive'],
];

/** @type {import('../shell/navigation.js').Page} */
export default function menu() {
  let difficulty = DIFFICULTIES.find(([value]) => value === local.getItem(DIFFICULTY_KEY))?.[0] ?? 'easy';
  const search = rankedSearch('sudoku');
  const changes = ['sudoku'];
  const [inviting, practising] = [action({ changes }), action({ changes })];
  const joining = action({ changes, refusals: JOIN_REFUSALS });

  /** @param {{matchId: string}} match */
  const open = ({ matchId }) => go(address('sudoku/match', matchId));
  /** @param {Difficulty} value */
  const choose = (value) => local.setItem(DIFFICULTY_KEY, (difficulty = value));
  const invite = async () => open(await parlor.sudoku.createPrivateMatch({ difficulty }));
  /** @param {Record<string, string>} fields */
  const practise = async ({ personality }) =>
    open(await parlor.sudoku.practice({ difficulty, personality: /** @type {Personality} */ (personality) }));

  const modes = () =>
    h(
      'section.card.stack',
      { key: 'modes' },
      h('h2', null, 'New match'),
      segments('Difficulty', DIFFICULTIES, difficulty, choose),
      search.mode(() => startSearch({ difficulty }), runningRanked()),
      mode('link', 'With a friend', 'Send a link, and start when they open it.', [
        inviting.button('Invite a friend', invite),
        inviting.problem(),
      ]),
      mode(
        'bot',
        'Practice',
        'A bot that learns your pace.',
        practising.form(
          practise,
          inlineForm(
            select(
              'Bot’s style',
              'personality',
              PERSONALITIES,
              local.getItem(PERSONALITY_KEY) ?? undefined,
              (value) => local.setItem(PERSONALITY_KEY, value),
            ),
            practising.submit('Start', ''),
          ),
        ),
      ),
      joinByCode(joining, 'join', async (code) => open(await parlor.sudoku.joinPrivateMatch(code))),
    );

  return () => [
    pageHead('Sudoku Duo', {
      lead: 'You each own half of one grid. First to fill theirs wins; a third error loses.',
      aside: linkButton([icon('trophy'), 'Leaderboards'], '#/sudoku/leaderboard/overall'),
    }),
    h(
      'div.columns',
      null,
      search.view() ?? (isOffered('sudoku') ? modes() : switchedOff('Sudoku Duo')),
      h(
        'div.stack',
        null,
        card('Your rating', standing(), chart()),
        offerForRating(() => currentMe().onlineStats.gamesPlayed),
        card(
          'Recent matches',
          show(matches(), ({ items }) => [
            items.length > 0 ? rows(items.slice(0, RECENT).map(matchRow)) : noMatches(),
            items.length > RECENT && linkButton('All matches', '#/sudoku/history', 'quiet'),
          ]),
        ),
      ),
    ),
  ];
}

function runningRanked() {
  const running = matches().value?.items.find(({ type, status }) => type === 'ranked' && status === 'active');
  return running && address('sudoku/match', running.matchId);
}

function standing() {
  const { rank, onlineStats } = currentMe();
  return h('dl.stats', null, stat(`${rank.icon} ${rank.tier}`, onlineStats.elo), resultStats(onlineStats));
}

function chart() {
  const charted = chartedMatches().value;
  return charted && ratingChart(charted.items);
}
