//! Every ledger line that names a board was posted by that board.

use std::collections::BTreeMap;

use parlor_core::{
    area::{Step, confirmed, gather},
    wallet::{Cause, Line},
};
use parlor_platform::{Context, Result, store::Row};
use parlor_rules::PlayerId;

use crate::stored::{StoredBoard, read_boards};

/// For each of a board's postings, whose ledger line it is and which. `None` for a board that
/// cannot be read, which is one finding of its own and not one for each line.
type Postings = BTreeMap<String, Option<Vec<(PlayerId, u64)>>>;

pub(super) async fn check(ctx: &Context, rows: &[Row], step: &mut Step) -> Result<()> {
    // A line that cannot be read is a finding of the wallet's own check.
    let lines: &[Line] = &rows.iter().filter_map(|row| row.open().ok()?).collect::<Vec<_>>();
    let mut ledgers: BTreeMap<&PlayerId, Vec<&Line>> = BTreeMap::new();
    for line in lines {
        ledgers.entry(&line.uid).or_default().push(line);
    }
    let known = &postings(ctx, &Vec::from_iter(lines)).await?;
    let checks = ledgers.iter().map(|(uid, lines)| {
        confirmed(format!("wallet {uid}"), move || check_ledger(ctx, lines, known))
    });
    gather(checks.collect(), &mut step.findings).await.map(drop)
}

async fn check_ledger(
    ctx: &Context,
    lines: &[&Line],
    known: &Postings,
) -> Result<((), Vec<String>)> {
    // The page's boards were read once for all its wallets, so a line in doubt gets a fresh read.
    let doubtful: Vec<_> = lines.iter().copied().filter(|it| stray(it, known).is_some()).collect();
    let fresh = postings(ctx, &doubtful).await?;
    Ok(((), doubtful.iter().filter_map(|line| stray(line, &fresh)).collect()))
}

async fn postings(ctx: &Context, lines: &[&Line]) -> Result<Postings> {
    let named = lines.iter().filter_map(|line| match &line.cause {
        Cause::Board { board_id, .. } => Some(board_id.clone()),
        Cause::Adjustment { .. } => None,
    });
    let boards = read_boards(ctx, named.collect()).await?;
    let posted = |stored: StoredBoard| {
        stored.board.postings().into_iter().map(|it| it.player).zip(stored.lines).collect()
    };
    Ok(boards.into_iter().map(|(id, found)| (id, found.map(posted))).collect())
}

fn stray(line: &Line, postings: &Postings) -> Option<String> {
    let Cause::Board { board_id, movement, .. } = &line.cause else { return None };
    let is_this = |(uid, number): &(PlayerId, u64)| *uid == line.uid && *number == line.number;
    let problem = match postings.get(board_id) {
        None => "does not exist",
        Some(Some(posted)) if !posted.get(*movement).is_some_and(is_this) => "did not post it",
        Some(_) => return None,
    };
    Some(format!("Line {} names board {board_id}, which {problem}.", line.number))
}
