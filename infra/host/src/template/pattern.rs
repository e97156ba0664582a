use anyhow::{Result, bail};
use serde_json::Value;

/// An event pattern, as bus rules and stream filters have: nested fields, each with the strings
/// that it may equal.
#[derive(Clone, Debug)]
pub enum Pattern {
    /// Each of these fields must match.
    Fields(Vec<(String, Pattern)>),
    /// The value must be one of these.
    OneOf(Vec<String>),
}

impl Pattern {
    pub(super) fn new(pattern: &Value) -> Result<Self> {
        match pattern {
            Value::Object(fields) => {
                let fields =
                    fields.iter().map(|(name, pattern)| Ok((name.clone(), Self::new(pattern)?)));
                fields.collect::<Result<_>>().map(Self::Fields)
            }
            Value::Array(choices) if choices.iter().all(Value::is_string) => Ok(Self::OneOf(
                choices.iter().filter_map(Value::as_str).map(str::to_owned).collect(),
            )),
            other => bail!("the filter form {other} is not supported"),
        }
    }

    /// Whether an event passes.
    pub fn matches(&self, event: &Value) -> bool {
        match self {
            Self::Fields(fields) => {
                fields.iter().all(|(name, pattern)| pattern.matches(&event[name]))
            }
            Self::OneOf(choices) => choices.iter().any(|choice| event == choice),
        }
    }
}
