use indicatif::ProgressBar;

/// What to play.
#[derive(Clone)]
pub struct Settings {
    /// Decides what the players do. How their requests interleave is up to the machine.
    pub seed: u64,
    /// How many players of each round play every game. About twenty more have one part each.
    pub players: usize,
    /// Waits for deadlines even if the host has a test clock.
    pub real_time: bool,
    /// An unused ID token of an issuer that the stack trusts. Without one, linking is only refused.
    pub id_token: Option<String>,
    /// Shows how far a round has got.
    pub progress: ProgressBar,
}

impl Default for Settings {
    fn default() -> Self {
        let progress = ProgressBar::hidden();
        Self { seed: 1, players: 6, real_time: false, id_token: None, progress }
    }
}
