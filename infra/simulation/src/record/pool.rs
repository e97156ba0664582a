//! What a board must come to, worked out from its terms and the acknowledged entries.

use std::collections::BTreeMap;

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::football::Football;
use crate::views::{Line, Payout, Win};

pub(crate) const PERIODS: [&str; 4] = ["q1", "q2", "q3", "final"];

/// A request to open a board.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Terms {
    pub board_id: String,
    pub game_id: String,
    pub price_cents: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prize_cents: Option<i64>,
    /// Whole percents, so that the rake is whole cents.
    pub rake_bps: i64,
    pub payout_bps: BTreeMap<&'static str, i64>,
    pub pay_reversed: bool,
    pub auto_renew: bool,
    pub guests_allowed: bool,
}

impl Terms {
    pub(crate) fn new(game: &Football, name: &str, price_cents: i64) -> Self {
        Self {
            board_id: format!("{}-{name}", game.id),
            game_id: game.id.clone(),
            price_cents,
            payout_bps: PERIODS.into_iter().zip([1333, 2333, 1333, 5001]).collect(),
            guests_allowed: true,
            ..Self::default()
        }
    }

    fn prize(&self, period: &str) -> i64 {
        let pool = self.price_cents * (10_000 - self.rake_bps) / 100;
        let share = |period: &str| pool * self.payout_bps.get(period).unwrap_or(&0) / 10_000;
        match period {
            "final" => pool - PERIODS[..3].iter().copied().map(share).sum::<i64>(),
            _ => share(period),
        }
    }
}

/// One board.
#[derive(Clone)]
pub(crate) struct Pool {
    pub terms: Terms,
    pub game: Football,
    /// As it was shown before any square was sold.
    pub commitment: String,
    /// Who bought which squares, for each acknowledged entry.
    pub entries: Vec<(String, Vec<u8>)>,
    /// The secret, once the board has shown it.
    pub seed: Option<String>,
}

pub(crate) fn sha256(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

impl Pool {
    pub(crate) fn owners(&self) -> BTreeMap<u8, &str> {
        let entries = self.entries.iter();
        entries.flat_map(|(uid, indexes)| indexes.iter().map(move |&at| (at, &**uid))).collect()
    }

    pub(crate) fn is_sold_out(&self) -> bool {
        self.owners().len() == 100
    }

    /// The digits along `axis`, once the seed is known.
    pub(crate) fn numbers(&self, axis: &str) -> Option<Vec<u32>> {
        let seed = self.seed.as_ref().filter(|_| self.is_sold_out())?;
        let owners = self.owners().into_values().collect::<Vec<_>>().join(",");
        let mut digits: Vec<u32> = (0..10).collect();
        digits.sort_by_cached_key(|digit| sha256(&format!("{seed}:{axis}:{digit}:{owners}")));
        Some(digits)
    }

    /// Every winning square, with its period.
    pub(crate) fn payouts(&self) -> Vec<(&'static str, Payout)> {
        let (Some(rows), Some(columns)) = (self.numbers("away"), self.numbers("home")) else {
            return Vec::new();
        };
        let mut payouts = Vec::new();
        for (period, played) in PERIODS.into_iter().zip([1, 2, 3, usize::MAX]) {
            let ([away, home], prize) = (self.game.digits(played), self.terms.prize(period));
            let mut shares = BTreeMap::from([([away, home], prize)]);
            if self.terms.pay_reversed && away != home {
                shares = [([away, home], prize - prize / 2), ([home, away], prize / 2)].into();
            }
            for (index, uid) in self.owners() {
                let square = [rows[usize::from(index / 10)], columns[usize::from(index % 10)]];
                if let Some(&amount_cents) = shares.get(&square) {
                    payouts.push((period, Payout { index, uid: uid.to_owned(), amount_cents }));
                }
            }
        }
        payouts
    }

    /// One player's wins on this board.
    pub(crate) fn wins(&self, uid: &str) -> Vec<Win> {
        let win = |(period, Payout { index, amount_cents, .. }): (&str, _)| Win {
            board_id: self.terms.board_id.clone(),
            period: period.into(),
            index,
            amount_cents,
        };
        self.payouts().into_iter().filter(|(_, it)| it.uid == uid).map(win).collect()
    }

    /// The lines that this board puts in one player's ledger.
    pub(crate) fn lines(&self, uid: &str) -> Vec<Line> {
        let Terms { board_id, price_cents, .. } = &self.terms;
        let line = |kind: &str, amount_cents, period: Option<&str>| Line {
            r#type: kind.to_owned(),
            amount_cents,
            board_id: Some(board_id.clone()),
            period: period.map(str::to_owned),
        };
        let own = self.entries.iter().filter(|(buyer, _)| buyer == uid);
        let fees: Vec<i64> = own.map(|(_, indexes)| price_cents * indexes.len() as i64).collect();
        let mut lines: Vec<Line> = fees.iter().map(|fee| line("entry_fee", -fee, None)).collect();
        if !self.is_sold_out() {
            lines.push(line("refund", fees.iter().sum(), None));
        }
        let mut won = BTreeMap::<&str, i64>::new();
        for (period, payout) in self.payouts().iter().filter(|(_, payout)| payout.uid == uid) {
            *won.entry(period).or_default() += payout.amount_cents;
        }
        lines.extend(won.into_iter().map(|(period, sum)| line("winnings", sum, Some(period))));
        lines.retain(|line| line.amount_cents != 0);
        lines
    }
}
