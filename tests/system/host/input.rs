//! Bad and unusual input, sent to every route that the OpenAPI document lists.

use parlor::client::{Client, Method, Reply};
use serde_json::{Value, json};

use crate::app::TestApp;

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
            .map(|part| if part.starts_with('{') { id } else { part })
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

#[tokio::test]
async fn an_absurd_id_is_refused_on_every_route() {
    let app = TestApp::start().await;
    let ids = ["a%23b", "a%2Fb", "%00", "%FF", &"x".repeat(3000), &"%F0%9F%8E%B2".repeat(600)];

    for route in routes(&app).await.iter().filter(|route| route.path.contains('{')) {
        // An outside issuer's uid may hold any printable character.
        let ids = if route.method == Method::PUT && route.path == "/api/admin/users/{uid}" {
            &ids[2..]
        } else {
            &ids[..]
        };
        for id in ids {
            route.refuses(&route.send(id, "", "{}").await);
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
        let id = if route.path.contains("leaderboards") { "overall" } else { &user.uid };
        assert_eq!(route.send(id, "?cursor=&unknown=1", "").await.status, 200, "{}", route.path);
        for cursor in ["%25", "e30", "eyJwayI6IiIsInNrIjoiIn0", &"A".repeat(3000)] {
            let reply = route.send(id, &format!("?cursor={cursor}"), "").await;
            assert!(route.refuses(&reply).contains("cursor"), "{}", route.path);
        }
        for limit in ["0", "-1", "101", "2.5", "many", "99999999999999999999"]
            .iter()
            .filter(|_| route.takes("limit"))
        {
            let reply = route.send(id, &format!("?limit={limit}"), "").await;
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
