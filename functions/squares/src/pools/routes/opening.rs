//! A player opens a pool.

use chrono::TimeDelta;
use parlor_core::{
    access::Reason,
    fingerprint::fingerprint,
    players::{self, Caller, DisplayName, Profile},
};
use parlor_platform::{
    Code, Context, Error, Result,
    http::Body,
    input::{Bounded, InputTime},
    store::{Record, Tx},
};
use parlor_rules::{PlayerId, money::Cents};
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::answer::{Answer, answer};
use crate::{
    pools::{
        commits::{LoadedPool, save},
        errors::{TOO_MANY_POOLS, no_such_pool, refusal},
        jobs::followed,
        stored::{
            FollowedGame, Follower, Host, Hosting, ID_LENGTH, OPENINGS, POOL_LIFE, PoolGame,
            StoredPool, new_secret,
        },
        views::{PoolView, UnsoldName},
    },
    rules::{
        Offer, Terms,
        pool::{Pool, PoolTerms, Unsold},
    },
    stored::StoredGame,
    switch::SWITCH,
    views::ByPeriod,
};

const MOST_UNFINISHED: usize = 10;
pub(super) const FURTHEST_START: TimeDelta = TimeDelta::days(366);

type PriceCents = Bounded<u64, 0, 100_000_000>;
type SquareCount = Bounded<usize, 1, 100>;

/// It takes either `gameId` or `game`.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct CreatePoolRequest {
    #[schema(value_type = String, min_length = 1, max_length = 50)]
    name: DisplayName,
    /// A listed game, whose score the pool follows.
    game_id: Option<String>,
    /// A game of the pool's own, which the host scores.
    game: Option<OwnGame>,
    /// What a square costs: 0 unless given.
    #[schema(inline)]
    price_cents: Option<PriceCents>,
    /// Each period's share of the pot, adding up to 10000; 2500 each unless given.
    payout_bps: Option<ByPeriod>,
    /// Whether the reversed coordinate shares each prize.
    pay_reversed: Option<bool>,
    #[schema(inline)]
    max_squares_each: Option<SquareCount>,
    /// `rollover` unless given.
    #[schema(value_type = Option<UnsoldName>)]
    unsold: Option<Unsold>,
    new_numbers_each_period: Option<bool>,
    /// Whether the last square brings the draw. Unless so, a full pool waits for its host or for kick-off.
    draw_when_full: Option<bool>,
    /// For everyone who has the link, such as how to pay.
    #[schema(value_type = Option<String>, max_length = 500)]
    note: Option<Reason>,
    /// Any text of the caller's own. A repeat with it gets the first pool.
    request_id: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct OwnGame {
    #[schema(value_type = String, min_length = 1, max_length = 50)]
    home_team: DisplayName,
    #[schema(value_type = String, min_length = 1, max_length = 50)]
    away_team: DisplayName,
    start_time: InputTime,
}

impl CreatePoolRequest {
    fn terms(&self) -> Result<PoolTerms> {
        let usual = Offer::default();
        let offer = Offer {
            price: Cents::new(self.price_cents.map_or(0, PriceCents::get)),
            payout_bps: self.payout_bps.as_ref().map_or(usual.payout_bps, Into::into),
            pay_reversed: self.pay_reversed.unwrap_or(false),
            ..usual
        };
        Ok(PoolTerms {
            prizes: Terms::new(offer).map_err(|error| Error::invalid(format!("{error}.")))?,
            max_squares_each: self.max_squares_each.map(SquareCount::get),
            unsold: self.unsold.unwrap_or(Unsold::Rollover),
            new_numbers_each_period: self.new_numbers_each_period.unwrap_or(false),
        })
    }

    async fn game(&self, tx: &Tx, pool_id: &str) -> Result<(PoolGame, StoredGame)> {
        match (self.game_id.as_deref().map(str::trim), &self.game) {
            (Some(id), None) => {
                Ok((PoolGame::Listed(id.to_owned()), StoredGame::load_unguarded(tx, id).await?))
            }
            (None, Some(own)) if own.start_time.0 - tx.now() > FURTHEST_START => {
                Err(Error::invalid("`game.startTime` must be within a year."))
            }
            (None, Some(OwnGame { home_team, away_team, start_time })) => {
                let [home, away] = [home_team, away_team].map(|team| String::from(team.clone()));
                let own = StoredGame::new(pool_id, &home, &away, start_time.0, tx.now());
                Ok((PoolGame::Own(Box::new(own.clone())), own))
            }
            _ => Err(Error::invalid("Give either `gameId` or `game`, and not both.")),
        }
    }
}

/// Opens a pool, which the caller hosts.
#[utoipa::path(post, path = "/api/pools", tag = "Pools", request_body = CreatePoolRequest,
    responses((status = 200, description = "The pool", body = PoolView),
        (status = 400, description = "`GAME_STARTED`. `TOO_MANY_POOLS`: the caller hosts ten that are unfinished"),
        (status = 404, description = "`NOT_FOUND`: there is no such game"),
        (status = 429, description = "`RESOURCE_EXHAUSTED`: the caller has opened thirty in a day")),
    extensions(("x-idempotent" = json!({"withField": "requestId"}))))]
pub(super) async fn create_pool(
    ctx: Context,
    caller: Caller,
    Body(request): Body<CreatePoolRequest>,
) -> Answer {
    let request_id = request.request_id.as_ref().filter(|id| !id.trim().is_empty());
    let mut id = request_id
        .map_or_else(|| ctx.new_id(), |id| fingerprint(&json!([caller.uid, id]).to_string()));
    id.truncate(ID_LENGTH);
    let opened = ctx.commit(async |tx| {
        let (profile, first) = futures::try_join!(
            players::require(&tx, &caller),
            tx.load::<StoredPool>(StoredPool::key_of(&id))
        )?;
        match first {
            None => open(&tx, &profile, &request, &id).await?,
            Some(first) if first.is_hosted_by(&caller.uid) && tx.now() < first.expires_at => {}
            Some(_) => return Err(Code::ALREADY_EXISTS.because("`requestId` has been used.")),
        }
        LoadedPool::of(&tx, &id).await?.ok_or_else(no_such_pool)?.save(&tx).await
    });
    answer(&ctx, opened.await?, Some(&caller.uid))
}

async fn open(tx: &Tx, host: &Profile, request: &CreatePoolRequest, id: &str) -> Result<()> {
    SWITCH.require_on(tx.ctx())?;
    host.require_unsuspended(tx.now())?;
    let terms = request.terms()?;
    let (choice, game) = request.game(tx, id).await?;
    let mut pool = Pool::open(terms, &game.game, tx.now(), &mut tx.ctx().rng()).map_err(refusal)?;
    pool.draws_when_full = request.draw_when_full.unwrap_or(false);
    let stored = StoredPool {
        id: id.to_owned(),
        secret: new_secret(tx.ctx()),
        replaced_secret: None,
        name: request.name.clone().into(),
        note: request.note.as_ref().and_then(Reason::text).map(str::to_owned),
        host: Some(Host { uid: host.uid.clone(), name: host.display_name.clone() }),
        game: choice,
        pool,
        version: 1,
        created_at: tx.now(),
        expires_at: game.game.start().max(tx.now()) + POOL_LIFE,
        extended_at: None,
        reminded_at: None,
        is_locked: false,
        host_changes: None,
        releases: None,
    };
    futures::try_join!(
        count(tx, &host.uid, &stored),
        follow(tx, &stored, &game),
        save(tx, None, &stored)
    )
    .map(drop)
}

async fn count(tx: &Tx, host: &PlayerId, new: &StoredPool) -> Result<()> {
    let hosting = tx.load::<Hosting>(Hosting::key_of(host)).await?;
    let mut opened = hosting.as_ref().and_then(|hosting| hosting.opened);
    OPENINGS.count(&mut opened, tx.now())?;
    let mut unfinished = match hosting {
        Some(hosting) => hosting.unfinished(tx.ctx()).await?,
        None => Vec::new(),
    };
    if unfinished.len() >= MOST_UNFINISHED {
        return Err(TOO_MANY_POOLS
            .because(format!("A player may host {MOST_UNFINISHED} unfinished pools.")));
    }
    unfinished.push(new.clone());
    tx.put(&Hosting::new(host, &unfinished, opened))
}

/// Adds the pool to those of its game, if that is listed. Only the game's first pool touches its item.
async fn follow(tx: &Tx, stored: &StoredPool, game: &StoredGame) -> Result<()> {
    let Some(line) = Follower::of(stored) else { return Ok(()) };
    let key = FollowedGame::key_of(&line.game_id);
    let (known, _) =
        futures::try_join!(tx.ctx().get::<FollowedGame>(key), tx.load::<Follower>(line.key()))?;
    if known.is_none() {
        tx.put(&followed(game, tx.now()))?;
    }
    tx.put(&line)
}
