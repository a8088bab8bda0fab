# Docker, Compose, and the engines that take Docker's command line.

docker:
  effects: [read]
  flags: [-D --debug, --tls, --tlsverify, -v --version]
  options:
    {-H --host: repository, --config: maybe_file, --tlscacert: read, --tlscert: read, --tlskey: private_key, -c --context: text,
     -l --log-level: text}
  variants:
    # The configuration directory names plugins and credential helpers.
    - {if_any: [--config], add_effects: [script]}
  subcommands:
    run:
      effects: [script]
      flags:
        [-d --detach, --disable-content-trust, --init, -i --interactive, --no-healthcheck, --oom-kill-disable, --privileged,
         -P --publish-all, -q --quiet, --read-only, --rm, --sig-proxy, -t --tty, --use-api-socket]
      options:
        {-v --volume: mount, --mount: mount, --env-file: read, --label-file: read, --cidfile: write, --entrypoint: entrypoint,
         --health-cmd: remote_script, --authfile: private_key, --conmon-pidfile: write, --pidfile: write, --pod-id-file: read,
         --network --net: text, --arch: text, --cgroup-conf: text, --cgroups: text, --chrootdirs: text, --env-merge: text,
         --gidmap: text, --health-on-failure: text, --hostuser: text, --image-volume: text, --init-path: text, --os: text,
         --passwd-entry: text, --personality: text, --pod: text, --preserve-fds: text, --requires: text, --sdnotify: text,
         --seccomp-policy: text, --secret: text, --subgidname: text, --subuidname: text, --systemd: text, --timeout: text,
         --tz: text, --uidmap: text, --umask: text, --unsetenv: text, --variant: text, --add-host: text, --annotation: text,
         -a --attach: text, --blkio-weight: text, --blkio-weight-device: text, --cap-add: text, --cap-drop: text,
         --cgroup-parent: text, --cgroupns: text, --cpu-count: text, --cpu-percent: text, --cpu-period: text, --cpu-quota: text,
         --cpu-rt-period: text, --cpu-rt-runtime: text, -c --cpu-shares: text, --cpus: text, --cpuset-cpus: text,
         --cpuset-mems: text, --detach-keys: text, --device: text, --device-cgroup-rule: text, --device-read-bps: text,
         --device-read-iops: text, --device-write-bps: text, --device-write-iops: text, --dns: text, --dns-option: text,
         --dns-search: text, --domainname: text, -e --env: text, --expose: text, --gpus: text, --group-add: text,
         --health-interval: text, --health-retries: text, --health-start-interval: text, --health-start-period: text,
         --health-timeout: text, -h --hostname: text, --io-maxbandwidth: text, --io-maxiops: text, --ip: text, --ip6: text,
         --ipc: text, --isolation: text, --kernel-memory: text, -l --label: text, --link: text, --link-local-ip: text,
         --log-driver: text, --log-opt: text, --mac-address: text, -m --memory: text, --memory-reservation: text,
         --memory-swap: text, --memory-swappiness: text, --name: text, --network-alias: text, --oom-score-adj: text,
         --pid: text, --pids-limit: text, --platform: text, -p --publish: text, --pull: text, --restart: text, --runtime: text,
         --security-opt: text, --shm-size: text, --stop-signal: text, --stop-timeout: text, --storage-opt: text, --sysctl: text,
         --tmpfs: text, --ulimit: text, -u --user: text, --userns: text, --uts: text, --volume-driver: text,
         --volumes-from: text, -w --workdir: text}
      operands: [image, remote_command]
      variants:
        - {if_any: [--privileged, --pid=host, --cap-add, --device, --use-api-socket], add_effects: [system]}
    create: {extends: docker run}
    exec:
      effects: [script]
      flags: [-d --detach, -i --interactive, --privileged, -t --tty]
      options:
        {--env-file: read, --preserve-fds: text, --detach-keys: text, -e --env: text, -u --user: text, -w --workdir: text}
      operands: [text, remote_command]
    attach: {effects: [script], traits: [any_options], operands: [text...]}
    build:
      effects: [build]
      flags:
        [--push, --load, --check, --compress, --disable-content-trust, --force-rm, --no-cache, --pull, -q --quiet, --rm,
         --squash]
      options:
        {-f --file: read, --secret: mount, -o --output: maybe_file, --iidfile: write, --metadata-file: write,
         --build-context: mount, --ssh: mount, --progress: text, --builder: text, --cache-to: text, --no-cache-filter: text,
         --provenance: text, --sbom: text, --attest: text, --annotation: text, --allow: text, --call: text, --add-host: text,
         --build-arg: text, --cache-from: text, --cgroup-parent: text, --cpu-period: text, --cpu-quota: text,
         -c --cpu-shares: text, --cpuset-cpus: text, --cpuset-mems: text, --isolation: text, --label: text, -m --memory: text,
         --memory-swap: text, --network: text, --platform: text, --security-opt: text, --shm-size: text, -t --tag: text,
         --target: text, --ulimit: text}
      operands: [repository...]
      variants:
        - {if_any: [--push, --output=*type=registry*, --output=*push=*], add_effects: [remote_write], options: {--tag: image}}
        - {if_any: [--cache-to], add_effects: [remote_write]}
        - {if_any: [--output=*dest=*], add_effects: [unknown]}
        - {if_any: [--allow], add_effects: [system]}
        - {if_any: [--ssh], add_effects: [credential]}
    bake: {same_as: docker buildx bake}
    pull:
      effects: [install]
      flags: [-a --all-tags, --disable-content-trust, -q --quiet]
      options: {--platform: text}
      operands: [image]
    push:
      effects: [remote_write]
      flags: [-a --all-tags, --disable-content-trust, -q --quiet]
      options: {--platform: text}
      operands: [image]
    search: {effects: [remote_read], traits: [any_options], operands: [text...]}
    login:
      effects: [write, remote_read]
      flags: [--password-stdin]
      options: {-p --password: secret, -u --username: text}
      operands: [host]
    logout: {effects: [write], traits: [any_options], operands: [text...]}
    ps:
      effects: [read]
      traits: [any_options]
      flags: [-a --all, -l --latest, --no-trunc, -q --quiet, -s --size]
      options: {-f --filter: text, --format: text, -n --last: text}
      operands: [text...]
    images:
      effects: [read]
      traits: [any_options]
      flags: [-a --all, --digests, --no-trunc, -q --quiet, --tree]
      options: {-f --filter: text, --format: text}
      operands: [text...]
    logs:
      effects: [read]
      traits: [any_options]
      flags: [--details, -f --follow, -t --timestamps]
      options: {--since: text, -n --tail: text, --until: text}
      operands: [text...]
    diff, events, history, info, port, stats, top, version, wait: {effects: [read], traits: [any_options], operands: [text...]}
    inspect:
      effects: [read]
      traits: [any_options]
      flags: [-s --size]
      options: {-f --format: text, --type: text}
      operands: [text...]
      variants:
        - {if_any: [--format=*.Env*], add_effects: [credential]}
    start, restart, pause, unpause, rename, update: {effects: [system], traits: [any_options], operands: [text...]}
    stop: {effects: [system], traits: [any_options], options: {-s --signal: text, -t --timeout: text}, operands: [text...]}
    kill: {effects: [system], traits: [any_options], options: {-s --signal: text}, operands: [text...]}
    rm: {effects: [destructive], flags: [-f --force, -l --link, -v --volumes], operands: [text...]}
    rmi: {effects: [destructive], flags: [-f --force, --no-prune], options: {--platform: text}, operands: [text...]}
    tag: {effects: [write], traits: [any_options], operands: [text...]}
    commit: {effects: [write], traits: [any_options], options: {-m --message: message}, operands: [text...]}
    cp:
      effects: [write]
      traits: [recursive]
      flags: [-a --archive, -L --follow-link, -q --quiet]
      operands: [object_source, object_destination]
    save, export: {effects: [write], options: {-o --output: write, --platform: text}, operands: [text...]}
    load: {effects: [install], flags: [-q --quiet], options: {-i --input: read, --platform: text}, operands: [text...]}
    import:
      effects: [install]
      options: {-m --message: message, -c --change: text, --platform: text}
      operands: [url_or_file, text]
    container:
      subcommands:
        attach: {same_as: docker attach}
        commit: {same_as: docker commit}
        cp: {same_as: docker cp}
        create: {same_as: docker create}
        diff: {same_as: docker diff}
        exec: {same_as: docker exec}
        export: {same_as: docker export}
        inspect: {same_as: docker inspect}
        kill: {same_as: docker kill}
        logs: {same_as: docker logs}
        pause: {same_as: docker pause}
        port: {same_as: docker port}
        rename: {same_as: docker rename}
        restart: {same_as: docker restart}
        run: {same_as: docker run}
        start: {same_as: docker start}
        stats: {same_as: docker stats}
        stop: {same_as: docker stop}
        top: {same_as: docker top}
        unpause: {same_as: docker unpause}
        update: {same_as: docker update}
        wait: {same_as: docker wait}
        ls: {aliases: [list, ps], same_as: docker ps}
        rm: {aliases: [remove], same_as: docker rm}
        prune:
          effects: [destructive]
          traits: [any_options]
          flags: [-f --force]
          options: {--filter: text}
          operands: [text...]
    image:
      subcommands:
        build: {same_as: docker build}
        history: {same_as: docker history}
        import: {same_as: docker import}
        load: {same_as: docker load}
        pull: {same_as: docker pull}
        push: {same_as: docker push}
        save: {same_as: docker save}
        tag: {same_as: docker tag}
        inspect: {effects: [read], traits: [any_options], operands: [text...]}
        ls: {aliases: [list], same_as: docker images}
        rm: {aliases: [remove, rmi], same_as: docker rmi}
        prune:
          effects: [destructive]
          traits: [any_options]
          flags: [-a --all, -f --force]
          options: {--filter: text}
          operands: [text...]
    buildx:
      aliases: [builder]
      traits: [global_options]
      flags: [-D --debug]
      options: {--builder: text}
      subcommands:
        build: {aliases: [b], same_as: docker build}
        bake:
          aliases: [f]
          effects: [build]
          flags: [--load, --push, --print, --pull, --no-cache, --check]
          options: {-f --file: read, --metadata-file: write, --progress: text}
          operands: [url_or_text...]
          variants:
            - {if_any: [--push], add_effects: [remote_write]}
        ls, du, version: {effects: [read], traits: [any_options], operands: [text...]}
        inspect:
          effects: [read]
          traits: [any_options]
          flags: [--bootstrap]
          operands: [text...]
          variants:
            - {if_any: [--bootstrap], effects: [system]}
        create, use, stop: {effects: [system], traits: [any_options]}
        prune, rm: {effects: [destructive], traits: [any_options], flags: [-a --all, -f --force], operands: [text...]}
        imagetools:
          subcommands:
            inspect: {effects: [remote_read], traits: [any_options], operands: [image]}
            create:
              effects: [remote_write]
              traits: [any_options]
              options: {-t --tag: image, -f --file: read}
              operands: [image...]
    volume:
      subcommands:
        ls: {aliases: [list], effects: [read], traits: [any_options], operands: [text...]}
        inspect, exists: {effects: [read], traits: [any_options], operands: [text...]}
        create, update: {effects: [system], traits: [any_options], operands: [text...]}
        rm: {aliases: [remove], effects: [destructive], traits: [any_options], flags: [-f --force], operands: [text...]}
        prune:
          effects: [destructive]
          traits: [any_options]
          flags: [-a --all, -f --force]
          options: {--filter: text}
          operands: [text...]
    network:
      subcommands:
        ls: {aliases: [list], effects: [read], traits: [any_options], operands: [text...]}
        inspect, exists: {effects: [read], traits: [any_options], operands: [text...]}
        create, connect, disconnect: {effects: [system], traits: [any_options], operands: [text...]}
        rm: {aliases: [remove], effects: [destructive], traits: [any_options], flags: [-f --force], operands: [text...]}
        prune:
          effects: [destructive]
          traits: [any_options]
          flags: [-f --force]
          options: {--filter: text}
          operands: [text...]
    system:
      subcommands:
        df: {effects: [read], traits: [any_options], operands: [text...]}
        events: {same_as: docker events}
        info: {same_as: docker info}
        prune:
          effects: [destructive]
          traits: [any_options]
          flags: [-a --all, -f --force, --volumes]
          options: {--filter: text}
          operands: [text...]
        reset: {effects: [destructive], traits: [any_options], operands: [text...]}
    context:
      subcommands:
        ls, list, inspect, show: {effects: [read], traits: [any_options], operands: [text...]}
        create, update, use, import: {effects: [system], traits: [any_options]}
        export: {effects: [credential], operands: [text, write]}
        rm: {aliases: [remove], effects: [destructive], traits: [any_options], operands: [text...]}
    manifest:
      subcommands:
        inspect: {effects: [remote_read], traits: [any_options], operands: [image...]}
        create, annotate, rm: {effects: [write], traits: [any_options], operands: [text...]}
        push: {effects: [remote_write], traits: [any_options], operands: [image]}
    plugin:
      subcommands:
        ls, list, inspect: {effects: [read], traits: [any_options], operands: [text...]}
        install, upgrade: {effects: [install, system], traits: [any_options], operands: [image, text...]}
        create, enable, disable, set: {effects: [system], traits: [any_options]}
        push: {effects: [remote_write], traits: [any_options], operands: [image]}
        rm: {aliases: [remove], effects: [destructive], traits: [any_options], operands: [text...]}
    checkpoint:
      subcommands:
        ls, list: {effects: [read], traits: [any_options], operands: [text...]}
        create: {effects: [system], traits: [any_options]}
        rm: {aliases: [remove], effects: [destructive], traits: [any_options], operands: [text...]}
    config, secret:
      subcommands:
        ls, list, inspect: {effects: [remote_read], traits: [any_options], operands: [text...]}
        create:
          effects: [remote_write]
          options: {-d --driver: text, -l --label: text, --template-driver: text}
          operands: [text, read]
        rm: {aliases: [remove], effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    node, service:
      subcommands:
        ls, list, inspect, logs, ps: {effects: [remote_read], traits: [any_options], operands: [text...]}
        create, update, scale, rollback, promote, demote:
          effects: [remote_write]
          traits: [any_options]
          options: {--env-file: read, --mount: mount}
        rm: {aliases: [remove], effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    stack:
      subcommands:
        ls, list, ps, services: {effects: [remote_read], traits: [any_options], operands: [text...]}
        config: {effects: [read, credential], flags: [--skip-interpolation], options: {-c --compose-file: read}}
        deploy:
          aliases: [up]
          effects: [remote_write]
          flags: [-d --detach, --prune, -q --quiet, --with-registry-auth]
          options: {-c --compose-file: read, --resolve-image: text}
          operands: [text]
          variants:
            - {if_any: [--prune], add_effects: [destructive]}
        rm: {aliases: [remove, down], effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    swarm:
      subcommands:
        init, join, update, unlock, ca:
          effects: [system]
          traits: [any_options]
          options: {--token: secret, --ca-cert: read, --ca-key: private_key}
        join-token, unlock-key: {effects: [credential], traits: [any_options], operands: [text...]}
        leave: {effects: [destructive, system], traits: [any_options], operands: [text...]}
    compose:
      flags: [--all-resources, --compatibility, --dry-run]
      options:
        {-f --file: read, --env-file: read, --project-directory: maybe_file, --ansi: text, --parallel: text, --profile: text,
         --progress: text, -p --project-name: text}
      subcommands:
        ps, ls, images, port, top, stats, events, volumes, version, wait:
          effects: [read]
          traits: [any_options]
          operands: [text...]
        logs:
          effects: [read]
          traits: [any_options]
          flags: [--dry-run, -f --follow, --no-color, --no-log-prefix, -t --timestamps]
          options: {--index: text, --since: text, -n --tail: text, --until: text}
          operands: [text...]
        config:
          aliases: [convert]
          effects: [read]
          flags:
            [--dry-run, --environment, --images, --lock-image-digests, --models, --networks, --no-consistency,
             --no-env-resolution, --no-interpolate, --no-normalize, --no-path-resolution, --profiles, -q --quiet,
             --resolve-image-digests, --services, --variables, --volumes]
          options: {-o --output: write, --format: text, --hash: text}
          operands: [text...]
          variants:
            # The rendered model holds the values from .env and from each env_file.
            - unless: [--quiet, --services, --volumes, --networks, --profiles, --images, --models, --hash, --variables]
              add_effects: [credential]
            - {if_any: [--environment], add_effects: [credential]}
            - {if_any: [--output, --lock-image-digests], add_effects: [write]}
        build:
          effects: [build]
          flags: [--check, --dry-run, --no-cache, --print, --pull, --push, -q --quiet, --with-dependencies]
          options: {--ssh: mount, --build-arg: text, --builder: text, -m --memory: text, --provenance: text, --sbom: text}
          operands: [text...]
          variants:
            - {if_any: [--push], add_effects: [remote_write]}
            - {if_any: [--ssh], add_effects: [credential]}
        up:
          effects: [script]
          flags:
            [--abort-on-container-exit, --abort-on-container-failure, --always-recreate-deps, --attach-dependencies, --build,
             -d --detach, --dry-run, --force-recreate, --menu, --no-build, --no-color, --no-deps, --no-log-prefix,
             --no-recreate, --no-start, --quiet-build, --quiet-pull, --remove-orphans, -V --renew-anon-volumes, --timestamps,
             --wait, -w --watch, -y --yes]
          options:
            {--attach: text, --exit-code-from: text, --no-attach: text, --pull: text, --scale: text, -t --timeout: text,
             --wait-timeout: text}
          operands: [text...]
          variants:
            - {if_any: [--renew-anon-volumes], add_effects: [destructive]}
        create, watch, attach: {effects: [script], traits: [any_options], operands: [text...]}
        run:
          effects: [script]
          flags:
            [--build, -d --detach, --dry-run, -i --interactive, --no-deps, -T --no-tty, -q --quiet, --quiet-build, --quiet-pull,
             --remove-orphans, --rm, -P --service-ports, --use-aliases]
          options:
            {-v --volume: mount, --entrypoint: entrypoint, --env-from-file: read, --cap-add: text, --cap-drop: text,
             -e --env: text, -l --label: text, --name: text, -p --publish: text, --pull: text, -u --user: text,
             -w --workdir: text}
          operands: [text, remote_command]
        exec:
          effects: [script]
          flags: [-i --interactive, -t --tty, -d --detach, --dry-run, -T --no-tty, --privileged]
          options: {-e --env: text, --index: text, -u --user: text, -w --workdir: text}
          operands: [text, remote_command]
        start, stop, restart, kill, pause, unpause, scale: {effects: [system], traits: [any_options], operands: [text...]}
        down:
          effects: [system]
          flags: [-v --volumes --volume, --dry-run, --remove-orphans]
          options: {--rmi: text, -t --timeout: text}
          operands: [text...]
          variants:
            - {if_any: [--volumes, --rmi], add_effects: [destructive]}
        rm: {effects: [destructive], flags: [--dry-run, -f --force, -s --stop, -v --volumes], operands: [text...]}
        pull: {effects: [install], traits: [any_options], operands: [text...]}
        push: {effects: [remote_write], traits: [any_options], operands: [text...]}
        publish: {effects: [remote_write], traits: [any_options], operands: [image]}
        commit: {effects: [write], traits: [any_options], options: {-m --message: message}, operands: [text...]}
        export: {effects: [write], traits: [any_options], options: {-o --output: write}, operands: [text...]}
        cp:
          effects: [write]
          traits: [recursive]
          flags: [--all, -a --archive, --dry-run, -L --follow-link]
          options: {--index: text}
          operands: [object_source, object_destination]
  examples:
    - {command: "docker ps -a --format '{{.Names}}'", effects: [read]}
    - {command: docker logs --tail 50 -f web, effects: [read]}
    - command: docker container rm -f web
      effects: [destructive]
      matches: ["bash:docker rm --force *"]
      does_not_match: ["bash:docker rmi *"]
    - {command: docker system prune -af --volumes, effects: [destructive]}
    - {command: docker volume rm data, effects: [destructive]}
    - {command: docker build -t app -f docker/Dockerfile ., effects: [build], matches: ["read:docker/Dockerfile"]}
    - command: docker buildx build --push -t registry.example/app .
      effects: [build, remote_write]
      matches: ["fetch:registry.example"]
    - command: docker run --rm --env-file app.env -v /srv/data:/data alpine
      effects: [script]
      matches: ["read:app.env", "write:/srv/data"]
    - {command: "docker -H build.example:2375 image ls", effects: [read], matches: ["fetch:build.example"]}
    - {command: docker compose -f dev.yml logs -f web, effects: [read], matches: ["read:dev.yml"], does_not_match: ["read:web"]}
    - {command: docker compose down, effects: [system]}
    - {command: docker compose down -v, effects: [system, destructive], matches: ["bash:docker compose down --volumes *"]}
    - {command: docker compose config --services, effects: [read]}
    - {command: docker compose config, effects: [read, credential]}

docker-compose: {same_as: docker compose}

podman-compose: {extends: docker compose}

podman:
  extends: docker
  flags: [-r --remote]
  options: {--url: repository, --identity: private_key, --connection: text}
  subcommands:
    untag: {effects: [write], traits: [any_options], operands: [text...]}
    mount, unmount, umount, init, auto-update: {effects: [system], traits: [any_options], operands: [text...]}
    unshare: {effects: [script], operands: [wrapped_command]}
    healthcheck:
      subcommands:
        run: {effects: [script], traits: [any_options], operands: [text...]}
    pod:
      subcommands:
        ps, ls, list, inspect, exists, logs, stats, top: {effects: [read], traits: [any_options], operands: [text...]}
        create, clone, start, stop, restart, kill, pause, unpause: {effects: [system], traits: [any_options]}
        rm, prune: {effects: [destructive], traits: [any_options], operands: [text...]}
    machine:
      subcommands:
        ls, list, inspect, info: {effects: [read], traits: [any_options], operands: [text...]}
        init, set, start, stop: {effects: [system], traits: [any_options]}
        ssh: {effects: [script], options: {--username: text}, operands: [text, remote_joined_script]}
        rm, reset: {effects: [destructive], traits: [any_options], operands: [text...]}
    kube:
      subcommands:
        generate:
          effects: [read]
          traits: [any_options]
          options: {-f --filename: write}
          operands: [text...]
          variants:
            - {if_any: [--filename], effects: [write]}
        play:
          effects: [script]
          traits: [any_options]
          flags: [--down, --force, --replace]
          operands: [url_or_file]
          variants:
            - {if_any: [--down, --replace], add_effects: [destructive]}
        down: {effects: [destructive], traits: [any_options], operands: [url_or_file]}
  examples:
    - {command: podman pod rm -f web, effects: [destructive]}
    - {command: podman system reset, effects: [destructive]}
    - {command: podman images, effects: [read]}

nerdctl:
  extends: docker
  options: {-n --namespace: text, -a --address: text, --snapshotter: text}
  examples:
    - {command: nerdctl -n k8s.io ps, effects: [read]}

buildah:
  subcommands:
    build: {aliases: [bud, build-using-dockerfile], extends: docker build}
    containers, images, info, inspect, version: {effects: [read], traits: [any_options], operands: [text...]}
    from, pull: {effects: [install], traits: [any_options], operands: [image]}
    push: {effects: [remote_write], traits: [any_options], operands: [text, image]}
    login: {extends: docker login}
    commit, config, tag, rename: {effects: [write], traits: [any_options], operands: [text...]}
    add, copy: {effects: [write], traits: [any_options], operands: [text, url_or_file...]}
    run:
      effects: [script]
      flags: [-t --tty]
      options: {-v --volume: mount, --mount: mount, -e --env: text, --user: text, --workingdir: text, --network: text}
      operands: [text, remote_command]
    rm, rmi, prune: {effects: [destructive], traits: [any_options], operands: [text...]}
  examples:
    - {command: buildah rmi --all, effects: [destructive]}

skopeo:
  traits: [global_options]
  flags: [--debug, --insecure-policy]
  options: {--authfile: private_key, --creds: secret, --override-arch: text, --override-os: text}
  subcommands:
    inspect, list-tags:
      effects: [remote_read]
      flags: [--raw, --config, -n --no-tags, --tls-verify]
      options: {-f --format: text, --retry-times: text}
      operands: [url_or_text]
    copy, sync:
      effects: [remote_write]
      traits: [any_options]
      options: {--src-creds: secret, --dest-creds: secret}
      operands: [url_or_maybe_file...]
    delete: {effects: [destructive, remote_write], traits: [any_options], operands: [url_or_text]}
    login: {extends: docker login}
  examples:
    - {command: "skopeo delete docker://registry.example/app:1", effects: [destructive, remote_write]}

devcontainer:
  traits: [local_package]
  subcommands:
    exec:
      effects: [script]
      options:
        {--workspace-folder: maybe_file, --config: read, --override-config: read, --docker-path: script,
         --docker-compose-path: script, --container-id: text, --id-label: text, --remote-env: text, --log-level: text,
         --log-format: text}
      operands: [remote_command]
    build, up, set-up, run-user-commands: {effects: [script], traits: [any_options]}
