# Task runners. conventions.yaml says which targets are `build`.

make:
  aliases: [gmake]
  extends: _target_runner
  effects: [script]
  traits: [abbreviations]
  flags:
    [-v --version, -h --help, -b -m, -B --always-make, -d, -e --environment-overrides, -i --ignore-errors, -k --keep-going,
     -L --check-symlink-times, -n --just-print --dry-run --recon, -p --print-data-base, -q --question, -r --no-builtin-rules,
     -R --no-builtin-variables, -s --silent --quiet, --no-silent, -S --no-keep-going --stop, -t --touch, --trace,
     -w --print-directory, --no-print-directory, --warn-undefined-variables]
  options:
    {-C --directory: working_directory, -f --file --makefile: read, -I --include-dir: text, -o --old-file --assume-old: text,
     -W --what-if --new-file --assume-new: text, -E --eval: code, -O --output-sync: optional text, --debug: optional text,
     -j --jobs: optional text}
  operands: [maybe_file...]
  variants:
    - {unless_operand: ["*"], effects: [build]}
    # The count in `-j 4` is read as an operand.
    - if_any: [--jobs]
      if_operand: ["1", "2", "3", "4", "5", "6", "8", "10", "12", "16", "20", "24", "32", "48", "64"]
      effects: [build]
    - {if_operand: [help], effects: [build]}
    - {if_any: [--eval, --file=-, --file=/*, --file=..*], add_effects: [script]}
    - {if_any: [--print-data-base], add_effects: [credential]}
    - {if_any: [--version, --help], unless: [--eval], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: make, effects: [build]}
    - {command: make -j 4 test lint, effects: [build]}
    - {command: make V=1 build deploy, effects: [build, script], matches: [bash:make deploy *]}
    - {command: make test CC=./cc, effects: [build, script]}
    - {command: make install, effects: [script]}

just:
  extends: _target_runner
  effects: [script]
  flags:
    [-n --dry-run, -q --quiet, -v --verbose, -u --unsorted, --no-deps, --no-dotenv, --unstable, --yes, --check, --fmt,
     -l --list, --summary, --dump, --variables, --groups, -V --version, -h --help]
  options:
    {-f --justfile: read, -d --working-directory: working_directory, -s --show: text, --color: text,
     -c --command: wrapped_command}
  variants:
    - {if_any: [--list, --summary, --dump, --variables, --groups, --show], effects: [read]}
    - {if_any: [--fmt], effects: [write]}
    - {if_any: [--justfile=/*, --justfile=..*, --justfile=-, --command], add_effects: [script]}
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: just test, effects: [build]}
    - {command: just --list, effects: [read]}
    - {command: just test deploy, effects: [build, script]}

task:
  aliases: [go-task]
  extends: _target_runner
  effects: [script]
  flags:
    [-f --force, -p --parallel, -s --silent, -v --verbose, -w --watch, -x --exit-code, -y --yes, -n --dry, -j --json, -l --list,
     -a --list-all, --summary, --version, -h --help]
  options: {-d --dir: working_directory, -t --taskfile: url_or_file, -C --concurrency: text, -o --output: text, "--": arguments}
  variants:
    - {if_any: [--list, --list-all, --summary], effects: [build]}
    - {if_any: [--taskfile=/*, --taskfile=..*, --taskfile=-, --taskfile=*://*], add_effects: [script]}
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: task lint, effects: [build]}

rake:
  extends: _target_runner
  effects: [script]
  flags: [-t --trace, -q --quiet, -s --silent, -v --verbose, -n --dry-run, -V --version]
  options:
    {-T --tasks: optional text, -f --rakefile: read, -C --directory: working_directory, -j --jobs: optional text,
     -e --execute: code, -p --execute-print: code, -E --execute-continue: code}
  variants:
    - {unless_operand: ["*"], effects: [build]}
    - {if_operand: [rubocop], effects: [build]}
    - if_operand: [db:drop*, db:reset*, db:purge*, db:schema:load*, db:truncate_all, db:migrate:reset, db:seed:replant]
      effects: [script, destructive]
    - {if_operand: [release, release:*], effects: [script, remote_write]}
    - {if_any: [--execute, --execute-print, --execute-continue, --rakefile], add_effects: [script]}
    - {if_any: [--version], unless: [--execute, --execute-print, --execute-continue], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: rake test, effects: [build]}
    - {command: rake db:drop, effects: [script, destructive]}

mage, invoke, poe:
  extends: _target_runner
  effects: [script]
  flags: [-v, -l --list]
  variants:
    - {if_any: [--list], unless_operand: ["*"], effects: [read]}

turbo:
  extends: _target_runner
  effects: [script]
  traits: [local_package]
  flags: [--affected, --only, --parallel, --no-cache, --no-daemon, --no-color, --version, -h --help]
  options:
    {-F --filter: text, --concurrency: text, --output-logs: text, --log-order: text, --log-prefix: text, --ui: text,
     --cache: text, --env-mode: text, --force: optional text, --continue: optional text, --summarize: optional text,
     --dry-run --dry: optional text, --cwd: working_directory, --token: secret, "--": arguments}
  variants:
    - {if_operand: ["*#build", "*#test", "*#lint", "*#typecheck"], effects: [build]}
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  subcommands:
    run:
      extends: _target_runner
      effects: [script]
      flags: [--affected, --only, --parallel, --no-cache, --no-daemon, --no-color]
      options:
        {-F --filter: text, --concurrency: text, --output-logs: text, --log-order: text, --log-prefix: text, --ui: text,
         --cache: text, --env-mode: text, --force: optional text, --continue: optional text, --summarize: optional text,
         --dry-run --dry: optional text, --cwd: working_directory, --token: secret, "--": arguments}
      variants:
        - {if_operand: ["*#build", "*#test", "*#lint", "*#typecheck"], effects: [build]}
    ls: {effects: [read], flags: [--affected], options: {-F --filter: text, --output: text}, operands: [text...]}
    query: {effects: [read], flags: [--affected], options: {-F --filter: text, --output: text}, operands: [text...]}
    info: {effects: [read], flags: [--affected], options: {-F --filter: text, --output: text}, operands: [text...]}
  examples:
    - {command: turbo run build test --filter=web, effects: [build]}
    - {command: turbo deploy, effects: [script]}

nx:
  extends: _script_runner
  effects: [script]
  traits: [local_package]
  flags: [--skip-nx-cache --skipNxCache, --verbose, --all, --nx-bail, --version, --help]
  options:
    {-p --projects: text, --exclude: text, --base: text, --head: text, --output-style: text, -c --configuration: text,
     --parallel: optional text}
  variants:
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  subcommands:
    run:
      extends: _script_runner
      effects: [script]
      flags: [--skip-nx-cache --skipNxCache, --verbose, --all, --nx-bail]
      options:
        {-p --projects: text, --exclude: text, --base: text, --head: text, --output-style: text, -c --configuration: text,
         --parallel: optional text}
    run-many:
      effects: [script]
      flags: [--skip-nx-cache --skipNxCache, --verbose, --all, --nx-bail]
      options:
        {-p --projects: text, --exclude: text, --base: text, --head: text, --output-style: text, -c --configuration: text,
         --parallel: optional text, -t --targets --target: text}
      operands: [text...]
      variants:
        - {if_any: [-t=test, -t=lint, -t=build, -t=typecheck, -t=e2e], effects: [build]}
        - {if_operand: ["*"], unless_operand: [test, lint, build, typecheck, e2e], effects: [script]}
        - {if_operand: ["*deploy*", "*release*", "*publish*"], effects: [script]}
        - {if_any: [-t=*deploy*, -t=*release*, -t=*publish*], effects: [script]}
    affected:
      effects: [script]
      flags: [--skip-nx-cache --skipNxCache, --verbose, --all, --nx-bail]
      options:
        {-p --projects: text, --exclude: text, --base: text, --head: text, --output-style: text, -c --configuration: text,
         --parallel: optional text, -t --targets --target: text}
      operands: [text...]
      variants:
        - {if_any: [-t=test, -t=lint, -t=build, -t=typecheck, -t=e2e], effects: [build]}
        - {if_operand: ["*"], unless_operand: [test, lint, build, typecheck, e2e], effects: [script]}
        - {if_operand: ["*deploy*", "*release*", "*publish*"], effects: [script]}
        - {if_any: [-t=*deploy*, -t=*release*, -t=*publish*], effects: [script]}
    show: {effects: [read], flags: [--json, --affected], operands: [text...]}
    list: {effects: [read], flags: [--json, --affected], operands: [text...]}
    report: {effects: [read], flags: [--json, --affected], operands: [text...]}
    add: {effects: [install], traits: [any_options], operands: [text...]}
    migrate: {effects: [install], traits: [any_options], operands: [text...]}
    release: {effects: [remote_write], traits: [any_options]}
  examples:
    - {command: nx run web:test, effects: [build]}
    - {command: nx affected -t lint test, effects: [build]}
    - {command: nx run-many -t build deploy, effects: [script]}

pre-commit:
  aliases: [pre_commit, prek]
  effects: [read]
  flags: [-V --version]
  subcommands:
    run:
      effects: [build]
      flags: [--verbose -v, --all-files -a, --show-diff-on-failure, --fail-fast]
      options:
        {--files: maybe_file, -c --config: read, --color: text, --remote-branch: text, --local-branch: text,
         --to-ref --origin -o: text, --pre-rebase-upstream: text, --pre-rebase-branch: text, --commit-object-name: text,
         --remote-name: text, --checkout-type: text, --is-squash-merge: text}
      operands: [text]
      variants:
        - {if_any: [--config=/*, --config=..*], add_effects: [script]}
    validate-config: {effects: [read], operands: [read...]}
    validate-manifest: {effects: [read], operands: [read...]}
    sample-config: {effects: [read], operands: [read...]}
    # Hooks run later, at each commit.
    install: {effects: [write, script], traits: [any_options]}
    uninstall: {effects: [write, script], traits: [any_options]}
    init-templatedir: {effects: [write, script], traits: [any_options]}
    autoupdate: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    install-hooks: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    try-repo: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    clean: {effects: [write]}
    gc: {effects: [write]}
  examples:
    - {command: pre-commit run --all-files, effects: [build]}
    - {command: pre-commit install, effects: [write, script]}

lefthook:
  effects: [read]
  subcommands:
    run:
      effects: [script]
      flags: [--all-files, -f --force]
      operands: [text]
      variants:
        - {if_first_operand: [pre-commit, pre-push, lint, test, check], effects: [build]}
    install: {effects: [write, script], traits: [any_options]}
    uninstall: {effects: [write, script], traits: [any_options]}

husky: {effects: [write, script], traits: [local_package, any_options]}
lint-staged: {effects: [build], traits: [local_package], flags: [-q --quiet, -v --verbose]}
