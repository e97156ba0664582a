//! Moving a paid period to the squares that another score wins.
//!
//! The operator pays the right owners, and gets what can be taken back from the wrong ones. So what
//! the board holds for its other periods is never touched.

use parlor_rules::{
    PlayerId, Time,
    money::{Cents, MovementKind, Period},
};

use super::{Board, Corrupt};
use crate::rules::{Coordinate, Correction, Debt, Payout, Score, payout::by_player};

impl Board {
    /// Who stands as having won `period`: by its last correction, or else as it was paid.
    pub(crate) fn winners(&self, period: Period) -> Option<&Payout> {
        self.correction(period).map(|it| &it.payout).or(self.payout(period))
    }

    /// The last correction of `period`.
    pub(crate) fn correction(&self, period: Period) -> Option<&Correction> {
        self.amendments.corrections.iter().rfind(|it| it.payout.period == period)
    }

    /// Whether `period` has been paid, and `score` wins another square than stands.
    pub(crate) fn is_wrong(&self, period: Period, score: Score) -> bool {
        self.winners(period).is_some_and(|winners| winners.coordinate != Coordinate::of(score))
    }

    /// What each player has had for `period`, less what was taken back.
    pub(crate) fn received(&self, period: Period) -> Vec<(PlayerId, Cents)> {
        let mut postings = self.postings();
        postings.retain(|it| it.kind == MovementKind::Winnings(period));
        let net = |player: &PlayerId| {
            let own = postings.iter().filter(|it| it.player == *player);
            Cents::new(own.map(|it| it.change).sum::<i64>().try_into().unwrap_or(0))
        };
        let players = by_player(postings.iter().map(|it| (&it.player, Cents::new(1))));
        let sums = players.into_iter().map(|(player, _)| (player.clone(), net(player)));
        sums.filter(|(_, sum)| !sum.is_zero()).collect()
    }

    /// If `period` [is wrong](Self::is_wrong), makes the owners of the right squares its winners, and
    /// gives those whom `pays` accepts what they lack. [`take_back`](Self::take_back) must follow.
    pub fn correct(
        &mut self,
        resolution: u32,
        (period, score): (Period, Score),
        pays: impl Fn(&PlayerId) -> bool,
        now: Time,
    ) -> Result<(), Corrupt> {
        let Some(former) = self.winners(period).filter(|_| self.is_wrong(period, score)) else {
            return Ok(());
        };
        let (mut payout, received) = (self.payout_for(period, score, now)?, self.received(period));
        let due: Vec<_> = payout.credits().into_iter().map(|(it, sum)| (it.clone(), sum)).collect();

        let mut underpaid = excess(due.iter().map(|(player, _)| player), &due, &received);
        let overpaid = excess(former.credits().into_iter().map(|it| it.0), &received, &due);
        for debt in &mut underpaid {
            if pays(&debt.player) {
                debt.moved = debt.amount;
                self.post(&debt.player, MovementKind::Winnings(period), debt.amount.signed(), now);
            }
            let mut unpaid = debt.rest();
            for prize in payout.prizes.iter_mut().rev().filter(|it| it.player == debt.player) {
                (prize.amount, unpaid) = (prize.amount.less(unpaid), unpaid.less(prize.amount));
            }
        }
        let correction = Correction { resolution, payout, underpaid, overpaid, finished: false };
        self.amendments.corrections.push(correction);
        Ok(())
    }

    /// Finishes its corrections. Each former winner gives back what they should not have had, as
    /// far as what is `available` of theirs goes.
    pub(crate) fn take_back(&mut self, mut available: Vec<(PlayerId, Cents)>, now: Time) {
        let mut taken = Vec::new();
        for correction in self.amendments.corrections.iter_mut().filter(|it| !it.finished) {
            correction.finished = true;
            for debt in &mut correction.overpaid {
                if let Some((_, left)) = available.iter_mut().find(|(it, _)| *it == debt.player) {
                    debt.moved = debt.amount.min(*left);
                    *left = left.less(debt.moved);
                    taken.push((debt.clone(), correction.payout.period));
                }
            }
        }
        for (debt, period) in taken {
            self.post(&debt.player, MovementKind::Winnings(period), -debt.moved.signed(), now);
        }
    }

    /// What corrections have paid, less what they have taken back.
    pub(crate) fn cost_of_corrections(&self) -> i64 {
        let moved = |debts: &[Debt]| debts.iter().map(|debt| debt.moved).sum::<Cents>().signed();
        let corrections = self.amendments.corrections.iter();
        corrections.map(|it| moved(&it.underpaid) - moved(&it.overpaid)).sum()
    }
}

/// Those of `players` who have more in `one` than in `other`, and by how much.
fn excess<'a>(
    players: impl Iterator<Item = &'a PlayerId>,
    one: &[(PlayerId, Cents)],
    other: &[(PlayerId, Cents)],
) -> Vec<Debt> {
    let debt = |player: &PlayerId| {
        let [more, less] = [one, other]
            .map(|sums| sums.iter().filter(|it| it.0 == *player).map(|it| it.1).sum::<Cents>());
        Debt { player: player.clone(), amount: more.less(less), moved: Cents::ZERO }
    };
    players.map(debt).filter(|debt| !debt.amount.is_zero()).collect()
}
