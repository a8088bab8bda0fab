//! The server's side of TLS. A renewed certificate is served without a restart.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, ensure};
use arc_swap::ArcSwap;
use rustls::{
    ServerConfig,
    crypto::CryptoProvider,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_rustls::{Accept, TlsAcceptor};

use super::{Address, Drain, FileWatch};

/// How a server that takes tokens protects them.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct TlsFiles {
    /// Serve TLS with this PEM certificate chain, reloaded when it changes
    #[arg(long, env = "SIDEGATE_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    pub tls_cert: Option<PathBuf>,
    /// The PEM private key of --tls-cert
    #[arg(long, env = "SIDEGATE_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    pub tls_key: Option<PathBuf>,
    /// Take tokens in clear text from other machines, as behind a proxy or inside a service mesh
    #[arg(long, env = "SIDEGATE_INSECURE_PLAINTEXT", value_parser = clap::builder::BoolishValueParser::new())]
    pub insecure_plaintext: bool,
}

impl TlsFiles {
    /// The TLS to serve at `address`. Fails if tokens would cross a network in clear text unasked.
    pub fn load(&self, address: &Address, drain: &Drain) -> anyhow::Result<Option<Tls>> {
        let Some((cert, key)) = self.tls_cert.clone().zip(self.tls_key.clone()) else {
            ensure!(
                address.is_local() || self.insecure_plaintext,
                "tokens would reach {address} in clear text: pass --tls-cert and --tls-key, or --insecure-plaintext if the network is encrypted"
            );
            return Ok(None);
        };
        let mut watch = FileWatch::new(&[cert.clone(), key.clone()]);
        let tls = Tls(Arc::new(ArcSwap::from_pointee(read(&cert, &key)?)));
        let current = tls.0.clone();
        drain.spawn_until_drain(async move {
            loop {
                let (cert, key) = (cert.clone(), key.clone());
                match watch.reload(move || read(&cert, &key)).await {
                    Ok(config) => {
                        current.store(Arc::new(config));
                        tracing::info!("reloaded the TLS certificate");
                    }
                    Err(error) => {
                        tracing::error!(
                            error = format!("{error:#}"),
                            "kept the last TLS certificate"
                        );
                    }
                }
            }
        });
        Ok(Some(tls))
    }
}

#[derive(Clone)]
pub struct Tls(Arc<ArcSwap<ServerConfig>>);

impl Tls {
    pub(super) fn accept<S: AsyncRead + AsyncWrite + Unpin>(&self, stream: S) -> Accept<S> {
        TlsAcceptor::from(self.0.load_full()).accept(stream)
    }
}

/// Chooses the process's cryptography. Call it before building a `reqwest` client.
pub fn install_crypto() {
    // It fails only if it has been done already.
    crypto().install_default().ok();
}

#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but tonic and sqlx use it too"
)]
fn crypto() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

fn read(cert: &Path, key: &Path) -> anyhow::Result<ServerConfig> {
    let chain = CertificateDer::pem_file_iter(cert)
        .and_then(Iterator::collect)
        .with_context(|| format!("cannot read PEM certificates from {}", cert.display()))?;
    let secret = PrivateKeyDer::from_pem_file(key)
        .with_context(|| format!("cannot read a PEM private key from {}", key.display()))?;
    let mut config = ServerConfig::builder_with_provider(crypto().into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, secret)
        .with_context(|| format!("{} and {} are no pair", cert.display(), key.display()))?;
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    Ok(config)
}
