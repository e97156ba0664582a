//! The one place that reads what people send. It forgives whatever has a single meaning, and
//! names the field when it refuses.

mod bounded;
mod forgiving;
mod text;
mod time;

use std::collections::BTreeMap;

pub use bounded::Bounded;
use serde::de::DeserializeOwned;
use serde_json::Value;
pub use text::text;
pub use time::InputTime;

use crate::{Error, Result, excerpt::excerpt};

/// A key of a map is the sender's own text, and ends up in the name of a field.
const LONGEST_FIELD_NAME: usize = 100;

/// Parses JSON in UTF-8 or UTF-16, with or without a byte-order mark. Nothing at all is `{}`.
pub fn json(bytes: &[u8]) -> Result<Value> {
    let text = text(bytes)?;
    if text.trim().is_empty() {
        return Ok(Value::Object(Default::default()));
    }
    serde_json::from_str(&text)
        .map_err(|error| Error::invalid(format!("The body is not valid JSON: {error}.")))
}

/// Reads a `T`, taking `3.0` and `"3"` for 3, `"Hard"` for `hard`, and null for an absent field.
/// Serde's `flatten` and `untagged` bypass that, so request types do not use them.
pub fn read<T: DeserializeOwned>(value: &Value) -> Result<T> {
    read_noting_ignored(value, |_| {})
}

/// [`read`], for the value of a field whose type is known only once the request has been read.
pub fn read_field<T: DeserializeOwned>(name: &str, value: &Value) -> Result<T> {
    let alone = Value::from_iter([(name, value.clone())]);
    let mut fields = read::<BTreeMap<String, Option<T>>>(&alone)?;
    fields.remove(name).flatten().ok_or_else(|| Error::invalid(format!("`{name}` is required.")))
}

/// [`read`], which also tells `ignored` of each field that `T` has no use for, as in `stats.streak`.
pub(crate) fn read_noting_ignored<T: DeserializeOwned>(
    value: &Value,
    mut ignored: impl FnMut(String),
) -> Result<T> {
    let mut note = |path: serde_ignored::Path| ignored(field_name(&path));
    let reader = serde_ignored::Deserializer::new(forgiving::Forgiving(value), &mut note);
    serde_path_to_error::deserialize(reader).map_err(|error| {
        let path = excerpt(error.path(), LONGEST_FIELD_NAME);
        let problem = error.into_inner();
        match (path.as_str(), problem) {
            (".", forgiving::Problem::Missing(field)) => {
                Error::invalid(format!("`{field}` is required."))
            }
            (_, forgiving::Problem::Missing(field)) => {
                Error::invalid(format!("`{path}.{field}` is required."))
            }
            (".", problem) => Error::invalid(format!("The body {problem}.")),
            (_, problem) => Error::invalid(format!("`{path}` {problem}.")),
        }
    })
}

/// A field's path, in the form that refusals use.
fn field_name(path: &serde_ignored::Path) -> String {
    use serde_ignored::Path;
    match path {
        Path::Root => String::new(),
        Path::Seq { parent, index } => format!("{}[{index}]", field_name(parent)),
        Path::Map { parent, key } => match field_name(parent).as_str() {
            "" => key.clone(),
            parent => format!("{parent}.{key}"),
        },
        Path::Some { parent }
        | Path::NewtypeStruct { parent }
        | Path::NewtypeVariant { parent } => field_name(parent),
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Level {
        Easy,
        Hard,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    struct Order {
        level: Level,
        #[serde(default)]
        counts: Vec<i64>,
        rush: Option<bool>,
        at: Option<InputTime>,
    }

    fn refusal(value: Value) -> String {
        read::<Order>(&value).unwrap_err().message().to_owned()
    }

    #[test]
    fn what_has_one_meaning_is_forgiven() {
        let long = json!({"@type": "type.googleapis.com/google.protobuf.Int64Value", "value": "7"});
        let sent = json!({"level": " Hard ", "counts": [3.0, " 4", "5.0", long], "rush": "TRUE", "at": "2026-01-02 03:04+02:00"});
        let at = Some(InputTime("2026-01-02T01:04:00Z".parse().unwrap()));
        assert_eq!(
            read::<Order>(&sent).unwrap(),
            Order { level: Level::Hard, counts: vec![3, 4, 5, 7], rush: Some(true), at }
        );
        assert_eq!(
            read::<Order>(&json!({"level": "easy", "counts": null})).unwrap().counts,
            [0; 0]
        );
    }

    #[test]
    fn a_refusal_names_the_field_and_what_it_accepts() {
        assert_eq!(refusal(json!({})), "`level` is required.");
        assert_eq!(refusal(json!([])), "The body must be an object, not a list.");
        assert_eq!(
            refusal(json!({"level": "x"})),
            r#"`level` must be one of easy, hard, not "x"."#
        );
        assert_eq!(
            refusal(json!({"level": "easy", "counts": [1, 2.5]})),
            "`counts[1]` must be a whole number, not 2.5."
        );
        assert!(refusal(json!({"level": "easy", "counts": [1e30]})).contains("too large"));
        assert!(refusal(json!({"level": "easy", "at": "2026-01-02T03:04"})).contains("ambiguous"));
    }

    #[test]
    fn a_refusal_quotes_only_the_ends_of_a_long_value_or_key() {
        let long = "🎲\u{7f}".repeat(20_000);
        let of_value = read_field::<()>("settings", &json!(long)).unwrap_err();
        let of_key = read::<BTreeMap<String, bool>>(&json!({long: 1})).unwrap_err();

        assert!(of_value.message().starts_with("`settings` "));
        assert!(of_value.message().ends_with("expected unit."));
        assert!(of_key.message().ends_with("` must be true or false, not 1."));
        assert!(of_value.message().len() < 250 && of_key.message().len() < 250);
    }

    #[test]
    fn an_enum_that_carries_data_is_forgiven_as_any_other_value() {
        #[derive(Debug, PartialEq, Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Bet {
            Fold,
            Raise { by: u8 },
        }
        let bets = read::<Vec<Bet>>(&json!(["Fold", {"RAISE": {"by": "3"}}])).unwrap();
        assert_eq!(bets, [Bet::Fold, Bet::Raise { by: 3 }]);
        let refusal = |bet| read::<Vec<Bet>>(&json!([bet])).unwrap_err().message().to_owned();
        assert_eq!(refusal(json!({"raise": {}})), "`[0].raise.by` is required.");
        assert_eq!(refusal(json!({"call": 1})), r#"`[0]` must be one of fold, raise, not "call"."#);
    }

    #[test]
    fn an_ignored_field_is_named_by_its_whole_path() {
        let sent = json!({"today": [{"level": "easy", "colour": {"of": "box"}}]});
        let mut ignored = Vec::new();
        type Orders = std::collections::HashMap<String, Vec<Option<Order>>>;
        read_noting_ignored::<Orders>(&sent, |name| ignored.push(name)).unwrap();
        assert_eq!(ignored, ["today[0].colour"]);
    }

    #[test]
    fn a_bounded_number_takes_both_its_ends_and_nothing_beyond() {
        let digits = |value| read::<Vec<Bounded<u8, 1, 9>>>(&value);
        let ends = digits(json!([1, "9"])).unwrap();
        assert_eq!(ends.into_iter().map(Bounded::get).collect::<Vec<_>>(), [1, 9]);
        for beyond in [0, 10, 257, -255] {
            let expected = format!("`[0]` must be from 1 to 9, not {beyond}.");
            assert_eq!(digits(json!([beyond])).unwrap_err().message(), expected);
        }
    }

    #[test]
    fn json_is_read_as_windows_saves_it() {
        let text = "{\"name\": \"Zoë 🎲\"}\r\n";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let marked = format!("\u{feff}{text}");
        let forms = [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
        ];
        for form in forms {
            assert_eq!(json(&form).unwrap(), json!({"name": "Zoë 🎲"}));
        }
        assert!(json(b"{\"name\": \"Zo\xeb\"}").unwrap_err().message().contains("UTF-8"));
    }
}
