//! The guards: built-in reasons to ask, whatever the rules allow.

mod own;
mod secrets;

use std::borrow::Cow;

pub use own::OwnPaths;
pub use secrets::SECRET_NAMES;

use super::{
    judge::{About, Findings},
    rule::Rule,
    scene::Scene,
};
use crate::{
    policy::{Effect, Guard, Verdict},
    shell::{AccessKind, Evidence, PathSet},
    target::{File, Target, What, path},
    text::Quoted,
};

pub fn run<'a>(
    scene: &'a Scene<'a>,
    own_paths: &OwnPaths,
    looping: bool,
    findings: &mut Findings<'a>,
) {
    for target in &scene.targets.all {
        let about = About::Target(target);
        if let Some(why) = own_paths.touched_by(&target.what, &scene.call.protected_paths) {
            findings.guard(scene, Guard::Myself, about, why);
        }
        if let What::File(file) = &target.what {
            if secrets::is_secret_read(file, &scene.places.home)
                && !secrets::is_explicitly_allowed(scene, target, file)
            {
                findings.guard(
                    scene,
                    Guard::Secrets,
                    about,
                    format!("{} may hold secrets", Quoted(&file.path)),
                );
            }
            if target.evidence <= Evidence::Argument {
                workspace(scene, file, about, findings);
            }
        }
    }
    for folder in scene.targets.folders.iter().filter(|folder| is_outside(scene, folder)) {
        workspace(
            scene,
            &File::new(folder.clone(), AccessKind::Unknown, PathSet::default()),
            About::Folder(folder),
            findings,
        );
    }
    if let Some(unknown) = &scene.targets.unknown {
        findings.guard(
            scene,
            Guard::Expansion,
            About::Call,
            crate::text::visible(crate::text::cut(&unknown.to_string(), 200)).into(),
        );
    }
    if looping {
        findings.guard(
            scene,
            Guard::Loops,
            About::Call,
            "the session keeps making the same calls with no progress".into(),
        );
    }
}

fn is_outside(scene: &Scene, path: &str) -> bool {
    scene.places.workspace.as_ref().is_some_and(|workspace| path::inside(workspace, path).is_none())
}

fn workspace<'a>(scene: &'a Scene<'a>, file: &File, about: About<'a>, findings: &mut Findings<'a>) {
    if !is_outside(scene, &file.path) {
        return;
    }
    let target = Target::new(What::File(file.clone()), Evidence::Explicit, Effect::Unknown.into());
    let mut lifted = false;
    for in_force in scene.policies {
        let ruling = in_force.policy.rule_on(&in_force.policy.external, scene, &target);
        lifted |= in_force.lifts
            && ruling.possible.is_empty()
            && ruling.winner.is_some_and(|rule| rule.action == Verdict::Allow);
        findings.hear(in_force.policy, ruling, about, |rule| rule.is_some_and(Rule::is_strict));
    }
    if !lifted {
        findings.guard(
            scene,
            Guard::Workspace,
            about,
            format!("{} is outside the workspace", Quoted(&file.path)),
        );
    }
}

/// A glob with each `?` and `[…]` made a star: a little wider, and matched with no compiling.
fn widened(glob: &str) -> Cow<'_, str> {
    if !glob.contains(['?', '[']) {
        return glob.into();
    }
    let mut in_class = false;
    let widen = |c| match c {
        '[' | ']' => {
            in_class = c == '[';
            Some('*')
        }
        _ if in_class => None,
        '?' => Some('*'),
        c => Some(c),
    };
    glob.chars().filter_map(widen).collect()
}
