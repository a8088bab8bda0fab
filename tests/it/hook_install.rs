//! `sidegate hook install` and `uninstall`, on settings as people keep them.

use std::{
    fs::{self, File, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
    process::Command,
};

use serde_json::{Value, json};

use crate::harness::{Home, Ran, Sidecar};

const SETTINGS: &str = "\u{feff}{\r
\t// Mine.\r
\t\"zebra\": 1.50,\r
\t\"hooks\": {\r
\t\t\"BeforeTool\": [\r
\t\t\t{\"matcher\": \"glob\", \"hooks\": [{\"type\": \"command\", \"command\": \"echo sidegate hook gemini\"}]}\r
\t\t]\r
\t},\r
\t\"apple\": \"\\u00e9\"\r
}\r
";

#[tokio::test]
async fn the_installed_command_refuses_a_denied_call_within_the_hosts_timeout() {
    let sidecar = Sidecar::on_policy("rules: [{agent_name: it's $me, action: deny}]", &[]).await;
    let home = Home::new();
    let event = home.write("event", r#"{"tool_name": "search", "tool_input": {}}"#);
    for (host, file, name, unit) in [
        ("claude-code", ".claude/settings.json", "PreToolUse", 1),
        ("codex", ".codex/hooks.json", "PreToolUse", 1),
        ("gemini", ".gemini/settings.json", "BeforeTool", 1000),
    ] {
        let mut install = home.command(&["hook", "install", host, "--agent", "it's $me"]);
        install.args(["--wait", "5m", "--timeout", "1m"]).env("SIDEGATE_SIDECAR", &sidecar.address);
        assert!(install.output().unwrap().status.success());
        let settings: Value =
            serde_json::from_slice(&fs::read(home.path().join(file)).unwrap()).unwrap();
        let handler = &settings["hooks"][name][0]["hooks"][0];
        assert!(handler["timeout"].as_u64().unwrap() > 7 * 60 * unit);
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", handler["command"].as_str().unwrap()]).env_clear();
        let ran = Ran::from(shell.stdin(File::open(&event).unwrap()).output().unwrap());
        assert!(ran.stdout.contains("\"deny\""), "{ran:?}");
    }
}

#[test]
fn each_event_is_installed_and_a_killed_hook_blocks_with_a_message() {
    let home = Home::new();
    let killed_program = home.write("killed", "#!/bin/sh\nkill -9 $$\n");
    fs::set_permissions(&killed_program, Permissions::from_mode(0o755)).unwrap();
    for (host, file, events) in [
        ("claude-code", ".claude/settings.json", ["PreToolUse", "PreSkillShellCommand"]),
        ("codex", ".codex/hooks.json", ["PreToolUse", "SessionStart"]),
    ] {
        // The entry of version 0.4.0.
        let handler =
            json!({"type": "command", "command": format!("sidegate hook {host} || exit 2")});
        home.write(file, json!({"hooks": {"PreToolUse": [{"hooks": [handler]}]}}).to_string());
        assert_eq!(home.run(&["hook", "install", host]).code, 0);
        let settings: Value = serde_json::from_str(&home.read(file)).unwrap();
        for event in events {
            let [group] = &settings["hooks"][event].as_array().unwrap()[..] else { panic!() };
            let (_, arguments) =
                group["hooks"][0]["command"].as_str().unwrap().split_once(" hook ").unwrap();
            let script = format!("{} {arguments}", killed_program.display());
            let ran = Ran::from(Command::new("/bin/sh").args(["-c", &script]).output().unwrap());
            assert!(ran.code == 2 && ran.stderr.contains("Sidegate hook failed"), "{ran:?}");
        }
        assert_eq!(home.run(&["hook", "uninstall", host]).code, 0);
        assert!(!home.read(file).contains("sidegate"));
    }
}

#[test]
fn everything_else_in_the_file_is_kept_and_there_is_only_ever_one_hook() {
    let home = Home::new();
    let real = home.write("dotfiles/gemini.json", SETTINGS);
    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    let link = home.path().join("link.json");
    symlink("dotfiles/gemini.json", &link).unwrap();
    let run = |verb, flags: &[&str]| {
        let ran = home.run(&[&["hook", verb, "gemini", "--settings", "link.json"], flags].concat());
        assert_eq!(ran.code, 0, "{ran:?}");
        fs::read_to_string(&real).unwrap()
    };
    let first = run("install", &["--agent", "first"]);
    assert!(first.contains("--agent first"));
    assert_eq!(run("install", &["--agent", "first"]), first);
    assert_eq!(run("install", &["--agent", "other"]), first.replace("first", "other"));
    assert_eq!(run("uninstall", &[]), SETTINGS);
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_file_that_is_not_understood_is_left_alone() {
    let home = Home::new();
    for content in [
        &b"{\"a\": "[..],
        b"{\"a\": 1 \"b\": 2}",
        b"[]",
        b"\xff\xfe{\0}\0",
        b"{\"hooks\": []}",
        b"{\"hooks\": {\"PreToolUse\": {}}}",
        b"{\"hooks\": {}, \"hooks\": {}}",
    ] {
        let file = home.write(".codex/hooks.json", content);
        let ran = home.run(&["hook", "install", "codex", "--project"]);
        assert!(ran.code == 1 && ran.stderr.contains("so it is unchanged"), "{ran:?}");
        assert_eq!(fs::read(file).unwrap(), content);
    }
}
