# Debuggers, tracers and profilers.

strace:
  effects: [read]
  traits: [abbreviations]
  flags:
    [-f --follow-forks, -c --summary-only, -C --summary, -D, --output-separately, -z, --successful-only, -Z, --failed-only, -i,
     --instruction-pointer, -n, --syscall-number, -k, --stack-traces, -A, --output-append-mode, -q, -r, -t, -T, -v, -x, -y,
     --pidns-translation, -Y, -w, --summary-wall-clock, -d, --debug, -F, -h, --help, --seccomp-bpf, -V, --version]
  options:
    {-o --output: write_or_script, -p --attach: text, -u --user: text, -E --env: text, -b --detach-on: text,
     -I --interruptible: text, -P --trace-path: text, -a --columns: text, -s --string-limit: text, -X --const-print-style: text,
     -O --summary-syscall-overhead: text, -S --summary-sort-by: text, -U --summary-columns: text, --quiet: optional text,
     --silent: optional text, --silence: optional text, --decode-fds: optional text, -e: text, --daemonize: optional text,
     --trace: text, --signal: text, --status: text, --abbrev: text, --verbose: text, --raw: text, --read: text,
     --decode-pids: text, --kvm: text, --relative-timestamps: optional text, --absolute-timestamps: optional text,
     --timestamps: optional text, --syscall-times: optional text, --strings-in-hex: optional text, --fault: text,
     --tips: optional text, --write: text, --inject: text}
  operands: [wrapped_command]
  variants:
    - {if_any: [-p, -u, -E, --inject, --fault, -e=inject*, -e=fault*], add_effects: [system]}
  examples:
    - {command: strace -f -e trace=openat ls, effects: [read]}

ltrace:
  effects: [read]
  traits: [abbreviations]
  flags: [-b --no-signals, -c, -C --demangle, -f, -h --help, -i, -L, -r, -S, -t, -T, -V --version]
  options:
    {-l --library: text, -F: read, -a --align: text, -A: text, -D --debug: text, -e: text, -n --indent: text,
     -o --output: write, -p: text, -s: text, -u: text, -w --where: text, -x: text, -X: text}
  operands: [wrapped_command]
  variants:
    - {if_any: [-p, -u], add_effects: [system]}

valgrind:
  effects: [read]
  flags: [-q --quiet, -v --verbose, -s]
  options:
    {--tool: optional text, --leak-check: optional text, --show-leak-kinds: optional text, --track-origins: optional text,
     --error-exitcode: optional text, --trace-children: optional text, --num-callers: optional text, --log-file: optional write,
     --xml-file: optional write, --callgrind-out-file: optional write, --cachegrind-out-file: optional write,
     --massif-out-file: optional write, --suppressions: optional read}
  operands: [wrapped_command]

perf:
  flags: [-v --version]
  subcommands:
    stat:
      effects: [read]
      flags:
        [-i --no-inherit, --bpf-counters, -a --all-cpus, --no-scale, -d --detailed, -B --big-num, -A --no-aggr, -n --null,
         -v --verbose, --table, --append, --interval-clear, --metric-only, --per-socket, --per-die, --per-core, --per-thread,
         --per-node, -T --transaction, --metric-no-group, --metric-no-merge, --quiet, --topdown, --no-merge, --hybrid-merge,
         --smi-cost, --all-kernel, --all-user, --percore-show-thread, --summary, --no-csv-summary]
      options:
        {-o --output: write, --pre: script, --post: script, -e --event: text, -p --pid: text, -t --tid: text, -r --repeat: text,
         -C --cpu: text, -G --cgroup: text, -x --field-separator: text, -I --interval-print: text, -D --delay: text,
         -M --metrics: text, -b --bpf-prog: text, --for-each-cgroup: text, --interval-count: text, --timeout: text,
         --log-fd: text, --control: text, --td-level: text, --cputype: text, --bpf-attr-map: text}
      operands: [wrapped_command]
      subcommands:
        record: {same_as: perf record}
    record:
      effects: [write]
      flags: [-g, -a --all-cpus, -q --quiet]
      options:
        {-o --output: write, -I --intr-regs: optional text, -S --snapshot: optional text, -z --compression-level: optional text,
         --switch-output: optional text, -e --event: text, -p --pid: text, -t --tid: text, -u --uid: text, -r --realtime: text,
         -c --count: text, -F --freq: text, -m --mmap-pages: text, -C --cpu: text, -G --cgroup: text, -j --branch-filter: text,
         -D --delay: text, -k --clockid: text, --filter: text, --call-graph: text, --proc-map-timeout: text, --vmlinux: text,
         --affinity: text, --mmap-flush: text, --switch-output-event: text, --switch-max-files: text, --synth: text,
         --max-size: text, --control: text}
      operands: [wrapped_command]
    trace:
      effects: [read]
      flags: [-s --summary, -a --all-cpus]
      options:
        {-o --output: write, -i --input: read, -e --event --expr: text, -p --pid: text, -t --tid: text, -u --uid: text,
         -F --pf: text, -C --cpu: text, -G --cgroup: text, -m --mmap-pages: text, -D --delay: text, --filter: text,
         --filter-pids: text, --duration: text, --call-graph: text, --max-events: text, --max-stack: text, --min-stack: text,
         --switch-on: text, --switch-off: text, --proc-map-timeout: text}
      operands: [wrapped_command]
      subcommands:
        record: {same_as: perf record}
    report:
      effects: [read]
      flags: [-n --show-nr-samples, --stdio, --children, --no-children, --header]
      options: {-i --input: read, -s --sort: text, --percent-limit: text}
    list: {effects: [read], operands: [text...]}
  examples:
    - {command: perf stat -e instructions ls, effects: [read]}

gdb:
  effects: [script]
  traits: [single_dash_options, abbreviations]
  flags: [-batch, -q -quiet -silent, -n -nx]
  options:
    {-args: wrapped_command, -ex -eval-command: console_commands, -iex -init-eval-command: console_commands,
     -eiex -early-init-eval-command: console_commands, -x -command: read, -p -pid: text}
  operands: [maybe_file...]
  variants:
    - {if_any: [-p], add_effects: [system]}
  examples:
    - {command: "gdb -batch -ex 'shell rm -r a'", effects: [script, destructive], matches: ["bash:rm *"]}

lldb:
  effects: [script]
  flags: [-b --batch]
  options:
    {--: wrapped_command, -o --one-line: console_commands, -O --one-line-before-file: console_commands,
     -k --one-line-on-crash: console_commands, -p --attach-pid: text, -n --attach-name: text, -s --source: read}
  operands: [maybe_file...]
  variants:
    - {if_any: [-p, -n], add_effects: [system]}

tcpdump:
  effects: [system]
  flags:
    [-A, -b, --count, -d, -D, --list-interfaces, -e, -f, -h, --version, -H, -I, --monitor-mode, --immediate-mode, -J,
     --list-time-stamp-types, --micro, -K, --dont-verify-checksums, -l, -L, --list-data-link-types, -n, -N, "-#", --number, -O,
     --no-optimize, -p, --no-promiscuous-mode, --print, -q, -S, --absolute-tcp-sequence-numbers, -t, -u, -U, --packet-buffered,
     -v, -x, -X]
  options:
    {-i --interface: text, -B --buffer-size: text, -j --time-stamp-type: text, -Q --direction: text, -s --snapshot-length: text,
     -y --linktype: text, -Z --relinquish-privileges: text, -E: secret, -M: secret, -c: text, -C: text, -F: read, -G: text,
     --time-stamp-precision: text, -m: text, -r: read, -T: text, -V: read, -w: write, -W: text, -z: script}
  operands: [text...]
  variants:
    - {if_any: [-r], unless: [-w, -z], effects: [read]}
  examples:
    - {command: tcpdump -nn -r trace.pcap, effects: [read], matches: ["read:trace.pcap"]}
