//! The log. A line is committed with the change that it tells of, and is never written again.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use chrono::{DateTime, Utc};
use parlor_platform::{
    Context, Error, Result,
    store::{Key, Page, Paging, Record, Table, Tx},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::{IntoParams, ToSchema};

use super::{reason::Reason, role::Role, roster::OperatorName};
use crate::{
    area::{ExportPart, Section, json},
    tables,
};

pub(super) const EXPORT: &[Section] =
    &[Section::new::<OperatorActions>("operatorActions", |ctx, uid, part| {
        json(export(ctx, uid, part))
    })];

const PLAYER: &str = "player";
const EVERYTHING: &str = "log";

/// Keeps the order of the lines that one process makes within a millisecond.
static LINES_MADE: AtomicU32 = AtomicU32::new(0);

/// Something that an operator does. It holds no player's name, since it outlives them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Act {
    /// Such as `player.suspend`.
    action: String,
    /// Such as `player`, `game` or `board`.
    subject_type: String,
    /// The id of what was changed.
    subject: String,
    #[schema(required)]
    reason: Option<String>,
    /// What else the action says, such as an adjustment's `amountCents`.
    #[schema(value_type = HashMap<String, Value>)]
    details: Map<String, Value>,
}

impl Act {
    /// `action` is done to the `subject_type` with the id `subject`.
    pub fn new(action: &str, subject_type: &str, subject: impl ToString) -> Self {
        Self {
            action: action.to_owned(),
            subject_type: subject_type.to_owned(),
            subject: subject.to_string(),
            reason: None,
            details: Map::new(),
        }
    }

    /// `action` is done to a player, whose export will show it.
    pub(crate) fn on_player(action: &str, uid: &PlayerId) -> Self {
        Self::new(action, PLAYER, uid)
    }

    /// Gives the operator's reason.
    pub fn because(self, reason: Option<&Reason>) -> Self {
        Self { reason: reason.and_then(Reason::text).map(str::to_owned), ..self }
    }

    /// Adds a detail.
    pub fn with(mut self, field: &str, value: impl Serialize) -> Self {
        self.details.insert(field.to_owned(), serde_json::to_value(value).unwrap_or_default());
        self
    }
}

/// A line of the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct LogEntry {
    /// Later lines have ids that sort later.
    id: String,
    /// `operator` for a token without a name.
    operator: String,
    role: Role,
    #[serde(flatten)]
    #[schema(inline)]
    act: Act,
    pub timestamp: DateTime<Utc>,
}

impl LogEntry {
    pub fn has_detail(&self, field: &str) -> bool {
        self.act.details.contains_key(field)
    }
}

/// A line in one of its three lists. Unlike an index they never lag, and a table has only one index
/// to give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LogLine {
    list: String,
    id: String,
    /// The [`LogEntry`] as JSON, so that an action's details are no part of the stored shape.
    entry: String,
}

impl Record for LogLine {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "logLine";

    fn key(&self) -> Key {
        Key::new(&self.list, &self.id)
    }
}

fn by_operator(name: &str) -> String {
    format!("log#operator#{}", name.to_lowercase())
}

fn about(subject: &str) -> String {
    format!("log#subject#{subject}")
}

/// The id of the line that an earlier attempt of this commit staged.
#[derive(Clone)]
struct Tried(String);

/// Each subject's list gets its own act. The two long lists get one line for them all: the first
/// act, with the rest as its `others`.
pub(super) async fn append(tx: &Tx, name: &OperatorName, role: Role, acts: Vec<Act>) -> Result<()> {
    let Some((first, others)) = acts.split_first() else { return Ok(()) };
    if let Some(Tried(id)) = tx.noted()
        && tx.load::<LogLine>(Key::new(EVERYTHING, id)).await?.is_some()
    {
        return Ok(());
    }
    let (timestamp, number) = (tx.now(), LINES_MADE.fetch_add(1, Relaxed));
    let id = format!("{:012x}{number:08x}{}", timestamp.timestamp_millis(), tx.ctx().new_id());
    tx.note(Tried(id.clone()));
    let others: Vec<_> = others
        .iter()
        .map(|it| serde_json::json!({"subject": it.subject, "details": it.details}))
        .collect();
    let all = if others.is_empty() { first.clone() } else { first.clone().with("others", others) };
    let long_lists = [(EVERYTHING.to_owned(), all.clone()), (by_operator(name.as_str()), all)];
    for (list, act) in
        long_lists.into_iter().chain(acts.into_iter().map(|it| (about(&it.subject), it)))
    {
        let entry =
            LogEntry { id: id.clone(), operator: name.as_str().to_owned(), role, act, timestamp };
        let entry = serde_json::to_string(&entry).map_err(Error::internal)?;
        tx.put(&LogLine { list, id: id.clone(), entry })?;
    }
    Ok(())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct LogFilter {
    /// Only this operator's lines.
    operator: Option<String>,
    /// Only the lines about this id. Together with `operator`, a page may be short and not the last.
    subject: Option<String>,
}

/// A page of the log, newest first.
pub(crate) async fn read_log(
    ctx: &Context,
    only: &LogFilter,
    paging: &Paging,
) -> Result<Page<LogEntry>> {
    let operator = only.operator.as_deref().map(|name| by_operator(name.trim()));
    let subject = only.subject.as_deref().map(|id| about(id.trim()));
    let list = subject.as_deref().or(operator.as_deref()).unwrap_or(EVERYTHING);
    let Page { items, cursor } = ctx.query::<LogLine>(list).reversed().page(paging).await?;
    let entries =
        items.iter().map(|line| serde_json::from_str(&line.entry).map_err(Error::internal));
    let mut items: Vec<LogEntry> = entries.collect::<Result<_>>()?;
    items.retain(|it| operator.as_ref().is_none_or(|list| *list == by_operator(&it.operator)));
    Ok(Page { items, cursor })
}

/// The latest line in which `action` was done to `subject`.
pub async fn last_logged(ctx: &Context, action: &str, subject: &str) -> Result<Option<LogEntry>> {
    let only = LogFilter { operator: None, subject: Some(subject.to_owned()) };
    let mut paging = Paging::default();
    loop {
        let Page { items, cursor } = read_log(ctx, &only, &paging).await?;
        let found = items.into_iter().find(|entry| entry.act.action == action);
        if found.is_some() || cursor.is_none() {
            return Ok(found);
        }
        paging.cursor = cursor;
    }
}

/// What operators have done to a player, newest first. It does not say who.
#[derive(Serialize, ToSchema)]
struct OperatorActions(Vec<OperatorAction>);

#[derive(Serialize, ToSchema)]
struct OperatorAction {
    #[serde(flatten)]
    #[schema(inline)]
    act: Act,
    timestamp: DateTime<Utc>,
}

async fn export(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<OperatorActions> {
    let only = LogFilter { operator: None, subject: Some(uid.to_string()) };
    let page = async |paging| {
        let mut page = read_log(ctx, &only, &paging).await?;
        page.items.retain(|entry| entry.act.subject_type == PLAYER);
        Ok(page.map(|LogEntry { act, timestamp, .. }| OperatorAction { act, timestamp }))
    };
    part.list("operatorActions", 100, page).await.map(OperatorActions)
}
