//! What the functions that every app has need. An area's share in them follows from what it declares.

use parlor_platform::{probe::Probe, store::Table};

use crate::{
    area::Area,
    deployment::{Deployment, Index},
    tables::{PLAY, PLAYERS, WALLETS},
};

const SOCKET_URL: &str =
    "!Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live";

/// All that an app with these areas needs.
pub(crate) fn deployment_of(areas: &[Area]) -> Deployment {
    let mut stack = Deployment::default();
    stack.table(PLAYERS, &[Index::Due, Index::Lookup]);
    stack.ledger_table(WALLETS);
    for declare in areas.iter().filter_map(|area| area.deployment) {
        declare(&mut stack);
    }
    for_players(&mut stack);
    for_accounts(&mut stack, areas);
    for_operators(&mut stack, areas);
    for_events(&mut stack);
    stack
}

/// Those of `tables` that an area has declared. One that was written by hand is granted by hand.
fn declared(stack: &Deployment, tables: impl Iterator<Item = Table>) -> Vec<Table> {
    tables.filter(|&table| stack.has(table)).collect()
}

/// The tables that hold the items of the areas that are chosen.
fn tables_of(stack: &Deployment, areas: &[Area], is_chosen: fn(&&Area) -> bool) -> Vec<Table> {
    declared(stack, areas.iter().filter(is_chosen).flat_map(|it| it.kinds).map(|kind| kind.table))
}

fn for_players(stack: &mut Deployment) {
    stack
        .function("players")
        .does("Sign-in, profile, saved documents, wallet, leaderboards, inbox and devices")
        .setting("SOCKET_URL", SOCKET_URL)
        .commits(&[PLAYERS])
        .reads(&[WALLETS])
        .queries(Index::Lookup, &[PLAYERS]);
    stack.include(include_str!("passkeys/template.yaml"));
    stack
        .function("sessions")
        .does("Sessions, device codes and passkeys")
        .memory(256, "A player waits while it checks a passkey's signature.")
        .setting("PASSKEY_ORIGINS", "!Ref PasskeyOrigins")
        .setting("ANDROID_CERT_FINGERPRINTS", "!Ref AndroidCertFingerprints")
        .commits(&[PLAYERS])
        .closes_sockets();
    stack
        .function("realtime")
        .does("WebSocket connect, ping and disconnect")
        .commits(&[PLAYERS])
        .pushes();
    stack
        .function("web")
        .does("The browser app, invite pages, app-link files and the OpenAPI document")
        .setting("SOCKET_URL", SOCKET_URL)
        .setting("PASSKEY_ORIGINS", "!Ref PasskeyOrigins")
        .setting("APPLE_APP_IDS", "!Ref AppleAppIds")
        .setting("ANDROID_PACKAGE", "!Ref AndroidPackage")
        .setting("ANDROID_CERT_FINGERPRINTS", "!Ref AndroidCertFingerprints")
        // SAM turns only a greedy parameter called proxy into a wildcard in the invoke permission.
        .route("GET", "/app/{proxy+}")
        .route("GET", "/{proxy+}");
}

fn for_accounts(stack: &mut Deployment, areas: &[Area]) {
    let exported = tables_of(stack, areas, |_| true);
    let erased = tables_of(stack, areas, |area| area.personal_data.forget.is_some());
    let counted = tables_of(stack, areas, |area| !area.statistics.is_empty());
    stack
        .function("account")
        .does("Export, deletion, and people to invite or block, across all areas")
        .seconds(29)
        .memory(512, "An export reads every list that a player has.")
        .commits(&erased)
        .reads(&exported)
        .pushes();
    stack
        .function("finish-deletions")
        .does("Finishes deletions and moderation that were cut off, ends suspensions, and adds up the statistics")
        .every(5)
        // Only to know whether phone push is on. Its role cannot read the secret.
        .setting("FCM_CREDENTIALS", "!Ref FcmCredentialsArn")
        .commits(&erased)
        .reads(&counted)
        .queries(Index::Due, &[PLAYERS])
        .queries(Index::Lookup, &counted);
}

fn for_operators(stack: &mut Deployment, areas: &[Area]) {
    let moderated = tables_of(stack, areas, |area| {
        let data = &area.personal_data;
        area.ladder.is_some() || data.on_rename.is_some() || data.on_suspension.is_some()
    });
    let reviewed = tables_of(stack, areas, |area| {
        area.operator_routes.is_some() || !area.statistics.is_empty()
    });
    // To find the matches that ended on time, until a backfill has indexed them.
    let ladders = areas.iter().filter(|area| area.ladder.is_some());
    let unindexed = declared(stack, ladders.flat_map(|it| it.backfills).map(|it| it.table));
    stack
        .function("operator")
        .does("Operators, the log, statistics, and finding, reviewing and moderating players")
        .seconds(29)
        .commits(&[PLAYERS])
        .commits(&moderated)
        .reads(&reviewed)
        .queries(Index::Lookup, &reviewed)
        .scans(&unindexed)
        .pushes()
        // The rest is for `parlor check`.
        .publishes()
        .setting("SOCKET_URL", SOCKET_URL)
        .setting("CORS_ORIGINS", "!Ref CorsOrigins")
        .setting("ALARM_TOPIC", "!Ref Alarms")
        .setting("HAS_PHONE_PUSH", r#"!If [HasPhonePush, "true", ""]"#)
        .may("sns:GetTopicAttributes", "!Ref Alarms");
    stack
        .function("wallet")
        .does("The operator's adjustments of balances")
        .seconds(29)
        .commits(&[PLAYERS, WALLETS]);
    stack
        .function("import")
        .does("Imports players in bulk, with their wallets and documents")
        .seconds(29)
        .memory(256, "It takes 250 players at a time.")
        .commits(&[PLAYERS, WALLETS]);

    let audited = declared(stack, areas.iter().flat_map(|it| it.checks).map(|it| it.table));
    stack
        .function("audit")
        .does("The operator's read-only check of the books")
        .seconds(29)
        .reads(&[PLAYERS])
        .reads(&audited)
        .scans(&audited);
    let walked = declared(stack, areas.iter().flat_map(|it| it.backfills).map(|it| it.table));
    stack
        .function("backfill")
        .does("Brings the items of earlier releases up to date, once")
        .every(5)
        .seconds(290)
        .commits(&walked)
        .scans(&walked);
}

fn for_events(stack: &mut Deployment) {
    stack
        .function("relay")
        .does("Turns committed changes into events on the bus")
        .seconds(30)
        .publishes();
    stack.relay(
        WALLETS,
        &[r#"{"eventName": ["INSERT"], "dynamodb": {"NewImage": {"kind": {"S": ["line"]}}}}"#],
    );
    stack.relay(PLAY, &[r#"{"dynamodb": {"NewImage": {"kind": {"S": ["check"]}}}}"#]);

    stack.relay(
        PLAYERS,
        &[r#"{"eventName": ["INSERT"], "dynamodb": {"NewImage": {"kind": {"S": ["wayInAdded"]}}}}"#],
    );

    stack.notify(&["account.way_in_added"]);
    stack.notify(&["wallet.changed", "wallet.adjusted", Probe::DETAIL_TYPE]);
    stack
        .function("notify")
        .does("Files events in inboxes, and pushes them and what they changed")
        .seconds(30)
        .memory("!Ref HeavyMemorySize", "One event can concern a hundred players.")
        .keeps_failures()
        .commits(&[PLAYERS]);
    stack
        .function("phone-push")
        .does("Rings phones through Firebase Cloud Messaging, and tries again what failed")
        .only_if("HasPhonePush")
        .every(1)
        // Every event, since the areas say which ones ring. One that rings nobody reads nothing.
        .subscribes("News", &[])
        .keeps_failures()
        .setting("FCM_CREDENTIALS", "!Ref FcmCredentialsArn")
        .setting("FCM_URL", "!Ref FcmUrl")
        .commits(&[PLAYERS])
        .queries(Index::Due, &[PLAYERS])
        .may("secretsmanager:GetSecretValue", "!Ref FcmCredentialsArn");
    stack.chart(
        "Phone pushes",
        &["PhonePushes", "PhoneDeviceFailures", "PhoneTokensDropped", "PhonePushFailures"],
    );
}
