//! Sudoku Duo's table, and what each of its functions needs.

use parlor_core::{
    deployment::{Deployment, Index},
    tables::PLAYERS,
};
use parlor_platform::store::Table;

use crate::tables::SUDOKU;

const TABLES: &[Table] = &[PLAYERS, SUDOKU];
const DEALS: &str = "It deals a puzzle and writes the match.";

pub(crate) fn declare(stack: &mut Deployment) {
    stack.include(include_str!("template.yaml"));
    stack.table(SUDOKU, &[Index::Due, Index::Lookup]);

    stack
        .function("matchmaking")
        .does("The ranked queue, cancelling, and the bot fallback")
        .memory(256, DEALS)
        .searches_queue(SUDOKU)
        .pushes();
    stack
        .function("create-private-match")
        .does("Opens an invite lobby")
        .setting("DEEP_LINK_SCHEME", "!Ref DeepLinkScheme")
        .commits(TABLES)
        .pushes();
    stack
        .function("join-private-match")
        .does("Seats the guest of an invite lobby")
        .seconds(15)
        .memory(256, DEALS)
        .commits(TABLES)
        .pushes();
    stack
        .function("sudoku-play")
        .does("Match state, moves, resigning, claims, rematches and practice")
        .commits(TABLES)
        .pushes();
    stack
        .function("update-elo")
        .does("Returns a match's rating result, applying it first if nobody has")
        .commits(TABLES)
        .pushes();
    stack
        .function("rate-match")
        .does("Applies a match's rating result when it ends")
        .seconds(30)
        .commits(TABLES)
        .reads_stream(SUDOKU, &[
            r#"{"dynamodb": {"OldImage": {"status": {"S": ["active"]}}, "NewImage": {"kind": {"S": ["match"]}, "status": {"S": ["completed"]}}}}"#,
        ]);
    stack
        .function("cleanup-matches")
        .does("Plays out due lobbies, claims, bot finishes and time limits")
        .every(1)
        .commits(TABLES)
        .queries(Index::Due, &[SUDOKU]);

    stack.relay(SUDOKU, &[
        r#"{"eventName": ["INSERT"], "dynamodb": {"NewImage": {"kind": {"S": ["match"]}, "status": {"S": ["active"]}}}}"#,
        r#"{"dynamodb": {"OldImage": {"status": {"S": ["lobby"]}}, "NewImage": {"kind": {"S": ["match"]}, "status": {"S": ["active"]}}}}"#,
        r#"{"dynamodb": {"NewImage": {"kind": {"S": ["match"]}, "status": {"S": ["completed", "abandoned"]}}}}"#,
    ]);
    stack.notify(&["match.started", "match.finished", "match.rematch_offered"]);
    stack.function("phone-push").reads(&[SUDOKU]);
    stack.function("audit").reads(&[SUDOKU]);
    stack.function("web").setting("DEEP_LINK_SCHEME", "!Ref DeepLinkScheme");
}
