use parlor::client::{Client, Reply};
use parlor_sudoku::{
    StoredMatch,
    rules::{
        PlannedMove, Stage,
        puzzle::{Digit, Seat, solve},
    },
};

use super::*;

/// Every route that takes a match, as `client`.
async fn try_everything(client: &Client, chair: &Chair) -> Vec<Reply> {
    let mut replies = vec![
        client.get(&chair.path()).await,
        client.call("updateElo", json!({"matchId": chair.id})).await,
    ];
    for command in ["moves", "here", "claim", "rematch", "resign"] {
        let body = json!({"moves": [chair.answers[0]]});
        replies.push(client.post(&format!("{}/{command}", chair.path()), body).await);
    }
    replies
}

#[tokio::test]
async fn no_answer_holds_the_solution_before_the_end() {
    let app = TestApp::start().await;
    let ann = versus_bot(&app.guest().await).await;
    let mut socket = ann.player.socket().await;
    let solution =
        json!(solve(&grid(&ann.view().await["gameState"]["initialBoard"])).unwrap().rows());

    let answers = [
        ann.play(&[ann.mistake(0)]).await,
        socket.next("match").await,
        ann.view().await,
        ann.send("here").await.ok(),
        json!(matches_of(&ann.player).await),
        search(&ann.player, patient()).await.unwrap(),
    ];

    let unsolved_rows = [&ann.answers[0], ann.answers.last().unwrap()]
        .map(|answer| solution[answer["row"].as_u64().unwrap() as usize].to_string());
    for answer in answers.map(|answer| answer.to_string()) {
        assert!(!unsolved_rows.iter().any(|row| answer.contains(row)), "{answer}");
    }
    assert_eq!(ann.view().await["gameState"]["player2Moves"], json!([]));
    assert_eq!(ann.send("resign").await.ok()["gameState"]["solution"], solution);
}

/// A bot's move: the second at which it comes, which of its blanks it tries, and whether rightly.
type Plan<'a> = &'a [(i64, usize, bool)];

/// No request can choose a bot's plan, so this one goes straight into the table.
async fn replace_plan(app: &TestApp, chair: &Chair, plan: Plan<'_>) {
    let ctx = app.context();
    let replace = ctx.commit(async |tx| {
        let mut stored: StoredMatch = tx.load(StoredMatch::key_of(&chair.id)).await?.unwrap();
        let Stage::Game(game) = &mut stored.duel.stage else { panic!("it has not started") };
        let planned = |&(second, nth, is_right): &(i64, usize, bool)| {
            let cell = game.puzzle.blanks(Seat::Two).nth(nth).unwrap();
            let right = game.puzzle.solution().get(cell).unwrap();
            let digit = if is_right { right } else { Digit::new(right.get() % 9 + 1).unwrap() };
            PlannedMove { after: seconds(second), cell, digit }
        };
        game.plan = plan.iter().map(planned).collect();
        tx.put(&stored)
    });
    replace.await.unwrap();
}

/// Every answer and push that a player gets from the 15th second of a match against a bot, up to
/// and after resigning. Every host here has the same seed, so only `plan` can make two differ.
async fn transcript(is_ranked: bool, plan: Plan<'_>) -> Vec<Value> {
    let app = TestApp::start().await;
    let player = app.guest().await;
    let ann = if is_ranked { versus_bot(&player).await } else { practise(&player).await };
    replace_plan(&app, &ann, plan).await;
    app.advance(seconds(15)).await;
    let mut socket = player.socket().await;

    let mut seen = vec![ann.play(&[ann.mistake(0)]).await, ann.fill(2).await];
    seen.push(if is_ranked {
        search(&player, patient()).await.unwrap()
    } else {
        player.post("/api/sudoku/practice", json!({"difficulty": "easy"})).await.ok()
    });
    for command in ["here", "claim", "rematch", "resign"] {
        seen.push(ann.send(command).await.body);
        app.drain().await;
        seen.push(ann.update_elo().await.body);
        for path in [&ann.path(), "/api/sudoku/matches", "/api/sudoku/ai-profile", "/api/me/export"]
        {
            seen.push(player.get(path).await.ok());
        }
    }

    socket.0.send(r#"{"action": "ping"}"#).await.unwrap();
    let mut pushes = Vec::new();
    while pushes.last() != Some(&json!({"type": "pong"})) {
        pushes.push(socket.0.receive().await.unwrap());
    }
    assert!(
        ["match", "notification"].iter().all(|kind| pushes.iter().any(|it| it["type"] == *kind))
    );
    // The handler's pushes race the stream's.
    pushes.sort_by_key(Value::to_string);
    [seen, pushes].concat()
}

#[tokio::test]
async fn two_bots_that_will_play_differently_look_the_same_until_they_do() {
    let made = (10, 0, true);
    let wins: Vec<_> = (1..18).map(|nth| (19 + nth as i64, nth, true)).collect();
    let wins = [&[made], &wins[..]].concat();
    let blunders = [made, (20, 9, false), (300, 5, false), (900, 7, false)];
    let began_otherwise = [&[(10, 3, true)], &blunders[1..]].concat();

    for is_ranked in [true, false] {
        let seen = transcript(is_ranked, &blunders).await;

        assert_eq!(transcript(is_ranked, &wins).await, seen);
        assert_ne!(transcript(is_ranked, &began_otherwise).await, seen);
    }
}

/// A bot's moves are not pushed, so a client has to be told when to look.
#[tokio::test]
async fn the_time_of_a_bots_next_move_shows_in_refresh_at_and_nowhere_else() {
    let mut transcripts = Vec::new();
    for second in [20, 40] {
        let seen = transcript(true, &[(10, 0, true), (second, 1, true)]).await;
        let view = &seen[0]["match"];
        assert_eq!(time(&view["refreshAt"]), time(&view["startedAt"]) + seconds(second));
        let told = format!(r#""refreshAt":{}"#, view["refreshAt"]);
        transcripts.push(json!(seen).to_string().replace(&told, ""));
    }

    assert_eq!(transcripts[0], transcripts[1]);
}

#[tokio::test]
async fn a_lobby_shows_no_puzzle() {
    let app = TestApp::start().await;
    let host = app.guest().await;
    let lobby = open_lobby(&host).await;

    let view =
        host.get(&format!("/api/sudoku/matches/{}", lobby["matchId"].as_str().unwrap())).await.ok();

    assert_eq!(
        json!([view["status"], view["gameState"], count(&view["players"])]),
        json!(["lobby", null, 1])
    );
    assert!(!format!("{lobby}{view}").contains("[["));
}

#[tokio::test]
async fn to_a_stranger_a_match_does_not_exist() {
    let app = TestApp::start().await;
    let ((ann, _), stranger) = (private(&app).await, app.guest().await);
    let before = ann.view().await;
    let unreal = Chair { id: "nosuchmatch".into(), ..ann.clone() };

    let (real, unreal) =
        (try_everything(&stranger, &ann).await, try_everything(&stranger, &unreal).await);

    for (real, unreal) in real.iter().zip(unreal) {
        real.refused(404, "NOT_FOUND");
        assert_eq!(real.body, unreal.body);
    }
    assert_eq!(ann.view().await, before);
}

#[tokio::test]
async fn a_missing_altered_or_expired_token_is_401_on_every_route() {
    let app = TestApp::start().await;
    let (ann, bo) = private(&app).await;
    let (signed, _) = ann.player.token().unwrap().rsplit_once('.').unwrap();
    let (_, his_signature) = bo.player.token().unwrap().rsplit_once('.').unwrap();
    let altered = app.anonymous().with_token(&format!("{signed}.{his_signature}"));
    let assert_shut_out = async |client: &Client| {
        let mut replies = try_everything(client, &ann).await;
        for name in ["matchmaking", "createPrivateMatch", "joinPrivateMatch"] {
            replies.push(
                client.call(name, json!({"difficulty": "easy", "matchCode": "AAAAAA"})).await,
            );
        }
        replies.push(client.get("/api/sudoku/matches").await);
        replies.push(client.get("/api/sudoku/ai-profile").await);
        replies.push(client.delete("/api/sudoku/queue").await);
        replies.push(client.post("/api/sudoku/practice", json!({"difficulty": "easy"})).await);
        for reply in replies {
            reply.refused(401, "UNAUTHENTICATED");
        }
    };

    assert_shut_out(&app.anonymous()).await;
    assert_shut_out(&altered).await;
    app.host.skip_wall(TimeDelta::days(400));
    assert_shut_out(&ann.player).await;
}
