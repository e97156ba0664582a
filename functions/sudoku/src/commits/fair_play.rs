//! Flagging a finished match, and describing a match to the operators' queue.

use chrono::TimeDelta;
use parlor_core::{
    ranked::{RepeatedForfeits, count_walkover, no_shows_before},
    reports::{self, Case, RatingChange},
};
use parlor_platform::{Context, Result, store::Tx};
use parlor_rules::{
    Time,
    rating::{self, Unrated},
};
use serde_json::{Value, json};

use crate::{
    rules::{
        FASTEST_PACE, Kind, Match,
        puzzle::{Seat, blanks_per_zone},
    },
    stored::StoredMatch,
    switch::SWITCH,
};

/// What speaks against some of a match's players.
pub(crate) struct Evidence {
    seats: Vec<Seat>,
    summary: String,
    details: Value,
}

/// A result that honest play does not give.
pub(super) struct Flag {
    category: &'static str,
    evidence: Evidence,
}

impl Evidence {
    /// How `seat` has played so far. It shows no cell or digit.
    pub(crate) fn of_play(duel: &Match, seat: Seat, now: Time) -> Option<Self> {
        let game = duel.game()?;
        let (cells, errors) = (game.side(seat).filled(), game.side(seat).errors());
        let elapsed = duel.ended_at().unwrap_or(now) - game.started_at;
        let blanks = blanks_per_zone(duel.difficulty);
        Some(Self {
            seats: vec![seat],
            summary: format!("Had filled {cells} of {blanks} cells after {}.", seconds(elapsed)),
            details: json!({
                "difficulty": duel.difficulty, "matchStatus": duel.status().name(),
                "cells": cells, "errors": errors, "elapsedMs": elapsed.num_milliseconds(),
            }),
        })
    }

    /// The case against them, with what the match has done to ratings by now.
    pub(crate) fn into_case(self, stored: &StoredMatch) -> Case {
        let StoredMatch { id, duel, .. } = stored;
        let accused = duel.humans().filter(|(seat, _)| self.seats.contains(seat));
        let changes = duel.humans().filter_map(|(seat, uid)| {
            Some(RatingChange { uid: uid.clone(), change: stored.ratings()?[seat.index()].change })
        });
        Case {
            game: SWITCH.id.to_owned(),
            match_id: id.clone(),
            players: accused.map(|(_, uid)| uid.clone()).collect(),
            summary: self.summary,
            evidence: self.details,
            rating_changes: changes.collect(),
            enforced: stored.unrated_reason() == Some(Unrated::FairPlay),
        }
    }
}

fn seconds(span: TimeDelta) -> String {
    format!("{:.1} s", span.as_seconds_f64())
}

impl Flag {
    /// Judges a finished match, and counts it if it is a walkover.
    pub(super) async fn of(tx: &Tx, stored: &StoredMatch) -> Result<Option<Self>> {
        let StoredMatch { id, duel, .. } = stored;
        let Some(ended_at) = duel.ended_at().filter(|_| duel.is_walkover()) else {
            return match Self::fast_zone(duel) {
                None => Self::held_back(tx.ctx(), duel).await,
                flag => Ok(flag),
            };
        };
        let pairing = duel.humans().map(|(_, uid)| uid.as_str()).collect();
        let repeated = count_walkover::<StoredMatch>(tx, pairing, id, ended_at).await?;
        Ok(repeated.map(|RepeatedForfeits { summary, evidence }| Self {
            category: RepeatedForfeits::CATEGORY,
            evidence: Evidence { seats: Seat::ALL.into(), summary, details: evidence },
        }))
    }

    fn fast_zone(duel: &Match) -> Option<Self> {
        let (seat, took) = duel.filled_too_fast()?;
        let cells = blanks_per_zone(duel.difficulty);
        let pace = (took / cells.into()).num_milliseconds();
        let evidence = Evidence {
            seats: vec![seat],
            summary: format!(
                "Filled {cells} cells in {}, which is {pace} ms a cell.",
                seconds(took)
            ),
            details: json!({
                "difficulty": duel.difficulty, "cells": cells, "elapsedMs": took.num_milliseconds(),
                "msPerCell": pace, "limitMsPerCell": FASTEST_PACE.num_milliseconds(),
            }),
        };
        Some(Self { category: "fast_zone", evidence })
    }

    /// A match with no move does not count, so a player who moves only once they can win would
    /// never lose. Those that they let go show as no-shows.
    async fn held_back(ctx: &Context, duel: &Match) -> Result<Option<Self>> {
        let Some((seat, waited)) = duel.won_after_waiting() else { return Ok(None) };
        let uid = duel.player(seat).and_then(|player| player.id.as_ref());
        let Some((uid, ended_at)) = uid.zip(duel.ended_at()) else { return Ok(None) };
        let missed = no_shows_before(ctx, uid, SWITCH.id, ended_at).await?;
        let evidence = Evidence {
            seats: vec![seat],
            summary: format!(
                "Won with no move for {}, after {missed} matches in a day with none at all.",
                seconds(waited)
            ),
            details: json!({"firstMoveMs": waited.num_milliseconds(), "noShows": missed}),
        };
        Ok(rating::has_used_up_no_shows(missed).then_some(Self { category: "held_back", evidence }))
    }

    /// Puts it in the operators' queue.
    pub(super) async fn file(self, tx: &Tx, stored: &StoredMatch) -> Result<()> {
        reports::flag(tx, self.category, self.evidence.into_case(stored)).await
    }
}

/// Judges a finished match that moves no rating. One that does is judged as it is rated.
pub(crate) async fn review_unrated(ctx: &Context, stored: &StoredMatch) -> Result<()> {
    let duel = &stored.duel;
    // Practice concerns nobody else.
    if duel.kind == Kind::Practice || duel.is_rated() || duel.was_left_unrated() {
        return Ok(());
    }
    ctx.commit(async |tx| match Flag::of(&tx, stored).await? {
        Some(flag) => flag.file(&tx, stored).await,
        None => Ok(()),
    })
    .await
}
