//! Lists of areas. A pair of lists is a list too.

use std::marker::PhantomData;

use parlor_core::{
    Services,
    area::{Area, Areas},
};
use parlor_play::Games;

/// The services, the games of `G`, those of Parlor's that this crate's features name, and the areas
/// of `More`.
pub type WithGames<G, More = ()> = Kit<WithFeatured<G>, (Featured, More)>;

/// The services, the areas of `More` and the games of `G`, whatever the features are.
pub struct Kit<G, More = ()>(PhantomData<(G, More)>);

impl<G: Games, More: Areas> Areas for Kit<G, More> {
    const ALL: &'static [Area] = <((Services, More), Play<G>)>::ALL;
}

struct Play<G>(PhantomData<G>);

impl<G: Games> Areas for Play<G> {
    const ALL: &'static [Area] = &[parlor_play::area::<G>()];
}

/// Those of Parlor's games that this crate's features name.
pub struct Featured;

impl Areas for Featured {
    const ALL: &'static [Area] = &[
        #[cfg(feature = "squares")]
        parlor_squares::AREA,
        #[cfg(feature = "squares")]
        parlor_squares::pools::AREA,
        #[cfg(feature = "sudoku")]
        parlor_sudoku::AREA,
        #[cfg(feature = "memory")]
        parlor_memory::AREA,
    ];
}

#[cfg(any(feature = "four-in-a-row", feature = "goofspiel", feature = "spades"))]
impl Games for Featured {
    const ALL: &'static [parlor_play::HostedGame] = &[
        #[cfg(feature = "four-in-a-row")]
        parlor_play::HostedGame::of::<parlor_games::FourInARow>(),
        #[cfg(feature = "goofspiel")]
        parlor_play::HostedGame::of::<parlor_games::Goofspiel>(),
        #[cfg(feature = "spades")]
        parlor_play::HostedGame::of::<parlor_games::Spades>(),
    ];
}

#[cfg(any(feature = "four-in-a-row", feature = "goofspiel", feature = "spades"))]
type WithFeatured<G> = (G, Featured);
#[cfg(not(any(feature = "four-in-a-row", feature = "goofspiel", feature = "spades")))]
type WithFeatured<G> = G;

#[cfg(feature = "built-in")]
pub use built_in::{BuiltIn, Memory, Squares, Sudoku};

#[cfg(feature = "built-in")]
mod built_in {
    use parlor_games::{FourInARow, Goofspiel, Spades};
    use parlor_play::HostedGame;

    use super::{Area, Areas, Games, Kit};

    /// Parlor's own app: the services, and all its games.
    pub struct BuiltIn;

    impl Areas for BuiltIn {
        const ALL: &'static [Area] = Kit::<OnTheTrait, ((Squares, Sudoku), Memory)>::ALL;
        const OPENAPI: Option<&'static str> = Some(include_str!("../openapi.json"));
    }

    struct OnTheTrait;

    impl Games for OnTheTrait {
        const ALL: &'static [HostedGame] = &[
            HostedGame::of::<FourInARow>(),
            HostedGame::of::<Goofspiel>(),
            HostedGame::of::<Spades>(),
        ];
    }

    /// Squares, and office pools.
    pub struct Squares;

    impl Areas for Squares {
        const ALL: &'static [Area] = &[parlor_squares::AREA, parlor_squares::pools::AREA];
    }

    /// Sudoku Duo.
    pub struct Sudoku;

    impl Areas for Sudoku {
        const ALL: &'static [Area] = &[parlor_sudoku::AREA];
    }

    /// Memory Flip.
    pub struct Memory;

    impl Areas for Memory {
        const ALL: &'static [Area] = &[parlor_memory::AREA];
    }
}
