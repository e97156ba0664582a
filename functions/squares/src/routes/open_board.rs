//! The operator opens a board.

use axum::Json;
use parlor_core::{
    access::{Act, Reason, may},
    players::Allowed,
};
use parlor_platform::{Code, Context, Error, Result, http::Body};
use parlor_rules::money::Cents;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    errors::refusal,
    id::ChosenId,
    rules::{Board, Offer, Terms},
    stored::{StoredBoard, StoredGame},
    switch::SWITCH,
    views::{BoardView, ByPeriod},
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct CreateBoardRequest {
    game_id: String,
    /// What a square costs; 0 makes a free board.
    #[schema(minimum = 0, maximum = 100000000000i64)]
    price_cents: i64,
    /// Give one to make the request safe to repeat.
    board_id: Option<ChosenId>,
    /// A free board's prize pool.
    #[schema(minimum = 0, maximum = 100000000000i64)]
    prize_cents: Option<i64>,
    /// The operator's share of the pot, in basis points; 0 unless given.
    #[schema(minimum = 0, maximum = 10000)]
    rake_bps: Option<i64>,
    /// Each period's share of the prizes, adding up to 10000; 2500 each unless given.
    payout_bps: Option<ByPeriod>,
    /// Whether the reversed coordinate shares each prize.
    pay_reversed: Option<bool>,
    /// Whether a full board opens another like it.
    auto_renew: Option<bool>,
    /// Whether guests may enter a free board.
    guests_allowed: Option<bool>,
    reason: Option<Reason>,
}

impl CreateBoardRequest {
    fn terms(&self) -> Result<Terms> {
        let amount = |field: &str, cents: i64| {
            Cents::try_from(cents).map_err(|error| Error::invalid(format!("`{field}` {error}.")))
        };
        let usual = Offer::default();
        let offer = Offer {
            price: amount("priceCents", self.price_cents)?,
            prize: amount("prizeCents", self.prize_cents.unwrap_or(0))?,
            rake_bps: self.rake_bps.unwrap_or(usual.rake_bps),
            payout_bps: self.payout_bps.as_ref().map_or(usual.payout_bps, Into::into),
            pay_reversed: self.pay_reversed.unwrap_or(usual.pay_reversed),
            auto_renew: self.auto_renew.unwrap_or(usual.auto_renew),
            guests_allowed: self.guests_allowed.unwrap_or(usual.guests_allowed),
        };
        Terms::new(offer).map_err(|error| Error::invalid(format!("{error}.")))
    }
}

/// Opens a board on a game that has not started.
#[utoipa::path(post, path = "/api/admin/boards", tag = "Operator", request_body = CreateBoardRequest,
    responses((status = 200, description = "The board", body = BoardView),
        (status = 400, description = "`GAME_STARTED`"),
        (status = 404, description = "`NOT_FOUND`: there is no such game"),
        (status = 409, description = "`ALREADY_EXISTS`: another board has this id")),
    extensions(("x-idempotent" = json!({"withField": "boardId"}))))]
pub(super) async fn create_board(
    ctx: Context,
    operator: Allowed<may::Manage>,
    Body(request): Body<CreateBoardRequest>,
) -> Result<Json<BoardView>> {
    let terms = request.terms()?;
    let id = request.board_id.map_or_else(|| ctx.new_id(), |chosen| chosen.0);
    let stored = ctx.commit(async |tx| {
        let (existing, mut game) = futures::try_join!(
            tx.load::<StoredBoard>(StoredBoard::key_of(&id)),
            StoredGame::load(&tx, request.game_id.trim()),
        )?;
        match existing {
            Some(same) if same.game_id == game.id && *same.board.terms() == terms => Ok(same),
            Some(_) => Err(Code::ALREADY_EXISTS
                .because("`boardId` belongs to a board with another game or other options.")),
            None => {
                SWITCH.require_on(&ctx)?;
                let board = Board::open(terms.clone(), &game.game, tx.now(), &mut ctx.rng());
                let stored = StoredBoard::create(&tx, &id, board.map_err(refusal)?, &mut game)?;
                let act = Act::new("board.create", "board", &id).because(request.reason.as_ref());
                let act = act.with("gameId", &game.id).with("priceCents", request.price_cents);
                operator.log(&tx, act).await.map(|()| stored)
            }
        }
    });
    Ok(Json(stored.await?.into()))
}
