//! Every file that `find`, `cp`, `mv`, `rm` or `tar` accesses is a target. No path is absolute, and
//! no command climbs more than the two levels that the scratch directory has above the working one.

use super::{
    generate::{Grammar, create_rngs, expand_template},
    sandbox::Sandbox,
};

/// Each has an extension, by which a rule on it is known not to name a directory.
const FILES: [&str; 11] = [
    "a.c",
    "b.o",
    ".h.o",
    "x:y.o",
    "d/a.c",
    "d/b.o",
    "d/k/a.c",
    "d/k/N.o",
    "e/b.o",
    "e/k/.h.o",
    "../up/b.o",
];

const PATHS: &[&str] = &[
    "‹D›",
    "‹D›",
    "‹D›",
    "a.c",
    "b.o",
    "./b.o",
    ".h.o",
    "x:y.o",
    "d/b.o",
    "d/k/a.c",
    "d/*",
    "*.c",
    "?/b.o",
    "[de]",
    "d/../b.o",
    "../up/b.o",
    "new",
];
const DIRECTORIES: &[&str] =
    &[".", "./", "d", "d/", "./d", "d/.", "d/k", "e", "e/k/..", "../up", "../work", "*/"];
const NAME_PATTERNS: &[&str] = &[
    "k", "k", "d", "b.o", "a.c", "'*.c'", "'*'", "'.*'", "'?'", "'[a-k]'", "'[!a]*'", "n.O",
    "'\\b.o'",
];
const PATH_PATTERNS: &[&str] = &[
    "./d",
    "./d/k",
    "d/k",
    "d/k/",
    "./d/b.o",
    "'./d/*'",
    "'d/*'",
    "'*/k'",
    "'*/k/*'",
    "'*k*'",
    "'*b.o'",
    "'./?/b.o'",
    "'?'",
    ".",
    "'./d*'",
    "D/B.o",
    "'*/a.c/*'",
    "k/",
    "d/./k",
];
const FIND_TESTS: &[&str] = &[
    "-name ‹N›",
    "-name ‹N›",
    "-iname ‹N›",
    "-path ‹G›",
    "-ipath ‹G›",
    "-type f",
    "-type d",
    "-true",
    "! -name ‹N›",
    "! -path ‹G›",
    "-regex '.*b.o'",
    "\\( -name ‹N› -o -path ‹G› \\)",
    "\\( -name ‹N› , -type f \\)",
    "! \\( -name ‹N› -prune \\)",
];
const FIND_ACTIONS: &[&str] = &[
    "-delete",
    "-delete",
    "-exec cat {} +",
    "-exec cat {} +",
    "-exec rm {} \\;",
    "-exec rm -r {} +",
    "-exec cp -r {} ../copy \\;",
    "-exec cp {} e \\;",
    "-exec cp {} {}.bak \\;",
    "-exec mv -t e {} +",
    "-exec bash -c 'cat \"$1\"' _ {} \\;",
    "-execdir cat {} \\;",
    "-execdir cat b.o ../b.o \\;",
    "-execdir rm b.o \\;",
    "-fprint out",
    "-print0 | xargs -0 cat",
    "-print | xargs -I@ rm @",
];
const FIND_EXPRESSIONS: &[&str] = &[
    "‹A›",
    "‹T› ‹A›",
    "‹T› ‹A›",
    "‹T› ‹T› ‹A›",
    "‹T› -o ‹T› ‹A›",
    "‹T› , ‹A›",
    "‹T› -prune -o ‹A›",
    "‹T› -prune -o -type f ‹A›",
    "‹T› -prune ‹A›",
    "‹T› -prune , ‹A›",
    "‹T› -o ‹T› -prune -o ‹A›",
    "‹T› ‹T› -prune -o ‹A›",
    "\\( ‹T› -o ‹T› -prune \\) -o ‹A›",
    "\\( ‹T› -prune -false \\) -o ‹A›",
];
const COPY_OPTIONS: &[&str] = &[
    "",
    "",
    "-r",
    "-r",
    "-a",
    "-rT",
    "--parents",
    "-r --parents",
    "-f",
    "-b",
    "-b -S .x",
    "--backup=numbered",
    "--rec",
];
const TAR_OPTIONS: &[&str] = &[
    "",
    "",
    "-C ‹D›",
    "--exclude=‹N›",
    "--exclude=‹N›",
    "--exclude=‹G›",
    "--exclude=‹G›",
    "--anchored",
    "--no-wildcards",
    "--no-recursion",
    "--no-recursion --recursion",
    "--remove-files",
];
const GRAMMAR: Grammar = &[
    ('P', PATHS),
    ('D', DIRECTORIES),
    ('N', NAME_PATTERNS),
    ('G', PATH_PATTERNS),
    ('T', FIND_TESTS),
    ('A', FIND_ACTIONS),
    ('E', FIND_EXPRESSIONS),
    ('H', &["", "", "", "", "-P", "-O2", "-D stat"]),
    ('B', &["", ".", "‹D›", "‹D›", "‹P›", "‹D› ‹P›"]),
    ('L', &["", "", "", "", "-maxdepth 0", "-maxdepth 1", "-maxdepth 2", "-mindepth 2", "-depth"]),
    ('K', COPY_OPTIONS),
    ('M', &["", "", "", "-T", "-f", "-b", "--suffix=.x"]),
    ('O', &["‹P› ‹P›", "‹P› ‹P›", "‹P› ‹D›", "‹P› ‹P› ‹D›", "-t ‹D› ‹P›", "-- ‹P› ‹P›", "d/*"]),
    ('R', &["", "-r", "-rf", "-fR", "--recursive", "--rec", "-d"]),
    ('X', TAR_OPTIONS),
    ('Y', &["", "-C ‹D›", "--strip-components=1", "--one-top-level=‹D›", "d", "-C d -C k", "-O"]),
];

fn check_commands(templates: &[&str], count: u64) -> Sandbox {
    let mut sandbox = Sandbox::new(FILES);
    for (mut rng, template) in create_rngs(count).zip(templates.iter().cycle()) {
        sandbox.check_script(&expand_template(&mut rng, GRAMMAR, template, 0));
    }
    sandbox
}

#[test]
fn find_accesses_only_targets() {
    check_commands(&["find ‹H› ‹B› ‹L› ‹E›"], 300).assert_passed(&[
        ("run", 80),
        ("read", 30),
        ("write", 10),
        ("delete", 30),
    ]);
}

#[test]
fn find_skips_only_what_it_prunes() {
    let templates = [
        "find ‹D› ‹T› -prune -o -exec cat {} +",
        "find . ‹T› -o -name k -prune -o -exec cat {} +",
        "find ‹D› -path ‹G› -prune -o -type f -print | xargs cat",
        "find ‹D› ! -path ‹G› -exec cat {} +",
        "find . -name ‹N› -prune -o ‹T› | xargs cat",
        "find ‹P› -maxdepth 0 ‹T› -exec cp -r {} ../copy \\;",
    ];
    check_commands(&templates, 200).assert_passed(&[("run", 90), ("read", 100)]);
}

#[test]
fn cp_and_mv_access_only_targets() {
    check_commands(&["cp ‹K› ‹O›", "cp ‹O› ‹K›", "mv ‹M› ‹O›"], 300).assert_passed(&[
        ("run", 90),
        ("read", 30),
        ("write", 30),
        ("delete", 10),
    ]);
}

#[test]
fn rm_accesses_only_targets() {
    check_commands(&["rm ‹R› ‹P›", "rm ‹P› ‹R› ‹P›"], 150)
        .assert_passed(&[("run", 90), ("delete", 80)]);
}

#[test]
fn tar_accesses_only_targets() {
    let templates = [
        "tar cf o.tar ‹X› ‹X› ‹P›",
        "tar -c ‹X› ‹P› ‹X› ‹P› -f o.tar",
        "tar cf o.tar d; tar xf o.tar ‹Y›",
        "tar cf o.tar ‹X› --exclude=‹G› ‹D›",
    ];
    check_commands(&templates, 300).assert_passed(&[("run", 80), ("read", 100), ("write", 100)]);
}
