# Programs that list or signal processes.

ps:
  effects: [read]
  traits: [any_options]
  flags: [-E]
  options:
    {-o --format: text, -p --pid: text, -C: text, -O: text, -U --User: text, -G --Group: text, --sort: text, --ppid: text}
  operands: [text...]
  variants:
    # The BSD option `e`, and `-E` on macOS, print each process's environment.
    - if_first_operand: [e, ew, eww, ewww, axe*, auxe*, xae*, axwe, axwwe, auxwe, auxwwe, eax, eaux, ewwax, ewwaux, ewwx, wwe]
      effects: [credential]
    - {if_any: [-E, -o=*environ*], effects: [credential]}
  examples:
    - {command: ps aux, effects: [read]}
    - {command: ps -ef, effects: [read]}
    - {command: ps eww 42, effects: [credential]}

pgrep, pidof: {effects: [read], traits: [any_options], options: {-F --pidfile: read}, operands: [message...]}
pstree, top, htop, pmap, pwdx, pidstat: {effects: [read], traits: [any_options], operands: [text...]}

lsof:
  effects: [read]
  flags: [-a, -b, -n, -N, -l, -P, -R, -t, -U, -V, -w, -X]
  options:
    {-c: text, -d: text, -p: text, -u: text, -i: optional text, -F: optional text, -g: optional text, -s: optional text,
     -S: optional text, -T: optional text}
  operands: [list...]
  examples:
    - {command: "lsof -nP -i :3000", effects: [read]}

fuser:
  effects: [read]
  flags: [-k --kill, -m --mount, -v --verbose, -u --user, -s --silent, -a --all, "-4", "-6"]
  options: {-n --namespace: text}
  operands: [text...]
  variants:
    - {if_any: [-k], effects: [system]}

kill:
  effects: [system]
  traits: [any_options, single_dash_options]
  flags: ["-0", -l -list, -L -table]
  options: {-s -signal: text, -n: text}
  operands: [text...]
  variants:
    - {if_any: [-l, -L], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: kill -9 42, effects: [system]}
    - {command: kill -l, effects: [read]}

pkill, killall, killall5, skill, snice, renice, xkill:
  effects: [system]
  traits: [any_options]
  operands: [text...]
  examples:
    - {command: pkill -f server, effects: [system]}
