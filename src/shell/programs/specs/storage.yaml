# Programs that inspect, mount, partition and format storage.

lsblk: {effects: [read], traits: [any_options], operands: [text...]}
findmnt: {effects: [read], traits: [any_options], options: {-F --tab-file: read}, operands: [text...]}

blkid:
  effects: [read]
  traits: [abbreviations]
  flags:
    [-d --no-encoding, -D --no-part-details, -g --garbage-collect, -i --info, -k --list-filesystems, -l --list-one, -p --probe,
     -h --help, -V --version]
  options:
    {-H --hint: text, -L --label: text, -n --match-types: text, -o --output: text, -O --offset: text, -s --match-tag: text,
     -S --size: text, -t --match-token: text, -u --usages: text, -U --uuid: text}
  operands: [text...]
  variants:
    - {if_any: [-g], effects: [system]}

mount:
  effects: [system]
  traits: [abbreviations]
  flags:
    [-a --all, -B --bind, -c --no-canonicalize, -F --fork, -f --fake, -i --internal-only, -l --show-labels, -M --move,
     -n --no-mtab, --options-source-force, -R --rbind, -r --read-only, -s, -v --verbose, -w --rw --read-write, -h --help,
     -V --version]
  options:
    {--source: maybe_file, --target: maybe_file, -L --label: text, --mkdir: optional text, -N --namespace: text,
     -O --test-opts: text, -o --options: text, --options-mode: text, --options-source: text, -t --types: text, -U --uuid: text}
  equivalents: {-m: [--mkdir]}
  operands: [maybe_file...]
  variants:
    - {unless: [-a, -L, -U, --source, --target], unless_operand: ["*"], effects: [read]}
  examples:
    - {command: mount, effects: [read]}
    - {command: mount /dev/sdb1 /mnt, effects: [system]}

umount, fusermount, fusermount3, swapoff, eject: {effects: [system], traits: [any_options], operands: [text...]}

swapon:
  effects: [system]
  traits: [abbreviations]
  flags:
    [-a --all, -e --ifexists, -f --fixpgsz, -s --summary, --output-all, --noheadings, --raw, --bytes, -v --verbose, -h --help,
     -V --version]
  options: {--discard: optional text, -L: text, -o --options: text, -p --priority: text, --show: optional text, -U: text}
  equivalents: {-d: [--discard]}
  operands: [text...]
  variants:
    - {if_any: [-s, --show], unless: [-a, -L, -U], unless_operand: ["*"], effects: [read]}

losetup:
  effects: [system]
  traits: [abbreviations]
  flags:
    [-f --find, -a --all, -D --detach-all, --show, -L --nooverlap, -P --partscan, -r --read-only, -v --verbose, -l --list,
     --output-all, -n --noheadings, --raw, -J --json, --help, --version]
  options:
    {-j --associated: text, -d --detach: text, -o --offset: text, --sizelimit: text, -b --sector-size: text,
     -c --set-capacity: text, --direct-io: optional text, -O --output: text}
  operands: [maybe_file...]
  variants:
    - {unless: [-d, -D, -c], unless_operand: ["*"], effects: [read]}

mkfs, mkfs.ext2, mkfs.ext3, mkfs.ext4, mkfs.xfs, mkfs.btrfs, mkfs.vfat, mkfs.fat, mkfs.msdos, mkfs.exfat, mkfs.ntfs, mkfs.f2fs:
  effects: [system, destructive]
  traits: [any_options]
  operands: [maybe_file...]
  examples:
    - {command: mkfs.ext4 -F /dev/sdb1, effects: [system, destructive]}

mke2fs, mkdosfs, mkntfs, mkswap, newfs, newfs_apfs, newfs_hfs, newfs_msdos, newfs_exfat, blkdiscard:
  effects: [system, destructive]
  traits: [any_options]
  operands: [maybe_file...]

wipefs:
  effects: [read]
  traits: [abbreviations]
  flags:
    [-a --all, -b --backup, -f --force, -J --json, -i --noheadings, -n --no-act, -p --parsable, -q --quiet, -h --help,
     -V --version]
  options: {--lock: optional text, -O --output: text, -o --offset: text, -t --types: text}
  operands: [list...]
  variants:
    - {if_any: [-a, -o], unless: [-n], effects: [system, destructive], operands: [write...]}
  examples:
    - {command: wipefs /dev/sdb, effects: [read]}
    - {command: wipefs -a /dev/sdb, effects: [system, destructive]}

fdisk:
  effects: [system, destructive]
  traits: [abbreviations]
  flags: [-B --protect-boot, -h --help, -V --version, -l --list, -x --list-details, -n --noauto-pt, -s --getsz]
  options:
    {-b --sector-size: text, --compatibility: optional text, --color: optional text, --lock: optional text, -o --output: text,
     -t --type: text, --units: optional text, -C --cylinders: text, -H --heads: text, -S --sectors: text, -w --wipe: text,
     -W --wipe-partitions: text}
  equivalents: {-c: [--compatibility], -L: [--color], -u: [--units]}
  operands: [maybe_file...]
  variants:
    - {if_any: [-l, -x, -s], effects: [read]}
  examples:
    - {command: fdisk -l, effects: [read]}

sfdisk:
  effects: [system, destructive]
  flags:
    [-d --dump, -J --json, -l --list, -F --list-free, -s --show-size, -V --verify, -n --no-act, -f --force, -q --quiet,
     -a --append, --delete]
  options: {-X --label: text}
  operands: [maybe_file...]
  variants:
    - {if_any: [-d, -J, -l, -F, -s, -V], unless: [--delete], effects: [read]}

cfdisk, cgdisk: {effects: [system, destructive], traits: [any_options], operands: [maybe_file...]}

gdisk:
  effects: [system, destructive]
  flags: [-l]
  operands: [maybe_file]
  variants:
    - {if_any: [-l], effects: [read]}

sgdisk:
  effects: [read]
  flags:
    [-C --recompute-chs, -D --display-alignment, -e --move-second-header, -E --end-of-largest, -f --first-in-largest,
     -F --first-aligned-in-largest, -g --mbrtogpt, -G --randomize-guids, -h --hybrid, -I --align-end, -L --list-types,
     -m --gpttombr, -o --clear, -O --print-mbr, -p --print, -P --pretend, -r --transpose, -s --sort, --usage, -v --verify,
     -V --version, -z --zap, -Z --zap-all, "-? --help"]
  options:
    {-b --backup: write, -l --load-backup: read, -R --replicate: write, -A --attributes: text, -a --set-alignment: text,
     -B --byte-swap-name: text, -c --change-name: text, -d --delete: text, -i --info: text, -j --adjust-main-table: text,
     -n --new: text, -N --largest-new: text, -t --typecode: text, -T --transform-bsd: text, -u --partition-guid: text,
     -U --disk-guid: text}
  operands: [maybe_file]
  variants:
    - {if_any: [-B, -c, -C, -e, -G, -j, -N, -n, -r, -s, -t, -T, -u, -U, -A], effects: [system]}
    - {if_any: [-d, -g, -h, -l, -m, -o, -R, -z, -Z], effects: [system, destructive]}

parted:
  effects: [system]
  traits: [abbreviations]
  flags: [-h --help, -l --list, -m --machine, -j --json, -s --script, -f --fix, -v --version]
  options: {-a --align: text}
  operands: [maybe_file, text...]
  variants:
    - {if_any: [-l], unless_operand: ["*"], effects: [read]}
    - {if_operand: [mklabel, mktable, mkpart, rm, resizepart, mkfs], effects: [system, destructive]}
  examples:
    - {command: parted -s /dev/sdb mklabel gpt, effects: [system, destructive]}

fsck, e2fsck, fsck.ext4, xfs_repair, tune2fs, resize2fs, xfs_growfs, partprobe, fstrim:
  effects: [system]
  traits: [any_options]
  operands: [maybe_file...]

badblocks:
  effects: [system]
  traits: [any_options]
  flags: [-w]
  operands: [maybe_file...]
  variants:
    - {if_any: [-w], effects: [system, destructive]}

hdparm:
  effects: [system]
  traits: [any_options]
  flags: [--trim-sector-ranges, --trim-sector-ranges-stdin, --write-sector, --repair-sector, --make-bad-sector, --dco-restore]
  options: {--security-erase: secret, --security-erase-enhanced: secret}
  operands: [maybe_file...]
  variants:
    - if_any:
        [--security-erase, --security-erase-enhanced, --trim-sector-ranges, --trim-sector-ranges-stdin, --write-sector,
         --repair-sector, --make-bad-sector, --dco-restore]
      effects: [system, destructive]

smartctl:
  effects: [read]
  flags: [-i --info, -a --all, -x --xall, -H --health, -A --attributes, -c --capabilities, --scan]
  options: {-d --device: text}
  operands: [text]

nvme:
  effects: [system]
  traits: [any_options]
  operands: [text...]
  subcommands:
    list, list-ns, id-ctrl, id-ns, smart-log, error-log:
      effects: [read]
      options: {-o --output-format: text}
      operands: [text]
    format, sanitize, delete-ns, write, write-zeroes, write-uncor, dsm:
      effects: [system, destructive]
      traits: [any_options]
      operands: [text...]

lvs, vgs, pvs, lvdisplay, vgdisplay, pvdisplay:
  effects: [read]
  flags: [-a --all, -v --verbose, --noheadings]
  options: {-o --options: text, --units: text}
  operands: [text...]

lvcreate, lvextend, lvchange, lvrename, lvconvert, vgcreate, vgextend, vgchange, vgrename, vgreduce, pvmove, pvresize:
  effects: [system]
  traits: [any_options]
  operands: [text...]

lvremove, lvreduce, vgremove, pvremove, pvcreate: {effects: [system, destructive], traits: [any_options], operands: [text...]}

lvresize:
  effects: [system]
  traits: [any_options]
  options: {-L --size: text, -l --extents: text}
  operands: [text...]
  variants:
    # An absolute size may be smaller than the current size.
    - {unless: [-L=+*, -l=+*], effects: [system, destructive]}

dmsetup:
  effects: [system]
  traits: [any_options]
  operands: [text...]
  subcommands:
    ls, info, status, deps: {effects: [read], operands: [text...]}
    remove, remove_all, wipe_table: {effects: [system, destructive], traits: [any_options], operands: [text...]}

mdadm:
  effects: [system]
  traits: [any_options]
  flags: [-C --create, --zero-superblock]
  operands: [text...]
  variants:
    - {if_any: [-C, --zero-superblock], effects: [system, destructive]}

cryptsetup:
  effects: [system]
  traits: [global_options, any_options]
  flags: [--dump-volume-key --dump-master-key, -q --batch-mode, -v --verbose]
  options: {-d --key-file: private_key}
  operands: [maybe_file...]
  variants:
    - {if_any: [--dump-volume-key], add_effects: [credential]}
  subcommands:
    status, isLuks, luksDump: {effects: [read], operands: [maybe_file]}
    luksFormat: {effects: [system, destructive], operands: [maybe_file...]}
    erase: {aliases: [luksErase], effects: [system, destructive], operands: [maybe_file...]}
    luksKillSlot, luksRemoveKey, luksHeaderRestore, reencrypt: {effects: [system, destructive], operands: [maybe_file...]}
  examples:
    - {command: cryptsetup -q luksFormat /dev/sdb, effects: [system, destructive]}

btrfs:
  effects: [system]
  operands: [text...]
  subcommands:
    subvolume:
      aliases: [sub, subvol]
      effects: [system]
      operands: [text...]
      subcommands:
        list, show, get-default: {effects: [read], traits: [any_options], operands: [maybe_file...]}
        delete: {aliases: [del], effects: [system, destructive], traits: [any_options, recursive], operands: [delete...]}
    filesystem:
      aliases: [fi]
      effects: [system]
      operands: [text...]
      subcommands:
        show, df, du, usage: {effects: [read], traits: [any_options], operands: [maybe_file...]}
    device:
      aliases: [dev]
      effects: [system]
      operands: [text...]
      subcommands:
        remove: {aliases: [delete], effects: [system, destructive], traits: [any_options], operands: [text...]}

zfs:
  effects: [system]
  operands: [text...]
  subcommands:
    list, get, holds, diff, version: {effects: [read], traits: [any_options], operands: [text...]}
    destroy:
      effects: [system, destructive]
      flags: [-d, -f, -n, -p, -r, -R, -v]
      operands: [text...]
      variants:
        - {if_any: [-n], effects: [read]}
    rollback: {effects: [system, destructive], traits: [any_options], operands: [text...]}
    receive:
      aliases: [recv]
      effects: [system]
      traits: [any_options]
      flags: [-F]
      operands: [text...]
      variants:
        - {if_any: [-F], effects: [system, destructive]}
  examples:
    - {command: zfs destroy -r tank/data, effects: [system, destructive]}

zpool:
  effects: [system]
  operands: [text...]
  subcommands:
    list, status, get, history, version:
      effects: [read]
      flags: [-H, -p, -P, -v, -x, -L]
      options: {-o: text}
      operands: [text...]
    destroy, labelclear, create: {effects: [system, destructive], traits: [any_options], operands: [text...]}
