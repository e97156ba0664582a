//! A function of the template: its settings, its role and its triggers.

use std::{collections::HashMap, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::{Pattern, intrinsics::Scope};

/// The name of a binary that holds every function, and picks one by its `Handler`.
const SHARED_BINARY: &str = "bootstrap";

#[derive(Clone)]
pub struct FunctionSpec {
    /// Its name in the template.
    pub logical_id: String,
    /// The name of its binary, or its `Handler` if that binary is the shared `bootstrap`.
    pub binary: String,
    /// How long an invocation may take.
    pub timeout: Duration,
    /// Its environment variables.
    pub settings: HashMap<String, String>,
    /// What its role allows.
    pub grants: Vec<Grant>,
    /// What invokes it.
    pub triggers: Vec<Trigger>,
}

/// One action on one resource.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grant {
    /// Such as `dynamodb:GetItem`.
    pub action: String,
    /// Such as `PlayersTable.Arn`, which stands for that attribute of that resource.
    pub resource: String,
}

/// A way for a function to be invoked.
#[derive(Clone)]
pub enum Trigger {
    /// A route of the HTTP API.
    Http { method: String, path: String },
    /// A table's stream.
    Stream(StreamTrigger),
    /// A rule on the bus.
    Bus(Pattern),
    /// A timer.
    Schedule(Duration),
}

/// How a function reads a stream.
#[derive(Clone)]
pub struct StreamTrigger {
    pub table: String,
    /// A record must match one of these.
    pub filters: Vec<Pattern>,
    pub batch_size: usize,
    pub retries: u64,
}

impl FunctionSpec {
    pub(super) fn read(logical_id: &str, template: &Value, scope: &Scope) -> Result<Self> {
        let resource = &template["Resources"][logical_id];
        let globals = &template["Globals"]["Function"];
        let own = &resource["Properties"];
        let mut settings = HashMap::new();
        for (name, value) in [globals, own]
            .into_iter()
            .flat_map(|source| entries(&source["Environment"]["Variables"]))
        {
            settings.insert(name.clone(), scope.text(value)?);
        }
        let trigger = |(name, event): (&String, &Value)| {
            Trigger::read(event["Type"].as_str().unwrap_or_default(), &event["Properties"], scope)
                .with_context(|| format!("in its event {name}"))
        };
        let timeout = own["Timeout"].as_u64().or(globals["Timeout"].as_u64());
        Ok(Self {
            logical_id: logical_id.to_owned(),
            binary: name(resource, globals, scope)?,
            timeout: Duration::from_secs(timeout.context("it has no Timeout")?),
            settings,
            grants: grants(&policies(own, template, scope)?)?,
            triggers: entries(&own["Events"]).map(trigger).collect::<Result<_>>()?,
        })
    }
}

impl Trigger {
    fn read(kind: &str, properties: &Value, scope: &Scope) -> Result<Self> {
        let text = |name: &str| scope.text(&properties[name]).with_context(|| format!("in {name}"));
        let number = |name: &str| {
            properties[name].as_u64().with_context(|| format!("{name} must be a number"))
        };
        Ok(match kind {
            "HttpApi" => Self::Http { method: text("Method")?.to_uppercase(), path: text("Path")? },
            "EventBridgeRule" => Self::Bus(Pattern::new(&scope.resolve(&properties["Pattern"])?)?),
            "Schedule" => Self::Schedule(rate(&text("Schedule")?)?),
            "DynamoDB" => {
                let filter = |filter: &Value| {
                    Pattern::new(&serde_json::from_str(&scope.text(&filter["Pattern"])?)?)
                };
                let filters: Vec<_> = listed(&properties["FilterCriteria"]["Filters"])
                    .map(filter)
                    .collect::<Result<_>>()?;
                ensure!(
                    (1..=5).contains(&filters.len()),
                    "a stream trigger has one to five filters"
                );
                Self::Stream(StreamTrigger {
                    table: text("Stream")?
                        .strip_suffix(".StreamArn")
                        .context("Stream must be a table's StreamArn")?
                        .to_owned(),
                    filters,
                    batch_size: usize::try_from(number("BatchSize")?)?.max(1),
                    retries: number("MaximumRetryAttempts")?,
                })
            }
            other => bail!("events of type {other} are not supported"),
        })
    }
}

/// A binary of one function ignores its `Handler`, so that may be anything.
fn name(resource: &Value, globals: &Value, scope: &Scope) -> Result<String> {
    let binary = &resource["Metadata"]["BuildProperties"]["Binary"];
    let binary = scope.text(binary).context("it names no binary")?;
    if binary != SHARED_BINARY {
        return Ok(binary);
    }
    let handler = resource["Properties"].get("Handler").unwrap_or(&globals["Handler"]);
    scope.text(handler).context("it has no Handler")
}

fn rate(schedule: &str) -> Result<Duration> {
    let rate = schedule.strip_prefix("rate(").and_then(|rest| rest.strip_suffix(')'));
    let period = rate
        .and_then(|rate| humantime::parse_duration(rate).ok())
        .filter(|period| period.as_secs() >= 60);
    period.with_context(|| {
        format!("the schedule {schedule} is not supported: use a rate of a minute or more")
    })
}

/// A function's own policies, or those of the role that it names.
fn policies(function: &Value, template: &Value, scope: &Scope) -> Result<Value> {
    let Some(role) = function.get("Role") else {
        return scope.resolve(&function["Policies"]);
    };
    let role = scope.text(role)?;
    let role =
        role.strip_suffix(".Arn").context("Role must be the Arn of a role in the template")?;
    let policies = scope.resolve(&template["Resources"][role]["Properties"]["Policies"])?;
    Ok(listed(&policies).map(|policy| policy["PolicyDocument"].clone()).collect())
}

fn grants(policies: &Value) -> Result<Vec<Grant>> {
    let mut grants = Vec::new();
    for policy in listed(policies) {
        let statements = policy
            .get("Statement")
            .with_context(|| format!("the policy {policy} is not a list of statements"))?;
        for statement in listed(statements) {
            ensure!(statement["Effect"] == "Allow", "only statements that allow are supported");
            for action in listed(&statement["Action"]).filter_map(Value::as_str) {
                let resources = listed(&statement["Resource"]).filter_map(Value::as_str);
                grants.extend(resources.map(|resource| Grant {
                    action: action.to_owned(),
                    resource: resource.to_owned(),
                }));
            }
        }
    }
    Ok(grants)
}

fn entries(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

/// CloudFormation takes a lone value where it takes a list.
pub(crate) fn listed(value: &Value) -> impl Iterator<Item = &Value> {
    match value {
        Value::Array(values) => values.iter(),
        Value::Null => [].iter(),
        value => std::slice::from_ref(value).iter(),
    }
}
