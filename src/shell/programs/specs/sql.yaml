# Clients of SQL databases. The statements add their own effects.

psql:
  effects: [remote_read]
  traits: [abbreviations, stdin_sql]
  flags:
    [-l --list, -V --version, -X --no-psqlrc, -1 --single-transaction, -a --echo-all, -b --echo-errors, -e --echo-queries,
     -E --echo-hidden, -n --no-readline, -q --quiet, -s --single-step, -S --single-line, -A --no-align, --csv, -H --html,
     -t --tuples-only, -x --expanded, -z --field-separator-zero, -0 --record-separator-zero, -w --no-password, -W --password]
  options:
    {-h --host: host, -d --dbname: postgres_connection, -c --command: sql, -f --file: read, -o --output: write_or_script,
     -L --log-file: write, -p --port: text, -U --username: text, -v --set --variable: text, -F --field-separator: text,
     -R --record-separator: text, -P --pset: text, -T --table-attr: text}
  operands: [postgres_connection...]
  variants:
    - {if_any: [--file], add_effects: [script]}
    - {if_any: [--output, --log-file], add_effects: [write]}
    - {if_any: [--command, --file, --list, --version], remove_traits: [stdin_sql]}
  examples:
    - {command: psql -At -h db.example -c 'select 1', effects: [remote_read], matches: ["fetch:db.example"]}
    - {command: psql app -f migrate.sql, effects: [remote_read, script], matches: ["read:migrate.sql"]}

pgcli: {extends: psql, options: {-u --user: text, -D --dsn: text}}

pg_isready:
  effects: [remote_read]
  traits: [any_options]
  options: {-h --host: host, -d --dbname: postgres_connection, -p --port: text, -U --username: text, -t --timeout: text}
  operands: [postgres_connection...]

pg_dump:
  effects: [remote_read]
  traits: [abbreviations, any_options]
  options:
    {-h --host: host, -d --dbname: postgres_connection, -f --file: write, --filter: read, -p --port: text, -U --username: text,
     -F --format: text, -j --jobs: text, -Z --compress: text, -e --extension: text, -E --encoding: text, -n --schema: text,
     -N --exclude-schema: text, -S --superuser: text, -t --table: text, -T --exclude-table: text, --role: text}
  operands: [postgres_connection...]
  variants:
    - {if_any: [--file], add_effects: [write]}
  examples:
    - {command: pg_dump -Fc -f app.dump app, effects: [remote_read, write], matches: ["write:app.dump"]}

pg_dumpall:
  extends: pg_dump
  flags: [--no-role-passwords, -s --schema-only, -t --tablespaces-only]
  options:
    {-l --database: text, --exclude-database: text, --lock-wait-timeout: text, --extra-float-digits: text,
     --rows-per-insert: text, --restrict-key: text}
  variants:
    - {unless: [--no-role-passwords], add_effects: [credential]}

pg_restore:
  effects: [remote_write]
  traits: [abbreviations, any_options]
  flags: [-c --clean, -l --list]
  options:
    {-h --host: host, -d --dbname: postgres_connection, -f --file: write, -L --use-list: read, -p --port: text,
     -U --username: text, -F --format: text, -j --jobs: text, -I --index: text, -n --schema: text, -N --exclude-schema: text,
     -P --function: text, -S --superuser: text, -t --table: text, -T --trigger: text, --role: text}
  operands: [read...]
  variants:
    - {unless: [--dbname], effects: [read]}
    - {if_any: [--file], add_effects: [write]}
    - {if_all: [--clean, --dbname], add_effects: [destructive]}
  examples:
    - {command: pg_restore --clean -d app app.dump, effects: [remote_write, destructive]}
    - {command: pg_restore -l app.dump, effects: [read]}

createdb, createuser, vacuumdb, reindexdb, clusterdb, pgbench:
  effects: [remote_write]
  traits: [any_options]
  options: {-h --host: host, --maintenance-db: postgres_connection, -p --port: text, -U --username: text}
  operands: [text...]

dropdb, dropuser:
  extends: createdb
  effects: [destructive, remote_write]
  examples:
    - {command: dropdb --if-exists app, effects: [destructive, remote_write]}

pg_basebackup:
  effects: [remote_read, write]
  traits: [any_options]
  options: {-h --host: host, -d --dbname: postgres_connection, -D --pgdata: output_directory}
  operands: [text...]

pg_ctl, pg_ctlcluster, initdb, postgres: {effects: [system], traits: [any_options]}

pg_dropcluster, pg_resetwal: {effects: [destructive, system], traits: [any_options]}

mysql, mariadb, mycli:
  effects: [remote_read]
  traits: [stdin_sql]
  flags:
    [-A --no-auto-rehash, -B --batch, -N --skip-column-names, -C --compress, -E --vertical, -H --html, -X --xml, -f --force,
     -n --unbuffered, -q --quick, -r --raw, -s --silent, -t --table, -U --safe-updates, -v --verbose, -V --version,
     --column-names, --no-defaults, --print-defaults, --show-warnings, --ssl, --skip-ssl]
  options:
    {-h --host: host, -e --execute: sql, --init-command: sql, -p --password: optional secret, --pager: optional script,
     --tee: write, --defaults-file: read, --defaults-extra-file: read, --ssl-ca: read, --ssl-cert: read, --ssl-key: private_key,
     -u --user: text, -P --port: text, -D --database: text, -S --socket: text, --protocol: text, --default-character-set: text,
     --connect-timeout: text, --ssl-mode: text, --login-path: text}
  operands: [text...]
  variants:
    - {if_any: [--print-defaults], add_effects: [credential]}
    - {if_any: [--tee], add_effects: [write]}
    - {if_any: [--execute, --version], remove_traits: [stdin_sql]}
  examples:
    - {command: mysql -u app -psecret -h db.example -e 'select 1', effects: [remote_read], matches: ["fetch:db.example"]}

mysqldump, mariadb-dump, mysqlshow, mariadb-show:
  effects: [remote_read]
  flags:
    [-A --all-databases, -B --databases, -d --no-data, -t --no-create-info, -R --routines, -E --events, -q --quick, --triggers,
     --single-transaction, --compact, --hex-blob, --no-tablespaces, --skip-*, --add-drop-*, --delete-master-logs]
  options:
    {-h --host: host, -p --password: optional secret, --defaults-file: read, --defaults-extra-file: read,
     -r --result-file: write, -u --user: text, -P --port: text, -S --socket: text, -w --where: text, --ignore-table: text,
     --default-character-set: text}
  operands: [text...]
  variants:
    - {if_any: [--result-file], add_effects: [write]}
    - {if_any: [--delete-master-logs], add_effects: [destructive]}
  examples:
    - {command: mysqldump --single-transaction -r app.sql app, effects: [remote_read, write], matches: ["write:app.sql"]}

mysqladmin, mariadb-admin:
  effects: [remote_write]
  traits: [build_targets, any_options]
  options:
    {-h --host: host, -p --password: optional secret, --defaults-file: read, -u --user: text, -P --port: text,
     -S --socket: text}
  operands: [text...]
  variants:
    - {if_operand: [ping, status, extended-status, processlist, variables, version], effects: [remote_read]}
    - {if_operand: [dr*, DR*], effects: [destructive, remote_write]}
  examples:
    - {command: mysqladmin -u root ping, effects: [remote_read]}
    - {command: mysqladmin -f drop app, effects: [destructive, remote_write]}

mysqlimport, mariadb-import:
  effects: [remote_write]
  traits: [any_options]
  flags: [-d --delete]
  options: {-h --host: host, -p --password: optional secret, -u --user: text, -P --port: text}
  operands: [text, read...]
  variants:
    - {if_any: [--delete], add_effects: [destructive]}

sqlite3:
  effects: [read]
  traits: [single_dash_options, stdin_sql]
  flags:
    [--ascii, --bail, --batch, --box, --column, --csv, --echo, --header, --noheader, --html, --json, --line, --list, --markdown,
     --nofollow, --quote, --readonly, --safe, --stats, --table, --tabs, --version]
  options:
    {--cmd: sql, --init: read, --lookaside: [text, text], --pagecache: [text, text], --separator: text, --newline: text,
     --nullvalue: text, --maxsize: text, --mmap: text, --vfs: text}
  operands: [maybe_file, sql...]
  variants:
    - {if_any: [--init], add_effects: [script]}
    - {min_operands: 2, remove_traits: [stdin_sql]}
  examples:
    - {command: sqlite3 -header app.db 'select * from users', effects: [read]}

duckdb:
  extends: sqlite3
  flags: [--jsonlines, --no-init, --no-stdin]
  options: {-c -s: sql, -f: read}
  variants:
    - {if_any: [-f], add_effects: [script]}
    - {if_any: [-c, -f], remove_traits: [stdin_sql]}
  examples:
    - {command: duckdb -c 'select 1', effects: [read]}

clickhouse-client:
  effects: [remote_read]
  traits: [stdin_sql]
  flags: [-n --multiquery, -m --multiline, -s --secure]
  options:
    {-h --host: host, -q --query: sql, --password: secret, --port: text, -u --user: text, -d --database: text,
     -f --format: text}
  variants:
    - {if_any: [--query], remove_traits: [stdin_sql]}

cqlsh:
  effects: [remote_read]
  traits: [stdin_sql]
  flags: [--ssl]
  options: {-e --execute: sql, -f --file: read, -p --password: secret, -u --username: text, -k --keyspace: text}
  operands: [host, text]
  variants:
    - {if_any: [--file], add_effects: [script]}
    - {if_any: [--execute, --file], remove_traits: [stdin_sql]}

sqlcmd:
  effects: [remote_read]
  traits: [stdin_sql]
  flags: [-C, -E, -b, -W]
  options: {-S: server, -Q: sql, -q: sql, -i: read, -o: write, -P: secret, -U: text, -d: text}
  variants:
    - {if_any: [-i], add_effects: [script]}
