//! Trying a game's rules on seeded matches.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::{
    Failure, Flaw, Game, Report,
    panics::caught,
    trial::{Trial, is_bots_alone},
};

const USUAL_MATCHES: u64 = 100;

/// Plays a hundred matches of `G` with its default settings, for every number of seats in turn.
/// It prints a [`Report`], which `cargo test -- --nocapture` shows.
///
/// # Panics
/// At the first [`Flaw`], with the last actions and the match's seed.
#[track_caller]
pub fn check<G: Game>() {
    Check::<G>::default().run();
}

/// A [`check`] with other settings or seeds.
pub struct Check<G: Game> {
    settings: G::Settings,
    seeds: RangeInclusive<u64>,
}

impl<G: Game> Default for Check<G> {
    fn default() -> Self {
        Self { settings: G::Settings::default(), seeds: 1..=USUAL_MATCHES }
    }
}

impl<G: Game> Check<G> {
    /// Plays with these settings.
    pub fn settings(self, settings: G::Settings) -> Self {
        Self { settings, ..self }
    }

    /// Plays this many matches.
    pub fn matches(self, matches: u64) -> Self {
        Self { seeds: 1..=matches, ..self }
    }

    /// Plays only the match that a [`Failure`] names.
    pub fn seed(self, seed: u64) -> Self {
        Self { seeds: seed..=seed, ..self }
    }

    /// Plays the matches, and prints a [`Report`].
    ///
    /// # Panics
    /// As [`check`] does.
    #[track_caller]
    pub fn run(&self) {
        match self.report() {
            Ok(report) => println!("{}:\n{report}", G::NAME),
            Err(failure) => panic!("{}: {failure}", G::NAME),
        }
    }

    /// Plays the matches, up to the first that shows a flaw.
    pub fn try_run(&self) -> Result<(), Failure> {
        self.report().map(drop)
    }

    /// As [`Check::try_run`], and gives what it measured.
    pub fn report(&self) -> Result<Report, Failure> {
        let mut report = Report::default();
        let mut meters = Vec::new();
        let mut has_redeal = false;
        let mut always_shares_result = BTreeMap::new();
        for seed in self.seeds.clone() {
            let is_metered = is_bots_alone(seed) || seed == *self.seeds.start();
            let mut trial = Trial::<G>::new(seed);
            let played = caught(|| trial.play(&self.settings, is_metered));
            if let Err(flaw) = played.unwrap_or_else(|message| Err(Flaw::Panic(message))) {
                return Err(Failure { flaw, seed, log: trial.log });
            }
            report.most_actions = report.most_actions.max(trial.log.len());
            report.most_bytes = report.most_bytes.max(trial.most_bytes);
            has_redeal |= trial.has_redeal;
            report.secrets.extend(trial.secrets);
            report.public.extend(trial.kept);
            *always_shares_result.entry(trial.seats).or_insert(true) &= trial.is_result_shared;
            meters.extend(trial.meter);
        }
        if has_redeal && report.secrets.is_empty() {
            return Err(self.failure_of_all(Flaw::RedealChangesNothing));
        }
        // Opponents may all lose now and then, so a match that is played alone proves nothing.
        if self.seeds.start() != self.seeds.end()
            && let Some((seats, _)) = always_shares_result.into_iter().find(|&(_, always)| always)
        {
            return Err(self.failure_of_all(Flaw::OpponentsNeverCompete(seats)));
        }
        report.public.retain(|field| !report.secrets.contains(field));
        let matches = meters.len().max(1);
        let actions: usize = meters.iter().map(|meter| meter.actions).sum();
        let write_units: usize = meters.iter().map(|meter| meter.write_units).sum();
        report.actions = actions / matches;
        report.write_units = write_units as f64 / actions.max(1) as f64;
        report.dollars = meters.iter().map(|meter| meter.dollars()).sum::<f64>() / matches as f64;
        Ok(report)
    }

    /// A flaw that only the matches together show.
    fn failure_of_all(&self, flaw: Flaw) -> Failure {
        Failure { flaw, seed: *self.seeds.start(), log: Vec::new() }
    }
}
