//! Cutting a JSON document into parts of the same shape, by sharing out the items of its lists.

use std::{collections::BTreeMap, ops::Range};

use serde::Serialize;
use serde_json::{
    Result,
    value::{RawValue, to_raw_value},
};

/// JSON whose items and plain values are still the text that they were.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Piece {
    Object(BTreeMap<String, Piece>),
    List(Vec<Box<RawValue>>),
    Plain(Box<RawValue>),
}

/// Lays the items of the outermost lists end to end, and keeps those that start within `bytes`.
/// Also returns the length of them all.
pub(super) fn cut(whole: &impl Serialize, bytes: Range<usize>) -> Result<(Piece, usize)> {
    let mut passed = 0;
    let piece = keep(&to_raw_value(whole)?, &bytes, &mut passed)?;
    Ok((piece, passed))
}

fn keep(json: &RawValue, bytes: &Range<usize>, passed: &mut usize) -> Result<Piece> {
    Ok(match json.get().as_bytes().first() {
        Some(b'{') => {
            let fields: BTreeMap<String, &RawValue> = serde_json::from_str(json.get())?;
            let kept =
                fields.into_iter().map(|(name, value)| Ok((name, keep(value, bytes, passed)?)));
            Piece::Object(kept.collect::<Result<_>>()?)
        }
        Some(b'[') => {
            let items: Vec<&RawValue> = serde_json::from_str(json.get())?;
            let kept = items.into_iter().filter(|item| {
                let start = *passed;
                *passed += item.get().len();
                bytes.contains(&start)
            });
            Piece::List(kept.map(ToOwned::to_owned).collect())
        }
        _ => Piece::Plain(json.to_owned()),
    })
}
