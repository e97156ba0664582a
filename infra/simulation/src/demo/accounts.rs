//! The stand-ins' sign-ins. They are kept, so that a partner is still there after a restart.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result};
use parlor_tools::client::Client;
use serde_json::json;

use crate::views::Session;

/// Half of a token's life. It is counted by the calendar, which goes on while a laptop sleeps.
const REFRESH_AFTER: Duration = Duration::from_mins(30);

/// How every stand-in's name ends.
pub(super) const MARK: &str = " (stand-in)";

pub(super) struct Accounts {
    anonymous: Client,
    file: PathBuf,
    /// By role.
    refresh_tokens: RefCell<BTreeMap<String, String>>,
    signed_in: RefCell<BTreeMap<String, (StandIn, SystemTime)>>,
    /// Keeps two first appearances in one role from making two guests.
    signing_in: tokio::sync::Mutex<()>,
}

#[derive(Clone)]
pub(super) struct StandIn {
    pub uid: String,
    pub client: Client,
}

impl Accounts {
    pub(super) fn open(url: &str, data: &Path) -> Result<Self> {
        let file = data.join("stand-ins.json");
        let refresh_tokens = match fs::read(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(BTreeMap::new()),
            text => text.and_then(|text| Ok(serde_json::from_slice(&text)?)),
        };
        let advice = || format!("cannot read {}. Delete it to get new stand-ins", file.display());
        Ok(Self {
            anonymous: Client::new(url)?.retrying(),
            refresh_tokens: RefCell::new(refresh_tokens.with_context(advice)?),
            file,
            signed_in: RefCell::default(),
            signing_in: tokio::sync::Mutex::default(),
        })
    }

    /// Every role that has been played.
    pub(super) fn roles(&self) -> Vec<String> {
        self.refresh_tokens.borrow().keys().cloned().collect()
    }

    /// Whoever plays `role`, with a token that is good for half an hour at least.
    pub(super) async fn for_role(&self, role: &str, name: &str) -> Result<StandIn> {
        let _turn = self.signing_in.lock().await;
        if let Some((stand_in, since)) = self.signed_in.borrow().get(role)
            && since.elapsed().is_ok_and(|age| age < REFRESH_AFTER)
        {
            return Ok(stand_in.clone());
        }
        let session = self.sign_in(role, name).await?;
        let stand_in =
            StandIn { client: self.anonymous.with_token(&session.token), uid: session.uid };
        self.signed_in.borrow_mut().insert(role.to_owned(), (stand_in.clone(), SystemTime::now()));
        Ok(stand_in)
    }

    async fn sign_in(&self, role: &str, name: &str) -> Result<Session> {
        let kept = self.refresh_tokens.borrow().get(role).cloned();
        if let Some(token) = kept {
            let reply =
                self.anonymous.post("/api/auth/refresh", json!({"refreshToken": token})).await;
            if reply.status != 401 {
                return reply.read();
            }
        }
        let guest = json!({"displayName": format!("{name}{MARK}")});
        let session: Session = self.anonymous.post("/api/auth/guest", guest).await.read()?;
        self.refresh_tokens.borrow_mut().insert(role.to_owned(), session.refresh_token.clone());
        let draft = self.file.with_extension("new");
        fs::write(&draft, serde_json::to_vec_pretty(&self.refresh_tokens)?)?;
        fs::rename(draft, &self.file)?;
        Ok(session)
    }
}
