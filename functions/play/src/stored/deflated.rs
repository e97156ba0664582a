//! For `#[serde(with = "deflated")]`: a value as one binary attribute, [packed](pack) by the engine.

use parlor_rules::play::engine::{pack, unpack};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_bytes::ByteBuf;

pub(super) fn serialize<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_bytes(&pack(value).map_err(ser::Error::custom)?)
}

pub(super) fn deserialize<'de, T: de::DeserializeOwned, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    unpack(&ByteBuf::deserialize(from)?).map_err(de::Error::custom)
}
