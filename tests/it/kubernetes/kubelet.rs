//! Runs a pod's Sidegate container as a process, with its own arguments, variables and volumes.
//!
//! Only what a container runtime would provide is changed: paths move into a folder, and each
//! listener moves to a free port on loopback.

use std::{collections::HashMap, fs, os::unix::fs::symlink};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;
use sidegate::proto::Verdict;

use super::cluster::{self, Cluster};
use crate::harness::{Home, Process, Ran, eventually, free_port};

const OWN_ACCOUNT: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

pub struct Container {
    pub process: Process,
    pub pod: Value,
    spec: Value,
    /// From the ports in the manifest to the real ones.
    ports: HashMap<u64, u16>,
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

impl Container {
    /// Returns once its startup probe has passed. A sidecar is led to `control`.
    pub async fn start(cluster: &Cluster, pod: Value, control: Option<&Self>) -> Self {
        let container = Self::spawn(cluster, pod, control);
        container.passes("startupProbe").await;
        container
    }

    pub fn spawn(cluster: &Cluster, pod: Value, control: Option<&Self>) -> Self {
        let containers =
            each(&pod["spec"]["initContainers"]).chain(each(&pod["spec"]["containers"]));
        let spec = containers.into_iter().find(|it| text(&it["image"]).starts_with("sidegate:"));
        let (spec, home) = (spec.unwrap().clone(), Home::new());
        mount(cluster, &pod, &spec, &home);

        let mut ports = HashMap::new();
        let mut localise = |word: &str| match word.split_once("listen=") {
            Some((flag, address)) => {
                let (written, port) = (address.rsplit(':').next().unwrap(), free_port());
                ports.insert(written.parse().unwrap(), port);
                format!("{flag}listen=127.0.0.1:{port}")
            }
            None => word.strip_prefix('/').unwrap_or(word).replace("=/", "="),
        };
        let args: Vec<_> = each(&spec["args"]).map(|arg| localise(text(arg))).collect();
        let mut env = vec![
            ("KUBERNETES_SERVICE_HOST", "127.0.0.1".into()),
            ("KUBERNETES_SERVICE_PORT", cluster.port.to_string()),
            ("SIDEGATE_KUBERNETES_CREDENTIALS", localise(OWN_ACCOUNT)),
        ];
        for variable in each(&spec["env"]) {
            let mut value = localise(&value_of(cluster, &pod, variable));
            if let Some(control) = control {
                value = value.replace(&control.service(cluster), &control.address(7420));
            }
            env.push((text(&variable["name"]), value));
        }
        let args: Vec<_> = args.iter().map(String::as_str).collect();
        let env: Vec<_> = env.iter().map(|(name, value)| (*name, value.as_str())).collect();
        Self { process: Process::spawn(home, &args, &env), pod, spec, ports }
    }

    /// Brings its volumes up to date, with new tokens.
    pub fn refresh(&self, cluster: &Cluster) {
        mount(cluster, &self.pod, &self.spec, &self.process.home);
    }

    pub fn address(&self, port: u64) -> String {
        format!("127.0.0.1:{}", self.ports[&port])
    }

    /// Where the cluster's DNS would find this control plane.
    pub fn service(&self, cluster: &Cluster) -> String {
        let service = cluster.get("sidegate", "service/sidegate");
        let mut selector = service["spec"]["selector"].as_object().unwrap().iter();
        assert!(selector.all(|(label, value)| self.pod["metadata"]["labels"][label] == *value));
        let port = &service["spec"]["ports"][0];
        assert_eq!(self.port(&port["targetPort"]), 7420);
        format!("sidegate.sidegate.svc:{}", port["port"])
    }

    fn port(&self, port: &Value) -> u64 {
        let named = each(&self.spec["ports"]).find(|named| named["name"] == *port);
        named.map_or(port, |named| &named["containerPort"]).as_u64().unwrap()
    }

    /// The body of a successful GET where a probe goes.
    async fn get(&self, probe: &str, path: Option<&str>) -> Option<String> {
        let probe = &self.spec[probe]["httpGet"];
        let (scheme, address) = (text(&probe["scheme"]), self.address(self.port(&probe["port"])));
        let url = format!("{scheme}://{address}{}", path.unwrap_or(text(&probe["path"])));
        cluster::probe(&url).await
    }

    pub async fn probe(&self, probe: &str) -> bool {
        self.get(probe, None).await.is_some()
    }

    pub async fn passes(&self, probe: &str) {
        eventually(probe, async || self.probe(probe).await).await;
    }

    pub async fn metrics(&self) -> String {
        self.get("livenessProbe", Some("/metrics")).await.unwrap()
    }

    /// As `kubectl exec`, with `input` on standard input.
    pub fn exec(&self, line: &str, input: &str) -> Ran {
        let home = &self.process.home;
        let mut command = home.command(&line.split(' ').collect::<Vec<_>>());
        command.envs(self.process.env.iter().cloned());
        command.stdin(fs::File::open(home.write("input", input)).unwrap());
        command.output().unwrap().into()
    }

    /// Runs a command against this control plane, as its admin.
    pub fn operate(&self, line: &str) -> Ran {
        let route = match self.process.home.path().join("etc/sidegate/tls").exists() {
            true => format!("https://{} --ca-file etc/sidegate/tls/ca.crt", self.address(7420)),
            false => self.address(7420),
        };
        let ran = self.exec(&format!("{line} --control {route}"), "");
        assert_eq!(ran.code, 0, "{line}: {ran:?}");
        ran
    }

    pub fn apply(&self, policy: &str) {
        self.process.home.write("policy.yaml", policy);
        self.operate("apply policy.yaml --force");
    }

    /// Asks this sidecar, as the agent beside it would.
    pub fn verdict(&self, tool: &str) -> Verdict {
        let ran = self.process.home.run(&["check", tool, "--sidecar", &self.address(7411)]);
        match ran.code {
            0 => Verdict::Allow,
            3 => Verdict::Ask,
            4 => Verdict::Deny,
            _ => panic!("{ran:?}"),
        }
    }

    pub async fn comes_to(&self, verdict: Verdict, tool: &str) {
        eventually(&format!("{verdict:?} on {tool}"), async || self.verdict(tool) == verdict).await;
    }
}

fn value_of(cluster: &Cluster, pod: &Value, variable: &Value) -> String {
    let (secret, field) =
        (&variable["valueFrom"]["secretKeyRef"], &variable["valueFrom"]["fieldRef"]);
    if secret.is_object() {
        data(cluster, pod, "secret", &secret["name"]).remove(text(&secret["key"])).unwrap()
    } else if field.is_object() {
        let path = text(&field["fieldPath"]).strip_prefix("metadata.").unwrap();
        let steps = path.trim_end_matches("']").split("['");
        text(steps.fold(&pod["metadata"], |value, step| &value[step])).into()
    } else {
        text(&variable["value"]).into()
    }
}

/// What a Secret or a ConfigMap holds.
fn data(cluster: &Cluster, pod: &Value, kind: &str, name: &Value) -> HashMap<String, String> {
    // No controller manager runs to publish this one.
    if name == "kube-root-ca.crt" {
        return [("ca.crt".into(), String::from_utf8(cluster.authority()).unwrap())].into();
    }
    let object =
        cluster.get(text(&pod["metadata"]["namespace"]), &format!("{kind}/{}", text(name)));
    let decode = |value: &Value| match kind {
        "secret" => String::from_utf8(BASE64_STANDARD.decode(text(value)).unwrap()).unwrap(),
        _ => text(value).into(),
    };
    object["data"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(key, value)| (key.clone(), decode(value)))
        .collect()
}

fn files_of(cluster: &Cluster, pod: &Value, volume: &Value) -> HashMap<String, String> {
    let mut files = HashMap::new();
    if volume["secret"].is_object() {
        files = data(cluster, pod, "secret", &volume["secret"]["secretName"]);
    }
    for source in each(&volume["projected"]["sources"]) {
        if source["configMap"].is_object() {
            files.extend(data(cluster, pod, "configmap", &source["configMap"]["name"]));
        }
        if let Some(wanted) = source.get("serviceAccountToken") {
            let (name, namespace) =
                (text(&pod["metadata"]["name"]), text(&pod["metadata"]["namespace"]));
            let audience = wanted["audience"].as_str().map(|it| format!("--audience {it}"));
            let options = format!(
                "--bound-object-kind Pod --bound-object-name {name} {}",
                audience.unwrap_or_default()
            );
            let token =
                cluster.token(namespace, text(&pod["spec"]["serviceAccountName"]), &options);
            files.insert(text(&wanted["path"]).into(), token);
        }
    }
    files
}

/// Writes each volume as the kubelet does: into a new folder, to which one link is then turned.
fn mount(cluster: &Cluster, pod: &Value, container: &Value, home: &Home) {
    for mount in each(&container["volumeMounts"]) {
        let volume = each(&pod["spec"]["volumes"]).find(|it| it["name"] == mount["name"]).unwrap();
        let folder = home.path().join(&text(&mount["mountPath"])[1..]);
        let (version, files) =
            (format!("..{}", uuid::Uuid::new_v4()), files_of(cluster, pod, volume));
        fs::create_dir_all(&folder).unwrap();
        if files.is_empty() {
            continue;
        }
        fs::create_dir(folder.join(&version)).unwrap();
        for (name, content) in &files {
            fs::write(folder.join(&version).join(name), content).unwrap();
            symlink(format!("..data/{name}"), folder.join(name)).ok();
        }
        symlink(version, folder.join("..data_tmp")).unwrap();
        fs::rename(folder.join("..data_tmp"), folder.join("..data")).unwrap();
    }
}
