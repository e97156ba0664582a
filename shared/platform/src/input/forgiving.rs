//! A deserializer over parsed JSON that converts a value to the type asked for, where that can
//! mean only one thing.

use std::fmt::Display;

use serde::de::{
    self, Deserializer, IntoDeserializer, Visitor,
    value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer},
};
use serde_json::Value;

use crate::excerpt::excerpt;

/// Above this a double no longer holds every whole number.
const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;
const LONGEST_ECHO: usize = 40;
/// Serde and a game's own types quote the whole of a value that they refuse.
const LONGEST_PROBLEM: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Forgiving<'a>(pub &'a Value);

/// Reads as the rest of a sentence that starts with the field's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    #[error("lacks `{0}`")]
    Missing(&'static str),
    #[error("{0}")]
    Other(String),
}

impl de::Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Self::Other(excerpt(message, LONGEST_PROBLEM))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }

    fn invalid_value(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::custom(format_args!("is out of range: {found} is not {expected}"))
    }
}

impl<'a> Forgiving<'a> {
    fn must_be(self, expected: impl Display) -> Problem {
        let found = match self.0 {
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "an object".to_owned(),
            Value::String(text) if text.len() > LONGEST_ECHO => "a long text".to_owned(),
            value => value.to_string(),
        };
        Problem::Other(format!("must be {expected}, not {found}"))
    }

    /// The text of a string, or of the wrapper in which Firebase's mobile SDKs send a 64-bit number.
    fn numeral(self) -> Option<&'a str> {
        let wrapped = self.0.get("@type").and(self.0.get("value"));
        wrapped.unwrap_or(self.0).as_str().map(str::trim)
    }

    fn number(self) -> Option<f64> {
        self.0
            .as_f64()
            .or_else(|| self.numeral()?.parse().ok())
            .filter(|number: &f64| number.is_finite())
    }

    fn whole(self) -> Result<i64, Problem> {
        if let Some(exact) = self.0.as_i64().or_else(|| self.numeral()?.parse().ok()) {
            return Ok(exact);
        }
        match self.number() {
            Some(number) if number.abs() >= LARGEST_EXACT => {
                Err(Problem::Other("is too large".to_owned()))
            }
            Some(number) if number.fract() == 0.0 => Ok(number as i64),
            _ => Err(self.must_be("a whole number")),
        }
    }

    fn fields<V: Visitor<'a>>(self, keep_nulls: bool, visitor: V) -> Result<V::Value, Problem> {
        let object = self.0.as_object().ok_or_else(|| self.must_be("an object"))?;
        let given = object.iter().filter(|(_, value)| keep_nulls || !value.is_null());
        MapDeserializer::new(given.map(|(name, value)| (name.as_str(), Forgiving(value))))
            .deserialize_any(visitor)
    }
}

impl<'a> IntoDeserializer<'a, Problem> for Forgiving<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! same_as {
    ($target:ident: $($method:ident)*) => {
        $(fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
            self.$target(visitor)
        })*
    };
}

impl<'a> Deserializer<'a> for Forgiving<'a> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        self.0.deserialize_any(visitor).map_err(de::Error::custom)
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        let value =
            self.0.as_bool().or_else(|| self.0.as_str()?.trim().to_ascii_lowercase().parse().ok());
        visitor.visit_bool(value.ok_or_else(|| self.must_be("true or false"))?)
    }

    fn deserialize_i64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_i64(self.whole()?)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_f64(self.number().ok_or_else(|| self.must_be("a number"))?)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        match self.0 {
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Number(number) if !number.is_f64() => visitor.visit_string(number.to_string()),
            _ => Err(self.must_be("text")),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Problem> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        let list = self.0.as_array().ok_or_else(|| self.must_be("a list"))?;
        SeqDeserializer::new(list.iter().map(Forgiving)).deserialize_any(visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        self.fields(true, visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        self.fields(false, visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        // A variant that carries data is an object with its name as the one field.
        let tagged = self.0.as_object().filter(|it| it.len() == 1).and_then(|it| it.iter().next());
        let word = tagged.map(|(name, _)| name.as_str()).or(self.0.as_str()).unwrap_or_default();
        match (variants.iter().find(|variant| variant.eq_ignore_ascii_case(word.trim())), tagged) {
            (Some(variant), None) => visitor.visit_enum(variant.into_deserializer()),
            (Some(&variant), Some((_, data))) => {
                let field = MapDeserializer::new([(variant, Forgiving(data))].into_iter());
                visitor.visit_enum(MapAccessDeserializer::new(field))
            }
            (None, tagged) => {
                let name = tagged.map(|(name, _)| Value::from(name.as_str()));
                let found = Forgiving(name.as_ref().unwrap_or(self.0));
                Err(found.must_be(format_args!("one of {}", variants.join(", "))))
            }
        }
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_unit()
    }

    same_as!(deserialize_i64: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    same_as!(deserialize_f64: deserialize_f32);
    same_as!(deserialize_str: deserialize_string deserialize_char deserialize_identifier);

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bytes byte_buf unit unit_struct tuple tuple_struct
    }
}
