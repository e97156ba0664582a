//! Reading or changing a pool by its code, and answering with it.

use axum::Json;
use parlor_core::players::{self, Caller, Profile};
use parlor_platform::{Context, Result, store::Tx};
use parlor_rules::{PlayerId, Time};

use crate::{
    pools::{
        commits::{LoadedPool, require_host},
        errors::{POOL_LOCKED, no_such_pool},
        stored::{HOST_CHANGES, PLAYER_RELEASES, StoredPool, new_secret},
        views::{PoolView, Reader},
    },
    rules::pool::Person,
    stored::StoredGame,
};

pub(super) type Answer = Result<Json<PoolView>>;

pub(super) fn answer(ctx: &Context, loaded: LoadedPool, uid: Option<&PlayerId>) -> Answer {
    Ok(Json(PoolView::new(ctx, loaded.stored, loaded.game, Reader { uid, has_link: true })))
}

/// The pool as it stands. Whatever fell due is saved first, so no seed is shown whose draw is not stored.
pub(super) async fn read(ctx: &Context, code: &str, uid: Option<&PlayerId>) -> Result<LoadedPool> {
    ctx.commit(async |tx| LoadedPool::by_code(&tx, code, uid).await?.save(&tx).await).await
}

/// Applies a command of the caller's, which lands only while they exist.
pub(super) async fn change(
    ctx: &Context,
    caller: &Caller,
    code: &str,
    command: impl Fn(&mut StoredPool, &StoredGame, &Profile, &Tx) -> Result<()>,
) -> Answer {
    let changed = ctx.commit(async |tx| {
        let (profile, loaded) = futures::join!(
            players::require(&tx, caller),
            LoadedPool::by_code(&tx, code, Some(&caller.uid))
        );
        let (profile, loaded) = (profile?, loaded?);
        let name_before = name_in(&loaded.stored, &caller.uid);
        let counted = |stored: &mut StoredPool, game: &StoredGame| {
            let before = stored.clone();
            command(stored, game, &profile, &tx)?;
            count(stored, &before, &caller.uid, tx.now())
        };
        let loaded = loaded.apply(&tx, counted).await?;
        // Deleting a player writes each pool that names them. So only a command that copies their name
        // has to guard the profile, by a transaction that doubles its cost.
        if name_in(&loaded.stored, &caller.uid) == name_before {
            tx.release::<Profile>(Profile::key_of(&caller.uid));
        }
        Ok(loaded)
    });
    answer(ctx, changed.await?, Some(&caller.uid))
}

/// Applies a command that only the host may give.
pub(super) async fn as_host(
    ctx: &Context,
    caller: &Caller,
    code: &str,
    command: impl Fn(&mut StoredPool, &Tx) -> Result<()>,
) -> Answer {
    change(ctx, caller, code, |stored, _, _, tx| {
        require_host(stored, &caller.uid)?;
        command(stored, tx)
    })
    .await
}

/// Applies a command of the host's, and replaces the link in the same write. The command is told whether
/// the request may be a repeat, as one with the old code is. A repeat that changes nothing replaces nothing.
pub(super) async fn with_new_link(
    ctx: &Context,
    caller: &Caller,
    code: &str,
    command: impl Fn(&mut StoredPool, bool) -> Result<()>,
) -> Answer {
    let new = new_secret(ctx);
    let replaced = ctx.commit(async |tx| {
        players::require(&tx, caller).await?;
        tx.release::<Profile>(Profile::key_of(&caller.uid));
        let (mut loaded, secret) = LoadedPool::by_id_in(&tx, code).await?;
        if loaded.stored.secret == new {
            return loaded.save(&tx).await;
        }
        let is_repeat = loaded.stored.replaced_secret.as_deref() == Some(secret);
        if is_repeat {
            require_host(&loaded.stored, &caller.uid).map_err(|_| no_such_pool())?;
        } else {
            loaded = loaded.unlocked(secret, Some(&caller.uid))?;
        }
        let replace = |stored: &mut StoredPool, _: &_| {
            require_host(stored, &caller.uid)?;
            let before = stored.clone();
            command(stored, is_repeat)?;
            if !is_repeat || *stored != before {
                stored.replaced_secret = Some(std::mem::replace(&mut stored.secret, new.clone()));
            }
            count(stored, &before, &caller.uid, tx.now())
        };
        loaded.apply(&tx, replace).await
    });
    answer(ctx, replaced.await?, Some(&caller.uid))
}

/// Holds what a player has changed to the lock and the limits. A request that changes nothing is free.
fn count(stored: &mut StoredPool, before: &StoredPool, uid: &PlayerId, now: Time) -> Result<()> {
    if stored == before {
        Ok(())
    } else if stored.is_hosted_by(uid) {
        HOST_CHANGES.count(&mut stored.host_changes, now)
    } else if stored.is_locked {
        Err(POOL_LOCKED
            .because("The host has locked this pool, so only they can change its squares."))
    } else if stored.pool.squares_taken() < before.pool.squares_taken() {
        PLAYER_RELEASES.count(&mut stored.releases, now)
    } else {
        Ok(())
    }
}

fn name_in(stored: &StoredPool, uid: &PlayerId) -> Option<String> {
    stored.pool.everyone().find(|person| person.uid() == Some(uid)).map(Person::label)
}
