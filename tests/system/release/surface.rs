//! Reduces the sources to what a caller can depend on.

use serde_json::Value;

use super::{
    listing::{Fields, Listing},
    sources::Sources,
};

/// A new logical id would replace one of these, and lose its data, its address or its subscribers.
const STATEFUL: [&str; 10] = [
    "AWS::ApiGatewayV2::Api",
    "AWS::ApiGatewayV2::DomainName",
    "AWS::ApiGatewayV2::Stage",
    "AWS::DynamoDB::Table",
    "AWS::Events::EventBus",
    "AWS::Logs::LogGroup",
    "AWS::SNS::Topic",
    "AWS::SQS::Queue",
    "AWS::SecretsManager::Secret",
    "AWS::Serverless::HttpApi",
];

pub fn surface(sources: &Sources) -> Listing {
    let mut listing = Listing::new();
    routes(&mut listing, &sources.openapi);
    template(&mut listing, &sources.template);
    command(&mut listing, "parlor", &sources.command);
    for (heading, value) in entries(&sources.samples) {
        sample(section(&mut listing, heading), "body", value);
    }
    socket_messages(&mut listing, &sources.openapi["components"]["schemas"]["SocketMessage"]);
    for rest in sources.client.split("export {").skip(1) {
        let names = rest.split('}').next().unwrap().split(',');
        for name in names.filter_map(|name| name.split_whitespace().last()) {
            note(section(&mut listing, "the client gives"), name, None);
        }
    }
    listing
}

fn section<'a>(listing: &'a mut Listing, heading: &str) -> &'a mut Fields {
    listing.entry(heading.to_owned()).or_default()
}

fn note(fields: &mut Fields, name: &str, words: impl IntoIterator<Item = String>) {
    fields.entry(name.to_owned()).or_default().extend(words);
}

fn required(is_so: bool) -> Option<String> {
    is_so.then(|| "required".to_owned())
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// A list's items, or a lone value.
fn each(value: &Value) -> &[Value] {
    match value {
        Value::Array(list) => list,
        Value::Null => &[],
        _ => std::slice::from_ref(value),
    }
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A word for each value of each key that `object` has.
fn words<'a>(object: &'a Value, prefixes: &'a [(&str, &str)]) -> impl Iterator<Item = String> {
    prefixes.iter().flat_map(|(key, prefix)| {
        each(&object[key]).iter().map(move |value| format!("{prefix}{}", text(value)))
    })
}

fn routes(listing: &mut Listing, openapi: &Value) {
    for (path, item) in entries(&openapi["paths"]) {
        let unnamed = path.split('/').map(|part| if part.starts_with('{') { "{}" } else { part });
        let path = Vec::from_iter(unnamed).join("/");
        for (method, operation) in entries(item) {
            let route = format!("{} {path}", method.to_uppercase());
            request(section(listing, &format!("{route} takes")), operation);
            for (status, response) in entries(&operation["responses"]) {
                let outcome = if status.as_str() < "400" { status } else { "an error" };
                let fields = section(listing, &format!("{route} gives {outcome}"));
                for (media_type, content) in entries(&response["content"]) {
                    note(fields, "body", [format!("@{media_type}")]);
                    schema(fields, "body", &content["schema"]);
                }
            }
        }
    }
}

/// Those of which there is no sample.
fn socket_messages(listing: &mut Listing, shape: &Value) {
    for variant in each(&shape["oneOf"]) {
        socket_messages(listing, variant);
    }
    for name in each(&shape["properties"]["type"]["enum"]) {
        let heading = format!("socket message {} gives", text(name));
        if !listing.contains_key(&heading) {
            schema(section(listing, &heading), "body", shape);
        }
    }
}

fn request(fields: &mut Fields, operation: &Value) {
    let is_public = each(&operation["security"]).iter().any(|it| entries(it).next().is_none());
    note(fields, "token", required(!is_public));
    for parameter in each(&operation["parameters"]).iter().filter(|it| it["in"] != "path") {
        let name = format!("{}:{}", text(&parameter["in"]), text(&parameter["name"]));
        note(fields, &name, required(parameter["required"] == true));
        schema(fields, &name, &parameter["schema"]);
    }
    for (_, content) in entries(&operation["requestBody"]["content"]) {
        note(fields, "body", required(operation["requestBody"]["required"] == true));
        schema(fields, "body", &content["schema"]);
    }
}

fn schema(fields: &mut Fields, name: &str, shape: &Value) {
    note(fields, name, words(shape, &[("type", ""), ("enum", "="), ("default", "@default=")]));
    let is_number = each(&shape["type"]).contains(&"number".into());
    note(fields, name, is_number.then(|| "integer".to_owned()));
    for limit in ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"] {
        note(fields, name, shape.get(limit).map(|bound| format!("{limit}:{bound}")));
    }
    for part in ["allOf", "oneOf", "anyOf"].iter().flat_map(|key| each(&shape[key])) {
        schema(fields, name, part);
    }
    for item in each(&shape["items"]) {
        schema(fields, &format!("{name}[]"), item);
    }
    for (field, inner) in entries(&shape["properties"]) {
        let name = format!("{name}.{field}");
        note(fields, &name, required(each(&shape["required"]).iter().any(|it| it == field)));
        schema(fields, &name, inner);
    }
}

fn sample(fields: &mut Fields, name: &str, value: &Value) {
    let types: &[&str] = match value {
        Value::Null => &[],
        Value::Bool(_) => &["boolean"],
        Value::Number(number) if number.is_f64() => &["integer", "number"],
        Value::Number(_) => &["integer"],
        Value::String(_) => &["string"],
        Value::Array(_) => &["array"],
        Value::Object(_) => &["object"],
    };
    note(fields, name, types.iter().map(|&it| it.to_owned()));
    for item in value.as_array().into_iter().flatten() {
        sample(fields, &format!("{name}[]"), item);
    }
    for (field, value) in entries(value) {
        sample(fields, &format!("{name}.{field}"), value);
    }
}

fn template(listing: &mut Listing, template: &Value) {
    let parameters = section(listing, "the template takes");
    for (name, parameter) in entries(&template["Parameters"]) {
        let prefixes = [
            ("Type", ""),
            ("Default", "@default="),
            ("AllowedValues", "="),
            ("MinValue", "minimum:"),
            ("MaxValue", "maximum:"),
            ("MinLength", "minLength:"),
            ("MaxLength", "maxLength:"),
        ];
        note(parameters, name, words(parameter, &prefixes));
        note(parameters, name, required(parameter.get("Default").is_none()));
    }
    let outputs = section(listing, "the template gives");
    for (name, output) in entries(&template["Outputs"]) {
        note(outputs, name, required(output.get("Condition").is_none()));
    }
    let resources = section(listing, "the stack keeps");
    for (name, resource) in entries(&template["Resources"]) {
        if STATEFUL.iter().any(|stateful| resource["Type"] == *stateful) {
            note(resources, name, words(resource, &[("Type", "@")]));
            note(resources, name, required(resource.get("Condition").is_none()));
        }
    }
}

fn command(listing: &mut Listing, name: &str, definition: &clap::Command) {
    let flags = section(listing, &format!("{name} takes"));
    for flag in definition.get_arguments() {
        let name = flag.get_long().map_or(flag.get_id().to_string(), |long| format!("--{long}"));
        let kind = if flag.get_action().takes_values() { "value" } else { "switch" };
        let defaults = flag.get_default_values().iter();
        note(flags, &name, [kind.to_owned()].into_iter().chain(required(flag.is_required_set())));
        note(flags, &name, defaults.map(|it| format!("@default={}", it.display())));
        note(flags, &name, flag.get_env().map(|it| format!("@env={}", it.display())));
    }
    for inner in definition.get_subcommands() {
        command(listing, &format!("{name} {}", inner.get_name()), inner);
    }
}
