# Builtins of bash and zsh. The interpreter implements those that change its state or its control flow.

cd, pushd, popd:
  effects: [read]
  traits: [any_options]
  operands: [text...]
  examples:
    - {command: cd src, effects: [read]}

dirs, exit, logout, break, continue, return, shift, times, caller: {effects: [read], traits: [any_options], operands: [text...]}

"test, [":
  effects: [read]
  traits: [any_options]
  operands: [text...]
  examples:
    - {command: test -f Cargo.toml, effects: [read]}

true, false: {effects: [read], traits: [any_options], operands: [text...]}
":": {effects: [read], traits: [any_options], operands: [text...]}
pwd: {effects: [read], flags: [-L --logical, -P --physical]}

export:
  effects: [read]
  flags: [-f, -n, -p]
  operands: [text...]
  variants:
    - {unless_operand: ["*"], effects: [credential]}
  examples:
    - {command: export RUST_LOG=debug, effects: [read]}
    - {command: export -p, effects: [credential]}

declare:
  aliases: [typeset]
  effects: [read]
  traits: [any_options]
  flags: [-p, -f, -F]
  operands: [text...]
  variants:
    - {if_any: [-p], effects: [credential]}
    - {unless: [-f, -F], unless_operand: ["*"], effects: [credential]}
  examples:
    - {command: declare -p, effects: [credential]}
    - {command: declare -a names, effects: [read]}

local: {effects: [read], traits: [any_options], operands: [text...]}

readonly:
  effects: [read]
  traits: [any_options]
  operands: [text...]
  variants:
    - {unless_operand: ["*"], effects: [credential]}

unset: {effects: [read], flags: [-f, -v, -n], operands: [variable...]}
source: {aliases: ["."], effects: [script], traits: [any_options]}

echo:
  effects: [read]
  traits: [any_options, prints_operands]
  operands: [message...]
  examples:
    - {command: 'echo "never use --force"', effects: [read], does_not_match: ["bash:* --force*"]}
    - {command: echo ---, effects: [read]}

printf:
  effects: [read]
  traits: [any_options, prints_operands]
  options: {-v: variable}
  operands: [message...]
  examples:
    - {command: "printf '%s\\n' /etc/hosts", effects: [read], does_not_match: ["read:/etc/hosts"]}

read:
  effects: [read]
  flags: [-e, -E, -r, -s]
  options: {-d: text, -i: text, -n: text, -N: text, -p: text, -t: text, -u: text, -a: variable}
  operands: [variable...]
  examples:
    - {command: read -r line, effects: [read]}

mapfile:
  aliases: [readarray]
  effects: [read]
  flags: [-t]
  options: {-d: text, -n: text, -O: text, -s: text, -u: text, -c: text, -C: script}
  operands: [variable...]

getopts: {effects: [read], traits: [any_options], operands: [text, variable, text...]}
wait: {effects: [read], flags: [-f, -n], options: {-p: variable}, operands: [text...]}
let: {effects: [read], traits: [any_options], operands: [arithmetic...]}

set:
  effects: [read]
  flags: [-a, -b, -e, -f, -h, -k, -m, -n, -p, -t, -u, -v, -x, -B, -C, -E, -H, -P, -T]
  options: {-o: shell_option}
  operands: [text...]
  variants:
    - unless: [-a, -b, -e, -f, -h, -k, -m, -n, -p, -t, -u, -v, -x, -B, -C, -E, -H, -P, -T, -o]
      unless_operand: ["*"]
      effects: [credential]
    - {if_any: [-k, -H], traits: [changes_shell]}
  examples:
    - {command: set -euo pipefail, effects: [read]}
    - {command: set +e, effects: [read]}
    - {command: set, effects: [credential]}

shopt:
  effects: [read]
  flags: [-o, -p, -q, -s, -u]
  operands: [shell_option...]
  variants:
    - {if_any: [-p, -q, -u], operands: [text...]}
  examples:
    - {command: shopt -s nullglob, effects: [read]}

setopt, unsetopt, emulate, zmodload, autoload: {effects: [unknown], traits: [changes_shell], operands: [text...]}

hash:
  effects: [read]
  flags: [-d, -l, -r, -t]
  options: {-p: text}
  operands: [text...]
  variants:
    - {if_any: [-p], effects: [script], traits: [changes_shell]}

enable, fc: {effects: [script], traits: [changes_shell, any_options], operands: [text...]}

bind:
  effects: [read]
  flags: [-l, -p, -s, -v, -P, -S, -V, -X]
  options: {-m: text, -q: text, -u: text, -r: text, -x: script, -f: read}
  operands: [text...]

complete, compgen:
  effects: [read]
  flags: [-a, -b, -c, -d, -e, -f, -g, -j, -k, -s, -u, -v, -p, -r, -D, -E, -I]
  options: {-o: text, -A: text, -G: text, -X: text, -P: text, -S: text, -C: script, -W: arithmetic}
  operands: [text...]

history:
  effects: [read]
  flags: [-a, -c, -n, -p, -r, -s, -w]
  options: {-d: text}
  operands: [text]
  variants:
    - {if_any: [-a, -w], effects: [write], operands: [write]}
    - {if_any: [-r, -n], operands: [read]}
    - {if_any: [-c, -d], effects: [destructive]}
  examples:
    - {command: history 20, effects: [read]}
    - {command: history -c, effects: [destructive]}

jobs: {effects: [read], flags: [-l, -n, -p, -r, -s], options: {-x: wrapped_command}, operands: [text...]}
fg, bg, disown, suspend: {effects: [system], traits: [any_options], operands: [text...]}
type: {effects: [read], flags: [-a, -f, -p, -t, -P], operands: [text...]}
help, unalias, umask, ulimit: {effects: [read], traits: [any_options], operands: [text...]}

command:
  effects: [read]
  traits: [transparent, builtin]
  flags: [-p, -v, -V]
  operands: [wrapped_command]
  variants:
    - {if_any: [-v, -V], operands: [text...]}
  examples:
    - {command: command -v rm, effects: [read], does_not_match: ["bash:rm *"]}
    - {command: command rm -r out, effects: [destructive], matches: ["bash:rm *"]}

builtin, noglob, nocorrect: {effects: [read], traits: [builtin], operands: [wrapped_command]}
exec: {effects: [read], flags: [-c, -l], options: {-a: text}, operands: [wrapped_command]}
repeat: {effects: [read], operands: [text, wrapped_command]}
"coproc, !": {effects: [read], traits: [accepts_assignments], operands: [wrapped_command]}

eval:
  effects: [read]
  traits: [builtin]
  operands: [joined_script]
  examples:
    - {command: "eval 'rm -r out'", effects: [destructive], matches: ["bash:rm *"]}

trap:
  effects: [read]
  traits: [builtin]
  flags: [-l, -p]
  operands: [deferred_script, text...]
  variants:
    - {if_any: [-l, -p], operands: [text...]}

alias: {effects: [read], traits: [builtin], flags: [-p], operands: [alias...]}
