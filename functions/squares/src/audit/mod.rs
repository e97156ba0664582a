//! Squares' part in the audit: boards and ledgers tell the same story.

mod boards;
mod lines;

use crate::{area::Check, tables};

pub const CHECKS: &[Check] = &[
    Check {
        table: tables::WALLETS,
        items_per_unit: 5,
        counts: &[],
        run: |ctx, rows, step| Box::pin(lines::check(ctx, rows, step)),
    },
    Check {
        table: tables::SQUARES,
        items_per_unit: 1,
        counts: &["boards"],
        run: |ctx, rows, step| Box::pin(boards::check(ctx, rows, step)),
    },
];
