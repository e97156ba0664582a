//! Ringing phones through Firebase Cloud Messaging.
//!
//! This is a function of its own, which gets the same events as the inbox does. So nothing that
//! Google does can hold the inbox up, and a stack without credentials does not have it at all.

mod access;
mod account;
mod answer;
mod deliver;
mod fcm;
mod outage;
mod outcome;
mod push;
mod report;

pub use account::check_service_account;
pub(super) use deliver::handle;
pub(crate) use push::{PhonePush, drop_push_if_off, forget};
