//! The host that one argument names, for each kind of argument. The engine parses the address.

use super::{Action, Handler};
use crate::{
    policy::{ArgumentKind, Trait},
    shell::{AccessKind, Word, budget::Result},
};

impl Handler<'_> {
    /// Returns whether `word` is an address, and so is not a local path.
    pub(super) fn add_address(&mut self, kind: ArgumentKind, word: &Word) -> Result<bool> {
        use ArgumentKind::*;
        let address = match kind {
            Host | UploadUrl => Some(word.clone()),
            SshHost if word.text.starts_with("ssh://") => Some(word.clone()),
            Server => find_remote_host(word).or_else(|| Some(word.clone())),
            UrlOrMaybeFile => find_url(word).or_else(|| find_login_host(word)),
            UrlOrFile => find_url(word),
            UrlOrText => strip_scheme(word.get_static_prefix()).map(|_| word.clone()),
            HttpieItem => find_httpie_address(word),
            DnsName => find_dns_name(word),
            RemoteSource | RemoteDestination | Repository => find_remote_host(word),
            Image => find_registry(word),
            _ => {
                let hosts = match kind {
                    SshHost => split_ssh_hosts(word),
                    PostgresConnection => find_postgres_hosts(word),
                    ArchiveRead | ArchiveWrite => find_remote_host(word).into_iter().collect(),
                    _ => Vec::new(),
                };
                self.actions.extend(hosts.into_iter().map(Action::ContactHost));
                None
            }
        };
        let Some(address) = address else { return Ok(false) };
        if kind == Host && self.has_trait(Trait::SavesUrlName) {
            let end = address.text.find(['?', '#']).unwrap_or(address.text.len());
            let start = address.text[..end].rfind('/').map_or(end, |slash| slash + 1);
            self.add_file(
                &Word::from_literal("./").join_path(&address.slice(start..end)),
                AccessKind::Write,
            )?;
        }
        match find_file_url_path(&address) {
            Some(file) if matches!(kind, UploadUrl | RemoteDestination) => {
                self.add_file(&file, AccessKind::Write)?
            }
            Some(file) => self.add_file(&file, AccessKind::Read)?,
            None => self.actions.push(Action::ContactHost(address)),
        }
        Ok(true)
    }
}

/// Returns each host of `[USER@]HOST,…`.
pub fn split_ssh_hosts(word: &Word) -> Vec<Word> {
    let mut start = 0;
    let get_host = |account: &str| {
        let account = word.slice(start..start + account.len());
        start += account.text.len() + 1;
        strip_user(&account, account.text.len())
    };
    word.text.split(',').map(get_host).collect()
}

/// Returns each host of a connection string or URL of PostgreSQL.
fn find_postgres_hosts(word: &Word) -> Vec<Word> {
    // A value ends where a key may start, so that no text is read twice.
    const SEPARATORS: [char; 6] = [' ', '\t', '\n', '\'', '?', '&'];
    let mut hosts = Vec::new();
    if strip_scheme(word.get_static_prefix()).is_some_and(|rest| !rest.starts_with(['/', '?'])) {
        hosts.push(word.clone());
    }
    for (offset, key) in word.text.match_indices("host") {
        let rest = word.text[offset + key.len()..].trim_start_matches("addr").trim_start();
        let is_key = offset == 0 || word.text[..offset].ends_with(SEPARATORS);
        if let Some(value) = rest.strip_prefix('=').filter(|_| is_key) {
            let value = value.trim_start().trim_start_matches('\'');
            let start = word.text.len() - value.len();
            let length = value.find(SEPARATORS).unwrap_or(value.len());
            hosts.extend(split_ssh_hosts(&word.slice(start..start + length)));
        }
    }
    hosts
}

/// A `://` further on, as in a query, does not start a URL.
pub fn strip_scheme(text: &str) -> Option<&str> {
    text[text.find([':', '/', '?', '#'])?..].strip_prefix("://")
}

/// Returns the host that ends at `end`. To ssh all before the last `@` is the user, even a `#` or a `/`.
fn strip_user(word: &Word, end: usize) -> Word {
    let user_end = word.text[..end].rfind('@').filter(|_| word.is_static());
    word.slice(user_end.map_or(0, |offset| offset + 1)..end)
}

/// Returns the URL in a word such as `git+https://host/x` or `name @ https://host/x`.
fn find_url(word: &Word) -> Option<Word> {
    let (before, _) = word.get_static_prefix().split_once("://")?;
    Some(word.slice_from(before.trim_end_matches(|it: char| it.is_ascii_alphanumeric()).len()))
}

pub(super) fn find_file_url_path(word: &Word) -> Option<Word> {
    let (scheme, rest) = word.text.split_at_checked("file:".len())?;
    if !scheme.eq_ignore_ascii_case("file:") {
        return None;
    }
    let path = rest
        .strip_prefix("//")
        .map_or(rest, |rest| rest.find('/').map_or("", |slash| &rest[slash..]));
    let file = word.slice_from(word.text.len() - path.len());
    // Escapes and the patterns of `curl` are not decoded.
    Some(if path.contains(['%', '{', '[', '?', '#']) {
        Word::from_dynamic(path, Default::default())
    } else {
        file
    })
}

/// Returns the host of `[USER@]HOST:PATH`, or a whole URL.
pub(super) fn find_remote_host(word: &Word) -> Option<Word> {
    let mut colon = word.text.find(':')?;
    // Git names a helper before a URL with `::`.
    if word.text[colon..].starts_with("://") || word.text[colon..].starts_with("::http") {
        return find_url(word);
    }
    if word.text[..colon].contains('[') {
        colon = word.text.find("]:")? + 1;
    }
    (colon > 0 && !word.text[..colon].contains('/')).then(|| strip_user(word, colon))
}

/// Returns the host of `USER@DOMAIN:PATH`. Without the dot it could be a package, as in `a@npm:b`.
fn find_login_host(word: &Word) -> Option<Word> {
    let (account, _) = word.get_static_prefix().split_once(':')?;
    account
        .rsplit_once('@')
        .filter(|(_, host)| host.contains('.'))
        .and_then(|_| find_remote_host(word))
}

/// Returns the registry of a container image, if it names one.
fn find_registry(word: &Word) -> Option<Word> {
    let (first, _) = word.get_static_prefix().split_once('/')?;
    (first.contains(['.', ':']) && !first.starts_with('.')).then(|| word.slice(0..first.len()))
}

/// Returns an argument of HTTPie that is neither a method nor a `name=value` or `Name:value` item.
fn find_httpie_address(word: &Word) -> Option<Word> {
    let name = word.text.split(['/', '?']).next().unwrap_or_default();
    let name = name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches(':');
    let is_host = (name.contains('.') || name == "localhost") && !name.contains(['=', ':', '@']);
    let scheme = word.get_static_prefix().split_once("://").map(|(scheme, _)| scheme);
    (is_host || scheme.is_some_and(|it| it.chars().all(char::is_alphabetic))).then(|| word.clone())
}

/// Returns an argument of `dig` that is a name or a `@server`.
fn find_dns_name(word: &Word) -> Option<Word> {
    let is_name = !word.is_static() || (word.text.contains('.') && !word.text.starts_with('+'));
    is_name.then(|| word.slice_from(usize::from(word.text.starts_with('@'))))
}
