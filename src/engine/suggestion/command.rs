//! Candidate patterns for a command: the prefix that determines what it does, and its exact words.

use crate::{
    engine::{rule::Rule, scene::Scene},
    policy::{ArgumentKind, Effect},
    shell::{self, Command, Environment, Evidence, Invocation, Word},
    target::{Target, What},
};

/// Each length of a prefix is analysed, so this bounds the time.
const MAX_PREFIX_WORDS: usize = 12;

/// `asking_rule` is `None` if a policy's default asked.
pub fn list_candidates(
    scene: &Scene,
    command: &Command,
    asking_rule: Option<&Rule>,
) -> [Option<String>; 2] {
    // The last one lacks `timeout 5`, `git -C DIR` and the like.
    let Some(variant) = command.variants.iter().rfind(|variant| variant.is_transparent) else {
        return [None, None];
    };
    let words: Vec<_> =
        variant.iter_words().take_while(|word| is_plain(word)).map(|word| &*word.text).collect();
    let prefix = find_prefix(scene, command, &words, asking_rule);
    let is_complete = words.len() == variant.iter_words().count();
    [
        prefix.map(|prefix| format!("bash:{} *", prefix.join(" "))),
        is_complete.then(|| format!("bash:{}", words.join(" "))),
    ]
}

/// Whether `word` means the same in a pattern, and in shell text without quotes.
fn is_plain(word: &Word) -> bool {
    word.is_literal()
        && word.quote() == *word.text
        && !word.text.contains(['*', ';', '&', '|', '<', '>', '(', ')', '{', '#'])
}

/// Returns the shortest prefix of `words` that has the program, subcommand and effects of `command`.
fn find_prefix<'w>(
    scene: &Scene,
    command: &Command,
    words: &'w [&'w str],
    asking_rule: Option<&Rule>,
) -> Option<&'w [&'w str]> {
    let invocation = command.invocations.last().filter(|last| is_generalizable(command, last))?;
    let mut prefixes = (1..=words.len().min(MAX_PREFIX_WORDS)).map(|length| &words[..length]);
    if let Some(word_count) = find_arity(scene, words) {
        return words.get(..word_count);
    }
    let mut needs_operand = needs_operand(scene, command, invocation);
    prefixes.find(|prefix| {
        let Some(parsed) = parse_command(scene, prefix) else { return false };
        let Some(last) = parsed.invocations.last().filter(|last| last.names == invocation.names)
        else {
            return false;
        };
        if parsed.effects != command.effects {
            // In a generic client such as `curl` or `gh api`, the operand says what is changed.
            needs_operand |= command.effects.contains(Effect::RemoteWrite);
            return false;
        }
        let has_operand = match invocation.operands.first() {
            Some(expected) => last.operands.first().is_some_and(|it| it.word == expected.word),
            // As in `tool --version`, of which only the options are known.
            None => invocation.may_have_subcommand && !last.options.is_empty(),
        };
        (has_operand || !needs_operand) && is_matched_by(scene, asking_rule, parsed)
    })
}

/// Whether further arguments could only vary the command, and not run or install something else.
fn is_generalizable(command: &Command, last: &Invocation) -> bool {
    let is_code = |kind: ArgumentKind| {
        use ArgumentKind::*;
        kind.is_command()
            || matches!(kind, InlineCode | Code | Script | RemoteScript | DeferredScript | Sql)
    };
    let installs_operands =
        command.effects.contains(Effect::Install) && command.invocations.len() == 1;
    // The approver of `rm *` could take the pattern `rm *` for the call itself.
    let writes_glob = command.effects.contains(Effect::Write)
        && last.operands.iter().any(|operand| operand.word.glob.is_some());
    !installs_operands
        && !writes_glob
        && !last.iter_arguments().any(|argument| is_code(argument.kind))
}

/// Whether the first operand selects what runs: a script, a task, or a subcommand that has no spec.
fn needs_operand(scene: &Scene, command: &Command, invocation: &Invocation) -> bool {
    let catalog = &scene.snapshot.catalog;
    let first_operand = invocation.operands.first();
    let has_name_operand = first_operand.is_some_and(|operand| is_name(&operand.word.text));
    let is_local_script = invocation.program_path.is_some() && invocation.may_have_subcommand;
    if is_local_script {
        return has_name_operand;
    }
    invocation.may_have_subcommand
        || command.effects.contains(Effect::Script)
        || command.effects.contains(Effect::Build)
            && invocation.names.len() == 1
            && has_name_operand
        || catalog.has_subcommands(&invocation.names.join(" "))
        || catalog.runs_commands(&invocation.names[0])
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_:".contains(&byte))
}

/// Returns the word count that the longest matching entry of the policy's `arity` sets.
fn find_arity(scene: &Scene, words: &[&str]) -> Option<usize> {
    let entries = scene.snapshot.settings.arity.iter();
    entries
        .map(|(prefix, &word_count)| (prefix.split_whitespace().collect::<Vec<_>>(), word_count))
        .filter(|(prefix, _)| words.starts_with(prefix))
        .max_by_key(|(prefix, _)| prefix.len())
        .map(|(_, word_count)| usize::from(word_count))
}

fn parse_command(scene: &Scene, words: &[&str]) -> Option<Command> {
    let environment = Environment::new(&scene.snapshot.catalog);
    let script = shell::analyze_text(&words.join(" "), environment).ok()?;
    script.commands.into_iter().find(|command| command.evidence == Evidence::Explicit)
}

/// The prefix must contain what `asking_rule` asks about, as `git commit --no-verify` does.
fn is_matched_by(scene: &Scene, asking_rule: Option<&Rule>, prefix: Command) -> bool {
    let effects = prefix.effects;
    asking_rule.filter(|rule| rule.fields.command.is_some()).is_none_or(|rule| {
        rule.matches(scene, &Target::new(What::Command(prefix), Evidence::Explicit, effects))
    })
}
