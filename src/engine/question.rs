//! What an approval of a call would cover: the exact call, its targets, or suggested patterns.

use std::cell::OnceCell;

use indexmap::IndexSet;
use jiff::Timestamp;
use sha2::{Digest, Sha256};

use super::{
    BadCall, OwnPaths, Snapshot,
    approved_pattern::find_text_effects,
    judge::{About, Cause, Finding, Findings},
    outcome,
    scene::{Scene, with_scene},
    suggestion::{suggest_for_asks, suggest_for_call},
};
use crate::{
    json::feed_text,
    limits,
    policy::{
        ArgumentKind, Call, Decision, Effect, Effects, Guard, Question, Suggestion, ToolKind,
    },
    shell::Command,
    target::{Target, What},
    text,
};

/// Names the targets of a call as remembered approvals store them. These names must never change.
pub struct Keys<'a> {
    pub scene: &'a Scene<'a>,
    whole: OnceCell<String>,
}

impl<'a> Keys<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        Self { scene, whole: OnceCell::new() }
    }

    pub fn of(&self, about: About) -> String {
        match about {
            About::Folder(folder) => bounded(format!("external_dir:{folder}")),
            About::Target(target) if self.has_own_key(&target.what) => {
                bounded(format_target_key(&target.what))
            }
            _ => self.whole.get_or_init(|| self.of_whole_call()).clone(),
        }
    }

    fn has_own_key(&self, what: &What) -> bool {
        match what {
            _ if self.scene.targets.kind == ToolKind::Other => false,
            What::Call => false,
            What::Command(command) => !depends_on_input(self.scene, command),
            What::File(_) | What::Host(_) => true,
        }
    }

    /// Returns the key of a command without its quotes. A refusal covers every way to quote its words.
    pub fn get_unquoted_key(&self, about: About) -> Option<String> {
        let About::Target(Target { what: What::Command(command), .. }) = about else { return None };
        Some(bounded(format!("bash:{}", command.variants[0].text)))
    }

    fn of_whole_call(&self) -> String {
        let scene = self.scene;
        match &scene.targets.script {
            Some(script) if scene.targets.unreadable.is_none() => {
                bounded(format!("script:{script}"))
            }
            _ => format!("tool:{} {}", scene.tool, digest(scene, &[scene.tool, scene.server])),
        }
    }
}

/// Whether the words of `command` do not show what it does, because its standard input has the
/// code, as for `python3 -`, or causes a high-risk effect, as SQL for `psql` can.
pub fn depends_on_input(scene: &Scene, command: &Command) -> bool {
    let reads_code = command.effects.contains(Effect::Script)
        && command.invocations.last().is_some_and(|last| {
            let mut arguments = last.iter_arguments();
            let has_code = arguments.any(|argument| {
                use ArgumentKind::*;
                matches!(argument.kind, Code | InlineCode | Script)
            });
            let first_operand = last.operands.first().map(|operand| &*operand.word.text);
            !last.may_have_subcommand
                && !has_code
                && matches!(first_operand, None | Some("-" | "/dev/stdin"))
                && (last.names.len() == 1 || first_operand.is_some())
        });
    let high_risk = command.effects & Effects::HIGH_RISK;
    reads_code
        || !high_risk.is_empty()
            && !find_text_effects(scene, &command.variants[0].quote()).contains(high_risk)
}

/// A command that needs quotes has its own prefix, so that it never equals a stored key of the
/// other form, in which quotes are literal.
fn format_target_key(what: &What) -> String {
    let What::Command(command) = what else { return what.to_string() };
    let quoted = command.variants[0].quote();
    let prefix = if quoted == command.variants[0].text { "bash" } else { "shell" };
    format!("{prefix}:{quoted}")
}

fn bounded(key: String) -> String {
    if key.len() <= limits::NAME_BYTES {
        return key;
    }
    // Longer than any key that is kept whole, so the two kinds never meet.
    format!("{}… {}", text::cut(&key, limits::NAME_BYTES), hex::encode(Sha256::digest(&key)))
}

fn digest(scene: &Scene, fields: &[&str]) -> String {
    let mut hasher = Sha256::new();
    let mut sink = |bytes: &[u8]| hasher.update(bytes);
    fields.iter().for_each(|field| feed_text(field, &mut sink));
    scene.arguments.feed(&mut sink);
    hex::encode(hasher.finalize())
}

pub fn about(keys: &Keys, asks: &[Finding]) -> Question {
    let only_once = asks.iter().any(|ask| matches!(ask.cause, Cause::Guard(Guard::Myself, _)));
    let subjects = asks.iter().map(|ask| ask.about).filter(|_| !only_once);
    question(keys, subjects, suggest_for_asks(keys.scene, asks))
}

fn question<'a>(
    keys: &Keys,
    subjects: impl Iterator<Item = About<'a>>,
    suggestion: Suggestion,
) -> Question {
    let scene = keys.scene;
    let targets: IndexSet<_> = subjects.map(|about| keys.of(about)).collect();
    Question {
        fingerprint: digest(
            scene,
            &[scene.agent, scene.session, scene.tool, scene.server, scene.call.cwd.as_str()],
        ),
        targets: if targets.len() > limits::REMEMBERED_TARGETS {
            Vec::new()
        } else {
            targets.into_iter().collect()
        },
        user: scene.user.into(),
        suggestion,
        effects: scene.targets.get_effects(),
    }
}

impl Snapshot {
    /// What an approval that is made ahead of `call` covers: all that it could be asked about.
    pub fn question(&self, call: &Call) -> Result<Question, BadCall> {
        with_scene(self, call, Timestamp::UNIX_EPOCH, |scene| {
            let targets = scene.targets.all.iter().map(About::Target);
            let folders = scene.targets.folders.iter().map(|folder| About::Folder(folder));
            let findings = Findings::gather(scene, &OwnPaths::default(), false);
            let suggestion = get_suggestion(scene, &outcome::decide(scene, findings));
            question(&Keys::new(scene), targets.chain(folders).chain([About::Call]), suggestion)
        })
    }
}

/// Returns the suggestion of `decision`, or a preview if it does not ask.
pub fn get_suggestion(scene: &Scene, decision: &Decision) -> Suggestion {
    let question = decision.question.as_ref();
    question.map_or_else(|| suggest_for_call(scene), |question| question.suggestion.clone())
}
