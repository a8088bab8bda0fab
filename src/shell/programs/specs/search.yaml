# Programs that search the contents of files.

grep:
  aliases: [egrep, fgrep, ggrep]
  effects: [read]
  traits: [abbreviations, filters_lines]
  flags:
    [-NUMBER, -y, -O, -p, -S, -V --version, -E --extended-regexp, -F --fixed-strings, -G --basic-regexp, -P --perl-regexp,
     -i --ignore-case, --no-ignore-case, -v --invert-match, -w --word-regexp, -x --line-regexp, -c --count,
     -L --files-without-match, -l --files-with-matches, -o --only-matching, -q --quiet --silent, -s --no-messages,
     -b --byte-offset, -H --with-filename, -h --no-filename, -n --line-number, -T --initial-tab, -Z --null,
     --no-group-separator, -a --text, -I, -r --recursive, -R --dereference-recursive, --line-buffered, -U --binary,
     -z --null-data, --help]
  options:
    {-C --context: text, -e --regexp: message, -f --file: read, --exclude-from: read, --include: include_glob,
     --exclude-dir: excluded_directory_name, --color --colour: optional text, -m --max-count: text, --label: text,
     -A --after-context: text, -B --before-context: text, --group-separator: text, --binary-files: text, -D --devices: text,
     -d --directories: text, --exclude: text}
  operands: [message, read...]
  variants:
    - {if_any: [-e, -f], operands: [read...]}
    - {if_any: [-r, -R, -d=rec*], traits: [recursive, defaults_to_cwd]}
    - {if_any: [-l, -L], traits: [prints_file_names]}
    - {if_any: [-o], remove_traits: [filters_lines]}
  examples:
    - {command: grep -n -- --force a, effects: [read], matches: ["read:a"], does_not_match: ["read:--force"]}
    - {command: grep -rn token conf, effects: [read], does_not_match: ["write:conf"]}
    - {command: grep -e key -A3 .env, effects: [read], matches: ["read:.env"]}

zgrep, zegrep, zfgrep, bzgrep, xzgrep, zstdgrep: {extends: grep}
ugrep: {aliases: [ug], extends: grep, flags: [--hidden], options: {-t --file-type: text, -g --glob: include_glob}}

pdfgrep:
  effects: [read]
  traits: [abbreviations]
  flags:
    [--help, -V --version, -F --fixed-strings, -P --perl-regexp, -i --ignore-case, -c --count, -p --page-count,
     -L --files-without-match, -l --files-with-matches, -o --only-matching, -q --quiet, -H --with-filename, -h --no-filename,
     -n --page-number, -Z --null, -r --recursive, -R --dereference-recursive, --cache, --debug, --warn-empty, --unac]
  options:
    {-e --regexp: message, -f --file: read, --password: secret, --include: include_glob, --color: text, -m --max-count: text,
     --match-prefix-separator: text, -A --after-context: text, -B --before-context: text, -C --context: text, --exclude: text,
     --page-range: text}
  operands: [message, read...]
  variants:
    - {if_any: [-e, -f], operands: [read...]}
    - {if_any: [-r, -R], traits: [recursive, defaults_to_cwd]}

fzf:
  effects: [read]
  traits: [filters_lines]
  flags: [-e --exact, -i, -m --multi, -1 --select-1, -0 --exit-0, --tac, --reverse, --read0, --print0]
  options:
    {-f --filter: message, -q --query: message, -d --delimiter: text, -n --nth: text, --height: text, --prompt: text,
     --header: text, --preview: script}

rgrep: {extends: grep, traits: [recursive, defaults_to_cwd]}
pcregrep: {aliases: [pcre2grep], extends: grep, flags: [-M --multiline]}

rg:
  effects: [read]
  traits: [filters_lines, recursive, defaults_to_cwd, prefers_stdin]
  flags:
    [-u --unrestricted, -. --hidden, -h --help, -V --version, --stop-on-nonmatch, --sort-files, --unicode, --ignore, --messages,
     --trace, --auto-hybrid-regex, --binary, --block-buffered, -b --byte-offset, -s --case-sensitive, --column, -c --count,
     --count-matches, --crlf, --debug, --files, -l --files-with-matches, --files-without-match, -F --fixed-strings, -L --follow,
     --glob-case-insensitive, --heading, -i --ignore-case, --ignore-file-case-insensitive, --include-zero, -v --invert-match,
     --json, --line-buffered, -n --line-number, -x --line-regexp, --max-columns-preview, --mmap, -U --multiline,
     --multiline-dotall, --no-config, -I --no-filename, --no-heading, --no-ignore, --no-ignore-dot, --no-ignore-exclude,
     --no-ignore-files, --no-ignore-global, --no-ignore-messages, --no-ignore-parent, --no-ignore-vcs, -N --no-line-number,
     --no-messages, --no-mmap, --no-pcre2-unicode, --no-require-git, --no-unicode, -0 --null, --null-data, --one-file-system,
     -o --only-matching, --passthru, -P --pcre2, --pcre2-version, -p --pretty, -q --quiet, -z --search-zip, -S --smart-case,
     --stats, -a --text, --trim, --type-list, --vimgrep, -H --with-filename, -w --word-regexp]
  options:
    {-e --regexp: message, -g --glob: include_glob, --iglob: include_glob, -f --file: read, --ignore-file: read, --pre: script,
     --hostname-bin: script, -d --max-depth --maxdepth: text, --hyperlink-format: text, --generate: text,
     -A --after-context: text, -B --before-context: text, --color: text, --colors: text, -C --context: text,
     --context-separator: text, --dfa-size-limit: text, -E --encoding: text, --engine: text, --field-context-separator: text,
     --field-match-separator: text, -M --max-columns: text, -m --max-count: text, --max-filesize: text, --path-separator: text,
     --pre-glob: text, --regex-size-limit: text, -r --replace: text, --sort: text, --sortr: text, -j --threads: text,
     -t --type: text, --type-add: text, --type-clear: text, -T --type-not: text}
  operands: [message, read...]
  variants:
    - {if_any: [-e, -f], operands: [read...]}
    - if_any: [--files, --type-list]
      traits: [prints_file_names]
      remove_traits: [recursive]
      options: {-g: text, --iglob: text}
      operands: [list...]
    - {if_any: [-l, --files-without-match], traits: [prints_file_names]}
    - {if_any: [-o, -r], remove_traits: [filters_lines]}
  examples:
    - {command: "rg -n --hidden -g '*.rs' 'fn main' src", effects: [read], matches: ["read:src"]}
    - {command: "rg --files -g '*.pem'", effects: [read], does_not_match: ["read:a.pem"]}
    - {command: "rg --pre 'rm -r a' x", effects: [destructive], matches: ["bash:rm *"]}

ag:
  effects: [read]
  traits: [recursive, defaults_to_cwd, prefers_stdin]
  flags:
    [-f --follow, -H --heading, --nocolor, --nogroup, --noheading, --nobreak, --nofilename, --nonumbers, --ackmate, --affinity,
     -a --all-types, --break, -c --count, --color, --color-line-number, --color-match, --color-path, --column, -D --debug,
     --filename, -F --fixed-strings, --group, --hidden, -i --ignore-case, -l --files-with-matches, -L --files-without-matches,
     --list-file-types, --mmap, --multiline, -n --norecurse, --numbers, -o --only-matching, --one-device, --parallel,
     --print-long-lines, --passthrough --passthru, -Q --literal, -r --recurse, -s --case-sensitive, -S --smart-case,
     --search-binary, --silent, --stats, --stats-only, -t --all-text, -u --unrestricted, -U --skip-vcs-ignores,
     -v --invert-match, -V --version, --vimgrep, -w --word-regexp, -z --search-zip, -0 --null --print0]
  options:
    {-A --after: text, -B --before: text, -C --context: optional text, --pager: script, -p --path-to-ignore: read, -g: message,
     --ignore: excluded_path, --ignore-dir: excluded_directory_name, --depth: text, -G --file-search-regex: text,
     -m --max-count: text, --workers: text}
  operands: [message, read...]
  variants:
    - {if_any: [-l, -L, -g], traits: [prints_file_names]}
    - {if_any: [-g], operands: [list...]}

ack:
  effects: [read]
  traits: [recursive, defaults_to_cwd, prefers_stdin]
  flags:
    [-i --ignore-case, -v --invert-match, -w --word-regexp, -Q --literal, -l --files-with-matches, -L --files-without-matches,
     -c --count, -f, -h, -H, -o, -n, -r, -R, -s, "-1", --nocolor, --nogroup, --noheading]
  options:
    {-A --after-context: text, -B --before-context: text, -C --context: optional text, -m --max-count: text, -t --type: text,
     -g: message, --match: message, --ignore-dir: excluded_directory_name, --pager: script}
  operands: [message, read...]
  variants:
    - {if_any: [--match], operands: [read...]}
    - {if_any: [-l, -L, -g, -f], traits: [prints_file_names]}
    - {if_any: [-g, -f], operands: [list...]}
