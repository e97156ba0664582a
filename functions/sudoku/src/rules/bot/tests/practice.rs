//! Simulations of the practice bot. Run with `--nocapture` to see the figures.

use std::ops::RangeInclusive;

use parlor_rules::Difficulty;

use super::{
    TestRng, mean,
    player::{Conduct, Person, losers_progress, win},
    rng,
};
use crate::rules::bot::{Personality, Profile};

const SPEEDS: [f64; 5] = [2.0, 5.0, 10.0, 20.0, 30.0];
const BAND: RangeInclusive<f64> = 0.55..=0.60;

/// People who play alike, each with a practice bot of their own.
#[derive(Clone)]
struct Crowd {
    profiles: Vec<Profile>,
    rng: TestRng,
}

struct Results {
    win_rate: f64,
    median_losers_progress: f64,
}

impl Crowd {
    fn of(size: usize, seed: u64) -> Self {
        Self { profiles: vec![Profile::default(); size], rng: rng(seed) }
    }

    fn play(&mut self, person: Person, games: usize) -> Results {
        let (mut wins, mut progress) = (Vec::new(), Vec::new());
        for profile in &mut self.profiles {
            for _ in 0..games {
                let finished = person.practise(profile, &mut self.rng);
                wins.push(win(&finished));
                progress.push(losers_progress(&finished));
            }
        }
        progress.sort_by(f64::total_cmp);
        Results { win_rate: mean(wins), median_losers_progress: progress[progress.len() / 2] }
    }
}

impl Results {
    #[track_caller]
    fn assert_close_races(&self, label: &str) {
        self.assert_within(BAND, 0.75, label);
    }

    /// The player still loses one game in five, and the loser is still not far behind.
    #[track_caller]
    fn assert_not_trivial(&self, label: &str) {
        self.assert_within(0.0..=0.8, 0.7, label);
    }

    #[track_caller]
    fn assert_within(&self, win_rates: RangeInclusive<f64>, least_progress: f64, label: &str) {
        let (wins, progress) = (self.win_rate * 100.0, self.median_losers_progress * 100.0);
        println!("{label}: wins {wins:.1}%, median loser filled {progress:.0}%");
        assert!(win_rates.contains(&self.win_rate), "{label}");
        assert!(self.median_losers_progress >= least_progress, "{label}");
    }
}

#[test]
fn players_of_every_speed_win_55_to_60_percent_of_close_races() {
    for speed in SPEEDS {
        let mut crowd = Crowd::of(500, speed as u64);
        crowd.play(Person::at(speed), 10);
        crowd.play(Person::at(speed), 40).assert_close_races(&format!("{speed} s, games 11-50"));
    }
}

#[test]
fn players_who_double_in_speed_are_back_in_the_band_within_15_games() {
    for speed in SPEEDS {
        let mut crowd = Crowd::of(1000, 100 + speed as u64);
        crowd.play(Person::at(speed), 10);
        crowd.play(Person::at(speed / 2.0), 10);
        let label = format!("{speed} s halved, games 11-15 after");
        crowd.play(Person::at(speed / 2.0), 5).assert_close_races(&label);
    }
}

#[test]
fn players_who_slow_down_to_a_third_are_followed_too() {
    let mut crowd = Crowd::of(200, 4);
    crowd.play(Person::at(5.0), 10);
    crowd.play(Person::at(15.0), 30);
    crowd.play(Person::at(15.0), 20).assert_within(
        0.55..=0.65,
        0.75,
        "5 s tripled, games 31-50 after",
    );
}

#[test]
fn races_are_close_at_other_difficulties_and_against_other_personalities() {
    for (difficulty, personality) in
        [(Difficulty::Easy, Personality::Aggressive), (Difficulty::Expert, Personality::Cautious)]
    {
        let person = Person { difficulty, ..Person::at(10.0) };
        let mut crowd = Crowd::of(200, difficulty as u64);
        crowd.profiles.iter_mut().for_each(|profile| profile.personality = personality);
        crowd.play(person, 10);
        crowd.play(person, 40).assert_close_races(&format!("{difficulty}, {personality:?}"));
    }
}

#[test]
fn a_player_who_gets_stuck_is_not_taken_for_an_idler() {
    let person =
        Person { difficulty: Difficulty::Expert, conduct: Conduct::GetsStuck, ..Person::at(10.0) };
    let mut crowd = Crowd::of(100, 3);
    crowd.play(person, 10);
    for games in ["11-50", "51-90"] {
        crowd.play(person, 40).assert_within(0.5..=0.6, 0.5, &format!("stuck, games {games}"));
    }
}

#[test]
fn throwing_twenty_games_does_not_make_the_bot_trivial() {
    let earnest = Person::at(10.0);
    let mut settled = Crowd::of(100, 1);
    settled.play(earnest, 10);

    let ways =
        [Conduct::ResignsAfter, Conduct::StopsAfter, Conduct::ErrsOutAfter, Conduct::PausesAfter];
    for conduct in ways.into_iter().flat_map(|way| [0, 3, 11, 16, 21].map(way)) {
        let mut crowd = settled.clone();
        crowd.play(Person { conduct, ..earnest }, 20);
        crowd.play(earnest, 5).assert_not_trivial(&format!("{conduct:?}, games 1-5 after"));
    }
}

#[test]
fn playing_slowly_on_purpose_buys_one_trivial_game_and_no_more() {
    let mut crowd = Crowd::of(200, 2);
    crowd.play(Person::at(10.0), 10);
    crowd.play(Person::at(40.0), 30);
    crowd.play(Person::at(10.0), 1);
    crowd.play(Person::at(10.0), 5).assert_not_trivial("slow on purpose, games 2-6 after");
}
