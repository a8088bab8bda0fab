# Programs that create, copy, move and delete files, or change their attributes.

touch:
  aliases: [gtouch]
  effects: [write]
  traits: [abbreviations]
  flags: [-a, -c --no-create, -f, -h --no-dereference, -m, --version, --help]
  options: {-r --reference: list, -A: text, -d --date: text, -t: text, --time: text}
  operands: [write...]

mkdir:
  effects: [write]
  traits: [abbreviations]
  flags: [-p --parents, -v --verbose, -Z, --version, --help]
  options: {-m --mode: text, --context: optional text}
  operands: [write...]
  examples:
    - {command: mkdir -p out/a, effects: [write], matches: ["write:out/a"]}

mkfifo: {effects: [write], options: {-m --mode: text}, operands: [write...]}
mknod: {effects: [system], options: {-m --mode: text}, operands: [write, text...]}

mktemp:
  aliases: [gmktemp]
  effects: [write]
  traits: [abbreviations]
  flags: [-d --directory, -u --dry-run, -q --quiet, -t]
  options: {--suffix: text, -p: output_directory, --tmpdir: optional output_directory}
  operands: [maybe_file...]
  examples:
    - {command: mktemp -d, effects: [write]}

truncate:
  effects: [destructive]
  traits: [abbreviations]
  flags: [-c --no-create, -o --io-blocks, --version, --help]
  options: {-r --reference: list, -s --size: text}
  operands: [write...]
  examples:
    - {command: truncate -s 0 app.log, effects: [destructive], matches: ["write:app.log"]}

fallocate:
  effects: [write]
  traits: [abbreviations]
  flags:
    [-c --collapse-range, -d --dig-holes, -i --insert-range, -n --keep-size, -p --punch-hole, -v --verbose, -x --posix,
     -z --zero-range, -h --help, -V --version]
  options: {-l --length: text, -o --offset: text}
  operands: [write...]
  variants:
    - {if_any: [-c, -p, -z], effects: [destructive]}

chmod:
  aliases: [gchmod]
  effects: [write]
  traits: [abbreviations]
  flags:
    [-r, -w, -x, -X, -s, -t, -u, -g, -o, -a, -h, -H, -L, -P, -c --changes, -f --silent --quiet, -v --verbose,
     --no-preserve-root, --preserve-root, -R --recursive, --version, --help]
  options: {--reference: list}
  operands: [text, write...]
  variants:
    - {if_any: [-r, -w, -x, -X, -s, -t, -u, -g, -o, -a, --reference], operands: [write...]}
    - {if_any: [-R], traits: [recursive]}
    # The set-user-ID and set-group-ID bits, and write access for all users, grant privileges.
    - unless: [-r, -w, -x, --reference]
      if_first_operand:
        ["*+s*", "*+rs*", "*+ws*", "*+xs*", "*+rxs*", "*+rwxs*", "*+wxs*", "*=*s*", 27*, 47*, 67*, 027*, 047*, 067*, 45*, 045*,
         "777", "666", "0777", "0666", "*a+w", "*a+rw", "*a+rwx", "*o+w", "*o+rw", "*o+rwx"]
      add_effects: [system]
  examples:
    - {command: chmod +x run.sh, effects: [write], matches: ["write:run.sh"]}
    - {command: chmod -x run.sh, effects: [write], matches: ["write:run.sh"]}
    - {command: chmod 644 a, effects: [write]}
    - {command: chmod -R 777 data, effects: [write, system], matches: ["write:data/a"]}
    - {command: chmod u+s tool, effects: [write, system]}

chown, chgrp:
  effects: [write, system]
  traits: [abbreviations]
  flags:
    [-c --changes, -f --silent --quiet, -v --verbose, --dereference, -h --no-dereference, --no-preserve-root, --preserve-root,
     -R --recursive, -H, -L, -P, --version, --help]
  options: {--reference: list, --from: text}
  operands: [text, write...]
  variants:
    - {if_any: [--reference], operands: [write...]}
    - {if_any: [-R], traits: [recursive]}
  examples:
    - {command: chown -R app /srv, effects: [write, system], matches: ["write:/srv/data/*"]}

chattr, chflags:
  effects: [system]
  traits: [any_options]
  flags: [-R]
  options: {-v: text, -p: text}
  operands: [maybe_file...]
  variants:
    - {if_any: [-R], traits: [recursive]}

setfacl:
  effects: [write, system]
  flags:
    [-b --remove-all, -k --remove-default, -n --no-mask, --mask, -d --default, --test, -R --recursive, -L --logical,
     -P --physical, -v --version, -h --help]
  options:
    {-m --modify: text, -x --remove: text, --set: text, -M --modify-file: read, -X --remove-file: read, --restore: opaque}
  operands: [write...]
  variants:
    - {if_any: [-R], traits: [recursive]}

setfattr:
  effects: [write]
  flags: [-h --no-dereference]
  options: {-n --name: text, -v --value: text, -x --remove: text}
  operands: [write...]

getfattr:
  effects: [read]
  traits: [any_options]
  options: {-n --name: text, -m --match: text, -e --encoding: text}
  operands: [list...]

xattr:
  effects: [read]
  flags: [-l, -r, -s, -v, -x, -p, -w, -d, -c]
  operands: [maybe_file...]
  variants:
    - {if_any: [-w, -d, -c], effects: [write, system]}

dd:
  aliases: [gdd]
  effects: [read]
  traits: [key_value_options]
  options:
    {if: read, of: write, bs: text, cbs: text, conv: text, count: text, ibs: text, iflag: text, obs: text, oflag: text,
     seek: text, oseek: text, skip: text, iseek: text, status: text}
  operands: [text...]
  variants:
    - {if_any: [of=/dev/*], unless: [of=/dev/null, of=/dev/stdout, of=/dev/stderr], effects: [destructive]}
    - if_any:
        [of=/dev/sd*, of=/dev/hd*, of=/dev/vd*, of=/dev/xvd*, of=/dev/nvme*, of=/dev/mmcblk*, of=/dev/md*, of=/dev/dm-*,
         of=/dev/loop*, of=/dev/mapper/*, of=/dev/disk*, of=/dev/rdisk*]
      effects: [destructive]
  examples:
    - {command: dd if=a of=b bs=1M, effects: [write], matches: ["read:a", "write:b"]}
    - {command: dd if=/dev/zero of=/dev/sda, effects: [destructive]}

cp:
  aliases: [gcp]
  effects: [write]
  traits: [abbreviations]
  flags:
    [-c, -X, --debug, --keep-directory-symlink, -a --archive, --attributes-only, -b, --copy-contents, -d, -f --force,
     -i --interactive, -H, -l --link, -L --dereference, -n --no-clobber, -P --no-dereference, -p, --parents, -R -r --recursive,
     --remove-destination, --strip-trailing-slashes, -s --symbolic-link, -T --no-target-directory, -v --verbose,
     -x --one-file-system, -Z, --version, --help]
  options:
    {-t --target-directory: destination, --update: optional text, --backup: optional text, --preserve: optional text,
     --no-preserve: text, --reflink: optional text, --sparse: text, -S --suffix: text, --context: optional text}
  equivalents: {-u: [--update]}
  operands: [read..., destination]
  variants:
    - {if_any: [-t], operands: [read...]}
    - {if_any: [-R, -a], traits: [recursive]}
    - {if_any: [-T, --parents], traits: [merges_directories]}
    - {if_first_operand: [/dev/null, /dev/zero], effects: [destructive]}
    - if_operand:
        [/dev/sd*, /dev/hd*, /dev/vd*, /dev/xvd*, /dev/nvme*, /dev/mmcblk*, /dev/md*, /dev/dm-*, /dev/loop*, /dev/mapper/*,
         /dev/disk*, /dev/rdisk*]
      effects: [destructive]
  examples:
    - {command: cp -r conf /tmp/c, effects: [write], matches: ["read:conf", "write:/tmp/c"]}
    - {command: cp -t /etc hosts, effects: [write], matches: ["write:/etc/hosts"]}
    - {command: cp /dev/null app.log, effects: [destructive]}

mv:
  aliases: [gmv]
  effects: [write]
  traits: [abbreviations]
  flags:
    [-h, -b, -f --force, -i --interactive, -n --no-clobber, --strip-trailing-slashes, -T --no-target-directory, -u --update,
     -v --verbose, -Z --context, --version, --help]
  options: {-t --target-directory: destination, --backup: optional text, -S --suffix: text}
  operands: [move..., destination]
  variants:
    - {if_any: [-t], operands: [move...]}
    - {if_any: [-T], traits: [merges_directories]}
    - {if_operand: [/dev/null], effects: [destructive]}
  examples:
    - {command: mv db /tmp/old, effects: [write], matches: ["delete:db/migrations/*"]}

ln:
  aliases: [gln]
  effects: [write]
  traits: [abbreviations]
  flags:
    [-h, -b, -d -F --directory, -f --force, -i --interactive, -L --logical, -n --no-dereference, -P --physical, -r --relative,
     -s --symbolic, -T --no-target-directory, -v --verbose, --version, --help]
  options: {-t --target-directory: destination, --backup: optional text, -S --suffix: text}
  operands: [read..., destination]
  variants:
    - {if_any: [-s], operands: [link_target..., destination]}
    - {if_any: [-r], operands: [read..., destination]}
    - {if_any: [-t], operands: [read...]}
  examples:
    - {command: ln -sf a /etc/hosts, effects: [write], matches: ["write:/etc/hosts"]}

link: {effects: [write], operands: [read, write]}

install:
  aliases: [ginstall]
  effects: [write]
  traits: [abbreviations]
  flags:
    [-b, -c, -C --compare, -d --directory, -D, -p --preserve-timestamps, -s --strip, -T --no-target-directory, -v --verbose,
     --preserve-context, -Z, --version, --help]
  options:
    {-t --target-directory: destination, --strip-program: script, --backup: optional text, -g --group: text, -m --mode: text,
     -o --owner: text, -S --suffix: text, --context: optional text}
  operands: [read..., destination]
  variants:
    - {if_any: [-t], operands: [read...]}
    - {if_any: [-d], operands: [write...]}
    - {if_any: [-o, -g, -m=4*5, -m=*+s*], add_effects: [system]}

ditto:
  effects: [write]
  traits: [recursive, merges_directories]
  flags: [-v, -V, -X, -c, -k, -x, -z, --rsrc, --norsrc, --keepParent, --sequesterRsrc]
  operands: [read..., destination]

rm:
  aliases: [grm]
  effects: [write]
  traits: [abbreviations]
  flags:
    [-P, -x, -f --force, -i, -I, --one-file-system, --no-preserve-root, -r -R --recursive, -d --dir, -v --verbose, --version,
     --help]
  options: {--interactive: optional text, --preserve-root: optional text}
  operands: [delete...]
  variants:
    - {if_any: [-r], effects: [destructive], traits: [recursive]}
    - {if_any: [-P], effects: [destructive]}
  examples:
    - {command: rm -f a.o, effects: [write], matches: ["delete:a.o"]}
    - {command: rm out -f --recursive, effects: [destructive], matches: ["bash:rm -rf *", "delete:out/a"]}

rmdir:
  effects: [write]
  traits: [abbreviations]
  flags: [--ignore-fail-on-non-empty, -p --parents, -v --verbose, --version, --help]
  operands: [delete...]

unlink: {effects: [write], operands: [delete...]}

trash:
  aliases: [trash-put]
  effects: [write]
  traits: [recursive]
  flags: [-f --force, -r -R --recursive, -d --directory, -v --verbose, -F]
  operands: [delete...]

trash-empty, trash-rm: {effects: [destructive], traits: [any_options], operands: [text...]}
rimraf: {effects: [destructive], traits: [recursive, local_package, any_options], operands: [delete...]}
srm, wipe: {effects: [destructive], traits: [recursive, any_options], operands: [delete...]}

shred:
  aliases: [gshred]
  effects: [destructive]
  traits: [abbreviations]
  flags: [-f --force, -u, -v --verbose, -x --exact, -z --zero, --version, --help]
  options: {--random-source: read, -n --iterations: text, -s --size: text, --remove: optional text}
  operands: [delete...]
  examples:
    - {command: shred -u key, effects: [destructive], matches: ["delete:key"]}

# The Perl program of this name evaluates its first operand.
rename:
  effects: [write, script]
  flags: [-v --verbose, -n --nono --no-act, -f --force, -d --filename, -0 --null]
  operands: [code, edit...]

patch:
  aliases: [gpatch]
  effects: [write]
  traits: [abbreviations, writes_cwd, stdin_patch]
  flags:
    [-b --backup, -c --context, -e --ed, -E --remove-empty-files, -f --force, -l --ignore-whitespace, -n --normal, -N --forward,
     -R --reverse, -s --silent --quiet, -t --batch, -u --unified, --backup-if-mismatch, --no-backup-if-mismatch, --binary,
     --dry-run, --help, --posix, --follow-symlinks, -T, -v, --verbose, -Z, --version]
  options:
    {-p --strip: text, -F --fuzz: text, -B --prefix: text, -z --suffix: text, -D --ifdef: text, -V --version-control: text,
     -Y --basename-prefix: text, -g --get: text, -i --input: read, -o --output: write, -r --reject-file: write,
     -d --directory: working_directory, --merge: optional text, --quoting-style: text, --read-only: text, --reject-format: text,
     -x: text}
  operands: [edit, read]
  variants:
    - {if_any: [--dry-run], effects: [read], remove_traits: [writes_cwd, stdin_patch], operands: [read, read]}
    - {if_any: [-e], add_effects: [script]}
  examples:
    - {command: patch -p1 --dry-run -i fix.diff, effects: [read], matches: ["read:fix.diff"]}

apply_patch: {aliases: [applypatch], effects: [write], traits: [stdin_patch], operands: [patch]}
sync: {effects: [read], traits: [any_options], operands: [list...]}
