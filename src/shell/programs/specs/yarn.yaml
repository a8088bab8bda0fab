# Yarn 1 and its successors. It has no `global_options`, for the reason given in pnpm.yaml.

_yarn_command:
  flags:
    [-s --silent, --verbose, --json, --offline, --non-interactive, --no-progress, --frozen-lockfile, --immutable,
     --pure-lockfile, --prefer-offline, --ignore-scripts, --ignore-engines, --check-files, --force, --production --prod,
     -D --dev, -P --peer, -O --optional, -E --exact, -W --ignore-workspace-root-check, --latest]
  options:
    {--cwd: maybe_file, --registry: host, --proxy: host, --https-proxy: host, --depth: text, --pattern: text, --level: text,
     --groups: text, --tag: text, --access: text, --network-timeout: text, --otp: secret}
  operands: [url_or_maybe_file...]

yarn:
  aliases: [yarnpkg]
  extends: _script_runner
  effects: [script]
  flags:
    [-s --silent, --verbose, --json, --offline, --non-interactive, --no-progress, --frozen-lockfile, --immutable, -v --version,
     -h --help]
  options: {--cwd: maybe_file, --registry: host, --proxy: host, --https-proxy: host}
  variants:
    - {unless_operand: ["*"], effects: [install]}
    - if_first_operand:
        [tsc, tsgo, vue-tsc, eslint, prettier, biome, oxlint, stylelint, jest, vitest, mocha, playwright, vite, next, turbo, nx,
         tsx, ts-node, tsup, esbuild, markdownlint, markdownlint-cli2, knip]
      effects: [read]
      operands: [wrapped_command]
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  subcommands:
    run:
      extends: _script_runner
      effects: [script]
      flags: [-s --silent, --verbose, --json, --offline, --non-interactive, --no-progress, -T --top-level]
      options: {--cwd: maybe_file, --registry: host, --proxy: host, --https-proxy: host}
      variants:
        - if_first_operand:
            [tsc, tsgo, vue-tsc, eslint, prettier, biome, oxlint, stylelint, jest, vitest, mocha, playwright, vite, next, turbo,
             nx, tsx, ts-node, tsup, esbuild, markdownlint, markdownlint-cli2, knip]
          effects: [read]
          operands: [wrapped_command]
    exec:
      effects: [read]
      flags: [-s --silent, --verbose, --json, --offline, --non-interactive, --no-progress]
      options: {--cwd: maybe_file, --registry: host, --proxy: host, --https-proxy: host}
      operands: [wrapped_command]
      variants:
        - {if_first_operand: ["* *"], operands: [joined_script]}
    dlx: {effects: [install], flags: [-q --quiet], options: {-p --package: url_or_maybe_file}, operands: [wrapped_command]}
    node: {same_as: node}
    create: {effects: [install, script], operands: [url_or_maybe_file, arguments]}
    install: {extends: _yarn_command, effects: [install]}
    add: {extends: _yarn_command, effects: [install]}
    upgrade: {aliases: [up], extends: _yarn_command, effects: [install]}
    upgrade-interactive: {extends: _yarn_command, effects: [install]}
    dedupe: {extends: _yarn_command, effects: [install]}
    rebuild: {extends: _yarn_command, effects: [install]}
    link: {extends: _yarn_command, effects: [install]}
    global: {extends: _yarn_command, effects: [install]}
    set: {extends: _yarn_command, effects: [install]}
    plugin: {extends: _yarn_command, effects: [install]}
    remove: {extends: _yarn_command, effects: [write]}
    unlink: {extends: _yarn_command, effects: [write]}
    init: {extends: _yarn_command, effects: [write]}
    list: {extends: _yarn_command, effects: [read]}
    why: {extends: _yarn_command, effects: [read]}
    bin: {extends: _yarn_command, effects: [read]}
    licenses: {extends: _yarn_command, effects: [read]}
    versions: {extends: _yarn_command, effects: [read]}
    info: {extends: _yarn_command, effects: [remote_read]}
    outdated: {extends: _yarn_command, effects: [remote_read]}
    audit: {extends: _yarn_command, effects: [remote_read]}
    pack: {extends: _yarn_command, effects: [build]}
    publish: {extends: _yarn_command, effects: [remote_write]}
    tag: {extends: _yarn_command, effects: [remote_write]}
    owner: {extends: _yarn_command, effects: [remote_write]}
    team: {extends: _yarn_command, effects: [remote_write]}
    login: {extends: _yarn_command, effects: [remote_write]}
    npm:
      extends: _yarn_command
      effects: [remote_write]
      variants:
        - {if_first_operand: [info, audit, whoami], effects: [remote_read]}
    cache:
      effects: [read]
      subcommands:
        dir: {effects: [read]}
        list: {effects: [read]}
        clean: {effects: [write], operands: [text...]}
    config:
      effects: [system]
      traits: [any_options]
      operands: [text...]
      variants:
        # Yarn 1 lists the registry's tokens too.
        - {if_first_operand: [get, list], effects: [read]}
        - {if_operand: [list, "*auth*", "*Auth*"], add_effects: [credential]}
    workspace:
      operands: [text, subcommand]
      subcommands:
        exec: {same_as: yarn exec}
        run: {same_as: yarn run}
        add: {same_as: yarn add}
        test, lint, build, check, typecheck, format: {effects: [build], traits: [any_options], operands: [arguments]}
        "*": {effects: [script], traits: [any_options], operands: [arguments]}
    workspaces:
      effects: [read]
      subcommands:
        list: {effects: [read], flags: [--json, -v --verbose]}
        info: {effects: [read], flags: [--json, -v --verbose]}
        run: {same_as: yarn run}
        focus: {effects: [install], traits: [any_options], operands: [text...]}
        foreach:
          flags:
            [-A --all, -R --recursive, -W --worktree, -p --parallel, -i --interlaced, -t --topological, --topological-dev,
             -v --verbose, --no-private]
          options: {-j --jobs: text, --from: text, --include: text, --exclude: text, --since: optional text}
          subcommands:
            exec: {same_as: yarn exec}
            run: {same_as: yarn run}
  examples:
    - {command: yarn, effects: [install]}
    - {command: yarn lint --fix, effects: [build]}
    - {command: yarn add test, effects: [install]}
    - {command: yarn workspace web run build, effects: [build]}
    - {command: yarn workspace test deploy, effects: [script]}
    - {command: yarn npm publish, effects: [remote_write]}
