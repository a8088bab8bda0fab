# Schema migration tools. They load the project's configuration and migrations, which are code.

prisma:
  traits: [global_options, local_package]
  flags: [-v --version]
  options: {--schema: read, --config: read}
  subcommands:
    version: {effects: [read], flags: [--json]}
    generate, validate: {effects: [build], traits: [any_options]}
    format:
      effects: [write]
      flags: [--check]
      variants:
        - {if_any: [--check], effects: [read]}
    init: {effects: [write], traits: [any_options, writes_cwd]}
    studio: {effects: [script, remote_write], traits: [any_options]}
    deploy: {effects: [remote_write], traits: [any_options]}
    migrate:
      subcommands:
        status: {effects: [build, remote_read]}
        diff: {effects: [build, remote_read], traits: [any_options], options: {-o --output: write}}
        dev, deploy, resolve: {effects: [script, remote_write], traits: [any_options], operands: [text...]}
        reset: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    migration:
      subcommands:
        check, graph, list, log, show, status: {effects: [build, remote_read], flags: [--json], operands: [text...]}
        new, plan: {effects: [build, write], traits: [any_options]}
    db:
      subcommands:
        pull: {effects: [remote_read, write], traits: [any_options]}
        push:
          effects: [remote_write]
          traits: [any_options]
          flags: [--force-reset, --accept-data-loss]
          variants:
            - {if_any: [--force-reset, --accept-data-loss], add_effects: [destructive]}
        execute:
          effects: [remote_write]
          traits: [stdin_sql]
          flags: [--stdin]
          options: {--file: read, --url: postgres_connection}
          variants:
            - {if_any: [--file], add_effects: [script], remove_traits: [stdin_sql]}
        seed, init, migrate, sign, update: {effects: [script, remote_write], traits: [any_options]}
    branch, bucket, postgres, project, service:
      subcommands:
        list, show, logs, usage: {effects: [remote_read], flags: [--json], operands: [text...]}
        add, rename, update, promote, rollback, start, stop: {effects: [remote_write], traits: [any_options]}
        create, rotate: {effects: [remote_write, credential], traits: [any_options]}
        delete, restore: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
        backup, connection, domain, env, key, pitr, variable, version: {extends: prisma project}
  examples:
    - {command: prisma generate, effects: [build]}
    - {command: prisma migrate reset --force, effects: [destructive, remote_write]}
    - {command: prisma db push --accept-data-loss, effects: [remote_write, destructive]}

drizzle-kit:
  traits: [global_options, local_package]
  options: {--config: read}
  subcommands:
    generate, up: {effects: [build, write], traits: [any_options], options: {--out: output_directory}}
    check, export: {effects: [build], traits: [any_options]}
    pull:
      aliases: [introspect]
      effects: [build, remote_read, write]
      traits: [any_options]
      options: {--out: output_directory}
    migrate, studio: {effects: [script, remote_write], traits: [any_options]}
    push:
      effects: [remote_write]
      traits: [any_options]
      flags: [--force]
      variants:
        - {if_any: [--force], add_effects: [destructive]}
    drop: {effects: [destructive], traits: [any_options]}
  examples:
    - {command: drizzle-kit push --force, effects: [remote_write, destructive]}

knex:
  traits: [global_options, local_package]
  options: {--knexfile: read, --cwd: working_directory, --env: text}
  subcommands:
    init, migrate:make, seed:make: {effects: [build, write], traits: [any_options], operands: [text...]}
    migrate:list, migrate:status, migrate:currentVersion: {effects: [build, remote_read]}
    migrate:latest, migrate:up, migrate:to, migrate:before, migrate:unlock, seed:run:
      effects: [script, remote_write]
      traits: [any_options]
      operands: [text...]
    migrate:rollback, migrate:down: {effects: [destructive, script, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: "knex migrate:rollback --all", effects: [destructive, script, remote_write]}

sequelize:
  aliases: [sequelize-cli]
  traits: [global_options, local_package]
  options: {--config: read, --url: host, --env: text}
  subcommands:
    init, init:*, *:generate, migration:create, model:create, seed:create:
      effects: [write]
      traits: [any_options]
      operands: [text...]
    db:migrate:status: {effects: [build, remote_read]}
    db:create, db:migrate, db:seed, db:seed:all: {effects: [script, remote_write], traits: [any_options], operands: [text...]}
    db:drop, db:migrate:undo, db:migrate:undo:all, db:seed:undo, db:seed:undo:all:
      effects: [destructive, script, remote_write]
      traits: [any_options]
      operands: [text...]
  examples:
    - {command: "sequelize db:drop", effects: [destructive, script, remote_write]}

typeorm:
  aliases: [typeorm-ts-node-commonjs, typeorm-ts-node-esm]
  traits: [global_options, local_package]
  options: {-d --dataSource: read}
  subcommands:
    version: {effects: [read]}
    init, *:create: {effects: [write], traits: [any_options], operands: [write]}
    migration:generate: {effects: [build, remote_read, write], traits: [any_options], operands: [write]}
    migration:show, schema:log: {effects: [build, remote_read]}
    query: {effects: [build, remote_read], operands: [sql]}
    migration:run, cache:clear: {effects: [script, remote_write], traits: [any_options]}
    migration:revert, schema:drop, schema:sync: {effects: [destructive, script, remote_write], traits: [any_options]}
  examples:
    - {command: "typeorm schema:drop -d data-source.ts", effects: [destructive, script, remote_write]}

alembic:
  flags: [-q --quiet, --raiseerr, --version]
  options: {-c --config: read, -n --name: text, -x: text}
  subcommands:
    branches, heads, history, show, list_templates: {effects: [build], traits: [any_options], operands: [text...]}
    current, check: {effects: [build, remote_read], traits: [any_options], operands: [text...]}
    init: {effects: [write], traits: [any_options], operands: [output_directory]}
    revision, merge: {effects: [build, write], traits: [any_options], options: {-m --message: message}, operands: [text...]}
    edit: {effects: [script], traits: [any_options], operands: [text...]}
    upgrade, stamp, ensure_version: {effects: [script, remote_write], traits: [any_options], operands: [text...]}
    downgrade: {effects: [destructive, script, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: alembic revision --autogenerate -m 'add users', effects: [build, write]}
    - {command: alembic downgrade base, effects: [destructive, script, remote_write]}

flyway:
  effects: [script, remote_write]
  traits: [single_dash_options, build_targets, any_options]
  options: {--password: secret, --configFiles: read, --url: text, --user: text}
  operands: [text...]
  variants:
    - {if_operand: [clean, undo], add_effects: [destructive]}
  examples:
    - {command: "flyway -url=jdbc:postgresql:app clean migrate", effects: [script, remote_write, destructive]}

liquibase:
  effects: [script, remote_write]
  traits: [any_options]
  options: {--password: secret}
  operands: [text...]
  variants:
    - if_operand:
        [drop-all, dropAll, rollback, rollback-count, rollbackCount, rollback-to-date, rollbackToDate, rollback-one-changeset,
         rollback-one-update]
      add_effects: [destructive]
  examples:
    - {command: liquibase drop-all, effects: [script, remote_write, destructive]}

dbmate:
  traits: [global_options]
  options: {-u --url: host, --env-file: read, -d --migrations-dir: maybe_file, -e --env: text}
  subcommands:
    new: {effects: [write], traits: [any_options], operands: [text...]}
    status, wait: {effects: [remote_read]}
    dump: {effects: [remote_read, write]}
    create, up, migrate, load: {effects: [script, remote_write], traits: [any_options]}
    down, rollback, drop: {effects: [destructive, script, remote_write], traits: [any_options]}
  examples:
    - {command: dbmate drop, effects: [destructive, script, remote_write]}

atlas:
  subcommands:
    version: {effects: [read]}
    migrate:
      subcommands:
        new, hash: {effects: [write], options: {--dir: url_or_maybe_file}, operands: [text]}
        apply, set, diff, lint: {effects: [script, remote_write], traits: [any_options]}
        down: {effects: [destructive, script, remote_write], traits: [any_options]}
    schema:
      subcommands:
        apply: {effects: [remote_write], traits: [any_options]}
        clean: {effects: [destructive, remote_write], traits: [any_options]}

dbt:
  subcommands:
    clean: {effects: [write]}
    deps: {effects: [install]}
    compile, parse, list, ls: {effects: [build, remote_read], options: {-s --select: text, -t --target: text, --exclude: text}}
    build, run, seed, snapshot, run-operation, test:
      effects: [script, remote_write]
      traits: [any_options]
      flags: [-f --full-refresh]
      variants:
        - {if_any: [--full-refresh], add_effects: [destructive]}

sqlx:
  aliases: [cargo-sqlx]
  subcommands:
    prepare: {effects: [build, remote_read], traits: [any_options], options: {-D --database-url: postgres_connection}}
    database:
      aliases: [db]
      traits: [global_options]
      options: {-D --database-url: postgres_connection}
      subcommands:
        create, setup: {effects: [remote_write], traits: [any_options]}
        drop, reset: {effects: [destructive, remote_write], traits: [any_options]}
    migrate:
      aliases: [mig]
      traits: [global_options]
      options: {-D --database-url: postgres_connection, --source: maybe_file}
      subcommands:
        add, build-script: {effects: [write], traits: [any_options], operands: [text...]}
        info: {effects: [remote_read]}
        run, override: {effects: [script, remote_write], traits: [any_options]}
        revert: {effects: [destructive, script, remote_write], traits: [any_options]}
  examples:
    - {command: sqlx database reset -y, effects: [destructive, remote_write]}

diesel:
  traits: [global_options]
  options: {--database-url: postgres_connection, --config-file: read, --migration-dir: maybe_file}
  subcommands:
    print-schema: {effects: [remote_read], traits: [any_options], operands: [text...]}
    setup: {effects: [script, remote_write], traits: [any_options]}
    database:
      subcommands:
        setup: {effects: [script, remote_write], traits: [any_options]}
        drop, reset: {effects: [destructive, remote_write], traits: [any_options]}
    migration:
      subcommands:
        generate: {effects: [write], traits: [any_options], operands: [text...]}
        list, pending: {effects: [remote_read]}
        run: {effects: [script, remote_write], traits: [any_options]}
        redo, revert: {effects: [destructive, script, remote_write], traits: [any_options]}
  examples:
    - {command: diesel migration revert --all, effects: [destructive, script, remote_write]}

# The driver and the connection string may come before the command.
goose:
  effects: [script, remote_write]
  traits: [single_dash_options, any_options]
  operands: [text...]
  variants:
    - {if_operand: [down, down-to, redo, reset], add_effects: [destructive]}
  examples:
    - {command: goose postgres dbname=app reset, effects: [script, remote_write, destructive]}

migrate:
  traits: [single_dash_options]
  flags: [--verbose]
  options: {--database: host, --path: maybe_file, --source: url_or_maybe_file}
  subcommands:
    up, goto, force: {effects: [script, remote_write], traits: [single_dash_options, any_options], operands: [text...]}
    down, drop: {effects: [destructive, script, remote_write], traits: [single_dash_options, any_options], operands: [text...]}
  examples:
    - {command: migrate -path db drop -f, effects: [destructive, script, remote_write]}
