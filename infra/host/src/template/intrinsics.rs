//! Parameters, conditions, and the intrinsic functions that the template uses.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value, json};
use yaml_serde::Value as Yaml;

const PSEUDO_PARAMETERS: [(&str, &str); 5] = [
    ("AWS::AccountId", "000000000000"),
    ("AWS::Partition", "aws"),
    ("AWS::Region", "local"),
    ("AWS::StackName", "parlor"),
    ("AWS::URLSuffix", "invalid"),
];

/// Reads YAML, with short forms such as `!Ref` written out.
pub(super) fn read_yaml(text: &str) -> Result<Value> {
    to_json(yaml_serde::from_str(text).context("the template is not valid YAML")?)
}

fn to_json(yaml: Yaml) -> Result<Value> {
    Ok(match yaml {
        Yaml::Tagged(tagged) => {
            let name = tagged.tag.to_string().trim_start_matches('!').to_owned();
            let name = if matches!(name.as_str(), "Ref" | "Condition") {
                name
            } else {
                format!("Fn::{name}")
            };
            json!({name: to_json(tagged.value)?})
        }
        Yaml::Sequence(items) => items.into_iter().map(to_json).collect::<Result<_>>()?,
        Yaml::Mapping(map) => {
            let entry = |(key, value): (Yaml, Yaml)| {
                Ok((key.as_str().context("a key is not text")?.to_owned(), to_json(value)?))
            };
            Value::Object(map.into_iter().map(entry).collect::<Result<_>>()?)
        }
        scalar => serde_json::to_value(scalar)?,
    })
}

/// What references resolve to. A resource resolves to its logical id, and an attribute to `Id.Attribute`.
pub(super) struct Scope<'a> {
    template: &'a Value,
    parameters: HashMap<String, Value>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(template: &'a Value, given: &[(String, String)]) -> Result<Self> {
        let declared = template["Parameters"].as_object().cloned().unwrap_or_default();
        if let Some((name, _)) = given.iter().find(|(name, _)| !declared.contains_key(name)) {
            bail!(
                "there is no parameter {name}. The template has: {}",
                declared.keys().cloned().collect::<Vec<_>>().join(", ")
            );
        }
        let mut parameters: HashMap<_, _> = PSEUDO_PARAMETERS
            .iter()
            .map(|&(name, value)| (name.to_owned(), json!(value)))
            .collect();
        for (name, declaration) in declared {
            let value = match given.iter().rfind(|(given, _)| *given == name) {
                Some((_, value)) => value.clone(),
                None => scalar(&declaration["Default"])
                    .with_context(|| format!("the parameter {name} needs a value"))?,
            };
            if let Some(allowed) = declaration["AllowedValues"].as_array() {
                let allowed = allowed.iter().map(scalar).collect::<Result<Vec<_>>>()?;
                ensure!(
                    allowed.contains(&value),
                    "the parameter {name} must be one of {}",
                    allowed.join(", ")
                );
            }
            let is_list = declaration["Type"] == "CommaDelimitedList";
            parameters.insert(
                name,
                if is_list { value.split(',').map(str::trim).collect() } else { value.into() },
            );
        }
        Ok(Self { template, parameters })
    }

    /// Whether the condition of this name holds.
    pub(super) fn condition(&self, name: &Value) -> Result<bool> {
        let name = scalar(name)?;
        let condition = self.template["Conditions"].get(&name);
        self.truth(condition.with_context(|| format!("there is no condition {name}"))?)
    }

    pub(super) fn text(&self, value: &Value) -> Result<String> {
        scalar(&self.resolve(value)?)
    }

    /// Evaluates every intrinsic in `value`. `AWS::NoValue` drops its entry.
    pub(super) fn resolve(&self, value: &Value) -> Result<Value> {
        match value {
            Value::Array(items) => {
                let items =
                    items.iter().map(|item| self.resolve(item)).collect::<Result<Vec<_>>>()?;
                Ok(items.into_iter().filter(|item| !item.is_null()).collect())
            }
            Value::Object(map) => match map.iter().next() {
                Some((name, argument))
                    if map.len() == 1 && (name == "Ref" || name.starts_with("Fn::")) =>
                {
                    self.call(name, argument)
                }
                _ => {
                    let entries =
                        map.iter().map(|(key, value)| Ok((key.clone(), self.resolve(value)?)));
                    let mut map = entries.collect::<Result<Map<_, _>>>()?;
                    map.retain(|_, value| !value.is_null());
                    Ok(Value::Object(map))
                }
            },
            scalar => Ok(scalar.clone()),
        }
    }

    fn call(&self, function: &str, argument: &Value) -> Result<Value> {
        Ok(match (function, argument.as_array().map(Vec::as_slice)) {
            ("Ref" | "Fn::GetAtt", None) => self.reference(&scalar(argument)?)?,
            ("Fn::Sub", None) => self.substitute(&scalar(argument)?)?.into(),
            ("Fn::Split", Some([separator, text])) => {
                self.text(text)?.split(&scalar(separator)?).collect()
            }
            ("Fn::If", Some([name, yes, no])) => {
                self.resolve(if self.condition(name)? { yes } else { no })?
            }
            ("Fn::Equals", Some([left, right])) => (self.text(left)? == self.text(right)?).into(),
            ("Fn::Not", Some([operand])) => (!self.truth(operand)?).into(),
            ("Fn::And", Some([left, right])) => (self.truth(left)? & self.truth(right)?).into(),
            _ => bail!("{function} is not supported in this form: {argument}"),
        })
    }

    fn truth(&self, value: &Value) -> Result<bool> {
        if let Some(name) = value.get("Condition") {
            return self.condition(name);
        }
        self.resolve(value)?
            .as_bool()
            .with_context(|| format!("{value} is not a supported condition"))
    }

    fn reference(&self, name: &str) -> Result<Value> {
        let resource = name.split('.').next().unwrap_or_default();
        match self.parameters.get(name) {
            Some(value) => Ok(value.clone()),
            None if name == "AWS::NoValue" => Ok(Value::Null),
            None if self.template["Resources"].get(resource).is_some() => Ok(name.into()),
            None => bail!("nothing is called {name}"),
        }
    }

    fn substitute(&self, text: &str) -> Result<String> {
        let mut parts = text.split("${");
        let mut result = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (name, rest) =
                part.split_once('}').with_context(|| format!("a brace is not closed in {text}"))?;
            result += &scalar(&self.reference(name)?)?;
            result += rest;
        }
        Ok(result)
    }
}

fn scalar(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        other => bail!("expected text, and found {other}"),
    }
}
