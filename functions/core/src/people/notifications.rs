//! What an invited player is told.

use chrono::{DateTime, Utc};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};
use strum::VariantNames;
use utoipa::ToSchema;

use super::invitation::{Invitation, PeopleEvent};
use crate::{
    area::{Notice, NotificationContent, Wording},
    invite::InviteCode,
};

#[derive(Serialize, Deserialize, VariantNames)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[strum(serialize_all = "snake_case")]
pub(super) enum Content {
    Invited { code: InviteCode, game: String, game_name: String, expires_at: Time },
}

/// The lobby that a notification invites to.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct AboutInvite {
    #[schema(nullable = false)]
    game: Option<String>,
    #[schema(nullable = false)]
    code: Option<String>,
    /// When the lobby closes, unless it has filled before.
    #[schema(nullable = false)]
    expires_at: Option<DateTime<Utc>>,
}

impl NotificationContent for Content {
    type Event = PeopleEvent;
    type About = AboutInvite;

    fn notices(PeopleEvent::InviteSent(invitation): PeopleEvent) -> Vec<Notice<Self>> {
        let Invitation { uid, invited_by, code, game, game_name, expires_at } = invitation;
        let content = Self::Invited { code, game, game_name, expires_at };
        vec![Notice { uid, other: Some(invited_by), content }]
    }

    fn rings(_: &Notice<Self>, _: &PeopleEvent) -> bool {
        true
    }

    fn deadline(PeopleEvent::InviteSent(invitation): &PeopleEvent, _: Time) -> Option<Time> {
        Some(invitation.expires_at)
    }

    fn wording(self, other: Option<&str>) -> Wording<AboutInvite> {
        let Self::Invited { code, game, game_name, expires_at } = self;
        Wording {
            title: "Want to play?",
            message: format!("{} invited you to {game_name}.", other.unwrap_or("Someone")),
            about: AboutInvite {
                game: Some(game),
                code: Some(code.to_string()),
                expires_at: Some(expires_at),
            },
        }
    }
}
