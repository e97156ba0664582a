//! Playing a finished match again by the simulation's own rules, to hold all that was shown to it.

use chrono::TimeDelta;
use parlor_platform::Time;

use super::{
    result,
    rules::{self, Rules},
};
use crate::{
    clock::SKEW,
    record::play::Known,
    report::{Checked, broken, require},
    views::play::{Clock, Entry, GOOFSPIEL, Match, Step},
};

/// How many entries a view's `log` has.
const RECENT_ENTRIES: usize = 20;

pub(super) struct Replay<'a> {
    known: &'a Known,
    id: &'a str,
    rules: Box<dyn Rules>,
    log: Vec<&'a Entry>,
    started_at: Time,
    /// By seat.
    pub seats: Vec<Seat>,
}

#[derive(Default)]
pub(super) struct Seat {
    /// When each of its turns began.
    turns: Vec<Time>,
    /// How many of them began with somebody else's request, in a lobby's match without bots.
    pub calls: usize,
    actions: usize,
    /// How often the bot took over because its player was late.
    pub absences: usize,
    is_away: bool,
    has_left: bool,
}

impl<'a> Replay<'a> {
    /// `replays` has the whole match as each seat saw it.
    pub(super) fn check(known: &'a Known, replays: &'a [Vec<Step>]) -> Checked<Self> {
        let view = &known.latest;
        let (id, count) = (view.match_id.as_str(), view.players.len());
        let (started_at, ended_at) = (view.started_at.zip(view.ended_at))
            .ok_or_else(|| broken!(Progress, "match {id} is {}", view.status))?;
        let rules = rules::start(view, replays)
            .ok_or_else(|| broken!(Moves, "the hands in match {id} do not make a deck"))?;
        let seat = |it| Seat {
            turns: rules.is_to_act(it).then_some(started_at).into_iter().collect(),
            // The last guest's request starts a lobby's match.
            calls: (rules.is_to_act(it) && it + 1 != count).into(),
            ..Seat::default()
        };
        let seats = (0..count).map(seat).collect();
        let mut replay = Self { known, id, rules, log: Vec::new(), started_at, seats };

        let lengths: Vec<_> = replays.iter().map(Vec::len).collect();
        let is_whole = lengths.iter().all(|&it| it == view.log_length);
        require!(Moves, is_whole, "match {id} replays {lengths:?} of {} entries", view.log_length);
        replay.check_what_was_shown()?;
        for (nth, Step { entry, .. }) in replays[0].iter().enumerate() {
            replay.take(entry)?;
            for (seat, steps) in replays.iter().enumerate() {
                replay.check_step(Some(seat), &steps[nth], false)?;
            }
            replay.check_what_was_shown()?;
        }
        replay.check_nothing_is_lost()?;
        replay.check_ending(ended_at)?;
        Ok(replay)
    }

    fn take(&mut self, entry: &'a Entry) -> Checked {
        let (id, seat) = (self.id, entry.seat);
        let is_next = entry.number == self.log.len() + 1 && seat < self.seats.len();
        require!(Moves, is_next, "match {id} has {entry:?} after {} entries", self.log.len());
        self.take_returns();
        require!(Moves, self.is_explained(entry), "nobody asked for {entry:?} in match {id}");
        self.log.push(entry);
        if entry.r#type == "departure" {
            self.seats[seat].has_left = true;
            return Ok(());
        }
        let is_legal = self.rules.is_to_act(seat) && self.rules.act(seat, &entry.action).is_some();
        require!(Moves, is_legal, "match {id} took {entry:?} against its rules");

        let actor = &mut self.seats[seat];
        actor.actions += 1;
        if entry.r#type == "timeout" && !actor.is_away {
            actor.is_away = true;
            actor.absences += 1;
        }
        for (it, seat) in self.seats.iter_mut().enumerate() {
            if self.rules.is_to_act(it) && seat.turns.len() == seat.actions {
                seat.turns.push(entry.timestamp);
                seat.calls += usize::from(it != entry.seat);
            }
        }
        Ok(())
    }

    /// Once a return is acknowledged, the bot may not play that seat until its clock runs out again.
    fn take_returns(&mut self) {
        for (seat, side) in self.known.people() {
            if side.returns.contains(&self.log.len()) {
                self.seats[seat].is_away = false;
            }
        }
    }

    /// Whether an entry comes from its player, from a bot, or from a clock that ran out.
    fn is_explained(&self, entry: &Entry) -> bool {
        let seat = &self.seats[entry.seat];
        let Some(side) = self.known.side(entry.seat) else {
            let is_bot = self.known.latest.players[entry.seat].uid.is_none();
            return is_bot && entry.r#type == "action";
        };
        let is_late = self.is_late(entry.seat, entry.timestamp);
        let acknowledged = side.actions.get(&seat.actions);
        match entry.r#type.as_str() {
            "departure" => self.has_resigned(entry.seat) || (self.is_duel() && is_late),
            _ if acknowledged.is_some_and(|action| *action != entry.action) => false,
            "timeout" => !self.is_duel() && (seat.is_away || is_late),
            _ => seat.has_left || (acknowledged.is_some() && !seat.is_away),
        }
    }

    fn is_duel(&self) -> bool {
        self.seats.len() == 2
    }

    fn has_resigned(&self, seat: usize) -> bool {
        self.known.side(seat).is_some_and(|side| self.known.resigned.contains(&side.player.uid))
    }

    /// Whether the seat is to act, and can have run out of time by `now`.
    fn is_late(&self, seat: usize, now: Time) -> bool {
        let seat = &self.seats[seat];
        let Some(&turn_began) = seat.turns.get(seat.actions) else { return false };
        let earliest = match self.known.latest.clock {
            _ if !self.known.latest.is_timed => return false,
            Clock::PerTurn { per_turn_seconds } => {
                turn_began + TimeDelta::seconds(per_turn_seconds)
            }
            Clock::Bank { bank_seconds } => self.started_at + TimeDelta::seconds(bank_seconds),
        };
        now + SKEW >= earliest
    }

    /// Checks every view and step that anyone got of this point of the match.
    fn check_what_was_shown(&self) -> Checked {
        let is_here = |step: &Step| step.entry.number == self.log.len();
        for view in self.known.shown.iter().filter(|view| view.started_at.is_some()) {
            if view.log_length == self.log.len() {
                self.check_view(view)?;
            }
            for step in view.steps.iter().filter(|step| is_here(step)) {
                self.check_step(view.you, step, view.is_active())?;
            }
        }
        for (viewer, step) in self.known.replayed.iter().filter(|(_, step)| is_here(step)) {
            self.check_step(*viewer, step, true)?;
        }
        Ok(())
    }

    fn check_step(&self, viewer: Option<usize>, step: &Step, is_under_way: bool) -> Checked {
        let Step { entry, state, to_act } = step;
        let shown = self.showed(viewer);
        let due = self.log.last().map(|logged| self.as_seen(logged, viewer, is_under_way));
        require!(Moves, Some(entry) == due.as_ref(), "{shown} the step {entry:?}, not {due:?}");
        require!(Moves, self.rules.shows(viewer, state), "{shown} a step with {state}");
        let is_last = entry.number == self.known.latest.log_length;
        require!(Moves, is_last || *to_act == self.to_act(), "{shown} {to_act:?} to act");
        Ok(())
    }

    fn check_view(&self, view: &Match) -> Checked {
        let shown = self.showed(view.you);
        require!(Moves, self.rules.shows(view.you, &view.state), "{shown} {}", view.state);
        let n = view.you.map_or(0, |you| self.seats[you].actions);
        require!(Moves, view.n == n, "{shown} an n of {}", view.n);
        let is_turn_right = !view.is_active() || view.to_act == self.to_act();
        require!(Moves, is_turn_right, "{shown} {:?} to act", view.to_act);

        let recent = &self.log[self.log.len().saturating_sub(RECENT_ENTRIES)..];
        require!(Moves, view.log.len() == recent.len(), "{shown} a log of {}", view.log.len());
        for (seen, logged) in view.log.iter().zip(recent) {
            let due = self.as_seen(logged, view.you, view.is_active());
            require!(Moves, *seen == due, "{shown} {seen:?}, not {due:?}");
        }
        let numbers: Vec<_> = view.steps.iter().map(|step| step.entry.number).collect();
        let leads_here = numbers.iter().rev().zip((1..=self.log.len()).rev()).all(|(a, b)| *a == b);
        require!(Moves, leads_here, "{shown} the steps {numbers:?}");

        let may_act = |&you: &usize| {
            let is_there = !self.seats[you].has_left && !view.players[you].is_away;
            view.is_active() && is_there && self.rules.is_to_act(you)
        };
        let options = |you| rules::options(&view.game, &view.state, you);
        let due = view.you.filter(may_act).map(options).unwrap_or_default();
        require!(Moves, view.legal_actions == due, "{shown} the actions {:?}", view.legal_actions);
        Ok(())
    }

    fn showed(&self, viewer: Option<usize>) -> String {
        let viewer = viewer.map_or("a spectator".to_owned(), |seat| format!("seat {seat}"));
        format!("after {} entries, match {} showed {viewer}", self.log.len(), self.id)
    }

    /// A bid of Goofspiel is its own seat's secret until the end.
    fn as_seen(&self, entry: &Entry, viewer: Option<usize>, is_under_way: bool) -> Entry {
        let mut seen = entry.clone();
        if self.known.latest.game == GOOFSPIEL && is_under_way && viewer != Some(entry.seat) {
            seen.action.take();
        }
        seen
    }

    fn to_act(&self) -> Vec<usize> {
        (0..self.seats.len()).filter(|&seat| self.rules.is_to_act(seat)).collect()
    }

    fn check_nothing_is_lost(&self) -> Checked {
        let (id, stored) = (self.id, self.log.len());
        let replayed = self.known.replayed.iter().map(|(_, step)| step.entry.number);
        let shown = self.known.shown.iter().map(|it| it.log_length).chain(replayed).max();
        require!(Moves, shown == Some(stored), "match {id} showed {shown:?} entries of {stored}");
        for (seat, side) in self.known.people() {
            let lost: Vec<_> = side.actions.range(self.seats[seat].actions..).collect();
            require!(Moves, lost.is_empty(), "match {id} lost {lost:?} of seat {seat}");
        }
        Ok(())
    }

    /// Whoever is away at the end has left. So have the last people there, if they were late.
    fn check_ending(&mut self, ended_at: Time) -> Checked {
        self.take_returns();
        let (id, view) = (self.id, &self.known.latest);
        let result = view.result.as_ref().ok_or_else(|| broken!(Progress, "{id} has no result"))?;
        let reason = result.reason.as_str();
        let is_deserted = reason == "timeout" && !self.is_duel();
        let is_gone = |(it, seat): (usize, &Seat)| {
            let is_person = self.known.side(it).is_some();
            seat.has_left
                || seat.is_away
                || (is_deserted && is_person && self.is_late(it, ended_at))
        };
        let gone: Vec<bool> = self.seats.iter().enumerate().map(is_gone).collect();

        let scores = self.rules.scores();
        let departure = self.log.last().filter(|last| last.r#type == "departure");
        let is_earned = match (reason, departure) {
            ("completion", _) => scores.is_some(),
            _ if is_deserted => view.people().all(|(seat, _)| gone[seat]),
            ("timeout", Some(last)) => self.is_late(last.seat, last.timestamp),
            ("forfeit", Some(last)) => self.has_resigned(last.seat),
            _ => false,
        };
        require!(Moves, is_earned, "the actions of match {id} do not bear out {reason}");
        result::check(view, result, &gone, &scores.unwrap_or_else(|| vec![0; gone.len()]))
    }
}
