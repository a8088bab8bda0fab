//! The manual says what the binary does.

use std::{
    collections::BTreeMap,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use clap::CommandFactory;
use regex::Regex;
use sidegate::cli::Cli;

use crate::harness::{Control, Home, Process, Ran, Sidecar, StubServiceManager, free_port};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(path: &Path, extension: &str) -> Vec<(PathBuf, String)> {
    match fs::read_dir(path) {
        Ok(entries) => {
            entries.flat_map(|entry| files_under(&entry.unwrap().path(), extension)).collect()
        }
        Err(_) if path.is_file() && path.extension().is_some_and(|own| own == extension) => {
            vec![(path.into(), fs::read_to_string(path).unwrap())]
        }
        Err(_) => Vec::new(),
    }
}

fn pages() -> Vec<(PathBuf, String)> {
    ["README.md", "docs"].iter().flat_map(|path| files_under(&root().join(path), "md")).collect()
}

/// Runs each `sh` block of a page. The lines of a `text` block after it must be among what it
/// printed, in order, with `…` for any text. Free ports stand in for the usual ones.
async fn walk(page: &str) {
    let text = fs::read_to_string(root().join(page)).unwrap();
    let (home, mut serving, mut ports) = (Home::new(), None, Vec::new());
    let programs = Path::new(env!("CARGO_BIN_EXE_sidegate")).parent().unwrap();
    let manager = StubServiceManager::new("systemctl");
    let mut preamble =
        format!("PATH={}:{}:$PATH\n", manager.get_directory().display(), programs.display());
    for block in
        Regex::new(r"(?s)```sh\n(.*?)```(?:\n\n```text\n(.*?)```)?").unwrap().captures_iter(&text)
    {
        let script =
            ports.iter().fold(block[1].to_owned(), |script, (usual, free): &(&str, String)| {
                script.replace(usual, free)
            });
        if let Some(args) = script.strip_prefix("sidegate serve") {
            let folder = home.path().to_str().unwrap();
            let args = args
                .replace("--policy ", &format!("--policy {folder}/"))
                .replace("--data ", &format!("--data {folder}/"));
            let args = format!(
                "serve {args} --listen 127.0.0.1:0 --control-listen 127.0.0.1:0 --ops-listen 127.0.0.1:0"
            );
            let mut process = Process::spawn(
                Home::new(),
                &args.split_whitespace().collect::<Vec<_>>(),
                &[("HOME", folder)],
            );
            ports.push(("127.0.0.1:7420", process.listening("control", "--control-listen").await));
            let sidecar = Sidecar::of(process).await.ready().await;
            writeln!(preamble, "export SIDEGATE_SIDECAR={}", sidecar.address).unwrap();
            serving = Some(sidecar);
            continue;
        }
        if script == "sidegate init\n" {
            home.write(".claude/settings.json", "{}");
            let (decisions, control) = (free_port(), free_port());
            writeln!(
                preamble,
                "export SIDEGATE_{{LISTEN,SIDECAR}}=127.0.0.1:{decisions} SIDEGATE_CONTROL_LISTEN=127.0.0.1:{control} SIDEGATE_START_TIMEOUT=1m"
            )
            .unwrap();
        }
        let strict = if block.get(2).is_none() { "set -eo pipefail\n" } else { "" };
        let mut bash = Command::new("bash");
        bash.args(["-c", &format!("{preamble}{strict}{script}")]).current_dir(home.path());
        let ran = Ran::from(
            bash.env_clear()
                .env("HOME", home.path())
                .env("PATH", std::env::var("PATH").unwrap())
                .output()
                .unwrap(),
        );
        assert!(
            !ran.stderr.contains("error") && (ran.code == 0 || strict.is_empty()),
            "{script}{ran:#?}"
        );
        let mut printed = ran.stdout.lines();
        for expected in block.get(2).into_iter().flat_map(|lines| lines.as_str().lines()) {
            let line =
                Regex::new(&format!("^{}$", regex::escape(expected).replace('…', ".*"))).unwrap();
            assert!(
                printed.any(|printed| line.is_match(printed)),
                "{script}did not print {expected:?} in:\n{}",
                ran.stdout
            );
        }
        preamble.extend(
            script
                .lines()
                .filter(|line| line.starts_with("export "))
                .map(|line| format!("{line}\n")),
        );
    }
    assert!(serving.is_some() || !manager.read_calls().is_empty(), "{page} starts nothing");
}

#[tokio::test]
#[ignore = "needs bash"]
async fn the_walk_on_a_laptop_runs_as_written() {
    walk("docs/walk-laptop.md").await;
}

#[tokio::test]
#[ignore = "needs curl and git"]
async fn the_walk_through_a_rollout_runs_as_written() {
    walk("docs/walk-fleet.md").await;
}

#[tokio::test]
#[ignore = "needs bash"]
async fn the_walk_after_a_rogue_agent_runs_as_written() {
    walk("docs/walk-rogue-agent.md").await;
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([^)#:]*)(?:#([^)]*))?\)").unwrap();
    let anchor = |heading: &str| {
        heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(['`', ',', ':', '?'], "")
    };
    for (page, text) in pages() {
        for found in link.captures_iter(&text) {
            let target =
                if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has_heading = |name: regex::Match| {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == name.as_str())
            };
            assert!(
                target.exists() && found.get(2).is_none_or(has_heading),
                "{} links to {}",
                page.display(),
                &found[0]
            );
        }
    }
}

#[tokio::test]
async fn every_route_is_in_the_manual() {
    let unnamed = |text: &str| Regex::new(r"\{\w+\}").unwrap().replace_all(text, "{}").into_owned();
    let manual: String = pages().iter().map(|(_, text)| unnamed(text)).collect();
    let api = Control::start(&[]).await.admin.get("/openapi.json").await;
    let paths = api["paths"].as_object().unwrap();
    assert!(paths.len() > 20);
    paths.keys().for_each(|path| assert!(manual.contains(&unnamed(path)), "{path}"));
}

#[test]
fn the_command_reference_is_that_of_the_binary() {
    fn flatten<'a>(
        name: String,
        command: &'a clap::Command,
        all: &mut Vec<(String, &'a clap::Command)>,
    ) {
        all.push((name.clone(), command));
        command
            .get_subcommands()
            .for_each(|inner| flatten(format!("{name} {}", inner.get_name()), inner, all));
    }
    let row = |arg: &clap::Arg| {
        let value = arg
            .get_value_names()
            .map_or_else(|| arg.get_id().as_str().to_uppercase(), |names| names[0].to_string());
        let name = match arg.get_long() {
            Some(long) if arg.get_action().takes_values() => format!("--{long} {value}"),
            Some(long) => format!("--{long}"),
            None => value,
        };
        let mut notes: Vec<_> = arg.get_help().map(ToString::to_string).into_iter().collect();
        if arg.get_action().takes_values() {
            let choices: Vec<_> = arg
                .get_possible_values()
                .iter()
                .map(|choice| choice.get_name().to_owned())
                .collect();
            notes
                .extend((!choices.is_empty()).then(|| format!("[one of: {}]", choices.join(", "))));
            notes.extend(
                arg.get_default_values()
                    .iter()
                    .filter(|value| !value.is_empty())
                    .map(|value| format!("[default: {}]", value.display())),
            );
        }
        let variable =
            arg.get_env().map(|name| format!("`{}`", name.display())).unwrap_or_default();
        format!("| `{name}` | {} | {variable} |\n", notes.join(" ").replace('|', "\\|"))
    };
    let (cli, mut commands) = (Cli::command(), Vec::new());
    cli.get_subcommands()
        .for_each(|command| flatten(command.get_name().into(), command, &mut commands));
    let mut users = BTreeMap::<String, usize>::new();
    commands
        .iter()
        .flat_map(|(_, command)| command.get_arguments().filter(|arg| !arg.is_positional()))
        .for_each(|arg| *users.entry(row(arg)).or_default() += 1);
    users.retain(|_, count| *count > 5);

    const HEAD: &str = "\n| Argument | Meaning | Variable |\n|---|---|---|\n";
    let mut page = String::from(
        "# Commands\n\n`sidegate COMMAND --help` adds examples. Logs go to stderr. Tokens come from `SIDEGATE_TOKEN` or `--token-file`.\n\n## Shared flags\n",
    );
    page.extend([HEAD].into_iter().chain(users.keys().map(String::as_str)));
    for (name, command) in commands {
        writeln!(
            page,
            "\n{} {name}\n\n{}.",
            if name.contains(' ') { "###" } else { "##" },
            command.get_about().unwrap()
        )
        .unwrap();
        let (shared, own): (Vec<_>, Vec<_>) = command
            .get_arguments()
            .filter(|arg| !arg.is_hide_set())
            .partition(|arg| users.contains_key(&row(arg)));
        if !own.is_empty() {
            page.extend([HEAD.into()].into_iter().chain(own.into_iter().map(row)));
        }
        if !shared.is_empty() {
            let names: Vec<_> =
                shared.iter().filter_map(|arg| Some(format!("`--{}`", arg.get_long()?))).collect();
            writeln!(page, "\nShared: {}.", names.join(", ")).unwrap();
        }
    }
    let path = root().join("docs/cli.md");
    if std::env::var_os("SIDEGATE_UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == page,
        "docs/cli.md is out of date: run this test with SIDEGATE_UPDATE_DOCS=1"
    );
}

#[test]
fn imports_point_down_the_table_of_modules() {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let rows =
        page.split("## A decision").next().unwrap().lines().filter(|line| line.starts_with("| `"));
    let levels: BTreeMap<_, _> = rows
        .enumerate()
        .flat_map(|(level, row)| {
            row.split('|')
                .nth(1)
                .unwrap()
                .split('`')
                .skip(1)
                .step_by(2)
                .map(move |name| (name, level))
        })
        .collect();
    // `crate::NAME`, or a name at the top of a `use crate::{…}`.
    let imports = Regex::new(r"(?ms)crate::(\w+)|^use crate::\{(.*?)\};").unwrap();
    let nested = Regex::new(r"\{[^{}]*\}").unwrap();
    for (module, level) in &levels {
        let path = root().join("src").join(module);
        let files =
            [files_under(&path, "rs"), files_under(&path.with_extension("rs"), "rs")].concat();
        for (file, text) in &files {
            let text = text.split("#[cfg(test)]").next().unwrap();
            let mut names = imports
                .captures_iter(text)
                .map(|found| found.extract::<1>().1[0])
                .collect::<Vec<_>>()
                .join(",");
            while nested.is_match(&names) {
                names = nested.replace_all(&names, "").into();
            }
            for name in names
                .split(',')
                .filter_map(|path| path.trim().split([':', ' ']).next())
                .filter(|name| !name.is_empty())
            {
                assert!(
                    name == *module || levels[name] > *level,
                    "{} imports {name}",
                    file.display()
                );
            }
            let is_pure = *level >= levels["engine"] && !["runtime", "proto"].contains(module);
            let names_io = ["tokio::", "tonic::", "axum::", "sqlx::"]
                .iter()
                .any(|library| text.contains(library));
            assert!(!(is_pure && names_io), "{} does input or output", file.display());
        }
    }
}
