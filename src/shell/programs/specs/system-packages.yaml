# The package managers of operating systems.

apt:
  aliases: [apt-get]
  effects: [unknown]
  traits: [global_options]
  flags:
    [-v --version, --installed, --upgradable, --all-versions, --names-only, --full, --no-install-recommends, --install-suggests,
     -d --download-only, -f --fix-broken, -m --ignore-missing --fix-missing, --no-download, -q --quiet,
     -s --simulate --just-print --dry-run --recon --no-act, -y --yes --assume-yes, --assume-no, --no-show-upgraded,
     -V --verbose-versions, -b --compile --build, --ignore-hold, --with-new-pkgs, --no-upgrade, --only-upgrade,
     --allow-downgrades, --allow-remove-essential, --allow-change-held-packages, --force-yes, --print-uris, --purge,
     --reinstall, --list-cleanup, --trivial-only, --mark-auto, --no-remove, --auto-remove --autoremove, --only-source,
     --diff-only --dsc-only --tar-only, --arch-only, --indep-only, --allow-unauthenticated, --allow-insecure-repositories,
     --allow-releaseinfo-change, --show-progress, -h --help]
  options:
    {-o --option: text, -c --config-file: read, -t --target-release --default-release: text, -a --host-architecture: text,
     -P --build-profiles: text, --error-on: text}
  variants:
    # A configuration item can name a command.
    - {if_any: [-o, -c], add_effects: [unknown]}
  subcommands:
    list, search, show, showsrc, policy, depends, rdepends: {effects: [read], operands: [message...]}
    changelog: {effects: [remote_read], operands: [text...]}
    update: {effects: [system, remote_read]}
    install, reinstall, upgrade:
      effects: [install, system]
      operands: [url_or_maybe_file...]
      variants:
        - {if_any: [--purge], add_effects: [destructive]}
    full-upgrade:
      aliases: [dist-upgrade]
      effects: [install, system]
      operands: [url_or_maybe_file...]
      variants:
        - {if_any: [--purge], add_effects: [destructive]}
    build-dep, satisfy:
      effects: [install, system]
      operands: [url_or_maybe_file...]
      variants:
        - {if_any: [--purge], add_effects: [destructive]}
    download, source: {effects: [install], traits: [writes_cwd], operands: [text...]}
    remove, autoremove:
      effects: [system]
      operands: [text...]
      variants:
        - {if_any: [--purge], add_effects: [destructive]}
    purge, autopurge: {effects: [system, destructive], operands: [text...]}
    clean, autoclean, edit-sources: {effects: [system], operands: [text...]}
  examples:
    - {command: apt-get -y install jq, effects: [install, system], matches: ["bash:apt install *"]}
    - {command: apt list --installed, effects: [read]}
    - {command: apt purge postgresql, effects: [system, destructive]}

aptitude: {extends: apt}

apt-cache:
  effects: [read]
  traits: [global_options]
  flags: [-q --quiet, -f --full, -n --names-only, -a --all-versions, -i --important, --recurse, --installed, --no-*]
  subcommands:
    search, show, showpkg, showsrc, policy, depends, rdepends, madison, pkgnames, stats, unmet:
      effects: [read]
      operands: [message...]

apt-mark:
  effects: [system]
  operands: [text...]
  subcommands:
    show*: {effects: [read], operands: [text...]}

add-apt-repository, apt-add-repository, apt-key, dpkg-reconfigure:
  effects: [system]
  traits: [any_options]
  operands: [url_or_maybe_file...]

dpkg:
  effects: [system]
  flags:
    [-i --install, --unpack, --configure, -a --pending, -r --remove, -P --purge, -l --list, -L --listfiles, -s --status,
     -S --search, -c --contents, -I --info, -V --verify, --get-selections, --print-architecture, --print-foreign-architectures,
     --compare-versions, --version, --force-*]
  options: {--pre-invoke: script, --post-invoke: script, --status-logger: script}
  operands: [maybe_file...]
  variants:
    - if_any:
        [-l, -L, -s, -S, -c, -I, -V, --get-selections, --print-architecture, --print-foreign-architectures, --compare-versions,
         --version]
      effects: [read]
    - {if_any: [-i, --unpack], effects: [install, system]}
    - {if_any: [-r, --configure], effects: [system]}
    - {if_any: [-P], effects: [system, destructive]}
  examples:
    - {command: dpkg -l jq, effects: [read]}
    - {command: dpkg -i tool.deb, effects: [install, system]}

dpkg-query: {effects: [read], traits: [any_options], options: {-f --showformat: text}, operands: [text...]}

dnf:
  aliases: [yum, dnf5, microdnf]
  effects: [unknown]
  traits: [global_options]
  flags:
    [-y --assumeyes, -q --quiet, -v --verbose, -C --cacheonly, -b --best, --assumeno, --allowerasing, --nobest, --nodocs,
     --nogpgcheck, --refresh, --security, --skip-broken, --showduplicates, --installed, --available, --all]
  options:
    {-c --config: read, -x --exclude: text, --enablerepo: text, --disablerepo: text, --repo: text, --releasever: text,
     --setopt: text}
  variants:
    - {if_any: [-c, --setopt], add_effects: [unknown]}
  subcommands:
    list, info, search, provides, repolist, repoinfo, repoquery, deplist, check-update, updateinfo:
      effects: [remote_read]
      operands: [message...]
    install: {aliases: [in, localinstall], effects: [install, system], operands: [url_or_maybe_file...]}
    reinstall: {effects: [install, system], operands: [url_or_maybe_file...]}
    upgrade: {aliases: [update, up], effects: [install, system], operands: [url_or_maybe_file...]}
    downgrade, distro-sync, swap, groupinstall: {effects: [install, system], operands: [url_or_maybe_file...]}
    remove: {aliases: [erase, rm], effects: [system], operands: [text...]}
    autoremove, clean, makecache, mark, config-manager: {effects: [system], operands: [text...]}
    history, group, module:
      effects: [system]
      operands: [text...]
      variants:
        - {if_first_operand: [list, info], effects: [read]}
        - {if_first_operand: [install], effects: [install, system]}
  examples:
    - {command: yum -y install jq, effects: [install, system], matches: ["bash:dnf install *"]}

rpm:
  effects: [system]
  flags:
    [-q --query, -i --install --info, -U --upgrade, -F --freshen, -e --erase, -V --verify, -a --all, -l --list, -f --file,
     -p --package, -R --requires, -c --configfiles, -v --verbose, -h --hash, --nodeps, --force, --provides, --changelog,
     --scripts, --last, --import]
  options: {--pipe: script}
  operands: [url_or_maybe_file...]
  variants:
    - {if_any: [-i, -U, -F], effects: [install, system]}
    - {if_any: [-q], unless: [-U, -F, -e, --import], effects: [read]}
  examples:
    - {command: rpm -qi bash, effects: [read]}

zypper:
  effects: [unknown]
  traits: [global_options]
  flags: [-n --non-interactive, -y --no-confirm, -q --quiet, --no-recommends]
  subcommands:
    search: {aliases: [se], effects: [remote_read], operands: [message...]}
    info: {aliases: [if], effects: [remote_read], operands: [message...]}
    repos: {aliases: [lr], effects: [remote_read], operands: [message...]}
    list-updates: {aliases: [lu], effects: [remote_read], operands: [message...]}
    packages: {aliases: [pa], effects: [remote_read], operands: [message...]}
    what-provides: {aliases: [wp], effects: [remote_read], operands: [message...]}
    install: {aliases: [in], effects: [install, system], operands: [url_or_maybe_file...]}
    update: {aliases: [up], effects: [install, system], operands: [url_or_maybe_file...]}
    dist-upgrade: {aliases: [dup], effects: [install, system], operands: [url_or_maybe_file...]}
    patch: {effects: [install, system], operands: [url_or_maybe_file...]}
    remove: {aliases: [rm], effects: [system], operands: [url_or_text...]}
    refresh: {aliases: [ref], effects: [system], operands: [url_or_text...]}
    clean: {aliases: [cc], effects: [system], operands: [url_or_text...]}
    addrepo: {aliases: [ar], effects: [system], operands: [url_or_text...]}
    removerepo: {aliases: [rr], effects: [system], operands: [url_or_text...]}
    modifyrepo: {aliases: [mr], effects: [system], operands: [url_or_text...]}

pacman, yay, paru:
  effects: [system]
  flags:
    [-S --sync, -Q --query, -R --remove, -U --upgrade, -s --search, -i --info, -y --refresh, -u --sysupgrade, -n --nosave, -c,
     -d, -e, -k, -l, -m, -o, -q, -t, -w, --noconfirm, --needed]
  operands: [url_or_maybe_file...]
  variants:
    - {if_any: [-S, -U], effects: [install, system]}
    - {if_any: [-Q], unless: [-S, -R, -U], effects: [read]}
    - {if_any: [-s, -i], if_all: [-S], unless: [-y, -u, -c, -R, -U], effects: [read]}
    - {if_all: [-R, -n], effects: [system, destructive]}
  examples:
    - {command: pacman -Syu, effects: [install, system]}
    - {command: pacman -Qi bash, effects: [read]}

apk:
  effects: [unknown]
  traits: [global_options]
  flags: [-q --quiet, -v --verbose, -U --update-cache, --no-cache, --purge]
  options: {-t --virtual: text, -X --repository: host}
  subcommands:
    info, list, search, policy, version, stats: {effects: [read], operands: [message...]}
    add, upgrade, fix: {effects: [install, system], operands: [url_or_maybe_file...]}
    del, update, cache: {effects: [system], operands: [text...]}

snap:
  effects: [unknown]
  flags: [--version]
  subcommands:
    list, version, services, connections, changes, logs: {effects: [read], flags: [--all], operands: [text...]}
    find, info: {effects: [remote_read], operands: [message...]}
    install, refresh:
      effects: [install, system]
      flags: [--classic, --edge, --beta, --dangerous]
      options: {--channel: text}
      operands: [maybe_file...]
    remove:
      effects: [system]
      flags: [--purge]
      operands: [text...]
      variants:
        - {if_any: [--purge], add_effects: [destructive]}
    forget, restore: {effects: [system, destructive], operands: [text...]}
    start, stop, restart, enable, disable, connect, disconnect, set, unset, revert:
      effects: [system]
      traits: [any_options]
      operands: [text...]
    run: {effects: [script], operands: [arguments]}

flatpak:
  effects: [unknown]
  traits: [global_options]
  flags: [-u --user, --system, -y --assumeyes]
  subcommands:
    list, info, ps, remotes, history: {effects: [read], flags: [--app], operands: [text...]}
    search, remote-ls, remote-info: {effects: [remote_read], operands: [message...]}
    install, update: {effects: [install, system], operands: [url_or_maybe_file...]}
    uninstall:
      aliases: [remove]
      effects: [system]
      flags: [--unused, --all, --delete-data]
      operands: [text...]
      variants:
        - {if_any: [--delete-data], add_effects: [destructive]}
    remote-add, remote-delete, remote-modify, override, kill, repair:
      effects: [system]
      traits: [any_options]
      operands: [url_or_text...]
    run: {effects: [script], operands: [arguments]}

brew:
  effects: [unknown]
  traits: [global_options]
  flags:
    [-q --quiet, -v --verbose, -d --debug, -f --force, --formula --formulae, --cask --casks, --version, --prefix, --cellar,
     --caskroom, --cache, --repository]
  operands: [text...]
  variants:
    - {if_any: [--version, --prefix, --cellar, --caskroom, --cache, --repository], effects: [read]}
  subcommands:
    list: {aliases: [ls], effects: [read], flags: ["-1", -l, --versions, --installed, --tree, --pinned], operands: [text...]}
    leaves, deps, uses, config, doctor, missing, commands, shellenv, help:
      effects: [read]
      flags: ["-1", -l, --versions, --installed, --tree, --pinned]
      operands: [text...]
    info, search, desc, outdated:
      effects: [remote_read]
      flags: [--installed]
      options: {--json: optional text}
      operands: [message...]
    install, reinstall, upgrade, fetch, bundle, tap:
      effects: [install]
      traits: [any_options]
      operands: [url_or_maybe_file...]
    update: {effects: [install]}
    uninstall:
      aliases: [remove, rm]
      effects: [system]
      flags: [--zap, --ignore-dependencies]
      operands: [text...]
      variants:
        - {if_any: [--zap], add_effects: [destructive]}
    link: {aliases: [ln], effects: [system], traits: [any_options], operands: [text...]}
    unlink, pin, unpin, untap, cleanup, autoremove: {effects: [system], traits: [any_options], operands: [text...]}
    update-reset: {effects: [system, destructive], operands: [text...]}
    services:
      effects: [system]
      flags: [--all, --json]
      operands: [text...]
      variants:
        - {unless_operand: ["*"], effects: [read]}
        - {if_first_operand: [list, info], effects: [read]}
  examples:
    - {command: brew install jq, effects: [install]}
    - {command: brew --prefix, effects: [read]}
    - {command: brew services stop redis, effects: [system]}

port:
  effects: [unknown]
  flags: [-d, -N, -q, -v, -f]
  subcommands:
    installed, info, search, contents, deps, outdated, version: {effects: [read], operands: [message...]}
    install, upgrade, selfupdate: {effects: [install, system], operands: [text...]}
    uninstall, activate, deactivate, clean, load, unload: {effects: [system], operands: [text...]}
