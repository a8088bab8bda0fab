# Archivers and compressors.

tar:
  aliases: [gtar, bsdtar]
  effects: [read]
  traits: [abbreviations, dashless_first_option, positional_excludes]
  flags:
    [--acls, --no-mac-metadata, --disable-copyfile, -A --catenate --concatenate, -c --create, -d --diff --compare, --delete,
     -r --append, -t --list, --test-label, -u --update, -x --extract --get, --show-defaults, "-? --help", --usage, --version,
     --check-device, -G --incremental, --ignore-failed-read, -n --seek, --no-check-device, --no-seek, --restrict, -S --sparse,
     -k --keep-old-files, --keep-newer-files, --keep-directory-symlink, --no-overwrite-dir, --overwrite, --overwrite-dir,
     --recursive-unlink, --remove-files, --skip-old-files, -U --unlink-first, -W --verify, --ignore-command-error,
     --no-ignore-command-error, -O --to-stdout, --delay-directory-restore, -m --touch, --no-delay-directory-restore,
     --no-same-owner, --no-same-permissions, --numeric-owner, -p --preserve-permissions --same-permissions, --same-owner,
     -s --preserve-order --same-order, --no-acls, --selinux, --no-selinux, --xattrs, --no-xattrs, --force-local,
     -M --multi-volume, -B --read-full-records, -i --ignore-zeros, --old-archive --portability, --posix, -a --auto-compress,
     -j --bzip2, -J --xz, --lzip, --lzma, --lzop, --no-auto-compress, -z --gzip --gunzip --ungzip, -Z --compress --uncompress,
     --zstd, --exclude-backups, --exclude-caches, --exclude-caches-all, --exclude-caches-under, --exclude-vcs,
     --exclude-vcs-ignores, -h --dereference, --hard-dereference, --no-null, --no-recursion, --no-unquote,
     --no-verbatim-files-from, --null, --one-file-system, -P --absolute-names, --recursion, --unquote, --verbatim-files-from,
     --anchored, --ignore-case, --no-anchored, --no-ignore-case, --no-wildcards, --no-wildcards-match-slash, --wildcards,
     --wildcards-match-slash, --clamp-mtime, --full-time, -l --check-links, -R --block-number, --show-omitted-dirs,
     --show-transformed-names --show-stored-names, --utc, -v --verbose, -w --interactive --confirmation, -o]
  options:
    {-f --file: archive_read, -C --directory: base_directory, -T --files-from: read, -X --exclude-from: read,
     -g --listed-incremental: edit, -I --use-compress-program: script, -F --info-script --new-volume-script: script,
     --to-command: script, --rsh-command: script, --rmt-command: script, --index-file: write, --volno-file: write,
     --checkpoint-action: opaque, --exclude: excluded_path, --add-file: read, --group-map: read, --owner-map: read,
     --one-top-level: optional output_directory, --mtime: text, --exclude-ignore: text, --exclude-ignore-recursive: text,
     --exclude-tag: text, --exclude-tag-all: text, --exclude-tag-under: text, --hole-detection: text, --level: text,
     --occurrence: optional text, --sparse-version: text, --atime-preserve: optional text, --group: text, --mode: text,
     --owner: text, --sort: text, --xattrs-exclude: text, --xattrs-include: text, -L --tape-length: text,
     -b --blocking-factor: text, --record-size: text, -H --format: text, --pax-option: text, -V --label: text,
     --backup: optional text, -K --starting-file: text, --newer-mtime: text, -N --newer --after-date: text, --suffix: text,
     --strip-components: text, --transform --xform: text, --checkpoint: optional text, --no-quote-chars: text,
     --quote-chars: text, --quoting-style: text, --totals: optional text, --warning: text}
  operands: [read...]
  variants:
    - {if_any: [--force-local], options: {-f: read}}
    - {if_any: [-c, -r, -u, -A, --delete], effects: [write], options: {-f: archive_write}}
    - {if_any: [-c, -r, -u, -A, --delete], if_all: [--force-local], options: {-f: write}}
    # `--no-recursion` applies only to the operands after it, and until a `--recursion`.
    - {if_any: [-c, -r, -u], traits: [recursive], options: {-T: opaque, --add-file: opaque}}
    - {if_any: [-x], unless: [-O], effects: [write], traits: [writes_cwd], operands: [write...]}
    - {if_any: [-t], operands: [text...]}
    - {if_any: [-x], if_all: [-P], add_effects: [unknown]}
    - {if_any: [--remove-files], effects: [destructive], operands: [move...]}
    - {if_any: [--recursive-unlink, --delete], effects: [destructive]}
    - {if_any: ["-f=*:*"], unless: [--force-local], add_effects: [remote_write]}
  examples:
    - {command: tar czf out.tgz src, effects: [write], matches: ["write:out.tgz", "read:src"]}
    - {command: tar -tzf a.tgz, effects: [read], matches: ["read:a.tgz"]}
    - {command: tar xf a.tar -C /etc, effects: [write], matches: ["write:/etc/*"]}
    - {command: tar cf a.tar --remove-files logs, effects: [destructive], matches: ["delete:logs"]}

zip:
  effects: [write]
  flags:
    [-m --move, -r --recurse-paths, -R --recurse-patterns, -q --quiet, -v --verbose, -j --junk-paths, -u --update, -f --freshen,
     -d --delete, -e --encrypt, -g --grow, -y --symlinks, -X --no-extra, -D --no-dir-entries, -T --test, -FS --filesync,
     -sf --show-files, -NUMBER]
  options:
    {-TT --unzip-command: script, -b --temp-path: output_directory, -n --suffixes: text, -P --password: secret,
     -t --from-date: text, -tt --before-date: text, -s --split-size: text, -Z --compression-method: text, -x --exclude: ignored,
     -i --include: ignored, -O --out --output-file: write}
  operands: [write, read...]
  variants:
    - {if_any: [-r, -R], traits: [recursive]}
    - {if_any: [-m], effects: [destructive], operands: [write, move...]}
  examples:
    - {command: zip -qr out.zip src, effects: [write], matches: ["write:out.zip", "read:src"]}

unzip:
  effects: [write]
  traits: [writes_cwd]
  flags: [-Z, -c, -f, -l, -p, -t, -T, -u, -v, -z, -a, -b, -B, -C, -D, -j, -L, -M, -n, -N, -o, -q, -V, -X, "-1", -x]
  options: {-d: output_directory, -P: secret}
  operands: [read, text...]
  variants:
    - {if_any: [-d, -l, -p, -t, -v, -c, -Z, -z], remove_traits: [writes_cwd]}
    - {if_any: [-l, -p, -t, -v, -c, -Z, -z], effects: [read]}
  examples:
    - {command: unzip -l a.zip, effects: [read], does_not_match: ["write:./*"]}
    - {command: unzip -q a.zip -d /etc, effects: [write], matches: ["write:/etc/*"]}

zipinfo: {effects: [read], traits: [any_options], operands: [read, text...]}

gzip, gunzip:
  effects: [write]
  traits: [abbreviations]
  flags:
    ["-# --fast", --best, -NUMBER, -a --ascii, -c --stdout --to-stdout, -d --decompress --uncompress, -f --force, -h --help,
     -k --keep, -l --list, -L --license, -n --no-name, -N --name, -q --quiet, -r --recursive, --synchronous, -t --test,
     -v --verbose, -V --version, --rsyncable]
  options: {-S --suffix: text}
  operands: [edit...]
  variants:
    - {if_any: [-c, -t, -l], effects: [read], operands: [read...]}
    - {if_any: [-r], traits: [recursive]}
  examples:
    - {command: gzip -dc a.gz, effects: [read], does_not_match: ["write:a.gz"]}

pigz, unpigz: {extends: gzip, options: {-p --processes: text, -b --blocksize: text}}

bzip2, bunzip2:
  effects: [write]
  flags:
    [--fast, --best, -NUMBER, -c --stdout, -d --decompress, -z --compress, -t --test, -f --force, -k --keep, -s --small,
     -q --quiet, -v --verbose, -h --help, -L -V --license --version, --repetitive-fast --repetitive-best]
  operands: [edit...]
  variants:
    - {if_any: [-c, -t], effects: [read], operands: [read...]}

xz, unxz, lzma, unlzma:
  effects: [write]
  traits: [abbreviations]
  flags:
    [--best, -NUMBER, -z --compress, -d --decompress --uncompress, -t --test, -l --list, -k --keep, -f --force,
     -c --stdout --to-stdout, --single-stream, --no-sparse, --ignore-check, -e --extreme, --fast, --no-adjust, -q --quiet,
     -v --verbose, -Q --no-warn, --robot, --info-memory, -h --help, -H --long-help, -V --version]
  options:
    {-S --suffix: text, -F --format: text, -C --check: text, --block-size: text, --block-list: text, --flush-timeout: text,
     --memlimit-compress: text, --memlimit-decompress: text, --memlimit-mt-decompress: text, -M --memlimit --memory: text,
     -T --threads: text, --lzma1: optional text, --lzma2: optional text, --x86: optional text, --arm: optional text,
     --armthumb: optional text, --arm64: optional text, --powerpc: optional text, --ia64: optional text, --sparc: optional text,
     --delta: optional text}
  operands: [edit...]
  variants:
    - {if_any: [-c, -t, -l], effects: [read], operands: [read...]}

compress, uncompress:
  effects: [write]
  flags: [-c, -d, -f, -v, -r]
  options: {-b: text}
  operands: [edit...]
  variants:
    - {if_any: [-c], effects: [read], operands: [read...]}

zstd, unzstd:
  effects: [write]
  flags:
    [-z --compress, -d --decompress --uncompress, -t --test, -l --list, -c --stdout, -f --force, -k --keep, -q --quiet,
     -v --verbose, -r, --rm, --ultra, -NUMBER]
  options: {-T --threads: optional text, --long: optional text, --fast: optional text, -D: read, -o: write}
  operands: [edit...]
  variants:
    - {if_any: [-c, -t, -l], unless: [-o, --rm], effects: [read], operands: [read...]}
    - {if_any: [-o], operands: [read...]}
    - {if_any: [-o], if_all: [--rm], operands: [move...]}
    - {if_any: [-r], traits: [recursive]}

lz4, unlz4, brotli:
  effects: [write]
  flags: [-d --decompress, -t --test, -c --stdout, -f --force, -k --keep, -v --verbose, -z, --rm, --best, -NUMBER]
  options: {-S --suffix: text, -o --output: write}
  operands: [edit...]
  variants:
    - {if_any: [-c, -t], unless: [-o, --rm], effects: [read], operands: [read...]}

7z:
  aliases: [7za, 7zz, 7zr]
  effects: [unknown]
  traits: [global_options]
  flags: [-y, -sdel, -so, -slt, -bd]
  options:
    {-o: optional output_directory, -p: optional secret, -t: optional text, -m: optional text, -x: optional text,
     -i: optional text, -a: optional text, -r: optional text}
  operands: [text, edit, read...]
  subcommands:
    l, t: {effects: [read], operands: [read, text...]}
    x, e:
      effects: [write]
      traits: [writes_cwd]
      operands: [read, text...]
      variants:
        - {if_any: [-o], remove_traits: [writes_cwd]}
    a, u:
      effects: [write]
      traits: [recursive]
      operands: [edit, read...]
      variants:
        - {if_any: [-sdel], effects: [destructive], operands: [edit, move...]}
    d, rn: {effects: [write], operands: [edit, text...]}
  examples:
    - {command: 7z l a.7z, effects: [read], does_not_match: ["write:a.7z"]}
    - {command: 7z x a.7z -o/etc, effects: [write], matches: ["write:/etc/*"]}

rar, unrar:
  effects: [write]
  operands: [text, edit, read...]
  variants:
    - {if_first_operand: [l, lb, lt, v, t, p], effects: [read], operands: [text, read, text...]}
    - {if_first_operand: [x, e], traits: [writes_cwd], operands: [text, read, maybe_file...]}
    - {if_first_operand: [m, mf], effects: [destructive], operands: [text, edit, move...]}

ar:
  effects: [write]
  operands: [text, edit, read...]
  variants:
    - {if_first_operand: [t, tv, p], effects: [read], operands: [text, read, text...]}
    - {if_first_operand: [x, xv], traits: [writes_cwd], operands: [text, read, text...]}

jar:
  effects: [write]
  operands: [text, edit, read...]
  variants:
    - {if_first_operand: [tf, tvf], effects: [read], operands: [text, read, text...]}
    - {if_first_operand: [xf, xvf], traits: [writes_cwd], operands: [text, read, text...]}

cpio:
  effects: [write]
  traits: [abbreviations]
  flags:
    [-t --list, -o --create, -i --extract, -p --pass-through, "-? --help", --usage, --version, -B, -c, --force-local, --quiet,
     -v --verbose, -V --dot, -b --swap, -f --nonmatching, -n --numeric-uid-gid, -r --rename, -s --swap-bytes,
     -S --swap-halfwords, --to-stdout, --only-verify-crc, -A --append, --device-independent --reproducible, --ignore-devno,
     --renumber-inodes, -l --link, --absolute-filenames, --no-absolute-filenames, -0 --null, -a --reset-access-time,
     -L --dereference, -d --make-directories, -m --preserve-modification-time, --no-preserve-owner, --sparse,
     -u --unconditional]
  options:
    {-F --file: edit, -O: edit, -I: read, -E --pattern-file: read, -D --directory: working_directory, --rsh-command: script,
     --block-size: text, -C --io-size: text, -H --format: text, -R --owner: text, -W --warning: text, -M --message: text}
  operands: [maybe_file...]
  variants:
    - {if_any: [-i], unless: [-t, --to-stdout], traits: [writes_cwd]}
    - {if_any: [-t], unless: [-o, -p], effects: [read], options: {-F: read}}
