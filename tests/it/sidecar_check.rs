//! `sidegate check`.

use crate::harness::{Home, Sidecar};

const POLICY: &str = r#"
rules:
  - {id: no-rm, command: "rm *", action: deny}
  - {id: big-refund, tool: refund, when: args.amount > 500, action: ask}
  - {id: costly, when: cost_usd > 2.0, action: deny}
  - {id: notes, file_path: ~/notes/*, action: deny}
  - {id: exfiltration, tool: dump, action: quarantine}
"#;

const CALLS: [(&[&str], i32); 10] = [
    (&["bash:ls"], 0),
    (&["bash:ls && rm x"], 4),
    (&["refund", "--args", r#"{"amount": 900}"#], 3),
    (&["refund", "--args", r#"{"amount": 900}"#, "--mode", "dont_ask"], 4),
    (&["search", "--cost", "2.5"], 4),
    (&["read:notes/today.md"], 4),
    (&["read:notes/today.md", "--cwd", "/elsewhere"], 0),
    (&["refund", "--args", "{"], 1),
    (&["bash:ls", "--args", "{}"], 2),
    (&["dump"], 4),
];

#[tokio::test]
async fn files_and_a_running_sidecar_give_the_same_exit_status_and_words() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    for (call, code) in CALLS {
        let [from_files, from_sidecar] =
            [["--policy", "policy.yaml"], ["--sidecar", &sidecar.address]]
                .map(|source| sidecar.process.home.run(&[&["check"], call, &source].concat()));
        assert_eq!(
            (from_files.code, from_sidecar.code),
            (code, code),
            "{from_files:?} {from_sidecar:?}"
        );
        assert_eq!(from_files.stdout, from_sidecar.stdout);
    }
}

#[test]
fn json_and_an_explanation_name_the_rule() {
    let home = Home::new();
    home.write("policy.yaml", POLICY);
    let check = |flags: &[&str]| {
        home.run(&[&["check", "bash:rm \x1b[2J", "--policy", "policy.yaml"], flags].concat())
    };
    let answer = check(&["--json"]).json();
    assert_eq!((&answer["verdict"], &answer["rule"]["id"]), (&"deny".into(), &"no-rm".into()));
    assert!(check(&["--explain"]).stdout.starts_with("deny: "));
    for shown in [check(&[]), check(&["--explain"]), check(&["--explain", "--json"])] {
        assert!(shown.code == 4 && shown.stdout.contains("no-rm"), "{shown:?}");
        assert!(!shown.stdout.contains('\x1b'));
    }
}

#[test]
fn a_sidecar_that_is_not_there_is_a_failure_that_says_what_to_do() {
    let ran = Home::new().run(&["check", "bash:ls", "--sidecar", "unix:nothing.sock"]);
    assert!(ran.code == 1 && ran.stderr.contains("sidegate serve"), "{ran:?}");
}
