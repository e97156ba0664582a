/** @import { Standing } from '../../client/src/index.js' */
import { offerForRating } from '../account/passkeys.js';
import { me } from '../account/player.js';
import { noMatches } from '../matches/menu.js';
import { rankedSearch } from '../matches/search.js';
import { tierLabel } from '../matches/terms.js';
import { playAddress } from '../shell/navigation.js';
import { isOffered } from '../state/deployment.js';
import { details, matches, newest, ratedGames, standing, unfinished } from '../state/play.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { show } from '../ui/remote.js';
import { card, linkButton, pageHead, rows, stat, switchedOff } from '../ui/widgets.js';
import { coverOf } from './covers.js';
import { matchRow } from './history.js';
import { newMatch } from './new-match.js';
import { openTables } from './tables.js';
import { isMyTurn, isStillIn, pageOf } from './terms.js';

const RECENT = 4;

/** @type {import('./routes.js').GamePage} */
export default function menu({ game, name }) {
  const { symbol, rules, pitch } = coverOf(game);
  const search = rankedSearch(symbol, game);
  const modes = newMatch(game, search);

  /** Those that wait for the player come first. */
  const underWay = () =>
    (unfinished().value?.items ?? [])
      .map(newest)
      .filter((match) => match.game === game && isStillIn(match))
      .sort((a, b) => Number(isMyTurn(b)) - Number(isMyTurn(a)));

  const start = () =>
    show(details(game), (terms) => {
      const ranked = underWay().find(({ rated }) => rated);
      return modes(terms, ranked && pageOf(ranked));
    });

  const recent = () =>
    show(matches(game), ({ items, hasMore }) => {
      const over = items.map(newest).filter((match) => !isStillIn(match));
      if (items.length === 0) return noMatches();
      return [
        over.length > 0
          ? rows(over.slice(0, RECENT).map(matchRow))
          : h('p.muted', null, 'None has ended yet.'),
        (hasMore || over.length > RECENT) && linkButton('All matches', playAddress(game, 'history'), 'quiet'),
      ];
    });

  return () => {
    const terms = isOffered(game) ? details(game).value : undefined;
    const isRanked = terms?.ranked;
    return [
      pageHead(name, {
        lead: rules ?? pitch,
        aside: isRanked && linkButton([icon('trophy'), 'Leaderboard'], playAddress(game, 'leaderboard')),
      }),
      h(
        'div.columns',
        null,
        search.view() ?? (isOffered(game) ? start() : switchedOff(name)),
        h(
          'div.stack',
          null,
          underWay().length > 0 && card('Under way', rows(underWay().map(matchRow))),
          terms && terms.maxSeats > 1 && openTables(game),
          isRanked && card('Your rating', show(standing(game), rating)),
          isRanked && offerForRating(() => ratedGames(game, me().uid)),
          card('Recent matches', recent()),
        ),
      ),
    ];
  };
}

/** @param {Standing} standing */
function rating({ around, total }) {
  const mine = around.find(({ uid }) => uid === me().uid);
  if (!mine) return h('p.muted', null, 'One ranked match gives you a place on the leaderboard.');
  return h(
    'dl.stats',
    null,
    stat(tierLabel(mine.tier), mine.elo),
    stat(`Of ${total}`, `#${mine.rank}`),
    stat('Played', mine.gamesPlayed),
    stat('Won', mine.wins),
  );
}
