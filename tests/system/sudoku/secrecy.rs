use parlor::client::{Client, Reply};
use parlor_rules::puzzle::solve;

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
