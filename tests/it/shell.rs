//! What the shell analysis finds in a text, as tables. The texts are data and are never run.

use rand::SeedableRng;
use rand::rngs::StdRng;
use sidegate::limits::{SHELL_BYTES, SHELL_DEPTH};
use sidegate::shell::{
    AccessKind, Catalog, Environment, Evidence, Extent, LimitError, Script, Unresolved,
    analyze_text, analyze_words,
};

use crate::shell_bash::mutate;

pub fn analyze(text: &str, home: Option<&str>) -> Result<Script, LimitError> {
    analyze_text(text, Environment { home, ..Environment::new(&Catalog::default()) })
}

fn script(text: &str) -> Script {
    analyze(text, Some("/home/u")).unwrap()
}

/// Commands parted by ` ; ` and spellings by ` = `. `!` marks one that is not harmless, `«»` an open part.
fn commands(script: &Script) -> String {
    let each = script.commands.iter().filter(|command| command.evidence == Evidence::Explicit).map(
        |command| {
            let spellings = command.variants.iter().map(|spelling| {
                let mut text = spelling.text.clone();
                if let Some(open) = &spelling.dynamic_range {
                    text.insert(open.end, '»');
                    text.insert(open.start, '«');
                }
                if spelling.is_transparent { text } else { format!("!{text}") }
            });
            spellings.collect::<Vec<_>>().join(" = ")
        },
    );
    each.collect::<Vec<_>>().join(" ; ")
}

/// Files, then hosts. `>` is an output redirect.
fn places(script: &Script) -> String {
    let files =
        script.files.iter().filter(|file| file.evidence <= Evidence::Argument).map(|file| {
            let kind = match file.access {
                _ if file.evidence == Evidence::Explicit => ">",
                AccessKind::List => "name",
                AccessKind::Read | AccessKind::UseKey => "read",
                AccessKind::Write => "write",
                AccessKind::Delete => "delete",
                AccessKind::Unknown => "any",
            };
            let glob = if file.set.glob.is_some() { "-glob" } else { "" };
            let tree = if file.set.extent == Extent::Path { "" } else { "-tree" };
            format!("{kind}{glob}{tree} {}", file.path)
        });
    files
        .chain(script.hosts.iter().map(|host| format!("host {}", host.address)))
        .collect::<Vec<_>>()
        .join(", ")
}

#[track_caller]
fn check(show: fn(&Script) -> String, table: &[(&str, &str)]) {
    let wrong = table.iter().filter_map(|(text, expected)| {
        let script = script(text);
        let (found, unknown) = (show(&script), script.unresolved);
        (found != *expected || unknown.is_some())
            .then(|| format!("{text:?} gave {found:?}, {unknown:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

const STRUCTURE: &[(&str, &str)] = &[
    ("a && b || c; d | e |& f & g", "a ; b ; c ; d ; e ; f ; g"),
    ("if a; then b; elif c; then d; else e; fi", "a ; b ; c ; d ; e"),
    ("while a; do b; done; until c; do d; done", "a ; b ; c ; d"),
    ("for i in $(a); do b; done; case $(c) in $(d)) e;; esac", "a ; b ; c ; d ; e"),
    ("f() { a; }; (b); ! c; time -p d; coproc e", "b ; c ; time -p d = d ; e ; a"),
    ("function f { a {; }; { { b; } }; coproc C { c; }", "b ; c ; a {"),
    ("[[ -n $(a) && x == `b` ]]", "a ; b"),
    ("a \"it's $(b 'c)')\"", "b c) ; a it's «$(b 'c)')»"),
    ("a `b \\`c\\``", "c ; b «`c`» ; a «`b \\`c\\``»"),
    ("a $(case x in x) b;; esac)", "b ; a «$(case x in x) b;; esac)»"),
    ("a <(b) > >(c)", "c ; b ; a <(b)"),
    ("a <<E && b\n$(c) '`d`'\nE\ne", "c ; d ; a ; b ; e"),
    ("a <<'E' <<-F\n$(b)\nE\n\t\\$(c)\n\tF\nd", "a ; d"),
    ("a <<E\nx\nE\\\n\nb", "a ; b"),
    ("a \"$(cat <<'E'\nit's `b` (c\nE\n)\"", "a it's `b` (c"),
    ("a \"$(cat <<'E'\nx\nE)\"; b", "a x ; b"),
    ("a=(b ';' # (\n$(c))", "c"),
    ("(((1) + 2)) >f; [[ (a)]]; [[ a =~ [[:x:]] ]]; case x in (x) c;; esac", "c"),
    ("a # b; c\nd#e; f", "a ; d#e ; f"),
    ("git 3<<<x push; git 2\\\n>f push", "git push ; git push"),
];

const WORDS: &[(&str, &str)] = &[
    ("r'm' \"a  b\" \\c", "rm a  b c"),
    ("$'\\x72\\155' $\"a\" $'b\\0c'", "rm a b"),
    ("printf 'x\\' ; a", "printf x\\ ; a"),
    ("a \"\\$x \\y \\\"\" '$x' $ $?", "a $x \\y \" $x $ «$?»"),
    ("a \\\n  b\\\nc", "a bc"),
    ("{rm,a}; {,rm} b", "rm a ; rm b"),
    ("a {b,{c,d}}\"e\" {08..10} {c..a..2}", "a be ce de 08 09 10 c a"),
    ("a '{b,c}' \\{b,c} {b} {} @{u} {b},c}", "a {b,c} {b,c} {b} {} @{u} b} c"),
    ("a $((1 << 2))", "a «$((1 << 2))»"),
];

const LAYERS: &[(&str, &str)] = &[
    ("LANG=C timeout -s 9 5 a", "LANG=C timeout -s 9 5 a = timeout -s 9 5 a = a"),
    ("CI=1 X=1 a", "CI=1 X=1 a = X=1 a = !a"),
    ("env -u X Y=1 a", "env -u X Y=1 a = Y=1 a = !a"),
    ("/usr/bin/git -C x push", "/usr/bin/git -C x push = git -C x push = git push"),
    ("/opt/git -c a=b push", "/opt/git -c a=b push = !git -c a=b push = !git push"),
    ("/usr/bin/../../tmp/git", "/usr/bin/../../tmp/git = !git"),
    ("RM a; git-push", "RM a = !rm a ; git-push = !git push"),
    ("sudo -u b nice rm a", "sudo -u b nice rm a = !nice rm a = !rm a = !sudo rm a"),
    ("env2 a", "env2 a = !a"),
    ("make -s a b", "make -s a b = !make b = !make a b"),
    ("timeout --sig 9 5 a", "timeout --sig 9 5 a = a"),
    ("docker compose -f a.yml up", "docker compose -f a.yml up = !docker compose up"),
    ("cargo +nightly publish", "cargo +nightly publish = !cargo publish"),
    ("tool --env x go", "tool --env x go = !tool go = !tool x go"),
    ("python3.13 -m pip list", "python3.13 -m pip list = !pip list"),
    ("uv run --with x a", "uv run --with x a = !a"),
    ("ssh h 'a; b $X'", "ssh h a; b $X = !a = !b «$X»"),
    ("kubectl exec p -- a", "kubectl exec p -- a = !a"),
    ("bash s/x.sh a", "bash s/x.sh a = !s/x.sh a = !x.sh a"),
    ("env; timeout 5; command -v rm", "env ; timeout 5 ; command -v rm"),
];

const INNER: &[(&str, &str)] = &[
    ("bash -o pipefail -ec 'a; b' c", "a ; b"),
    ("/bin/zsh -lc a; sh <<< b; bash -s <<E\nc\nE", "a ; b ; c"),
    ("nohup sh -c a", "a = !nohup sh -c a"),
    ("sudo sh -c a", "sudo sh -c a = !sh -c a ; a = !sudo a"),
    ("X=1 sh -c a", "X=1 sh -c a = !sh -c a ; a"),
    ("bash --rcfile r -ic a", "bash --rcfile r -ic a ; a"),
    ("eval 'a;' b; trap c EXIT", "eval a; b ; a ; b ; trap c EXIT ; c"),
    ("xargs -n 1 a; xargs -I % b % c", "xargs -n 1 a ; a«» ; xargs -I % b % c ; b «%» c"),
    ("find -name -exec -ok a {} \\;", "find -name -exec -ok a {} ; ; a «{}»"),
    ("watch -n 1 'a | b'", "watch -n 1 a | b ; a ; b"),
    ("env -S 'a b' 'c;d'", "env -S a b c;d ; env a b c;d = a b c;d"),
    ("alias g=git", "alias g=git ; git«»"),
    ("PAGER=cat a; PAGER=b a", "PAGER=cat a = a ; PAGER=b a = !a ; b"),
    ("git rebase -x a; sed '1e b'", "git rebase -x a ; a ; sed 1e b ; b"),
    ("awk '{system(\"a\")}'", "awk {system(\"a\")} ; a"),
    ("PATH=x; LANG=C; export A=1 LD_PRELOAD=y", "PATH=x ; export A=1 LD_PRELOAD=y ; LD_PRELOAD=y"),
    ("for PATH in a; do b; done; select PATH in c; do d; done", "PATH=«» ; b ; PATH=«» ; d"),
    ("read -r line PATH", "read -r line PATH ; PATH=«»"),
];

const FILES: &[(&str, &str)] = &[
    ("a >b 2>>c &>d >|e >&f <g <>h", "> b, > c, > d, > e, > f, read g, read h, > h"),
    ("a >/dev/null 2>&1 >&2 <&- </dev/stdin", ""),
    ("cat ~/a '~/b' *.rs '*'", "read ~/a, read ./~/b, read-glob *.rs, read *"),
    ("/usr/bin/tool a ./b --c=/d 'e /f' '/g h'", "any /d, any ./b"),
    ("echo /a; grep -A 1 /b/ c; sed /d/p; awk /e/; jq .key; yq e .key", "read c"),
    ("git commit -m /a; git log --grep=/b; git show HEAD:.env", "read .env"),
    ("grep -e a -f b c", "read b, read c"),
    ("sed -i.bak s/a/b/ c; sed -i '' /d/d e", "read c, write c, read e, write e"),
    ("sed 's/[^/]*/new/w a'; awk '$1 > \"b\" {print > \"c\"}'", "write a, write c"),
    (
        "cp a.rs /etc; mv b c.rs",
        "read a.rs, write /etc, write /etc/a.rs, read-tree b, delete-tree b, write-tree c.rs",
    ),
    ("cp --target=d/ a", "write d/, write d/a, read a"),
    ("chmod +x a; chmod -x b; dd if=c of=d", "write a, write b, read c, write d"),
    ("tar czf a -C b c; tar -xf d -C e", "write a, read-tree b/c, read d, write-glob e/**"),
    ("ls .env; test -f a; [[ -d b ]]", "name .env, name a, name b"),
    ("find a -name '*.o' -delete", "name a, delete-glob a/**/*.o"),
    ("find . -name .git -prune -o -exec cat {} +", "name ., read-glob ./**"),
    ("echo .env | sort | xargs cat", "read .env"),
    ("git ls-files | xargs grep -l a | xargs rm", "read-glob **, delete-glob **"),
    ("docker run -v /a:/b -v c:/d --env-file e img", "any-tree /a, read e"),
    ("curl -sd @a -o b -H 'c: d' --head h/x", "read a, write b, host h/x"),
    ("curl file:///a; cat </dev/tcp/h/80", "read /a, host h:80"),
    ("scp -P 1 a u@h:b; git clone g@i:c; ssh j cat /d", "read a, host h, host i, host j"),
];

const FOLDERS: &[(&str, &str)] = &[
    ("cd a && x && cd ../b && cat f", "read b/f"),
    ("cd a; cat f /g ~/h", "read a/f, read f, read /g, read ~/h"),
    ("cd a || exit; cat f", "read a/f"),
    ("f() { cat a; }; cd b && f", "read b/a"),
    ("mkdir a && cd a\ncat f", "write a, read a/f, read f"),
    ("x && cd a; cat f", "read a/f, read f"),
    ("if x; then cd a; else cd b; fi; cat f", "read a/f, read b/f, read f"),
    ("(cd a); cd b | x; cd c & nice cd d; sh -c 'cd e'; cat f", "read f"),
    ("command cd a && eval cd b && { cd c; } && cat f", "read a/b/c/f"),
    ("cd && cat f && cd - && cat g", "read ~/f, read g"),
    ("pushd a && cat f && popd && cat g", "read a/f, read g"),
    ("for i in 1 2; do cd a || continue; x; cd ..; done; cat f", "read f"),
    ("git -C a add f > g; env -C b cat h; cat i", "> g, read a/f, read b/h, read i"),
];

const UNKNOWN: &[(&str, Unresolved)] = &[
    ("$(a) b", Unresolved::Program),
    ("/bin/r? a", Unresolved::Program),
    ("git p*sh", Unresolved::Program),
    ("timeout $(a) b", Unresolved::Program),
    ("a | xargs sudo", Unresolved::Program),
    ("find . $(a)", Unresolved::Operand),
    ("python -c \"$(a)\"", Unresolved::Program),
    ("a | python3 -", Unresolved::Program),
    ("cat \"$(a)\"", Unresolved::Operand),
    ("a > `b`", Unresolved::Operand),
    ("grep $(a)", Unresolved::Operand),
    ("cat list | xargs rm", Unresolved::Operand),
    ("curl \"https://$(a)/b\"", Unresolved::Operand),
    ("curl 'https://{a,b}.example'", Unresolved::Operand),
    ("cd \"$(a)\"", Unresolved::Directory),
    ("cd -", Unresolved::Directory),
    ("while a; do cd ..; done", Unresolved::Directory),
    ("HOME=/etc; cat ~/a", Unresolved::Directory),
    ("a | sh", Unresolved::HiddenScript),
    ("a | sudo bash -s b", Unresolved::HiddenScript),
    ("a | sh 3<<< b", Unresolved::HiddenScript),
    ("bash <(a)", Unresolved::HiddenScript),
    ("a | . /dev/stdin", Unresolved::HiddenScript),
    ("eval \"$(a)\"", Unresolved::HiddenScript),
    ("find -exec sh -c 'a {}' \\;", Unresolved::HiddenScript),
    ("a 'b", Unresolved::Syntax),
    ("a $(if)", Unresolved::Syntax),
    ("a (b)", Unresolved::Syntax),
    ("((a) && (b))", Unresolved::Syntax),
    ("[[ -n \"a\"]]$(b) || c ]]", Unresolved::Syntax),
    ("(($(a)(b))", Unresolved::Syntax),
    ("! ! cd a", Unresolved::Syntax),
    ("a <<E\nb", Unresolved::Syntax),
    ("a\0b", Unresolved::Syntax),
    ("a[ 1 ]=b rm c", Unresolved::Syntax),
    ("a=(b (\nrm c", Unresolved::Syntax),
    ("declare a=(b ;\nrm c\n)", Unresolved::Syntax),
];

#[test]
fn every_simple_command_is_found_wherever_it_stands() {
    check(commands, STRUCTURE);
}

#[test]
fn words_lose_their_quotes_and_expand_their_braces() {
    check(commands, WORDS);
}

#[test]
fn each_layer_adds_a_spelling() {
    check(commands, LAYERS);
}

#[test]
fn what_a_program_runs_is_a_command_of_its_own() {
    check(commands, INNER);
}

#[test]
fn files_and_hosts_are_told_from_patterns_and_messages() {
    check(places, FILES);
}

#[test]
fn files_are_reported_under_each_folder_that_they_may_be_in() {
    check(places, FOLDERS);
    let script = script("x && cd a; git -C b status");
    assert_eq!(script.commands[2].directories, ["a/b", "b"]);
}

#[test]
fn what_the_text_does_not_show_is_unknown() {
    for (text, why) in UNKNOWN {
        assert_eq!(script(text).unresolved.as_ref(), Some(why), "{text}");
    }
    for (text, name) in
        [("a \"$X\"", "$X"), ("a <<E\n${X:-y}\nE", "${X:-y}"), ("((x++))", "x"), ("a $_", "$_")]
    {
        assert_eq!(script(text).unresolved, Some(Unresolved::Variable(name.into())), "{text}");
    }
}

#[test]
fn ways_to_make_the_shell_evaluate_data_are_unknown() {
    for text in [
        "test -v 'a[$(b)]'",
        "declare -i a=b",
        "for a$(b) in c; do d; done",
        "a $(( $(b) ))",
        "PS4='$(a)'",
        "set -k",
        "shopt -s expand_aliases",
        "hash -p /bin/rm ls",
        "git -c alias.p=push p",
        "'ls /../x'",
        "sh -c 'a &>/dev/null b'",
        "sh -c '[[ a || b ]]'",
    ] {
        assert!(matches!(script(text).unresolved, Some(Unresolved::Construct(_))), "{text}");
    }
}

#[test]
fn what_is_visible_beside_something_unknown_is_still_reported() {
    for text in
        ["rm a; b 'c", "if b; then rm a", "rm a &&", "b ${X:-$(rm a)}", "rm a\n)", "\"$D/rm\" a"]
    {
        let script = script(text);
        assert!(script.unresolved.is_some() && commands(&script).contains("rm a"), "{text}");
    }
    assert_eq!(places(&script("cat $HOME/a")), "read /home/u/a");
    assert_eq!(places(&analyze("cat \"${HOME}\"/a", None).unwrap()), "read ~/a");
}

#[test]
fn an_argument_list_is_not_expanded() {
    let show = |words: &[&str]| {
        commands(&analyze_words(words, Environment::new(&Catalog::default())).unwrap())
    };
    assert_eq!(show(&["echo", "$X; rm {a,b}"]), "echo $X; rm {a,b}");
    assert_eq!(show(&["sh", "-c", "ls; rm a"]), "ls ; rm a");
    assert_eq!(show(&[]), "");
}

#[test]
fn wrappers_and_shells_are_known_to_run_others() {
    let runs_commands = |name| Catalog::default().runs_commands(name);
    assert!(["sudo", "env", "bash", "xargs", "eval", "su"].into_iter().all(runs_commands));
    assert!(!["git", "ls", "tool"].into_iter().any(runs_commands));
}

/// Test threads have the 2 MiB of stack that a server's workers have.
#[test]
fn nesting_is_followed_to_the_limit_and_refused_past_it() {
    // Built without optimisation, the parser uses up its own stack allowance short of the limit.
    let groups =
        [("( ", " )"), ("{ ", "; }"), ("if a; then ", "; fi"), ("time time time ; { ", "; }")];
    let in_groups = if cfg!(debug_assertions) { SHELL_DEPTH / 4 } else { SHELL_DEPTH - 2 };
    let others = [("a $(", ")"), ("a \"$(", ")\""), ("eval ", ""), ("nice ", ""), ("xargs ", "")];
    let nests = groups
        .map(|nest| (nest, in_groups))
        .into_iter()
        .chain(others.map(|nest| (nest, SHELL_DEPTH)));
    for ((open, close), deepest) in nests {
        let nested =
            |depth| analyze(&format!("{}deep{}", open.repeat(depth), close.repeat(depth)), None);
        assert!(commands(&nested(deepest).unwrap()).contains("deep"), "{open}");
        assert_eq!(nested(SHELL_DEPTH + 1), Err(LimitError::Depth), "{open}");
        assert!(nested(20_000).is_err(), "{open}");
    }
    for keyword in ["time ", "coproc ", "time -p ! ", "time\n", "coproc a | ", "time a |\n"] {
        let text = format!("{}rm a", keyword.repeat(20_000));
        assert!(
            analyze(&text, None).map_or(true, |script| commands(&script).contains("rm a")),
            "{keyword}"
        );
    }
}

#[test]
fn size_and_expansion_are_refused_past_their_limits() {
    assert_eq!(analyze(&"a".repeat(SHELL_BYTES + 1), None), Err(LimitError::Size));
    assert!(analyze(&"a".repeat(SHELL_BYTES), None).is_ok());
    assert!(analyze("a {1..10000}", None).is_ok());
    for text in ["a {1..10001}", "a {1..6000} {1..6000}", "a {1..99999999999}", &"{a,b}".repeat(99)]
    {
        assert_eq!(analyze(text, None), Err(LimitError::Braces), "{text}");
    }
    let doubling = format!("{}a{}", "sh -c \"$(".repeat(30), ")\"".repeat(30));
    let copies = format!("install -d {}", "-t a b ".repeat(9000));
    for text in [doubling, copies, "(a)".repeat(9000), "((#((((\na);b);".repeat(9000)] {
        assert_eq!(analyze(&text, None), Err(LimitError::Growth));
    }
}

#[test]
fn long_chains_are_not_nesting() {
    for link in ["a && ", "a | ", "a || ", "cd a && cd .. && ", "a $(b); "] {
        let script = script(&format!("( {} rm z )", link.repeat(3000)));
        assert_eq!(
            (script.unresolved.clone(), places(&script)),
            (None, "delete z".into()),
            "{link}"
        );
    }
    assert_eq!(script(&format!("a $(({}1))", "1+".repeat(50_000))).unresolved, None);
    assert_eq!(script(&format!("awk '{}'", "\n".repeat(500_000))).unresolved, None);
}

#[test]
fn damaged_text_gives_a_well_formed_answer() {
    let mut random = StdRng::seed_from_u64(1);
    let tables = [STRUCTURE, WORDS, LAYERS, INNER, FILES, FOLDERS].concat();
    let texts = tables.iter().map(|(text, _)| *text).chain(UNKNOWN.iter().map(|(text, _)| *text));
    for text in texts.cycle().take(10_000) {
        let text = mutate(&mut random, text).replace('x', "é");
        for command in analyze(&text, None).iter().flat_map(|script| &script.commands) {
            assert!(command.variants[0].is_transparent, "{text:?}");
            let mut open = command
                .variants
                .iter()
                .filter_map(|it| Some(it.text.get(it.dynamic_range.clone()?)));
            assert!(open.all(|part| part.is_some()), "{text:?}");
        }
    }
}

#[test]
fn the_shell_cases_pass_through_the_whole_engine() {
    let mut sidegate = std::process::Command::new(env!("CARGO_BIN_EXE_sidegate"));
    let ran = sidegate
        .args(["test", "tests/cases/shell.yaml", "tests/cases/programs.yaml"])
        .output()
        .unwrap();
    assert!(
        ran.status.success(),
        "{}",
        String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat())
    );
}
