//! A match from the queue, and a finished one as the rating policy sees it.

use rand::{Rng, seq::SliceRandom};

use super::{
    Departure, EntryKind, Match, MatchError, Occupant, Player, Reason, Rules, Setup, rules::Result,
};
use crate::{
    PlayerId, Time,
    play::Seat,
    rating::{self, Competitor, Contender, Score, Unrated},
};

/// What the policy must know of a seat's player, beyond the match.
#[derive(Clone, Copy, Debug)]
pub struct Reputation {
    /// Their rating by now.
    pub rating: u32,
    /// Whether they are a [newcomer](rating::is_newcomer).
    pub is_newcomer: bool,
    /// Whether this match has got them flagged, so that they gain nothing.
    pub is_flagged: bool,
}

/// What a match is worth to each seat. `None` for a person who [took no part](Match::takes_part).
type Worth = std::result::Result<Vec<Option<i32>>, Unrated>;

impl Setup {
    /// A match from the queue, under way. Bots fill the `seats` that `people` leave, and it is then
    /// ranked only if they count at those ratings.
    ///
    /// Chance seats them, since one seat may have the better of it. Balancing teams by rating would
    /// let a strong and a weak friend count on being partners.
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
    /// What the verdict of a ranked match is worth, given each seat's reputation. `None` for any
    /// other match.
    pub fn worth(&self, rules: &Rules, reputations: &[Reputation]) -> Option<Worth> {
        let verdict = self.verdict.as_ref().filter(|_| self.is_ranked)?;
        let judged = |seat: Seat| Competitor {
            place: verdict.places[seat],
            has_deserted: self.players[seat].has_left() && verdict.score(seat) == Score::Loss,
            ..self.competitor(rules, seat, reputations[seat])
        };
        Some(rating::table_worth(&Vec::from_iter((0..self.seats()).map(judged))))
    }

    /// What it would cost `leaver` to leave a ranked match that goes on, if all who are still in it
    /// come to act. How it then ends makes no difference to them.
    pub fn worth_of_deserting(
        &self,
        rules: &Rules,
        leaver: Seat,
        reputations: &[Reputation],
    ) -> std::result::Result<i32, Unrated> {
        let expected = |seat: Seat| {
            let mut competitor = self.competitor(rules, seat, reputations[seat]);
            competitor.has_deserted = seat == leaver;
            if let Contender::Person { has_acted, .. } = &mut competitor.contender {
                *has_acted |= seat != leaver
                    && self.is_still_in(seat)
                    && !self.players[seat].tally.missed_first;
            }
            competitor
        };
        let worth = rating::table_worth(&Vec::from_iter((0..self.seats()).map(expected)))?;
        worth[leaver].ok_or(Unrated::NoPlay)
    }

    /// Whether a person has played so as to be rated. One who let the bot begin for them could
    /// otherwise watch for free, and return only if it did well.
    pub fn takes_part(&self, seat: Seat) -> bool {
        let tally = self.players[seat].tally;
        tally.own > 0 && (self.is_duel() || !tally.missed_first)
    }

    /// A seat as the policy sees it, before there is a result.
    fn competitor(&self, rules: &Rules, seat: Seat, reputation: Reputation) -> Competitor {
        let player = &self.players[seat];
        let contender = match player.occupant {
            Occupant::Bot => Contender::Bot { measured_to: rules.bot_rating },
            _ => Contender::Person {
                has_acted: self.takes_part(seat),
                is_newcomer: reputation.is_newcomer,
            },
        };
        // In a duel nobody is away: a third missed turn in a row forfeits.
        let was_absent = player.has_left() || player.tally.timeouts > player.tally.own;
        Competitor {
            contender,
            side: self.side(seat),
            place: 1,
            rating: player.rating,
            rating_now: reputation.rating,
            has_deserted: false,
            may_gain: (self.is_duel() || !was_absent) && !reputation.is_flagged,
        }
    }

    /// Each person who left before they had really tried, with each opposing person who stayed.
    /// Friendly matches have walkovers only between two.
    pub fn walkovers(&self) -> Vec<[&PlayerId; 2]> {
        let mut pairs = Vec::new();
        if !self.is_ranked && !self.is_duel() {
            return pairs;
        }
        for (seat, quitter) in self.humans() {
            let player = &self.players[seat];
            if player.has_left() && rating::is_walkover(player.tally.own, self.is_ranked) {
                let opponents = self.humans().filter(|&(other, _)| {
                    self.side(other) != self.side(seat) && !self.players[other].has_left()
                });
                pairs.extend(opponents.map(|(_, opponent)| [quitter, opponent]));
            }
        }
        pairs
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
