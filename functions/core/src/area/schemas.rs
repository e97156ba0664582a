//! The OpenAPI schemas that no route leads to, or that cannot be derived.

use serde_json::Value;
use utoipa::{
    ToSchema,
    openapi::{ObjectBuilder, Ref, RefOr, Schema, Type},
};

/// Schemas by name, on their way into the document's components.
pub(crate) type Schemas = Vec<(String, RefOr<Schema>)>;

/// Gives a type's schema, and adds those that it refers to.
pub(crate) type Describe = fn(&mut Schemas) -> RefOr<Schema>;

/// Adds the schema under its name, and refers to it.
pub(super) fn describe<T: ToSchema>(schemas: &mut Schemas) -> RefOr<Schema> {
    schemas.push((T::name().into_owned(), T::schema()));
    T::schemas(schemas);
    Ref::from_schema_name(T::name()).into()
}

/// Gives the schema itself.
pub(super) fn describe_inline<T: ToSchema>(schemas: &mut Schemas) -> RefOr<Schema> {
    T::schemas(schemas);
    T::schema()
}

/// The schema of one of `values`, which are all text or all integers.
pub fn one_of(values: impl IntoIterator<Item = impl Into<Value>>) -> ObjectBuilder {
    let values: Vec<Value> = values.into_iter().map(Into::into).collect();
    let kind = if values.iter().all(Value::is_string) { Type::String } else { Type::Integer };
    ObjectBuilder::new().schema_type(kind).enum_values(Some(values))
}

/// Names a set of values that has no `ToSchema` of its own, such as an enum of the rules. A field
/// refers to it with `#[schema(value_type = Name)]`.
#[macro_export]
macro_rules! named_enums {
    ($(#[doc = $about:literal] $name:ident = $values:expr;)+) => {$(
        #[doc = $about]
        pub enum $name {}

        impl utoipa::ToSchema for $name {}

        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $crate::area::one_of($values).description(Some($about.trim())).into()
            }
        }
    )+};
}

pub use named_enums;
