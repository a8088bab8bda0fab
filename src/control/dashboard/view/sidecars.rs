//! How a sidecar stands, in a word.

use maud::{Markup, html};

use crate::control::{fleet::State, service::SidecarView};

pub fn health(sidecar: &SidecarView) -> Markup {
    let (tone, word, meaning) = match sidecar.state {
        State::Stale => ("deny", "stale", "Gone past its staleness bound: it denies every call"),
        State::Disconnected => ("ask", "disconnected", "It may still decide by its last revision"),
        _ if sidecar.refusal.is_some() => ("deny", "refusing", "It refused the last update"),
        _ if !sidecar.current => ("ask", "catching up", "It has not confirmed the last change"),
        State::Connected => ("allow", "current", "It enforces every change that concerns it"),
    };
    html! { span class={ "pill dot " (tone) } title=(meaning) { (word) } }
}
