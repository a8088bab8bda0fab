# Dart and Flutter.

dart:
  effects: [script]
  flags: [--version, -h --help]
  operands: [code_file]
  variants:
    - {if_any: [--version, --help], unless_operand: ["*"], effects: [read]}
  subcommands:
    analyze:
      effects: [build]
      flags: [--fatal-infos, --fatal-warnings, --no-fatal-warnings, --no-fatal-infos, --no-pub]
      operands: [read...]
    format:
      effects: [write]
      flags: [-v --verbose, --set-exit-if-changed]
      options: {-o --output: text, -l --line-length --page-width: text}
      operands: [edit...]
    fix:
      effects: [build]
      flags: [-n --dry-run, --apply]
      operands: [maybe_file]
      variants:
        - {if_any: [--apply], add_effects: [write]}
    test:
      effects: [build]
      flags: [--no-color, --update-goldens, --no-pub]
      options:
        {-n --name: message, -N --plain-name: message, -t --tags: text, -x --exclude-tags: text, -p --platform: text,
         -r --reporter: text, -j --concurrency: text, --timeout: text, --coverage: optional output_directory}
      operands: [maybe_file...]
    compile: {effects: [build], options: {-o --output: write}, operands: [text, read]}
    doc: {effects: [build], options: {-o --output: output_directory}, operands: [maybe_file]}
    create: {effects: [write], options: {-t --template: text}, operands: [output_directory]}
    run: {effects: [script], operands: [code_file]}
    install: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    pub:
      effects: [read]
      subcommands:
        get: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
        add: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
        upgrade: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
        downgrade: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
        global: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
        unpack: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
        remove: {effects: [write], operands: [text...]}
        bump: {effects: [write], operands: [text...]}
        deps: {effects: [read], flags: [--json], options: {-s --style: text}}
        outdated: {effects: [remote_read], flags: [--json]}
        publish: {effects: [remote_write], traits: [any_options]}
        token: {effects: [system], traits: [any_options]}
        login: {effects: [system], traits: [any_options]}
        logout: {effects: [system], traits: [any_options]}
  examples:
    - {command: dart analyze, effects: [build]}
    - {command: dart pub get, effects: [install]}

flutter:
  effects: [read]
  flags: [--version]
  subcommands:
    analyze: {same_as: dart analyze}
    test: {same_as: dart test}
    build:
      effects: [build]
      flags: [--debug, --release, --profile, --no-codesign, --no-pub]
      options: {--flavor: text, --dart-define: text, -t --target: read}
      operands: [text]
    clean: {effects: [write]}
    gen-l10n: {effects: [write]}
    doctor: {effects: [read], flags: [-v --verbose]}
    devices: {effects: [read], flags: [-v --verbose]}
    run: {effects: [script], traits: [any_options]}
    upgrade: {effects: [install], traits: [any_options]}
    precache: {effects: [install], traits: [any_options]}
    pub:
      effects: [read]
      subcommands:
        get: {same_as: dart pub get}
        add: {same_as: dart pub add}
        upgrade: {same_as: dart pub upgrade}
        outdated: {same_as: dart pub outdated}
        publish: {same_as: dart pub publish}
  examples:
    - {command: flutter test, effects: [build]}
