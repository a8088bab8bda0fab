//! Finds secrets inside text by their own shape, or by that of the line or URL around them.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::value::{Values, is_reference};
use crate::pattern::regex;

/// A regex that matches wherever [`secrets`] can find anything that no secret's word announces.
pub const HINT_PATTERN: &str = r"(?x-u:
    gh[pousr]_ | github_pat_ | gl(?: pat | rt | dt | ptt )- | [sr]k[-_] | xox[abeprs]- | xapp- | A[KS]IA | AIza | ya29 | eyJ
  | npm_ | pypi- | hf_ | hvs | whsec_ | sg_ | SG\. | shp(?: at | ss | ca )_ | do[opr]_v1_ | dckr_pat_ | lin_api_ | ntn_ | gsk_ | sbp_
  | xai- | pplx- | nvapi- | GOCSPX- | ATATT | PMAK- | glsa_ | dapi[0-9a-f] | \d:AA | hooks\.slack | /api/webhooks/ | :[56]43[23]:
  | @ | (?i: bearer | identified ) )";

static TOKENS: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x-u) \b (?:
            (?: gh[pousr]_ | npm_ | hf_ | whsec_ | sg_ | shp(?: at | ss | ca )_ | do[opr]_v1_ | lin_api_ | ntn_ | gsk_ | sbp_ | xai- | pplx- ) [A-Za-z0-9]{20,}
          | (?: github_pat_ | gl(?: pat | rt | dt | ptt )- | sk- | AIza | ya29\. | pypi-Ag | hvs\. | dckr_pat_ | nvapi-
              | GOCSPX- | ATATT | PMAK- | glsa_ | tskey- | AGE-SECRET-KEY- ) [\w-]{20,}
          | dapi [0-9a-f]{32}
          | (?: bot )? \d{8,10} :AA [\w-]{30,}
          | [sr]k_ (?: live | test ) _ \w{10,}
          | (?: xox[abeprs] | xapp ) - [\w-]{10,}
          | A[KS]IA [A-Z0-9]{16} \b
        )",
    )
});

/// Apart from `TOKENS`: one that never reaches its dot would be read anew for each of those inside it.
static DOTTED_TOKENS: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?-u)\b(?:eyJ|SG\.)[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]+)?"));

/// Text after which a secret follows, though no name says so: SQL, `.netrc` and `.pgpass` lines, and webhook URLs.
static LEADS: LazyLock<Regex> = LazyLock::new(|| {
    let (space, word) = (r"(?: [\ \t\r\n] | \\n )+", r"[\w.@%+:-]+");
    regex(&format!(
        r"(?x-u) \b (?:
            (?i: identified \ (?: with \ \w+ \ )? by | (?: with | encrypted | login ) \ password ) \ +
          | (?i: (?: create | alter ) \ (?: user | role ) \ \w+ \ password ) \ +
          | (?: machine {space} {word} (?: {space} (?: login | account | port ) {space} {word} )*
              | default {space} login {space} {word} ) {space} password [\ \t]+
          | hooks\.slack\.com/services/
          | discord(?: app )?\.com/api/webhooks/
        ) | : [56]43[23] : [\w*-]+ : [\w*-]+ :"
    ))
});

/// The password of a DSN without a scheme, as Go's MySQL driver takes it.
static DSN_PASSWORD: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?-u):[\w!%*+.^~-]+@(?:tcp|unix)\("));

static BEARER: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i-u)\bbearer [\w.~+/=-]{16,}"));

/// A backslash is left out because some clients end the host at one.
static URL_USER: LazyLock<Regex> = LazyLock::new(|| regex(r#"://[^ \t\r\n/?\#"'`\\;|()<>]+@"#));

static PRIVATE_KEY: LazyLock<Regex> = LazyLock::new(|| {
    let (space, base64) = (r"(?: \s | \\[rn] )*", "[A-Za-z0-9+/=]");
    regex(&format!(
        r"(?x-u) PRIVATE\ KEY (?: \ BLOCK )? -----
            (?: {space} (?: {base64}{{16,}} | (?: Proc-Type | DEK-Info ) :\ [\w,-]+ ) )*
            (?: (?: {space} {base64}+ ){{1,2}} {space} -----END )?"
    ))
});

static KEY_LINE: LazyLock<Regex> = LazyLock::new(|| regex(r"\\[rn]|[A-Za-z0-9+/=]+"));

/// Where the secrets are. They may overlap.
pub fn secrets(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<_> = TOKENS
        .find_iter(text)
        .chain(DOTTED_TOKENS.find_iter(text))
        .map(|token| token.range())
        .collect();
    found.extend(BEARER.find_iter(text).map(|token| token.start() + "bearer ".len()..token.end()));
    found.extend(URL_USER.find_iter(text).filter_map(url_password));
    found.extend(PRIVATE_KEY.find_iter(text).flat_map(key_lines));
    let mut values = Values::new(text);
    found.extend(LEADS.find_iter(text).filter_map(|lead| values.at(lead.end())));
    let passwords = DSN_PASSWORD.find_iter(text);
    found.extend(
        passwords.filter_map(|dsn| Some(dsn.start() + 1..dsn.start() + dsn.as_str().find('@')?)),
    );
    found
}

fn url_password(user: regex::Match) -> Option<Range<usize>> {
    let (start, end) = (user.start() + "://".len(), user.end() - "@".len());
    let login = &user.as_str()["://".len()..user.len() - "@".len()];
    match login.split_once(':') {
        Some((_, password)) if password.is_empty() || is_reference(password) => None,
        Some((_, password)) => Some(end - password.len()..end),
        // A long user name alone is a token, unless it is dressed up as a host.
        None => (login.len() >= 20 && !login.contains(['.', '$'])).then_some(start..end),
    }
}

fn key_lines(key: regex::Match) -> impl Iterator<Item = Range<usize>> {
    let dashes = key.as_str().find('-').unwrap_or_default();
    let body = key.as_str()[dashes..].trim_end_matches("-----END");
    let start = key.start() + dashes;
    KEY_LINE
        .find_iter(body)
        .filter(|line| !line.as_str().starts_with('\\') && !is_reference(line.as_str()))
        .map(move |line| start + line.start()..start + line.end())
}
