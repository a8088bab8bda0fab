# The Azure CLI. A command is any number of groups and then a verb, which decides its effects. Any value may be `@FILE`.

az:
  traits: [global_options, abbreviations]
  flags: [--debug, --verbose, --only-show-errors, --version]
  options: {--query: data, --subscription: text, -o --output: text}
  variants:
    - {if_any: [--debug], add_effects: [credential]}
  subcommands:
    version, find: {effects: [read], traits: [any_options], operands: [text...]}
    login, logout, configure:
      effects: [system]
      traits: [any_options]
      options: {-p --password: secret, --certificate: private_key, --federated-token: secret, -u --username: text}
    upgrade: {effects: [install], traits: [any_options], operands: [text...]}
    rest:
      effects: [remote_read]
      flags: [--skip-authorization-header]
      options:
        {-u --url --uri: host, -b --body: data, --headers: data, --url-parameters --uri-parameters: data, --output-file: write,
         -m --method: text, --resource: text}
      variants:
        - {if_any: [--method], unless: [--method=get, --method=head], effects: [remote_write]}
        - {if_any: [--method=post, --method=put, --method=patch], effects: [remote_write]}
        - {if_any: [--method=delete], effects: [destructive, remote_write]}
        - {if_any: [--resource], add_effects: [credential]}
    "*":
      subcommands:
        "*": {extends: az *}
        list, list-*, show, show-*, get, get-*, exists, wait, check-*, status, tail, what-if, validate:
          effects: [remote_read]
          traits: [any_options]
          options: {--template-file: read, --file: write}
          operands: [data...]
          variants:
            - {if_any: [--file], add_effects: [write]}
        ? list-*key, list-*keys, list-*credentials, list-*tokens, list-connection-strings, list-publishing-profiles,
          show-connection-string, show-secret, get-access-token, get-admin-kubeconfig, get-*key, get-*keys, get-sas-urls,
          generate-sas
        : {effects: [remote_read, credential], traits: [any_options], operands: [data...]}
        create-for-rbac, regenerate, regenerate-*, renew-key, renew-credentials, reset-credentials, reset-api-key:
          effects: [remote_write, credential]
          traits: [any_options]
          operands: [data...]
        get-credentials:
          effects: [remote_read, system]
          traits: [any_options]
          options: {-f --file: edit}
          operands: [text...]
          variants:
            - {if_any: [--file=-], add_effects: [credential]}
        delete, delete-*, purge, clear, reimage, flush, terminate:
          effects: [destructive, remote_write]
          traits: [any_options]
          operands: [data...]
        download, download-*:
          effects: [remote_read, write]
          traits: [any_options]
          options: {-f --file: write, -d --destination: output_directory}
          operands: [data...]
        upload, upload-*:
          effects: [remote_write]
          traits: [any_options]
          options: {-f --file: read, -s --source: read}
          operands: [data...]
        create:
          effects: [remote_write]
          traits: [any_options]
          options: {--template-file: read, --admin-password: secret, --password: secret, --mode: text}
          operands: [data...]
          variants:
            - {if_any: [--mode=complete], add_effects: [destructive]}
        ? add, add-*, apply, approve, assign, attach, build, cancel, check-acr, deactivate, deallocate, detach, disable,
          disable-*, enable, enable-*, exec, execute, failover, generate, grant, invoke, login, migrate, recover, redeploy,
          refresh, register, reject, remove, remove-*, renew, reset, resize, restart, resume, revoke, rotate, run, start, stop,
          swap, sync, undelete, unregister, up, update, update-*, set, set-*
        : {effects: [remote_write], traits: [any_options], operands: [data...]}
        set-definition: {extends: az *}
        # Showing one of these prints its value.
        key, keys, admin-key, query-key, shared-key, secret, secrets, credential, credentials, appsettings, connection-string:
          extends: az *
          subcommands:
            list, show: {effects: [remote_read, credential], traits: [any_options], operands: [data...]}
            create, generate, renew, reset, set:
              effects: [remote_write, credential]
              traits: [any_options]
              operands: [data...]
    account:
      extends: az *
      subcommands:
        list, show: {effects: [read], traits: [any_options], operands: [text...]}
        set, clear: {effects: [system], traits: [any_options], operands: [text...]}
    config:
      subcommands:
        get: {effects: [read], traits: [any_options], operands: [text...]}
        set, unset: {effects: [system], traits: [any_options], operands: [text...]}
    extension:
      subcommands:
        list, show: {effects: [read], traits: [any_options], operands: [text...]}
        add, update: {effects: [install], traits: [any_options], options: {-s --source: url_or_file}}
        remove: {effects: [system], traits: [any_options], operands: [text...]}
    bicep:
      subcommands:
        build, build-params, lint:
          effects: [build]
          traits: [any_options]
          options: {-f --file: read, --outfile: write, --outdir: output_directory}
        format, decompile:
          effects: [write]
          traits: [any_options]
          options: {-f --file: edit, --outfile: write, --outdir: output_directory}
        version: {effects: [read]}
        install, upgrade: {effects: [install], traits: [any_options], operands: [text...]}
        publish: {effects: [remote_write], traits: [any_options], options: {-f --file: read}}
    acr:
      extends: az *
      subcommands:
        login:
          effects: [system]
          traits: [any_options]
          flags: [-t --expose-token]
          options: {-p --password: secret}
          operands: [text...]
          variants:
            - {if_any: [--expose-token], add_effects: [credential]}
    keyvault:
      extends: az *
      subcommands:
        key: {extends: az *}
        secret:
          extends: az *
          subcommands:
            show: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
            download:
              effects: [remote_read, write, credential]
              traits: [any_options]
              options: {-f --file: write}
              operands: [text...]
            set:
              effects: [remote_write, credential]
              traits: [any_options]
              options: {--value: secret, -f --file: read}
              operands: [data...]
    storage:
      extends: az *
      subcommands:
        remove: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
        blob:
          extends: az *
          subcommands:
            sync:
              effects: [destructive, remote_write]
              traits: [any_options]
              options: {-s --source: read}
              operands: [data...]
  examples:
    - {command: az vm list -g app -o table, effects: [remote_read]}
    - {command: az group delete -n app --yes, effects: [destructive, remote_write]}
    - {command: az network vnet subnet show --ids a, effects: [remote_read]}
    - {command: az storage account keys list -n app, effects: [remote_read, credential]}
    - {command: az keyvault secret list --vault-name app, effects: [remote_read]}
    - {command: az keyvault secret show --vault-name app -n db, effects: [remote_read, credential]}
    - command: az deployment group create -g app --parameters @prod.json --mode Complete
      effects: [remote_write, destructive]
      matches: ["read:prod.json"]
    - {command: "az rest -m DELETE -u https://management.example/a", effects: [destructive, remote_write]}
