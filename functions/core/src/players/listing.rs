//! A player's lines on the leaderboards and in the directory, which follow their profile.

use parlor_platform::{
    Result,
    store::{Item, Key, Record, Table, Tx, encode},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::{
    boards::{BoardName, overall_position},
    directory::{self, DirectoryEntry},
    profile::{DifficultyStats, OnlineStats, Profile},
};
use crate::{
    leaderboard::{Position, Ranked, Recount, all_tallies},
    tables,
};

/// All that a board shows of a player. It is stored for the difficulties' boards, since reading
/// a page's profiles one by one would cost ten times as much as the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Listing {
    pub board: BoardName,
    pub uid: PlayerId,
    pub display_name: String,
    pub elo: u32,
    pub games_played: u32,
    /// The wins that count on this board.
    pub wins: u32,
    pub fastest_ms: Option<u32>,
}

impl Listing {
    pub(super) fn overall(uid: &PlayerId, name: &str, stats: OnlineStats) -> Self {
        Self {
            board: BoardName::Overall,
            uid: uid.clone(),
            display_name: name.to_owned(),
            elo: stats.elo,
            games_played: stats.games_played,
            wins: stats.wins,
            fastest_ms: None,
        }
    }

    /// The player's line, if they have a rated game that counts on `board`.
    pub(super) fn on(board: BoardName, profile: &Profile) -> Option<Self> {
        let BoardName::Of(difficulty) = board else {
            return profile.is_ranked().then(|| Self::from(profile));
        };
        let &DifficultyStats { wins, fastest_ms } =
            profile.by_difficulty.get(&difficulty).filter(|_| profile.suspension.is_none())?;
        Some(Self { board, wins, fastest_ms, ..Self::from(profile) })
    }
}

/// A profile is its own entry on the overall board, which saves a copy.
impl From<&Profile> for Listing {
    fn from(profile: &Profile) -> Self {
        Self::overall(&profile.uid, &profile.display_name, profile.stats)
    }
}

impl Ranked for Listing {
    fn position(&self) -> Position {
        match self.board {
            BoardName::Overall => overall_position(&self.uid, self.elo, self.games_played),
            BoardName::Of(_) => Position {
                score: self.wins,
                tie_break: self.fastest_ms.unwrap_or(u32::MAX),
                uid: self.uid.clone(),
            },
        }
    }
}

impl Record for Listing {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "listing";

    fn key(&self) -> Key {
        Key::new(Profile::key_of(&self.uid).pk, format!("listing#{}", self.board.board().name))
    }

    fn lookup_key(&self) -> Option<Key> {
        Some(self.board.board().place(&self.position()))
    }
}

/// Stages a profile, and brings the leaderboards and the directory in line with it.
pub(super) async fn save(tx: &Tx, profile: &Profile) -> Result<()> {
    let before = tx.load::<Profile>(profile.key()).await?;
    tx.put(profile)?;
    follow(tx, before.as_ref(), Some(profile)).await
}

/// Stages what the boards and the directory need when a profile is created, changed or deleted.
pub(super) async fn follow(
    tx: &Tx,
    before: Option<&Profile>,
    after: Option<&Profile>,
) -> Result<()> {
    let (mut copies, mut recount) = (Vec::new(), Recount::default());
    for name in BoardName::all() {
        let [old, new] = [before, after].map(|profile| Listing::on(name, profile?));
        recount.moved(
            name.board(),
            old.as_ref().map(Listing::position),
            new.as_ref().map(Listing::position),
        );
        if name != BoardName::Overall && old != new {
            copies.extend(new.as_ref().or(old.as_ref()).map(|copy| (copy.key(), new.clone())));
        }
    }
    let entry = directory::follow(tx, before, after);
    futures::try_join!(replace_copies(tx, copies), recount.save(tx), entry).map(drop)
}

async fn replace_copies(tx: &Tx, copies: Vec<(Key, Option<Listing>)>) -> Result<()> {
    let stored = tx.load_many::<Listing>(copies.iter().map(|(key, _)| key.clone()).collect());
    stored.await?.into_iter().zip(copies).try_for_each(|pair| match pair {
        (_, (_, Some(listing))) => tx.put(&listing),
        (Some(stored), (_, None)) => tx.delete(&stored),
        (None, (_, None)) => Ok(()),
    })
}

/// All the items of a Players table that holds just `profiles`, for loading it in bulk.
pub fn table_of(profiles: &[Profile], now: Time) -> Result<Vec<Item>> {
    let listings: Vec<Listing> = (profiles.iter())
        .flat_map(|profile| BoardName::all().filter_map(|name| Listing::on(name, profile)))
        .collect();
    let copies = listings.iter().filter(|listing| listing.board != BoardName::Overall);
    let tallies = all_tallies(listings.iter().map(|it| (it.board.board(), it.position())), now)?;
    (profiles.iter().map(|profile| encode(profile, now)))
        .chain(profiles.iter().map(|profile| encode(&DirectoryEntry::of(profile), now)))
        .chain(copies.map(|listing| encode(listing, now)))
        .chain(tallies.into_iter().map(Ok))
        .collect()
}
