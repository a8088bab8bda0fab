//! The box in which a call is tried against the saved policy.

use maud::{Markup, html};
use serde::Deserialize;

use crate::{
    control::{
        dashboard::{
            session::Visit,
            view::{calls, card},
        },
        error::{Error, Result},
        rest::extract::Body,
    },
    policy::Call,
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Trial {
    call: String,
    agent: String,
    arguments: String,
    server: String,
    user: String,
    cwd: String,
}

pub fn form() -> Markup {
    let field = |label: &str, name: &str, example: &str| {
        html! { label.field { (label) input.code name=(name) placeholder=(example); } }
    };
    card(
        "Try a call",
        "Nothing is run or recorded",
        html! {
            form.body.stack method="post" action="/ui/try" {
                label.field {
                    "Call" input.code name="call" placeholder="bash:git push origin main" required;
                }
                (field("Agent", "agent", ""))
                details {
                    summary { "Arguments, server, user, directory" }
                    div.stack {
                        (field("Arguments (JSON)", "arguments", r#"{"amount": 900}"#))
                        (field("Server", "server", "")) (field("User", "user", ""))
                        (field("Directory", "cwd", ""))
                    }
                }
                div { button { "Try it" } }
                div.answer aria-live="polite" {
                    p.hint {
                        "A call is a tool's name, or starts with " code { "bash:" } ", "
                        code { "read:" } ", " code { "write:" } " or " code { "fetch:" } "."
                    }
                }
            }
        },
    )
}

pub async fn explain(Visit { service, who }: Visit, Body(trial): Body<Trial>) -> Result<Markup> {
    let Trial { call, agent, arguments, server, user, cwd } = trial;
    let mut call = Call { agent, server, user, cwd, ..Call::from_shorthand(&call) };
    if !arguments.trim().is_empty() {
        if !call.arguments_json.is_empty() {
            return Err(Error::invalid(
                "this call spells its own arguments; give only the tool's name",
            ));
        }
        call.arguments_json = arguments;
    }
    let is_held = !service.catalog().quarantines(call.agent.trim()).is_empty();
    let explanation = service.explain(&who, call).await?;
    Ok(html! {
        @if is_held {
            p.notice.quarantine { "This agent is quarantined. Once released, it would get this:" }
        }
        (calls::outcome(&explanation.decision))
        (calls::reasoning(&explanation))
    })
}
