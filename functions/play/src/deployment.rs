//! The table of the games on the trait, and what each of their functions needs.

use parlor_core::{
    deployment::{Deployment, Index},
    tables::{PLAY, PLAYERS},
};

pub(crate) fn declare(stack: &mut Deployment) {
    stack.table(PLAY, &[Index::Due, Index::Lookup]);

    stack
        .function("play")
        .does("Queues, lobbies, actions and leaderboards of the games that are written on the Game trait")
        .memory(256, "A bot thinks inside its opponent's request.")
        .searches_queue(PLAY)
        .pushes();
    stack
        .function("play-sweep")
        .does("Plays out those games' clocks, and takes deleted and suspended players out of their matches")
        .every(1)
        .subscribes("PlayerRemoved", &["play.player_removed", "play.annulled"])
        .commits(&[PLAYERS, PLAY])
        .queries(Index::Due, &[PLAY]);

    stack.relay(PLAY, &[
        r#"{"eventName": ["INSERT"], "dynamodb": {"NewImage": {"kind": {"S": ["playMatch"]}, "status": {"S": ["active"]}}}}"#,
        r#"{"dynamodb": {"OldImage": {"status": {"S": ["lobby", "noteworthy"]}}, "NewImage": {"kind": {"S": ["playMatch"]}, "status": {"S": ["active"]}}}}"#,
        r#"{"dynamodb": {"NewImage": {"kind": {"S": ["playMatch"]}, "status": {"S": ["noteworthy", "completed", "abandoned"]}}}}"#,
    ]);
    stack.notify(&[
        "play.started",
        "play.turn",
        "play.reminder",
        "play.timed_out",
        "play.lobby_closed",
        "play.finished",
        "play.abandoned",
        "play.rematch_offered",
    ]);
    for function in ["players", "notify", "phone-push"] {
        stack.function(function).reads(&[PLAY]);
    }
}
