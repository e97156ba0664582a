//! Squares' table, and what each of its functions needs.

use parlor_core::{
    deployment::{Deployment, Index},
    tables::{PLAYERS, WALLETS},
};

use crate::tables::{POOLS, SQUARES};

pub(crate) fn declare(stack: &mut Deployment) {
    stack.include(include_str!("template.yaml"));
    // Only games have both keys of the status index, and every release has written them, so DynamoDB
    // fills it by itself.
    stack.table(SQUARES, &[Index::Due, Index::Lookup, Index::Status]);

    stack
        .function("enter-board")
        .does("Buys squares")
        .seconds(29)
        .memory(512, "Buyers of one board go one after another, so each must be quick.")
        .commits(&[PLAYERS, WALLETS, SQUARES]);
    stack
        .function("squares")
        .does("Games, boards, and the operator's routes for them")
        .seconds(29)
        .memory(256, "It reads whole scoreboards, and pages of boards.")
        .commits(&[PLAYERS, WALLETS, SQUARES])
        .queries(Index::Lookup, &[SQUARES])
        .queries(Index::Status, &[SQUARES]);
    stack
        .function("board-full")
        .does("Draws a sold-out board's numbers and opens the next board")
        .seconds(30)
        .commits(&[WALLETS, SQUARES])
        .reads_stream(SQUARES, &[
            r#"{"dynamodb": {"NewImage": {"kind": {"S": ["board"]}, "status": {"S": ["sold_out"]}}}}"#,
        ]);
    stack
        .function("settle-boards")
        .does("Kick-off, payouts, refunds and corrections")
        .every(1)
        .subscribes("GameUpdated", &["game.updated"])
        .keeps_failures()
        .memory(
            "!Ref HeavyMemorySize",
            "One invocation at a time takes a game's news round all its boards.",
        )
        .commits(&[PLAYERS, WALLETS, SQUARES])
        .queries(Index::Due, &[SQUARES])
        .queries(Index::Status, &[SQUARES]);
    stack
        .function("score-feed")
        .does("Reads the scoreboard")
        .only_if("HasScoreFeed")
        .every(1)
        .setting("SCORE_FEED_URL", "!Ref ScoreFeedUrl")
        .setting("SCORE_FEED_CONTACT", "!Ref ScoreFeedContact")
        .setting("API_URL", "!Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}")
        .commits(&[SQUARES])
        .reads(&[POOLS])
        .queries(Index::Lookup, &[SQUARES]);

    stack.relay(SQUARES, &[r#"{"dynamodb": {"NewImage": {"kind": {"S": ["game", "board"]}}}}"#]);
    stack.notify(&[
        "game.updated",
        "board.entered",
        "board.drawn",
        "board.paid",
        "board.refunded",
        "board.voided",
        "board.corrected",
        "board.updated",
    ]);
    stack.function("notify").reads(&[SQUARES]);
    stack.function("players").reads(&[SQUARES]);
    stack.function("operator").setting("HAS_SCORE_FEED", r#"!If [HasScoreFeed, "true", ""]"#);
    stack.chart("Payouts in cents", &["PayoutCents"]);
    stack.chart("Scoreboard failures", &["FeedFailures"]);
}
