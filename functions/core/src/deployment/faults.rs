//! Declarations that cannot work. Most are two things of one name, of which one would be lost unseen.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use parlor_platform::Function;

use super::{
    Deployment,
    events::operations,
    ids::{logical_id, pascal_case},
};
use crate::area::{Area, games_of};

/// Fails, and says what to change, unless the areas and what they have declared fit together.
pub(super) fn require_none(areas: &[Area], stack: &Deployment) -> Result<()> {
    let functions: Vec<_> = areas.iter().flat_map(|area| area.functions).collect();
    distinct("functions", functions.iter().map(|it| (pascal_case(it.name), it.name)))?;
    distinct("tables", stack.tables.iter().map(|it| (logical_id(it.table), it.table.0)))?;
    let kinds = areas.iter().flat_map(|area| area.kinds);
    distinct("kinds of item in one table", kinds.map(|it| ((it.table, it.name), it.name)))?;
    let data = || areas.iter().map(|area| &area.personal_data);
    let export = data().flat_map(|it| it.export).map(|it| it.field);
    distinct_names("fields of the export", export.chain(["exportedAt", "cursor"]))?;
    distinct_names("fields of the overview", data().flat_map(|it| it.overview).map(|it| it.field))?;
    let walks = data().flat_map(|it| it.on_rename.into_iter().chain(it.on_suspension));
    distinct_names("walks", walks.map(|it| it.name))?;
    distinct_names("backfills", areas.iter().flat_map(|area| area.backfills).map(|it| it.name))?;
    distinct_names("games", games_of(areas).map(|it| it.id))?;
    require_distinct_routes(&functions, stack)?;
    require_tables(stack)
}

/// Each comes with what it is told apart by, and its name.
fn distinct<K: Ord>(things: &str, all: impl Iterator<Item = (K, impl AsRef<str>)>) -> Result<()> {
    let mut seen = BTreeSet::new();
    for (key, name) in all {
        ensure!(
            seen.insert(key),
            "two {things} are called `{}`. One may be Parlor's, so rename yours",
            name.as_ref()
        );
    }
    Ok(())
}

fn distinct_names<'a>(things: &str, names: impl Iterator<Item = &'a str>) -> Result<()> {
    distinct(things, names.map(|name| (name, name)))
}

fn require_distinct_routes(functions: &[&Function], stack: &Deployment) -> Result<()> {
    let mut routes = Vec::new();
    for function in functions {
        let own = operations(function);
        // They name the triggers that are generated.
        if stack.functions.iter().any(|needs| needs.name == function.name) {
            let handlers = own.iter().filter_map(|(.., id)| id.as_deref());
            let things = format!("handlers of `{}`", function.name);
            distinct(&things, handlers.map(|id| (pascal_case(id), id)))?;
        }
        routes.extend(own.into_iter().map(|(method, path, _)| format!("{method} {path}")));
    }
    let unnamed = |part| if str::starts_with(part, '{') { "{}" } else { part };
    distinct("routes", routes.iter().map(|it| (Vec::from_iter(it.split('/').map(unnamed)), it)))
}

fn require_tables(stack: &Deployment) -> Result<()> {
    for name in stack.tables.iter().map(|needs| needs.table.0) {
        ensure!(
            name.starts_with(|it: char| it.is_ascii_uppercase())
                && name.chars().all(|it| matches!(it, 'A'..='Z' | '0'..='9' | '_'))
                && name.ends_with("_TABLE"),
            "`{name}` cannot name a table. Write it like RACES_TABLE, in capitals, digits and _"
        );
    }
    for needs in &stack.functions {
        let used = needs.committed.iter().chain(&needs.read).chain(&needs.scanned);
        for &table in used.chain(needs.streams.keys()) {
            ensure!(
                stack.has(table),
                "the function `{}` uses {}, which no area declares. Add it with `stack.table`",
                needs.name,
                table.0
            );
        }
    }
    Ok(())
}
