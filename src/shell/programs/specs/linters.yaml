# Linters and formatters of shell, prose and configuration files, and the tools of Protocol Buffers.

shellcheck:
  effects: [read]
  flags: [-a --check-sourced, -x --external-sources, --norc, --list-optional, -V --version]
  options:
    {-C --color: optional text, -i --include: text, -e --exclude: text, -f --format: text, -o --enable: text,
     -P --source-path: text, -s --shell: text, -S --severity: text, -W --wiki-link-count: text, --rcfile: read}
  operands: [read...]
  examples:
    - {command: shellcheck -x -S warning run.sh, effects: [read], matches: [read:run.sh]}

shfmt:
  effects: [read]
  traits: [single_dash_options]
  flags:
    [--version, -w --write, -d --diff, --apply-ignore, -p --posix, -s --simplify, -bn --binary-next-line, -ci --case-indent,
     -sr --space-redirects, -kp --keep-padding, -fn --func-next-line, -mn --minify, --to-json, --from-json]
  options:
    {-l --list: optional text, --filename: text, -ln --language-dialect: text, -i --indent: text, -f --find: optional text}
  operands: [read...]
  variants:
    - {if_any: [--write], effects: [write], operands: [edit...]}
  examples:
    - {command: shfmt -i 2 -ci -w run.sh, effects: [write], matches: [write:run.sh]}

markdownlint:
  effects: [build]
  traits: [local_package]
  flags: [-V --version, -d --dot, -f --fix, -j --json, -q --quiet, -s --stdin, -h --help]
  options: {-i --ignore: text, -o --output: write, -c --config: read, -p --ignore-path: read, --enable: text, --disable: text}
  operands: [read...]
  variants:
    - {if_any: [--fix], add_effects: [write], operands: [edit...]}

markdownlint-cli2:
  effects: [build]
  traits: [local_package]
  flags: [--fix, --format, --help, --no-globs, --no-modules]
  options: {--config: read, --configPointer: text}
  operands: [read...]
  variants:
    - {if_any: [--fix], add_effects: [write], operands: [edit...]}
  examples:
    - {command: npx markdownlint-cli2 --config .markdownlint.yaml README.md, effects: [build]}

vale:
  effects: [build]
  flags: [--ignore-syntax, --no-exit, --no-global, --no-wrap, -v --version, -h --help]
  options: {--config: read, --ext: text, --filter: text, --glob: text, --minAlertLevel: text, --output: text}
  operands: [read...]
  subcommands:
    sync: {effects: [install]}
  examples:
    - {command: vale --minAlertLevel=error docs, effects: [build]}

yamllint:
  effects: [read]
  flags: [-h --help, --list-files, -s --strict, --no-warnings, -v --version]
  options: {-d --config-data: text, -c --config-file: read, -f --format: text}
  operands: [read...]
  examples:
    - {command: yamllint -s config.yaml, effects: [read]}

actionlint:
  effects: [build]
  traits: [single_dash_options]
  flags: [-color, -no-color, -oneline, -verbose, -debug, -version]
  options: {-config-file: read, -format: text, -ignore: text, -stdin-filename: text, -shellcheck: script, -pyflakes: script}
  operands: [read...]

hadolint:
  effects: [read]
  flags: [--no-fail, --no-color, -v --version]
  options: {-c --config: read, -f --format: text, -t --failure-threshold: text, --ignore: text}
  operands: [read...]

typos:
  effects: [read]
  flags:
    [--sort, --force-exclude, -h --help, -V --version, --isolated, --hidden, --no-ignore, --no-ignore-dot, --no-ignore-global,
     --no-ignore-parent, --no-ignore-vcs, --binary, --no-check-filenames, --no-check-files, --no-unicode, --diff,
     -w --write-changes, --files, --file-types, --highlight-identifiers, --identifiers, --highlight-words, --words, --type-list,
     -v --verbose, -q --quiet]
  options:
    {--file-list: read, -j --threads: text, -c --config: read, --exclude: text, --locale: text, --format: text, --color: text}
  operands: [read...]
  variants:
    - {if_any: [--write-changes], effects: [write], operands: [edit...]}

codespell:
  effects: [read]
  flags:
    [-h --help, --version, -d --disable-colors, -c --enable-colors, -w --write-changes, -s --summary, --count,
     -e --hard-encoding-detection, -f --check-filenames, -H --check-hidden, --ignore-sic, --stdin-single-line]
  options:
    {-I --ignore-words: read, -D --dictionary: text, --builtin: text, --ignore-regex: text, --ignore-multiline-regex: text,
     -L --ignore-words-list: text, -r --regex: text, -S --skip: text, -i --interactive: text, -q --quiet-level: text,
     -A --after-context: text, -B --before-context: text, -C --context: text, --config: read, --toml: read}
  operands: [read...]
  variants:
    - {if_any: [--write-changes], effects: [write], operands: [edit...]}

cspell:
  effects: [build]
  traits: [local_package]
  flags: [--no-progress, --no-summary, --quiet]
  options: {-c --config: read}
  operands: [read...]

taplo:
  effects: [read]
  flags: [-V --version]
  subcommands:
    format:
      aliases: [fmt]
      effects: [write]
      flags: [--verbose, --log-spans, --no-auto-config, -f --force, --check, --diff]
      options: {-o --option: text, -c --config: read, --colors: text, --stdin-filepath: text}
      operands: [edit...]
      variants:
        - {if_any: [--check], effects: [read], operands: [read...]}
    lint: {aliases: [check, validate], effects: [build], operands: [read...]}

dprint:
  effects: [read]
  subcommands:
    check: {effects: [build], operands: [read...]}
    fmt: {effects: [write], operands: [edit...]}

buildifier:
  effects: [write]
  traits: [single_dash_options]
  flags: [-r, -v, -version]
  options: {-mode: text, -lint: text, -type: text, -warnings: text, -format: text, -config: read}
  operands: [edit...]

commitlint:
  effects: [build]
  traits: [local_package]
  flags: [--last, -V --verbose]
  options: {-f --from: text, -t --to: text, -g --config: read}

protoc:
  effects: [build]
  flags: [--version]
  options:
    {-I --proto_path: text, -o --descriptor_set_out: write, --cpp_out: output_directory, --java_out: output_directory,
     --python_out: output_directory, --pyi_out: output_directory, --go_out: output_directory, --go-grpc_out: output_directory,
     --go_opt: text, --go-grpc_opt: text}
  operands: [read...]

buf:
  effects: [read]
  flags: [--version]
  subcommands:
    lint:
      effects: [build]
      options: {--against: url_or_maybe_file, --path: text, --error-format: text}
      operands: [url_or_maybe_file]
    build:
      effects: [build]
      options: {--against: url_or_maybe_file, --path: text, --error-format: text}
      operands: [url_or_maybe_file]
    breaking:
      effects: [build]
      options: {--against: url_or_maybe_file, --path: text, --error-format: text}
      operands: [url_or_maybe_file]
    generate:
      effects: [build]
      options: {--against: url_or_maybe_file, --path: text, --error-format: text}
      operands: [url_or_maybe_file]
    format:
      effects: [build]
      flags: [-d --diff, -w --write, --exit-code]
      operands: [read]
      variants:
        - {if_any: [--write], effects: [write], operands: [edit]}
    push: {effects: [remote_write], traits: [any_options]}
