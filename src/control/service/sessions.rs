//! Dashboard sessions, and the one-time codes that start one. Each stands for a stored token, so it
//! has that token's rights and ends with it. Neither is a token, so neither opens REST or gRPC.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Service;
use crate::{
    control::{
        error::{Error, Result},
        identity::{self, Principal, Role},
        store::sessions,
    },
    limits,
};

/// The two halves of a session's secret. Neither is of any use alone.
pub struct Session {
    pub cookie: String,
    pub key: String,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct SignInCode {
    /// Signs one browser in, at `/ui/sign-in#CODE`.
    pub code: String,
    #[schema(value_type = String, format = DateTime)]
    pub expires_at: Timestamp,
}

impl Service {
    pub async fn create_sign_in_code(&self, who: &Principal) -> Result<SignInCode> {
        let code = random_half();
        let expires_at = self.stand_for(who, &code_hash(&code), limits::SIGN_IN_LINK_AGE).await?;
        Ok(SignInCode { code, expires_at })
    }

    pub async fn spend_sign_in_code(&self, code: &str) -> Result<Principal> {
        let token =
            self.while_connected(sessions::take(&self.store.fleet.pool, &code_hash(code))).await?;
        let spent = "this link has been used or has expired; `sidegate dashboard` prints a new one";
        self.holder_of(token.ok_or_else(|| Error::unauthenticated(spent))?).await
    }

    pub async fn sign_in(&self, who: &Principal) -> Result<Session> {
        let session = Session { cookie: random_half(), key: random_half() };
        self.stand_for(who, &session.hash(), limits::DASHBOARD_SESSION_AGE).await?;
        Ok(session)
    }

    /// As [`authenticate`](Self::authenticate), for a session.
    pub async fn signed_in(&self, session: &Session) -> Result<Principal> {
        let token =
            self.while_connected(sessions::find(&self.store.fleet.pool, &session.hash())).await?;
        self.holder_of(token.ok_or_else(Session::ended)?).await
    }

    pub async fn sign_out(&self, session: &Session) -> Result<()> {
        self.while_connected(sessions::take(&self.store.fleet.pool, &session.hash()))
            .await
            .map(drop)
    }

    async fn stand_for(
        &self,
        who: &Principal,
        hash: &str,
        age: SignedDuration,
    ) -> Result<Timestamp> {
        who.require(Role::Viewer)?;
        let Some(token_hash) = &who.token_hash else {
            return Err(Error::forbidden("the dashboard takes only tokens that Sidegate issued"));
        };
        let expires_at = Timestamp::now() + age;
        self.while_connected(sessions::insert(
            &self.store.fleet.pool,
            hash,
            token_hash,
            expires_at,
        ))
        .await?;
        Ok(expires_at)
    }
}

impl Session {
    pub fn ended() -> Error {
        Error::unauthenticated("the session has ended; sign in again")
    }

    fn hash(&self) -> String {
        identity::hash(&format!("session {} {}", self.cookie, self.key))
    }
}

fn code_hash(code: &str) -> String {
    identity::hash(&format!("code {code}"))
}

fn random_half() -> String {
    hex::encode(rand::random::<[u8; 20]>())
}
