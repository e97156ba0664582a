//! The flags that name a Parlor, and an operator of it.

use anyhow::Result;

use crate::client::Client;

#[derive(clap::Args)]
pub(super) struct Target {
    /// The address of a local host or a deployed stack
    #[arg(long, default_value = "http://127.0.0.1:8080")]
    url: String,
    /// An operator's token, from `parlor token --operator`
    #[arg(long, env = "PARLOR_TOKEN", hide_env_values = true)]
    token: String,
}

impl Target {
    pub(super) fn operator(&self) -> Result<Client> {
        Ok(Client::new(&self.url)?.with_token(&self.token))
    }
}
