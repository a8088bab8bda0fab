# Helm and Kustomize.

helm:
  traits: [global_options]
  flags: [--debug, --kube-insecure-skip-tls-verify]
  options:
    {--kubeconfig: read, --kube-apiserver: host, --kube-token: secret, --kube-ca-file: read, --registry-config: private_key,
     --repository-config: read, --repository-cache: output_directory, --content-cache: output_directory, --ca-file: read,
     --cert-file: read, --key-file: private_key, --password: secret, --keyring: read, --repo: host, --username: text,
     --burst-limit: text, --color: text, --colour: text, --kube-as-group: text, --kube-as-user: text, --kube-context: text,
     --kube-tls-server-name: text, -n --namespace: text, --qps: text}
  variants:
    # A kubeconfig can name a credential plugin to run.
    - {if_any: [--kubeconfig], add_effects: [script]}
  subcommands:
    list: {aliases: [ls], effects: [remote_read], traits: [any_options], operands: [text...]}
    history: {aliases: [hist], effects: [remote_read], traits: [any_options], operands: [text...]}
    status:
      effects: [remote_read]
      traits: [any_options]
      options: {-o --output: text}
      operands: [text...]
      variants:
        - {if_any: [--output=json, --output=yaml, --debug], add_effects: [credential]}
    get:
      subcommands:
        metadata, notes: {effects: [remote_read], traits: [any_options], operands: [text...]}
        # A release's values and manifests hold its Secrets.
        all, hooks, manifest, values: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
    search: {effects: [remote_read], traits: [any_options], options: {--endpoint: host}, operands: [text...]}
    show: {aliases: [inspect], effects: [remote_read], traits: [any_options], operands: [text, url_or_maybe_file]}
    env, version, completion: {effects: [read], traits: [any_options], operands: [text...]}
    verify: {effects: [read], operands: [read]}
    lint:
      effects: [build]
      flags: [--quiet, --skip-schema-validation, --strict, --with-subcharts]
      options:
        {-f --values: url_or_file, --set-file: keyed_file, --kube-version: text, --set: text, --set-json: text,
         --set-literal: text, --set-string: text}
      operands: [maybe_file...]
    template:
      effects: [build]
      flags:
        [--atomic, --force, --validate, --create-namespace, --dependency-update, --devel, --disable-openapi-validation,
         --enable-dns, --force-conflicts, --force-replace, -g --generate-name, --include-crds, --insecure-skip-tls-verify,
         --is-upgrade, --no-hooks, --pass-credentials, --plain-http, --release-name, --replace, --rollback-on-failure,
         --server-side, --skip-crds, --skip-schema-validation, --skip-tests, --take-ownership, --verify, --wait-for-jobs]
      options:
        {-f --values: url_or_file, --set-file: keyed_file, --post-renderer: script, --output-dir: output_directory,
         --dry-run: optional text, --wait: optional text, -a --api-versions: text, --description: text, --kube-version: text,
         -l --labels: text, --name-template: text, --post-renderer-args: text, --set: text, --set-json: text,
         --set-literal: text, --set-string: text, -s --show-only: text, --timeout: text, --version: text}
      operands: [url_or_maybe_file...]
      variants:
        - {if_any: [--dependency-update], add_effects: [install]}
        - {if_any: [--post-renderer], add_effects: [script]}
    install, upgrade:
      effects: [remote_write]
      flags:
        [--atomic, --force-replace --force, --create-namespace, --dependency-update, --devel, --disable-openapi-validation,
         --enable-dns, --force-conflicts, -g --generate-name, --hide-notes, --hide-secret, --insecure-skip-tls-verify,
         --no-hooks, --pass-credentials, --plain-http, --render-subchart-notes, --replace, --rollback-on-failure, --server-side,
         --skip-crds, --skip-schema-validation, --take-ownership, --verify, --wait-for-jobs, --cleanup-on-fail, -i --install,
         --reset-then-reuse-values, --reset-values, --reuse-values]
      options:
        {-f --values: url_or_file, --set-file: keyed_file, --post-renderer: script, --dry-run: optional text,
         --wait: optional text, --description: text, -l --labels: text, --name-template: text, -o --output: text,
         --post-renderer-args: text, --set: text, --set-json: text, --set-literal: text, --set-string: text, --timeout: text,
         --version: text, --history-max: text}
      operands: [url_or_maybe_file...]
      variants:
        - {if_any: [--post-renderer], add_effects: [script]}
        - {if_any: [--force-replace], add_effects: [destructive]}
    rollback, test: {effects: [remote_write], traits: [any_options], operands: [text...]}
    uninstall: {aliases: [un, del, delete], effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    create: {effects: [write], options: {-p --starter: text}, operands: [output_directory]}
    package:
      effects: [build]
      flags: [-u --dependency-update, --insecure-skip-tls-verify, --plain-http, --sign]
      options:
        {-d --destination: output_directory, --passphrase-file: private_key, --app-version: text, --key: text, --version: text}
      operands: [read...]
      variants:
        - {if_any: [--dependency-update], add_effects: [install]}
    pull:
      aliases: [fetch]
      effects: [install]
      traits: [any_options, writes_cwd]
      options: {-d --destination: output_directory, --untardir: output_directory}
      operands: [url_or_text...]
    push: {effects: [remote_write], traits: [any_options], operands: [read, host]}
    dependency:
      aliases: [dep, dependencies]
      subcommands:
        list: {aliases: [ls], effects: [read], traits: [any_options]}
        build: {effects: [install], traits: [any_options]}
        update: {aliases: [up], effects: [install], traits: [any_options]}
    repo:
      subcommands:
        list: {aliases: [ls], effects: [read], traits: [any_options], operands: [text...]}
        add:
          effects: [install]
          flags: [--allow-deprecated-repos, --force-update, --insecure-skip-tls-verify, --pass-credentials, --password-stdin]
          options: {--timeout: text}
          operands: [text, host]
        update: {aliases: [up], effects: [remote_read], traits: [any_options], operands: [text...]}
        remove: {aliases: [rm], effects: [write], traits: [any_options], operands: [text...]}
        index: {effects: [write], flags: [--json], options: {--merge: read, --url: text}, operands: [output_directory]}
    registry:
      subcommands:
        login:
          effects: [write, remote_read]
          traits: [any_options]
          options: {-p --password: secret, -u --username: text}
          operands: [host]
        logout: {effects: [write], traits: [any_options], operands: [text...]}
    plugin:
      subcommands:
        list: {aliases: [ls], effects: [read], traits: [any_options], operands: [text...]}
        install, update: {effects: [install], traits: [any_options], operands: [repository...]}
        uninstall: {aliases: [rm, remove], effects: [system], traits: [any_options], operands: [text...]}
  examples:
    - {command: helm list -A, effects: [remote_read]}
    - {command: helm template web ./chart -f prod.yaml, effects: [build], matches: ["read:prod.yaml"]}
    - command: helm upgrade --install web ./chart --wait --set-file key=tls.txt
      effects: [remote_write]
      matches: ["read:tls.txt"]
    - {command: helm -n web delete web, effects: [destructive, remote_write], matches: ["bash:helm uninstall *"]}
    - {command: helm get values web, effects: [remote_read, credential]}

kustomize:
  subcommands:
    build: {extends: kubectl kustomize, flags: [--enable-exec]}
    create, init, edit:
      effects: [write]
      traits: [any_options]
      options: {--from-file: keyed_file, --from-env-file: read, --from-literal: secret}
    localize: {effects: [install], traits: [any_options], operands: [repository, output_directory]}
    fn: {effects: [script], traits: [any_options]}
    version: {effects: [read], traits: [any_options], operands: [text...]}
  examples:
    - {command: kustomize build overlays/prod, effects: [read]}
    - {command: kustomize build --enable-alpha-plugins --enable-exec ., effects: [read, script]}
