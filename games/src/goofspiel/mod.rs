//! Two to four players each hold the cards 1 to 13. Prizes 1 to 13 come up in a shuffled order, and
//! all bid one unused card in secret. The one highest bid takes the prize's points, and a tie for
//! highest discards it. Most points wins.

mod bot;
mod table;

use parlor_rules::play::{BotTurn, Dice, Game, Outcome, Refusal, Seat, Terms};
use serde::{Deserialize, Serialize};

use table::CARDS;
pub use table::{Round, Table};

/// A match, with its secrets: the order of the prizes, and the bids of this round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goofspiel {
    /// The prizes that are left. The last one is face up.
    prizes: Vec<u8>,
    sealed: Vec<Option<u8>>,
    rounds: Vec<Round>,
}

/// Bids a card, face down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bid {
    /// From 1 to 13.
    pub card: u8,
}

impl Game for Goofspiel {
    const ID: &'static str = "goofspiel";
    const NAME: &'static str = "Goofspiel";
    const BOT_RATING: Option<u32> = Some(1025);
    type Settings = ();
    type Action = Bid;
    type View = Table;

    fn terms(_: &()) -> Result<Terms, Refusal> {
        Ok(Terms::seats(2..=4))
    }

    fn start(_: &(), seats: usize, dice: &mut Dice) -> Self {
        let mut prizes: Vec<u8> = CARDS.collect();
        dice.shuffle(&mut prizes);
        Self { prizes, sealed: vec![None; seats], rounds: Vec::new() }
    }

    fn to_act(&self) -> Vec<Seat> {
        self.seats().filter(|&seat| self.sealed[seat].is_none()).collect()
    }

    fn actions(&self, seat: Seat) -> Vec<Bid> {
        self.hand(seat).map(|card| Bid { card }).collect()
    }

    fn act(&mut self, seat: Seat, &Bid { card }: &Bid, _: &mut Dice) -> Result<(), Refusal> {
        if !self.hand(seat).any(|held| held == card) {
            return Err(Refusal::new("CARD_NOT_HELD", format!("You do not hold a {card}.")));
        }
        self.sealed[seat] = Some(card);
        if let Some(bids) = self.sealed.iter().copied().collect::<Option<Vec<u8>>>()
            && let Some(prize) = self.prizes.pop()
        {
            self.rounds.push(Round { prize, winner: sole_highest(&bids), bids });
            self.sealed.fill(None);
        }
        Ok(())
    }

    fn view(&self, viewer: Option<Seat>) -> Table {
        Table {
            prize: self.prizes.last().copied(),
            hands: self.seats().map(|seat| self.hand(seat).collect()).collect(),
            points: self.points().collect(),
            your_bid: viewer.and_then(|seat| self.sealed[seat]),
            rounds: self.rounds.clone(),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.prizes.is_empty().then(|| Outcome::by_score(self.points()))
    }

    fn redeal(&self, viewer: Option<Seat>, dice: &mut Dice) -> Option<Self> {
        let mut game = self.clone();
        let face_up = game.prizes.pop();
        dice.redeal([&mut game.prizes]);
        game.prizes.extend(face_up);
        for seat in self.seats().filter(|&seat| Some(seat) != viewer) {
            game.sealed[seat] = self.sealed[seat].map(|_| dice.pick(&self.actions(seat)).card);
        }
        Some(game)
    }

    fn bot(turn: &BotTurn<Self>, dice: &mut Dice) -> Bid {
        Bid { card: bot::card(&turn.view, turn.seat, turn.rating, dice) }
    }
}

impl Goofspiel {
    fn seats(&self) -> std::ops::Range<Seat> {
        0..self.sealed.len()
    }

    fn hand(&self, seat: Seat) -> impl Iterator<Item = u8> {
        CARDS.filter(move |&card| self.rounds.iter().all(|round| round.bids[seat] != card))
    }

    fn points(&self) -> impl Iterator<Item = u8> {
        self.seats().map(|seat| {
            let won = self.rounds.iter().filter(|round| round.winner == Some(seat));
            won.map(|round| round.prize).sum()
        })
    }
}

fn sole_highest(bids: &[u8]) -> Option<Seat> {
    let highest = bids.iter().max()?;
    let mut bidders = (0..bids.len()).filter(|&seat| bids[seat] == *highest);
    bidders.next().filter(|_| bidders.next().is_none())
}
