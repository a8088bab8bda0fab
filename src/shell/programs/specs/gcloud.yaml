# The Google Cloud CLI. A command is any number of groups and then a verb, which decides its effects.

gcloud:
  traits: [global_options]
  flags: [-q --quiet, --log-http, --user-output-enabled, --no-user-output-enabled, -v --version]
  options:
    {--access-token-file: private_key, --flags-file: opaque, --project: text, --account: text, --configuration: text,
     --billing-project: text, --impersonate-service-account: text, --format: text, --flatten: text, --verbosity: text,
     --trace-token: text}
  variants:
    - {if_any: [--log-http], add_effects: [credential]}
  subcommands:
    alpha, beta, preview: {same_as: gcloud}
    help, version, topic, cheat-sheet: {effects: [read], traits: [any_options], operands: [text...]}
    info: {effects: [read], flags: [--anonymize, --show-log]}
    init: {effects: [system], traits: [any_options]}
    "*":
      subcommands:
        "*": {extends: gcloud *}
        list, list-*, describe, describe-*, search, search-*, lookup, read, tail, wait, get, get-*, show-*:
          effects: [remote_read]
          traits: [any_options]
          options:
            {--output-file: write, --attestation-file: write, --destination: write, --rbac-output-file: write,
             --key-file: private_key}
          operands: [text...]
        ? access, get-auth-string, get-key-string, print-access-token, print-identity-token, fetch-read-token,
          fetch-read-write-token, generate-login-token, sign-blob, sign-jwt, sign-url, decrypt, asymmetric-decrypt, raw-decrypt
        : {effects: [remote_read, credential], traits: [any_options], options: {--out-file: write, --plaintext-file: write}}
        reset-admin-password, reset-password, reset-secret, reset-windows-password, create-auth-token, get-register-parameters:
          effects: [remote_write, credential]
          traits: [any_options]
        get-credentials: {effects: [remote_read, system], traits: [any_options], operands: [text...]}
        get-screenshot, get-diagnostics: {effects: [remote_write], traits: [any_options], options: {--destination: write}}
        ? delete, delete-*, batch-delete, bulk-delete, destroy, purge, expunge, drop, reset, terminate, abandon, rm,
          recreate-instances, restore-backup
        : {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
        ssh:
          effects: [remote_write]
          traits: [any_options]
          options:
            {--command: remote_joined_script, --: remote_joined_script, --ssh-key-file: private_key, --ssh-flag: opaque,
             --zone: text}
          operands: [text...]
        scp:
          effects: [remote_write]
          flags: [--compress, --dry-run, --internal-ip, --plain, --recurse, --tunnel-through-iap]
          options:
            {--scp-flag: opaque, --ssh-key-file: private_key, --port: text, --zone: text, --strict-host-key-checking: text}
          operands: [object_source..., object_destination]
          variants:
            - {if_any: [--recurse], traits: [recursive]}
        # Every other verb is listed, or it would be taken for a group and its operand for a verb.
        ? abandon-instances, abort, accept-*, ack, ack-up-to, acknowledge, acquire-ssrs-lease, activate, active-peering-zones,
          add, add-*, adopt-instances, advance, aggregate, allow, alter-*, analyze, analyze-*, answer-query, apply, apply-*,
          approve, archive, assign-roles, asymmetric-sign, attach-disk, auth-info, authorize, auto-remediate, backend, backup,
          batch-*, browse, buffer, bug-report, build, bulk-*, calculate-cancellation-fee
        : effects: [remote_write]
          traits: [any_options]
          options: {--data-file: read, --source: url_or_maybe_file, --env-vars-file: read, --password: secret}
        ? calendar-mode, call, cancel, cancel-*, capacity, capacity-history, capture, change-quorum, check-*, classify-text,
          clean-up, cleanup, cli, clone, clone-*, commit, complete, complete-*, compute, config-ssh, configure-*, connect,
          connect-to-serial-port, connection-string, contacts, convert, copy, copy-*, create, create-*, cron-xml-to-yaml,
          database-failover, datastore-indexes-xml-to-yaml, deauthorize, decapsulate, deidentify
        : effects: [remote_write]
          traits: [any_options]
          options: {--data-file: read, --source: url_or_maybe_file, --env-vars-file: read, --password: secret}
        ? demote-destination, deny, deploy, deploy-index, deploy-model, deprecate, deprovision, detach, detach-*, detect-*,
          diagnose, diff, direct-*, disable, disable-*, discover, dismiss, dispatch-xml-to-yaml, dns, download, download-*,
          drain, edit, enable, enable-*, encrypt, enforce, enforce-all, enroll, env-*, establish-peering, evaluate,
          evaluate-user-consents, execute, execute-sql, expand-ip-range, explain, export, export-*, extend-schema
        : effects: [remote_write]
          traits: [any_options]
          options: {--data-file: read, --source: url_or_maybe_file, --env-vars-file: read, --password: secret}
        ? extract, failover, fetch-*, find-*, finish-migration, force-*, gen-config, generate, generate-*, gradle, grant,
          group, hadoop, hibernate, iam, ignore-job, import, import-data, import-data-objects, import-iac, import-rules,
          import-statefile, import-trusted-key-wrapped, infer-connections, inherit, init, init-*, initiate-push-transfer,
          inject-fault, insert, inspect, install, install-status, instantiate, instantiate-from-file, invalidate
        : effects: [remote_write]
          traits: [any_options]
          options: {--data-file: read, --source: url_or_maybe_file, --env-vars-file: read, --password: secret}
        ? invalidate-*, is-upgradeable, kill, lease, link, lint, lint-condition, load, load-vex, local-run, lock, log, login,
          lookup-configured-perimeter, mac-*, manage-*, management, mark-*, migrate, migrate-cloud-sql, migrate-management-vms,
          migrate-to-run, mirroring-endpoints, modify, modify-*, monitor, mount-datastore, move, move-table-to-database,
          mutate-deployed-index, mvn, notices, npm, open-console, os-upgrade, patch
        : effects: [remote_write]
          traits: [any_options]
          options: {--data-file: read, --source: url_or_maybe_file, --env-vars-file: read, --password: secret}
        ? patch-partner-metadata, pause, pause-replica, perform-*, pig, ping, point-in-time-restore,
          pre-check-major-version-upgrade, predict, presto, preview, promote, promote-replica, provision, proxy, proxy-*,
          publish, pull, push, pyspark, python, query, query-*, queue-xml-to-yaml, raw-*, reboot, recognize,
          recognize-long-running, recommend-iam-roles, recover, redact, redeploy, reencrypt, refresh, register,
          register-deployed-resources
        : effects: [remote_write]
          traits: [any_options]
          options: {--data-file: read, --source: url_or_maybe_file, --env-vars-file: read, --password: secret}
        ? reimage, reject, reject-*, release, release-ssrs-lease, remove, remove-*, rename, render, renew-*, reorder, repair,
          replace, replace-all, replay-recent-access, replicate, report, report-*, request-delete, rerun,
          reschedule-maintenance, reset-ssl-config, resize, resize-disk, resolve, restart, restart-web-server, restore,
          restore-backup-files, restore-volume, resume, resume-*, retry-job, reverse, revert, revoke, revoke-*, rollback
        : effects: [remote_write]
          traits: [any_options]
          options: {--data-file: read, --source: url_or_maybe_file, --env-vars-file: read, --password: secret}
        ? rotate, rotate-secret, run, run-*, sanitize-*, save, scan, seed, seek, send-diagnostic-interrupt, servers, set,
          set-*, show, sign-and-create, simulate, simulate-maintenance-event, snapshot, spark, spark-*, star, start, start-*,
          status, stop, stop-*, stream-*, submit, subscribe, suggest-crop, suspend, suspend-instances, switch, switchover,
          sync, tail-serial-port-output, test-*, tools, train, transcribe-speech, translate-*, trigger
        : effects: [remote_write]
          traits: [any_options]
          options: {--data-file: read, --source: url_or_maybe_file, --env-vars-file: read, --password: secret}
        ? trigger-backup, trino, troubleshoot, undelete, undeploy, undeploy-*, unenroll, uninstall, unlink, unlock, unmanage,
          unmount-datastore, unpause, unpublish, unregister, unset, unstar, untag, up, update, update-*, upgrade, upload,
          upload-*, upsert-datapoints, validate, validate-*, verify, version, vet, wait-*, watch, withdraw, write
        : effects: [remote_write]
          traits: [any_options]
          options: {--data-file: read, --source: url_or_maybe_file, --env-vars-file: read, --password: secret}
    auth:
      subcommands:
        list: {effects: [read], traits: [any_options], operands: [text...]}
        print-access-token, print-identity-token, print-refresh-token, describe:
          effects: [credential]
          traits: [any_options]
          operands: [text...]
        login, activate-service-account, configure-docker, revoke:
          effects: [system]
          traits: [any_options]
          options: {--key-file: private_key, --cred-file: private_key}
        application-default: {extends: gcloud auth}
    config:
      subcommands:
        list, get, get-value: {effects: [read], traits: [any_options], operands: [text...]}
        set, unset: {effects: [system], traits: [any_options], operands: [text...]}
        config-helper: {effects: [credential], traits: [any_options], operands: [text...]}
        configurations:
          subcommands:
            list, describe: {effects: [read], traits: [any_options], operands: [text...]}
            activate, create, rename: {effects: [system], traits: [any_options], operands: [text...]}
            delete: {effects: [destructive], traits: [any_options], operands: [text...]}
    components:
      subcommands:
        list: {effects: [remote_read], traits: [any_options], operands: [text...]}
        install, update, reinstall: {effects: [install], traits: [any_options], operands: [text...]}
        remove: {effects: [system], traits: [any_options], operands: [text...]}
    storage:
      extends: gcloud *
      subcommands:
        batch-operations: {extends: gcloud *}
        ls, du, cat: {effects: [remote_read], traits: [any_options], operands: [text...]}
        cp:
          effects: [remote_write]
          flags:
            [-r -R --recursive, -n --no-clobber, -c --continue-on-error, -A --all-versions, -P --preserve-posix,
             -Z --gzip-local-all]
          options:
            {-L --manifest-path: edit, --encryption-key: secret, --decryption-keys: secret, -z --gzip-local: text,
             --cache-control: text, --content-type: text, --content-encoding: text, --content-disposition: text,
             --custom-metadata: text, -s --storage-class: text, -a --predefined-acl --canned-acl: text,
             --if-generation-match: text}
          operands: [object_source..., object_destination]
          variants:
            - {if_any: [--recursive], traits: [recursive]}
            # A download has a bucket as its only source and a local path as its destination.
            - {if_first_operand: ["gs://*"], if_operand: [.*, /*, ~*, "-"], effects: [remote_read, write]}
            - {min_operands: 3, add_effects: [remote_write]}
        mv:
          extends: gcloud storage cp
          traits: [removes_sources]
          variants:
            - {if_operand: ["*"], add_effects: [remote_write]}
        rsync:
          extends: gcloud storage cp
          traits: [merges_directories]
          flags: [--delete-unmatched-destination-objects, --dry-run, --checksums-only]
          options: {-x --exclude: text}
          variants:
            - if_any: [--delete-unmatched-destination-objects]
              unless: [--dry-run]
              add_effects: [destructive]
              traits: [prunes_destination]
  examples:
    - {command: gcloud compute instances list --project app --filter status=RUNNING, effects: [remote_read]}
    - {command: gcloud run services describe web --region us-east1, effects: [remote_read]}
    - {command: gcloud run deploy web --image app, effects: [remote_write]}
    - {command: gcloud beta sql instances delete db -q, effects: [destructive, remote_write]}
    - {command: gcloud functions call list, effects: [remote_write]}
    - {command: gcloud secrets versions access latest --secret db, effects: [remote_read, credential]}
    - {command: gcloud auth application-default print-access-token, effects: [credential]}
    - {command: "gcloud storage rm -r gs://bucket", effects: [destructive, remote_write]}

gsutil:
  flags: [-m, -q, -D]
  options: {-h: text, -i: text, -o: text, -u: text}
  variants:
    - {if_any: [-D], add_effects: [credential]}
    - {if_any: [-o], add_effects: [unknown]}
  subcommands:
    ls, du, stat, cat: {effects: [remote_read], traits: [any_options], operands: [text...]}
    help, version: {effects: [read], traits: [any_options], operands: [text...]}
    hash: {effects: [remote_read], flags: [-c, -h, -m], operands: [object_source...]}
    cp:
      effects: [remote_write]
      flags: [-r -R, -A, -c, -D, -e, -J, -n, -P, -p, -U, -v, -Z]
      options: {-L: edit, -a: text, -j: text, -s: text, -z: text}
      operands: [object_source..., object_destination]
      variants:
        - {if_any: [-r], traits: [recursive]}
        # A download has a bucket as its only source and a local path as its destination.
        - {if_first_operand: ["gs://*"], if_operand: [.*, /*, ~*, "-"], effects: [remote_read, write]}
        - {min_operands: 3, add_effects: [remote_write]}
    mv:
      extends: gsutil cp
      traits: [recursive, removes_sources]
      variants:
        - {if_operand: ["*"], add_effects: [remote_write]}
    rsync:
      effects: [remote_write]
      traits: [merges_directories]
      flags: [-r -R, -C, -c, -d, -e, -i, -J, -n, -P, -p, -U, -u]
      options: {-a: text, -j: text, -x: text, -y: text}
      operands: [object_source, object_destination]
      variants:
        - {if_any: [-r], traits: [recursive]}
        - {if_any: [-d], unless: [-n], add_effects: [destructive], traits: [prunes_destination]}
    rm, rb: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    mb, compose, rewrite, setmeta: {effects: [remote_write], traits: [any_options], operands: [text...]}
    signurl:
      effects: [credential]
      flags: [-u]
      options: {-p: secret, -d: text, -m: text, -c: text, -r: text}
      operands: [private_key, text...]
    ? acl, autoclass, bucketpolicyonly, cors, defacl, defstorageclass, iam, label, lifecycle, logging, notification, pap,
      requesterpays, retention, rpo, ubla, versioning, web
    : subcommands:
        get, list: {effects: [remote_read], traits: [any_options], operands: [text...]}
        set, ch, create, clear, lock: {effects: [remote_write], traits: [any_options]}
        delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    hmac:
      subcommands:
        get, list: {effects: [remote_read], traits: [any_options], operands: [text...]}
        create: {effects: [remote_write, credential], traits: [any_options], operands: [text...]}
        update: {effects: [remote_write], traits: [any_options], operands: [text...]}
        delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: "gsutil ls -l gs://bucket", effects: [remote_read]}
    - {command: "gsutil cp gs://bucket/a.csv ./a.csv", effects: [remote_read, write], matches: ["write:a.csv"]}
    - {command: "gsutil -m rsync -r -d site gs://bucket", effects: [remote_write, destructive]}
    - {command: "gsutil -m rm -r gs://bucket", effects: [destructive, remote_write]}

bq:
  traits: [global_options, single_dash_options]
  flags: [-q --quiet, --headless]
  options:
    {--api: host, --apilog: write, --bigqueryrc: read, --proxy_address: host, --proxy_password: secret, --project_id: text,
     --dataset_id: text, --location: text, --format: text, --job_id: text}
  subcommands:
    ls, show, head, wait, get-iam-policy: {effects: [remote_read], traits: [any_options], operands: [text...]}
    help, version: {effects: [read], traits: [any_options], operands: [text...]}
    query:
      effects: [remote_read]
      traits: [stdin_sql]
      flags: [--nouse_legacy_sql, --dry_run, --batch, --nouse_cache, --append_table, --replace]
      options:
        {--use_legacy_sql: optional text, --use_cache: optional text, -n --max_rows: text, --parameter: text,
         --maximum_bytes_billed: text, --label: text, --destination_table: text, --schedule: text}
      operands: [sql...]
      variants:
        - {if_operand: ["*"], remove_traits: [stdin_sql]}
        - {if_any: [--destination_table, --schedule], add_effects: [remote_write]}
        - {if_any: [--replace], add_effects: [destructive]}
    load:
      effects: [remote_write]
      traits: [any_options]
      flags: [--replace]
      operands: [maybe_file...]
      variants:
        - {if_any: [--replace], add_effects: [destructive]}
    cp:
      effects: [remote_write]
      traits: [any_options]
      flags: [-f --force]
      operands: [text...]
      variants:
        - {if_any: [--force], add_effects: [destructive]}
    mk, update, insert, extract, cancel, undelete, partition, set-iam-policy, add-iam-policy-binding, remove-iam-policy-binding:
      effects: [remote_write]
      traits: [any_options]
    rm, truncate: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: bq ls --project_id app, effects: [remote_read]}
    - {command: bq query --use_legacy_sql=false 'select 1', effects: [remote_read]}
    - {command: "bq rm -r -f app:events", effects: [destructive, remote_write]}
