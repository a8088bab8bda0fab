//! Tells a chat or paging tool of new approvals and quarantines, signed as Standard Webhooks are.
//!
//! A notice is stored in the write that it reports, so none is lost to a crash or an outage.

use std::{
    fs,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use anyhow::{Context, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use http::{StatusCode, header::RETRY_AFTER};
use jiff::{Timestamp, fmt::rfc2822::DateTimeParser};
use serde::Serialize;
use sha2::Sha256;
use sqlx::AnyPool;
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};
use url::Url;

use super::{
    approval::{Approval, Options},
    service::Quarantined,
    store::notices::{self, Due},
};
use crate::{engine::MaskingRules, runtime::install_crypto, text::Quoted};

const PATIENCE: Duration = Duration::from_secs(10);
/// With delays that double from a second up to an hour, these span about a day.
const ATTEMPTS: i64 = 35;
const MAX_RETRY_AFTER: Duration = Duration::from_hours(24);

#[derive(Serialize)]
pub struct Notice<T> {
    r#type: &'static str,
    timestamp: Timestamp,
    /// A line for people, under the key that chat tools show.
    text: String,
    data: T,
}

impl Notice<Approval> {
    pub fn of_approval(approval: &Approval, masking: &MaskingRules) -> Self {
        let data = approval.clone().into_public(masking);
        let text =
            format!("Agent {} waits on approval {}. {}", Quoted(&data.agent), data.id, data.reason);
        Self { r#type: "approval.created", timestamp: data.created_at, text: inert(&text), data }
    }
}

impl<'a> Notice<&'a Quarantined> {
    pub fn of_quarantine(data: &'a Quarantined) -> Self {
        let text = format!(
            "Agent {} is quarantined by {}: {}",
            Quoted(&data.agent),
            Quoted(&data.by),
            Quoted(&data.reason)
        );
        Self { r#type: "agent.quarantined", timestamp: data.at, text: inert(&text), data }
    }
}

/// Keeps an agent's text from becoming a mention or a link in a chat tool.
fn inert(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('@', "＠")
        .replace("](", "] (")
}

pub struct Webhook {
    url: Url,
    signer: Hmac<Sha256>,
    http: reqwest::Client,
    /// False once the endpoint has responded with 410.
    is_enabled: AtomicBool,
}

impl Webhook {
    pub fn new(options: &Options) -> anyhow::Result<Option<Self>> {
        let Some(url) = options.webhook_url.clone() else { return Ok(None) };
        ensure!(
            matches!(url.scheme(), "http" | "https"),
            "--webhook-url must be an http or https URL"
        );
        let secret = match &options.webhook_secret_file {
            Some(path) => fs::read_to_string(path)
                .with_context(|| format!("cannot read {}", path.display()))?,
            None => std::env::var("SIDEGATE_WEBHOOK_SECRET").unwrap_or_default(),
        };
        let key = match secret.trim().strip_prefix("whsec_") {
            Some(encoded) => BASE64_STANDARD
                .decode(encoded)
                .context("a webhook secret that starts with whsec_ goes on in base64")?,
            None => secret.trim().into(),
        };
        ensure!(
            !key.is_empty(),
            "the webhook is signed: set SIDEGATE_WEBHOOK_SECRET or pass --webhook-secret-file"
        );
        install_crypto();
        let mut http = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .timeout(PATIENCE);
        if url.scheme() == "http" {
            // A small image may have no certificates to read.
            http = http.tls_certs_only([]);
        }
        let (signer, is_enabled) = (Hmac::new_from_slice(&key)?, AtomicBool::new(true));
        Ok(Some(Self { url, signer, http: http.build()?, is_enabled }))
    }

    pub(crate) fn is_enabled(&self) -> bool {
        self.is_enabled.load(Ordering::Relaxed)
    }

    /// Delivers notices for as long as the replica runs. `signals` changes when there is a new one.
    pub async fn deliver(&self, sql: &AnyPool, mut signals: watch::Receiver<u64>) {
        while self.is_enabled() {
            signals.mark_unchanged();
            let rest = self.deliver_due(sql).await.unwrap_or_else(|error| {
                tracing::debug!(%error, "cannot read the webhook's queue");
                Duration::from_secs(1)
            });
            timeout(rest, signals.changed()).await.ok();
        }
        std::future::pending().await
    }

    /// Returns how long there is until the next is due.
    async fn deliver_due(&self, sql: &AnyPool) -> sqlx::Result<Duration> {
        let now = Timestamp::now();
        match notices::next_due(sql).await? {
            None => return Ok(Duration::from_secs(60)),
            Some(due) if due > now => return Ok(due.duration_since(now).unsigned_abs()),
            Some(_) => {}
        }
        let claimed = notices::claim(sql, now, now + PATIENCE * 2).await?;
        let attempts = claimed.iter().map(|notice| self.attempt(sql, notice));
        // Retry-After applies to the endpoint, so it also delays every other notice.
        let retry_after = futures::future::try_join_all(attempts).await?.into_iter().max();
        sleep(retry_after.unwrap_or_default()).await;
        Ok(Duration::ZERO)
    }

    /// Returns the response's Retry-After, or zero.
    async fn attempt(&self, sql: &AnyPool, notice: &Due) -> sqlx::Result<Duration> {
        let Due { id, attempts, .. } = notice;
        let (error, retry_after) = match self.post(notice).await {
            Ok(response) if response.status().is_success() => {
                return notices::remove(sql, id).await.map(|()| Duration::ZERO);
            }
            Ok(response) if response.status() == StatusCode::GONE => {
                if self.is_enabled.swap(false, Ordering::Relaxed) {
                    tracing::error!(
                        "the webhook responded with 410 Gone, so it is disabled; restart the \
                         control plane with a working --webhook-url"
                    );
                }
                return notices::remove(sql, id).await.map(|()| Duration::ZERO);
            }
            Ok(response) => {
                let retry_after = parse_retry_after(&response).unwrap_or_default();
                (format!("it answered {}", response.status()), retry_after.min(MAX_RETRY_AFTER))
            }
            Err(error) => (format!("{error:#}"), Duration::ZERO),
        };
        if *attempts < ATTEMPTS {
            tracing::warn!(id, attempts, error, "the webhook failed, and will be tried again");
            let backoff = Duration::from_secs((1 << (attempts - 1)).min(3600));
            notices::postpone(sql, id, Timestamp::now() + backoff.max(retry_after)).await?;
        } else {
            tracing::error!(id, attempts, error, "gave up on telling the webhook");
            notices::remove(sql, id).await?;
        }
        Ok(retry_after)
    }

    async fn post(&self, Due { id, json, .. }: &Due) -> anyhow::Result<reqwest::Response> {
        let now = Timestamp::now().as_second();
        let signature =
            self.signer.clone().chain_update(format!("{id}.{now}.{json}")).finalize().into_bytes();
        let request = (self.http.post(self.url.clone()))
            .header("content-type", "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", now)
            .header("webhook-signature", format!("v1,{}", BASE64_STANDARD.encode(signature)));
        // A chat tool's URL is its secret, so it stays out of the log.
        Ok(request.body(json.clone()).send().await.map_err(reqwest::Error::without_url)?)
    }
}

/// The header holds seconds or an HTTP date.
fn parse_retry_after(response: &reqwest::Response) -> Option<Duration> {
    let value = response.headers().get(RETRY_AFTER)?.to_str().ok()?.trim();
    value.parse().map(Duration::from_secs).ok().or_else(|| {
        let retry_at = DateTimeParser::new().parse_timestamp(value).ok()?;
        retry_at.duration_since(Timestamp::now()).try_into().ok()
    })
}
