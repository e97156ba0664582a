//! Which of a file's names mean what, and the flags that say so where a name does not.

use std::{collections::HashMap, sync::LazyLock};

use clap::ValueEnum;

use super::numbers::{DecimalMark, Unit};

/// Something that can be imported, by its names. Parlor's is first, and a comma starts vaguer ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Field(&'static str);

pub(super) const UID: Field = Field("uid,userId playerId localId,id");
pub(super) const NAME: Field = Field("displayName,name playerName,fullName,username,nickname");
pub(super) const ANONYMOUS: Field = Field("isAnonymous");
pub(super) const BANNED: Field = Field("banned isBanned disabled isDisabled suspended isSuspended");
pub(super) const BAN_START: Field = Field("bannedAt disableTime disabledAt");
pub(super) const BAN_END: Field = Field("bannedUntil suspendedUntil banExpires");
pub(super) const RATING: Field = Field("elo currentElo eloRating,rating currentRating");
pub(super) const GAMES: Field =
    Field("gamesPlayed totalMatches matchesPlayed totalGames,games matches");
pub(super) const RESULTS: [Field; 3] = [Field("wins"), Field("losses"), Field("draws ties")];
pub(super) const BALANCE: Field = Field("balance,wallet amount");
pub(super) const DOCUMENTS: Field = Field("documents");
pub(super) const COUPLE_ID: Field = Field("coupleId");
pub(super) const PARTNERS: [Field; 2] =
    [Field("user1Id user1 user1Uid"), Field("user2Id user2 user2Uid")];
pub(super) const LOVE_POINTS: Field = Field("lovePoints");

/// Objects that fields are found in, and how much vaguer that makes them.
const GROUPS: [(&[&str], usize); 3] = [
    (&["profile", "onlinestats", "wallet"], 0),
    (&["stats", "user", "player"], 8),
    (&["usermetadata", "rawusermetadata"], SELF_WRITTEN),
];
/// The vagueness of what is in a Supabase user's metadata, which they can write themselves.
pub(super) const SELF_WRITTEN: usize = 20;

/// Each plain name. A balance's may end in its unit, as `Balance ($)` and `wallet_in_usd` do.
static KNOWN: LazyLock<HashMap<String, Meaning>> = LazyLock::new(|| {
    let own = [UID, NAME, ANONYMOUS, BANNED, BAN_START, BAN_END, RATING, GAMES, BALANCE, DOCUMENTS];
    let units = [("cents", Unit::Cents), ("dollars", Unit::Dollars), ("usd", Unit::Dollars)];
    let mut known = HashMap::new();
    for field in [&own[..], &RESULTS, &PARTNERS, &[COUPLE_ID, LOVE_POINTS]].concat() {
        for (names, rank) in field.0.split(',').zip(1..) {
            for name in names.split(' ').map(plain) {
                for (word, unit) in units.into_iter().filter(|_| field == BALANCE) {
                    let meaning = Meaning { field, vagueness: 2 * rank - 1, unit: Some(unit) };
                    known.extend(["", "in"].map(|by| (format!("{name}{by}{word}"), meaning)));
                }
                known.insert(name, Meaning { field, vagueness: 2 * rank, unit: None });
            }
        }
    }
    known
});

impl Field {
    /// What Parlor calls it.
    pub fn name(self) -> &'static str {
        self.0.split([',', ' ']).next().unwrap_or_default()
    }
}

/// What a name means.
#[derive(Clone, Copy)]
pub struct Meaning {
    pub field: Field,
    /// Of two names for one field, the less vague counts. That of `--map` is 0.
    pub vagueness: usize,
    /// The unit that the name gives an amount.
    pub unit: Option<Unit>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Format {
    /// CSV under a header, with its quotes taken as CSV's
    Csv,
    /// What `firebase auth:export` writes
    FirebaseAuth,
    /// The text format of PostgreSQL's COPY, with HEADER
    Postgres,
}

/// How to read a file.
#[derive(clap::Args)]
pub struct Reading {
    /// The file's form, where its content leaves that open
    #[arg(long, ignore_case = true)]
    pub(super) format: Option<Format>,
    /// Where JSON has its list of records, or its object of them by uid: data.users, or . for the top
    #[arg(long, value_name = "PATH")]
    pub(super) records: Option<String>,
    /// The unit of a balance whose field does not name one
    #[arg(long, value_name = "UNIT", ignore_case = true)]
    pub(super) balance_unit: Option<Unit>,
    /// What stands before the decimals, which settles a number such as 1,250
    #[arg(long, value_name = "MARK", ignore_case = true)]
    #[arg(default_value_if("format", "postgres", "point"))]
    pub(super) decimal_mark: Option<DecimalMark>,
    /// Read a field of the file as one of Parlor's, such as --map 'ranking.points=elo'. May be repeated
    #[arg(long, value_name = "FIELD=OURS", value_parser = mapping)]
    map: Vec<(String, Meaning)>,
    /// Leave a field out. May be repeated
    #[arg(long, value_name = "FIELD")]
    ignore: Vec<String>,
}

fn mapping(typed: &str) -> Result<(String, Meaning), String> {
    let (theirs, ours) = typed.rsplit_once('=').ok_or("it must be like 'Score=elo'")?;
    let problem = "after the = must come a field such as uid, elo, balanceCents or bannedUntil";
    let meaning = KNOWN.get(&plain(ours)).ok_or(problem)?;
    Ok((theirs.to_owned(), Meaning { vagueness: 0, ..*meaning }))
}

impl Reading {
    /// What a column, or a path such as `profile.displayName`, means.
    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        let name = plain(name);
        let mapped = self.map.iter().find(|(theirs, _)| plain(theirs) == name).map(|it| it.1);
        let grouped = |(groups, vaguer): &(&[&str], usize)| {
            let it = *groups.iter().find_map(|group| KNOWN.get(name.strip_prefix(group)?))?;
            Some(Meaning { vagueness: it.vagueness + vaguer, ..it })
        };
        mapped.or(KNOWN.get(&name).copied()).or_else(|| GROUPS.iter().find_map(grouped))
    }

    /// Whether fields are looked for in an object of this name.
    pub fn is_group(&self, name: &str) -> bool {
        let name = plain(name);
        let is_within = |it: &str| it.match_indices('.').any(|(end, _)| plain(&it[..end]) == name);
        GROUPS.iter().any(|(groups, _)| groups.contains(&name.as_str()))
            || self.map.iter().any(|(theirs, _)| is_within(theirs))
    }

    pub fn knows(&self, name: &str) -> bool {
        self.meaning(name).is_some() || self.is_group(name) || document_in(name).is_some()
    }

    pub fn has(&self, names: &[String], field: Field) -> bool {
        names.iter().filter_map(|name| self.meaning(name)).any(|it| it.field == field)
    }

    pub fn ignores(&self, name: &str) -> bool {
        self.ignore.iter().any(|ignored| plain(ignored) == plain(name))
    }
}

/// A name without its case, spaces and punctuation.
fn plain(name: &str) -> String {
    name.replace('$', "dollars").to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The name in a column `documents.NAME`.
pub(super) fn document_in(column: &str) -> Option<&str> {
    column.split_once('.').filter(|(start, _)| plain(start) == "documents").map(|it| it.1)
}

/// The field that an unknown name may well be meant for, where passing over it would lose a
/// player's rating, money or ban.
pub(super) fn resembles(name: &str) -> Option<Field> {
    let (mut words, mut previous) = (String::new(), ' ');
    for c in name.chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            words.push(' ');
        }
        words.extend(c.to_lowercase());
        previous = c;
    }
    words.split(|c: char| !c.is_alphabetic()).find_map(|word| match word {
        "elo" | "rating" | "mmr" | "glicko" | "trueskill" => Some(RATING),
        "balance" | "cents" | "dollars" | "usd" => Some(BALANCE),
        "ban" | "bans" | "banned" | "suspended" | "suspension" => Some(BANNED),
        _ => plain(name).starts_with("onlinestats").then_some(RATING),
    })
}
