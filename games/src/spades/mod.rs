//! Partnership Spades. Seats 0 and 2 play 1 and 3, and each side tries to take the tricks that it bid.

mod cards;
mod table;

use parlor_rules::play::{BotTurn, Dice, Game, Outcome, Refusal, Schemas, Seat, Terms};
use serde::{Deserialize, Serialize};

pub use cards::Card;
use cards::{Cards, DECK, SPADES, each, set, suit};
pub use table::{Move, Play, Settings, Table, Tally, Trick};

/// Timid bids can keep both scores near 0 for ever, so no match goes on past this.
const MOST_HANDS: usize = 100;
const LOSING_SCORE: i32 = -200;

/// A match, with everyone's cards.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spades {
    settings: Settings,
    hand: usize,
    held: [Cards; 4],
    /// A bit for each suit that a seat has shown itself to be out of.
    voids: [u8; 4],
    turn: Seat,
    bids: [Option<u8>; 4],
    tricks: [u8; 4],
    trick: Vec<(Seat, Card)>,
    last_trick: Vec<(Seat, Card)>,
    scores: [i32; 2],
    bags: [u8; 2],
    last_hand: Option<Tally>,
}

impl Game for Spades {
    const ID: &'static str = "spades";
    const NAME: &'static str = "Spades";
    type Settings = Settings;
    type Action = Move;
    type View = Table;

    fn terms(settings: &Settings) -> Result<Terms, Refusal> {
        match (settings.target, settings.hands) {
            (None | Some(50..=1000), None) | (None, Some(1..=MOST_HANDS)) => {
                Ok(Terms::seats(4..=4).teams(&[0, 1]).open_log())
            }
            _ => {
                Err(Refusal::new("BAD_LENGTH", "Choose 50 to 1000 points, or else 1 to 100 hands."))
            }
        }
    }

    fn start(&settings: &Settings, _: usize, dice: &mut Dice) -> Self {
        let is_chosen = settings.target.is_some() || settings.hands.is_some();
        let mut game = Self::default();
        if is_chosen {
            game.settings = settings;
        }
        game.deal(dice);
        game
    }

    fn to_act(&self) -> Vec<Seat> {
        vec![self.turn]
    }

    fn actions(&self, seat: Seat) -> Vec<Move> {
        match self.bids[seat] {
            None => (0..=13).map(Move::Bid).collect(),
            Some(_) => each(self.playable(seat)).map(Move::Card).collect(),
        }
    }

    fn act(&mut self, seat: Seat, action: &Move, dice: &mut Dice) -> Result<(), Refusal> {
        let refuse = |code, message| Err(Refusal::new(code, message));
        match (*action, self.bids[seat]) {
            (Move::Bid(bid @ 0..=13), None) => {
                self.bids[seat] = Some(bid);
                self.turn = (seat + 1) % 4;
                Ok(())
            }
            (_, None) => refuse("BAD_BID", "Bid 1 to 13 tricks, or 0 for nil."),
            (Move::Bid(_), _) => refuse("BIDDING_OVER", "The bids are in. Play a card."),
            (Move::Card(card), _) if self.playable(seat) & set(&[card]) != 0 => {
                self.play(seat, card, dice);
                Ok(())
            }
            (Move::Card(card), _) if self.held[seat] & set(&[card]) == 0 => {
                refuse("CARD_NOT_HELD", "You do not hold that card.")
            }
            _ if self.trick.is_empty() => refuse("SPADES_NOT_BROKEN", "Spades are not broken yet."),
            _ => refuse("MUST_FOLLOW_SUIT", "Follow the suit that was led."),
        }
    }

    fn view(&self, viewer: Option<Seat>) -> Table {
        let plays = |trick: &[_]| trick.iter().map(|&(seat, card)| Play { seat, card }).collect();
        let finished = |(winner, _)| Trick { cards: plays(&self.last_trick), winner };
        Table {
            hand: viewer.map_or(Vec::new(), |seat| each(self.held[seat]).collect()),
            hand_sizes: self.held.map(Cards::count_ones),
            hand_number: self.hand,
            dealer: (self.hand + 2) % 4,
            turn: self.turn,
            bids: self.bids,
            tricks: self.tricks,
            trick: plays(&self.trick),
            last_trick: best(&self.last_trick).map(finished),
            played: each(self.played()).collect(),
            spades_broken: self.played() & suit(SPADES) != 0,
            scores: self.scores,
            bags: self.bags,
            last_hand: self.last_hand,
            target: self.settings.target,
            hands: self.settings.hands,
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.held == [0; 4]).then(|| Outcome::by_score(self.scores.repeat(2)))
    }

    fn bot(turn: &BotTurn<Self>, dice: &mut Dice) -> Move {
        let high_cards = turn.view.hand.iter().filter(|card| card.rank() >= 12).count();
        let bid = Move::Bid(high_cards.max(1) as u8);
        if turn.actions.contains(&bid) { bid } else { turn.any(dice) }
    }

    fn schemas() -> Option<Schemas> {
        Some(Schemas::of::<Self>())
    }
}

impl Spades {
    fn deal(&mut self, dice: &mut Dice) {
        let mut deck: Vec<Card> = each(DECK).collect();
        dice.shuffle(&mut deck);
        self.held = std::array::from_fn(|seat| set(&deck[13 * seat..][..13]));
        self.turn = self.hand % 4;
        self.hand += 1;
        (self.bids, self.tricks, self.voids) = Default::default();
    }

    fn played(&self) -> Cards {
        DECK - self.held.iter().sum::<Cards>()
    }

    /// The cards that a seat must play if it has any.
    fn called_for(&self) -> Cards {
        match self.trick.first() {
            Some((_, led)) => suit(led.suit()),
            None if self.played() & suit(SPADES) == 0 => DECK - suit(SPADES),
            None => DECK,
        }
    }

    fn playable(&self, seat: Seat) -> Cards {
        let following = self.held[seat] & self.called_for();
        if following == 0 { self.held[seat] } else { following }
    }

    fn play(&mut self, seat: Seat, card: Card, dice: &mut Dice) {
        if self.called_for() & set(&[card]) == 0 {
            self.voids[seat] |= self.trick.first().map_or(0b0111, |(_, led)| 1 << led.suit());
        }
        self.held[seat] -= set(&[card]);
        self.trick.push((seat, card));
        self.turn = (seat + 1) % 4;
        if let (4, Some((winner, _))) = (self.trick.len(), best(&self.trick)) {
            self.tricks[winner] += 1;
            self.turn = winner;
            self.last_trick.clone_from(&self.trick);
            self.trick.clear();
        }
        if self.held == [0; 4] {
            let bids = self.bids.map(Option::unwrap_or_default);
            let points = [0, 1].map(|team| self.score(team, bids));
            self.last_hand = Some(Tally { bids, tricks: self.tricks, points });
            if !self.is_decided() {
                self.deal(dice);
            }
        }
    }

    /// Adds a team's points for the hand, and gives them. A failed nil's tricks are only bags.
    fn score(&mut self, team: usize, bids: [u8; 4]) -> i32 {
        let [mut points, mut bid, mut taken] = [0; 3];
        let mut bags = 0;
        for seat in [team, team + 2] {
            bid += i32::from(bids[seat]);
            match (bids[seat], i32::from(self.tricks[seat])) {
                (0, 0) => points += 100,
                (0, tricks) => (points, bags) = (points - 100, bags + tricks),
                (_, tricks) => taken += tricks,
            }
        }
        points += if taken >= bid { 10 * bid } else { -10 * bid };
        bags += (taken - bid).max(0);
        let all_bags = i32::from(self.bags[team]) + bags;
        points += bags - 100 * (all_bags / 10);
        self.bags[team] = (all_bags % 10) as u8;
        self.scores[team] += points;
        points
    }

    fn is_decided(&self) -> bool {
        let [ours, theirs] = self.scores;
        let is_reached = |target| ours.max(theirs) >= target || ours.min(theirs) <= LOSING_SCORE;
        self.hand == self.settings.hands.unwrap_or(MOST_HANDS)
            || (ours != theirs && self.settings.target.is_some_and(is_reached))
    }
}

/// The play that takes a trick, as it stands.
fn best(trick: &[(Seat, Card)]) -> Option<(Seat, Card)> {
    trick.iter().copied().reduce(|best, play| if play.1.beats(best.1) { play } else { best })
}
