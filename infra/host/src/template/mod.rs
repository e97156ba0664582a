//! What template.yaml declares, as far as the local host acts on it. Anything there that would
//! change behaviour and is not understood stops the host at start, by name.

mod function;
mod intrinsics;
mod pattern;
mod stand_ins;

use anyhow::{Context, Result, bail};
pub(crate) use function::listed;
pub use function::{FunctionSpec, Grant, StreamTrigger, Trigger};
use intrinsics::Scope;
pub use pattern::Pattern;
use serde::Deserialize;
use serde_json::Value;
use stand_ins::StandIns;

/// The deployment, with its parameters filled in. A resource's name is its logical id.
pub struct Stack {
    pub tables: Vec<TableSpec>,
    /// The functions whose condition holds.
    pub functions: Vec<FunctionSpec>,
    /// What the HTTP API answers to browsers.
    pub cors: Cors,
    /// The binary behind the WebSocket API.
    pub socket_function: String,
    pub(crate) stand_ins: StandIns,
}

pub struct TableSpec {
    pub name: String,
    /// Its CloudFormation properties, which are nearly a `CreateTable` request.
    pub properties: Value,
}

/// The HTTP API's CORS configuration.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub struct Cors {
    pub allow_origins: Vec<String>,
    pub allow_methods: Vec<String>,
    pub allow_headers: Vec<String>,
    pub expose_headers: Vec<String>,
    pub max_age: u32,
}

impl Stack {
    /// Reads a template, with `parameters` in place of the defaults.
    pub fn parse(template: &str, parameters: &[(String, String)]) -> Result<Self> {
        let template = intrinsics::read_yaml(template)?;
        let scope = Scope::new(&template, parameters)?;
        let mut stand_ins = StandIns::default();
        let mut tables = Vec::new();
        let mut functions = Vec::new();
        let mut cors = None;
        let mut socket_target = None;
        let resources =
            template["Resources"].as_object().context("the template has no Resources")?;
        for (name, resource) in resources {
            let properties = &resource["Properties"];
            let mut read = || -> Result<()> {
                if let Some(condition) = resource.get("Condition")
                    && !scope.condition(condition)?
                {
                    return Ok(());
                }
                match resource["Type"].as_str().unwrap_or_default() {
                    "AWS::DynamoDB::Table" => tables.push(TableSpec {
                        name: name.clone(),
                        properties: scope.resolve(properties)?,
                    }),
                    "AWS::Serverless::Function" => {
                        functions.push(FunctionSpec::read(name, &template, &scope)?);
                    }
                    "AWS::Serverless::HttpApi" => {
                        let configuration = scope.resolve(&properties["CorsConfiguration"])?;
                        cors = Some(serde_json::from_value(configuration)?);
                    }
                    "AWS::ApiGatewayV2::Integration" => {
                        socket_target = Some(scope.text(&properties["IntegrationUri"])?)
                    }
                    kind @ ("AWS::Events::Rule" | "AWS::Lambda::EventSourceMapping") => {
                        bail!(
                            "{kind} is not supported: declare the trigger under its function's Events"
                        )
                    }
                    kind => stand_ins.read(kind, name, properties, &scope),
                }
                Ok(())
            };
            read().with_context(|| format!("cannot run the template's {name}"))?;
        }
        let socket_target = socket_target.context("the template has no WebSocket integration")?;
        let is_target =
            |it: &&FunctionSpec| socket_target.contains(&format!("/{}.Arn/", it.logical_id));
        let target = functions.iter().find(is_target);
        let target = target.context("the WebSocket integration names no function")?;
        let socket_function = target.binary.clone();
        let cors = cors.context("the template has no HTTP API")?;
        Ok(Self { tables, functions, cors, socket_function, stand_ins })
    }
}
