use std::collections::HashMap;

use tokio::sync::mpsc;

use super::Mutex;

/// Where sockets connect.
pub(crate) const SOCKET_PATH: &str = "/_local/socket";
/// A socket that is this many messages behind is closed, and its client reads afresh.
const BACKLOG: usize = 256;

/// The sockets that can be posted to.
#[derive(Default)]
pub(crate) struct OpenSockets(Mutex<HashMap<String, mpsc::Sender<String>>>);

impl OpenSockets {
    /// The receiver ends when the socket is lost.
    pub(crate) fn open(&self, id: &str) -> mpsc::Receiver<String> {
        let (sender, receiver) = mpsc::channel(BACKLOG);
        self.0.lock().insert(id.to_owned(), sender);
        receiver
    }

    /// Never waits. False means that the socket is gone.
    pub(crate) fn post(&self, id: &str, message: &str) -> bool {
        let is_queued =
            self.0.lock().get(id).is_some_and(|socket| socket.try_send(message.to_owned()).is_ok());
        if !is_queued {
            self.lose(id);
        }
        is_queued
    }

    /// Closes a socket, and says whether it was open. If it was not, no disconnect is reported.
    pub(crate) fn lose(&self, id: &str) -> bool {
        self.0.lock().remove(id).is_some()
    }
}
