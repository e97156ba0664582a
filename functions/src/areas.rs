//! Parlor's own list of areas.

use std::marker::PhantomData;

use parlor_games::{FourInARow, Goofspiel};

use crate::{
    access,
    area::{Area, Areas},
    check, invite, leaderboard, memory,
    play::{self, Games, HostedGame},
    players, queue, ranked, realtime, reports, squares, sudoku, wallet,
};

/// The services, and all of Parlor's games.
pub struct BuiltIn;

impl Areas for BuiltIn {
    const ALL: &'static [Area] = WithGames::<BuiltInGames>::ALL;
    const OPENAPI: Option<&'static str> = Some(include_str!("../openapi.json"));
}

/// The services, Sudoku Duo, Squares, Memory Flip, and the games of `G`.
pub struct WithGames<G>(PhantomData<G>);

impl<G: Games> Areas for WithGames<G> {
    const ALL: &'static [Area] = &[
        players::AREA,
        access::AREA,
        wallet::AREA,
        realtime::AREA,
        invite::AREA,
        queue::AREA,
        ranked::AREA,
        leaderboard::AREA,
        reports::AREA,
        check::AREA,
        squares::AREA,
        squares::POOLS_AREA,
        sudoku::AREA,
        memory::AREA,
        play::area::<G>(),
    ];
}

struct BuiltInGames;

impl Games for BuiltInGames {
    const ALL: &'static [HostedGame] =
        &[HostedGame::of::<FourInARow>(), HostedGame::of::<Goofspiel>()];
}
