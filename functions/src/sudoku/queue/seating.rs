//! The commits that make and consume tickets.

use chrono::TimeDelta;
use parlor_platform::Result;
use parlor_platform::store::Tx;
use parlor_rules::puzzle::{Difficulty, Puzzle, Seat};
use parlor_rules::sudoku::{Kind, Match, Player, bot};
use parlor_rules::{PlayerId, Time};

use crate::players::Profile;
use crate::sudoku::stored::{Place, Searching, StoredMatch, Ticket};

/// One call's search.
pub struct Call {
    pub uid: PlayerId,
    /// The ticket's terms when the call made or joined it.
    pub searching: Searching,
    /// When this call stops waiting. A second call may keep the same ticket for longer.
    pub deadline: Time,
}

/// Where a call's search stands.
pub enum Progress {
    /// It goes on.
    Open(Searching),
    /// This commit seated the player.
    Made(Box<StoredMatch>),
    /// Another commit seated them, in the match with this id.
    Seated(String),
    /// It was cancelled, replaced or given up.
    Ended,
}

impl Call {
    /// Puts the player in the queue. A search of theirs for the same difficulty is joined, and
    /// keeps its place; any other is replaced.
    pub fn enqueue(
        tx: &Tx,
        profile: &Profile,
        before: Option<Place>,
        difficulty: Difficulty,
        wait: TimeDelta,
    ) -> Result<Self> {
        let (uid, now) = (profile.uid.clone(), tx.now());
        let deadline = now + wait;
        let (id, since, until) = match before {
            Some(Place::Waiting(old)) if old.difficulty == difficulty => {
                (old.id, old.since, old.until.max(deadline))
            }
            // The first call may be just about to take its bot, which then serves both.
            Some(Place::Lapsed(old)) if old.difficulty == difficulty => (old.id, now, deadline),
            _ => (tx.ctx().new_id(), now, deadline),
        };
        let (name, rating) = (profile.display_name.clone(), profile.stats.elo);
        let searching = Searching { id, name, rating, difficulty, since, until };
        tx.put(&Ticket { uid: uid.clone(), place: Place::Waiting(searching.clone()) })?;
        Ok(Self { uid, searching, deadline })
    }

    /// What the player's ticket means for this call.
    pub fn progress(&self, ticket: Option<Ticket>) -> Progress {
        match ticket.map(|ticket| ticket.place) {
            Some(Place::Seated(match_id)) => Progress::Seated(match_id),
            Some(Place::Waiting(now) | Place::Lapsed(now)) if now.id == self.searching.id => {
                Progress::Open(now)
            }
            _ => Progress::Ended,
        }
    }

    /// Seats the player with `other`, if both tickets still allow it. Whoever has waited longer
    /// takes seat one.
    pub async fn pair_with(&self, tx: &Tx, other: &PlayerId) -> Result<Progress> {
        let keys = vec![Ticket::key_of(&self.uid), Ticket::key_of(other)];
        let mut tickets = tx.load_many::<Ticket>(keys).await?.into_iter();
        let mine = match self.progress(tickets.next().flatten()) {
            Progress::Open(mine) => mine,
            decided => return Ok(decided),
        };
        let their_ticket = tickets.next().flatten();
        let Some(theirs) = (their_ticket.as_ref().and_then(Ticket::waiting))
            .filter(|theirs| mine.by(&self.uid).may_pick(&theirs.by(other), tx.now()))
        else {
            return Ok(Progress::Open(mine));
        };
        let puzzle = Puzzle::generate(mine.difficulty, &mut tx.ctx().rng());
        let mut players = [human(other, theirs), human(&self.uid, &mine)];
        if mine.since < theirs.since {
            players.reverse();
        }
        seat(tx, Match::start(Kind::Ranked, mine.difficulty, puzzle, players, tx.now()))
    }

    /// Ends the wait: with a bot if one is allowed, and otherwise by leaving the queue.
    pub async fn stop(&self, tx: &Tx, allow_bot: bool) -> Result<Progress> {
        let ticket = tx.load::<Ticket>(Ticket::key_of(&self.uid)).await?;
        match self.progress(ticket.clone()) {
            Progress::Open(mine) if allow_bot => {
                let mut rng = tx.ctx().rng();
                let puzzle = Puzzle::generate(mine.difficulty, &mut rng);
                let bot = bot::ranked(mine.rating, &puzzle, mine.difficulty, Seat::Two, &mut rng);
                let players = [human(&self.uid, &mine), Player::bot(bot.name, bot.rating)];
                let duel = Match::start(Kind::Ranked, mine.difficulty, puzzle, players, tx.now());
                seat(tx, duel.with_plan(bot.plan))
            }
            Progress::Open(mine) => {
                if let Some(ticket) = ticket.filter(|_| mine.until <= self.deadline) {
                    tx.delete(&ticket)?;
                }
                Ok(Progress::Ended)
            }
            decided => Ok(decided),
        }
    }
}

fn human(uid: &PlayerId, searching: &Searching) -> Player {
    Player::human(uid.clone(), &searching.name, searching.rating)
}

/// Creates the match and consumes its players' tickets, which the commit has loaded.
fn seat(tx: &Tx, duel: Match) -> Result<Progress> {
    let stored = StoredMatch::new(&tx.ctx().new_id(), duel).create(tx)?;
    for (_, uid) in stored.duel.humans() {
        tx.put(&Ticket { uid: uid.clone(), place: Place::Seated(stored.id.clone()) })?;
    }
    Ok(Progress::Made(Box::new(stored)))
}
