# npm and npx.

npm:
  effects: [read]
  traits: [global_options]
  flags:
    [-v --version, -h --help --usage, -g --global, -s --silent, -q --quiet, -d, --verbose, -y --yes, -n --no --no-yes,
     -f --force, -a --all, -l --long, -p --parseable, --json, --workspaces --ws, --include-workspace-root, --if-present,
     --ignore-scripts, --foreground-scripts, --dry-run, --offline, --prefer-offline, --prefer-online, --prefer-dedupe,
     -S --save, -D --save-dev, -E --save-exact, -O --save-optional, -P --save-prod, -B --save-bundle, --save-peer, --no-save,
     --production, --legacy-peer-deps, --strict-peer-deps, --engine-strict, --install-links, --package-lock-only,
     --no-package-lock, --no-audit, --no-fund, --no-optional, --no-progress, --no-update-notifier, --no-color, --provenance,
     --no-git-tag-version, --allow-same-version]
  options:
    {-C --prefix: maybe_file, --cache: maybe_file, --logs-dir: maybe_file, --registry --reg: host, --proxy: host,
     --https-proxy: host, --userconfig: read, --globalconfig: read, --cafile: read, -w --workspace: text, -L --location: text,
     --loglevel: text, --tag: text, --depth: text, --omit: text, --include: text, --only: text, --access: text, --scope: text,
     --audit-level: text, --before: text, --install-strategy: text, --preid: text, --cpu: text, --os: text, --searchlimit: text,
     --color: optional text, --otp: secret, --_auth: secret, --password: secret, -m --message: message, --script-shell: script,
     --shell: script, --git: script, --editor: script, --node-options: text, --pack-destination: output_directory}
  variants:
    - {if_any: [--script-shell, --shell, --git, --editor, --node-options, --userconfig, --globalconfig], add_effects: [script]}
  subcommands:
    install:
      aliases: [add, i, in, ins, inst, insta, instal, isnt, isnta, isntal, isntall]
      effects: [install]
      operands: [url_or_maybe_file...]
    ci: {aliases: [clean-install, ic, install-clean, isntall-clean], effects: [install], operands: [url_or_maybe_file...]}
    update: {aliases: [u, up, upgrade, udpate], effects: [install], operands: [url_or_maybe_file...]}
    dedupe: {aliases: [ddp], effects: [install], operands: [url_or_maybe_file...]}
    rebuild: {aliases: [rb], effects: [install], operands: [url_or_maybe_file...]}
    link: {aliases: [ln], effects: [install], operands: [url_or_maybe_file...]}
    install-test: {aliases: [it], effects: [install, build], operands: [url_or_maybe_file...]}
    install-ci-test: {aliases: [cit, clean-install-test, sit], effects: [install, build], operands: [url_or_maybe_file...]}
    uninstall:
      aliases: [unlink, remove, rm, r, un]
      effects: [write]
      operands: [text...]
      variants:
        - {if_any: [--global, --location=global], add_effects: [system]}
    prune: {effects: [write], operands: [text...]}
    shrinkwrap: {effects: [write], operands: [text...]}
    run:
      aliases: [run-script, rum, urn]
      extends: _script_runner
      effects: [script]
      options: {"--": arguments}
      operands: [text, maybe_file...]
      variants:
        - {unless_operand: ["*"], effects: [read]}
    test: {aliases: [t, tst], effects: [build], options: {"--": arguments}}
    start: {effects: [script], options: {"--": arguments}}
    stop: {effects: [script], options: {"--": arguments}}
    restart: {effects: [script], options: {"--": arguments}}
    exec:
      aliases: [x]
      effects: [read]
      traits: [downloads_program]
      options: {--package: url_or_maybe_file, -c --call: script}
      operands: [wrapped_command]
      variants:
        - {if_any: [--no], remove_traits: [downloads_program]}
        - {if_any: [--package], add_effects: [install]}
    explore: {effects: [script], operands: [text, joined_script]}
    init:
      aliases: [create, innit]
      effects: [write]
      operands: [url_or_maybe_file, arguments]
      variants:
        - {if_operand: ["*"], effects: [install, script]}
    ls: {aliases: [list], effects: [read], operands: [text...]}
    ll: {aliases: [la], effects: [read], operands: [text...]}
    explain: {aliases: [why], effects: [read], operands: [text...]}
    query: {effects: [read], operands: [text...]}
    root: {effects: [read], operands: [text...]}
    prefix: {effects: [read], operands: [text...]}
    fund: {effects: [read], operands: [text...]}
    sbom: {effects: [read], operands: [text...]}
    find-dupes: {effects: [read], operands: [text...]}
    help: {aliases: [hlep], effects: [read], operands: [text...]}
    help-search: {effects: [read], operands: [text...]}
    completion: {effects: [read], operands: [text...]}
    get: {effects: [read], operands: [text...]}
    view:
      aliases: [info, show, v]
      effects: [remote_read]
      operands: [url_or_maybe_file...]
      variants:
        # A Git dependency is cloned and prepared.
        - {if_operand: [git+*, git@*, github:*, gitlab:*, bitbucket:*, "*://*"], add_effects: [install]}
    outdated:
      effects: [remote_read]
      operands: [url_or_maybe_file...]
      variants:
        # A Git dependency is cloned and prepared.
        - {if_operand: [git+*, git@*, github:*, gitlab:*, bitbucket:*, "*://*"], add_effects: [install]}
    search:
      aliases: [find, s, se]
      effects: [remote_read]
      operands: [url_or_maybe_file...]
      variants:
        # A Git dependency is cloned and prepared.
        - {if_operand: [git+*, git@*, github:*, gitlab:*, bitbucket:*, "*://*"], add_effects: [install]}
    ping:
      effects: [remote_read]
      operands: [url_or_maybe_file...]
      variants:
        # A Git dependency is cloned and prepared.
        - {if_operand: [git+*, git@*, github:*, gitlab:*, bitbucket:*, "*://*"], add_effects: [install]}
    whoami:
      effects: [remote_read]
      operands: [url_or_maybe_file...]
      variants:
        # A Git dependency is cloned and prepared.
        - {if_operand: [git+*, git@*, github:*, gitlab:*, bitbucket:*, "*://*"], add_effects: [install]}
    doctor:
      effects: [remote_read]
      operands: [url_or_maybe_file...]
      variants:
        # A Git dependency is cloned and prepared.
        - {if_operand: [git+*, git@*, github:*, gitlab:*, bitbucket:*, "*://*"], add_effects: [install]}
    stars:
      effects: [remote_read]
      operands: [url_or_maybe_file...]
      variants:
        # A Git dependency is cloned and prepared.
        - {if_operand: [git+*, git@*, github:*, gitlab:*, bitbucket:*, "*://*"], add_effects: [install]}
    docs:
      aliases: [home]
      effects: [remote_read]
      operands: [url_or_maybe_file...]
      variants:
        # A Git dependency is cloned and prepared.
        - {if_operand: [git+*, git@*, github:*, gitlab:*, bitbucket:*, "*://*"], add_effects: [install]}
    bugs:
      aliases: [issues]
      effects: [remote_read]
      operands: [url_or_maybe_file...]
      variants:
        # A Git dependency is cloned and prepared.
        - {if_operand: [git+*, git@*, github:*, gitlab:*, bitbucket:*, "*://*"], add_effects: [install]}
    repo:
      effects: [remote_read]
      operands: [url_or_maybe_file...]
      variants:
        # A Git dependency is cloned and prepared.
        - {if_operand: [git+*, git@*, github:*, gitlab:*, bitbucket:*, "*://*"], add_effects: [install]}
    audit:
      effects: [remote_read]
      subcommands:
        fix: {effects: [install]}
        signatures: {effects: [remote_read]}
    pack:
      effects: [build]
      operands: [url_or_maybe_file...]
      variants:
        - {if_operand: ["*"], unless_operand: [.], effects: [install]}
    pkg:
      effects: [read]
      subcommands:
        get: {effects: [read], operands: [text...]}
        set: {effects: [write], operands: [text...]}
        delete: {effects: [write], operands: [text...]}
        fix: {effects: [write], operands: [text...]}
    version:
      aliases: [verison]
      effects: [read]
      operands: [text]
      variants:
        # It runs the package's version scripts, which often push or publish.
        - {if_operand: ["*"], effects: [write, script]}
    config:
      aliases: [c]
      subcommands:
        get: {effects: [read], operands: [text...]}
        list: {aliases: [ls], effects: [read], operands: [text...]}
        set: {effects: [system], operands: [text...]}
        delete: {aliases: [rm, del], effects: [system], operands: [text...]}
        edit: {effects: [system], operands: [text...]}
        fix: {effects: [system], operands: [text...]}
    set: {effects: [system], operands: [text...]}
    cache:
      effects: [read]
      subcommands:
        ls: {effects: [read], operands: [text...]}
        verify: {effects: [read], operands: [text...]}
        clean: {aliases: [clear, rm], effects: [write], operands: [text...]}
        add: {effects: [install], operands: [url_or_maybe_file...]}
    approve-scripts: {effects: [write, script], operands: [text...]}
    deny-scripts: {effects: [write, script], operands: [text...]}
    install-scripts: {effects: [write, script], operands: [text...]}
    login: {effects: [remote_write, system], operands: [url_or_maybe_file...]}
    adduser: {aliases: [add-user], effects: [remote_write, system], operands: [url_or_maybe_file...]}
    logout: {effects: [remote_write, system], operands: [url_or_maybe_file...]}
    publish: {aliases: [pu, pub, publ, publi, publis], effects: [remote_write], operands: [url_or_maybe_file...]}
    unpublish:
      aliases: [unp, unpu, unpub, unpubl, unpubli, unpublis]
      effects: [remote_write, destructive]
      operands: [url_or_maybe_file...]
    deprecate: {effects: [remote_write], operands: [text, message]}
    undeprecate: {effects: [remote_write], operands: [text, message]}
    star: {effects: [remote_write], operands: [text, message]}
    unstar: {effects: [remote_write], operands: [text, message]}
    owner:
      aliases: [author]
      effects: [remote_write]
      operands: [text...]
      variants:
        - {if_first_operand: [ls, ls-*, list, get, view], effects: [remote_read]}
        - {if_first_operand: [destroy], add_effects: [destructive]}
    dist-tag:
      aliases: [dist-tags]
      effects: [remote_write]
      operands: [text...]
      variants:
        - {if_first_operand: [ls, ls-*, list, get, view], effects: [remote_read]}
        - {if_first_operand: [destroy], add_effects: [destructive]}
    org:
      aliases: [ogr]
      effects: [remote_write]
      operands: [text...]
      variants:
        - {if_first_operand: [ls, ls-*, list, get, view], effects: [remote_read]}
        - {if_first_operand: [destroy], add_effects: [destructive]}
    team:
      effects: [remote_write]
      operands: [text...]
      variants:
        - {if_first_operand: [ls, ls-*, list, get, view], effects: [remote_read]}
        - {if_first_operand: [destroy], add_effects: [destructive]}
    access:
      effects: [remote_write]
      operands: [text...]
      variants:
        - {if_first_operand: [ls, ls-*, list, get, view], effects: [remote_read]}
        - {if_first_operand: [destroy], add_effects: [destructive]}
    trust:
      effects: [remote_write]
      operands: [text...]
      variants:
        - {if_first_operand: [ls, ls-*, list, get, view], effects: [remote_read]}
        - {if_first_operand: [destroy], add_effects: [destructive]}
    stage:
      effects: [remote_write]
      operands: [text...]
      variants:
        - {if_first_operand: [ls, ls-*, list, get, view], effects: [remote_read]}
        - {if_first_operand: [destroy], add_effects: [destructive]}
    profile:
      effects: [remote_write]
      operands: [text...]
      variants:
        - {if_first_operand: [ls, ls-*, list, get, view], effects: [remote_read]}
        - {if_first_operand: [destroy], add_effects: [destructive]}
    token:
      effects: [read]
      subcommands:
        list: {effects: [remote_read]}
        create: {effects: [remote_write, credential], traits: [any_options]}
        revoke: {aliases: [rm, delete], effects: [remote_write, destructive], operands: [text...]}
  examples:
    - {command: npm i left-pad, effects: [install], matches: [bash:npm install *]}
    - {command: npm test -- --watch=false, effects: [build]}
    - {command: npm run test:unit, effects: [build]}
    - {command: npm --silent run build -w web, effects: [build]}
    - {command: npm run deploy, effects: [script]}
    - {command: npm run build:publish, effects: [script]}
    - {command: npm view react version --json, effects: [remote_read]}
    - {command: npm owner ls react, effects: [remote_read]}
    - {command: npm publish --access public, effects: [remote_write]}
    - {command: npm unpublish a@1.0.0, effects: [remote_write, destructive]}

npx:
  effects: [read]
  traits: [downloads_program]
  flags: [-y --yes, --no --no-install, -q --quiet, -s --silent, --offline, --prefer-offline, --workspaces, -v --version]
  options:
    {-p --package: url_or_maybe_file, -w --workspace: text, -c --call: script, --registry: host, --prefix: maybe_file,
     --loglevel: text}
  operands: [wrapped_command]
  variants:
    - {if_any: [--no], remove_traits: [downloads_program]}
    - {if_any: [--package, --registry], add_effects: [install]}
  examples:
    - {command: npx tsc --noEmit, effects: [build]}
    - {command: npx --yes eslint src, effects: [build]}

corepack:
  effects: [read]
  flags: [-v --version]
  subcommands:
    enable: {effects: [system], options: {--install-directory: output_directory}, operands: [text...]}
    disable: {effects: [system], options: {--install-directory: output_directory}, operands: [text...]}
    install: {effects: [install], traits: [any_options], operands: [text...]}
    prepare: {effects: [install], traits: [any_options], operands: [text...]}
    use: {effects: [install], traits: [any_options], operands: [text...]}
    up: {effects: [install], traits: [any_options], operands: [text...]}
    pack: {effects: [install], traits: [any_options], operands: [text...]}
    pnpm: {same_as: pnpm}
    yarn: {same_as: yarn}
  examples:
    - {command: corepack enable, effects: [system]}
