//! An office pool as its requests were acknowledged, and what must follow from that.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    football::Football,
    pool::{PERIODS, sha256},
};

/// A pool with equal shares for the periods, and one set of numbers.
#[derive(Clone)]
pub(crate) struct Office {
    pub id: String,
    pub host: String,
    pub game: Football,
    pub price_cents: i64,
    pub deals: bool,
    pub commitment: String,
    /// The holder of each square that was taken.
    pub taken: BTreeMap<usize, String>,
}

impl Office {
    /// The digits along `axis`.
    pub(crate) fn numbers(&self, seed: &str, axis: &str) -> Vec<u32> {
        self.shuffled(seed, axis, 0..10)
    }

    /// The holder of each square that has one after the draw.
    pub(crate) fn holders(&self, seed: &str) -> BTreeMap<usize, String> {
        let empty = (0..100).filter(|index| self.deals && !self.taken.contains_key(index));
        let people =
            self.shuffled(seed, "holder", BTreeSet::from_iter(self.taken.values().cloned()));
        let dealt =
            self.shuffled(seed, "square", empty).into_iter().zip(people.into_iter().cycle());
        dealt.chain(self.taken.clone()).collect()
    }

    /// Each period's winners with their cents, and whether that is only their stake coming back.
    pub(crate) fn prizes(&self, seed: &str) -> Vec<(&'static str, String, i64, bool)> {
        let (holders, pot) = (self.holders(seed), self.price_cents * self.taken.len() as i64);
        let (mut prizes, mut carried) = (Vec::new(), 0);
        for (period, played) in PERIODS.into_iter().zip([1, 2, 3, usize::MAX]) {
            let place = |axis, digit| {
                self.numbers(seed, axis).iter().position(|&it| it == digit).unwrap_or(0)
            };
            let [away, home] = self.game.digits(played);
            carried += if period == "final" { pot - pot / 4 * 3 } else { pot / 4 };
            if let Some(holder) = holders.get(&(place("away", away) * 10 + place("home", home))) {
                prizes.push((period, holder.clone(), std::mem::take(&mut carried), false));
            }
        }
        let is_returned = prizes.is_empty();
        let takers: Vec<String> = match is_returned {
            true => self.taken.values().cloned().collect(),
            false => prizes.iter().map(|prize| prize.1.clone()).collect(),
        };
        let parts = takers.len() as i64;
        for (nth, holder) in (0..).zip(takers).filter(|_| carried > 0) {
            let cents = carried / parts + i64::from(nth < carried % parts);
            prizes.push(("final", holder, cents, is_returned));
        }
        prizes
    }

    fn shuffled<T: ToString>(
        &self,
        seed: &str,
        label: &str,
        items: impl IntoIterator<Item = T>,
    ) -> Vec<T> {
        let owners: Vec<_> =
            (0..100).map(|index| self.taken.get(&index).map_or("", |it| it)).collect();
        let (mut items, owners) = (Vec::from_iter(items), owners.join(","));
        items.sort_by_cached_key(|item| {
            sha256(&format!("{seed}:{label}:{}:{owners}", item.to_string()))
        });
        items
    }
}
