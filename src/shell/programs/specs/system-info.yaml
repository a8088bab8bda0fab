# Programs that print the state of the machine.

whoami, logname, tty, nproc: {effects: [read], traits: [any_options, prints_identifiers], operands: [text...]}

id:
  effects: [read]
  traits: [any_options]
  flags: [-u --user, -g --group]
  operands: [text...]
  variants:
    - {if_any: [-u, -g], traits: [prints_number]}

uname:
  effects: [read]
  traits: [any_options]
  flags: [-a --all, -v --kernel-version, -o --operating-system]
  operands: [text...]
  variants:
    - {unless: [-a, -v, -o], traits: [prints_identifiers]}

groups, users, who, w, finger, pinky, uptime, free, vm_stat, sw_vers, lsb_release, getconf, locale:
  effects: [read]
  traits: [any_options]
  operands: [text...]

lscpu, lsmem, lsmod, lsusb, lspci, lsns, lslocks, lsipc, ipcs, vmstat, iostat, mpstat:
  effects: [read]
  traits: [any_options]
  operands: [text...]

last, lastb: {effects: [read], traits: [any_options], options: {-f --file: read, -n --limit: text}, operands: [text...]}

seq, yes, sleep, expr, factor, cal, ncal, uuidgen:
  effects: [read]
  traits: [any_options]
  operands: [text...]
  examples:
    - {command: sleep 5, effects: [read]}

stty:
  effects: [system]
  traits: [any_options]
  operands: [text...]
  variants:
    - {if_first_operand: [size], effects: [read]}
    - {min_operands: 2, effects: [system]}

dmidecode: {effects: [read], flags: [-q --quiet], options: {-s --string: text, -t --type: text}}
tput, clear, reset, tabs: {effects: [read], traits: [any_options], operands: [text...]}

printenv:
  effects: [credential]
  flags: [-0 --null]
  operands: [text...]
  variants:
    - if_first_operand:
        [PATH, HOME, PWD, SHELL, USER, LANG, TERM, TMPDIR, EDITOR, CI, GOPATH, GOROOT, JAVA_HOME, NODE_ENV, VIRTUAL_ENV, TMUX]
      effects: [read]
    - {min_operands: 2, effects: [credential]}
  examples:
    - {command: printenv, effects: [credential]}
    - {command: printenv GITHUB_TOKEN, effects: [credential]}
    - {command: printenv PATH, effects: [read]}

getent:
  effects: [read]
  flags: [-i --no-idn]
  options: {-s --service: text}
  operands: [text...]
  variants:
    - {if_first_operand: [shadow, gshadow], effects: [credential]}
    - {if_first_operand: [hosts, ahosts*], min_operands: 2, effects: [remote_read], operands: [text, host...]}

date:
  aliases: [gdate]
  effects: [read]
  traits: [abbreviations]
  flags: [-j, -n, --debug, --resolution, -R --rfc-email, -u --utc --universal, --version, --help]
  options:
    {-I --iso-8601: optional text, -f --file: read, -r --reference: list, -v: text, -d --date: text, --rfc-3339: text,
     -s --set: text}
  operands: [text...]
  variants:
    # An operand that is not a format sets the clock.
    - {unless: [-j], if_operand: [0*, 1*, 2*], effects: [system]}
    - {if_any: [-s], effects: [system]}
    - unless: [-f]
      if_operand:
        ["+%s", "+%s%N", "+%Y%m%d", "+%F", "+%Y-%m-%d", "+%Y%m%d%H%M%S", "+%Y%m%d-%H%M%S", "+%Y%m%d_%H%M%S", "+%H%M%S"]
      traits: [prints_identifiers]
    - {unless: [-f, --version, --help], if_operand: ["+%s", "+%s%N", "+%s%3N"], traits: [prints_number]}
  examples:
    - {command: "date -u +%F", effects: [read]}
    - {command: "date -s 12:00", effects: [system]}

hostname:
  effects: [read]
  traits: [abbreviations]
  flags: [-a --alias, -A --all-fqdns, -d --domain, -f --fqdn --long, -i --ip-address, -I --all-ip-addresses, -s --short]
  options: {-F --file: read}
  operands: [text]
  variants:
    - {if_operand: ["*"], effects: [system]}
    - {if_any: [-F], effects: [system]}

logger:
  effects: [system]
  flags: [-s --stderr, -i]
  options: {-t --tag: text, -p --priority: text, -f --file: read, -n --server: host, -P --port: text}
  operands: [message...]
  variants:
    - {if_any: [-n], add_effects: [remote_write]}

say:
  effects: [system]
  options: {-v --voice: text, -r --rate: text, -f --input-file: read, -o --output-file: write}
  operands: [message...]
