//! A sidecar on policy files: edits, slips and quarantines.

use std::{fs, io::Write, os::unix::fs::symlink};

use sidegate::proto::Verdict;

use crate::harness::{Home, Process, Sidecar, eventually};

fn denying(tools: &[&str]) -> String {
    let rules = tools.iter().map(|tool| format!("  - {{tool: {tool}, action: deny}}\n"));
    "rules:\n".to_owned() + &rules.collect::<String>()
}

const TRIPWIRE: &str = "rules: [{id: exfiltration, tool: dump, action: quarantine}]";

#[tokio::test]
async fn a_rename_and_a_write_in_place_are_both_noticed() {
    let sidecar = Sidecar::on_policy(&denying(&["a"]), &[]).await;
    let path = sidecar.process.home.write("policy.yaml", denying(&["b"]));
    assert_eq!(sidecar.comes_to(Verdict::Deny, "bot", "b").await.revision, 2);
    fs::write(path, denying(&["c"])).unwrap();
    sidecar.comes_to(Verdict::Deny, "bot", "c").await;
    assert_eq!(sidecar.verdict("bot", "b").await, Verdict::Allow);
}

#[tokio::test]
async fn each_swap_of_a_config_map_is_noticed() {
    let home = Home::new();
    home.write("map/..a/policy.yaml", denying(&["a"]));
    let map = home.path().join("map");
    symlink("..a", map.join("..data")).unwrap();
    symlink("..data/policy.yaml", map.join("policy.yaml")).unwrap();
    let sidecar = Sidecar::spawn(home, &["--policy", "map/policy.yaml"]).await.ready().await;
    for (old, new) in [("a", "b"), ("b", "c")] {
        sidecar.process.home.write(&format!("map/..{new}/policy.yaml"), denying(&[new]));
        symlink(format!("..{new}"), map.join("..data_tmp")).unwrap();
        fs::rename(map.join("..data_tmp"), map.join("..data")).unwrap();
        fs::remove_dir_all(map.join(format!("..{old}"))).unwrap();
        sidecar.comes_to(Verdict::Deny, "bot", new).await;
    }
}

#[tokio::test]
async fn a_bad_empty_or_missing_file_keeps_the_last_good_policy() {
    let sidecar = Sidecar::on_policy(&denying(&["a"]), &[]).await;
    let home = &sidecar.process.home;
    let slips = [Some("rules: [{tool: a, acton: deny}]"), Some("rules: [{tool"), Some(""), None];
    for (before, slip) in slips.into_iter().enumerate() {
        match slip {
            Some(text) => drop(home.write("policy.yaml", text)),
            None => fs::remove_file(home.path().join("policy.yaml")).unwrap(),
        }
        let refusals = async || sidecar.ops.metric("sidegate_policy_refusals_total").await;
        eventually("the refusal", async || refusals().await > before as f64).await;
        assert_eq!(sidecar.verdict("bot", "a").await, Verdict::Deny);
        assert_eq!(sidecar.ops.metric("sidegate_policy_behind").await, 1.0);
    }
    assert!(sidecar.process.log().contains("acton"));
    home.write("policy.yaml", denying(&["b"]));
    sidecar.comes_to(Verdict::Deny, "bot", "b").await;
    assert_eq!(sidecar.ops.metric("sidegate_policy_behind").await, 0.0);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_start_of_a_file_is_not_taken_for_a_policy_while_its_writer_pauses() {
    let sidecar = Sidecar::on_policy(&denying(&["a", "b"]), &[]).await;
    let (whole, start) = (denying(&["a", "b", "c"]), denying(&["a"]));
    let mut file = fs::File::create(sidecar.process.home.path().join("policy.yaml")).unwrap();
    file.write_all(start.as_bytes()).unwrap();
    sidecar.process.logs("waiting for a file's writer").await;
    assert_eq!(sidecar.verdict("bot", "b").await, Verdict::Deny);
    file.write_all(&whole.as_bytes()[start.len()..]).unwrap();
    drop(file);
    assert_eq!(sidecar.comes_to(Verdict::Deny, "bot", "c").await.revision, 2);
}

#[tokio::test]
async fn a_sidecar_does_not_start_on_a_bad_file() {
    let home = Home::new();
    home.write("policy.yaml", "rules:\n  - {tool: a, action: dney}");
    let ports = ["--listen", "127.0.0.1:0", "--ops-listen", "127.0.0.1:0"];
    let ran = home.run(&[&["sidecar", "--policy", "policy.yaml"], &ports[..]].concat());
    assert!(ran.code == 1 && ran.stderr.contains("policy.yaml:2"), "{ran:?}");
}

#[tokio::test]
async fn a_quarantine_outlives_a_kill_and_an_edit_until_it_is_released() {
    let mut sidecar = Sidecar::on_policy(TRIPWIRE, &[]).await;
    assert_eq!(sidecar.verdict("rogue", "dump").await, Verdict::Quarantine);
    sidecar.process.kill();
    sidecar.process.home.write("policy.yaml", denying(&["a"]));
    sidecar.restart().await;
    assert_eq!(sidecar.verdict("rogue", "search").await, Verdict::Quarantine);
    assert_eq!(sidecar.verdict("other", "search").await, Verdict::Allow);

    let file = sidecar.data().join("quarantines.json");
    fs::remove_file(&file).unwrap();
    eventually("the file's return", async || file.exists()).await;
    assert_eq!(sidecar.verdict("rogue", "search").await, Verdict::Quarantine);

    assert!(sidegate::sidecar::release(&sidecar.data(), "other").unwrap().is_empty());
    assert_eq!(sidegate::sidecar::release(&sidecar.data(), "rogue").unwrap().len(), 1);
    sidecar.comes_to(Verdict::Allow, "rogue", "search").await;
    sidecar.restart().await;
    assert_eq!(sidecar.verdict("rogue", "search").await, Verdict::Allow);
}

#[tokio::test]
async fn sidecars_on_one_policy_need_no_data_folder_and_share_their_quarantines() {
    let place = Home::new();
    let policy = place.write("policy.yaml", TRIPWIRE);
    let start = async || {
        let ports = ["--listen", "127.0.0.1:0", "--ops-listen", "127.0.0.1:0"];
        let args = [&["sidecar", "--policy", policy.to_str().unwrap()], &ports[..]].concat();
        let env = [("XDG_DATA_HOME", place.path().to_str().unwrap())];
        Sidecar::of(Process::spawn(Home::new(), &args, &env)).await.ready().await
    };
    let (first, second) = (start().await, start().await);
    assert_eq!(first.verdict("rogue", "dump").await, Verdict::Quarantine);
    second.comes_to(Verdict::Quarantine, "rogue", "search").await;
}

#[tokio::test]
async fn a_damaged_or_newer_file_of_quarantines_stops_the_start_and_is_left_alone() {
    let mut sidecar = Sidecar::on_policy(TRIPWIRE, &[]).await;
    sidecar.process.kill();
    for (content, said) in [(r#"{"version": 1, "keep"#, "damaged"), (r#"{"version": 2}"#, "newer")]
    {
        let path = sidecar.process.home.write("data/quarantines.json", content);
        sidecar.process.respawn();
        assert_eq!(sidecar.process.exit().await.code(), Some(1));
        assert!(sidecar.process.log().contains(said));
        assert_eq!(fs::read_to_string(path).unwrap(), content);
    }
}

#[tokio::test]
async fn the_self_guard_knows_the_policy_file_and_the_data_folder() {
    let sidecar = Sidecar::on_policy(TRIPWIRE, &[]).await;
    let home = sidecar.process.home.path().canonicalize().unwrap();
    for call in ["write:{}/policy.yaml", "bash:rm {}/data/quarantines.json"] {
        let answer = sidecar.decide("bot", &call.replace("{}", home.to_str().unwrap())).await;
        assert_eq!((answer.verdict(), answer.guard.as_str()), (Verdict::Ask, "self"), "{call}");
    }
}
