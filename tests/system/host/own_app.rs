//! The host with an app of someone else's, made through public items alone: a game that counts
//! the visits from each address.

use axum::{Json, routing::post};
use parlor::{
    client::{Client, Method},
    host::{Fault, Host, Options},
    template::TEMPLATE,
};
use parlor_functions::{
    App,
    area::{Area, Areas, PersonalData, Switch},
    areas::BuiltIn,
    tables,
};
use parlor_platform::{
    Context, Function, Handler, Result, Unit,
    http::Routes,
    store::{Key, Kind, Record, Table},
};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tempfile::TempDir;

const VISITS: &str = "/api/visits";
const SWITCH: Switch = Switch { id: "visits", title: "Visits" };
const FUNCTION: &str = "
Resources:
  VisitsFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildProperties: {Binary: visits}}
    Properties:
      Timeout: 10
      Environment: {Variables: {PLAYERS_TABLE: !Ref PlayersTable, MEMORY_TABLE: !Ref MemoryTable}}
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt MemoryTable.Arn]
      Events:
        Visit: {Type: HttpApi, Properties: {Method: POST, Path: /api/visits}}
        Counts: {Type: HttpApi, Properties: {Method: GET, Path: /api/visits}}
        Forget: {Type: HttpApi, Properties: {Method: DELETE, Path: /api/visits}}
        Misplace: {Type: HttpApi, Properties: {Method: PUT, Path: /api/visits}}
";
const AREA: Area = Area::storing(&[Kind::of::<Visitor>()], PersonalData::NONE)
    .game(SWITCH)
    .functions(&[Function { name: "visits", handler: Handler::Http(routes) }]);

struct Visits;

impl Areas for Visits {
    const ALL: &'static [Area] = &[AREA];
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Visitor {
    address: String,
    visits: u32,
}

impl Record for Visitor {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "visitor";

    fn key(&self) -> Key {
        Key::new("visitors", &self.address)
    }
}

/// The same kind, in a table for which the area has not declared it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Misplaced(Visitor);

impl Record for Misplaced {
    const TABLE: Table = tables::MEMORY;
    const KIND: &'static str = Visitor::KIND;

    fn key(&self) -> Key {
        self.0.key()
    }
}

fn routes() -> Routes {
    Routes::new().route(VISITS, post(visit).get(counts).delete(forget).put(misplace))
}

fn newcomer(ctx: &Context) -> Visitor {
    Visitor { address: ctx.source_address().unwrap().to_string(), visits: 0 }
}

async fn visit(ctx: Context) -> Result<Json<Visitor>> {
    SWITCH.require_on(&ctx)?;
    let visitor = ctx.commit(async |tx| {
        let mut visitor = tx.load(newcomer(&ctx).key()).await?.unwrap_or(newcomer(&ctx));
        visitor.visits += 1;
        tx.put(&visitor).map(|()| visitor)
    });
    let visitor = visitor.await?;
    ctx.metric("Visits", visitor.visits.into(), Unit::Count);
    Ok(Json(visitor))
}

/// The count by key and by query, read consistently and then eventually consistently.
async fn counts(ctx: Context) -> Result<Json<[Option<u32>; 4]>> {
    let (keys, query) = (|| [newcomer(&ctx).key()], || ctx.query::<Visitor>("visitors"));
    let found: [Vec<Visitor>; 4] = [
        ctx.get_many(keys()).await?,
        query().all().await?,
        ctx.get_many_eventually_consistent(keys()).await?,
        query().eventually_consistent().all().await?,
    ];
    Ok(Json(found.map(|found| found.first().map(|visitor| visitor.visits))))
}

async fn forget(ctx: Context) -> Result<()> {
    ctx.delete_all::<Visitor>("visitors").await
}

async fn misplace(ctx: Context) -> Result<()> {
    save_misplaced(&ctx, Misplaced(newcomer(&ctx))).await
}

async fn save_misplaced(ctx: &Context, item: Misplaced) -> Result<()> {
    ctx.create(&item).await.map(drop)
}

async fn start(games: &str) -> anyhow::Result<(Host, Client, TempDir)> {
    let app = App::new::<(BuiltIn, Visits)>(&TEMPLATE.replacen("\nResources:\n", FUNCTION, 1));
    let (folder, parameters) = (tempfile::tempdir()?, vec![("Games".into(), games.into())]);
    let host = Host::start_app(&app, Options { parameters, ..Options::new(folder.path()) }).await?;
    let client = Client::new(host.url())?;
    Ok((host, client, folder))
}

#[tokio::test]
async fn its_own_area_runs_beside_the_others() {
    let (host, client, _folder) = start("all").await.unwrap();

    for visits in 1..=2 {
        assert_eq!(client.post(VISITS, json!({})).await.ok()["visits"], visits);
    }

    assert_eq!(host.metrics("Visits"), [1.0, 2.0]);
    client.guest(None).await.unwrap().1.get("/api/me").await.ok();
}

#[tokio::test]
async fn games_may_name_its_game_and_none_that_it_lacks() {
    let (_host, client, _folder) = start("sudoku, visits").await.unwrap();
    client.post(VISITS, json!({})).await.ok();
    let (_host, client, _folder) = start("none").await.unwrap();
    client.post(VISITS, json!({})).await.refused(400, "GAME_SWITCHED_OFF");

    for (games, word) in
        [("visits,chess", "chess"), ("Sudoku", "Sudoku"), ("", ""), ("all,none", "all")]
    {
        let refusal = start(games).await.err().expect("the host started").to_string();
        assert!(refusal.starts_with(&format!("the parameter Games names {word:?}")), "{refusal}");
        assert!(refusal.ends_with("visits, four-in-a-row, goofspiel, spades"), "{refusal}");
    }
}

#[tokio::test]
async fn a_function_cannot_write_a_kind_that_no_area_declares_for_that_table() {
    let (host, client, _folder) = start("all").await.unwrap();
    let item = Misplaced(Visitor { address: "127.0.0.1".to_owned(), visits: 0 });

    client.put(VISITS, json!({})).await.refused(500, "INTERNAL");

    assert!(host.context().get::<Misplaced>(item.key()).await.unwrap().is_none());
    save_misplaced(&host.context(), item).await.expect("a test has no role, and may");
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux has every 127.x.y.z")]
async fn a_handler_gets_the_peers_address_whatever_the_headers_say() {
    let (host, _, _folder) = start("all").await.unwrap();
    let client = Client::from_address(host.url(), [127, 0, 0, 7]).unwrap();
    let request = (client.request(Method::POST, VISITS).header("x-forwarded-for", "127.0.0.8"))
        .header("forwarded", "for=127.0.0.8");

    assert_eq!(client.send(request).await.ok()["address"], "127.0.0.7");
}

#[tokio::test]
async fn a_stale_read_is_one_write_behind_the_first_time_that_it_is_made() {
    let (host, client, _folder) = start("all").await.unwrap();
    host.faults().arrange(Fault::StaleIndex, "visits", 0, u32::MAX);

    for _ in 0..2 {
        client.post(VISITS, json!({})).await.ok();
    }
    assert_eq!(client.get(VISITS).await.ok(), json!([2, 2, 1, 1]));
    client.delete(VISITS).await.ok();
    assert_eq!(client.get(VISITS).await.ok(), json!([null, null, 2, null]));
    client.post(VISITS, json!({})).await.ok();
    assert_eq!(client.get(VISITS).await.ok(), json!([1, 1, null, null]));
}
