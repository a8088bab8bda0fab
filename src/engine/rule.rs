//! A compiled rule: which targets it matches, and which other rules it is wider than.

use super::{
    matcher::{CommandPattern, HostPattern, Match, Matcher, NamePattern, PathPattern, Pattern},
    scene::Scene,
};
use crate::{
    condition::Condition,
    pattern::{Expression, NameVariant, star},
    policy::{Access, Effects, ToolKind, Verdict},
    shell::{AccessKind, Evidence, PathSet},
    target::{File, Host, Target, What},
};

pub struct Rule {
    pub id: String,
    pub description: Option<String>,
    pub action: Verdict,
    pub priority: i64,
    pub observe: bool,
    pub fields: Fields,
}

#[derive(Default)]
pub struct Fields {
    pub agent: Option<String>,
    pub tool: Option<Matcher<NamePattern>>,
    /// A regex in `tool`, compiled to match rewritten names. Only a strict rule has it.
    pub folded_tool_regex: Option<Box<Expression>>,
    pub server: Option<Matcher<NamePattern>>,
    pub command: Option<Matcher<CommandPattern>>,
    pub path: Option<Matcher<PathPattern>>,
    pub access: Option<Access>,
    pub host: Option<Matcher<HostPattern>>,
    pub effects: Option<Effects>,
    pub when: Option<Box<Condition>>,
    /// It came from `external_dir:`, and speaks only to the workspace guard.
    pub external: bool,
}

impl Rule {
    /// An ask or deny rule matches in case of doubt, and an allow rule does not.
    pub fn is_strict(&self) -> bool {
        self.action > Verdict::Allow
    }

    /// The size of its regexes, globs and condition, which can far exceed that of their text.
    pub fn get_compiled_bytes(&self) -> usize {
        let Fields { tool, folded_tool_regex, command, path, host, when, .. } = &self.fields;
        tool.as_ref().map_or(0, Matcher::get_compiled_bytes)
            + folded_tool_regex.as_ref().map_or(0, |regex| regex.get_compiled_bytes())
            + command.as_ref().map_or(0, Matcher::get_compiled_bytes)
            + path.as_ref().map_or(0, Matcher::get_compiled_bytes)
            + host.as_ref().map_or(0, Matcher::get_compiled_bytes)
            + when.as_ref().map_or(0, |condition| condition.compiled_bytes)
    }

    pub fn names_path_or_host(&self) -> bool {
        self.fields.path.is_some() || self.fields.host.is_some()
    }

    pub fn names_subject(&self) -> bool {
        self.fields.command.is_some() || self.names_path_or_host()
    }

    pub fn matches_caller(&self, scene: &Scene) -> bool {
        if !self.is_strict() {
            return self.matches_exact_caller(scene);
        }
        self.fields.agent.as_ref().is_none_or(|agent| agent == scene.agent)
            && (self.matches_folded_names(scene)
                || scene.name_variants.iter().any(|variant| self.matches_variant(variant)))
    }

    fn matches_folded_names(&self, scene: &Scene) -> bool {
        let Fields { tool, folded_tool_regex, server, .. } = &self.fields;
        let matches = |matcher: &Matcher<NamePattern>, name: &str| {
            !name.is_empty()
                && matcher.matches(name, |pattern| star::matches_folded_name(pattern.text(), name))
        };
        server.as_ref().is_none_or(|server| matches(server, scene.server))
            && match folded_tool_regex {
                Some(regex) => regex.matches(scene.tool),
                None => tool.as_ref().is_none_or(|tool| matches(tool, scene.tool)),
            }
    }

    fn matches_variant(&self, variant: &NameVariant) -> bool {
        let Fields { tool, folded_tool_regex, server, .. } = &self.fields;
        let [tool, server] = [tool, server].map(|field| field.as_ref().and_then(Matcher::plain));
        server.is_none_or(|server| variant.matches_server(server.text()))
            && tool.is_none_or(|tool| variant.matches_tool(tool.text()))
            && folded_tool_regex.as_ref().is_none_or(|regex| variant.matches_tool_regex(regex))
    }

    /// Whether `agent`, `tool` and `server` match the names as the call spells them.
    pub fn matches_exact_caller(&self, scene: &Scene) -> bool {
        let Fields { agent, tool, server, .. } = &self.fields;
        agent.as_ref().is_none_or(|agent| agent == scene.agent)
            && tool.as_ref().is_none_or(|tool| tool.matches_name(scene.tool))
            && server.as_ref().is_none_or(|server| server.matches_name(scene.server))
    }

    /// Whether every field but the condition certainly matches.
    pub fn matches(&self, scene: &Scene, target: &Target) -> bool {
        self.compare(scene, target) == Match::Certain
    }

    /// Compares every field but the condition. An allow rule never gives `Possible`.
    pub fn compare(&self, scene: &Scene, target: &Target) -> Match {
        let by_effects = self.compare_effects(target);
        if by_effects == Match::No || !self.matches_caller(scene) {
            return Match::No;
        }
        let by_subject = if self.names_subject() {
            self.compare_subject(scene, &target.what)
        } else {
            Match::Certain
        };
        let result = by_effects.min(by_subject);
        match target.evidence {
            _ if result == Match::No || !self.is_strict() => result,
            Evidence::Explicit | Evidence::Argument => result,
            _ if self.is_catch_all(scene) => Match::No,
            Evidence::BareOperand => result,
            Evidence::CodeLiteral if self.action >= Verdict::Deny => Match::Possible,
            Evidence::CodeLiteral => Match::No,
        }
    }

    fn compare_effects(&self, target: &Target) -> Match {
        let Some(effects) = self.fields.effects else { return Match::Certain };
        // The files and hosts of a command are targets of their own, which no effect alone opens.
        let is_resource = !matches!(target.what, What::Command(_)) && !target.is_fully_evaluated();
        match self.is_strict() {
            _ if is_resource && !self.names_path_or_host() => Match::No,
            false => effects.contains(target.effects | target.possible_effects).into(),
            true if effects.intersects(target.effects) => Match::Certain,
            true if effects.intersects(target.possible_effects) => Match::Possible,
            true => Match::No,
        }
    }

    /// Whether it would match any word that is guessed to be a command, a file or a host.
    pub fn is_catch_all(&self, scene: &Scene) -> bool {
        const ARBITRARY_NAME: &str = "§";
        let Fields { command, path, host, effects, .. } = &self.fields;
        let matches_any_file = || {
            let arbitrary_path = scene.places.resolve(&scene.places.cwd, ARBITRARY_NAME);
            self.matches_file(
                scene,
                &File::new(arbitrary_path, AccessKind::Unknown, PathSet::default()),
            )
        };
        match (command, path, host) {
            (Some(pattern), ..) => pattern.matches_text(ARBITRARY_NAME) && effects.is_none(),
            (_, Some(_), _) => matches_any_file(),
            (.., Some(pattern)) => pattern.matches(ARBITRARY_NAME, |it| it.covers(ARBITRARY_NAME)),
            _ => effects.is_none(),
        }
    }

    fn compare_subject(&self, scene: &Scene, what: &What) -> Match {
        let Fields { path, host, .. } = &self.fields;
        let holds_both = || {
            scene.targets.kind != ToolKind::Shell
                && scene.files().any(|file| self.matches_file(scene, file))
                && scene.hosts().any(|host| self.matches_host(host))
        };
        if path.is_some()
            && host.is_some()
            && !scene.once(self, || Ok(holds_both())).unwrap_or_default()
        {
            return Match::No;
        }
        match what {
            What::Command(command) => self.fields.command.as_ref().map_or(Match::No, |pattern| {
                pattern.compare_command(
                    command,
                    &scene.places,
                    &scene.snapshot.catalog,
                    self.is_strict(),
                )
            }),
            What::File(file) => self.compare_file(scene, file),
            What::Host(host) => self.matches_host(host).into(),
            // `bash:*` must not be escaped by a command that cannot be read.
            What::Call => (self.is_strict() && self.covers_kind(scene.targets.kind)).into(),
        }
    }

    pub fn matches_file(&self, scene: &Scene, file: &File) -> bool {
        self.compare_file(scene, file) == Match::Certain
    }

    fn compare_file(&self, scene: &Scene, file: &File) -> Match {
        let pattern = self.fields.path.as_ref().filter(|_| self.meets(file.get_access()));
        pattern.map_or(Match::No, |pattern| {
            pattern.compare_file(file, &scene.places, self.is_strict())
        })
    }

    fn matches_host(&self, host: &Host) -> bool {
        self.fields
            .host
            .as_ref()
            .is_some_and(|pattern| pattern.matches(&host.name, |pattern| pattern.matches(host)))
    }

    /// Whether it speaks to an access, which is `None` if unknown.
    pub fn meets(&self, access: Option<Access>) -> bool {
        match (self.fields.access, access) {
            (None, _) => true,
            (Some(_), None) | (Some(Access::Write), Some(Access::Delete)) => self.is_strict(),
            (own, access) => own == access,
        }
    }

    /// Whether it names every command, path or host that a tool of this kind could have.
    pub fn covers_kind(&self, kind: ToolKind) -> bool {
        let Fields { command, path, host, .. } = &self.fields;
        let all_paths = |access| {
            host.is_none() && self.meets(access) && path.as_ref().is_some_and(Matcher::is_bare_star)
        };
        match kind {
            ToolKind::Shell => command.as_ref().is_some_and(Matcher::is_bare_star),
            ToolKind::Read => all_paths(Some(Access::Read)),
            ToolKind::Write => all_paths(Some(Access::Write)),
            ToolKind::Delete => all_paths(Some(Access::Delete)),
            ToolKind::Move => all_paths(None),
            ToolKind::Fetch => path.is_none() && host.as_ref().is_some_and(Matcher::is_bare_star),
            ToolKind::Sql | ToolKind::Other => false,
        }
    }

    /// Whether `other` sets every field that this sets, to a value that this one's covers.
    pub fn covers(&self, other: &Self) -> bool {
        fn field<T>(
            wide: &Option<T>,
            narrow: &Option<T>,
            covers: impl FnOnce(&T, &T) -> bool,
        ) -> bool {
            wide.as_ref()
                .is_none_or(|wide| narrow.as_ref().is_some_and(|narrow| covers(wide, narrow)))
        }
        let (wide, narrow) = (&self.fields, &other.fields);
        field(&wide.agent, &narrow.agent, String::eq)
            && field(&wide.tool, &narrow.tool, Matcher::covers)
            && field(&wide.server, &narrow.server, Matcher::covers)
            && field(&wide.command, &narrow.command, Matcher::covers)
            && field(&wide.path, &narrow.path, Matcher::covers)
            && field(&wide.access, &narrow.access, |_, &narrow| self.meets(Some(narrow)))
            && field(&wide.host, &narrow.host, Matcher::covers)
            && field(&wide.effects, &narrow.effects, |wide, narrow| wide.contains(*narrow))
            && field(&wide.when, &narrow.when, |wide, narrow| wide.text == narrow.text)
    }

    pub fn is_wider_than(&self, other: &Self) -> bool {
        self.covers(other) && !other.covers(self)
    }
}
