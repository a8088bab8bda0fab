//! The chart, the example and the component are admitted, and their containers do their jobs.

use std::fs;

use regex::Regex;
use reqwest::{Certificate, Client};
use serde_json::{Value, json};
use sidegate::proto::Verdict;

use super::{
    cluster::{Cluster, DEPLOY},
    kubelet::Container,
};
use crate::{
    faults::postgres::Postgres,
    harness::{Home, eventually},
};

fn read(file: &str) -> String {
    fs::read_to_string(format!("{DEPLOY}/{file}")).unwrap()
}

async fn start_control(cluster: &Cluster) -> Container {
    let control = Container::start(cluster, cluster.schedule("sidegate", "sidegate"), None).await;
    assert!(control.probe("readinessProbe").await && control.probe("livenessProbe").await);
    control
}

/// Whether a client that trusts what the agents' namespace holds now accepts the Service's name.
async fn is_trusted(cluster: &Cluster, control: &Container) -> bool {
    let authority = &cluster.get("agents", "configmap/sidegate-ca")["data"]["ca.crt"];
    let authority = Certificate::from_pem(authority.as_str().unwrap().as_bytes()).unwrap();
    let (host, address) = ("sidegate.sidegate.svc", control.address(7420).parse().unwrap());
    let client = Client::builder().no_proxy().tls_certs_only([authority]).resolve(host, address);
    let url = format!("https://{host}:{}/healthz", address.port());
    client.build().unwrap().get(url).send().await.is_ok()
}

#[tokio::test]
#[ignore = "needs Kubernetes' programs"]
async fn the_default_chart_serves_the_example_agent_through_an_upgrade_a_renewal_and_a_restore() {
    let cluster = Cluster::start().await;
    cluster.run("helm lint --strict deploy/helm/sidegate");
    cluster.install(json!({"agentNamespaces": ["agents"]}));
    cluster.run("kubectl apply --warnings-as-errors -f deploy/examples/agent.yaml");
    let mut control = start_control(&cluster).await;
    assert!(control.operate("export").stdout.contains("deny"));
    assert!(is_trusted(&cluster, &control).await);

    // The agent is held back until the policy lists its account.
    let sidecar =
        Container::spawn(&cluster, cluster.schedule("agents", "billing-bot"), Some(&control));
    sidecar.process.logs("no agent lists this service account").await;
    assert!(sidecar.probe("livenessProbe").await && !sidecar.probe("startupProbe").await);
    control.apply(&read("examples/policy.yaml"));
    sidecar.passes("startupProbe").await;
    assert_eq!(sidecar.verdict("payments.refund"), Verdict::Allow);
    assert_eq!(sidecar.verdict("payments.transfer"), Verdict::Deny);
    let pod = sidecar.pod["metadata"]["name"].as_str().unwrap();
    eventually("the journal", async || control.operate("journal --json").stdout.contains(pod))
        .await;

    let (alerts, metrics) =
        (read("helm/sidegate/alerts.yaml"), control.metrics().await + &sidecar.metrics().await);
    for name in Regex::new(r"sidegate_\w+").unwrap().find_iter(&alerts) {
        assert!(metrics.contains(&format!("\n{} ", name.as_str())), "no {name:?} in {metrics}");
    }

    let secrets = || {
        ["admin", "tls"]
            .map(|it| cluster.get("sidegate", &format!("secret/sidegate-{it}"))["data"].take())
    };
    let before = secrets();
    cluster.install(json!({"agentNamespaces": ["agents"], "extraArgs": ["--journal-max-age=90d"]}));
    assert_eq!(secrets(), before);

    cluster.run("kubectl -n sidegate delete secret sidegate-tls");
    cluster.install(json!({"agentNamespaces": ["agents"]}));
    assert!(!is_trusted(&cluster, &control).await);
    control.refresh(&cluster);
    sidecar.refresh(&cluster);
    eventually("the new certificate", async || is_trusted(&cluster, &control).await).await;

    let backup = control.exec("control dump -", "").stdout;
    control.process.kill();
    assert!(sidecar.probe("livenessProbe").await);
    assert_eq!(sidecar.verdict("payments.refund"), Verdict::Allow);
    control.process.respawn();
    control.passes("readinessProbe").await;
    control.apply(&read("examples/policy.yaml").replace("payments.transfer", "payments.*"));
    sidecar.comes_to(Verdict::Deny, "payments.refund").await;
    assert_eq!(control.exec("control restore - --replace", &backup).code, 0);
    sidecar.comes_to(Verdict::Allow, "payments.refund").await;
}

#[tokio::test]
#[ignore = "needs Kubernetes' programs, root and PostgreSQL's programs"]
async fn replicas_on_a_database_server_and_every_other_choice_are_admitted_and_run() {
    let (cluster, disk) = (Cluster::start().await, Home::new());
    for (values, complaint) in [("replicas=2", "need PostgreSQL"), ("tls.enable=false", "enable")] {
        let ran = cluster.attempt(&format!("helm template deploy/helm/sidegate --set {values}"));
        assert!(ran.code != 0 && ran.stderr.contains(complaint), "{ran:?}");
    }
    let lax = cluster.attempt("kubectl -n agents run lax --image=lax");
    assert!(lax.code != 0, "the namespace enforces nothing: {lax:?}");

    // Stand-ins for the Prometheus Operator's kinds, which take any fields.
    for kind in ["ServiceMonitor", "PodMonitor", "PrometheusRule"] {
        let (group, plural) = ("monitoring.coreos.com", kind.to_lowercase() + "s");
        let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
        cluster.create(&json!({
            "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "metadata": {"name": format!("{plural}.{group}")},
            "spec": {
                "group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural},
                "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
            },
        }));
    }
    let postgres = Postgres::start(disk.path()).await;
    let url = Postgres::url(&postgres.address());
    cluster.run(&format!(
        "kubectl -n sidegate create secret generic database --from-literal url={url}"
    ));
    cluster.install(json!({
        "replicas": 2, "postgres": {"existingSecret": "database"}, "agentNamespaces": ["agents"],
        "monitoring": {"enabled": true, "labels": {"release": "prometheus"}},
        "networkPolicy": {"extraPeers": [{"ipBlock": {"cidr": "192.0.2.0/24"}}]},
        "nodeSelector": {"pool": "system"}, "tolerations": [{"operator": "Exists"}],
        "extraEnv": [{"name": "SIDEGATE_LOG_LEVEL", "value": "debug"}],
    }));
    cluster.get("sidegate", "pdb/sidegate");
    let rules = cluster.get("sidegate", "prometheusrule/sidegate");
    assert_eq!(rules["metadata"]["labels"]["release"], "prometheus");
    assert!(rules["spec"].to_string().contains("{{ $labels.pod }}"));

    let (one, other) = tokio::join!(start_control(&cluster), start_control(&cluster));
    one.apply(&read("examples/policy.yaml"));
    cluster.run("kubectl apply --warnings-as-errors -k deploy/examples/kustomize");
    let sidecar =
        Container::start(&cluster, cluster.schedule("agents", "billing-bot"), Some(&other)).await;
    assert_eq!(sidecar.verdict("payments.refund"), Verdict::Allow);
    one.operate("agents quarantine billing-bot --wait");
    assert_eq!(sidecar.verdict("payments.refund"), Verdict::Deny);

    cluster.run("kubectl -n sidegate create secret generic own --from-literal token=an-admin-token-of-our-own");
    cluster.install(json!({
        "tls": {"enabled": false}, "workloadIdentity": {"enabled": false}, "networkPolicy": {"enabled": false},
        "adminToken": {"existingSecret": "own"}, "volume": {"existingClaim": "own"}, "unknownAgents": "open",
    }));
    assert!(start_control(&cluster).await.operate("export").stdout.contains("open"));

    the_component_gives_every_kind_of_workload_the_plain_examples_sidecar(&cluster);
}

fn the_component_gives_every_kind_of_workload_the_plain_examples_sidecar(cluster: &Cluster) {
    let parse = |yaml: &str| serde_saphyr::from_multiple::<Value>(yaml).unwrap();
    let plain = parse(&read("examples/agent.yaml")).remove(1)["spec"]["template"]["spec"].take();
    let mut bare = parse(&read("examples/kustomize/agent.yaml")).remove(1)["spec"].take();
    let mut job = json!({"template": bare["template"]});
    job["template"]["spec"]["restartPolicy"] = "Never".into();
    let pod = bare["template"]["spec"].clone();
    bare["template"]["spec"]["volumes"] = json!([{"name": "work", "emptyDir": {}}]);
    let workloads = [
        ("apps/v1", "Deployment", "/template/spec", bare.clone()),
        ("apps/v1", "StatefulSet", "/template/spec", bare.clone()),
        ("apps/v1", "DaemonSet", "/template/spec", bare),
        ("batch/v1", "Job", "/template/spec", job.clone()),
        (
            "batch/v1",
            "CronJob",
            "/jobTemplate/spec/template/spec",
            json!({"schedule": "@daily", "jobTemplate": {"spec": job}}),
        ),
        ("v1", "Pod", "", pod),
    ];
    for (version, kind, pointer, spec) in workloads {
        let object = |name: &str, labels: Value| json!({"apiVersion": version, "kind": kind, "metadata": {"name": name, "labels": labels}, "spec": spec});
        cluster
            .home
            .write("own/with.json", object("with", json!({"sidegate/agent": "a"})).to_string());
        cluster.home.write("own/without.json", object("without", json!({"app": "b"})).to_string());
        let kustomization = json!({"resources": ["with.json", "without.json"], "components": ["../deploy/kustomize/sidecar"]});
        cluster.home.write("own/kustomization.yaml", kustomization.to_string());
        let rendered = cluster.run("kubectl kustomize own");
        let [with, without] = &parse(&rendered)[..] else { panic!("{rendered}") };
        let (given, own) = (with["spec"].pointer(pointer).unwrap(), spec.pointer(pointer).unwrap());
        let volumes =
            [own, &plain].map(|pod| pod["volumes"].as_array().cloned().unwrap_or_default());
        assert_eq!(given["initContainers"], plain["initContainers"], "{kind}");
        assert_eq!(given["volumes"], json!(volumes.concat()), "{kind}");
        assert_eq!(without["spec"], spec, "{kind}");
        cluster.home.write("rendered.yaml", rendered);
        cluster
            .run("kubectl -n agents create --dry-run=server --warnings-as-errors -f rendered.yaml");
    }
}
