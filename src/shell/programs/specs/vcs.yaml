# Mercurial, Subversion and Jujutsu.

hg:
  effects: [read]
  traits: [global_options]
  flags: [-q --quiet, -v --verbose, -y --noninteractive, --version, -h --help, --hidden]
  options:
    {-R --repository: maybe_file, --cwd: working_directory, --config: text, --color: text, --pager: text, --encoding: text}
  variants:
    # A setting can define a hook, an alias or an extension.
    - {if_any: [--config], add_effects: [script]}
  subcommands:
    status:
      aliases: [st]
      effects: [read]
      flags:
        [-A --all, -m --modified, -a --added, -r --removed, -d --deleted, -c --clean, -u --unknown, -i --ignored,
         -n --no-status, -C --copies, -0 --print0, -S --subrepos]
      options: {--rev: text, --change: text, -I --include: text, -X --exclude: text, -T --template: text}
      operands: [list...]
    files:
      effects: [read]
      flags: [-0 --print0, -S --subrepos]
      options: {-r --rev: text, -I --include: text, -X --exclude: text, -T --template: text}
      operands: [list...]
    manifest: {effects: [read], flags: [--all], options: {-r --rev: text, -T --template: text}, operands: [list...]}
    root: {effects: [read], flags: [--share-source], options: {-T --template: text}, operands: [list...]}
    heads:
      effects: [read]
      flags: [-t --topo, -c --closed]
      options: {-r --rev: text, -T --template: text}
      operands: [list...]
    branches: {effects: [read], flags: [-c --closed], options: {-r --rev: text, -T --template: text}, operands: [list...]}
    tags: {effects: [read], options: {-T --template: text}, operands: [list...]}
    paths: {effects: [read], options: {-T --template: text}, operands: [list...]}
    summary: {aliases: [sum], effects: [read]}
    log:
      aliases: [history]
      effects: [read]
      flags: [--follow, -C --copies, --removed, -p --patch, -g --git, -M --no-merges, --stat, -G --graph]
      options:
        {-k --keyword: message, -d --date: text, -r --rev: text, -u --user: text, -b --branch: text, -B --bookmark: text,
         -P --prune: text, -l --limit: text, -T --template: text, -I --include: text, -X --exclude: text}
      operands: [read...]
    diff:
      effects: [read]
      flags:
        [--to, --from, -a --text, -g --git, --binary, --nodates, --noprefix, -p --show-function, --reverse,
         -w --ignore-all-space, -b --ignore-space-change, -B --ignore-blank-lines, -Z --ignore-space-at-eol, --stat,
         -S --subrepos]
      options: {-k --keyword: message, -c --change: text, -U --unified: text, -I --include: text, -X --exclude: text}
      operands: [read...]
    annotate:
      aliases: [blame]
      effects: [read]
      flags:
        [--no-follow, -a --text, -u --user, -f --file, -d --date, -n --number, -c --changeset, -l --line-number,
         -w --ignore-all-space, -b --ignore-space-change, -B --ignore-blank-lines, -Z --ignore-space-at-eol]
      options: {-k --keyword: message, -r --rev: text, -I --include: text, -X --exclude: text, -T --template: text}
      operands: [read...]
    cat:
      effects: [read]
      flags: [--decode]
      options: {-o --output: write, -r --rev: text, -I --include: text, -X --exclude: text, -T --template: text}
      operands: [maybe_file...]
    export:
      effects: [read]
      flags: [--switch-parent, -a --text, -g --git, --binary, --nodates]
      options: {-o --output: write, -B --bookmark: text, -r --rev: text, -T --template: text}
      operands: [maybe_file...]
    grep:
      effects: [read]
      flags:
        [-0 --print0, --diff, -a --text, -f --follow, -i --ignore-case, -l --files-with-matches, -n --line-number, -u --user,
         -d --date]
      options: {-r --rev: text, -T --template: text, -I --include: text, -X --exclude: text}
      operands: [message, read...]
    identify: {aliases: [id], effects: [read], flags: [-n --num, -i --id, -b --branch, -t --tags], options: {-r --rev: text}}
    commit:
      aliases: [ci]
      effects: [write]
      flags: [-A --addremove, --close-branch, --amend, -s --secret, --draft, -e --edit, -i --interactive, -S --subrepos]
      options: {-I -X: text, -m --message: message, -l --logfile: read, -d --date: text, -u --user: text}
      operands: [maybe_file...]
    add:
      effects: [write]
      flags: [-S --subrepos, -n --dry-run]
      options: {-I --include: text, -X --exclude: text}
      operands: [list...]
    addremove:
      effects: [write]
      flags: [-S --subrepos, -n --dry-run]
      options: {-s --similarity: text, -I --include: text, -X --exclude: text}
      operands: [list...]
    forget:
      effects: [write]
      flags: [-i --interactive, -n --dry-run]
      options: {-I --include: text, -X --exclude: text}
      operands: [list...]
    copy:
      aliases: [cp]
      effects: [write]
      flags: [--forget, -A --after, -f --force, -n --dry-run]
      options: {-I --include: text, -X --exclude: text}
      operands: [read..., destination]
    rename:
      aliases: [mv, move]
      effects: [write]
      flags: [--forget, -A --after, -f --force, -n --dry-run]
      options: {-I --include: text, -X --exclude: text}
      operands: [move..., destination]
    remove:
      aliases: [rm]
      effects: [write]
      flags: [-A --after, -f --force, -S --subrepos, -n --dry-run]
      options: {-I --include: text, -X --exclude: text}
      operands: [delete...]
      variants:
        - {if_any: [--force], add_effects: [destructive]}
    update:
      aliases: [up, checkout, co]
      effects: [write]
      flags: [-C --clean, -c --check, -m --merge]
      options: {-d --date: text, -r --rev: text}
      operands: [url_or_maybe_file...]
      variants:
        - {if_any: [--clean], add_effects: [destructive]}
    branch:
      effects: [read]
      flags: [-f --force]
      operands: [text]
      variants:
        - {if_operand: ["*"], effects: [write]}
    bookmarks:
      aliases: [bookmark]
      effects: [write]
      flags: [-f --force, -d --delete, -i --inactive, -l --list]
      options: {-r --rev: text, -m --rename: text, -T --template: text}
      operands: [text...]
    tag:
      effects: [write]
      flags: [-f --force, -l --local, --remove, -e --edit]
      options: {-r --rev: text, -m --message: message, -d --date: text, -u --user: text}
      operands: [text...]
    merge: {effects: [write], flags: [-P --preview, --abort], options: {-r --rev: text}, operands: [text...]}
    graft:
      effects: [write]
      flags:
        [-c --continue, --stop, --abort, -e --edit, --log, --no-commit, -f --force, -D --currentdate, -U --currentuser,
         -n --dry-run]
      options: {-r --rev: text, -d --date: text, -u --user: text}
      operands: [text...]
    backout:
      effects: [write]
      flags: [--merge, --no-commit, -e --edit]
      options:
        {-r --rev: text, -I --include: text, -X --exclude: text, -m --message: message, -l --logfile: read, -d --date: text,
         -u --user: text}
      operands: [text...]
    unshelve: {effects: [write], flags: [-a --abort, -c --continue, -k --keep], options: {-n --name: text}, operands: [text...]}
    shelve:
      effects: [write]
      flags:
        [-A --addremove, -u --unknown, --cleanup, -d --delete, -e --edit, -k --keep, -l --list, -p --patch, -i --interactive,
         --stat]
      options: {--date: text, -m --message: message, -n --name: text, -I --include: text, -X --exclude: text}
      operands: [list...]
      variants:
        - {if_any: [--delete, --cleanup], add_effects: [destructive]}
    init: {effects: [write], operands: [url_or_maybe_file]}
    revert:
      effects: [write, destructive]
      flags: [-a --all, -C --no-backup, -i --interactive, -n --dry-run]
      options: {-d --date: text, -r --rev: text, -I --include: text, -X --exclude: text}
      operands: [write...]
    purge:
      aliases: [clean]
      effects: [destructive]
      flags: [-a --abort-on-err, --all, -i --ignored, --dirs, --files, -p --print, -0 --print0, --confirm]
      options: {-I --include: text, -X --exclude: text}
      operands: [delete...]
      variants:
        - {if_any: [--print], effects: [read], operands: [list...]}
    strip: {effects: [write, destructive], traits: [any_options], operands: [text...]}
    rollback: {effects: [write, destructive], traits: [any_options], operands: [text...]}
    clone:
      effects: [remote_read, write]
      flags: [-U --noupdate, --pull, --stream, --insecure]
      options: {-u --updaterev: text, -r --rev: text, -b --branch: text, -e --ssh: script, --remotecmd: script}
      operands: [url_or_maybe_file...]
    pull:
      effects: [remote_read, write]
      flags: [-u --update, -f --force, --confirm, --insecure]
      options: {-r --rev: text, -B --bookmark: text, -b --branch: text, -e --ssh: script, --remotecmd: script}
      operands: [url_or_maybe_file...]
    incoming:
      aliases: [in]
      effects: [remote_read]
      flags:
        [-f --force, -n --newest-first, -B --bookmarks, -p --patch, -g --git, -M --no-merges, --stat, -G --graph, --insecure,
         -S --subrepos]
      options:
        {--bundle: write, -r --rev: text, -b --branch: text, -l --limit: text, -T --template: text, -e --ssh: script,
         --remotecmd: script}
      operands: [url_or_maybe_file...]
    outgoing:
      aliases: [out]
      effects: [remote_read]
      flags:
        [-f --force, -n --newest-first, -B --bookmarks, -p --patch, -g --git, -M --no-merges, --stat, -G --graph, --insecure,
         -S --subrepos]
      options:
        {--bundle: write, -r --rev: text, -b --branch: text, -l --limit: text, -T --template: text, -e --ssh: script,
         --remotecmd: script}
      operands: [url_or_maybe_file...]
    push:
      effects: [remote_write]
      flags: [-f --force, --new-branch, --insecure]
      options: {-r --rev: text, -B --bookmark: text, -b --branch: text, -e --ssh: script, --remotecmd: script}
      operands: [url_or_maybe_file...]
      variants:
        - {if_any: [--force], add_effects: [destructive]}
  examples:
    - {command: hg log -l 3, effects: [read]}
    - {command: "hg ci -m \"fix the parser\"", effects: [write]}
    - {command: hg update --clean, effects: [write, destructive]}
    - {command: hg push, effects: [remote_write]}

svn:
  effects: [read]
  traits: [global_options]
  flags: [--version, -q --quiet, -v --verbose, --non-interactive, --no-auth-cache, --xml, -R --recursive, --force]
  options:
    {--username: text, --password: secret, --config-dir: maybe_file, --config-option: text, -r --revision: text,
     -c --change: text, --depth: text, -m --message: message, -F --file: read}
  variants:
    - {if_any: [--config-dir, --config-option], add_effects: [script]}
  subcommands:
    status:
      aliases: [st, stat]
      effects: [read]
      flags: [-u --show-updates, --no-ignore]
      operands: [url_or_maybe_file...]
      variants:
        - {if_operand: ["*://*", "^/*"], effects: [remote_read]}
    info:
      effects: [read]
      options: {--show-item: text}
      operands: [url_or_maybe_file...]
      variants:
        - {if_operand: ["*://*", "^/*"], effects: [remote_read]}
    diff:
      aliases: [di]
      effects: [read]
      flags: [--summarize, --git]
      options: {--diff-cmd: script, -x --extensions: text}
      operands: [url_or_file...]
      variants:
        - {if_operand: ["*://*", "^/*"], effects: [remote_read]}
    log:
      effects: [remote_read]
      flags: [--stop-on-copy, --diff]
      options: {-l --limit: text, --search: message}
      operands: [url_or_file...]
    list: {aliases: [ls], effects: [remote_read], options: {--search: message}, operands: [url_or_file...]}
    cat: {effects: [remote_read], operands: [url_or_file...]}
    blame: {aliases: [praise, annotate, ann], effects: [remote_read], operands: [url_or_file...]}
    propget: {aliases: [pg], effects: [remote_read], operands: [url_or_file...]}
    proplist: {aliases: [pl], effects: [remote_read], operands: [url_or_file...]}
    checkout: {aliases: [co], effects: [remote_read, write], flags: [--ignore-externals], operands: [url_or_maybe_file...]}
    export: {effects: [remote_read, write], flags: [--ignore-externals], operands: [url_or_maybe_file...]}
    update:
      aliases: [up]
      effects: [remote_read, write]
      flags: [--ignore-externals]
      options: {--accept: text}
      operands: [url_or_maybe_file...]
    switch:
      aliases: [sw]
      effects: [remote_read, write]
      flags: [--ignore-externals]
      options: {--accept: text}
      operands: [url_or_maybe_file...]
    merge: {effects: [remote_read, write], flags: [--dry-run], options: {--accept: text}, operands: [url_or_maybe_file...]}
    add: {effects: [write], flags: [--parents], operands: [maybe_file...]}
    resolve: {effects: [write], options: {--accept: text}, operands: [maybe_file...]}
    resolved: {effects: [write], options: {--accept: text}, operands: [maybe_file...]}
    patch: {effects: [write], operands: [maybe_file...]}
    propset: {aliases: [ps], effects: [write], operands: [maybe_file...]}
    propdel: {aliases: [pd], effects: [write], operands: [maybe_file...]}
    copy:
      aliases: [cp]
      effects: [write]
      flags: [--parents]
      operands: [url_or_maybe_file...]
      variants:
        - {if_operand: ["*://*", "^/*"], effects: [remote_write]}
    move:
      aliases: [mv, rename, ren]
      effects: [write]
      flags: [--parents]
      operands: [url_or_maybe_file...]
      variants:
        - {if_operand: ["*://*", "^/*"], effects: [remote_write]}
    mkdir:
      effects: [write]
      flags: [--parents]
      operands: [url_or_maybe_file...]
      variants:
        - {if_operand: ["*://*", "^/*"], effects: [remote_write]}
    delete:
      aliases: [del, remove, rm]
      effects: [write]
      flags: [--keep-local]
      operands: [delete...]
      variants:
        - {if_any: [--force], add_effects: [destructive]}
        - {if_operand: ["*://*", "^/*"], effects: [remote_write], operands: [url_or_maybe_file...]}
    revert: {effects: [write, destructive], operands: [write...]}
    cleanup:
      effects: [write]
      flags: [--remove-unversioned, --remove-ignored]
      variants:
        - {if_any: [--remove-unversioned, --remove-ignored], add_effects: [destructive]}
    commit: {aliases: [ci], effects: [remote_write], operands: [url_or_maybe_file...]}
    import: {effects: [remote_write], operands: [url_or_maybe_file...]}
    lock: {effects: [remote_write], operands: [url_or_maybe_file...]}
    unlock: {effects: [remote_write], operands: [url_or_maybe_file...]}
    auth: {effects: [credential], traits: [any_options]}
  examples:
    - {command: svn status, effects: [read]}
    - {command: svn commit -m fix, effects: [remote_write]}
    - {command: svn revert -R ., effects: [write, destructive]}

# The operation log keeps every change to the working copy, so most commands can be undone.
jj:
  effects: [read]
  traits: [global_options]
  flags: [-V --version, -h --help, --no-pager, --quiet, --ignore-working-copy, --ignore-immutable, --debug]
  options: {-R --repository: maybe_file, --config: text, --config-file: read, --color: text, --at-operation --at-op: text}
  variants:
    - {if_any: [--config, --config-file], add_effects: [script]}
  subcommands:
    status: {aliases: [st], effects: [read], operands: [list...]}
    root: {effects: [read], operands: [list...]}
    version: {effects: [read], operands: [list...]}
    log:
      effects: [read]
      flags:
        [--reversed, -G --no-graph, -p --patch, --count, -s --summary, --stat, --types, --name-only, --git, --color-words,
         --ignore-all-space, --ignore-space-change]
      options: {-r --revision: text, -n --limit: text, -T --template: text, --context: text}
      operands: [revision_or_file...]
    diff:
      effects: [read]
      flags: [-s --summary, --stat, --types, --name-only, --git, --color-words, -w --ignore-all-space, -b --ignore-space-change]
      options: {-r --revisions: text, -f --from: text, -t --to: text, -T --template: text, --context: text}
      operands: [revision_or_file...]
    show:
      effects: [read]
      flags:
        [-s --summary, --stat, --types, --name-only, --git, --color-words, -w --ignore-all-space, -b --ignore-space-change,
         --no-patch]
      options: {-T --template: text, --context: text}
      operands: [revision_or_file...]
    evolog:
      effects: [read]
      flags:
        [--reversed, -G --no-graph, -p --patch, -s --summary, --stat, --types, --name-only, --git, --color-words,
         --ignore-all-space, --ignore-space-change]
      options: {-r --revisions: text, -n --limit: text, -T --template: text, --context: text}
      operands: [revision_or_file...]
    interdiff:
      effects: [read]
      flags: [-s --summary, --stat, --types, --name-only, --git, --color-words, -w --ignore-all-space, -b --ignore-space-change]
      options: {-f --from: text, -t --to: text, --context: text}
      operands: [revision_or_file...]
    describe: {aliases: [desc], effects: [write], flags: [--stdin], options: {-m --message: message}, operands: [maybe_file...]}
    commit:
      aliases: [ci]
      effects: [write]
      flags: [-i --interactive]
      options: {-m --message: message}
      operands: [maybe_file...]
    new:
      effects: [write]
      flags: [--no-edit]
      options: {-m --message: message, -A --insert-after: text, -B --insert-before: text}
      operands: [maybe_file...]
    edit: {effects: [write], operands: [maybe_file...]}
    next: {effects: [write], flags: [-e --edit, -n --no-edit, --conflict], operands: [maybe_file...]}
    prev: {effects: [write], flags: [-e --edit, -n --no-edit, --conflict], operands: [maybe_file...]}
    squash:
      effects: [write]
      flags: [-u --use-destination-message, -i --interactive, -k --keep-emptied]
      options:
        {-r --revision: text, -f --from: text, -t --into: text, -o --onto: text, -A --insert-after: text,
         -B --insert-before: text, -m --message: message}
      operands: [maybe_file...]
    split:
      effects: [write]
      flags: [-i --interactive, -p --parallel]
      options: {-r --revision: text, -o --onto: text, -A --insert-after: text, -B --insert-before: text, -m --message: message}
      operands: [maybe_file...]
    abandon: {effects: [write], flags: [--retain-bookmarks, --restore-descendants], operands: [maybe_file...]}
    duplicate:
      effects: [write]
      options: {-o --onto: text, -A --insert-after: text, -B --insert-before: text}
      operands: [maybe_file...]
    absorb: {effects: [write], options: {-f --from: text, -t --into: text}, operands: [maybe_file...]}
    restore:
      effects: [write]
      flags: [-i --interactive, --restore-descendants]
      options: {-f --from: text, -t --into: text, -c --changes-in: text}
      operands: [maybe_file...]
    revert:
      effects: [write]
      options: {-r --revision: text, -o --onto: text, -A --insert-after: text, -B --insert-before: text}
      operands: [maybe_file...]
    undo: {effects: [write], operands: [maybe_file...]}
    redo: {effects: [write], operands: [maybe_file...]}
    rebase:
      effects: [write]
      flags: [--skip-emptied, --keep-divergent]
      options:
        {-b --branch: text, -s --source: text, -r --revisions: text, -o -d --onto --destination: text, -A --insert-after: text,
         -B --insert-before: text}
    file:
      effects: [read]
      subcommands:
        list: {effects: [read], options: {-r --revision: text, -T --template: text}, operands: [read...]}
        show: {effects: [read], options: {-r --revision: text, -T --template: text}, operands: [read...]}
        annotate: {effects: [read], options: {-r --revision: text, -T --template: text}, operands: [read...]}
        track: {effects: [write], operands: [list...]}
        untrack: {effects: [write], operands: [list...]}
        chmod: {effects: [write], operands: [list...]}
    bookmark:
      aliases: [b]
      effects: [read]
      subcommands:
        list:
          aliases: [l]
          effects: [read]
          flags: [-a --all-remotes, -t --tracked, -c --conflicted]
          options: {--remote: text, -r --revision: text, -T --template: text, --sort: text}
          operands: [text...]
        create: {aliases: [c], effects: [write], options: {-r --revision: text}, operands: [text...]}
        set:
          aliases: [s]
          effects: [write]
          flags: [-B --allow-backwards]
          options: {-r --revision: text}
          operands: [text...]
        move:
          aliases: [m]
          effects: [write]
          flags: [-B --allow-backwards]
          options: {-f --from: text, -t --to: text}
          operands: [text...]
        rename: {aliases: [r], effects: [write], flags: [--overwrite-existing], operands: [text...]}
        delete: {aliases: [d], effects: [write], operands: [text...]}
        forget: {aliases: [f], effects: [write], flags: [--include-remotes], operands: [text...]}
        track: {aliases: [t], effects: [write], options: {--remote: text}, operands: [text...]}
        untrack: {effects: [write], options: {--remote: text}, operands: [text...]}
    operation:
      aliases: [op]
      effects: [read]
      subcommands:
        log:
          effects: [read]
          flags:
            [--reversed, -G --no-graph, -d --op-diff, -p --patch, -s --summary, --stat, --types, --name-only, --git,
             --color-words, --ignore-all-space, --ignore-space-change]
          options: {-n --limit: text, -T --template: text, --context: text, --show-changes-in: text}
          operands: [text]
        show:
          effects: [read]
          flags:
            [-G --no-graph, -p --patch, --no-op-diff, -s --summary, --stat, --types, --name-only, --git, --color-words,
             --ignore-all-space, --ignore-space-change]
          options: {-T --template: text, --context: text, --show-changes-in: text}
          operands: [text]
        diff:
          effects: [read]
          flags:
            [-G --no-graph, -p --patch, -s --summary, --stat, --types, --name-only, --git, --color-words, --ignore-all-space,
             --ignore-space-change]
          options: {--operation: text, -f --from: text, -t --to: text, --context: text, --show-changes-in: text}
          operands: [text]
        restore: {effects: [write], operands: [text]}
        revert: {effects: [write], operands: [text]}
        abandon: {effects: [destructive], operands: [text]}
    workspace:
      effects: [read]
      subcommands:
        list: {effects: [read]}
        root: {effects: [read]}
        add:
          effects: [write]
          options: {--name: text, -r --revision: text, -m --message: message, --sparse-patterns: text}
          operands: [write]
    git:
      effects: [read]
      subcommands:
        init: {effects: [write], flags: [--colocate], operands: [write]}
        import: {effects: [write]}
        export: {effects: [write]}
        clone:
          effects: [remote_read, write]
          flags: [--colocate, --no-colocate]
          options: {--remote: text, --depth: text, --fetch-tags: text, -b --branch: text}
          operands: [repository, write]
        fetch: {effects: [remote_read], flags: [--tracked, --all-remotes], options: {-b --branch: text, --remote: text}}
        push:
          effects: [remote_write]
          flags: [--all, --tracked, --deleted, --allow-empty-description, --allow-private, --dry-run]
          options: {--remote: text, -b --bookmark: text, -r --revision: text, -c --change: text, --named: text}
          variants:
            - {if_any: [--deleted], add_effects: [destructive]}
        remote:
          effects: [read]
          subcommands:
            list: {effects: [read]}
            add: {effects: [write], operands: [text, repository]}
            set-url: {effects: [write], operands: [text, repository]}
    config:
      effects: [read]
      subcommands:
        list: {effects: [read], flags: [--user, --repo], operands: [text]}
        get: {effects: [read], flags: [--user, --repo], operands: [text]}
        path: {effects: [read], flags: [--user, --repo], operands: [text]}
        set: {effects: [write, script], flags: [--user, --repo], operands: [text...]}
        unset: {effects: [write, script], flags: [--user, --repo], operands: [text...]}
        edit: {effects: [write, script], flags: [--user, --repo], operands: [text...]}
    fix: {effects: [build, write], flags: [--include-unchanged-files], operands: [maybe_file...]}
    util:
      effects: [read]
      subcommands:
        exec: {effects: [read], operands: [wrapped_command]}
        gc: {effects: [destructive], options: {--expire: text}}
  examples:
    - {command: jj log -r @, effects: [read]}
    - {command: "jj describe -m \"fix the parser\"", effects: [write]}
    - {command: jj git push, effects: [remote_write]}
