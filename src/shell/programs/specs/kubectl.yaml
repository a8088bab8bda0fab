# kubectl, and the programs that embed it.

kubectl:
  traits: [global_options]
  flags:
    [--insecure-skip-tls-verify, --disable-compression, --match-server-version, --warnings-as-errors, -R --recursive,
     -A --all-namespaces]
  options:
    {-s --server: host, --kubeconfig: read, --kuberc: read, --client-key: private_key, --client-certificate: read,
     --certificate-authority: read, --token: secret, --password: secret, --cache-dir: output_directory, --profile-output: write,
     -f --filename: url_or_file, -k --kustomize: url_or_maybe_file, --username: text, -n --namespace: text, --context: text,
     --cluster: text, --user: text, --as: text, --as-group: text, --as-uid: text, --request-timeout: text,
     --tls-server-name: text, -v --v: text, --vmodule: text, --log-flush-frequency: text, --profile: text, -l --selector: text,
     --field-selector: text, -o --output: text, --template: text}
  variants:
    # A kubeconfig can name a credential plugin to run, and a kuberc can add options to any subcommand.
    - {if_any: [--kubeconfig, --kuberc], add_effects: [script]}
    - {if_any: [--output=*file=*], options: {--output: keyed_file}}
    - {if_any: [--output=*file], options: {--template: read}}
  subcommands:
    get:
      effects: [remote_read]
      flags:
        [--allow-missing-template-keys, --ignore-not-found, --no-headers, --output-watch-events, --server-print, --show-kind,
         --show-labels, --show-managed-fields, -w --watch, --watch-only]
      options: {--chunk-size: text, -L --label-columns: text, --raw: text, --sort-by: text, --subresource: text}
      operands: [text...]
      variants:
        - if_any: [--output=*json*, --output=*yaml, --output=*template*, --output=custom-columns*, --template]
          if_operand:
            [secret, secrets, Secret, Secrets, secret/*, secrets/*, Secret/*, Secrets/*, secret.*, secrets.*, "secret,*",
             "secrets,*", "*,secret", "*,secrets", "*,secret,*", "*,secrets,*", SECRET*]
          add_effects: [credential]
        # A manifest may name a Secret.
        - if_all: [--filename]
          if_any: [--output=*json*, --output=*yaml, --output=*template*, --output=custom-columns*]
          add_effects: [credential]
        - {if_any: [--raw=*secrets*], add_effects: [credential]}
        # These API paths reach into a node or a container.
        - {if_any: [--raw=*/proxy*, --raw=*/exec*, --raw=*%*], add_effects: [unknown]}
    describe: {effects: [remote_read], flags: [--show-events], options: {--chunk-size: text}, operands: [text...]}
    logs:
      effects: [remote_read]
      flags:
        [-f --follow, --all-containers, --all-pods, --ignore-errors, --insecure-skip-tls-verify-backend, --prefix,
         -p --previous, --timestamps]
      options:
        {-c --container: text, --limit-bytes: text, --max-log-requests: text, --pod-running-timeout: text, --since: text,
         --since-time: text, --tail: text}
      operands: [text...]
    events, explain, api-resources, api-versions, top, wait:
      effects: [remote_read]
      traits: [any_options]
      operands: [text...]
    version:
      effects: [remote_read]
      traits: [any_options]
      options: {--client: optional text}
      operands: [text...]
      variants:
        - {if_any: [--client], unless: [--client=f*, --client=0], effects: [read]}
    options, completion: {effects: [read], traits: [any_options], operands: [text...]}
    cluster-info:
      effects: [remote_read]
      subcommands:
        dump:
          effects: [remote_read]
          traits: [any_options]
          options: {--output-directory: output_directory}
          operands: [text...]
          variants:
            - {if_any: [--output-directory], add_effects: [write]}
    diff:
      effects: [remote_read]
      flags: [--force-conflicts, --prune, --server-side, --show-managed-fields]
      options: {--concurrency: text, --field-manager: text, --prune-allowlist: text}
      operands: [text...]
    auth:
      subcommands:
        can-i, whoami: {effects: [remote_read], traits: [any_options], operands: [text...]}
        reconcile: {effects: [remote_write], traits: [any_options], operands: [text...]}
    apply:
      effects: [remote_write]
      flags:
        [--all, --allow-missing-template-keys, --force, --force-conflicts, --openapi-patch, --overwrite, --prune, --server-side,
         --show-managed-fields, --wait]
      options:
        {--cascade: optional text, --dry-run: optional text, --validate: optional text, --field-manager: text,
         --grace-period: text, --prune-allowlist: text, --subresource: text, --timeout: text}
      operands: [text...]
      variants:
        - {if_any: [--prune, --force], add_effects: [destructive]}
        - if_any: [--dry-run=client, --dry-run=server]
          unless: [--dry-run=none, --dry-run=f*, --dry-run=0]
          effects: [remote_read]
        - {if_all: [--dry-run=server, --output], add_effects: [credential]}
      subcommands:
        view-last-applied:
          effects: [remote_read]
          traits: [any_options]
          operands: [text...]
          variants:
            - {if_operand: [secret*, Secret*], add_effects: [credential]}
        edit-last-applied, set-last-applied: {effects: [remote_write], traits: [any_options], operands: [text...]}
    create:
      effects: [remote_write]
      flags:
        [--allow-missing-template-keys, --edit, --save-config, --show-managed-fields, --windows-line-endings, --append-hash,
         --global-default]
      options:
        {--from-file: keyed_file, --from-env-file: read, --from-literal: secret, --docker-password: secret, --cert: read,
         --key: private_key, --dry-run: optional text, --validate: optional text, --raw: text, --field-manager: text,
         --aggregation-rule: text, --non-resource-url: text, --resource: text, --resource-name: text, --verb: text,
         --clusterrole: text, --group: text, --serviceaccount: text, --image: text, --restart: text, --schedule: text,
         --port: text, -r --replicas: text, --annotation: text, --class: text, --default-backend: text, --rule: text,
         --from: text, --max-unavailable: text, --min-available: text, --selector: text, --description: text,
         --preemption-policy: text, --value: text, --hard: text, --scopes: text, --role: text, --docker-email: text,
         --docker-server: text, --docker-username: text, --type: text, --clusterip: text, --tcp: text, --external-name: text,
         --node-port: text, --audience: text, --bound-object-kind: text, --bound-object-name: text, --bound-object-uid: text,
         --duration: text}
      operands: [text...]
      variants:
        - if_any: [--dry-run=client, --dry-run=server]
          unless: [--dry-run=none, --dry-run=f*, --dry-run=0, --raw]
          effects: [remote_read]
        - {if_any: [--edit], add_effects: [script]}
        - {if_operand: [token], add_effects: [credential]}
    replace:
      effects: [remote_write]
      flags: [--allow-missing-template-keys, --force, --save-config, --show-managed-fields, --wait]
      options:
        {--cascade: optional text, --dry-run: optional text, --validate: optional text, --field-manager: text,
         --grace-period: text, --raw: text, --subresource: text, --timeout: text}
      operands: [text...]
      variants:
        - {if_any: [--force], add_effects: [destructive]}
    patch:
      effects: [remote_write]
      flags: [--allow-missing-template-keys, --local, --show-managed-fields]
      options:
        {--patch-file: read, --dry-run: optional text, --field-manager: text, -p --patch: text, --subresource: text,
         --type: text}
      operands: [text...]
    delete:
      effects: [destructive, remote_write]
      flags: [--all, --force, --ignore-not-found, -i --interactive, --now, --wait]
      options: {--cascade: optional text, --dry-run: optional text, --grace-period: text, --raw: text, --timeout: text}
      operands: [text...]
      variants:
        - if_any: [--dry-run=client, --dry-run=server]
          unless: [--dry-run=none, --dry-run=f*, --dry-run=0, --raw]
          effects: [remote_read]
    drain:
      effects: [destructive, remote_write]
      flags: [--delete-emptydir-data, --disable-eviction, --force, --ignore-daemonsets]
      options:
        {--dry-run: optional text, --chunk-size: text, --grace-period: text, --pod-selector: text,
         --skip-wait-for-delete-timeout: text, --timeout: text}
      operands: [text...]
    scale:
      effects: [remote_write]
      flags: [--all, --allow-missing-template-keys, --show-managed-fields]
      options: {--dry-run: optional text, --current-replicas: text, --replicas: text, --resource-version: text, --timeout: text}
      operands: [text...]
    annotate, label, autoscale, expose, set, edit, cordon, uncordon, taint, certificate:
      effects: [remote_write]
      traits: [any_options]
      operands: [text...]
    rollout:
      subcommands:
        status, history: {effects: [remote_read], traits: [any_options], operands: [text...]}
        pause, resume, restart, undo: {effects: [remote_write], traits: [any_options], operands: [text...]}
    exec:
      effects: [remote_write]
      flags: [-q --quiet, -i --stdin, -t --tty]
      options: {-c --container: text, --pod-running-timeout: text}
      operands: [text, remote_command]
    run:
      effects: [remote_write]
      flags:
        [--allow-missing-template-keys, --attach, --command, --expose, --force, --leave-stdin-open, --privileged, -q --quiet,
         --rm, --save-config, --show-managed-fields, -i --stdin, -t --tty, --wait]
      options:
        {--image: image, --cascade: optional text, --dry-run: optional text, --annotations: text, --env: text,
         --field-manager: text, --grace-period: text, --image-pull-policy: text, -l --labels: text, --override-type: text,
         --overrides: text, --pod-running-timeout: text, --port: text, --restart: text, --timeout: text}
      operands: [text, remote_command]
    debug:
      effects: [remote_write]
      flags:
        [--arguments-only, --attach, --keep-annotations, --keep-init-containers, --keep-labels, --keep-liveness,
         --keep-readiness, --keep-startup, -q --quiet, --replace, --same-node, --share-processes, -i --stdin, -t --tty]
      options:
        {--image: image, --custom: read, -c --container: text, --copy-to: text, --env: text, --image-pull-policy: text,
         --set-image: text, --target: text}
      operands: [text, remote_command]
    attach: {effects: [remote_write], traits: [any_options], operands: [text...]}
    cp:
      effects: [remote_write]
      traits: [recursive]
      flags: [--no-preserve]
      options: {-c --container: text, --retries: text}
      operands: [object_source, object_destination]
    port-forward: {effects: [remote_write], traits: [any_options], operands: [text...]}
    proxy: {effects: [remote_write], traits: [any_options], options: {-w --www: read}, operands: [text...]}
    kustomize:
      effects: [read]
      flags: [--as-current-user, --enable-alpha-plugins, --enable-helm, --helm-debug, --network]
      options:
        {-o --output: write, --helm-command: script, --mount: mount, -e --env: text, --helm-api-versions: text,
         --helm-kube-version: text, --load-restrictor: text, --network-name: text}
      operands: [url_or_maybe_file]
      variants:
        - {if_any: [--output], effects: [write]}
        - {if_any: [--enable-alpha-plugins, --enable-helm], add_effects: [script]}
        - {if_any: [--load-restrictor], add_effects: [unknown]}
    config:
      subcommands:
        current-context, get-clusters, get-contexts, get-users: {effects: [read], traits: [any_options], operands: [text...]}
        view:
          effects: [read]
          flags: [--raw, --allow-missing-template-keys, --flatten, --merge, --minify, --show-managed-fields]
          variants:
            - {if_any: [--raw, --flatten], add_effects: [credential]}
        use-context: {aliases: [use], effects: [system], traits: [any_options], operands: [text...]}
        set, set-cluster, set-context, unset, rename-context: {effects: [system], traits: [any_options], operands: [text...]}
        set-credentials: {effects: [system], traits: [any_options], options: {--exec-command: script}, operands: [text...]}
        delete-cluster, delete-context, delete-user: {effects: [destructive], traits: [any_options], operands: [text...]}
    plugin:
      subcommands:
        list: {effects: [read], traits: [any_options], operands: [text...]}
  examples:
    - {command: kubectl -n web get pods -o wide, effects: [remote_read]}
    - {command: kubectl get secrets, effects: [remote_read]}
    - {command: kubectl get secret db -o yaml, effects: [remote_read, credential]}
    - {command: "kubectl get cm,secrets -ojson", effects: [remote_read, credential]}
    - {command: kubectl get pods -o go-template-file=pods.tmpl, effects: [remote_read], matches: ["read:pods.tmpl"]}
    - {command: kubectl logs -f web, effects: [remote_read], does_not_match: ["read:web"]}
    - {command: kubectl apply -f deploy.yaml, effects: [remote_write], matches: ["read:deploy.yaml"]}
    - {command: kubectl apply -f deploy.yaml --dry-run=client, effects: [remote_read]}
    - {command: kubectl --context prod delete ns web, effects: [destructive, remote_write], matches: ["bash:kubectl delete *"]}
    - {command: kubectl rollout status deploy/web -s k8s.example, effects: [remote_read], matches: ["fetch:k8s.example"]}
    - {command: kubectl create role reader --verb --dry-run=client, effects: [remote_write]}
    - {command: kubectl config view --raw, effects: [read, credential]}

kubecolor: {same_as: kubectl}

oc:
  extends: kubectl
  subcommands:
    rsh: {extends: kubectl exec, flags: [-T --no-tty], options: {--shell: text}}
    rsync:
      effects: [remote_write]
      traits: [any_options, recursive]
      flags: [--delete]
      operands: [object_source, object_destination]
      variants:
        - {if_any: [--delete], add_effects: [destructive], traits: [prunes_destination]}
    status, projects: {effects: [remote_read], traits: [any_options], operands: [text...]}
    whoami:
      effects: [remote_read]
      flags: [-t --show-token, -c --show-context, --show-server, --show-console]
      variants:
        - {if_any: [--show-token], add_effects: [credential]}
    extract: {effects: [remote_read, write, credential], traits: [any_options], options: {--to: output_directory}}
    login:
      effects: [write, remote_read]
      traits: [any_options]
      options: {-p --password: secret, -u --username: text}
      operands: [host]
    logout, project: {effects: [system], traits: [any_options], operands: [text...]}
    new-app, new-build, new-project, start-build, cancel-build, import-image, tag, idle, policy:
      effects: [remote_write]
      traits: [any_options]
    adm:
      subcommands:
        top: {effects: [remote_read], traits: [any_options], operands: [text...]}
        prune, drain: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
        cordon, uncordon, taint, policy, groups, upgrade, certificate:
          effects: [remote_write]
          traits: [any_options]
          operands: [text...]
  examples:
    - {command: oc delete project web, effects: [destructive, remote_write]}
    - {command: oc whoami -t, effects: [remote_read, credential]}

k3s, microk8s:
  subcommands:
    kubectl: {same_as: kubectl}
    helm: {aliases: [helm3], same_as: helm}
    status, version: {effects: [read]}
    start, stop, enable, disable, server, agent: {effects: [system], traits: [any_options]}
    config, token: {effects: [credential], traits: [any_options]}
    reset: {effects: [destructive, system], traits: [any_options]}
  examples:
    - {command: microk8s kubectl delete pod web, effects: [destructive, remote_write]}
