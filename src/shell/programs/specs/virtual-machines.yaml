# System containers, virtual machines and devices.

lxc, incus:
  traits: [global_options]
  flags: [--debug, --force-local, -q --quiet, -v --verbose]
  options: {--project: text}
  subcommands:
    exec:
      effects: [script]
      flags: [-n --disable-stdin, -t --force-interactive, -T --force-noninteractive]
      options: {--cwd: text, --env: text, --group: text, --mode: text, --user: text}
      operands: [text, remote_command]
    shell, console: {effects: [script], traits: [any_options], operands: [text...]}
    list: {aliases: [ls], effects: [read], traits: [any_options], operands: [text...]}
    info, version: {effects: [read], traits: [any_options], operands: [text...]}
    init, create, launch, start, stop, restart, pause, rename, move, copy, publish:
      effects: [system]
      traits: [any_options]
      operands: [text...]
    snapshot:
      effects: [system]
      traits: [any_options]
      operands: [text...]
      subcommands:
        list, show: {effects: [read], traits: [any_options], operands: [text...]}
        delete, restore: {effects: [destructive], traits: [any_options], operands: [text...]}
    delete: {aliases: [rm], effects: [destructive], traits: [any_options], flags: [-f --force], operands: [text...]}
    restore, rebuild: {effects: [destructive], traits: [any_options], operands: [text...]}
    export: {effects: [write], traits: [any_options], operands: [text, write]}
    import: {effects: [system], traits: [any_options], operands: [read, text]}
    file:
      subcommands:
        pull: {effects: [write], traits: [any_options], operands: [text..., destination]}
        push: {effects: [system], traits: [any_options, recursive], operands: [read..., text]}
        edit, mount: {effects: [system], traits: [any_options]}
        delete: {effects: [destructive], traits: [any_options], operands: [text...]}
    alias, cluster, config, image, network, operation, profile, project, remote, storage, warning:
      subcommands:
        list, ls, show, get, info, list-leases, get-default: {effects: [read], traits: [any_options], operands: [text...]}
        add, assign, attach, copy, create, detach, edit, import, move, refresh, rename, set, switch, unset:
          effects: [system]
          traits: [any_options]
        delete, rm, remove, restore: {effects: [destructive], traits: [any_options], operands: [text...]}
        acl, alias, device, forward, group, metadata, peer, template, trust, volume, zone: {extends: lxc storage}
  examples:
    - {command: lxc list, effects: [read]}
    - {command: lxc exec dev --mode interactive -- ls, effects: [script], matches: ["bash:ls *"]}
    - {command: lxc storage volume delete default data, effects: [destructive]}

multipass:
  subcommands:
    exec: {effects: [script], options: {-d --working-directory: text}, operands: [text, remote_command]}
    shell: {effects: [script], traits: [any_options], operands: [text...]}
    list, info, version: {effects: [read], traits: [any_options], operands: [text...]}
    launch, start, stop, restart, suspend, mount, umount: {effects: [system], traits: [any_options]}
    transfer: {effects: [system], traits: [any_options], operands: [object_source..., object_destination]}
    delete, purge, restore: {effects: [destructive], traits: [any_options], operands: [text...]}
  examples:
    - {command: multipass delete --purge dev, effects: [destructive]}

machinectl:
  effects: [read]
  traits: [global_options]
  flags: [-a --all, -l --full, -q --quiet, --value, --force, --mkdir, --read-only, --no-pager, --no-legend, --no-ask-password]
  options:
    {-H --host: ssh_host, -M --machine: text, -E --setenv: text, --uid: text, -p --property: text, -n --lines: text,
     -o --output: text, -s --signal: text, --kill-whom: text, --format: text, --verify: text, --max-addresses: text}
  subcommands:
    list, status, show, list-images, image-status, show-image, list-transfers: {effects: [read], operands: [text...]}
    shell: {effects: [script, system], operands: [text, remote_command]}
    ? login, start, stop, poweroff, reboot, terminate, kill, enable, disable, clone, rename, read-only, set-limit,
      cancel-transfer
    : {effects: [system], operands: [text...]}
    bind, copy-to: {effects: [system], traits: [recursive], operands: [text, read, text]}
    copy-from, export-tar, export-raw: {effects: [system], operands: [text..., write]}
    import-tar, import-raw, import-fs, pull-tar, pull-raw: {effects: [install, system], operands: [url_or_file, text]}
    remove, clean: {effects: [destructive, system], operands: [text...]}
  examples:
    - {command: machinectl remove dev, effects: [destructive, system]}

distrobox:
  subcommands:
    enter, ephemeral:
      effects: [script]
      flags: [-T --no-tty, -r --root, -v --verbose]
      options: {--: remote_command, -e --exec: remote_command, -a --additional-flags: opaque, -n --name: text}
      operands: [text...]
    list: {aliases: [ls], effects: [read], traits: [any_options], operands: [text...]}
    version: {effects: [read]}
    create:
      effects: [install, system]
      traits: [any_options]
      options: {-i --image: image, --volume: mount, --init-hooks: remote_script, --pre-init-hooks: remote_script}
    stop, upgrade, generate-entry: {effects: [system], traits: [any_options], operands: [text...]}
    rm: {effects: [destructive], traits: [any_options], operands: [text...]}
  examples:
    - {command: distrobox rm dev, effects: [destructive]}

distrobox-enter: {same_as: distrobox enter}

distrobox-ephemeral: {same_as: distrobox ephemeral}

distrobox-create: {same_as: distrobox create}

distrobox-list: {same_as: distrobox list}

distrobox-rm: {same_as: distrobox rm}

distrobox-stop: {same_as: distrobox stop}

distrobox-host-exec: {effects: [script], flags: [-Y --yes, -v --verbose], operands: [wrapped_command]}

vagrant:
  flags: [-v --version, --debug, --machine-readable, --no-color]
  subcommands:
    ssh:
      effects: [script]
      flags: [-p --plain, -t --tty, --no-tty]
      options: {-c --command: remote_script, --: remote_joined_script}
      operands: [text...]
    winrm, powershell: {effects: [script], traits: [any_options], options: {-c --command: remote_script}, operands: [text...]}
    status, global-status, port, ssh-config, version, list-commands:
      effects: [read]
      traits: [any_options]
      operands: [text...]
    validate: {effects: [build], traits: [any_options], operands: [text...]}
    init: {effects: [write], traits: [any_options, writes_cwd], operands: [text...]}
    up, provision, reload: {effects: [script, system], traits: [any_options], operands: [text...]}
    halt, suspend, resume: {effects: [system], traits: [any_options], operands: [text...]}
    upload: {effects: [system], traits: [any_options, recursive], operands: [read, text...]}
    package: {effects: [write], traits: [any_options], options: {--output: write}}
    push: {effects: [remote_write], traits: [any_options], operands: [text...]}
    destroy: {effects: [destructive, system], traits: [any_options], flags: [-f --force], operands: [text...]}
    box, plugin:
      subcommands:
        list: {effects: [read], traits: [any_options], operands: [text...]}
        outdated: {effects: [remote_read], traits: [any_options], operands: [text...]}
        add, install, update, repair: {effects: [install], traits: [any_options], operands: [url_or_maybe_file...]}
        remove, prune, uninstall, expunge: {effects: [destructive], traits: [any_options], operands: [text...]}
    snapshot:
      subcommands:
        list: {effects: [read], traits: [any_options], operands: [text...]}
        save, push: {effects: [system], traits: [any_options], operands: [text...]}
        restore, pop, delete: {effects: [destructive, system], traits: [any_options], operands: [text...]}
  examples:
    - {command: vagrant destroy -f, effects: [destructive, system]}

virsh:
  flags: [-q --quiet, -r --readonly]
  options: {-c --connect: url_or_text}
  variants:
    # A connection URI can name a command to run as its transport, and a `;` starts another command.
    - {if_any: [--connect=*command=*, "--connect=*+ext:*"], add_effects: [script]}
  subcommands:
    ? list, dominfo, domstate, domstats, domblklist, domiflist, domifaddr, domid, domname, domuuid, nodeinfo, capabilities,
      version, uri, hostname, vcpuinfo, *-list, *-info
    : {effects: [read], traits: [any_options], operands: [text...]}
    dumpxml, *-dumpxml:
      effects: [read]
      traits: [any_options]
      flags: [--security-info]
      operands: [text...]
      variants:
        - {if_any: [--security-info], add_effects: [credential]}
    ? start, shutdown, reboot, suspend, resume, autostart, define, create, edit, migrate, save, restore, setmem, setvcpus,
      attach-*, detach-*, *-start, *-define, *-create, *-create-as
    : {effects: [system], traits: [any_options]}
    destroy, undefine, reset, *-destroy, *-undefine, *-delete, vol-wipe, snapshot-revert:
      effects: [destructive, system]
      traits: [any_options]
      operands: [text...]
    secret-get-value: {effects: [credential], traits: [any_options], operands: [text...]}
  examples:
    - {command: virsh undefine dev --remove-all-storage, effects: [destructive, system]}

adb:
  flags: [-a, -d, -e]
  options: {-H: host, -s: text, -t: text, -P: text, -L: text}
  subcommands:
    shell, exec-out:
      effects: [script, remote_write]
      flags: [-n, -t, -T, -x]
      options: {-e: text}
      operands: [remote_joined_script]
    devices, version, help, get-state, get-serialno, get-devpath: {effects: [read], traits: [any_options], operands: [text...]}
    logcat:
      effects: [remote_read]
      flags: [-d, -s, -c --clear]
      options: {-b: text, -v: text, -t: text, -T: text, -e: text, -m: text, --pid: text}
      operands: [text...]
      variants:
        - {if_any: [--clear], effects: [destructive, remote_write]}
    pull: {effects: [remote_read, write], flags: [-a], operands: [text..., destination]}
    bugreport: {effects: [remote_read, write], traits: [writes_cwd], operands: [write]}
    push: {effects: [remote_write], traits: [recursive], flags: [--sync], operands: [read..., text]}
    install, install-multiple, install-multi-package, sideload:
      effects: [remote_write]
      traits: [any_options]
      operands: [read...]
    connect, pair: {effects: [system], operands: [host, secret]}
    disconnect, forward, reverse, start-server, kill-server, reconnect:
      effects: [system]
      traits: [any_options]
      operands: [text...]
    reboot, root, unroot, remount, sync, tcpip, usb, emu, disable-verity, enable-verity:
      effects: [remote_write]
      traits: [any_options]
      operands: [text...]
    uninstall: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: adb -s emulator-5554 logcat -d, effects: [remote_read]}
    - {command: adb uninstall com.example.app, effects: [destructive, remote_write]}

colima, limactl:
  subcommands:
    list, ls, status, version: {effects: [read], flags: [--json], operands: [text...]}
    create, start, stop, restart, edit: {effects: [system], traits: [any_options]}
    ssh: {effects: [script], options: {--: remote_command}}
    shell: {effects: [script], options: {--workdir: text, --shell: text}, operands: [text, remote_command]}
    delete, prune, factory-reset: {effects: [destructive, system], traits: [any_options], operands: [text...]}
  examples:
    - {command: colima delete, effects: [destructive, system]}

vboxmanage:
  subcommands:
    list, showvminfo: {effects: [read], flags: [--machinereadable], operands: [text...]}
    startvm, controlvm, createvm, modifyvm, clonevm: {effects: [system], traits: [any_options]}
    unregistervm, closemedium:
      effects: [system]
      traits: [any_options]
      flags: [--delete, --delete-all]
      operands: [text...]
      variants:
        - {if_any: [--delete, --delete-all], add_effects: [destructive]}
    snapshot:
      effects: [system]
      traits: [any_options]
      operands: [text...]
      variants:
        - {if_operand: [delete, restore, restorecurrent], add_effects: [destructive]}
  examples:
    - {command: VBoxManage unregistervm dev --delete, effects: [system, destructive]}
