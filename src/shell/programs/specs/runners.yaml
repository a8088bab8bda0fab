# Programs that run commands repeatedly, in parallel or later.

xargs:
  aliases: [gxargs]
  effects: [read]
  traits: [abbreviations]
  flags:
    [-0 --null, -o --open-tty, -p --interactive, -r --no-run-if-empty, --show-limits, -t --verbose, -x --exit, --help,
     --version]
  options:
    {-e --eof: optional text, -l --max-lines: optional text, -I: placeholder, -J: placeholder,
     -i --replace: optional placeholder, -a --arg-file: read, -R: text, -S: text, -d --delimiter: text, -E: text, -L: text,
     -n --max-args: text, -P --max-procs: text, --process-slot-var: text, -s --max-chars: text}
  operands: [xargs_command]
  variants:
    - {if_any: [-i], traits: [replaces_placeholder]}
  examples:
    - {command: "ls | xargs -n 1 wc -l", effects: [read]}
    - {command: "ls | xargs -0 rm -r", effects: [destructive], matches: ["bash:rm *"]}

parallel:
  effects: [read]
  traits: [replaces_placeholder, starts_shell]
  flags:
    [-0 --null, -k --keep-order, -q --quote, -u --ungroup, -v, -t --verbose, -m, -X, -r --no-run-if-empty, --bar, --eta,
     --progress, --pipe, --line-buffer, --dry-run, --will-cite, --tag, --ctag, --group, --transfer, --compress, --link,
     --xapply, --semaphore]
  options:
    {-j -P --jobs --max-procs: text, -n --max-args: text, -N --max-replace-args: text, -S --sshlogin: text,
     -d --delimiter: text, -C --colsep --col-sep: text, -a --arg-file --argfile: read, --joblog --jl: write,
     -s --max-chars: text, --workdir --work-dir --wd: text, --results: output_directory, -J --profile: text, -L: text,
     --timeout: text, --delay: text, --halt: text, --retries: text, --block: text, --tagstring: text, -I: placeholder, -D: text,
     -E: text, --tmpdir: text, --tempdir: text, --env: text, --header: text, --load: text, --memfree: text, --memsuspend: text,
     --nice: text, --block-size: text, --block-timeout: text, --bt: text, --tag-string: text, --ctagstring: text,
     --halt-on-error: text, --sshloginfile: text, --slf: text, --ssh: text, --ssh-delay: text, --sshdelay: text,
     --basefile: text, --bf: text, --transferfile: text, --tf: text, --return: text, --trc: text, --template: text,
     --tmpl: text, --rsync-opts: text, --arg-sep: text, --arg-file-sep: text, --recstart: text, --recend: text,
     --group-by: text, --shard: text, --bin: text, --filter: text, --total-jobs: text, --term-seq: text,
     --process-slot-var: text, --rpl: text, --parens: text, --extensionreplace: text, --er: text, --basenamereplace: text,
     --bnr: text, --dirnamereplace: text, --dnr: text, --basenameextensionreplace: text, --bner: text, --seqreplace: text,
     --slotreplace: text, --semaphore-name: text, --id: text, --semaphore-timeout: text, --st: text, --compress-program: text,
     --decompress-program: text, --sql: text, --sql-master: text, --sql-worker: text, --sql-and-worker: text}
  operands: [xargs_command]
  variants:
    - {if_any: [-S, --sshloginfile, --slf, --sql, --sql-master, --sql-worker, --sql-and-worker], add_effects: [remote_write]}
    - if_any:
        [-J, --ssh, --rpl, --filter, --compress-program, --decompress-program, --group-by, --shard, --bin, --template, --tmpl,
         --parens, --tagstring, --tag-string, --ctagstring]
      if_operand: ["*{=*"]
      add_effects: [script]

watch:
  effects: [read]
  traits: [abbreviations]
  flags:
    [-p --precise, -t --no-title, -b --beep, -e --errexit, -g --chgexit, -c --color, -x --exec, -w --no-wrap, -h --help,
     -v --version]
  options: {-d --differences: optional text, -n --interval: text, -q --equexit: text}
  operands: [joined_script]
  variants:
    - {if_any: [-x], operands: [wrapped_command]}
  examples:
    - {command: watch -n 1 ls, effects: [read]}

entr:
  effects: [read]
  traits: [replaces_placeholder, starts_shell]
  flags: [-a, -c, -d, -n, -p, -r, -s, -z]
  operands: [xargs_command]

watchexec:
  effects: [read]
  flags: [-r --restart, -p --postpone, -q --quiet]
  options:
    {-w --watch: text, -W --watch-non-recursive: text, -F --watch-file: text, -e --exts: text, -i --ignore: text,
     -f --filter: text, -d --debounce: text, -E --env: text, -o --on-busy-update: text, -s --signal: text,
     -j --filter-prog: text, -c --clear: optional text, --workdir: working_directory, --shell: text, --wrap-process: text,
     --stop-signal: text, --stop-timeout: text, --timeout: text, --delay-run: text, --socket: text, --map-signal: text,
     --emit-events-to: text, --filter-file: text, --project-origin: text, --ignore-file: text, --fs-events: text, --color: text}
  operands: [joined_script]
  variants:
    - {if_any: [--shell, -E], add_effects: [script]}

hyperfine:
  effects: [read]
  flags: [-N, -i --ignore-failure, --show-output, -h --help, -V --version]
  options:
    {--output: maybe_file, -S --shell: text, -C --conclude: script, -w --warmup: text, -m --min-runs: text, -M --max-runs: text,
     -r --runs: text, -s --setup: script, -p --prepare: script, -c --cleanup: script, -P --parameter-scan: [text, text, text],
     -D --parameter-step-size: text, -L --parameter-list: [text, text], --style: text, -u --time-unit: text,
     --export-asciidoc: write, --export-csv: write, --export-json: write, --export-markdown: write, --export-orgmode: write,
     -n --command-name: text}
  operands: [script...]
  variants:
    - {if_any: [-S, -L, -P], add_effects: [script]}

nodemon:
  effects: [script]
  traits: [local_package]
  flags: [-q --quiet, -V --verbose]
  options: {-x --exec: script, -w --watch: text, -e --ext: text, -i --ignore: text, -d --delay: text}
  operands: [maybe_file...]

concurrently:
  effects: [read]
  traits: [local_package]
  flags: [-k --kill-others, --kill-others-on-fail, -r --raw, -g --group]
  options:
    {-n --names: text, -c --prefix-colors: text, -m --max-processes: text, -s --success: text, -p --prefix: text,
     -l --prefix-length: text, -t --timestamp-format: text, --name-separator: text, --hide: text, --kill-signal: text,
     --kill-timeout: text, --restart-tries: text, --restart-after: text, --default-input-target: text, --teardown: script}
  operands: [script...]

script:
  effects: [write]
  traits: [starts_shell, abbreviations]
  flags: [-a --append, -e --return, -f --flush, --force, -q --quiet, -h --help, -V --version]
  options:
    {-t --timing: optional write, -c --command: script, -E --echo: text, -B --log-io: write, -I --log-in: write,
     -O --log-out: write, -T --log-timing: write, -m --logging-format: text, -o --output-limit: text}
  operands: [write, wrapped_command]

at, batch:
  effects: [system]
  traits: [starts_shell]
  flags: [-V, -m, -M, -l, -r, -d, -b, -v, -c]
  options: {-f: read, -q: text, -u: text, -t: text, -o: text}
  operands: [text...]
  variants:
    - {if_any: [-l, -c, -d, -r, -f], remove_traits: [starts_shell]}
    - {if_any: [-l], effects: [read]}
  examples:
    - {command: at -l, effects: [read]}

atq: {effects: [read], options: {-q: text, -o: text}, operands: [text...]}
atrm: {effects: [system], operands: [text...]}

mpirun:
  aliases: [mpiexec]
  effects: [script]
  traits: [single_dash_options]
  separator: ":"
  flags: [-oversubscribe, -allow-run-as-root, -xml, -debug]
  options:
    {-n -c -np: text, -H -host -hosts: text, -hostfile -machinefile: text, -wd -wdir: working_directory, -mca: [text, text],
     -gmca: [text, text], -genv: [text, text], -env: [text, text], -N: text, -x: text, -f: text, -default-hostfile: text,
     -map-by: text, -bind-to: text, -rank-by: text, -rf: text, -rankfile: text, -ppn: text, -ppr: text, -npernode: text,
     -npersocket: text, -cpu-set: text, -cpu-list: text, -cpus-per-proc: text, -cpus-per-rank: text, -output-filename: text,
     -stdin: text, -xml-file: text, -xterm: text, -path: text, -prefix: text, -preload-files: text, -am: text, -tune: text,
     -debugger: text, -timeout: text, -app: text, -cf: text, -cartofile: text, -max-restarts: text, -max-vm-size: text,
     -hnp: text, -ompi-server: text, -personality: text, -report-events: text, -report-pid: text, -report-uri: text,
     -launch-agent: text, -genvlist: text, -envlist: text, -configfile: text, -launcher: text, -launcher-exec: text, -rmk: text,
     -topolib: text, -membind: text, -demux: text, -iface: text, -prepend-pattern: text, -outfile-pattern: text,
     -errfile-pattern: text, -nameserver: text, -order-nodes: text, -localhost: text, -usize: text, -gpus-per-proc: text}
  operands: [wrapped_command]

srun:
  effects: [remote_write]
  traits: [abbreviations]
  flags:
    [--pty, --contiguous, -X --disable-status, --exact, -h --help, -H --hold, -l --label, --multi-prog, -Z --no-allocate,
     -O --overcommit, --overlap, -s --oversubscribe, -E --preserve-env, -Q --quiet, --quit-on-interrupt, --reboot, --spread-job,
     --test-only, -u --unbuffered, --usage, --use-min-nodes, -v --verbose, -V --version]
  options:
    {--accel-bind: text, -A --account: text, --acctg-freq: text, --bb: text, --bbf: text, --bcast: optional text,
     --bcast-exclude: text, -b --begin: text, -D --chdir: working_directory, --cluster-constraint: text, -M --clusters: text,
     --comment: text, --compress: optional text, -C --constraint: text, --container: text, -S --core-spec: text,
     --cores-per-socket: text, --cpu-bind: text, --cpu-freq: text, --cpus-per-gpu: text, -c --cpus-per-task: text,
     --deadline: text, --delay-boot: text, -d --dependency: text, --epilog: script, -e --error: write, -x --exclude: text,
     --exclusive: optional text, --export: text, -B --extra-node-info: text, --gid: text, --gpu-bind: text, --gpu-freq: text,
     -G --gpus: text, --gpus-per-node: text, --gpus-per-socket: text, --gpus-per-task: text, --gres: text, --gres-flags: text,
     --het-group: text, --hint: text, -I --immediate: optional text, -i --input: read, -J --job-name: text, --jobid: text,
     -K --kill-on-bad-exit: optional text, -L --licenses: text, --mail-type: text, --mail-user: text, --mcs-label: text,
     --mem: text, --mem-bind: text, --mem-per-cpu: text, --mem-per-gpu: text, --mincpus: text, --mpi: text, --msg-timeout: text,
     --network: text, --nice: optional text, -k --no-kill: optional text, -F --nodefile: text, -w --nodelist: text,
     -N --nodes: text, -n --ntasks: text, --ntasks-per-core: text, --ntasks-per-gpu: text, --ntasks-per-node: text,
     --ntasks-per-socket: text, --open-mode: text, -o --output: write, -p --partition: text, --power: text, --prefer: text,
     --priority: text, --profile: text, --prolog: script, --propagate: optional text, -q --qos: text, -r --relative: text,
     --reservation: text, --resv-ports: optional text, --send-libs: optional text, --signal: text, --slurmd-debug: text,
     --sockets-per-node: text, --switches: text, --task-epilog: script, --task-prolog: script, --thread-spec: text,
     -T --threads: text, --threads-per-core: text, -t --time: text, --time-min: text, --tmp: text, --uid: text, -W --wait: text,
     --wckey: text, --x11: optional text, -m: text, --distribution: text}
  operands: [wrapped_command]
