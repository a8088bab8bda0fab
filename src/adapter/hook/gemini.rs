//! Gemini CLI rewrites paths and commands after its hooks have seen them. This predicts the result.

use std::{
    collections::VecDeque,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{bail, ensure};
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use crate::{
    adapter::links, policy::Call, target::host_settings::read_path_variable, text::Quoted,
};

/// Gemini CLI decodes a path each time that it resolves it, which is at most three times.
const DECODING_ROUNDS: usize = 3;
/// Gemini CLI searches 50, but skips those that git ignores.
const SEARCHED_DIRECTORIES: usize = 1000;

#[derive(Default)]
pub(super) struct Rewrite {
    /// Further paths that the tool may open.
    pub decoded_paths: Vec<String>,
    /// The arguments to send back. What Gemini CLI makes of a path depends on the disk, which an
    /// earlier call of the same turn can change, so it is given the path that was checked.
    pub pinned_arguments: Option<Value>,
}

/// Changes the arguments of a built-in tool to those with which it will run.
pub(super) fn rewrite_call(call: &mut Call) -> anyhow::Result<Rewrite> {
    let path_key = match call.tool.as_str() {
        _ if !call.server.is_empty() => return Ok(Rewrite::default()),
        "read_file" | "write_file" | "replace" => "file_path",
        "glob" | "grep_search" | "search_file_content" | "list_directory" => "dir_path",
        "run_shell_command" => "dir_path",
        _ => return Ok(Rewrite::default()),
    };
    let mut arguments: Map<String, Value> = serde_json::from_str(&call.arguments_json)?;
    let get_text = |key| arguments.get(key).and_then(Value::as_str);
    ensure!(
        !get_text("command").is_some_and(is_command_rewritten),
        "Gemini CLI would strip the start or end of this command and run the rest as bash; \
         send the command with no shell wrapper and no unusual white space around it"
    );
    let Some(written) = get_text(path_key) else { return Ok(Rewrite::default()) };
    let (cwd, cleaned) = (Path::new(&call.cwd), written.replace('\0', ""));
    let mut pinned_path = None;
    if path_key == "file_path" && !cleaned.starts_with('/') {
        let relative = strip_at_sign(&cleaned, cwd);
        if call.tool == "replace" && get_text("old_string") != Some("") {
            pinned_path = find_edited_file(relative, cwd)?;
        } else if cleaned.starts_with('@') {
            pinned_path = Some(cwd.join(relative));
        }
    }
    let is_pinned = pinned_path.is_some();
    let path = pinned_path.unwrap_or_else(|| cwd.join(&cleaned));
    // It does not expand `~`.
    if is_pinned || written.starts_with('~') {
        arguments[path_key] = path.to_string_lossy().into();
        call.arguments_json = serde_json::to_string(&arguments)?;
    }
    Ok(Rewrite {
        decoded_paths: list_decoded_paths(path)?,
        pinned_arguments: is_pinned.then(|| arguments.into()),
    })
}

/// A leading `@` is dropped unless an entry of `cwd` has that name.
fn strip_at_sign<'a>(path: &'a str, cwd: &Path) -> &'a str {
    let first_component = path.split(['/', '\\']).next().unwrap_or(path);
    let is_literal =
        || cwd.join(if first_component == "@" { path } else { first_component }).exists();
    match path.strip_prefix('@').map(|rest| rest.trim_start_matches(['/', '\\'])) {
        Some(stripped) if !stripped.is_empty() && !is_literal() => stripped,
        _ => path,
    }
}

/// Where `relative` does not exist, `replace` edits the one file whose path ends with it.
/// `None` for a plan, which Gemini CLI looks up in its own directory.
fn find_edited_file(relative: &str, cwd: &Path) -> anyhow::Result<Option<PathBuf>> {
    let direct = cwd.join(relative);
    if direct.exists() {
        return Ok(Some(direct));
    }
    let (suffix, name) = (relative.replace('\\', "/"), direct.file_name().unwrap_or_default());
    let (mut queue, mut found) = (VecDeque::from([cwd.to_path_buf()]), Vec::new());
    for _ in 0..SEARCHED_DIRECTORIES {
        let Some(directory) = queue.pop_front() else { break };
        for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
            let (entry_name, path) = (entry.file_name(), entry.path());
            if entry.file_type().is_ok_and(|file_type| file_type.is_dir()) {
                queue
                    .extend((entry_name != ".git" && entry_name != "node_modules").then_some(path));
            } else if entry_name == name && path.to_string_lossy().ends_with(&suffix) {
                found.push(path);
            }
        }
    }
    if found.len() > 1 {
        bail!("{} files end with {}; give the file's full path", found.len(), Quoted(relative));
    }
    let is_plan = relative.ends_with(".md")
        && read_path_variable("GEMINI_PLANS_DIR").is_some_and(|plans| plans.join(name).exists());
    Ok(found.pop().or((!is_plan).then_some(direct)))
}

fn list_decoded_paths(mut path: PathBuf) -> anyhow::Result<Vec<String>> {
    let mut decoded_paths = Vec::new();
    for _ in 0..DECODING_ROUNDS {
        let encoded = path.to_string_lossy();
        let decoded = percent_decode_str(&encoded).decode_utf8_lossy().into_owned();
        if decoded != encoded {
            decoded_paths.push(decoded.clone());
        }
        path = links::follow(Path::new(&decoded))?;
    }
    Ok(decoded_paths)
}

/// Whether what Gemini CLI runs differs from what bash makes of `command`. It trims Unicode white
/// space, and strips `bash -c`, `cmd /c` and `pwsh -c` even from unquoted words.
fn is_command_rewritten(command: &str) -> bool {
    let is_unusual_space = |c: char| c == '\u{feff}' || c.is_whitespace() && !" \t\n".contains(c);
    let command = command.trim_matches([' ', '\t', '\n']);
    if command.starts_with(is_unusual_space) || command.ends_with(is_unusual_space) {
        return true;
    }
    let spaced = command.replace(is_unusual_space, " ");
    let mut words = shlex::Shlex::new(&spaced);
    let (Some(program), Some(flag)) = (words.next(), words.next()) else { return false };
    let lowercase_program = program.to_lowercase();
    let name = lowercase_program.rsplit('/').next().unwrap_or_default().trim_end_matches(".exe");
    let is_among = |word: &str, flags: &[&str]| flags.iter().any(|f| f.eq_ignore_ascii_case(word));
    if name.ends_with("cmd") {
        return is_among(&flag, &["/c", "/d", "/s"]);
    }
    if name.ends_with("pwsh") || name.ends_with("powershell") {
        return [flag].into_iter().chain(words).any(|word| is_among(&word, &["-c", "-command"]));
    }
    if !["sh", "bash", "zsh"].contains(&name) || !is_among(&flag, &["-c"]) {
        return false;
    }
    let is_plain_wrapper = flag == "-c"
        && spaced == command
        && ["", "/bin/", "/usr/bin/"].contains(&program.strip_suffix(name).unwrap_or("?"));
    let is_quoted =
        spaced.split_whitespace().nth(2).is_some_and(|word| word.starts_with(['"', '\'']));
    // With an unclosed quote there is no script, and Gemini CLI guesses at one.
    let Some(script) = words.next() else { return true };
    let is_one_word = spaced.split_whitespace().skip(2).eq([script.as_str()]);
    !is_plain_wrapper || !(is_quoted || is_one_word) || is_command_rewritten(&script)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_commands_that_gemini_reads_differently_from_bash_are_reported() {
        for (command, expected) in [
            ("cargo test -c x", false),
            ("bash build.sh", false),
            ("bash -c ls", false),
            ("/bin/sh -c 'cat a' && ls", false),
            ("bash -c \"sh -c 'ls -l'\"\n", false),
            ("echo 'a\u{a0}b'", false),
            ("bash -c cat .env", true),
            ("bash -c 'sh -c cat .env'", true),
            ("bash -C 'cat .env'", true),
            ("./docs/SH -c 'cat .env'", true),
            ("bash\u{a0}-c 'cat .env'", true),
            ("cmd /c cat .env", true),
            ("x\\cmd.exe /d /c cat .env", true),
            ("pwsh -NoProfile -Command cat .env", true),
            ("\u{feff}cat .env", true),
            ("cat .env\u{a0}", true),
        ] {
            assert_eq!(is_command_rewritten(command), expected, "{command:?}");
        }
    }
}
