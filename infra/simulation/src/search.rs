//! Ranked searches, which go the same way in every game's queue.

use std::{cell::Cell, time::Duration};

use futures::try_join;
use parlor_tools::client::Method;
use serde::Deserialize;
use serde_json::json;
use tokio::time::sleep;

use super::{
    api::Player,
    report::{Checked, broken, require},
    views::{Seated, play::SPADES},
};

const ASK_EVERY: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Queue {
    /// At this difficulty.
    Sudoku(&'static str),
    /// Of this game.
    Play(&'static str),
    /// For a table of four at Spades, of this many hands.
    Spades(usize),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Outcome {
    match_id: Option<String>,
    search: Option<Open>,
}

#[derive(Deserialize)]
struct Open {
    id: String,
}

impl Queue {
    fn path(self) -> String {
        match self {
            Self::Sudoku(_) => "/api/sudoku/queue".to_owned(),
            Self::Play(game) => format!("/api/play/{game}/queue"),
            Self::Spades(_) => Self::Play(SPADES).path(),
        }
    }

    /// Asks after the search for as long as it goes on, and returns its match.
    pub(crate) async fn search(
        self,
        player: &Player,
        wait: u32,
        bot: bool,
    ) -> Checked<Option<String>> {
        let mut request = json!({"waitSeconds": wait, "allowBot": bot, "hold": holds(&player.uid)});
        loop {
            let answer = match self {
                Self::Sudoku(difficulty) => {
                    request["difficulty"] = difficulty.into();
                    player.call("matchmaking", request.clone()).await?
                }
                Self::Play(_) => player.send(Method::POST, &self.path(), request.clone()).await?,
                Self::Spades(hands) => {
                    request["seats"] = 4.into();
                    request["settings"] = json!({"hands": hands});
                    player.send(Method::POST, &self.path(), request.clone()).await?
                }
            };
            let Outcome { match_id, search } = answer.read()?;
            let Some(Open { id }) = search else { return Ok(match_id) };
            request["searchId"] = id.into();
            sleep(ASK_EVERY).await;
        }
    }

    pub(crate) async fn cancel_after(
        self,
        player: &Player,
        millis: u64,
    ) -> Checked<Option<String>> {
        sleep(Duration::from_millis(millis)).await;
        Ok(player.delete::<Seated>(&self.path()).await?.match_id)
    }

    /// The match of a player who refuses bots, and for whom enough others are searching.
    pub(crate) async fn find_people(self, player: &Player) -> Checked<String> {
        for _ in 0..5 {
            if let Some(id) = self.search(player, 10, false).await? {
                return Ok(id);
            }
        }
        Err(broken!(Seats, "{} searched beside others in {self:?}, and met nobody", player.uid))
    }

    /// The match of two players who are alone in the queue.
    pub(crate) async fn meet(self, one: &Player, other: &Player) -> Checked<String> {
        let (id, others) = try_join!(self.find_people(one), self.find_people(other))?;
        require!(Seats, id == others, "two lone searchers got the matches {id} and {others}");
        Ok(id)
    }

    /// A player who is alone gives up one search, and lets the next fall to a bot.
    pub(crate) async fn cancel_and_meet_a_bot(self, player: &Player) -> Checked<String> {
        let uid = &player.uid;
        let is_searching = Cell::new(true);
        let look = async {
            let found = self.search(player, 10, false).await;
            is_searching.set(false);
            found
        };
        let cancel = async {
            while is_searching.get() {
                self.cancel_after(player, 400).await?;
            }
            Ok(())
        };
        let (found, ()) = try_join!(look, cancel)?;
        require!(Seats, found.is_none(), "{uid} refused bots, was alone, and got {found:?}");

        let found = self.search(player, 1, true).await?;
        found.ok_or_else(|| broken!(Seats, "{uid} got no bot in {self:?}"))
    }
}

/// Whether this player's calls wait for their searches. About half do.
fn holds(uid: &str) -> bool {
    uid.bytes().fold(0, |parity, byte| parity ^ byte) % 2 == 0
}
