//! The AWS services that the functions call, behind the real SDK's HTTP layer. This is the one
//! place where calls are authorised, metered and faulted.

mod bus;
mod caller;
mod connector;
mod dispatch;
mod dynamodb;
mod dynamodb_faults;
mod execute;
mod operation;
mod reply;
mod stale_reads;

pub(crate) use caller::Role;
pub(crate) use connector::{http_client, router};
