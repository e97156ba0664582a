//! Brings a table up to what the template declares, as a deployment does.

use anyhow::Result;
use dynoxide::Database;
use serde_json::{Value, from_value, json, to_value};

use crate::template::TableSpec;

pub(super) fn deploy(dynamodb: &Database, table: &TableSpec) -> Result<()> {
    if dynamodb.list_tables(Default::default())?.table_names.contains(&table.name) {
        add_indexes(dynamodb, table)?;
        add_stream(dynamodb, table)?;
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
fn add_indexes(dynamodb: &Database, TableSpec { name, properties }: &TableSpec) -> Result<()> {
    fn indexes(table: &Value) -> &[Value] {
        table["GlobalSecondaryIndexes"].as_array().map_or(&[], Vec::as_slice)
    }
    let described = to_value(dynamodb.describe_table(from_value(json!({"TableName": name}))?)?)?;
    for index in indexes(properties) {
        if indexes(&described["Table"]).iter().all(|it| it["IndexName"] != index["IndexName"]) {
            dynamodb.update_table(from_value(json!({
                "TableName": name,
                "AttributeDefinitions": properties["AttributeDefinitions"],
                "GlobalSecondaryIndexUpdates": [{"Create": index}],
            }))?)?;
        }
    }
    Ok(())
}

fn add_stream(dynamodb: &Database, TableSpec { name, properties }: &TableSpec) -> Result<()> {
    let described = to_value(dynamodb.describe_table(from_value(json!({"TableName": name}))?)?)?;
    if let Some(mut stream) = properties.get("StreamSpecification").cloned()
        && described["Table"]["StreamSpecification"]["StreamEnabled"] != true
    {
        stream["StreamEnabled"] = true.into();
        dynamodb
            .update_table(from_value(json!({"TableName": name, "StreamSpecification": stream}))?)?;
    }
    Ok(())
}

fn enable_ttl(dynamodb: &Database, TableSpec { name, properties }: &TableSpec) -> Result<()> {
    let ttl = to_value(dynamodb.describe_time_to_live(from_value(json!({"TableName": name}))?)?)?;
    if let Some(wanted) = properties.get("TimeToLiveSpecification")
        && ttl["TimeToLiveDescription"]["TimeToLiveStatus"] != "ENABLED"
    {
        dynamodb.update_time_to_live(from_value(
            json!({"TableName": name, "TimeToLiveSpecification": wanted}),
        )?)?;
    }
    Ok(())
}
