//! Memory Flip's table, and what each of its functions needs.

use parlor_core::{
    deployment::{Deployment, Index},
    tables::PLAYERS,
};

use crate::tables::MEMORY;

pub(crate) fn declare(stack: &mut Deployment) {
    stack.include(include_str!("template.yaml"));
    stack.table(MEMORY, &[Index::Due, Index::Lookup]);

    stack
        .function("memory-flip")
        .does("Couples, puzzles and moves")
        .seconds(29)
        .memory(256, "It deals a deck and writes the puzzle.")
        .setting("MEMORY_MATCH_KEEPS_TURN", "!Ref MemoryMatchKeepsTurn")
        .setting("MEMORY_WHEN_BOTH_OUT", "!Ref MemoryWhenBothOut")
        .setting("MEMORY_RECHARGE_SECONDS", "!Ref MemoryRechargeSeconds")
        .commits(&[PLAYERS, MEMORY])
        .queries(Index::Due, &[MEMORY])
        .pushes();
    stack
        .function("timeout-check")
        .does("Plays out due turns, recharges and expiries")
        .every(1)
        .commits(&[PLAYERS, MEMORY])
        .queries(Index::Due, &[MEMORY]);

    stack.relay(MEMORY, &[r#"{"dynamodb": {"NewImage": {"kind": {"S": ["puzzle", "couple"]}}}}"#]);
    stack.notify(&[
        "couple.formed",
        "couple.ended",
        "puzzle.turn",
        "puzzle.reminder",
        "puzzle.lapsed",
        "puzzle.completed",
    ]);
    stack.function("notify").reads(&[MEMORY]);
    stack.function("phone-push").reads(&[MEMORY]);
    stack.function("operator").commits(&[MEMORY]);
}
