# Cargo, rustc and rustup.

cargo:
  effects: [read]
  traits: [global_options]
  flags: [-V --version, --list, -h --help, -v --verbose, -q --quiet, --locked, --offline, --frozen]
  options: {-C: working_directory, --config: maybe_file, --color: text, --explain: text, -Z: text, +: text}
  variants:
    # A setting can name a runner, a linker or a compiler wrapper. A toolchain can be a directory.
    - {if_any: [--config, +=*/*], add_effects: [script]}
  subcommands:
    build:
      aliases: [b]
      effects: [build]
      flags:
        [--all, --future-incompat-report, --workspace, --lib, --bins, --examples, --tests, --benches, --all-targets,
         --all-features, --no-default-features, -r --release, --keep-going, --unit-graph, --ignore-rust-version]
      options:
        {--timings: optional text, --message-format: text, -p --package: text, --exclude: text, --bin: text, --example: text,
         --test: text, --bench: text, -F --features: text, --profile: text, -j --jobs: text, --target: text,
         --target-dir: output_directory, --artifact-dir: output_directory, -m --manifest-path: read}
    check: {aliases: [c], extends: cargo build, effects: [build]}
    test:
      aliases: [t]
      extends: cargo build
      effects: [build]
      flags: [--no-run, --no-fail-fast, --doc]
      options: {"--": arguments}
      operands: [message...]
    bench:
      extends: cargo build
      effects: [build]
      flags: [--no-run, --no-fail-fast, --doc]
      options: {"--": arguments}
      operands: [message...]
    clippy:
      extends: cargo build
      effects: [build]
      flags: [--no-deps, --fix, --allow-dirty, --allow-staged, --allow-no-vcs]
      options: {"--": ignored}
      variants:
        - {if_any: [--fix], add_effects: [write]}
    fix:
      extends: cargo build
      effects: [build, write]
      flags: [--edition, --edition-idioms, --broken-code, --allow-dirty, --allow-staged, --allow-no-vcs]
    doc: {aliases: [d], extends: cargo build, effects: [build], flags: [--no-deps, --document-private-items, --open]}
    rustc:
      extends: cargo build
      effects: [build]
      options: {--crate-type: text, --print: text, "--": arguments}
      variants:
        - {if_any: ["--"], add_effects: [unknown]}
    rustdoc:
      extends: cargo build
      effects: [build]
      options: {--crate-type: text, --print: text, "--": arguments}
      variants:
        - {if_any: ["--"], add_effects: [unknown]}
    run: {aliases: [r], extends: cargo build, effects: [script], options: {"--": arguments}, operands: [arguments]}
    fmt:
      effects: [write]
      flags: [--check, --all]
      options: {-p --package: text, --manifest-path: read, --message-format: text, "--": edited_files}
      variants:
        - {if_any: [--check], effects: [build]}
        - {if_operand: [--check], effects: [build]}
    clean:
      effects: [write]
      flags: [--doc, -n --dry-run, --workspace, -r --release]
      options: {--target-dir: delete, -p --package: text, --profile: text, --target: text, -m --manifest-path: read}
    package:
      effects: [build]
      flags:
        [-l --list, --no-verify, --no-metadata, --allow-dirty, --exclude-lockfile, --workspace, --all-features,
         --no-default-features, --keep-going]
      options:
        {--index: repository, --registry: text, --message-format: text, -p --package: text, --exclude: text,
         -F --features: text, --target: text, --target-dir: output_directory, -j --jobs: text, -m --manifest-path: read}
    nextest:
      effects: [read]
      subcommands:
        run:
          aliases: [r]
          effects: [build]
          flags:
            [--nocapture, --ignored, --no-pager, --workspace, --all, --lib, --bins, --examples, --tests, --benches,
             --all-targets, --all-features, --no-default-features, -r --release, --unit-graph, --cargo-quiet, --cargo-verbose,
             --ignore-rust-version, --future-incompat-report, --ignore-default-filter, --no-run, --fail-fast, --no-fail-fast,
             --no-capture, --no-output-indent, --hide-progress-bar, --no-input-handler, --extract-overwrite,
             --persist-extract-tempdir, --override-version-check]
          options:
            {-E --filterset: message, "--": arguments, --skip: text, -p --package: text, --exclude: text, --bin: text,
             --example: text, --test: text, --bench: text, -F --features: text, --build-jobs: text, --target: text,
             --target-dir: output_directory, --timings: optional text, --manifest-path: read, -R --rerun: text,
             --run-ignored: text, --partition: text, --platform-filter: text, -j --test-threads: text, --retries: text,
             --flaky-result: text, --max-fail: text, --no-tests: text, --stress-count: text, --stress-duration: text,
             --status-level: text, --final-status-level: text, --show-progress: text, --max-progress-running: text,
             --message-format: text, --message-format-version: text, --archive-format: text, -P --profile: text}
          operands: [message...]
        list:
          effects: [build]
          flags:
            [--nocapture, --ignored, --no-pager, --workspace, --all, --lib, --bins, --examples, --tests, --benches,
             --all-targets, --all-features, --no-default-features, -r --release, --unit-graph, --cargo-quiet, --cargo-verbose,
             --ignore-rust-version, --future-incompat-report, --ignore-default-filter, --no-run, --fail-fast, --no-fail-fast,
             --no-capture, --no-output-indent, --hide-progress-bar, --no-input-handler, --extract-overwrite,
             --persist-extract-tempdir, --override-version-check]
          options:
            {-E --filterset: message, "--": arguments, --skip: text, -p --package: text, --exclude: text, --bin: text,
             --example: text, --test: text, --bench: text, -F --features: text, --build-jobs: text, --target: text,
             --target-dir: output_directory, --timings: optional text, --manifest-path: read, -R --rerun: text,
             --run-ignored: text, --partition: text, --platform-filter: text, -j --test-threads: text, --retries: text,
             --flaky-result: text, --max-fail: text, --no-tests: text, --stress-count: text, --stress-duration: text,
             --status-level: text, --final-status-level: text, --show-progress: text, --max-progress-running: text,
             --message-format: text, --message-format-version: text, --archive-format: text, -P --profile: text}
          operands: [message...]
    llvm-cov:
      extends: cargo test
      effects: [build]
      flags: [--html, --lcov, --summary-only]
      variants:
        - {if_first_operand: [run, publish], effects: [script]}
    tarpaulin:
      extends: cargo test
      effects: [build]
      flags: [--html, --lcov, --summary-only]
      variants:
        - {if_first_operand: [run, publish], effects: [script]}
    expand:
      extends: cargo test
      effects: [build]
      flags: [--html, --lcov, --summary-only]
      variants:
        - {if_first_operand: [run, publish], effects: [script]}
    udeps:
      extends: cargo test
      effects: [build]
      flags: [--html, --lcov, --summary-only]
      variants:
        - {if_first_operand: [run, publish], effects: [script]}
    hack:
      extends: cargo test
      effects: [build]
      flags: [--html, --lcov, --summary-only]
      variants:
        - {if_first_operand: [run, publish], effects: [script]}
    semver-checks:
      extends: cargo test
      effects: [build]
      flags: [--html, --lcov, --summary-only]
      variants:
        - {if_first_operand: [run, publish], effects: [script]}
    machete:
      extends: cargo test
      effects: [build]
      flags: [--html, --lcov, --summary-only]
      variants:
        - {if_first_operand: [run, publish], effects: [script]}
    miri:
      effects: [read]
      subcommands:
        test: {same_as: cargo test}
    insta:
      effects: [read]
      subcommands:
        test: {extends: cargo test, effects: [build], flags: [--accept, --review]}
        accept: {effects: [write]}
        reject: {effects: [write]}
    audit: {effects: [remote_read], flags: [--json, --workspace], options: {-D --deny: text, --ignore: text, --depth: text}}
    outdated: {effects: [remote_read], flags: [--json, --workspace], options: {-D --deny: text, --ignore: text, --depth: text}}
    deny:
      effects: [read]
      subcommands:
        check: {effects: [build], operands: [text...]}
    tree:
      effects: [read]
      flags: [--no-dedupe, -d --duplicates, --workspace, --all-features, --no-default-features]
      options:
        {-e --edges: text, -i --invert: text, --prune: text, --depth: text, --charset: text, -f --format: text,
         -p --package: text, --exclude: text, -F --features: text, --target: text, -m --manifest-path: read}
      operands: [text]
    metadata:
      effects: [read]
      flags: [--no-deps, --all-features, --no-default-features]
      options: {--filter-platform: text, --format-version: text, -F --features: text, -m --manifest-path: read}
      operands: [text]
    pkgid: {effects: [read], options: {-p --package: text, -m --manifest-path: read}, operands: [text]}
    locate-project:
      effects: [read]
      flags: [--workspace]
      options: {--message-format: text, -m --manifest-path: read}
      operands: [text]
    verify-project: {effects: [read], options: {-m --manifest-path: read}, operands: [text]}
    version: {effects: [read], operands: [text...]}
    help: {effects: [read], operands: [text...]}
    search: {effects: [remote_read], options: {--limit: text, --index: repository, --registry: text}, operands: [message...]}
    info: {effects: [remote_read], options: {--index: repository, --registry: text}, operands: [message...]}
    new:
      effects: [write]
      flags: [--bin, --lib]
      options: {--vcs: text, --edition: text, --name: text, --registry: text}
      operands: [output_directory]
    init:
      effects: [write]
      flags: [--bin, --lib]
      options: {--vcs: text, --edition: text, --name: text, --registry: text}
      operands: [output_directory]
    add:
      effects: [install]
      flags:
        [--no-default-features, --default-features, --optional, --no-optional, --public, --no-public, -n --dry-run,
         --ignore-rust-version, --dev, --build]
      options:
        {-F --features: text, --rename: text, -m --manifest-path: read, -p --package: text, --path: maybe_file, --base: text,
         --git: repository, --branch: text, --tag: text, --rev: text, --registry: text, --target: text}
      operands: [maybe_file...]
    remove:
      aliases: [rm]
      effects: [write]
      flags: [-n --dry-run, --dev, --build]
      options: {--target: text, -p --package: text, -m --manifest-path: read}
      operands: [text...]
    update:
      effects: [install]
      flags: [-n --dry-run, --recursive, -w --workspace, --ignore-rust-version]
      options: {-p --package: text, --precise: text, -m --manifest-path: read}
      operands: [text...]
    fetch: {effects: [install], options: {-p --package: text, --target: text, -m --manifest-path: read}, operands: [text...]}
    generate-lockfile:
      effects: [remote_read, write]
      flags: [--ignore-rust-version]
      options: {-m --manifest-path: read, --publish-time: text}
    vendor:
      effects: [install]
      flags: [--no-delete, --respect-source-config, --versioned-dirs]
      options: {-s --sync: text, -m --manifest-path: read}
      operands: [output_directory]
    install:
      effects: [install]
      flags:
        [-f --force, -n --dry-run, --no-track, --ignore-rust-version, --bins, --examples, --all-features, --no-default-features,
         --keep-going, --debug, --timings]
      options:
        {--index: repository, --registry: text, --git: repository, --branch: text, --tag: text, --rev: text, --path: maybe_file,
         --root: output_directory, --message-format: text, --bin: text, --example: text, -F --features: text, -j --jobs: text,
         --profile: text, --target: text, --target-dir: output_directory}
      operands: [maybe_file...]
    binstall: {effects: [install], traits: [any_options]}
    uninstall: {effects: [system], options: {--root: output_directory, -p --package: text, --bin: text}, operands: [text...]}
    login: {effects: [system], options: {--registry: text}, operands: [secret]}
    logout: {effects: [system], options: {--registry: text}}
    publish:
      effects: [remote_write]
      flags: [-n --dry-run, --no-verify, --allow-dirty, --workspace, --all-features, --no-default-features, --keep-going]
      options:
        {--index: repository, --registry: text, -p --package: text, --exclude: text, -F --features: text, -j --jobs: text,
         --target: text, --target-dir: output_directory, -m --manifest-path: read}
    owner:
      effects: [remote_write]
      flags: [-l --list]
      options: {-a --add: text, -r --remove: text, --index: repository, --registry: text, --token: secret}
      operands: [text]
      variants:
        - {if_any: [--list], unless: [--add, --remove], effects: [remote_read]}
    yank:
      effects: [remote_write]
      flags: [--undo]
      options: {--index: repository, --registry: text, --token: secret}
      operands: [text]
    release: {effects: [remote_write], traits: [any_options]}
    watch:
      effects: [script]
      flags: [-c --clear]
      options: {-x --exec: text, -w --watch: text, -i --ignore: text, -d --delay: text, -s --shell: script}
      operands: [wrapped_command]
  examples:
    - {command: cargo test -p core parser -- --nocapture, effects: [build]}
    - {command: cargo +nightly clippy --all-targets -- -D warnings, effects: [build]}
    - {command: cargo b --release, effects: [build], matches: [bash:cargo build *]}
    - {command: cargo fmt --all, effects: [write]}
    - {command: cargo run -- serve, effects: [script]}
    - {command: "cargo test --config 'target.x.runner=\"sh\"'", effects: [build, script]}
    - {command: cargo add serde, effects: [install]}
    - {command: cargo publish, effects: [remote_write]}

rustc:
  effects: [build]
  flags: [-g, -O, --test, -v --verbose, -V --version, -h --help]
  options:
    {-o: write, --out-dir: output_directory, -L: text, -l: text, --cfg: text, --edition: text, --crate-type: text,
     --crate-name: text, --target: text, --emit: text, --print: text, --explain: text, --extern: text, --error-format: text,
     --cap-lints: text, -A --allow: text, -W --warn: text, -D --deny: text, -F --forbid: text, -C --codegen: text}
  operands: [revision_or_file...]
  variants:
    - {if_any: [--codegen=link*, --emit=*=*, --print=*=*], add_effects: [unknown]}
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: rustc --edition 2024 a.rs -o a, effects: [build], matches: [write:a]}

rustfmt:
  effects: [write]
  flags: [--check, --backup, -l --files-with-diff, -v --verbose, -q --quiet, -V --version]
  options:
    {--config: text, --edition: text, --emit: text, --config-path: read, --color: text, --style-edition: text,
     -h --help: optional text}
  operands: [edit...]
  variants:
    - {if_any: [--check, --version], effects: [build], operands: [read...]}

rustup:
  effects: [read]
  flags: [-V --version, -h --help, -v --verbose, -q --quiet]
  options: {+: text}
  subcommands:
    show: {effects: [read], options: {--toolchain: text}, operands: [text]}
    which: {effects: [read], options: {--toolchain: text}, operands: [text]}
    check: {effects: [remote_read]}
    run: {effects: [read], operands: [text, wrapped_command]}
    install: {effects: [install], traits: [any_options], operands: [text...]}
    update: {effects: [install], traits: [any_options], operands: [text...]}
    toolchain:
      effects: [system]
      flags: [--installed, -v --verbose]
      options: {--toolchain: text, --profile: text, -c --component: text, -t --target: text}
      operands: [text...]
      variants:
        - {if_first_operand: [list], effects: [read]}
        - {if_first_operand: [add, install], effects: [install]}
    target:
      effects: [system]
      flags: [--installed, -v --verbose]
      options: {--toolchain: text, --profile: text, -c --component: text, -t --target: text}
      operands: [text...]
      variants:
        - {if_first_operand: [list], effects: [read]}
        - {if_first_operand: [add, install], effects: [install]}
    component:
      effects: [system]
      flags: [--installed, -v --verbose]
      options: {--toolchain: text, --profile: text, -c --component: text, -t --target: text}
      operands: [text...]
      variants:
        - {if_first_operand: [list], effects: [read]}
        - {if_first_operand: [add, install], effects: [install]}
    override:
      effects: [system]
      flags: [--installed, -v --verbose]
      options: {--toolchain: text, --profile: text, -c --component: text, -t --target: text}
      operands: [text...]
      variants:
        - {if_first_operand: [list], effects: [read]}
        - {if_first_operand: [add, install], effects: [install]}
    default:
      effects: [read]
      operands: [text]
      variants:
        - {if_operand: ["*"], effects: [system]}
    uninstall: {effects: [system], traits: [any_options], operands: [text...]}
    set: {effects: [system], traits: [any_options], operands: [text...]}
    self: {effects: [system], traits: [any_options], operands: [text...]}
  examples:
    - {command: rustup target list --installed, effects: [read]}
    - {command: rustup component add clippy, effects: [install]}
