//! What every Parlor function stands on. It names no game.
//!
//! A [`Function`] pairs a name with a handler. The handler gets a [`Context`], which is its only
//! way to storage, time, randomness and settings, so the same code runs on Lambda and in the
//! local host. State changes go through [`Context::commit`].

#![warn(missing_docs)]

mod aws_call;
mod backoff;
pub mod bus;
mod clock;
mod context;
mod error;
mod excerpt;
mod function;
pub mod http;
pub mod input;
pub mod lambda;
mod metrics;
pub mod probe;
pub mod push;
mod quota;
mod secrets;
pub mod store;
pub mod tokens;
mod topic;

pub use backoff::Backoff;
pub use clock::{Clock, SystemClock, Time};
pub use context::{Context, Environment, http_client, sdk_config};
pub use error::{Code, Error, Result, Status};
pub use function::{Function, Handler, Instance};
pub use metrics::Unit;
pub use topic::Subscribers;
