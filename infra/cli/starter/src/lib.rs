//! The games that this backend holds.

mod tic_tac_toe;

use parlor_functions::{
    areas::WithGames,
    play::{Games, HostedGame},
};

pub struct MyGames;

/// After a change to this list, or to a game's `ID`, run `cargo run -- template`.
impl Games for MyGames {
    const ALL: &'static [HostedGame] = &[
        HostedGame::of::<tic_tac_toe::TicTacToe>().drawn_by(include_str!("../web/tic-tac-toe.js")),
        // Parlor's own. They are off unless the `Games` parameter in template.yaml names them.
        HostedGame::of::<parlor_games::FourInARow>(),
        HostedGame::of::<parlor_games::Goofspiel>(),
    ];
}

/// All of Parlor, with those games.
pub type MyAreas = WithGames<MyGames>;
