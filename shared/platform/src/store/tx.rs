//! One attempt's view of storage: what it has read, and what it means to write.

use std::{
    any::{Any, TypeId},
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{
    Key, Record, Row, Table,
    effects::{Effects, Owed},
    item::Revision,
    write::{Action, ITEMS_PER_TRANSACTION, Write},
};
use crate::{Context, Error, Result, Time};

/// What the body of a [`Context::commit`] reads and writes through. It sees its own writes, and
/// none of them reaches the table until the body returns.
#[derive(Clone)]
pub struct Tx {
    ctx: Context,
    state: Arc<Mutex<State>>,
}

struct State {
    now: Time,
    slots: BTreeMap<(Table, Key), Slot>,
    effects: Effects,
    saves_despite_refusal: bool,
    earlier: Earlier,
}

/// What the attempts so far hand to the next.
#[derive(Default)]
pub(super) struct Earlier {
    pub owed: Owed,
    notes: HashMap<TypeId, Value>,
}

/// An attempt whose body has returned.
pub(super) struct Finished {
    pub writes: Vec<Write>,
    /// `None` if the body's changes are dropped.
    pub effects: Option<Effects>,
    pub earlier: Earlier,
}

#[derive(Default)]
struct Slot {
    /// False for an item that is put without being loaded, which must then be new.
    loaded: bool,
    revision: Option<Revision>,
    was_due: Option<i64>,
    /// The record as it was loaded and advanced.
    found: Option<Value>,
    /// Set when time alone changed the record in a way that must be saved.
    advanced: Option<Row>,
    /// Set when the body changed the record, or with `None` inside, deleted it.
    staged: Option<Option<(Value, Row)>>,
}

type Value = Box<dyn Any + Send + Sync>;

impl Slot {
    fn current<T: Record>(&self) -> Option<T> {
        let value = match &self.staged {
            Some(staged) => staged.as_ref().map(|(value, _)| value),
            None => self.found.as_ref(),
        };
        value?.downcast_ref().cloned()
    }
}

impl Tx {
    pub(super) fn begin(ctx: &Context, earlier: Earlier) -> Self {
        let state = State {
            now: ctx.now(),
            slots: BTreeMap::new(),
            effects: Effects::default(),
            saves_despite_refusal: false,
            earlier,
        };
        Self { ctx: ctx.clone(), state: Arc::new(Mutex::new(state)) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The context, for settings, randomness and unguarded reads.
    pub fn ctx(&self) -> &Context {
        &self.ctx
    }

    /// The time of this attempt. Clocks differ between machines, so it is never earlier than the
    /// last change of anything loaded so far: ask for it after loading.
    pub fn now(&self) -> Time {
        self.state().now
    }

    /// Reads a record consistently and advances it. The attempt's writes land only if it is
    /// still the same, or still absent. Loads that are joined run at once.
    pub async fn load<T: Record>(&self, key: Key) -> Result<Option<T>> {
        if let Some(slot) = self.state().slots.get(&(T::TABLE, key.clone())) {
            return Ok(slot.current());
        }
        let row = self.ctx.row(T::TABLE, &key).await?;
        self.admit(key, row)
    }

    /// Loads many records in one call, and returns them in the order of `keys`.
    pub async fn load_many<T: Record>(&self, keys: Vec<Key>) -> Result<Vec<Option<T>>> {
        let unread: BTreeSet<Key> = {
            let state = self.state();
            keys.iter()
                .filter(|&key| !state.slots.contains_key(&(T::TABLE, key.clone())))
                .cloned()
                .collect()
        };
        let rows = self.ctx.rows(T::TABLE, unread, true).await?;
        let mut rows: BTreeMap<Key, Row> = rows.into_iter().map(|row| (row.key(), row)).collect();
        keys.into_iter().map(|key| self.admit(key.clone(), rows.remove(&key))).collect()
    }

    fn admit<T: Record>(&self, key: Key, row: Option<Row>) -> Result<Option<T>> {
        if !key.is_possible() {
            return Ok(None);
        }
        let mut state = self.state();
        let place = (T::TABLE, key);
        if let Some(slot) = state.slots.get(&place) {
            return Ok(slot.current());
        }
        let mut slot = Slot { loaded: true, ..Slot::default() };
        if let Some(row) = row {
            let stored: T = row
                .open()?
                .ok_or_else(|| Error::internal(format!("{} is not a {}", place.1, T::KIND)))?;
            let now = state
                .now
                .max(Time::from_timestamp_millis(row.header.changed_at).unwrap_or(state.now));
            state.now = now;
            let mut record = stored.clone();
            record.advance(now);
            slot.revision = Some(row.header.revision);
            slot.was_due = row.header.due_at;
            // Until the indexed time passes, all that time has done can be worked out again.
            if slot.was_due.is_some_and(|due| due <= now.timestamp_millis()) {
                let advanced = Row::of(&record, slot.was_due, now)?;
                slot.advanced = (record != stored || advanced.header.due_at != slot.was_due)
                    .then_some(advanced);
            }
            slot.found = Some(Box::new(record));
        }
        let record = slot.current();
        state.slots.insert(place, slot);
        Ok(record)
    }

    /// Saves a record, unless it is as it was loaded. One that was not loaded must be new: if its
    /// key is taken, the attempt counts as a lost race.
    pub fn put<T: Record>(&self, record: &T) -> Result<()> {
        self.stage(record, false)
    }

    /// Saves a record even if it is as it was loaded, which brings its index entries up to date.
    pub fn rewrite<T: Record>(&self, record: &T) -> Result<()> {
        self.stage(record, true)
    }

    fn stage<T: Record>(&self, record: &T, even_unchanged: bool) -> Result<()> {
        let mut state = self.state();
        let now = state.now;
        let slot = state.slots.entry((T::TABLE, record.key())).or_default();
        slot.staged = match slot.found.as_ref().and_then(|found| found.downcast_ref::<T>()) {
            Some(found) if found == record && !even_unchanged => None,
            _ => Some(Some((Box::new(record.clone()), Row::of(record, slot.was_due, now)?))),
        };
        Ok(())
    }

    /// Deletes a record that this attempt has loaded.
    pub fn delete<T: Record>(&self, record: &T) -> Result<()> {
        match self.state().slots.get_mut(&(T::TABLE, record.key())) {
            Some(slot) if slot.loaded => slot.staged = Some(None),
            _ => {
                return Err(Error::internal(format!(
                    "{} must be loaded before it is deleted",
                    record.key()
                )));
            }
        }
        Ok(())
    }

    /// Loads the record at `key` and deletes it, if there is one. Returns whether there was.
    pub async fn delete_at<T: Record>(&self, key: Key) -> Result<bool> {
        match self.load::<T>(key).await? {
            Some(record) => self.delete(&record).map(|()| true),
            None => Ok(false),
        }
    }

    /// Whether this attempt has put or deleted anything so far. What time alone did is not counted.
    pub fn has_changes(&self) -> bool {
        self.state().slots.values().any(|slot| slot.staged.is_some())
    }

    /// Whether this attempt has changes, and has touched more items than one transaction holds.
    pub fn is_too_large(&self) -> bool {
        self.has_changes() && self.state().slots.len() > ITEMS_PER_TRANSACTION
    }

    /// Forgets a record that was loaded in case it was needed, and was not. The attempt then
    /// neither saves nor guards it, so a write that rests on one item stays a plain put.
    pub fn release<T: Record>(&self, key: Key) {
        self.state().slots.remove(&(T::TABLE, key));
    }

    /// Returns `refusal`, and has what this attempt has put or deleted saved all the same. Its
    /// effects run too.
    pub fn save_and_refuse(&self, refusal: Error) -> Error {
        self.state().saves_despite_refusal = true;
        refusal
    }

    /// Runs `effect` once the commit has landed.
    ///
    /// If this attempt's write gets no clear answer, the effect is kept, though the next attempt
    /// may find nothing left to do. It runs once: a later attempt's effect from the same place in
    /// the code replaces it. It is lost if the invocation dies, so what must never be lost comes
    /// from the stream or the due index.
    pub fn after_commit(&self, effect: impl Future<Output = ()> + Send + 'static) {
        self.state().effects.add_standing(effect);
    }

    /// Like [`Tx::after_commit`], for an effect that shows state, such as a push. Call it in every
    /// attempt. It runs if `changed`, or if that was so in an attempt that may have landed, and the
    /// answer says whether it will. Only the last attempt's runs, so it shows what was committed.
    pub fn after_change<F>(&self, changed: bool, effect: F) -> bool
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let mut state = self.state();
        let will_run = changed || state.earlier.owed.is_to_show::<F>();
        if will_run {
            state.effects.add_showing(effect);
        }
        will_run
    }

    /// Leaves a fact for the later attempts of this commit, in place of any other `T`.
    pub fn note<T: Send + Sync + 'static>(&self, fact: T) {
        self.state().earlier.notes.insert(TypeId::of::<T>(), Box::new(fact));
    }

    /// The `T` that was last noted in this commit.
    pub fn noted<T: Clone + 'static>(&self) -> Option<T> {
        self.state().earlier.notes.get(&TypeId::of::<T>())?.downcast_ref().cloned()
    }

    /// What to send. After a refusal the body's changes are dropped, but what time did is still
    /// saved. After a fault nothing is.
    pub(super) fn finish(&self, failure: Option<&Error>) -> Finished {
        let mut state = self.state();
        let is_fault = failure.is_some_and(|error| error.code().http >= 500);
        let accepted = failure.is_none() || (state.saves_despite_refusal && !is_fault);
        let slots = if is_fault { BTreeMap::new() } else { std::mem::take(&mut state.slots) };
        let writes = slots.into_iter().filter(|(_, slot)| accepted || slot.loaded).map(
            |((table, key), slot)| {
                let action = match (slot.staged.filter(|_| accepted), slot.advanced) {
                    (Some(Some((_, row))), _) | (None, Some(row)) => Action::Put(Box::new(row)),
                    (Some(None), _) if slot.revision.is_some() => Action::Delete,
                    _ => Action::Check,
                };
                Write { table, key, seen: slot.revision, action }
            },
        );
        Finished {
            writes: writes.collect(),
            effects: accepted.then(|| std::mem::take(&mut state.effects)),
            earlier: std::mem::take(&mut state.earlier),
        }
    }
}
