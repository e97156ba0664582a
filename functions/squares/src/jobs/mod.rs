//! What the stream, the bus and the schedule invoke.

mod disputes;
mod draw;
mod feed;
mod round;

pub use draw::board_full;
pub use feed::poll;
pub use round::settle_boards;
