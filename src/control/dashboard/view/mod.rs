//! The parts that pages share.

pub mod calls;
pub mod changes;
pub mod chart;
pub mod links;
pub mod sidecars;
mod untrusted;

use axum::response::{IntoResponse, Response};
use jiff::Timestamp;
use maud::{Markup, Render, html};
pub use untrusted::{Lines, Sentence, Text, arguments};

use crate::policy::Verdict;

/// The top of a page. The script reads the section and the title from it.
pub struct Heading<'a> {
    pub section: &'static str,
    /// The title and the address of the page above this one.
    pub above: Option<(&'a str, &'a str)>,
    pub title: &'a str,
    pub about: Markup,
    pub actions: Markup,
}

impl<'a> Heading<'a> {
    pub fn new(section: &'static str, title: &'a str, about: impl Render) -> Self {
        Self { section, above: None, title, about: about.render(), actions: html! {} }
    }

    pub fn under(self, title: &'a str, address: &'a str) -> Self {
        Self { above: Some((title, address)), ..self }
    }

    pub fn with(self, actions: Markup) -> Self {
        Self { actions, ..self }
    }
}

impl Render for Heading<'_> {
    fn render(&self) -> Markup {
        html! {
            header.heading data-section=(self.section) {
                div {
                    @if let Some((title, address)) = self.above {
                        a.above href=(address) { (Text(title)) }
                    }
                    h1 tabindex="-1" { (Text(self.title)) }
                    div.about { (self.about) }
                }
                div.actions { (self.actions) }
            }
        }
    }
}

/// The answer to a form that has done its work.
pub struct Done {
    pub notice: Markup,
    /// The page to show next. With none, the live parts of this one are brought up to date.
    pub next: Option<String>,
}

impl IntoResponse for Done {
    fn into_response(self) -> Response {
        ([("sidegate-done", self.next.unwrap_or_default())], self.notice).into_response()
    }
}

/// A card with a title, and something small at the title's right.
pub fn card(title: &str, aside: impl Render, body: Markup) -> Markup {
    html! { section.card { header { h2 { (title) } div.aside { (aside) } } (body) } }
}

/// A table whose rows are given. A heading that starts with `#` is over numbers.
pub fn table(class: &str, headings: &[&str], rows: Markup) -> Markup {
    html! {
        div.scroll {
            table class=(class) {
                thead { tr { @for heading in headings {
                    th.number[heading.starts_with('#')] scope="col" { (heading.trim_start_matches('#')) }
                } } }
                tbody { (rows) }
            }
        }
    }
}

/// Says why there is nothing here, and what would put something here.
pub fn empty(title: &str, advice: &str, command: Option<&str>) -> Markup {
    html! {
        div.empty {
            h2 { (title) }
            p { (advice) }
            @if let Some(command) = command { code.command { (command) } }
        }
    }
}

/// `address` gives the address of the page at a cursor. The empty cursor is the first page's.
pub fn pager(cursor: &str, next: Option<&str>, address: impl Fn(&str) -> String) -> Markup {
    html! {
        @if !cursor.is_empty() || next.is_some() {
            nav.pager aria-label="Pages" {
                @if !cursor.is_empty() { a.button href=(address("")) { "First page" } }
                @if let Some(next) = next {
                    a.button rel="next" href=(address(next)) { "Next page" }
                }
            }
        }
    }
}

/// A row of a `dl.facts`, or nothing if there is no value.
pub fn fact(name: &str, value: &str) -> Markup {
    html! { @if !value.is_empty() { div { dt { (name) } dd { (Text(value)) } } } }
}

pub fn verdict(verdict: Verdict) -> Markup {
    html! { span class={ "pill dot " (verdict) } { (verdict) } }
}

/// A time that the script shows as a distance from now, such as "3 min ago".
pub fn ago(time: Timestamp) -> Markup {
    moment(time, "ago")
}

/// A time that the script shows in the reader's zone. `times.js` knows the styles.
pub fn moment(time: Timestamp, style: &str) -> Markup {
    let text = format!("{time:.0}");
    html! { time datetime=(text) data-style=(style) { (text) } }
}

/// A number with its thousands apart.
pub fn number(value: impl ToString) -> String {
    let mut digits = value.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_grouped_by_thousands() {
        let shown = [0, 999, 1000, 123_456, 1_234_567].map(super::number);
        assert_eq!(shown, ["0", "999", "1,000", "123,456", "1,234,567"]);
    }
}
