# Backup tools.

restic:
  traits: [global_options]
  flags: [--cleanup-cache, --insecure-no-password, --insecure-tls, --json, --no-cache, --no-extra-verify, --no-lock, -q --quiet]
  options:
    {-r --repo: url_or_maybe_file, --repository-file: read, -p --password-file: private_key, --password-command: script,
     --cacert: read, --tls-client-cert: private_key, --cache-dir: output_directory, -o --option: opaque,
     -v --verbose: optional text, --compression: text, --http-user-agent: text, --key-hint: text, --limit-download: text,
     --limit-upload: text, --pack-size: text, --retry-lock: text, --stuck-request-timeout: text}
  variants:
    - {if_any: [--password-command], add_effects: [script]}
  subcommands:
    version, features, options: {effects: [read]}
    snapshots, ls, find, diff, stats, list, check: {effects: [remote_read], traits: [any_options], operands: [text...]}
    cat:
      effects: [remote_read]
      traits: [any_options]
      operands: [text...]
      variants:
        - {if_operand: [masterkey, key], add_effects: [credential]}
    dump: {effects: [remote_read], traits: [any_options], options: {-t --target: write}, operands: [text, maybe_file]}
    backup:
      effects: [remote_write]
      traits: [recursive]
      flags:
        [-n --dry-run, --exclude-caches, -f --force, --ignore-ctime, --ignore-inode, --no-scan, -x --one-file-system,
         --skip-if-unchanged, --stdin, --stdin-from-command, --with-atime]
      options:
        {-e --exclude: excluded_path, --exclude-file: read, --files-from: opaque, --files-from-raw: opaque,
         --files-from-verbatim: opaque, --iexclude-file: read, --exclude-if-present: text, --exclude-larger-than: text,
         -g --group-by: text, -H --host: text, --iexclude: text, --parent: text, --read-concurrency: text,
         --stdin-filename: text, --tag: text, --time: text}
      operands: [read...]
      variants:
        - {if_any: [--stdin-from-command], add_effects: [script], operands: [wrapped_command]}
    restore:
      effects: [remote_read, write]
      flags: [--delete, --dry-run, --sparse, --verify]
      options:
        {-t --target: output_directory, -e --exclude: text, --exclude-file: text, --exclude-xattr: text, -H --host: text,
         --iexclude: text, --iexclude-file: text, --iinclude: text, --iinclude-file: text, -i --include: text,
         --include-file: text, --include-xattr: text, --overwrite: text, --path: text, --tag: text}
      operands: [text]
      variants:
        - {if_any: [--delete], add_effects: [destructive]}
    init, copy, migrate, recover, tag, unlock: {effects: [remote_write], traits: [any_options]}
    mount: {effects: [system], traits: [any_options]}
    forget, prune: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    rewrite, repair:
      effects: [remote_write]
      traits: [any_options]
      flags: [--forget]
      operands: [text...]
      variants:
        - {if_any: [--forget], add_effects: [destructive]}
    key:
      subcommands:
        list: {effects: [remote_read]}
        add, passwd: {effects: [remote_write], traits: [any_options], options: {--new-password-file: private_key}}
        remove: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: restic -r /srv/repo snapshots, effects: [remote_read]}
    - {command: restic forget --keep-last 1 --prune, effects: [destructive, remote_write]}
    - {command: restic restore latest --target /srv/app, effects: [remote_read, write], matches: ["write:/srv/app/*"]}

borg:
  aliases: [borgbackup]
  traits: [global_options]
  flags: [-v --verbose, -p --progress, -V --version]
  options: {-r --repo: repository, --rsh: transport, --remote-path: remote_script}
  subcommands:
    list, info, diff:
      effects: [remote_read]
      flags: [--json, --json-lines, --short]
      options: {--format: text, --last: text, --first: text, -a --glob-archives: text, --sort-by: text}
      operands: [repository, text...]
    check:
      effects: [remote_read]
      flags: [--repair, --verify-data, --repository-only, --archives-only]
      operands: [repository]
      variants:
        - {if_any: [--repair], effects: [destructive, remote_write]}
    create:
      effects: [remote_write]
      traits: [any_options, recursive]
      flags: [--content-from-command, --paths-from-command]
      options: {-e --exclude: excluded_path, -C --compression: text}
      operands: [repository, read...]
      variants:
        - if_any: [--content-from-command, --paths-from-command]
          add_effects: [script]
          operands: [repository, wrapped_command]
    extract: {effects: [remote_read, write], traits: [any_options, writes_cwd], operands: [repository, text...]}
    export-tar: {effects: [remote_read, write], options: {--tar-filter: script}, operands: [repository, write, text...]}
    with-lock: {effects: [remote_write], operands: [repository, wrapped_command]}
    init, rename, break-lock, config, import-tar, upgrade:
      effects: [remote_write]
      traits: [any_options]
      operands: [repository, maybe_file...]
    mount, umount, serve: {effects: [system], traits: [any_options]}
    delete, prune, compact, recreate, repo-delete:
      effects: [destructive, remote_write]
      traits: [any_options]
      operands: [repository, text...]
    key:
      subcommands:
        export: {effects: [credential], traits: [any_options], operands: [repository, write]}
        import, change-passphrase: {effects: [remote_write], traits: [any_options]}
  examples:
    - {command: borg prune --keep-daily 7 /srv/repo, effects: [destructive, remote_write]}

velero:
  traits: [global_options]
  options: {--kubeconfig: read, -n --namespace: text, --kubecontext: text}
  variants:
    - {if_any: [--kubeconfig], add_effects: [script]}
  subcommands:
    version: {effects: [remote_read], flags: [--client-only]}
    get, describe:
      effects: [remote_read]
      flags: [--details]
      options: {-o --output: text, -l --selector: text}
      operands: [text...]
    create, install: {effects: [remote_write], traits: [any_options], options: {--secret-file: private_key}}
    delete, uninstall: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    backup, backup-location, restore, schedule, snapshot-location:
      subcommands:
        get, describe, logs: {extends: velero get}
        create, set, pause, unpause: {effects: [remote_write], traits: [any_options]}
        delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: velero backup delete nightly --confirm, effects: [destructive, remote_write]}
