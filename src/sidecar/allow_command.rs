//! The `sidegate permissions allow` command that removes an ask permanently.

use std::path::{self, PathBuf};

use crate::{
    pattern::star,
    policy::{Effect, Question},
};

/// `policy_files` is empty if a control plane supplies the policy. Returns `None` where an allow
/// rule would not remove the ask.
pub fn format_allow_command(
    question: &Question,
    agent: &str,
    policy_files: &[PathBuf],
) -> Option<String> {
    let patterns = || question.suggestion.pattern.lines();
    // A rule on the path of a key would also allow printing the key.
    let uses_key = question.effects.contains(Effect::Credential)
        && patterns().any(|pattern| pattern.starts_with("read:"));
    if question.suggestion.literal || uses_key {
        return None;
    }
    let scope = match policy_files {
        [] => Some(agent.trim())
            .filter(|agent| !agent.is_empty())
            .map(|it| ["--agent".into(), it.into()]),
        [file] => Some(["--policy".to_owned(), path::absolute(file).ok()?.to_str()?.into()]),
        // Any of the files may be the one that asks.
        _ => return None,
    };
    let has_wildcard_command = patterns().any(|it| it.starts_with("bash:") && star::is_pattern(it));
    let words = ["sidegate", "permissions", "allow"].into_iter().chain(patterns());
    let flags = has_wildcard_command.then_some("--low-risk").into_iter();
    shlex::try_join(words.chain(flags).chain(scope.iter().flatten().map(String::as_str))).ok()
}
