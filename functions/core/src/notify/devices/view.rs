//! Devices as their player sees them.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::stored::Device;
use crate::notify::view::NotificationType;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct DeviceView {
    device_id: String,
    /// Left out of the export that an operator gets.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    token: Option<String>,
    /// When it was last registered.
    registered_at: DateTime<Utc>,
    /// When FCM first took a message for its token, if it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    first_rung_at: Option<DateTime<Utc>>,
    /// Since when every message to it has failed, if the last one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    failing_since: Option<DateTime<Utc>>,
}

impl DeviceView {
    pub(super) fn new(
        Device { id, token, registered_at, standing }: Device,
        shows_token: bool,
    ) -> Self {
        Self {
            device_id: id,
            token: shows_token.then_some(token),
            registered_at,
            first_rung_at: standing.first_rung_at,
            failing_since: standing.failing_since(),
        }
    }
}

/// A player's devices, the last to be registered first.
#[derive(Serialize, ToSchema)]
pub(super) struct ExportedDevices(pub Vec<DeviceView>);

/// The types of notification that ring none of a player's devices.
#[derive(Serialize, ToSchema)]
#[schema(value_type = Vec<NotificationType>)]
pub(super) struct MutedTypes(pub Vec<String>);
