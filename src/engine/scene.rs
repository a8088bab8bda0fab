//! One call, read once and set against its agent's settings: all that rules and guards look at.

use std::cell::RefCell;

use foldhash::HashMap;
use jiff::Timestamp;
use smallvec::SmallVec;

use super::{Snapshot, policy::Policy, rule::Rule};
use crate::{
    condition::{Condition, Facts, Variables},
    json::Arguments,
    limits,
    pattern::{NameVariant, normalize_name},
    policy::{Agent, Call, Entry, Guard, GuardLevel, Mode, Name, ToolKind},
    target::{Description, File, Host, Places, Target, Targets, TooLarge, What},
};

/// A call that cannot be judged at all.
#[derive(Debug, thiserror::Error)]
pub enum BadCall {
    #[error("the call names no tool")]
    NoTool,
    #[error("`{field}` is over the limit of {max_bytes} bytes")]
    LongName { field: &'static str, max_bytes: usize },
    #[error("`{0}` holds a control character")]
    ControlCharacter(&'static str),
    #[error("`cost_usd` must be finite and not negative")]
    Cost,
    #[error("`protected_paths` is over the limit of {} paths", limits::PROTECTED_PATHS)]
    ProtectedPaths,
    #[error("`arguments_json` cannot be read: {0}")]
    Arguments(#[from] serde_json::Error),
}

pub struct Scene<'a> {
    pub snapshot: &'a Snapshot,
    pub call: &'a Call,
    pub agent: &'a str,
    pub user: &'a str,
    pub tool: &'a str,
    pub server: &'a str,
    /// Other names that the tool may have. Only deny entries and strict rules match them.
    pub(super) name_variants: &'a [NameVariant<'a>],
    pub session: &'a str,
    pub arguments: &'a Arguments<'a>,
    /// Whether the agent's lists let the call pass, and by which entry. `None` if it is open.
    pub permission: Option<(bool, Option<Entry<'a>>)>,
    /// What is set under the agent's own name, and then under each pattern that matches it.
    pub layers: &'a [&'a Agent],
    pub mode: Mode,
    pub policies: &'a [InForce<'a>],
    pub description: &'a Description,
    pub places: Places<'a>,
    pub targets: &'a Targets,
    /// Why the targets could not be found. They then hold only the call itself.
    pub too_large: Option<TooLarge>,
    holds: &'a dyn Fn(&Condition) -> Result<bool, String>,
    known: RefCell<HashMap<*const (), Result<bool, String>>>,
}

#[derive(Clone, Copy)]
pub struct InForce<'a> {
    pub policy: &'a Policy,
    /// Whether its allow rules may lift a guard for this call.
    pub lifts: bool,
}

/// Checks and reads `call`, and hands the scene to `then`.
pub fn with_scene<T>(
    snapshot: &Snapshot,
    call: &Call,
    now: Timestamp,
    then: impl FnOnce(&Scene) -> T,
) -> Result<T, BadCall> {
    check(call)?;
    let arguments = Arguments::parse(&call.arguments_json)?;
    let (agent, tool, server) = (call.agent.trim(), call.tool_name(), call.server.trim());

    let own = snapshot.agents.get(agent);
    let layers: SmallVec<&Agent, 2> =
        own.into_iter().chain(snapshot.patterns.matching(agent)).collect();
    let user = layers.iter().find_map(|layer| layer.user.as_deref()).unwrap_or(call.user.trim());
    let home = layers.iter().find_map(|layer| layer.home.as_deref()).unwrap_or(&call.home);
    let workspace = layers.iter().find_map(|layer| layer.workspace.as_deref());
    let mode = layers.iter().find_map(|layer| layer.mode).unwrap_or_default();
    // Beside the other reads of the agent, so that their cache misses overlap.
    let permission = own.and_then(|agent| agent.permits(tool, server));
    let name_variants = NameVariant::list_for_call(server, tool, call.tool_alias.trim());
    let permission = name_variants
        .iter()
        .find_map(|variant| own?.deny.as_ref()?.find_variant(variant))
        .map_or(permission, |entry| Some((false, Some(entry))));

    let description = snapshot.tools.describe_on_server(tool, server);
    let places = Places::new(&call.cwd, home, workspace).with_project_root(&call.project_root);
    let extracted = Targets::of(call, &arguments, description, &places, &snapshot.catalog)
        .and_then(|mut targets| {
            if description.kind == ToolKind::Other
                && let Some(original) = find_original_tool(snapshot, tool, &name_variants)
            {
                append_targets(
                    &mut targets,
                    Targets::of(call, &arguments, original, &places, &snapshot.catalog)?,
                );
            }
            Ok(targets)
        });
    let (targets, too_large) = match extracted {
        Ok(targets) => (targets, None),
        Err(limit) => (Targets::only_the_call(description.kind), Some(limit)),
    };
    let policies =
        in_force(snapshot, if mode == Mode::BypassPermissions { &[] } else { &layers }, user);

    let variables = Variables::new(Facts {
        agent,
        user,
        tool,
        server,
        args: &arguments.value,
        cost_usd: call.cost_usd,
        now,
    });
    Ok(then(&Scene {
        session: call.session.trim(),
        arguments: &arguments,
        layers: &layers,
        policies: &policies,
        targets: &targets,
        name_variants: &name_variants,
        holds: &|condition| condition.holds(&variables),
        known: RefCell::default(),
        snapshot,
        call,
        agent,
        user,
        tool,
        server,
        permission,
        mode,
        description,
        places,
        too_large,
    }))
}

/// The description of the known tool that `tool` may be a rewritten name of.
fn find_original_tool<'a>(
    snapshot: &'a Snapshot,
    tool: &str,
    variants: &[NameVariant],
) -> Option<&'a Description> {
    if variants.is_empty() && snapshot.declared_tool_names.is_empty() {
        return None;
    }
    let names = std::iter::once(tool).chain(variants.iter().map(|variant| variant.tool));
    let mut descriptions = names.map(|name| {
        let declared = snapshot.declared_tool_names.get(&normalize_name(name));
        snapshot.tools.describe(declared.map_or(name, |declared| declared))
    });
    descriptions.find(|description| description.kind != ToolKind::Other)
}

/// Keeps the kind and every target of `targets`, so that `additional` can only tighten a verdict.
fn append_targets(targets: &mut Targets, additional: Targets) {
    targets.all.extend(additional.all);
    targets.folders.extend(additional.folders);
    targets.unknown = targets.unknown.take().or(additional.unknown);
    targets.unreadable = targets.unreadable.take().or(additional.unreadable);
}

fn check(call: &Call) -> Result<(), BadCall> {
    let Call { agent, tool, server, user, session, call_id, .. } = call;
    for (field, name, max_bytes) in [
        ("agent", agent, limits::NAME_BYTES),
        ("tool", tool, limits::NAME_BYTES),
        ("tool_alias", &call.tool_alias, limits::ALIAS_BYTES),
        ("server", server, limits::NAME_BYTES),
        ("user", user, limits::NAME_BYTES),
        ("session", session, limits::NAME_BYTES),
        ("call_id", call_id, limits::NAME_BYTES),
    ] {
        if name.len() > max_bytes {
            return Err(BadCall::LongName { field, max_bytes });
        }
        // A runtime might drop such a character, and then run a tool that no rule has seen.
        if name.trim_ascii().bytes().fold(false, |any, byte| any | byte.is_ascii_control()) {
            return Err(BadCall::ControlCharacter(field));
        }
    }
    if call.tool_name().is_empty() {
        return Err(BadCall::NoTool);
    }
    if call.protected_paths.len() > limits::PROTECTED_PATHS {
        return Err(BadCall::ProtectedPaths);
    }
    if !call.cost_usd.is_finite() || call.cost_usd < 0.0 {
        return Err(BadCall::Cost);
    }
    Ok(())
}

fn in_force<'a>(
    snapshot: &'a Snapshot,
    layers: &[&'a Agent],
    user: &str,
) -> SmallVec<InForce<'a>, 4> {
    let mut found = SmallVec::<InForce, 4>::new();
    let mut select = |names: &[Name], lifts: bool| {
        for policy in names.iter().filter_map(|name| snapshot.policies.get(&**name)).flatten() {
            if !found.iter().any(|other| std::ptr::eq(other.policy, &**policy)) {
                found.push(InForce { policy, lifts: lifts && policy.lifts && !policy.observe });
            }
        }
    };
    select(&snapshot.settings.uses, true);
    layers.iter().for_each(|layer| select(&layer.uses, true));
    // The caller names the user, and anyone may add a file, so neither can open what a guard closes.
    select(&snapshot.later_uses, false);
    snapshot.settings.users.get(user).into_iter().for_each(|user| select(&user.uses, false));
    found
}

impl Scene<'_> {
    /// Whether the operator set `mode`, or the call added it. A call can only tighten.
    pub fn is_in(&self, mode: Mode) -> bool {
        self.mode == mode || self.call.mode == mode && matches!(mode, Mode::Plan | Mode::DontAsk)
    }

    pub(super) fn is_observed(&self) -> bool {
        self.layers.iter().find_map(|layer| layer.observe).unwrap_or(false)
    }

    pub fn level(&self, guard: Guard) -> GuardLevel {
        let mut settings =
            self.layers.iter().map(|layer| &layer.guards).chain([&self.snapshot.settings.guards]);
        settings.find_map(|guards| guards.get(&guard).copied()).unwrap_or(GuardLevel::Ask)
    }

    /// The policies that decide, without those that only observe.
    pub fn enforced(&self) -> impl Iterator<Item = &Policy> {
        self.policies.iter().map(|in_force| in_force.policy).filter(|policy| !policy.observe)
    }

    pub fn meets_condition(&self, rule: &Rule) -> Result<bool, String> {
        rule.fields
            .when
            .as_deref()
            .map_or(Ok(true), |condition| self.once(condition, || (self.holds)(condition)))
    }

    /// Works out something about the whole call once for each `subject`, however many targets ask.
    pub fn once<T>(
        &self,
        subject: &T,
        find: impl FnOnce() -> Result<bool, String>,
    ) -> Result<bool, String> {
        if self.targets.all.len() == 1 {
            return find();
        }
        self.known
            .borrow_mut()
            .entry(std::ptr::from_ref(subject).cast())
            .or_insert_with(find)
            .clone()
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.targets.all.iter().filter_map(|Target { what, .. }| {
            if let What::File(file) = what { Some(file) } else { None }
        })
    }

    pub fn hosts(&self) -> impl Iterator<Item = &Host> {
        self.targets.all.iter().filter_map(|Target { what, .. }| {
            if let What::Host(host) = what { Some(host) } else { None }
        })
    }
}
