# Clients of key-value stores, document databases and queues.

redis-cli, valkey-cli, keydb-cli:
  flags:
    ["-2", "-3", -c, -e, -x, --tls, --insecure, --raw, --no-raw, --csv, --json, --no-auth-warning, --scan, --stat, --latency,
     --bigkeys, --memkeys, --hotkeys, --pipe]
  options:
    {-h: host, -u: url_or_maybe_file, -a --pass: secret, --cacert: read, --cert: read, --key: private_key, --rdb: write,
     --eval: read, -p: text, -n: text, -s: text, -r: text, -i: text, -d: text, -D: text, --user: text, --sni: text,
     --pattern: text, --cluster: text}
  operands: [text...]
  variants:
    - if_any: [--scan, --stat, --latency, --bigkeys, --memkeys, --hotkeys]
      unless: [--cluster, --pipe]
      unless_operand: ["*"]
      effects: [remote_read]
    - {if_any: [--rdb], unless: [--cluster, --pipe], unless_operand: ["*"], effects: [remote_read, write]}
    - if_first_operand:
        [ping, PING, info, INFO, dbsize, DBSIZE, keys, KEYS, scan, SCAN, type, TYPE, ttl, TTL, pttl, PTTL, exists, EXISTS, get,
         GET, mget, MGET, strlen, STRLEN, getrange, GETRANGE, hget, HGET, hmget, HMGET, hgetall, HGETALL, hkeys, HKEYS, hvals,
         HVALS, hlen, HLEN, hexists, HEXISTS, hscan, HSCAN, lrange, LRANGE, llen, LLEN, lindex, LINDEX, smembers, SMEMBERS,
         scard, SCARD, sismember, SISMEMBER, sscan, SSCAN, zrange, ZRANGE, zrevrange, ZREVRANGE, zrangebyscore, ZRANGEBYSCORE,
         zcard, ZCARD, zscore, ZSCORE, zrank, ZRANK, zcount, ZCOUNT, zscan, ZSCAN, xrange, XRANGE, xrevrange, XREVRANGE, xlen,
         XLEN, xinfo, XINFO, xpending, XPENDING, time, TIME, role, ROLE, monitor, MONITOR, subscribe, SUBSCRIBE, psubscribe,
         PSUBSCRIBE]
      unless: [--cluster, --pipe]
      effects: [remote_read]
    - if_first_operand:
        [set, SET, mset, MSET, setex, SETEX, setnx, SETNX, append, APPEND, incr, INCR, incrby, INCRBY, decr, DECR, decrby,
         DECRBY, expire, EXPIRE, pexpire, PEXPIRE, persist, PERSIST, rename, RENAME, hset, HSET, hmset, HMSET, hincrby, HINCRBY,
         lpush, LPUSH, rpush, RPUSH, lpop, LPOP, rpop, RPOP, sadd, SADD, zadd, ZADD, xadd, XADD, publish, PUBLISH, save, SAVE,
         bgsave, BGSAVE, config, CONFIG, acl, ACL, client, CLIENT, shutdown, SHUTDOWN, replicaof, REPLICAOF]
      effects: [remote_write]
    - if_first_operand:
        [flushall, FLUSHALL, FlushAll, flushdb, FLUSHDB, FlushDB, del, DEL, unlink, UNLINK, getdel, GETDEL, hdel, HDEL, lrem,
         LREM, ltrim, LTRIM, srem, SREM, zrem, ZREM, zremrangebyrank, ZREMRANGEBYRANK, zremrangebyscore, ZREMRANGEBYSCORE, xdel,
         XDEL, xtrim, XTRIM]
      effects: [destructive, remote_write]
    - {if_first_operand: [eval, EVAL, evalsha, EVALSHA, fcall, FCALL], effects: [script, remote_write]}
    - {if_any: [--eval], effects: [script, remote_write]}
    - {if_operand: [requirepass, REQUIREPASS, masterauth, MASTERAUTH], add_effects: [credential]}
  examples:
    - {command: redis-cli -h cache.example GET session, effects: [remote_read], matches: ["fetch:cache.example"]}
    - {command: redis-cli -n 2 flushdb, effects: [destructive, remote_write]}
    - {command: redis-cli SET mode get, effects: [remote_write]}

mongosh, mongo:
  effects: [script, remote_write]
  traits: [any_options]
  options:
    {--host: host, --eval: code, -f --file: read, -p --password: secret, -u --username: text, --port: text,
     --authenticationDatabase: text}
  operands: [url_or_maybe_file...]
  variants:
    - if_any:
        [--eval=*dropDatabase*, --eval=*.drop*, --eval=*.deleteMany*, --eval=*.deleteOne*, --eval=*.remove*,
         --eval=*.findOneAndDelete*]
      add_effects: [destructive]
  examples:
    - {command: mongosh app --eval 'db.dropDatabase()', effects: [script, remote_write, destructive]}

mongodump, mongoexport:
  effects: [remote_read, write]
  traits: [any_options, writes_cwd]
  options:
    {--uri: host, -h --host: host, -p --password: secret, -o --out: output_directory, --archive: optional write, --config: read,
     --queryFile: read}
  operands: [url_or_text]

mongorestore, mongoimport:
  effects: [remote_write]
  traits: [any_options]
  flags: [--drop]
  options: {--uri: host, -h --host: host, -p --password: secret, --file: read, --dir: read, --archive: optional read}
  operands: [url_or_maybe_file...]
  variants:
    - {if_any: [--drop], add_effects: [destructive]}
  examples:
    - {command: mongorestore --drop dump, effects: [remote_write, destructive]}

etcdctl:
  traits: [global_options]
  flags: [--debug, --hex, --insecure-skip-tls-verify]
  options:
    {--endpoints: host, --cacert: read, --cert: read, --key: private_key, --user: secret, --password: secret,
     -w --write-out: text, --command-timeout: text, --dial-timeout: text}
  subcommands:
    get, endpoint: {effects: [remote_read], traits: [any_options], operands: [text...]}
    version: {effects: [read]}
    watch:
      effects: [remote_read]
      flags: [--prefix, --prev-kv]
      options: {--: wrapped_command, --rev: text}
      operands: [text...]
    lock: {effects: [remote_write], options: {--ttl: text}, operands: [text, wrapped_command]}
    put, txn, defrag, elect, move-leader, make-mirror, auth, check:
      effects: [remote_write]
      traits: [any_options]
      operands: [text...]
    del, compaction: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    alarm, lease, member, role, user:
      subcommands:
        list, get, timetolive: {effects: [remote_read], traits: [any_options], operands: [text...]}
        add, disarm, grant, grant-*, keep-alive, passwd, promote, revoke-*, update:
          effects: [remote_write]
          traits: [any_options]
          operands: [text...]
        delete, remove, revoke: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    snapshot:
      subcommands:
        save: {effects: [remote_read, write], operands: [write]}
        status: {effects: [read], operands: [read]}
        restore:
          effects: [write]
          traits: [any_options, writes_cwd]
          options: {--data-dir: output_directory}
          operands: [read]
  examples:
    - {command: etcdctl get /app --prefix, effects: [remote_read], does_not_match: ["read:/app"]}
    - {command: etcdctl del /app --prefix, effects: [destructive, remote_write]}
