//! A rating and a record from another app, put beneath whatever has happened here.

use parlor_platform::{
    Code, Error, Result,
    input::Bounded,
    store::{Record, Tx},
};
use parlor_rules::rating;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::players::{
    profile::{OnlineStats, Profile},
    rating_adjustment::{PROFILE_GAME, RatingAdjustment},
};

/// The highest rating that a player may bring.
pub const HIGHEST_IMPORTED_RATING: u32 = 5000;
/// The most games, wins, losses or draws that a player may bring.
pub const HIGHEST_IMPORTED_COUNT: u32 = 1_000_000;

/// Starts the reference of an adjustment that an import made. No operator's can hold a tab, and it
/// sorts before all of theirs.
const BY_IMPORT: &str = "\timport#";
/// They are rewritten in the import's own transaction.
const MOST_ADJUSTMENTS: usize = 50;

type Rating = Bounded<u32, { rating::FLOOR as i64 }, { HIGHEST_IMPORTED_RATING as i64 }>;
type Count = Bounded<u32, 0, { HIGHEST_IMPORTED_COUNT as i64 }>;

/// A count that is left out is 0, and a rating 1000.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ImportedStats {
    #[schema(inline)]
    elo: Option<Rating>,
    /// Counts if there is no `elo`.
    #[schema(inline)]
    current_elo: Option<Rating>,
    /// At least the sum of the other counts, and that sum if left out.
    #[schema(inline)]
    games_played: Option<Count>,
    /// Counts if there is no `gamesPlayed`.
    #[schema(inline)]
    total_matches: Option<Count>,
    #[schema(inline)]
    wins: Option<Count>,
    #[schema(inline)]
    losses: Option<Count>,
    #[schema(inline)]
    draws: Option<Count>,
}

impl ImportedStats {
    pub(crate) fn rating(&self) -> Option<u32> {
        self.elo.or(self.current_elo).map(Rating::get)
    }

    pub(crate) fn has_counts(&self) -> bool {
        let counts = [self.games_played, self.total_matches, self.wins, self.losses, self.draws];
        counts.iter().any(Option::is_some)
    }

    /// The stats, which are at `path` in the request.
    pub(crate) fn checked(&self, path: &str) -> Result<OnlineStats> {
        let [wins, losses, draws] =
            [self.wins, self.losses, self.draws].map(|count| count.map_or(0, Count::get));
        let decided = wins + losses + draws;
        let games_played = self.games_played.or(self.total_matches).map_or(decided, Count::get);
        if games_played < decided {
            let field = if self.games_played.is_some() { "gamesPlayed" } else { "totalMatches" };
            return Err(Error::invalid(format!(
                "`{path}.{field}` must be at least wins + losses + draws, which is {decided}."
            )));
        }
        let elo = self.rating().unwrap_or(rating::STARTING_RATING);
        Ok(OnlineStats { elo, games_played, wins, losses, draws })
    }
}

/// Gives the player `stats`, with all that has changed here on top. The caller saves the profile.
///
/// The audit replays a player's matches from `imported`. From another rating they could meet the
/// floor elsewhere, so once there is something to replay, that rating stays and an adjustment makes
/// up the difference.
pub(super) async fn import_stats(tx: &Tx, profile: &mut Profile, stats: OnlineStats) -> Result<()> {
    let adjustments = adjustments_of(tx, profile).await?;
    if profile.by_difficulty.is_empty() && adjustments.is_empty() {
        profile.stats = stats;
        profile.imported = Some(stats);
        return Ok(());
    }
    let start = profile.imported.unwrap_or_default();
    let now = profile.stats;
    let on_top = |count: fn(OnlineStats) -> u32| {
        count(stats).saturating_add(count(now).saturating_sub(count(start)))
    };
    let by_import: Vec<_> =
        adjustments.iter().filter(|it| it.reference.starts_with(BY_IMPORT)).collect();
    let brought = by_import.iter().fold(start.elo.cast_signed(), |elo, it| elo + it.amount);
    let amount = stats.elo.cast_signed() - brought;
    let more_games = stats.games_played.cast_signed() - start.games_played.cast_signed();

    profile.imported = Some(OnlineStats { elo: start.elo, ..stats });
    profile.stats = OnlineStats {
        elo: rating::apply(now.elo, amount),
        games_played: on_top(|it| it.games_played),
        wins: on_top(|it| it.wins),
        losses: on_top(|it| it.losses),
        draws: on_top(|it| it.draws),
    };
    if (amount, more_games) != (0, 0) && adjustments.len() > MOST_ADJUSTMENTS {
        return Err(Code::ALREADY_EXISTS.because(format!(
            "`onlineStats` cannot be replaced: this rating has over {MOST_ADJUSTMENTS} adjustments."
        )));
    }
    if more_games != 0 {
        keep_among_matches(tx, &adjustments, more_games).await?;
    }
    if amount == 0 {
        return Ok(());
    }
    tx.put(&RatingAdjustment {
        uid: profile.uid.clone(),
        reference: format!("{BY_IMPORT}{}", by_import.len() + 1),
        amount,
        applied: rating::moved(now.elo, profile.stats.elo),
        elo: profile.stats.elo,
        after_games: profile.stats.games_played + RatingAdjustment::count_annulled(&adjustments),
        at: tx.now(),
        game: None,
        previous: None,
        annulled: None,
    })
}

/// An adjustment that has any effect writes the profile, so that guards this read.
async fn adjustments_of(tx: &Tx, profile: &Profile) -> Result<Vec<RatingAdjustment>> {
    match tx.load::<Profile>(profile.key()).await? {
        Some(_) => {
            RatingAdjustment::of_player(tx.ctx(), &profile.uid, PROFILE_GAME)
                .first(MOST_ADJUSTMENTS + 1)
                .await
        }
        None => Ok(Vec::new()),
    }
}

/// An adjustment's place is a count of games, which includes the imported ones.
async fn keep_among_matches(
    tx: &Tx,
    adjustments: &[RatingAdjustment],
    more_games: i32,
) -> Result<()> {
    let keys = adjustments.iter().map(Record::key).collect();
    for mut adjustment in tx.load_many::<RatingAdjustment>(keys).await?.into_iter().flatten() {
        adjustment.after_games = adjustment.after_games.saturating_add_signed(more_games);
        tx.put(&adjustment)?;
    }
    Ok(())
}
