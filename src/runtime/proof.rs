//! Authenticates a control plane on plain TCP, before a token is sent to it.
//!
//! Any local process can bind a loopback port while its server is down. So the client opens each
//! connection with a challenge that only a holder of the token's SHA-256 digest can answer:
//!
//! ```text
//! client: MAGIC, the first 16 hex digits of the digest, a nonce of 32 bytes
//! server: MAGIC, HMAC-SHA-256(hex digest, nonce), or 32 zero bytes for an unknown token
//! ```
//!
//! HTTP follows on the same connection.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use anyhow::{Context, ensure};
use futures::future::BoxFuture;
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpStream, lookup_host},
    time::timeout,
};

use super::Address;

/// The prefix of every token that a control plane issues.
pub(crate) const TOKEN_PREFIX: &str = "sg_";

/// No HTTP request starts with its first byte.
const MAGIC: &[u8; 16] = b"\0sidegate-proof1";
const DIGEST_PREFIX_LENGTH: usize = 16;
const UNKNOWN_TOKEN: [u8; 32] = [0; 32];
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(3);

/// Finds the stored token digest that starts with a prefix.
pub(crate) type DigestLookup =
    Arc<dyn Fn(String) -> BoxFuture<'static, anyhow::Result<Option<String>>> + Send + Sync>;

#[derive(Debug, thiserror::Error)]
#[error("this control plane does not know the token")]
pub(crate) struct UnknownTokenError;

#[derive(Debug, thiserror::Error)]
#[error(
    "the server is no control plane that knows the token, so the token was not sent; for an HTTP proxy or a control plane before 0.5, pass --insecure-plaintext"
)]
pub(crate) struct UnverifiedServerError;

/// The hex digest under which a token is stored. Tokens are long and random, so a fast hash is enough.
pub(crate) fn hash_token(token: &str) -> String {
    hex::encode(Sha256::digest(token))
}

/// Connects to `address`. With a `token`, fails unless the server proves that it stores its digest.
pub(crate) async fn connect(address: &Address, token: Option<&str>) -> anyhow::Result<TcpStream> {
    let mut candidates: Vec<_> = lookup_host(address.to_string()).await?.collect();
    // A server on `localhost` binds IPv4, which leaves the IPv6 port free for a relay.
    candidates.sort_by_key(SocketAddr::is_ipv6);
    let mut stream = TcpStream::connect(&candidates[..]).await?;
    stream.set_nodelay(true)?;
    if let Some(token) = token {
        let verification = timeout(RESPONSE_TIMEOUT, verify_server(&mut stream, token));
        verification.await.ok().context("it does not answer")??;
    }
    Ok(stream)
}

async fn verify_server(stream: &mut TcpStream, token: &str) -> anyhow::Result<()> {
    let (digest, nonce) = (hash_token(token), rand::random::<[u8; 32]>());
    let challenge = [MAGIC, &digest.as_bytes()[..DIGEST_PREFIX_LENGTH], &nonce].concat();
    stream.write_all(&challenge).await?;
    let (mut magic, mut tag) = ([0; MAGIC.len()], [0; 32]);
    stream.read_exact(&mut magic).await.ok().context("it closed the connection")?;
    ensure!(magic == *MAGIC, UnverifiedServerError);
    stream.read_exact(&mut tag).await?;
    ensure!(tag != UNKNOWN_TOKEN, UnknownTokenError);
    Ok(compute_mac(&digest, &nonce)?.verify_slice(&tag).map_err(|_| UnverifiedServerError)?)
}

/// Answers the challenge if the connection starts with one, and otherwise consumes nothing.
pub(super) async fn answer_challenge(
    stream: &mut TcpStream,
    find_digest: &DigestLookup,
) -> anyhow::Result<()> {
    let mut first_byte = [0];
    if stream.peek(&mut first_byte).await? == 0 || first_byte[0] != MAGIC[0] {
        return Ok(());
    }
    let (mut magic, mut prefix, mut nonce) = ([0; MAGIC.len()], [0; DIGEST_PREFIX_LENGTH], [0; 32]);
    for field in [&mut magic[..], &mut prefix, &mut nonce] {
        stream.read_exact(field).await?;
    }
    ensure!(magic == *MAGIC, "the connection starts with neither HTTP nor a challenge");
    let tag = match find_digest(str::from_utf8(&prefix)?.into()).await? {
        Some(digest) => compute_mac(&digest, &nonce)?.finalize().into_bytes().into(),
        None => UNKNOWN_TOKEN,
    };
    Ok(stream.write_all(&[&MAGIC[..], &tag].concat()).await?)
}

fn compute_mac(digest: &str, nonce: &[u8]) -> anyhow::Result<Hmac<Sha256>> {
    Ok(Hmac::new_from_slice(digest.as_bytes())?.chain_update(nonce))
}
