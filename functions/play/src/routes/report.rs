//! Reporting an opponent.

use axum::Json;
use parlor_core::{
    players::Caller,
    reports::{self, Case, Receipt, ReportOfOne},
};
use parlor_platform::{Code, Context, Error, Result, http::Body};
use parlor_rules::{
    PlayerId,
    play::{Seat, engine::Tally},
};
use serde_json::json;

use super::path::MatchPath;
use crate::{
    commits::{LoadedMatch, case},
    stored::StoredMatch,
};

/// Reports an opponent to the operators, during a match or after it. The opponent is not told.
/// `uid` is needed when the match has several other people.
#[utoipa::path(post, path = "/api/play/{game}/matches/{id}/report", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path)), request_body = ReportOfOne,
    responses((status = 200, description = "The caller's one report of this person in this match, and what this request did to it", body = Receipt),
        (status = 400, description = "`FAILED_PRECONDITION`: there is no other person"),
        (status = 429, description = "`RESOURCE_EXHAUSTED`: ten reports in 24 hours")))]
pub(super) async fn report_play_opponent(
    ctx: Context,
    caller: Caller,
    MatchPath(game, id): MatchPath,
    Body(request): Body<ReportOfOne>,
) -> Result<Json<Receipt>> {
    // The match is read apart from the filing, which would otherwise contend with the players' actions.
    let (stored, own) = LoadedMatch::read(&ctx, game, &id, &caller.uid).await?;
    let (uid, request) = request.into_parts();
    let others: Vec<_> = stored.humans().filter(|&(seat, _)| seat != own).collect();
    let is_meant = |(_, other): &&(_, &PlayerId)| uid.as_ref().is_none_or(|uid| uid == *other);
    let (seat, uid) = match others.iter().filter(is_meant).collect::<Vec<_>>()[..] {
        [&meant] => meant,
        _ if others.is_empty() => {
            return Err(
                Code::FAILED_PRECONDITION.because("This match has no other person to report.")
            );
        }
        _ => return Err(Error::invalid("`uid` must be that of one of the match's other players.")),
    };
    let case = case_against(&stored, seat, uid);
    let name = &stored.players[seat].name;
    ctx.commit(async |tx| reports::report(&tx, &caller, &request, case.clone(), name).await)
        .await
        .map(Json)
}

fn case_against(stored: &StoredMatch, seat: Seat, uid: &PlayerId) -> Case {
    let Tally { own: actions, timeouts, .. } = stored.players[seat].tally;
    let summary =
        format!("Played {}. Actions: {actions}. Turns that ran out: {timeouts}.", stored.name);
    let evidence = json!({
        "matchStatus": stored.status(), "seat": seat, "actions": actions, "timeouts": timeouts,
        "eloChanges": stored.rating_changes(),
    });
    case(stored, vec![uid.clone()], summary, evidence)
}
