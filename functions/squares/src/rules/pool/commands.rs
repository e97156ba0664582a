//! What the host and the players do. A command that has been carried out changes nothing the second time.

use parlor_rules::{PlayerId, Time};

use super::{Person, Picker, Pool, PoolError, PoolStatus, state::require_upcoming};
use crate::rules::{Game, SQUARES, Selection, SquareIndex};

/// A holder for each square, and some who are due money back.
const MOST_PEOPLE: usize = SQUARES + 20;

impl Pool {
    /// Takes all of `selection` or none of it.
    pub(crate) fn take(
        &mut self,
        picker: Picker,
        selection: &Selection,
        game: &Game,
        now: Time,
    ) -> Result<(), PoolError> {
        let known = self.find(picker);
        let own = known.and_then(|place| self.people.get(place)).map_or(&[][..], |it| &it.squares);
        let wanted: Vec<_> =
            selection.squares().iter().filter(|it| !own.contains(it)).copied().collect();
        if wanted.is_empty() {
            return Ok(());
        }
        require_upcoming(game, now)?;
        self.require_open()?;
        self.require_free(&wanted)?;
        if let Some(most) =
            self.terms.max_squares_each.filter(|&most| own.len() + wanted.len() > most)
        {
            return Err(PoolError::TooManySquares(most));
        }

        let place = match known {
            Some(place) => self.readmit(place),
            None => self.admit(picker)?,
        };
        self.people[place].squares.extend(wanted);
        self.people[place].squares.sort();
        if let Picker::Player(_, name) = picker
            && !self.people[place].is_name_corrected
        {
            self.set_name(place, name);
        }
        if self.draws_when_full && self.squares_taken() == SQUARES {
            self.drawn_at = Some(now);
        }
        Ok(())
    }

    /// Frees squares before the draw: a player's own, or with `None`, anybody's.
    pub(crate) fn release(
        &mut self,
        by: Option<&PlayerId>,
        selection: &Selection,
    ) -> Result<(), PoolError> {
        let holders: Vec<_> =
            selection.squares().iter().filter_map(|&it| self.taker_of(it)).collect();
        if holders.is_empty() {
            return Ok(());
        }
        if by.is_some_and(|by| holders.iter().any(|&place| self.people[place].uid() != Some(by))) {
            return Err(PoolError::NotYours);
        }
        self.require_open()?;
        for person in &mut self.people {
            person.squares.retain(|square| !selection.squares().contains(square));
        }
        self.drop_the_settled();
        Ok(())
    }

    /// Draws the numbers now, with the squares that are taken.
    pub(crate) fn draw(&mut self, now: Time) -> Result<(), PoolError> {
        match self.status() {
            PoolStatus::Cancelled => return Err(PoolError::Closed),
            _ if self.people.is_empty() => return Err(PoolError::Empty),
            _ => self.drawn_at.get_or_insert(now),
        };
        Ok(())
    }

    /// Notes that the person at `place` in [`Pool::everyone`] has paid for what they have taken, or
    /// takes the last such note back. What they had paid before it stands.
    pub(crate) fn mark_paid(&mut self, place: usize, has_paid: bool) {
        let person = self.person_mut(place);
        if !has_paid {
            person.paid_squares = person.paid_before;
            self.drop_the_settled();
        } else if !person.has_paid() {
            let squares = person.squares.len();
            self.set_paid(place, squares);
        }
    }

    /// Notes how many squares the person at `place` in [`Pool::everyone`] has paid for in all.
    pub(crate) fn set_paid(&mut self, place: usize, squares: usize) {
        let person = self.person_mut(place);
        let paid = Some(squares).filter(|&squares| squares > 0);
        if paid != person.paid_squares {
            person.paid_before = person.paid_squares.filter(|&before| before < squares);
            person.paid_squares = paid;
            self.drop_the_settled();
        }
    }

    /// Calls it off, unless it is finished.
    pub(crate) fn cancel(&mut self) -> Result<(), PoolError> {
        if self.status() == PoolStatus::Finished {
            return Err(PoolError::Finished);
        }
        self.is_cancelled = true;
        Ok(())
    }

    /// Puts somebody out, and frees their squares. After the draw those stay theirs, or a host could
    /// choose the winners.
    pub(crate) fn remove(&mut self, holder: &PlayerId) {
        let Some(place) = self.place_of_holder(holder) else { return };
        let person = self.person_mut(place);
        person.is_removed = person.is_player;
        self.free_squares_of(place);
    }

    /// Frees a deleted player's squares, unless they are drawn. Those and any payment stay under
    /// `name`. Only a draw's proof keeps their uid.
    pub(crate) fn forget(&mut self, uid: &PlayerId, name: &str) {
        let Some(place) = self.find(Picker::Player(uid, name)) else { return };
        self.rename(uid, name);
        let is_in_proof = self.drawn_at.is_some() && place < self.people.len();
        if !is_in_proof {
            self.person_mut(place).holder = self.new_entry();
        }
        self.person_mut(place).is_player = false;
        self.person_mut(place).is_removed = false;
        self.free_squares_of(place);
    }

    /// The place in [`Pool::people`] of whoever took `square`.
    pub(crate) fn taker_of(&self, square: SquareIndex) -> Option<usize> {
        self.people.iter().position(|person| person.squares.contains(&square))
    }

    fn admit(&mut self, picker: Picker) -> Result<usize, PoolError> {
        if self.everyone().count() >= MOST_PEOPLE {
            return Err(PoolError::TooManyPeople(MOST_PEOPLE));
        }
        let (person, name) = match picker {
            Picker::Player(uid, name) => (Person::new(uid.clone(), true), name),
            Picker::Offline(name) => {
                self.require_room_for(name, None)?;
                (Person::new(self.new_entry(), false), name)
            }
        };
        let place = self.people.len();
        self.people.push(person);
        self.set_name(place, name);
        Ok(place)
    }

    /// The place in [`Pool::people`] of somebody who picks again. A payment of theirs counts again.
    fn readmit(&mut self, place: usize) -> usize {
        let Some(among_gone) = place.checked_sub(self.people.len()) else { return place };
        let person = self.paid_and_gone.remove(among_gone);
        self.people.push(Person { is_removed: false, ..person });
        self.people.len() - 1
    }

    fn new_entry(&mut self) -> PlayerId {
        self.entered += 1;
        PlayerId::new(format!("entry {}", self.entered))
    }

    fn free_squares_of(&mut self, place: usize) {
        if self.drawn_at.is_none() {
            self.person_mut(place).squares.clear();
            self.drop_the_settled();
        }
    }

    /// Somebody without a square stays only while they are due money back.
    fn drop_the_settled(&mut self) {
        self.paid_and_gone.extend(self.people.extract_if(.., |person| person.squares.is_empty()));
        self.paid_and_gone.retain(|person| person.paid_squares.is_some());
    }

    fn require_open(&self) -> Result<(), PoolError> {
        (self.status() == PoolStatus::Open).then_some(()).ok_or(PoolError::Closed)
    }

    fn require_free(&self, squares: &[SquareIndex]) -> Result<(), PoolError> {
        let taken: Vec<_> =
            squares.iter().filter(|&&it| self.taker_of(it).is_some()).copied().collect();
        if taken.is_empty() { Ok(()) } else { Err(PoolError::Taken(taken)) }
    }
}
