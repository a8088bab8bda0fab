//! Quoting, nesting and wrappers. No script contains `/`, `~` or `..` as a path, so none can leave
//! its scratch directory.

use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

use super::{
    generate::{Grammar, create_rngs, expand_template},
    sandbox::Sandbox,
};

const GRAMMAR: Grammar = &[('C', COMMANDS), ('S', SIMPLE_COMMANDS), ('P', PROGRAMS), ('W', WORDS)];
const COMMANDS: &[&str] = &[
    "‹C›; ‹C›",
    "‹C› && ‹C›",
    "‹C› || ‹C›",
    "‹C› | ‹C›",
    "‹C› |& ‹C›",
    "‹C›\n‹C›",
    "‹C› &&\n‹C›",
    "{ ‹C›; } & wait",
    "( ‹C› )",
    "{ ‹C›; }",
    "{ ! ‹C›; }",
    "if ‹C›; then ‹C›; else ‹C›; fi",
    "if no; then ‹C›; elif ‹C›; then ‹C›; fi",
    "for i in 1 2; do ‹C›; done",
    "while ‹C›; no; do ‹C›; done",
    "until ‹C›; aa; do ‹C›; done",
    "case x in y) ‹C›;; x|z) ‹C›;& (*) ‹C›;; esac",
    "[[ -n \"$( ‹C› )\" ]]",
    "{ time ‹C›; }",
    "eval ‹Q›",
    "bash -c ‹Q›",
    "sh -ec ‹Q›",
    "bash -o pipefail -c -- ‹Q› x",
    "bash <<< ‹Q›",
    "( trap ‹Q› EXIT )",
    "‹P› \"$( ‹C› )\"",
    "‹P› x$( ‹C› )y",
    "cat <( ‹C› )",
    "X=$( ‹C› )",
    "{ ‹P› <<E\n$( ‹C› )\nE\n}",
    "{ ‹P› <<'E'\n$(bb) ' \"\nE\n}",
    "{ ‹P› <<-E && ‹P› ‹W›\n\t`aa x`\n\tE\n}",
    "{ bash <<'E'\n‹P› ‹W›\nE\n}",
    "{ ‹C› # ; ' bb\n}",
    "‹P› \"$(cat <<'E'\nit's (x\nE\n)\"",
    "cd d && ‹C›",
    "{ cd d; ‹C›; }",
    "( cd d ); ‹C›",
    "no && cd d; ‹C›",
    "{ pushd d; ‹C›; popd; }",
];
const SIMPLE_COMMANDS: &[&str] = &[
    "‹P›",
    "‹P› ‹W›",
    "‹P› ‹W› ‹W›",
    "‹P› ‹W› >out",
    "‹P› 2>&1 ‹W›",
    ">>out ‹P› ‹W›",
    "‹P› 3<<<x ‹W›",
    "‹P› ‹W› &>out",
    "LANG=C ‹P› ‹W›",
    "X=1 ‹P› ‹W›",
    "env -u X Y=1 ‹P› ‹W›",
    "nice -n 1 ‹P› ‹W›",
    "timeout -k 1 9 ‹P› ‹W›",
    "nohup ‹P› ‹W›",
    "command ‹P› ‹W›",
    "( exec ‹P› ‹W› )",
    "env -S 'aa x' ‹W›",
    "env -C d ‹P› ‹W›",
    "echo x y | xargs ‹P› ‹W›",
    "echo x | xargs -I@ ‹P› @ ‹W›",
    "‹P› `bb x`",
    "‹P› \\\n ‹W›",
];
const PROGRAMS: &[&str] =
    &["aa", "bb", "no", "a'a'", "\"bb\"", "\\aa", "$'\\x61a'", "{aa,x}", "{,b}{,}b{,}", "a$''a"];
const WORDS: &[&str] = &[
    "x",
    "-f",
    "'a b'",
    "\"a;b\"",
    "a\\ b",
    "a#b",
    "'#'",
    "''",
    "{a,b}c",
    "{1..3}",
    "{a}",
    "{a},b}",
    "{}",
    "\\{}",
    "\"a\\\"b\"",
    "'a\\'",
    "$'a\\'b'",
    "\"\\$X\"",
    "'$(bb)'",
    "\"it's\"",
    "a\\\nb",
    "é",
    "x=y",
    "{{a,b},'c,d'}",
    "@{u}",
];
/// Tokens that are joined at random, to cover input that the grammar does not produce.
const TOKENS: &[&str] = &[
    "aa",
    "bb",
    "aa ",
    "bb ",
    "aa ",
    "x",
    " ",
    " ",
    " ",
    "\n",
    "\n",
    ";",
    "; ",
    "&&",
    "||",
    "|",
    "'",
    "'",
    "\"",
    "\"",
    "`",
    "\\",
    "\\\n",
    "$(",
    "$(",
    "(",
    ")",
    ")",
    "{",
    "{ ",
    "}",
    "; }",
    ",",
    "#",
    " #",
    "$",
    "$'",
    "$((",
    "((",
    "))",
    "<(",
    "<<E\n",
    "<<'E'\n",
    "<<-E\n",
    "\nE\n",
    "E",
    "<<<",
    ">",
    ">&",
    "2",
    "1",
    "<",
    "=",
    "X=",
    "X=(",
    "[",
    "]",
    "[[ ",
    " ]]",
    "! ",
    "time ",
    "eval ",
    "bash -c ",
    "case x in ",
    "x)",
    ";;",
    " esac",
    "if ",
    "; then ",
    "; fi",
    "export ",
    "exit ",
    "\t",
    "\r",
    "-",
    "@(",
    "$?",
];

/// Inserts a few tokens into `text`, or removes a few characters.
pub fn mutate(rng: &mut StdRng, text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.random_range(1..4) {
        let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
        let end = text.floor_char_boundary(start + rng.random_range(0..3));
        let replacement = if rng.random_ratio(1, 4) { "" } else { TOKENS.choose(rng).unwrap() };
        text.replace_range(start..end, replacement);
    }
    text
}

fn check_scripts(scripts: impl Iterator<Item = String>) -> Sandbox {
    // A third `cd d` fails.
    let mut sandbox = Sandbox::new(["d/d/file"]);
    // A function could call itself forever.
    for text in scripts.filter(|text| !text.replace(char::is_whitespace, "").contains("()")) {
        sandbox.check_script(&text);
    }
    sandbox
}

#[test]
fn generated_scripts_match_bash() {
    let scripts = create_rngs(300).map(|mut rng| expand_template(&mut rng, GRAMMAR, "‹C›", 3));
    check_scripts(scripts).assert_passed(&[("run", 90), ("stub", 100), ("write", 10)]);
}

#[test]
fn random_tokens_match_bash() {
    let scripts = create_rngs(2000).map(|mut rng| {
        let tokens: String =
            (0..rng.random_range(2..12)).map(|_| *TOKENS.choose(&mut rng).unwrap()).collect();
        format!("{}{tokens}", ["", "aa ", "aa \"$(bb "].choose(&mut rng).unwrap())
    });
    check_scripts(scripts).assert_passed(&[("stub", 2)]);
}

#[test]
fn mutated_scripts_match_bash() {
    let scripts = create_rngs(500).map(|mut rng| {
        let text = expand_template(&mut rng, GRAMMAR, "‹C›", 2);
        mutate(&mut rng, &text)
    });
    // A mutation can make a loop infinite.
    let finite_scripts = scripts.filter(|text| !text.contains("while") && !text.contains("until"));
    check_scripts(finite_scripts).assert_passed(&[("stub", 20)]);
}
