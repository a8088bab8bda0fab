//! Calling another program over gRPC.

use std::{
    env,
    error::Error,
    fs, iter,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, ensure};
use futures::TryFutureExt;
use hyper_util::rt::TokioIo;
use tonic::{
    Code, Request, Status,
    metadata::AsciiMetadataValue,
    service::Interceptor,
    transport::{Certificate, Channel, ClientTlsConfig, Endpoint},
};

use super::{Address, Remote, proof, socket::shorten_socket_path};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);

/// The way to a server; `connect` or `connect_lazy` makes a channel of it.
/// TLS trusts only `ca_file` if there is one, and otherwise the system's authorities.
pub fn endpoint(remote: &Remote, ca_file: Option<&Path>) -> anyhow::Result<Endpoint> {
    match &remote.address {
        Address::Unix(path) => {
            build_endpoint(&Address::Unix(shorten_socket_path(path)).into(), None)
        }
        Address::Tcp { .. } => build_endpoint(remote, ca_file),
    }
}

fn build_endpoint(remote: &Remote, ca_file: Option<&Path>) -> anyhow::Result<Endpoint> {
    let endpoint = Endpoint::from_shared(remote.to_string())?.connect_timeout(CONNECT_TIMEOUT);
    if !remote.tls {
        return Ok(endpoint);
    }
    let tls = ClientTlsConfig::new().timeout(CONNECT_TIMEOUT);
    let tls = match ca_file {
        Some(path) => tls.ca_certificate(Certificate::from_pem(
            fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
        )),
        None => tls.with_native_roots(),
    };
    endpoint.tls_config(tls).context("cannot set up TLS; --ca-file takes PEM certificates")
}

/// Why a call failed, in the words of the server or else of the deepest cause.
pub fn explain(status: &Status) -> String {
    let causes = iter::successors(status.source(), |&cause| cause.source());
    causes.last().map_or_else(|| status.message().into(), ToString::to_string)
}

/// Whether the control plane rejected the token, in the call or in the connection's challenge.
pub(crate) fn is_token_rejected(status: &Status) -> bool {
    let mut causes = iter::successors(status.source(), |&cause| cause.source());
    matches!(status.code(), Code::Unauthenticated | Code::PermissionDenied)
        || causes.any(|cause| cause.is::<proof::UnknownTokenError>())
}

/// How a client proves itself to the control plane, and how it knows the control plane.
#[derive(Clone, Default, clap::Args)]
pub struct Credentials {
    /// A file that holds the token, in place of SIDEGATE_TOKEN
    #[arg(long, env = "SIDEGATE_TOKEN_FILE", value_name = "FILE", global = true)]
    pub token_file: Option<PathBuf>,
    /// Trust only these PEM certificates for an https control plane
    #[arg(long, env = "SIDEGATE_CA_FILE", value_name = "FILE", global = true)]
    pub ca_file: Option<PathBuf>,
    /// Send the token in clear text to an unauthenticated server, as inside a service mesh
    #[arg(long, env = "SIDEGATE_INSECURE_PLAINTEXT", value_parser = clap::builder::BoolishValueParser::new(), global = true)]
    pub insecure_plaintext: bool,
    /// Has no flag, since a command line is public.
    #[arg(skip = env::var("SIDEGATE_TOKEN").ok())]
    pub token: Option<String>,
}

impl Credentials {
    /// The token as it is now: a file may be rotated, so read it for each connection.
    pub fn token(&self) -> anyhow::Result<Option<String>> {
        let text = match &self.token_file {
            Some(path) => fs::read_to_string(path)
                .with_context(|| format!("cannot read the token file {}", path.display()))?,
            None => self.token.clone().unwrap_or_default(),
        };
        let token = text.trim_start_matches('\u{feff}').trim();
        ensure!(
            token.bytes().all(|byte| byte.is_ascii_graphic()),
            "a token is one word of ASCII, and this one is not"
        );
        Ok(Some(token.to_owned()).filter(|token| !token.is_empty()))
    }

    /// Presents [`token`](Self::token) on each gRPC call.
    pub fn bearer(&self) -> anyhow::Result<Bearer> {
        Bearer::new(&self.token()?.context(
            "there is no token: set SIDEGATE_TOKEN or pass --token-file (`sidegate tokens create` makes one)",
        )?)
    }

    /// Refuses a server to which the token would travel unprotected.
    pub fn check_route(&self, remote: &Remote) -> anyhow::Result<()> {
        ensure!(
            remote.tls || remote.address.is_local() || self.insecure_plaintext,
            "the token would reach {remote} in clear text: use https, or pass --insecure-plaintext if the network is encrypted"
        );
        Ok(())
    }

    /// Whether `remote` is a loopback port that neither TLS nor a trusted network authenticates.
    pub(crate) fn is_unauthenticated_port(&self, remote: &Remote) -> bool {
        let is_tcp = matches!(remote.address, Address::Tcp { .. });
        is_tcp && remote.address.is_local() && !remote.tls && !self.insecure_plaintext
    }

    /// A lazy channel to a control plane. Each of its connections authenticates the server.
    pub(crate) fn open_channel(
        &self,
        remote: &Remote,
        configure: impl FnOnce(Endpoint) -> Endpoint,
    ) -> anyhow::Result<Channel> {
        self.check_route(remote)?;
        let endpoint = configure(build_endpoint(remote, self.ca_file.as_deref())?);
        if !self.is_unauthenticated_port(remote) {
            return Ok(endpoint.connect_lazy());
        }
        let (credentials, address) = (self.clone(), remote.address.clone());
        Ok(endpoint.connect_with_connector_lazy(tower::service_fn(move |_| {
            let (token, address) = (credentials.token(), address.clone());
            let connection = async move {
                // A control plane stores no digest of a service-account token.
                let token = token?.filter(|token| token.starts_with(proof::TOKEN_PREFIX));
                proof::connect(&address, token.as_deref()).await.map(TokioIo::new)
            };
            // This conversion keeps the error's type, for `is_token_rejected`.
            connection.map_err(anyhow::Error::reallocate_into_boxed_dyn_error_without_backtrace)
        })))
    }
}

/// Adds `authorization: Bearer TOKEN`. Give it to a client's `with_interceptor`.
#[derive(Clone)]
pub struct Bearer(AsciiMetadataValue);

impl Bearer {
    pub fn new(token: &str) -> anyhow::Result<Self> {
        let mut value = AsciiMetadataValue::try_from(format!("Bearer {token}"))?;
        value.set_sensitive(true);
        Ok(Self(value))
    }
}

impl Interceptor for Bearer {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        request.metadata_mut().insert("authorization", self.0.clone());
        Ok(request)
    }
}
