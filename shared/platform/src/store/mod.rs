//! Storage on DynamoDB: records, the commit loop, queries, the due-time sweep and stream changes.
//!
//! Anything that decides a change reads through [`Context::commit`]. The other reads here return
//! items as they were stored, not advanced, and guard nothing.

mod change;
mod commit;
mod due;
mod item;
mod query;
mod read;
mod record;
mod tx;
mod write;

use std::sync::Arc;

use aws_sdk_dynamodb::Client;
pub use change::Change;
pub use due::{Due, Sweep};
pub use item::{Item, Row, encode};
pub use query::{Page, Paging, Query};
pub use record::{Key, Record, Table};
pub use tx::Tx;

use crate::Context;

impl Context {
    fn dynamodb(&self) -> Arc<Client> {
        self.kept(|| Client::new(&self.shared.aws))
    }
}
