//! The phones that a player has registered, and what they have muted.

mod routes;
mod standing;
mod stored;
mod token;
mod view;

use parlor_platform::{Context, Result, store::Page};
use parlor_rules::PlayerId;

use self::view::{DeviceView, ExportedDevices, MutedTypes};
use crate::area::{ExportPart, Section, json};

pub(super) use routes::routes;
pub(super) use standing::Standing;
pub(crate) use stored::silence_phones;
pub(super) use stored::{Device, Devices, TokenOwner, forget, remove, set_standing};
pub(super) use token::mistaken_for;

pub(super) const EXPORT_DEVICES: Section =
    Section::new::<ExportedDevices>("devices", |ctx, uid, part| json(devices(ctx, uid, part)));
pub(super) const EXPORT_MUTED: Section =
    Section::new::<MutedTypes>("mutedTypes", |ctx, uid, part| json(muted(ctx, uid, part)));

/// Whoever has a token can take its phone over by registering it, so an operator is shown none.
async fn devices(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<ExportedDevices> {
    let shows_tokens = !part.is_for_operator;
    let read = async |_| {
        let devices = Devices::read(ctx, uid).await?.registered.into_iter();
        let items = devices.map(|device| DeviceView::new(device, shows_tokens)).collect();
        Ok(Page { items, cursor: None })
    };
    part.list("devices", 100, read).await.map(ExportedDevices)
}

async fn muted(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<MutedTypes> {
    let read = async |_| Ok(Page { items: Devices::read(ctx, uid).await?.muted, cursor: None });
    part.list("mutedTypes", 100, read).await.map(MutedTypes)
}
