//! Reading a row as a player or a couple, by the server's own limits.

use std::{collections::BTreeSet, fmt};

use parlor_core::{
    import::{MOST_IMPORTED_POINTS, check_couple_id},
    players::{
        DisplayName, HIGHEST_IMPORTED_COUNT, checked_uid,
        documents::{LARGEST_DOCUMENT, MOST_DOCUMENTS, check_name},
    },
};
use parlor_rules::PlayerId;
use serde_json::{Value as Json, json};

use super::{
    ban,
    cells::{Cell, Cells},
    fault::{Problem, counted},
    fields::{self, BALANCE, COUPLE_ID, DOCUMENTS, GAMES, PARTNERS, RATING, RESULTS, UID},
    json::compact,
    numbers,
    row::Value,
};

/// What a request has room for, once a document's quotes are escaped.
const LARGEST_ESCAPED: usize = 126 * 1024;

/// A player or a couple, as the server takes it.
#[derive(Hash)]
pub struct Record {
    pub id: String,
    /// Who a couple is.
    pub partners: Option<[PlayerId; 2]>,
    pub body: Json,
    pub documents: Vec<Json>,
}

/// What some records hold.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub players: usize,
    pub couples: usize,
    pub rounded: usize,
    pub mended: usize,
    pub banned: usize,
    ratings: usize,
    documents: usize,
    cents: u128,
}

impl Record {
    /// Adds the record to `totals`, and returns it unless `cells` then has faults.
    pub fn read(cells: &mut Cells, totals: &mut Totals) -> Option<Self> {
        let is_couple = PARTNERS.iter().any(|&field| cells.has(field));
        *if is_couple { &mut totals.couples } else { &mut totals.players } += 1;
        let record = if is_couple { couple(cells) } else { player(cells, totals) };
        record.filter(|_| cells.faults.is_empty())
    }
}

fn player(cells: &mut Cells, totals: &mut Totals) -> Option<Record> {
    let reading = cells.reading;
    let uid = cells.require(UID, &uid);
    let name = cells.read(fields::NAME, &text);
    let display_name = name.as_deref().and_then(DisplayName::mended).map(String::from);
    let is_anonymous = cells.read(fields::ANONYMOUS, &Cell::yes_or_no);
    let stats = stats(cells, totals);
    let cents = cells.read(BALANCE, &|Cell { value, meaning, .. }| {
        let unit = meaning.and_then(|it| it.unit).or(reading.balance_unit);
        numbers::cents(value, unit, reading.decimal_mark)
    });
    if !cells.has(BALANCE) {
        cells.refuse_lookalike(BALANCE, "a balance");
    }
    let (suspended, until) = ban::read(cells);
    let documents = documents(cells);
    totals.mended += usize::from(name != display_name);
    totals.cents += u128::from(cents.unwrap_or(0));
    totals.banned += usize::from(suspended == Some(true));
    totals.documents += documents.len();
    let body = json!({
        "uid": uid, "displayName": display_name, "isAnonymous": is_anonymous, "onlineStats": stats,
        "balanceCents": cents, "suspended": suspended, "suspendedUntil": until,
    });
    Some(Record { id: uid?.to_string(), partners: None, body, documents })
}

fn stats(cells: &mut Cells, totals: &mut Totals) -> Option<Json> {
    let mark = cells.reading.decimal_mark;
    let most = u64::from(HIGHEST_IMPORTED_COUNT);
    let rating = cells.read(RATING, &|cell| numbers::rating(&cell.value, mark));
    let [games, wins, losses, draws] = [GAMES, RESULTS[0], RESULTS[1], RESULTS[2]]
        .map(|field| cells.read(field, &|cell| numbers::whole(&cell.value, most, mark)));
    let decided: u64 = [wins, losses, draws].iter().flatten().sum();
    if let Some(games) = games.filter(|&games| games < decided) {
        let problem = format!("is {games}, but wins, losses and draws add up to {decided}");
        cells.fault_of(GAMES, problem);
    }
    let has_played = games.unwrap_or(decided) > 0;
    if !cells.has(RATING) && !cells.refuse_lookalike(RATING, "a rating") && has_played {
        let problem = "is missing, though the player has games, and a rating is never made up";
        cells.fault_of(RATING, Problem::fixed_by(problem, "Pass --map 'NAME=elo'"));
    }
    let elo = rating?.round() as u32;
    totals.ratings += 1;
    totals.rounded += usize::from(rating != Some(elo.into()));
    Some(json!({"elo": elo, "gamesPlayed": games, "wins": wins, "losses": losses, "draws": draws}))
}

fn documents(cells: &mut Cells) -> Vec<Json> {
    let found = std::mem::take(&mut cells.documents);
    let mut names = BTreeSet::new();
    if found.len() > MOST_DOCUMENTS as usize {
        cells.fault("documents", format!("may be at most {MOST_DOCUMENTS}, not {}", found.len()));
    }
    let read = |(name, value): &(String, Value)| {
        let is_new = names.insert(name.clone());
        let document = if is_new { document(name, value) } else { Err("is there twice".into()) };
        document.map_err(|problem| cells.fault(&format!("documents.{name}"), problem)).ok()
    };
    found.iter().filter_map(read).collect()
}

fn document(name: &str, value: &Value) -> Result<Json, Problem> {
    check_name(name).map_err(|problem| format!("has a name that {problem}"))?;
    serde_json::from_str::<Json>(value.raw()).map_err(|it| format!("is not valid JSON: {it}"))?;
    let json = compact(value.raw());
    let escaped = json.len() + json.matches(['"', '\\']).count();
    if json.len() > LARGEST_DOCUMENT || escaped > LARGEST_ESCAPED {
        return Err(format!("is over {} KB", LARGEST_DOCUMENT / 1024).into());
    }
    Ok(json!({"name": name, "json": json}))
}

fn couple(cells: &mut Cells) -> Option<Record> {
    // In a table of couples, `id` is the couple's.
    let has_plain_id = !cells.has(COUPLE_ID) && cells.has(UID);
    let id = cells.require(if has_plain_id { UID } else { COUPLE_ID }, &|cell| {
        let id = id(cell)?;
        Ok(check_couple_id(&id).map(|()| id)?)
    });
    let [first, second] = PARTNERS.map(|field| cells.require(field, &uid));
    let mark = cells.reading.decimal_mark;
    let points = cells
        .read(fields::LOVE_POINTS, &|it| numbers::whole(&it.value, MOST_IMPORTED_POINTS, mark));
    for field in [RATING, BALANCE, DOCUMENTS] {
        if cells.has(field) || field == DOCUMENTS && !cells.documents.is_empty() {
            let problem = "is a player's, but the record is a couple's";
            cells.fault_of(field, Problem::fixed_by(problem, "Leave it out with --ignore"));
        }
    }
    if first.is_some() && first == second {
        cells.fault_of(PARTNERS[1], "must be another player than the first");
    }
    let body = json!({"coupleId": id, "user1Id": first, "user2Id": second, "lovePoints": points});
    Some(Record { id: id?, partners: Some([first?, second?]), body, documents: Vec::new() })
}

fn text(Cell { value, .. }: &Cell) -> Result<String, Problem> {
    let is_digits = value.raw().bytes().all(|byte| byte.is_ascii_digit());
    let text = value.text().or_else(|| is_digits.then(|| value.raw().to_owned()));
    text.map(|text| text.trim().to_owned()).ok_or_else(|| value.must_be("text"))
}

fn id(cell: &Cell) -> Result<String, Problem> {
    let id = text(cell)?;
    match (id.contains("E+") || id.ends_with(".0")) && id.parse::<f64>().is_ok() {
        true => Err(format!("is {id}: it was saved as a number. Save it as text").into()),
        false => Ok(id),
    }
}

fn uid(cell: &Cell) -> Result<PlayerId, Problem> {
    Ok(checked_uid(&id(cell)?)?)
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [players, couples] = [counted(self.players, "player"), counted(self.couples, "couple")];
        let ratings = counted(self.ratings, "rating");
        let documents = counted(self.documents, "document");
        let money = format!("${}.{:02}", self.cents / 100, self.cents % 100);
        write!(f, "{players}, with {ratings}, {documents} and {money} in all, and {couples}")
    }
}
