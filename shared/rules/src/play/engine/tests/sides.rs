use rand::{SeedableRng, rngs::StdRng};
use serde_json::json;

use super::race::*;
use crate::{
    play::{Clock, engine::*},
    rating::Score::{self, Loss, Win},
};

fn in_teams(humans: usize, bots: usize, teams: &[usize]) -> Match {
    started(humans, bots, Clock::per_turn(60), json!({"teams": teams}))
}

fn standings(race: &Match) -> (&[usize], &[Score]) {
    let verdict = race.verdict.as_ref().unwrap();
    (&verdict.places, &verdict.outcomes)
}

#[test]
fn one_who_resigned_places_below_one_who_was_away_at_the_end() {
    let mut race = plain(4);
    race.catch_up(&RACE, at(60)).unwrap();
    resign(&mut race, 2, 61);
    assert_eq!(step(&mut race, 2, Move::Roll, 61), Err(MatchError::NotActive));

    let_win(&mut race, 3, 62);

    assert_eq!(result(&race), (&[3, 2, 4, 1][..], Reason::Completion, at(62)));
    let departures: Vec<_> = race.players.iter().map(|player| player.departure).collect();
    assert_eq!(departures, [Some(Departure::Timeout), None, Some(Departure::Resignation), None]);
    let last = views(&race, &RACE, 0..usize::MAX).unwrap().pop();
    assert_eq!(last, Some(race.view(&RACE, Some(0)).unwrap().state));
}

#[test]
fn partners_share_their_teams_place_among_the_teams() {
    let mut race = in_teams(4, 0, &[0, 1]);
    let_win(&mut race, 2, 1);
    assert_eq!(standings(&race), (&[1, 2, 1, 2][..], &[Win, Loss, Win, Loss][..]));
}

#[test]
fn whoever_resigns_loses_though_their_partner_wins() {
    let mut race = in_teams(4, 0, &[0, 1]);
    assert_eq!(race.place_if_others_play_on(0, at(1)), Some(2));
    resign(&mut race, 0, 1);

    let_win(&mut race, 2, 2);

    assert_eq!(standings(&race), (&[2, 2, 1, 2][..], &[Loss, Loss, Win, Loss][..]));
}

#[test]
fn a_team_whose_people_have_all_resigned_forfeits_and_its_bot_with_it() {
    let mut race = in_teams(2, 2, &[0, 1]);
    assert_eq!(race.place_if_others_play_on(1, at(1)), None);
    resign(&mut race, 1, 1);
    assert_eq!(result(&race), (&[1, 2, 1, 2][..], Reason::Forfeit, at(1)));
}

#[test]
fn a_team_cannot_win_by_resigning_while_the_other_is_away() {
    let mut race = in_teams(4, 0, &[0, 1]);
    step(&mut race, 0, Move::Pass, 0).unwrap();
    step(&mut race, 2, Move::Pass, 60).unwrap();
    race.catch_up(&RACE, at(120)).unwrap();
    assert_eq!([1, 3].map(|seat| race.players[seat].is_away()), [true; 2]);

    resign(&mut race, 0, 121);
    resign(&mut race, 2, 122);

    assert_eq!(standings(&race), (&[2, 1, 2, 1][..], &[Loss, Win, Loss, Win][..]));
}

#[test]
fn a_cooperative_game_is_won_or_lost_by_all() {
    for (first_home, score) in [(0, Win), (1, Loss)] {
        let mut race = in_teams(2, 0, &[0]);
        let_win(&mut race, first_home, 1);
        assert_eq!(standings(&race), (&[1, 1][..], &[score; 2][..]));
    }
}

#[test]
fn two_partners_play_on_when_one_is_late_or_resigns() {
    let mut race = in_teams(2, 0, &[0]);
    race.catch_up(&RACE, at(60)).unwrap();
    assert!(race.players[0].is_away());
    resign(&mut race, 0, 61);

    let_win(&mut race, 0, 62);

    assert_eq!(standings(&race), (&[2, 1][..], &[Loss, Win][..]));
}

#[test]
fn a_solo_game_is_won_by_its_rules_and_lost_by_resigning() {
    let (mut won, mut given_up) = (plain(1), plain(1));

    let_win(&mut won, 0, 1);
    resign(&mut given_up, 0, 1);

    assert_eq!(standings(&won), (&[1][..], &[Win][..]));
    assert_eq!(standings(&given_up), (&[1][..], &[Loss][..]));
}

#[test]
fn a_rematch_keeps_partners_together() {
    for (teams, first) in [([0, 1, 0, 1], "p1"), ([0, 0, 1, 1], "p2"), ([0, 1, 1, 1], "p0")] {
        let mut race = in_teams(4, 0, &teams);
        let_win(&mut race, 0, 1);
        let today =
            |seat: usize| race.players[seat].uid().map(|it| Player::human(it.clone(), "P", 1000));

        let next = race.rematch(&RACE, today, 0, &mut StdRng::seed_from_u64(1), at(2)).unwrap();

        assert_eq!(next.players[0].uid().unwrap().as_str(), first);
    }
}
