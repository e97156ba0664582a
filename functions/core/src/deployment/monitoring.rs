//! The alarms and charts that depend on which areas an app has.

use super::{Needs, ids::logical_id, table::TableNeeds};

pub(super) struct Chart {
    pub title: &'static str,
    pub metrics: &'static [&'static str],
}

pub(super) fn age_alarm(reader: &Needs) -> String {
    format!(
        "  {}:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: {} is more than two minutes behind a stream.
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{{Name: FunctionName, Value: !Ref {}}}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 120000
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]
",
        reader.logical_id("AgeAlarm"),
        reader.name,
        reader.logical_id("Function"),
    )
}

pub(super) fn dashboard(
    alarms: &[String],
    charts: &[Chart],
    readers: &[&Needs],
    tables: &[TableNeeds],
) -> String {
    let own = |name: &&str| format!(r#"["Parlor", "{name}", "Stack", "${{AWS::StackName}}"]"#);
    let age = |reader: &&Needs| {
        let id = reader.logical_id("Function");
        format!(r#"["AWS/Lambda", "IteratorAge", "FunctionName", "${{{id}}}"]"#)
    };
    let writes = |needs: &TableNeeds| {
        let id = logical_id(needs.table);
        format!(r#"["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${{{id}}}"]"#)
    };
    let mut widgets: String =
        charts.iter().map(|it| widget(it.title, "Sum", it.metrics.iter().map(own))).collect();
    widgets += &widget("Stream age in ms", "Maximum", readers.iter().map(age));
    widgets += &widget("Write units", "Sum", tables.iter().map(writes));
    let alarms: Vec<_> = alarms.iter().map(|id| format!(r#""${{{id}.Arn}}""#)).collect();
    include_str!("dashboard.yaml")
        .replace("ALARMS", &alarms.join(",\n            "))
        .replace("          WIDGETS\n", &widgets)
}

fn widget(title: &str, statistic: &str, metrics: impl Iterator<Item = String>) -> String {
    format!(
        r#"          {{"type": "metric", "width": 8, "height": 6, "properties": {{"title": {}, "region": "${{AWS::Region}}", "stat": "{statistic}", "period": 300, "metrics": [
            {}]}}}},
"#,
        serde_json::json!(title),
        Vec::from_iter(metrics).join(",\n            ")
    )
}
