//! The one way in which a match's game is run: load, catch up, change, and save with all that follows.

use parlor_core::{invite::Lobby, people::Blocks, players, realtime};
use parlor_platform::{Context, Error, Result, store::Tx};
use parlor_rules::{
    PlayerId,
    play::{Seat, engine::MatchError},
};

use super::{lists, ratings};
use crate::{
    errors::{no_such_match, refusal},
    hosted::HostedGame,
    stored::{StoredMatch, StoredPage},
    views::pushes,
};

/// A match that an attempt has loaded, with all that fell due played out.
pub(crate) struct LoadedMatch {
    pub game: &'static HostedGame,
    pub stored: StoredMatch,
    saved: StoredMatch,
}

impl LoadedMatch {
    pub(crate) fn of(tx: &Tx, game: &'static HostedGame, saved: StoredMatch) -> Result<Self> {
        let mut stored = saved.clone();
        stored.catch_up(&game.rules, tx.now()).map_err(|error| about(&saved, error))?;
        Ok(Self { game, stored, saved })
    }

    /// A player's match, and their seat in it.
    pub(crate) async fn by(
        tx: &Tx,
        game: &'static HostedGame,
        id: &str,
        uid: &PlayerId,
    ) -> Result<(Self, Seat)> {
        let found = tx.load::<StoredMatch>(StoredMatch::key_of(id)).await?;
        if let Some(saved) =
            found.filter(|it| it.game == game.rules.id && it.seat_of(uid).is_some())
        {
            let loaded = Self::of(tx, game, saved)?;
            if let Some(seat) = loaded.stored.seat_of(uid) {
                return Ok((loaded, seat));
            }
        }
        Err(players::gone_or(tx.ctx(), uid, no_such_match()).await)
    }

    /// The same in a commit of its own, for a route that only reads.
    pub(crate) async fn read(
        ctx: &Context,
        game: &'static HostedGame,
        id: &str,
        uid: &PlayerId,
    ) -> Result<(StoredMatch, Seat)> {
        ctx.commit(async |tx| {
            let (loaded, seat) = Self::by(&tx, game, id, uid).await?;
            Ok((loaded.save(&tx).await?, seat))
        })
        .await
    }

    /// Fails now if [`LoadedMatch::save`] would for a view that the game cannot draw.
    pub(crate) fn showable(self, tx: &Tx) -> Result<Self> {
        pushes(
            tx.ctx(),
            self.game,
            &self.stored,
            &self.stored.people(),
            &Blocks::default(),
            tx.now(),
        )
        .map_err(|it| self.refusal(it))?;
        Ok(self)
    }

    /// The engine's refusal, or its fault with the match's name for the log.
    pub(crate) fn refusal(&self, error: MatchError) -> Error {
        about(&self.stored, error)
    }

    pub(crate) async fn save(self, tx: &Tx) -> Result<StoredMatch> {
        save(tx, self.game, Some(&self.saved), self.stored).await
    }

    /// Saves the match whatever a command's `outcome`. After a refusal that saves only what time did,
    /// so an action that comes too late leaves the ending that it was told of.
    pub(crate) async fn finish(self, tx: &Tx, outcome: Result<()>) -> Result<StoredMatch> {
        let stored = self.save(tx).await?;
        outcome.map(|()| stored).map_err(|error| tx.save_and_refuse(error))
    }
}

fn about(stored: &StoredMatch, error: MatchError) -> Error {
    match error {
        MatchError::Fault(_) => {
            Error::internal(format!("{} match {}: {error}", stored.game, stored.id))
        }
        error => refusal(error),
    }
}

/// Saves a new match, unless its game is switched off.
pub(crate) async fn create_match(
    tx: &Tx,
    game: &'static HostedGame,
    new: StoredMatch,
) -> Result<StoredMatch> {
    game.switch().require_on(tx.ctx())?;
    save(tx, game, None, new).await
}

/// A match as it stands now. Whatever fell due is saved first.
pub(crate) async fn caught_up(
    ctx: &Context,
    game: &'static HostedGame,
    id: &str,
) -> Result<Option<StoredMatch>> {
    ctx.commit(async |tx| match tx.load(StoredMatch::key_of(id)).await? {
        Some(saved) => LoadedMatch::of(&tx, game, saved)?.save(&tx).await.map(Some),
        None => Ok(None),
    })
    .await
}

/// Ends a loaded match with no result, and without its game's code.
pub(crate) async fn abandon(tx: &Tx, saved: StoredMatch) -> Result<()> {
    let mut stored = saved.clone();
    stored.abandon(tx.now());
    lists::follow(tx, Some(&saved), &stored).await?;
    tx.put(&stored)
}

async fn save(
    tx: &Tx,
    game: &'static HostedGame,
    before: Option<&StoredMatch>,
    mut after: StoredMatch,
) -> Result<StoredMatch> {
    let is_changed = before != Some(&after);
    if is_changed {
        lists::follow(tx, before, &after).await?;
        if after.verdict.is_some() && before.is_none_or(|before| !before.is_over()) {
            ratings::judge(tx, &game.rules, &mut after).await?;
        }
        let news = after.news_since(before.map(|before| &**before));
        if let Some(page) = after.turn_page() {
            tx.put(&StoredPage { match_id: after.id.clone(), page })?;
        }
        tx.put(&after)?;
        after.news = news;
    }
    if after.is_too_large && before.is_some_and(|before| !before.is_over()) {
        raise_alarm(tx, &after);
    }
    // Whoever has just lost their seat in a lobby is shown that.
    let mut recipients = after.people();
    recipients
        .extend(before.iter().flat_map(|it| it.people()).filter(|it| after.seat_of(it).is_none()));
    let (blocks, spared) = after.blocks_on_pushes(tx.ctx(), before.unwrap_or(&after)).await?;
    let (ctx, stored, now) = (tx.ctx().clone(), after.clone(), tx.now());
    let render = move |ctx: &Context| {
        pushes(ctx, game, &stored, &recipients, &blocks, now).map_err(|it| about(&stored, it))
    };
    // Drawn before the commit lands, so that no state is stored that the game cannot show.
    let drawn = is_changed.then(|| render(&ctx)).transpose()?;
    tx.after_change(is_changed, async move {
        let mut pushes = drawn.or_else(|| render(&ctx).ok()).unwrap_or_default();
        pushes.retain(|push| !spared.contains(&push.to));
        realtime::push(&ctx, pushes).await;
    });
    Ok(after)
}

/// Only the game's developer can mend what took a match past a limit.
fn raise_alarm(tx: &Tx, stored: &StoredMatch) {
    let game = stored.game.clone();
    let match_id = stored.id.clone();
    tx.after_commit(async move {
        tracing::error!(game, match_id, "a match passed the limit on its state or its actions");
    });
}
