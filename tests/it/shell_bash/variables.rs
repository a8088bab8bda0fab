//! Variables, control flow and the working directory. No value contains `/` or `..`, `$PWD` reaches
//! only stubs, and each `cd ..` follows a successful `cd d`, so no script leaves its scratch directory.

use super::{
    generate::{Grammar, create_rngs, expand_template},
    sandbox::Sandbox,
};

const FILES: [&str; 9] = ["a", "b", "ab", "a.c", "d/a", "d/b", "d/d/a", "e/a", "e/b"];
/// Sets every name, since one from the environment would make the script ask.
const PROLOGUE: &str = "x=‹L›; y=‹L›; z=(‹L› ‹L›); set -- ‹L› ‹L›";

const COMMANDS: &[&str] = &[
    "‹C›; ‹C›",
    "‹C›; ‹C›",
    "‹C›; ‹C›; ‹C›",
    "‹C› && ‹C›",
    "‹C› || ‹C›",
    "‹T› && ‹C› || ‹C›",
    "{ ‹C›; } | { ‹C›; }",
    "{ ‹C›; } & wait",
    "( ‹C›; ‹U› )",
    "{ ‹C›; } <missing",
    "{ ! { ‹C›; }; }",
    "if ‹T›; then ‹C›; fi",
    "if ‹C›; then ‹C›; else ‹C›; fi",
    "case $x in a) ‹C›;; b) ‹C›;& *) ‹C›;; esac",
    "case $y in a*) ‹C›;;& *b) ‹C›;; esac",
    "for ‹N› in ‹W› ‹W›; do ‹U›; ‹C›; done",
    "for ‹N›; do ‹C›; ‹U›; done",
    "for i in 1 2 3; do ‹U›; ‹C›; ‹T› && ‹J›; ‹C›; done",
    "for i in 1 2; do for j in 1 2; do ‹C›; ‹T› && ‹J› 2; ‹A›; done; ‹U›; done",
    "for ((k = 0; k < 3; k++)); do ‹U›; ‹A›; ‹A›; done",
    "while ‹C›; no; do ‹C›; done",
    "until ‹T›; do ‹C›; break; done",
    "while read -r ‹N›; do ‹A›; ‹U›; done <<< 'a b'",
    // The body is not a `C`, which could call `f` again.
    "f() { ‹F›; ‹F›; ‹U›; }; ‹A›; f ‹W› ‹W›",
    "f() { ‹F›; ‹U›; }; ‹N›=‹V› ‹N›=‹V› f ‹W›",
    "g() { ‹F›; ‹U›; }; f() { ‹F›; g \"$@\"; ‹U›; }; f ‹W›",
    "f() { ‹F›; ( ‹F›; ‹U› ); }; f",
    "eval ‹Q›",
    "‹N›=‹V› eval ‹Q›",
    "bash -c 'aa \"$1\"; shift; cat \"$@\"' _ ‹W› ‹W›",
    "aa \"$( ‹C›; ‹U› )\"",
    "( trap 'aa $x' EXIT; ‹C› )",
    "( trap 'x=a' DEBUG; ‹U›; ‹A› )",
    "( ‹D› || exit; ‹U› )",
    "‹D› && ‹U›",
];
const ASSIGNMENTS: &[&str] = &[
    "‹N›=‹V›",
    "‹N›=‹V›",
    "‹N›=‹L›",
    "x=‹V› y=‹V›",
    "‹N›+=‹V›",
    "z=(‹W› ‹W›)",
    "z=()",
    "z=([1]=‹L› ‹L›)",
    "z+=(‹W›)",
    "z[1]=‹V›",
    "export ‹N›=‹V›",
    "declare ‹N›=‹V›",
    "declare -a 'z=(a b)'",
    "readonly y",
    "unset ‹N›",
    "‹N›=‹V› :",
    "‹N›=‹V› export x",
    "‹N›=‹V› unset x",
    "‹N›=‹V› aa",
    "set -- ‹W› ‹W›",
    "set --",
    "shift",
    "shift 2",
    "IFS=‹I›",
    "unset IFS",
    ": ${x:=‹L›}",
    "((x = 1))",
    "((y = 08))",
    "read ‹N› <<< b",
    "printf -v ‹N› b",
];
const FUNCTION_STATEMENTS: &[&str] = &[
    "‹A›",
    "‹A›",
    "‹D›",
    "local ‹N›=‹V›",
    "local ‹N›=‹V›",
    "local ‹N›",
    "local IFS=‹I›",
    "local IFS",
    "declare -g ‹N›",
    "declare -g ‹N›=‹V›",
    "‹T› && return",
];
const DIRECTORY_CHANGES: &[&str] = &[
    "cd d",
    "cd e",
    "cd missing",
    "cd a",
    "cd",
    "cd ‹W›",
    "{ cd d; cd -; }",
    "{ cd d && cd ..; }",
    "{ cd d && { cd missing; cd -; }; }",
    "pushd d",
    "pushd missing",
    "{ pushd e; ‹U›; popd; }",
    "{ pushd d; pushd missing; popd; }",
    "HOME=d cd",
];
const USES: &[&str] = &[
    "aa ‹W›",
    "aa ‹W› ‹W›",
    "aa ‹W› ‹W›",
    "aa \"${PWD##*/}\" \"${PWD%/*}\"",
    "aa \"$(pwd)\"",
    "cat ‹W›",
    "cat a",
    "cat < ‹W›",
    "rm ‹W›",
    "rm -r ‹W›",
    "rm b",
    "echo > ‹W›",
    "echo ${x:=b} >> $x",
    "x=‹L› > $x",
];
const WORDS: &[&str] =
    &["‹L›", "‹E›", "‹E›", "\"‹E›\"", "\"‹E›\"", "‹E›‹E›", "a‹E›", "\"‹E›\"b", "*b"];
const EXPANSIONS: &[&str] = &[
    "$x",
    "$x",
    "$y",
    "$y",
    "$z",
    "$1",
    "$2",
    "$@",
    "$*",
    "${z[@]}",
    "${z[*]}",
    "${z[1]}",
    "${z[2]}",
    "${z[-1]}",
    "${x:-b}",
    "${x-b}",
    "${y:-$x}",
    "${1:-d}",
    "${x:=a}",
    "${x:+b}",
    "${x#a}",
    "${y##*:}",
    "${x%.*}",
    "${y%%b*}",
    "${x%$y}",
    "${z[@]%b}",
    "${x:?}",
    "${#x}",
];
const GRAMMAR: Grammar = &[
    ('C', COMMANDS),
    ('S', &["‹A›", "‹A›", "‹A›", "‹U›", "‹D›"]),
    ('A', ASSIGNMENTS),
    ('F', FUNCTION_STATEMENTS),
    ('D', DIRECTORY_CHANGES),
    ('U', USES),
    ('W', WORDS),
    ('E', EXPANSIONS),
    ('V', &["‹L›", "‹L›", "‹E›", "\"‹E›\"", "‹E›b"]),
    ('L', &["a", "b", "d", "ab", "a.c", "''", "''", "'a b'", "a:b", "':b '", "'a*'", "'[ab]'"]),
    ('N', &["x", "x", "y", "z"]),
    ('I', &[":", "''", "': '", "b"]),
    ('T', &["aa", "no"]),
    ('J', &["break", "continue"]),
];

fn check_scripts(body: &str, depth: usize, count: u64) -> Sandbox {
    let mut sandbox = Sandbox::new(FILES);
    for mut rng in create_rngs(count) {
        let template = format!("{PROLOGUE}; {body}");
        sandbox.check_script(&expand_template(&mut rng, GRAMMAR, &template, depth));
    }
    sandbox
}

#[test]
fn expansions_match_bash() {
    check_scripts("‹T› && ‹A›; ‹A›; aa ‹W› ‹W›; ‹U›", 0, 400).assert_passed(&[
        ("run", 70),
        ("stub", 100),
        ("read", 5),
        ("write", 5),
        ("delete", 5),
    ]);
}

#[test]
fn control_flow_matches_bash() {
    check_scripts("‹C›; aa \"$x\" \"$y\" \"${z[@]}\" \"$@\"; ‹U›", 2, 400)
        .assert_passed(&[("run", 50), ("stub", 100)]);
}

#[test]
fn directory_changes_match_bash() {
    check_scripts("‹D›; ‹T› && ‹D› || ‹D›; cat a; rm b; ‹U›", 0, 200).assert_passed(&[
        ("run", 50),
        ("read", 40),
        ("delete", 40),
    ]);
}
