mod allow;
mod checks;
pub(super) mod file;
mod remote;

use std::{
    io::{IsTerminal, Write, stderr, stdin, stdout},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, anyhow, bail, ensure};

use super::{
    client,
    listing::{self, Output, count, or_dash},
    wait::Wait,
};
use crate::{
    format::{
        self, PatternRules, Source,
        import::{Format, import},
    },
    policy::{Agent, Document, Name, Policy, Rule, UnknownAgents, Verdict, bare_tool},
    runtime::files,
    target::Tools,
    text::{visible, visible_json},
};

/// List and edit pattern rules, on the control plane or in a file
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  sidegate permissions allow "bash:git *" --policy policy.yaml
  sidegate permissions deny "bash:rm *" --description "move files to ./trash instead"
  sidegate permissions allow "tool:deploy" --agent releaser
  sidegate permissions remove "bash:rm *"
  sidegate permissions export rules.json"#)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// Use this file, not the control plane. It is made if need be
    #[arg(long, visible_alias = "file", global = true, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// The rules of this agent alone. Without it, a rule is for everyone
    #[arg(long, global = true, value_name = "ID")]
    agent: Option<Name>,
    /// The policy that holds the rules, where several could
    #[arg(long = "in", global = true, value_name = "NAME")]
    within: Option<Name>,
    #[command(flatten)]
    wait: Wait,
    #[command(flatten)]
    control: client::Options,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show the rules
    #[command(after_help = "Example:\n  sidegate permissions list --policy policy.yaml")]
    List(Output),
    /// Allow the calls that match a pattern, in each policy that asks about them
    #[command(
        after_help = "Example:\n  sidegate permissions allow 'bash:git *' --policy policy.yaml"
    )]
    Allow {
        #[command(flatten)]
        rule: NewRule,
        /// Further patterns, each of which becomes a rule
        #[arg(value_name = "PATTERN")]
        more_patterns: Vec<String>,
        /// Let no command pattern with a * allow the effects destructive, system and credential
        #[arg(long)]
        low_risk: bool,
    },
    /// Deny the calls that match a pattern
    #[command(
        after_help = "Example:\n  sidegate permissions deny 'bash:rm *' --description 'move files to ./trash'"
    )]
    Deny(NewRule),
    /// Ask about the calls that match a pattern
    #[command(after_help = "Example:\n  sidegate permissions ask 'bash:git push *' --agent coder")]
    Ask(NewRule),
    /// Remove one rule
    #[command(after_help = "Example:\n  sidegate permissions remove 'bash:rm *'")]
    Remove {
        /// Its pattern or its id
        rule: String,
    },
    /// Remove every rule, or every rule of --agent
    #[command(after_help = "Example:\n  sidegate permissions reset --agent coder --yes")]
    Reset {
        /// Do not ask first
        #[arg(long, short, alias = "force")]
        yes: bool,
    },
    /// Write the rules as JSON, for import-rules
    #[command(after_help = "Example:\n  sidegate permissions export rules.json")]
    Export {
        /// The file to write or replace; standard output if it is left out or is -
        #[arg(value_name = "FILE")]
        output_file: Option<PathBuf>,
    },
    /// Add the rules of an export, or of PraisonAI's rules.json
    #[command(
        after_help = "Example:\n  sidegate permissions import-rules rules.json --policy policy.yaml"
    )]
    ImportRules {
        /// In JSON or YAML
        file: PathBuf,
    },
}

#[derive(clap::Args)]
struct NewRule {
    /// Such as "bash:git *", "read:/etc/*", "fetch:example.com" or "tool:deploy"
    pattern: String,
    /// The reason, which reaches the caller
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// Only the matching rules of the highest priority count
    #[arg(long, allow_negative_numbers = true, value_name = "N")]
    priority: Option<i64>,
    /// What follows the prefix is a regex over the whole value
    #[arg(long)]
    regex: bool,
}

impl NewRule {
    fn to_rule(&self, pattern: &str, action: Verdict, agent: &Option<Name>) -> Rule {
        Rule {
            pattern: Some(pattern.trim().into()),
            is_regex: self.regex,
            agent_name: agent.clone(),
            action: Some(action),
            description: self.description.clone(),
            priority: self.priority,
            ..Rule::default()
        }
    }
}

/// Where the policy is kept.
pub(super) trait Store {
    fn document(&self) -> Document;
    /// The permission lists of the agent `name`.
    fn get_lists(&self, name: &Name) -> anyhow::Result<Agent>;
    /// Saves a document in which the policies `edited` changed, if it is valid.
    fn save(&self, document: Document, edited: &[Name]) -> anyhow::Result<ExitCode>;
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { command, agent, within, .. } = &args;
    let adds = !matches!(
        command,
        Command::List(_) | Command::Export { .. } | Command::Remove { .. } | Command::Reset { .. }
    );
    let store: Box<dyn Store> = match &args.policy {
        Some(path) => Box::new(file::PolicyFile::open(path, adds)?),
        None => Box::new(remote::ControlPlane::open(&args.control, args.wait.clone())?),
    };
    let is_for =
        |rule: &Rule| agent.is_none() || rule.agent_name.is_none() || rule.agent_name == *agent;
    if let Command::List(output) = command {
        return list(store.document(), within.as_ref(), is_for, *output);
    }
    if let Command::Allow { rule, more_patterns, low_risk } = command {
        let rules = allow::create_rules(rule, more_patterns, *low_risk, agent);
        return allow::add_rules(&*store, &rules, within.as_ref());
    }
    let mut editing = match command {
        Command::Remove { rule } => {
            let name =
                within.clone().or_else(|| find_policy_of_rule(store.document(), rule, agent));
            PatternRules::open_in_any_order(store.document(), name.as_ref())
        }
        _ => PatternRules::open(store.document(), within.as_ref()),
    }
    .map_err(|cause| anyhow!(cause))?;
    let before = editing.rules.len();
    let mut list_note = None;
    let mut set = |action, new_rule: &NewRule| {
        let rule = new_rule.to_rule(&new_rule.pattern, action, agent);
        if action == Verdict::Ask {
            list_note = check_new_rule(&*store, &rule)?;
        }
        let description = describe_rule(&rule);
        editing.set([rule]);
        anyhow::Ok(description)
    };
    let done = match command {
        Command::Deny(rule) => set(Verdict::Deny, rule)?,
        Command::Ask(rule) => set(Verdict::Ask, rule)?,
        Command::Remove { rule } => remove(&mut editing.rules, rule, agent)?,
        Command::Reset { yes } => {
            editing.rules.retain(|rule| agent.is_some() && rule.agent_name != *agent);
            let rules = count(before - editing.rules.len(), "rule");
            if !yes && editing.rules.len() < before {
                confirm(&format!("remove {rules} from policy `{}`", editing.policy.name))?;
            }
            format!("removed {rules}")
        }
        Command::ImportRules { file } => {
            let rules = read_rules(file, &editing.policy)?;
            let done = format!("imported {}", count(rules.len(), "rule"));
            editing.set(rules.into_iter().map(|mut rule| {
                rule.agent_name = rule.agent_name.or(agent.clone());
                rule
            }));
            done
        }
        Command::Export { output_file } => {
            let output_file = output_file.as_deref().filter(|path| *path != Path::new("-"));
            let resolve_path = |path: Option<&Path>| path?.canonicalize().ok();
            ensure!(
                resolve_path(output_file)
                    .is_none_or(|path| Some(path) != resolve_path(args.policy.as_deref())),
                "the export would replace the policy file itself; name another file"
            );
            return export(editing, is_for, output_file);
        }
        Command::List(_) | Command::Allow { .. } => unreachable!("it returned above"),
    };
    let (policy, consequences) = (editing.policy.name.clone(), editing.consequences());
    let code = store.save(editing.into_document(), std::slice::from_ref(&policy))?;
    writeln!(stdout(), "policy `{policy}`: {}", visible(&done))?;
    consequences
        .iter()
        .chain(&list_note)
        .try_for_each(|note| writeln!(stderr(), "note: {}", visible(note)))?;
    Ok(code)
}

fn describe_rule(rule: &Rule) -> String {
    format!(
        "{} `{}` for {}",
        rule.action.map_or("", Verdict::as_str),
        rule.pattern.as_deref().unwrap_or_default(),
        rule.agent_name.as_deref().unwrap_or("everyone")
    )
}

/// Returns the first policy that has a rule with the pattern or id `key`.
fn find_policy_of_rule(document: Document, key: &str, agent: &Option<Name>) -> Option<Name> {
    let (_, policies, _) = document.split();
    let has_rule = |policy: &Policy| policy.whole_rules().any(|rule| has_key(&rule, key, agent));
    policies.into_iter().find(has_rule).map(|policy| policy.name)
}

fn has_key(rule: &Rule, key: &str, agent: &Option<Name>) -> bool {
    let has_id = rule.id.as_deref() == Some(key);
    let has_pattern = rule.pattern.as_deref().map(bare_tool) == Some(bare_tool(key));
    (has_id && agent.is_none()) || (has_id || has_pattern) && rule.agent_name == *agent
}

/// Fails if the lists of its agent leave an allow or ask `rule` no effect. Returns a note if lists might.
fn check_new_rule(store: &dyn Store, rule: &Rule) -> anyhow::Result<Option<String>> {
    let document = store.document();
    let Some(name) = &rule.agent_name else {
        let note = "a rule does not override an agent's permission lists";
        return Ok((!document.agents.is_empty()).then(|| note.into()));
    };
    let lists = store.get_lists(name)?;
    let pattern = rule.pattern.as_deref().unwrap_or_default();
    // Neither a regex over tool names nor a directory says which tools it applies to.
    let names_tools = !pattern.starts_with("external_dir:")
        && !(rule.is_regex && !bare_tool(pattern).contains(':'));
    if names_tools {
        checks::check_lists_permit(name, &lists, pattern, &Tools::new(&document.tools))?;
    }
    let may_be_unknown = !lists.is_closed() && document.unknown_agents == Some(UnknownAgents::Deny);
    Ok(may_be_unknown.then(|| {
        format!(
            "under `unknown_agents: deny`, every call of {name} is denied unless `agents` covers it"
        )
    }))
}

/// The output is a policy file too.
fn export(
    editing: PatternRules,
    is_for: impl Fn(&Rule) -> bool,
    output_file: Option<&Path>,
) -> anyhow::Result<ExitCode> {
    let PatternRules { rules, policy, .. } = editing;
    if rules.is_empty() {
        writeln!(stderr(), "note: policy `{}` has no rules; `list` shows any others", policy.name)?;
    }
    let document = Document {
        version: Some(1),
        order: Some(policy.effective_order()),
        default: Some(policy.effective_default()),
        name: Some(policy.name),
        rules: Some(rules.into_iter().filter(is_for).collect()),
        ..Document::default()
    };
    match output_file {
        Some(path) => {
            let json = format!("{}\n", visible_json(&serde_json::to_string_pretty(&document)?));
            files::replace(path, &json, 0o644)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        None => listing::json(&document)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Every policy's rules are shown, since any of them may be why a call is refused.
fn list(
    document: Document,
    within: Option<&Name>,
    is_for: impl Fn(&Rule) -> bool,
    output: Output,
) -> anyhow::Result<ExitCode> {
    let (_, mut policies, _) = document.split();
    policies.retain(|policy| within.is_none_or(|name| policy.name == *name));
    if let (Some(name), []) = (within, &policies[..]) {
        bail!("there is no policy named `{name}`");
    }
    let (mut objects, mut rows) = (Vec::new(), Vec::new());
    for policy in &policies {
        for rule in policy.whole_rules().filter(&is_for) {
            rows.push(row(policy, &rule));
            let mut object = serde_json::json!(rule);
            object["policy"] = policy.name.to_string().into();
            objects.push(object);
        }
        let default = Rule {
            pattern: Some("(no match)".into()),
            action: Some(policy.effective_default()),
            ..Rule::default()
        };
        rows.push(row(policy, &default));
    }
    match output.json {
        true => listing::json(&objects)?,
        false => output.list(&rows, "There are no policies.", HEADINGS, Clone::clone)?,
    }
    Ok(ExitCode::SUCCESS)
}

const HEADINGS: [&str; 5] = ["POLICY", "ACTION", "PATTERN", "AGENT", "DETAILS"];

fn row(policy: &Policy, rule: &Rule) -> [String; 5] {
    let rest =
        serde_json::json!(Rule { pattern: None, action: None, agent_name: None, ..rule.clone() });
    let details =
        rest.as_object().into_iter().flatten().map(|(key, value)| format!("{key}={value}"));
    [
        policy.name.to_string(),
        rule.action.map_or("", Verdict::as_str).into(),
        or_dash(rule.pattern.as_ref()),
        or_dash(rule.agent_name.as_ref()),
        details.collect::<Vec<_>>().join(" "),
    ]
}

fn remove(rules: &mut Vec<Rule>, wanted: &str, agent: &Option<Name>) -> anyhow::Result<String> {
    let removed: Vec<_> = rules.extract_if(.., |rule| has_key(rule, wanted, agent)).collect();
    let whose = agent.as_deref().unwrap_or("everyone");
    match &removed[..] {
        [rule] => Ok(format!("removed {} `{wanted}`", rule.action.map_or("", Verdict::as_str))),
        [] => bail!("there is no rule `{wanted}` for {whose}; see `sidegate permissions list`"),
        several => {
            bail!("{} rules have that pattern; give one an `id`, and name that", several.len())
        }
    }
}

fn confirm(what: &str) -> anyhow::Result<()> {
    ensure!(stdin().is_terminal(), "this would {what}; pass --yes to go ahead");
    write!(stderr(), "This will {what}. Go ahead? [y/N] ")?;
    let answer = stdin().lines().next().transpose()?.unwrap_or_default();
    ensure!(answer.trim().to_lowercase().starts_with('y'), "nothing was changed");
    Ok(())
}

fn read_rules(path: &Path, into: &Policy) -> anyhow::Result<Vec<Rule>> {
    let source = Source::read(path)?;
    // PraisonAI's files have neither key, and their regexes mean something else.
    let top: serde_json::Value = source.parse()?;
    let document = if top.get("order").or(top.get("patterns")).is_some() {
        format::compile(std::slice::from_ref(&source))?;
        source.parse()?
    } else {
        let imported = import(Format::PraisonAi, &source)?;
        imported.notes.iter().try_for_each(|note| writeln!(stderr(), "warning: {note}\n"))?;
        imported.document
    };
    ensure!(
        document.policies.is_empty() && document.agents.is_empty(),
        "not everything in {} fits into one policy's rules, so nothing was added; \
         use `sidegate import` or `sidegate apply`",
        source.name
    );
    let (_, policies, _) = document.split();
    let Some(from) = policies.first() else { return Ok(Vec::new()) };
    let (order, default) = (from.effective_order(), from.effective_default());
    ensure!(
        order == into.effective_order() && !from.observe,
        "these rules would decide differently in policy `{}`, so nothing was added; \
         give both the same `order`, and no `observe`",
        into.name
    );
    if default != into.effective_default() {
        writeln!(stderr(), "note: only rules are added, not the file's `default: {default}`")?;
    }
    Ok(from.whole_rules().collect())
}
