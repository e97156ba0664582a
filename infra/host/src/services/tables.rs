//! Brings a table up to what the template declares, as a deployment does.

use anyhow::Result;
use dynoxide::Database;
use serde_json::{Value, from_value, json, to_value};

use crate::template::{TableSpec, listed};

pub(super) fn deploy(dynamodb: &Database, table: &TableSpec) -> Result<()> {
    if dynamodb.list_tables(Default::default())?.table_names.contains(&table.name) {
        let request = from_value(json!({"TableName": table.name}))?;
        let described = to_value(dynamodb.describe_table(request)?)?;
        add_indexes(dynamodb, table, &described["Table"])?;
        add_stream(dynamodb, table, &described["Table"])?;
    } else {
        create(dynamodb, table)?;
    }
    enable_ttl(dynamodb, table)
}

fn create(dynamodb: &Database, TableSpec { name, properties }: &TableSpec) -> Result<()> {
    let mut request = json!({"TableName": name});
    for property in [
        "BillingMode",
        "AttributeDefinitions",
        "KeySchema",
        "GlobalSecondaryIndexes",
        "StreamSpecification",
    ] {
        if let Some(value) = properties.get(property) {
            request[property] = value.clone();
        }
    }
    if let Some(stream) = request.get_mut("StreamSpecification") {
        stream["StreamEnabled"] = true.into();
    }
    dynamodb.create_table(from_value(request)?)?;
    Ok(())
}

/// The database fills each from the items that are there, in the transaction that adds it.
fn add_indexes(dynamodb: &Database, table: &TableSpec, present: &Value) -> Result<()> {
    for index in listed(&table.properties["GlobalSecondaryIndexes"]) {
        if listed(&present["GlobalSecondaryIndexes"])
            .all(|it| it["IndexName"] != index["IndexName"])
        {
            dynamodb.update_table(from_value(json!({
                "TableName": table.name,
                "AttributeDefinitions": table.properties["AttributeDefinitions"],
                "GlobalSecondaryIndexUpdates": [{"Create": index}],
            }))?)?;
        }
    }
    Ok(())
}

fn add_stream(dynamodb: &Database, table: &TableSpec, present: &Value) -> Result<()> {
    if let Some(mut stream) = table.properties.get("StreamSpecification").cloned()
        && present["StreamSpecification"]["StreamEnabled"] != true
    {
        stream["StreamEnabled"] = true.into();
        let request = json!({"TableName": table.name, "StreamSpecification": stream});
        dynamodb.update_table(from_value(request)?)?;
    }
    Ok(())
}

fn enable_ttl(dynamodb: &Database, TableSpec { name, properties }: &TableSpec) -> Result<()> {
    let ttl = to_value(dynamodb.describe_time_to_live(from_value(json!({"TableName": name}))?)?)?;
    if let Some(wanted) = properties.get("TimeToLiveSpecification")
        && ttl["TimeToLiveDescription"]["TimeToLiveStatus"] != "ENABLED"
    {
        let request = json!({"TableName": name, "TimeToLiveSpecification": wanted});
        dynamodb.update_time_to_live(from_value(request)?)?;
    }
    Ok(())
}
