//! Eventually consistent reads of a table, answered by a replica that is one write behind.

use std::time::Duration;

use serde_json::Value;

use super::{
    caller::Caller,
    operation::{Operation, item_id},
};
use crate::template::listed;

/// How long a replica may lag by chance. An arranged fault has no such limit.
const LONGEST_LAG: Duration = Duration::from_secs(2);

impl Caller {
    /// Puts earlier versions in place of the items in `answer`. A read by key also finds an item
    /// that has been deleted since.
    pub(super) fn make_stale(&self, operation: &Operation, answer: &mut Value) {
        for access in operation.accesses().iter().filter(|it| it.is_eventually_consistent()) {
            let earlier = |key: &Value, now: Option<&Value>| self.earlier(access.table, key, now);
            match operation.name.as_str() {
                "GetItem" => {
                    let item = earlier(access.key(), answer.get("Item"));
                    answer["Item"] = item.unwrap_or_default();
                }
                "BatchGetItem" => {
                    let unprocessed = &answer["UnprocessedKeys"][access.table]["Keys"];
                    let found = &answer["Responses"][access.table];
                    let is_read = |key: &&Value| listed(unprocessed).all(|it| it != *key);
                    let items = listed(&access.details["Keys"]).filter(is_read).filter_map(|key| {
                        let is_it = |it: &&Value| it["pk"] == key["pk"] && it["sk"] == key["sk"];
                        earlier(key, listed(found).find(is_it))
                    });
                    answer["Responses"][access.table] = items.collect();
                }
                _ => {
                    let items = listed(&answer["Items"]);
                    let items: Vec<_> = items.filter_map(|it| earlier(it, Some(it))).collect();
                    answer["Count"] = items.len().into();
                    answer["Items"] = items.into();
                }
            }
        }
    }

    /// An arranged fault always shows: where no earlier version is remembered, there is no item yet.
    fn earlier(&self, table: &str, key: &Value, now: Option<&Value>) -> Option<Value> {
        let by_chance = self.services.faults.are_enabled();
        match self.services.fault_state.last_write(&item_id(table, key)) {
            Some(write) if !by_chance || write.at.elapsed() < LONGEST_LAG => {
                Some(write.before).filter(|item| !item.is_null())
            }
            _ => now.filter(|_| by_chance).cloned(),
        }
    }
}
