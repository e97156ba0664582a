//! Whom a player has met in the games on the trait, and the lobbies that they can be invited to.

use futures::future::{BoxFuture, try_join_all};
use parlor_core::{
    area::{Company, GamePage, Meeting, OpenLobby, Switch},
    invite::{InviteCode, Lobby},
};
use parlor_platform::{Context, Result};
use parlor_rules::{PlayerId, play::engine::Status};

use crate::stored::{LobbyCode, Played, StoredMatch};

/// It knows the games by their pages, which hold none of their code.
pub(crate) struct Opponents(pub &'static [Option<GamePage>]);

impl Opponents {
    fn games(&self) -> impl Iterator<Item = Switch> {
        self.0.iter().flatten().map(|page| page.switch)
    }
}

impl Company for Opponents {
    fn meetings<'a>(
        &'a self,
        ctx: &'a Context,
        uid: &'a PlayerId,
    ) -> BoxFuture<'a, Result<Vec<Meeting>>> {
        let reads: Vec<_> = self.games().map(|game| meetings_at(ctx, uid, game)).collect();
        Box::pin(async { Ok(try_join_all(reads).await?.into_iter().flatten().collect()) })
    }

    fn lobby<'a>(
        &'a self,
        ctx: &'a Context,
        code: &'a InviteCode,
    ) -> BoxFuture<'a, Result<Option<OpenLobby>>> {
        Box::pin(async move {
            let found = LobbyCode::read(ctx, code).await?;
            Ok(found.filter(|it| it.status() == Status::Lobby).and_then(|lobby| {
                let game = self.games().find(|game| game.id == lobby.game)?;
                Some(OpenLobby {
                    game,
                    players: lobby.people(),
                    closes_at: lobby.lobby_closes_at(),
                })
            }))
        })
    }
}

async fn meetings_at(ctx: &Context, uid: &PlayerId, game: Switch) -> Result<Vec<Meeting>> {
    let lines = Played::of_player(ctx, uid, Some(game.id)).first(Meeting::MATCHES_READ).await?;
    let keys: Vec<_> = lines.iter().map(|line| StoredMatch::key_of(&line.match_id)).collect();
    let mut meetings = Vec::new();
    for stored in ctx.get_many::<StoredMatch>(keys).await? {
        let Some(started_at) = stored.started_at else { continue };
        let at = stored.ended_at.unwrap_or(started_at);
        meetings.extend(stored.people().into_iter().map(|uid| Meeting { uid, game, at }));
    }
    Ok(meetings)
}
