//! Every fuzz target, in one binary. `FUZZ_TARGET` chooses one.

#![no_main]

mod calls;
mod files;
mod patterns;
mod stored;

use std::sync::LazyLock;

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("FUZZ_TARGET").expect("set FUZZ_TARGET"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match (TARGET.as_str(), str::from_utf8(bytes)) {
    ("spool", _) => stored::spool(bytes),
    ("snapshot", _) => stored::snapshot(bytes),
    (_, Err(_)) => {}
    ("shell", Ok(text)) => calls::shell(text),
    ("places", Ok(text)) => calls::places(text),
    ("condition", Ok(text)) => calls::condition(text),
    ("patterns", Ok(text)) => patterns::patterns(text),
    ("policy", Ok(text)) => files::policy(text),
    ("import", Ok(text)) => files::import(text),
    (other, _) => panic!("there is no target {other}"),
});
