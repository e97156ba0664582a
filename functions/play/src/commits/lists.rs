//! Keeping players' lists in line with a match.

use std::collections::BTreeSet;

use parlor_platform::{
    Result,
    store::{Record, Tx},
};
use parlor_rules::PlayerId;

use crate::{
    errors::TOO_MANY_MATCHES,
    stored::{PerGame, Played, StoredMatch, Unfinished},
};

const MOST_UNFINISHED: usize = 50;
const MOST_OPEN_TABLES: usize = 3;

/// Refuses if the player has as many unfinished matches of `game` as anyone may.
pub(crate) async fn require_room(tx: &Tx, uid: &PlayerId, game: &str) -> Result<()> {
    match tx.load::<Unfinished>(Unfinished::key_of(uid, game)).await? {
        Some(list) if list.match_ids.len() >= MOST_UNFINISHED => Err(TOO_MANY_MATCHES
            .because(format!("A player may have {MOST_UNFINISHED} unfinished matches of a game."))),
        _ => Ok(()),
    }
}

/// Refuses if the player hosts as many open tables of `game` as anyone may. Call it after
/// [`require_room`], which loads a list that each new match changes, so two requests cannot both pass.
pub(crate) async fn require_room_for_open_table(tx: &Tx, uid: &PlayerId, game: &str) -> Result<()> {
    let mut hosted = Unfinished::matches(tx.ctx(), uid, game).await?;
    hosted
        .retain(|it| it.lobby.is_open && it.seat_of(uid) == Some(it.host) && !it.is_due(tx.now()));
    if hosted.len() >= MOST_OPEN_TABLES {
        return Err(TOO_MANY_MATCHES
            .because(format!("A player may host {MOST_OPEN_TABLES} open tables of a game.")));
    }
    Ok(())
}

/// Deletes a closed lobby that the commit has loaded, and its lines in its players' histories.
pub(crate) async fn delete_lobby(tx: &Tx, lobby: &StoredMatch) -> Result<()> {
    let lines = lobby.humans().map(|(_, uid)| Played::new(uid, lobby).key()).collect();
    for line in tx.load_many::<Played>(lines).await?.iter().flatten() {
        tx.delete(line)?;
    }
    tx.delete(lobby)
}

pub(super) async fn follow(
    tx: &Tx,
    before: Option<&StoredMatch>,
    after: &StoredMatch,
) -> Result<()> {
    futures::try_join!(follow_history(tx, before, after), follow_unfinished(tx, before, after))
        .map(drop)
}

async fn follow_history(tx: &Tx, before: Option<&StoredMatch>, after: &StoredMatch) -> Result<()> {
    if before.is_some_and(|before| before.started_at.is_some()) {
        return Ok(());
    }
    let lines =
        |of: &StoredMatch| of.humans().map(|(_, uid)| Played::new(uid, of)).collect::<Vec<_>>();
    let (old, new) = (before.map(lines).unwrap_or_default(), lines(after));
    let outdated = old.iter().filter(|line| !new.contains(line)).map(Played::key).collect();
    for line in tx.load_many::<Played>(outdated).await?.iter().flatten() {
        tx.delete(line)?;
    }
    new.iter().filter(|line| !old.contains(line)).try_for_each(|line| tx.put(line))
}

async fn follow_unfinished(
    tx: &Tx,
    before: Option<&StoredMatch>,
    after: &StoredMatch,
) -> Result<()> {
    let (old, new) = (before.map(still_in).unwrap_or_default(), still_in(after));
    let movers: Vec<_> = old.symmetric_difference(&new).copied().collect();
    let keys = movers.iter().map(|uid| Unfinished::key_of(uid, &after.game)).collect();
    for (uid, found) in movers.into_iter().zip(tx.load_many::<Unfinished>(keys).await?) {
        let none =
            || Unfinished { uid: uid.clone(), game: after.game.clone(), match_ids: Vec::new() };
        let mut list = found.unwrap_or_else(none);
        list.match_ids.retain(|id| *id != after.id);
        list.match_ids.extend(new.contains(uid).then(|| after.id.clone()));
        if list.match_ids.is_empty() { tx.delete(&list)? } else { tx.put(&list)? }
    }
    Ok(())
}

fn still_in(stored: &StoredMatch) -> BTreeSet<&PlayerId> {
    stored.humans().filter(|&(seat, _)| stored.is_still_in(seat)).map(|(_, uid)| uid).collect()
}
