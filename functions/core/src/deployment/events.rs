//! What invokes a function.

use parlor_platform::{Function, Handler, store::Table};

use super::{
    Needs,
    ids::{logical_id, pascal_case},
};

const CHECK: &str = "        Check: {Type: EventBridgeRule, Properties: {EventBusName: !Ref Bus, Pattern: {source: [parlor], detail-type: [check.probe], detail: {via: [bus]}}}}\n";

/// An event's name is part of the logical id of its permission. So a route that is in `previous`, the
/// function's entry as it was, keeps its name. Were they all renamed, the old permissions and the new
/// would not fit Lambda's 20 KB together.
pub(super) fn routes(needs: &Needs, function: &Function, previous: &str) -> String {
    let undescribed = needs.routes.iter().map(|&(method, path)| (method, path.to_owned(), None));
    let routes = undescribed.chain(operations(function));
    let line = |(method, path, operation): (&str, String, Option<String>)| {
        let name = pascal_case(&operation.unwrap_or_else(|| format!("{method} {path}")));
        let path = if path.contains('{') { format!("\"{path}\"") } else { path };
        let event = format!(
            ": {{Type: HttpApi, Properties: {{ApiId: !Ref Api, Method: {method}, Path: {path}}}}}"
        );
        match previous.lines().enumerate().find(|(_, line)| line.ends_with(&event)) {
            Some((place, line)) => (place, format!("{line}\n")),
            None => (usize::MAX, format!("        {name}{event}\n")),
        }
    };
    let mut lines: Vec<_> = routes.map(line).collect();
    lines.sort();
    lines.into_iter().map(|(_, line)| line).collect()
}

/// The method, path and operation id of each route that a function describes.
pub(super) fn operations(function: &Function) -> Vec<(&'static str, String, Option<String>)> {
    let Handler::Http(router) = function.handler else { return Vec::new() };
    let mut routes = Vec::new();
    for (path, item) in router().into_openapi().paths.paths {
        let operations = [
            ("GET", item.get),
            ("POST", item.post),
            ("PUT", item.put),
            ("PATCH", item.patch),
            ("DELETE", item.delete),
        ];
        for (method, operation) in operations {
            routes.extend(operation.map(|it| (method, path.clone(), it.operation_id)));
        }
    }
    routes
}

pub(super) fn background(needs: &Needs, streams: &[Table], has_check_rule: bool) -> String {
    let mut text: String = streams.iter().map(|it| stream(*it, &needs.streams[it])).collect();
    text.extend(needs.every_minutes.map(schedule));
    text.extend(needs.rules.iter().map(|(name, types)| rule(name, types, needs.keeps_failures)));
    if has_check_rule { text + CHECK } else { text }
}

pub(super) fn invoke_config(needs: &Needs) -> &'static str {
    if needs.keeps_failures {
        "      EventInvokeConfig:
        MaximumRetryAttempts: 2
        MaximumEventAgeInSeconds: 3600
        DestinationConfig: {OnFailure: {Type: SQS, Destination: !GetAtt EventDeadLetters.Arn}}
"
    } else if needs.every_minutes.is_some() {
        "      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}\n"
    } else {
        ""
    }
}

fn stream(table: Table, filters: &[&str]) -> String {
    let id = logical_id(table);
    let mut text = format!(
        "        {}Stream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt {id}.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            MaximumRecordAgeInSeconds: 21600
            BisectBatchOnFunctionError: true
            DestinationConfig: {{OnFailure: {{Destination: !GetAtt StreamDeadLetters.Arn}}}}
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
",
        id.trim_end_matches("Table")
    );
    text.extend(filters.iter().map(|filter| format!("                - Pattern: '{filter}'\n")));
    text
}

fn schedule(minutes: u32) -> String {
    let (name, rate) = match minutes {
        1 => ("EveryMinute".to_owned(), "1 minute".to_owned()),
        5 => ("EveryFiveMinutes".to_owned(), "5 minutes".to_owned()),
        _ => (format!("Every{minutes}Minutes"), format!("{minutes} minutes")),
    };
    format!("        {name}: {{Type: Schedule, Properties: {{Schedule: rate({rate})}}}}\n")
}

fn rule(name: &str, types: &[&str], keeps_failures: bool) -> String {
    let retries = if keeps_failures {
        "{MaximumRetryAttempts: 20, MaximumEventAgeInSeconds: 3600}
            DeadLetterConfig: {Arn: !GetAtt EventDeadLetters.Arn}"
    } else {
        "{MaximumRetryAttempts: 2, MaximumEventAgeInSeconds: 60}"
    };
    let types = match types.len() {
        0 => String::new(),
        1..=3 => format!("              detail-type: [{}]\n", types.join(", ")),
        _ => format!(
            "              detail-type:\n                - {}\n",
            types.join("\n                - ")
        ),
    };
    format!(
        "        {name}:
          Type: EventBridgeRule
          Properties:
            EventBusName: !Ref Bus
            RetryPolicy: {retries}
            Pattern:
              source: [parlor]
{types}"
    )
}
