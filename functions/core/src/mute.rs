//! The topics that a player wants no news of.

use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    area::{ExportPart, Section, json},
    tables,
};

pub(crate) const EXPORT: Section =
    Section::new::<MutedTopics>("mutedTopics", |ctx, uid, part| json(export(ctx, uid, part)));

/// One player's wish to hear nothing of one [topic](crate::area::Subject::topic).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mute {
    uid: PlayerId,
    topic: String,
}

impl Mute {
    pub(crate) fn partition(uid: &PlayerId) -> String {
        format!("mutes#{uid}")
    }

    pub(crate) fn key_of(uid: &PlayerId, topic: &str) -> Key {
        Key::new(Self::partition(uid), topic)
    }

    pub async fn is_on(ctx: &Context, uid: &PlayerId, topic: &str) -> Result<bool> {
        Ok(ctx.get::<Self>(Self::key_of(uid, topic)).await?.is_some())
    }

    pub async fn turn_on(tx: &Tx, uid: &PlayerId, topic: &str) -> Result<()> {
        tx.load::<Self>(Self::key_of(uid, topic)).await?;
        tx.put(&Self { uid: uid.clone(), topic: topic.to_owned() })
    }

    pub async fn turn_off(tx: &Tx, uid: &PlayerId, topic: &str) -> Result<()> {
        tx.delete_at::<Self>(Self::key_of(uid, topic)).await.map(drop)
    }
}

impl Record for Mute {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "mutedTopic";

    fn key(&self) -> Key {
        Self::key_of(&self.uid, &self.topic)
    }
}

/// What a player has muted, such as `pool:POOL_ID`.
#[derive(Serialize, ToSchema)]
struct MutedTopics(Vec<String>);

async fn export(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<MutedTopics> {
    let read = async |paging| {
        let mutes = ctx.query::<Mute>(Mute::partition(uid)).page(&paging).await?;
        Ok(mutes.map(|mute| mute.topic))
    };
    part.list("mutedTopics", 100, read).await.map(MutedTopics)
}
