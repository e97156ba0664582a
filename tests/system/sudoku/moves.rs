use super::*;

#[tokio::test]
async fn each_move_of_a_batch_gets_its_own_outcome() {
    let app = TestApp::start().await;
    let (ann, bo) = private(&app).await;
    let (right, middle) = (&ann.answers[0], json!({"row": 4, "col": 0, "value": 1}));
    let batch = [
        ann.mistake(1),
        right.clone(),
        right.clone(),
        ann.mistake(0),
        bo.answers[0].clone(),
        middle,
    ];

    let answer = ann.play(&batch).await;

    let expected = ["wrong", "correct", "repeat", "cell_filled", "outside_zone", "outside_zone"];
    assert_eq!(outcomes(&answer), expected);
    let state = &bo.view().await["gameState"];
    assert_eq!(&answer["match"]["gameState"], state);
    let shown = |at: &Value| {
        &state["board"][at["row"].as_u64().unwrap() as usize][at["col"].as_u64().unwrap() as usize]
    };
    assert_eq!((shown(right), shown(&ann.answers[1])), (&right["value"], &json!(0)));
    assert_eq!((count(&state["player1Moves"]), &state["player1Errors"]), (2, &json!(1)));
    assert_eq!(state["player1Moves"][0]["isCorrect"], false);
}

#[tokio::test]
async fn both_players_moving_at_once_both_land() {
    let app = TestApp::start().await;
    let (ann, bo) = private(&app).await;

    let moves =
        (0..8).flat_map(|nth| [&ann, &bo].map(|chair| chair.play(&chair.answers[nth..=nth])));
    let answers = join_all(moves).await;

    assert!(answers.iter().all(|answer| outcomes(answer) == ["correct"]));
    let state = &ann.view().await["gameState"];
    assert_eq!((count(&state["player1Moves"]), count(&state["player2Moves"])), (8, 8));
}

#[tokio::test]
async fn a_batch_sent_twice_counts_once() {
    let app = TestApp::start().await;
    let (ann, _) = private(&app).await;
    let batch = [ann.mistake(0), ann.mistake(1), ann.answers[0].clone()];

    let first = ann.play(&batch).await;
    let second = ann.play(&batch).await;

    assert_eq!(outcomes(&first), ["wrong", "wrong", "correct"]);
    assert_eq!(outcomes(&second), ["repeat"; 3]);
    assert_eq!(second["match"], first["match"]);
    assert_eq!(second["match"]["gameState"]["player1Errors"], 2);
}

#[tokio::test]
async fn a_move_whose_call_was_cut_off_counts_once_when_sent_again() {
    let app = TestApp::start().await;
    let (ann, _) = private(&app).await;
    app.faults().arrange(Fault::CutOff, "sudoku-play", 0, 1);

    let (path, body) = (format!("{}/moves", ann.path()), json!({"moves": [ann.mistake(0)]}));
    let answer = ann.player.retrying().post(&path, body).await.ok();

    assert_eq!(outcomes(&answer), ["repeat"]);
    assert_eq!(answer["match"]["gameState"]["player1Errors"], 1);
}

#[tokio::test]
async fn when_both_finish_at_once_there_is_one_winner() {
    let app = TestApp::start().await;
    let (ann, bo) = private(&app).await;

    let (hers, his) = tokio::join!(ann.play(&ann.answers), bo.play(&bo.answers));

    assert_eq!(hers["match"]["result"], his["match"]["result"]);
    let (won, lost) =
        if hers["match"]["result"]["winner"] == 1 { (hers, his) } else { (his, hers) };
    assert_eq!((outcomes(&won), outcomes(&lost)), (vec!["correct"; 18], vec!["match_over"; 18]));
}

#[tokio::test]
async fn under_faults_every_move_lands_once_and_the_match_is_rated_once() {
    let app = TestApp::configured(|options| options.faults = Some(2)).await;
    app.faults().enable(false);
    let (ann, bo) = ranked(&app).await;
    app.faults().enable(true);
    let send = async |chair: &Chair, attempt: &Value| {
        let (path, body) = (format!("{}/moves", chair.path()), json!({"moves": [attempt]}));
        chair.player.retrying().post(&path, body).await.ok();
    };

    let (her_slip, his_slip) = (ann.mistake(0), bo.mistake(0));
    tokio::join!(send(&ann, &her_slip), send(&bo, &his_slip));
    for nth in 0..17 {
        tokio::join!(send(&ann, &ann.answers[nth]), send(&bo, &bo.answers[nth]));
    }
    app.skip(seconds(15)).await;
    send(&ann, &ann.answers[17]).await;
    app.advance(minutes(1)).await;
    app.faults().enable(false);
    app.advance(minutes(1)).await;

    let state = &bo.view().await["gameState"];
    assert_eq!((count(&state["player1Moves"]), count(&state["player2Moves"])), (19, 18));
    assert_eq!([&stats(&ann.player).await["elo"], &stats(&bo.player).await["elo"]], [1016, 984]);
    assert!(app.meter().faults > 10);
}
