//! Holding boards and wallets to the record.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    Promise,
    api::Player,
    record::pool::{Pool, sha256},
    report::{Checked, require, same_items},
    round::{Round, Task, eventually},
    views::{Board, Game, Line, Square, Transaction, Wallet, Win},
};

pub(crate) fn board_checks<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    let (pools, games) = (round.squares.pools.borrow().clone(), round.squares.games.take());
    round.sim.log.count("Squares boards", pools.len());
    round.sim.log.count("Squares entries", pools.values().map(|pool| pool.entries.len()).sum());
    let board = |pool| eventually(async move || check_board(round, Pool::clone(&pool)).await);
    let game = |id: String| eventually(async move || check_game(round, &id).await);
    pools.into_values().map(board).chain(games.into_iter().map(|it| game(it.id))).collect()
}

pub(crate) fn wallet_checks<'a>(round: &'a Round<'_>) -> Vec<Task<'a>> {
    let (record, log) = (&round.squares, &round.sim.log);
    log.count("Squares payouts", record.pools.borrow().values().map(|it| it.payouts().len()).sum());
    log.count("adjustments", record.adjustments.borrow().values().map(Vec::len).sum());
    let wallet = |player| eventually(async move || check_wallet(round, &player).await);
    let mut checks: Vec<_> = round.everyone().into_iter().map(wallet).collect();
    checks.push(eventually(async || check_audit(round).await));
    checks
}

async fn check_board(round: &Round<'_>, mut pool: Pool) -> Checked {
    let (viewer, id) = (&round.crowd[0], pool.terms.board_id.clone());
    let board: Board = viewer.get(&format!("/api/boards/{id}")).await?;
    viewer.post::<Value>(&format!("/api/boards/{id}/watch"), json!({})).await?;
    pool.seed = board.draw_seed.clone();
    round.squares.pools.borrow_mut().insert(id.clone(), pool.clone());
    expect_notifications(round, &pool);

    let squares = viewer.list::<Square>(&format!("/api/boards/{id}/squares")).await?;
    let sold = squares.iter().map(|square| (square.index, square.uid.as_str()));
    same_items(Promise::Squares, format!("the squares of {id}"), pool.owners(), sold)?;
    let own =
        viewer.call("getBoardUserSelections", json!({"boardID": id})).await?.read::<Value>()?;
    let held = squares.iter().filter(|it| it.uid == viewer.uid).map(|it| it.index);
    let held = json!({"selectedIndexes": held.collect::<Vec<_>>()});
    require!(Squares, own == held, "a player's selections on {id} are {own}, not {held}");
    let due = if pool.is_sold_out() { "closed" } else { "refunded" };
    require!(Progress, board.status == due, "{id} is {}, not {due}", board.status);

    let is_committed = pool.seed.as_ref().is_none_or(|seed| sha256(seed) == pool.commitment);
    require!(Squares, is_committed, "{id} shows a seed that it did not commit to");
    for (axis, shown) in [("home", &board.home_numbers), ("away", &board.away_numbers)] {
        let due = pool.numbers(axis).map(|all| all.iter().map(u32::to_string).collect::<Vec<_>>());
        let is_fair = *shown == due && due.is_some() == pool.is_sold_out();
        require!(Squares, is_fair, "{id} drew the {axis} numbers {shown:?}, not {due:?}");
    }
    same_items(Promise::Payouts, format!("the winners of {id}"), pool.payouts(), board.payouts())
}

fn expect_notifications(round: &Round<'_>, pool: &Pool) {
    let id = &pool.terms.board_id;
    for uid in pool.entries.iter().map(|(uid, _)| uid).collect::<BTreeSet<_>>() {
        let entries = pool.entries.iter().filter(|(buyer, _)| buyer == uid).count();
        round.inbox.set(uid, "board_entry", id, None, entries);
        round.inbox.set(uid, "board_full", id, None, pool.is_sold_out().into());
        for line in pool.lines(uid).iter().filter(|line| line.amount_cents > 0) {
            round.inbox.set(uid, &line.r#type, id, line.period.as_deref(), 1);
        }
    }
}

/// A game has the boards that were opened and their successors, and none is left unsettled.
async fn check_game(round: &Round<'_>, id: &str) -> Checked {
    let viewer = &round.crowd[0];
    let Game { status, disputed, .. } = viewer.get(&format!("/api/games/{id}")).await?;
    require!(Progress, status == "final" && !disputed, "{id} is {status}, disputed: {disputed}");
    let boards = viewer.list::<Board>(&format!("/api/games/{id}/boards")).await?;
    let pools = round.squares.pools.borrow();
    let opened = pools.iter().filter(|(_, pool)| pool.game.id == id).map(|(id, _)| id);
    let renewed = boards.iter().filter_map(|board| board.next_board_id.as_ref());
    let listed = boards.iter().map(|board| &board.board_id);
    same_items(Promise::Squares, format!("the boards of {id}"), opened.chain(renewed), listed)?;
    for Board { board_id, status, .. } in &boards {
        require!(Progress, ["closed", "refunded"].contains(&&**status), "{board_id} is {status}");
    }
    Ok(())
}

async fn check_wallet(round: &Round<'_>, player: &Player) -> Checked {
    let uid = player.uid.as_str();
    let pools = round.squares.pools.borrow().clone();
    let adjusted = round.squares.adjustments.borrow().get(uid).cloned().unwrap_or_default();
    let adjustment = |amount_cents| Line {
        r#type: "adjustment".to_owned(),
        amount_cents,
        board_id: None,
        period: None,
    };
    let due = pools.values().flat_map(|pool| pool.lines(uid));
    let due = due.chain(adjusted.into_iter().map(adjustment));
    let (won, other): (Vec<_>, Vec<_>) = due.partition(|line| line.r#type == "winnings");

    let ledger = player.list::<Transaction>("/api/me/transactions").await?;
    let adjustments = ledger.iter().filter(|it| it.line.r#type == "adjustment").count();
    round.inbox.set(uid, "wallet_adjusted", "", None, adjustments);
    let lines = ledger.iter().map(|it| &it.line).filter(|line| line.amount_cents != 0);
    let (paid, rest): (Vec<_>, Vec<_>) = lines.partition(|line| line.r#type == "winnings");
    same_items(Promise::Payouts, format!("the winnings of {uid}"), &won, paid)?;
    same_items(Promise::Money, format!("the ledger of {uid}"), &other, rest)?;
    let mut balance = 0;
    for Transaction { line, balance_cents } in ledger.iter().rev() {
        balance += line.amount_cents;
        let adds_up = balance == *balance_cents && balance >= 0;
        require!(Money, adds_up, "{uid} has {balance_cents} after {line:?}, not {balance}");
    }
    let Wallet { balance_cents } = player.get("/api/me/wallet").await?;
    require!(Money, balance_cents == balance, "{uid} has {balance_cents}, not {balance}");
    if ledger.is_empty() {
        return Ok(());
    }
    let path = format!("/api/admin/users/{uid}/transactions");
    let seen = round.sim.operator.list::<Transaction>(&path).await?;
    let (own, seen) = (ledger.iter().map(|it| &it.line), seen.iter().map(|it| &it.line));
    same_items(Promise::Money, format!("the operator's view of {uid}"), own, seen)?;
    check_history(player, pools.values()).await
}

async fn check_history(player: &Player, pools: impl Iterator<Item = &Pool>) -> Checked {
    let (uid, mut owned, mut won) = (player.uid.as_str(), Vec::new(), Vec::new());
    for pool in pools {
        let id = &pool.terms.board_id;
        let own = pool.owners().into_iter().filter(|&(_, owner)| owner == uid);
        owned.extend(own.map(|(index, _)| (id.clone(), index)));
        won.extend(pool.wins(uid));
    }
    let squares = player.list::<Square>("/api/me/squares").await?;
    let squares = squares.into_iter().map(|square| (square.board_id, square.index));
    same_items(Promise::Squares, format!("the squares of {uid}"), owned, squares)?;
    let wins = player.list::<Win>("/api/me/wins").await?;
    same_items(Promise::Payouts, format!("the wins of {uid}"), won, wins)
}

/// The server's own check of its books must agree.
async fn check_audit(round: &Round<'_>) -> Checked {
    let mismatches = round.sim.operator.list::<Value>("/api/admin/audit").await?;
    require!(Money, mismatches.is_empty(), "the audit found {}", Value::from(mismatches));
    Ok(())
}
