use parlor_functions::{
    areas::WithGames,
    play::{Games, HostedGame},
};
use rules::tic_tac_toe::TicTacToe;

/// The games that this backend holds.
pub struct MyGames;

/// After a change to this list, or to a game's `ID`, run `cargo run -- template`.
impl Games for MyGames {
    const ALL: &'static [HostedGame] =
        &[HostedGame::of::<TicTacToe>().drawn_by(include_str!("../web/tic-tac-toe.js"))];
}

/// Parlor's services, with those games and any of Parlor's that Cargo.toml names.
pub type MyAreas = WithGames<MyGames>;
