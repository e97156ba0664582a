//! What a check requires of a game's terms, states, actions and outcomes, each taken alone.

use serde::{Serialize, de::DeserializeOwned};

use super::{Flaw, Game, MOST_ACTION_BYTES, Outcome, Seat, Terms};

pub(super) fn require(holds: bool, flaw: Flaw) -> Result<(), Flaw> {
    holds.then_some(()).ok_or(flaw)
}

pub(super) fn playable_terms<G: Game>(settings: &G::Settings) -> Result<Terms, Flaw> {
    require(is_an_id(G::ID), Flaw::BadId)?;
    let terms = G::terms(settings).map_err(Flaw::SettingsRefused)?;
    require(terms.can_be_met(), Flaw::BadSeats)?;
    require(terms.clock.is_allowed(), Flaw::BadClock)?;
    Ok(terms)
}

fn is_an_id(id: &str) -> bool {
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    (1..=32).contains(&id.len()) && id.bytes().all(is_allowed)
}

pub(super) fn waiting_seats<G: Game>(game: &G, seats: usize) -> Result<Vec<Seat>, Flaw> {
    let waiting = game.to_act();
    require(!waiting.is_empty(), Flaw::NobodyToAct)?;
    for &seat in &waiting {
        require(seat < seats, Flaw::NoSuchSeat(seat))?;
        require(!game.actions(seat).is_empty(), Flaw::NothingToDo(seat))?;
    }
    Ok(waiting)
}

pub(super) fn check_outcome(outcome: &Outcome, terms: &Terms, seats: usize) -> Result<(), Flaw> {
    let places = outcome.places();
    require(places.len() == seats, Flaw::WrongPlaces(places.len()))?;
    require(terms.has_opponents(seats) || outcome.all_won().is_some(), Flaw::NotWonOrLostTogether)?;
    for seat in 0..seats {
        for partner in (0..seat).filter(|&other| terms.are_partners(seat, other)) {
            require(places[partner] == places[seat], Flaw::PartnersApart(partner, seat))?;
        }
    }
    Ok(())
}

pub(super) fn stored_action<T: Serialize + DeserializeOwned + PartialEq>(
    action: &T,
) -> Result<String, Flaw> {
    let text = stored("action", action)?;
    require(text.len() <= MOST_ACTION_BYTES, Flaw::ActionTooLarge(text.len()))?;
    Ok(text)
}

pub(super) fn json(name: &'static str, value: &impl Serialize) -> Result<String, Flaw> {
    serde_json::to_string(value).map_err(|error| Flaw::LostInStorage(name, error.to_string()))
}

/// `value` as JSON that reads back as the same.
pub(super) fn stored<T>(name: &'static str, value: &T) -> Result<String, Flaw>
where
    T: Serialize + DeserializeOwned + PartialEq,
{
    let text = json(name, value)?;
    let why = match serde_json::from_str::<T>(&text) {
        Ok(read) if read == *value => return Ok(text),
        Ok(_) => "it reads back as another value".to_owned(),
        Err(error) => error.to_string(),
    };
    Err(Flaw::LostInStorage(name, why))
}
