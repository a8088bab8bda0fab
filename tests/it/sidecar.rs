//! What a sidecar serves, and to whom.

use std::collections::HashSet;

use futures::StreamExt;
use sidegate::{
    limits,
    proto::{DecideBatchRequest, DecideRequest, FilterToolsRequest, Source, Tool, Verdict},
};
use tokio::sync::mpsc;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::Code;
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};

use crate::harness::{Home, Sidecar, call};

const POLICY: &str = r#"
rules:
  - {id: no-rm, command: "rm *", action: deny}
  - {id: refunds, tool: payments.refund, action: ask}
  - {id: exfiltration, tool: dump, action: quarantine}
agents:
  billing: {allow: [{tool: payments.*}], deny: [{tool: payments.transfer}]}
"#;

fn malformed() -> DecideRequest {
    DecideRequest { arguments_json: r#"{"a":1,"a":2}"#.into(), ..call("billing", "payments.list") }
}

#[tokio::test]
async fn an_answer_names_its_entry_its_revision_and_itself() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let refused = sidecar.decide("billing", "payments.transfer").await;
    assert_eq!((refused.verdict(), refused.revision), (Verdict::Deny, 1));
    assert_eq!(refused.permission.unwrap().tool, "payments.transfer");
    let asked = sidecar.decide("billing", "payments.refund").await;
    assert_eq!((asked.verdict(), asked.approval), (Verdict::Ask, None));
    assert!(refused.decision_id < asked.decision_id);
    assert_eq!(sidecar.ops.metric(r#"sidegate_decisions_total{verdict="ask"}"#).await, 1.0);
    assert_eq!(sidecar.ops.metric("sidegate_policy_fresh").await, 1.0);
}

#[tokio::test]
async fn a_sidecar_for_one_agent_fills_it_in_and_refuses_every_other() {
    let sidecar = Sidecar::on_policy(POLICY, &["--agent", "billing"]).await;
    for name in ["", " ", "billing", " billing\n"] {
        assert_eq!(sidecar.verdict(name, "payments.list").await, Verdict::Allow, "{name:?}");
        assert_eq!(sidecar.verdict(name, "search").await, Verdict::Deny, "{name:?}");
    }
    for name in ["other", "Billing", "billing2", "*", "billing\u{200b}"] {
        let refusal = sidecar.try_decide(call(name, "search")).await.unwrap_err();
        assert_eq!(refusal.code(), Code::PermissionDenied, "{name:?}");
        let filter = FilterToolsRequest { agent: name.into(), ..Default::default() };
        let refusal = sidecar.client().filter_tools(filter).await.unwrap_err();
        assert_eq!(refusal.code(), Code::PermissionDenied, "{name:?}");
    }
}

#[tokio::test]
async fn a_sidecar_for_several_agents_wants_a_name() {
    let sidecar = Sidecar::on_policy(POLICY, &["--agent", "billing", "--agent", "coder-*"]).await;
    assert_eq!(sidecar.verdict("coder-7", "search").await, Verdict::Allow);
    let refusal = sidecar.try_decide(call("", "search")).await.unwrap_err();
    assert_eq!(refusal.code(), Code::PermissionDenied);
}

#[tokio::test]
async fn a_malformed_or_oversized_call_gets_an_error_that_says_why() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let plain = || call("billing", "payments.list");
    for request in [
        malformed(),
        DecideRequest { mode: 99, ..plain() },
        DecideRequest { cost_usd: f64::NAN, ..plain() },
    ] {
        assert_eq!(sidecar.try_decide(request).await.unwrap_err().code(), Code::InvalidArgument);
    }
    let huge = DecideRequest { arguments_json: " ".repeat(limits::REQUEST_BYTES), ..plain() };
    let refusal = sidecar.try_decide(huge).await.unwrap_err();
    assert!(refusal.message().contains(&limits::REQUEST_BYTES.to_string()), "{refusal}");
    assert_eq!(sidecar.verdict("billing", "payments.list").await, Verdict::Allow);
}

#[tokio::test]
async fn a_large_script_is_judged_to_its_end() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let script = format!("bash:{}", "echo some words to fill the line\n".repeat(2000));
    assert_eq!(sidecar.verdict("coder", &script).await, Verdict::Allow);
    assert_eq!(sidecar.verdict("coder", &format!("{script}rm x")).await, Verdict::Deny);
}

#[tokio::test]
async fn a_batch_is_answered_in_order_around_a_malformed_call() {
    let sidecar = Sidecar::on_policy(POLICY, &["--agent", "billing"]).await;
    let decide =
        async |requests| sidecar.client().decide_batch(DecideBatchRequest { requests }).await;
    let batch = vec![call("", "payments.list"), malformed(), call("", "payments.refund")];
    let answers = decide(batch).await.unwrap().into_inner().responses;
    let verdicts: Vec<_> = answers.iter().map(|answer| answer.verdict()).collect();
    assert_eq!(verdicts, [Verdict::Allow, Verdict::Deny, Verdict::Ask]);
    assert_eq!(answers[1].source(), Source::Invalid);

    let refusal = decide(vec![call("", "dump"), call("other", "search")]).await.unwrap_err();
    assert_eq!(refusal.code(), Code::PermissionDenied);
    let full = decide(vec![call("", "payments.list"); limits::BATCH_CALLS]).await.unwrap();
    let full = full.into_inner().responses;
    assert!(full.iter().all(|answer| answer.verdict() == Verdict::Allow));
    assert_eq!(
        full.iter().map(|it| &it.decision_id).collect::<HashSet<_>>().len(),
        limits::BATCH_CALLS
    );
    let refusal = decide(vec![call("", "search"); limits::BATCH_CALLS + 1]).await.unwrap_err();
    assert!(refusal.message().contains("limit of 10000"), "{refusal}");
}

#[tokio::test]
async fn in_a_large_fleet_calls_that_come_together_each_get_their_own_answer() {
    let lists = |n| format!("  a{n}: {{allow: [{{tool: t{n}.*}}], deny: [{{tool: '*.rm'}}]}}\n");
    let agents: String = (0..500).map(lists).collect();
    let policy = format!("unknown_agents: deny\nagents:\n{agents}  open: {{}}\n");
    let sidecar = Sidecar::on_policy(&policy, &[]).await;
    let cases = (0..510).flat_map(|n| {
        let own = if n < 500 { Verdict::Allow } else { Verdict::Deny };
        [
            (call(&format!("a{n}"), &format!("t{n}.get")), own),
            (call(&format!("a{n}"), &format!("t{n}.rm")), Verdict::Deny),
            (call(&format!(" a{n} "), &format!("t{}.get", n + 1)), Verdict::Deny),
            (call("open", "t.rm"), Verdict::Allow),
        ]
    });
    let (requests, expected): (Vec<_>, Vec<_>) = cases.unzip();

    let singly = futures::stream::iter(requests.clone()).map(|it| sidecar.try_decide(it));
    let singly: Vec<_> = singly.buffered(300).map(|it| it.unwrap().verdict()).collect().await;
    assert_eq!(singly, expected);
    let batch = sidecar.client().decide_batch(DecideBatchRequest { requests }).await.unwrap();
    assert_eq!(Vec::from_iter(batch.get_ref().responses.iter().map(|it| it.verdict())), expected);
}

#[tokio::test]
async fn a_stream_answers_call_by_call_and_ends_when_the_sidecar_drains() {
    let mut sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let (calls, queued) = mpsc::unbounded_channel();
    let opened = sidecar.client().decide_stream(UnboundedReceiverStream::new(queued)).await;
    let mut answers = opened.unwrap().into_inner();
    for (request, verdict) in
        [(malformed(), Verdict::Deny), (call("billing", "payments.list"), Verdict::Allow)]
    {
        calls.send(request).unwrap();
        assert_eq!(answers.next().await.unwrap().unwrap().verdict(), verdict);
    }
    let watched = HealthClient::new(sidecar.channel()).watch(HealthCheckRequest::default()).await;
    let mut health = watched.unwrap().into_inner();
    assert_eq!(health.next().await.unwrap().unwrap().status(), ServingStatus::Serving);

    sidecar.process.signal("TERM");
    let end = answers.next().await.unwrap().unwrap_err();
    assert_eq!((end.code(), end.message()), (Code::Unavailable, "shutting down"));
    assert!(sidecar.process.exit().await.success());
}

#[tokio::test]
async fn a_stream_of_small_calls_may_run_far_ahead_of_its_answers() {
    const CALLS: usize = 5000;
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let (calls, queued) = mpsc::unbounded_channel();
    let opened = sidecar.client().decide_stream(UnboundedReceiverStream::new(queued)).await;
    sidecar.process.signal("STOP");
    for _ in 0..CALLS {
        calls.send(call("bot", "a")).unwrap();
        // So that each call is a frame of its own.
        tokio::task::yield_now().await;
    }
    drop(calls);
    sidecar.process.signal("CONT");
    let verdicts = opened.unwrap().into_inner().map(|answer| answer.unwrap().verdict());
    assert_eq!(verdicts.collect::<Vec<_>>().await, [Verdict::Allow; CALLS]);
}

#[tokio::test]
async fn tools_that_cannot_run_are_hidden_and_a_quarantined_agent_sees_none() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let shown = async |names: &[&str]| {
        let tools = names.iter().map(|&name| Tool { name: name.into(), ..Tool::default() });
        let (agent, tools) = ("billing".into(), tools.collect());
        let request = FilterToolsRequest { agent, tools, ..Default::default() };
        let filtered = sidecar.client().filter_tools(request).await.unwrap().into_inner();
        assert_eq!(filtered.tools.len() + filtered.hidden.len(), names.len());
        filtered.tools.into_iter().map(|tool| tool.name).collect::<Vec<_>>()
    };
    let names = ["payments.refund", "search", "payments.transfer", "payments.list"];
    assert_eq!(shown(&names).await, ["payments.refund", "payments.list"]);
    assert_eq!(shown(&names.repeat(250)).await.len(), 500);
    let tools = vec![Tool::default(); limits::FILTERED_TOOLS + 1];
    let too_many =
        sidecar.client().filter_tools(FilterToolsRequest { tools, ..Default::default() }).await;
    assert!(too_many.unwrap_err().message().contains("limit of 100000"));
    assert_eq!(sidecar.verdict("billing", "dump").await, Verdict::Quarantine);
    assert!(shown(&names).await.is_empty());
}

#[tokio::test]
async fn a_socket_file_left_by_a_killed_sidecar_is_replaced_and_a_live_one_is_not() {
    let place = Home::new();
    let socket = place.path().join("sidecar.sock");
    let address = format!("unix:{}", socket.display());
    let mut sidecar = Sidecar::on_policy(POLICY, &["--listen", &address]).await;
    sidecar.restart().await;
    let second = place.run(&["sidecar", "--policy", "none.yaml", "--listen", &address]);
    assert!(second.code == 1 && second.stderr.contains("stop what is using it"), "{second:?}");
    assert_eq!(sidecar.verdict("billing", "payments.list").await, Verdict::Allow);
    assert!(sidecar.process.terminate().await.success());
    assert!(!socket.exists());
}

#[tokio::test]
async fn a_port_or_a_folder_in_use_says_what_to_do() {
    let first = Sidecar::on_policy(POLICY, &[]).await;
    let start = ["sidecar", "--policy", "policy.yaml", "--ops-listen", "127.0.0.1:0", "--listen"];
    let second = first.process.home.run(&[&start[..], &[&first.address]].concat());
    assert!(
        second.code == 1 && second.stderr.contains("another address with --listen"),
        "{second:?}"
    );
    let second = first.process.home.run(&[&start[..], &["127.0.0.1:0", "--data", "data"]].concat());
    assert!(second.code == 1 && second.stderr.contains("its own --data"), "{second:?}");
}
