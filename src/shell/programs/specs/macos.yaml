# The administration tools of macOS.

defaults:
  effects: [unknown]
  traits: [single_dash_options, global_options]
  flags: [-currentHost, -g -globalDomain]
  options: {-host: text, -app: text}
  subcommands:
    read, read-type, domains, find, help: {effects: [read], operands: [maybe_file, text...]}
    write, rename, import: {effects: [system], traits: [any_options], operands: [maybe_file, text...]}
    export: {effects: [write], operands: [maybe_file, write]}
    delete, delete-all:
      effects: [system]
      operands: [maybe_file, text]
      variants:
        - {unless: [-g, -app], add_effects: [destructive]}
        - {min_operands: 2, effects: [system]}
  examples:
    - {command: defaults read com.apple.dock, effects: [read]}
    - {command: defaults write com.apple.dock autohide -bool true, effects: [system]}
    - {command: defaults delete com.apple.dock, effects: [system, destructive]}

launchctl:
  effects: [system]
  traits: [any_options]
  operands: [maybe_file...]
  subcommands:
    list, print-disabled, blame, version, help, managername: {effects: [read], operands: [text...]}
    # These show environment variables.
    getenv, export, print, procinfo: {effects: [credential], operands: [text...]}
    asuser, bsexec: {effects: [system], operands: [text, wrapped_command]}
    submit: {effects: [system], options: {-l: text, -p: text, -o: text, -e: text}, operands: [wrapped_command]}
  examples:
    - {command: launchctl list, effects: [read]}
    - {command: launchctl bootout gui/501/com.example.app, effects: [system]}

diskutil:
  effects: [system]
  traits: [any_options]
  operands: [text...]
  variants:
    - if_operand: [erase*, "*Erase", zeroDisk, randomDisk, reformat, partitionDisk, delete*]
      if_first_operand: [quiet]
      effects: [system, destructive]
  subcommands:
    list, info, information, listFilesystems, activity: {effects: [read], traits: [any_options], operands: [text...]}
    erase*, reformat, zeroDisk, randomDisk, secureErase, partitionDisk:
      effects: [system, destructive]
      traits: [any_options]
      operands: [text...]
    splitPartition, mergePartitions: {effects: [system, destructive], traits: [any_options], operands: [text...]}
    apfs:
      aliases: [ap]
      effects: [system]
      traits: [any_options]
      operands: [text...]
      subcommands:
        list*: {effects: [read], operands: [text...]}
        delete*, erase*: {effects: [system, destructive], traits: [any_options], operands: [text...]}
    coreStorage:
      aliases: [cs]
      effects: [system]
      traits: [any_options]
      operands: [text...]
      subcommands:
        list*: {effects: [read], operands: [text...]}
        delete*, erase*: {effects: [system, destructive], traits: [any_options], operands: [text...]}
    appleRAID:
      aliases: [ar]
      effects: [system]
      traits: [any_options]
      operands: [text...]
      subcommands:
        list*: {effects: [read], operands: [text...]}
        delete*, erase*: {effects: [system, destructive], traits: [any_options], operands: [text...]}
  examples:
    - {command: diskutil list, effects: [read]}
    - {command: diskutil eraseDisk APFS Data disk4, effects: [system, destructive]}
    - {command: diskutil apfs deleteVolume disk3s5, effects: [system, destructive]}

security:
  effects: [system]
  flags: [-q, -v]
  operands: [maybe_file...]
  subcommands:
    find-generic-password, find-internet-password:
      effects: [read]
      flags: [-g, -w]
      options:
        {-a: text, -c: text, -C: text, -d: text, -D: text, -G: text, -j: text, -l: text, -p: text, -P: text, -r: text, -s: text,
         -t: text}
      operands: [maybe_file...]
      variants:
        - {if_any: [-g, -w], effects: [credential]}
    dump-keychain, export, export-smartcard:
      effects: [credential]
      traits: [any_options]
      options: {-o: write}
      operands: [maybe_file...]
    find-certificate, find-identity, show-keychain-info, dump-trust-settings, verify-cert, help, error:
      effects: [read]
      traits: [any_options]
      operands: [maybe_file...]
    add-generic-password, add-internet-password:
      effects: [system]
      traits: [any_options]
      options: {-w: secret}
      operands: [maybe_file...]
    create-keychain, unlock-keychain, set-keychain-password:
      effects: [system]
      traits: [any_options]
      options: {-p: secret}
      operands: [maybe_file...]
    delete-*: {effects: [system, destructive], traits: [any_options], operands: [maybe_file...]}
    execute-with-privileges: {effects: [system], traits: [elevates], operands: [wrapped_command]}
  examples:
    - {command: security find-generic-password -s github -w, effects: [credential]}
    - {command: security delete-keychain login.keychain, effects: [system, destructive]}

tmutil:
  effects: [system]
  traits: [any_options]
  operands: [maybe_file...]
  subcommands:
    list*, latestbackup, destinationinfo, isexcluded, version: {effects: [read], operands: [maybe_file...]}
    delete*, thinlocalsnapshots: {effects: [system, destructive], traits: [any_options], operands: [maybe_file...]}

dscl:
  effects: [system]
  traits: [single_dash_options]
  flags: [-read, -list, -search, -create, -append, -change, -passwd, -delete]
  operands: [text...]
  variants:
    - {if_any: [-read, -list, -search], unless: [-create, -append, -change, -passwd], effects: [read]}
    - {if_any: [-delete], effects: [system, destructive]}

sysadminctl:
  effects: [system]
  traits: [single_dash_options, any_options]
  options: {-deleteUser: text, -password: secret, -adminPassword: secret, -newPassword: secret}
  operands: [text...]
  variants:
    - {if_any: [-deleteUser], effects: [system, destructive]}

csrutil, fdesetup:
  effects: [system]
  traits: [any_options]
  operands: [text...]
  subcommands:
    status: {effects: [read]}

pmset, nvram, networksetup, systemsetup, scutil, spctl, tccutil, mdutil, dscacheutil, dseditgroup, kextload, kextunload, hdiutil:
  effects: [system]
  traits: [any_options]
  operands: [maybe_file...]

asr:
  effects: [system]
  traits: [any_options]
  operands: [maybe_file...]
  variants:
    - {if_first_operand: [restore], effects: [system, destructive]}

softwareupdate, installer: {effects: [install, system], traits: [any_options], operands: [maybe_file...]}
system_profiler, ioreg: {effects: [read], traits: [any_options], operands: [text...]}

xcode-select:
  effects: [system]
  flags: [-p --print-path, -v --version, -r --reset, --install]
  options: {-s --switch: text}
  variants:
    - {if_any: [-p, -v], unless: [-s, -r, --install], effects: [read]}

osascript: {effects: [script], options: {-e: code, -l: text, -s: text}, operands: [maybe_file...]}

plutil:
  effects: [write]
  traits: [single_dash_options]
  flags: [-p, -lint, -s, -r]
  options: {-convert: text, -o: write}
  operands: [edit...]
  variants:
    - {if_any: [-p, -lint], unless: [-convert, -o], effects: [read], operands: [read...]}

codesign:
  effects: [write]
  flags: [-d --display, -v --verify, -f --force, --deep, --strict, --remove-signature]
  options: {-s --sign: text, --verbose: optional text}
  operands: [maybe_file...]
  variants:
    - {if_any: [-d, -v], unless: [-s, --remove-signature], effects: [read]}
