//! Who sits at a board.

use parlor_rules::PlayerId;

/// A player as a match remembers them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// Their uid. A bot has none.
    pub id: Option<PlayerId>,
    /// Their name when they sat down.
    pub name: String,
    /// Their rating when they sat down.
    pub rating: u32,
}

impl Player {
    pub fn human(id: PlayerId, name: impl Into<String>, rating: u32) -> Self {
        Self { id: Some(id), name: name.into(), rating }
    }

    pub fn bot(name: impl Into<String>, rating: u32) -> Self {
        Self { id: None, name: name.into(), rating }
    }

    /// Whether the server plays this seat.
    pub(crate) fn is_bot(&self) -> bool {
        self.id.is_none()
    }

    /// Whether this is the person with uid `id`.
    pub(crate) fn is(&self, id: &PlayerId) -> bool {
        self.id.as_ref() == Some(id)
    }
}
