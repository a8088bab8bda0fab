# Remote shells, and programs that copy files between machines.

ssh:
  effects: [remote_write]
  flags: ["-4", "-6", -A, -a, -C, -f, -G, -g, -K, -k, -M, -N, -n, -q, -s, -T, -t, -V, -v, -X, -x, -Y, -y]
  options:
    {-b: text, -B: text, -c: text, -D: text, -e: text, -I: text, -L: text, -l: text, -m: text, -O: text, -p: text, -P: text,
     -Q: text, -R: text, -S: text, -w: text, -J: ssh_host, -W: ssh_host, -o: setting, -i: private_key, -F: read, -E: write}
  operands: [ssh_host, remote_joined_script]
  variants:
    - {if_any: [-V, -Q], unless_operand: ["*"], effects: [read]}
    - {if_any: [-I, -F], add_effects: [unknown]}
  examples:
    - {command: ssh -p 22 deploy@example.com uptime, effects: [remote_write], matches: ["fetch:example.com"]}
    - {command: ssh -i deploy_key example.com, effects: [remote_write, credential], matches: ["read:deploy_key"]}

autossh:
  effects: [remote_write]
  flags: ["-4", "-6", -A, -a, -C, -f, -G, -g, -K, -k, -N, -n, -q, -s, -T, -t, -V, -v, -X, -x, -Y, -y]
  options:
    {-b: text, -B: text, -c: text, -D: text, -e: text, -I: text, -L: text, -l: text, -m: text, -M: text, -O: text, -p: text,
     -P: text, -Q: text, -R: text, -S: text, -w: text, -J: ssh_host, -W: ssh_host, -o: setting, -i: private_key, -F: read,
     -E: write}
  operands: [ssh_host, remote_joined_script]

mosh:
  effects: [remote_write]
  flags: [-a, -n, -o, "-4", "-6"]
  options:
    {-p --port: text, --predict: text, --family: text, --bind-server: text, --experimental-remote-ip: text, --ssh: transport,
     --client: script, --server: remote_script}
  operands: [ssh_host, remote_command]

ssh-copy-id: {effects: [remote_write], flags: [-f, -n, -s], options: {-p: text, -o: setting, -i: read}, operands: [ssh_host]}

ssh-keyscan:
  effects: [remote_read]
  flags: ["-4", "-6", -c, -D, -H, -v]
  options: {-p: text, -t: text, -T: text, -f: read}
  operands: [host...]

scp:
  effects: [remote_write]
  flags: ["-3", "-4", "-6", -A, -B, -C, -O, -p, -q, -R, -r, -T, -v]
  options:
    {-c: text, -l: text, -P: text, -X: text, -J: ssh_host, -o: setting, -i: private_key, -F: read, -S: script, -D: script}
  operands: [remote_source..., remote_destination]
  variants:
    - {if_any: [-r], traits: [recursive]}
  examples:
    - {command: "scp a example.com:b", effects: [remote_write], matches: ["read:a", "fetch:example.com"]}

sftp:
  effects: [remote_write]
  flags: ["-4", "-6", -A, -a, -C, -f, -N, -p, -q, -r, -v]
  options:
    {-B: text, -c: text, -l: text, -P: text, -R: text, -s: text, -X: text, -J: ssh_host, -o: setting, -i: private_key, -b: read,
     -F: read, -S: script, -D: script}
  operands: [server, maybe_file...]

sshfs:
  effects: [remote_write, system]
  flags: [-C, -f, -s, -d]
  options: {-p: text, -o: setting, -F: read}
  operands: [server, maybe_file...]

rsync:
  effects: [write]
  flags:
    [--no-*, --remove-sent-files, -v --verbose, -q --quiet, --no-motd, -c --checksum, -a --archive, -r --recursive,
     --inc-recursive --i-r, --no-inc-recursive, --no-i-r, -R --relative, --no-implied-dirs, -b --backup, -u --update, --inplace,
     --append, --append-verify, -d --dirs, --old-dirs, --old-d, --mkpath, -l --links, -L --copy-links, --copy-unsafe-links,
     --safe-links, --insecure-links, --munge-links, -k --copy-dirlinks, -K --keep-dirlinks, -H --hard-links, -p --perms,
     -E --executability, -A --acls, -X --xattrs, -o --owner, -g --group, --devices, --copy-devices, --write-devices, --specials,
     --drop-D, -D, -t --times, -U --atimes, --open-noatime, -N --crtimes, -O --omit-dir-times, -J --omit-link-times, --super,
     --fake-super, -S --sparse, --preallocate, -n --dry-run, -W --whole-file, --no-whole-file --no-W, -x --one-file-system,
     --existing, --ignore-non-existing, --ignore-existing, --remove-source-files, --del, --delete, --delete-before,
     --delete-during, --delete-delay, --delete-after, --delete-excluded, --ignore-missing-args, --delete-missing-args,
     --ignore-errors, --force, --partial, --delay-updates, -m --prune-empty-dirs, --numeric-ids, -I --ignore-times, --size-only,
     -y --fuzzy, -z --compress, -C --cvs-exclude, -F, -0 --from0, --old-args, -s --secluded-args, --trust-sender, --blocking-io,
     --stats, -8 --8-bit-output, -h --human-readable, --progress, -P, -i --itemize-changes, --list-only, --fsync, -4 --ipv4,
     -6 --ipv6, -V --version, --no-detach, --help]
  options:
    {-@ --modify-window: text, --exclude: excluded_path, --read-batch: read, --early-input: read, --info: text, --debug: text,
     --stderr: text, --backup-dir: output_directory, --suffix: text, --chmod: text, --checksum-choice: text,
     -B --block-size: text, -e --rsh: transport, --rsync-path: remote_script, --max-delete: text, --max-size: text,
     --min-size: text, --max-alloc: text, --partial-dir: output_directory, --usermap: text, --groupmap: text, --chown: text,
     --timeout: text, --contimeout: text, -T --temp-dir: output_directory, --compare-dest: list, --copy-dest: list,
     --link-dest: list, --compress-choice: text, --compress-level: text, --compress-threads: text, --skip-compress: text,
     -f --filter: text, --exclude-from: read, --include: text, --include-from: read, --files-from: read, --copy-as: text,
     --address: text, --port: text, --sockopts: text, --outbuf: text, -M --remote-option: text, --out-format: text,
     --log-file: write, --log-file-format: text, --password-file: read, --bwlimit: text, --stop-after: text, --stop-at: text,
     --write-batch: write, --only-write-batch: write, --protocol: text, --iconv: text, --checksum-seed: text}
  operands: [remote_source..., remote_destination]
  variants:
    - {if_any: [-r, -a], traits: [recursive]}
    - {if_any: [-R, --files-from], traits: [merges_directories]}
    # An earlier include rule overrides an exclusion.
    - {if_any: [--include, --include-from, -f, -F], options: {--exclude: text}}
    - {if_operand: ["*:*"], add_effects: [remote_write]}
    - {if_any: [--remove-source-files, --remove-sent-files], traits: [removes_sources]}
    - if_any:
        [--del, --delete, --delete-before, --delete-during, --delete-delay, --delete-after, --delete-excluded,
         --delete-missing-args]
      traits: [prunes_destination]
    - if_any:
        [--del, --delete, --delete-before, --delete-during, --delete-delay, --delete-after, --delete-excluded,
         --delete-missing-args, --remove-source-files, --remove-sent-files, --write-devices]
      unless: [-n]
      add_effects: [destructive]
  examples:
    - {command: rsync -a src/ out/, effects: [write], matches: ["write:out"]}
    - {command: "rsync -az dist/ example.com:www", effects: [write, remote_write], matches: ["fetch:example.com"]}
    - {command: rsync -a --delete empty/ /data/, effects: [write, destructive], matches: ["delete:/data/*"]}

pdsh:
  effects: [remote_write]
  flags: [-a, -b, -S, -N]
  options:
    {-w: ssh_host, -l: text, -x: text, -f: text, -g: text, -t: text, -u: text, -R: text, -M: text, -X: text, -F: text, -j: text,
     -P: text}
  operands: [remote_joined_script]

clush:
  effects: [remote_write]
  flags: [-a --all, -b --dshbak, -B, -L, -N, -P, -q, -S]
  options:
    {-w: ssh_host, -l --user: text, -f --fanout: text, -g --group: text, -s --groupsource: text, -t --connect_timeout: text,
     -u --command_timeout: text, -R --worker: text, -O --option: text, -o --options: text, -m --mode: text, -x: text, -X: text,
     --groupsconf: text, --conf: text, --hostfile: text, --machinefile: text, --topology: text, --pick: text, --color: text,
     --outdir: text, --errdir: text, --dest: text, --remote: text}
  operands: [remote_joined_script]

lftp:
  effects: [remote_write]
  options: {-u: secret, -p: text, -c: console_commands, -e: console_commands, -f: read}
  operands: [host, text...]

smbclient:
  effects: [remote_write]
  flags: [-N --no-pass]
  options:
    {-U --user: secret, -W --workgroup: text, -p --port: text, -A --authentication-file: read, -c --command: console_commands}
  operands: [text...]

telnet, ftp, tftp:
  effects: [remote_write]
  flags: ["-4", "-6", -i, -n, -p, -v]
  options: {-l: text, -b: text, -e: text, -u: text, -c: text, -P: text}
  operands: [host, text...]
