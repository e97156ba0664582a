//! The parameters that samconfig.toml passes. SAM gives a stack its previous value of any that is
//! not passed, so a changed default of `Games` alone would never be deployed.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Value};

pub(super) const FILE: &str = "samconfig.toml";

/// `config`, with `games` wherever it passes that parameter.
pub(super) fn with_games(config: &str, games: &str) -> Result<String> {
    let mut config = parse(config)?;
    for overrides in overrides_in(&mut config) {
        let found = overrides.as_str().and_then(|text| split_at(text, "Games"));
        if let Some([before, _, after]) = found.filter(|[_, old, _]| *old != games) {
            let changed = format!("{before}{games}{after}");
            let decor = overrides.decor().clone();
            *overrides = changed.into();
            *overrides.decor_mut() = decor;
        }
    }
    Ok(config.to_string())
}

/// Each value that `config` gives a parameter.
pub(super) fn passed(config: &str, name: &str) -> Result<Vec<String>> {
    let mut config = parse(config)?;
    let lists = overrides_in(&mut config);
    let found = lists.iter().filter_map(|overrides| split_at(overrides.as_str()?, name));
    Ok(found.map(|[_, value, _]| value.to_owned()).collect())
}

fn parse(config: &str) -> Result<DocumentMut> {
    config.parse().with_context(|| format!("{FILE} is not valid TOML"))
}

/// Each text of overrides in the default environment. `sam deploy --guided` saves a second copy.
/// Other environments are the developer's own.
fn overrides_in(config: &mut DocumentMut) -> Vec<&mut Value> {
    let mut found = Vec::new();
    let commands = config.as_table_mut().get_mut("default").and_then(|it| it.as_table_like_mut());
    for (_, command) in commands.into_iter().flat_map(|commands| commands.iter_mut()) {
        let overrides = ["parameters", "parameter_overrides"]
            .into_iter()
            .try_fold(command, |item, key| item.as_table_like_mut()?.get_mut(key));
        match overrides.and_then(|item| item.as_value_mut()) {
            Some(Value::Array(list)) => found.extend(list.iter_mut()),
            value => found.extend(value),
        }
    }
    found
}

/// What comes before a parameter's value, that value without its quotes, and what follows.
fn split_at<'a>(overrides: &'a str, name: &str) -> Option<[&'a str; 3]> {
    let start = format!(" {overrides}").find(&format!(" {name}="))? + name.len() + 1;
    let (before, rest) = overrides.split_at(start);
    let (value, after) = match rest.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"')?,
        None => rest.split_at(rest.find(' ').unwrap_or(rest.len())),
    };
    Some([before, value, after])
}

#[cfg(test)]
mod tests {
    use super::with_games;

    #[test]
    fn every_form_in_the_default_environment_changes_and_nothing_else_does() {
        let config = |plain: &str, quoted: &str| {
            format!(
                "[default.global.parameters]\n# Why.\nparameter_overrides = \"Games={plain}\" # Too.\n\
                 [default.deploy.parameters]\nparameter_overrides = \"A=1 Games={quoted} B=2\"\n\
                 [default.sync.parameters]\nparameter_overrides = [\"MyGames=a\", \"Games={plain}\"]\n\
                 [default.build.parameters]\ncached = false\n\
                 [prod.deploy.parameters]\nparameter_overrides = \"Games=a\"\n"
            )
        };

        let changed = with_games(&config("a", r#"\"a, b\""#), "c,d").unwrap();

        assert_eq!(changed, config("c,d", "c,d"));
    }
}
