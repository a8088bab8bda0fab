//! The policy stream under TLS.

use sidegate::proto::Verdict;

use crate::harness::{Control, Home, Process, Sidecar};

/// Writes a new pair for the control plane, and returns the certificate.
fn renew(home: &Home) -> String {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    home.write("tls.key", made.signing_key.serialize_pem());
    home.write("tls.crt", made.cert.pem());
    made.cert.pem()
}

async fn trusting(certificate: &str, url: &str) -> Sidecar {
    let home = Home::new();
    home.write("ca.crt", certificate);
    home.write("token", Control::ADMIN_TOKEN);
    Sidecar::spawn(home, &["--control", url, "--token-file", "token", "--ca-file", "ca.crt"]).await
}

#[tokio::test]
async fn a_sidecar_follows_only_a_certificate_that_it_trusts_and_both_ends_take_a_renewal() {
    let home = Home::new();
    let first = renew(&home);
    let args =
        ["control", "--listen", "127.0.0.1:0", "--tls-cert", "tls.crt", "--tls-key", "tls.key"];
    let mut control =
        Process::spawn(home, &args, &[("SIDEGATE_ADMIN_TOKEN", Control::ADMIN_TOKEN)]);
    let url = format!("https://{}", control.listening("control", "--listen").await);
    trusting(&first, &url).await.comes_to(Verdict::Allow, "bot", "a").await;

    let second = renew(&control.home);
    control.logs("reloaded the TLS certificate").await;
    let outdated = trusting(&first, &url).await;
    outdated.process.logs("certificate").await;
    assert!(!outdated.ops.is_ready().await);
    outdated.process.home.write("ca.crt", &second);
    outdated.comes_to(Verdict::Allow, "bot", "a").await;

    control.home.write("tls.crt", "half a certif");
    control.logs("kept the last TLS certificate").await;
    trusting(&second, &url).await.comes_to(Verdict::Allow, "bot", "a").await;
}
