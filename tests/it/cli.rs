//! What all commands share: examples, advice in errors, and output that is safe on a terminal.

use clap::{CommandFactory, Parser};
use regex::Regex;
use sidegate::cli::Cli;

use crate::harness::{Control, Home, Ran, call, free_port};

#[test]
fn every_command_has_an_example_that_parses() {
    fn check(command: &clap::Command, name: &str) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let example = Regex::new(r"(?m)^  (?:.* \| )?(sidegate .*?)(?: > .*)?$").unwrap();
        let examples: Vec<_> = example.captures_iter(&help).map(|it| it[1].to_owned()).collect();
        assert!(examples.iter().any(|line| line.starts_with(name)), "{name} has no example");
        for line in examples {
            let parsed = Cli::try_parse_from(shlex::split(&line).unwrap());
            assert_eq!(parsed.err().map(|error| error.to_string()), None, "{line}");
        }
        // Help wraps there, which would break a command that is copied.
        assert!(help.lines().all(|line| line.len() <= 100), "{help}");
        for inner in command.get_subcommands() {
            check(inner, &format!("{name} {}", inner.get_name()));
        }
    }
    check(&Cli::command(), "sidegate");
}

#[tokio::test]
async fn an_error_says_what_to_do_next() {
    let control = Control::start(&[]).await;
    let sidecar = control.sidecar(&[], &[]).await;
    let home = Home::with(&[("wrong.token", "wrong"), ("file", "")]);
    let (url, nobody) = (control.admin.url.as_str(), format!("127.0.0.1:{}", free_port()));
    let taken = sidecar.address.as_str();
    for (args, advice) in [
        (format!("status --control {url}"), "start `sidegate serve`, give its folder with --data"),
        (format!("status --control {url} --token-file wrong.token"), "it came from wrong.token"),
        (format!("status --control {nobody} --token-file wrong.token"), "start it with"),
        (format!("status --control {taken} --token-file wrong.token"), "is no control plane"),
        (format!("check search --sidecar {nobody}"), "start one with"),
        (format!("check search --sidecar {url}"), "name another with --sidecar"),
        (format!("serve --listen {taken}"), "another address with --listen"),
        ("control --listen 127.0.0.1:0 --data file/data".into(), "choose another with --data"),
        ("agents quarantine --wait bot".into(), "put --wait last"),
    ] {
        let Ran { code, stderr, .. } = home.run(&args.split(' ').collect::<Vec<_>>());
        assert!(code != 0 && stderr.contains(advice), "{args}: {stderr}");
    }
}

#[test]
fn a_shell_command_without_its_prefix_is_pointed_out() {
    let ran = Home::with(&[("p.yaml", "{}")]).run(&["check", "rm -rf /", "--policy", "p.yaml"]);
    assert!(ran.stderr.contains("put `bash:` before"), "{ran:?}");
}

#[tokio::test]
async fn json_spells_out_hidden_characters_and_keeps_large_numbers() {
    let control = Control::start(&[]).await;
    control.run(&["permissions", "ask", "pay"]);
    let sidecar = control.sidecar(&[], &[]).await;
    let mut request = call("bot", "pay");
    request.arguments_json = "{\"to\":\"\u{9b}2K\u{202e}\",\"n\":123456789012345678901234}".into();
    sidecar.try_decide(request).await.unwrap();
    let Ran { stdout, stderr, .. } = control.run(&["approvals", "--json"]);
    assert!(stdout.contains(r#""\u009b2K\u202e","n":123456789012345678901234}"#), "{stdout}");
    assert_eq!(stderr, "");
}
