//! Making up actions that may be illegal, as a careless or cheating client does.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::Dice;

const MOST_SEEN: usize = 256;
const ODD_NUMBERS: [i64; 6] = [-1, 0, 100, u8::MAX as i64, u32::MAX as i64, i64::MAX];

pub(super) struct Strays<A> {
    /// Actions that were listed at some turn.
    seen: Vec<A>,
}

impl<A: Clone + PartialEq + Serialize + DeserializeOwned> Strays<A> {
    pub(super) fn new() -> Self {
        Self { seen: Vec::new() }
    }

    pub(super) fn remember(&mut self, action: &A, dice: &mut Dice) {
        if !self.seen.contains(action) {
            if self.seen.len() == MOST_SEEN {
                self.seen.swap_remove(dice.below(MOST_SEEN));
            }
            self.seen.push(action.clone());
        }
    }

    /// An action from some other turn, and the same with an odd number in it.
    pub(super) fn make_up(&self, dice: &mut Dice) -> Vec<A> {
        let seen = dice.pick(&self.seen).clone();
        garble(&seen, dice).into_iter().chain([seen]).collect()
    }
}

/// `action` with an odd number for one of its own, if it has one and its type takes that.
fn garble<A: Serialize + DeserializeOwned>(action: &A, dice: &mut Dice) -> Option<A> {
    let mut value = serde_json::to_value(action).ok()?;
    let mut numbers = numbers_in(&mut value);
    dice.shuffle(&mut numbers);
    *numbers.pop()? = Value::from(*dice.pick(&ODD_NUMBERS));
    serde_json::from_value(value).ok()
}

fn numbers_in(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Number(_) => vec![value],
        Value::Array(items) => items.iter_mut().flat_map(numbers_in).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers_in).collect(),
        _ => Vec::new(),
    }
}
