//! The OpenAPI document, gathered from the routers that the functions serve.

mod errors;

use std::collections::{BTreeMap, BTreeSet};

use parlor_platform::{
    Handler,
    http::{CallableErrorBody, ErrorBody, IgnoredFields, OPERATOR_ROUTES, is_callable},
};
use utoipa::{
    OpenApi, PartialSchema, ToSchema,
    openapi::{
        self, AllOfBuilder, ObjectBuilder, OneOfBuilder, Ref, RefOr, Schema,
        path::Operation,
        schema::ArrayItems,
        security::{HttpAuthScheme, HttpBuilder, SecurityScheme},
    },
};

use crate::{
    app::areas_of,
    area::{Area, Areas, Schemas, Section, one_of},
    realtime::SocketRequest,
};

#[derive(OpenApi)]
#[openapi(
    info(title = "Parlor", description = "A server-authoritative backend for casual multiplayer games."),
    components(schemas(ErrorBody, CallableErrorBody, IgnoredFields, SocketRequest)),
    security(("bearer" = []))
)]
struct Base;

/// Describes every route, error and socket message of an app with the areas of `A`.
pub fn document<A: Areas>() -> openapi::OpenApi {
    let areas = areas_of::<A>();
    let mut document = Base::openapi();
    for function in areas.iter().flat_map(|area| area.functions) {
        if let Handler::Http(routes) = function.handler {
            document.merge(routes().into_openapi());
        }
    }
    let bearer = HttpBuilder::new().scheme(HttpAuthScheme::Bearer).bearer_format("JWT").build();
    let components = document.components.get_or_insert_default();
    components.add_security_scheme("bearer", SecurityScheme::Http(bearer));
    let mut added = Schemas::new();
    describe_shared_answers(&mut components.schemas, &mut added, &areas);
    components.schemas.insert("SocketMessage".to_owned(), socket_messages(&mut added, &areas));
    for (name, schema) in added {
        components.schemas.entry(name).or_insert(schema);
    }
    errors::describe_codes(&mut components.schemas, &areas);
    refer_to_wrapped_types(&mut components.schemas);
    for (path, item) in &mut document.paths.paths {
        let envelope = if is_callable(path) { "CallableErrorBody" } else { "ErrorBody" };
        if let Some(read) = &mut item.get {
            errors::describe_statuses(read, envelope);
        }
        let writes = [&mut item.put, &mut item.post, &mut item.patch, &mut item.delete];
        for write in writes.into_iter().flatten() {
            errors::describe_statuses(write, envelope);
            if path.starts_with(OPERATOR_ROUTES) {
                describe_ignored_fields(write);
            }
        }
    }
    document
}

fn describe_ignored_fields(operation: &mut Operation) {
    let Some(RefOr::T(success)) = operation.responses.responses.get_mut("200") else { return };
    let Some(RefOr::T(json)) = success.content.get_mut("application/json") else { return };
    if let Some(answer) = &mut json.schema {
        let ignored = Ref::from_schema_name(IgnoredFields::name());
        *answer = AllOfBuilder::new().item(answer.clone()).item(ignored).into();
    }
}

/// Adds each area's fields to the answers that several areas fill.
fn describe_shared_answers(
    schemas: &mut BTreeMap<String, RefOr<Schema>>,
    added: &mut Schemas,
    areas: &[Area],
) {
    let mut sections = |of: fn(&Area) -> &'static [Section]| {
        object(areas.iter().flat_map(of).map(|section| (section.field, (section.describe)(added))))
    };
    let export = sections(|area| area.personal_data.export);
    let overview = sections(|area| area.personal_data.overview);
    let counts = areas.iter().flat_map(|area| area.checks).flat_map(|check| check.counts);
    let checked = object(counts.map(|&name| (name, u64::schema())));
    let figures = areas.iter().flat_map(|area| area.statistics).flat_map(|it| it.figures);
    let figures =
        object(BTreeSet::from_iter(figures).into_iter().map(|&name| (name, i64::schema())));
    let notifiers = || areas.iter().filter_map(|area| area.notifier);
    let abouts = notifiers().map(|notifier| (notifier.describe_about)(added)).collect();

    let additions = [
        ("Export", vec![export]),
        ("PlayerOverview", vec![overview]),
        ("AuditChecked", vec![checked]),
        ("DayStats", vec![figures]),
        ("NotificationAbout", abouts),
    ];
    for (name, more) in additions {
        let parts = schemas.remove(name).into_iter().chain(more);
        schemas.insert(name.to_owned(), parts.fold(AllOfBuilder::new(), AllOfBuilder::item).into());
    }
    let types = notifiers().flat_map(|notifier| notifier.types).copied();
    let types =
        one_of(types).description(Some("What a notification tells of. Later releases add more."));
    schemas.insert("NotificationType".to_owned(), types.into());
}

/// Gathers what the areas send to sockets. No route refers to it, since OpenAPI has no place for a socket.
fn socket_messages(added: &mut Schemas, areas: &[Area]) -> RefOr<Schema> {
    let messages = areas.iter().filter_map(|area| Some(area.socket_messages?(added)));
    let about = "What the server sends on a socket. Later releases add more types.";
    messages.fold(OneOfBuilder::new(), OneOfBuilder::item).description(Some(about)).into()
}

/// utoipa writes `T` out again inside `Page_T`, and a generator would make a second type of it.
fn refer_to_wrapped_types(schemas: &mut BTreeMap<String, RefOr<Schema>>) {
    let named = schemas.clone();
    for (name, wrapper) in schemas {
        let (Some((_, inner)), RefOr::T(Schema::Object(wrapper))) = (name.split_once('_'), wrapper)
        else {
            continue;
        };
        for field in wrapper.properties.values_mut() {
            let held = match field {
                RefOr::T(Schema::Array(list)) => match &mut list.items {
                    ArrayItems::RefOrSchema(item) => item,
                    ArrayItems::False => continue,
                },
                field => field,
            };
            if named.get(inner) == Some(held) {
                *held = Ref::from_schema_name(inner).into();
            }
        }
    }
}

fn object(fields: impl Iterator<Item = (&'static str, RefOr<Schema>)>) -> RefOr<Schema> {
    fields
        .fold(ObjectBuilder::new(), |object, (name, schema)| {
            object.property(name, schema).required(name)
        })
        .into()
}
