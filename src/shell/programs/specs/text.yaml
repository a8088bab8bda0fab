# Programs that print, filter or compare the contents of files.

cat:
  aliases: [gcat]
  effects: [read]
  traits: [any_options]
  operands: [read...]
  examples:
    - {command: cat -n a b, effects: [read], matches: ["read:b"]}

zcat, gzcat, bzcat, xzcat, lzcat, rev, tsort, lolcat, rpm2cpio: {effects: [read], traits: [any_options], operands: [read...]}
zstdcat, lz4cat: {effects: [read], flags: [-d, -c, -f, -q], operands: [read...]}

more, zmore, most:
  effects: [read]
  flags: [-d, -l, -f, -p, -c, -s, -u, -e, -NUMBER]
  options: {-n --lines: text, +: console_commands}
  operands: [read...]

less, zless:
  effects: [read]
  flags:
    [-a, -B, -c, -C, -d, -e, -E, -f, -F, -g, -G, -i, -I, -J, -K, -L, -m, -M, -n, -N, -q, -Q, -r, -R, -s, -S, -u, -U, -w, -W, -X,
     --RAW-CONTROL-CHARS, --LINE-NUMBERS, --chop-long-lines, --no-init, --quit-if-one-screen]
  options:
    {-p --pattern: message, -P: text, -x: text, -y: text, -z: text, -b: text, -h: text, -j: text, -t: text,
     -o --log-file: write, -O --LOG-FILE: write, +: console_commands}
  operands: [read...]

bat:
  aliases: [batcat]
  effects: [read]
  flags: [-p --plain, -n --number, -A --show-all, -P --no-paging, -d --diff, -S --chop-long-lines]
  options:
    {-l --language: text, -r --line-range: text, -H --highlight-line: text, -m --map-syntax: text, --style: text, --theme: text,
     --paging: text, --color: text, --decorations: text, --wrap: text, --tabs: text, --terminal-width: text, --file-name: text,
     --pager: script}
  operands: [read...]

glow: {effects: [read], flags: [-p --pager], options: {-s --style: text, -w --width: text}, operands: [url_or_file...]}
tac: {effects: [read], traits: [any_options, filters_lines], options: {-s --separator: text}, operands: [read...]}

head:
  aliases: [ghead]
  effects: [read]
  traits: [any_options, abbreviations, filters_lines]
  flags: [-NUMBER, -q --quiet --silent, -v --verbose, -z --zero-terminated, --version, --help]
  options: {-c --bytes: text, -n --lines: text}
  operands: [read...]
  variants:
    - {if_any: [-c], remove_traits: [filters_lines]}
  examples:
    - {command: head -20 a, effects: [read], matches: ["read:a"]}

tail:
  aliases: [gtail]
  effects: [read]
  traits: [any_options, abbreviations, filters_lines]
  flags: [-NUMBER, -F, -q --quiet --silent, --retry, -v --verbose, -z --zero-terminated, --version, --help]
  options:
    {--follow: optional text, -b: text, -c --bytes: text, -n --lines: text, --max-unchanged-stats: text, --pid: text,
     -s --sleep-interval: text}
  equivalents: {-f: [--follow]}
  operands: [read...]
  variants:
    - {if_any: [-c], remove_traits: [filters_lines]}
  examples:
    - {command: tail -fn 50 app.log, effects: [read], matches: ["read:app.log"], does_not_match: ["read:50"]}

wc:
  effects: [read]
  traits: [abbreviations]
  flags: [-c --bytes, -m --chars, -l --lines, -L --max-line-length, -w --words, --version, --help]
  options: {--files0-from: read, --total: text}
  operands: [read...]
  variants:
    - {unless: [--files0-from, --help, --version], unless_operand: ["*"], traits: [prints_identifiers]}
    - {if_any: [-l], unless: [-c, -m, -w, -L, --total, --files0-from, --help, --version], unless_operand: ["*"], traits: [prints_number]}
    - {if_any: [-c], unless: [-l, -m, -w, -L, --total, --files0-from, --help, --version], unless_operand: ["*"], traits: [prints_number]}
  examples:
    - {command: wc -l a, effects: [read], matches: ["read:a"]}

nl:
  effects: [read]
  traits: [abbreviations]
  flags: [-p --no-renumber, --version, --help]
  options:
    {-b --body-numbering: text, -d --section-delimiter: text, -f --footer-numbering: text, -h --header-numbering: text,
     -i --line-increment: text, -l --join-blank-lines: text, -n --number-format: text, -s --number-separator: text,
     -v --starting-line-number: text, -w --number-width: text}
  operands: [read...]
  examples:
    - {command: nl -ba src/main.rs, effects: [read], matches: ["read:src/main.rs"]}

cut:
  effects: [read]
  traits: [abbreviations]
  flags: [-w, -n, --complement, -s --only-delimited, -z --zero-terminated, --version, --help]
  options: {-b --bytes: text, -c --characters: text, -d --delimiter: text, -f --fields: text, --output-delimiter: text}
  operands: [read...]
  examples:
    - {command: "cut -d : -f 2 a", effects: [read], matches: ["read:a"], does_not_match: ["read:2"]}

paste:
  effects: [read]
  traits: [abbreviations]
  flags: [-s --serial, -z --zero-terminated, --version, --help]
  options: {-d --delimiters: text}
  operands: [read...]

join:
  effects: [read]
  traits: [abbreviations]
  flags: [-i --ignore-case, --check-order, --nocheck-order, --header, -z --zero-terminated, --version, --help]
  options: {-a: text, -v: text, -e: text, -j: text, -o: text, -t: text, "-1": text, "-2": text}
  operands: [read...]

comm:
  effects: [read]
  traits: [abbreviations]
  flags: [-i, "-1", "-2", "-3", --check-order, --nocheck-order, --total, -z --zero-terminated, --version, --help]
  options: {--output-delimiter: text}
  operands: [read...]

column:
  effects: [read]
  traits: [any_options]
  flags:
    [-J --json, -d --table-noheadings, -t --table, -e --table-header-repeat, -L --keep-empty-lines, -x --fillrows, -h --help,
     -V --version]
  options:
    {-c --output-width: text, -o --output-separator: text, -s --separator: text, -N --table-columns: text,
     -l --table-columns-limit: text, -R --table-right: text, -T --table-truncate: text, -E --table-noextreme: text,
     -W --table-wrap: text, -H --table-hide: text, -O --table-order: text, -n --table-name: text, -r --tree: text,
     -i --tree-id: text, -p --tree-parent: text}
  operands: [read...]

fold: {effects: [read], traits: [any_options], options: {-w --width: text}, operands: [read...]}

fmt:
  effects: [read]
  traits: [any_options]
  options: {-w --width: text, -p --prefix: text, -g --goal: text}
  operands: [read...]

expand, unexpand: {effects: [read], traits: [any_options], options: {-t --tabs: text}, operands: [read...]}

pr:
  effects: [read]
  traits: [any_options]
  options:
    {-h --header: text, -l --length: text, -w --width: text, -o --indent: text, -W --page-width: text,
     -N --first-line-number: text, -D --date-format: text}
  operands: [read...]

look: {effects: [read], traits: [any_options], options: {-t --terminate: text}, operands: [message, read...]}
tr: {aliases: [gtr], effects: [read], traits: [any_options], operands: [text...]}
col, colrm, numfmt, ts: {effects: [read], traits: [any_options], operands: [text...]}

envsubst:
  effects: [credential]
  flags: [-v --variables]
  operands: [text...]
  variants:
    - {if_any: [-v], effects: [read]}

sort:
  aliases: [gsort]
  effects: [read]
  traits: [abbreviations, filters_lines]
  flags:
    [-c, -C, -b --ignore-leading-blanks, -d --dictionary-order, -f --ignore-case, -g --general-numeric-sort,
     -i --ignore-nonprinting, -M --month-sort, -h --human-numeric-sort, -n --numeric-sort, -R --random-sort, -r --reverse,
     -V --version-sort, --debug, -m --merge, -s --stable, -u --unique, -z --zero-terminated, --version, --help]
  options:
    {--check: optional text, -o --output: write, -T --temporary-directory: output_directory, --files0-from: read,
     --random-source: read, --compress-program: script, --sort: text, --batch-size: text, -k --key: text,
     -S --buffer-size: text, -t --field-separator: text, --parallel: text}
  operands: [read...]
  examples:
    - {command: "sort -k2,2nr -t, a", effects: [read], matches: ["read:a"]}
    - {command: sort --out /etc/hosts a, effects: [write], matches: ["write:/etc/hosts"]}

uniq:
  effects: [read]
  traits: [abbreviations, filters_lines]
  flags: [-c --count, -d --repeated, -D, -i --ignore-case, -u --unique, -z --zero-terminated, --version, --help]
  options:
    {--all-repeated: optional text, -f --skip-fields: text, --group: optional text, -s --skip-chars: text,
     -w --check-chars: text}
  operands: [read, write]
  variants:
    - {min_operands: 2, effects: [write]}
  examples:
    - {command: uniq -c a, effects: [read]}
    - {command: uniq a b, effects: [write], matches: ["write:b"]}

shuf:
  effects: [read]
  traits: [abbreviations, filters_lines]
  flags: [-e --echo, -r --repeat, -z --zero-terminated, --version, --help]
  options: {-o --output: write, --random-source: read, -i --input-range: text, -n --head-count: text}
  operands: [read...]
  variants:
    - {if_any: [-e], traits: [prints_operands], remove_traits: [filters_lines], operands: [text...]}

iconv:
  effects: [read]
  traits: [abbreviations]
  flags: [-l --list, -c, -s --silent, --verbose, "-? --help", --usage, -V --version]
  options: {-o --output: write, -f --from-code: text, -t --to-code: text}
  operands: [read...]

pv:
  effects: [read]
  flags:
    [-p --progress, -t --timer, -e --eta, -I --fineta, -r --rate, -a --average-rate, -b --bytes, -T --buffer-percent,
     -n --numeric, -q --quiet, -W --wait, -l --line-mode, -0 --null, -f --force, -c --cursor, -C --no-splice, -E --skip-errors,
     -S --stop-at-size, -h --help, -V --version]
  options:
    {-P --pidfile: write, -A --last-written: text, -F --format: text, -D --delay-start: text, -s --size: text,
     -i --interval: text, -w --width: text, -H --height: text, -N --name: text, -L --rate-limit: text, -B --buffer-size: text,
     -d --watchfd: text}
  operands: [read...]

od:
  effects: [read]
  traits: [any_options]
  options:
    {-A --address-radix: text, -j --skip-bytes: text, -N --read-bytes: text, -t --format: text, -S: text,
     -w --width: optional text, --endian: text}
  operands: [read...]

hexdump:
  aliases: [hd]
  effects: [read]
  traits: [abbreviations]
  flags:
    [-b --one-byte-octal, -c --one-byte-char, -C --canonical, -d --two-bytes-decimal, -o --two-bytes-octal, -v --no-squeezing,
     -x --two-bytes-hex, -h --help, -V --version]
  options: {-f --format-file: read, -e --format: text, --color: optional text, -n --length: text, -s --skip: text}
  equivalents: {-L: [--color]}
  operands: [read...]

xxd:
  effects: [read]
  traits: [single_dash_options]
  flags: [-a -autoskip, -b -bits, -C -capitalize, -E -EBCDIC, -e, -d, -u, -i -include, -p -ps -plain -postscript, -r -revert]
  options: {-c -cols: text, -g -groupsize: text, -l -len: text, -s -seek: text, -o: text, -n -name: text, -R: text}
  operands: [read, write]
  variants:
    - {min_operands: 2, effects: [write]}
  examples:
    - {command: xxd -l 64 a, effects: [read], matches: ["read:a"]}

base64:
  effects: [read]
  traits: [abbreviations]
  flags: [-d -D --decode, --ignore-garbage]
  options: {-i --input: read, -w --wrap: text, -b --break: text, -o --output: write}
  operands: [read...]
  examples:
    - {command: base64 -d a, effects: [read], matches: ["read:a"]}

base32, basenc: {effects: [read], traits: [any_options], options: {-w --wrap: text}, operands: [read...]}

sum, cksum, b2sum:
  effects: [read]
  traits: [any_options]
  options: {-a --algorithm: text, -l --length: text}
  operands: [read...]

md5sum, sha1sum, sha224sum, sha256sum, sha384sum, sha512sum, sha256, b3sum, xxhsum:
  effects: [read]
  traits: [any_options]
  operands: [read...]

md5: {effects: [read], traits: [any_options], options: {-s: text}, operands: [read...]}
shasum: {effects: [read], traits: [any_options], options: {-a --algorithm: text}, operands: [read...]}

cmp, zcmp:
  effects: [read]
  traits: [any_options]
  options: {-i --ignore-initial: text, -n --bytes: text}
  operands: [read, read, text...]

diff:
  aliases: [colordiff]
  effects: [read]
  traits: [abbreviations]
  flags:
    [-c, -u, -NUMBER, --normal, -q --brief, -s --report-identical-files, -e --ed, -n --rcs, -y --side-by-side, --left-column,
     --suppress-common-lines, -p --show-c-function, -t --expand-tabs, -T --initial-tab, --suppress-blank-empty, -l --paginate,
     -r --recursive, --no-dereference, -N --new-file, --unidirectional-new-file, --ignore-file-name-case,
     --no-ignore-file-name-case, -i --ignore-case, -E --ignore-tab-expansion, -Z --ignore-trailing-space,
     -b --ignore-space-change, -w --ignore-all-space, -B --ignore-blank-lines, -a --text, --strip-trailing-cr, -d --minimal,
     --speed-large-files, -v --version, --help]
  options:
    {-C: text, -U: text, --context: optional text, --unified: optional text, -L --label: text, -x --exclude: excluded_path,
     -X --exclude-from: read, -S --starting-file: text, --from-file: read, --to-file: read, --old-line-format: text,
     --new-line-format: text, --unchanged-line-format: text, --old-group-format: text, --new-group-format: text,
     --changed-group-format: text, --unchanged-group-format: text, -W --width: text, -F --show-function-line: text,
     --tabsize: text, -I --ignore-matching-lines: text, -D --ifdef: text, --line-format: text, --horizon-lines: text,
     --color: optional text, --palette: text}
  operands: [read...]
  variants:
    - {if_any: [-r], traits: [recursive]}
  examples:
    - {command: diff -ur a b, effects: [read], matches: ["read:b/c"]}

zdiff: {extends: diff}

sdiff:
  effects: [read]
  traits: [abbreviations]
  flags:
    [-i --ignore-case, -E --ignore-tab-expansion, -Z --ignore-trailing-space, -b --ignore-space-change, -W --ignore-all-space,
     -B --ignore-blank-lines, --strip-trailing-cr, -a --text, -l --left-column, -s --suppress-common-lines, -t --expand-tabs,
     -d --minimal, -H --speed-large-files, -v --version, --help]
  options: {-o --output: write, --diff-program: script, -I --ignore-matching-lines: text, -w --width: text, --tabsize: text}
  operands: [read...]

diff3:
  effects: [read]
  traits: [abbreviations]
  flags:
    [-A --show-all, -e --ed, -E --show-overlap, -3 --easy-only, -x --overlap-only, -X, -i, -m --merge, -a --text,
     --strip-trailing-cr, -T --initial-tab, -v --version, --help]
  options: {--diff-program: script, -L --label: text}
  operands: [read...]

tee:
  effects: [write]
  traits: [abbreviations, filters_lines]
  flags: [-a --append, -i --ignore-interrupts, -p, --version, --help]
  options: {--output-error: optional text}
  operands: [write...]
  variants:
    - {unless_operand: ["*"], effects: [read]}
    - if_operand:
        [/dev/sd*, /dev/hd*, /dev/vd*, /dev/xvd*, /dev/nvme*, /dev/mmcblk*, /dev/md*, /dev/dm-*, /dev/loop*, /dev/mapper/*,
         /dev/disk*, /dev/rdisk*]
      effects: [destructive]
  examples:
    - {command: tee -a out.log, effects: [write], matches: ["write:out.log"]}

sponge: {effects: [write], traits: [filters_lines], flags: [-a], operands: [write...]}

split:
  aliases: [gsplit]
  effects: [write]
  traits: [abbreviations]
  flags: [-d, -x, -e --elide-empty-files, -u --unbuffered, --verbose, --version, --help]
  options:
    {--filter: script, -p: text, -a --suffix-length: text, --additional-suffix: text, -b --bytes: text, -C --line-bytes: text,
     --numeric-suffixes: optional text, --hex-suffixes: optional text, -l --lines: text, -n --number: text,
     -t --separator: text}
  operands: [read, write]

csplit:
  effects: [write]
  traits: [abbreviations]
  flags: [-k --keep-files, --suppress-matched, -s --quiet --silent, -z --elide-empty-files, --version, --help]
  options: {-f --prefix: write, -b --suffix-format: text, -n --digits: text}
  operands: [read, text...]

dos2unix, unix2dos:
  effects: [write]
  flags: [-k --keepdate, -q --quiet, -f --force, -n --newfile, -o --oldfile, -v --verbose]
  operands: [edit...]

sed:
  aliases: [gsed]
  effects: [read]
  traits: [abbreviations]
  flags:
    [-a, -n --quiet --silent, --debug, --follow-symlinks, --posix, -E -r --regexp-extended, -s --separate, --sandbox,
     -u --unbuffered, -z --null-data, --help, --version]
  options:
    {-e --expression: sed_program, -f --file: read, -i --in-place: optional text, -I: optional text, -l --line-length: text}
  operands: [sed_program, read...]
  variants:
    - {if_any: [-e, -f], operands: [read...]}
    - {if_any: [-i, -I], effects: [write], operands: [sed_program, edit...]}
    - {if_any: [-i, -I], if_all: [-e], operands: [edit...]}
    - {if_any: [-i, -I], if_all: [-f], operands: [edit...]}
    # A program in a file is not analysed, and may run commands.
    - {if_any: [-f], unless: [--sandbox], add_effects: [script]}
  examples:
    - {command: "sed -n '1,20p' a", effects: [read], matches: ["read:a"], does_not_match: ["write:a"]}
    - {command: sed -i.bak -e s/a/b/ a, effects: [write], matches: ["write:a"]}
    - {command: sed -f edit.sed a, effects: [script]}

awk:
  aliases: [gawk, mawk, nawk]
  effects: [read]
  flags:
    [-b --characters-as-bytes, -c --traditional, -C --copyright, -g --gen-pot, -h --help, -I --trace, -M --bignum,
     -n --non-decimal-data, -N --use-lc-numeric, -O --optimize, -P --posix, -r --re-interval, -s --no-optimize, -S --sandbox,
     -t --lint-old, -V --version]
  options:
    {-F --field-separator: text, -v --assign: text, -e --source: awk_program, -f --file: read, -E --exec: read,
     -i --include: text, --lint: optional text}
  equivalents: {-L: [--lint]}
  operands: [awk_program, read...]
  variants:
    - {if_any: [-e, -f, -E], operands: [read...]}
    - {if_any: [-i], effects: [write], operands: [awk_program, edit...]}
    - {if_any: [-e, -f, -E], if_all: [-i], operands: [edit...]}
    # A program in a file is not analysed, and may run commands.
    - {if_any: [-f, -E], unless: [-S], add_effects: [script]}
    - {if_any: [-i], unless: [-i=inplace], add_effects: [script]}
  examples:
    - {command: "awk -F: '{print $1}' a", effects: [read], matches: ["read:a"]}
    - {command: "gawk -i inplace '{print $1}' a", effects: [write], matches: ["write:a"]}

sd:
  effects: [write]
  flags: [-p --preview, -F -s --fixed-strings --string-mode]
  options: {-f --flags: text, -n --max-replacements: text}
  operands: [message, message, edit...]
  variants:
    - {if_any: [-p], effects: [read], operands: [message, message, read...]}

bc: {effects: [read], traits: [any_options], operands: [maybe_file...]}

# The command `!` of dc runs a shell.
dc: {effects: [script], options: {-e --expression: text, -f --file: read}, operands: [maybe_file...]}
