# Terminal multiplexers. Text that is typed into a pane runs there, so it has the effect `script`.

screen:
  effects: [script]
  flags: [-a, -A, -d, -D, -L, -m, -O, -q, -R, -U, -x, -X, -Q, -ls -list, -wipe]
  options: {-S: text, -c: text, -e: text, -h: text, -p: text, -T: text, -t: text, -r: text, -s: text, -Logfile: write}
  operands: [wrapped_command]
  variants:
    - {if_any: [-ls], unless: [-X, -d, -D, -m], unless_operand: ["*"], effects: [read]}
    - {if_any: [-X, -Q], operands: [remote_joined_script]}

tmux:
  effects: [script]
  separator: ";"
  flags: ["-2", -C, -D, -l, -N, -u, -v, -V]
  options: {-L: text, -S: text, -T: text, -f: read, -c: script}
  variants:
    - {if_any: [-V], effects: [read]}
  subcommands:
    new-session:
      aliases: [new]
      effects: [script]
      traits: [executes_words]
      flags: [-A, -d, -D, -E, -P, -X]
      options: {-s: text, -t: text, -n: text, -x: text, -y: text, -e: text, -f: text, -F: text, -c: working_directory}
      operands: [joined_script]
    new-window:
      aliases: [neww]
      effects: [script]
      traits: [executes_words]
      flags: [-a, -b, -d, -k, -P, -S]
      options: {-t: text, -n: text, -e: text, -F: text, -c: working_directory}
      operands: [joined_script]
    split-window:
      aliases: [splitw]
      effects: [script]
      traits: [executes_words]
      flags: [-b, -d, -f, -h, -I, -v, -P, -Z]
      options: {-t: text, -e: text, -l: text, -p: text, -F: text, -c: working_directory}
      operands: [joined_script]
    respawn-pane:
      aliases: [respawnp]
      effects: [script]
      traits: [executes_words]
      flags: [-k]
      options: {-t: text, -e: text, -c: working_directory}
      operands: [joined_script]
    respawn-window:
      aliases: [respawnw]
      effects: [script]
      traits: [executes_words]
      flags: [-k]
      options: {-t: text, -e: text, -c: working_directory}
      operands: [joined_script]
    run-shell:
      aliases: [run]
      effects: [script]
      flags: [-b, -C]
      options: {-t: text, -d: text, -c: working_directory}
      operands: [joined_script]
    pipe-pane: {aliases: [pipep], effects: [script], flags: [-I, -O, -o], options: {-t: text}, operands: [joined_script]}
    display-popup:
      aliases: [popup]
      effects: [script]
      traits: [executes_words]
      flags: [-B, -C, -E]
      options:
        {-b: text, -c: text, -e: text, -h: text, -s: text, -S: text, -t: text, -T: text, -w: text, -x: text, -y: text,
         -d: working_directory}
      operands: [joined_script]
    if-shell: {aliases: [if], effects: [script], flags: [-b, -F], options: {-t: text}, operands: [script, text...]}
    send-keys:
      aliases: [send]
      effects: [script]
      flags: [-F, -H, -K, -l, -M, -R, -X]
      options: {-c: text, -t: text, -N: text}
      operands: [remote_joined_script]
    paste-buffer: {aliases: [pasteb], effects: [script], flags: [-d, -p, -r], options: {-b: text, -s: text, -t: text}}
    source-file: {aliases: [source], effects: [script], flags: [-F, -n, -q, -v], operands: [read...]}
    attach-session: {aliases: [attach, a], effects: [script], flags: [-d, -E, -r, -x], options: {-c: text, -f: text, -t: text}}
    # A format runs the shell command in `#(…)`.
    list-sessions:
      aliases: [ls]
      effects: [read]
      options: {-F: text, -f: text}
      variants:
        - {if_any: ["-F=*#(*", "-f=*#(*"], effects: [script]}
    list-buffers: {aliases: [lsb], extends: tmux list-sessions}
    list-clients: {aliases: [lsc], extends: tmux list-sessions, options: {-t: text}}
    list-windows: {aliases: [lsw], extends: tmux list-sessions, flags: [-a], options: {-t: text}}
    list-panes: {aliases: [lsp], extends: tmux list-sessions, flags: [-a, -s], options: {-t: text}}
    display-message:
      aliases: [display]
      effects: [read]
      flags: [-a, -I, -l, -N, -p, -v]
      options: {-c: text, -d: text, -t: text, -F: text}
      operands: [message]
      variants:
        - {if_operand: ["*#(*"], effects: [script]}
        - {if_any: ["-F=*#(*", -I], effects: [script]}
    capture-pane:
      aliases: [capturep]
      effects: [read]
      flags: [-a, -e, -p, -P, -q, -C, -J, -N, -T]
      options: {-b: text, -E: text, -S: text, -t: text}
    has-session: {aliases: [has], effects: [read], options: {-t: text}}
    show-options:
      aliases: [show]
      effects: [read]
      flags: [-A, -g, -H, -p, -q, -s, -v, -w]
      options: {-t: text}
      operands: [text]
    show-window-options:
      aliases: [showw]
      effects: [read]
      flags: [-A, -g, -H, -p, -q, -s, -v, -w]
      options: {-t: text}
      operands: [text]
    show-buffer: {aliases: [showb], effects: [read], options: {-b: text}}
    list-keys: {aliases: [lsk], effects: [read], flags: ["-1", -a, -N], options: {-P: text, -T: text}, operands: [text]}
    list-commands: {aliases: [lscm], effects: [read], operands: [text]}
    show-environment: {aliases: [showenv], effects: [credential], flags: [-h, -g, -s], options: {-t: text}, operands: [text]}
    save-buffer: {aliases: [saveb], effects: [write], flags: [-a], options: {-b: text}, operands: [write]}
    load-buffer: {aliases: [loadb], effects: [write], flags: [-w], options: {-b: text, -t: text}, operands: [read]}
    select-window: {aliases: [selectw], effects: [write], flags: [-l, -n, -p, -T], options: {-t: text}}
    select-pane: {aliases: [selectp], effects: [write], flags: [-D, -d, -e, -L, -l, -M, -m, -R, -U, -Z], options: {-t: text}}
    select-layout: {aliases: [selectl], effects: [write], flags: [-E, -n, -o, -p], options: {-t: text}, operands: [text]}
    resize-pane:
      aliases: [resizep]
      effects: [write]
      flags: [-D, -L, -M, -R, -T, -U, -Z]
      options: {-t: text, -x: text, -y: text}
      operands: [text]
    rename-window:
      aliases: [renamew]
      effects: [write]
      options: {-t: text}
      operands: [text]
      variants:
        - {if_operand: ["*#(*"], effects: [script]}
    rename-session:
      aliases: [rename]
      effects: [write]
      options: {-t: text}
      operands: [text]
      variants:
        - {if_operand: ["*#(*"], effects: [script]}
    kill-server: {effects: [system]}
    kill-session: {effects: [system], flags: [-a, -C], options: {-t: text}}
    kill-window: {aliases: [killw], effects: [system], flags: [-a], options: {-t: text}}
    kill-pane: {aliases: [killp], effects: [system], flags: [-a], options: {-t: text}}
    set-option: {aliases: [set], effects: [script], traits: [any_options], options: {-t: text}, operands: [text...]}
    set-window-option: {aliases: [setw], effects: [script], traits: [any_options], options: {-t: text}, operands: [text...]}
    set-environment: {aliases: [setenv], effects: [script], traits: [any_options], options: {-t: text}, operands: [text...]}
    set-hook: {effects: [script], traits: [any_options], options: {-t: text}, operands: [text...]}
    bind-key: {aliases: [bind], effects: [script], traits: [any_options], options: {-t: text}, operands: [text...]}
  examples:
    - {command: tmux capture-pane -p -t work -S -50, effects: [read]}
    - {command: "tmux list-windows -F '#{window_name}'", effects: [read]}
    - {command: "tmux display -p '#(id)'", effects: [script]}
    - {command: tmux kill-session -t work, effects: [system]}
