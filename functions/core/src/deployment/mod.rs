//! What the areas need of AWS, from which the generated entries of template.yaml are written.

mod events;
mod faults;
mod function;
mod ids;
mod monitoring;
mod needs;
mod table;
mod template;

use anyhow::{Context, Result};
use parlor_platform::store::Table;

pub use self::{function::Packaging, needs::Needs, table::Index};
use self::{monitoring::Chart, table::TableNeeds, template::Template};
use crate::area::Area;

/// The tables, functions and parameters of an app. Each area adds its own, in `Area::deployment`.
#[derive(Default)]
pub struct Deployment {
    tables: Vec<TableNeeds>,
    functions: Vec<Needs>,
    fragments: Vec<&'static str>,
    charts: Vec<Chart>,
}

impl Deployment {
    /// Adds a table, whose logical id follows from its setting: `RACES_TABLE` is `RacesTable`. Export,
    /// deletion, moderation, backfills and the audit get the access to it that its areas call for.
    pub fn table(&mut self, table: Table, indexes: &'static [Index]) {
        self.tables.push(TableNeeds { table, indexes, has_ttl: true });
    }

    /// Adds a table from which DynamoDB never removes anything by itself.
    pub(crate) fn ledger_table(&mut self, table: Table) {
        self.tables.push(TableNeeds { table, indexes: &[], has_ttl: false });
    }

    /// What the function `name` needs. It may be another area's, which runs code of this one.
    pub fn function(&mut self, name: &'static str) -> &mut Needs {
        let known = self.functions.iter().position(|needs| needs.name == name);
        let index = known.unwrap_or_else(|| {
            self.functions.push(Needs::new(name));
            self.functions.len() - 1
        });
        &mut self.functions[index]
    }

    /// Has the relay show `Area::events` the changes to `table` that match one of Lambda's `filters`.
    pub fn relay(&mut self, table: Table, filters: &[&'static str]) {
        self.function("relay").reads_stream(table, filters);
    }

    /// Has the events of these types sent to `Area::notifications` and `Area::pushes`.
    pub fn notify(&mut self, types: &[&'static str]) {
        self.function("notify").subscribes("News", types);
    }

    /// Adds the `Parameters`, `Conditions` and `Resources` of a piece of CloudFormation, which is
    /// indented by two spaces a level.
    pub fn include(&mut self, yaml: &'static str) {
        self.fragments.push(yaml);
    }

    /// Adds a chart of the sums of these metrics to the dashboard.
    pub fn chart(&mut self, title: &'static str, metrics: &'static [&'static str]) {
        self.charts.push(Chart { title, metrics });
    }

    pub(crate) fn has(&self, table: Table) -> bool {
        self.tables.iter().any(|needs| needs.table == table)
    }

    /// `previous`, with its entries that are marked `# generated` brought up to date.
    pub(crate) fn write(
        mut self,
        previous: &str,
        areas: &[Area],
        games: &[&str],
        packaging: Packaging,
    ) -> Result<String> {
        faults::require_none(areas, &self)?;
        let previous = Template::parse(previous);
        self.tables.sort_by_key(|needs| previous.position(&ids::logical_id(needs.table)));

        let mut parts = vec![games_parameter(games), "Resources:\n".to_owned()];
        for needs in &self.tables {
            let has_stream = self.functions.iter().any(|it| it.streams.contains_key(&needs.table));
            parts.push(needs.resource(has_stream));
        }
        for needs in &self.functions {
            let mut functions = areas.iter().flat_map(|area| area.functions);
            let function = functions.find(|function| function.name == needs.name);
            let function = function
                .with_context(|| format!("no area has a function called {}", needs.name))?;
            let writer = function::Writer { needs, function, tables: &self.tables, packaging };
            parts.push(writer.resources(&previous));
        }
        let readers: Vec<_> = self.functions.iter().filter(|it| !it.streams.is_empty()).collect();
        parts.extend(readers.iter().map(|needs| monitoring::age_alarm(needs)));
        parts.extend(self.fragments.iter().map(|&yaml| yaml.to_owned()));

        let mut generated = Template::parse(&parts.concat());
        let alarms = previous.with_generated(&generated).alarms();
        let dashboard = monitoring::dashboard(&alarms, &self.charts, &readers, &self.tables);
        generated.extend(Template::parse(&dashboard));
        Ok(packaging.set_globals(&previous.with_generated(&generated).to_string()))
    }
}

fn games_parameter(games: &[&str]) -> String {
    let (any, listed) = (games.join("|"), games.join(", "));
    format!(
        "Parameters:
  Games:
    Type: String
    Default: all
    AllowedPattern: ^(all|none|({any})(, ?({any}))*)$
    ConstraintDescription: must be all, none, or some of {listed}
    Description: The games that take new play. What is under way in the others still finishes and pays.
"
    )
}
