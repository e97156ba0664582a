//! The operator behind a request.

use parlor_platform::{Code, Context, Result, store::Tx, tokens::Audience};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    log::{self, Act},
    role::{Permission, Role},
    roster::{KnownOperator, OperatorName},
};

#[derive(Serialize, ToSchema)]
pub(super) struct Lacking {
    /// The operator's.
    role: Role,
    /// What the route needs.
    permission: Permission,
}

/// An operator whose token has been checked.
#[derive(Clone, Debug)]
pub struct Actor {
    /// What the log calls them.
    pub name: OperatorName,
    /// What they may do.
    pub role: Role,
    /// Whether the list of operators is up to date about them.
    is_listed: bool,
}

impl Actor {
    /// The holder of one of Parlor's own tokens, if they are an operator. A name is looked up on
    /// every request, so that revoking it takes effect at once.
    pub(crate) async fn of(ctx: &Context, token: &str) -> Result<Option<Self>> {
        let claims = ctx.verify_token(token).await?;
        let role = match claims.aud {
            Audience::NamedOperator => claims.role.unwrap_or_default(),
            Audience::Operator => {
                let name = OperatorName::unnamed();
                return Ok(Some(Self { name, role: Role::Admin, is_listed: true }));
            }
            Audience::Player | Audience::Socket | Audience::Passkey => return Ok(None),
        };
        let (Ok(name), Ok(role)) = (claims.sub.parse::<OperatorName>(), role.parse()) else {
            return Err(Code::UNAUTHENTICATED.because("The token's name or role is not valid."));
        };
        let known = ctx.get::<KnownOperator>(KnownOperator::key_of(name.as_str())).await?;
        if known.as_ref().is_some_and(|known| known.revoked_at.is_some()) {
            return Err(Code::UNAUTHENTICATED.because("This operator's name has been revoked."));
        }
        Ok(Some(Self {
            name,
            role,
            is_listed: known.is_some_and(|known| known.role == Some(role)),
        }))
    }

    /// Whether their role has `permission`.
    pub(crate) fn may(&self, permission: Permission) -> bool {
        self.role.permissions().contains(&permission)
    }

    /// Refuses unless their role has `permission`.
    pub(crate) fn require(&self, permission: Permission) -> Result<()> {
        if self.may(permission) {
            return Ok(());
        }
        let role = self.role;
        let message = format!(
            "This route needs the permission `{permission}`, which the role `{role}` lacks."
        );
        Err(Code::PERMISSION_DENIED.because(message).with_details(Lacking { role, permission }))
    }

    /// Adds a line to the log, if the attempt has changed anything. So call it last. It takes up to
    /// five items of the transaction.
    pub async fn log(&self, tx: &Tx, act: Act) -> Result<()> {
        self.log_together(tx, vec![act]).await
    }

    /// Like [`Actor::log`], for one action on several subjects. Each takes one more item.
    pub(crate) async fn log_together(&self, tx: &Tx, acts: Vec<Act>) -> Result<()> {
        if tx.has_changes() {
            futures::try_join!(log::append(tx, &self.name, self.role, acts), self.enlist(tx))?;
        }
        Ok(())
    }

    /// Adds a line for a read that must leave a trace, though it changes nothing.
    pub(crate) async fn log_read(&self, ctx: &Context, act: Act) -> Result<()> {
        ctx.commit(async |tx| {
            log::append(&tx, &self.name, self.role, vec![act.clone()]).await?;
            self.enlist(&tx).await
        })
        .await
    }

    /// Puts them in the list of operators. Once they are there it loads nothing, since the commits
    /// of a busy cashier would otherwise all meet on that one item.
    pub(crate) async fn enlist(&self, tx: &Tx) -> Result<()> {
        if self.is_listed {
            return Ok(());
        }
        let mut known = KnownOperator::load(tx, &self.name).await?;
        known.role = Some(self.role);
        known.first_seen_at.get_or_insert(tx.now());
        tx.put(&known)
    }
}
