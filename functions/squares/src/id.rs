use parlor_platform::Result;
use serde::Deserialize;
use utoipa::ToSchema;

const LONGEST: usize = 64;

/// An id for a game or a board: 1 to 64 letters, digits, `-`, `_`, `.` or `:`, starting with a letter or digit.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(try_from = "String")]
pub(crate) struct ChosenId(pub(crate) String);

impl TryFrom<String> for ChosenId {
    type Error = &'static str;

    fn try_from(typed: String) -> Result<Self, Self::Error> {
        let id = typed.trim();
        let fits_a_path = id.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:".contains(c));
        if fits_a_path && id.len() <= LONGEST && id.starts_with(|c: char| c.is_alphanumeric()) {
            Ok(Self(id.to_owned()))
        } else {
            Err(
                "must be 1 to 64 letters, digits, '-', '_', '.' or ':', starting with a letter or digit",
            )
        }
    }
}
