# Perl, Lua, R and Julia.

perl:
  effects: [script]
  flags: [-a, -n, -p, -l, -w, -W, -s, -t, -T, -c, "-0", "-1", "-2", "-3", "-4", "-5", "-6", "-7", -v, -h]
  options:
    {-e: code, -E: code, -I: optional text, -M: optional text, -m: optional text, -F: optional text, -C: optional text,
     -x: optional text, -i: optional text}
  operands: [code_file]
  variants:
    - {if_any: [-e, -E], operands: [arguments]}
    - {if_all: [-e, -n], operands: [read_files]}
    - {if_all: [-e, -p], operands: [read_files]}
    - {if_all: [-e, -a], operands: [read_files]}
    - {if_all: [-E, -n], operands: [read_files]}
    - {if_all: [-E, -p], operands: [read_files]}
    - {if_all: [-E, -a], operands: [read_files]}
    - {if_all: [-e, -i], operands: [edited_files]}
    - {if_all: [-E, -i], operands: [edited_files]}
    - {if_any: [-v, -h], unless: [-e, -E], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: "perl -ne 'print if /a/' a.txt", effects: [script], matches: [read:a.txt]}
    - {command: perl -pi -e s/a/b/ a.txt, effects: [script], matches: [write:a.txt]}

prove:
  effects: [build]
  flags: [-l --lib, -b --blib, -r --recurse, -v --verbose, -q --quiet]
  options: {-j --jobs: text, -I: text}
  operands: [maybe_file...]

cpan, cpanm: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}

lua, luajit:
  effects: [script]
  flags: [-v]
  options: {-e: inline_code, -l: text}
  operands: [code_file]
  variants:
    - {if_any: [-v], unless_operand: ["*"], effects: [read]}

luac: {effects: [build], flags: [-l, -p, -s, -v], options: {-o: write}, operands: [read...]}
luacheck, busted: {effects: [build], operands: [read...]}
stylua: {effects: [write], flags: [-c --check], operands: [edit...]}

rscript:
  effects: [script]
  flags: [--vanilla, --version]
  options: {-e: inline_code}
  operands: [code_file]
  variants:
    - {if_any: [--version], unless_operand: ["*"], effects: [read]}

julia:
  effects: [script]
  flags: [-v --version]
  options: {-e --eval: inline_code, -E --print: inline_code, --project: optional text, -t --threads: text}
  operands: [code_file]
  variants:
    - {if_any: [--version], unless_operand: ["*"], effects: [read]}
