# Tools that make Kubernetes clusters, or deploy to them.

kind:
  traits: [global_options]
  flags: [-q --quiet, --version]
  options: {--kubeconfig: edit, -n --name: text, -v --verbosity: text}
  subcommands:
    version: {effects: [read]}
    get:
      subcommands:
        clusters, nodes: {effects: [read], flags: [-A --all-clusters]}
        kubeconfig: {effects: [credential], traits: [any_options]}
    create, load: {effects: [system], traits: [any_options], options: {--config: read, --image: image}}
    export:
      subcommands:
        kubeconfig: {effects: [system], traits: [any_options]}
        logs: {effects: [write], operands: [output_directory]}
    delete: {effects: [destructive, system], traits: [any_options], operands: [text...]}
  examples:
    - {command: kind get clusters, effects: [read]}
    - {command: kind delete cluster --name dev, effects: [destructive, system]}

k3d:
  subcommands:
    version: {effects: [read]}
    cluster, node, registry:
      subcommands:
        list, ls, get: {effects: [read], flags: [--no-headers], options: {-o --output: text}, operands: [text...]}
        create, start, stop, edit: {effects: [system], traits: [any_options]}
        delete, del, rm: {effects: [destructive, system], traits: [any_options], operands: [text...]}
    kubeconfig:
      subcommands:
        get: {effects: [credential], traits: [any_options], operands: [text...]}
        merge: {effects: [system], traits: [any_options]}
  examples:
    - {command: k3d cluster delete dev, effects: [destructive, system]}

minikube:
  traits: [global_options]
  flags: [--alsologtostderr]
  options: {-p --profile: text}
  subcommands:
    status, ip, version, ssh-key, update-check, docker-env, podman-env:
      effects: [read]
      traits: [any_options]
      operands: [text...]
    logs: {effects: [read], traits: [any_options], options: {--file: write}, operands: [text...]}
    start, stop, pause, unpause, dashboard, tunnel, update-context: {effects: [system], traits: [any_options]}
    mount: {effects: [system], traits: [any_options], operands: [mount]}
    cp: {effects: [system], operands: [object_source, object_destination]}
    ssh: {effects: [script], flags: [--native-ssh], options: {-n --node: text}, operands: [remote_joined_script]}
    kubectl: {extends: kubectl}
    delete: {effects: [destructive, system], traits: [any_options], operands: [text...]}
    addons, cache, config, image, node, profile, service:
      effects: [system]
      traits: [any_options]
      operands: [text...]
      subcommands:
        list, ls, get, view, images, defaults: {effects: [read], traits: [any_options], operands: [text...]}
        add, build, configure, disable, enable, load, open, pull, reload, save, set, start, stop, tag, unset:
          effects: [system]
          traits: [any_options]
        push: {effects: [remote_write], traits: [any_options], operands: [text...]}
        delete, rm, remove: {effects: [destructive], traits: [any_options], operands: [text...]}
  examples:
    - {command: minikube addons list, effects: [read]}
    - {command: minikube delete --all, effects: [destructive, system]}

eksctl:
  subcommands:
    version, info: {effects: [read]}
    get:
      effects: [remote_read]
      options:
        {-f --config-file: read, -c --cluster: text, -n --name: text, -r --region: text, -p --profile: text, -o --output: text}
      operands: [text...]
    create, update, upgrade, scale, set, unset, enable, associate, disassociate, register, utils:
      effects: [remote_write]
      traits: [any_options]
      options: {-f --config-file: read}
    delete, drain, deregister: {effects: [destructive, remote_write], traits: [any_options], options: {-f --config-file: read}}
  examples:
    - {command: eksctl delete cluster --name prod, effects: [destructive, remote_write]}

kubeadm:
  subcommands:
    version: {effects: [read], traits: [any_options]}
    init, join, upgrade: {effects: [system], traits: [any_options]}
    token: {effects: [remote_write, credential], traits: [any_options]}
    reset: {effects: [destructive, system], traits: [any_options]}

kubectx, kubens:
  effects: [read]
  flags: [-c --current, -d, -u --unset]
  operands: [text...]
  variants:
    - {if_operand: ["*"], effects: [system]}
    - {if_any: [--unset], effects: [system]}
    - {if_any: [-d], effects: [destructive]}

crictl:
  subcommands:
    ps, pods, images, logs, inspect, inspecti, inspectp, info, stats, version:
      effects: [read]
      flags: [-a --all, -q --quiet, -f --follow]
      options: {-o --output: text, --name: text, --tail: text}
      operands: [text...]
    exec: {effects: [script], flags: [-i --interactive, -t --tty, -s --sync], operands: [text, remote_command]}
    pull: {effects: [install], traits: [any_options], operands: [image]}
    start, stop, stopp: {effects: [system], traits: [any_options], operands: [text...]}
    rm, rmi, rmp: {effects: [destructive], traits: [any_options], operands: [text...]}

argocd:
  traits: [global_options]
  flags: [--core, --grpc-web, --insecure, --plaintext, --port-forward]
  options:
    {--server: host, --auth-token: secret, --config: read, --client-crt: read, --client-crt-key: private_key,
     --server-crt: read, -H --header: secret, --grpc-web-root-path: text, --port-forward-namespace: text, --loglevel: text}
  subcommands:
    version: {effects: [remote_read], flags: [--client, --short]}
    login: {effects: [system], traits: [any_options], options: {--password: secret}, operands: [host]}
    logout, relogin, context: {effects: [system], traits: [any_options], operands: [text...]}
    admin:
      subcommands:
        initial-password, redis-initial-password, export: {effects: [remote_read, credential], traits: [any_options]}
        import: {effects: [destructive, remote_write], traits: [any_options]}
        cluster:
          subcommands:
            kubeconfig, generate-spec: {effects: [remote_read, credential], traits: [any_options]}
    "*":
      subcommands:
        "*": {extends: argocd *}
        list, get, get-user-info, can-i, diff, history, logs, manifests, resources, wait:
          effects: [remote_read]
          flags: [-f --follow, --health, --sync, --refresh, --hard-refresh]
          options:
            {-o --output: text, -l --selector: text, -p --project: text, -N --app-namespace: text, --revision: text,
             --timeout: text, --tail: text}
          operands: [text...]
        sync, rollback:
          effects: [remote_write]
          traits: [any_options]
          flags: [--prune, --force, --replace]
          options: {--local: read}
          operands: [text...]
          variants:
            - {if_any: [--prune, --force, --replace], add_effects: [destructive]}
        add, add-*, create, edit, patch, patch-resource, remove-*, run, set, terminate-op, unset, update-password:
          effects: [remote_write]
          traits: [any_options]
        create-token, generate-token, session-token:
          effects: [remote_write, credential]
          traits: [any_options]
          operands: [text...]
        delete, delete-*, confirm-deletion, rm:
          effects: [destructive, remote_write]
          traits: [any_options]
          operands: [text...]
  examples:
    - {command: argocd app get web -o json, effects: [remote_read]}
    - {command: argocd app sync web --prune, effects: [remote_write, destructive]}

flux:
  traits: [global_options]
  flags: [--verbose, -A --all-namespaces]
  options: {--kubeconfig: read, --server: host, --token: secret, -n --namespace: text, --context: text, --timeout: text}
  variants:
    - {if_any: [--kubeconfig], add_effects: [script]}
  subcommands:
    check, events, get, logs, stats, trace, tree, version:
      effects: [remote_read]
      flags: [--pre, --client, -w --watch, -f --follow, --no-header]
      options:
        {-o --output: text, --for: text, --kind: text, --name: text, --level: text, --since: text, --tail: text,
         --status-selector: text}
      operands: [text...]
    export:
      effects: [remote_read]
      flags: [--all, --with-credentials]
      operands: [text...]
      variants:
        - {if_any: [--with-credentials], add_effects: [credential]}
    bootstrap, create, install, push, reconcile, resume, suspend, tag:
      effects: [remote_write]
      traits: [any_options]
      options: {--private-key-file: private_key, --password: secret}
    delete, uninstall: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: flux get kustomizations -A, effects: [remote_read]}
    - {command: flux uninstall -s, effects: [destructive, remote_write]}

helmfile:
  traits: [global_options]
  options: {-f --file: read, -e --environment: text, -l --selector: text, -n --namespace: text}
  subcommands:
    lint, template, build: {effects: [build]}
    apply, sync: {effects: [remote_write], traits: [any_options]}
    destroy, delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}

skaffold:
  subcommands:
    version: {effects: [read]}
    build, dev, debug, run, deploy, apply: {effects: [script, remote_write], traits: [any_options]}
    delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}

tilt:
  subcommands:
    up, ci: {effects: [script, remote_write], traits: [any_options]}
    down: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}

istioctl:
  subcommands:
    version, proxy-status, proxy-config, analyze:
      effects: [remote_read]
      flags: [-A --all-namespaces]
      options: {-n --namespace: text, -o --output: text}
      operands: [maybe_file...]
    install, upgrade: {effects: [remote_write], traits: [any_options]}
    uninstall: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
