//! Squares' part in the audit: boards and ledgers tell the same story.

mod boards;
mod lines;

use parlor_core::area::Check;

use crate::tables;

pub(crate) const CHECKS: &[Check] = &[
    Check {
        table: parlor_core::tables::WALLETS,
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
