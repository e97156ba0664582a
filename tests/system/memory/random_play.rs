//! Seeded random moves and waits. The rules crate runs far more of these; here they also pass
//! through storage, the due-time index and the views.

use chrono::TimeDelta;
use parlor_memory::rules::Options;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::Value;

use super::game::*;
use crate::app::TestApp;

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

fn assert_sound(state: &Value, previous: &Value) {
    let (puzzle, moves) = (&state["puzzle"], state["moves"].as_array().unwrap());
    for seat in ["player1", "player2"] {
        let field = |name| &puzzle[format!("{seat}{name}")];
        let cards = puzzle["cards"].as_array().unwrap().iter();
        let won = cards.filter(|card| card["matchedBy"] == *field("Id")).count();
        assert_eq!(won as u64, 2 * number(field("Pairs")));
        assert!([0, 2, 4, 6].contains(&number(field("FlipsRemaining"))));
    }
    let pairs = number(&puzzle["player1Pairs"]) + number(&puzzle["player2Pairs"]);
    assert_eq!(puzzle["matchedPairs"], pairs);
    assert_eq!(moves.iter().filter(|made| made["matchFound"] == true).count() as u64, pairs);
    assert!(moves.is_sorted_by(|a, b| number(&a["turnNumber"]) < number(&b["turnNumber"])));
    assert!(moves.starts_with(previous["moves"].as_array().unwrap()));
    assert!(
        *puzzle == previous["puzzle"] || number(&state["version"]) > number(&previous["version"])
    );
    if puzzle["gamePhase"] == "active" {
        assert!(time(&state["refreshAt"]) > time(&state["serverTime"]));
    }
}

#[tokio::test]
async fn random_moves_and_waits_keep_puzzles_sound_and_all_of_them_end_unattended() {
    let app = TestApp::start().await;
    let mut rng = StdRng::seed_from_u64(4);
    let mut games = Vec::new();
    for options in [END, WAIT, Options { match_keeps_turn: true, ..WAIT }] {
        let game = Game::start(&app, options).await;
        games.push((state(&game.first).await, game));
    }

    for _ in 0..50 {
        if rng.random_bool(0.25) {
            app.skip(TimeDelta::minutes(30 * rng.random_range(1..24))).await;
        }
        for (previous, game) in &mut games {
            let as_expected = rng.random_bool(0.85);
            let player =
                if previous["isMyTurn"] == as_expected { &game.first } else { &game.second };
            let card = rng.random_range(0..17);
            let other = if rng.random_bool(0.3) { card ^ 1 } else { rng.random_range(0..17) };
            let reply = match rng.random_bool(0.1) {
                true => flip(player, card).await,
                false => play(player, [card, other], None).await,
            };
            assert!([200, 400, 403].contains(&reply.status), "{}", reply.body);

            let now = state(&game.first).await;
            assert_sound(&now, previous);
            *previous = now;
        }
    }

    app.advance(hours(7 * 24)).await;
    for (last, game) in &games {
        assert!(last["moves"].as_array().unwrap().len() >= 6, "too few moves to prove anything");
        assert_eq!(game.notified(&app, "puzzle_completed").await, [1, 1]);
        assert_eq!(game.love_points().await, state(&game.first).await["puzzle"]["lovePoints"]);
    }
}
