//! The game's place in the `Games` parameter.

use crate::area::Switch;

pub const SWITCH: Switch = Switch { id: "squares", title: "Squares" };
