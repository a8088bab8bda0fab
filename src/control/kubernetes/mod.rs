//! Workload identity: a sidecar signs in with its pod's service-account token, which the API server
//! reviews. Reviews are kept for a while, and outlast an outage of the API server.

mod api;

use std::{fmt, path::PathBuf, sync::Arc, time::Duration};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use hashlink::LruCache;
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use prometheus_client::{metrics::counter::Counter, registry::Registry};
use serde::Deserialize;
use tokio::{
    sync::watch,
    time::{Instant, timeout},
};
use url::Url;

use self::api::Api;
use super::identity;
use crate::{journal::parse_duration, limits};

/// How long a caller waits for a review. A sidecar gives up after four seconds.
const PATIENCE: Duration = Duration::from_secs(2);
/// How soon a token that was not accepted is reviewed again.
const RETRY: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, Default, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Kubernetes")]
pub struct Options {
    /// Let sidecars sign in with service-account tokens that were issued for this audience
    #[arg(long, env = "SIDEGATE_KUBERNETES_AUDIENCE", value_name = "AUDIENCE", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub kubernetes_audience: Option<String>,
    /// The API server that reviews them [default: that of this pod's cluster]
    #[arg(
        long,
        env = "SIDEGATE_KUBERNETES_API",
        value_name = "URL",
        requires = "kubernetes_audience"
    )]
    pub kubernetes_api: Option<Url>,
    /// The folder with the control plane's own `token` and the API server's `ca.crt`
    #[arg(
        long,
        env = "SIDEGATE_KUBERNETES_CREDENTIALS",
        value_name = "DIR",
        default_value = "/var/run/secrets/kubernetes.io/serviceaccount"
    )]
    pub kubernetes_credentials: PathBuf,
    /// How long a review is relied on, and so how long a deleted account or pod keeps its access
    #[arg(long, env = "SIDEGATE_KUBERNETES_REVIEW_INTERVAL", value_name = "TIME", default_value = "2m", value_parser = parse_duration)]
    pub kubernetes_review_interval: SignedDuration,
}

/// A token that has the form of a service account's. Nothing in it is true until it is reviewed.
#[derive(Clone, PartialEq)]
pub struct AccountToken {
    secret: Arc<str>,
    hash: String,
    expires_at: Option<Timestamp>,
}

impl AccountToken {
    /// `None` if it is no JSON Web Token.
    pub fn read(secret: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Claims {
            exp: Option<i64>,
        }

        let [_, claims, _] = secret.splitn(4, '.').collect::<Vec<_>>()[..] else { return None };
        let claims: Claims =
            serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(claims).ok()?).ok()?;
        let expires_at = claims.exp.and_then(|second| Timestamp::from_second(second).ok());
        Some(Self { secret: secret.into(), hash: identity::hash(secret), expires_at })
    }

    pub fn has_expired(&self) -> bool {
        self.expires_at.is_some_and(|at| at <= Timestamp::now())
    }
}

impl fmt::Debug for AccountToken {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("AccountToken").finish_non_exhaustive()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Finding {
    /// It is the token of this account, as `NAMESPACE:NAME`.
    Account(String),
    Refused(String),
    /// The API server has not said, for this reason.
    Unknown(String),
}

struct Review {
    finding: Finding,
    /// When to ask again. `None` while the API server is being asked.
    due: Option<Instant>,
}

pub struct Reviewer {
    api: Arc<Api>,
    interval: Duration,
    /// By the token's hash. All who bring one token share one review.
    reviews: Mutex<LruCache<String, watch::Sender<Review>>>,
    asked: Counter,
    unanswered: Counter,
}

impl Reviewer {
    /// `None` unless the options name an audience.
    pub fn new(options: &Options, metrics: &mut Registry) -> anyhow::Result<Option<Self>> {
        let Some(audience) = &options.kubernetes_audience else { return Ok(None) };
        let (asked, unanswered) = (Counter::default(), Counter::default());
        for (name, help, counter) in [
            ("token_reviews", "Service-account tokens sent for review", &asked),
            ("token_review_failures", "Reviews that the API server did not give", &unanswered),
        ] {
            metrics.register(format!("sidegate_control_{name}"), help, counter.clone());
        }
        Ok(Some(Self {
            api: Api::new(options, audience)?.into(),
            interval: options.kubernetes_review_interval.unsigned_abs(),
            reviews: LruCache::new(limits::REMEMBERED_REVIEWS).into(),
            asked,
            unanswered,
        }))
    }

    /// Waits for a review that is due. If that is slow, it gives what was found before.
    pub async fn review(&self, token: &AccountToken) -> Finding {
        let mut review = self.renew(token);
        timeout(PATIENCE, review.wait_for(|review| review.due.is_some())).await.ok();
        review.borrow().finding.clone()
    }

    /// What was found last. A review that is due runs meanwhile.
    pub fn last_finding(&self, token: &AccountToken) -> Finding {
        self.renew(token).borrow().finding.clone()
    }

    fn renew(&self, token: &AccountToken) -> watch::Receiver<Review> {
        let now = Instant::now();
        let review = {
            let mut reviews = self.reviews.lock();
            reviews.get(&token.hash).cloned().unwrap_or_else(|| {
                let finding = Finding::Unknown("it has not answered yet".into());
                let review = watch::Sender::new(Review { finding, due: Some(now) });
                reviews.insert(token.hash.clone(), review.clone());
                review
            })
        };
        if review.send_if_modified(|review| review.due.take_if(|due| *due <= now).is_some()) {
            self.asked.inc();
            let (api, unanswered, interval) =
                (self.api.clone(), self.unanswered.clone(), self.interval);
            let (token, review) = (token.clone(), review.clone());
            // On its own, so that a caller who gives up leaves the answer for the next.
            tokio::spawn(async move {
                let finding = api.review(&token.secret).await;
                unanswered.inc_by(matches!(finding, Finding::Unknown(_)).into());
                review.send_modify(|review| review.conclude(finding, interval));
            });
        }
        review.subscribe()
    }
}

impl Review {
    fn conclude(&mut self, finding: Finding, interval: Duration) {
        let lasts = match finding {
            Finding::Account(_) => interval,
            Finding::Refused(_) | Finding::Unknown(_) => interval.min(RETRY),
        };
        // A crowd that signed in together must not be reviewed together for good.
        self.due = Some(Instant::now() + lasts.mul_f64(rand::random_range(0.75..=1.0)));
        let is_news =
            matches!(self.finding, Finding::Unknown(_)) || !matches!(finding, Finding::Unknown(_));
        if is_news {
            self.finding = finding;
        }
    }
}
