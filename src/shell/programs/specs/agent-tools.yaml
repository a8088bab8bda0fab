# Tools that coding agents use to track their work and each other.

bd:
  traits: [global_options]
  flags: [--json, -q --quiet, -v --verbose, --readonly, --sandbox, -V --version, -h --help]
  options: {--actor: text, --db: edit, --dolt-auto-commit: text}
  effects: [unknown]
  variants:
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  subcommands:
    ? list, show, search, query, count, ready, blocked, stale, children, history, state, status, statuses, types, where, prime, version
    : {effects: [read], traits: [any_options], operands: [message...]}
    create, update:
      effects: [write]
      traits: [any_options]
      options:
        -f --file: read
        --body-file: read
        --design-file: read
        --metadata: data
        --title: message
        -d --description: message
        --notes: message
        --append-notes: message
        --acceptance: message
        --design: message
      operands: [message...]
      variants:
        - {if_any: [--repo, --rig], add_effects: [unknown]}
    close, reopen: {effects: [write], traits: [any_options], options: {-r --reason: message}, operands: [text...]}
    note: {effects: [write], flags: [--stdin], options: {--file: read}, operands: [text, message...]}
    comments:
      effects: [read]
      flags: [--local-time]
      operands: [text]
      subcommands:
        add: {effects: [write], options: {-a --author: text, -f --file: read}, operands: [text, message...]}
    dep:
      subcommands:
        list, tree, cycles: {effects: [read], traits: [any_options], operands: [text...]}
        add, remove, relate, unrelate:
          {effects: [write], options: {--blocked-by: text, --depends-on: text, -t --type: text}, operands: [text...]}
    label:
      subcommands:
        list, list-all: {effects: [read], operands: [text...]}
        add, remove: {effects: [write], operands: [text...]}
    delete, purge, gc, flatten, compact: {effects: [destructive], traits: [any_options], operands: [text...]}
  examples:
    - {command: bd --readonly show app-12 --json, effects: [read]}
    - {command: bd create 'Fix the parser' --body-file plan.md -p 1, effects: [write], matches: ["read:plan.md"]}
    - {command: bd delete app-12 --force, effects: [destructive]}
    - {command: bd dolt push, effects: [unknown]}

workmux:
  flags: [-V --version, -h --help]
  effects: [unknown]
  variants:
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  subcommands:
    list:
      aliases: [ls]
      effects: [read]
      flags: [--pr, --json, --all]
      operands: [text...]
      variants:
        - {if_any: [--pr], effects: [remote_read]}
    status: {effects: [read], flags: [--json, --all, --git], operands: [text...]}
    capture: {effects: [read], options: {-n --lines: text}, operands: [text]}
    wait: {effects: [read], flags: [--any], options: {--status: text, --timeout: text}, operands: [text...]}
    path, docs, changelog: {effects: [read], operands: [text]}
    # These start an agent, instruct one, or run the hooks of the project.
    add, open: {effects: [script], traits: [any_options]}
    send: {effects: [script], options: {-f --file: read}, operands: [text, message]}
    run:
      effects: [script]
      flags: [-b --background, --keep]
      options: {--timeout: text}
      operands: [text, remote_command]
    close, reap-agents: {effects: [system], traits: [any_options], operands: [text...]}
    merge: {effects: [script, destructive], traits: [any_options], operands: [text...]}
    remove: {aliases: [rm], effects: [destructive], traits: [any_options], operands: [text...]}
  examples:
    - {command: workmux capture parser -n 50, effects: [read]}
    - {command: workmux run parser -- rm -rf out, effects: [script, destructive], matches: ["bash:rm -rf *"]}
    - {command: workmux rm parser -f, effects: [destructive]}
