use std::{net::SocketAddr, path::PathBuf};

use super::ClockMode;

/// How to run the host.
#[derive(Clone)]
pub struct Options {
    /// The folder that holds the database and the signing key.
    pub data: PathBuf,
    /// Where to serve the API.
    pub listen: SocketAddr,
    /// Where to serve the AWS services too, if anywhere.
    pub aws_listen: Option<SocketAddr>,
    /// Values for the template's parameters.
    pub parameters: Vec<(String, String)>,
    pub clock: ClockMode,
    /// Injects faults at random from this seed.
    pub faults: Option<u64>,
    /// Makes ids, decks and puzzles predictable. For tests only.
    pub seed: Option<u64>,
}

impl Options {
    /// A plain host on a free loopback port.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            listen: SocketAddr::from(([127, 0, 0, 1], 0)),
            aws_listen: None,
            parameters: Vec::new(),
            clock: ClockMode::System,
            faults: None,
            seed: None,
        }
    }
}
