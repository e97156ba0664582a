//! Which texts may be a player's name.

use rand::{Rng, RngExt};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::folding::{is_visible, looks_like};

/// Stands in for the name of a player who is gone.
pub const FORMER_PLAYER: &str = "Former player";

const LONGEST: usize = 50;

/// What others call a player: 1 to 50 characters in any script, with no control characters.
/// One at least can be seen, and it does not look like "Former player".
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String")]
pub struct DisplayName(String);

impl DisplayName {
    /// A name such as "Guest 4711", for a player who has not chosen one.
    pub(super) fn numbered(word: &'static str, rng: &mut impl Rng) -> Self {
        Self(format!("{word} {}", rng.random_range(1000..10_000)))
    }

    /// What can be kept of a name that was chosen elsewhere. A line break becomes a space, other
    /// control characters are dropped, and what is too long is cut.
    pub fn mended(name: &str) -> Option<Self> {
        let lines = name.split(|c: char| is_control(c) && c.is_whitespace());
        let lines: Vec<_> = lines.map(str::trim).filter(|line| !line.is_empty()).collect();
        let line = lines.join(" ").replace(is_control, "");
        Self::try_from(line.trim().chars().take(LONGEST).collect::<String>()).ok()
    }
}

/// Whether `name` is one that [`DisplayName::numbered`] makes up.
pub(super) fn is_numbered(name: &str) -> bool {
    matches!(name.split_once(' '), Some(("Guest" | "Player", number))
        if number.len() == 4 && number.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Reads a callable's `displayName`, where apps send an empty one for none.
pub fn name_unless_blank<'de, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<DisplayName>, D::Error> {
    let typed = Option::<String>::deserialize(field)?.filter(|typed| !typed.trim().is_empty());
    typed.map(DisplayName::try_from).transpose().map_err(serde::de::Error::custom)
}

impl TryFrom<String> for DisplayName {
    type Error = &'static str;

    fn try_from(typed: String) -> Result<Self, Self::Error> {
        let name = typed.trim();
        if !(1..=LONGEST).contains(&name.chars().count()) || name.chars().any(is_control) {
            Err("must be 1 to 50 characters, with no control characters")
        } else if !name.chars().any(is_visible) {
            Err("must have a character that can be seen")
        } else if looks_like(name, FORMER_PLAYER) {
            Err("must not look like \"Former player\", which stands for those who are deleted")
        } else {
            Ok(Self(name.to_owned()))
        }
    }
}

impl From<DisplayName> for String {
    fn from(name: DisplayName) -> Self {
        name.0
    }
}

/// Line separators and direction overrides would rearrange the text around a name.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(name: &str) -> Option<&'static str> {
        DisplayName::try_from(name.to_owned()).err()
    }

    #[test]
    fn a_name_with_nothing_to_see_is_refused() {
        let blanks = [
            "\u{200b}",
            "\u{200d}\u{200c}",
            "\u{feff}",
            "\u{ad}",
            "\u{2060} \u{2063}",
            "\u{3164}",
            "\u{115f}\u{1160}",
            "\u{ffa0}",
            "\u{fe0f}",
            "\u{e0041}",
            "\u{180e}",
            "\u{34f}",
            "\u{301}",
            "\u{2800}",
            "\u{200b}\u{3000}\u{200b}",
        ];
        for name in blanks {
            assert_eq!(refusal(name), Some("must have a character that can be seen"), "{name:?}");
        }
    }

    #[test]
    fn nobody_can_pass_for_a_deleted_player() {
        let disguises = [
            "Former player",
            "FORMER PLAYER",
            "former\u{a0}\u{a0}player",
            "For\u{200b}mer player\u{3164}",
            "Ｆｏｒｍｅｒ ｐｌａｙｅｒ",
            "F\u{43e}rmer \u{440}layer",
            "Former pIayer",
            "F0rmer p1ayer",
            "𝐅𝐨𝐫𝐦𝐞𝐫 𝐩𝐥𝐚𝐲𝐞𝐫",
        ];
        for name in disguises {
            assert!(refusal(name).is_some_and(|why| why.contains("deleted")), "{name:?}");
        }
    }

    #[test]
    fn a_real_name_in_any_script_is_kept_as_it_was_typed() {
        let names = [
            "Zoë",
            "Zoe\u{308}",
            "李",
            "علی\u{200c}رضا",
            "ශ්\u{200d}රී",
            "क्\u{200d}ष",
            "김민준",
            "ᠮᠣᠩᠭᠣᠯ\u{180e}ᠠ",
            "👩\u{200d}👩\u{200d}👧",
            "❤\u{fe0f}",
            "1\u{fe0f}\u{20e3}",
            "🇧🇷",
            "\u{1faff}",
            "⠁⠝⠝",
            "…",
            "Farmer player",
            "Former player 2",
        ];
        for name in names {
            assert_eq!(
                DisplayName::try_from(name.to_owned()).map(String::from).as_deref(),
                Ok(name)
            );
        }
    }
}
