//! What a ranked match is worth: Elo between each pair of sides, under the policy's ceilings.

use std::cmp::Ordering;

use super::{
    elo::{Score, apply, change},
    policy::{Competitor, Contender, NEWCOMER_CEILING, Side, Unrated, bot_counts, excess},
};

/// Every size of team divides this, so that shares add up exactly.
const PARTS: i32 = 420;

/// The seats that win or lose together.
struct Team<'a>(Vec<&'a Competitor>);

/// What a match is worth to each seat, before the floor. `None` for a person whom it leaves unrated.
pub fn table_worth(table: &[Competitor]) -> Result<Vec<Option<i32>>, Unrated> {
    let mut changes: Vec<_> = table.iter().map(|seat| worth_to(seat, table)).collect();
    if table.iter().zip(&changes).all(|(seat, change)| seat.is_bot() || change.is_none()) {
        return Err(Unrated::NoPlay);
    }
    let bots = table.iter().find_map(|seat| match seat.contender {
        Contender::Bot { measured_to } => Some(measured_to),
        Contender::Person { .. } => None,
    });
    for (person, change) in table.iter().zip(&mut changes).filter(|(seat, _)| !seat.is_bot()) {
        if bots.is_some_and(|measured_to| !bot_counts(measured_to, person.rating)) {
            return Err(Unrated::Bot);
        }
        let most = match bots.flatten() {
            _ if !person.may_gain => 0,
            Some(ceiling) => excess(ceiling, person.rating_now),
            None => i32::MAX,
        };
        *change = change.map(|change| change.min(most));
    }
    Ok(changes)
}

/// [`table_worth`] for a game that has only two seats.
pub fn worth(sides: [Side; 2]) -> Result<[i32; 2], Unrated> {
    let changes = table_worth(&[0, 1].map(|side| {
        let Side { contender, rating, score } = sides[side];
        Competitor {
            contender,
            side,
            place: if score == Score::Loss { 2 } else { 1 },
            rating,
            rating_now: rating,
            has_deserted: false,
            may_gain: true,
        }
    }))?;
    Ok([0, 1].map(|side| changes[side].unwrap_or_default()))
}

/// Each opponent is worth a share of what they would be alone. Two opponents have the same share in
/// each other, so no table makes points that a match of two could not.
fn worth_to(seat: &Competitor, table: &[Competitor]) -> Option<i32> {
    let own = Team::of(seat, table);
    if seat.is_absent() || !own.has_played() {
        return None;
    }
    let mut sides: Vec<_> = table.iter().map(|other| other.side).collect();
    sides.sort_unstable();
    sides.dedup();

    let mut parts = None;
    for opponent in table.iter().filter(|other| other.side != seat.side) {
        let theirs = Team::of(opponent, table);
        if opponent.is_absent() || !theirs.has_played() {
            continue;
        }
        let score = if seat.has_deserted { Score::Loss } else { own.score_against(&theirs) };
        let elo = change(own.rating(), theirs.rating(), score);
        let is_beside_newcomer = own.has_newcomer_but(seat) || theirs.has_newcomer_but(opponent);
        let kept = if seat.is_bot() { elo } else { seat.keeps(elo, opponent, is_beside_newcomer) };
        let larger_team = own.0.len().max(theirs.0.len());
        *parts.get_or_insert(0) += kept * PARTS / larger_team as i32;
    }
    let exact = f64::from(parts?) / f64::from(PARTS) / (sides.len() - 1) as f64;

    // Rounding up would make points above the ceiling, a fraction at a time.
    let nearest = exact.round() as i32;
    let is_above = seat.rating_now.max(apply(seat.rating_now, nearest)) > NEWCOMER_CEILING;
    let rounds_down = is_above && table.iter().any(Competitor::is_newcomer);
    Some(if rounds_down { exact.floor() as i32 } else { nearest })
}

impl<'a> Team<'a> {
    fn of(member: &Competitor, table: &'a [Competitor]) -> Self {
        Self(table.iter().filter(|seat| seat.side == member.side).collect())
    }

    /// The mean of its members'.
    fn rating(&self) -> u32 {
        let sum: u64 = self.0.iter().map(|member| u64::from(member.rating)).sum();
        (sum / self.0.len() as u64) as u32
    }

    fn score_against(&self, other: &Self) -> Score {
        let place = |team: &Self| team.0.iter().map(|member| member.place).min();
        match place(self).cmp(&place(other)) {
            Ordering::Less => Score::Win,
            Ordering::Equal => Score::Draw,
            Ordering::Greater => Score::Loss,
        }
    }

    /// Whether one of its people acted, or it has none.
    fn has_played(&self) -> bool {
        self.0.iter().all(|member| member.is_bot())
            || self.0.iter().any(|member| !member.is_bot() && !member.is_absent())
    }

    fn has_newcomer_but(&self, member: &Competitor) -> bool {
        let newcomers = self.0.iter().filter(|member| member.is_newcomer()).count();
        newcomers > usize::from(member.is_newcomer())
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    const NEWCOMER: Contender = Contender::Person { has_acted: true, is_newcomer: true };
    const REGULAR: Contender = Contender::Person { has_acted: true, is_newcomer: false };
    const ABSENT: Contender = Contender::Person { has_acted: false, is_newcomer: false };
    const BOT: Contender = Contender::Bot { measured_to: Some(1300) };

    /// The sides in the order of their places.
    fn table(sides: &[&[(Contender, u32)]]) -> Vec<Competitor> {
        let seats = sides.iter().enumerate().flat_map(|(side, members)| {
            members.iter().map(move |&(contender, rating)| Competitor {
                contender,
                side,
                place: side + 1,
                rating,
                rating_now: rating,
                has_deserted: false,
                may_gain: true,
            })
        });
        seats.collect()
    }

    fn changes(table: &[Competitor]) -> Vec<i32> {
        table_worth(table).unwrap().into_iter().map(Option::unwrap).collect()
    }

    const PEER: (Contender, u32) = (REGULAR, 1000);
    const STRONG: (Contender, u32) = (REGULAR, 1400);
    const GUEST: (Contender, u32) = (NEWCOMER, 1000);

    #[test]
    fn a_team_is_rated_at_its_mean() {
        assert_eq!(changes(&table(&[&[PEER; 2], &[PEER; 2]])), [16, 16, -16, -16]);
        assert_eq!(changes(&table(&[&[PEER; 2], &[PEER, STRONG]])), [24, 24, -24, -24]);
    }

    #[test]
    fn k_is_shared_among_the_other_sides() {
        let mut four = table(&[&[PEER], &[PEER], &[PEER], &[PEER]]);
        assert_eq!(changes(&four), [16, 5, -5, -16]);

        four[1].place = 1;
        assert_eq!(changes(&four), [11, 11, -5, -16]);
    }

    #[test]
    fn a_larger_team_shares_what_a_smaller_one_stakes() {
        assert_eq!(changes(&table(&[&[PEER; 2], &[PEER]])), [8, 8, -16]);
    }

    #[test]
    fn a_deserter_loses_though_their_partner_wins() {
        let mut teams = table(&[&[PEER; 2], &[PEER; 2]]);
        teams[0] = Competitor { place: 2, has_deserted: true, ..teams[0] };

        assert_eq!(changes(&teams), [-16, 16, -16, -16]);
    }

    #[test]
    fn whoever_may_not_gain_can_still_lose() {
        let mut teams = table(&[&[PEER; 2], &[PEER; 2]]);
        teams[0].may_gain = false;
        teams[2].may_gain = false;

        assert_eq!(changes(&teams), [0, 16, -16, -16]);
    }

    #[test]
    fn someone_who_never_acted_gives_and_takes_nothing_and_voids_nobodys_loss() {
        let absent = (ABSENT, 1000);
        let worth = |sides: &[&[_]]| table_worth(&table(sides));

        assert_eq!(
            worth(&[&[PEER; 2], &[PEER, absent]]),
            Ok(vec![Some(8), Some(8), Some(-16), None])
        );
        assert_eq!(worth(&[&[PEER], &[PEER], &[absent]]), Ok(vec![Some(8), Some(-8), None]));
        assert_eq!(worth(&[&[PEER; 2], &[absent; 2]]), Err(Unrated::NoPlay));
        assert_eq!(worth(&[&[PEER; 2], &[absent, (BOT, 1000)]]), Err(Unrated::NoPlay));
        assert_eq!(worth(&[&[(BOT, 1000)], &[(BOT, 1000)], &[absent]]), Err(Unrated::NoPlay));
    }

    #[test]
    fn a_guest_in_either_team_moves_nobody_above_1200() {
        assert_eq!(changes(&table(&[&[STRONG, GUEST], &[STRONG; 2]])), [0, 24, 0, 0]);
        assert_eq!(changes(&table(&[&[STRONG; 2], &[STRONG, GUEST]])), [0, 0, 0, -8]);
    }

    #[test]
    fn a_guest_who_plays_alone_leaves_the_others_their_match() {
        assert_eq!(changes(&table(&[&[STRONG], &[STRONG], &[GUEST]])), [8, -8, -3]);
    }

    #[test]
    fn strong_newcomers_are_worth_plain_elo_to_each_other() {
        let team = [(NEWCOMER, 1400); 2];
        assert_eq!(changes(&table(&[&team, &team])), [16, 16, -16, -16]);
    }

    #[test]
    fn a_bot_in_either_team_lifts_nobody_past_its_rating() {
        let (near, bot) = ((REGULAR, 1295), (BOT, 1295));

        assert_eq!(changes(&table(&[&[near, bot], &[near; 2]])), [5, 16, -16, -16]);
        assert_eq!(changes(&table(&[&[near; 2], &[near, bot]])), [5, 5, -16, -16]);
        assert_eq!(table_worth(&table(&[&[near, bot], &[near, STRONG]])), Err(Unrated::Bot));
    }

    #[test]
    fn matches_that_overlap_share_the_room_under_a_ceiling() {
        for (opponent, ceiling) in [((NEWCOMER, 1190), 1200), ((BOT, 1290), 1300)] {
            let mut seats = table(&[&[(REGULAR, opponent.1)], &[opponent], &[opponent]]);
            for _ in 0..5 {
                seats[0].rating_now = apply(seats[0].rating_now, changes(&seats)[0]);
            }

            assert_eq!(seats[0].rating_now, ceiling);
        }
    }

    #[test]
    fn no_table_of_newcomers_makes_a_point_above_1200() {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..20_000 {
            let places: [usize; 8] = rng.random::<[u8; 8]>().map(|it| usize::from(it % 4));
            let spread = [3, 30, 300][rng.random_range(0..3)];
            let sides = rng.random_range(2..=8);
            let seat = |_| {
                let side = rng.random_range(0..sides);
                let rating = rng.random_range(1200 - spread..=1200 + spread);
                Competitor {
                    contender: Contender::Person {
                        has_acted: rng.random_bool(0.9),
                        is_newcomer: true,
                    },
                    side,
                    place: places[side],
                    rating,
                    rating_now: rating + rng.random_range(0..3) - 1,
                    has_deserted: rng.random_bool(0.1),
                    may_gain: rng.random_bool(0.9),
                }
            };
            let seats: Vec<_> = (0..8).map(seat).collect();
            let seats = &seats[..rng.random_range(2..=8)];
            let Ok(changes) = table_worth(seats) else { continue };

            let made = seats.iter().zip(&changes).map(|(seat, change)| {
                let after = apply(seat.rating_now, change.unwrap_or(0));
                excess(after, 1200) - excess(seat.rating_now, 1200)
            });
            assert!(made.sum::<i32>() <= 0, "{seats:?} moved by {changes:?}");
        }
    }
}
