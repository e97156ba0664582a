use super::*;
use crate::app::TestSocket;

async fn next(socket: &mut TestSocket) -> Value {
    socket.next("match").await["match"].take()
}

#[tokio::test]
async fn each_player_is_pushed_their_own_view_of_every_change() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    let (mut hers, mut his) = (ann.socket().await, bo.socket().await);

    let (ann, bo) = ranked_between(&app, &ann, &bo).await;
    assert_eq!((next(&mut hers).await, next(&mut his).await), (ann.view().await, bo.view().await));

    for chair in [&bo, &ann] {
        chair.fill(1).await;
        assert_eq!(
            (next(&mut hers).await, next(&mut his).await),
            (ann.view().await, bo.view().await)
        );
    }

    // Neither a repeat nor a read is a change, so the next push is the ending.
    ann.fill(1).await;
    ann.send("resign").await.ok();
    let mut ending = [next(&mut his).await, next(&mut his).await];
    ending.sort_by_key(|view| view["version"].as_u64());
    assert_won(&ending[0], 2, "forfeit");
    assert_eq!(ending[1]["result"]["newElos"]["player2"], 1016);
}

#[tokio::test]
async fn a_host_hears_of_the_guest_a_claim_its_outcome_and_a_rematch() {
    let app = TestApp::start().await;
    let (host, guest) = (app.guest().await, app.guest().await);
    let mut socket = host.socket().await;
    let lobby = open_lobby(&host).await;

    join(&guest, &lobby).await.ok();
    assert_eq!(next(&mut socket).await["status"], "active");

    let guest = Chair::take(&guest, &lobby["matchId"]).await;
    app.skip(minutes(1)).await;
    guest.send("claim").await.ok();
    assert_eq!(next(&mut socket).await["claim"]["by"], 2);

    app.advance(minutes(1)).await;
    assert_won(&next(&mut socket).await, 2, "forfeit");

    guest.send("rematch").await.ok();
    assert_eq!(next(&mut socket).await["rematch"]["requestedBy"], 2);
}
