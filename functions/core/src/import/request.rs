//! A batch of players, as it is sent, and the limits that the importer checks before it sends one.

use parlor_platform::{
    Error, Result,
    input::{Bounded, InputTime},
};
use parlor_rules::money::Cents;
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::{
    access::Reason,
    players::{
        BanStatus, DisplayName, ImportedStats, Incoming, checked_uid,
        documents::{LARGEST_DOCUMENT, check_name},
    },
};

/// The most records that one request may hold.
pub const RECORDS_PER_REQUEST: usize = 250;
/// The most documents that one record may hold, since a record is one transaction. A player with
/// more has several records.
pub const DOCUMENTS_PER_RECORD: usize = 20;
/// The most Love Points that a couple may bring.
pub const MOST_IMPORTED_POINTS: u64 = 1_000_000_000_000;
const LONGEST_COUPLE_ID: usize = 255;

type Balance = Bounded<i64, 0, { Cents::LIMIT.get() as i64 }>;

#[derive(Deserialize, ToSchema)]
pub(super) struct ImportPlayersRequest {
    #[schema(max_items = 250)]
    players: Vec<PlayerToImport>,
    reason: Option<Reason>,
}

/// What is left out is left alone.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PlayerToImport {
    /// The `sub` that the primary issuer knows them by.
    uid: String,
    display_name: Option<DisplayName>,
    /// Whether they are shown as a guest until their first sign-in, whose token then decides.
    is_anonymous: Option<bool>,
    /// Here it must have a rating. If it has no count, those of an earlier import stay.
    online_stats: Option<ImportedStats>,
    /// Their whole balance in the other app.
    #[schema(inline)]
    balance_cents: Option<Balance>,
    /// Whether they are banned in the other app. False lifts only a suspension that an import gave.
    suspended: Option<bool>,
    /// When that ban ends. It needs `suspended`, and one that is over is no ban.
    suspended_until: Option<InputTime>,
    #[schema(max_items = 20)]
    documents: Option<Vec<DocumentToImport>>,
}

#[derive(Deserialize, ToSchema)]
struct DocumentToImport {
    name: String,
    /// The document as JSON text, which is saved exactly so.
    json: String,
}

/// A record that has been checked.
pub(super) struct Record {
    pub player: Incoming,
    pub balance_cents: Option<i64>,
}

impl ImportPlayersRequest {
    pub(super) fn checked(self) -> Result<(Vec<Record>, Option<Reason>)> {
        check_count("players", self.players.len(), RECORDS_PER_REQUEST)?;
        let players = self.players.into_iter().enumerate();
        let records = players.map(|(nth, player)| player.checked(&format!("players[{nth}]")));
        Ok((records.collect::<Result<_>>()?, self.reason))
    }
}

impl PlayerToImport {
    fn checked(self, path: &str) -> Result<Record> {
        let uid = checked_uid(&self.uid).map_err(|problem| invalid(path, "uid", &problem))?;
        let has_counts = self.online_stats.as_ref().is_some_and(ImportedStats::has_counts);
        let stats = self.online_stats.map(|stats| match stats.rating() {
            Some(_) => stats.checked(&format!("{path}.onlineStats")),
            None => Err(invalid(path, "onlineStats.elo", "is required")),
        });
        let documents = self.documents.unwrap_or_default();
        check_count(&format!("{path}.documents"), documents.len(), DOCUMENTS_PER_RECORD)?;
        let documents = (documents.into_iter().enumerate())
            .map(|(nth, document)| document.checked(&format!("{path}.documents[{nth}]")));
        let ban_status = match (self.suspended, self.suspended_until.map(|time| time.0)) {
            (Some(true), until) => Some(BanStatus::Banned { until }),
            (_, Some(_)) => return Err(invalid(path, "suspendedUntil", "needs `suspended: true`")),
            (suspended, None) => suspended.map(|_| BanStatus::Free),
        };
        let player = Incoming {
            uid,
            name: self.display_name,
            is_anonymous: self.is_anonymous,
            stats: stats.transpose()?,
            has_counts,
            ban_status,
            documents: documents.collect::<Result<_>>()?,
        };
        Ok(Record { player, balance_cents: self.balance_cents.map(Balance::get) })
    }
}

impl DocumentToImport {
    fn checked(self, path: &str) -> Result<(String, String)> {
        check_name(&self.name).map_err(|problem| invalid(path, "name", &problem))?;
        if self.json.len() > LARGEST_DOCUMENT {
            let problem = format!("may be at most {} KB, in UTF-8", LARGEST_DOCUMENT / 1024);
            return Err(invalid(path, "json", &problem));
        }
        match serde_json::from_str::<Value>(&self.json) {
            Ok(_) => Ok((self.name, self.json)),
            Err(error) => Err(invalid(path, "json", &format!("is not valid JSON: {error}"))),
        }
    }
}

/// Refuses the list at `path` if it is too long.
pub fn check_count(path: &str, count: usize, most: usize) -> Result<()> {
    if count > most {
        return Err(Error::invalid(format!("`{path}` may hold at most {most}, not {count}.")));
    }
    Ok(())
}

/// Refuses what cannot be a couple's id, with the rest of a sentence that starts with its field.
pub fn check_couple_id(id: &str) -> Result<(), String> {
    if (1..=LONGEST_COUPLE_ID).contains(&id.chars().count()) && !id.chars().any(char::is_control) {
        return Ok(());
    }
    Err(format!("must be 1 to {LONGEST_COUPLE_ID} characters, with no control characters"))
}

fn invalid(path: &str, field: &str, problem: &str) -> Error {
    Error::invalid(format!("`{path}.{field}` {problem}."))
}
