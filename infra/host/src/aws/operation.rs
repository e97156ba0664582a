//! What a DynamoDB request touches.

use serde_json::Value;

/// A DynamoDB request, as it came over the wire.
#[derive(Clone)]
pub(super) struct Operation {
    pub name: String,
    pub request: Value,
}

/// The part of a request that concerns one table or item.
pub(super) struct Access<'a> {
    /// As IAM names it.
    pub action: &'a str,
    pub table: &'a str,
    pub details: &'a Value,
}

impl Operation {
    pub(super) fn writes(&self) -> bool {
        matches!(self.name.as_str(), "PutItem" | "DeleteItem" | "TransactWriteItems")
    }

    pub(super) fn reads_by_key(&self) -> bool {
        matches!(self.name.as_str(), "GetItem" | "BatchGetItem")
    }

    pub(super) fn accesses(&self) -> Vec<Access<'_>> {
        fn on_named_table<'a>(action: &'a str, details: &'a Value) -> Access<'a> {
            Access { action, table: details["TableName"].as_str().unwrap_or_default(), details }
        }
        if let Some(parts) = self.request["TransactItems"].as_array() {
            let parts = parts.iter().filter_map(Value::as_object).flatten();
            let action = |kind: &str| match kind {
                "Put" => "PutItem",
                "Delete" => "DeleteItem",
                "Update" => "UpdateItem",
                _ => "ConditionCheckItem",
            };
            parts.map(|(kind, details)| on_named_table(action(kind), details)).collect()
        } else if let Some(tables) = self.request["RequestItems"].as_object() {
            tables
                .iter()
                .map(|(table, details)| Access { action: &self.name, table, details })
                .collect()
        } else {
            vec![on_named_table(&self.name, &self.request)]
        }
    }
}

impl Access<'_> {
    /// The resource that a policy must name, in the form that the template resolves to here.
    pub(super) fn resource(&self) -> String {
        match self.details["IndexName"].as_str() {
            Some(index) => format!("{}.Arn/index/{index}", self.table),
            None => format!("{}.Arn", self.table),
        }
    }

    /// The key of the item that is written or read, or the item itself.
    pub(super) fn key(&self) -> &Value {
        self.details.get("Item").unwrap_or(&self.details["Key"])
    }

    pub(super) fn item_id(&self) -> String {
        item_id(self.table, self.key())
    }

    pub(super) fn changes_its_item(&self) -> bool {
        matches!(self.action, "PutItem" | "DeleteItem" | "UpdateItem")
    }

    pub(super) fn is_eventually_consistent(&self) -> bool {
        self.details["ConsistentRead"] != true
    }

    /// What the write costs when its condition fails, taking the item there to be the size of the one sent.
    pub(super) fn units_when_refused(&self) -> f64 {
        let item = serde_json::from_value::<dynoxide::Item>(self.details["Item"].clone())
            .unwrap_or_default();
        dynoxide::types::write_capacity_units(dynoxide::types::item_size(&item)).max(1.0)
    }
}

/// Tells one item from another.
pub(super) fn item_id(table: &str, key: &Value) -> String {
    format!("{table} {} {}", key["pk"], key["sk"])
}
