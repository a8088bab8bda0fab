//! Which names of keys, variables, flags and headers announce a secret.

/// A regex for the words of which every such name contains one.
pub const WORD_PATTERN: &str =
    "pass|pwd|secret|token|key|cred|auth|cookie|sig|salt|pepper|mnemonic|phrase";

/// Those that are too short to search for inside other words.
pub const SHORT_WORD_PATTERN: &str = "pw|pat|pin|otp|jwt|psk|cvv|cvc";

/// Secret wherever they end a name, even with no break before them, as in `PGPASSWORD`.
const SUFFIXES: &[&str] = &[
    "password",
    "passwords",
    "passwd",
    "passphrase",
    "passcode",
    "secret",
    "token",
    "credential",
    "credentials",
    "authorization",
    "cookie",
    "cookies",
    "apikey",
    "apikeys",
    "accesskey",
    "accountkey",
    "adminkey",
    "aeskey",
    "appkey",
    "applicationkey",
    "authkey",
    "clientkey",
    "consumerkey",
    "deploykey",
    "encryptionkey",
    "functionskey",
    "hmackey",
    "jwtkey",
    "licensekey",
    "masterkey",
    "privatekey",
    "privkey",
    "recoverykey",
    "secretkey",
    "servicerolekey",
    "sharedkey",
    "signingkey",
    "subscriptionkey",
    "unsealkey",
    "seedphrase",
    "recoveryphrase",
    "sshpass",
    "storepass",
    "keypass",
    "dbpass",
    "requirepass",
    "masterauth",
    "rediscliauth",
    "bindpw",
    "rootpw",
    "dbpw",
    "dbpwd",
];

/// Secret only as a word of their own: `db_pass`, but not `bypass`.
const WORDS: &[&str] =
    &["pass", "pwd", "pw", "auth", "creds", "otp", "totp", "jwt", "psk", "cvv", "cvc"];

/// Secret as the last word of an environment variable's name.
const VARIABLE_SUFFIXES: &[&str] = &["_KEY", "_PAT", "_PIN", "_SALT", "_PEPPER", "MNEMONIC"];

/// Words that may follow the secret's own, as in `SECRET_KEY_BASE` and `dbPasswordProd`.
const QUALIFIERS: &[&str] = &[
    "base",
    "value",
    "string",
    "hash",
    "b",
    "hex",
    "pem",
    "plain",
    "plaintext",
    "raw",
    "confirm",
    "confirmation",
    "prod",
    "production",
    "staging",
    "stage",
    "dev",
    "live",
    "old",
    "new",
    "admin",
    "primary",
    "secondary",
    "ro",
    "rw",
    "v",
];

/// Last words of names that only describe a secret.
const METADATA_WORDS: &[&str] = &[
    "id",
    "ids",
    "name",
    "file",
    "path",
    "dir",
    "url",
    "uri",
    "arn",
    "ref",
    "type",
    "version",
    "fingerprint",
    "sha",
    "digest",
];

/// Names that end like a secret's and are none.
const HARMLESS_SUFFIXES: &[&str] = &[
    "pagetoken",
    "nexttoken",
    "continuationtoken",
    "paginationtoken",
    "publickey",
    "primarykey",
    "partitionkey",
    "sortkey",
    "cachekey",
    "objectkey",
    "projectkey",
    "idempotencykey",
];

/// Flags that take no value, such as `--no-password`.
const SWITCHES: &[&str] = &["--no-", "--ask-", "--with-", "--skip-", "--show-", "--use-"];

/// Whether any value under `name` is secret.
pub fn is_secret(name: &str) -> bool {
    let stem = strip_qualifiers(name);
    let has_secret_word = |name: &str| {
        ends_with_any(name, SUFFIXES)
            || is_any(split_last_word(name).1, WORDS)
            || VARIABLE_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
    };
    // Source code has many variables such as `tokenString` and `token_value`.
    let is_identifier = stem.len() < name.len() && stem == "token";
    has_secret_word(stem) && !is_identifier && !is_harmless(stem)
}

/// Whether a value under `name` is secret if it [looks generated](super::value::looks_generated).
pub fn is_possibly_secret(name: &str) -> bool {
    let words = std::iter::successors(Some(split_last_word(name)), |(rest, _)| {
        (!rest.is_empty()).then(|| split_last_word(rest))
    });
    let mut words = words.take(8).map(|(_, word)| word);
    let secret_words = [
        "key", "keys", "secret", "secrets", "token", "tokens", "password", "salt", "pepper", "pat",
        "auth",
    ];
    words.any(|word| is_any(word, &secret_words))
        && !is_any(name, &["key", "keys"])
        && !is_any(split_last_word(name).1, METADATA_WORDS)
        && !is_harmless(name)
}

fn is_harmless(name: &str) -> bool {
    ends_with_any(name, HARMLESS_SUFFIXES) || SWITCHES.iter().any(|start| name.starts_with(start))
}

fn strip_qualifiers(mut name: &str) -> &str {
    name = name.trim_end_matches(|character: char| !character.is_ascii_alphabetic());
    for _ in 0..3 {
        match split_last_word(name) {
            (rest, word) if is_any(word, QUALIFIERS) => name = rest,
            _ => break,
        }
    }
    // Kubernetes' `client-key-data`.
    name.strip_suffix("-data").unwrap_or(name)
}

/// Splits at punctuation, digits or a camel-case boundary. The first part ends in a letter, or is empty.
fn split_last_word(name: &str) -> (&str, &str) {
    let is_separator = |character: char| !character.is_ascii_alphabetic();
    let name = name.trim_end_matches(is_separator);
    let start = name.trim_end_matches(|character: char| character.is_ascii_alphabetic()).len();
    let boundary = name.as_bytes()[start..]
        .array_windows()
        .rposition(|[before, after]| before.is_ascii_lowercase() && after.is_ascii_uppercase());
    let (rest, word) = name.split_at(start + boundary.map_or(0, |index| index + 1));
    (rest.trim_end_matches(is_separator), word)
}

fn is_any(word: &str, candidates: &[&str]) -> bool {
    candidates.iter().any(|candidate| word.eq_ignore_ascii_case(candidate))
}

/// Ignores letter case and punctuation.
fn ends_with_any(name: &str, suffixes: &[&str]) -> bool {
    let letters = name.bytes().rev().filter(u8::is_ascii_alphanumeric);
    let letters = letters.map(|byte| byte.to_ascii_lowercase());
    suffixes.iter().any(|suffix| letters.clone().take(suffix.len()).eq(suffix.bytes().rev()))
}

/// In a URL's query, a few plainer names are secret too.
pub fn is_secret_in_query(name: &str) -> bool {
    is_any(name.rsplit('-').next().unwrap_or(name), &["key", "sig", "signature"])
}

pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}
