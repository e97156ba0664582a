//! Boards and squares as clients see them.

use std::ops::Not;

use chrono::{DateTime, Utc};
use parlor_core::area::named_enums;
use parlor_rules::money::Period;
use serde::{Deserialize, Serialize};
use strum::VariantArray;
use utoipa::ToSchema;

use crate::{
    rules::{Board, BoardStatus, Entry, Numbers, Prize, RefundReason, SquareIndex},
    stored::StoredBoard,
};

/// A number for each period.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct ByPeriod {
    q1: i64,
    q2: i64,
    q3: i64,
    r#final: i64,
}

impl From<[i64; 4]> for ByPeriod {
    fn from([q1, q2, q3, r#final]: [i64; 4]) -> Self {
        Self { q1, q2, q3, r#final }
    }
}

impl From<&ByPeriod> for [i64; 4] {
    fn from(each: &ByPeriod) -> Self {
        [each.q1, each.q2, each.q3, each.r#final]
    }
}

/// A sold-out board stays `open` for the moment until its draw. `refunding` is the time between
/// freezing a board and its last refund.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum BoardStatusName {
    Open,
    Full,
    Active,
    Closed,
    Refunding,
    Refunded,
}

named_enums! {
    /// Why a board's entries are given back.
    RefundReasonName = RefundReason::VARIANTS.iter().map(|it| it.name());
}

/// A board.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct BoardView {
    board_id: String,
    game_id: String,
    status: BoardStatusName,
    price_cents: i64,
    /// The squares that are sold, in order.
    #[serde(rename = "selected_indexes")]
    selected_indexes: Vec<u32>,
    /// Each column's digit; null before the draw.
    #[serde(rename = "home_numbers")]
    #[schema(required)]
    home_numbers: Option<Vec<String>>,
    /// Each row's digit; null before the draw.
    #[serde(rename = "away_numbers")]
    #[schema(required)]
    away_numbers: Option<Vec<String>>,
    /// The SHA-256 of `drawSeed`.
    draw_commitment: String,
    /// Null before the draw.
    #[schema(required)]
    draw_seed: Option<String>,
    /// What each period pays, in cents.
    prizes: ByPeriod,
    /// A free board's prize pool.
    prize_cents: i64,
    rake_bps: i64,
    payout_bps: ByPeriod,
    pay_reversed: bool,
    auto_renew: bool,
    guests_allowed: bool,
    #[schema(required)]
    next_board_id: Option<String>,
    winners: WinnersView,
    #[schema(required, value_type = Option<RefundReasonName>)]
    refund_reason: Option<&'static str>,
    created_at: DateTime<Utc>,
}

/// Each period's result, null until it is paid.
#[derive(Serialize, ToSchema)]
pub(super) struct WinnersView {
    #[schema(required)]
    q1: Option<WinnerView>,
    #[schema(required)]
    q2: Option<WinnerView>,
    #[schema(required)]
    q3: Option<WinnerView>,
    #[schema(required)]
    r#final: Option<WinnerView>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct WinnerView {
    /// The last digit of the away score, then of the home score.
    square: String,
    /// The straight square, then the reversed one if it won too.
    payouts: Vec<PayoutView>,
    /// Present, and true, if an operator has corrected the period since it was paid.
    #[serde(skip_serializing_if = "Not::not")]
    corrected: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PayoutView {
    index: u8,
    #[serde(rename = "userID")]
    user_id: String,
    amount_cents: i64,
}

impl WinnerView {
    fn of(board: &Board, period: Period) -> Option<Self> {
        let payout = board.winners(period)?;
        let view = |prize: &Prize| PayoutView {
            index: prize.square.get(),
            user_id: prize.player.to_string(),
            amount_cents: prize.amount.signed(),
        };
        Some(Self {
            square: payout.coordinate.to_string(),
            payouts: payout.prizes.iter().map(view).collect(),
            corrected: board.correction(period).is_some(),
        })
    }
}

impl From<BoardStatus> for BoardStatusName {
    fn from(status: BoardStatus) -> Self {
        match status {
            BoardStatus::Open | BoardStatus::SoldOut => Self::Open,
            BoardStatus::Full => Self::Full,
            BoardStatus::Active => Self::Active,
            BoardStatus::Closed => Self::Closed,
            BoardStatus::Refunding => Self::Refunding,
            BoardStatus::Refunded => Self::Refunded,
        }
    }
}

impl From<StoredBoard> for BoardView {
    fn from(stored: StoredBoard) -> Self {
        let (board, terms) = (&stored.board, stored.board.terms());
        let digits = |numbers: Numbers| numbers.iter().map(u8::to_string).collect();
        let [q1, q2, q3, r#final] = Period::ALL.map(|period| WinnerView::of(board, period));
        Self {
            board_id: stored.id,
            game_id: stored.game_id,
            status: board.status().into(),
            price_cents: terms.offer().price.signed(),
            selected_indexes: board.sold().map(|(square, _)| square.get().into()).collect(),
            home_numbers: board.draw().map(|draw| digits(draw.home)),
            away_numbers: board.draw().map(|draw| digits(draw.away)),
            draw_commitment: board.commitment(),
            draw_seed: board.revealed_seed(),
            prizes: Period::ALL.map(|period| terms.prize(period).signed()).into(),
            prize_cents: terms.offer().prize.signed(),
            rake_bps: terms.offer().rake_bps,
            payout_bps: terms.offer().payout_bps.into(),
            pay_reversed: terms.offer().pay_reversed,
            auto_renew: terms.offer().auto_renew,
            guests_allowed: terms.offer().guests_allowed,
            next_board_id: stored.next_board_id,
            winners: WinnersView { q1, q2, q3, r#final },
            refund_reason: board.refund_reason().map(|reason| reason.name()),
            created_at: stored.created_at,
        }
    }
}

/// A sold square.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SquareView {
    board_id: String,
    game_id: String,
    #[serde(rename = "userID")]
    user_id: String,
    display_name: String,
    index: u8,
    /// Its away digit, then its home digit; null before the draw.
    #[schema(required)]
    square: Option<String>,
    /// When it was bought.
    timestamp: DateTime<Utc>,
    /// When it was bought, or since the draw, when it got its digits.
    #[serde(rename = "updated_time")]
    updated_time: DateTime<Utc>,
}

impl SquareView {
    pub(crate) fn new(
        stored: &StoredBoard,
        square: SquareIndex,
        entry: &Entry,
        name: &str,
    ) -> Self {
        let draw = stored.board.draw();
        Self {
            board_id: stored.id.clone(),
            game_id: stored.game_id.clone(),
            user_id: entry.player.to_string(),
            display_name: name.to_owned(),
            index: square.get(),
            square: draw.map(|draw| draw.coordinate(square).to_string()),
            timestamp: entry.at,
            updated_time: draw.map_or(entry.at, |draw| draw.at),
        }
    }
}
