//! Partnership Spades. Seats 0 and 2 play 1 and 3, and each side tries to take the tricks that it bid.
#![expect(missing_docs, reason = "most fields need none")]

use parlor_rules::play::{
    BotTurn, Dice, Game, JsonSchema, Outcome, Refusal, Schemas, Seat, Terms, schemars,
};
use serde::{Deserialize, Serialize};

/// Timid bids can keep both scores near 0 for ever, so no match goes on past this.
const MOST_HANDS: usize = 100;

/// A set of cards has a bit for each: clubs from the 2 up, then diamonds, hearts and spades.
type Cards = u64;
const DECK: Cards = (1 << 52) - 1;
const SPADES: Cards = 0x1fff << 39;

/// A rank and then a suit, such as `QS` or `TH`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
pub struct Card(usize);

impl Card {
    fn bit(self) -> Cards {
        1 << self.0
    }

    fn suit(self) -> Cards {
        0x1fff << (self.0 / 13 * 13)
    }

    /// The cards that would take a trick from it.
    fn betters(self) -> Cards {
        (self.suit() | SPADES) & (DECK << (self.0 + 1))
    }
}

impl From<Card> for String {
    fn from(Card(index): Card) -> Self {
        [&"23456789TJQKA"[index % 13..][..1], &"CDHS"[index / 13..][..1]].concat()
    }
}

impl TryFrom<String> for Card {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        each(DECK).find(|&card| String::from(card) == name).ok_or("expected a card, such as QS")
    }
}

fn each(cards: Cards) -> impl Iterator<Item = Card> {
    let rests = std::iter::successors(Some(cards), |rest| Some(rest & rest.checked_sub(1)?));
    rests.take_while(|&rest| rest != 0).map(|rest| Card(rest.trailing_zeros() as usize))
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The first team to reach this wins, and one that falls to -200 loses.
    #[schemars(title = "Points to win", range(min = 50, max = 1000), extend("default" = 500))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<i32>,
    /// Play exactly this many, in place of points to win. The higher score wins.
    #[schemars(title = "Hands", range(min = 1, max = 100))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hands: Option<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { target: Some(500), hands: None }
    }
}

/// A bid of 0 is nil.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Move {
    Bid(i32),
    Card(Card),
}

/// What one viewer sees. Lists of four are by seat, and of two by team.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    pub hand: Vec<Card>,
    pub hand_sizes: [u32; 4],
    pub hand_number: usize,
    pub dealer: Seat,
    pub turn: Seat,
    pub bids: [Option<i32>; 4],
    pub tricks: [i32; 4],
    pub trick: Vec<Play>,
    pub last_trick: Option<Trick>,
    pub played: Vec<Card>,
    pub spades_broken: bool,
    pub scores: [i32; 2],
    pub bags: [i32; 2],
    pub last_hand: Option<Tally>,
    pub target: Option<i32>,
    pub hands: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct Play {
    pub seat: Seat,
    pub card: Card,
}

#[derive(Serialize, JsonSchema)]
pub struct Trick {
    pub cards: Vec<Play>,
    pub winner: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tally {
    pub bids: [i32; 4],
    pub tricks: [i32; 4],
    pub points: [i32; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spades {
    target: Option<i32>,
    hands: Option<usize>,
    hand: usize,
    held: [Cards; 4],
    /// A bit for each suit that a seat has shown itself to be out of.
    voids: [u8; 4],
    turn: Seat,
    bids: [Option<i32>; 4],
    tricks: [i32; 4],
    trick: Vec<(Seat, Card)>,
    last_trick: Vec<(Seat, Card)>,
    scores: [i32; 2],
    bags: [i32; 2],
    last_hand: Option<Tally>,
}

impl Game for Spades {
    const ID: &'static str = "spades";
    const NAME: &'static str = "Spades";
    const BOT_RATING: Option<u32> = Some(1200);
    type Settings = Settings;
    type Action = Move;
    type View = Table;

    fn terms(settings: &Settings) -> Result<Terms, Refusal> {
        let terms = Terms::seats(4..=4).teams(&[0, 1]).open_log();
        match (settings.target, settings.hands) {
            (None | Some(50..=1000), None) | (None, Some(1..=MOST_HANDS)) => Ok(terms),
            _ => Err(Refusal::new("BAD_LENGTH", "Choose 50 to 1000 points or 1 to 100 hands.")),
        }
    }

    fn start(&Settings { target, hands }: &Settings, _: usize, dice: &mut Dice) -> Self {
        let target = target.or(Settings::default().target.filter(|_| hands.is_none()));
        let mut game = Self { target, hands, ..Self::default() };
        game.deal(dice);
        game
    }

    fn to_act(&self) -> Vec<Seat> {
        vec![self.turn]
    }

    fn actions(&self, seat: Seat) -> Vec<Move> {
        match self.bids[seat] {
            None => (0..=13).map(Move::Bid).collect(),
            Some(_) => each(following(self.held[seat], self.lead())).map(Move::Card).collect(),
        }
    }

    fn act(&mut self, seat: Seat, action: &Move, dice: &mut Dice) -> Result<(), Refusal> {
        match (self.bids[seat], *action) {
            (None, Move::Bid(bid @ 0..=13)) => {
                self.bids[seat] = Some(bid);
                self.turn = (seat + 1) % 4;
            }
            (None, _) => return Err(Refusal::new("BAD_BID", "Bid 1 to 13 tricks, or 0 for nil.")),
            (_, Move::Bid(_)) => return Err(Refusal::new("BIDDING_OVER", "Play a card.")),
            (_, Move::Card(card)) => self.play(seat, card)?,
        }
        if self.held == [0; 4] {
            self.end_hand(dice);
        }
        Ok(())
    }

    fn view(&self, viewer: Option<Seat>) -> Table {
        let plays = |trick: &[_]| trick.iter().map(|&(seat, card)| Play { seat, card }).collect();
        let finished = |(winner, _)| Trick { cards: plays(&self.last_trick), winner };
        Table {
            hand: each(viewer.map_or(0, |seat| self.held[seat])).collect(),
            hand_sizes: self.held.map(Cards::count_ones),
            hand_number: self.hand,
            dealer: (self.hand + 2) % 4,
            turn: self.turn,
            bids: self.bids,
            tricks: self.tricks,
            trick: plays(&self.trick),
            last_trick: best(&self.last_trick).map(finished),
            played: each(self.played()).collect(),
            spades_broken: self.played() & SPADES != 0,
            scores: self.scores,
            bags: self.bags,
            last_hand: self.last_hand,
            target: self.target,
            hands: self.hands,
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.held == [0; 4]).then(|| Outcome::by_score(self.scores.repeat(2)))
    }

    fn schemas() -> Option<Schemas> {
        Some(Schemas::of::<Self>())
    }

    fn redeal(&self, viewer: Option<Seat>, dice: &mut Dice) -> Option<Self> {
        let mut hands = self.held.map(|held| each(held).map(Card::bit).collect());
        let others = hands.iter_mut().enumerate().filter(|&(seat, _)| Some(seat) != viewer);
        let (seats, hidden): (Vec<Seat>, Vec<_>) = others.unzip();
        let suit = |card: &Cards| 1 << (card.ilog2() / 13);
        dice.redeal_where(hidden, |nth, card| self.voids[seats[nth]] & suit(card) == 0);
        Some(Self { held: hands.map(|hand| hand.iter().sum()), ..self.clone() })
    }

    fn bot(turn: &BotTurn<Self>, dice: &mut Dice) -> Move {
        turn.search_hidden(dice)
    }

    fn estimate(&self, seat: Seat) -> Option<f64> {
        let worth = |team: usize| f64::from(self.scores[team % 2] - 7 * self.bags[team % 2]);
        let chance = || 1.0 / (1.0 + ((worth(seat + 1) - worth(seat)) / 150.0).exp());
        (self.bids == [None; 4]).then(chance)
    }

    /// Bids its aces, kings and long spades. Takes a trick that is sure, and ducks once it has enough.
    fn playout_action(&self, seat: Seat, _: &mut Dice) -> Move {
        if self.bids[seat].is_none() {
            let honours = each(self.held[seat]).filter(|card| card.0 % 13 >= 11).count();
            let long = each(self.held[seat] & SPADES).skip(2).count();
            return Move::Bid((honours + long).clamp(1, 13) as i32);
        }
        let strength = |card: &Card| (card.bit() & SPADES, card.0 % 13);
        let lowest = |cards| each(cards).min_by_key(strength);
        let is_nil = |seat: Seat| self.bids[seat] == Some(0) && self.tricks[seat] == 0;
        let needs = |seat: Seat| self.bids[seat].unwrap_or(0) - self.tricks[seat];
        let is_sure = |card: &Card| {
            let led = self.trick.first().map_or(*card, |play| play.1).suit();
            let mut later = (1..4 - self.trick.len()).step_by(2).map(|nth| (seat + nth) % 4);
            later.all(|opponent| following(self.held[opponent], led) & card.betters() == 0)
        };
        let partner = (seat + 2) % 4;
        let has_enough = needs(seat) + needs(partner) <= 0 && !is_nil(partner);
        let cards = following(self.held[seat], self.lead());
        let winners = best(&self.trick).map_or(cards, |(_, card)| cards & card.betters());
        let card = match best(&self.trick) {
            _ if is_nil(seat) || has_enough => each(cards - winners).max_by_key(strength),
            Some((other, _)) if is_nil(other) => lowest(winners).filter(|_| other == partner),
            Some((other, card)) if other == partner && is_sure(&card) => None,
            _ => each(winners).find(is_sure),
        };
        Move::Card(card.or_else(|| lowest(cards)).expect("a seat that is to play holds a card"))
    }
}

impl Spades {
    fn deal(&mut self, dice: &mut Dice) {
        let mut deck: Vec<Cards> = each(DECK).map(Card::bit).collect();
        dice.shuffle(&mut deck);
        self.held = std::array::from_fn(|seat| deck[13 * seat..][..13].iter().sum());
        (self.bids, self.tricks, self.voids) = Default::default();
        self.turn = self.hand % 4;
        self.hand += 1;
    }

    fn played(&self) -> Cards {
        DECK - self.held.iter().sum::<Cards>()
    }

    /// The cards that must be played by whoever holds any.
    fn lead(&self) -> Cards {
        let leads = if self.played() & SPADES == 0 { DECK - SPADES } else { DECK };
        self.trick.first().map_or(leads, |(_, led)| led.suit())
    }

    fn play(&mut self, seat: Seat, card: Card) -> Result<(), Refusal> {
        if following(self.held[seat], self.lead()) & card.bit() == 0 {
            return Err(match (self.held[seat] & card.bit(), self.trick.len()) {
                (0, _) => Refusal::new("CARD_NOT_HELD", "You do not hold that card."),
                (_, 0) => Refusal::new("SPADES_NOT_BROKEN", "Spades are not broken yet."),
                _ => Refusal::new("MUST_FOLLOW_SUIT", "Follow the suit that was led."),
            });
        }
        if self.lead() & card.bit() == 0 {
            self.voids[seat] |= self.trick.first().map_or(0b0111, |(_, led)| 1 << (led.0 / 13));
        }
        self.held[seat] -= card.bit();
        self.trick.push((seat, card));
        self.turn = (seat + 1) % 4;
        if let (4, Some((winner, _))) = (self.trick.len(), best(&self.trick)) {
            self.tricks[winner] += 1;
            self.turn = winner;
            self.last_trick = std::mem::take(&mut self.trick);
        }
        Ok(())
    }

    fn end_hand(&mut self, dice: &mut Dice) {
        let bids = self.bids.map(Option::unwrap_or_default);
        let points = [0, 1].map(|team| self.score(team, bids));
        self.last_hand = Some(Tally { bids, tricks: self.tricks, points });
        let [ours, theirs] = self.scores;
        let is_reached = |target| ours.max(theirs) >= target || ours.min(theirs) <= -200;
        let is_won = ours != theirs && self.target.is_some_and(is_reached);
        if !is_won && self.hand < self.hands.unwrap_or(MOST_HANDS) {
            self.deal(dice);
        }
    }

    /// Adds a team's points for the hand, and gives them. A failed nil's tricks count only as bags.
    fn score(&mut self, team: usize, bids: [i32; 4]) -> i32 {
        let bid = bids[team] + bids[team + 2];
        let nils = [team, team + 2].into_iter().filter(|&seat| bids[seat] == 0);
        let stray: i32 = nils.clone().map(|seat| self.tricks[seat]).sum();
        let over = self.tricks[team] + self.tricks[team + 2] - stray - bid;
        let bags = stray + over.max(0);
        let mut points: i32 = nils.map(|seat| if self.tricks[seat] > 0 { -100 } else { 100 }).sum();
        points += if over >= 0 { 10 * bid } else { -10 * bid };
        points += bags - 100 * ((self.bags[team] + bags) / 10);
        self.bags[team] = (self.bags[team] + bags) % 10;
        self.scores[team] += points;
        points
    }
}

/// The cards of `hand` that are called for, or all of it if there are none.
fn following(hand: Cards, called_for: Cards) -> Cards {
    if hand & called_for == 0 { hand } else { hand & called_for }
}

/// The play that takes a trick, as it stands.
fn best(trick: &[(Seat, Card)]) -> Option<(Seat, Card)> {
    trick.iter().copied().reduce(|top, it| if top.1.betters() & it.1.bit() > 0 { it } else { top })
}
