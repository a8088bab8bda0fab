//! Prints results as Markdown, and draws the chart.

use std::{fmt::Write, time::Duration};

pub fn table(title: &str, headings: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", headings.join(" | "), "---|".repeat(headings.len()));
}

pub fn row(cells: &[&dyn ToString]) {
    println!("| {} |", cells.iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" | "));
}

/// Starts a table of [`versus`] rows.
pub fn ratios(title: &str) {
    table(title, &["What", "Time", "Beside", "Time", "Ratio"]);
}

pub fn versus(what: &str, measured: Duration, beside: &str, floor: Duration) {
    row(&[
        &what,
        &time(measured),
        &beside,
        &time(floor),
        &format!("{:.2}x", measured.div_duration_f64(floor)),
    ]);
}

/// To three figures.
pub fn time(time: Duration) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let nanoseconds = time.as_nanos() as f64;
    let (size, unit) =
        units.into_iter().find(|(size, _)| nanoseconds >= *size).unwrap_or((1.0, "ns"));
    let value = nanoseconds / size;
    format!("{value:.*} {unit}", [10.0, 100.0].iter().filter(|&&bound| value < bound).count())
}

pub fn memory(bytes: usize) -> String {
    format!("{:.0} MiB", bytes as f64 / f64::from(1 << 20))
}

pub fn rate(per_second: f64) -> String {
    let hundreds = (per_second / 100.0).round() as u64;
    format!("{},{}00", hundreds / 10, hundreds % 10)
}

/// Bars of calls a second.
pub fn chart(title: &str, bars: &[(&str, f64)]) -> String {
    let most = bars.iter().map(|(_, value)| *value).fold(1.0, f64::max);
    let height = 56 + 32 * bars.len();
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{height}" font-family="sans-serif" font-size="14" fill="#1f2328">
<rect width="720" height="{height}" rx="6" fill="#fff"/><text x="16" y="28" font-weight="bold">{title}</text>
"##
    );
    for (row, (name, value)) in bars.iter().enumerate() {
        let (top, width) = (46 + 32 * row, (value / most * 420.0).ceil());
        let colour = if name.starts_with("Sidegate") { "#2563eb" } else { "#9ca3af" };
        let (baseline, after, label) = (top + 16, 218.0 + width, rate(*value));
        writeln!(
            svg,
            r#"<text x="200" y="{baseline}" text-anchor="end">{name}</text><rect x="210" y="{top}" width="{width}" height="22" fill="{colour}"/><text x="{after}" y="{baseline}">{label}</text>"#
        )
        .unwrap();
    }
    svg + "</svg>\n"
}
