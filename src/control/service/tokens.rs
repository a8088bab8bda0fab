//! Issuing, checking and revoking tokens.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Service;
use crate::{
    control::{
        catalog::Catalog,
        error::{Error, Result},
        identity::{self, Agents, Principal, Role, Token},
        kubernetes::AccountToken,
        store::random_id,
    },
    journal::parse_duration,
    policy::Name,
};

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewToken {
    pub role: Role,
    /// Stands in the history and the journal. Unless set: the role and the start of the id.
    #[schema(value_type = Option<String>)]
    pub name: Option<Name>,
    /// Names and star patterns. Unless set: the agents of the token that asks.
    #[schema(value_type = Option<Vec<String>>)]
    pub agents: Option<Vec<Name>>,
    /// Unless this or `expires_in` is set, it expires with the token that asks.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub expires_at: Option<Timestamp>,
    /// A duration such as `90m` or `30d`.
    pub expires_in: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct IssuedToken {
    /// The secret. It is shown this once.
    pub token: String,
    #[serde(flatten)]
    pub details: Token,
}

impl NewToken {
    fn expiry(&self, now: Timestamp) -> Result<Option<Timestamp>> {
        let after = |text| {
            let span = parse_duration(text).map_err(Error::invalid)?;
            now.checked_add(span).map_err(|_| Error::invalid("expires_in is too long"))
        };
        let expiry = match (self.expires_at, &self.expires_in) {
            (Some(_), Some(_)) => {
                return Err(Error::invalid("set expires_at or expires_in, not both"));
            }
            (at, span) => at.or(span.as_deref().map(after).transpose()?),
        };
        if expiry.is_some_and(|at| at <= now) {
            return Err(Error::invalid("the token would have expired already"));
        }
        Ok(expiry)
    }
}

impl Service {
    /// Finds who holds `secret`. Every kind of credential is told apart here, and nowhere else.
    ///
    /// It asks the database, so a token that any replica has just issued or revoked is seen.
    pub async fn authenticate(&self, secret: &str) -> Result<Principal> {
        let catalog = self.catch_up().await?;
        let hash = identity::hash(secret);
        if let Some(token) = catalog.tokens.get(&hash) {
            return self.check_token(token, hash).await;
        }
        if let Some(token) = AccountToken::read(secret) {
            return self.authenticate_workload(token).await;
        }
        let local = self.local_tokens.lock().get(&hash).cloned();
        local.ok_or_else(unknown)
    }

    /// As [`authenticate`](Self::authenticate), for a caller who can do nothing but write. It spares
    /// a query, since [`begin`](Self::begin) checks the token against the database anyway.
    pub async fn authenticate_writer(&self, secret: &str) -> Result<Principal> {
        let hash = identity::hash(secret);
        let known = self.catalog().tokens.get(&hash).and_then(|token| holder(token, hash).ok());
        match known {
            Some(who) => Ok(who),
            None => self.authenticate(secret).await,
        }
    }

    /// As [`authenticate`](Self::authenticate), for the hash of a stored token.
    pub(super) async fn holder_of(&self, hash: String) -> Result<Principal> {
        let catalog = self.catch_up().await?;
        self.check_token(catalog.tokens.get(&hash).ok_or_else(unknown)?, hash).await
    }

    /// An expiry is stored before it is reported, so that setting the clock back cannot undo it.
    async fn check_token(&self, token: &Token, hash: String) -> Result<Principal> {
        let principal = holder(token, hash);
        if token.has_unrecorded_expiry(Timestamp::now())
            && let Err(error) = self.record_token_expiries().await
        {
            tracing::warn!(%error, id = token.id, "cannot record the expiry of a token");
        }
        principal
    }

    pub(super) async fn record_token_expiries(&self) -> Result<()> {
        let now = Timestamp::now();
        if !self.catalog().tokens.values().any(|token| token.has_unrecorded_expiry(now)) {
            return Ok(());
        }
        let mut write = self.begin(&Principal::local("sidegate", Role::Admin)).await?;
        let catalog = write.before().clone();
        for (hash, token) in catalog.tokens.iter() {
            if token.has_unrecorded_expiry(now) {
                write.save_token(hash.clone(), Token { expired: true, ..token.clone() }).await?;
            }
        }
        write.commit("expire tokens").await.map(drop)
    }

    /// As [`authenticate`](Self::authenticate), for a gRPC call that needs the sidecar role.
    pub async fn authenticate_sidecar(
        &self,
        metadata: &tonic::metadata::MetadataMap,
    ) -> Result<Principal> {
        let header = metadata.get("authorization").map(|value| value.as_bytes());
        let who = self.authenticate(identity::bearer(header)?).await?;
        who.require(Role::Sidecar)?;
        Ok(who)
    }

    /// Fails if the token of a caller who is still connected has since been revoked or has expired.
    pub fn recheck(&self, who: &Principal) -> Result<()> {
        if let Some(workload) = &who.workload {
            return self.recheck_workload(workload, &who.agents);
        }
        self.recheck_token(who)
    }

    pub(super) fn recheck_token(&self, who: &Principal) -> Result<()> {
        let Some(hash) = &who.token_hash else { return Ok(()) };
        self.catalog.load().tokens.get(hash).ok_or_else(unknown)?.check()
    }

    /// A token that is stored nowhere, and works on this replica until the process ends.
    pub fn local_token(&self, who: Principal) -> String {
        let secret = identity::new_secret();
        self.local_tokens.lock().insert(identity::hash(&secret), who);
        secret
    }

    pub async fn create_token(&self, who: &Principal, new: NewToken) -> Result<IssuedToken> {
        who.require(Role::Admin)?;
        let now = Timestamp::now();
        let expires_at = new.expiry(now)?.or(who.expires_at);
        if let Some(own) = who.expires_at.filter(|&own| expires_at > Some(own)) {
            return Err(Error::forbidden(format!(
                "a token cannot outlive the one that issues it, which expires at {own:.0}"
            )));
        }
        let agents = new.agents.map_or_else(|| who.agents.clone(), Agents::new);
        if agents.names().is_empty() {
            return Err(Error::invalid("`agents` is empty; name some, or leave it out for all"));
        }
        agents.names().iter().try_for_each(|agent| who.require_for(Role::Admin, agent))?;

        let (id, role, secret) = (random_id(), new.role, identity::new_secret());
        let name = new.name.map_or_else(|| format!("{role}-{}", &id[..8]), String::from);
        let (created_by, created_at) = (who.name.clone(), now);
        let details = Token {
            id,
            name,
            role,
            agents,
            created_by,
            created_at,
            expires_at,
            revoked_at: None,
            expired: false,
        };
        let mut write = self.begin(who).await?;
        write.save_token(identity::hash(&secret), details.clone()).await?;
        write.commit("issue a token").await?;
        tracing::info!(id = details.id, name = details.name, %role, by = who.name, "issued a token");
        Ok(IssuedToken { token: secret, details })
    }

    /// The tokens that are no wider than the caller's, oldest first.
    pub fn tokens(&self, who: &Principal) -> Result<Vec<Token>> {
        who.require(Role::Admin)?;
        let catalog = self.catalog();
        let mut tokens: Vec<_> = within(who, &catalog).map(|(_, token)| token.clone()).collect();
        tokens.sort_by_key(|token| token.created_at);
        Ok(tokens)
    }

    pub async fn revoke_token(&self, who: &Principal, id: &str) -> Result<Token> {
        who.require(Role::Admin)?;
        let mut write = self.begin(who).await?;
        let catalog = write.before().clone();
        let Some((hash, token)) = within(who, &catalog).find(|(_, token)| token.id == id) else {
            return Err(Error::not_found("token_not_found", format!("no token has the id {id:?}")));
        };
        let revoked =
            Token { revoked_at: token.revoked_at.or(Some(Timestamp::now())), ..token.clone() };
        write.save_token(hash.clone(), revoked.clone()).await?;
        write.commit("revoke a token").await?;
        tracing::info!(id, name = revoked.name, by = who.name, "revoked a token");
        Ok(revoked)
    }

    /// Makes sure that somebody can administer the store. `given` becomes an admin token unless the
    /// store has seen it. Without one, and if no admin is left, `save` must keep a new secret safe.
    pub async fn ensure_admin(
        &self,
        given: Option<&str>,
        save: impl FnOnce(&str) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let who = Principal::local("start-up", Role::Admin);
        let mut write = self.begin(&who).await?;
        let tokens = &write.before().tokens;
        let rules_all = |token: &Token| {
            token.role == Role::Admin && token.agents.is_all() && token.check().is_ok()
        };
        let secret = match given {
            Some(secret) if !tokens.contains_key(&identity::hash(secret)) => secret.into(),
            None if !tokens.values().any(rules_all) => {
                let secret = identity::new_secret();
                save(&secret)?;
                secret
            }
            _ => return Ok(()),
        };
        let token = Token {
            id: random_id(),
            name: "admin".into(),
            role: Role::Admin,
            agents: Agents::all(),
            created_by: who.name,
            created_at: Timestamp::now(),
            expires_at: None,
            revoked_at: None,
            expired: false,
        };
        write.save_token(identity::hash(&secret), token).await?;
        write.commit("issue a token").await?;
        Ok(())
    }
}

fn holder(token: &Token, hash: String) -> Result<Principal> {
    token.check()?;
    let Token { name, role, agents, expires_at, .. } = token.clone();
    Ok(Principal { name, role, agents, expires_at, token_hash: Some(hash), workload: None })
}

fn within<'a>(
    who: &Principal,
    catalog: &'a Catalog,
) -> impl Iterator<Item = (&'a String, &'a Token)> {
    catalog.tokens.iter().filter(|(_, token)| who.agents.covers_all(&token.agents))
}

fn unknown() -> Error {
    Error::unauthenticated("this control plane does not know the token")
}
