//! What stands around every page: the navigation and the sign-in form. It is the same for everyone.

use maud::{DOCTYPE, Markup, html};

use super::{session::Visit, view::Text};
use crate::control::{approval::Status, error::Result, service::ApprovalQuery};

/// The path under `/ui`, the title, and the outline of the icon.
const SECTIONS: [(&str, &str, &str); 5] = [
    ("agents", "Agents", "M5 8h14v11H5zM12 8V4M9.5 13v1M14.5 13v1M2 12v3M22 12v3"),
    ("approvals", "Approvals", "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5"),
    ("journal", "Journal", "M4 6h1M9 6h11M4 12h1M9 12h11M4 18h1M9 18h11"),
    ("policies", "Policies", "M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM9 12l2 2 4-4"),
    ("fleet", "Fleet", "M4 4h16v6H4zM4 14h16v6H4zM8 7h.01M8 17h.01"),
];

pub fn frame() -> Markup {
    let brand = html! { img src="/ui/assets/mark.svg" alt="" width="26" height="26"; "Sidegate" };
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Sidegate" }
                link rel="icon" href="/ui/assets/mark.svg";
                link rel="stylesheet" href="/ui/assets/styles.css";
                script src="/ui/assets/theme.js" {}
                script type="module" src="/ui/assets/app.js" {}
            }
            body spellcheck="false" autocapitalize="off" autocorrect="off" data-flow="live" {
                noscript {
                    p.notice {
                        "The dashboard needs JavaScript. The CLI and REST do all that it does."
                    }
                }
                div #app hidden {
                    a.skip href="#page" { "Skip to the page" }
                    header.side {
                        a.brand href="/ui/agents" { (brand) }
                        (navigation())
                        div.account {
                            div #account data-live="/ui/standing" {}
                            button.quiet #theme type="button" { "Theme" }
                            button.quiet #sign-out type="button" { "Sign out" }
                        }
                    }
                    main #page tabindex="-1" {}
                    div.toasts {
                        p.notice.ask #offline role="status" hidden {
                            "No answer from the control plane. This page may be out of date."
                        }
                        div #toast role="status" {}
                    }
                }
                div #gate role="main" hidden { (sign_in(&brand)) }
            }
        }
    }
}

fn navigation() -> Markup {
    html! {
        nav aria-label="Sections" {
            @for (path, title, icon) in SECTIONS {
                a href={ "/ui/" (path) } data-section=(path) {
                    svg viewBox="0 0 24 24" aria-hidden="true" { path d=(icon) {} }
                    span { (title) }
                    @if path == "approvals" { span #waiting data-live="/ui/standing" {} }
                }
            }
        }
    }
}

fn sign_in(brand: &Markup) -> Markup {
    html! {
        p.brand { (brand) }
        form.card #sign-in method="post" {
            h1 { "Sign in" }
            label.field {
                "Token"
                input.code name="token" type="password" autocomplete="current-password" required;
            }
            div.answer role="alert" {}
            button.primary { "Sign in" }
            p.hint {
                "Use an admin, approver or viewer token. The first one is in " code { "admin.key" }
                " in the data folder. Or run " code { "sidegate dashboard" } " for a one-time link."
            }
        }
    }
}

/// The parts of the frame that depend on who is signed in.
pub async fn standing(Visit { service, who }: Visit) -> Result<Markup> {
    let pending = ApprovalQuery { status: Some(Status::Pending), ..Default::default() };
    let waiting = match who.agents.is_all() {
        true => service.pending_approvals(),
        false => service.approvals(&who, &pending).await?.approvals.len(),
    };
    Ok(html! {
        div #account {
            strong { (Text(&who.name)) }
            small {
                (who.role) " · "
                @if who.agents.is_all() { "all agents" } @else {
                    (Text(&who.agents.names().join(", ")))
                }
            }
        }
        span #waiting {
            @if waiting > 0 {
                span.count title="Waiting for an answer" {
                    @if waiting < 100 { (waiting) } @else { "99+" }
                }
            }
        }
    })
}
