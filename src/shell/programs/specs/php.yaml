# PHP, Composer and Laravel.

php:
  effects: [script]
  flags: [-l --syntax-check, -n, -v --version, -m --modules, --ini]
  options:
    {-r --run: inline_code, -f --file: code_file, -d --define: text, -S --server: text, -t --docroot: maybe_file,
     -c --php-ini: maybe_file}
  operands: [code_file]
  variants:
    - {if_any: [-l], unless: [-d, -c, -r], effects: [read], operands: [read...]}
    - {if_first_operand: [vendor/bin/phpunit, vendor/bin/pest, vendor/bin/phpstan, ./vendor/bin/phpunit], effects: [build]}
    - {if_first_operand: [artisan, ./artisan], effects: [read], operands: [wrapped_command]}
    - {if_any: [--version, --modules, --ini], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: php -l a.php, effects: [read]}
    - {command: php artisan migrate:fresh, effects: [script, destructive]}
    - {command: "php -r 'echo 1;'", effects: [script]}

artisan:
  effects: [script]
  traits: [any_options]
  subcommands:
    test:
      effects: [build]
      flags: [--parallel, --compact, --coverage, --stop-on-failure, --json]
      options: {--filter: message, --testsuite: text, --group: text, --path: text}
      operands: [maybe_file...]
    route:list:
      effects: [build]
      flags: [--parallel, --compact, --coverage, --stop-on-failure, --json]
      options: {--filter: message, --testsuite: text, --group: text, --path: text}
      operands: [maybe_file...]
    about:
      effects: [build]
      flags: [--parallel, --compact, --coverage, --stop-on-failure, --json]
      options: {--filter: message, --testsuite: text, --group: text, --path: text}
      operands: [maybe_file...]
    list:
      effects: [build]
      flags: [--parallel, --compact, --coverage, --stop-on-failure, --json]
      options: {--filter: message, --testsuite: text, --group: text, --path: text}
      operands: [maybe_file...]
    migrate:status:
      effects: [build]
      flags: [--parallel, --compact, --coverage, --stop-on-failure, --json]
      options: {--filter: message, --testsuite: text, --group: text, --path: text}
      operands: [maybe_file...]
    migrate:fresh: {effects: [script, destructive], traits: [any_options]}
    migrate:reset: {effects: [script, destructive], traits: [any_options]}
    migrate:refresh: {effects: [script, destructive], traits: [any_options]}
    migrate:rollback: {effects: [script, destructive], traits: [any_options]}
    db:wipe: {effects: [script, destructive], traits: [any_options]}

composer:
  extends: _script_runner
  effects: [script]
  flags: [-n --no-interaction, -q --quiet, -V --version]
  options: {-d --working-dir: working_directory}
  variants:
    - {if_any: [--version], unless_operand: ["*"], effects: [read]}
  subcommands:
    run-script: {aliases: [run], extends: _script_runner, effects: [script]}
    exec: {effects: [read], operands: [wrapped_command]}
    install: {aliases: [i], effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    update: {aliases: [u, upgrade], effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    require: {aliases: [r], effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    reinstall: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    create-project: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    global: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    self-update: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
    remove: {aliases: [rm], effects: [write], flags: [--dev, -o --optimize, -n --no-interaction], operands: [text...]}
    dump-autoload:
      aliases: [dumpautoload]
      effects: [write]
      flags: [--dev, -o --optimize, -n --no-interaction]
      operands: [text...]
    show:
      aliases: [info]
      effects: [read]
      flags: [--strict, -D --direct, -t --tree, --locked]
      options: {-f --format: text}
      operands: [text...]
    validate:
      effects: [read]
      flags: [--strict, -D --direct, -t --tree, --locked]
      options: {-f --format: text}
      operands: [text...]
    licenses:
      effects: [read]
      flags: [--strict, -D --direct, -t --tree, --locked]
      options: {-f --format: text}
      operands: [text...]
    depends:
      aliases: [why]
      effects: [read]
      flags: [--strict, -D --direct, -t --tree, --locked]
      options: {-f --format: text}
      operands: [text...]
    prohibits:
      aliases: [why-not]
      effects: [read]
      flags: [--strict, -D --direct, -t --tree, --locked]
      options: {-f --format: text}
      operands: [text...]
    outdated: {effects: [remote_read], flags: [-D --direct, --locked], options: {-f --format: text}, operands: [message...]}
    audit: {effects: [remote_read], flags: [-D --direct, --locked], options: {-f --format: text}, operands: [message...]}
    search: {effects: [remote_read], flags: [-D --direct, --locked], options: {-f --format: text}, operands: [message...]}
    config: {effects: [system, credential], traits: [any_options], operands: [text...]}
  examples:
    - {command: composer test, effects: [build]}
    - {command: composer require monolog/monolog, effects: [install]}

phpunit, pest:
  effects: [build]
  flags: [--testdox, --no-coverage, --coverage-text, --stop-on-failure, --parallel, --version]
  options:
    {--filter: message, --testsuite: text, --group: text, --exclude-group: text, -c --configuration: read,
     --colors: optional text, --log-junit: write, --coverage-clover: write, --coverage-html: output_directory}
  operands: [maybe_file...]

phpstan:
  effects: [read]
  subcommands:
    analyse:
      aliases: [analyze]
      effects: [build]
      flags: [--no-progress]
      options: {-l --level: text, -c --configuration: read, --memory-limit: text, --error-format: text}
      operands: [read...]

psalm, phpcs: {effects: [build], flags: [--no-cache], options: {--standard: text}, operands: [read...]}
phpcbf, pint: {effects: [write], flags: [--test, --dirty], options: {--standard: text}, operands: [edit...]}

php-cs-fixer:
  effects: [read]
  subcommands:
    fix: {effects: [write], flags: [--dry-run, --diff, -v --verbose], options: {--config: read}, operands: [edit...]}
    check: {effects: [write], flags: [--dry-run, --diff, -v --verbose], options: {--config: read}, operands: [edit...]}
