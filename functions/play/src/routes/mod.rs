//! The HTTP handlers, by the function that serves them.

mod catalogue;
mod history;
mod leaderboard;
mod leaving;
mod lobby;
mod path;
mod playing;
mod queue;
mod rematch;
mod replay;
mod report;
mod review;
mod seats;
mod spectators;

use parlor_platform::http::Routes;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::hosted::Catalogue;

pub(crate) fn play(games: Catalogue) -> Routes {
    OpenApiRouter::new()
        .routes(routes!(catalogue::list_play_games))
        .routes(routes!(catalogue::get_play_game))
        .routes(routes!(queue::search_play_queue, queue::leave_play_queue))
        .routes(routes!(lobby::create_play_match, history::list_play_matches))
        .routes(routes!(lobby::join_play_match))
        .routes(routes!(lobby::preview_play_invite))
        .routes(routes!(playing::get_play_match))
        .routes(routes!(playing::take_play_action))
        .routes(routes!(playing::return_to_play_seat))
        .routes(routes!(seats::list_play_tables))
        .routes(routes!(seats::set_play_seat))
        .routes(routes!(seats::start_play_match))
        .routes(routes!(spectators::admit_play_spectators, spectators::dismiss_play_spectators))
        .routes(routes!(spectators::watch_play_match))
        .routes(routes!(spectators::watch_play_replay))
        .routes(routes!(leaving::resign_play_match, leaving::preview_play_resignation))
        .routes(routes!(leaving::leave_play_lobby))
        .routes(routes!(history::list_unfinished_play_matches))
        .routes(routes!(rematch::ask_play_rematch, rematch::withdraw_play_rematch))
        .routes(routes!(report::report_play_opponent))
        .routes(routes!(replay::replay_play_match))
        .routes(routes!(review::review_play_replay))
        .routes(routes!(leaderboard::get_play_leaderboard))
        .routes(routes!(leaderboard::get_play_rank))
        .with_state(games)
}

pub(crate) fn operator() -> Routes {
    Routes::new()
        .routes(routes!(review::list_player_play_matches))
        .routes(routes!(review::review_play_match))
}
