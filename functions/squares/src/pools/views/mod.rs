//! What clients see of a pool.

mod grid;
mod pool;

pub use pool::{PoolView, Reader, UnsoldName};
