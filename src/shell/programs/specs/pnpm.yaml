# pnpm. It has no `global_options`, since its variants, which name a script or a tool, must not apply to a subcommand's operands.

_pnpm_command:
  flags:
    [-r --recursive, -w --workspace-root, -s --silent, -g --global, --parallel, --stream, --sequential, --aggregate-output,
     --if-present, --no-bail, --color, --no-color, --fail-if-no-match, --json, --long, --parseable, -P --prod,
     -D --dev --save-dev, -E --save-exact, -O --save-optional, --save-peer, --workspace, --no-optional, --frozen-lockfile,
     --no-frozen-lockfile, --lockfile-only, --ignore-scripts, --offline, --prefer-offline, -f --force, -L --latest, --dry-run,
     --no-git-checks]
  options:
    {-C --dir --prefix: maybe_file, -F --filter: text, --filter-prod: text, --loglevel: text, --reporter: text,
     --workspace-concurrency: text, --registry: host, --depth: text, --tag: text, --access: text, --audit-level: text,
     --format: text, --otp: secret}
  operands: [url_or_maybe_file...]

pnpm:
  extends: _script_runner
  effects: [script]
  flags:
    [-r --recursive, -w --workspace-root, -s --silent, -g --global, --parallel, --stream, --sequential, --aggregate-output,
     --if-present, --no-bail, --color, --no-color, --fail-if-no-match, -v --version, -h --help]
  options:
    {-C --dir --prefix: maybe_file, -F --filter: text, --filter-prod: text, --loglevel: text, --reporter: text,
     --workspace-concurrency: text, --registry: host}
  variants:
    - if_first_operand:
        [tsc, tsgo, vue-tsc, eslint, prettier, biome, oxlint, stylelint, jest, vitest, mocha, playwright, vite, next, turbo, nx,
         tsx, ts-node, tsup, esbuild, markdownlint, markdownlint-cli2, knip]
      effects: [read]
      operands: [wrapped_command]
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  subcommands:
    run:
      aliases: [run-script]
      extends: _script_runner
      effects: [script]
      flags:
        [-r --recursive, -w --workspace-root, -s --silent, -g --global, --parallel, --stream, --sequential, --aggregate-output,
         --if-present, --no-bail, --color, --no-color, --fail-if-no-match]
      options:
        {-C --dir --prefix: maybe_file, -F --filter: text, --filter-prod: text, --loglevel: text, --reporter: text,
         --workspace-concurrency: text, --registry: host}
      variants:
        - {unless_operand: ["*"], effects: [read]}
    test: {aliases: [t, tst], extends: _pnpm_command, effects: [build], traits: [any_options], operands: [arguments]}
    exec:
      effects: [read]
      flags:
        [-r --recursive, -w --workspace-root, -s --silent, -g --global, --parallel, --stream, --sequential, --aggregate-output,
         --if-present, --no-bail, --color, --no-color, --fail-if-no-match, -c --shell-mode]
      options:
        {-C --dir --prefix: maybe_file, -F --filter: text, --filter-prod: text, --loglevel: text, --reporter: text,
         --workspace-concurrency: text, --registry: host}
      operands: [wrapped_command]
      variants:
        - {if_any: [--shell-mode], operands: [joined_script]}
    dlx:
      effects: [install]
      flags: [-s --silent, -c --shell-mode]
      options: {-p --package: url_or_maybe_file, --registry: host, --allow-build: text}
      operands: [wrapped_command]
      variants:
        - {if_any: [--shell-mode], operands: [joined_script]}
    create: {effects: [install, script], operands: [url_or_maybe_file, arguments]}
    install: {aliases: [i], extends: _pnpm_command, effects: [install]}
    add: {extends: _pnpm_command, effects: [install]}
    update: {aliases: [up, upgrade], extends: _pnpm_command, effects: [install]}
    dedupe: {extends: _pnpm_command, effects: [install]}
    fetch: {extends: _pnpm_command, effects: [install]}
    import: {extends: _pnpm_command, effects: [install]}
    rebuild: {aliases: [rb], extends: _pnpm_command, effects: [install]}
    link: {aliases: [ln], extends: _pnpm_command, effects: [install]}
    unlink: {extends: _pnpm_command, effects: [install]}
    install-test: {aliases: [it], extends: _pnpm_command, effects: [install]}
    self-update: {extends: _pnpm_command, effects: [install]}
    env: {extends: _pnpm_command, effects: [install]}
    patch-commit: {extends: _pnpm_command, effects: [install]}
    patch-remove: {extends: _pnpm_command, effects: [install]}
    deploy: {extends: _pnpm_command, effects: [install]}
    remove:
      aliases: [rm, uninstall, un]
      extends: _pnpm_command
      effects: [write]
      variants:
        - {if_any: [--global], add_effects: [system]}
    prune: {extends: _pnpm_command, effects: [write]}
    init: {extends: _pnpm_command, effects: [write]}
    list: {aliases: [ls, ll], extends: _pnpm_command, effects: [read]}
    why: {extends: _pnpm_command, effects: [read]}
    licenses: {extends: _pnpm_command, effects: [read]}
    root: {extends: _pnpm_command, effects: [read]}
    bin: {extends: _pnpm_command, effects: [read]}
    ignored-builds: {extends: _pnpm_command, effects: [read]}
    doctor: {extends: _pnpm_command, effects: [read]}
    outdated: {extends: _pnpm_command, effects: [remote_read]}
    view: {aliases: [info], extends: _pnpm_command, effects: [remote_read]}
    search: {extends: _pnpm_command, effects: [remote_read]}
    whoami: {extends: _pnpm_command, effects: [remote_read]}
    audit: {extends: _pnpm_command, effects: [remote_read]}
    pack: {extends: _pnpm_command, effects: [build], options: {--pack-destination: output_directory}}
    publish: {extends: _pnpm_command, effects: [remote_write]}
    deprecate: {extends: _pnpm_command, effects: [remote_write]}
    dist-tag: {extends: _pnpm_command, effects: [remote_write]}
    owner: {extends: _pnpm_command, effects: [remote_write]}
    login: {extends: _pnpm_command, effects: [remote_write]}
    unpublish: {extends: _pnpm_command, effects: [remote_write, destructive]}
    store:
      effects: [read]
      subcommands:
        path: {effects: [read]}
        status: {effects: [read]}
        prune: {effects: [write]}
    config:
      aliases: [c]
      effects: [system]
      flags: [-g --global, --json]
      operands: [text...]
      variants:
        - {if_first_operand: [get, list], effects: [read]}
        - {if_operand: ["*auth*", "*password*"], add_effects: [credential]}
  examples:
    - {command: pnpm -w add lodash, effects: [install], matches: [bash:pnpm add *]}
    - {command: pnpm add test, effects: [install]}
    - {command: pnpm --filter web test:unit --run, effects: [build]}
    - {command: pnpm exec tsc --noEmit, effects: [build]}
    - {command: pnpm eslint src, effects: [build]}
    - {command: pnpm run release, effects: [script]}
    - {command: pnpm publish, effects: [remote_write]}

pnpx: {same_as: pnpm dlx}
