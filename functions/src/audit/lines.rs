//! Every ledger line is counted by its wallet, and was posted by the board that it names.

use std::collections::BTreeMap;

use parlor_platform::{Context, Result};
use parlor_rules::PlayerId;

use super::finding::{Finding, confirmed, gather};
use crate::{
    squares::{StoredBoard, read_boards},
    wallet::{Account, Cause, Line},
};

/// For each of a board's movements, whose ledger line it is and which. `None` for a board that
/// cannot be read, which is one finding of its own and not one for each line.
type Postings = BTreeMap<String, Option<Vec<(PlayerId, u64)>>>;

pub(super) async fn check(ctx: &Context, lines: &[Line]) -> Result<Vec<Finding>> {
    let mut ledgers: BTreeMap<&PlayerId, Vec<&Line>> = BTreeMap::new();
    for line in lines {
        ledgers.entry(&line.uid).or_default().push(line);
    }
    let known = &postings(ctx, &Vec::from_iter(lines)).await?;
    let checks = ledgers.iter().map(|(uid, lines)| {
        confirmed(format!("wallet {uid}"), move || check_ledger(ctx, uid, lines, known))
    });
    let mut findings = Vec::new();
    gather(checks.collect(), &mut findings).await?;
    Ok(findings)
}

async fn check_ledger(
    ctx: &Context,
    uid: &PlayerId,
    lines: &[&Line],
    known: &Postings,
) -> Result<((), Vec<String>)> {
    // The page's boards were read once for all its wallets, so a line in doubt gets a fresh read.
    let doubtful: Vec<_> = lines.iter().copied().filter(|it| stray(it, known).is_some()).collect();
    let fresh = postings(ctx, &doubtful).await?;
    let mut problems: Vec<_> = doubtful.iter().filter_map(|line| stray(line, &fresh)).collect();

    let account = ctx.get::<Account>(Account::key_of(uid)).await?;
    let counted = account.map_or(0, |account| account.wallet.lines);
    if let Some(number) = lines.iter().map(|line| line.number).max().filter(|&it| it > counted) {
        problems.push(format!("It counts {counted} lines, but its ledger has a line {number}."));
    }
    Ok(((), problems))
}

async fn postings(ctx: &Context, lines: &[&Line]) -> Result<Postings> {
    let named = lines.iter().filter_map(|line| match &line.cause {
        Cause::Board { board_id, .. } => Some(board_id.clone()),
        Cause::Adjustment { .. } => None,
    });
    let boards = read_boards(ctx, named.collect()).await?;
    let posted = |stored: StoredBoard| {
        stored.board.movements().into_iter().map(|it| it.player).zip(stored.lines).collect()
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
