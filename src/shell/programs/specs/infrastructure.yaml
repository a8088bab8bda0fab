# Tools that deploy infrastructure from a program or a template.

pulumi:
  traits: [global_options]
  flags: [--non-interactive, --show-secrets, -j --json, -y --yes]
  options: {-C --cwd: working_directory, --config-file: read, -s --stack: text, --color: text, -v --verbose: text}
  variants:
    - {if_any: [--show-secrets], add_effects: [credential]}
  subcommands:
    version: {effects: [read]}
    whoami, about: {effects: [remote_read]}
    preview:
      aliases: [pre]
      effects: [build, remote_read]
      flags: [--diff, --expect-no-changes]
      options: {--refresh: optional text, --save-plan: write, -t --target: text, -p --parallel: text}
    up:
      aliases: [update]
      effects: [remote_write]
      traits: [any_options]
      options: {-m --message: message, --replace: text, --target-replace: text}
      variants:
        - {if_any: [--replace, --target-replace], add_effects: [destructive]}
    refresh, import, cancel, watch: {effects: [remote_write], traits: [any_options]}
    destroy:
      aliases: [down]
      effects: [destructive, remote_write]
      traits: [any_options]
      options: {-m --message: message}
      operands: [text...]
    new, install: {effects: [install], traits: [any_options]}
    login, logout: {effects: [system], traits: [any_options]}
    config:
      effects: [remote_read]
      subcommands:
        get: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
        set, set-all: {effects: [write], traits: [any_options], operands: [secret...]}
        rm, rm-all: {effects: [write], traits: [any_options], operands: [text...]}
    stack:
      effects: [remote_read]
      flags: [-u --show-urns, -i --show-ids]
      subcommands:
        ls, list, history, output: {effects: [remote_read], flags: [-a --all], operands: [text...]}
        export: {effects: [remote_read], options: {--file: write}}
        select, unselect: {effects: [write], traits: [any_options], operands: [text...]}
        init, rename, tag, change-secrets-provider: {effects: [remote_write], traits: [any_options], operands: [text...]}
        import: {effects: [destructive, remote_write], traits: [any_options], options: {--file: read}}
        rm: {aliases: [remove], effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    state:
      subcommands:
        move, rename, protect, unprotect, edit: {effects: [remote_write], traits: [any_options], operands: [text...]}
        delete: {aliases: [remove, rm], effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    env:
      subcommands:
        ls: {effects: [remote_read]}
        get, open: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
        init, set, edit: {effects: [remote_write], traits: [any_options]}
        rm: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: pulumi preview --diff, effects: [build, remote_read]}
    - {command: pulumi stack output --show-secrets, effects: [remote_read, credential]}
    - {command: pulumi -s prod destroy -y, effects: [destructive, remote_write]}

cdk:
  traits: [global_options, local_package]
  flags: [-v --verbose, -y --yes, --debug, --trace, --strict, --ci, --no-color, --no-notices, --no-lookups, --version]
  options:
    {-a --app: script, --build: script, -p --plugin: opaque, --proxy: host, --ca-bundle-path: read,
     -o --output: output_directory, --telemetry-file: write, -c --context: text, --profile: text, --region: text,
     -r --role-arn: text}
  subcommands:
    synth: {aliases: [synthesize], effects: [build], traits: [any_options], operands: [text...]}
    list: {aliases: [ls], effects: [build], traits: [any_options], operands: [text...]}
    diff: {effects: [build, remote_read], traits: [any_options], options: {--template: read}, operands: [text...]}
    metadata, drift, validate: {effects: [build, remote_read], traits: [any_options], operands: [text...]}
    doctor, notices: {effects: [remote_read], traits: [any_options], operands: [text...]}
    context:
      effects: [read]
      flags: [-j --json, --clear, -f --force]
      options: {-e --reset: text}
      variants:
        - {if_any: [--reset, --clear], effects: [write]}
    init, migrate: {effects: [install], traits: [any_options]}
    bootstrap, deploy, import, orphan, publish-assets, refactor, rollback, watch:
      effects: [remote_write]
      traits: [any_options]
      options: {--outputs-file: write, --template: read}
      operands: [text...]
    destroy, gc: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: cdk synth, effects: [build]}
    - {command: cdk destroy --all --force, effects: [destructive, remote_write]}

cdktf:
  traits: [local_package]
  subcommands:
    synth: {effects: [build]}
    diff, plan: {effects: [build, remote_read], operands: [text...]}
    get, init: {effects: [install], traits: [any_options]}
    deploy, apply, watch: {effects: [remote_write], traits: [any_options]}
    destroy: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}

sam:
  subcommands:
    build, validate:
      effects: [build]
      flags: [-u --use-container, --lint, --cached, --parallel]
      options: {-t --template --template-file: read}
    local: {effects: [script], traits: [any_options]}
    init: {effects: [install], traits: [any_options]}
    deploy, sync, package, publish, remote: {effects: [remote_write], traits: [any_options]}
    delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: sam delete --stack-name web, effects: [destructive, remote_write]}

serverless:
  aliases: [sls]
  traits: [local_package, global_options]
  options: {-s --stage: text, -r --region: text}
  subcommands:
    info, logs: {effects: [remote_read], flags: [-t --tail, --verbose], options: {-f --function: text}}
    package: {effects: [build]}
    deploy, invoke, rollback: {effects: [remote_write], traits: [any_options]}
    remove: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: sls remove --stage prod, effects: [destructive, remote_write]}

sst:
  traits: [local_package, global_options]
  options: {--stage: text}
  subcommands:
    dev, shell: {effects: [script, remote_write], traits: [any_options]}
    deploy: {effects: [remote_write], traits: [any_options]}
    remove: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}

azd:
  subcommands:
    version: {effects: [read]}
    up, deploy, provision: {effects: [remote_write], traits: [any_options]}
    down: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    env:
      subcommands:
        list: {effects: [read]}
        get-value, get-values: {effects: [credential], traits: [any_options], operands: [text...]}
    auth:
      subcommands:
        token: {effects: [credential], traits: [any_options]}
        login, logout: {effects: [system], traits: [any_options]}
  examples:
    - {command: azd down --purge, effects: [destructive, remote_write]}

nomad:
  subcommands:
    version: {effects: [read]}
    status: {effects: [remote_read], operands: [text...]}
    run: {effects: [remote_write], traits: [any_options, single_dash_options], operands: [read]}
    stop: {effects: [destructive, remote_write], traits: [any_options, single_dash_options], operands: [text...]}
    job, alloc, node, var, namespace, volume:
      subcommands:
        status, logs, list:
          effects: [remote_read]
          traits: [single_dash_options]
          flags: [--verbose, --json, --stderr]
          operands: [text...]
        get: {effects: [remote_read, credential], traits: [single_dash_options, any_options], operands: [text...]}
        run, put, restart, scale, apply: {effects: [remote_write], traits: [single_dash_options, any_options]}
        stop, delete, purge:
          effects: [destructive, remote_write]
          traits: [single_dash_options, any_options]
          operands: [text...]

consul:
  subcommands:
    version: {effects: [read]}
    members, info: {effects: [remote_read]}
    kv:
      subcommands:
        get, export:
          effects: [remote_read]
          traits: [single_dash_options]
          flags: [--recurse, --keys, --detailed]
          operands: [text]
        put, import: {effects: [remote_write], traits: [single_dash_options, any_options], operands: [data...]}
        delete: {effects: [destructive, remote_write], traits: [single_dash_options, any_options], operands: [text...]}
    snapshot:
      subcommands:
        save: {effects: [remote_read, write], operands: [write]}
        restore: {effects: [destructive, remote_write], operands: [read]}
  examples:
    - {command: consul kv delete -recurse app/, effects: [destructive, remote_write]}
