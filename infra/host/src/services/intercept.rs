//! The requests that the demo's stand-ins must hear of before they are served.

use std::time::Duration;

use tokio::{
    sync::{broadcast, mpsc},
    time::timeout,
};

const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub enum Action {
    InvitePartner,
    DeleteAccount,
}

/// What a player is about to do. Their request waits until this is dropped.
#[derive(Clone)]
pub struct Intent {
    pub action: Action,
    pub token: String,
    _hold: mpsc::Sender<()>,
}

impl Intent {
    /// Returns at once if nobody listens.
    pub async fn announce(listeners: &broadcast::Sender<Self>, action: Action, token: &str) {
        let (_hold, mut released) = mpsc::channel(1);
        drop(listeners.send(Self { action, token: token.to_owned(), _hold }));
        drop(timeout(PATIENCE, released.recv()).await);
    }
}
