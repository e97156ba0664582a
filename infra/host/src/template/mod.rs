//! What template.yaml declares, as far as the local host acts on it. Anything there that would
//! change behaviour and is not understood stops the host at start, by name.

mod function;
mod intrinsics;
mod pattern;
mod stand_ins;

use anyhow::{Context, Result, bail};
pub use function::{FunctionSpec, Grant, StreamTrigger, Trigger};
use intrinsics::Scope;
pub use pattern::Pattern;
use serde::Deserialize;
use serde_json::Value;
pub(crate) use stand_ins::StandIns;

/// The deployment, with its parameters filled in. A resource's name is its logical id.
pub struct Stack {
    /// The tables.
    pub tables: Vec<TableSpec>,
    /// The functions whose condition holds.
    pub functions: Vec<FunctionSpec>,
    /// What the HTTP API answers to browsers.
    pub cors: Cors,
    /// The binary behind the WebSocket API.
    pub socket_function: String,
}

/// A table.
pub struct TableSpec {
    /// Its name.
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
        Self::parse_for_host(template, parameters).map(|(stack, _)| stack)
    }

    pub(crate) fn parse_for_host(
        template: &str,
        parameters: &[(String, String)],
    ) -> Result<(Self, StandIns)> {
        let template = intrinsics::read_yaml(template)?;
        let scope = Scope::new(&template, parameters)?;
        let mut stand_ins = StandIns::default();
        let (mut tables, mut functions, mut cors, mut socket_target) =
            (Vec::new(), Vec::new(), None, None);
        for (name, resource) in
            template["Resources"].as_object().context("the template has no Resources")?
        {
            let properties = &resource["Properties"];
            let mut read = || -> Result<()> {
                if !resource
                    .get("Condition")
                    .map_or(Ok(true), |condition| scope.condition(condition))?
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
                        cors = Some(serde_json::from_value(
                            scope.resolve(&properties["CorsConfiguration"])?,
                        )?)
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
        let socket_function = functions
            .iter()
            .find(|function| socket_target.contains(&format!("/{}.Arn/", function.logical_id)));
        let stack = Self {
            socket_function: socket_function
                .context("the WebSocket integration names no function")?
                .binary
                .clone(),
            cors: cors.context("the template has no HTTP API")?,
            tables,
            functions,
        };
        Ok((stack, stand_ins))
    }
}
