//! Dealing hidden cards again, for [`Game::redeal`](super::Game::redeal).

use super::Dice;

impl Dice {
    /// Gathers `piles`, such as the other hands and the deck, and deals each as many as it had. The
    /// cards are sorted first, so nothing is left of where they were.
    pub fn redeal<'a, T: Ord + 'a>(&mut self, piles: impl IntoIterator<Item = &'a mut Vec<T>>) {
        self.redeal_where(piles, |_, _| true);
    }

    /// As [`Dice::redeal`], where `may_hold(nth, card)` says whether the pile at that place in the list
    /// can have a card: a player who did not follow suit has none of it. Every such deal can come up,
    /// though not all exactly as often.
    ///
    /// # Panics
    /// If `may_hold` allows no deal at all.
    pub fn redeal_where<'a, T: Ord + 'a>(
        &mut self,
        piles: impl IntoIterator<Item = &'a mut Vec<T>>,
        may_hold: impl Fn(usize, &T) -> bool,
    ) {
        let piles: Vec<&mut Vec<T>> = piles.into_iter().collect();
        let room = piles.iter().map(|pile| pile.len()).collect();
        let mut deal = Deal { piles, room, may_hold };
        let mut cards: Vec<T> = deal.piles.iter_mut().flat_map(|pile| pile.drain(..)).collect();
        cards.sort_unstable();
        self.shuffle(&mut cards);
        // Cards with few places to go are dealt while those still have room.
        cards.sort_by_cached_key(|card| deal.places(card).count());
        for card in cards {
            let pile =
                deal.draw_place(&card, self).or_else(|| deal.make_room(&card, &mut Vec::new()));
            deal.put(pile.expect("`may_hold` allows no deal, not even the real one"), card);
        }
        for pile in deal.piles {
            self.shuffle(pile);
        }
    }
}

struct Deal<'a, T, F> {
    piles: Vec<&'a mut Vec<T>>,
    /// How many cards each pile still lacks.
    room: Vec<usize>,
    may_hold: F,
}

impl<T, F: Fn(usize, &T) -> bool> Deal<'_, T, F> {
    fn places(&self, card: &T) -> impl Iterator<Item = usize> {
        (0..self.piles.len()).filter(move |&pile| (self.may_hold)(pile, card))
    }

    /// A pile that may hold `card`, by the room that it has.
    fn draw_place(&self, card: &T, dice: &mut Dice) -> Option<usize> {
        let room: usize = self.places(card).map(|pile| self.room[pile]).sum();
        let drawn = (room > 0).then(|| dice.below(room))?;
        let mut passed = 0;
        self.places(card).find(|&pile| {
            passed += self.room[pile];
            passed > drawn
        })
    }

    /// A pile that may hold `card`, once one of its own has been moved on, and so on down the line.
    fn make_room(&mut self, card: &T, tried: &mut Vec<usize>) -> Option<usize> {
        for pile in Vec::from_iter(self.places(card)) {
            if self.room[pile] > 0 {
                return Some(pile);
            }
            if tried.contains(&pile) {
                continue;
            }
            tried.push(pile);
            for nth in 0..self.piles[pile].len() {
                let moved = self.piles[pile].remove(nth);
                if let Some(other) = self.make_room(&moved, tried) {
                    self.put(other, moved);
                    self.room[pile] += 1;
                    return Some(pile);
                }
                self.piles[pile].insert(nth, moved);
            }
        }
        None
    }

    fn put(&mut self, pile: usize, card: T) {
        self.piles[pile].push(card);
        self.room[pile] -= 1;
    }
}
