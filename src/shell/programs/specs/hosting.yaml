# The CLIs of application hosts and smaller clouds. In a command group, the verb decides the effects.

fly:
  aliases: [flyctl]
  traits: [global_options]
  flags: [-j --json, -y --yes, --debug, --verbose]
  options: {-t --access-token: secret, -c --config: read, -a --app: text}
  subcommands:
    version, help: {effects: [read], traits: [any_options], operands: [text...]}
    status, releases: {effects: [remote_read], flags: [--all, --image, --deployment]}
    logs: {effects: [remote_read], flags: [-n --no-tail], options: {-r --region: text, -i --instance: text, --machine: text}}
    deploy, launch: {effects: [remote_write], traits: [any_options], options: {--dockerfile: read, --build-secret: secret}}
    destroy: {same_as: fly apps destroy}
    console: {effects: [remote_write], traits: [any_options], options: {-C --command: remote_script, --file-local: keyed_file}}
    ssh:
      subcommands:
        console: {effects: [remote_write], traits: [any_options], options: {-C --command: remote_script}}
        issue: {effects: [credential], traits: [any_options]}
        sftp: {effects: [remote_write], traits: [any_options]}
    auth:
      subcommands:
        whoami: {effects: [remote_read]}
        token: {effects: [credential]}
        login, logout, signup, docker: {effects: [system], traits: [any_options]}
    tokens:
      extends: fly *
      subcommands:
        create: {effects: [remote_write, credential], traits: [any_options]}
    apps:
      aliases: [app]
      extends: fly *
      subcommands:
        destroy:
          aliases: [delete, remove, rm]
          effects: [destructive, remote_write]
          traits: [any_options]
          operands: [text...]
    secrets:
      extends: fly *
      subcommands:
        set, import: {effects: [remote_write], traits: [any_options], operands: [secret...]}
        unset: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    redis:
      extends: fly *
      subcommands:
        status: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
    "*":
      subcommands:
        "*": {extends: fly *}
        list, ls, show, status:
          effects: [remote_read]
          flags: [-q --quiet, --all]
          options: {-o --org: text}
          operands: [text...]
        ? add, attach, clone, connect, count, create, detach, extend, failover, fork, import, kill, memory, move, restart, run,
          start, stop, suspend, update, vm, allocate-*
        : {effects: [remote_write], traits: [any_options]}
        exec: {effects: [remote_write], traits: [any_options], operands: [text, remote_script]}
        destroy, delete, remove, rm, release, reset, revoke:
          effects: [destructive, remote_write]
          traits: [any_options]
          operands: [text...]
  examples:
    - {command: fly status -a web, effects: [remote_read]}
    - {command: flyctl volumes destroy vol_1 -y, effects: [destructive, remote_write]}
    - {command: fly auth token, effects: [credential]}

heroku:
  traits: [global_options]
  flags: [--json]
  options: {-a --app: text, -r --remote: text}
  subcommands:
    version, help: {effects: [read], traits: [any_options], operands: [text...]}
    ? access, addons, apps, buildpacks, certs, domains, features, info, keys, labs, logs, maintenance, members, orgs, pg,
      pg:backups, pg:ps, pg:locks, pipelines, ps, regions, releases, releases:output, spaces, status, teams, whoami,
      auth:whoami, *:info
    : {effects: [remote_read], traits: [any_options], operands: [text...]}
    ? config, config:get, ci:config, ci:config:get, auth:token, authorizations:info, authorizations:create,
      authorizations:rotate, clients:info, drains, *:credentials, *:credentials:url, pg:backups:url, redis:info
    : {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
    releases:info: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
    login, logout, auth:login, auth:logout, container:login, container:logout:
      effects: [system]
      traits: [any_options]
      operands: [text...]
    run, run:detached, run:inside, ps:exec:
      effects: [remote_write]
      flags: [-x --exit-code, --no-tty]
      options: {-e --env: text, -s --size: text, -d --dyno: text, --type: text}
      operands: [remote_joined_script]
    pg:psql, psql, data:pg:psql:
      effects: [remote_read]
      traits: [stdin_sql]
      options: {-c --command: sql, -f --file: read, --credential: text}
      operands: [text]
      variants:
        - {if_any: [--file], add_effects: [script]}
        - {if_any: [--command, --file], remove_traits: [stdin_sql]}
    config:set: {effects: [remote_write], traits: [any_options], operands: [secret...]}
    local, local:run: {effects: [script], traits: [any_options]}
    ? create, restart, rollback, scale, redis:cli, container:push, container:release, pg:kill, pg:killall, pg:backups:capture,
      releases:rollback, ps:restart, ps:scale, ps:stop, ps:type, maintenance:on, maintenance:off, *:add, *:attach, *:create,
      *:detach, *:disable, *:enable, *:promote, *:rename, *:rotate, *:set, *:transfer, *:update, *:upgrade
    : {effects: [remote_write], traits: [any_options]}
    ? destroy, config:unset, container:rm, pg:backups:restore, pg:copy, pg:reset, *:clear, *:delete, *:destroy, *:remove,
      *:revoke
    : {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: heroku logs --tail -a web, effects: [remote_read]}
    - {command: heroku config -a web, effects: [remote_read, credential]}
    - {command: "heroku pg:reset DATABASE --confirm web", effects: [destructive, remote_write]}
    - {command: "heroku apps:destroy web", effects: [destructive, remote_write]}

vercel:
  aliases: [vc]
  effects: [remote_write]
  traits: [global_options, local_package]
  flags: [-y --yes, -d --debug, --no-color, --prod, -v --version]
  options:
    {-t --token: secret, --cwd: working_directory, -A --local-config: read, -Q --global-config: maybe_file, -S --scope: text}
  variants:
    - {if_any: [--version], effects: [read]}
  subcommands:
    help: {effects: [read], traits: [any_options], operands: [text...]}
    list: {aliases: [ls], effects: [remote_read], traits: [any_options], operands: [text...]}
    logs: {aliases: [log], effects: [remote_read], traits: [any_options], operands: [text...]}
    inspect, whoami, usage, activity: {effects: [remote_read], traits: [any_options], operands: [text...]}
    build: {effects: [build], traits: [any_options], options: {--output: output_directory}}
    dev: {aliases: [develop], effects: [script], traits: [any_options]}
    deploy, redeploy, promote, rollback: {effects: [remote_write], traits: [any_options]}
    link, init: {effects: [write, remote_read], traits: [any_options, writes_cwd]}
    pull: {effects: [write, remote_read, credential], traits: [any_options, writes_cwd]}
    login, logout, switch: {effects: [system], traits: [any_options], operands: [text...]}
    remove: {aliases: [rm], effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    env:
      extends: vercel project
      subcommands:
        pull: {effects: [write, remote_read, credential], traits: [any_options], operands: [write]}
        run: {effects: [remote_read], options: {-e --environment: text, --git-branch: text}, operands: [wrapped_command]}
    tokens:
      extends: vercel project
      subcommands:
        add, create: {effects: [remote_write, credential], traits: [any_options], operands: [text...]}
    ? project, projects, alias, aliases, blob, cache, certs, cert, crons, dns, domains, domain, edge-config, global-config,
      firewall, flags, git, integration, integration-resource, redirects, routes, target, teams, webhooks
    : effects: [remote_write]
      traits: [any_options]
      subcommands:
        list, ls, inspect: {effects: [remote_read], traits: [any_options], operands: [text...]}
        add, buy, connect, copy, create, disconnect, invalidate, invite, issue, move, put, set, update:
          effects: [remote_write]
          traits: [any_options]
        remove, rm, del, delete, delete-*, dangerously-delete*, empty-store, purge:
          effects: [destructive, remote_write]
          traits: [any_options]
          operands: [text...]
  examples:
    - {command: vercel --prod, effects: [remote_write]}
    - {command: vercel env ls production, effects: [remote_read]}
    - {command: vercel project rm web, effects: [destructive, remote_write]}

netlify:
  aliases: [ntl]
  traits: [global_options, local_package]
  flags: [--debug, --json]
  options: {--auth: secret}
  subcommands:
    ? status, status:hooks, watch, logs, logs:*, sites:list, sites:search, functions:list, blobs:list, teams:list, agents:list,
      agents:show
    : {effects: [remote_read], traits: [any_options], operands: [text...]}
    blobs:get: {effects: [remote_read], traits: [any_options], options: {-O --output: write}, operands: [text...]}
    env:get, env:list: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
    build, functions:build: {effects: [build], traits: [any_options]}
    dev, serve, functions:serve, functions:invoke: {effects: [script], traits: [any_options]}
    dev:exec: {effects: [remote_read], options: {--context: text}, operands: [wrapped_command]}
    login, logout, switch: {effects: [system], traits: [any_options], operands: [text...]}
    link, unlink, functions:create: {effects: [write], traits: [any_options]}
    env:set: {effects: [remote_write], traits: [any_options], operands: [text, secret]}
    env:import:
      effects: [remote_write, credential]
      traits: [any_options]
      flags: [-r --replace-existing]
      operands: [read]
      variants:
        - {if_any: [--replace-existing], add_effects: [destructive]}
    deploy, init, create, sites:create, env:clone, blobs:set, agents:create, agents:stop:
      effects: [remote_write]
      traits: [any_options]
    api:
      effects: [remote_write]
      flags: [--list]
      options: {-d --data: text}
      operands: [text]
      variants:
        - {if_first_operand: [get*, list*], effects: [remote_read, credential]}
        - {if_first_operand: [delete*, purge*], effects: [destructive, remote_write]}
    "*:delete, env:unset": {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    database:
      aliases: [db]
      subcommands:
        status: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
        init, connect: {effects: [remote_write], traits: [any_options]}
        reset: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
        migrations:
          extends: netlify database
          subcommands:
            new, pull: {effects: [write], traits: [any_options]}
            apply: {effects: [remote_write], traits: [any_options]}
  examples:
    - {command: netlify deploy --prod, effects: [remote_write]}
    - {command: "netlify sites:delete 1 --force", effects: [destructive, remote_write]}

wrangler:
  traits: [global_options, local_package]
  flags: [-v --version]
  options: {-c --config: read, --cwd: working_directory, --env-file: read, -e --env: text}
  subcommands:
    whoami, tail: {effects: [remote_read], traits: [any_options], operands: [text...]}
    types: {effects: [write], traits: [any_options], operands: [write]}
    build, check: {effects: [build], traits: [any_options]}
    dev: {effects: [script], traits: [any_options]}
    init, setup: {effects: [install], traits: [any_options]}
    login, logout: {effects: [system], traits: [any_options]}
    deploy:
      aliases: [publish]
      effects: [remote_write]
      flags: [--dry-run, --minify]
      options: {--outdir: output_directory, --name: text}
      operands: [maybe_file]
      variants:
        - {if_any: [--dry-run], unless: [--dry-run=f*], effects: [build]}
    rollback: {effects: [remote_write], traits: [any_options], operands: [text...]}
    delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    auth:
      subcommands:
        token: {effects: [credential], traits: [any_options], operands: [text...]}
    d1:
      extends: wrangler *
      subcommands:
        execute:
          effects: [remote_read]
          flags: [--local, --remote, --preview, --json, -y --yes]
          options: {--command: sql, --file: read, --persist-to: maybe_file}
          operands: [text]
          variants:
            - {if_any: [--file], add_effects: [script]}
        export: {effects: [remote_read, write], traits: [any_options], options: {--output: write}, operands: [text...]}
        insights: {effects: [remote_read], traits: [any_options], operands: [text...]}
    r2:
      extends: wrangler *
      subcommands:
        object:
          extends: wrangler *
          subcommands:
            get:
              effects: [remote_read, write]
              traits: [any_options, writes_cwd]
              options: {-f --file: write}
              operands: [text...]
    "*":
      subcommands:
        "*": {extends: wrangler *}
        list, list-*, info, get, view, status, describe, tail:
          effects: [remote_read]
          traits: [any_options]
          operands: [text...]
        ? add, apply, create, deploy, disable, enable, insert, pause, publish, put, rename, resume, set, trigger, update,
          upload, upsert
        : {effects: [remote_write], traits: [any_options], options: {-f --file: read, --path: read}}
        credentials, issue-token: {effects: [remote_write, credential], traits: [any_options], operands: [text...]}
        dev: {effects: [script], traits: [any_options]}
        delete, delete-*, purge, remove, restore, terminate, terminate-all:
          effects: [destructive, remote_write]
          traits: [any_options]
          operands: [text...]
  examples:
    - {command: wrangler kv key list --binding CACHE, effects: [remote_read]}
    - {command: wrangler r2 bucket delete assets, effects: [destructive, remote_write]}
    - {command: wrangler deploy --dry-run, effects: [build]}

firebase:
  traits: [global_options, local_package]
  flags: [-j --json, --debug, --non-interactive, -V --version]
  options: {--token: secret, -c --config: read, -P --project: text, --account: text}
  subcommands:
    help: {effects: [read], traits: [any_options], operands: [text...]}
    "*:list, *:get, *:describe, ext:info, functions:log, firestore:indexes, firestore:locations":
      effects: [remote_read]
      traits: [any_options]
      options: {-o --output: write}
      operands: [text...]
    "*:secrets:access, functions:config:get, login:ci, appcheck:debugtokens:*":
      effects: [remote_read, credential]
      traits: [any_options]
      operands: [text...]
    auth:export: {effects: [remote_read, write, credential], traits: [any_options], operands: [write]}
    login, login:add, login:use, logout: {effects: [system], traits: [any_options], operands: [text...]}
    use, target:apply: {effects: [write], traits: [any_options], operands: [text...]}
    init, ext:install: {effects: [install], traits: [any_options]}
    serve, emulators:start, functions:shell: {effects: [script], traits: [any_options]}
    emulators:exec:
      effects: [script]
      traits: [any_options]
      options: {--import: read, --export-on-exit: optional output_directory}
      operands: [script]
    deploy, *:add, *:clone, *:create, *:deploy, *:disable, *:enable, *:import, *:push, *:rollback, *:set, *:update, *:upload:
      effects: [remote_write]
      traits: [any_options]
    "*:bulkdelete, *:delete, *:destroy, *:prune, *:remove, *:uninstall, *:unset, database:set, functions:deletegcfartifacts":
      effects: [destructive, remote_write]
      traits: [any_options]
  examples:
    - {command: "firebase projects:list", effects: [remote_read]}
    - {command: "firebase firestore:delete --all-collections", effects: [destructive, remote_write]}

supabase:
  traits: [global_options, local_package]
  flags: [--debug, --experimental, --yes, -v --version]
  options:
    {--workdir: working_directory, --profile: text, -o --output: text, --output-format: text, --log-level: text,
     --network-id: text, --project-ref: text}
  subcommands:
    services, whoami, logs, inspect: {effects: [remote_read], traits: [any_options], operands: [text...]}
    status: {effects: [read, credential], traits: [any_options], operands: [text...]}
    init, link, unlink: {effects: [write], traits: [any_options], options: {-p --password: secret}}
    login, logout: {effects: [system], traits: [any_options], options: {--token: secret}}
    start: {effects: [script], traits: [any_options]}
    stop:
      effects: [system]
      flags: [--no-backup, --all]
      options: {--project-id: text}
      variants:
        - {if_any: [--no-backup], add_effects: [destructive]}
    test: {effects: [build], traits: [any_options]}
    gen:
      subcommands:
        types: {effects: [remote_read], traits: [any_options], options: {--db-url: postgres_connection}}
        signing-key, bearer-jwt: {effects: [credential], traits: [any_options]}
    db:
      traits: [global_options]
      flags: [--local, --linked, --remote]
      options: {--db-url: postgres_connection, -p --password: secret, -s --schema: text}
      subcommands:
        lint: {effects: [remote_read], traits: [any_options], operands: [text...]}
        diff, pull: {effects: [remote_read, write], traits: [any_options], operands: [text...]}
        dump:
          effects: [remote_read]
          traits: [any_options]
          flags: [--dry-run]
          options: {-f --file: write}
          operands: [text...]
          variants:
            - {if_any: [--file], add_effects: [write]}
            - {if_any: [--dry-run], add_effects: [credential]}
        query:
          effects: [remote_read]
          traits: [stdin_sql]
          flags: [--read-only]
          options: {-f --file: read}
          operands: [sql]
          variants:
            - {if_any: [--file], add_effects: [script]}
            - {if_operand: ["*"], remove_traits: [stdin_sql]}
        start: {effects: [script], traits: [any_options]}
        push: {effects: [remote_write], traits: [any_options], operands: [text...]}
        reset: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    migration:
      aliases: [migrations]
      extends: supabase *
      subcommands:
        new, fetch: {effects: [write], traits: [any_options], operands: [text...]}
        squash, down: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    projects:
      extends: supabase *
      subcommands:
        api-keys: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
    branches:
      extends: supabase *
      subcommands:
        get: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
    secrets:
      extends: supabase *
      subcommands:
        set: {effects: [remote_write], traits: [any_options], options: {--env-file: read}, operands: [secret...]}
    "*":
      subcommands:
        list, ls: {effects: [remote_read], traits: [any_options], operands: [text...]}
        new, download: {effects: [write], traits: [any_options], operands: [text...]}
        serve: {effects: [script], traits: [any_options]}
        cp, create, deploy, mv, pause, push, repair, unpause, up, update: {effects: [remote_write], traits: [any_options]}
        delete, restore, rm, unset: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: supabase migration list, effects: [remote_read]}
    - {command: supabase db reset --linked, effects: [destructive, remote_write]}
    - {command: supabase stop --no-backup, effects: [system, destructive]}

railway:
  subcommands:
    status, whoami, list, logs: {effects: [remote_read], flags: [--json]}
    variables, variable: {effects: [remote_read, credential], traits: [any_options]}
    run: {effects: [remote_read], options: {-s --service: text, -e --environment: text}, operands: [wrapped_command]}
    up, redeploy, add, init: {effects: [remote_write], traits: [any_options]}
    login, logout, link: {effects: [system], traits: [any_options]}
    down, delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    environment, project, service, volume:
      subcommands:
        list: {effects: [remote_read], flags: [--json]}
        delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: railway volume delete -v data, effects: [destructive, remote_write]}

hcloud:
  traits: [global_options]
  options: {--config: read, --endpoint: host, --context: text, --poll-interval: text}
  subcommands:
    version: {effects: [read]}
    context:
      extends: hcloud *
      subcommands:
        active, list: {effects: [read], traits: [any_options], operands: [text...]}
        create, use: {effects: [system], traits: [any_options], operands: [text...]}
    "*":
      subcommands:
        list, describe, ip, metrics: {effects: [remote_read], traits: [any_options], operands: [text...]}
        ? add-*, apply-to-resource, assign, attach, attach-*, change-*, create, create-image, detach, detach-*, disable-*,
          enable-*, poweroff, poweron, reboot, remove-*, replace-rules, resize, set-rdns, shutdown, unassign, update, update-*
        : {effects: [remote_write], traits: [any_options]}
        reset-password, request-console: {effects: [remote_write, credential], traits: [any_options], operands: [text...]}
        ssh:
          effects: [remote_write]
          flags: [--ipv6]
          options: {-u --user: text, -p --port: text}
          operands: [text, remote_joined_script]
        delete, delete-*, rebuild, reset: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: hcloud server delete web, effects: [destructive, remote_write]}

doctl:
  traits: [global_options]
  options: {-t --access-token: secret, -u --api-url: host, -c --config: read, -o --output: text, --context: text}
  subcommands:
    version: {effects: [read]}
    auth:
      subcommands:
        list: {effects: [read]}
        token: {effects: [credential]}
        init, switch, remove: {effects: [system], traits: [any_options]}
    databases:
      aliases: [db]
      extends: doctl *
      subcommands:
        "*": {extends: doctl databases}
        # A cluster, a pool or a user is shown with its password.
        list, ls, get, connection: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
    "*":
      subcommands:
        "*": {extends: doctl *}
        list, ls, get: {effects: [remote_read], flags: [--no-header], options: {--format: text}, operands: [text...]}
        create, update, add, attach, detach, reboot, resize, power-*, ssh, run, tag, untag, save:
          effects: [remote_write]
          traits: [any_options]
        show, docker-config: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
        delete, delete-*, del, rm, destroy, purge, rebuild, restore, flush:
          effects: [destructive, remote_write]
          traits: [any_options]
          operands: [text...]
  examples:
    - {command: doctl compute droplet delete web --force, effects: [destructive, remote_write]}
