# Programs that run a command as another user, or in another namespace or sandbox.

sudo:
  effects: [system]
  traits: [elevates, accepts_assignments, abbreviations]
  flags:
    [-A --askpass, -B --bell, -b --background, -e --edit, -H --set-home, -i --login, -K --remove-timestamp,
     -k --reset-timestamp, -l --list, -N --no-update, -n --non-interactive, -P --preserve-groups, -S --stdin, -s --shell,
     -V --version, -v --validate]
  options:
    {-D --chdir: working_directory, -h --host --help: text, -a --auth-type: text, -c --login-class: text, -R --chroot: text,
     -C --close-from: text, --preserve-env: optional text, -g --group: text, -p --prompt: text, -r --role: text,
     -t --type: text, -U --other-user: text, -T --command-timeout: text, -u --user: text}
  equivalents: {-E: [--preserve-env]}
  operands: [wrapped_command]
  variants:
    - {if_any: [-s, -i], traits: [starts_shell]}
    - {if_any: [-e], add_effects: [write], operands: [edited_files]}
    - {if_any: [-l, -v, -V], operands: [text...]}
  examples:
    - {command: sudo -u app rm -r /srv/a, effects: [system, destructive], matches: ["bash:rm *"]}
    - {command: sudo -l rm a, effects: [system], does_not_match: ["bash:rm *"]}

sudoedit: {effects: [system, write], operands: [edit...]}

doas:
  effects: [system]
  traits: [elevates]
  flags: [-L, -n, -s]
  options: {-u: text, -C: text, -a: text}
  operands: [wrapped_command]
  variants:
    - {if_any: [-s], traits: [starts_shell]}

pkexec, run0:
  effects: [system]
  traits: [elevates, starts_shell]
  flags: [--keep-cwd, --disable-internal-agent]
  options:
    {-u --user: text, -g --group: text, -D --chdir: working_directory, --setenv: text, --unit: text, --property: text,
     --description: text, --slice: text, --nice: text, --background: text, --machine: text}
  operands: [wrapped_command]

gosu, su-exec, setuidgid: {effects: [system], traits: [elevates], operands: [text, wrapped_command]}

su:
  effects: [system]
  traits: [elevates, starts_shell, abbreviations]
  flags: [-l --login, -f --fast, -m -p --preserve-environment, -P --pty, -h --help, -V --version]
  options:
    {-c --command --session-command: script, -g --group: text, -G --supp-group: text, -s --shell: text,
     -w --whitelist-environment: text}
  operands: [text...]
  examples:
    - {command: "su root -c 'rm -r a'", effects: [system, destructive], matches: ["bash:rm *"]}

runuser:
  extends: su
  options: {-u --user: text}
  variants:
    - {if_any: [-u], remove_traits: [starts_shell], operands: [wrapped_command]}

sg: {effects: [system], traits: [elevates, starts_shell], options: {-c: script}, operands: [text, joined_script]}
newgrp: {effects: [system], traits: [elevates, starts_shell], operands: [text]}

chpst:
  effects: [system]
  traits: [elevates]
  flags: [-v, -V, -P, "-0", "-1", "-2"]
  options:
    {-u: text, -U: text, -b: text, -e: text, -C: text, -/: text, -n: text, -l: text, -L: text, -m: text, -d: text, -o: text,
     -p: text, -f: text, -c: text, -r: text, -t: text}
  operands: [wrapped_command]

runcon:
  effects: [system]
  traits: [abbreviations]
  flags: [-c --compute, --version, --help]
  options: {-t --type: text, -u --user: text, -r --role: text, -l --range: text}
  operands: [text, wrapped_command]
  variants:
    - {if_any: [-c, -u, -r, -t, -l], operands: [wrapped_command]}

capsh:
  effects: [system]
  flags: [--print]
  options: {--: joined_script, -+: joined_script, --shell: entrypoint}
  operands: [text...]

setpriv:
  effects: [system]
  traits: [abbreviations]
  flags:
    [--clear-groups, -d --dump, --keep-groups, --init-groups, --list-caps, --no-new-privs, --reset-env, -h --help, -V --version]
  options:
    {--reuid: text, --ruid: text, --euid: text, --regid: text, --rgid: text, --egid: text, --groups: text, --securebits: text,
     --pdeathsig: text, --selinux-label: text, --apparmor-profile: text, --inh-caps: text, --ambient-caps: text,
     --bounding-set: text}
  operands: [wrapped_command]

chroot:
  effects: [system]
  traits: [starts_shell, abbreviations]
  flags: [--skip-chdir, --version, --help]
  options: {--groups: text, --userspec: text}
  operands: [maybe_file, wrapped_command]

proot:
  effects: [system]
  traits: [starts_shell]
  flags: [-V --version --about, -h --help --usage, -0 --root-id]
  options:
    {-q --qemu: script, -r --rootfs: maybe_file, -b -m --bind --mount: maybe_file, -w --pwd --cwd: text, -v --verbose: text,
     -k --kernel-release: text, -i --change-id: text, -R: maybe_file, -S: maybe_file}
  operands: [wrapped_command]

unshare:
  effects: [system]
  traits: [starts_shell, abbreviations]
  flags:
    [-i --ipc, -m --mount, -n --net, -p --pid, -u --uts, -U --user, -C --cgroup, -T --time, -f --fork, --keep-caps, --map-auto,
     -r --map-root-user, -c --map-current-user, -h --help, -V --version]
  options:
    {-w --wd: working_directory, -R --root: text, --mount-proc: optional text, --kill-child: optional text, --map-user: text,
     --map-users: text, --map-group: text, --map-groups: text, --propagation: text, --setgroups: text, -S --setuid: text,
     -G --setgid: text, --monotonic: text, --boottime: text}
  operands: [wrapped_command]

nsenter:
  effects: [system]
  traits: [starts_shell, abbreviations]
  flags: [-a --all, --preserve-credentials, -F --no-fork, -Z --follow-context, -h --help, -V --version]
  options:
    {-W --wdns: text, -t --target: text, -m --mount: optional text, -u --uts: optional text, -i --ipc: optional text,
     -n --net: optional text, -p --pid: optional text, -U --user: optional text, -C --cgroup: optional text,
     -T --time: optional text, -G --setgid: text, -S --setuid: text, -r --root: optional text, -w --wd: optional text}
  operands: [wrapped_command]

firejail: {effects: [system], operands: [wrapped_command]}
nsjail: {effects: [system], options: {--: wrapped_command}, operands: [text...]}

bwrap:
  effects: [system]
  flags: [--unshare-*, --share-net, --clearenv, --new-session, --die-with-parent, --as-pid-1]
  options:
    {--chdir: working_directory, --overlay: [text, text, text], --bind: [text, text], --bind-try: [text, text],
     --dev-bind: [text, text], --dev-bind-try: [text, text], --ro-bind: [text, text], --ro-bind-try: [text, text],
     --setenv: [text, text], --file: [text, text], --bind-data: [text, text], --ro-bind-data: [text, text],
     --symlink: [text, text], --chmod: [text, text], --args: text, --argv0: text, --userns: text, --userns2: text,
     --pidns: text, --uid: text, --gid: text, --hostname: text, --unsetenv: text, --lock-file: text, --sync-fd: text,
     --perms: text, --size: text, --remount-ro: text, --overlay-src: text, --tmp-overlay: text, --ro-overlay: text,
     --proc: text, --dev: text, --tmpfs: text, --mqueue: text, --dir: text, --seccomp: text, --add-seccomp-fd: text,
     --exec-label: text, --file-label: text, --block-fd: text, --userns-block-fd: text, --info-fd: text, --json-status-fd: text,
     --cap-add: text, --cap-drop: text}
  operands: [wrapped_command]

sandbox-exec: {effects: [system], options: {-f: text, -p: text, -n: text, -D: text}, operands: [wrapped_command]}

systemd-run:
  effects: [system]
  traits: [abbreviations]
  flags:
    [--no-ask-password, --scope, --slice-inherit, -r --remain-after-exit, --send-sighup, -d --same-dir, -t --pty, -P --pipe,
     -S --shell, -q --quiet, --on-clock-change --on-timezone-change, --no-block, --wait, -G --collect, --user, --system,
     -h --help, --version]
  options:
    {--uid: text, --gid: text, --path-property: text, --socket-property: text, --timer-property: text, -H --host: host,
     -u --unit: text, -p --property: text, --description: text, --slice: text, --service-type: text, --nice: text,
     --working-directory: working_directory, -E --setenv: text, --on-calendar: text, -M --machine: text, --on-active: text,
     --on-boot: text, --on-startup: text, --on-unit-active: text, --on-unit-inactive: text}
  operands: [wrapped_command]
  examples:
    - {command: systemd-run --on-active 5 rm -r a, effects: [system, destructive], matches: ["bash:rm *"]}
