//! Cuts a call's arguments to size, so that padding in one place hides nothing in another.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde_json::{Value, value::RawValue};

/// Room for the note that stands in for what was cut.
const NOTE_BYTES: usize = 40;

/// JSON of at most `limit` bytes. Short members stay whole, and long ones share the room that is
/// left. What is no object, or has too many members, becomes one string.
pub fn shorten_arguments(json: &str, limit: usize) -> Cow<'_, str> {
    if json.len() <= limit {
        return json.into();
    }
    shorten_members(json, limit).unwrap_or_else(|| shorten_string(json, limit)).into()
}

fn shorten_members(json: &str, limit: usize) -> Option<String> {
    let members: IndexMap<String, &RawValue> = serde_json::from_str(json).ok()?;
    let keys: Vec<_> = members.keys().map(|key| Value::from(key.as_str()).to_string()).collect();
    let mut room = limit.checked_sub(keys.iter().map(|key| key.len() + 2).sum::<usize>() + 2)?;
    let mut lengths: Vec<_> = members.values().map(|value| value.get().len()).collect();
    lengths.sort_unstable();
    let mut share = room;
    for (kept, length) in lengths.iter().enumerate() {
        share = room / (lengths.len() - kept);
        if *length > share {
            break;
        }
        room -= length;
    }
    let mut short = Vec::new();
    for (key, value) in keys.iter().zip(members.values().map(|value| value.get())) {
        short.push(if value.len() <= share {
            format!("{key}:{value}")
        } else if share < 2 * NOTE_BYTES {
            return None;
        } else {
            let text = serde_json::from_str(value).map_or(value.into(), Cow::Owned);
            format!("{key}:{}", shorten_string(&text, share))
        });
    }
    Some(format!("{{{}}}", short.join(",")))
}

/// A JSON string of at most `limit` bytes, with the start and the end of `text`.
fn shorten_string(text: &str, limit: usize) -> String {
    let mut half = limit.saturating_sub(NOTE_BYTES).min(text.len()) / 2;
    loop {
        let (head, tail) =
            (text.floor_char_boundary(half), text.ceil_char_boundary(text.len() - half));
        let short = format!("{}[{} bytes cut]{}", &text[..head], tail - head, &text[tail..]);
        let quoted = Value::String(short).to_string();
        if quoted.len() <= limit || half == 0 {
            return quoted;
        }
        // Escapes made it longer.
        half = half * (limit - NOTE_BYTES) / quoted.len();
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn shortened(arguments: Value) -> Value {
        let json = arguments.to_string();
        let short = shorten_arguments(&json, 1000);
        assert!((500..=1000).contains(&short.len()), "{}", short.len());
        serde_json::from_str(&short).unwrap()
    }

    #[test]
    fn padding_hides_neither_another_member_nor_the_end_of_a_command() {
        let command = format!("echo {}; reboot", "é\n\u{1}".repeat(5000));
        let short = shortened(json!({"rows": vec![1; 5000], "command": command, "path": "/etc/x"}));
        assert_eq!(short["path"], "/etc/x");
        let command = short["command"].as_str().unwrap();
        assert!(command.starts_with("echo ") && command.ends_with("; reboot"), "{command}");
        assert!(command.contains(" bytes cut]"));
    }

    #[test]
    fn an_object_with_too_many_members_becomes_one_string() {
        let members = (0..500).map(|n| (format!("key{n}"), json!(n))).collect();
        assert!(shortened(Value::Object(members)).as_str().unwrap().starts_with("{\"key0\":0,"));
    }
}
