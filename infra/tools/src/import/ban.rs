//! Bans, as Firebase, Supabase, Nakama and PlayFab write them.

use parlor_platform::input::InputTime;
use parlor_rules::Time;

use super::{
    cells::{Cell, Cells},
    fault::Problem,
    fields::{BAN_END, BAN_START, BANNED},
};

/// The start of the year 3000. A ban that ends later is one for good.
const NEVER: i64 = 32_503_680_000;

/// Whether the player is banned and until when, if the record says. An end decides, and otherwise
/// any one field that bans them.
pub(super) fn read(cells: &mut Cells) -> (Option<bool>, Option<Time>) {
    cells.read(BANNED, &|cell| cell.yes_or_no().map(drop));
    let flags = cells.of_field(BANNED).filter_map(|cell| cell.yes_or_no().ok()).max();
    // Nakama gives everyone else the start of 1970.
    let is_banned = cells.read(BAN_START, &seconds).map(|since| since > 86_400).max(flags);
    let until = cells.read(BAN_END, &seconds).filter(|&until| until > 0);
    let now = Time::from(std::time::SystemTime::now()).timestamp();
    let is_banned = until.map(|until| until > now).or(is_banned);
    if is_banned != Some(true) && until.is_none() {
        cells.refuse_lookalike(BANNED, "a ban");
    }
    let until = until.filter(|until| (now + 1..NEVER).contains(until));
    (is_banned, until.and_then(|until| Time::from_timestamp(until, 0)))
}

/// A time in seconds since 1970. One without a zone is in UTC, and Firestore's is an object.
fn seconds(Cell { value, .. }: &Cell) -> Result<i64, Problem> {
    let text = value.content();
    let json = serde_json::from_str::<serde_json::Value>(&text).unwrap_or_default();
    let number =
        ["", "/value/_seconds", "/_seconds", "/seconds"].map(|at| json.pointer(at)?.as_i64());
    let year = text.split_once('-').and_then(|(year, _)| year.parse::<u32>().ok());
    let times = ["", "Z", "T00:00Z"].map(|end| InputTime::try_from(text.clone() + end).ok());
    match (text.as_str(), year, number.into_iter().flatten().next()) {
        ("infinity", ..) | (_, Some(3000..), _) => Ok(NEVER),
        ("-infinity", ..) | (_, Some(..1970), _) => Ok(0),
        (_, _, Some(milliseconds @ 100_000_000_000..)) => Ok(milliseconds / 1000),
        (_, _, Some(seconds @ (0 | 100_000_000..))) => Ok(seconds),
        _ => (times.into_iter().find_map(|time| Some(time?.0.timestamp())))
            .ok_or_else(|| value.must_be("a time such as 2026-02-08T23:30Z")),
    }
}
