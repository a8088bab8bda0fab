//! Finds secrets that programs take by position or on standard input, in any text that quotes a command.

use std::{ops::Range, sync::LazyLock};

use regex::{Regex, RegexSet};

use super::value::Values;
use crate::pattern::regex;

/// A regex for a command's leading words, and one for each part of its arguments that a secret follows.
const ARGUMENTS: &[(&str, &str)] = &[
    ("curl|lftp|smbclient", r#" (?:-[uU] *|--(?:proxy-)?user[ =])["']?[\w.@+-]*[:,%]"#),
    ("https? -a", r#"^ +["']?[\w.@+-]*:"#),
    (r"(?:mysql|mariadb)[a-z-]*|7z[az]?|(?:un)?rar", " -p"),
    ("mysqladmin|nmcli", " password +"),
    ("sshpass", "^ +-p *"),
    (
        r"(?:docker|podman|buildah|skopeo|az|registry|oc|cf|oras) login|mongo(?:sh|dump|restore|export|import)?|twine|useradd|usermod",
        " -p +",
    ),
    ("redis-cli|valkey-cli", " (?:-a|AUTH|auth) +"),
    (r"sqlcmd|bcp|ipmitool|(?:un)?zip|mosquitto_[ps]ub|ssh-keygen", " -P +"),
    ("ssh-keygen", " -N +"),
    ("ldap(?:search|add|modify|delete|whoami|passwd)|security add-[a-z]+-password", " -w +"),
    ("openssl (?:enc|aes[a-z0-9-]*)|nuget push", " -[kK] +"),
    ("gh secret set", " (?:--body[ =]|-b *)"),
    ("ssm put-parameter|keyvault secret set", " (?:--value[ =]|-v )"),
    ("create secret", r#" --from-literal[ =]["']?[\w.-]+="#),
    ("vault kv (?:put|patch)|secrets set", r" [\w.-]+="),
    ("vault login|vault operator unseal|cargo login|ConvertTo-SecureString", r"^ +(?:-String +)?"),
    (
        "user-secrets set|wpa_passphrase|rabbitmqctl (?:add_user|change_password)|net user",
        r"^ +[^ ]+ +",
    ),
    (
        "htpasswd",
        r"^(?: -\w+)* -\w*(?:n\w*b|b\w*n)\w* +[^ ]+ +|^(?: -\w+)* -\w*b\w*(?: -\w+)* +[^ ]+ +[^ ]+ +",
    ),
    ("sqlplus", r" \w+/"),
];

/// Commands that read a secret from standard input.
const STDIN_READERS: &str = r"--(?:password|passphrase|token)-stdin|--with-token|--passphrase-fd[ =]0|sudo -[a-zA-Z]*S|chpasswd|passwd --stdin|secrets? (?:set|put|create|versions add)|vault login|cryptsetup|kinit|htpasswd -\w*i";

/// A regex that matches wherever [`find_secret_arguments`] can find anything.
pub fn build_hint_pattern() -> String {
    let commands: Vec<_> = ARGUMENTS.iter().map(|(command, _)| *command).collect();
    format!(r"(?-u:\b(?:{}) |{STDIN_READERS})", commands.join("|"))
}

fn build_command_pattern(command: &str) -> String {
    // The arguments run to the first unquoted operator.
    format!(r#"(?-u:\b)(?:{command})( (?:'[^'\n]*'|"[^"\n]*"|\\\n|[^\n;|&])*)"#)
}

/// Says which rows of [`ARGUMENTS`] apply, in one pass.
#[allow(clippy::expect_used, reason = "the patterns are constants, and tests compile each")]
static COMMANDS: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSet::new(ARGUMENTS.iter().map(|(command, _)| format!(r"(?-u)\b(?:{command}) ")))
        .expect("valid patterns")
});

static ROWS: LazyLock<Vec<(Regex, Regex)>> = LazyLock::new(|| {
    let compile_row = |(command, prefix): &(&str, &str)| {
        (regex(&build_command_pattern(command)), regex(&prefix.replace(r"\w", "[[:word:]]")))
    };
    ARGUMENTS.iter().map(compile_row).collect()
});

/// `echo SECRET | READER` and `READER <<< SECRET`. The first group that matches is the secret.
static STDIN: LazyLock<Regex> = LazyLock::new(|| {
    let value = r#"('[^'\n]*'|"[^"\n]*"|[^ \t\n;|&<>'"]+)"#;
    let reader = format!(r"[^\n;|&]*?(?-u:{STDIN_READERS})");
    let format = r#"(?: +-[neE]+| +["']?%s(?:\\n)?["']?)*"#;
    regex(&format!(
        r"(?-u:\b)(?:echo|printf){format} +{value} *\|{reader}|(?-u:{STDIN_READERS})[^\n;|&<]*<<< *{value}"
    ))
});

pub fn find_secret_arguments(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for (command, prefix) in COMMANDS.matches(text).into_iter().map(|index| &ROWS[index]) {
        let mut values = Values::new(text);
        for arguments in command.captures_iter(text).filter_map(|captures| captures.get(1)) {
            let starts =
                prefix.find_iter(arguments.as_str()).map(|prefix| arguments.start() + prefix.end());
            // A flag, or the `//` of a URL.
            let starts = starts.filter(|&start| {
                !text[start..].starts_with('-') && !text[start..].starts_with("//")
            });
            found.extend(starts.filter_map(|start| values.at(start)));
        }
    }
    let mut values = Values::new(text);
    let inputs =
        STDIN.captures_iter(text).filter_map(|captures| captures.get(1).or(captures.get(2)));
    found.extend(inputs.filter_map(|input| values.at(input.start())));
    found
}
