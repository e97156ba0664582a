//! The game's place in the `Games` parameter.

use parlor_core::area::Switch;

pub const SWITCH: Switch = Switch { id: "squares", title: "Squares" };
