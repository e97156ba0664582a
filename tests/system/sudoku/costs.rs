use super::*;

#[tokio::test]
async fn a_late_move_in_an_expert_match_is_one_write_unit_and_no_index_write() {
    let app = TestApp::start().await;
    let (host, guest) = (app.named(&"a".repeat(50)).await, app.named(&"b".repeat(50)).await);
    let lobby = host.call("createPrivateMatch", json!({"difficulty": "expert"})).await.ok();
    let id = join(&guest, &lobby).await.ok()["matchId"].take();
    let (ann, bo) = (Chair::take(&host, &id).await, Chair::take(&guest, &id).await);
    let _sockets = (host.socket().await, guest.socket().await);
    for chair in [&ann, &bo] {
        chair.play(&[chair.mistake(0), chair.mistake(1)]).await;
        chair.fill(24).await;
    }
    app.advance(minutes(50)).await;
    let before = app.meter();

    ann.play(&ann.answers[24..25]).await;
    app.drain().await;

    // The second read finds both players' sockets.
    let used = app.meter().since(&before);
    assert_eq!((used.invocations, used.reads, used.writes), (1, 2, 1));
    assert_eq!((used.write_units, used.index_write_units), (1.0, 0.0));
}
