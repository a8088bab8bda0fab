# Cabal and Stack.

cabal, stack:
  effects: [read]
  flags: [--version]
  subcommands:
    build: {effects: [build], flags: [--fast, --enable-tests], operands: [text...]}
    test: {effects: [build], flags: [--fast, --enable-tests], operands: [text...]}
    bench: {effects: [build], flags: [--fast, --enable-tests], operands: [text...]}
    haddock: {effects: [build], flags: [--fast, --enable-tests], operands: [text...]}
    clean: {effects: [build], flags: [--fast, --enable-tests], operands: [text...]}
    run: {effects: [script], traits: [any_options]}
    repl: {effects: [script], traits: [any_options]}
    ghci: {effects: [script], traits: [any_options]}
    exec: {effects: [read], operands: [wrapped_command]}
    install: {effects: [install], traits: [any_options]}
    update: {effects: [install], traits: [any_options]}
    setup: {effects: [install], traits: [any_options]}
    upload: {effects: [remote_write], traits: [any_options], options: {-p --password: secret, --token: secret}}
  examples:
    - {command: cabal test all, effects: [build]}
