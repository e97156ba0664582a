//! Somebody who holds squares, or is due money back.

use std::ops::Not;

use icu_normalizer::DecomposingNormalizer;
use icu_properties::{CodePointSetData, props::DefaultIgnorableCodePoint};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};

use crate::rules::SquareIndex;

/// No label has as many characters, however it is typed.
const LONGEST_LABEL: usize = 200;

/// A player, or somebody for whom the host has picked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Person {
    /// Who they are in the draw's proof: their uid, or `entry N`. No uid has a space.
    pub holder: PlayerId,
    /// Whether `holder` is the uid of an account that exists.
    pub is_player: bool,
    /// The squares that they took, in index order.
    pub squares: Vec<SquareIndex>,
    /// How many squares they have paid for.
    pub paid_squares: Option<usize>,
    /// How many they had paid for before that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) paid_before: Option<usize>,
    /// Whether the host has removed them, and only their payment or their drawn squares remain.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_removed: bool,
    /// Without the number of a namesake.
    pub name: String,
    /// Whether `name` is the host's for a player, which their picks then leave alone.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_name_corrected: bool,
    /// 1, or 2 for the second of their name, and so on.
    pub(super) namesake: usize,
}

/// For whom squares are taken.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Picker<'a> {
    /// A player, with their name.
    Player(&'a PlayerId, &'a str),
    /// Somebody who is not online. The same name again is the same person.
    Offline(&'a str),
}

impl Person {
    /// Somebody with no squares, and no name yet.
    pub(super) fn new(holder: PlayerId, is_player: bool) -> Self {
        Self {
            holder,
            is_player,
            squares: Vec::new(),
            paid_squares: None,
            paid_before: None,
            is_removed: false,
            name: String::new(),
            is_name_corrected: false,
            namesake: 1,
        }
    }

    /// Their uid, if they have an account.
    pub(crate) fn uid(&self) -> Option<&PlayerId> {
        self.is_player.then_some(&self.holder)
    }

    /// Their name, as in "Ann (2)" if another had it first. No two people of a pool share it.
    pub(crate) fn label(&self) -> String {
        match self.namesake {
            1 => self.name.clone(),
            number => format!("{} ({number})", self.name),
        }
    }

    /// Whether they have paid for all that they took.
    pub(crate) fn has_paid(&self) -> bool {
        self.paid_squares.is_some_and(|paid| paid >= self.squares.len())
    }
}

/// What is the same in names that read the same, whatever their case, spacing or encoding. Unlike in
/// a search for a player, accents count: Zoë and Zoe are two people, with their own squares.
pub(super) fn letters(name: &str) -> String {
    let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    DecomposingNormalizer::new_nfkd()
        .normalize_iter(name.trim().chars().take(LONGEST_LABEL))
        .filter(|&it| !it.is_whitespace() && !ignorable.contains(it))
        .flat_map(char::to_lowercase)
        .collect()
}
