//! Playing out the clocks of matches that nobody opens, and removing old lobbies.

use aws_lambda_events::eventbridge::EventBridgeEvent;
use chrono::TimeDelta;
use parlor_core::{
    check::{self, Check},
    invite::Lobby,
    realtime, tables,
};
use parlor_platform::{
    Context, Error, Result,
    store::{Due, Key, Record, Tx},
};
use serde::Deserialize;

use super::{
    commits::{LoadedMatch, abandon, delete_lobby, review_rating},
    events::{PlayEvent, PlayEventKind},
    hosted::Catalogue,
    stored::{Rating, StoredMatch, Ticket},
    views::pushes,
};

/// How long a match whose game keeps failing waits for mended code, raising the alarm.
const ABANDON_FAILING_AFTER: TimeDelta = TimeDelta::days(7);

/// Takes a tick of the schedule, or the news that a match was changed without its game's code.
pub(crate) async fn handle(ctx: Context, games: Catalogue, event: EventBridgeEvent) -> Result<()> {
    if let Ok(PlayEvent { game, match_id, what, .. }) = PlayEvent::deserialize(&event.detail) {
        let key = StoredMatch::key_of(&match_id);
        return match what {
            PlayEventKind::Annulled => push_views(&ctx, games, &game, key).await,
            _ => ctx.commit(async |tx| play_out(&tx, games, key.clone()).await).await,
        };
    }
    let visit = async |ctx: Context, due: Due| {
        ctx.commit(async |tx| match due.kind.as_str() {
            Ticket::KIND => tx.load::<Ticket>(due.key()).await.map(drop),
            Rating::KIND => review_rating(&tx, due.key()).await,
            Check::KIND => check::end(&tx, due.key(), "play-sweep").await,
            _ => play_out(&tx, games, due.key()).await,
        })
        .await
    };
    ctx.sweep(tables::PLAY, visit).await.map(drop)
}

/// A match that its game cannot show is pushed to nobody, and has no clock left to play out.
async fn push_views(ctx: &Context, games: Catalogue, game: &str, key: Key) -> Result<()> {
    if let Some((game, stored)) = games.find(game).ok().zip(ctx.get::<StoredMatch>(key).await?) {
        let blocks = stored.blocks_on_offers(ctx).await?;
        realtime::push(
            ctx,
            pushes(ctx, game, &stored, &stored.people(), &blocks, ctx.now()).unwrap_or_default(),
        )
        .await;
    }
    Ok(())
}

async fn play_out(tx: &Tx, games: Catalogue, key: Key) -> Result<()> {
    let Some(saved) = tx.load::<StoredMatch>(key).await? else { return Ok(()) };
    if saved.expires_at().is_some_and(|expiry| expiry <= tx.now()) {
        return delete_lobby(tx, &saved).await;
    }
    let game = games
        .find(&saved.game)
        .map_err(|_| Error::internal(format!("this app has no game {}", saved.game)));
    let loaded = game
        .and_then(|game| LoadedMatch::of(tx, game, saved.clone()))
        .and_then(|loaded| loaded.showable(tx));
    match loaded {
        Ok(loaded) => loaded.save(tx).await.map(drop),
        Err(_) if saved.is_due(tx.now() - ABANDON_FAILING_AFTER) => abandon(tx, saved).await,
        Err(error) => Err(error),
    }
}
