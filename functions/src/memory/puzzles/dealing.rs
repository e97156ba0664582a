//! Starting the day's puzzle.

use axum::Json;
use parlor_platform::{Code, Context, Error, Result, http::Body, input};
use parlor_rules::{
    Time,
    memory::{Deck, Options, Puzzle, PuzzleId},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use utoipa::ToSchema;

use super::{
    StateView, StoredPuzzle,
    views::BothOut,
    visit::{Visit, Wanted},
};
use crate::{
    memory::{Couple, codes, couples::couple_id_of},
    players::{Caller, Profile},
};

/// A puzzle in waiting. It is made before the commit, so that every attempt deals the same one.
pub struct Deal {
    id: String,
    deck: Deck,
    options: Options,
}

/// Cards are never taken from a client.
#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StartPuzzleRequest {
    /// Within a day of UTC's date. Without it: the newest unfinished puzzle, or else today's.
    #[schema(pattern = r"^puzzle_\d{4}-\d{2}-\d{2}$")]
    id: Option<String>,
    /// Whether finding a pair earns another move. Counts only if this request deals the puzzle.
    match_keeps_turn: Option<bool>,
    /// Counts only if this request deals the puzzle.
    when_both_out: Option<BothOut>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StartedPuzzle {
    success: bool,
    /// Whether this request dealt it.
    is_new_puzzle: bool,
    #[serde(flatten)]
    #[schema(inline)]
    state: StateView,
}

impl Deal {
    /// Shuffles a deck. Options that the request leaves open come from the settings.
    pub fn new(ctx: &Context, request: &StartPuzzleRequest) -> Result<Self> {
        let keeps_turn = request.match_keeps_turn.or(setting(ctx, "MEMORY_MATCH_KEEPS_TURN")?);
        let both_out = request.when_both_out.or(setting(ctx, "MEMORY_WHEN_BOTH_OUT")?);
        let options = Options {
            match_keeps_turn: keeps_turn.unwrap_or_default(),
            when_both_out: both_out.map(Into::into).unwrap_or_default(),
        };
        Ok(Self { id: ctx.new_id(), deck: Deck::shuffled(&mut ctx.rng()), options })
    }

    /// The new puzzle, unless its day is too far off.
    pub fn for_couple(&self, couple: &Couple, id: PuzzleId, now: Time) -> Option<StoredPuzzle> {
        let puzzle = Puzzle::deal(id, couple.players.clone(), self.deck.clone(), self.options, now);
        id.can_be_dealt(now).then(|| StoredPuzzle::new(couple.id.clone(), self.id.clone(), puzzle))
    }
}

fn setting<T: DeserializeOwned>(ctx: &Context, name: &str) -> Result<Option<T>> {
    let value = ctx.setting(name).map(|text| input::read(&text.into())).transpose();
    value.map_err(|error| Error::internal(format!("the setting {name} is wrong: {error}")))
}

/// Returns the couple's puzzle, and deals it if need be. Partners who ask at once get the same one.
#[utoipa::path(post, path = "/api/sync/memory-flip", tag = "Memory Flip",
    request_body = StartPuzzleRequest, responses(
    (status = 200, description = "The puzzle's state", body = StartedPuzzle),
    (status = 404, description = "`NO_COUPLE`")))]
pub async fn start_puzzle(
    ctx: Context,
    caller: Caller,
    Body(request): Body<StartPuzzleRequest>,
) -> Result<Json<StartedPuzzle>> {
    let bad_id = || {
        let today = PuzzleId::on(ctx.now());
        Error::invalid(format!("`id` must be {today}, or that of the day before or after."))
    };
    let wanted = match &request.id {
        Some(id) => Wanted::Exactly(id.trim().parse().map_err(|_| bad_id())?),
        None => Wanted::Current,
    };
    let deal = Deal::new(&ctx, &request)?;

    let (profile, couple_id) = futures::join!(
        ctx.get::<Profile>(Profile::key_of(&caller.uid)),
        couple_id_of(&ctx, &caller.uid)
    );
    profile?.ok_or_else(|| Code::UNAUTHENTICATED.because("This player no longer exists."))?;
    let visit = Visit { uid: &caller.uid, couple_id: &couple_id?, wanted, deal: Some(&deal) };
    let visited = visit.look(&ctx).await.map_err(|error| match error.code() {
        codes::PUZZLE_NOT_FOUND => bad_id(),
        _ => error,
    })?;
    let is_new_puzzle = visited.stored.deal_id == deal.id;
    Ok(Json(StartedPuzzle { success: true, is_new_puzzle, state: visited.state() }))
}
