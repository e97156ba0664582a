//! The local host, as a program or a test starts it.

use std::ops::Deref;

use anyhow::{Result, anyhow};
use parlor_core::App;
pub use parlor_core::access::{OperatorName, Role};
pub use parlor_host::{
    ClockMode, DataFolder, Fault, Faults, IndexState, Options, Usage, operator_token,
};

use crate::{client::Client, project::check_stamp};

/// Parlor's own template, with its services and all its games.
#[cfg(feature = "built-in")]
pub fn built_in_app() -> App {
    App::new::<parlor_functions::areas::BuiltIn>(crate::template::TEMPLATE)
}

/// A running host, with clients for it. Dropping it ends its tasks; [`Host::stop`] also waits for them.
pub struct Host(parlor_host::Host);

impl Host {
    /// Opens the data folder, creates what the app's template declares, and starts serving.
    pub async fn start_app(app: &App, options: Options) -> Result<Self> {
        check_stamp(app)?;
        parlor_host::Host::start(app, options).await.map(Self)
    }

    /// Stops serving, and releases the data folder.
    pub async fn stop(self) {
        self.0.stop().await;
    }

    /// A client with the token of an admin who has no name.
    pub fn operator(&self) -> Result<Client> {
        Ok(Client::new(self.url())?.with_token(&self.operator_token(None)?))
    }

    /// A client with the token of an operator who has a name and a role.
    pub fn named_operator(&self, name: &str, role: Role) -> Result<Client> {
        let name = name.parse().map_err(|why| anyhow!("an operator's name {why}"))?;
        Ok(Client::new(self.url())?.with_token(&self.operator_token(Some((name, role)))?))
    }
}

impl Deref for Host {
    type Target = parlor_host::Host;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
