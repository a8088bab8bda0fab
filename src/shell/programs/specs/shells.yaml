# Shells. An allow rule looks through those whose syntax the interpreter reads.

bash, rbash, zsh, ksh, mksh:
  effects: [script]
  traits: [shell, transparent]
  examples:
    - {command: bash deploy.sh, effects: [script], matches: ["read:deploy.sh"]}
    - {command: "bash -c 'rm -r out'", effects: [destructive], matches: ["bash:rm *"]}

sh, dash, ash:
  effects: [script]
  traits: [posix_shell, transparent]
  examples:
    - {command: "sh -c 'ls src'", effects: [read]}

fish, csh, tcsh, yash: {effects: [script], traits: [shell]}

pwsh:
  aliases: [pwsh.exe, powershell, powershell.exe]
  effects: [script]
  traits: [single_dash_options]
  flags: [-nop -NoProfile, -NoLogo, -NonInteractive]
  options:
    {-c -Command: inline_code, -f -File: code_file, -e -ec -EncodedCommand: opaque, -ep -ExecutionPolicy: text,
     -wd -WorkingDirectory: working_directory}
  operands: [code_file]
  examples:
    - {command: pwsh -NoProfile -File build.ps1, effects: [script], matches: ["read:build.ps1"]}

cmd.exe: {effects: [script], traits: [any_options], operands: [arguments]}

wsl:
  aliases: [wsl.exe]
  effects: [script]
  flags: [-l --list, -v --verbose, -q --quiet, --status, --version, --shutdown]
  options:
    {-d --distribution: text, -u --user: text, --cd: text, --shell-type: text, -e --exec: remote_command, -t --terminate: text,
     --unregister: text}
  operands: [remote_joined_script]
  variants:
    - {if_any: [-l, --status, --version], unless: [-e], unless_operand: ["*"], effects: [read]}
    - {if_any: [--shutdown, -t], effects: [system]}
    - {if_any: [--unregister], effects: [system, destructive]}
  examples:
    - {command: wsl --unregister Ubuntu, effects: [system, destructive]}
