//! Amounts of money, and the wallets that hold them.
//!
//! ```
//! use parlor_rules::money::{Cents, Wallet};
//!
//! let mut wallet = Wallet::default();
//! wallet.post(500)?;
//! assert!(wallet.post(-501).is_err());
//! assert_eq!(wallet.balance, Cents::new(500));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cents;
mod movement;
mod wallet;

pub use cents::{AmountError, Cents, WHOLE_BPS};
pub use movement::{MovementKind, Period};
pub use wallet::{Wallet, WalletError};
