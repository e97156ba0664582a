use parlor_rules::{Difficulty, PlayerId, Time};

use super::{
    any_puzzle, mean,
    player::{Conduct, Person, win},
    rng,
};
use crate::rules::{Kind, Match, Player, bot::Profile, puzzle::Seat};

#[test]
fn the_profile_reports_the_games_that_were_played() {
    let (mut profile, mut rng) = (Profile::default(), rng(1));
    let games: Vec<_> = (0..20).map(|_| Person::at(8.0).practise(&mut profile, &mut rng)).collect();

    let errors = games.iter().map(|game| game.game().unwrap().side(Seat::One).errors() as f64);
    assert_eq!(profile.games_played(), 20);
    assert_eq!(profile.user_win_rate(), mean(games.iter().map(win)));
    assert_eq!(profile.user_avg_errors(), mean(errors));
    assert!((6.0..10.5).contains(&profile.user_avg_speed(Difficulty::Medium).unwrap()));
    assert_eq!(profile.user_avg_speed(Difficulty::Hard), None);

    let stored = serde_json::to_value(&profile).unwrap();
    assert_eq!(serde_json::from_value::<Profile>(stored).unwrap(), profile);
}

#[test]
fn a_new_difficulty_starts_from_the_speed_shown_at_another() {
    let (mut profile, mut rng) = (Profile::default(), rng(2));
    Person::at(3.0).practise(&mut profile, &mut rng);

    let puzzle = any_puzzle(Difficulty::Hard, &mut rng);
    let bot = profile.bot(1000, puzzle, Difficulty::Hard, Seat::Two, &mut rng);
    let pace = bot.plan.last().unwrap().after.as_seconds_f64() / 25.0;
    let ratio = pace / profile.user_avg_speed(Difficulty::Medium).unwrap();
    assert!((1.35..1.65).contains(&ratio), "{ratio}");
}

#[test]
fn a_game_without_a_move_counts_as_lost_and_leaves_the_bot_as_it_was() {
    let (mut profile, mut rng) = (Profile::default(), rng(3));
    for conduct in [Conduct::ResignsAfter(0), Conduct::StopsAfter(0)] {
        Person { conduct, ..Person::at(10.0) }.practise(&mut profile, &mut rng);
    }
    assert_eq!((profile.games_played(), profile.user_win_rate()), (2, 0.0));
    assert_eq!((profile.speed_multiplier(), profile.error_probability()), (1.0, 0.05));
    assert_eq!(profile.user_avg_speed(Difficulty::Medium), None);
}

#[test]
fn a_first_game_that_is_cut_short_or_idled_away_does_not_set_the_pace() {
    for conduct in [Conduct::ResignsAfter(2), Conduct::StopsAfter(2)] {
        let mut profile = Profile::default();
        Person { conduct, ..Person::at(1.0) }.practise(&mut profile, &mut rng(6));
        assert_eq!(profile.user_avg_speed(Difficulty::Medium), Some(15.0), "{conduct:?}");
    }
}

#[test]
fn a_lobby_a_running_game_and_a_game_between_people_teach_nothing() {
    let (now, level) = (Time::UNIX_EPOCH, Difficulty::Easy);
    let puzzle = any_puzzle(level, &mut rng(4));
    let person = |name| Player::human(PlayerId::new(name), name, 1000);
    let against =
        |other| Match::start(Kind::Practice, level, puzzle.clone(), [person("a"), other], now);
    let mut between_people = against(person("b"));
    between_people.resign(Seat::Two, now);

    let mut profile = Profile::default();
    profile.learn(&Match::lobby(person("a"), level, now));
    profile.learn(&against(Player::bot("Bot", 1000)));
    profile.learn(&between_people);
    assert_eq!(profile, Profile::default());
}

#[test]
fn a_player_who_answers_in_no_time_drives_the_settings_to_their_bounds_and_no_further() {
    let (mut profile, mut rng) = (Profile::default(), rng(5));
    for _ in 0..200 {
        Person::at(0.0001).practise(&mut profile, &mut rng);
        assert!((0.0..=0.15).contains(&profile.error_probability()));
    }
    assert_eq!(profile.speed_multiplier(), 0.5);
    assert_eq!(profile.user_avg_speed(Difficulty::Medium), Some(0.5));
}
