# Secret managers. Those that run a command give it the secrets in its environment.

vault:
  effects: [read]
  traits: [single_dash_options, global_options]
  flags: [--version]
  options:
    {--address: host, --agent-address: host, --ca-cert: read, --client-cert: read, --client-key: private_key,
     --unlock-key: secret, --namespace: text, --format: text, --field: text, --mount: text}
  subcommands:
    status, version, version-history, path-help, list, monitor:
      effects: [remote_read]
      traits: [single_dash_options, any_options]
      operands: [text...]
    read, unwrap: {effects: [remote_read, credential], traits: [single_dash_options, any_options], operands: [text...]}
    write, patch: {effects: [remote_write], traits: [single_dash_options, any_options], operands: [text, data...]}
    delete: {effects: [destructive, remote_write], traits: [single_dash_options, any_options], operands: [text...]}
    login: {effects: [system, credential], traits: [single_dash_options, any_options], operands: [secret...]}
    print: {effects: [credential], traits: [any_options], operands: [text...]}
    agent, proxy, server, ssh: {effects: [script], traits: [any_options]}
    kv:
      subcommands:
        list: {same_as: vault list}
        get: {extends: vault read}
        put, patch, rollback, undelete, enable-versioning: {extends: vault write}
        delete, destroy: {extends: vault delete}
        metadata:
          extends: vault kv
          subcommands:
            get: {extends: vault list}
    token:
      subcommands:
        capabilities: {extends: vault list}
        lookup: {extends: vault read}
        create, renew: {extends: vault write, effects: [remote_write, credential]}
        revoke: {extends: vault delete}
    audit, auth, lease, namespace, plugin, policy, secrets:
      subcommands:
        list, lookup, read, info: {extends: vault list}
        create, enable, move, patch, register, reload, renew, tune, write, lock, unlock: {extends: vault write}
        delete, deregister, disable, revoke: {extends: vault delete}
    operator:
      subcommands:
        key-status, members, usage: {extends: vault list}
        init, generate-root, rekey: {extends: vault write, effects: [remote_write, credential]}
        rotate, seal, step-down, unseal:
          effects: [remote_write]
          traits: [single_dash_options, any_options]
          operands: [secret]
        raft:
          subcommands:
            list-peers: {extends: vault list}
            join: {extends: vault write}
            remove-peer: {extends: vault delete}
            snapshot:
              subcommands:
                save: {effects: [remote_read, write, credential], operands: [write]}
                restore: {effects: [destructive, remote_write], traits: [single_dash_options, any_options], operands: [read]}
  examples:
    - {command: vault kv get -field=password secret/db, effects: [remote_read, credential]}
    - {command: vault kv metadata delete secret/db, effects: [destructive, remote_write]}
    - {command: vault secrets list, effects: [remote_read]}

op:
  traits: [global_options]
  flags: [--cache, --no-color]
  options: {--config: maybe_file, --session: secret, --account: text, --format: text}
  subcommands:
    run:
      effects: [remote_read]
      flags: [--no-masking]
      options: {--env-file: read, --environment: text}
      operands: [wrapped_command]
      variants:
        - {if_any: [--no-masking], add_effects: [credential]}
    read: {effects: [remote_read, credential], traits: [any_options], options: {-o --out-file: write}, operands: [text...]}
    inject: {effects: [remote_read, credential], traits: [any_options], options: {-i --in-file: read, -o --out-file: write}}
    signin: {effects: [system, credential], traits: [any_options], operands: [text...]}
    signout: {effects: [system], traits: [any_options], operands: [text...]}
    whoami: {effects: [remote_read]}
    item, document:
      subcommands:
        list: {aliases: [ls], effects: [remote_read], traits: [any_options], operands: [text...]}
        get, share:
          effects: [remote_read, credential]
          traits: [any_options]
          options: {-o --out-file: write}
          operands: [text...]
        create, edit, move: {effects: [remote_write], traits: [any_options]}
        delete: {aliases: [remove, rm], effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    account, group, user, vault:
      subcommands:
        list, ls, get: {effects: [remote_read], traits: [any_options], operands: [text...]}
        add, create, edit: {effects: [remote_write], traits: [any_options], operands: [text...]}
        delete, remove, rm, forget: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: "op read op://app/db/password", effects: [remote_read, credential]}
    - {command: op vault delete app, effects: [destructive, remote_write]}

doppler:
  traits: [global_options]
  flags: [--json, --silent]
  options: {-t --token: secret, --api-host: host, -c --config: text, -p --project: text, --scope: text}
  subcommands:
    run:
      effects: [remote_read]
      flags: [--watch, --no-cache, --no-fallback, --fallback-readonly, --fallback-only, --forward-signals]
      options:
        {--command: script, --fallback: write, --mount: write, --mount-template: read, --passphrase: secret,
         --preserve-env: optional text, --mount-format: text, --mount-max-reads: text, --name-transformer: text,
         --dynamic-ttl: text}
      operands: [wrapped_command]
    secrets:
      effects: [remote_read, credential]
      flags: [--only-names, --raw]
      variants:
        - {if_any: [--only-names], effects: [remote_read]}
      subcommands:
        get, download, substitute: {effects: [remote_read, credential], traits: [any_options]}
        set, upload: {effects: [remote_write, credential], traits: [any_options]}
        delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    configure: {effects: [credential], traits: [any_options]}
    login, logout, setup: {effects: [system], traits: [any_options], operands: [text...]}
    me: {effects: [remote_read]}
    projects, configs, environments:
      effects: [remote_read]
      subcommands:
        get: {effects: [remote_read], traits: [any_options], operands: [text...]}
        create, update, rename, clone, lock, unlock: {effects: [remote_write], traits: [any_options], operands: [text...]}
        delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: doppler secrets get DB_URL --plain, effects: [remote_read, credential]}
    - {command: doppler projects delete app, effects: [destructive, remote_write]}

infisical:
  traits: [global_options]
  flags: [--silent]
  options: {--domain: host, --token: secret, -e --env: text, --path: text, --projectId: text}
  subcommands:
    run:
      effects: [remote_read]
      flags: [--watch, --recursive, --expand]
      options: {-c --command: script, --project-config-dir: maybe_file, -t --tags: text}
      operands: [wrapped_command]
    export: {effects: [remote_read, credential], traits: [any_options]}
    secrets:
      effects: [remote_read, credential]
      subcommands:
        get: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
        set: {effects: [remote_write], traits: [any_options], operands: [secret...]}
        delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    login, init: {effects: [system], traits: [any_options]}
  examples:
    - {command: infisical export --env prod, effects: [remote_read, credential]}

aws-vault:
  traits: [global_options]
  flags: [--debug]
  options: {--backend: text, --prompt: text}
  subcommands:
    exec:
      effects: [remote_read]
      traits: [starts_shell]
      flags: [-n --no-session, -j --json, -s --server --ec2-server, --ecs-server, --lazy, --stdout]
      options: {-t --mfa-token: secret, -d --duration: text, --region: text}
      operands: [text, wrapped_command]
      variants:
        - {if_any: [--json, --ec2-server, --ecs-server], add_effects: [credential]}
    export, login: {effects: [credential], traits: [any_options], operands: [text...]}
    list: {aliases: [ls], effects: [read], traits: [any_options], operands: [text...]}
    add, clear: {effects: [system], traits: [any_options], operands: [text...]}
    rotate: {effects: [remote_write], traits: [any_options], operands: [text...]}
    remove: {aliases: [rm], effects: [destructive], traits: [any_options], operands: [text...]}
  examples:
    - {command: aws-vault export prod, effects: [credential]}

sops:
  effects: [write]
  flags: [-d --decrypt, -e --encrypt, -r --rotate, -i --in-place]
  options:
    {--config: read, --output: write, -a --age: text, -k --kms: text, -p --pgp: text, --input-type: text, --output-type: text,
     --encrypted-regex: text, --extract: text}
  operands: [edit...]
  variants:
    - {if_any: [--encrypt, --decrypt, --rotate], effects: [read], operands: [read...]}
    - {unless: [--encrypt], if_operand: ["*"], add_effects: [credential]}
    - {if_any: [--in-place], add_effects: [write], operands: [edit...]}
  subcommands:
    decrypt:
      effects: [credential]
      traits: [any_options]
      flags: [-i --in-place]
      options: {--output: write, --extract: text, --input-type: text, --output-type: text}
      operands: [read]
      variants:
        - {if_any: [--in-place], add_effects: [write], operands: [edit]}
    encrypt:
      effects: [read]
      flags: [-i --in-place]
      options:
        {--output: write, -a --age: text, -k --kms: text, -p --pgp: text, --input-type: text, --output-type: text,
         --encrypted-regex: text}
      operands: [read]
      variants:
        - {if_any: [--in-place], effects: [write], operands: [edit]}
    edit, rotate, set, unset, updatekeys: {effects: [write, credential], traits: [any_options], operands: [edit, text...]}
    exec-env, exec-file: {effects: [credential], traits: [any_options], operands: [read, script]}
    filestatus: {effects: [read], operands: [read]}
  examples:
    - {command: sops -d secrets.enc.yaml, effects: [read, credential], matches: ["read:secrets.enc.yaml"]}
    - {command: sops -e -i secrets.yaml, effects: [read, write], matches: ["write:secrets.yaml"]}

pass:
  effects: [credential]
  traits: [any_options]
  operands: [text...]
  variants:
    - {unless_operand: ["*"], effects: [read]}
  subcommands:
    show:
      aliases: [ls, list]
      effects: [credential]
      traits: [any_options]
      operands: [text...]
      variants:
        - {unless_operand: ["*"], effects: [read]}
    find: {aliases: [search], effects: [read], traits: [any_options], operands: [text...]}
    grep, generate, edit: {effects: [credential], traits: [any_options], operands: [text...]}
    init, insert, add, mv, rename, cp, copy: {effects: [system], traits: [any_options], operands: [text...]}
    rm: {aliases: [remove, delete], effects: [destructive], traits: [any_options], operands: [text...]}
    git: {effects: [unknown], operands: [arguments]}
  examples:
    - {command: pass show web/db, effects: [credential]}
    - {command: pass rm -r web, effects: [destructive]}

bw:
  traits: [global_options]
  flags: [--raw, --pretty, --nointeraction]
  options: {--session: secret}
  subcommands:
    status, sync: {effects: [remote_read]}
    get, list, generate, export, unlock, login, receive:
      effects: [remote_read, credential]
      traits: [any_options]
      options: {--output: write}
      operands: [text...]
    lock, logout, config: {effects: [system], traits: [any_options], operands: [text...]}
    create, edit, confirm, import, restore, send: {effects: [remote_write], traits: [any_options]}
    delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: bw get password github, effects: [remote_read, credential]}
