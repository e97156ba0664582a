//! Nobody is shown an offer of a rematch from someone whom they have blocked.
//!
//! What the blocker offered before stays in sight of the other. If it vanished with no new version,
//! they would know why.

use std::borrow::Cow;

use futures::future::try_join_all;
use parlor_core::{invite::Lobby, people::Blocks};
use parlor_platform::{Context, Result, store::Page};
use parlor_rules::{PlayerId, play::Seat};

use crate::stored::StoredMatch;

impl StoredMatch {
    fn has_open_offer(&self) -> bool {
        self.rematch_id.is_none() && !self.rematch_offers.is_empty()
    }

    /// Its players' blocks. They are read only while an offer stands, so an action reads none.
    pub(crate) async fn blocks_on_offers(&self, ctx: &Context) -> Result<Blocks> {
        match self.has_open_offer() {
            true => Blocks::read(ctx, &self.people()).await,
            false => Ok(Blocks::default()),
        }
    }

    /// The blocks that its pushes must heed, and those who get none: for them nothing has happened
    /// since `before` but offers that they are not shown.
    pub(crate) async fn blocks_on_pushes(
        &self,
        ctx: &Context,
        before: &Self,
    ) -> Result<(Blocks, Vec<PlayerId>)> {
        let has_moved = |seat| before.has_offered_rematch(seat) != self.has_offered_rematch(seat);
        let movers = self.humans().filter(|&(seat, _)| has_moved(seat));
        let movers: Vec<_> = movers.map(|(_, uid)| uid.clone()).collect();
        if movers.is_empty() || self.rematch_id.is_some() {
            return Ok((self.blocks_on_offers(ctx).await?, Vec::new()));
        }
        let mut people = self.people();
        let blocks = Blocks::read(ctx, &people).await?;
        people.retain(|viewer| movers.iter().all(|mover| blocks.has_blocked(viewer, mover)));
        Ok((blocks, people))
    }

    /// A copy to show `viewer`, and never to save.
    pub(super) fn without_blocked_offers(
        &self,
        viewer: &PlayerId,
        blocks: &Blocks,
    ) -> Cow<'_, Self> {
        if !self.has_open_offer() {
            return Cow::Borrowed(self);
        }
        let is_blocked = |seat: Seat| {
            self.players[seat].uid().is_some_and(|uid| blocks.has_blocked(viewer, uid))
        };
        let mut shown = self.clone();
        shown.rematch_offers.retain(|offer| !is_blocked(offer.seat));
        Cow::Owned(shown)
    }

    /// The match as `viewer` may know it.
    pub(crate) async fn shown_to(self, ctx: &Context, viewer: &PlayerId) -> Result<Self> {
        if !self.has_open_offer() {
            return Ok(self);
        }
        let blocks = self.blocks_on_offers(ctx).await?;
        Ok(self.without_blocked_offers(viewer, &blocks).into_owned())
    }
}

/// A page of matches as `viewer` may know them.
pub(crate) async fn page_shown_to(
    ctx: &Context,
    viewer: &PlayerId,
    Page { items, cursor }: Page<StoredMatch>,
) -> Result<Page<StoredMatch>> {
    let shown: Vec<_> = items.into_iter().map(|stored| stored.shown_to(ctx, viewer)).collect();
    Ok(Page { items: try_join_all(shown).await?, cursor })
}
