//! The events that a change to a match gives rise to.

use parlor_core::events::entry;
use parlor_platform::{Result, bus::Entry, store::Change};
use parlor_rules::{
    PlayerId, Time,
    play::{
        Seat,
        engine::{Occupant, Offer, Reason},
    },
    rating::Score,
};
use serde::{Deserialize, Serialize};

use super::stored::StoredMatch;

/// The `detail` of every event of this area.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlayEvent {
    pub game: String,
    pub game_name: String,
    pub match_id: String,
    /// By seat.
    pub players: Vec<Seated>,
    /// Whether its players found each other by searching.
    #[serde(default)]
    pub ranked: bool,
    /// The match's, which tells the later of two events.
    #[serde(default)]
    pub version: u64,
    #[serde(flatten)]
    pub what: PlayEventKind,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Seated {
    /// Null for a bot, a deleted player, and an empty seat of a lobby.
    pub uid: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot_name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub(crate) enum PlayEventKind {
    /// Those in `waited` sat in the lobby or asked for this rematch, and are told of the start by no `play.turn`.
    /// At `deadline`, the first clock runs out.
    #[serde(rename = "play.started")]
    Started { rated: bool, waited: Vec<Seat>, deadline: Option<Time> },
    /// A seat got a turn of over a minute, and not by its own action. It is `unearned` if it came
    /// with the start, or if the clock played the seat's last turn.
    #[serde(rename = "play.turn")]
    Turn {
        seat: Seat,
        deadline: Option<Time>,
        #[serde(default)]
        unearned: bool,
    },
    /// A seat's long turn is near its end.
    #[serde(rename = "play.reminder")]
    Reminder { seat: Seat, deadline: Option<Time> },
    /// A seat's clock ran out in a match that goes on, and the bot plays it until its player returns.
    #[serde(rename = "play.timed_out")]
    TimedOut { seat: Seat },
    /// A lobby that had a guest was closed, or expired.
    #[serde(rename = "play.lobby_closed")]
    LobbyClosed {
        #[serde(default)]
        host: Seat,
    },
    #[serde(rename = "play.finished")]
    Finished {
        places: Vec<usize>,
        #[serde(default)]
        outcomes: Vec<Score>,
        reason: Reason,
        elo_changes: Option<Vec<i32>>,
    },
    /// It passed a limit on its state or its actions, and ended with no result.
    #[serde(rename = "play.abandoned")]
    Abandoned,
    /// A seat was the first to ask, and no offer was announced just before. It lapses at `deadline`.
    #[serde(rename = "play.rematch_offered")]
    RematchOffered { seat: Seat, deadline: Option<Time> },
    /// A deletion or a suspension is taking a seat out of the match.
    #[serde(rename = "play.player_removed")]
    PlayerRemoved { seat: Seat },
    /// An operator annulled it, under way or over.
    #[serde(rename = "play.annulled")]
    Annulled,
}

/// All that one record of the Play stream puts on the bus.
pub(super) fn entries(change: &Change, time: Time) -> Result<Vec<Entry>> {
    let Some(new) = change.after::<StoredMatch>()? else { return Ok(Vec::new()) };
    let old = change.before::<StoredMatch>()?;
    let detail = |(id, what)| entry(id, time, PlayEvent::new(&new, what));
    events(old.as_ref(), &new).into_iter().map(detail).collect()
}

/// Each with its id.
fn events(old: Option<&StoredMatch>, new: &StoredMatch) -> Vec<(String, PlayEventKind)> {
    let (id, mut events) = (&new.id, Vec::new());
    let announced = |seat: Seat| new.players[seat].turn.filter(|turn| turn.is_announced);

    if new.started_at.is_some() && old.is_none_or(|old| old.started_at.is_none()) {
        let is_rematch = !new.is_ranked && new.humans().count() > 1;
        let was_there = |uid| old.map_or(is_rematch, |old| old.seat_of(uid).is_some());
        let waited =
            new.humans().filter(|&(seat, uid)| was_there(uid) && announced(seat).is_none());
        let started = PlayEventKind::Started {
            rated: new.is_ranked,
            waited: waited.map(|it| it.0).collect(),
            deadline: new.deadline(),
        };
        events.push((format!("play.started:{id}"), started));
    }
    for (seat, player) in new.players.iter().enumerate() {
        let before = old.and_then(|old| old.players.get(seat));
        let same_turn_before = (before.and_then(|it| it.turn))
            .filter(|earlier| player.turn.is_some_and(|turn| turn.after == earlier.after));
        if let Some(turn) = announced(seat).filter(|_| same_turn_before.is_none()) {
            let came_with_start = old.is_none_or(|old| old.started_at.is_none());
            let unearned = came_with_start || player.tally.missed > 0;
            let what = PlayEventKind::Turn { seat, deadline: player.deadline(), unearned };
            events.push((format!("play.turn:{id}:{seat}:{}", turn.after), what));
        }
        if let Some(turn) = player.turn.filter(|turn| turn.is_reminded)
            && same_turn_before.is_none_or(|earlier| !earlier.is_reminded)
        {
            let what = PlayEventKind::Reminder { seat, deadline: player.deadline() };
            events.push((format!("play.reminder:{id}:{seat}:{}", turn.after), what));
        }
        if player.is_away() && before.is_some_and(|it| it.away_since != player.away_since) {
            let id = format!("play.timed_out:{id}:{seat}:{}", new.version);
            events.push((id, PlayEventKind::TimedOut { seat }));
        }
        if player.leaves_at.is_some() && before.is_some_and(|it| it.leaves_at.is_none()) {
            let id = format!("play.player_removed:{id}:{seat}:{}", new.version);
            events.push((id, PlayEventKind::PlayerRemoved { seat }));
        }
    }
    let is_closed_lobby = new.is_over() && new.started_at.is_none();
    if is_closed_lobby
        && new.humans().any(|(seat, _)| seat != new.host)
        && old.is_some_and(|old| !old.is_over())
    {
        events.push((
            format!("play.lobby_closed:{id}"),
            PlayEventKind::LobbyClosed { host: new.host },
        ));
    }
    if let Some(verdict) = new.verdict.as_ref().filter(|_| old.is_none_or(|old| !old.is_over())) {
        let finished = PlayEventKind::Finished {
            places: verdict.places.clone(),
            outcomes: verdict.outcomes.clone(),
            reason: verdict.reason,
            elo_changes: new.rating_changes(),
        };
        events.push((format!("play.finished:{id}"), finished));
    }
    if new.is_too_large && old.is_some_and(|old| !old.is_over()) {
        events.push((format!("play.abandoned:{id}"), PlayEventKind::Abandoned));
    }
    if new.is_annulled() && old.is_some_and(|old| !old.is_annulled()) {
        events.push((format!("play.annulled:{id}"), PlayEventKind::Annulled));
    }
    if let Some(Offer { seat, .. }) = new.announced_offer
        && old.is_some_and(|old| old.announced_offer != new.announced_offer)
    {
        events.push((
            format!("play.rematch_offered:{id}:{}", new.version),
            PlayEventKind::RematchOffered { seat, deadline: new.offer_lapses_at() },
        ));
    }
    events
}

impl PlayEvent {
    fn new(stored: &StoredMatch, what: PlayEventKind) -> Self {
        let taken = stored.seated().last().map_or(0, |(seat, _)| seat + 1);
        let players = stored.players[..taken].iter().enumerate().map(|(seat, player)| Seated {
            team: stored.team(seat),
            uid: player.uid().cloned(),
            bot_name: (player.occupant == Occupant::Bot).then(|| player.name.clone()),
        });
        Self {
            game: stored.game.clone(),
            game_name: stored.name.clone(),
            match_id: stored.id.clone(),
            players: players.collect(),
            ranked: stored.is_ranked,
            version: stored.version,
            what,
        }
    }
}
