# Editors, and programs that open a file or use the clipboard. An editor can run commands.

vim:
  aliases: [vi, nvim, view, ex]
  effects: [script]
  flags: [-e, -E, -s, -R, -n, -N, -b, -d, -m, -M, -Z, -o, -O, -p, --headless, --clean, --noplugin, --version]
  options: {-c: console_commands, --cmd: console_commands, +: console_commands, -S: read, -u: read}
  operands: [edit...]
  examples:
    - {command: vim -c wq a.txt, effects: [script], matches: ["write:a.txt"]}

nano, pico, micro, hx: {effects: [write], traits: [any_options], operands: [edit...]}

emacs:
  effects: [script]
  traits: [single_dash_options]
  flags: [-nw, -Q, -batch]
  options: {-eval -execute: code, -l -load: read, -script: code_file}
  operands: [edit...]

ed: {effects: [script], flags: [-s --quiet --silent], options: {-p --prompt: text}, operands: [edit...]}

code, codium, cursor, subl:
  effects: [script]
  flags: [-n --new-window, -r --reuse-window, -g --goto, -d --diff, -w --wait, --list-extensions, --show-versions, -v --version]
  options: {--install-extension: text, --uninstall-extension: text}
  operands: [edit...]
  variants:
    - {if_any: [--list-extensions, -v], unless_operand: ["*"], effects: [read]}
    - {if_any: [--install-extension], effects: [install]}

open, xdg-open:
  effects: [script]
  flags: [-e, -g, -j, -n, -R, -t, -W]
  options: {-a: text, -b: text}
  operands: [url_or_maybe_file...]
  examples:
    - {command: "open https://example.com", effects: [script], matches: ["fetch:example.com"]}

pbcopy, wl-copy: {effects: [system], traits: [any_options], operands: [text...]}

# The clipboard often holds a password.
pbpaste, wl-paste: {effects: [credential], traits: [any_options], operands: [text...]}

xclip:
  effects: [system]
  traits: [single_dash_options]
  flags: [-i -in, -o -out]
  options: {-selection -sel: text, -t -target: text}
  operands: [read...]
  variants:
    - {if_any: [-o], effects: [credential]}

xsel:
  effects: [system]
  traits: [any_options]
  flags: [-o --output]
  variants:
    - {if_any: [-o], effects: [credential]}
