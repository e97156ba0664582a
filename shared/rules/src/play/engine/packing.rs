//! The bytes that a match and the pages of its log are stored as.

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};
use serde::{Serialize, de::DeserializeOwned};

/// zlib's default.
const LEVEL: u8 = 6;

/// `value` without its fields' names, and deflated.
pub fn pack(value: &impl Serialize) -> Result<Vec<u8>, String> {
    let bytes = postcard::to_stdvec(value).map_err(|error| error.to_string())?;
    Ok(compress_to_vec(&bytes, LEVEL))
}

/// What was given to [`pack`].
pub fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Result<T, String> {
    let bytes = decompress_to_vec(packed).map_err(|error| error.to_string())?;
    postcard::from_bytes(&bytes).map_err(|error| error.to_string())
}
