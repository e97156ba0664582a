//! What an operator runs against a local host or a deployed stack, and the API client under it.

pub mod audit;
pub mod check;
pub mod client;
pub mod import;
