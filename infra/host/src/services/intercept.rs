//! Showing requests to a listener before they are served.

use std::time::Duration;

use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};

use super::Mutex;

const LONGEST_HOLD: Duration = Duration::from_secs(5);

/// A request that waits until this is dropped, or for five seconds.
pub struct Intercepted {
    /// Its method and path.
    pub route: &'static str,
    /// Its bearer token.
    pub token: String,
    _hold: oneshot::Sender<()>,
}

#[derive(Clone)]
struct Listener {
    routes: &'static [&'static str],
    sender: mpsc::UnboundedSender<Intercepted>,
}

#[derive(Default)]
pub(crate) struct Interceptor(Mutex<Option<Listener>>);

impl Interceptor {
    /// Replaces any earlier listener.
    pub(crate) fn listen(
        &self,
        routes: &'static [&'static str],
    ) -> mpsc::UnboundedReceiver<Intercepted> {
        let (sender, receiver) = mpsc::unbounded_channel();
        *self.0.lock() = Some(Listener { routes, sender });
        receiver
    }

    /// Returns at once if nobody listens for this route.
    pub(crate) async fn show(&self, method: &str, path: &str, token: &str) {
        let Some(Listener { routes, sender }) = self.0.lock().clone() else { return };
        let is_this = |route: &&&str| route.split_once(' ') == Some((method, path));
        let Some(&route) = routes.iter().find(is_this) else { return };
        let (_hold, released) = oneshot::channel();
        drop(sender.send(Intercepted { route, token: token.to_owned(), _hold }));
        drop(timeout(LONGEST_HOLD, released).await);
    }
}
