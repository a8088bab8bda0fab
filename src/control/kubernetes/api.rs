//! The one call that the control plane makes to Kubernetes: `TokenReview`.

use std::{
    env, fs,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use anyhow::{Context, ensure};
use reqwest::{Certificate, Client, redirect};
use serde::Deserialize;
use serde_json::json;
use tokio::{sync::Semaphore, time::timeout};
use url::Url;

use super::{Finding, Options};
use crate::{
    limits,
    runtime::{Credentials, install_crypto},
    text,
};

/// A reconnecting fleet must not swamp the API server.
const AT_ONCE: usize = 32;
/// For a review, with its wait for a turn.
const DEADLINE: Duration = Duration::from_secs(10);

/// What an authenticator's error contains if the token itself is at fault.
const REJECTION_PHRASES: [&str; 14] = [
    "invalid",
    "not valid",
    "expired",
    "in the future",
    "not found",
    "deleted",
    "revoked",
    "does not match",
    "audience",
    "signature",
    "cryptographic",
    "could not be validated",
    "unknown token",
    "unauthorized",
];

pub struct Api {
    client: Client,
    url: Url,
    audience: String,
    own: Credentials,
    turns: Semaphore,
    is_failing: AtomicBool,
}

#[derive(Deserialize)]
struct TokenReview {
    status: Status,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    authenticated: bool,
    user: User,
    audiences: Vec<String>,
    error: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct User {
    username: String,
}

impl Api {
    pub fn new(options: &Options, audience: &str) -> anyhow::Result<Self> {
        let mut url = options.kubernetes_api.clone().map_or_else(own_cluster, Ok)?;
        ensure!(url.scheme() == "https", "--kubernetes-api takes an https URL");
        let base = url.path().trim_end_matches('/');
        url.set_path(&format!("{base}/apis/authentication.k8s.io/v1/tokenreviews"));

        let folder = &options.kubernetes_credentials;
        let authorities = fs::read(folder.join("ca.crt")).with_context(|| {
            format!("cannot read ca.crt in {}; see --kubernetes-credentials", folder.display())
        })?;
        let own = Credentials { token_file: Some(folder.join("token")), ..Credentials::default() };
        own.token()?;
        install_crypto();
        // On HTTP/1 a connection that has gone silent ends with its request.
        let client = Client::builder()
            .http1_only()
            .no_proxy()
            .redirect(redirect::Policy::none())
            .tls_certs_only(Certificate::from_pem_bundle(&authorities)?)
            .build()?;
        let (turns, is_failing) = (Semaphore::new(AT_ONCE), AtomicBool::new(false));
        Ok(Self { client, url, audience: audience.into(), own, turns, is_failing })
    }

    pub async fn review(&self, token: &str) -> Finding {
        let answer = timeout(DEADLINE, self.ask(token)).await.context("no answer came").flatten();
        let was_failing = self.is_failing.swap(answer.is_err(), Ordering::Relaxed);
        match answer {
            Ok(status) => {
                if was_failing {
                    tracing::info!("Kubernetes reviews tokens again");
                }
                status.finding(&self.audience)
            }
            Err(error) => {
                if !was_failing {
                    let error = format!("{error:#}");
                    tracing::error!(error, "Kubernetes reviews no tokens, so new pods must wait");
                }
                Finding::Unknown("the control plane's log says why".into())
            }
        }
    }

    async fn ask(&self, token: &str) -> anyhow::Result<Status> {
        let _turn = self.turns.acquire().await?;
        // The control plane's own token rotates too.
        let own = self.own.token()?.context("the control plane's own token is empty")?;
        let review = json!({
            "apiVersion": "authentication.k8s.io/v1",
            "kind": "TokenReview",
            "spec": {"token": token, "audiences": [self.audience]},
        });
        let response =
            self.client.post(self.url.clone()).bearer_auth(own).json(&review).send().await?;
        // A 401 or 403 speaks of the control plane's own account, and not of the token under review.
        let status = response.status();
        ensure!(
            !matches!(status.as_u16(), 401 | 403),
            "{status}: the control plane's account needs a valid token, and the right to create tokenreviews"
        );
        let status = response.error_for_status()?.json::<TokenReview>().await?.status;
        ensure!(
            !status.is_inconclusive(),
            "the API server could not check a token: {}",
            text::cut(&status.error, limits::NAME_BYTES)
        );
        Ok(status)
    }
}

impl Status {
    /// `error` reports both a rejected token and a failed check, such as a timeout of etcd.
    fn is_inconclusive(&self) -> bool {
        // The API server puts this before the errors of its authenticators, whatever they are.
        let error = self.error.to_lowercase().replace("invalid bearer token", "");
        !self.authenticated
            && error.contains(char::is_alphabetic)
            && !REJECTION_PHRASES.iter().any(|phrase| error.contains(phrase))
    }

    fn finding(&self, audience: &str) -> Finding {
        if !self.authenticated {
            let why = Some(&*self.error).filter(|why| !why.is_empty()).unwrap_or("it is not valid");
            return Finding::Refused(text::cut(why, limits::NAME_BYTES).into());
        }
        // An authenticator that knows nothing of audiences accepts a token that was meant for others.
        if !self.audiences.iter().any(|given| given == audience) {
            return Finding::Refused(format!("it is not for the audience {audience:?}"));
        }
        match self.user.username.strip_prefix("system:serviceaccount:") {
            Some(account) => Finding::Account(account.into()),
            None => Finding::Refused("it is not a service account's".into()),
        }
    }
}

fn own_cluster() -> anyhow::Result<Url> {
    let advice = "this is no pod, so name the API server with --kubernetes-api";
    let host = env::var("KUBERNETES_SERVICE_HOST").context(advice)?;
    let port = env::var("KUBERNETES_SERVICE_PORT").context(advice)?;
    let host = if host.contains(':') { format!("[{host}]") } else { host };
    Ok(format!("https://{host}:{port}").parse()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failed_check_is_distinguished_from_rejected_token() {
        for (error, is_inconclusive) in [
            ("", false),
            ("invalid bearer token", false),
            ("[invalid bearer token, service account token has been invalidated]", false),
            (r#"[invalid bearer token, serviceaccounts "etcd-timeout" not found]"#, false),
            ("[invalid bearer token, service account UID (1) does not match claim (2)]", false),
            ("[invalid bearer token, go-jose/go-jose: error in cryptographic primitive]", false),
            ("[invalid bearer token, etcdserver: request timed out]", true),
            ("[invalid bearer token, context deadline exceeded]", true),
            ("dial tcp 127.0.0.1:6443: connect: connection refused", true),
        ] {
            let status = Status { error: error.into(), ..Status::default() };
            assert_eq!(status.is_inconclusive(), is_inconclusive, "{error}");
        }
    }

    #[test]
    fn only_an_authenticated_service_account_with_our_audience_is_accepted() {
        let account = "system:serviceaccount:agents:billing";
        let finding = |authenticated: bool, username: &str, audiences: &[&str]| {
            let status = json!({
                "authenticated": authenticated, "user": {"username": username}, "audiences": audiences,
            });
            Status::deserialize(status).unwrap().finding("sidegate")
        };
        let accepted = finding(true, account, &["other", "sidegate"]);
        assert_eq!(accepted, Finding::Account("agents:billing".into()));
        for refused in [
            finding(false, account, &["sidegate"]),
            finding(true, account, &[]),
            finding(true, account, &["sidegate-staging"]),
            finding(true, "agents:billing", &["sidegate"]),
        ] {
            assert!(matches!(refused, Finding::Refused(_)), "{refused:?}");
        }
    }
}
