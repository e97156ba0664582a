//! Reading a secret of the deployment's.

use aws_smithy_types::error::metadata::ProvideErrorMetadata;
use serde_json::json;

use crate::{Context, Error, Result, aws_call::Service};

const SECRETS: Service = Service("secretsmanager");

impl Context {
    /// The current text of a secret in Secrets Manager. Each call reads it again.
    pub async fn secret(&self, id: &str) -> Result<String> {
        let text = self.secret_version(id, "AWSCURRENT").await?;
        text.ok_or_else(|| Error::internal(format!("the secret {id} is missing or holds no text")))
    }

    /// The text of the version at `stage`, if there is such a version and it holds text.
    pub(crate) async fn secret_version(&self, id: &str, stage: &str) -> Result<Option<String>> {
        let input = json!({"SecretId": id, "VersionStage": stage});
        match SECRETS.json(&self.shared.aws, "secretsmanager.GetSecretValue", input).await {
            Ok(reply) => Ok(reply["SecretString"].as_str().map(str::to_owned)),
            Err(error) if error.code() == Some("ResourceNotFoundException") => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}
