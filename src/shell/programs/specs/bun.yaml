# Bun. It has no `global_options`, for the reason given in pnpm.yaml.

_bun_command:
  flags:
    [-g --global, -d -D --dev, -E --exact, -p --production, -f --force, -r --recursive, --optional, --peer, --frozen-lockfile,
     --lockfile-only, --no-save, --ignore-scripts, --dry-run, --silent, --verbose, --latest, --json, --all]
  options:
    {--cwd: working_directory, --registry: host, -F --filter: text, --tag: text, --access: text, --audit-level: text,
     --otp: secret}
  operands: [url_or_maybe_file...]

bun:
  extends: _script_runner
  effects: [script]
  flags:
    [--silent, -b --bun, --workspaces, --if-present, --no-install, --watch, --hot, --smol, --no-env-file, --parallel,
     --sequential, -v --version, --revision, -h --help]
  options:
    {-F --filter: text, --elide-lines: text, --port: text, --conditions: text, --cwd: working_directory, --env-file: read,
     -c --config: read, -r --preload --require --import: maybe_file, -e --eval: inline_code, -p --print: inline_code}
  variants:
    - if_first_operand:
        [tsc, tsgo, vue-tsc, eslint, prettier, biome, oxlint, stylelint, jest, vitest, mocha, playwright, vite, next, turbo, nx,
         tsx, ts-node, tsup, esbuild, markdownlint, markdownlint-cli2, knip]
      effects: [read]
      operands: [wrapped_command]
    - if_first_operand: ["*.ts", "*.tsx", "*.js", "*.jsx", "*.mjs", "*.cjs", "*.mts", "*.cts", "*.sh", "*.html", "*/*", ., "-"]
      effects: [script]
      operands: [code_file]
    - {if_any: [--eval, --print, --preload, --parallel, --sequential], effects: [script]}
    - {if_any: [--version, --revision, --help], unless_operand: ["*"], effects: [read]}
  subcommands:
    run:
      extends: _script_runner
      effects: [script]
      flags:
        [--silent, -b --bun, --workspaces, --if-present, --no-install, --watch, --hot, --smol, --no-env-file, --parallel,
         --sequential]
      options:
        {-F --filter: text, --elide-lines: text, --port: text, --conditions: text, --cwd: working_directory, --env-file: read,
         -c --config: read, -r --preload --require --import: maybe_file, -e --eval: inline_code, -p --print: inline_code}
      variants:
        - if_first_operand:
            [tsc, tsgo, vue-tsc, eslint, prettier, biome, oxlint, stylelint, jest, vitest, mocha, playwright, vite, next, turbo,
             nx, tsx, ts-node, tsup, esbuild, markdownlint, markdownlint-cli2, knip]
          effects: [read]
          operands: [wrapped_command]
        - if_first_operand:
            ["*.ts", "*.tsx", "*.js", "*.jsx", "*.mjs", "*.cjs", "*.mts", "*.cts", "*.sh", "*.html", "*/*", ., "-"]
          effects: [script]
          operands: [code_file]
        # With --parallel or --sequential every operand is a script.
        - {if_any: [--eval, --print, --preload, --parallel, --sequential], effects: [script]}
    test:
      effects: [build]
      flags:
        [--watch, --silent, -u --update-snapshots, --todo, --only, --pass-with-no-tests, --concurrent, --randomize, --coverage,
         --dots, --only-failures]
      options:
        {-t --test-name-pattern: message, --bail: optional text, --coverage-dir: output_directory, --reporter-outfile: write,
         --reporter: text, --coverage-reporter: text, --path-ignore-patterns: text, --preload: maybe_file, --env-file: read,
         --cwd: working_directory, --timeout: text, --rerun-each: text, --retry: text, --seed: text, --max-concurrency: text}
      operands: [maybe_file...]
    build:
      effects: [build]
      flags:
        [--production, --compile, --compile-autoload-dotenv, --no-compile-autoload-dotenv, --compile-autoload-bunfig,
         --no-compile-autoload-bunfig, --compile-autoload-tsconfig, --no-compile-autoload-tsconfig,
         --compile-autoload-package-json, --no-compile-autoload-package-json, --bytecode, --watch, --no-clear-screen,
         --splitting, --reject-unresolved, --react-fast-refresh, --no-bundle, --emit-dce-annotations, --minify, --minify-syntax,
         --minify-whitespace, --minify-identifiers, --keep-names, --css-chunking, --app, --server-components,
         --windows-hide-console, --debug-dump-server-files, --debug-no-minify]
      options:
        {--outdir: output_directory, --outfile: write, --target: text, --sourcemap: optional text, --root: maybe_file,
         --banner: text, --footer: text, --format: text, -e --external: text, --allow-unresolved: text, --packages: text,
         --entry-naming: text, --chunk-naming: text, --asset-naming: text, --conditions: text, --windows-icon: text,
         --windows-title: text, --windows-publisher: text, --windows-version: text, --windows-description: text,
         --windows-copyright: text}
      operands: [read...]
    x: {same_as: bunx}
    exec: {effects: [read], operands: [script]}
    repl: {effects: [script], traits: [interactive]}
    create: {aliases: [c], effects: [install, script], operands: [url_or_maybe_file, arguments]}
    install: {aliases: [i], extends: _bun_command, effects: [install]}
    add: {aliases: [a], extends: _bun_command, effects: [install]}
    update: {extends: _bun_command, effects: [install]}
    link: {extends: _bun_command, effects: [install]}
    patch: {extends: _bun_command, effects: [install]}
    upgrade: {extends: _bun_command, effects: [install]}
    init: {extends: _bun_command, effects: [install]}
    ci: {extends: _bun_command, effects: [install]}
    remove:
      aliases: [rm]
      extends: _bun_command
      effects: [write]
      variants:
        - {if_any: [--global], add_effects: [system]}
    unlink:
      extends: _bun_command
      effects: [write]
      variants:
        - {if_any: [--global], add_effects: [system]}
    audit: {extends: _bun_command, effects: [remote_read]}
    outdated: {extends: _bun_command, effects: [remote_read]}
    info: {extends: _bun_command, effects: [remote_read]}
    why: {extends: _bun_command, effects: [read]}
    publish: {extends: _bun_command, effects: [remote_write]}
    pm:
      effects: [read]
      subcommands:
        ls:
          extends: _bun_command
          effects: [read]
          variants:
            - {if_first_operand: [rm], effects: [write]}
        bin:
          extends: _bun_command
          effects: [read]
          variants:
            - {if_first_operand: [rm], effects: [write]}
        hash:
          extends: _bun_command
          effects: [read]
          variants:
            - {if_first_operand: [rm], effects: [write]}
        untrusted:
          extends: _bun_command
          effects: [read]
          variants:
            - {if_first_operand: [rm], effects: [write]}
        default-trusted:
          extends: _bun_command
          effects: [read]
          variants:
            - {if_first_operand: [rm], effects: [write]}
        why:
          extends: _bun_command
          effects: [read]
          variants:
            - {if_first_operand: [rm], effects: [write]}
        cache:
          extends: _bun_command
          effects: [read]
          variants:
            - {if_first_operand: [rm], effects: [write]}
        view: {extends: _bun_command, effects: [remote_read]}
        whoami: {extends: _bun_command, effects: [remote_read]}
        pack:
          effects: [build]
          flags: [--dry-run, --quiet, --ignore-scripts]
          options: {--destination: output_directory, --filename: write}
        trust: {extends: _bun_command, effects: [install, script]}
  examples:
    - {command: bun test src/a.test.ts -t parser, effects: [build]}
    - {command: bun run lint, effects: [build]}
    - {command: bun --filter core typecheck, effects: [build]}
    - {command: bun build-all.ts, effects: [script]}
    - {command: bun install --frozen-lockfile, effects: [install]}

bunx:
  effects: [read]
  traits: [downloads_program]
  flags: [-b --bun, --no-install, --silent, --verbose]
  options: {-p --package: url_or_maybe_file, --registry: host}
  operands: [wrapped_command]
  variants:
    - {if_any: [--no-install], remove_traits: [downloads_program]}
    - {if_any: [--package, --registry], add_effects: [install]}
  examples:
    - {command: bunx biome check ., effects: [build]}
