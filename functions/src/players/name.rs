use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const LONGEST: usize = 50;

/// What others call a player: 1 to 50 characters in any script, with no control characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String")]
pub struct DisplayName(String);

impl DisplayName {
    /// A name such as "Guest 4711", for a player who has not chosen one.
    pub(super) fn numbered(word: &'static str, rng: &mut impl Rng) -> Self {
        Self(format!("{word} {}", rng.random_range(1000..10_000)))
    }
}

impl TryFrom<String> for DisplayName {
    type Error = &'static str;

    fn try_from(typed: String) -> Result<Self, Self::Error> {
        // Line separators and direction overrides would rearrange the text around a name.
        let is_control = |c: char| {
            c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let name = typed.trim();
        if (1..=LONGEST).contains(&name.chars().count()) && !name.chars().any(is_control) {
            Ok(Self(name.to_owned()))
        } else {
            Err("must be 1 to 50 characters, with no control characters")
        }
    }
}

impl From<DisplayName> for String {
    fn from(name: DisplayName) -> Self {
        name.0
    }
}
