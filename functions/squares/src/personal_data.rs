//! Squares' part in exporting and deleting an account.

use parlor_core::{
    area::{ExportPart, PersonalData, Section, json},
    players::Profile,
    wallet,
};
use parlor_platform::{Code, Context, Result, store::Tx};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    errors::AtStake,
    stored::{SettledStakes, Stake, StoredBoard, Win, read_boards},
    views::{OwnSquareView, WinView, squares_of, wins_of},
};

const STAKES_PER_STEP: usize = 100;

pub(crate) const PERSONAL_DATA: PersonalData = PersonalData::new(
    &[Section::new::<SquaresExport>("squares", |ctx, uid, part| json(export(ctx, uid, part)))],
    |ctx, uid| Box::pin(forget(ctx, uid)),
)
.prepare_deletion(|ctx, uid| Box::pin(pass_settled_stakes(ctx, uid)))
.guard_deletion(|tx, uid| Box::pin(require_nothing_at_stake(tx, uid)));

/// A player's whole history in Squares.
#[derive(Serialize, ToSchema)]
pub(crate) struct SquaresExport {
    squares: Vec<OwnSquareView>,
    wins: Vec<WinView>,
}

async fn export(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<SquaresExport> {
    Ok(SquaresExport {
        squares: part.list("squares", 100, |paging| squares_of(ctx, uid, paging)).await?,
        wins: part.list("wins", 100, |paging| wins_of(ctx, uid, paging)).await?,
    })
}

/// What a page of stakes came to.
enum Stakes {
    /// These boards may still pay the player.
    Live(Vec<String>),
    /// All up to this number are settled, and there may be more.
    SettledUpTo(u64),
    AllSettled,
}

async fn settled_up_to(ctx: &Context, uid: &PlayerId) -> Result<u64> {
    Ok(ctx.get::<SettledStakes>(SettledStakes::key_of(uid)).await?.map_or(0, |it| it.up_to))
}

async fn stakes_after(ctx: &Context, uid: &PlayerId, number: u64) -> Result<Stakes> {
    let stakes = Stake::numbered(ctx, uid, number + 1..=u64::MAX).first(STAKES_PER_STEP).await?;
    let mut boards =
        read_boards(ctx, stakes.iter().map(|stake| stake.board_id.clone()).collect()).await?;
    let is_over = |stored: &StoredBoard| {
        let mut here = stakes.iter().filter(|stake| stake.board_id == stored.id);
        stored.board.status().is_settled() || here.all(|stake| stake.standing(stored).is_none())
    };
    boards.retain(|_, found| !found.as_ref().is_some_and(is_over));
    Ok(match stakes.get(STAKES_PER_STEP - 1) {
        _ if !boards.is_empty() => Stakes::Live(boards.into_keys().collect()),
        Some(last) => Stakes::SettledUpTo(last.number),
        None => Stakes::AllSettled,
    })
}

/// Marks the settled stakes a page at a time, so that no later request or attempt reads them again.
async fn pass_settled_stakes(ctx: &Context, uid: &PlayerId) -> Result<()> {
    let mut settled = settled_up_to(ctx, uid).await?;
    while let Stakes::SettledUpTo(up_to) = stakes_after(ctx, uid, settled).await? {
        ctx.commit(async |tx| {
            let (profile, mark) = futures::try_join!(
                tx.load::<Profile>(Profile::key_of(uid)),
                tx.load::<SettledStakes>(SettledStakes::key_of(uid))
            )?;
            // Once a duplicate of this request has deleted the player, a mark would be left behind.
            match profile.is_some() && mark.is_none_or(|mark| mark.up_to < up_to) {
                true => tx.put(&SettledStakes { uid: uid.clone(), up_to }),
                false => Ok(()),
            }
        })
        .await?;
        settled = up_to;
    }
    Ok(())
}

/// Refuses while the player has a balance, or squares on a board that may still pay them. Every
/// entry and credit writes the account that this loads, so the commit cannot race one.
async fn require_nothing_at_stake(tx: &Tx, uid: &PlayerId) -> Result<()> {
    wallet::require_empty(tx, uid).await?;
    let mut settled = settled_up_to(tx.ctx(), uid).await?;
    loop {
        match stakes_after(tx.ctx(), uid, settled).await? {
            Stakes::AllSettled => return Ok(()),
            Stakes::SettledUpTo(up_to) => settled = up_to,
            Stakes::Live(board_ids) => {
                let message = "There is still a live stake on a board. It must be paid out or refunded first.";
                return Err(Code::FAILED_PRECONDITION
                    .because(message)
                    .with_details(AtStake { board_ids }));
            }
        }
    }
}

/// Deletes a player's history. Boards keep the bare uid, without which a draw cannot be checked.
async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.delete_all::<Stake>(&Stake::partition(uid)).await?;
    ctx.delete_all::<SettledStakes>(&Stake::partition(uid)).await?;
    ctx.delete_all::<Win>(&Win::partition(uid)).await
}
