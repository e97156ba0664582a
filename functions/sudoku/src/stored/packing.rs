//! A match's stored form, small enough that every write of it costs one unit.
//!
//! The structs here are encoded by postcard, which writes no names and gives a small number few
//! bytes. So their fields and variants are the format: never reorder or remove one. Times are
//! milliseconds since the match was created, and a move's time counts from the move before.

use chrono::TimeDelta;
use parlor_platform::Result;
use parlor_rules::{Difficulty, PlayerId, Time};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_bytes::ByteBuf;

use crate::rules::{
    Claim, Ending, Game, Kind, Match, Move, PlannedMove, Player, Rating, Reason, Rematch,
    Settlement, Side, Stage, Verdict,
    puzzle::{Cell, Digit, Puzzle, Seat},
};

/// Writes a match as one binary attribute, for `#[serde(with)]`.
pub(super) fn serialize<S: Serializer>(duel: &Match, serializer: S) -> Result<S::Ok, S::Error> {
    parlor_core::packed::serialize(&PackedMatch::of(duel), serializer)
}

/// Reads what [`serialize`] wrote.
pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Match, D::Error> {
    let packed: PackedMatch = parlor_core::packed::deserialize(deserializer)?;
    packed.unpack().ok_or_else(|| de::Error::custom("a packed match holds an impossible value"))
}

type Millis = u64;

#[derive(Serialize, Deserialize)]
struct PackedMatch {
    #[serde(with = "PackedKind")]
    kind: Kind,
    difficulty: Difficulty,
    created_at: Millis,
    changed_at: Millis,
    version: u32,
    stage: PackedStage,
}

#[derive(Serialize, Deserialize)]
enum PackedStage {
    Lobby { host: PackedPlayer, closed_at: Option<Millis> },
    Game(Box<PackedGame>),
}

#[derive(Serialize, Deserialize)]
struct PackedGame {
    puzzle: ByteBuf,
    started_at: Millis,
    sides: [PackedSide; 2],
    plan: Vec<PackedMove>,
    claim: Option<(PackedSeat, Millis)>,
    ending: Option<(Millis, Option<PackedVerdict>)>,
    settlement: Option<PackedSettlement>,
    rematch: Option<(PackedSeat, bool)>,
}

#[derive(Serialize, Deserialize)]
struct PackedSide {
    player: PackedPlayer,
    moves: Vec<PackedMove>,
    seen_at: Millis,
    idle: bool,
}

#[derive(Serialize, Deserialize)]
struct PackedPlayer(Option<PlayerId>, String, u32);

/// Whether it was right is not stored, since the solution says.
#[derive(Serialize, Deserialize)]
struct PackedMove {
    pause: Millis,
    cell: u8,
    digit: u8,
}

#[derive(Serialize, Deserialize)]
struct PackedVerdict(Option<PackedSeat>, #[serde(with = "PackedReason")] Reason);

#[derive(Serialize, Deserialize)]
enum PackedSettlement {
    Rated([(i32, u32); 2]),
    Learnt,
}

#[derive(Serialize, Deserialize)]
struct PackedSeat(#[serde(with = "SeatVariants")] Seat);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Seat")]
enum SeatVariants {
    One,
    Two,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Kind")]
enum PackedKind {
    Ranked,
    Private,
    Practice,
    Rematch,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Reason")]
enum PackedReason {
    Completion,
    Errors,
    Forfeit,
    Timeout,
}

impl PackedMatch {
    fn of(duel: &Match) -> Self {
        let origin = duel.created_at;
        Self {
            kind: duel.kind,
            difficulty: duel.difficulty,
            created_at: millis(origin - Time::UNIX_EPOCH),
            changed_at: millis(duel.changed_at - origin),
            version: duel.version,
            stage: match &duel.stage {
                Stage::Lobby { host, closed_at } => PackedStage::Lobby {
                    host: PackedPlayer::of(host),
                    closed_at: closed_at.map(|at| millis(at - origin)),
                },
                Stage::Game(game) => PackedStage::Game(Box::new(PackedGame::of(game, origin))),
            },
        }
    }

    fn unpack(self) -> Option<Match> {
        let origin = after(Time::UNIX_EPOCH, self.created_at);
        Some(Match {
            kind: self.kind,
            difficulty: self.difficulty,
            created_at: origin,
            changed_at: after(origin, self.changed_at),
            version: self.version,
            stage: match self.stage {
                PackedStage::Lobby { host, closed_at } => Stage::Lobby {
                    host: host.unpack(),
                    closed_at: closed_at.map(|at| after(origin, at)),
                },
                PackedStage::Game(game) => Stage::Game(Box::new(game.unpack(origin)?)),
            },
        })
    }
}

impl PackedGame {
    fn of(game: &Game, origin: Time) -> Self {
        let offset = |at: Time| millis(at - origin);
        let side =
            |side: &Side| PackedSide {
                player: PackedPlayer::of(&side.player),
                moves: pack_moves(side.moves.iter().map(|&Move { at, cell, digit, .. }| {
                    PlannedMove { after: at - game.started_at, cell, digit }
                })),
                seen_at: offset(side.seen_at),
                idle: side.idle,
            };
        let verdict = |Verdict { winner, reason }| PackedVerdict(winner.map(PackedSeat), reason);
        Self {
            puzzle: ByteBuf::from(game.puzzle.to_bytes()),
            started_at: offset(game.started_at),
            sides: game.sides.each_ref().map(side),
            plan: pack_moves(game.plan.iter().copied()),
            claim: game.claim.map(|claim| (PackedSeat(claim.by), offset(claim.expires_at))),
            ending: game.ending.map(|ending| (offset(ending.at), ending.verdict.map(verdict))),
            settlement: game.settlement.map(|settlement| match settlement {
                Settlement::Rated(both) => PackedSettlement::Rated(both.map(|r| (r.change, r.new))),
                Settlement::Learnt => PackedSettlement::Learnt,
            }),
            rematch: game.rematch.map(|wish| (PackedSeat(wish.requested_by), wish.agreed)),
        }
    }

    fn unpack(self, origin: Time) -> Option<Game> {
        let puzzle = Puzzle::from_bytes(&self.puzzle)?;
        let started_at = after(origin, self.started_at);
        let made = |PlannedMove { after, cell, digit }| {
            let correct = puzzle.solution().get(cell) == Some(digit);
            Move { at: started_at + after, cell, digit, correct }
        };
        let [one, two] = self.sides.map(|side| {
            Some(Side {
                player: side.player.unpack(),
                moves: unpack_moves(&side.moves)?.into_iter().map(made).collect(),
                seen_at: after(origin, side.seen_at),
                idle: side.idle,
            })
        });
        let verdict =
            |PackedVerdict(winner, reason)| Verdict { winner: winner.map(|w| w.0), reason };
        Some(Game {
            started_at,
            sides: [one?, two?],
            plan: unpack_moves(&self.plan)?.into(),
            claim: self.claim.map(|(by, at)| Claim { by: by.0, expires_at: after(origin, at) }),
            ending: self
                .ending
                .map(|(at, v)| Ending { at: after(origin, at), verdict: v.map(verdict) }),
            settlement: self.settlement.map(|settlement| match settlement {
                PackedSettlement::Rated(both) => {
                    Settlement::Rated(both.map(|(change, new)| Rating { change, new }))
                }
                PackedSettlement::Learnt => Settlement::Learnt,
            }),
            rematch: self.rematch.map(|(by, agreed)| Rematch { requested_by: by.0, agreed }),
            puzzle,
        })
    }
}

impl PackedPlayer {
    fn of(player: &Player) -> Self {
        Self(player.id.clone(), player.name.clone(), player.rating)
    }

    fn unpack(self) -> Player {
        Player { id: self.0, name: self.1, rating: self.2 }
    }
}

fn pack_moves(moves: impl Iterator<Item = PlannedMove>) -> Vec<PackedMove> {
    let mut previous = TimeDelta::zero();
    let pack = |PlannedMove { after, cell, digit }| {
        let pause = millis(after - std::mem::replace(&mut previous, after));
        PackedMove { pause, cell: cell.index(), digit: digit.get() }
    };
    moves.map(pack).collect()
}

fn unpack_moves(moves: &[PackedMove]) -> Option<Vec<PlannedMove>> {
    let mut elapsed: Millis = 0;
    let unpack = |packed: &PackedMove| {
        elapsed = elapsed.saturating_add(packed.pause);
        let (cell, digit) = (Cell::from_index(packed.cell)?, Digit::new(packed.digit)?);
        Some(PlannedMove { after: span(elapsed), cell, digit })
    };
    moves.iter().map(unpack).collect()
}

fn millis(span: TimeDelta) -> Millis {
    span.num_milliseconds().try_into().unwrap_or(0)
}

/// Capped at about 9,000 years, so that no sum of a damaged item's times can overflow.
fn span(millis: Millis) -> TimeDelta {
    TimeDelta::milliseconds(millis.min(1 << 48) as i64)
}

fn after(origin: Time, millis: Millis) -> Time {
    origin + span(millis)
}
