//! A changed item as lines to read.

use std::time::Duration;

use indexmap::IndexMap;
use serde_json::value::RawValue;
use similar::TextDiff;

use super::Difference;

impl Difference {
    /// A unified diff, which is empty unless the item's text is known.
    pub fn unified(&self) -> serde_json::Result<String> {
        let (before, after) = (lines(self.before.as_deref())?, lines(self.after.as_deref())?);
        let diff =
            TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(&before, &after);
        Ok(diff.unified_diff().to_string())
    }
}

/// An item with each key, rule and list entry on a line of its own.
fn lines(item: Option<&RawValue>) -> serde_json::Result<String> {
    let members = serde_json::from_str::<IndexMap<String, &RawValue>>;
    let mut text = String::new();
    for (key, value) in members(item.map_or("{}", RawValue::get))? {
        let value = value.get();
        let entries: Vec<_> = if value.starts_with('[') {
            let entries: Vec<&RawValue> = serde_json::from_str(value)?;
            entries.iter().map(|entry| format!("  - {entry}\n")).collect()
        } else if value.starts_with('{') {
            members(value)?.iter().map(|(name, entry)| format!("  {name:?}: {entry}\n")).collect()
        } else {
            Vec::new()
        };
        text += &match entries.concat().as_str() {
            "" => format!("{key}: {value}\n"),
            entries => format!("{key}:\n{entries}"),
        };
    }
    Ok(text)
}
