//! Playing a part of the log again, for what one viewer saw after each entry.

use std::ops::Range;

use serde_json::Value;

use super::{
    Entry, EntryKind, LogPage, Match, MatchError, Rules, Run,
    match_state::DiceFor,
    rules::{Result, SavedState, State, guarded},
};
use crate::play::Seat;

/// An entry of the log, and what followed from it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// What happened.
    pub entry: Entry,
    /// The viewer's view after it.
    pub view: Value,
    /// Who was to act then.
    pub to_act: Vec<Seat>,
}

impl Step {
    /// The size of its view and its action.
    pub fn bytes(&self) -> usize {
        self.view.to_string().len() + self.entry.bytes()
    }
}

/// The entries that one change added, with the state that they started from.
#[derive(Clone, Debug, PartialEq)]
pub struct News {
    from: Option<SavedState>,
    run: Run,
}

/// Gathers one viewer's steps.
struct Gathering {
    viewer: Option<Seat>,
    /// Entries are wanted from the one after `start`, up to the one numbered `end`.
    wanted: Range<usize>,
    /// The step that uses this up is the last.
    bytes_left: usize,
    steps: Vec<Step>,
}

impl Match {
    /// What has been played since `before`, if that is several entries. Ask before turning the page.
    pub fn news_since(&self, before: Option<&Self>) -> Option<News> {
        let known = before.map_or(0, |before| before.log.length());
        (self.log.length() > known + 1).then(|| News {
            from: before.and_then(|before| before.state.clone()),
            run: self.log.tail.part_since(known),
        })
    }

    /// The steps of `news`, or of as many as it takes to pass `most_bytes` of views.
    pub fn steps(
        &self,
        rules: &Rules,
        news: &News,
        viewer: Option<Seat>,
        most_bytes: usize,
    ) -> Result<Vec<Step>> {
        let mut gathering = Gathering::new(viewer, 0..usize::MAX, most_bytes);
        guarded(|| self.play_again(rules, news.from.as_ref(), &news.run, &mut gathering))?;
        Ok(gathering.steps)
    }

    /// The view before any action, and who was to act then.
    pub fn opening(&self, rules: &Rules, viewer: Option<Seat>) -> Result<(Value, Vec<Seat>)> {
        self.started_at.ok_or(MatchError::NotActive)?;
        guarded(|| {
            let game = self.open_at(rules, None)?;
            Ok((game.view(viewer)?, game.to_act()))
        })
    }

    /// The steps of the entries after the one numbered `wanted.start`, as far as `pages` and
    /// `most_bytes` go. The pages follow one another, from the one before the first that is wanted.
    ///
    /// Today's rules play them, so a page is given only if they come to the state that it was stored with.
    pub fn replay(
        &self,
        rules: &Rules,
        pages: &[LogPage],
        viewer: Option<Seat>,
        wanted: Range<usize>,
        most_bytes: usize,
    ) -> Result<Vec<Step>> {
        let state = self.state.as_ref().ok_or(MatchError::NotActive)?;
        let unpaged = self.log.tail.part_since(self.log.paged);
        let parts = pages.iter().map(|page| (&page.run, &page.leads_to));
        let mut gathering = Gathering::new(viewer, wanted, most_bytes);
        let mut reached = 0;
        let mut from = None;
        for (run, leads_to) in parts.chain([(&unpaged, state)]) {
            if reached == run.after() && run.since(0).iter().any(|entry| gathering.wants(entry)) {
                let is_same =
                    guarded(|| self.play_again(rules, from, run, &mut gathering)?.is(leads_to))?;
                is_same.then_some(()).ok_or(MatchError::RulesChanged)?;
            }
            reached = run.end();
            from = Some(leads_to);
        }
        Ok(gathering.steps)
    }

    fn open_at(&self, rules: &Rules, saved: Option<&SavedState>) -> Result<Box<dyn State>> {
        match saved {
            Some(saved) => (rules.open)(saved),
            None => (rules.start)(&self.settings, self.seats(), &mut self.dice(DiceFor::Start))
                .map_err(|_| MatchError::RulesChanged),
        }
    }

    fn play_again(
        &self,
        rules: &Rules,
        from: Option<&SavedState>,
        run: &Run,
        gathering: &mut Gathering,
    ) -> Result<Box<dyn State>> {
        let mut game = self.open_at(rules, from)?;
        for entry in run.since(0) {
            self.play_entry(&mut *game, entry).ok_or(MatchError::RulesChanged)?;
            if gathering.wants(entry) {
                let is_end = self.is_over() && entry.number == self.log.length();
                let is_over = is_end || game.outcome().is_some();
                let to_act = if is_over { Vec::new() } else { game.to_act() };
                let view = game.view(gathering.viewer)?;
                gathering.add(Step { entry: entry.clone(), view, to_act });
            }
        }
        Ok(game)
    }

    /// The game is promised that it is given an action only from a seat that may take it.
    fn play_entry(&self, game: &mut dyn State, entry: &Entry) -> Option<()> {
        let mut dice = self.dice(DiceFor::Entry(entry.number - 1));
        let Some(action) = entry.action() else {
            game.on_departure(entry.seat, &mut dice);
            return Some(());
        };
        let may_act = game.outcome().is_none()
            && match entry.kind {
                EntryKind::Interruption => game.may_interrupt(entry.seat, &action).ok()?,
                _ => game.to_act().contains(&entry.seat),
            };
        may_act.then(|| game.act(entry.seat, &action, &mut dice).ok())?
    }
}

impl Gathering {
    fn new(viewer: Option<Seat>, wanted: Range<usize>, bytes_left: usize) -> Self {
        Self { viewer, wanted, bytes_left, steps: Vec::new() }
    }

    fn wants(&self, entry: &Entry) -> bool {
        self.bytes_left > 0 && self.wanted.contains(&(entry.number - 1))
    }

    fn add(&mut self, step: Step) {
        self.bytes_left = self.bytes_left.saturating_sub(step.bytes());
        self.steps.push(step);
    }
}
