//! Naming a game's things in the lists of services, which hold only their ids.

use std::sync::Arc;

use futures::future::BoxFuture;
use parlor_platform::{Context, Result};
use serde_json::Value;

/// Adds, to each object that has one of the area's ids, the fields that a reader knows it by.
pub type Captioner = for<'a> fn(&'a Context, Vec<&'a mut Value>) -> BoxFuture<'a, Result<()>>;

/// The captioners of an app.
#[derive(Clone, Default)]
pub(crate) struct Captions(pub Arc<[Captioner]>);

impl Captions {
    /// A list is of use without its captions, so a failure here fails no request.
    pub(crate) async fn add(&self, ctx: &Context, mut subjects: Vec<&mut Value>) {
        for captioner in self.0.iter() {
            let subjects = subjects.iter_mut().map(|subject| &mut **subject).collect();
            if let Err(error) = captioner(ctx, subjects).await {
                tracing::warn!(%error, "a list goes without its captions");
            }
        }
    }
}
