//! Whom a player has met at Sudoku Duo, and the lobbies that they can be invited to.

use futures::future::BoxFuture;
use parlor_core::{
    area::{Company, Meeting, OpenLobby},
    invite::{InviteCode, Lobby},
};
use parlor_platform::{Context, Result};
use parlor_rules::PlayerId;

use crate::{
    rules::{LOBBY_LIFE, Status},
    stored::{LobbyCode, Played, StoredMatch},
    switch::SWITCH,
};

pub(crate) struct Opponents;

impl Company for Opponents {
    fn meetings<'a>(
        &'a self,
        ctx: &'a Context,
        uid: &'a PlayerId,
    ) -> BoxFuture<'a, Result<Vec<Meeting>>> {
        Box::pin(async move {
            let lines = Played::of_player(ctx, uid).reversed().first(Meeting::MATCHES_READ).await?;
            let keys: Vec<_> = lines.iter().map(|it| StoredMatch::key_of(&it.match_id)).collect();
            Ok(ctx.get_many(keys).await?.iter().flat_map(meetings_in).collect())
        })
    }

    fn lobby<'a>(
        &'a self,
        ctx: &'a Context,
        code: &'a InviteCode,
    ) -> BoxFuture<'a, Result<Option<OpenLobby>>> {
        Box::pin(async move {
            let found = LobbyCode::read(ctx, code).await?;
            Ok(found.filter(|it| it.duel.status() == Status::Lobby).map(|lobby| OpenLobby {
                game: SWITCH,
                players: lobby.people(),
                closes_at: lobby.duel.created_at + LOBBY_LIFE,
            }))
        })
    }
}

fn meetings_in(stored: &StoredMatch) -> Vec<Meeting> {
    let Some(game) = stored.duel.game() else { return Vec::new() };
    let at = stored.duel.ended_at().unwrap_or(game.started_at);
    stored.people().into_iter().map(|uid| Meeting { uid, game: SWITCH, at }).collect()
}
