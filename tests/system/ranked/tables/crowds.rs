//! Many who search for tables of four at once, while calls fail and functions are killed.

use std::collections::{BTreeMap, BTreeSet};

use futures::future::join_all;
use parlor::host::Fault;

use super::*;
use crate::play::table::listed;

/// Everyone who has no table asks once in each. A crowd that needs more is in a livelock.
const MOST_ROUNDS: usize = 8;

async fn assert_all_are_seated_once(seed: u64, size: usize, request: Value) {
    let app = race::with_faults(Some(seed)).await;
    app.faults().enable(false);
    let players = app.guests(size).await;
    app.faults().enable(true);

    let mut tables = BTreeMap::<String, Vec<&Player>>::new();
    let mut waiting = Vec::from_iter(&players);
    for _ in 0..MOST_ROUNDS {
        let searches = waiting.drain(..).map(async |player| {
            let client = player.retrying();
            (player, client.post(&format!("/api/play/{RACE}/queue"), request.clone()).await)
        });
        for (player, reply) in join_all(searches).await {
            assert!(reply.status == 200 || reply.is_retryable(), "{}", reply.body);
            match reply.body["matchId"].as_str() {
                Some(id) => tables.entry(id.to_owned()).or_default().push(player),
                None => waiting.push(player),
            }
        }
    }
    app.faults().enable(false);

    assert_eq!((waiting.len(), tables.len()), (0, size / 4));
    for (id, table) in tables {
        let view = Table::at(RACE, &json!(id), vec![table[0].clone()]).view(0).await;
        let told: BTreeSet<_> = table.iter().map(|player| player.uid.clone()).collect();
        assert_eq!((told.len(), &told), (4, &BTreeSet::from_iter(uids(&view))));
        for player in table {
            assert_eq!(listed(player, RACE, "").await, [id.as_str()]);
        }
    }
    assert!(app.meter().faults_by_kind.contains_key(&Fault::CutOff));
}

#[tokio::test(flavor = "multi_thread")]
async fn two_hundred_searchers_make_fifty_tables() {
    assert_all_are_seated_once(1, 200, people_only(4)).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn forty_calls_that_wait_make_ten_tables() {
    assert_all_are_seated_once(2, 40, with(people_only(4), json!({"hold": true}))).await;
}
