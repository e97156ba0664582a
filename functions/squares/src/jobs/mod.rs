//! What the stream, the bus and the schedule invoke.

mod draw;
mod feed;
mod round;

pub(crate) use draw::board_full;
pub(crate) use feed::poll;
pub(crate) use round::settle_boards;
