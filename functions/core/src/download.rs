//! Reading the answer of a host outside AWS, which may be broken or endless.

use parlor_platform::{Error, Result};
use reqwest::Response;

/// The body of a success, if it has at most `limit` bytes.
pub async fn body(response: Response, limit: usize) -> Result<Vec<u8>> {
    any_body(response.error_for_status().map_err(failure)?, limit).await
}

/// Like [`body`], whatever the status.
pub(crate) async fn any_body(mut response: Response, limit: usize) -> Result<Vec<u8>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(failure)? {
        body.extend_from_slice(&chunk);
        if body.len() > limit {
            return Err(Error::unavailable(format!("the answer is larger than {limit} bytes")));
        }
    }
    Ok(body)
}

/// The address may carry a key, so it stays out of the log.
pub fn failure(error: reqwest::Error) -> Error {
    Error::unavailable(format!("{:?}", error.without_url()))
}
