//! Calls the control plane's REST API, for every command that operates it.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, anyhow, ensure};
use bytes::Bytes;
use http::header::HOST;
use hyper_util::rt::TokioIo;
use memchr::memrchr;
use reqwest::{
    Body, Certificate, Method, RequestBuilder, Response, StatusCode, header::ETAG, redirect,
};
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use tokio::{
    runtime::{Builder, Runtime},
    time::timeout,
};
use url::Url;

use super::progress::{self, Progress};
use crate::{
    control::{self, rest::Problem, store::Store},
    limits,
    runtime::{
        Address, Credentials, Remote, files, install_crypto,
        proof::{self, UnknownTokenError},
    },
};

const WAITING: &str = "Waiting for the control plane";
const READ_TIMEOUT: Duration = Duration::from_secs(limits::WAIT_SECONDS + 60);
const START_ADVICE: &str =
    "start it with `sidegate serve` or `sidegate control`, or name another with --control";
const TOKEN_ADVICE: &str = "set SIDEGATE_TOKEN or pass --token-file";

/// Where the control plane is, and the token for it.
#[derive(Clone, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Control plane")]
pub struct Options {
    /// Its URL [default: the one that uses the data folder, or http://127.0.0.1:7420]
    #[arg(long, env = "SIDEGATE_CONTROL", value_name = "URL", global = true)]
    pub control: Option<Remote>,
    /// Its data folder, where admin.key is found if no token is given
    #[arg(long, env = "SIDEGATE_DATA", value_name = "DIR", global = true)]
    pub data: Option<PathBuf>,
    #[command(flatten)]
    pub credentials: Credentials,
}

impl Options {
    /// The folder of `--data`, if no control plane is named or has used it.
    pub fn foreign_data(&self) -> Option<&Path> {
        let marks = [control::ADMIN_KEY, control::URL_FILE, Store::FILE];
        let is_foreign = |folder: &&Path| !marks.iter().any(|file| folder.join(file).exists());
        self.data.as_deref().filter(|_| self.control.is_none()).filter(is_foreign)
    }

    fn in_data(&self, file: &str) -> Option<PathBuf> {
        Some(self.data.clone().or_else(|| files::default_data_dir().ok())?.join(file))
    }

    fn remote(&self) -> anyhow::Result<Remote> {
        let noted = || fs::read_to_string(self.in_data(control::URL_FILE)?).ok()?.parse().ok();
        let default = || control::DEFAULT_ADDRESS.parse().map_err(anyhow::Error::msg);
        self.control.clone().or_else(noted).map_or_else(default, Ok)
    }

    /// The token, and where it came from. The admin's own is used unasked only toward this machine.
    fn token(&self, remote: &Remote) -> anyhow::Result<(String, String)> {
        let find = |credentials: &Credentials, variable: &str| {
            let file = credentials.token_file.as_ref().map(|file| file.display().to_string());
            anyhow::Ok(credentials.token()?.map(|token| (token, file.unwrap_or(variable.into()))))
        };
        if let Some(found) = find(&self.credentials, "SIDEGATE_TOKEN")? {
            return Ok(found);
        }
        ensure!(remote.address.is_local(), "there is no token for {remote}: {TOKEN_ADVICE}");
        let token = std::env::var("SIDEGATE_ADMIN_TOKEN").ok().filter(|token| !token.is_empty());
        let token_file = self.in_data(control::ADMIN_KEY).filter(|_| token.is_none());
        let admin = Credentials { token, token_file, ..Credentials::default() };
        let found = find(&admin, "SIDEGATE_ADMIN_TOKEN").and_then(|it| it.context("it is empty"));
        found.map_err(|why| {
            anyhow!(
                "there is no token ({why:#}): start `sidegate serve`, give its folder with --data, or {TOKEN_ADVICE}"
            )
        })
    }
}

/// Its calls block. A refusal is an error that holds the [`Problem`].
pub struct Client {
    pub remote: Remote,
    http: reqwest::Client,
    base: Url,
    token: String,
    token_source: String,
    /// Whether each connection starts with a [challenge](proof).
    verifies_server: bool,
    runtime: Runtime,
}

/// Holds the description of the token's source.
#[derive(Debug, thiserror::Error)]
#[error("{UnknownTokenError}{0}")]
struct TokenError(String);

/// A successful answer.
pub struct Answer {
    pub etag: Option<String>,
    body: Bytes,
}

impl Answer {
    pub fn json<T: DeserializeOwned>(&self) -> anyhow::Result<T> {
        serde_json::from_slice(&self.body).context("the control plane's answer cannot be read")
    }

    pub fn text(&self) -> anyhow::Result<&str> {
        Ok(str::from_utf8(&self.body)?)
    }
}

impl Client {
    pub fn new(options: &Options) -> anyhow::Result<Self> {
        let remote = options.remote()?;
        options.credentials.check_route(&remote)?;
        let (token, token_source) = options.token(&remote)?;
        // Exempt is only a token of unknown kind, where the user chose both it and the address.
        let is_explicit = options.control.is_some() && options.credentials.token()?.is_some();
        let verifies_server = options.credentials.is_unauthenticated_port(&remote)
            && (token.starts_with(proof::TOKEN_PREFIX) || !is_explicit);
        install_crypto();
        let mut http = reqwest::Client::builder()
            .redirect(redirect::Policy::none())
            .connect_timeout(Duration::from_secs(5));
        if remote.address.is_local() {
            http = http.no_proxy();
        }
        if let Some(path) = &options.credentials.ca_file {
            let pem = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            http = http.tls_certs_only(Certificate::from_pem_bundle(&pem)?);
        } else if !remote.tls {
            // Reading the system's certificates takes longer than the call.
            http = http.tls_certs_only([]);
        }
        let base = match &remote.address {
            Address::Unix(path) => {
                http = http.unix_socket(path.clone());
                "http://localhost".parse()?
            }
            Address::Tcp { .. } => remote.to_string().parse()?,
        };
        let runtime = Builder::new_current_thread().enable_all().build()?;
        Ok(Self {
            remote,
            http: http.build()?,
            base,
            token,
            token_source,
            verifies_server,
            runtime,
        })
    }

    /// A request to the path with these segments, each of which is escaped. Add a query, a header or a
    /// body to it, and [`send`](Self::send) it.
    pub fn request(&self, method: Method, path: &[&str]) -> anyhow::Result<RequestBuilder> {
        // A URL has no way to spell these.
        let odd = path.iter().find(|segment| matches!(segment.trim(), "" | "." | ".."));
        ensure!(odd.is_none(), "{:?} cannot be a name", odd.unwrap_or(&""));
        let mut url = self.base.clone();
        url.path_segments_mut().map_err(|()| anyhow!("{} is no base URL", self.base))?.extend(path);
        Ok(self.http.request(method, url).bearer_auth(&self.token))
    }

    pub fn get(&self, path: &[&str]) -> anyhow::Result<RequestBuilder> {
        self.request(Method::GET, path)
    }

    pub fn json<T: DeserializeOwned>(&self, request: RequestBuilder) -> anyhow::Result<T> {
        self.send(request)?.json()
    }

    pub fn send(&self, request: RequestBuilder) -> anyhow::Result<Answer> {
        progress::during(WAITING, || self.send_quietly(request))
    }

    pub fn send_quietly(&self, request: RequestBuilder) -> anyhow::Result<Answer> {
        let response = self.begin(request)?;
        let etag = response.headers().get(ETAG).and_then(|tag| tag.to_str().ok()).map(String::from);
        Ok(Answer { etag, body: self.wait(response.bytes())? })
    }

    /// Hands over an answer as it comes, some whole lines at a time.
    pub fn lines(
        &self,
        request: RequestBuilder,
        mut take: impl FnMut(&str) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut response = progress::during(WAITING, || self.begin(request))?;
        let mut unread = Vec::new();
        while let Some(chunk) = self.wait(response.chunk())? {
            let (lines, rest) = chunk.split_at(memrchr(b'\n', &chunk).map_or(0, |at| at + 1));
            if !lines.is_empty() {
                unread.extend_from_slice(lines);
                take(str::from_utf8(&unread)?)?;
                unread.clear();
            }
            unread.extend_from_slice(rest);
        }
        ensure!(unread.is_empty(), "the control plane's answer ends in the middle of a line");
        Ok(())
    }

    /// A successful response, with its body still to be read.
    fn begin(&self, request: RequestBuilder) -> anyhow::Result<Response> {
        let response = match self.verifies_server {
            true => self.send_verified(request)?,
            false => self.wait(async { request.send().await })?,
        };
        let (status, is_empty) = (response.status(), response.content_length() == Some(0));
        // A gRPC server may answer any request with an empty success.
        if status.is_success() && (!is_empty || status == StatusCode::NO_CONTENT) {
            return Ok(response);
        }
        let body = self.wait(response.bytes())?;
        Err(match serde_json::from_slice::<Problem>(&body) {
            Ok(mut problem) => {
                if status == StatusCode::UNAUTHORIZED {
                    problem.detail += &self.describe_token_source();
                }
                problem.into()
            }
            Err(_) => anyhow!(
                "what answers at {} is no control plane ({status}): name the right one with --control",
                self.remote
            ),
        })
    }

    /// Sends `request` on a connection whose server has proved its identity, which reqwest cannot adopt.
    fn send_verified(&self, request: RequestBuilder) -> anyhow::Result<Response> {
        let connection =
            self.runtime.block_on(proof::connect(&self.remote.address, Some(&self.token)));
        let stream = connection.map_err(|error| match error.is::<UnknownTokenError>() {
            true => TokenError(self.describe_token_source()).into(),
            false => self.describe_failure(&error, START_ADVICE),
        })?;
        let request = request.header(HOST, self.remote.address.to_string()).build()?;
        let mut request = http::Request::<Body>::try_from(request)?;
        *request.uri_mut() =
            request.uri().path_and_query().cloned().context("the URL has no path")?.into();
        self.wait(async {
            let (mut sender, connection) =
                hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
            tokio::spawn(connection);
            sender.send_request(request).await.map(|response| response.map(Body::wrap).into())
        })
    }

    fn describe_token_source(&self) -> String {
        format!("; it came from {}, and `sidegate tokens create` makes another", self.token_source)
    }

    fn wait<T, E: Into<anyhow::Error>>(
        &self,
        step: impl Future<Output = Result<T, E>>,
    ) -> anyhow::Result<T> {
        let result =
            self.runtime.block_on(async { timeout(READ_TIMEOUT, step).await?.map_err(Into::into) });
        result.map_err(|error: anyhow::Error| {
            let advice = match error.downcast_ref().is_some_and(reqwest::Error::is_connect) {
                true => START_ADVICE,
                false => "if this was a write, `sidegate history` shows whether it took effect",
            };
            self.describe_failure(&error, advice)
        })
    }

    fn describe_failure(&self, error: &anyhow::Error, advice: &str) -> anyhow::Error {
        anyhow!(
            "no answer from the control plane at {} ({}): {advice}",
            self.remote,
            error.root_cause()
        )
    }

    /// Reads up to `most` entries in pages of `size`. `take` gives a page's length and the next cursor.
    pub fn pages<Page: DeserializeOwned>(
        &self,
        request: RequestBuilder,
        most: usize,
        size: usize,
        mut take: impl FnMut(Page) -> anyhow::Result<(usize, Option<String>)>,
    ) -> anyhow::Result<()> {
        let (progress, mut read, mut cursor) = (Progress::start("Reading entries"), 0, None);
        while read < most {
            let page = request.try_clone().context("a listing has no body")?;
            let page = page.query(&[("limit", size.min(most - read))]).query(&[("cursor", cursor)]);
            let page = self.send_quietly(page)?.json()?;
            let (length, Some(next)) = progress.aside(|| take(page))? else { break };
            (read, cursor) = (read + length, Some(next));
            progress.count(read);
        }
        Ok(())
    }

    /// Every entry under `key` of a listing, up to `most`.
    pub fn list<T: DeserializeOwned>(
        &self,
        request: RequestBuilder,
        key: &str,
        most: Option<usize>,
    ) -> anyhow::Result<Vec<T>> {
        let mut entries = Vec::new();
        let take = |page: HashMap<String, Box<RawValue>>| {
            let field = |key: &str| page.get(key).map_or("null", |json| json.get());
            let found: Vec<T> = serde_json::from_str(field(key))?;
            let length = found.len();
            entries.extend(found);
            Ok((length, serde_json::from_str(field("next_cursor"))?))
        };
        self.pages(request, most.unwrap_or(usize::MAX), limits::PAGE_ENTRIES, take)?;
        Ok(entries)
    }
}

/// Whether asking again later could go better.
pub fn is_passing(error: &anyhow::Error) -> bool {
    error.downcast_ref::<Problem>().is_none_or(|problem| problem.status >= 500)
        && !error.is::<TokenError>()
}
