//! Who may call what.

use std::collections::BTreeSet;

use parlor::{
    client::{Client, Method, Reply},
    host::Role::{self, Admin, Cashier, Support},
};
use serde_json::{Value, json};

use super::{column, logged, support, user};
use crate::app::TestApp;

const EVERYONE: &[Role] = &[Admin, Support, Cashier];
const STAFF: &[Role] = &[Admin, Support];
const ADMIN: &[Role] = &[Admin];

/// Every route that takes an operator's token, and the roles that may call it.
const ROUTES: &[(&str, &[Role])] = &[
    ("GET /api/admin/me", EVERYONE),
    ("GET /api/admin/users/{uid}", EVERYONE),
    ("GET /api/admin/users/{uid}/transactions", EVERYONE),
    ("POST /api/admin/users/{uid}/adjustments", &[Admin, Cashier]),
    ("GET /api/admin/audit", STAFF),
    ("GET /api/admin/boards/{id}/entries", STAFF),
    ("GET /api/admin/games/{id}/dispute", STAFF),
    ("GET /api/admin/log", STAFF),
    ("GET /api/admin/matches/{id}", STAFF),
    ("POST /api/admin/matches/{id}/annul", STAFF),
    ("GET /api/admin/matches/{id}/ratings", STAFF),
    ("POST /api/admin/annulments", STAFF),
    ("POST /api/admin/annulments/preview", STAFF),
    ("GET /api/admin/play/{id}/replay", STAFF),
    ("GET /api/admin/play/{id}", STAFF),
    ("GET /api/admin/pools/{id}", STAFF),
    ("DELETE /api/admin/pools/{id}", STAFF),
    ("GET /api/admin/reports", STAFF),
    ("GET /api/admin/reports/{id}", STAFF),
    ("POST /api/admin/reports/{id}/close", STAFF),
    ("GET /api/admin/stats", STAFF),
    ("GET /api/admin/users", STAFF),
    ("GET /api/admin/users/{uid}/blocks", STAFF),
    ("GET /api/admin/users/{uid}/entries", STAFF),
    ("GET /api/admin/users/{uid}/export", STAFF),
    ("GET /api/admin/users/{uid}/matches", STAFF),
    ("GET /api/admin/users/{uid}/play/{game}", STAFF),
    ("GET /api/admin/users/{uid}/pools", STAFF),
    ("GET /api/admin/users/{uid}/puzzles", STAFF),
    ("GET /api/admin/users/{uid}/sessions", STAFF),
    ("POST /api/admin/users/{uid}/sign-out", STAFF),
    ("PUT /api/admin/users/{uid}/name", STAFF),
    ("POST /api/admin/users/{uid}/rating-adjustments", STAFF),
    ("PUT /api/admin/users/{uid}/suspension", STAFF),
    ("DELETE /api/admin/users/{uid}/suspension", STAFF),
    ("GET /api/games", STAFF),
    ("GET /api/games/{id}", STAFF),
    ("GET /api/games/{id}/boards", STAFF),
    ("GET /api/boards/{id}", STAFF),
    ("GET /api/boards/{id}/squares", STAFF),
    ("POST /api/boards/{id}/watch", STAFF),
    ("POST /api/sync/memory-flip/timeout-check", ADMIN),
    ("GET /api/admin/checks/{id}", ADMIN),
    ("POST /api/admin/checks/{id}", ADMIN),
    ("GET /api/admin/operators", ADMIN),
    ("DELETE /api/admin/operators/{name}", ADMIN),
    ("PUT /api/admin/users/{uid}", ADMIN),
    ("DELETE /api/admin/users/{uid}", ADMIN),
    ("PUT /api/admin/couples/{coupleId}", ADMIN),
    ("POST /api/admin/import/players", ADMIN),
    ("POST /api/admin/import/couples", ADMIN),
    ("POST /api/admin/games", ADMIN),
    ("PUT /api/admin/games/{id}/score", ADMIN),
    ("POST /api/admin/games/{id}/resolve", ADMIN),
    ("POST /api/admin/games/{id}/score/preview", ADMIN),
    ("POST /api/admin/games/{id}/resolve/preview", ADMIN),
    ("POST /api/admin/boards/{id}/cancel/preview", ADMIN),
    ("POST /api/admin/scoreboard", ADMIN),
    ("POST /api/admin/boards", ADMIN),
    ("POST /api/admin/boards/{id}/cancel", ADMIN),
    ("POST /api/admin/boards/{id}/void", ADMIN),
];

/// Every route of the OpenAPI document that needs a token.
fn guarded_routes() -> BTreeSet<String> {
    let document = json!(parlor_core::openapi::document::<parlor_functions::areas::BuiltIn>());
    let mut routes = BTreeSet::new();
    for (path, operations) in document["paths"].as_object().unwrap() {
        let guarded =
            operations.as_object().unwrap().iter().filter(|(_, it)| it["security"].is_null());
        routes.extend(guarded.map(|(method, _)| format!("{} {path}", method.to_uppercase())));
    }
    routes
}

/// Calls a route with `7` for each id, and an empty body.
async fn call(client: &Client, route: &str) -> Reply {
    let (method, path) = route.split_once(' ').unwrap();
    let path: Vec<_> =
        path.split('/').map(|it| if it.starts_with('{') { "7" } else { it }).collect();
    client.send(client.request(method.parse::<Method>().unwrap(), &path.join("/"))).await
}

#[tokio::test]
async fn each_role_can_call_its_own_routes_and_no_other_in_the_document() {
    let (app, routes) = (TestApp::start().await, guarded_routes());
    assert!(ROUTES.iter().all(|(route, _)| routes.contains(*route)));
    let named = |role: Role| (role, app.host.named_operator(&role.to_string(), role).unwrap());
    let callers = [named(Admin), named(Support), named(Cashier), (Admin, app.operator())];

    for route in &routes {
        let allowed = ROUTES.iter().find(|(listed, _)| listed == route).map(|(_, roles)| *roles);
        assert!(allowed.is_some() || !route.contains("/api/admin/"), "ROUTES lacks {route}");
        for (role, client) in &callers {
            let reply = call(client, route).await;
            if allowed.is_some_and(|roles| roles.contains(role)) {
                assert!(
                    matches!(reply.status, 200 | 400 | 404),
                    "{role}, {route}: {}",
                    reply.status
                );
            } else {
                assert_eq!(reply.status, 403, "{role}, {route}");
            }
        }
    }
}

#[tokio::test]
async fn no_operators_route_takes_a_players_token_or_a_revoked_one() {
    let app = TestApp::start().await;
    let (ann, ada) = (app.guest().await, app.host.named_operator("Ada", Admin).unwrap());
    app.operator().delete("/api/admin/operators/ADA").await.ok();

    for (route, _) in ROUTES {
        assert!(call(&ada, route).await.refused(401, "UNAUTHENTICATED").contains("revoked"));
        if route.contains("/api/admin/") {
            call(&ann, route).await.refused(403, "PERMISSION_DENIED");
        }
    }
}

#[tokio::test]
async fn an_admin_sees_who_has_come_and_revokes_a_name_for_good() {
    let app = TestApp::start().await;
    let (ada, sam) = (app.host.named_operator("ada", Admin).unwrap(), support(&app));
    let (till, ann) = (app.host.named_operator("till", Cashier).unwrap(), app.guest().await);
    let permissions = ["balances", "read", "moderate"];
    assert_eq!(
        sam.get("/api/admin/me").await.ok(),
        json!({"name": "sam", "role": "support", "permissions": permissions, "serverTime": app.now()})
    );
    till.post(&user(&ann, "/adjustments"), json!({"amountCents": 1, "reference": "r"})).await.ok();
    assert_eq!(column(&ada, "/api/admin/operators", "role").await, ["support", "cashier"]);

    let revoked = ada.delete("/api/admin/operators/sam?reason=left").await.ok();

    assert_eq!(ada.delete("/api/admin/operators/sam").await.ok(), revoked);
    assert_eq!(logged(&app, "sam").await, ["operator.revoke"]);
    let promoted = app.host.named_operator("Sam", Admin).unwrap();
    for client in [&sam, &promoted] {
        client.get("/api/admin/me").await.refused(401, "UNAUTHENTICATED");
    }
    for name in ["ada", "operator"] {
        ada.delete(&format!("/api/admin/operators/{name}"))
            .await
            .refused(400, "FAILED_PRECONDITION");
    }
}

/// Every release takes the audience `operator` for an admin's, whatever else the token says.
#[tokio::test]
async fn a_token_with_a_role_has_an_audience_of_its_own() {
    let app = TestApp::start().await;
    let claims = |client: Client| {
        jsonwebtoken::dangerous::insecure_decode::<Value>(client.token().unwrap()).unwrap().claims
    };

    assert_eq!(claims(app.operator())["aud"], "operator");
    for &role in EVERYONE {
        let claims = claims(app.host.named_operator("sam", role).unwrap());
        assert_eq!(claims["aud"], "named-operator");
        assert_eq!(claims["role"], role.to_string());
    }
}
