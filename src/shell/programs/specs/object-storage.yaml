# Clients of object stores.

rclone:
  traits: [global_options]
  flags: [-v --verbose, -q --quiet, -P --progress, -n --dry-run, -i --interactive, --fast-list, --ignore-case]
  options:
    {--config: read, --password-command: script, --log-file: write, --cache-dir: output_directory, --temp-dir: output_directory,
     --include-from: read, --exclude-from: read, --filter-from: read, --files-from: read, --files-from-raw: read, --dump: text,
     --include: text, --exclude: text, -f --filter: text, --max-age: text, --min-age: text, --max-size: text, --min-size: text,
     --max-depth: text, --transfers: text, --checkers: text, --bwlimit: text, --retries: text, --stats: text, --log-level: text,
     --timeout: text}
  variants:
    - {if_any: [--password-command], add_effects: [script]}
    - {if_any: [--dump], add_effects: [credential]}
    # A remote such as `:sftp,ssh=COMMAND:` carries its own configuration.
    - {if_operand: [":*", "*,*=*:*"], add_effects: [unknown]}
  subcommands:
    ls, lsl, lsd, lsf, lsjson, size, about, tree:
      effects: [remote_read]
      flags: [-R --recursive, --json, --full, --dirs-only, --files-only, --absolute, --csv, --stat]
      options: {-F --format: text}
      operands: [remote_source]
    cat:
      effects: [remote_read]
      traits: [recursive]
      options: {--head: text, --tail: text, --offset: text, --count: text}
      operands: [remote_source]
    check, cryptcheck, md5sum, sha1sum:
      effects: [remote_read]
      flags: [--one-way, --download, --size-only]
      operands: [remote_source...]
    listremotes, version, help: {effects: [read], traits: [any_options], operands: [text...]}
    copy, copyto:
      effects: [remote_write]
      traits: [recursive, merges_directories]
      flags:
        [-c --checksum, -u --update, -I --ignore-times, -l --links, -M --metadata, --size-only, --ignore-existing, --immutable,
         --no-traverse, --create-empty-src-dirs]
      options:
        {--backup-dir: remote_destination, --compare-dest: remote_source, --copy-dest: remote_source, --suffix: text,
         --max-transfer: text, --order-by: text}
      operands: [remote_source, remote_destination]
    move, moveto: {extends: rclone copy, traits: [removes_sources], flags: [--delete-empty-src-dirs]}
    sync:
      extends: rclone copy
      effects: [destructive, remote_write]
      traits: [prunes_destination]
      flags: [--delete-after, --delete-before, --delete-during, --delete-excluded]
      options: {--max-delete: text}
    bisync:
      effects: [destructive, remote_write]
      traits: [any_options, recursive, merges_directories]
      operands: [remote_destination, remote_destination]
    copyurl: {effects: [remote_write], traits: [any_options], operands: [host, remote_destination]}
    mkdir, touch, rcat, settier, link: {effects: [remote_write], traits: [any_options], operands: [remote_destination]}
    delete, deletefile, purge, rmdir, rmdirs, cleanup, dedupe:
      effects: [destructive, remote_write]
      traits: [any_options, recursive, removes_sources]
      operands: [remote_source...]
    mount, nfsmount, serve, rcd: {effects: [system, remote_write], traits: [any_options]}
    authorize: {effects: [credential], traits: [any_options], operands: [text...]}
    selfupdate: {effects: [install], traits: [any_options], operands: [text...]}
    config:
      effects: [system]
      subcommands:
        file, paths, providers, redacted: {effects: [read], traits: [any_options], operands: [text...]}
        show, dump, string: {effects: [credential], traits: [any_options], operands: [text...]}
        create, update, password, edit, reconnect, disconnect:
          effects: [system]
          traits: [any_options]
          operands: [text, secret...]
        delete: {effects: [destructive], traits: [any_options], operands: [text...]}
  examples:
    - {command: "rclone lsd remote:", effects: [remote_read]}
    - {command: "rclone sync remote:site /srv/site", effects: [destructive, remote_write], matches: ["delete:/srv/site/*"]}
    - {command: "rclone move /srv/logs remote:logs", effects: [remote_write], matches: ["delete:/srv/logs"]}
    - {command: "rclone purge remote:bucket", effects: [destructive, remote_write]}
    - {command: rclone config dump, effects: [credential]}

s3cmd:
  traits: [global_options]
  flags: [-r --recursive, -f --force, -v --verbose, -q --quiet, -H --human-readable-sizes, -l --long-listing]
  options: {-c --config: read, --access_key: secret, --secret_key: secret, --host: host, --region: text}
  subcommands:
    ls, la, du, info: {effects: [remote_read], operands: [text...]}
    get:
      effects: [remote_read, write]
      traits: [writes_cwd]
      flags: [--continue, --skip-existing]
      operands: [object_source..., object_destination]
    put, cp, mv, sync:
      effects: [remote_write]
      traits: [any_options]
      flags: [--delete-removed]
      operands: [object_source..., object_destination]
      variants:
        - {if_any: [--delete-removed], add_effects: [destructive], traits: [prunes_destination]}
    mb, modify, setacl, setpolicy, setcors, setlifecycle, restore: {effects: [remote_write], traits: [any_options]}
    del, rm, rb, expire, abortmp, delpolicy, delcors, dellifecycle:
      effects: [destructive, remote_write]
      traits: [any_options]
      operands: [text...]
    signurl: {effects: [credential], traits: [any_options], operands: [text...]}
  examples:
    - {command: "s3cmd del -r s3://bucket/logs", effects: [destructive, remote_write]}

# MinIO's client. Midnight Commander has the same name, so no subcommand counts as a read.
mcli, mc:
  subcommands:
    cp, mv, mb: {effects: [remote_write], traits: [any_options], operands: [maybe_file...]}
    mirror:
      effects: [remote_write]
      traits: [any_options]
      flags: [--remove]
      operands: [maybe_file...]
      variants:
        - {if_any: [--remove], add_effects: [destructive]}
    rm, rb: {effects: [destructive, remote_write], traits: [any_options], operands: [maybe_file...]}
