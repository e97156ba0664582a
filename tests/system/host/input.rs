//! Bad and unusual input, sent to every route that the OpenAPI document lists.

use parlor::client::{Client, Method, Reply, Socket};
use serde_json::{Value, json};

use crate::{
    app::TestApp,
    play::table::FOUR,
    pools::office::create,
    sessions::Device,
    squares::pool::{HOLD, Pool, enter},
    sudoku::table::{Chair, open_lobby, practise},
};

struct Route {
    method: Method,
    path: String,
    operation: Value,
    client: Client,
}

impl Route {
    async fn send(&self, id: &str, query: &str, body: impl Into<reqwest::Body>) -> Reply {
        let path: Vec<_> = self
            .path
            .split('/')
            .map(|part| match part {
                "{game}" => FOUR,
                "{seat}" => "1",
                _ if part.starts_with('{') => id,
                _ => part,
            })
            .collect();
        self.client
            .send(
                self.client
                    .request(self.method.clone(), &format!("{}{query}", path.join("/")))
                    .body(body),
            )
            .await
    }

    fn takes(&self, parameter: &str) -> bool {
        self.operation["parameters"]
            .as_array()
            .into_iter()
            .flatten()
            .any(|it| it["name"] == parameter)
    }

    /// Checks for a refusal in this route's envelope, and returns its message.
    #[track_caller]
    fn refuses<'a>(&self, reply: &'a Reply) -> &'a str {
        let what =
            format!("{} {} answered {} {}", self.method, self.path, reply.status, reply.body);
        assert!((400..500).contains(&reply.status) && reply.status != 401, "{what}");
        assert!(reply.code().is_some() && (1..500).contains(&reply.message().len()), "{what}");
        assert_eq!(reply.body["success"] == false, self.path.starts_with("/api/"), "{what}");
        reply.message()
    }
}

/// Every route but the pages, each with a token that opens it.
async fn routes(app: &TestApp) -> Vec<Route> {
    let (player, partner, operator) = (app.guest().await, app.guest().await, app.operator());
    let invite = partner.post("/api/couples/invite", json!({})).await.ok();
    player.post("/api/couples/join", json!({"code": invite["code"]})).await.ok();
    let mut routes = Vec::new();
    for (path, item) in
        app.anonymous().get("/openapi.json").await.ok()["paths"].as_object().unwrap()
    {
        for (method, operation) in item
            .as_object()
            .unwrap()
            .iter()
            .filter(|(_, operation)| operation["tags"][0] != "Pages")
        {
            let client = if path.starts_with("/api/admin") {
                operator.clone()
            } else {
                player.client.clone()
            };
            routes.push(Route {
                method: method.to_uppercase().parse().unwrap(),
                path: path.clone(),
                operation: operation.clone(),
                client,
            });
        }
    }
    assert!(routes.len() > 50);
    routes
}

#[tokio::test]
async fn a_broken_oversized_or_deeply_nested_body_is_refused_and_changes_nothing() {
    let app = TestApp::start().await;
    let routes = routes(&app).await;
    app.drain().await;
    let before = app.meter();

    for route in routes.iter().filter(|route| route.operation.get("requestBody").is_some()) {
        for body in [
            b"{\"a\": ".to_vec(),
            b"{'a': 1}".to_vec(),
            b"{\"a\": \"\xe9\"}".to_vec(),
            b"[".repeat(60_000),
        ] {
            let reply = route.send("x", "", body).await;
            route.refuses(&reply);
            assert_eq!(reply.status, 400, "{}", route.path);
        }
        let limit = if route.path.ends_with("scoreboard") { 4 << 20 } else { 128 << 10 };
        let reply = route.send("x", "", format!("{{}}{}", " ".repeat(limit))).await;
        assert!(route.refuses(&reply).contains("at most") && reply.status == 413, "{}", route.path);
    }

    assert_eq!(app.meter().since(&before).writes, 0);
}

/// An id and a body that a route accepts. With a body that it refuses, it would never look at the id.
async fn sound_request(app: &TestApp, route: &Route) -> (String, Value) {
    let game = json!({"homeTeam": "A", "awayTeam": "B", "startTime": "2041-01-01T00:00Z"});
    let (id, body) = match route.path.as_str() {
        "/api/admin/couples/{coupleId}" => {
            (json!("couple"), json!({"user1Id": "a", "user2Id": "b"}))
        }
        "/api/admin/games/{id}/score" | "/api/admin/games/{id}/score/preview" => {
            let mut game = route.client.post("/api/admin/games", game).await.ok();
            (game["gameId"].take(), json!({"status": "postponed"}))
        }
        "/api/admin/users/{uid}/adjustments" => {
            (json!(app.guest().await.uid), json!({"amountCents": 1, "reference": "r"}))
        }
        "/api/admin/users/{uid}/name" => {
            (json!(app.guest().await.uid), json!({"displayName": "A"}))
        }
        "/api/admin/users/{uid}/rating-adjustments" => {
            (json!(app.guest().await.uid), json!({"amount": 1, "reference": "r"}))
        }
        "/api/admin/users/{uid}/suspension" => {
            (json!(app.guest().await.uid), json!({"reason": "r"}))
        }
        "/api/admin/users/{uid}/sign-out" => (json!(app.guest().await.uid), json!({})),
        "/api/me/people/{uid}/invite" => {
            meet_someone(app, &route.client).await;
            let mut people = route.client.get("/api/me/people").await.ok();
            let lobby = route.client.post(&format!("/api/play/{FOUR}/matches"), json!({})).await;
            (people["items"][0]["uid"].take(), json!({"code": lobby.ok()["code"]}))
        }
        "/api/me/devices/{deviceId}" => (json!("phone"), json!({"token": "t"})),
        "/api/sudoku/matches/{id}/moves" => {
            let practice = route.client.post("/api/sudoku/practice", json!({"difficulty": "easy"}));
            let moves = json!({"moves": [{"row": 0, "col": 0, "value": 1}]});
            (practice.await.ok()["matchId"].take(), moves)
        }
        "/api/admin/games/{id}/resolve" => {
            let mut game = route.client.post("/api/admin/games", game).await.ok();
            (game["gameId"].take(), json!({}))
        }
        "/api/admin/games/{id}/resolve/preview" => (disputed_game(app).await, json!({})),
        "/api/admin/boards/{id}/void" => {
            let game = route.client.post("/api/admin/games", game).await.ok();
            let free = json!({
                "gameId": game["gameId"], "priceCents": 0, "prizeCents": 4, "guestsAllowed": true,
            });
            let id = route.client.post("/api/admin/boards", free).await.ok()["boardId"].take();
            let player = app.guest().await;
            enter(&player, id.as_str().unwrap(), [0]).await.ok();
            (id, json!({"uid": player.uid}))
        }
        "/api/sudoku/matches/{id}/report" => (meet_someone(app, &route.client).await, json!({})),
        "/api/admin/reports/{id}/close" => {
            let player = app.guest().await;
            let id = meet_someone(app, &player).await;
            let path = format!("/api/sudoku/matches/{}/report", id.as_str().unwrap());
            let mut report = player.post(&path, json!({})).await.ok();
            (report["reportId"].take(), json!({"outcome": "dismissed"}))
        }
        "/api/play/{id}/matches" => (json!(FOUR), json!({})),
        "/api/play/{id}/queue" => (json!(FOUR), json!({"waitSeconds": 0, "allowBot": false})),
        "/api/play/{game}/matches/{id}/actions" => {
            (four_in_a_row(app, &route.client).await, json!({"n": 0, "action": {"column": 0}}))
        }
        "/api/play/{game}/matches/{id}/start" | "/api/play/{game}/matches/{id}/seats/{seat}" => {
            let lobby = route.client.post(&format!("/api/play/{FOUR}/matches"), json!({})).await;
            (lobby.ok()["matchId"].take(), json!({"fillWithBots": true, "occupant": "bot"}))
        }
        "/api/play/{game}/matches/{id}/report" => {
            (four_in_a_row(app, &route.client).await, json!({}))
        }
        path if path.starts_with("/api/pools/") && route.operation.get("requestBody").is_some() => {
            let (code, ann) = (
                create(app, &route.client, json!({})).await.ok()["code"].take(),
                app.guest().await,
            );
            let squares = format!("/api/pools/{}/squares", code.as_str().unwrap());
            ann.post(&squares, json!({"indexes": [0]})).await.ok();
            (code, json!({"indexes": [1], "uid": ann.uid, "newName": "A", "status": "scheduled"}))
        }
        _ => (json!("sound"), json!({})),
    };
    (id.as_str().unwrap().to_owned(), body)
}

/// The id of a game whose first period was paid, and then corrected.
async fn disputed_game(app: &TestApp) -> Value {
    let operator = app.operator();
    let game = json!({"homeTeam": "A", "awayTeam": "B", "startTime": "2041-01-01T00:00Z"});
    let id = operator.post("/api/admin/games", game).await.ok()["gameId"].take();
    let board = operator.post("/api/admin/boards", json!({"gameId": id, "priceCents": 1}));
    let (board, player) = (board.await.ok(), app.guest().await);
    let deposit = json!({"amountCents": 100, "reference": "r"});
    operator.post(&format!("/api/admin/users/{}/adjustments", player.uid), deposit).await.ok();
    enter(&player, board["boardId"].as_str().unwrap(), 0..100).await.ok();
    for away in [3, 6] {
        let score = json!({"status": "live", "periodsCompleted": 1, "home": [7], "away": [away]});
        operator.put(&format!("/api/admin/games/{}/score", id.as_str().unwrap()), score).await.ok();
        app.advance(HOLD).await;
    }
    id
}

/// The id of a match that `player` hosts for a new guest.
async fn four_in_a_row(app: &TestApp, player: &Client) -> Value {
    let lobby = player.post(&format!("/api/play/{FOUR}/matches"), json!({})).await.ok();
    app.guest().await.post("/api/play/join", json!({"code": lobby["code"]})).await.ok()["matchId"]
        .take()
}

/// The id of a private match between `player` and a new guest.
async fn meet_someone(app: &TestApp, player: &Client) -> Value {
    let code = open_lobby(&app.guest().await).await["matchCode"].take();
    player.call("joinPrivateMatch", json!({"matchCode": code})).await.ok()["matchId"].take()
}

#[tokio::test]
async fn an_absurd_id_is_refused_on_every_route() {
    let app = TestApp::start().await;
    let ids = ["a%23b", "a%2Fb", "%00", "%FF", &"x".repeat(3000), &"%F0%9F%8E%B2".repeat(600)];

    for route in routes(&app).await.iter_mut().filter(|route| route.path.contains('{')) {
        if route.path.matches('{').count() == 1 {
            route.path = route.path.replace("{game}", "{id}");
        }
        // An id that is imported from another system may hold any printable character. So may a
        // check's, which is how it tries the decoding of paths.
        let imports = ["/api/admin/users/{uid}", "/api/admin/couples/{coupleId}"];
        let is_import = route.method == Method::PUT && imports.contains(&route.path.as_str());
        let is_check = route.path == "/api/admin/checks/{id}";
        let ids = if is_import || is_check { &ids[2..] } else { &ids[..] };
        let (sound_id, body) = sound_request(&app, route).await;
        let send = async |id: &str| route.send(id, "", body.to_string()).await;
        for id in ids {
            route.refuses(&send(id).await);
        }
        if route.operation.get("requestBody").is_some() {
            let reply = send(&sound_id).await;
            assert_eq!(reply.status, 200, "{} refuses {body} too: {}", route.path, reply.body);
        }
    }
}

/// The fields of a request's body or of its callable's `data`, as far down as they have names.
fn fields_of(schema: &Value, document: &Value, depth: u8) -> Vec<Vec<String>> {
    let named = schema["$ref"].as_str().and_then(|it| document.pointer(&it[1..]));
    let schema = named.unwrap_or(schema);
    let variants = ["oneOf", "allOf"].iter().filter_map(|it| schema[it].as_array()).flatten();
    let mut paths: Vec<_> = variants.flat_map(|it| fields_of(it, document, depth)).collect();
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        let inner = if depth > 0 { fields_of(field, document, depth - 1) } else { Vec::new() };
        paths.push(vec![name.clone()]);
        paths.extend(inner.into_iter().map(|path| [vec![name.clone()], path].concat()));
    }
    paths
}

#[tokio::test]
async fn no_refusal_quotes_more_than_a_short_piece_of_any_field_or_parameter() {
    let app = TestApp::start().await;
    let document = app.anonymous().get("/openapi.json").await.ok();
    let long = "q\u{7f} ".repeat(10_000);
    let values = [json!(long), json!([long]), json!({&long: long}), json!([{&long: 1}])];
    let mut refusals = 0;
    let mut check = |route: &Route, what: &str, reply: Reply| {
        let what = format!("{what} of {} {}: {}", route.method, route.path, reply.status);
        assert!(reply.status < 500, "{what}");
        let quoting = if reply.status == 200 { &reply.body["ignoredFields"] } else { &reply.body };
        assert!(quoting.to_string().len() < 700, "{what} {}", reply.message());
        refusals += usize::from(reply.status != 200);
    };

    for route in routes(&app).await {
        let schema = &route.operation["requestBody"]["content"]["application/json"]["schema"];
        let fields = fields_of(schema, &document, 2);
        let (id, sound) = sound_request(&app, &route).await;
        for path in fields.into_iter().chain([vec![long.clone()]]).filter(|_| !schema.is_null()) {
            for value in &values {
                let mut body = sound.clone();
                *path.iter().fold(&mut body, |body, name| &mut body[name]) = value.clone();
                check(
                    &route,
                    &format!("{:.40}", path.join(".")),
                    route.send(&id, "", body.to_string()).await,
                );
            }
        }
        let parameters = route.operation["parameters"].as_array().into_iter().flatten();
        for parameter in parameters.filter(|it| it["in"] != "header") {
            let (name, long) = (parameter["name"].as_str().unwrap(), "q%7F".repeat(2000));
            let reply = match parameter["in"] == "path" {
                true => route.send(&long[..4000], "", sound.to_string()).await,
                false => route.send(&id, &format!("?{name}={long}"), sound.to_string()).await,
            };
            check(&route, name, reply);
        }
    }

    assert!(refusals > 500, "{refusals}");
}

#[tokio::test]
async fn oversized_settings_are_refused_by_their_size_before_the_game_reads_them() {
    let app = TestApp::start().await;
    let ann = app.guest().await;

    for route in ["matches", "queue"] {
        for settings in [json!("x".repeat(2048)), json!({"unknown": vec![0; 50_000]})] {
            let reply =
                ann.post(&format!("/api/play/{FOUR}/{route}"), json!({"settings": settings})).await;
            assert_eq!(
                reply.refused(400, "INVALID_ARGUMENT"),
                "`settings` may take at most 2048 bytes."
            );
        }
    }
}

#[tokio::test]
async fn a_forged_cursor_or_a_wrong_limit_is_named_on_every_list() {
    let app = TestApp::start().await;
    let (operator, user) = (app.operator(), app.guest().await);
    let game = json!({"gameId": user.uid, "homeTeam": "A", "awayTeam": "B", "startTime": "2041-01-01T00:00Z"});
    operator.post("/api/admin/games", game).await.ok();
    let routes = routes(&app).await;
    let lists: Vec<_> = routes.iter().filter(|route| route.takes("cursor")).collect();
    assert!(lists.len() >= 10);

    for route in lists {
        let mut id = if route.path.contains("leaderboards") { "overall" } else { &user.uid };
        let finished;
        let link;
        if route.path.ends_with("/replay") {
            let player = if route.path.starts_with("/api/admin") { &user } else { &route.client };
            finished = four_in_a_row(&app, player).await;
            id = finished.as_str().unwrap();
            player.post(&format!("/api/play/{FOUR}/matches/{id}/resign"), json!({})).await.ok();
            if route.path.contains("/watch/") {
                let path = format!("/api/play/{FOUR}/matches/{id}/spectators");
                link = player.post(&path, json!({})).await.ok();
                id = link["code"].as_str().unwrap();
            }
        }
        // A search needs its `name`, and to the other lists that is an unknown parameter.
        let send = async |query: &str| route.send(id, &format!("?name=a&{query}"), "").await;
        assert_eq!(send("cursor=&unknown=1").await.status, 200, "{}", route.path);
        for cursor in ["%25", "e30", "eyJwayI6IiIsInNrIjoiIn0", &"A".repeat(3000)] {
            let reply = send(&format!("cursor={cursor}")).await;
            assert!(route.refuses(&reply).contains("cursor"), "{}", route.path);
        }
        for limit in ["0", "-1", "101", "2.5", "many", "99999999999999999999"]
            .iter()
            .filter(|_| route.takes("limit"))
        {
            let reply = send(&format!("limit={limit}")).await;
            assert!(route.refuses(&reply).contains("limit"), "{}", route.path);
        }
    }
}

#[tokio::test]
async fn every_route_that_is_not_public_needs_the_right_kind_of_token() {
    let app = TestApp::start().await;
    let player = app.guest().await;

    for route in
        routes(&app).await.into_iter().filter(|route| route.operation.get("security").is_none())
    {
        let route = Route { client: app.anonymous(), ..route };
        route.send("x", "", "{}").await.refused(401, "UNAUTHENTICATED");
        if route.path.starts_with("/api/admin") {
            Route { client: player.client.clone(), ..route }
                .send("x", "", "{}")
                .await
                .refused(403, "PERMISSION_DENIED");
        }
    }
}

#[tokio::test]
async fn a_body_is_read_as_windows_saves_it_under_any_content_type() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    let text = "\u{feff}{\r\n\t\"data\": {\"difficulty\": \" Hard \", \"displayName\": \"  Zoë 🎲 \", \"unknown\": [1]}\r\n}\r\n";
    let forms =
        [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()];

    for (body, content_type) in
        forms.into_iter().zip(["application/x-www-form-urlencoded", "text/plain"])
    {
        let lobby = ann
            .send(
                ann.request(Method::POST, "/createPrivateMatch")
                    .header("content-type", content_type)
                    .body(body),
            )
            .await
            .ok();

        let view = ann
            .get(&format!("/api/sudoku/matches/{}", lobby["matchId"].as_str().unwrap()))
            .await
            .ok();
        assert_eq!(
            (&view["difficulty"], &view["players"][0]["displayName"]),
            (&json!("hard"), &json!("Zoë 🎲"))
        );
    }
}

#[tokio::test]
async fn a_strange_host_header_or_a_huge_address_harms_nothing() {
    let app = TestApp::start().await;
    let ann = app.guest().await;

    for host in ["a b", "a:99999", "[", "a/b", "a;script-src", ""] {
        let ticket = ann
            .send(ann.request(Method::POST, "/api/realtime/ticket").header("host", host))
            .await
            .ok();
        assert!(
            ticket["url"].as_str().unwrap().starts_with(&app.host.url().replace("http", "ws")),
            "{host}"
        );
    }
    ann.get(&format!("/api/games/{}", "x".repeat(20_000))).await.refused(414, "INVALID_ARGUMENT");
    ann.get("/api/nothing").await.refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn a_deleted_players_token_opens_no_route_and_no_socket() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    let practice = practise(&ann).await;
    let ticket = ann.post("/api/realtime/ticket", json!({})).await.ok();
    ann.delete("/api/me").await.ok();

    let open = routes_open_to(&app, &ann, &practice).await;

    // Deleting is safe to repeat.
    assert_eq!(open, ["DELETE /api/me"]);
    assert!(Socket::connect(ticket["url"].as_str().unwrap()).await.is_err());
}

#[tokio::test]
async fn a_signed_out_token_opens_only_the_routes_of_play_that_is_under_way() {
    let app = Pool::start().await;
    app.open(json!({"boardId": "board"})).await;
    let ann = Device::guest(&app).await;
    let practice = practise(&ann).await;
    ann.sign_out(&ann).await.ok();

    let mut open = routes_open_to(&app, &ann, &practice).await;

    // Of these, a report looks at the session once it has found someone to report.
    let in_a_match = [
        "{id}",
        "actions",
        "moves",
        "claim",
        "here",
        "resign",
        "return",
        "leave-lobby",
        "replay",
        "report",
    ];
    open.retain(|route| {
        !(route.contains("/matches/{id}") && in_a_match.iter().any(|end| route.ends_with(end)))
    });
    let others = [
        "DELETE /api/play/{game}/matches/{id}/rematch",
        "DELETE /api/sudoku/matches/{id}/rematch",
        "POST /api/sync/memory-flip/timeout-check",
        "POST /updateElo",
    ];
    assert_eq!(open, others);
}

/// The routes that take a player's token, and do not answer this one with 401.
async fn routes_open_to(app: &TestApp, player: &Client, practice: &Chair) -> Vec<String> {
    let data = json!({
        "difficulty": "easy", "matchCode": "AAAAAA", "matchId": practice.id, "code": "AAAAAA",
        "boardId": "board", "selectedSquareIndexes": [1], "displayName": "Ann", "idToken": "token",
        "moves": [practice.answers[0]], "puzzleId": "puzzle_2040-01-02", "cardId": "card_0",
        "card1Id": "card_0", "card2Id": "card_1", "token": "t", "muted": [],
        "n": 0, "action": {"column": 0}, "name": "Ann", "indexes": [1], "status": "scheduled",
        "newName": "Bo", "occupant": "me",
    });

    let mut open = Vec::new();
    for mut route in routes(app).await {
        if route.operation.get("security").is_some() || route.path.starts_with("/api/admin") {
            continue;
        }
        route.client = player.clone();
        let mut body =
            if route.path.starts_with("/api/") { data.clone() } else { json!({"data": data}) };
        if route.path.ends_with("/mute") {
            body["muted"] = true.into();
        }
        let id = if route.path.contains("puzzleId") { "puzzle_2040-01-02" } else { &practice.id };
        let reply = route.send(id, "", body.to_string()).await;
        if reply.status != 401 {
            open.push(format!("{} {}", route.method, route.path));
        }
    }
    open
}
