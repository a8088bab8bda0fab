# Programs that query JSON, YAML and XML, or inspect documents and binaries.

jq, gojq, jaq:
  effects: [read]
  flags:
    [-n --null-input, -R --raw-input, -s --slurp, -c --compact-output, -r --raw-output, --raw-output0, -j --join-output,
     -a --ascii-output, -S --sort-keys, -C --color-output, -M --monochrome-output, -e --exit-status, -f --from-file,
     -V --version, -h --help, --tab, --unbuffered, --stream, --stream-errors, --seq, --args, --jsonargs, --yaml-input,
     --yaml-output]
  options:
    {--arg: [text, text], --argjson: [text, text], --slurpfile: [text, read], --rawfile: [text, read], --argfile: [text, read],
     --indent: text, -L --library-path: maybe_file}
  operands: [jq_program, read...]
  variants:
    - {if_any: [-f], operands: [read...]}
    - {if_any: [--args, --jsonargs], unless: [-f], operands: [jq_program, read, text...]}
  examples:
    - {command: "jq -r '.name' package.json", effects: [read], matches: ["read:package.json"]}
    - {command: "jq --arg key /etc/hosts '.[$key]' a.json", effects: [read], does_not_match: ["read:/etc/hosts"]}

# One name for two programs: a wrapper of jq, and a Go program whose first operand is an expression or a file.
yq, xq, tomlq:
  effects: [read]
  traits: [global_options]
  flags:
    [-i --inplace --in-place, -r --raw-output --unwrapScalar, -P --prettyPrint, -e --exit-status, -n --null-input, -N --no-doc,
     -C --colors, -M --no-colors, -y --yaml-output, -Y --yaml-roundtrip, -c, -j, -S, -t, -V --version]
  options:
    {-o --output-format: text, -p --input-format: text, -I --indent: text, --arg: [text, text], --argjson: [text, text],
     --from-file: read}
  operands: [maybe_file, read...]
  variants:
    # Before another operand, `.a.b` is an expression, unless it may name an environment file or a path.
    - {if_first_operand: [.*.*], min_operands: 2, operands: [text, read...]}
    - {if_first_operand: [.env*, "*/*"], operands: [maybe_file, read...]}
    - {if_any: [-i], effects: [write], operands: [text, edit...]}
    - {if_operand: [env, "*env(*", env.*, "* env", "*$ENV*", "*envsubst*"], add_effects: [credential]}
    - {if_operand: ["*load(*", "*load_*(*", "*eval(*", "*system(*"], add_effects: [unknown]}
  subcommands:
    eval: {aliases: [e], effects: [read], operands: [maybe_file, read...]}
    eval-all: {aliases: [ea], effects: [read], operands: [maybe_file, read...]}
  examples:
    - {command: yq .image.tag values.yaml, effects: [read], matches: ["read:values.yaml"]}
    - {command: yq .tls.key values.yaml, effects: [read], does_not_match: ["read:.tls.key"]}
    - {command: "yq -i '.a = 1' values.yaml", effects: [write], matches: ["write:values.yaml"]}

gron:
  effects: [read]
  flags: [-u --ungron, -v --values, -c --colorize, -m --monochrome, -s --stream, -j --json, --no-sort]
  operands: [url_or_file]
  variants:
    - {if_operand: ["http://*", "https://*"], effects: [remote_read]}

xmllint:
  effects: [read]
  traits: [single_dash_options]
  flags:
    [--auto, --catalogs, --chkregister, --compress, --copy, --c14n, --debug, --debugent, --dropdtd, --dtdattr, --format, --help,
     --html, --htmlout, --insert, --loaddtd, --load-trace, --memory, --noblanks, --nocatalogs, --nocdata, --noent, --nonet,
     --noout, --nowarning, --nowrap, --noxincludenode, --nsclean, --postvalid, --push, --recover, --repeat, --stream, --testIO,
     --timing, --valid, --version, --walker, --xinclude, --xmlout]
  options:
    {-o --output: write, --schema: url_or_file, --relaxng: url_or_file, --dtdvalid: url_or_file, --xpath: message,
     --dtdvalidfpi: text, --encode: text, --maxmem: text, --pattern: text}
  operands: [url_or_file...]
  variants:
    - {if_operand: ["http://*", "https://*", "ftp://*"], effects: [remote_read]}
  examples:
    - {command: xmllint --noout --schema a.xsd a.xml, effects: [read], matches: ["read:a.xsd"]}

csvcut:
  effects: [read]
  flags:
    [-h --help, -t --tabs, -b --no-doublequote, -S --skipinitialspace, -H --no-header-row, -v --verbose, -l --linenumbers,
     --zero, -V --version, -n --names, -x --delete-empty-rows]
  options:
    {-d --delimiter: text, -q --quotechar: text, -u --quoting: text, -p --escapechar: text, -z --maxfieldsize: text,
     -e --encoding: text, -K --skip-lines: text, -c --columns: text, -C --not-columns: text}
  operands: [read]

csvlook, csvstat, csvjson:
  effects: [read]
  flags: [-t --tabs, -H --no-header-row]
  options: {-d --delimiter: text, -e --encoding: text}
  operands: [read]

strings:
  effects: [read]
  traits: [any_options]
  options: {-n --bytes: text, -t --radix: text, -e --encoding: text, -T --target: text}
  operands: [read...]

nm:
  effects: [read]
  flags:
    [-A, -o, -a, -B, -D, -g, -j, -l, -m, -n, -v, -p, -P, -r, -S, -s, -u, -U, -W, -C, --dynamic, --extern-only, --defined-only,
     --undefined-only, --size-sort, --print-size, --numeric-sort]
  options: {--demangle: optional text, -f --format: text, -t --radix: text}
  operands: [read...]

objdump:
  effects: [read]
  traits: [any_options]
  options: {-j --section: text, -M --disassembler-options: text, -b --target: text, -m --architecture: text}
  operands: [read...]

readelf:
  effects: [read]
  traits: [any_options]
  options: {-x --hex-dump: text, -p --string-dump: text, -R --relocated-dump: text}
  operands: [read...]

otool, size: {effects: [read], traits: [any_options], operands: [read...]}

# ldd may run the interpreter that the file names.
ldd: {effects: [script], flags: [-v, -u, -d, -r], operands: [read...]}

strip:
  effects: [write]
  flags: [-s --strip-all, -g -S -d --strip-debug, -x --discard-all, -X, --strip-unneeded, --only-keep-debug]
  options: {-o: write, -R --remove-section: text, -K --keep-symbol: text, -N --strip-symbol: text}
  operands: [edit...]

cloc:
  effects: [read]
  traits: [recursive]
  flags: [--by-file, --json, --csv, --yaml, --md, --quiet, --git]
  options:
    {--exclude-dir: text, --exclude-ext: text, --include-lang: text, --exclude-lang: text, --include-ext: text,
     --out --report-file: write}
  operands: [read...]

tokei:
  effects: [read]
  flags: [-f --files, -C --compact, --hidden]
  options: {-e --exclude: text, -t --types: text, -s --sort: text, -o --output: text}
  operands: [read...]

exiftool:
  effects: [read]
  traits: [single_dash_options]
  flags: [-j -json, -a, -s, -n, -G, -r, -G1, -csv, -overwrite_original]
  operands: [read...]
  variants:
    - {if_any: [-overwrite_original], effects: [write], operands: [edit...]}

pdfinfo:
  effects: [read]
  traits: [single_dash_options]
  flags: [-box, -meta, -isodates]
  options: {-f: text, -l: text, -opw: secret, -upw: secret}
  operands: [read...]

pdftotext:
  effects: [write]
  traits: [single_dash_options]
  flags: [-layout, -raw, -nopgbrk, -bbox, -q]
  options: {-f: text, -l: text, -enc: text, -opw: secret, -upw: secret}
  operands: [read, write]

identify:
  effects: [read]
  traits: [single_dash_options]
  flags: [-verbose, -ping, -quiet]
  options: {-format: text}
  operands: [read...]

mediainfo: {effects: [read], flags: [-f --Full], options: {--Output --Inform: optional text}, operands: [read...]}

ffprobe:
  effects: [read]
  traits: [single_dash_options]
  flags: [-show_format, -show_streams, -show_frames, -show_packets, -hide_banner, -count_frames]
  options:
    {-v -loglevel: text, -of -print_format -output_format: text, -select_streams: text, -show_entries: text, -i: url_or_file}
  operands: [url_or_file...]

ffmpeg:
  effects: [write]
  traits: [single_dash_options]
  flags: [-y, -n, -hide_banner, -an, -vn, -sn, -nostdin]
  options:
    {-i: url_or_file, -v -loglevel: text, -ss: text, -t: text, -to: text, -r: text, -s: text, -c: text, "-c:v": text,
     "-c:a": text, "-b:v": text, "-b:a": text, -vcodec: text, -acodec: text, -crf: text, -preset: text, -pix_fmt: text,
     -map: text, -ar: text, -ac: text, "-frames:v": text}
  operands: [write...]
  variants:
    - {if_operand: ["*:*"], add_effects: [unknown]}
  examples:
    - {command: "ffmpeg -y -i in.mov -c:v libx264 out.mp4", effects: [write], matches: ["read:in.mov", "write:out.mp4"]}
