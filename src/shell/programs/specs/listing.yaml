# Programs that show the names, sizes and types of files.

ls:
  aliases: [gls]
  effects: [read]
  traits: [any_options, prints_file_names]
  flags:
    [-a --all, -A --almost-all, --author, -b --escape, -B --ignore-backups, -c, -C, -d --directory, -D --dired, -f, --file-type,
     --full-time, -g, --group-directories-first, -G --no-group, -h --human-readable, --si, -H --dereference-command-line,
     --dereference-command-line-symlink-to-dir, -i --inode, -k --kibibytes, -l, -L --dereference, -m, -n --numeric-uid-gid,
     -N --literal, -o, -q --hide-control-chars, --show-control-chars, -Q --quote-name, -r --reverse, -R --recursive, -s --size,
     -S, -t, -u, -U, -v, -x, -X, -Z --context, "-1", --version]
  options:
    {--block-size: text, --color: optional text, --classify: optional text, --format: text, --hide: text,
     --hyperlink: optional text, --indicator-style: text, -I --ignore: text, --quoting-style: text, --sort: text, --time: text,
     --time-style: text, -T --tabsize: text, -w --width: text}
  equivalents: {-F: [--classify]}
  operands: [list...]
  examples:
    - {command: ls -la src, effects: [read]}

dir, vdir: {extends: ls}

eza:
  aliases: [exa]
  effects: [read]
  traits: [any_options, prints_file_names]
  options: {-I --ignore-glob: text, -L --level: text, -s --sort: text, -t --time: text, -w --width: text, --time-style: text}
  operands: [list...]

lsd:
  effects: [read]
  traits: [any_options, prints_file_names]
  options: {-I --ignore-glob: text, --depth: text, --sort: text, --date: text, --blocks: text, --config-file: read}
  operands: [list...]

tree:
  effects: [read]
  traits: [prints_file_names]
  flags:
    [-a, -d, -l, -f, -x, -R, --gitignore, --ignore-case, --matchdirs, --metafirst, --prune, --info, --noreport, -q, -N, -Q, -p,
     -u, -g, -s, -h, --si, --du, -D, -F, --inodes, --device, -v, -t, -c, -U, -r, --dirsfirst, --filesfirst, -i, -A, -S, -n, -C,
     -X, -J, --nolinks, --fromfile, --fflinks, --help, --version]
  options:
    {-o: write, --gitfile: read, --infofile: read, --hintro: read, --houtro: read, --charset: text, --filelimit: text,
     --timefmt: text, --sort: text, -L: text, -P: text, -I: text, -H: text, -T: text}
  operands: [list...]
  variants:
    - {if_any: [--fromfile], operands: [read...]}
    - {if_all: [-R, -H], effects: [write], traits: [writes_cwd]}
  examples:
    - {command: tree -L 2 -I node_modules src, effects: [read]}

stat:
  aliases: [gstat]
  effects: [read]
  traits: [any_options]
  options: {-c --format: text, --printf: text}
  operands: [list...]

du:
  aliases: [gdu]
  effects: [read]
  traits: [any_options]
  options:
    {-B --block-size: text, -d --max-depth: text, -t --threshold: text, --exclude: text, --time-style: text, -I: text,
     -X --exclude-from: read, --files0-from: read}
  operands: [list...]
  examples:
    - {command: du -sh target, effects: [read]}

df:
  effects: [read]
  traits: [any_options]
  options: {-B --block-size: text, -t --type: text, -x --exclude-type: text}
  operands: [list...]

realpath:
  aliases: [grealpath]
  effects: [read]
  traits: [any_options, prints_file_names]
  options: {--relative-to: text, --relative-base: text}
  operands: [list...]

readlink, greadlink, namei, lsattr, getfacl, mountpoint, pathchk:
  effects: [read]
  traits: [any_options, prints_file_names]
  operands: [list...]

basename: {effects: [read], traits: [any_options], options: {-s --suffix: text}, operands: [text...]}
dirname: {effects: [read], traits: [any_options], operands: [text...]}

file:
  effects: [read]
  traits: [abbreviations]
  flags:
    [--mime-type, --mime-encoding, -I, --apple, -b --brief, -C --compile, -c --checking-printout, -d, -E, --extension,
     -h --no-dereference, -i --mime, -k --keep-going, -l --list, -L --dereference, -N --no-pad, -n --no-buffer,
     -p --preserve-date, -r --raw, -s --special-files, -S --no-sandbox, -v --version, -z --uncompress, -Z --uncompress-noreport,
     -0 --print0, --help]
  options:
    {-m --magic-file: read, -f --files-from: read, --exclude-quiet: text, -e --exclude: text, -F --separator: text,
     -P --parameter: text}
  operands: [list...]
  variants:
    - {if_any: [-C], effects: [write], traits: [writes_cwd]}
  examples:
    - {command: file -b --mime-type a.png, effects: [read]}

duf: {effects: [read], traits: [any_options], operands: [list...]}

ncdu:
  effects: [read]
  flags: [-x --one-file-system, "-0", "-1", "-2", -q, -r, -e]
  options: {--exclude: text, -o: write, -f: read}
  operands: [list]

fdupes:
  effects: [read]
  traits: [abbreviations]
  flags:
    [-r --recurse, -s --symlinks, -H --hardlinks, -n --noempty, -A --nohidden, -f --omitfirst, -1 --sameline, -S --size,
     -t --time, -m --summarize, -q --quiet, -d --delete, -D --deferconfirmation, -P --plain, -N --noprompt, -I --immediate,
     -p --permissions, -i --reverse, -v --version, -h --help]
  options: {-l --log: write, -G --minsize: text, -L --maxsize: text, -o --order: text}
  operands: [list...]
  variants:
    - {if_any: [-d, -I], effects: [destructive], traits: [recursive], operands: [delete...]}

inotifywait:
  effects: [read]
  traits: [abbreviations]
  flags:
    [-h --help, -m --monitor, -d --daemon, -s --syslog, -P --no-dereference, -r --recursive, -q --quiet, -c --csv, --no-newline,
     -I --inotify, -F --fanotify, -S --filesystem, --version]
  options:
    {--fromfile: read, -o --outfile: write, --exclude: text, --excludei: text, --include: text, --includei: text,
     -t --timeout: text, -e --event: text, --timefmt: text, --format: text}
  operands: [list...]
  variants:
    - {if_any: [-d, -s], add_effects: [system]}

wslpath, cygpath: {effects: [read], flags: [-a, -u, -w, -m], operands: [text...]}

find:
  aliases: [gfind]
  effects: [read]
  traits: [find]
  examples:
    - {command: "find . -name '*.rs'", effects: [read]}

bfs: {effects: [read], traits: [find]}

fd:
  aliases: [fdfind]
  effects: [read]
  traits: [prints_file_names, replaces_placeholder]
  flags:
    [--no-require-git, -H --hidden, -I --no-ignore, -u --unrestricted, --no-ignore-vcs, --no-ignore-parent, -s --case-sensitive,
     -i --ignore-case, -g --glob, --regex, -F --fixed-strings, -a --absolute-path, -l --list-details, -L --follow,
     -p --full-path, -0 --print0, "-1", -q --quiet, --show-errors, --strip-cwd-prefix, --one-file-system --mount --xdev,
     -h --help, -V --version, --prune]
  options:
    {-t --type: text, -o --owner: text, --ignore-file: read, --search-path: list, --base-directory: working_directory,
     -x --exec: xargs_command, -X --exec-batch: xargs_command, --and: text, --format: text, --max-results: text,
     -d --max-depth: text, --min-depth: text, --exact-depth: text, -e --extension: text, -E --exclude: text, -c --color: text,
     -j --threads: text, -S --size: text, --changed-within: text, --changed-before: text, --path-separator: text,
     --batch-size: text}
  operands: [message, list...]
  examples:
    - {command: fd -e rs main src, effects: [read]}
    - {command: fd -e tmp -x rm, effects: [write], matches: ["bash:rm *"]}

locate:
  aliases: [plocate, mlocate]
  effects: [read]
  traits: [prints_file_names]
  flags:
    [-A --all, -b --basename, -c --count, -e --existing, -i --ignore-case, -N --literal, -0 --null, -r --regexp, --regex,
     -w --wholename, --help, --version]
  options: {-d --database: read, -n: text, -l --limit: text}
  operands: [message...]

mdfind:
  effects: [read]
  traits: [single_dash_options, prints_file_names]
  flags: [-count, "-0", -live, -literal, -interpret]
  options: {-onlyin: list, -name: message}
  operands: [message...]

mdls: {effects: [read], traits: [any_options], operands: [list...]}
which, whereis, where, whence, whatis, apropos: {effects: [read], traits: [any_options], operands: [text...]}

man:
  effects: [read]
  traits: [abbreviations]
  flags:
    [-a -b --all, -d --debug, -D --default, -f --whatis, -k --apropos, -K --global-apropos, -l --local-file,
     -w --where --path --location, -W --where-cat --location-cat, -c --catman, -i --ignore-case, -I --match-case, --regex,
     --wildcard, --names-only, -u --update, --no-subpages, -7 --ascii, --no-hyphenation --nh, --no-justification --nj,
     -t --troff, -Z --ditroff, "-? --help", --usage, -V --version]
  options:
    {-H --html: optional script, -P --pager: script, -C --config-file: read, -M --manpath: text, --warnings: optional text,
     -R --recode: text, -L --locale: text, -m --systems: text, -S -s --sections: text, -e --extension: text, -r --prompt: text,
     -E --encoding: text, -p --preprocessor: text, --troff-device: optional text, --gxditview: optional text}
  equivalents: {-T: [--troff-device], -X: [--gxditview]}
  operands: [text...]
  variants:
    - {if_any: [-l], operands: [read...]}
    - {if_any: [-C, -H, -X, -c, -u], add_effects: [script]}
  examples:
    - {command: man rm, effects: [read], does_not_match: ["bash:rm *"]}

info:
  effects: [read]
  flags: [-w --where, -a --all, --subnodes]
  options: {-k --apropos: text, -n --node: text, -f --file: maybe_file, -o --output: write}
  operands: [text...]

tldr: {effects: [remote_read], flags: [-l --list], options: {-p --platform: text, -L --language: text}, operands: [text...]}
