//! Loading a pool with its game, and saving it with its players' lists.

use parlor_platform::{
    Code, Result,
    store::{Record, Tx},
};
use parlor_rules::{PlayerId, Time};

use super::{
    errors::no_such_pool,
    stored::{Follower, ID_LENGTH, Membership, PoolGame, StoredPool},
};
use crate::{rules::pool::PoolStatus, stored::StoredGame};

/// A transaction holds a hundred items.
const MOST_LINES: usize = 90;

/// A pool that an attempt has loaded, brought in line with its game.
pub(super) struct LoadedPool {
    pub stored: StoredPool,
    pub game: StoredGame,
    saved: StoredPool,
}

impl LoadedPool {
    /// The pool `id`, unless it has expired.
    pub(super) async fn of(tx: &Tx, id: &str) -> Result<Option<Self>> {
        let Some(saved) = tx.load::<StoredPool>(StoredPool::key_of(id)).await? else {
            return Ok(None);
        };
        // Its game may have moved, and its expiry with that.
        let loaded = Self::following(tx, saved).await?;
        Ok(Some(loaded).filter(|it| tx.now() < it.stored.expires_at))
    }

    /// The game is read after the pool, so no attempt can tell a pool older news than it has.
    pub(super) async fn following(tx: &Tx, saved: StoredPool) -> Result<Self> {
        let mut stored = saved.clone();
        let game = match &saved.game {
            PoolGame::Own(own) => (**own).clone(),
            PoolGame::Listed(id) => {
                let listed = StoredGame::load_unguarded(tx, id).await?;
                stored.change(|it| it.follow_listed_game(&listed, tx.now()));
                listed
            }
        };
        Ok(Self { stored, game, saved })
    }

    /// The pool with this code. Its members can also name it by its id alone.
    pub(super) async fn by_code(tx: &Tx, code: &str, caller: Option<&PlayerId>) -> Result<Self> {
        let (loaded, secret) = Self::by_id_in(tx, code).await?;
        loaded.unlocked(secret, caller)
    }

    /// This pool, if `secret` is the pool's, or is left out by a member.
    pub(super) fn unlocked(self, secret: &str, caller: Option<&PlayerId>) -> Result<Self> {
        let is_member = caller.is_some_and(|uid| self.stored.members().contains(uid));
        let is_let_in = secret == self.stored.secret || (secret.is_empty() && is_member);
        is_let_in.then_some(self).ok_or_else(no_such_pool)
    }

    /// The pool that a code starts with the id of, and the rest of the code, unchecked.
    pub(super) async fn by_id_in<'a>(tx: &Tx, code: &'a str) -> Result<(Self, &'a str)> {
        let (id, secret) = code.trim().split_at_checked(ID_LENGTH).ok_or_else(no_such_pool)?;
        Ok((Self::of(tx, id).await?.ok_or_else(no_such_pool)?, secret))
    }

    /// Applies a command, and saves the pool. After a refusal that saves what the game did to it, so
    /// whoever is told that they came too late has also brought the draw.
    pub(super) async fn apply(
        mut self,
        tx: &Tx,
        command: impl FnOnce(&mut StoredPool, &StoredGame) -> Result<()>,
    ) -> Result<Self> {
        let mut changed = self.stored.clone();
        let outcome = changed.change(|stored| command(stored, self.current_game()));
        if outcome.is_ok() {
            self.stored = changed;
        }
        save(tx, Some(&self.saved), &self.stored).await?;
        // In a pause the pool has not changed. Only a new revision shuts out a duplicate of this request
        // that read the game a moment earlier.
        if outcome.is_err() && self.is_paused(tx.now()) {
            tx.rewrite(&self.stored)?;
        }
        outcome.map_err(|error| tx.save_and_refuse(error))?;
        self.game = self.current_game().clone();
        Ok(self)
    }

    fn current_game(&self) -> &StoredGame {
        match &self.stored.game {
            PoolGame::Own(own) => own,
            PoolGame::Listed(_) => &self.game,
        }
    }

    /// Whether a start has been reported that is not yet sure enough to bring the draw.
    fn is_paused(&self, now: Time) -> bool {
        self.stored.pool.status() == PoolStatus::Open && self.game.game.has_started(now)
    }

    /// Saves what the game did to the pool.
    pub(super) async fn save(self, tx: &Tx) -> Result<Self> {
        self.apply(tx, |_, _| Ok(())).await
    }
}

pub(super) fn require_host(stored: &StoredPool, uid: &PlayerId) -> Result<()> {
    let refusal = || Code::PERMISSION_DENIED.because("Only the pool's host can do this.");
    stored.is_hosted_by(uid).then_some(()).ok_or_else(refusal)
}

/// Stages a pool, the lines of those who have come or gone, and its leaving its game's list.
pub(super) async fn save(tx: &Tx, before: Option<&StoredPool>, after: &StoredPool) -> Result<()> {
    let (old, new) = (before.map(StoredPool::named).unwrap_or_default(), after.named());
    let mut lines: Vec<_> = old
        .symmetric_difference(&new)
        .map(|&uid| (new.contains(uid), Membership::new(uid, after)))
        .collect();
    // A host can release a hundred people at once. The lines that do not fit lead nowhere, and expire.
    lines.truncate(MOST_LINES);
    tx.load_many::<Membership>(lines.iter().map(|(_, line)| line.key()).collect()).await?;
    lines
        .iter()
        .try_for_each(|(is_in, line)| if *is_in { tx.put(line) } else { tx.delete(line) })?;
    if let Some(line) = before.and_then(Follower::of).filter(|_| after.followed_game().is_none()) {
        unfollow(tx, &line).await?;
    }
    tx.put(after)
}

/// Takes a pool off its game's list, so that no later score reads it.
pub(super) async fn unfollow(tx: &Tx, line: &Follower) -> Result<()> {
    tx.delete_at::<Follower>(line.key()).await.map(drop)
}
