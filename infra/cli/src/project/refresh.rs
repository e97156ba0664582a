//! Bringing a project's template up to date, as a merge of three texts: what was generated last
//! time, what the developer has made of that, and what would be generated now.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use parlor_core::App;
use tempfile::NamedTempFile;

use super::{
    games::Games,
    processor, sam_config,
    template::{
        BASE_FILE, FILE, default_line, default_of, games_in, generate, runs, stamp, tables_in,
        with_default,
    },
};
use crate::template::TEMPLATE;

const ADVICE: &str = "Run `cargo run -- template`, which keeps your edits";

/// What [`refresh`] did.
#[derive(Debug)]
#[non_exhaustive]
pub struct Refreshed {
    /// The names of the files that it wrote.
    pub changed: Vec<&'static str>,
    /// The games that are on, as the `Games` parameter lists them.
    pub games: String,
    /// In how many places both Parlor and the developer changed the same lines. Each is marked
    /// in the template as git would mark it, with both versions.
    pub conflicts: usize,
    /// The logical ids of the tables that it took out.
    pub dropped_tables: Vec<String>,
}

struct Plan {
    refreshed: Refreshed,
    /// The new text of each file that changes.
    texts: Vec<String>,
}

/// Brings the template in `folder` up to this release of Parlor and the games of `app`. It refuses to
/// take a table out.
pub fn refresh(app: &App, folder: impl AsRef<Path>) -> Result<Refreshed> {
    let folder = folder.as_ref();
    let plan = plan(app, folder)?;
    ensure!(
        plan.refreshed.dropped_tables.is_empty(),
        "this would take {} out of the stack, and what is stored there, money on boards included, \
         would be out of reach of play, export and deletion. To stop a game, leave it in the project \
         and out of the default of Games. To remove it all the same, run `cargo run -- template --drop-tables`",
        plan.refreshed.dropped_tables.join(", ")
    );
    carry_out(plan, folder)
}

/// Does as [`refresh`], and takes out the tables that no area has any more.
pub fn refresh_dropping_tables(app: &App, folder: impl AsRef<Path>) -> Result<Refreshed> {
    carry_out(plan(app, folder.as_ref())?, folder.as_ref())
}

fn carry_out(Plan { refreshed, texts }: Plan, folder: &Path) -> Result<Refreshed> {
    for (name, text) in refreshed.changed.iter().zip(texts) {
        replace(folder, name, &text).with_context(|| format!("cannot write {name}"))?;
    }
    Ok(refreshed)
}

/// Fails if [`refresh`] has anything to do.
pub fn check(app: &App, folder: impl AsRef<Path>) -> Result<()> {
    let changed = plan(app, folder.as_ref())?.refreshed.changed;
    ensure!(changed.is_empty(), "out of date: {}. {ADVICE}", changed.join(", "));
    Ok(())
}

/// As much of [`check`] as needs no files. A template that `parlor new` did not make passes.
pub(crate) fn check_stamp(app: &App) -> Result<()> {
    let Some(own) = stamp(app.template()) else { return Ok(()) };
    require_no_conflicts(app.template())?;
    ensure!(
        Some(own) == stamp(&generate(app, &Games::of(app, &[]))?),
        "{FILE} is out of date, since Parlor, a game or an area has changed. {ADVICE}"
    );
    Ok(())
}

fn plan(app: &App, folder: &Path) -> Result<Plan> {
    ensure!(
        app.template() != TEMPLATE,
        "this is Parlor's own program, which does not know your games. In a project from \
         `parlor new`, run `cargo run -- template`"
    );
    let edited = read(folder, FILE)?;
    let edited = edited.with_context(|| format!("{} has no {FILE}", folder.display()))?;
    let base = read(folder, BASE_FILE)?;
    let config = read(folder, sam_config::FILE)?;
    let games = Games::of(app, &[]);
    let fresh = generate(app, &games)?;

    let merged = merge(base.as_deref(), &edited, &fresh, &games, config.as_deref())?;
    require_functions(app, [&fresh, &merged])?;
    let games = default_of(&merged)?.0;
    let conflicts = conflicts_in(&merged);
    // An emptied template says nothing of what is deployed, and a conflict still shows what it drops.
    let deployed = base.as_deref().filter(|_| edited.trim().is_empty()).unwrap_or(&edited);
    let was_generated = |table: &&str| base.iter().any(|base| tables_in(base).contains(table));
    let is_lost = |table: &&str| {
        !tables_in(&merged).contains(table)
            || was_generated(table) && !tables_in(&fresh).contains(table)
    };
    let dropped_tables =
        tables_in(deployed).into_iter().filter(is_lost).map(str::to_owned).collect();
    let new_config = config.as_ref().map(|it| sam_config::with_games(it, &games)).transpose()?;

    // The template goes first. If the rest is cut off, its stamp shows that it has been merged.
    let files = [
        (FILE, Some(edited), Some(merged)),
        (BASE_FILE, base, Some(fresh)),
        (sam_config::FILE, config, new_config),
    ];
    let changes = files.into_iter().filter(|(_, old, new)| old != new);
    let (changed, texts) = changes.filter_map(|(name, _, new)| Some((name, new?))).unzip();
    Ok(Plan { refreshed: Refreshed { changed, games, conflicts, dropped_tables }, texts })
}

/// The default of `Games` is merged as a list, apart from the text: both sides change that line.
fn merge(
    base: Option<&str>,
    edited: &str,
    fresh: &str,
    games: &Games,
    config: Option<&str>,
) -> Result<String> {
    if edited.trim().is_empty() {
        // Starting again must not switch on a game that was off.
        let passed = config.map(|it| sam_config::passed(it, "Games")).transpose()?;
        let Some(chosen) = passed.iter().flatten().find(|&chosen| chosen != "all") else {
            return Ok(fresh.to_owned());
        };
        let on = games.carry_over(chosen, &games_in(base.unwrap_or(fresh))?)?;
        return with_default(fresh, &default_line(&on));
    }
    require_no_conflicts(edited)?;
    let own = stamp(edited);
    ensure!(
        own.is_some(),
        "{FILE} lacks its line `# parlor-stamp: …`. {}",
        start_again(edited, fresh)
    );
    let base = [Some(fresh), base].into_iter().flatten().find(|base| stamp(base) == own);
    let base = base.with_context(|| {
        format!(
            "{BASE_FILE} is missing, or is not what {FILE} was made from. {}",
            start_again(edited, fresh)
        )
    })?;

    let (_, base_line) = default_of(base)?;
    let (chosen, chosen_line) = default_of(edited)?;
    let on = games.carry_over(&chosen, &games_in(base)?);
    let on = on.with_context(|| format!("in the default of Games in {FILE}"))?;
    let (ours, theirs) = (with_default(edited, base_line)?, with_default(fresh, base_line)?);
    let merge_text = |ours: &str| diffy::merge(base, ours, &theirs).unwrap_or_else(|marked| marked);
    let merged = match processor::differs(base, fresh) && processor::is_x86(edited, config)? {
        true => processor::with_x86(&merge_text(&processor::as_in(&ours, base))),
        false => merge_text(&ours),
    };
    let line = if on == chosen { chosen_line.to_owned() } else { default_line(&on) };
    with_default(&merged, &line)
}

/// Once the template is emptied, nothing may be left to say which tables it had.
fn start_again(edited: &str, fresh: &str) -> String {
    let mut lost = tables_in(edited);
    lost.retain(|table| !tables_in(fresh).contains(table));
    let advice = "Restore it from version control, or save your edits elsewhere and empty \
                  template.yaml, to get a new one";
    match lost.is_empty() {
        true => advice.to_owned(),
        false => format!("{advice}. That would take {} out of the stack", lost.join(", ")),
    }
}

/// A function that Parlor was not told of may have been written into the template by hand.
fn require_functions(app: &App, templates: [&str; 2]) -> Result<()> {
    for name in app.functions().map(|function| function.name) {
        ensure!(
            templates.iter().any(|template| runs(template, name)),
            "nothing would deploy the function `{name}`. Declare it with `stack.function`, in what \
             its area passes to `.deployment`"
        );
    }
    Ok(())
}

fn conflicts_in(template: &str) -> usize {
    template.lines().filter(|line| line.starts_with("<<<<<<<")).count()
}

fn require_no_conflicts(template: &str) -> Result<()> {
    ensure!(conflicts_in(template) == 0, "{FILE} has conflicts. Settle each one marked <<<<<<<");
    Ok(())
}

/// Git may have checked the file out with Windows line endings.
fn read(folder: &Path, name: &str) -> Result<Option<String>> {
    match fs::read_to_string(folder.join(name)) {
        Ok(text) => Ok(Some(text.replace("\r\n", "\n"))),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error).with_context(|| format!("cannot read {name}")),
    }
}

/// All at once, so that a full disk cannot cost the developer their edits.
fn replace(folder: &Path, name: &str, text: &str) -> Result<()> {
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(fs::metadata(folder.join(FILE))?.permissions())?;
    file.persist(folder.join(name))?;
    Ok(())
}
