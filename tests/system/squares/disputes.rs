//! Looking into a dispute, and putting it right.

use chrono::TimeDelta;
use futures::future::join_all;
use parlor::{client::Reply, host::Fault};
use parlor_functions::tables::{PLAYERS, SQUARES};
use serde_json::{Value, json};

use super::pool::*;
use crate::{app::Player, operator::reasons};

/// Boards whose first quarter has paid 2,500 cents on "37", and whose score is now "67".
struct Dispute {
    pool: Pool,
    boards: Vec<String>,
    /// By board: the one who was paid, and the one who should have been.
    owners: Vec<(Player, Player)>,
}

impl Dispute {
    async fn on_one_board() -> (Pool, String, Player, Player) {
        let Self { pool, mut boards, mut owners } = Self::on(1).await;
        let (wrong, right) = owners.remove(0);
        (pool, boards.remove(0), wrong, right)
    }

    /// Each of ten players has one row of every board.
    async fn on(count: usize) -> Self {
        let pool = Pool::start().await;
        let (players, mut boards) = (pool.players(10, 1000 * count as i64).await, Vec::new());
        for _ in 0..count {
            let id = pool.open(json!({})).await;
            for (row, player) in players.iter().enumerate() {
                enter(player, &id, row * 10..row * 10 + 10).await.ok();
            }
            boards.push(id);
        }
        pool.score("live", &[7], &[3]).await;
        pool.advance(HOLD).await;
        assert_eq!(pool.score("live", &[7], &[6]).await["disputed"], true);

        let mut owners = Vec::new();
        for id in &boards {
            let board = pool.board(id).await;
            owners.push(["37", "67"].map(|it| players[index_of(&board, it) / 10].clone()).into());
        }
        Self { pool, boards, owners }
    }

    async fn assert_put_right(&self) {
        for (id, (wrong, right)) in self.boards.iter().zip(&self.owners) {
            assert_eq!(self.pool.winners(id).await, ["67"]);
            for player in [wrong, right] {
                let wins = self.owners.iter().filter(|it| it.1.uid == player.uid).count();
                assert_eq!(balance(player).await, 2500 * wins as i64);
                assert_eq!(won(player).await.len(), wins);
            }
        }
        let resolution = look(&self.pool).await["resolution"].take();
        let moved = 2500 * self.boards.len() as i64;
        assert_eq!(amounts(&resolution), [moved, 0, moved, 0]);
        assert!(resolution["finishedAt"].is_string());
        assert_eq!(self.pool.audited().await["sponsoredCents"], 0);
        assert_eq!(reasons(&self.pool, GAME, "game.resolve").await.len(), 1);
    }
}

async fn look(pool: &Pool) -> Value {
    pool.admin.get(&format!("/api/admin/games/{GAME}/dispute")).await.ok()
}

async fn resolve(pool: &Pool, request: Value) -> Reply {
    pool.operator().post(&format!("/api/admin/games/{GAME}/resolve"), request).await
}

fn in_full() -> Value {
    json!({"pay": true, "takeBack": true})
}

fn amounts(resolution: &Value) -> [i64; 4] {
    ["paidCents", "unpaidCents", "takenBackCents", "unrecoveredCents"]
        .map(|it| resolution[it].as_i64().unwrap())
}

async fn won(player: &Player) -> Vec<String> {
    let wins = player.list("/api/me/wins").await.unwrap();
    wins.iter()
        .map(|it| format!("{} {}", it["square"].as_str().unwrap(), it["amountCents"]))
        .collect()
}

async fn told(player: &Player) -> Vec<Value> {
    player.notified("payout_corrected").await.iter().map(|it| it["amountCents"].clone()).collect()
}

#[tokio::test]
async fn a_dispute_names_the_period_both_scores_and_both_players() {
    let (pool, board, wrong, right) = Dispute::on_one_board().await;
    right.patch("/api/me", json!({"displayName": "Bo"})).await.ok();
    let name = wrong.get("/api/me").await.ok()["displayName"].take();

    let dispute = look(&pool).await;

    let period = json!({
        "period": "q1", "scorePaid": {"home": 7, "away": 3}, "scoreNow": {"home": 7, "away": 6},
        "wrong": true, "corrected": false,
        "paid": [{"uid": wrong.uid, "displayName": name, "amountCents": 2500}],
        "shouldHaveBeen": [{"uid": right.uid, "displayName": "Bo", "amountCents": 2500}],
    });
    assert_eq!(dispute["items"], json!([{"boardId": board, "periods": [period]}]));
    assert_eq!(
        (&dispute["game"]["disputed"], &dispute["resolution"]),
        (&json!(true), &Value::Null)
    );
    pool.admin.get("/api/admin/games/none/dispute").await.refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn resolving_pays_the_right_owner_takes_back_what_is_left_and_reports_the_rest() {
    let (pool, board, wrong, right) = Dispute::on_one_board().await;
    pool.adjust(&wrong, -1500, "withdrawal").await.ok();

    let answer =
        resolve(&pool, json!({"pay": true, "takeBack": true, "reason": "review"})).await.ok();
    pool.adjust(&wrong, 9000, "later deposit").await.ok();
    let repeat = resolve(&pool, in_full()).await.ok();
    pool.drain().await;

    assert_eq!((&answer["disputed"], &answer), (&json!(false), &repeat));
    assert_eq!(amounts(&answer["resolution"]), [2500, 0, 1000, 1500]);
    let short = &answer["resolution"]["unrecovered"][0];
    let seen = json!([short["uid"], short["boardId"], short["period"], short["amountCents"]]);
    assert_eq!(seen, json!([wrong.uid, board, "q1", 1500]));
    assert_eq!([balance(&wrong).await, balance(&right).await], [9000, 2500]);
    assert_eq!(ledger(&wrong).await[2..5], ["winnings 2500", "adjustment -1500", "winnings -1000"]);
    assert_eq!([won(&wrong).await, won(&right).await], [vec![], vec!["67 2500"]]);
    assert_eq!([told(&wrong).await, told(&right).await], [[-1000], [2500]]);
    let message = "The first-quarter score was corrected. You were paid $25.00 too much, and $10.00 has been taken back.";
    assert_eq!(wrong.notified("payout_corrected").await[0]["message"], message);
    let winner = &pool.board(&board).await["winners"]["q1"];
    let seen = json!([winner["square"], winner["payouts"][0]["userID"], winner["corrected"]]);
    assert_eq!(seen, json!(["67", right.uid, true]));
    assert_eq!(pool.audited().await["sponsoredCents"], 1500);
    assert_eq!(reasons(&pool, GAME, "game.resolve").await, ["review"]);
}

#[tokio::test]
async fn a_corrected_board_goes_on_to_pay_its_other_periods_and_close() {
    let (pool, board, ..) = Dispute::on_one_board().await;
    resolve(&pool, in_full()).await.ok();

    assert_eq!(pool.score("final", &[7; 4], &[6, 0, 0, 0]).await["disputed"], false);
    pool.advance(HOLD).await;

    assert_eq!(pool.winners(&board).await, ["67", "64", "61", "68"]);
    assert_eq!(pool.board(&board).await["status"], "closed");
    assert_eq!(pool.audited().await["balancesCents"], 10_000);
}

#[tokio::test]
async fn each_half_of_the_remedy_can_be_had_alone() {
    for (request, moved, balances, wins) in [
        (json!({"pay": true}), [2500, 0, 0, 2500], [2500, 2500], 1),
        (json!({"takeBack": true}), [0, 2500, 2500, 0], [0, 0], 0),
    ] {
        let (pool, _, wrong, right) = Dispute::on_one_board().await;

        assert_eq!(amounts(&resolve(&pool, request).await.ok()["resolution"]), moved);

        assert_eq!([balance(&wrong).await, balance(&right).await], balances);
        assert_eq!([won(&wrong).await.len(), won(&right).await.len()], [0, wins]);
        resolve(&pool, in_full()).await.refused(409, "ABORTED");
        pool.audited().await;
    }
}

#[tokio::test]
async fn with_no_body_only_the_mark_is_cleared_and_money_then_stays_where_it_is() {
    let (pool, board, wrong, _) = Dispute::on_one_board().await;
    let path = format!("/api/admin/games/{GAME}/resolve");

    let answer =
        pool.admin.send(pool.admin.request(parlor::client::Method::POST, &path)).await.ok();

    assert_eq!(answer, pool.game().await);
    assert_eq!(resolve(&pool, Value::Null).await.ok(), answer);
    assert_eq!(answer["disputed"], false);
    resolve(&pool, in_full()).await.refused(409, "ABORTED");
    assert_eq!((pool.winners(&board).await, balance(&wrong).await), (vec!["37".into()], 2500));
}

#[tokio::test]
async fn a_score_that_changes_back_is_a_new_dispute_which_an_old_request_does_not_resolve() {
    let (pool, _, first, second) = Dispute::on_one_board().await;
    let request = json!({"pay": true, "takeBack": true, "version": look(&pool).await["version"]});
    resolve(&pool, request.clone()).await.ok();

    assert_eq!(pool.score("live", &[7], &[3]).await["disputed"], true);
    assert_eq!(resolve(&pool, request).await.ok()["disputed"], true);
    resolve(&pool, json!({"pay": true, "version": "0-0,,,"})).await.refused(409, "ABORTED");
    assert_eq!(balance(&second).await, 2500);
    resolve(&pool, in_full()).await.ok();

    assert_eq!([balance(&first).await, balance(&second).await], [2500, 0]);
    assert_eq!([won(&first).await, won(&second).await], [vec!["37 2500"], vec![]]);
    assert_eq!(pool.audited().await["sponsoredCents"], 0);
}

#[tokio::test]
async fn only_the_periods_that_are_named_are_put_right() {
    let (pool, board, ..) = Dispute::on_one_board().await;
    pool.score("live", &[7, 0], &[6, 0]).await;
    pool.advance(HOLD).await;
    pool.score("live", &[7, 3], &[6, 0]).await;

    resolve(&pool, json!({"pay": true, "periods": []})).await.refused(400, "INVALID_ARGUMENT");
    resolve(&pool, json!({"pay": true, "periods": ["q2"]})).await.ok();

    assert_eq!(pool.winners(&board).await, ["37", "60"]);
}

#[tokio::test]
async fn a_right_owner_who_has_deleted_their_account_is_not_paid() {
    let (pool, board, _, right) = Dispute::on_one_board().await;
    pool.admin.post(&format!("/api/admin/boards/{board}/cancel"), json!({})).await.ok();
    pool.adjust(&right, -balance(&right).await, "withdrawal").await.ok();
    right.delete("/api/me").await.ok();

    let answer = resolve(&pool, in_full()).await.ok();

    assert_eq!(amounts(&answer["resolution"]), [0, 2500, 2500, 0]);
    assert_eq!(pool.audited().await["sponsoredCents"], -2500);
}

#[tokio::test]
async fn a_resolution_that_is_cut_off_is_finished_by_the_schedule() {
    let dispute = Dispute::on(27).await;
    let pool = &dispute.pool;

    pool.faults().arrange(Fault::CutOff, "squares", 10, 1);
    assert!(resolve(pool, in_full()).await.is_retryable());
    let halfway = look(pool).await;
    assert_eq!(halfway["resolution"]["finishedAt"], Value::Null);
    assert_eq!(halfway["items"][26]["periods"][0]["scorePaid"], json!({"home": 7, "away": 3}));
    resolve(pool, json!({"pay": true})).await.refused(409, "ABORTED");
    pool.faults().arrange(Fault::CutOff, "settle-boards", 30, 1);
    pool.advance(MINUTE).await;
    pool.advance(MINUTE).await;

    dispute.assert_put_right().await;
}

#[tokio::test]
async fn copies_of_a_request_that_race_and_lose_replies_move_the_money_once() {
    let dispute = Dispute::on(4).await;
    dispute.pool.faults().arrange(Fault::LostReply, "squares", 0, 8);

    let answers = join_all([(); 3].map(|()| resolve(&dispute.pool, in_full()))).await;

    assert!(answers.iter().all(|it| it.status == 200 && it.body == answers[0].body), "{answers:?}");
    dispute.assert_put_right().await;
}

#[tokio::test]
async fn what_a_player_is_owed_on_one_board_covers_what_they_owe_on_another() {
    let Dispute { pool, owners, .. } = Dispute::on(8).await;
    let mut net = std::collections::BTreeMap::<_, i64>::new();
    for (nth, (wrong, right)) in owners.iter().enumerate() {
        pool.adjust(wrong, -2500, &format!("withdrawal {nth}")).await.ok();
        *net.entry(&wrong.uid).or_default() -= 2500;
        *net.entry(&right.uid).or_default() += 2500;
    }
    let short: i64 = net.values().map(|&cents| (-cents).max(0)).sum();
    assert!(short < 20_000, "somebody both owes and is owed");

    let answer = resolve(&pool, in_full()).await.ok();

    assert_eq!(amounts(&answer["resolution"]), [20_000, 0, 20_000 - short, short]);
}

#[tokio::test]
async fn a_broken_board_holds_up_no_other_and_is_corrected_once_it_is_mended() {
    let dispute = Dispute::on(3).await;
    let pool = &dispute.pool;
    let mended = pool.break_board(&dispute.boards[0]).await;

    resolve(pool, in_full()).await.refused(500, "INTERNAL");
    assert_eq!(look(pool).await["resolution"]["boardsDone"], 2);
    pool.host.load("SquaresTable", vec![mended]).await.unwrap();
    pool.advance(MINUTE).await;

    assert_eq!(look(pool).await["resolution"]["boardsDone"], 3);
    assert_eq!(pool.winners(&dispute.boards[0]).await, ["67"]);
    pool.audited().await;
}

/// Pays the second quarter on "60", and then corrects it to "63".
async fn dispute_the_second_quarter(pool: &Pool) {
    pool.score("live", &[7, 3], &[6, 0]).await;
    pool.advance(HOLD).await;
    assert_eq!(pool.score("live", &[7, 6], &[6, 0]).await["disputed"], true);
}

#[tokio::test]
async fn a_period_that_was_closed_with_no_money_is_not_paid_by_the_next_dispute() {
    for closing in [json!({}), json!({"pay": true, "periods": ["q2"]})] {
        let (pool, board, ..) = Dispute::on_one_board().await;
        resolve(&pool, closing).await.ok();
        dispute_the_second_quarter(&pool).await;
        let periods = look(&pool).await["items"][0]["periods"].take();
        assert_eq!(json!([periods[0]["resolved"], periods[1]["resolved"]]), json!([true, null]));

        let first_only = json!({"pay": true, "periods": ["q1"]});
        resolve(&pool, first_only).await.refused(400, "FAILED_PRECONDITION");
        let answer = resolve(&pool, in_full()).await.ok();

        assert_eq!(answer["resolution"]["changes"].as_array().unwrap().len(), 1);
        assert_eq!(pool.winners(&board).await, ["37", "63"]);
        assert_eq!(resolve(&pool, in_full()).await.ok(), answer);
        pool.audited().await;
    }
}

#[tokio::test]
async fn a_resolved_period_opens_again_when_its_own_score_changes() {
    let (pool, board, ..) = Dispute::on_one_board().await;
    resolve(&pool, json!({})).await.ok();

    assert_eq!(pool.score("live", &[7], &[9]).await["disputed"], true);
    resolve(&pool, in_full()).await.ok();

    assert_eq!(pool.winners(&board).await, ["97"]);
}

#[tokio::test]
async fn a_resolved_period_that_is_taken_back_and_returns_unchanged_stays_resolved() {
    let (pool, board, ..) = Dispute::on_one_board().await;
    resolve(&pool, json!({})).await.ok();
    let running = json!({"status": "live", "periodsCompleted": 0, "home": [7], "away": [6]});
    assert_eq!(pool.report(running).await.ok()["disputed"], true);
    resolve(&pool, json!({})).await.ok();

    assert_eq!(pool.score("live", &[7], &[6]).await["disputed"], false);
    dispute_the_second_quarter(&pool).await;
    resolve(&pool, in_full()).await.ok();

    assert_eq!(pool.winners(&board).await, ["37", "63"]);
}

#[tokio::test]
async fn a_second_dispute_that_the_last_release_raised_spares_what_its_log_shows_as_resolved() {
    let (pool, board, ..) = Dispute::on_one_board().await;
    pool.skip(MINUTE).await;
    resolve(&pool, json!({})).await.ok();
    dispute_the_second_quarter(&pool).await;
    // That release notes no resolved scores in the game, and no `version` in the log.
    let as_json = |item| json!(serde_dynamo::Item::from(item));
    let as_item = |json| serde_json::from_value::<serde_dynamo::Item>(json).unwrap().into();
    let mut squares = pool.items(SQUARES).await.into_iter().map(as_json);
    let mut game = squares.find(|item| item["kind"]["S"] == "game").unwrap();
    game["body"]["M"]["game"]["M"].as_object_mut().unwrap().remove("resolved").unwrap();
    game["format"]["N"] = "1".into();
    pool.host.load("SquaresTable", vec![as_item(game)]).await.unwrap();
    let log = pool.items(PLAYERS).await.into_iter().map(|item| as_json(item).to_string());
    let log = log.filter(|line| line.contains("game.resolve"));
    let log = log.map(|line| as_item(line.replace("version", "other").parse().unwrap()));
    pool.host.load("PlayersTable", log.collect()).await.unwrap();

    assert_eq!(look(&pool).await["items"][0]["periods"][0]["resolved"], true);
    resolve(&pool, in_full()).await.ok();

    assert_eq!(pool.winners(&board).await, ["37", "63"]);
}

#[tokio::test]
async fn a_game_that_has_paid_nothing_is_not_disputed() {
    for boards in 0..2 {
        let pool = Pool::start().await;
        for _ in 0..boards {
            enter(&pool.player(100).await, &pool.open(json!({})).await, [0]).await.ok();
        }
        pool.score("live", &[7], &[3]).await;
        pool.advance(HOLD).await;

        assert_eq!(pool.score("live", &[7], &[6]).await["disputed"], false);
        let running = json!({"status": "live", "periodsCompleted": 0, "home": [7], "away": [6]});
        assert_eq!(pool.report(running).await.ok()["disputed"], false);

        resolve(&pool, in_full()).await.refused(400, "FAILED_PRECONDITION");
        resolve(&pool, json!({})).await.ok();
    }
}

#[tokio::test]
async fn boards_that_have_yet_to_pay_do_so_on_the_corrected_score() {
    for (periods_completed, winners) in [(1, vec!["67"]), (0, vec![])] {
        let pool = Pool::start().await;
        let board = pool.open(json!({})).await;
        pool.sell_out(&board, 2).await;
        pool.score("live", &[7], &[3]).await;
        pool.drain().await;
        pool.skip(HOLD + TimeDelta::seconds(1)).await;

        let corrected = json!({"status": "live", "periodsCompleted": periods_completed, "home": [7], "away": [6]});
        assert_eq!(pool.report(corrected).await.ok()["disputed"], false);
        pool.advance(HOLD).await;

        assert_eq!(pool.winners(&board).await, winners);
        assert_eq!(pool.audited().await["sponsoredCents"], 0);
    }
}

#[tokio::test]
async fn a_correction_that_races_the_first_payout_is_either_paid_on_or_disputed() {
    for delay in [0, 5, 20, 60] {
        let pool = Pool::start().await;
        let board = pool.open(json!({})).await;
        pool.sell_out(&board, 1).await;
        pool.score("live", &[7], &[3]).await;
        pool.drain().await;
        let correct = async {
            tokio::time::sleep(std::time::Duration::from_millis(delay)).await;
            pool.score("live", &[7], &[6]).await
        };

        tokio::join!(pool.advance(HOLD), correct);
        pool.advance(HOLD).await;

        let seen = json!([pool.winners(&board).await, pool.game().await["disputed"]]);
        assert!([json!([["37"], true]), json!([["67"], false])].contains(&seen), "{seen}");
    }
}

#[tokio::test]
async fn of_different_resolutions_that_race_one_wins_and_the_others_say_so() {
    let requests = [json!({}), json!({"pay": true}), in_full()];
    for first in 0..requests.len() {
        let (pool, ..) = Dispute::on_one_board().await;
        let mut requests = requests.clone();
        requests.rotate_left(first);

        let answers = join_all(requests.clone().map(|request| resolve(&pool, request))).await;

        assert_eq!(answers.iter().filter(|it| it.status == 200).count(), 1, "{answers:?}");
        for (request, answer) in requests.into_iter().zip(answers) {
            let repeat = resolve(&pool, request).await;
            assert_eq!(repeat.status, answer.status);
            if answer.status != 200 {
                answer.refused(409, "ABORTED");
            }
        }
        assert_eq!(reasons(&pool, GAME, "game.resolve").await.len(), 1);
    }
}
