//! A finished match, as the rating policy sees it.

use super::{EntryKind, Match, Occupant, Player, Reason, Rules};
use crate::{
    play::Seat,
    rating::{self, Contender, Side, Unrated},
};

impl Match {
    /// What the verdict of a ranked match is worth to each seat, given which are `newcomers`.
    /// `None` for any other match.
    pub fn worth(&self, rules: &Rules, newcomers: [bool; 2]) -> Option<Result<[i32; 2], Unrated>> {
        let verdict = self.verdict.as_ref().filter(|_| self.is_ranked)?;
        Some(rating::worth([0, 1].map(|seat| {
            let player = &self.players[seat];
            let contender = match player.occupant {
                Occupant::Bot => Contender::Bot { measured_to: rules.bot_rating },
                _ => Contender::Person {
                    has_acted: self.own_actions(seat) > 0,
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
        self.players.len() == 2
            && self.humans().count() == 2
            && rating::is_walkover(self.own_actions(loser), self.is_ranked)
    }

    /// Whether `seat` never acted in a ranked match, and either left it or let a turn run out.
    pub fn is_no_show(&self, seat: Seat) -> bool {
        let is_mentioned = self.log.iter().any(|entry| entry.seat == seat);
        self.is_ranked && is_mentioned && self.own_actions(seat) == 0
    }

    /// Whether a clock decided it: one ran out for good, or the game played the last turn for a
    /// person who was late.
    pub fn ended_on_time(&self) -> bool {
        let is_of_a_person = |seat: Seat| self.players[seat].occupant != Occupant::Bot;
        let last = self.log.iter().rev().find(|entry| is_of_a_person(entry.seat));
        self.verdict.as_ref().is_some_and(|verdict| {
            verdict.reason == Reason::Timeout
                || last.is_some_and(|it| it.kind == EntryKind::Timeout)
        })
    }

    fn own_actions(&self, seat: Seat) -> usize {
        self.actions_of(seat).filter(|entry| entry.kind == EntryKind::Action).count()
    }
}
