//! Masks JSON in place, so that key order, spacing and long numbers stay as they were sent.

use std::borrow::Cow;

use memchr::memchr2;

use super::{
    MASK, Masker, cards, names,
    value::{is_reference, looks_generated},
};

/// `json` must be valid. One flat pass, so nesting costs nothing.
pub fn mask<'a>(masker: &mut Masker, json: &'a str) -> Cow<'a, str> {
    let (mut masked, mut done) = (String::new(), 0);
    let mut context = Context::default();
    let mut at = 0;
    while let Some(&byte) = json.as_bytes().get(at) {
        let token = &json[at..at + token_length(&json[at..])];
        let replacement = match byte {
            b'"' => {
                // Only a lone surrogate fails to decode, and it is no reason to let a secret by.
                let text = serde_json::from_str(token).map_or(token.into(), Cow::Owned);
                if json[at + token.len()..].trim_start().starts_with(':') {
                    context.key(masker, &text);
                    changed(masker.shapes(&text))
                } else {
                    context.string(masker, &text)
                }
            }
            b'-' | b'0'..=b'9' => {
                let is_secret = context.is_secret()
                    || cards::find_card_numbers(token).next().is_some()
                    || masker.rules.is_some_and(|rules| rules.find_secrets(token).next().is_some());
                is_secret.then(|| {
                    masker.remember(token);
                    MASK.into()
                })
            }
            punctuation => {
                context.pass(punctuation);
                None
            }
        };
        if let Some(text) = replacement {
            masked.extend([&json[done..at], &serde_json::Value::String(text).to_string()]);
            done = at + token.len();
        }
        at += token.len();
    }
    if done == 0 { json.into() } else { (masked + &json[done..]).into() }
}

/// What the tokens so far say about the next value.
#[derive(Default)]
struct Context {
    depth: usize,
    /// The depth of a secret key whose value has not ended.
    secret_at: Option<usize>,
    /// The last key was `name` or `key`.
    naming: bool,
    /// This object is like `{"name": "DB_PASSWORD", "value": …}`.
    secret_pair: bool,
    /// The last string was like the flag in `["--password", …]`.
    after_flag: bool,
    /// The last key was like `stripe_key`, whose value is secret if it looks generated.
    possibly_secret: bool,
}

impl Context {
    fn is_secret(&self) -> bool {
        self.secret_at.is_some()
    }

    fn key(&mut self, masker: &Masker, key: &str) {
        self.naming = key.eq_ignore_ascii_case("name") || key.eq_ignore_ascii_case("key");
        self.after_flag = false;
        self.possibly_secret = names::is_possibly_secret(key);
        if masker.is_secret_name(key) || (self.secret_pair && key.eq_ignore_ascii_case("value")) {
            self.secret_at.get_or_insert(self.depth);
        }
    }

    fn string(&mut self, masker: &mut Masker, text: &str) -> Option<String> {
        let is_secret = self.is_secret()
            || (self.after_flag && !text.starts_with('-'))
            || (self.possibly_secret && looks_generated(text));
        self.after_flag = text.starts_with('-')
            && text.bytes().all(names::is_name_byte)
            && masker.is_secret_name(text);
        self.secret_pair |= self.naming && masker.is_secret_name(text);
        if is_secret && !text.is_empty() && !is_reference(text) {
            masker.remember(text);
            Some(MASK.into())
        } else {
            changed(masker.shapes(text))
        }
    }

    fn pass(&mut self, punctuation: u8) {
        if matches!(punctuation, b',' | b'}') && self.secret_at == Some(self.depth) {
            self.secret_at = None;
        }
        match punctuation {
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' => {
                self.depth = self.depth.saturating_sub(1);
                (self.naming, self.secret_pair, self.after_flag) = (false, false, false);
            }
            _ => {}
        }
    }
}

fn changed(text: Cow<str>) -> Option<String> {
    match text {
        Cow::Owned(masked) => Some(masked),
        Cow::Borrowed(_) => None,
    }
}

/// The length of the string or number that `json` starts with, or else 1.
fn token_length(json: &str) -> usize {
    let bytes = json.as_bytes();
    match bytes[0] {
        b'"' => {
            let mut at = 1;
            while let Some(found) = bytes.get(at..).and_then(|rest| memchr2(b'"', b'\\', rest)) {
                if bytes[at + found] == b'"' {
                    return at + found + 1;
                }
                at += found + 2;
            }
            bytes.len()
        }
        b'-' | b'0'..=b'9' => {
            bytes.iter().take_while(|byte| b"0123456789+-.eE".contains(byte)).count()
        }
        _ => 1,
    }
}
