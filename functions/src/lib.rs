//! What a project builds its backend from. Each game and each service is an [`area::Area`], and an
//! [`App`] is a template with a list of them. docs/stability.md says which names will stay.

pub mod areas;

pub use parlor_core::{
    App, access, area, deployment, events, function_named, functions_of, invite, leaderboard,
    people, players, queue, realtime, reports,
};

/// Hosting games that are written on the `Game` trait.
pub mod play {
    pub use parlor_play::{Games, HostedGame};
}

/// The tables. A function has a table's setting only if its role may use the table.
pub mod tables {
    pub use parlor_core::tables::*;
    #[cfg(any(feature = "memory", feature = "built-in"))]
    pub use parlor_memory::tables::*;
    #[cfg(any(feature = "squares", feature = "built-in"))]
    pub use parlor_squares::tables::*;
    #[cfg(any(feature = "sudoku", feature = "built-in"))]
    pub use parlor_sudoku::tables::*;
}

/// The whole of a binary in `src/bin`, which runs the function of its own name.
#[doc(hidden)]
#[macro_export]
macro_rules! lambda {
    () => {
        fn main() -> Result<(), parlor_platform::lambda::Failure> {
            use $crate::{areas::BuiltIn, function_named};
            parlor_platform::lambda::run(
                const { function_named::<BuiltIn>(env!("CARGO_BIN_NAME")) },
            )
        }
    };
}
