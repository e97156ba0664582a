//! For `#[serde(with = "packed")]`: a field as one binary attribute. A write is billed by the
//! kilobyte of the whole item, and attribute names would be most of it.
//!
//! The encoding is postcard, which names no fields. So any change to a packed type, the order of
//! its fields and variants included, is a new format.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_bytes::ByteBuf;

pub fn serialize<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_bytes(&postcard::to_stdvec(value).map_err(ser::Error::custom)?)
}

pub fn deserialize<'de, T: de::DeserializeOwned, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    postcard::from_bytes(&ByteBuf::deserialize(from)?).map_err(de::Error::custom)
}
