# Ruby, RubyGems, Bundler and Rails.

ruby:
  effects: [script]
  flags: [-a, -n, -p, -l, -w, -c, -s, -S, -v --version, -h --help]
  options:
    {-e: code, -r: text, -I: text, -C: working_directory, -i: optional text, -W: optional text, -F: optional text,
     -x: optional text, "-0": optional text}
  operands: [code_file]
  variants:
    - {if_any: [-c], unless: [-r], effects: [read]}
    - {if_any: [-e], operands: [arguments]}
    - {if_all: [-e, -n], operands: [read_files]}
    - {if_all: [-e, -p], operands: [read_files]}
    - {if_all: [-e, -a], operands: [read_files]}
    - {if_all: [-e, -i], operands: [edited_files]}
    - {if_any: [--version, --help], unless: [-e, -r], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: "ruby -e 'puts 1'", effects: [script]}
    - {command: ruby -c a.rb, effects: [read]}
    - {command: "ruby -v -e 'puts 1'", effects: [script]}

irb: {effects: [script], traits: [interactive, any_options]}

gem:
  effects: [read]
  flags: [-v --version]
  subcommands:
    list:
      effects: [read]
      flags: [-l --local, -i --installed, -a --all, -e --exact, -d --details]
      options: {-v --version: text}
      operands: [text...]
    contents: {effects: [read], flags: [-l, --all], options: {-v --version: text}, operands: [text...]}
    which: {effects: [read], flags: [-a --all], operands: [text...]}
    info:
      effects: [read]
      flags: [-l --local, -i --installed, -a --all, -e --exact]
      options: {-v --version: text}
      operands: [text...]
    specification: {effects: [read], flags: [-l --local, --all], options: {-v --version: text}, operands: [text...]}
    dependency: {effects: [read], flags: [-l --local], options: {-v --version: text}, operands: [text...]}
    search: {effects: [remote_read], operands: [message...]}
    outdated: {effects: [remote_read], operands: [message...]}
    install:
      aliases: [i]
      effects: [install]
      traits: [any_options]
      options: {-s --source: host, -i --install-dir: output_directory}
      operands: [url_or_maybe_file...]
    update:
      effects: [install]
      traits: [any_options]
      options: {-s --source: host, -i --install-dir: output_directory}
      operands: [url_or_maybe_file...]
    fetch: {effects: [install], traits: [any_options], options: {-s --source: host}, operands: [url_or_maybe_file...]}
    exec: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    uninstall: {effects: [system], traits: [any_options], operands: [text...]}
    cleanup: {effects: [system], traits: [any_options], operands: [text...]}
    build: {effects: [build], flags: [--strict], options: {-o --output: write}, operands: [read]}
    push: {effects: [remote_write], traits: [any_options], options: {--host: host, --otp: secret}, operands: [maybe_file]}
    owner: {effects: [remote_write], traits: [any_options], options: {--host: host, --otp: secret}, operands: [maybe_file]}
    yank: {effects: [remote_write, destructive], traits: [any_options], operands: [text]}
  examples:
    - {command: gem install rails, effects: [install]}
    - {command: gem yank a -v 1.0.0, effects: [remote_write, destructive]}

bundle:
  aliases: [bundler]
  effects: [install]
  flags: [-v --version]
  options: {-C --directory: working_directory}
  variants:
    - {if_any: [--version], unless_operand: ["*"], effects: [read]}
  subcommands:
    exec: {aliases: [e], effects: [read], options: {--gemfile: read}, operands: [wrapped_command]}
    install:
      effects: [install]
      traits: [any_options]
      options: {--source: url_or_maybe_file, --git: url_or_maybe_file}
      operands: [url_or_maybe_file...]
    update:
      effects: [install]
      traits: [any_options]
      options: {--source: url_or_maybe_file, --git: url_or_maybe_file}
      operands: [url_or_maybe_file...]
    add:
      effects: [install]
      traits: [any_options]
      options: {--source: url_or_maybe_file, --git: url_or_maybe_file}
      operands: [url_or_maybe_file...]
    cache:
      effects: [install]
      traits: [any_options]
      options: {--source: url_or_maybe_file, --git: url_or_maybe_file}
      operands: [url_or_maybe_file...]
    pristine:
      effects: [install]
      traits: [any_options]
      options: {--source: url_or_maybe_file, --git: url_or_maybe_file}
      operands: [url_or_maybe_file...]
    check: {effects: [read], flags: [--path, --paths, --name-only], operands: [text]}
    list: {effects: [read], flags: [--path, --paths, --name-only], operands: [text]}
    show: {effects: [read], flags: [--path, --paths, --name-only], operands: [text]}
    info: {effects: [read], flags: [--path, --paths, --name-only], operands: [text]}
    platform: {effects: [read], flags: [--path, --paths, --name-only], operands: [text]}
    version: {effects: [read], flags: [--path, --paths, --name-only], operands: [text]}
    outdated: {effects: [remote_read], flags: [--strict, --parseable], operands: [text...]}
    lock: {effects: [remote_read, write], options: {--add-platform: text}}
    remove: {effects: [write], operands: [text...]}
    init: {effects: [write], operands: [text...]}
    config: {effects: [system, credential], traits: [any_options], operands: [text...]}
  examples:
    - {command: bundle exec rspec spec/a_spec.rb, effects: [build]}
    - {command: bundle install, effects: [install]}

rspec:
  effects: [build]
  flags: [-b --backtrace, -w --warnings, --only-failures, -n --next-failure, --dry-run, --color, --no-color, -v --version]
  options:
    {-e --example: message, -t --tag: text, -f --format: text, -o --out: write, --seed: text, --order: text, -I: text,
     -r --require: maybe_file, --fail-fast: optional text, -p --profile: optional text}
  operands: [maybe_file...]

rubocop, standardrb:
  effects: [build]
  flags:
    [-a --autocorrect --auto-correct, -A --autocorrect-all --auto-correct-all, -x --fix-layout, --fix, -l --lint, -P --parallel,
     -D --display-cop-names, --force-exclusion, -v --version]
  options: {-c --config: read, -f --format: text, -o --out: write, --only: text, --except: text, --fail-level: text}
  operands: [read...]
  variants:
    - {if_any: [-a, -A, -x, --fix], add_effects: [write], operands: [edit...]}
  examples:
    - {command: rubocop -A app, effects: [build, write]}

rails:
  effects: [script]
  traits: [any_options]
  subcommands:
    test:
      aliases: [t]
      effects: [build]
      flags: [-v --verbose, -b --backtrace, -f --fail-fast]
      options: {-n --name: message, -g --grep: message, -c --controller: text, --seed: text}
      operands: [maybe_file...]
    test:*:
      effects: [build]
      flags: [-v --verbose, -b --backtrace, -f --fail-fast]
      options: {-n --name: message, -g --grep: message, -c --controller: text, --seed: text}
      operands: [maybe_file...]
    routes:
      effects: [build]
      flags: [-v --verbose, -b --backtrace, -f --fail-fast]
      options: {-n --name: message, -g --grep: message, -c --controller: text, --seed: text}
      operands: [maybe_file...]
    zeitwerk:check:
      effects: [build]
      flags: [-v --verbose, -b --backtrace, -f --fail-fast]
      options: {-n --name: message, -g --grep: message, -c --controller: text, --seed: text}
      operands: [maybe_file...]
    about:
      effects: [build]
      flags: [-v --verbose, -b --backtrace, -f --fail-fast]
      options: {-n --name: message, -g --grep: message, -c --controller: text, --seed: text}
      operands: [maybe_file...]
    stats:
      effects: [build]
      flags: [-v --verbose, -b --backtrace, -f --fail-fast]
      options: {-n --name: message, -g --grep: message, -c --controller: text, --seed: text}
      operands: [maybe_file...]
    runner: {aliases: [r], effects: [script], options: {-e --environment: text}, operands: [inline_code]}
    db:drop*: {effects: [script, destructive], traits: [any_options]}
    db:reset*: {effects: [script, destructive], traits: [any_options]}
    db:purge*: {effects: [script, destructive], traits: [any_options]}
    db:schema:load*: {effects: [script, destructive], traits: [any_options]}
    db:truncate_all: {effects: [script, destructive], traits: [any_options]}
    db:migrate:reset: {effects: [script, destructive], traits: [any_options]}
    db:seed:replant: {effects: [script, destructive], traits: [any_options]}
    db:rollback: {effects: [script, destructive], traits: [any_options]}
    credentials:show: {effects: [script, credential], traits: [any_options]}
    credentials:fetch: {effects: [script, credential], traits: [any_options]}
  examples:
    - {command: rails test, effects: [build]}
    - {command: rails db:drop, effects: [script, destructive]}

pod:
  effects: [read]
  subcommands:
    install: {effects: [install], traits: [any_options], operands: [text...]}
    update: {effects: [install], traits: [any_options], operands: [text...]}
    trunk:
      effects: [read]
      subcommands:
        push: {effects: [remote_write], traits: [any_options]}

fastlane: {effects: [script], traits: [any_options]}
