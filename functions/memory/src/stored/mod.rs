//! The items of the Memory table.
//!
//! | Partition | Sort key | Record |
//! | --- | --- | --- |
//! | `member#UID` | `member` | The player's couple, or their open invite |
//! | `member#UID` | `formerPartner` | Whom they last parted from |
//! | `invite#CODE` | `invite` | Whose code it is |
//! | `couple#ID` | `couple` | The two players and their Love Points |
//! | `couple#ID` | `puzzle_YYYY-MM-DD` | A puzzle |
//! | `import#HASH` | `import` | That a couple was imported in bulk |

mod couple;
mod former_partner;
mod import_mark;
mod member;
mod puzzle;

pub use couple::Couple;
pub(crate) use former_partner::FormerPartner;
pub(crate) use import_mark::CoupleImportMark;
pub(crate) use member::{Invite, Member, Membership, couple_id_of};
pub use puzzle::StoredPuzzle;

use parlor_platform::store::Kind;

pub(crate) const KINDS: &[Kind] = &[
    Kind::of::<Member>(),
    Kind::of::<FormerPartner>(),
    Kind::of::<Invite>(),
    Kind::of::<Couple>(),
    Kind::of::<StoredPuzzle>(),
    Kind::of::<CoupleImportMark>(),
];
