//! Importing a file of players and couples.
//!
//! [`source`] cuts the file into rows, [`cells`] finds the fields in each, and [`record`] reads
//! them. Only if [`check`] finds no fault does [`upload`] send the [`batches`] that it made.

mod ban;
mod batches;
mod cells;
mod check;
mod fault;
mod fields;
mod firebase;
mod json;
mod numbers;
mod record;
mod row;
mod source;
mod table;
mod text;
mod upload;

pub use check::Checked;
pub use fault::counted;
pub use fields::Reading;
pub use upload::Upload;
