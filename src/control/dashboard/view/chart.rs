//! Verdicts over time, as stacked bars.

use maud::{Markup, html};

use super::{moment, number};
use crate::{control::journal::VerdictCounts, policy::Verdict};

/// From the bottom of a bar up, so that the rare verdicts share a baseline.
fn stack(step: &VerdictCounts) -> [(Verdict, i64); 4] {
    let VerdictCounts { allow, ask, deny, quarantine, .. } = *step;
    [
        (Verdict::Quarantine, quarantine),
        (Verdict::Deny, deny),
        (Verdict::Ask, ask),
        (Verdict::Allow, allow),
    ]
}

/// `address` gives the journal of one verdict.
pub fn chart(steps: &[VerdictCounts], address: impl Fn(Verdict) -> String) -> Markup {
    let height = |step| stack(step).iter().map(|(_, calls)| calls).sum::<i64>();
    let peak = steps.iter().map(height).max().unwrap_or_default().max(1);
    let total = |verdict| {
        let parts = steps.iter().flat_map(stack).filter(|(own, _)| *own == verdict);
        parts.map(|(_, calls)| calls).sum::<i64>()
    };
    html! {
        div.totals {
            @for &verdict in Verdict::ALL {
                a class=(verdict) href=(address(verdict)) {
                    span.dot { (verdict) } strong { (number(total(verdict))) }
                }
            }
        }
        figure.chart {
            span.peak { (number(peak)) }
            svg viewBox={ "0 0 " (steps.len() * 10) " 100" } preserveAspectRatio="none" role="img"
                aria-label="Calls over time, by verdict" {
                @for (at, step) in steps.iter().enumerate().filter(|(_, step)| height(step) > 0) {
                    (bar(at, step, peak))
                }
            }
            figcaption {
                @for step in (0..4).filter_map(|quarter| steps.get(steps.len() * quarter / 4)) {
                    (moment(step.start, "minute"))
                }
            }
        }
    }
}

fn bar(at: usize, step: &VerdictCounts, peak: i64) -> Markup {
    let parts: Vec<_> = stack(step).into_iter().filter(|&(_, calls)| calls > 0).collect();
    // One deny among a million allows must still show.
    let placed = parts.iter().scan(100.0, |top, &(verdict, calls)| {
        let height = (calls as f64 / peak as f64 * 100.0).max(2.0);
        *top -= height;
        Some((verdict, *top, height))
    });
    html! {
        g {
            title {
                @for (verdict, calls) in parts.iter().rev() { (number(calls)) " " (verdict) "\n" }
            }
            @for (verdict, top, height) in placed {
                rect class=(verdict) x=(at * 10 + 1) width="8" y=(format!("{top:.1}"))
                    height=(format!("{height:.1}")) {}
            }
        }
    }
}
