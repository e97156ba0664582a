//! What one function needs. Its routes are not stated here, since its handler knows them.

use std::collections::{BTreeMap, BTreeSet};

use parlor_platform::store::Table;

use super::{Index, ids::pascal_case};

const CLOSING_SOCKETS: &str = "!Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/DELETE/@connections/*";

/// A function's size, role, settings and triggers.
///
/// A function behind the HTTP API may check tokens if it has a table. One that takes a player's token
/// must commit to [`PLAYERS`](crate::tables::PLAYERS), since an outside token's first use creates the player.
#[derive(Default)]
pub struct Needs {
    pub(super) name: &'static str,
    pub(super) description: &'static str,
    pub(super) seconds: u32,
    /// The size, and why it is not the usual one.
    pub(super) memory: Option<(String, &'static str)>,
    pub(super) condition: Option<&'static str>,
    pub(super) committed: BTreeSet<Table>,
    pub(super) read: BTreeSet<Table>,
    pub(super) queried: BTreeSet<(Table, Index)>,
    pub(super) scanned: BTreeSet<Table>,
    pub(super) pushes: bool,
    pub(super) settings: Vec<(&'static str, &'static str)>,
    /// Actions, each with its resource.
    pub(super) allowed: Vec<(&'static str, &'static str)>,
    pub(super) routes: Vec<(&'static str, &'static str)>,
    pub(super) streams: BTreeMap<Table, Vec<&'static str>>,
    pub(super) every_minutes: Option<u32>,
    /// Rules on the bus by name, each with the types that it takes.
    pub(super) rules: BTreeMap<&'static str, Vec<&'static str>>,
    pub(super) keeps_failures: bool,
}

impl Needs {
    pub(super) fn new(name: &'static str) -> Self {
        Self { name, description: name, seconds: 10, ..Self::default() }
    }

    pub(super) fn logical_id(&self, suffix: &str) -> String {
        pascal_case(self.name) + suffix
    }

    /// Says what it is for, in the Lambda console.
    pub fn does(&mut self, description: &'static str) -> &mut Self {
        self.description = description;
        self
    }

    /// Gives it this long, in place of ten seconds. The HTTP API waits for 29.
    pub fn seconds(&mut self, seconds: u32) -> &mut Self {
        self.seconds = seconds;
        self
    }

    /// Gives it megabytes of memory, which buy CPU: a number, or a `!Ref`.
    pub fn memory(&mut self, size: impl ToString, why: &'static str) -> &mut Self {
        self.memory = Some((size.to_string(), why));
        self
    }

    /// Deploys it only if this condition of the template holds.
    pub fn only_if(&mut self, condition: &'static str) -> &mut Self {
        self.condition = Some(condition);
        self
    }

    /// Lets it read and write these tables.
    pub fn commits(&mut self, tables: &[Table]) -> &mut Self {
        self.committed.extend(tables);
        self
    }

    /// Lets it read these tables.
    pub fn reads(&mut self, tables: &[Table]) -> &mut Self {
        self.read.extend(tables);
        self
    }

    /// Lets it query this index of those of the tables that have it.
    pub fn queries(&mut self, index: Index, tables: &[Table]) -> &mut Self {
        self.queried.extend(tables.iter().map(|&table| (table, index)));
        self
    }

    /// Lets it walk the whole of these tables.
    pub fn scans(&mut self, tables: &[Table]) -> &mut Self {
        self.scanned.extend(tables);
        self
    }

    /// Lets it post to sockets. A push to a player also commits to `PLAYERS`, to prune closed ones.
    pub fn pushes(&mut self) -> &mut Self {
        self.pushes = true;
        self
    }

    /// Lets it close sockets.
    pub(crate) fn closes_sockets(&mut self) -> &mut Self {
        self.may("execute-api:ManageConnections", CLOSING_SOCKETS)
    }

    /// Lets it put events on the bus.
    pub fn publishes(&mut self) -> &mut Self {
        self.setting("EVENT_BUS", "!Ref Bus").may("events:PutEvents", "!GetAtt Bus.Arn")
    }

    /// Lets it call [`find_match`](crate::queue::find_match) with tickets in `table`.
    pub fn searches_queue(&mut self, table: Table) -> &mut Self {
        self.commits(&[crate::tables::PLAYERS, table]).queries(Index::Lookup, &[table]);
        self.seconds(29).may("lambda:GetAccountSettings", r#""*""#)
    }

    /// Gives it an environment variable. The value is YAML.
    pub fn setting(&mut self, name: &'static str, value: &'static str) -> &mut Self {
        self.settings.push((name, value));
        self
    }

    /// Allows an IAM action. The resource is YAML.
    pub fn may(&mut self, action: &'static str, resource: &'static str) -> &mut Self {
        self.allowed.push((action, resource));
        self
    }

    /// Sends it a route that its OpenAPI description leaves out.
    pub fn route(&mut self, method: &'static str, path: &'static str) -> &mut Self {
        self.routes.push((method, path));
        self
    }

    /// Sends it the changes to `table` that match one of Lambda's `filters`. A table takes five.
    pub fn reads_stream(&mut self, table: Table, filters: &[&'static str]) -> &mut Self {
        self.streams.entry(table).or_default().extend(filters);
        self
    }

    /// Runs it this often, for up to five seconds less than a minute.
    pub fn every(&mut self, minutes: u32) -> &mut Self {
        self.every_minutes = Some(minutes);
        self.seconds(55)
    }

    /// Sends it the bus's events of these types, or with no types, every event.
    pub fn subscribes(&mut self, rule: &'static str, types: &[&'static str]) -> &mut Self {
        self.rules.entry(rule).or_default().extend(types);
        self
    }

    /// Has an event retried for an hour, and then kept as a dead letter. Otherwise it gets a minute.
    pub fn keeps_failures(&mut self) -> &mut Self {
        self.keeps_failures = true;
        self
    }
}
