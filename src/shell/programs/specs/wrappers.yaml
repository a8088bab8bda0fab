# Programs that run another command and change only its scheduling, limits or environment.

timeout:
  aliases: [gtimeout]
  effects: [read]
  traits: [transparent, abbreviations]
  flags: [-f --foreground, -p --preserve-status, -v --verbose, --version, --help]
  options: {-k --kill-after: text, -s --signal: text}
  operands: [text, wrapped_command]
  examples:
    - {command: timeout -s KILL 5 rm -r out, effects: [destructive], matches: ["bash:rm *"]}

nice:
  effects: [read]
  traits: [transparent, abbreviations]
  flags: [-NUMBER, --version, --help]
  options: {-n --adjustment: text}
  operands: [wrapped_command]

time:
  aliases: [gtime]
  effects: [read]
  traits: [transparent, accepts_assignments, abbreviations]
  flags: [-l, -h, -a --append, --help, -p --portability, -v --verbose, --quiet, -V --version]
  options: {-o --output: write, -f --format: text}
  operands: [wrapped_command]
  examples:
    - {command: time -p ls, effects: [read]}

nohup: {effects: [read], traits: [transparent], operands: [wrapped_command]}

env:
  effects: [read]
  traits: [transparent, accepts_assignments, abbreviations]
  flags: [-i --ignore-environment, -0 --null, --list-signal-handling, -v --debug, --version, --help]
  options:
    {-a --argv0: text, -P: text, -C --chdir: working_directory, -S --split-string: split_command, -u --unset: text,
     --block-signal: optional text, --default-signal: optional text, --ignore-signal: optional text}
  operands: [wrapped_command]
  variants:
    - {unless: [-S, -i, --help, --version], unless_operand: ["*"], effects: [credential]}
    - {if_any: [-P], remove_traits: [transparent]}
  examples:
    - {command: env, effects: [credential]}
    - {command: env LC_ALL=C ls, effects: [read]}
    - {command: env -C /etc touch a, effects: [write], matches: ["write:/etc/a"]}

busybox, toybox, unbuffer, eatmydata, catchsegv: {effects: [read], operands: [wrapped_command]}

setsid:
  effects: [read]
  traits: [abbreviations]
  flags: [-c --ctty, -f --fork, -w --wait, -V --version, -h --help]
  operands: [wrapped_command]

chronic: {effects: [read], flags: [-e, -v], operands: [wrapped_command]}
ifne: {effects: [read], flags: [-n], operands: [wrapped_command]}

stdbuf:
  aliases: [gstdbuf]
  effects: [read]
  traits: [abbreviations]
  flags: [--version, --help]
  options: {-i --input: text, -o --output: text, -e --error: text}
  operands: [wrapped_command]
  examples:
    - {command: stdbuf -oL grep x a, effects: [read], matches: ["read:a"]}

ionice:
  effects: [read]
  traits: [abbreviations]
  flags: [-t --ignore, -h --help, -V --version]
  options: {-c --class: text, -n --classdata: text, -p --pid: text, -P --pgid: text, -u --uid: text}
  operands: [wrapped_command]
  variants:
    - {if_any: [-p, -P, -u], effects: [system], operands: [text...]}

chrt:
  effects: [system]
  traits: [abbreviations, optional_operand]
  flags:
    [-o --other, -f --fifo, -r --rr, -b --batch, -i --idle, -d --deadline, -R --reset-on-fork, -a --all-tasks, -m --max,
     -p --pid, -v --verbose, -h --help, -V --version]
  options: {-T --sched-runtime: text, -P --sched-period: text, -D --sched-deadline: text}
  operands: [text, wrapped_command]

taskset:
  effects: [read]
  traits: [abbreviations]
  flags: [-a --all-tasks, -c --cpu-list, -p --pid]
  operands: [text, wrapped_command]
  variants:
    - {if_any: [-p], effects: [system]}

numactl:
  effects: [read]
  traits: [abbreviations]
  flags: [-a --all, -l --localalloc, -b --balancing, -s --show, -H --hardware]
  options:
    {-i --interleave: text, -m --membind: text, -N --cpunodebind: text, -C --physcpubind: text, -p --preferred: text,
     -P --preferred-many: text}
  operands: [wrapped_command]

prlimit:
  effects: [read]
  traits: [abbreviations]
  flags: [--noheadings, --raw, --verbose, -h --help, -V --version]
  options:
    {-p --pid: text, -c --core: optional text, -d --data: optional text, -e --nice: optional text, -f --fsize: optional text,
     -i --sigpending: optional text, -l --memlock: optional text, -m --rss: optional text, -n --nofile: optional text,
     -q --msgqueue: optional text, -r --rtprio: optional text, -s --stack: optional text, -t --cpu: optional text,
     -u --nproc: optional text, -v --as: optional text, -x --locks: optional text, -y --rttime: optional text,
     -o --output: text}
  operands: [wrapped_command]
  variants:
    - {if_any: [-p], effects: [system]}

setarch:
  effects: [read]
  traits: [starts_shell, abbreviations, optional_operand]
  flags:
    [--list, --uname-2.6, -v --verbose, -3 --3gb, --4gb, -B --32bit, -F --fdpic-funcptrs, -I --short-inode,
     -L --addr-compat-layout, -R --addr-no-randomize, -S --whole-seconds, -T --sticky-timeouts, -X --read-implies-exec,
     -Z --mmap-page-zero, -h --help, -V --version]
  operands: [text, wrapped_command]

arch:
  effects: [read]
  traits: [single_dash_options]
  flags: [-arm64, -arm64e, -x86_64, -i386, "-32", "-64"]
  options: {-arch: text}
  operands: [wrapped_command]

caffeinate: {effects: [read], flags: [-d, -i, -m, -s, -u], options: {-t: text, -w: text}, operands: [wrapped_command]}

cpulimit:
  effects: [system]
  traits: [abbreviations]
  flags:
    [-b --background, -f --foreground, -q --quiet, -k --kill, -m --monitor-forks, -r --restore, -v --verbose, -z --lazy,
     -h --help, --version]
  options: {-e --exe: text, -P --path: text, -c --cpu: text, -s --signal: text, -p --pid: text, -l --limit: text}
  operands: [wrapped_command]

faketime:
  effects: [read]
  flags: [--version, -m, -f, --exclude-monotonic]
  options: {--date-prog: script, -p: text}
  operands: [text, wrapped_command]

flock:
  effects: [write]
  traits: [abbreviations]
  flags:
    [-F --no-fork, -e -x --exclusive, -n --nb --nonblock, -o --close, -s --shared, -u --unlock, --verbose, -h --help,
     -V --version]
  options: {-c --command: script, -E --conflict-exit-code: text, -w --wait --timeout: text}
  operands: [text, wrapped_command]
  examples:
    - {command: "flock lock -c 'rm -r out'", effects: [write, destructive], matches: ["bash:rm *"]}

fakeroot:
  effects: [read]
  traits: [starts_shell]
  flags: [-u --unknown-is-real]
  options: {-l --lib: maybe_file, --faked: script, -i: read, -s: write, -b --fd-base: text, -f: text}
  operands: [wrapped_command]
  variants:
    - {if_any: [-l, -f], add_effects: [script]}

cgexec: {effects: [system], flags: [--sticky], options: {-g: text}, operands: [wrapped_command]}
tini: {effects: [read], flags: [-s, -g, -v, -w], options: {-p: text, -e: text}, operands: [wrapped_command]}

dumb-init:
  effects: [read]
  flags: [-c --single-child, -v --verbose]
  options: {-r --rewrite: text}
  operands: [wrapped_command]

retry:
  effects: [read]
  traits: [abbreviations]
  flags: [-h --help, -v --version]
  options: {-d --delay: text, -m --message: text, -t --times: text, -u --until: text, -w --while: text}
  operands: [wrapped_command]

torsocks:
  aliases: [torify]
  effects: [system]
  flags: [-i --isolate, -d --debug, -q --quiet]
  options: {-u --user: text, -p --pass: secret, -a --address: text, -P --port: text}
  operands: [wrapped_command]

tsocks, proxychains, proxychains4: {effects: [system], flags: [-q], options: {-f: read}, operands: [wrapped_command]}
sshpass: {effects: [read], flags: [-e, -v], options: {-p: secret, -d: text, -P: text, -f: read}, operands: [wrapped_command]}

rlwrap:
  effects: [read]
  traits: [abbreviations]
  flags:
    [-c --complete-filenames, -E --always-echo, -h --help, -i --case-insensitive, -I --pass-sigint-as-sigterm, -n --no-warnings,
     -N --no-children, -o --one-shot, -r --remember, -R --renice, -U --mirror-arguments, -v --version, -W --polling]
  options:
    {-a --always-readline: optional text, -A --ansi-colour-aware: optional text, -m --multi-line: optional text,
     -p --prompt-colour: optional text, -C --command-name: text, -f --file: read, -H --history-filename: write,
     -l --logfile: write, -z --filter: text, -b --break-chars: text, -D --history-no-dupes: text,
     -e --extra-char-after-completion: text, -g --forget-matching: text, -M --multi-line-ext: text, -O --only-cook: text,
     -P --pre-given: text, -q --quote-characters: text, -s --histsize: text, -S --substitute-prompt: text,
     -t --set-term-name: text, -w --wait-before-prompt: text}
  operands: [wrapped_command]
  variants:
    - {if_any: [-z, -P], add_effects: [script]}

xvfb-run:
  effects: [read]
  traits: [abbreviations]
  flags: [-a --auto-servernum, -h --help, -l --listen-tcp, --version]
  options:
    {-e --error-file: write, -f --auth-file: write, -n --server-num: text, -p --xauth-protocol: text, -s --server-args: text,
     -w --wait: text}
  operands: [wrapped_command]

xcrun:
  effects: [read]
  traits: [single_dash_options]
  flags:
    [-f -find, -l -log, -n -no-cache, -r -run, -v -verbose, -show-sdk-path, -show-sdk-version, -show-sdk-build-version,
     -show-sdk-platform-path, -show-sdk-platform-version]
  options: {-sdk: text, -toolchain: text}
  operands: [wrapped_command]
  variants:
    - {if_any: [-f], operands: [text...]}

ccache, sccache: {effects: [build], flags: [-s --show-stats], operands: [wrapped_command]}
dbus-launch: {effects: [system], operands: [wrapped_command]}
dbus-run-session: {effects: [system], options: {--config-file: read, --dbus-daemon: script}, operands: [wrapped_command]}

systemd-inhibit:
  effects: [system]
  flags: [--list, --no-pager, --no-legend]
  options: {--what: text, --who: text, --why: text, --mode: text}
  operands: [wrapped_command]

daemonize:
  effects: [system]
  flags: [-a, -v]
  options: {-c: working_directory, -e: write, -o: write, -p: write, -l: write, -E: text, -u: text}
  operands: [wrapped_command]

start-stop-daemon:
  effects: [system]
  traits: [abbreviations]
  flags:
    [-S --start, -K --stop, -T --status, -H --help, -V --version, -t --test, -o --oknodo, -q --quiet, -b --background,
     --notify-await, -C --no-close, -m --make-pidfile, --remove-pidfile, -v --verbose]
  options:
    {-x --exec: entrypoint, -a --startas: entrypoint, --: arguments, -p --pidfile: maybe_file, -O --output: write,
     -d --chdir: working_directory, -r --chroot: text, --pid: text, --ppid: text, -n --name: text, -u --user: text,
     -g --group: text, -s --signal: text, -R --retry: text, -c --chuid: text, --notify-timeout: text, -N --nicelevel: text,
     -P --procsched: text, -I --iosched: text, -k --umask: text}
  operands: [maybe_file...]
  variants:
    - {if_any: [-K, -T], options: {-x: text}}
  examples:
    - {command: start-stop-daemon --stop --exec /bin/rm, effects: [system], does_not_match: ["bash:rm *"]}
