//! Each player's inbox and phones, served from the bus. The areas say what goes in the inbox, in which
//! words, who caused it, and what also rings. `filing` bounds what one player can send another.

mod allowance;
mod deliver;
mod devices;
mod filing;
mod inbox;
mod news;
mod notification;
mod phone;
mod topic;
mod unread;
mod view;

use parlor_platform::{Context, Function, Handler, Result, http::Routes, store::Kind};
use parlor_rules::PlayerId;

use self::{
    allowance::Allowance,
    devices::{Devices, TokenOwner},
    inbox::Inbox,
    notification::{LATER_KIND, Notification},
    topic::Topic,
    unread::ReadMark,
    view::Words,
};
use crate::{
    area::{Area, Areas, PersonalData, Section, captions, each, json},
    mute::{self, Mute},
};

pub(crate) use devices::silence_phones;
pub use phone::check_service_account;
pub(crate) use phone::{PhonePush, drop_push_if_off};

const KINDS: &[Kind] = &[
    Kind::of::<Notification>(),
    Kind::of::<Notification>().named(LATER_KIND),
    Kind::of::<ReadMark>(),
    Kind::of::<Allowance>(),
    Kind::of::<Topic>(),
    Kind::of::<Mute>(),
    Kind::of::<Devices>(),
    Kind::of::<TokenOwner>(),
    Kind::of::<PhonePush>(),
    Kind::of::<PhonePush>().named(PhonePush::TAGGED_KIND),
];

pub(crate) const fn area<A: Areas>() -> Area {
    let export = const {
        &[
            Section::new::<Inbox>("notifications", |ctx, uid, part| {
                json(inbox::export(ctx, uid, part, words::<A>()))
            }),
            devices::EXPORT_DEVICES,
            devices::EXPORT_MUTED,
            mute::EXPORT,
        ]
    };
    Area::storing(KINDS, PersonalData::new(export, |ctx, uid| Box::pin(forget_all(ctx, uid))))
        .socket_messages::<deliver::Message>()
        .functions(const { &[function::<A>(), phone_function::<A>()] })
}

async fn forget_all(ctx: &Context, uid: &PlayerId) -> Result<()> {
    futures::try_join!(inbox::forget(ctx, uid), devices::forget(ctx, uid), phone::forget(ctx, uid))
        .map(drop)
}

/// Files an event in the inbox of everyone it concerns, and pushes it.
const fn function<A: Areas>() -> Function {
    let handler = Handler::Event(|ctx, event| {
        Box::pin(deliver::deliver(ctx, event, words::<A>(), each!(A, pusher).flatten().collect()))
    });
    Function { name: "notify", handler }
}

const fn phone_function<A: Areas>() -> Function {
    let handler = Handler::Event(|ctx, event| {
        Box::pin(phone::handle(ctx, event, each!(A, notifier).flatten().collect()))
    });
    Function { name: "phone-push", handler }
}

fn words<A: Areas>() -> Words {
    Words { notifiers: each!(A, notifier).flatten().collect(), captions: captions::<A>() }
}

/// The routes that the players function serves for the inbox and for devices.
pub(crate) fn routes<A: Areas>() -> Routes {
    inbox::routes(words::<A>()).merge(devices::routes(words::<A>()))
}
