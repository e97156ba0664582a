//! What a game's settings, actions and views look like as JSON.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::Value;

use super::Game;

/// Three JSON Schemas, of draft 2020-12. Each holds its own definitions.
#[derive(Clone, Debug, PartialEq)]
pub struct Schemas {
    /// What a host may send.
    pub settings: Value,
    /// What a player may send.
    pub action: Value,
    /// What a player is sent.
    pub view: Value,
}

impl Schemas {
    /// Those of a game whose three types derive `JsonSchema`.
    pub fn of<G>() -> Self
    where
        G: Game<Settings: JsonSchema, Action: JsonSchema, View: JsonSchema>,
    {
        let read = || SchemaSettings::draft2020_12().for_deserialize().into_generator();
        let written = SchemaSettings::draft2020_12().for_serialize().into_generator();
        Self {
            settings: read().into_root_schema_for::<G::Settings>().into(),
            action: read().into_root_schema_for::<G::Action>().into(),
            view: written.into_root_schema_for::<G::View>().into(),
        }
    }
}
