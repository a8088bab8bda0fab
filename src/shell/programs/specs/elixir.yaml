# Elixir and Erlang.

elixir:
  effects: [script]
  flags: [--no-halt, -v --version, -h --help]
  options: {-e --eval: code, -r: maybe_file, -S: wrapped_command}
  operands: [code_file]
  variants:
    - {if_any: [--version, --help], unless: [--eval, -r], unless_operand: ["*"], effects: [read]}

iex, erl, ghci: {effects: [script], traits: [interactive, any_options]}

mix:
  effects: [script]
  flags: [-v --version]
  operands: [text, arguments]
  variants:
    - {if_any: [--version], unless_operand: ["*"], effects: [read]}
  subcommands:
    test:
      effects: [build]
      flags:
        [--cover, --trace, --stale, --failed, --force, --raise, --color, --no-color, --no-start, --no-compile, --no-deps-check,
         --all-warnings, --warnings-as-errors]
      options:
        {--only: text, --include: text, --exclude: text, --seed: text, --max-cases: text, --max-failures: text, --timeout: text,
         --slowest: text, --partitions: text, --repeat-until-failure: text}
      operands: [maybe_file...]
    compile:
      effects: [build]
      flags: [--force, --all-warnings, --warnings-as-errors, --no-deps-check, --no-optional-deps]
      operands: [text...]
    deps.compile:
      effects: [build]
      flags: [--force, --all-warnings, --warnings-as-errors, --no-deps-check, --no-optional-deps]
      operands: [text...]
    format:
      effects: [write]
      flags: [--check-formatted, --dry-run, --force, --migrate]
      operands: [edit...]
      variants:
        - {if_any: [--check-formatted, --dry-run], effects: [build], operands: [read...]}
    credo: {effects: [build], flags: [--strict, --all], options: {--format: text}, operands: [maybe_file...]}
    dialyzer: {effects: [build], flags: [--strict, --all], options: {--format: text}, operands: [maybe_file...]}
    xref: {effects: [build], flags: [--strict, --all], options: {--format: text}, operands: [maybe_file...]}
    docs: {effects: [build], flags: [--strict, --all], options: {--format: text}, operands: [maybe_file...]}
    clean: {effects: [build], flags: [--strict, --all], options: {--format: text}, operands: [maybe_file...]}
    deps: {effects: [build], flags: [--strict, --all], options: {--format: text}, operands: [maybe_file...]}
    deps.tree: {effects: [build], flags: [--strict, --all], options: {--format: text}, operands: [maybe_file...]}
    app.tree: {effects: [build], flags: [--strict, --all], options: {--format: text}, operands: [maybe_file...]}
    help: {effects: [build], flags: [--strict, --all], options: {--format: text}, operands: [maybe_file...]}
    test.coverage: {effects: [build], flags: [--strict, --all], options: {--format: text}, operands: [maybe_file...]}
    phx.routes: {effects: [build], flags: [--strict, --all], options: {--format: text}, operands: [maybe_file...]}
    deps.get: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    deps.update: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    archive.install: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    escript.install: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    local.hex: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    local.rebar: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    new: {effects: [write], flags: [--all, --unused, --sup], operands: [maybe_file...]}
    deps.unlock: {effects: [write], flags: [--all, --unused, --sup], operands: [maybe_file...]}
    deps.clean: {effects: [write], flags: [--all, --unused, --sup], operands: [maybe_file...]}
    run: {effects: [script], flags: [--no-start, --no-halt], options: {-e --eval: code}, operands: [code_file]}
    eval: {effects: [script], operands: [inline_code]}
    cmd: {effects: [script], operands: [joined_script]}
    ecto.drop: {effects: [script, destructive], traits: [any_options]}
    ecto.reset: {effects: [script, destructive], traits: [any_options]}
    ecto.rollback: {effects: [script, destructive], traits: [any_options]}
    hex.publish: {effects: [remote_write], traits: [any_options]}
    hex.retire: {effects: [remote_write], traits: [any_options]}
    hex.owner: {effects: [remote_write], traits: [any_options]}
  examples:
    - {command: mix test --stale, effects: [build]}
    - {command: mix deps.get, effects: [install]}
    - {command: mix ecto.drop, effects: [script, destructive]}

rebar3:
  extends: _script_runner
  effects: [script]
  variants:
    - {if_first_operand: [eunit, ct, dialyzer, xref], effects: [build]}
