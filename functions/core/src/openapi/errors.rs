//! The errors of the document: each route's statuses, every code, and the details that it brings.

use std::collections::BTreeMap;

use parlor_platform::Code;
use utoipa::openapi::{
    AllOfBuilder, ContentBuilder, Object, ObjectBuilder, OneOfBuilder, Ref, RefOr, ResponseBuilder,
    Schema, path::Operation,
};

use crate::area::{Area, GAME_SWITCHED_OFF, Refusal, Schemas, one_of};

/// The codes that are no area's own.
const COMMON_CODES: [Code; 11] = [
    Code::INVALID_ARGUMENT,
    Code::FAILED_PRECONDITION,
    Code::UNAUTHENTICATED,
    Code::PERMISSION_DENIED,
    Code::NOT_FOUND,
    Code::ALREADY_EXISTS,
    Code::ABORTED,
    Code::RESOURCE_EXHAUSTED,
    Code::INTERNAL,
    Code::UNAVAILABLE,
    GAME_SWITCHED_OFF,
];

/// The errors that any route can give. A route lists its own codes beside these.
const COMMON_ERRORS: [(&str, &str); 9] = [
    ("400", "`INVALID_ARGUMENT` or `FAILED_PRECONDITION`: the message names the cause"),
    ("401", "`UNAUTHENTICATED`: the token is missing, expired or not valid, or its player is gone"),
    (
        "403",
        "`PERMISSION_DENIED`: the token is of the wrong kind or role. `SUSPENDED`: the player may not play",
    ),
    ("404", "`NOT_FOUND`: it does not exist, or is not the caller's"),
    ("409", "`ALREADY_EXISTS` or `ABORTED`"),
    ("413", "`INVALID_ARGUMENT`: the body is too large"),
    ("429", "`RESOURCE_EXHAUSTED`: safe to retry after `Retry-After`"),
    ("500", "`INTERNAL`"),
    (
        "503",
        "`UNAVAILABLE`: it may have taken effect. Most requests can be sent again after `Retry-After`",
    ),
];

/// Gives a route the common statuses, and all of its errors their envelope.
pub(super) fn describe_statuses(operation: &mut Operation, envelope: &str) {
    let responses = &mut operation.responses.responses;
    for (status, description) in COMMON_ERRORS {
        match responses.get_mut(status) {
            Some(RefOr::T(own)) => {
                own.description = format!("{}. Otherwise {description}", own.description)
            }
            _ => drop(responses.insert(
                status.to_owned(),
                ResponseBuilder::new().description(description).build().into(),
            )),
        }
    }
    for (status, response) in responses {
        if let (true, RefOr::T(response)) = (status.starts_with(['4', '5']), response) {
            let content =
                ContentBuilder::new().schema(Some(Ref::from_schema_name(envelope))).build();
            response.content.insert("application/json".to_owned(), content.into());
        }
    }
}

/// Names the codes, and makes each envelope a union with one member for each of them.
pub(super) fn describe_codes(schemas: &mut BTreeMap<String, RefOr<Schema>>, areas: &[Area]) {
    let mut added = Schemas::new();
    let mut ways = BTreeMap::<_, Vec<Object>>::new();
    let own = areas.iter().flat_map(|area| area.errors).copied();
    for Refusal { code, details } in COMMON_CODES.map(Refusal::of).into_iter().chain(own) {
        ways.entry(code.name).or_default().push(match details.map(|it| it(&mut added)) {
            None => Object::new(),
            Some(RefOr::T(Schema::Object(fields))) => fields,
            Some(_) => panic!("the details of {} must be a plain struct", code.name),
        });
    }
    let about = "A stable name for what went wrong. Later releases add more.";
    let codes = one_of(ways.keys().copied()).description(Some(about));
    added.push(("ErrorCode".to_owned(), codes.into()));

    let mut details = BTreeMap::new();
    for (&code, ways) in &ways {
        if let Some(fields) = merged(ways) {
            details.insert(code, Ref::from_schema_name(details_name(code)));
            added.push((details_name(code), fields.into()));
        }
    }
    for (envelope, tag) in [("ErrorBody", "error"), ("CallableErrorDetails", "code")] {
        let member = |&code| -> RefOr<Schema> {
            let tagged = ObjectBuilder::new().property(tag, one_of([code])).required(tag);
            match details.get(code) {
                Some(details) => AllOfBuilder::new().item(tagged).item(details.clone()).into(),
                None => tagged.into(),
            }
        };
        let union = ways.keys().map(member).fold(OneOfBuilder::new(), OneOfBuilder::item);
        let whole = AllOfBuilder::new().item(schemas[envelope].clone()).item(union);
        added.push((envelope.to_owned(), whole.into()));
    }
    schemas.extend(added);
}

/// Every field that a code can bring, if there are any. Those that it always brings are required.
fn merged(ways: &[Object]) -> Option<Object> {
    let mut all = Object::new();
    all.properties.extend(ways.iter().flat_map(|way| way.properties.clone()));
    let is_always_there = |name: &&String| ways.iter().all(|way| way.required.contains(name));
    all.required = all.properties.keys().filter(is_always_there).cloned().collect();
    (!all.properties.is_empty()).then_some(all)
}

/// `SQUARES_TAKEN` gives `SquaresTakenDetails`.
fn details_name(code: &str) -> String {
    let words = code.split('_').map(|word| word[..1].to_owned() + &word[1..].to_lowercase());
    words.chain(["Details".to_owned()]).collect()
}
