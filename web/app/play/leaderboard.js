import { byRating, leadersCard, ownPlace } from '../matches/leaders.js';
import { playAddress } from '../shell/navigation.js';
import { leaders, standing } from '../state/play.js';
import { narrow, pageHead } from '../ui/widgets.js';

/** @type {import('./routes.js').GamePage} */
export default function leaderboard({ game, name }) {
  return () =>
    narrow(
      pageHead('Leaderboard', {
        back: [name, playAddress(game)],
        lead: ['By rating.', ownPlace(standing(game).value)],
      }),
      leadersCard(leaders(game), byRating, playAddress(game)),
    );
}
