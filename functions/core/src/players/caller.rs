//! Who is asking.

use axum::{extract::FromRequestParts, http::request::Parts};
use parlor_platform::{
    Code, Context, Error, Result, http::bearer_token, store::Tx, tokens::Audience,
};
use parlor_rules::{PlayerId, Time};

use super::{
    oidc,
    outside_sign_in::{SignedIn, player_for},
    profile::{Profile, gone},
    session::{SessionId, require_signed_in},
    visit::note_visit,
};

/// A request with a player's token: Parlor's own, or an outside issuer's. The token alone does
/// not prove that the player still exists, or that its session is open: a commit also calls [`require`], and a route without
/// one takes an [`ExistingCaller`].
pub struct Caller {
    pub uid: PlayerId,
    pub(crate) session: SessionId,
    pub(super) outside: Option<SignedIn>,
}

/// A [`Caller`] who has been neither deleted nor signed out. It costs one read.
pub struct ExistingCaller(pub Caller);

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let ctx = Context::from_request_parts(parts, state).await?;
        let token = bearer_token(&parts.headers)?;
        if let Some(person) = oidc::verify(&ctx, token).await? {
            let outside = player_for(&ctx, person).await?;
            note_visit(&ctx, &outside.uid).await;
            let session = SessionId::of_outside(&outside.person);
            return Ok(Self { uid: outside.uid.clone(), session, outside: Some(outside) });
        }
        let claims = ctx.verify_token(token).await?;
        match claims.aud {
            Audience::Player => {
                let uid = PlayerId::new(&claims.sub);
                if !claims.is_counted_on(ctx.now().date_naive()) {
                    note_visit(&ctx, &uid).await;
                }
                Ok(Self { session: SessionId::claimed(&uid, claims.sid), uid, outside: None })
            }
            Audience::Operator | Audience::NamedOperator => {
                Err(Code::PERMISSION_DENIED.because("This route needs a player's token."))
            }
            Audience::Socket | Audience::Passkey => {
                Err(Code::UNAUTHENTICATED.because("A ticket opens no route."))
            }
        }
    }
}

impl Caller {
    /// The caller's profile, unless they have been deleted or signed out.
    pub async fn profile(&self, ctx: &Context) -> Result<Profile> {
        self.own(ctx, ctx.get(Profile::key_of(&self.uid)).await?).await
    }

    async fn own(&self, ctx: &Context, profile: Option<Profile>) -> Result<Profile> {
        let profile = profile.ok_or_else(gone)?;
        self.require_valid_at(ctx, profile.created_at).await?;
        require_signed_in(ctx, &profile, &self.session).await?;
        Ok(profile)
    }

    /// Keeps a token from before a deletion from what a later player with its uid began at `time`.
    /// Only an outside token needs a read for that, and an instance makes it once.
    pub async fn require_valid_at(&self, ctx: &Context, time: Time) -> Result<()> {
        match &self.outside {
            Some(signed_in) => signed_in.require_valid_at(ctx, time).await,
            None => Ok(()),
        }
    }
}

impl<S: Sync> FromRequestParts<S> for ExistingCaller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let caller = Caller::from_request_parts(parts, state).await?;
        caller.profile(&Context::from_request_parts(parts, state).await?).await?;
        Ok(Self(caller))
    }
}

/// Loads the caller's profile, so that the commit lands only while they exist and are signed in.
pub async fn require(tx: &Tx, caller: &Caller) -> Result<Profile> {
    caller.own(tx.ctx(), tx.load(Profile::key_of(&caller.uid)).await?).await
}

/// Like [`require`], for a commit that starts play. It lands only while the caller is not suspended.
pub async fn require_unsuspended(tx: &Tx, caller: &Caller) -> Result<Profile> {
    let profile = require(tx, caller).await?;
    profile.require_unsuspended(tx.now()).map(|()| profile)
}

/// `refusal`, or `UNAUTHENTICATED` if the player has been deleted. A move does not read the profile,
/// since deletion takes a player out of their games. It asks this when it finds no game.
pub async fn gone_or(ctx: &Context, uid: &PlayerId, refusal: Error) -> Error {
    match ctx.get::<Profile>(Profile::key_of(uid)).await {
        Ok(Some(_)) => refusal,
        Ok(None) => gone(),
        Err(error) => error,
    }
}
