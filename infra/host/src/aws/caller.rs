//! Who is calling: what their role allows, and which faults they meet.

use std::sync::Arc;

use super::reply::Reply;
use crate::{
    services::{Fault, Invocation, Services},
    template::Grant,
};

/// A function's identity.
pub(crate) struct Role {
    pub function: String,
    pub grants: Vec<Grant>,
    /// Each table's name, with each kind of item that the app's areas keep there.
    pub kinds: Arc<[(String, &'static str)]>,
}

/// The services as one caller meets them. Without a role, nothing is denied and nothing is faulted.
#[derive(Clone)]
pub(super) struct Caller {
    pub services: Arc<Services>,
    pub role: Option<Arc<Role>>,
}

impl Caller {
    /// Holds a function to its role in the template, so that a missing permission fails here first.
    pub(super) fn require(
        &self,
        action: &str,
        covers: impl Fn(&str) -> bool,
    ) -> Result<(), Denied> {
        let Some(role) = &self.role else { return Ok(()) };
        if role.grants.iter().any(|grant| grant.action == action && covers(&grant.resource)) {
            return Ok(());
        }
        Err(Denied(format!("template.yaml does not allow {} to {action}", role.function)))
    }

    /// An area that does not declare a kind has not said what export and deletion do with it.
    pub(super) fn require_declared(&self, table: &str, kind: &str) -> Result<(), Denied> {
        let Some(Role { function, kinds, .. }) = self.role.as_deref() else { return Ok(()) };
        if kinds.iter().any(|it| it.0 == table && it.1 == kind) {
            return Ok(());
        }
        Err(Denied(format!(
            "{function} writes the kind {kind} to {table}, and no area declares it"
        )))
    }

    pub(super) fn injects(&self, fault: Fault) -> bool {
        self.role.as_ref().is_some_and(|role| self.services.faults.injects(fault, &role.function))
    }

    /// The reply to a write that took effect, if it gets one.
    pub(super) async fn after_write(&self, reply: Reply) -> Reply {
        self.services.database.written.send_replace(());
        if let (Some(role), Some(invocation)) = (&self.role, Invocation::current()) {
            invocation.wrote(&role.function, &self.services.faults).await;
        }
        if self.injects(Fault::LostReply) {
            Reply::server_error("an injected fault")
        } else {
            reply
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Denied(pub String);
