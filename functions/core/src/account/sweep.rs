//! What falls due in the Players table, and the other work that needs every table but no request.

use std::sync::Arc;

use parlor_platform::{
    Context, Result,
    store::{Due, Record},
};

use super::deletion;
use crate::{
    area::Hook,
    notify::{self, PhonePush},
    operator::{FollowUp, OperatorJobs},
    players::{self, ImportMark, Profile},
    tables,
};

/// Takes up what requests did not finish, ends the suspensions that have run out, and adds up the
/// statistics.
pub(super) async fn sweep(ctx: Context, forget: Arc<[Hook]>, jobs: OperatorJobs) -> Result<()> {
    let visit = async |ctx: Context, due: Due| match due.kind.as_str() {
        Profile::KIND => players::clear_served_suspension(&ctx, due.key()).await,
        FollowUp::KIND => jobs.take_up(&ctx, due.key()).await,
        ImportMark::KIND => jobs.follow_import(&ctx, due.key()).await,
        PhonePush::KIND | PhonePush::TAGGED_KIND => notify::drop_push_if_off(&ctx, due.key()).await,
        _ => deletion::take_up(&ctx, due.key(), &forget).await,
    };
    let (swept, added) = futures::join!(ctx.sweep(tables::PLAYERS, visit), jobs.add_up(&ctx));
    swept.and(added)
}
