# Clients of message brokers.

kafka-topics:
  aliases: [kafka-topics.sh]
  traits: [abbreviations, single_dash_options]
  flags: [--list, --describe, --create, --alter, --delete, --if-exists, --if-not-exists]
  options:
    {--bootstrap-server: host, --zookeeper: host, --command-config: read, --topic: text, --partitions: text,
     --replication-factor: text, --config: text}
  variants:
    - {if_any: [--list, --describe], effects: [remote_read]}
    - {if_any: [--create, --alter], effects: [remote_write]}
    - {if_any: [--delete], effects: [destructive, remote_write]}
  examples:
    - command: kafka-topics.sh --bootstrap-server kafka.example:9092 --list
      effects: [remote_read]
      matches: ["fetch:kafka.example"]
    - {command: kafka-topics --delete --topic orders, effects: [destructive, remote_write]}

kafka-consumer-groups:
  aliases: [kafka-consumer-groups.sh]
  traits: [abbreviations, single_dash_options]
  flags:
    [--list, --describe, --members, --state, --verbose, --all-groups, --all-topics, --reset-offsets, --to-earliest, --to-latest,
     --dry-run, --execute, --delete, --delete-offsets]
  options:
    {--bootstrap-server: host, --command-config: read, --group: text, --topic: text, --to-offset: text, --to-datetime: text,
     --shift-by: text}
  variants:
    - {if_any: [--list, --describe, --reset-offsets], effects: [remote_read]}
    - {if_any: [--delete, --delete-offsets, --execute], effects: [destructive, remote_write]}
  examples:
    - command: kafka-consumer-groups --group app --reset-offsets --to-latest --all-topics --execute
      effects: [destructive, remote_write]

kafka-configs:
  aliases: [kafka-configs.sh]
  traits: [abbreviations, single_dash_options]
  flags: [--describe, --all, --alter]
  options:
    {--bootstrap-server: host, --command-config: read, --entity-type: text, --entity-name: text, --add-config: text,
     --delete-config: text}
  variants:
    - {if_any: [--describe], effects: [remote_read]}
    - {if_any: [--alter], effects: [remote_write]}

kafka-acls:
  aliases: [kafka-acls.sh]
  effects: [remote_write]
  traits: [any_options, single_dash_options]
  flags: [--remove]
  options: {--bootstrap-server: host, --command-config: read}
  variants:
    - {if_any: [--remove], add_effects: [destructive]}

kafka-delete-records:
  aliases: [kafka-delete-records.sh]
  effects: [destructive, remote_write]
  traits: [any_options, single_dash_options]
  options: {--bootstrap-server: host, --offset-json-file: read}

kafka-console-producer:
  aliases: [kafka-console-producer.sh]
  effects: [remote_write]
  traits: [any_options, single_dash_options]
  options: {--bootstrap-server: host, --broker-list: host}

kafka-console-consumer:
  aliases: [kafka-console-consumer.sh]
  effects: [remote_read]
  traits: [single_dash_options]
  flags: [--from-beginning]
  options:
    {--bootstrap-server: host, --topic: text, --partition: text, --offset: text, --max-messages: text, --timeout-ms: text,
     --property: text, --group: text}
  variants:
    # A member of a group commits its offsets.
    - {if_any: [--group], effects: [remote_write]}

kcat:
  aliases: [kafkacat]
  effects: [remote_write]
  flags: [-C, -L, -P, -J, -O, -Z, -e, -q, -u, -v]
  options: {-b: host, -t: text, -p: text, -o: text, -c: text, -f: text, -D: text, -K: text, -z: text}
  operands: [read...]
  variants:
    - {if_any: [-C, -L], unless: [-P], effects: [remote_read]}
  examples:
    - {command: kcat -L -b kafka.example, effects: [remote_read]}

rabbitmqctl:
  traits: [global_options]
  flags: [-q --quiet, -s --silent]
  options: {-n --node: text, -p --vhost: text, -t --timeout: text, --formatter: text}
  subcommands:
    status, cluster_status, ping, version, list_*: {effects: [remote_read], traits: [any_options], operands: [text...]}
    add_user, change_password, authenticate_user: {effects: [remote_write], traits: [any_options], operands: [text, secret]}
    add_vhost, set_*, clear_*, close_*, enable_feature_flag, join_cluster, restart_vhost:
      effects: [remote_write]
      traits: [any_options]
      operands: [text...]
    start_app, stop, stop_app, shutdown: {effects: [system], traits: [any_options], operands: [text...]}
    eval: {effects: [script, remote_write], operands: [code]}
    delete_*, purge_queue, reset, force_reset, forget_cluster_node:
      effects: [destructive, remote_write]
      traits: [any_options]
      operands: [text...]
  examples:
    - {command: rabbitmqctl purge_queue orders, effects: [destructive, remote_write]}

rabbitmqadmin:
  traits: [global_options]
  options: {-H --host: host, -p --password: secret, -P --port: text, -V --vhost: text, -u --username: text, -f --format: text}
  subcommands:
    list, show:
      effects: [remote_read]
      operands: [text...]
      variants:
        - {if_operand: [users], add_effects: [credential]}
    declare, publish, get, close, import: {effects: [remote_write], traits: [any_options]}
    export: {effects: [remote_read, write, credential], operands: [write]}
    delete, purge: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}

nats:
  traits: [global_options]
  options: {-s --server: host, --creds: private_key, --context: text}
  subcommands:
    pub, publish, request: {effects: [remote_write], traits: [any_options], operands: [text...]}
    sub, subscribe: {effects: [remote_read], operands: [text...]}
    stream, consumer, kv, object:
      subcommands:
        ls, list, info, report, get: {effects: [remote_read], flags: [-j --json], operands: [text...]}
        add, create, edit, put, update: {effects: [remote_write], traits: [any_options]}
        rm, del, delete, purge, rmm: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: nats stream purge orders -f, effects: [destructive, remote_write]}
