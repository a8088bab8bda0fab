//! The editor of what is written as YAML: a policy, an agent's settings, or the settings for everyone.

use axum::response::{IntoResponse, Response};
use http::StatusCode;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::review::{self, Progress};
use crate::{
    control::{
        dashboard::{
            session::Visit,
            view::{Heading, Text, links},
        },
        error::{Error, Result},
        identity::{Agents, Role},
        rest::extract::{Body, Query},
        service::{Proposal, Tagged, compute},
    },
    engine,
    format::{self, Finding, Source},
    policy::{Document, Kind, Name, Names, Place, Policy, Problem, Settings, Step},
};

const NEW_POLICY: &str = r#"name: my-policy
description: What this policy is for
patterns:
  "read:*": allow
  "bash:git *": allow
  "bash:git push *": ask
  "bash:rm *": deny
"#;

const POLICY_EXAMPLE: &str = "rules:            # the first match wins
  - {command: rm -rf *, action: deny}
  - {file_path: /etc/*, access: write, action: deny}
  - {network_host: '*.example.com', action: allow}
  - id: big-refund
    tool: payments.refund
    when: args.amount > 500
    action: ask
    observe: true # report it, and decide nothing";

const AGENT_EXAMPLE: &str = "use: [coding]       # its own policies
workspace: /ws/app  # a path outside it asks
mode: accept_edits  # or plan, dont_ask, bypass_permissions
guards: {loops: observe}";

const SETTINGS_EXAMPLE: &str = "use: [company]       # policies in force for everyone
unknown_agents: deny # or open
guards: {loops: observe}
users:
  intern: {use: [coding]}";

#[derive(Deserialize)]
pub struct Wanted {
    kind: Kind,
    /// Absent for the settings, and for a new policy.
    name: Option<Name>,
    /// Start from a policy as this revision left it.
    revision: Option<u64>,
}

pub async fn page(Visit { service, who }: Visit, Query(wanted): Query<Wanted>) -> Result<Markup> {
    let Wanted { kind, name, revision } = wanted;
    let shown = name.as_deref().unwrap_or_default();
    who.require_for(Role::Admin, Agents::concerned(kind, shown))?;
    let (title, example, draft) = match (kind, &name, revision) {
        (Kind::Policy, None, _) => (
            "New policy".into(),
            POLICY_EXAMPLE,
            Tagged { value: NEW_POLICY.into(), etag: String::new() },
        ),
        (Kind::Policy, Some(name), None) => {
            (format!("Edit {name}"), POLICY_EXAMPLE, yaml(service.policy(&who, name)?)?)
        }
        (Kind::Policy, Some(name), Some(revision)) => {
            let old = service.policy_change(&who, name, revision).await?.after;
            let old =
                old.ok_or_else(|| Error::invalid("the policy did not exist at that revision"))?;
            let value: Policy = serde_json::from_str(old.get())?;
            let etag = service.catalog().etag(kind, name);
            (
                format!("Restore {name} from revision {revision}"),
                POLICY_EXAMPLE,
                yaml(Tagged { value, etag })?,
            )
        }
        (Kind::Agent, Some(name), _) => (
            format!("Settings of {name}"),
            AGENT_EXAMPLE,
            yaml(service.agent_settings(&who, name)?)?,
        ),
        (Kind::Settings, ..) => {
            ("Settings for everyone".into(), SETTINGS_EXAMPLE, yaml(service.settings(&who)?)?)
        }
        _ => return Err(not_editable()),
    };
    let section = if kind == Kind::Agent { "agents" } else { "policies" };
    let (above, back) = match &name {
        Some(name) if revision.is_none() => (&**name, links::item(kind, name)),
        _ => ("Policies", "/ui/policies".into()),
    };
    let about = "Comments are not kept. If a file also sets this, its next apply replaces what you save here.";
    Ok(html! {
        (Heading::new(section, &title, about).under(above, &back))
        form.editor method="post" action="/ui/edit" data-draft {
            input type="hidden" name="kind" value=(kind);
            @if let Some(name) = &name { input type="hidden" name="name" value=(name); }
            input type="hidden" name="base" value=(draft.etag);
            div.card {
                div.source {
                    div.gutter aria-hidden="true" {}
                    textarea name="text" aria-label="YAML" wrap="off" { (draft.value) }
                }
                footer {
                    button.primary { "Review changes" } a.button href=(back) { "Cancel" }
                    span.hint {
                        kbd { "Ctrl" } " " kbd { "Enter" } " reviews"
                    }
                }
            }
            div.answer aria-live="polite" {
                div.card { header { h2 { "For example" } } pre.body { (example) } }
            }
        }
    })
}

fn yaml(Tagged { value, etag }: Tagged<impl Serialize>) -> Result<Tagged<String>> {
    let text = format::to_yaml(&value).map_err(Error::internal)?;
    Ok(Tagged { value: if text.trim() == "{}" { String::new() } else { text }, etag })
}

#[derive(Deserialize)]
pub struct Draft {
    kind: Kind,
    name: Option<Name>,
    text: String,
    #[serde(flatten)]
    progress: Progress,
}

pub async fn submit(visit: Visit, Body(draft): Body<Draft>) -> Result<Response> {
    visit.who.require(Role::Admin)?;
    let Draft { kind, name, text, progress } = draft;
    let is_blank = kind != Kind::Policy && text.trim().is_empty();
    let source = Source::new("draft.yaml", if is_blank { "{}".into() } else { text });
    let (source, read) =
        compute(true, move || read(kind, name, &source).map(|read| (source, read))).await?;
    let (proposal, warnings) = match read {
        Ok(read) => read,
        Err(format::Error(errors)) => return Ok(refusal(&errors)),
    };
    let name = proposal.item().1.to_owned();
    let catalog = visit.service.catalog();
    let is_unused = kind == Kind::Policy
        && !catalog.selectors().any(|selector| selector.uses().any(|used| **used == *name));
    let advice = html! {
        (findings("ask", &warnings))
        @if is_unused {
            p.notice.ask {
                "This policy decides nothing yet. After you save it, add it to " code { "use" }
                " in the settings for everyone, or in an agent's."
            }
        }
    };
    match review::advance(&visit, proposal, progress, advice).await {
        Err(error) if !error.problems.is_empty() => {
            let top: &[Step] = match kind {
                Kind::Policy => &["policies".into(), name.as_str().into()],
                Kind::Agent => &["agents".into(), name.as_str().into()],
                _ => &[],
            };
            Ok(refusal(&locate(&source, top, error.problems)))
        }
        answer => answer,
    }
}

/// The proposal that a text makes, and the warnings on it.
fn read(
    kind: Kind,
    name: Option<Name>,
    source: &Source,
) -> Result<Result<(Proposal, Vec<Finding>), format::Error>> {
    Ok(match (kind, name) {
        (Kind::Policy, name) => source.parse().and_then(|policy| read_policy(policy, name, source)),
        (Kind::Agent, Some(name)) => {
            source.parse().map(|agent| (Proposal::AgentSettings(name, agent), Vec::new()))
        }
        (Kind::Settings, _) => {
            source.parse().map(|settings| (Proposal::Settings(settings), Vec::new()))
        }
        _ => return Err(not_editable()),
    })
}

fn read_policy(
    policy: Policy,
    name: Option<Name>,
    source: &Source,
) -> Result<(Proposal, Vec<Finding>), format::Error> {
    if let Some(name) = name.filter(|name| *name != policy.name) {
        let hint = format!("keep `name: {name}`, or make a new policy");
        let problem = Place::default().at("name").problem("a policy cannot be renamed", hint);
        return Err(format::Error(source.locate(&[problem])));
    }
    let in_use = Settings { uses: Names(vec![policy.name.clone()]), ..Settings::default() };
    let warnings =
        engine::warnings(&[Document::join(in_use, vec![policy.clone()], Default::default())]);
    Ok((Proposal::Policy(policy), locate(source, &["policies".into(), 0.into()], warnings)))
}

/// Finds the lines of problems, given the place of this text in the whole policy.
fn locate(source: &Source, top: &[Step], mut problems: Vec<Problem>) -> Vec<Finding> {
    for Problem { place, message, .. } in &mut problems {
        match place.steps.strip_prefix(top) {
            Some(inside) => place.steps = inside.to_vec(),
            None => *message = format!("{}: {message}", std::mem::take(place)),
        }
    }
    source.locate(&problems)
}

fn refusal(errors: &[Finding]) -> Response {
    (StatusCode::BAD_REQUEST, findings("deny", errors)).into_response()
}

fn findings(tone: &str, findings: &[Finding]) -> Markup {
    html! {
        @for Finding {
            line, column, length, message, hint, excerpt: [before, at, after], ..
        } in findings {
            div class={ "notice finding " (tone) } {
                strong { (Text(message)) }
                @if *line > 0 {
                    button.excerpt type="button" data-line=(line) data-column=(column)
                        data-length=(length) title="Go to this place" {
                        span.muted { "line " (line) } code { (before) u { (at) } (after) }
                    }
                }
                p { (Text(hint)) }
            }
        }
    }
}

fn not_editable() -> Error {
    Error::invalid("only a policy, an agent's settings or the settings for everyone can be edited")
}
