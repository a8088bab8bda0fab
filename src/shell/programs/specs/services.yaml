# Service managers, schedulers, logs and power control.

systemctl:
  effects: [read]
  traits: [global_options]
  flags:
    [--no-legend, -P, -a --all, -r --recursive, --reverse, --after, --before, --with-dependencies, -l --full, --value,
     --show-types, -T --show-transaction, --fail, -i, --dry-run, -q --quiet, --no-block, --wait, --user, --system, --failed,
     --no-wall, --global, --no-reload, --no-ask-password, -f --force, --now, --runtime, --firmware-setup, --plain, --mkdir,
     --marked, --read-only, --no-pager, -h --help, --version]
  options:
    {-H --host: host, --root: maybe_file, -t --type: text, --state: text, -p --property: text, --job-mode: text,
     --check-inhibitors: text, --kill-whom: text, -s --signal: text, --what: text, --message: text, --image: text,
     --preset-mode: text, -n --lines: text, -o --output: text, --boot-loader-menu: text, --boot-loader-entry: text,
     --reboot-argument: text, --timestamp: text, -M --machine: text, --legend: text}
  subcommands:
    list-*, is-*, status, show, cat, help, get-default: {effects: [read], operands: [text...]}
    show-environment: {effects: [credential]}
    start, stop, reload, restart: {effects: [system], operands: [text...]}
    try-restart: {aliases: [condrestart], effects: [system], operands: [text...]}
    reload-or-restart, try-reload-or-restart, isolate, kill, freeze, thaw: {effects: [system], operands: [text...]}
    enable, disable, reenable, preset, preset-all, mask, unmask, link, revert: {effects: [system], operands: [maybe_file...]}
    add-wants, add-requires, edit: {effects: [system], operands: [maybe_file...]}
    set-*, unset-environment, import-environment, reset-failed, daemon-reload: {effects: [system], operands: [text...]}
    daemon-reexec, cancel, bind, mount-image: {effects: [system], operands: [text...]}
    log-level, log-target, service-*, default, rescue, emergency, exit: {effects: [system], operands: [text...]}
    switch-root: {effects: [system], operands: [text...]}
    halt, poweroff, reboot, soft-reboot, kexec, suspend, hibernate, hybrid-sleep: {effects: [system], operands: [text...]}
    suspend-then-hibernate: {effects: [system], operands: [text...]}
    clean: {effects: [system, destructive], operands: [text...]}
  examples:
    - {command: systemctl status nginx --no-pager, effects: [read]}
    - {command: systemctl --user restart app, effects: [system], matches: ["bash:systemctl restart *"]}
    - {command: systemctl restart app -H example.com, effects: [system], matches: ["fetch:example.com"]}

journalctl:
  effects: [read]
  traits: [abbreviations]
  flags:
    [--system, --user, -b --boot, -NUMBER, --no-full, -l --full, -m --merge, -k --dmesg, -r --reverse, --show-cursor, --utc,
     -x --catalog, --no-hostname, -a --all, -f --follow, --no-tail, -q --quiet, --no-pager, -e --pager-end, --force,
     -N --fields, --list-boots, --disk-usage, --verify, --sync, --relinquish-var, --smart-relinquish-var, --flush, --rotate,
     --header, --update-catalog, --setup-keys, -h --help, --version]
  options:
    {-S --since: text, -U --until: text, --vacuum-size: text, --vacuum-time: text, --vacuum-files: text, -g --grep: message,
     -D --directory: read, --file: read, --cursor-file: write, -M --machine: text, --root: text, --image: text,
     --namespace: text, -c --cursor: text, --after-cursor: text, -u --unit: text, --user-unit: text, -t --identifier: text,
     -p --priority: text, --facility: text, --case-sensitive: optional text, -o --output: text, --output-fields: text,
     -n --lines: text, --interval: text, --verify-key: text, -F --field: text, --list-catalog: optional text,
     --dump-catalog: optional text}
  operands: [text...]
  variants:
    - if_any: [--sync, --relinquish-var, --smart-relinquish-var, --flush, --rotate, --update-catalog, --setup-keys]
      effects: [system]
    - {if_any: [--vacuum-size, --vacuum-time, --vacuum-files], effects: [system, destructive]}
  examples:
    - {command: journalctl -u nginx --since today -n 50, effects: [read]}
    - {command: journalctl --vacuum-time=1d, effects: [system, destructive]}

loginctl:
  effects: [system]
  traits: [global_options]
  flags: [--no-pager, --no-legend, -a --all]
  options: {-p --property: text, -H --host: host}
  operands: [text...]
  subcommands:
    list-*, show-*, *-status: {effects: [read], operands: [text...]}

timedatectl, localectl:
  effects: [read]
  traits: [global_options]
  flags: [--no-pager]
  options: {-H --host: host}
  subcommands:
    status, show, show-timesync, timesync-status, list-*: {effects: [read]}
    set-*: {effects: [system], operands: [text...]}

hostnamectl:
  effects: [read]
  traits: [global_options]
  flags: [--static, --transient, --pretty]
  options: {-H --host: host}
  subcommands:
    status: {effects: [read]}
    hostname, icon-name, chassis, deployment, location:
      effects: [read]
      operands: [text]
      variants:
        - {if_operand: ["*"], effects: [system]}
    set-*: {effects: [system], operands: [text...]}

service, rc-service:
  effects: [system]
  flags: [--status-all]
  operands: [text...]
  variants:
    - {if_any: [--status-all], unless_operand: ["*"], effects: [read]}
    - {if_operand: [status], unless_operand: [start, stop, restart, reload, force-reload, try-restart], effects: [read]}
    - {min_operands: 3, effects: [system]}
    - {if_operand: ["*/*"], effects: [system]}
  examples:
    - {command: service nginx status, effects: [read]}
    - {command: service nginx stop, effects: [system]}

update-rc.d, chkconfig, rc-update, update-alternatives, ldconfig:
  effects: [system]
  traits: [any_options]
  operands: [text...]

supervisorctl:
  effects: [system]
  options: {-c --configuration: read, -s --serverurl: host, -u --username: text, -p --password: secret}
  operands: [text...]
  subcommands:
    status, pid, avail, tail, version: {effects: [read], flags: [-f, -NUMBER], operands: [text...]}

nginx:
  effects: [system]
  flags: [-h, -q, -t, -T, -v, -V]
  options: {-c: read, -e: write, -g: text, -p: text, -s: text}
  variants:
    - {if_any: [-v, -V], unless: [-s, -e, -t, -T], effects: [read]}

shutdown, reboot, halt, poweroff, init, telinit, kexec:
  effects: [system]
  traits: [any_options]
  operands: [text...]
  examples:
    - {command: shutdown -h now, effects: [system]}

crontab:
  effects: [system]
  flags: [-e, -l, -r, -i, -n]
  options: {-u: text}
  operands: [read]
  variants:
    - {if_any: [-l], unless: [-e, -r], unless_operand: ["*"], effects: [read]}
    - {if_any: [-r], effects: [system, destructive]}
  examples:
    - {command: crontab -l, effects: [read]}
    - {command: crontab jobs.txt, effects: [system], matches: ["read:jobs.txt"]}
    - {command: crontab -r, effects: [system, destructive]}

logrotate: {effects: [system], flags: [-d --debug, -f --force, -v --verbose], options: {-s --state: write}, operands: [read...]}

dmesg:
  effects: [read]
  traits: [abbreviations]
  flags:
    [-C --clear, -c --read-clear, -D --console-off, -d --show-delta, -E --console-on, -e --reltime, -H --human, -J --json,
     -k --kernel, --noescape, -P --nopager, -p --force-prefix, -r --raw, -S --syslog, -T --ctime, -t --notime, -u --userspace,
     -w --follow, -W --follow-new, -x --decode, -h --help, -V --version]
  options:
    {-F --file: read, -f --facility: text, --color: optional text, -l --level: text, -n --console-level: text,
     -s --buffer-size: text, --since: text, --until: text, --time-format: text}
  equivalents: {-L: [--color]}
  variants:
    - {if_any: [-C, -c, -D, -E, -n], effects: [system]}
  examples:
    - {command: dmesg -T, effects: [read]}

sysctl:
  effects: [read]
  flags:
    [-n --values, -e --ignore, -N --names, -q --quiet, -w --write, -a --all, --deprecated, -b --binary, --system, -A, -d, -X,
     -o, -x, -h --help, -V --version]
  options: {-p -f --load: optional read, -r --pattern: text}
  operands: [text...]
  variants:
    - {if_any: [-w, -p, --system], effects: [system]}
    - {if_operand: ["*=*"], effects: [system]}
  examples:
    - {command: sysctl -n hw.ncpu, effects: [read]}
    - {command: sysctl vm.swappiness=10, effects: [system]}

modprobe, insmod, rmmod, depmod, setenforce, setsebool, semanage, restorecon, chcon, setcap:
  effects: [system]
  traits: [any_options]
  operands: [maybe_file...]

modinfo, getenforce, sestatus, getcap: {effects: [read], traits: [any_options], operands: [text...]}
