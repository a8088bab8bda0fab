//! etcd and an API server on loopback, with the namespaces `sidegate` and `agents`.

use std::{
    fs::{self, File},
    process::{Child, Command, Stdio},
};

use reqwest::Client;
use serde_json::{Value, json};
use sidegate::runtime::install_crypto;

use crate::harness::{Home, Ran, eventually, free_port};

pub const DEPLOY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/deploy");

pub struct Cluster {
    pub port: u16,
    etcd_port: u16,
    api_server: Option<Daemon>,
    _etcd: Daemon,
    pub home: Home,
}

struct Daemon(Child);

impl Drop for Daemon {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A program from the `PATH` that knows of no other cluster. `line` is split at white space.
fn command(home: &Home, line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words).env_clear().current_dir(home.path()).stdin(Stdio::null());
    command.env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", home.path());
    command.env("KUBECONFIG", home.path().join("kubeconfig"));
    command
}

fn daemon(home: &Home, log: &str, line: &str) -> Daemon {
    Daemon(
        command(home, line)
            .stderr(File::create(home.path().join(log)).unwrap())
            .spawn()
            .expect(line),
    )
}

/// The body of a successful GET. Like the kubelet, it checks no certificate.
pub async fn probe(url: &str) -> Option<String> {
    install_crypto();
    let client = Client::builder().no_proxy().tls_danger_accept_invalid_certs(true).build();
    client.unwrap().get(url).send().await.ok()?.error_for_status().ok()?.text().await.ok()
}

impl Cluster {
    pub async fn start() -> Self {
        let (home, port, etcd_port) = (Home::new(), free_port(), free_port());
        let [clients, peers] =
            [etcd_port, free_port()].map(|port| format!("http://127.0.0.1:{port}"));
        let etcd = format!(
            "etcd --data-dir etcd --listen-client-urls {clients} --advertise-client-urls {clients}
             --listen-peer-urls {peers} --initial-advertise-peer-urls {peers} --initial-cluster default={peers}"
        );
        let _etcd = daemon(&home, "etcd.log", &etcd);
        let admin = uuid::Uuid::new_v4();
        home.write("tokens.csv", format!("{admin},admin,1,system:masters\n"));
        let server = format!("https://127.0.0.1:{port}");
        let config = json!({
            "clusters": [{"name": "test", "cluster": {"server": server, "certificate-authority": "apiserver.crt"}}],
            "users": [{"name": "admin", "user": {"token": admin}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "admin"}}],
            "current-context": "test",
        });
        home.write("kubeconfig", config.to_string());
        std::os::unix::fs::symlink(DEPLOY, home.path().join("deploy")).unwrap();

        let mut cluster = Self { port, etcd_port, api_server: None, _etcd, home };
        cluster.run("openssl genrsa -out accounts.key 2048");
        cluster.start_api_server().await;
        for name in ["sidegate", "agents"] {
            let labels = json!({
                "pod-security.kubernetes.io/enforce": "restricted",
                "pod-security.kubernetes.io/warn": "restricted",
            });
            let metadata = json!({"name": name, "labels": labels});
            cluster.create(&json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}));
        }
        cluster
    }

    pub async fn start_api_server(&mut self) {
        let Self { port, etcd_port, .. } = self;
        let line = format!(
            "kube-apiserver --etcd-servers http://127.0.0.1:{etcd_port} --cert-dir . --secure-port {port}
             --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --endpoint-reconciler-type none
             --service-cluster-ip-range 10.0.0.0/24 --authorization-mode RBAC --token-auth-file tokens.csv
             --service-account-issuer https://kubernetes.default.svc
             --service-account-key-file accounts.key --service-account-signing-key-file accounts.key"
        );
        self.api_server = Some(daemon(&self.home, "apiserver.log", &line));
        let ready = format!("https://127.0.0.1:{}/readyz", self.port);
        eventually("the API server", async || probe(&ready).await.is_some()).await;
    }

    pub fn kill_api_server(&mut self) {
        self.api_server = None;
    }

    pub fn attempt(&self, line: &str) -> Ran {
        command(&self.home, line).output().expect(line).into()
    }

    /// The output of a command that must succeed.
    pub fn run(&self, line: &str) -> String {
        let ran = self.attempt(line);
        assert_eq!(ran.code, 0, "{line}: {ran:?}");
        ran.stdout
    }

    pub fn get(&self, namespace: &str, object: &str) -> Value {
        serde_json::from_str(&self.run(&format!("kubectl -n {namespace} get {object} -o json")))
            .unwrap()
    }

    /// Gives the object as the API server has completed it.
    pub fn create(&self, object: &Value) -> Value {
        self.home.write("object.json", object.to_string());
        let created = self.run("kubectl create --warnings-as-errors -o json -f object.json");
        serde_json::from_str(&created).unwrap()
    }

    /// Installs or upgrades the chart.
    pub fn install(&self, values: Value) {
        self.home.write("values.json", values.to_string());
        let ran = self.attempt(
            "helm upgrade --install sidegate deploy/helm/sidegate -n sidegate -f values.json",
        );
        assert!(ran.code == 0 && !ran.stderr.contains("would violate"), "{ran:?}");
    }

    /// Makes a pod of a Deployment, as its controller would.
    pub fn schedule(&self, namespace: &str, deployment: &str) -> Value {
        let template =
            &self.get(namespace, &format!("deployment/{deployment}"))["spec"]["template"];
        let labels = &template["metadata"]["labels"];
        let metadata = json!({"generateName": format!("{deployment}-"), "namespace": namespace, "labels": labels});
        self.create(&json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": template["spec"]}))
    }

    pub fn token(&self, namespace: &str, account: &str, options: &str) -> String {
        self.run(&format!("kubectl -n {namespace} create token {account} {options}"))
    }

    pub fn authority(&self) -> Vec<u8> {
        fs::read(self.home.path().join("apiserver.crt")).unwrap()
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let log =
                fs::read_to_string(self.home.path().join("apiserver.log")).unwrap_or_default();
            eprintln!("--- the end of the API server's log");
            log.lines()
                .skip(log.lines().count().saturating_sub(10))
                .for_each(|line| eprintln!("{line}"));
        }
    }
}
