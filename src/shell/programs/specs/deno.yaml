# Deno.

deno:
  effects: [script]
  flags: [-q --quiet, -A --allow-all, -V -v --version, -h --help]
  operands: [code_file]
  variants:
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  subcommands:
    run:
      effects: [script]
      traits: [any_options]
      options: {-c --config: read, --env-file: optional read}
      operands: [code_file]
      variants:
        - if_first_operand: [http://*, https://*, npm:*, jsr:*]
          add_effects: [install]
          operands: [url_or_maybe_file, arguments]
    serve:
      effects: [script]
      traits: [any_options]
      options: {-c --config: read, --env-file: optional read}
      operands: [code_file]
      variants:
        - if_first_operand: [http://*, https://*, npm:*, jsr:*]
          add_effects: [install]
          operands: [url_or_maybe_file, arguments]
    eval: {effects: [script], traits: [any_options], operands: [inline_code]}
    repl: {effects: [script], traits: [interactive, any_options]}
    task:
      extends: _script_runner
      effects: [script]
      flags: [-q --quiet, -r --recursive]
      options: {--cwd: working_directory, -c --config: read, -f --filter: text}
      variants:
        - {unless_operand: ["*"], effects: [read]}
    test:
      effects: [build]
      flags:
        [--unstable-*, --hide-stacktraces, --no-config, --parallel, -q --quiet, --unstable, --clean, --coverage-raw-data-only,
         --doc, --no-run, --permit-no-files, --sanitize-ops, --sanitize-resources, --trace-leaks, --no-clear-screen,
         --cached-only, --no-lock, --no-npm, --no-remote, -A --allow-all, --no-prompt]
      options:
        {"--": arguments, --allow-scripts: optional text, --cert: read, --conditions: text, -c --config: read,
         --env-file: optional read, --ext: text, --ignore: text, --location: text, --minimum-dependency-age: text, --seed: text,
         --v8-flags: optional text, --coverage: optional output_directory, --fail-fast: optional text, --filter: message,
         --junit-path: write, --reporter: text, --shuffle: optional text, --check: optional text, --no-check: optional text,
         --watch: optional text, --frozen: optional text, --import-map: read, --node-modules-dir: optional text,
         -r --reload: optional text, --vendor: optional text, -P --permission-set: optional text,
         -R --allow-read: optional text, -W --allow-write: optional text, -I --allow-import: optional text,
         -N --allow-net: optional text, -E --allow-env: optional text, -S --allow-sys: optional text,
         --allow-run: optional text, --allow-ffi: optional text}
      operands: [url_or_maybe_file...]
      variants:
        - {if_operand: [http://*, https://*, npm:*, jsr:*], add_effects: [install]}
    bench:
      effects: [build]
      flags:
        [--unstable-*, --json, --no-config, --no-run, --permit-no-files, -q --quiet, --unstable, --no-clear-screen, --watch,
         --cached-only, --no-lock, --no-npm, --no-remote, -A --allow-all, --no-prompt]
      options:
        {"--": arguments, --allow-scripts: optional text, --cert: read, --conditions: text, -c --config: read,
         --env-file: optional read, --ext: text, --filter: message, --ignore: text, --location: text,
         --minimum-dependency-age: text, --seed: text, --v8-flags: optional text, --check: optional text,
         --no-check: optional text, --frozen: optional text, --import-map: read, --node-modules-dir: optional text,
         -r --reload: optional text, --vendor: optional text, -P --permission-set: optional text,
         -R --allow-read: optional text, -W --allow-write: optional text, -I --allow-import: optional text,
         -N --allow-net: optional text, -E --allow-env: optional text, -S --allow-sys: optional text,
         --allow-run: optional text, --allow-ffi: optional text}
      operands: [url_or_maybe_file...]
      variants:
        - {if_operand: [http://*, https://*, npm:*, jsr:*], add_effects: [install]}
    check:
      effects: [build]
      flags:
        [--all, --check-js, --doc, --doc-only, --no-code-cache, --no-config, -q --quiet, --unstable, --no-clear-screen, --watch,
         --no-lock, --no-npm, --no-remote]
      options:
        {-I --allow-import: optional text, --cert: read, --conditions: text, -c --config: read, --minimum-dependency-age: text,
         --v8-flags: optional text, --frozen: optional text, --import-map: read, --node-modules-dir: optional text,
         -r --reload: optional text, --vendor: optional text}
      operands: [url_or_file...]
    lint:
      effects: [build]
      flags:
        [--no-config, --permit-no-files, -q --quiet, --unstable, --compact, --fix, --json, --rules, --no-clear-screen, --watch]
      options:
        {-I --allow-import: optional text, -c --config: read, --ext: text, --ignore: text, --rules-exclude: text,
         --rules-include: text, --rules-tags: text}
      operands: [url_or_file...]
      variants:
        - {if_any: [--fix], add_effects: [write], operands: [edit...]}
    fmt:
      effects: [write]
      flags:
        [--no-config, --permit-no-files, -q --quiet, --check, --fail-fast, --unstable-component, --unstable-sql,
         --no-clear-screen, --watch]
      options:
        {-c --config: read, --ext: text, --ignore: text, --indent-width: text, --line-width: text,
         --no-semicolons: optional text, --prose-wrap: text, --single-quote: optional text, --use-tabs: optional text}
      operands: [edit...]
      variants:
        - {if_any: [--check], effects: [build], operands: [read...]}
    info: {effects: [read], flags: [--json, --private], operands: [url_or_file, text]}
    doc: {effects: [read], flags: [--json, --private], operands: [url_or_file, text]}
    why: {effects: [read], flags: [--json, --private], operands: [url_or_file, text]}
    compile:
      effects: [build]
      flags:
        [--no-code-cache, --no-config, -q --quiet, --unstable, --no-terminal, --self-extracting, --cached-only, --no-lock,
         --no-npm, --no-remote, -A --allow-all, --no-prompt]
      options:
        {--allow-scripts: optional text, --cert: read, --conditions: text, -c --config: read, --env-file: optional read,
         --ext: text, --location: text, --minimum-dependency-age: text, --seed: text, --v8-flags: optional text,
         --exclude: text, --icon: text, --include: text, -o --output: write, --check: optional text, --no-check: optional text,
         --frozen: optional text, --import-map: read, --node-modules-dir: optional text, -r --reload: optional text,
         --vendor: optional text, -P --permission-set: optional text, -R --allow-read: optional text,
         -W --allow-write: optional text, -I --allow-import: optional text, -N --allow-net: optional text,
         -E --allow-env: optional text, -S --allow-sys: optional text, --allow-run: optional text, --allow-ffi: optional text}
      operands: [url_or_file, arguments]
    coverage:
      effects: [build]
      flags: [--detailed, --html, --lcov, -q --quiet]
      options: {--exclude: text, --ignore: text, --include: text, --output: write}
      operands: [read...]
    add: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    install: {aliases: [i], effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    ci: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    cache: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    upgrade: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    update: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    x: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    outdated:
      effects: [remote_read]
      flags: [-r --recursive, --compatible, --latest, -u --update]
      operands: [text...]
      variants:
        - {if_any: [--update], effects: [install]}
    remove: {effects: [write], operands: [text...]}
    uninstall: {effects: [write], operands: [text...]}
    clean: {effects: [write], operands: [text...]}
    publish: {effects: [remote_write], traits: [any_options], options: {--token: secret}}
    deploy: {effects: [remote_write], traits: [any_options], options: {--token: secret}}
  examples:
    - {command: deno test -A, effects: [build]}
    - {command: deno task lint, effects: [build]}
    - {command: deno run -A main.ts, effects: [script]}
    - {command: deno fmt --check, effects: [build]}
