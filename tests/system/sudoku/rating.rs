use super::*;

#[tokio::test]
async fn ten_calls_by_a_loser_who_names_themselves_apply_the_true_result_once() {
    let app = TestApp::start().await;
    let (ann, bo) = ranked(&app).await;
    app.faults().arrange(Fault::DroppedRecord, "rate-match", 0, 1);
    ann.beat(&app, &bo).await;

    let boast = json!({"matchId": bo.id, "winner": 2});
    let replies = join_all((0..10).map(|_| bo.player.call("updateElo", boast.clone()))).await;
    app.advance(minutes(1)).await;

    let expected = json!({
        "player1EloChange": 16,
        "player2EloChange": -16,
        "newElos": {"player1": 1016, "player2": 984},
        "newRanks": {"player1": "Bronze", "player2": "Novice"},
    });
    assert!(replies.into_iter().all(|reply| reply.ok() == expected));
    let his = json!({"elo": 984, "gamesPlayed": 1, "wins": 0, "losses": 1, "draws": 0});
    assert_eq!(stats(&bo.player).await, his);
    assert_eq!(stats(&ann.player).await["elo"], 1016);
}

#[tokio::test]
async fn the_elo_table_holds() {
    let app = TestApp::start().await;
    let table = [(1500, 1500, 16, -16), (1500, 1700, 24, -8), (1500, 2000, 30, -2)];
    for (low, high, win, loss) in table {
        for (low_wins, change) in [(true, win), (false, loss)] {
            let (ann, bo) = (rated(&app, low).await, rated(&app, high).await);
            let calls = [queued(&app, &ann, patient()).await, queued(&app, &bo, patient()).await];
            app.skip(seconds(20)).await;
            let id = join_all(calls.map(Searching::answer)).await[0]["matchId"].take();

            let (hers, his) = (Chair::take(&ann, &id).await, Chair::take(&bo, &id).await);
            if low_wins {
                his.concede(&hers).await
            } else {
                hers.concede(&his).await
            }
            app.drain().await;

            assert_eq!(stats(&ann).await["elo"], i64::from(low) + change);
            assert_eq!(stats(&bo).await["elo"], i64::from(high) - change);
        }
    }
}

#[tokio::test]
async fn a_rating_stops_at_one_hundred() {
    let app = TestApp::start().await;
    let (ann, bo) = ranked_between(&app, &rated(&app, 105).await, &rated(&app, 105).await).await;
    ann.concede(&bo).await;
    assert_eq!(ann.update_elo().await.ok()["newElos"], json!({"player1": 100, "player2": 121}));
}

#[tokio::test]
async fn a_match_whose_stream_record_is_lost_is_rated_by_the_sweep() {
    let app = TestApp::start().await;
    let (ann, bo) = ranked(&app).await;
    app.faults().arrange(Fault::DroppedRecord, "rate-match", 0, 1);
    ann.beat(&app, &bo).await;
    app.drain().await;
    assert_eq!(ann.view().await["result"]["eloChanges"], Value::Null);

    app.advance(minutes(1)).await;

    assert_eq!(stats(&ann.player).await["elo"], 1016);
}

#[tokio::test]
async fn a_rating_that_is_cut_off_or_delivered_twice_applies_once() {
    for fault in [Fault::CutOff, Fault::LostReply, Fault::Repeated] {
        let app = TestApp::start().await;
        let (ann, bo) = ranked(&app).await;
        app.faults().arrange(fault, "rate-match", 0, 1);
        ann.beat(&app, &bo).await;
        app.drain().await;
        app.advance(minutes(1)).await;

        let record = stats(&ann.player).await;
        assert_eq!(
            json!([record["elo"], record["gamesPlayed"], app.meter().faults]),
            json!([1016, 1, 1])
        );
    }
}

#[tokio::test]
async fn a_private_match_changes_no_rating_and_a_running_one_has_no_result() {
    let app = TestApp::start().await;
    let (ann, bo) = private(&app).await;
    bo.update_elo().await.refused(400, "FAILED_PRECONDITION");
    ann.finish().await;

    let result = bo.update_elo().await.ok();

    assert_eq!([&result["player1EloChange"], &result["player2EloChange"]], [0, 0]);
    assert_eq!(result["newElos"], json!({"player1": 1000, "player2": 1000}));
    assert_eq!(stats(&ann.player).await["gamesPlayed"], 0);
}
