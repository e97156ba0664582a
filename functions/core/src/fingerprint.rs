//! Recognising a text without storing it.

use sha2::{Digest, Sha256};

/// A hash of `text`, in 32 hexadecimal digits.
pub fn fingerprint(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..16])
}
