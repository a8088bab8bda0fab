# Version managers, and programs that run a command in an environment.

mise:
  extends: _script_runner
  effects: [script]
  flags: [-q --quiet, -v --verbose, -y --yes, --raw, --silent, --locked, -V --version, -h --help]
  options: {-C --cd: working_directory, -E --env: text, -j --jobs: text}
  variants:
    - {if_operand: [":::"], effects: [script]}
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  subcommands:
    run:
      aliases: [r]
      extends: _script_runner
      effects: [script]
      flags:
        [-q --quiet, -v --verbose, -y --yes, --raw, --silent, --locked, -c --continue-on-error, -f --force, -n --dry-run,
         --no-cache, --no-timings, --skip-deps]
      options: {-C --cd: working_directory, -E --env: text, -j --jobs: text, -o --output: text, --timeout: text}
      variants:
        # `:::` starts another task.
        - {if_operand: [":::"], effects: [script]}
    exec:
      aliases: [x]
      effects: [read]
      flags: [-q --quiet, -v --verbose, -y --yes, --raw, --silent, --locked]
      options: {-C --cd: working_directory, -E --env: text, -j --jobs: text, "--": wrapped_command, -c --command: script}
      operands: [text...]
      variants:
        # A tool with a backend, such as npm:NAME, is downloaded.
        - if_first_operand:
            [npm:*, cargo:*, pipx:*, go:*, gem:*, ubi:*, aqua:*, github:*, gitlab:*, asdf:*, vfox:*, http:*, conda:*, dotnet:*,
             spm:*]
          add_effects: [install]
    ls:
      aliases: [list]
      effects: [read]
      flags: [-J --json, -c --current, -g --global, -i --installed, -m --missing]
      operands: [text...]
    current: {effects: [read], flags: [--current], operands: [text...]}
    which: {effects: [read], operands: [text...]}
    where: {effects: [read], operands: [text...]}
    bin-paths: {effects: [read], operands: [text...]}
    doctor: {aliases: [dr], effects: [read], flags: [-J --json], operands: [text...]}
    version: {aliases: [v], effects: [read], flags: [-J --json], operands: [text...]}
    registry: {effects: [read], flags: [-J --json], operands: [text...]}
    tool: {effects: [read], flags: [-J --json, --installed], operands: [text...]}
    search: {effects: [read], flags: [-i, -m], operands: [text...]}
    ls-remote: {effects: [remote_read], flags: [-J --json], operands: [text...]}
    latest: {effects: [remote_read], operands: [text...]}
    outdated: {effects: [remote_read], flags: [-J --json], operands: [text...]}
    tasks:
      aliases: [t]
      effects: [read]
      flags: [-J --json, -x --extended, --hidden, --all, --no-header]
      subcommands:
        ls: {effects: [read], flags: [-J --json, -x --extended, --hidden, --all, --no-header], operands: [text...]}
        info: {effects: [read], flags: [-J --json, -x --extended, --hidden, --all, --no-header], operands: [text...]}
        deps: {effects: [read], flags: [-J --json, -x --extended, --hidden, --all, --no-header], operands: [text...]}
        validate: {effects: [read], flags: [--json, -x --extended, --hidden, --all, --no-header], operands: [text...]}
        run: {aliases: [r], same_as: mise run}
    config:
      aliases: [cfg]
      effects: [read]
      subcommands:
        ls: {aliases: [list], effects: [read], flags: [-J --json]}
    install: {aliases: [i], effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    use: {aliases: [u], effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    upgrade: {aliases: [up], effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    self-update: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    plugins: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    prepare: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    test-tool: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    uninstall: {effects: [system], traits: [any_options], operands: [text...]}
    unuse: {effects: [system], traits: [any_options], operands: [text...]}
    prune: {effects: [system], traits: [any_options], operands: [text...]}
    implode: {effects: [system], traits: [any_options], operands: [text...]}
    settings: {effects: [system], traits: [any_options], operands: [text...]}
    reshim: {effects: [system], traits: [any_options], operands: [text...]}
    trust: {effects: [system, script], traits: [any_options]}
    env: {aliases: [e], effects: [credential], traits: [any_options], operands: [text...]}
    set: {effects: [credential], traits: [any_options], operands: [text...]}
    fmt: {effects: [write], flags: [-a --all, -c --check]}
    lock: {effects: [write]}
  examples:
    - {command: mise run test:ci, effects: [build]}
    - {command: mise run test -- -run TestA, effects: [build]}
    - {command: "mise run lint ::: deploy", effects: [script]}
    - {command: mise exec node@26 -- npm test, effects: [build]}
    - {command: mise install, effects: [install]}

asdf, rbenv, pyenv, nodenv, goenv, jenv, fnm, nvm, volta, sdk:
  effects: [read]
  flags: [-v --version, -h --help]
  subcommands:
    exec:
      effects: [read]
      options: {--using: text, --node: text, --npm: text, --yarn: text, --pnpm: text, --env: text}
      operands: [wrapped_command]
    run:
      effects: [read]
      options: {--using: text, --node: text, --npm: text, --yarn: text, --pnpm: text, --env: text}
      operands: [wrapped_command]
    list: {aliases: [ls], effects: [read], flags: [--bare], operands: [text...]}
    current: {effects: [read], flags: [--bare], operands: [text...]}
    version: {effects: [read], flags: [--bare], operands: [text...]}
    versions: {effects: [read], flags: [--bare], operands: [text...]}
    version-name: {effects: [read], flags: [--bare], operands: [text...]}
    which: {effects: [read], flags: [--bare], operands: [text...]}
    where: {effects: [read], flags: [--bare], operands: [text...]}
    whence: {effects: [read], flags: [--bare], operands: [text...]}
    prefix: {effects: [read], flags: [--bare], operands: [text...]}
    root: {effects: [read], flags: [--bare], operands: [text...]}
    shims: {effects: [read], flags: [--bare], operands: [text...]}
    ls-remote: {aliases: [list-remote], effects: [remote_read], flags: [--lts], operands: [text...]}
    latest: {effects: [remote_read], flags: [--lts], operands: [text...]}
    install: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    plugin: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    update: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    local: {effects: [write], flags: [--silent, --lts], operands: [text...]}
    use: {effects: [write], flags: [--silent, --lts], operands: [text...]}
    shell: {effects: [write], flags: [--silent, --lts], operands: [text...]}
    pin: {effects: [write], flags: [--silent, --lts], operands: [text...]}
    rehash: {effects: [write], flags: [--silent, --lts], operands: [text...]}
    reshim: {effects: [write], flags: [--silent, --lts], operands: [text...]}
    global: {effects: [system], traits: [any_options], operands: [text...]}
    default: {effects: [system], traits: [any_options], operands: [text...]}
    alias: {effects: [system], traits: [any_options], operands: [text...]}
    set: {effects: [system], traits: [any_options], operands: [text...]}
    uninstall: {effects: [system], traits: [any_options], operands: [text...]}
  examples:
    - {command: pyenv versions, effects: [read]}
    - {command: pyenv exec pytest, effects: [build]}
    - {command: nvm install 26, effects: [install]}

conda, mamba, micromamba:
  effects: [read]
  flags: [-V --version, -h --help]
  subcommands:
    run:
      effects: [read]
      flags: [--no-capture-output --live-stream]
      options: {-n --name: text, -p --prefix: text, --cwd: working_directory}
      operands: [wrapped_command]
    list:
      effects: [read]
      flags: [--json, -e --envs --export, --explicit, --base]
      options: {-n --name: text, -p --prefix: text}
      operands: [text]
    info:
      effects: [read]
      flags: [--json, -e --envs --export, --explicit, --base]
      options: {-n --name: text, -p --prefix: text}
      operands: [text]
    search: {effects: [remote_read], flags: [--json, -i --info], options: {-c --channel: url_or_text}, operands: [text...]}
    activate: {effects: [read], operands: [text]}
    deactivate: {effects: [read], operands: [text]}
    install:
      effects: [install]
      traits: [any_options]
      options: {-c --channel: url_or_text, -n --name: text, -p --prefix: output_directory, -f --file: url_or_file}
      operands: [url_or_maybe_file...]
    create:
      effects: [install]
      traits: [any_options]
      options: {-c --channel: url_or_text, -n --name: text, -p --prefix: output_directory, -f --file: url_or_file}
      operands: [url_or_maybe_file...]
    update:
      aliases: [upgrade]
      effects: [install]
      traits: [any_options]
      options: {-c --channel: url_or_text, -n --name: text, -p --prefix: output_directory, -f --file: url_or_file}
      operands: [url_or_maybe_file...]
    remove: {aliases: [uninstall], effects: [system], traits: [any_options], operands: [text...]}
    clean: {effects: [system], traits: [any_options], operands: [text...]}
    config: {effects: [system], traits: [any_options], operands: [text...]}
    init: {effects: [system], traits: [any_options], operands: [text...]}
    env:
      effects: [read]
      subcommands:
        list: {effects: [read], flags: [--json, --no-builds, --from-history], options: {-n --name: text}}
        export: {effects: [read], flags: [--json, --no-builds, --from-history], options: {-n --name: text}}
        create:
          effects: [install]
          traits: [any_options]
          options: {-f --file: url_or_file, -p --prefix: output_directory, -n --name: text}
        update:
          effects: [install]
          traits: [any_options]
          options: {-f --file: url_or_file, -p --prefix: output_directory, -n --name: text}
        remove: {effects: [system], traits: [any_options]}
  examples:
    - {command: conda run -n dev pytest, effects: [build]}
    - {command: conda install numpy, effects: [install]}

pixi, devbox:
  effects: [read]
  flags: [-V --version]
  subcommands:
    run:
      aliases: [r]
      effects: [read]
      flags: [--frozen, --locked, -q --quiet]
      options:
        {-e --environment: text, -m --manifest-path: text, -c --config: text, --env: text, --concurrent-downloads: text,
         --concurrent-solves: text, --pinning-strategy: text, --pypi-keyring-provider: text, --tls-root-certs: text,
         --auth-file: read, --env-file: read}
      operands: [wrapped_command]
      variants:
        - {if_first_operand: [test, tests, lint, check, typecheck, format, fmt, build], effects: [build], operands: [arguments]}
        - {if_first_operand: ["* *"], operands: [joined_script]}
    exec: {aliases: [x], effects: [install], options: {-s --spec: text, -c --channel: url_or_text}, operands: [wrapped_command]}
    list: {aliases: [ls], effects: [read], flags: [--json], options: {-e --environment: text}, operands: [text]}
    tree: {effects: [read], flags: [--json], options: {-e --environment: text}, operands: [text]}
    info: {effects: [read], flags: [--json], options: {-e --environment: text}, operands: [text]}
    version: {effects: [read], flags: [--json], options: {-e --environment: text}, operands: [text]}
    add: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    install: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    update: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    upgrade: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    reinstall: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    global: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    upload: {effects: [remote_write], traits: [any_options]}
    publish: {effects: [remote_write], traits: [any_options]}
  examples:
    - {command: pixi run test, effects: [build]}

nix:
  effects: [read]
  traits: [global_options]
  flags: [--version, -L --print-build-logs, -v --verbose, --quiet, --show-trace, --offline]
  options: {--extra-experimental-features: text, --experimental-features: text}
  subcommands:
    develop:
      effects: [script]
      flags: [-i --ignore-environment, --impure]
      options: {-c --command: wrapped_command}
      operands: [maybe_file...]
      variants:
        - {if_any: [--command], unless_operand: ["*:*", "nixpkgs#*"], effects: [build]}
    shell: {effects: [install], options: {-c --command: wrapped_command}, operands: [maybe_file...]}
    run: {effects: [install, script], operands: [url_or_maybe_file, arguments]}
    build:
      effects: [build]
      flags: [--no-link, --print-out-paths, --json]
      options: {-o --out-link: write}
      operands: [url_or_maybe_file...]
      variants:
        - {if_operand: ["*:*", "nixpkgs#*"], effects: [install]}
    fmt: {effects: [write], operands: [maybe_file...]}
    search: {effects: [remote_read], operands: [url_or_maybe_file, message...]}
    flake:
      effects: [read]
      subcommands:
        check:
          effects: [build]
          flags: [--json, --no-build, --all-systems]
          operands: [url_or_maybe_file]
          variants:
            - {if_operand: ["*:*"], effects: [install]}
        show:
          effects: [build]
          flags: [--json, --no-build, --all-systems]
          operands: [url_or_maybe_file]
          variants:
            - {if_operand: ["*:*"], effects: [install]}
        metadata:
          effects: [build]
          flags: [--json, --no-build, --all-systems]
          operands: [url_or_maybe_file]
          variants:
            - {if_operand: ["*:*"], effects: [install]}
        update: {effects: [install], traits: [any_options], operands: [text...]}
        lock: {effects: [install], traits: [any_options], operands: [text...]}
    profile: {effects: [install, system], traits: [any_options]}
    copy: {effects: [remote_write], traits: [any_options]}
  examples:
    - {command: nix develop -c cargo test, effects: [build]}
    - {command: "nix run nixpkgs#hello", effects: [install, script]}

nix-shell:
  effects: [install]
  flags: [-p --packages, --pure]
  options: {--run: script, --command: script, -A --attr: text, -I: text}
  operands: [maybe_file...]

nix-build: {effects: [build], flags: [--no-out-link], options: {-A --attr: text}, operands: [maybe_file...]}
nix-env: {effects: [install, system], traits: [any_options]}

nix-collect-garbage:
  effects: [system]
  flags: [-d --delete-old]
  options: {--delete-older-than: text}
  variants:
    - {if_any: [--delete-old, --delete-older-than], add_effects: [destructive]}

direnv:
  effects: [read]
  subcommands:
    exec: {effects: [read], operands: [maybe_file, wrapped_command]}
    status: {effects: [read]}
    version: {effects: [read]}
    allow: {aliases: [permit, grant], effects: [system, script], operands: [maybe_file]}
    edit: {effects: [system, script], operands: [maybe_file]}
    reload: {effects: [system, script], operands: [maybe_file]}
    deny: {aliases: [block, revoke], effects: [system], operands: [maybe_file]}
    prune: {effects: [system], operands: [maybe_file]}
    export: {effects: [credential], operands: [text...]}
    dump: {effects: [credential], operands: [text...]}
  examples:
    - {command: direnv allow, effects: [system, script]}
    - {command: direnv exec . make test, effects: [build]}

cross-env:
  effects: [read]
  traits: [accepts_assignments, local_package]
  operands: [wrapped_command]
  examples:
    - {command: cross-env CI=1 jest, effects: [build]}

# The programs of dotenv-cli and python-dotenv share this name.
dotenv, dotenvx:
  effects: [read]
  flags: [-o --override, --no-expand]
  options: {-e: read, -f --file: read, -v: text, -c: text, -p: text}
  operands: [wrapped_command]
  variants:
    - {if_any: [-p], effects: [credential], operands: [text...]}
    # A variable such as NODE_OPTIONS changes what the command runs.
    - {if_any: [-v], add_effects: [unknown]}
  subcommands:
    run: {effects: [read], flags: [--override, --no-override], options: {-f --env-file: read}, operands: [wrapped_command]}
    list: {effects: [credential], traits: [any_options], operands: [text...]}
    get: {effects: [credential], traits: [any_options], operands: [text...]}
    keypair: {effects: [credential], traits: [any_options], operands: [text...]}
    decrypt: {effects: [credential], traits: [any_options], operands: [text...]}
    set: {effects: [write, script], operands: [text, secret]}
    unset: {effects: [write, script], operands: [text, secret]}
  examples:
    - {command: dotenv -- npm test, effects: [build]}
    - {command: dotenv -p API_KEY, effects: [credential]}
