//! A match from the queue, and a finished one as the rating policy sees it.

use rand::{Rng, seq::SliceRandom};

use super::{
    Departure, EntryKind, Match, MatchError, Occupant, Player, Reason, Rules, Setup, rules::Result,
};
use crate::{
    Time,
    play::Seat,
    rating::{self, Contender, Side, Unrated},
};

impl Setup {
    /// A match from the queue, under way. Bots fill the `seats` that `people` leave, and it is then
    /// ranked only if they count at those ratings. Chance seats them, since one seat may have the better of it.
    pub fn ranked(
        &self,
        people: Vec<Player>,
        seats: usize,
        rng: &mut impl Rng,
        now: Time,
    ) -> Result<Match> {
        if !self.terms.ranked_seats().any(|ranked| ranked == seats) {
            return Err(MatchError::NotRanked);
        }
        let highest = people.iter().map(|person| person.rating).max().unwrap_or_default();
        let is_ranked = people.len() == seats || rating::bot_counts(self.rules.bot_rating, highest);
        let ceiling = self.rules.bot_rating.filter(|_| is_ranked).unwrap_or(u32::MAX);
        let mut players = people;
        players.resize_with(seats, || {
            let bot = Player::bot(highest, rng);
            Player { rating: bot.rating.min(ceiling), ..bot }
        });
        players.shuffle(rng);
        let unstarted = self.unstarted(players, None, rng, now);
        let started = self.started(Match { is_ranked: true, ..unstarted }, None, now)?;
        Ok(Match { is_ranked, ..started })
    }
}

impl Match {
    /// What the verdict of a ranked match is worth to each seat, given which are `newcomers`.
    /// `None` for any other match.
    pub fn worth(
        &self,
        rules: &Rules,
        newcomers: [bool; 2],
    ) -> Option<std::result::Result<[i32; 2], Unrated>> {
        let verdict = self.verdict.as_ref().filter(|_| self.is_ranked)?;
        Some(rating::worth([0, 1].map(|seat| {
            let player = &self.players[seat];
            let contender = match player.occupant {
                Occupant::Bot => Contender::Bot { measured_to: rules.bot_rating },
                _ => Contender::Person {
                    has_acted: player.tally.own > 0,
                    is_newcomer: newcomers[seat],
                },
            };
            Side { contender, rating: player.rating, score: verdict.score(seat) }
        })))
    }

    /// Whether one of two people left to the other before they had really tried.
    pub fn is_walkover(&self) -> bool {
        let left = self.seats_where(Player::has_left);
        let [loser] = left[..] else { return false };
        self.is_duel()
            && self.humans().count() == 2
            && rating::is_walkover(self.players[loser].tally.own, self.is_ranked)
    }

    /// Whether `seat` never acted in a ranked match, and either left it or let a turn run out.
    pub fn is_no_show(&self, seat: Seat) -> bool {
        let player = &self.players[seat];
        self.is_ranked && player.tally.own == 0 && (player.has_left() || player.tally.timeouts > 0)
    }

    /// Whether a clock decided it: one ran out for good, or the game played the last turn for a
    /// person who was late.
    pub fn ended_on_time(&self) -> bool {
        let is_of_a_person = |seat: Seat| self.players[seat].occupant != Occupant::Bot;
        let last = self.log.tail.since(0).iter().rev().find(|entry| is_of_a_person(entry.seat));
        self.verdict.as_ref().is_some_and(|verdict| {
            verdict.reason == Reason::Timeout
                || self.players.iter().any(|player| player.departure == Some(Departure::Timeout))
                || last.is_some_and(|it| it.kind == EntryKind::Timeout)
        })
    }
}
