//! Running a game's code on a match: actions, bots, clocks and departures, in the order of their times.

use chrono::TimeDelta;
use serde_json::Value;

use super::{
    Departure, EntryKind, Lobby, Match, MatchError, Reason, Rules, Turn,
    match_state::DiceFor,
    rules::{Result, State, guarded},
};
use crate::{
    Time,
    play::{Dice, MOST_ACTION_BYTES, MOST_ACTIONS, MOST_BYTES, Seat},
};

/// The most that bots play in one go. What is left stays due, so no request thinks for long.
const MOST_BOT_ACTIONS: usize = 32;
/// A seat's, between two turns. Without a limit, a loser could fill the match and so void it.
pub(super) const MOST_INTERRUPTIONS: usize = 5;
const LONGEST_UNANNOUNCED_TURN: TimeDelta = TimeDelta::minutes(1);

pub(super) struct Referee {
    /// A copy, which replaces the match only if all goes well.
    draft: Match,
    game: Box<dyn State>,
    /// The seat whose request this is, and which need not be told of its turn.
    asker: Option<Seat>,
}

/// What happens next with nobody acting. At one instant, the first of these comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Due {
    BotTurn(Seat),
    Timeout,
    Departure(Seat),
}

impl Referee {
    /// Starts the game of a match whose seats are all taken.
    pub(super) fn start(
        current: &mut Match,
        rules: &Rules,
        asker: Option<Seat>,
        now: Time,
    ) -> Result<()> {
        let mut draft = current.clone();
        draft.lobby = Lobby::default();
        draft.started_at = Some(now);
        let is_timed = draft.is_clock_chosen || draft.is_ranked || draft.humans().count() > 1;
        let first_turn = is_timed.then(|| draft.clock.first_turn().num_milliseconds());
        draft.players.iter_mut().for_each(|player| player.clock_ms = first_turn);
        *current = guarded(|| {
            let game =
                (rules.start)(&draft.settings, draft.seats(), &mut draft.dice(DiceFor::Start))?;
            let mut referee = Self { draft, game, asker };
            referee.pass_turns(None, now)?;
            referee.finish(now)
        })?;
        Ok(())
    }

    /// Does `first` to an active match, and then all that is due. If that would make the state too
    /// large, the match ends as it stands.
    pub(super) fn run(
        current: &mut Match,
        rules: &Rules,
        asker: Option<Seat>,
        now: Time,
        first: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let next = guarded(|| {
            let game = (rules.open)(current.state.as_ref().ok_or(MatchError::NotActive)?)?;
            let mut referee = Self { draft: current.clone(), game, asker };
            // A bot that was kept waiting must not use up the time of whoever follows it.
            let bots = referee.draft.players.iter_mut().filter(|it| it.is_played_by_bot());
            bots.for_each(|bot| bot.restart_turn(now));
            first(&mut referee)?;
            referee.finish(now)
        });
        match next {
            Err(MatchError::TooLarge) => current.end_as_too_large(now),
            next => *current = next?,
        }
        Ok(())
    }

    /// Plays what a person sent, as their turn or out of it.
    pub(super) fn take(&mut self, seat: Seat, action: &Value, at: Time) -> Result<()> {
        let player = &self.draft.players[seat];
        let is_to_act = player.turn.is_some();
        let is_interruption = self.game.may_interrupt(seat, action)?
            && !(is_to_act && self.game.actions(seat)?.contains(action));
        if !is_interruption && !is_to_act {
            return Err(MatchError::NotYourTurn);
        }
        if is_interruption && player.tally.interruptions >= MOST_INTERRUPTIONS {
            return Err(MatchError::TooManyInterruptions);
        }
        let kind = if is_interruption { EntryKind::Interruption } else { EntryKind::Action };
        self.play(seat, kind, action, at)
    }

    fn play(&mut self, seat: Seat, kind: EntryKind, action: &Value, at: Time) -> Result<()> {
        let text = action.to_string();
        if text.len() > MOST_ACTION_BYTES {
            return Err(MatchError::TooLarge);
        }
        let is_interruption = kind == EntryKind::Interruption;
        let choices_before = if is_interruption { self.choices()? } else { Vec::new() };
        self.game.act(seat, action, &mut self.next_dice())?;
        self.draft.record(seat, kind, at, text);
        if !is_interruption {
            return self.pass_turns(Some(seat), at);
        }
        // Whoever now faces another choice gets a new turn, or a late challenge could run them out of time.
        for choice in self.choices()? {
            let (other, _) = choice;
            if other != seat && !choices_before.contains(&choice) {
                self.draft.players[other].end_turn(self.draft.clock, false, at);
            }
        }
        self.pass_turns(None, at)
    }

    /// Each seat that is to act, with what it may do.
    fn choices(&self) -> Result<Vec<(Seat, Vec<Value>)>> {
        let to_act = if self.game.outcome().is_none() { self.game.to_act() } else { Vec::new() };
        let seated = to_act.into_iter().filter(|&seat| seat < self.draft.seats());
        seated.map(|seat| Ok((seat, self.game.actions(seat)?))).collect()
    }

    fn next_dice(&self) -> Dice {
        self.draft.dice(DiceFor::Entry(self.draft.log.length()))
    }

    fn finish(mut self, now: Time) -> Result<Match> {
        self.play_what_is_due(now).map_err(|error| match error {
            MatchError::Refused(refusal) => MatchError::fault(format!(
                "`act` refused what `bot` or `on_timeout` chose: {refusal}"
            )),
            error => error,
        })?;
        let state = self.game.save()?;
        if state.json.len() > MOST_BYTES {
            return Err(MatchError::TooLarge);
        }
        Ok(Match { state: Some(state), ..self.draft })
    }

    fn play_what_is_due(&mut self, now: Time) -> Result<()> {
        let mut bot_actions = 0;
        while let Some((at, due)) =
            self.next_due(bot_actions < MOST_BOT_ACTIONS && !self.draft.log.is_heavy())
            && at <= now
        {
            match due {
                Due::BotTurn(seat) => {
                    self.play_bot(seat, at)?;
                    bot_actions += 1;
                }
                Due::Timeout => self.time_out(at)?,
                Due::Departure(seat) => self.remove(&[seat], Departure::Resignation, at)?,
            }
        }
        Ok(())
    }

    fn next_due(&self, with_bots: bool) -> Option<(Time, Due)> {
        let of_seat = self.draft.players.iter().enumerate().flat_map(|(seat, player)| {
            let bot_turn = player.turn.filter(|_| with_bots && player.is_played_by_bot());
            [
                bot_turn.map(|turn| (turn.since, Due::BotTurn(seat))),
                player.deadline().map(|at| (at, Due::Timeout)),
                player.leaves_at.map(|at| (at, Due::Departure(seat))),
            ]
        });
        of_seat.flatten().min()
    }

    fn play_bot(&mut self, seat: Seat, at: Time) -> Result<()> {
        let player = &self.draft.players[seat];
        let mut dice = self.draft.dice(DiceFor::BotAt(self.draft.log.length()));
        let action = self.game.bot(seat, player.rating, &mut dice)?;
        let kind = if player.is_away() { EntryKind::Timeout } else { EntryKind::Action };
        self.play(seat, kind, &action, at)
    }

    /// Those who are late at one instant are so together, so that no seat outlasts another by its number.
    fn time_out(&mut self, at: Time) -> Result<()> {
        let mut late = Vec::new();
        let mut first_action = None;
        for seat in self.draft.seats_where(|player| player.deadline() == Some(at)) {
            let action =
                if self.draft.may_miss_turn(seat) { self.game.on_timeout(seat)? } else { None };
            match action {
                Some(action) => first_action = first_action.or(Some((seat, action))),
                None => late.push(seat),
            }
        }
        if let Some((seat, action)) = first_action.filter(|_| late.is_empty()) {
            return self.play(seat, EntryKind::Timeout, &action, at);
        }
        if self.draft.is_duel() {
            return self.remove(&late, Departure::Timeout, at);
        }
        for seat in late {
            self.draft.players[seat].go_away(at);
        }
        self.go_on_or_end(Reason::Timeout, at)
    }

    fn remove(&mut self, seats: &[Seat], departure: Departure, at: Time) -> Result<()> {
        for &seat in seats {
            self.game.on_departure(seat, &mut self.next_dice());
            self.draft.record(seat, EntryKind::Departure, at, String::new());
            self.draft.players[seat].leave(departure, at);
        }
        let is_late = departure == Departure::Timeout;
        self.go_on_or_end(if is_late { Reason::Timeout } else { Reason::Forfeit }, at)
    }

    fn go_on_or_end(&mut self, reason: Reason, at: Time) -> Result<()> {
        if self.draft.can_go_on() {
            return self.pass_turns(None, at);
        }
        self.draft.conclude(None, reason, at);
        Ok(())
    }

    /// Ends the match if it is over, and otherwise asks the game who is next.
    fn pass_turns(&mut self, actor: Option<Seat>, at: Time) -> Result<()> {
        let outcome = self.game.outcome();
        if outcome.as_ref().is_some_and(|it| it.places().len() != self.draft.seats()) {
            return Err(MatchError::fault("the outcome needs one place for each seat"));
        }
        for seat in self.draft.seats_where(|player| player.left_at.is_none()) {
            if outcome.is_none() && self.game.is_out(seat) {
                self.draft.players[seat].leave(Departure::KnockOut, at);
            }
        }
        if outcome.is_some() || !self.draft.can_go_on() {
            self.draft.conclude(outcome, Reason::Completion, at);
        } else if self.draft.actions() >= MOST_ACTIONS {
            self.draft.end_as_too_large(at);
        } else {
            self.start_turns(actor, at)?;
        }
        Ok(())
    }

    /// A seat that was to act already, and has not, keeps its clock running.
    fn start_turns(&mut self, actor: Option<Seat>, at: Time) -> Result<()> {
        let to_act = self.game.to_act();
        let Match { players, clock, log, version, .. } = &mut self.draft;
        if to_act.is_empty() || to_act.iter().any(|&seat| seat >= players.len()) {
            return Err(MatchError::fault(format!(
                "there is no outcome, and `to_act` is {to_act:?}"
            )));
        }
        for (seat, player) in players.iter_mut().enumerate() {
            let has_acted = actor == Some(seat);
            let is_to_act = to_act.contains(&seat);
            if has_acted || !is_to_act {
                player.end_turn(*clock, has_acted, at);
            }
            if is_to_act && player.turn.is_none() {
                let may_not_be_looking = !player.is_played_by_bot() && self.asker != Some(seat);
                let is_announced =
                    may_not_be_looking && player.time_left(at) > LONGEST_UNANNOUNCED_TURN;
                player.turn =
                    Some(Turn { since: at, after: log.length(), is_announced, is_reminded: false });
            }
        }
        *version += 1;
        Ok(())
    }
}
