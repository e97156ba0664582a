//! An opponent who waits in a ranked queue, and takes rematches.

use anyhow::Result;
use futures::{StreamExt, stream};
use parlor_tools::client::{Client, Reply};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::context::{DemoContext, log_failure};
use crate::views::Seated;

/// What differs from one game's rival to another's.
pub(super) trait Script: Sized {
    /// Tells this rival from all the others.
    fn queue(&self) -> &str;
    fn match_path(&self, id: &str) -> String;
    /// Sends `search`, with whatever else the queue needs to know.
    async fn search(&self, client: &Client, search: Value) -> Reply;
    async fn play_out(&self, rival: &Rival<'_, Self>, id: &str) -> Result<()>;

    /// Whether a finished match shows that its visitor wants another.
    fn is_asked_again(&self, view: &Value) -> bool {
        !view["rematch"].is_null()
    }
}

pub(super) struct Rival<'a, S> {
    pub demo: &'a DemoContext<'a>,
    pub name: &'a str,
    pub script: S,
}

impl<S: Script> Rival<'_, S> {
    /// Goes back to the queue after each match, and plays any rematch on the side.
    pub(super) async fn play(self) {
        let finished = stream::repeat(()).filter_map(async |()| {
            let outcome = log_failure(self.play_ranked().await);
            if outcome.is_none() {
                self.demo.pause(5.0).await;
            }
            outcome.flatten()
        });
        let linger = async |id| log_failure(self.play_rematches(id).await).unwrap_or_default();
        finished.for_each_concurrent(None, linger).await;
    }

    pub(super) async fn look<T: DeserializeOwned>(&self, id: &str) -> Result<T> {
        self.client().await?.get(&self.script.match_path(id)).await.read()
    }

    pub(super) async fn send(&self, id: &str, command: &str, body: Value) -> Result<Reply> {
        let path = format!("{}/{command}", self.script.match_path(id));
        Ok(self.client().await?.post(&path, body).await)
    }

    async fn client(&self) -> Result<Client> {
        let role = format!("rival {}", self.script.queue());
        Ok(self.demo.accounts.for_role(&role, self.name).await?.client)
    }

    /// Returns the match, if anyone came.
    async fn play_ranked(&self) -> Result<Option<String>> {
        let search = json!({"waitSeconds": 25, "allowBot": false});
        let Seated { match_id } = self.script.search(&self.client().await?, search).await.read()?;
        if let Some(id) = &match_id {
            self.script.play_out(self, id).await?;
        }
        Ok(match_id)
    }

    /// Stays after each match for as long as the visitor can ask for another.
    async fn play_rematches(&self, mut id: String) -> Result<()> {
        loop {
            self.demo.pause(1.0).await;
            let view: Value = self.look(&id).await?;
            if self.script.is_asked_again(&view) {
                let agreed = self.send(&id, "rematch", json!({})).await?.read()?;
                let Seated { match_id: Some(next) } = agreed else { continue };
                self.script.play_out(self, &next).await?;
                id = next;
            } else if view["canRematch"] == false {
                return Ok(());
            }
        }
    }
}
