//! JSON Schemas of requests and answers, for OpenAPI and TypeScript.
//!
//! Most are derived. Those here are for the types that write their own JSON.

use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Schema, Type};
use utoipa::openapi::{Components, ComponentsBuilder, Ref, RefOr};
use utoipa::{PartialSchema, ToSchema};

use crate::{Answer, Error, Fields, Place, Request, Value};

/// [`Request`], [`Answer`], [`Error`] and every type that they hold, by name.
pub fn components() -> Components {
    let mut held = Vec::new();
    Request::schemas(&mut held);
    Answer::schemas(&mut held);
    Error::schemas(&mut held);
    let tops = ComponentsBuilder::new().schema_from::<Request>().schema_from::<Answer>();
    tops.schema_from::<Error>().schemas_from_iter(held).build()
}

fn object_of(item: Ref) -> ObjectBuilder {
    ObjectBuilder::new().additional_properties(Some(RefOr::<Schema>::Ref(item)))
}

/// The derive takes any type called `Value` for `serde_json`'s, so fields refer to ours by this.
pub(crate) type Any = Value;

impl PartialSchema for Value {
    fn schema() -> RefOr<Schema> {
        let itself = || Ref::from_schema_name(Self::name());
        [Type::Null, Type::Boolean, Type::Number, Type::String]
            .into_iter()
            .fold(OneOfBuilder::new(), |any, kind| any.item(ObjectBuilder::new().schema_type(kind)))
            .item(ArrayBuilder::new().items(itself()))
            .item(object_of(itself()))
            .description(Some("An input or a result. Grades and outcomes are strings."))
            .into()
    }
}

impl ToSchema for Value {}

// The derive reaches a generic type through this trait, and names it `Fields_T`.
impl<T: ToSchema> utoipa::__dev::ComposeSchema for Fields<T> {
    fn compose(_: Vec<RefOr<Schema>>) -> RefOr<Schema> {
        object_of(Ref::from_schema_name(T::name())).description(Some("Values by name.")).into()
    }
}

impl<T: ToSchema> ToSchema for Fields<T> {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((T::name().into(), T::schema()));
        T::schemas(schemas);
    }
}

/// The fields of a [`Place`], each optional, as they stand in an [`Error`].
pub(crate) struct MaybePlace;

impl PartialSchema for MaybePlace {
    fn schema() -> RefOr<Schema> {
        let mut schema = Place::schema();
        if let RefOr::T(Schema::Object(place)) = &mut schema {
            place.required.clear();
        }
        schema
    }
}

impl ToSchema for MaybePlace {}

/// A move's name, or a move with inputs of its own.
#[derive(serde::Serialize, ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes what `Side` reads")]
pub(crate) enum SideOrName {
    Name(String),
    Side(crate::Side),
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn every_reference_has_a_schema() {
        let components = super::components();
        let text = serde_json::to_string(&components).unwrap();
        for reference in text.split("#/components/schemas/").skip(1) {
            let name = reference.split('"').next().unwrap();
            assert!(components.schemas.contains_key(name), "{name}");
        }
    }

    #[test]
    fn requires_only_what_is_always_there() {
        let schemas = json!(super::components().schemas);
        assert_eq!(schemas["Row"]["required"], json!(["value", "p"]));
        assert_eq!(schemas["Row"]["properties"]["value"]["$ref"], "#/components/schemas/Value");
        assert_eq!(schemas["Request"]["required"], json!(null));
    }
}
