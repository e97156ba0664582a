//! The game, and the match, that a path names.

use axum::{
    extract::{FromRequestParts, Path},
    http::request::Parts,
};
use parlor_platform::{Error, Result};

use crate::hosted::{Catalogue, HostedGame};

pub(super) struct GamePath(pub &'static HostedGame);

pub(super) struct MatchPath(pub &'static HostedGame, pub String);

impl FromRequestParts<Catalogue> for GamePath {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, games: &Catalogue) -> Result<Self> {
        let Path(game) =
            Path::<String>::from_request_parts(parts, games).await.map_err(Error::invalid)?;
        games.find(&game).map(Self)
    }
}

impl FromRequestParts<Catalogue> for MatchPath {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, games: &Catalogue) -> Result<Self> {
        let path = Path::<(String, String)>::from_request_parts(parts, games).await;
        let Path((game, id)) = path.map_err(Error::invalid)?;
        Ok(Self(games.find(&game)?, id))
    }
}
