# Python's package and project managers.

pip:
  effects: [read]
  traits: [global_options]
  flags:
    [-V --version, -h --help, -q --quiet, -v --verbose, --isolated, --no-cache-dir, --no-input, --no-color,
     --disable-pip-version-check, --require-virtualenv]
  options:
    {--proxy: host, --python: maybe_file, --cache-dir: maybe_file, --log: write, --timeout: text, --retries: text, --cert: read,
     --client-cert: read, --trusted-host: host}
  variants:
    - {if_any: [--python], add_effects: [script]}
  subcommands:
    install:
      effects: [install]
      flags:
        [--no-deps, --only-deps, --dry-run, --user, -U --upgrade, --force-reinstall, -I --ignore-installed,
         --ignore-requires-python, --no-build-isolation, --check-build-dependencies, --break-system-packages, --compile,
         --no-compile, --no-warn-script-location, --no-warn-conflicts, --require-hashes, --no-require-hashes, --no-clean, --pre,
         --prefer-binary, --no-index, --debug, --no-proxy-env]
      options:
        {-r --requirement: url_or_file, -c --constraint: url_or_file, -e --editable: url_or_maybe_file,
         -t --target: output_directory, --platform: text, --python-version: text, --implementation: text, --abi: text,
         --root: output_directory, --prefix: output_directory, --upgrade-strategy: text, --progress-bar: text, --report: write,
         --all-releases: text, --only-final: text, --no-binary: text, --only-binary: text, -i --index-url: host,
         --extra-index-url: host, --refresh-package: text, -f --find-links: url_or_maybe_file, --exists-action: text,
         --use-feature: text, --use-deprecated: text, --resume-retries: text}
      operands: [url_or_maybe_file...]
    download:
      effects: [install]
      flags:
        [--no-deps, --only-deps, --require-hashes, --no-require-hashes, --no-build-isolation, --check-build-dependencies,
         --ignore-requires-python, --no-clean, --pre, --prefer-binary, --no-index, --debug, --no-proxy-env]
      options:
        {-c --constraint: url_or_file, -r --requirement: url_or_file, --progress-bar: text, -d --dest: output_directory,
         --platform: text, --python-version: text, --implementation: text, --abi: text, --all-releases: text,
         --only-final: text, --no-binary: text, --only-binary: text, -i --index-url: host, --extra-index-url: host,
         --refresh-package: text, -f --find-links: url_or_maybe_file, --exists-action: text, --use-feature: text,
         --use-deprecated: text, --resume-retries: text}
      operands: [url_or_maybe_file...]
    wheel:
      effects: [install]
      flags:
        [--no-build-isolation, --check-build-dependencies, --ignore-requires-python, --no-deps, --only-deps, --no-verify,
         --require-hashes, --no-require-hashes, --no-clean, --pre, --prefer-binary, --no-index, --debug, --no-proxy-env]
      options:
        {-w --wheel-dir: output_directory, -c --constraint: url_or_file, -e --editable: url_or_maybe_file,
         -r --requirement: url_or_file, --progress-bar: text, --all-releases: text, --only-final: text, --no-binary: text,
         --only-binary: text, -i --index-url: host, --extra-index-url: host, --refresh-package: text,
         -f --find-links: url_or_maybe_file, --exists-action: text, --use-feature: text, --use-deprecated: text,
         --resume-retries: text}
      operands: [url_or_maybe_file...]
    lock:
      effects: [install]
      flags:
        [--no-deps, --only-deps, --ignore-requires-python, --no-build-isolation, --check-build-dependencies, --require-hashes,
         --no-require-hashes, --no-clean, --pre, --prefer-binary, --no-index, --debug, --no-proxy-env]
      options:
        {-r --requirement: url_or_file, -c --constraint: url_or_file, -e --editable: url_or_maybe_file, --progress-bar: text,
         --all-releases: text, --only-final: text, --no-binary: text, --only-binary: text, -i --index-url: host,
         --extra-index-url: host, --refresh-package: text, -f --find-links: url_or_maybe_file, --exists-action: text,
         --use-feature: text, --use-deprecated: text, --resume-retries: text}
      operands: [url_or_maybe_file...]
    uninstall:
      effects: [write]
      flags: [-y --yes, --break-system-packages, --debug, --no-proxy-env]
      options:
        {-r --requirement: url_or_file, --exists-action: text, --use-feature: text, --use-deprecated: text,
         --resume-retries: text}
      operands: [text...]
      variants:
        - {if_any: [--break-system-packages], add_effects: [system]}
    list:
      effects: [read]
      flags:
        [-e --editable, -o --outdated, -u --uptodate, -l --local, --user, --not-required, --exclude-editable,
         --include-editable, --pre, --prefer-binary, --no-index, --debug, --no-proxy-env]
      options:
        {--format: text, --exclude: text, --all-releases: text, --only-final: text, --no-binary: text, --only-binary: text,
         -i --index-url: host, --extra-index-url: host, --refresh-package: text, -f --find-links: url_or_maybe_file,
         --exists-action: text, --use-feature: text, --use-deprecated: text, --resume-retries: text}
      variants:
        - {if_any: [--outdated, --uptodate], effects: [remote_read]}
    show: {effects: [read], flags: [-f --files], operands: [text...]}
    freeze:
      effects: [read]
      flags: [-l --local, --user, --all, --exclude-editable]
      options: {--exclude: text}
      operands: [text...]
    check: {effects: [read], operands: [text...]}
    inspect: {effects: [read], flags: [--local, --user], operands: [text...]}
    debug: {effects: [read], operands: [text...]}
    hash: {effects: [read], options: {-a --algorithm: text}, operands: [read...]}
    index:
      effects: [remote_read]
      flags: [--ignore-requires-python, --json, --pre, --prefer-binary, --no-index, --debug, --no-proxy-env]
      options:
        {--platform: text, --python-version: text, --implementation: text, --abi: text, --all-releases: text,
         --only-final: text, --no-binary: text, --only-binary: text, -i --index-url: host, --extra-index-url: host,
         --refresh-package: text, -f --find-links: url_or_maybe_file, --exists-action: text, --use-feature: text,
         --use-deprecated: text, --resume-retries: text}
      operands: [url_or_maybe_file...]
    search:
      effects: [remote_read]
      flags: [--ignore-requires-python, --json, --pre, --prefer-binary, --no-index, --debug, --no-proxy-env]
      options:
        {--platform: text, --python-version: text, --implementation: text, --abi: text, --all-releases: text,
         --only-final: text, --no-binary: text, --only-binary: text, -i --index-url: host, --extra-index-url: host,
         --refresh-package: text, -f --find-links: url_or_maybe_file, --exists-action: text, --use-feature: text,
         --use-deprecated: text, --resume-retries: text}
      operands: [url_or_maybe_file...]
    cache:
      effects: [read]
      operands: [text...]
      variants:
        - {if_first_operand: [purge, remove], effects: [write]}
    config:
      effects: [system]
      flags: [--global, --user, --site]
      operands: [text...]
      variants:
        # An index URL may hold a password.
        - {if_first_operand: [list, get, debug], effects: [read, credential]}
  examples:
    - {command: pip install -r requirements.txt, effects: [install], matches: [read:requirements.txt]}
    - {command: pip3 list --outdated, effects: [remote_read]}
    - {command: pip show requests, effects: [read]}

pipx:
  effects: [read]
  traits: [global_options]
  flags: [--version, -q --quiet, -v --verbose, --global]
  options: {--proxy: host, --python: maybe_file}
  subcommands:
    install:
      effects: [install]
      traits: [any_options]
      options: {-i --index-url: host, --pip-args: opaque}
      operands: [url_or_maybe_file...]
    inject:
      effects: [install]
      traits: [any_options]
      options: {-i --index-url: host, --pip-args: opaque}
      operands: [url_or_maybe_file...]
    upgrade:
      effects: [install]
      traits: [any_options]
      options: {-i --index-url: host, --pip-args: opaque}
      operands: [url_or_maybe_file...]
    upgrade-all:
      effects: [install]
      traits: [any_options]
      options: {-i --index-url: host, --pip-args: opaque}
      operands: [url_or_maybe_file...]
    reinstall: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    reinstall-all: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    install-all:
      effects: [install]
      traits: [any_options]
      options: {-i --index-url: host, --pip-args: opaque}
      operands: [url_or_maybe_file...]
    run:
      effects: [install]
      flags: [--no-cache]
      options: {--spec: url_or_maybe_file, --with: url_or_maybe_file, -i --index-url: url_or_maybe_file, --pip-args: opaque}
      operands: [wrapped_command]
    list: {effects: [read], flags: [--short, --json, --include-injected]}
    environment: {effects: [read]}
    uninstall: {effects: [system], operands: [text...]}
    uninstall-all: {effects: [system], operands: [text...]}
    uninject: {effects: [system], operands: [text...]}
    ensurepath: {effects: [system], operands: [text...]}
  examples:
    - {command: pipx install ruff, effects: [install]}

uv:
  effects: [read]
  traits: [global_options]
  flags:
    [--native-tls, --preview, -n --no-cache, --managed-python, --no-managed-python, --no-python-downloads, -q --quiet,
     -v --verbose, --system-certs, --offline, --no-progress, --no-config, -h --help, -V --version]
  options:
    {--directory: working_directory, --project: maybe_file, --cache-dir: maybe_file, --config-file: maybe_file, --color: text,
     --tls-ca-store: text, --allow-insecure-host: host}
  subcommands:
    run:
      effects: [read]
      flags:
        [-s --script, --all-extras, --no-dev, --only-dev, --no-default-groups, --all-groups, -m --module, --no-editable,
         --exact, --no-env-file, --isolated, --active, --no-sync, --locked, --frozen, --gui-script, --all-packages,
         --no-project, --no-index, -U --upgrade, --no-sources, --reinstall, --compile-bytecode, --no-build-isolation,
         --no-build, --no-binary, --require-build-hashes, --no-require-build-hashes, --refresh]
      options:
        {--extra: text, --no-extra: text, --group: text, --no-group: text, --only-group: text, --no-editable-package: text,
         --env-file: read, -w --with: url_or_maybe_file, --with-editable: url_or_maybe_file, --with-requirements: url_or_file,
         --package: text, --python-platform: text, --index: url_or_maybe_file, --default-index: url_or_maybe_file,
         -i --index-url: host, --extra-index-url: host, -f --find-links: url_or_maybe_file, --index-strategy: text,
         -P --upgrade-package: text, --upgrade-group: text, --resolution: text, --prerelease: text, --prerelease-package: text,
         --fork-strategy: text, --exclude-newer: text, --exclude-newer-package: text, --reinstall-package: text,
         --link-mode: text, --no-build-isolation-package: text, --no-build-package: text, --no-binary-package: text,
         --refresh-package: text, -p --python: text}
      operands: [wrapped_command]
      variants:
        - {if_first_operand: ["*.py", "*.pyw", "-", http://*, https://*], effects: [script], operands: [code_file]}
        - {if_any: [--script, --gui-script], effects: [script], operands: [code_file]}
        - {if_any: [--module], unless_operand: [pytest, unittest, mypy, ruff], add_effects: [script]}
        - if_any:
            [--with, --with-editable, --with-requirements, --upgrade, --upgrade-package, --index, --default-index, --index-url,
             --extra-index-url, --find-links, --python=*/*]
          add_effects: [install]
    sync:
      effects: [install]
      flags:
        [--all-extras, --no-dev, --only-dev, --no-default-groups, --all-groups, --no-editable, --inexact, --active,
         --no-install-project, --no-install-workspace, --no-install-local, --locked, --frozen, --dry-run, --all-packages,
         --check, --no-index, -U --upgrade, --no-sources, --reinstall, --compile-bytecode, --no-build-isolation, --no-build,
         --no-binary, --require-build-hashes, --no-require-build-hashes, --refresh]
      options:
        {--extra: text, --no-extra: text, --group: text, --no-group: text, --only-group: text, --no-editable-package: text,
         --no-install-package: text, --package: text, --script: maybe_file, --python-platform: text, --index: url_or_maybe_file,
         --default-index: url_or_maybe_file, -i --index-url: host, --extra-index-url: host, -f --find-links: url_or_maybe_file,
         --index-strategy: text, -P --upgrade-package: text, --upgrade-group: text, --resolution: text, --prerelease: text,
         --prerelease-package: text, --fork-strategy: text, --exclude-newer: text, --exclude-newer-package: text,
         --reinstall-package: text, --link-mode: text, --no-build-isolation-package: text, --no-build-package: text,
         --no-binary-package: text, --refresh-package: text, -p --python: text}
      operands: [url_or_maybe_file...]
      variants:
        - {if_any: [--check, --dry-run], effects: [remote_read]}
    add:
      effects: [install]
      flags:
        [--dev, --editable, --raw, --lfs, --no-sync, --locked, --frozen, --active, --workspace, --no-workspace,
         --no-install-project, --no-install-workspace, --no-install-local, --no-index, -U --upgrade, --no-sources, --reinstall,
         --compile-bytecode, --no-build-isolation, --no-build, --no-binary, --require-build-hashes, --no-require-build-hashes,
         --refresh]
      options:
        {-r --requirements: url_or_file, -c --constraints: url_or_file, -m --marker: text, --optional: text, --group: text,
         --bounds: text, --rev: text, --tag: text, --branch: text, --extra: text, --package: text, --script: maybe_file,
         --no-install-package: text, --index: url_or_maybe_file, --default-index: url_or_maybe_file, -i --index-url: host,
         --extra-index-url: host, -f --find-links: url_or_maybe_file, --index-strategy: text, -P --upgrade-package: text,
         --upgrade-group: text, --resolution: text, --prerelease: text, --prerelease-package: text, --fork-strategy: text,
         --exclude-newer: text, --exclude-newer-package: text, --reinstall-package: text, --link-mode: text,
         --no-build-isolation-package: text, --no-build-package: text, --no-binary-package: text, --refresh-package: text,
         -p --python: text}
      operands: [url_or_maybe_file...]
    lock:
      effects: [remote_read, write]
      flags:
        [--check, --check-exists, --dry-run, --no-index, -U --upgrade, --no-sources, --no-build-isolation, --no-build,
         --no-binary, --require-build-hashes, --no-require-build-hashes, --refresh]
      options:
        {--script: maybe_file, --index: url_or_maybe_file, --default-index: url_or_maybe_file, -i --index-url: host,
         --extra-index-url: host, -f --find-links: url_or_maybe_file, --index-strategy: text, -P --upgrade-package: text,
         --upgrade-group: text, --resolution: text, --prerelease: text, --prerelease-package: text, --fork-strategy: text,
         --exclude-newer: text, --exclude-newer-package: text, --no-build-isolation-package: text, --no-build-package: text,
         --no-binary-package: text, --link-mode: text, --refresh-package: text, -p --python: text}
      operands: [url_or_maybe_file...]
    remove:
      effects: [write]
      flags: [--dev, --frozen, --locked, --no-sync]
      options: {--group: text, --optional: text, --package: text}
      operands: [text...]
    init:
      effects: [write]
      flags:
        [--bare, --package, --no-package, --app, --lib, --script, --no-description, --no-readme, --no-pin-python,
         --no-workspace]
      options: {-p --python: text, --name: text, --description: text, --vcs: text, --build-backend: text, --author-from: text}
      operands: [output_directory]
    venv:
      effects: [write]
      flags:
        [--no-project, --seed, -c --clear, --force, --allow-existing, --system-site-packages, --relocatable, --no-index,
         --refresh]
      options:
        {--prompt: text, --link-mode: text, -p --python: text, --index: url_or_maybe_file, --default-index: url_or_maybe_file,
         -i --index-url: host, --extra-index-url: host, -f --find-links: url_or_maybe_file, --index-strategy: text,
         --exclude-newer: text, --exclude-newer-package: text, --refresh-package: text}
      operands: [output_directory]
      variants:
        - {if_all: [--clear, --force], add_effects: [destructive]}
    version:
      effects: [read]
      flags: [--short, --dry-run, --frozen]
      options: {--bump: text, --package: text, --output-format: text}
      operands: [text]
      variants:
        - {if_operand: ["*"], effects: [write]}
        - {if_any: [--bump], effects: [write]}
    tree:
      effects: [read]
      flags:
        [--universal, --no-dedupe, --invert, --outdated, --show-sizes, --no-dev, --only-dev, --no-default-groups, --all-groups,
         --locked, --frozen, --no-build, --no-binary, --require-build-hashes, --no-require-build-hashes, --no-build-isolation,
         --no-index, -U --upgrade, --no-sources]
      options:
        {--format: text, -d --depth: text, --prune: text, --package: text, --group: text, --no-group: text, --only-group: text,
         --script: maybe_file, --python-version: text, --python-platform: text, --no-build-package: text,
         --no-binary-package: text, --no-build-isolation-package: text, --index: url_or_maybe_file,
         --default-index: url_or_maybe_file, -i --index-url: host, --extra-index-url: host, -f --find-links: url_or_maybe_file,
         --index-strategy: text, -P --upgrade-package: text, --upgrade-group: text, --resolution: text, --prerelease: text,
         --prerelease-package: text, --fork-strategy: text, --exclude-newer: text, --exclude-newer-package: text,
         --link-mode: text, -p --python: text}
    export:
      effects: [read]
      flags:
        [--all-packages, --all-extras, --no-dev, --only-dev, --no-default-groups, --all-groups, --no-annotate, --no-header,
         --emit-index-url, --emit-find-links, --no-editable, --no-hashes, --no-emit-project, --no-emit-workspace,
         --no-emit-local, --locked, --frozen, --no-index, -U --upgrade, --no-sources, --no-build-isolation, --no-build,
         --no-binary, --require-build-hashes, --no-require-build-hashes, --refresh]
      options:
        {--format: text, --package: text, --prune: text, --extra: text, --no-extra: text, --group: text, --no-group: text,
         --only-group: text, --no-editable-package: text, -o --output-file: write, --no-emit-package: text,
         --script: maybe_file, --index: url_or_maybe_file, --default-index: url_or_maybe_file, -i --index-url: host,
         --extra-index-url: host, -f --find-links: url_or_maybe_file, --index-strategy: text, -P --upgrade-package: text,
         --upgrade-group: text, --resolution: text, --prerelease: text, --prerelease-package: text, --fork-strategy: text,
         --exclude-newer: text, --exclude-newer-package: text, --no-build-isolation-package: text, --no-build-package: text,
         --no-binary-package: text, --link-mode: text, --refresh-package: text, -p --python: text}
      variants:
        - {if_any: [--output-file], effects: [write]}
    audit: {effects: [remote_read], flags: [--frozen, --locked]}
    format: {effects: [write], flags: [--check, --diff]}
    check: {effects: [build], flags: [--frozen, --locked]}
    build:
      effects: [build]
      flags:
        [--all-packages, --sdist, --wheel, --no-build-logs, --force-pep517, --clear, --no-create-gitignore, --require-hashes,
         --no-verify-hashes, --no-index, -U --upgrade, --no-sources, --no-build-isolation, --no-build, --no-binary,
         --require-build-hashes, --no-require-build-hashes, --refresh]
      options:
        {--package: text, -o --out-dir: output_directory, -b --build-constraints: text, -p --python: text,
         --index: url_or_maybe_file, --default-index: url_or_maybe_file, -i --index-url: host, --extra-index-url: host,
         -f --find-links: url_or_maybe_file, --index-strategy: text, -P --upgrade-package: text, --upgrade-group: text,
         --resolution: text, --prerelease: text, --prerelease-package: text, --fork-strategy: text, --exclude-newer: text,
         --exclude-newer-package: text, --no-build-isolation-package: text, --no-build-package: text, --no-binary-package: text,
         --link-mode: text, --refresh-package: text}
      operands: [maybe_file]
    publish:
      effects: [remote_write]
      flags: [--dry-run, --no-attestations]
      options:
        {--index: url_or_maybe_file, -u --username: text, -p --password: secret, -t --token: secret, --trusted-publishing: text,
         --publish-url: host, --check-url: host}
      operands: [url_or_maybe_file...]
    pip:
      effects: [read]
      subcommands:
        install:
          effects: [install]
          flags:
            [--no-editable, --all-extras, --no-deps, --require-hashes, --no-verify-hashes, --require-build-hashes, --system,
             --break-system-packages, --no-break-system-packages, --no-build, --exact, --strict, --dry-run, --check, --user,
             --no-index, -U --upgrade, --no-sources, --reinstall, --compile-bytecode, --no-build-isolation, --refresh]
          options:
            {-r --requirements: url_or_file, -e --editable: url_or_maybe_file, --no-editable-package: text,
             -c --constraints: url_or_file, --overrides: url_or_file, --excludes: text, -b --build-constraints: text,
             --extra: text, --group: text, -t --target: output_directory, --prefix: output_directory, --no-binary: text,
             --only-binary: text, --python-version: text, --python-platform: text, --torch-backend: text,
             --index: url_or_maybe_file, --default-index: url_or_maybe_file, -i --index-url: host, --extra-index-url: host,
             -f --find-links: url_or_maybe_file, --index-strategy: text, -P --upgrade-package: text, --resolution: text,
             --prerelease: text, --prerelease-package: text, --fork-strategy: text, --exclude-newer: text,
             --exclude-newer-package: text, --reinstall-package: text, --link-mode: text, --no-build-isolation-package: text,
             --refresh-package: text, -p --python: text}
          operands: [url_or_maybe_file...]
        sync:
          effects: [install]
          flags:
            [--all-extras, --require-hashes, --no-verify-hashes, --require-build-hashes, --system, --break-system-packages,
             --no-break-system-packages, --no-build, --allow-empty-requirements, --no-allow-empty-requirements, --strict,
             --dry-run, --check, --no-index, --reinstall, --compile-bytecode, --no-build-isolation, --no-sources, --refresh]
          options:
            {-c --constraints: url_or_file, -b --build-constraints: text, --extra: text, --group: text,
             -t --target: output_directory, --prefix: output_directory, --no-binary: text, --only-binary: text,
             --python-version: text, --python-platform: text, --torch-backend: text, --index: url_or_maybe_file,
             --default-index: url_or_maybe_file, -i --index-url: host, --extra-index-url: host,
             -f --find-links: url_or_maybe_file, --index-strategy: text, --reinstall-package: text, --link-mode: text,
             --exclude-newer: text, --exclude-newer-package: text, --refresh-package: text, -p --python: text}
          operands: [url_or_file...]
        compile:
          effects: [remote_read]
          flags:
            [--require-build-hashes, --all-extras, --no-deps, --no-strip-extras, --no-strip-markers, --no-annotate, --no-header,
             --system, --generate-hashes, --no-build, --universal, --emit-index-url, --emit-find-links, --emit-build-options,
             --emit-index-annotation, --no-index, -U --upgrade, --no-sources, --no-build-isolation, --refresh]
          options:
            {-c --constraints: url_or_file, --overrides: url_or_file, --excludes: text, -b --build-constraints: text,
             --extra: text, --group: text, -o --output-file: write, --format: text, --annotation-style: text, --no-binary: text,
             --only-binary: text, --python-platform: text, --no-emit-package: text, --torch-backend: text,
             --index: url_or_maybe_file, --default-index: url_or_maybe_file, -i --index-url: host, --extra-index-url: host,
             -f --find-links: url_or_maybe_file, --index-strategy: text, -P --upgrade-package: text, --resolution: text,
             --prerelease: text, --prerelease-package: text, --fork-strategy: text, --exclude-newer: text,
             --exclude-newer-package: text, --no-build-isolation-package: text, --link-mode: text, --refresh-package: text,
             -p --python: text, --python-version: text}
          operands: [url_or_file...]
          variants:
            - {if_any: [--output-file], add_effects: [write]}
        uninstall:
          effects: [write]
          flags: [--system, --break-system-packages, --no-break-system-packages, --dry-run]
          options:
            {-r --requirements: url_or_file, -t --target: output_directory, --prefix: output_directory, -p --python: text}
          operands: [text...]
          variants:
            - {if_any: [--system, --break-system-packages], add_effects: [system]}
        list:
          effects: [read]
          flags: [--system, --outdated, -e --editable, --exclude-editable, --strict, -f]
          options: {--format: text, -p --python: text}
          operands: [text...]
          variants:
            - {if_any: [--python=*/*], unless: [--python=.venv/*, --python=/usr/*], add_effects: [script]}
        show:
          effects: [read]
          flags: [--system, --strict, -f --files]
          options: {-p --python: text}
          operands: [text...]
          variants:
            - {if_any: [--python=*/*], unless: [--python=.venv/*, --python=/usr/*], add_effects: [script]}
        freeze:
          effects: [read]
          flags: [--system, --exclude-editable, --strict]
          options: {-p --python: text}
          operands: [text...]
          variants:
            - {if_any: [--python=*/*], unless: [--python=.venv/*, --python=/usr/*], add_effects: [script]}
        tree:
          effects: [read]
          flags: [--system, --outdated, --strict, -f, --invert]
          options: {--package: text, -d --depth: text, -p --python: text}
          operands: [text...]
          variants:
            - {if_any: [--python=*/*], unless: [--python=.venv/*, --python=/usr/*], add_effects: [script]}
        check:
          effects: [read]
          flags: [--system]
          options: {-p --python: text}
          operands: [text...]
          variants:
            - {if_any: [--python=*/*], unless: [--python=.venv/*, --python=/usr/*], add_effects: [script]}
    tool:
      effects: [read]
      subcommands:
        run: {same_as: uvx}
        install:
          effects: [install]
          flags:
            [-e --editable, --force, --lfs, --no-index, -U --upgrade, --no-sources, --reinstall, --compile-bytecode,
             --no-build-isolation, --no-build, --no-binary, --require-build-hashes, --no-require-build-hashes, --refresh]
          options:
            {-w --with: url_or_maybe_file, --with-requirements: url_or_file, --with-editable: url_or_maybe_file,
             -c --constraints: url_or_file, --overrides: url_or_file, --excludes: text, -b --build-constraints: text,
             --python-platform: text, --torch-backend: text, --index: url_or_maybe_file, --default-index: url_or_maybe_file,
             -i --index-url: host, --extra-index-url: host, -f --find-links: url_or_maybe_file, --index-strategy: text,
             -P --upgrade-package: text, --upgrade-group: text, --resolution: text, --prerelease: text,
             --prerelease-package: text, --fork-strategy: text, --exclude-newer: text, --exclude-newer-package: text,
             --reinstall-package: text, --link-mode: text, --no-build-isolation-package: text, --no-build-package: text,
             --no-binary-package: text, --refresh-package: text, -p --python: text}
          operands: [url_or_maybe_file...]
        upgrade:
          effects: [install]
          flags:
            [--all, --no-sources, --no-index, --reinstall, --compile-bytecode, --no-build-isolation, --no-build, --no-binary,
             --require-build-hashes, --no-require-build-hashes]
          options:
            {--python-platform: text, -p --python: text, --resolution: text, --prerelease: text, --prerelease-package: text,
             --fork-strategy: text, --exclude-newer: text, --exclude-newer-package: text, --index: url_or_maybe_file,
             --default-index: url_or_maybe_file, -i --index-url: host, --extra-index-url: host,
             -f --find-links: url_or_maybe_file, --index-strategy: text, --reinstall-package: text, --link-mode: text,
             --no-build-isolation-package: text, --no-build-package: text, --no-binary-package: text}
          operands: [url_or_maybe_file...]
        list: {effects: [read], flags: [--show-paths]}
        dir: {effects: [read], flags: [--bin]}
        uninstall: {effects: [system], flags: [--all], operands: [text...]}
        update-shell: {effects: [system], operands: [text...]}
    python:
      effects: [read]
      subcommands:
        list: {aliases: [ls], effects: [read], flags: [--only-installed, --all-versions], operands: [text]}
        find: {effects: [read], flags: [--system], operands: [text]}
        dir: {effects: [read], operands: [text]}
        install: {effects: [install], traits: [any_options], operands: [text...]}
        upgrade: {effects: [install], traits: [any_options], operands: [text...]}
        pin: {effects: [write], operands: [text]}
        uninstall: {effects: [system], flags: [--all], operands: [text...]}
        update-shell: {effects: [system], operands: [text...]}
    cache:
      effects: [read]
      subcommands:
        dir: {effects: [read]}
        size: {effects: [read]}
        clean: {effects: [write], operands: [text...]}
        prune: {effects: [write], flags: [--ci], operands: [text...]}
    workspace:
      effects: [read]
      subcommands:
        list: {effects: [read]}
        dir: {effects: [read]}
        metadata: {effects: [read]}
    auth:
      effects: [read]
      subcommands:
        token: {effects: [credential], traits: [any_options], operands: [text]}
        login: {effects: [system], traits: [any_options], options: {-t --token: secret, --password: secret}, operands: [text]}
        logout: {effects: [system], traits: [any_options], operands: [text]}
    self:
      effects: [read]
      subcommands:
        version: {effects: [read]}
        update: {effects: [install], operands: [text]}
  examples:
    - {command: uv run --frozen pytest -q, effects: [build]}
    - {command: uv run tool.py, effects: [script]}
    - {command: uv run --with rich pytest, effects: [build, install]}
    - {command: uv sync --all-extras, effects: [install]}
    - {command: uv pip list, effects: [read]}
    - {command: uv publish, effects: [remote_write]}

uvx:
  effects: [read]
  traits: [downloads_program]
  flags:
    [--isolated, --no-env-file, --lfs, -V --version, --no-index, -U --upgrade, --no-sources, --reinstall, --compile-bytecode,
     --no-build-isolation, --no-build, --no-binary, --require-build-hashes, --no-require-build-hashes, -n --no-cache, --refresh,
     --managed-python, --no-managed-python, --no-python-downloads, -q --quiet, -v --verbose, --system-certs, --offline,
     --no-progress, --no-config, -h --help]
  options:
    {--directory: working_directory, --from: url_or_maybe_file, -w --with: url_or_maybe_file,
     --with-editable: url_or_maybe_file, --with-requirements: url_or_file, -c --constraints: url_or_file,
     -b --build-constraints: text, --overrides: url_or_file, --env-file: read, --python-platform: text, --torch-backend: text,
     --index: url_or_maybe_file, --default-index: url_or_maybe_file, -i --index-url: host, --extra-index-url: host,
     -f --find-links: url_or_maybe_file, --index-strategy: text, -P --upgrade-package: text, --upgrade-group: text,
     --resolution: text, --prerelease: text, --prerelease-package: text, --fork-strategy: text, --exclude-newer: text,
     --exclude-newer-package: text, --reinstall-package: text, --link-mode: text, --no-build-isolation-package: text,
     --no-build-package: text, --no-binary-package: text, --refresh-package: text, -p --python: text, --color: text,
     --tls-ca-store: text, --allow-insecure-host: host, --project: text}
  operands: [wrapped_command]
  variants:
    - {if_operand: ["*"], add_effects: [install]}
  examples:
    - {command: uvx ruff check, effects: [build, install]}

poetry:
  effects: [read]
  traits: [global_options]
  flags: [-V --version, -h --help, -q --quiet, -v --verbose, -n --no-interaction, --ansi, --no-ansi, --no-cache, --no-plugins]
  options: {-C --directory: working_directory, -P --project: maybe_file}
  subcommands:
    run: {effects: [read], operands: [wrapped_command]}
    add: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    install: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    sync: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    update: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    self: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    python: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    lock: {effects: [remote_read, write], flags: [--regenerate]}
    remove: {effects: [write], flags: [-D --dev, --lock, --dry-run], options: {-G --group: text}, operands: [maybe_file...]}
    init: {effects: [write], operands: [maybe_file...]}
    new: {effects: [write], operands: [maybe_file...]}
    show:
      effects: [read]
      flags: [-t --tree, --why, -l --latest, -o --outdated, -a --all, -T --top-level, --no-truncate]
      options: {--without: text, --with: url_or_maybe_file, --only: text, -f --format: text}
      operands: [text]
      variants:
        - {if_any: [--latest, --outdated], effects: [remote_read]}
    check: {effects: [read], flags: [--lock, --strict]}
    list: {effects: [read]}
    about: {effects: [read]}
    search: {effects: [remote_read], operands: [message...]}
    build:
      effects: [build]
      flags: [--clean]
      options: {-o --output: output_directory, -f --format: text, -l --local-version: text}
    version:
      effects: [read]
      flags: [-s --short, --dry-run]
      operands: [text]
      variants:
        - {if_operand: ["*"], effects: [write]}
    env:
      effects: [read]
      subcommands:
        info: {effects: [read], flags: [-p --path, -e --executable]}
        list: {effects: [read], flags: [--full-path]}
        activate: {effects: [read]}
        use: {effects: [system], operands: [maybe_file...]}
        remove: {effects: [system], flags: [--all], operands: [maybe_file...]}
    config:
      effects: [system]
      flags: [--list, --local, --unset]
      operands: [text...]
      variants:
        - {if_operand: ["*token*", http-basic*], add_effects: [credential]}
    publish:
      effects: [remote_write]
      flags: [--build, --dry-run, --skip-existing]
      options: {-r --repository: text, -u --username: text, -p --password: secret}
  examples:
    - {command: poetry run pytest, effects: [build]}
    - {command: poetry add httpx, effects: [install]}

pdm:
  effects: [read]
  traits: [global_options]
  flags: [-V --version, -h --help, -q --quiet, -v --verbose, -n --non-interactive]
  options: {-p --project: maybe_file}
  subcommands:
    run:
      effects: [read]
      operands: [wrapped_command]
      variants:
        - {if_first_operand: ["*.py"], effects: [script], operands: [code_file]}
        - if_first_operand: [test, tests, lint, check, typecheck, format, fmt, cov, test:*, lint:*]
          effects: [build]
          operands: [arguments]
        - {if_first_operand: ["*deploy*", "*release*", "*publish*"], effects: [script], operands: [arguments]}
    add: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    install: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    sync: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    update: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    self: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    python: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    lock: {effects: [remote_read, write], flags: [--check, --refresh], options: {-G --group: text}}
    remove: {effects: [write], flags: [-d --dev, --no-sync], options: {-G --group: text}, operands: [text...]}
    list: {effects: [read], flags: [--tree --graph, --json, --freeze], operands: [text...]}
    info: {effects: [read], flags: [--json, --python, --where, --packages], operands: [text...]}
    show: {effects: [remote_read], operands: [message...]}
    search: {effects: [remote_read], operands: [message...]}
    outdated: {effects: [remote_read], operands: [message...]}
    build: {effects: [build], flags: [--no-sdist, --no-wheel], options: {-d --dest: output_directory}}
    config: {effects: [system, credential], traits: [any_options], operands: [text...]}
    publish: {effects: [remote_write], traits: [any_options], options: {-P --password: secret, -r --repository: url_or_text}}
  examples:
    - {command: pdm run test, effects: [build]}
    - {command: pdm publish, effects: [remote_write]}

hatch:
  effects: [read]
  flags: [--version, -h --help, -q --quiet, -v --verbose]
  options: {-e --env: text, -p --project: text}
  subcommands:
    run:
      effects: [read]
      operands: [wrapped_command]
      variants:
        - if_first_operand: [test, tests, lint, check, typecheck, format, fmt, cov, test:*, lint:*]
          effects: [build]
          operands: [arguments]
        - {if_first_operand: ["*deploy*", "*release*", "*publish*"], effects: [script], operands: [arguments]}
    test:
      effects: [build]
      flags: [-a --all, -c --cover, -p --parallel, -r --randomize]
      options: {-py --python: text, -k: message}
      operands: [maybe_file...]
    fmt: {effects: [build, write], flags: [--check, -l --linter, -f --formatter], operands: [maybe_file...]}
    check: {effects: [build], flags: [--fix], operands: [text...]}
    build: {effects: [build], flags: [-c --clean], options: {-t --target: text}, operands: [output_directory]}
    status: {effects: [read]}
    version:
      effects: [read]
      operands: [text]
      variants:
        - {if_operand: ["*"], effects: [write]}
    env:
      effects: [read]
      subcommands:
        show: {effects: [read], flags: [--json], operands: [text...]}
        find: {effects: [read], operands: [text...]}
        create: {effects: [install], operands: [text]}
    publish: {effects: [remote_write], traits: [any_options], options: {-a --auth: secret, -r --repo: url_or_text}}
  examples:
    - {command: hatch run release, effects: [script]}

pipenv, rye:
  effects: [read]
  flags: [--version, -h --help, --venv, --where]
  subcommands:
    run:
      effects: [read]
      operands: [wrapped_command]
      variants:
        - if_first_operand: [test, tests, lint, check, typecheck, format, fmt, cov, test:*, lint:*]
          effects: [build]
          operands: [arguments]
        - {if_first_operand: ["*deploy*", "*release*", "*publish*"], effects: [script], operands: [arguments]}
    add:
      effects: [install]
      traits: [any_options]
      options: {-r --requirements: url_or_file, --pypi-mirror: host}
      operands: [url_or_maybe_file...]
    install:
      effects: [install]
      traits: [any_options]
      options: {-r --requirements: url_or_file, --pypi-mirror: host}
      operands: [url_or_maybe_file...]
    sync:
      effects: [install]
      traits: [any_options]
      options: {-r --requirements: url_or_file, --pypi-mirror: host}
      operands: [url_or_maybe_file...]
    update:
      effects: [install]
      traits: [any_options]
      options: {-r --requirements: url_or_file, --pypi-mirror: host}
      operands: [url_or_maybe_file...]
    upgrade:
      effects: [install]
      traits: [any_options]
      options: {-r --requirements: url_or_file, --pypi-mirror: host}
      operands: [url_or_maybe_file...]
    lock: {effects: [remote_read, write]}
    remove: {effects: [write], flags: [--dev], operands: [text...]}
    uninstall: {effects: [write], flags: [--dev], operands: [text...]}
    graph: {effects: [read], flags: [--json]}
    requirements: {effects: [read], flags: [--json]}
    verify: {effects: [read], flags: [--json]}
    show: {effects: [read], flags: [--json]}
    list: {effects: [read], flags: [--json]}
    test: {effects: [build]}
    lint: {effects: [build]}
    build: {effects: [build]}
    publish: {effects: [remote_write], traits: [any_options], options: {--token: secret}}
  examples:
    - {command: pipenv run pytest, effects: [build]}

twine:
  effects: [read]
  flags: [--version]
  subcommands:
    check: {effects: [read], flags: [--strict], operands: [read...]}
    upload:
      effects: [remote_write]
      traits: [any_options]
      options: {-p --password: secret, --repository-url: host, -u --username: text, -r --repository: text, --config-file: read}
      operands: [read...]
    register:
      effects: [remote_write]
      traits: [any_options]
      options: {-p --password: secret, --repository-url: host, -u --username: text, -r --repository: text, --config-file: read}
      operands: [read...]
  examples:
    - {command: twine upload dist/a.whl, effects: [remote_write]}

pip-compile:
  effects: [remote_read, write]
  flags: [-U --upgrade, --generate-hashes, -q --quiet]
  options: {-o --output-file: write, -P --upgrade-package: text, --extra: text}
  operands: [url_or_file...]

pip-sync: {effects: [install], traits: [any_options], operands: [url_or_file...]}
