//! Small items that lead to a match. A move changes none of them.

use chrono::TimeDelta;
use parlor_core::invite::{self, Lobby};
use parlor_platform::{
    Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};

use super::matches::{StoredMatch, partition_of};
use crate::{rules::TIME_LIMIT, tables};

/// The match that a player's request for a lobby or for practice last led to, so that the same
/// request again can return it. Or the one in which they last offered a rematch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Latest {
    pub uid: PlayerId,
    request: String,
    match_id: String,
}

impl Latest {
    /// Says that `request` is answered by `match_id`, once it is put.
    pub(crate) fn new(uid: &PlayerId, request: String, match_id: &str) -> Self {
        Self { uid: uid.clone(), request, match_id: match_id.to_owned() }
    }

    /// The match that answered this request the last time.
    pub(crate) async fn previous(&self, tx: &Tx) -> Result<Option<StoredMatch>> {
        match tx.load::<Self>(self.key()).await? {
            Some(previous) => tx.load(StoredMatch::key_of(&previous.match_id)).await,
            None => Ok(None),
        }
    }
}

impl Record for Latest {
    const TABLE: Table = tables::SUDOKU;
    const KIND: &'static str = "latestMatch";

    fn key(&self) -> Key {
        Key::new(partition_of(&self.uid), format!("latest#{}", self.request))
    }
}

/// An invite code that is taken.
pub(crate) type LobbyCode = invite::LobbyCode<StoredMatch>;

impl Lobby for StoredMatch {
    const CODE_KIND: &'static str = "lobbyCode";
    /// As long as the match of a guest who joined in the last second can run.
    const CODE_KEPT_FOR: TimeDelta = TIME_LIMIT;

    fn match_key(id: &str) -> Key {
        Self::key_of(id)
    }

    fn people(&self) -> Vec<PlayerId> {
        self.duel.humans().map(|(_, uid)| uid.clone()).collect()
    }
}
