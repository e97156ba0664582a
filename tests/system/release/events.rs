//! One of each event, as a subscriber to the bus gets it while every game is played.

use std::{collections::BTreeMap, sync::Mutex};

use parlor::template::TEMPLATE;
use parlor_functions::{
    App,
    area::{Area, Areas},
    areas::BuiltIn,
};
use parlor_platform::{Function, Handler};
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use crate::{
    app::TestApp,
    memory::game::{END, Game, hours},
    people::invite,
    play::table::{FOUR, Table},
    pools::office::Office,
    squares::pool::{GAME, HOLD, Pool, enter, index_of},
    sudoku::table::{open_lobby, private, versus_bot},
};

type Samples = BTreeMap<String, Value>;

const SUBSCRIBER: &str = "
Resources:
  SubscriberFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildProperties: {Binary: subscriber}}
    Properties:
      Timeout: 10
      Events:
        All: {Type: EventBridgeRule, Properties: {EventBusName: !Ref Bus, Pattern: {source: [parlor]}}}
";
const AREA: Area = Area::EMPTY.functions(&[Function {
    name: "subscriber",
    handler: Handler::Event(|_, event| {
        let heading = format!("event {} gives", event.detail_type);
        merge(HEARD.lock().unwrap().entry(heading).or_default(), event.detail);
        Box::pin(async { Ok(()) })
    }),
}]);

static HEARD: Mutex<Samples> = Mutex::new(Samples::new());

struct WithSubscriber;

impl Areas for WithSubscriber {
    const ALL: &'static [Area] = &{
        let mut all = [AREA; BuiltIn::ALL.len() + 1];
        all.split_at_mut(BuiltIn::ALL.len()).0.copy_from_slice(BuiltIn::ALL);
        all
    };
}

/// By heading. The games are played once for all tests.
pub async fn events() -> Samples {
    static PLAYED: OnceCell<()> = OnceCell::const_new();
    PLAYED.get_or_init(play_every_game).await;
    HEARD.lock().unwrap().clone()
}

/// Gives `sample` each field that it lacks, so that it shows all that events of its type may have.
fn merge(sample: &mut Value, other: Value) {
    match other {
        Value::Object(fields) => {
            for (name, value) in fields {
                merge(&mut sample[name], value);
            }
        }
        Value::Array(items) => {
            if sample.is_null() {
                *sample = json!([null]);
            }
            for item in items {
                merge(&mut sample[0], item);
            }
        }
        _ if sample.is_null() => *sample = other,
        _ => {}
    }
}

async fn play_every_game() {
    let template = TEMPLATE.replace("\nResources:\n", SUBSCRIBER);
    let app = TestApp::of(App::new::<WithSubscriber>(&template), |_| ()).await;
    sudoku(&app).await;
    four_in_a_row(&app).await;
    office_pools(&app).await;
    memory_flip(&app).await;
    let squares = Pool::on(app).await;
    boards(&squares).await;
    squares.drain().await;
}

async fn sudoku(app: &TestApp) {
    let (ann, bo) = private(app).await;
    ann.send("resign").await.ok();
    bo.send("rematch").await.ok();
    invite(&ann.player, &bo.player, &open_lobby(&ann.player).await["matchCode"]).await.ok();
    let against_a_bot = versus_bot(&app.guest().await).await;
    against_a_bot.fill(1).await;
    against_a_bot.send("resign").await.ok();
    app.drain().await;
}

async fn four_in_a_row(app: &TestApp) {
    let ranked = Table::ranked([app.guest().await, app.guest().await], FOUR, Value::Null).await;
    ranked.let_seat_0_win().await;
    ranked.post(0, "rematch").await.ok();

    let slow = json!({"clock": {"perTurnSeconds": 3600}});
    let friendly = Table::of(&app.guests(2).await, FOUR, slow).await;
    friendly.drop_discs(&[0, 1]).await;
    let suspension = format!("/api/admin/users/{}/suspension", friendly.players[0].uid);
    app.operator().put(&suspension, json!({"reason": "Cheating"})).await.ok();

    let against_a_bot = Table::of(&app.guests(1).await, FOUR, json!({"bots": 1})).await;
    against_a_bot.post(0, "resign").await.ok();
    app.drain().await;
}

async fn office_pools(app: &TestApp) {
    let scored = Office::open(app, json!({})).await;
    scored.friend(app, "Ann", 0..40).await;
    scored.friend(app, "Bo", 40..81).await;
    scored.post(&scored.host, "release", json!({"indexes": [80]})).await.ok();
    scored.draw().await;
    scored.end_on(&[0]).await;
    scored.end_on(&[40]).await;

    let cancelled = Office::open(app, json!({})).await;
    cancelled.post(&cancelled.host, "cancel", json!({})).await.ok();
    app.drain().await;
}

async fn memory_flip(app: &TestApp) {
    let couple = Game::start(app, END).await;
    couple.take_turn([0, 1]).await;
    app.advance(hours(5)).await;
    couple.miss(5).await;
    app.drain().await;
    couple.first.delete("/api/couples/me").await.ok();
}

async fn boards(squares: &Pool) {
    let cancelled = squares.open(json!({})).await;
    let (ann, path) = (squares.player(200).await, format!("/api/admin/boards/{cancelled}"));
    enter(&ann, &cancelled, [0]).await.ok();
    squares.admin.post(&format!("{path}/void"), json!({"uid": ann.uid})).await.ok();
    enter(&ann, &cancelled, [1]).await.ok();
    squares.admin.post(&format!("{path}/cancel"), json!({})).await.ok();

    let paid = squares.open(json!({})).await;
    squares.sell_out(&paid, 2).await;
    squares.drain().await;
    squares.score("live", &[7], &[0]).await;
    squares.advance(HOLD).await;

    let board = squares.board(&paid).await;
    let owner = |home: u32| index_of(&board, &format!("0{home}")) % 2;
    let corrected = (0..10).find(|&home| owner(home) != owner(7)).unwrap();
    squares.score("live", &[corrected], &[0]).await;
    let remedy = json!({"pay": true, "takeBack": true});
    squares.admin.post(&format!("/api/admin/games/{GAME}/resolve"), remedy).await.ok();
}
