//! The game's place in the `Games` parameter.

use parlor_core::area::Switch;

pub(crate) const SWITCH: Switch = Switch { id: "squares", title: "Squares" };
