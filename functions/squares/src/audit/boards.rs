//! Every board holds what its postings leave, and each posting is in its player's ledger.

use std::{collections::BTreeMap, num::Wrapping};

use parlor_core::{
    area::{Step, Sum, confirmed, gather},
    wallet::{Cause, Line},
};
use parlor_platform::{
    Context, Result,
    store::{Record, Row},
};

use crate::{
    rules::{Board, Posting},
    stored::StoredBoard,
};

pub(super) async fn check(ctx: &Context, rows: &[Row], step: &mut Step) -> Result<()> {
    let boards: Vec<StoredBoard> = step.open(rows);
    step.count("boards", boards.len());
    for StoredBoard { board, .. } in &boards {
        let recent = board.postings().into_iter().filter(|it| it.at >= step.recent_from);
        step.totals.moving_cents += paid_out(recent);
        step.totals.held_cents += board.held().signed();
        step.totals.rake_cents += board.rake_taken().signed();
        step.totals.sponsored_cents += put_in(board);
    }
    let checks = (boards.iter())
        .map(|stored| confirmed(format!("board {}", stored.id), move || check_board(ctx, stored)));
    gather(checks.collect(), &mut step.findings).await.map(drop)
}

/// What went to players, less what came from them.
fn paid_out(postings: impl IntoIterator<Item = Posting>) -> Sum {
    postings.into_iter().map(|posting| Wrapping(posting.change)).sum()
}

/// The prize money that came from the operator.
fn put_in(board: &Board) -> Sum {
    Wrapping(board.sponsored().signed()) + Wrapping(board.cost_of_corrections())
}

async fn check_board(ctx: &Context, stored: &StoredBoard) -> Result<((), Vec<String>)> {
    let mut problems = check_holdings(&stored.board);
    let movements = stored.board.postings();
    if movements.len() != stored.lines.len() {
        let (made, posted) = (movements.len(), stored.lines.len());
        problems.push(format!("It has moved money {made} times, but posted {posted} lines."));
    }

    let postings = movements.iter().zip(&stored.lines);
    let keys: Vec<_> = postings.map(|(it, &number)| Line::key_of(&it.player, number)).collect();
    let lines: Vec<Line> = ctx.get_many(keys.clone()).await?;
    let lines: BTreeMap<_, _> = lines.iter().map(|line| (line.key(), line)).collect();
    for (place, (movement, key)) in movements.iter().zip(&keys).enumerate() {
        let (uid, change) = (&movement.player, movement.change);
        let cause =
            Cause::Board { board_id: stored.id.clone(), movement: place, kind: movement.kind };
        let problem = match lines.get(key) {
            Some(line) if line.amount_cents == change && line.cause == cause => continue,
            Some(line) => format!("line {} of their ledger says otherwise", line.number),
            None => "their ledger has no such line".to_owned(),
        };
        problems.push(format!("It changed the balance of {uid} by {change} cents, but {problem}."));
    }
    Ok(((), problems))
}

fn check_holdings(board: &Board) -> Vec<String> {
    let mut problems = Vec::new();
    let held = board.held().signed();
    let left = put_in(board) - paid_out(board.postings()) - Wrapping(board.rake_taken().signed());
    if held != left.0 {
        problems
            .push(format!("It holds {held} cents, but its fees, prizes and refunds leave {left}."));
    }
    if board.status().is_settled() && held != 0 {
        problems.push(format!("It is {}, but still holds {held} cents.", board.status().name()));
    }
    let bought: usize = board.entries().iter().map(|it| it.selection.squares().len()).sum();
    if bought != board.sold().count() {
        problems.push("It has sold a square twice.".to_owned());
    }
    problems
}
