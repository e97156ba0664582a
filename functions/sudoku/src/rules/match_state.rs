//! A match as a value, from its lobby to its rating.

use chrono::TimeDelta;
use parlor_rules::{
    Difficulty, PlayerId, Time,
    rating::{self, Contender, Unrated},
};
use strum::{IntoStaticStr, VariantArray};

use super::{Game, PendingSettlement, PlannedMove, Player, Rating, Settlement};
use crate::rules::puzzle::{Puzzle, Seat};

/// The highest rating at which the ranked bot counts.
pub const BOT_RATING: u32 = 1800;

/// A match of Sudoku Duo.
///
/// The fields are public so that storage can pack and restore them. Everything else changes a
/// match through its methods, each of which first plays out whatever has fallen due.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub kind: Kind,
    pub difficulty: Difficulty,
    /// When the lobby opened, or else when the game started.
    pub created_at: Time,
    /// The time of the latest change. No later change is stamped earlier, whatever a clock says.
    pub changed_at: Time,
    /// Grows with every change that a player can see, including those that time alone brings.
    pub version: u32,
    pub stage: Stage,
}

/// How the players of a match met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Through the queue, which may have supplied a bot.
    Ranked,
    /// By an invite code.
    Private,
    /// The player asked for their practice bot.
    Practice,
    /// They chose to play again.
    Rematch,
}

/// Whether a match has found its second player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Not yet, so there is no puzzle to leak.
    Lobby {
        host: Player,
        /// When the lobby was closed or expired.
        closed_at: Option<Time>,
    },
    /// It has.
    Game(Box<Game>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    /// Waiting for a guest.
    Lobby,
    Active,
    /// Over, with a verdict.
    Completed,
    /// Over, without one.
    Abandoned,
}

impl Status {
    /// The name that the API uses.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) const fn is_over(self) -> bool {
        matches!(self, Self::Completed | Self::Abandoned)
    }
}

impl Match {
    /// Opens a private lobby.
    pub(crate) fn lobby(host: Player, difficulty: Difficulty, now: Time) -> Self {
        Self::new(Kind::Private, difficulty, Stage::Lobby { host, closed_at: None }, now)
    }

    /// Starts a game between `players`, in seat order.
    pub fn start(
        kind: Kind,
        difficulty: Difficulty,
        puzzle: Puzzle,
        players: [Player; 2],
        now: Time,
    ) -> Self {
        Self::new(kind, difficulty, Stage::Game(Box::new(Game::new(puzzle, players, now))), now)
    }

    /// Gives the bot in seat two of a new game the moves that it will make.
    #[must_use]
    pub(crate) fn with_plan(mut self, plan: impl IntoIterator<Item = PlannedMove>) -> Self {
        if let Stage::Game(game) = &mut self.stage {
            let whole = |span: TimeDelta| TimeDelta::milliseconds(span.num_milliseconds().max(0));
            game.plan = plan
                .into_iter()
                .map(|next| PlannedMove { after: whole(next.after), ..next })
                .collect();
            game.plan.make_contiguous().sort_by_key(|next| next.after);
        }
        self
    }

    fn new(kind: Kind, difficulty: Difficulty, stage: Stage, now: Time) -> Self {
        Self { kind, difficulty, created_at: now, changed_at: now, version: 1, stage }
    }

    /// The game, unless the match never left its lobby.
    pub fn game(&self) -> Option<&Game> {
        match &self.stage {
            Stage::Lobby { .. } => None,
            Stage::Game(game) => Some(game),
        }
    }

    pub fn status(&self) -> Status {
        match (self.ended_at(), self.game()) {
            (None, None) => Status::Lobby,
            (None, Some(_)) => Status::Active,
            (Some(_), Some(game)) if game.verdict().is_some() => Status::Completed,
            (Some(_), _) => Status::Abandoned,
        }
    }

    /// When the game ended or the lobby closed.
    pub(crate) fn ended_at(&self) -> Option<Time> {
        match &self.stage {
            Stage::Lobby { closed_at, .. } => *closed_at,
            Stage::Game(game) => game.ending.map(|ending| ending.at),
        }
    }

    /// Who sits in `seat`. A lobby's second seat is empty.
    pub fn player(&self, seat: Seat) -> Option<&Player> {
        match &self.stage {
            Stage::Lobby { host, .. } => (seat == Seat::One).then_some(host),
            Stage::Game(game) => Some(&game.side(seat).player),
        }
    }

    /// Everyone seated, in seat order.
    pub fn players(&self) -> impl Iterator<Item = (Seat, &Player)> {
        Seat::ALL.into_iter().filter_map(|seat| Some((seat, self.player(seat)?)))
    }

    /// The people seated, in seat order.
    pub(crate) fn humans(&self) -> impl Iterator<Item = (Seat, &PlayerId)> {
        self.players().filter_map(|(seat, player)| Some((seat, player.id.as_ref()?)))
    }

    /// Where `id` sits, if they are in this match.
    pub(crate) fn seat_of(&self, id: &PlayerId) -> Option<Seat> {
        self.players().find(|(_, player)| player.is(id)).map(|(seat, _)| seat)
    }

    /// Whether a verdict in this match moves ratings.
    pub(crate) fn is_rated(&self) -> bool {
        let outranks_bots = |player: &Player| {
            !player.is_bot() && !rating::bot_counts(Some(BOT_RATING), player.rating)
        };
        self.kind == Kind::Ranked
            && !self.was_left_unrated()
            && self.game().is_some_and(|game| {
                !(game.has_bot() && game.sides.iter().any(|side| outranks_bots(&side.player)))
            })
    }

    /// What the match still has to do to its players' records.
    pub(crate) fn pending_settlement(&self) -> Option<PendingSettlement> {
        self.game().filter(|game| game.verdict().is_some() && game.settlement.is_none())?;
        match self.kind {
            Kind::Practice => Some(PendingSettlement::Learn),
            _ => self.is_rated().then_some(PendingSettlement::Rate),
        }
    }

    /// What the verdict of a rated match is worth to each seat, given which are `newcomers`.
    /// `None` for any other match.
    pub fn worth(&self, newcomers: [bool; 2]) -> Option<Result<[i32; 2], Unrated>> {
        let game = self.game().filter(|_| self.is_rated())?;
        let verdict = game.verdict()?;
        Some(rating::worth(Seat::ALL.map(|seat| {
            let side = game.side(seat);
            let contender = match side.player.is_bot() {
                true => Contender::Bot { measured_to: Some(BOT_RATING) },
                false => Contender::Person {
                    has_acted: !side.moves.is_empty(),
                    is_newcomer: newcomers[seat.index()],
                },
            };
            rating::Side { contender, rating: side.player.rating, score: verdict.score(seat) }
        })))
    }

    /// What the match did to each seat's rating, once it has been rated.
    pub(crate) fn ratings(&self) -> Option<[Rating; 2]> {
        let game = self.game()?;
        let Settlement::Rated(ratings) = game.settlement? else { return None };
        Some(Seat::ALL.map(|seat| {
            let Rating { change, new } = ratings[seat.index()];
            Rating { change: rating::really_moved(game.side(seat).player.rating, change, new), new }
        }))
    }

    /// Counts a change that a player can see.
    pub(super) fn note_change(&mut self, at: Time) {
        self.version = self.version.saturating_add(1);
        self.changed_at = self.changed_at.max(at);
    }
}
