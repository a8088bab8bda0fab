# Git. A command is `destructive` if it can lose uncommitted work, a stash, or commits that no reflog keeps.

git:
  effects: [read]
  traits: [transparent]
  flags:
    [-p --paginate, -P --no-pager, -v --version, -h --help, --bare, --no-replace-objects, --no-optional-locks,
     --literal-pathspecs, --glob-pathspecs, --noglob-pathspecs, --icase-pathspecs, --no-lazy-fetch, --no-advice, --html-path,
     --man-path, --info-path]
  options:
    {-C: working_directory, -c: setting, --config-env: setting, --git-dir: maybe_file, --work-tree: maybe_file,
     --namespace: text, --super-prefix: text, --attr-source: text}
  variants:
    # The value of a pager or editor setting is evaluated as a command of its own.
    - if_any: [-c]
      unless:
        [-c=user.*, -c=color.*, -c=advice.*, -c=log.*, -c=status.*, -c=i18n.*, -c=rerere.*, -c=core.quotePath=*,
         -c=core.autocrlf=*, -c=core.safecrlf=*, -c=core.fileMode=*, -c=core.longpaths=*, -c=core.abbrev=*,
         -c=core.whitespace=*, -c=core.commentChar=*, -c=core.pager=*, -c=pager.*, -c=core.editor=*, -c=sequence.editor=*,
         -c=commit.gpgSign=*, -c=tag.gpgSign=*, -c=init.defaultBranch=*, -c=diff.renames=*, -c=diff.algorithm=*,
         -c=diff.noprefix=*, -c=diff.mnemonicPrefix=*, -c=merge.conflictStyle=*, -c=rebase.autoStash=*, -c=rebase.autoSquash=*,
         -c=rebase.updateRefs=*, -c=pull.rebase=*, -c=pull.ff=*, -c=gc.auto=*]
      add_effects: [script]
    - {if_any: [--config-env], add_effects: [script]}
    # Another repository directory brings its own configuration and hooks.
    - {if_any: [--git-dir, --bare], add_effects: [unknown]}
  subcommands:
    # Inspection.
    log:
      effects: [read]
      flags:
        [-NUMBER, -m, -c, --cc, --dd, -r, --remerge-diff, -q --quiet, --exit-code, --default-prefix, --no-relative, --root,
         --no-show-signature, --no-use-mailmap, --follow, --no-decorate, --clear-decorations, --source, --mailmap,
         --use-mailmap, --full-diff, --log-size, --all-match, --invert-grep, -i --regexp-ignore-case, --basic-regexp,
         -E --extended-regexp, -F --fixed-strings, -P --perl-regexp, --remove-empty, --merges, --no-merges, --no-min-parents,
         --no-max-parents, --first-parent, --exclude-first-parent-only, --not, --all, --reflog, --alternate-refs,
         --single-worktree, --ignore-missing, --bisect, --stdin, --cherry-mark, --cherry-pick, --left-only, --right-only,
         --cherry, -g --walk-reflogs, --merge, --boundary, --simplify-by-decoration, --show-pulls, --full-history, --dense,
         --sparse, --simplify-merges, --date-order, --author-date-order, --topo-order, --reverse, --do-walk, --abbrev-commit,
         --no-abbrev-commit, --oneline, --no-expand-tabs, --no-notes, --show-signature, --relative-date, --parents, --children,
         --left-right, --graph, -p -u --patch, -s --no-patch, --no-diff-merges, --combined-all-paths, --raw, --patch-with-raw,
         -t, --indent-heuristic, --no-indent-heuristic, --minimal, --patience, --histogram, --compact-summary, --numstat,
         --shortstat, --cumulative, --summary, --patch-with-stat, -z, --name-only, --name-status, --no-color, --no-color-moved,
         --no-color-moved-ws, --no-renames, --rename-empty, --check, --full-index, --binary, --find-copies-harder,
         -D --irreversible-delete, --pickaxe-all, --pickaxe-regex, -R, -a --text, --ignore-cr-at-eol, --ignore-space-at-eol,
         -b --ignore-space-change, -w --ignore-all-space, --ignore-blank-lines, -W --function-context, --ext-diff,
         --no-ext-diff, --textconv, --no-textconv, --no-prefix, --ita-invisible-in-index]
      options:
        {-n --max-count: text, -L: revision, -S: message, -G: message, --grep: message, --author: message, --committer: message,
         -I --ignore-matching-lines: message, --pretty: optional text, --format: text, -U --unified: optional text,
         --expand-tabs: optional text, -B --break-rewrites: optional text, --stat-width: text, --stat-name-width: text,
         --stat-count: text, --output: write, -O: read, --decorate: optional text, --decorate-refs: text,
         --decorate-refs-exclude: text, --skip: text, --since: text, --after: text, --since-as-filter: text, --until: text,
         --before: text, --grep-reflog: message, --min-parents: text, --max-parents: text, --branches: optional text,
         --tags: optional text, --remotes: optional text, --glob: text, --exclude: text, --ancestry-path: optional text,
         --no-walk: optional text, --encoding: text, --notes: optional text, --show-notes: optional text,
         --standard-notes: optional text, --date: text, --show-linear-break: optional text, --diff-merges: text,
         --output-indicator-new: text, --output-indicator-old: text, --output-indicator-context: text, --anchored: text,
         --diff-algorithm: text, --stat: optional text, -X --dirstat: optional text, --dirstat-by-file: optional text,
         --submodule: optional text, --color: optional text, --color-moved: optional text, --color-moved-ws: text,
         --word-diff: optional text, --word-diff-regex: text, --color-words: optional text, --ws-error-highlight: text,
         --abbrev: optional text, -M --find-renames: optional text, -C --find-copies: optional text, -l: text,
         --diff-filter: text, --find-object: text, --skip-to: text, --rotate-to: text, --relative: optional text,
         --inter-hunk-context: text, --ignore-submodules: optional text, --src-prefix: text, --dst-prefix: text,
         --line-prefix: text}
      operands: [revision_or_file...]
      variants:
        - if_any: [--name-only, --name-status, --stat, --numstat, --shortstat]
          operands: [revision...]
          traits: [prints_file_names]
        - if_any:
            [--patch, --unified, --patch-with-stat, --patch-with-raw, --cc, -c, --word-diff, --color-words, --check, --binary,
             --function-context, --remerge-diff, --diff-merges, --dd]
          operands: [revision_or_file...]
          remove_traits: [prints_file_names]
    show: {extends: git log, effects: [read]}
    whatchanged: {extends: git log, effects: [read]}
    diff:
      extends: git log
      effects: [read]
      flags: [--cached --staged, --merge-base, --no-index, --base, --ours, --theirs]
      variants:
        - {if_any: [--no-index], traits: [recursive]}
    diff-tree, diff-index, diff-files:
      extends: git log
      effects: [read]
      flags: [--cached, --no-commit-id, --merge-base, --always, -v]
    range-diff: {extends: git log, effects: [read], flags: [--no-dual-color], options: {--creation-factor: text}}
    rev-list:
      extends: git log
      effects: [read]
      flags:
        [--count, --objects, --objects-edge, --timestamp, --header, --no-commit-header, --no-object-names, --use-bitmap-index]
      options: {--disk-usage: optional text, --filter: text, --missing: text, --max-age: text, --min-age: text}
      variants:
        - if_operand: ["*"]
          unless:
            [--format, --pretty, --oneline, --header, --graph, --line-prefix, --left-right, --cherry, --cherry-mark, --boundary,
             --objects, --objects-edge, --missing, --disk-usage, --bisect, -z]
          traits: [prints_identifiers]
        - {if_any: [--count], unless: [--left-right, --cherry-mark, --cherry, --objects, --bisect], traits: [prints_number]}
    shortlog:
      effects: [read]
      flags: [-NUMBER, --all, --no-merges, --merges, --first-parent, -c --committer, -n --numbered, -s --summary, -e --email]
      options:
        {-w: optional text, --since --after: text, --until --before: text, --format: text, --author: message, --grep: message,
         --output: write, --branches: optional text, --remotes: optional text, --tags: optional text, --group: text}
      operands: [revision_or_file...]
    reflog:
      extends: git log
      effects: [read]
      subcommands:
        show: {extends: git log, effects: [read]}
        list: {effects: [read], operands: [text...]}
        exists: {effects: [read], operands: [text...]}
        write: {effects: [write], operands: [text...]}
        expire: {effects: [destructive], traits: [any_options], operands: [text...]}
        delete: {effects: [destructive], traits: [any_options], operands: [text...]}
        drop: {effects: [destructive], traits: [any_options], operands: [text...]}
    blame:
      aliases: [annotate]
      effects: [read]
      flags:
        [--line-porcelain, -e --show-email, --first-parent, --reverse, --incremental, -b, --root, --show-stats, --progress,
         --score-debug, -f --show-name, -n --show-number, -p --porcelain, -c, -t, -l, -s, -w, --color-lines, --color-by-age]
      options:
        {-L: revision, --contents: read, -S: read, --ignore-revs-file: read, --date: text, --since: text, --encoding: text,
         --diff-algorithm: text, --ignore-rev: text, -C: optional text, -M: optional text, --abbrev: optional text}
      operands: [revision_or_file...]
    cat-file:
      effects: [read]
      traits: [abbreviations]
      flags:
        [-e, -p, -t, -s, --use-mailmap, --mailmap, -Z, --batch-all-objects, --buffer, --follow-symlinks, --unordered,
         --textconv, --filters]
      options:
        {--path: text, --batch-command: optional text, --batch: optional text, --batch-check: optional text, --filter: text}
      operands: [revision_or_file...]
    grep:
      effects: [read]
      traits: [abbreviations, recursive, defaults_to_cwd]
      flags:
        [-NUMBER, --no-color, --cached, --no-index, --index, --untracked, --exclude-standard, --recurse-submodules,
         -v --invert-match, -i --ignore-case, -w --word-regexp, -a --text, -I, --textconv, -r --recursive, -E --extended-regexp,
         -G --basic-regexp, -F --fixed-strings, -P --perl-regexp, -n --line-number, --column, -h, -H, --full-name,
         -l --files-with-matches, --name-only, -L --files-without-match, -z --null, -o --only-matching, -c --count, --break,
         --heading, -p --show-function, -W --function-context, --and, --or, --not, -q --quiet, --all-match, --ext-grep]
      options:
        {-e: message, -f: read, -O --open-files-in-pager: optional script, --color: optional text, --max-depth: text,
         -C --context: text, -B --before-context: text, -A --after-context: text, --threads: text, -m --max-count: text}
      operands: [message, revision_or_file...]
      variants:
        - {if_any: [-e, -f], operands: [revision_or_file...]}
        - {if_any: [--files-with-matches, --name-only, --files-without-match], traits: [prints_file_names]}
        - {if_any: [--open-files-in-pager], add_effects: [script]}
    status:
      effects: [read]
      traits: [abbreviations, prints_file_names]
      flags:
        [--no-ahead-behind, --no-column, -v --verbose, -s --short, -b --branch, --show-stash, --ahead-behind, --long, -z --null,
         --no-renames, --renames]
      options:
        {--porcelain: optional text, -u --untracked-files: optional text, --ignored: optional text,
         --ignore-submodules: optional text, --column: optional text, -M --find-renames: optional text}
      operands: [list...]
    ls-files:
      effects: [read]
      traits: [abbreviations, prints_file_names]
      flags:
        [--no-empty-directory, -z, -t, -v, -f, -c --cached, -d --deleted, -m --modified, -o --others, -i --ignored, -s --stage,
         -k --killed, --directory, --eol, --empty-directory, -u --unmerged, --resolve-undo, --exclude-standard, --full-name,
         --recurse-submodules, --error-unmatch, --debug, --deduplicate, --sparse]
      options:
        {-X --exclude-from: read, --exclude-per-directory: text, -x --exclude: text, --with-tree: text, --abbrev: optional text,
         --format: text}
      operands: [list...]
    ls-tree:
      effects: [read]
      traits: [abbreviations, prints_file_names]
      flags: [-d, -r, -t, -z, -l --long, --name-only, --name-status, --object-only, --full-name, --full-tree]
      options: {--format: text, --abbrev: optional text}
      operands: [list...]
    check-ignore:
      effects: [read]
      traits: [prints_file_names]
      flags: [-q --quiet, -v --verbose, --stdin, -z, -n --non-matching, --no-index, --index]
      operands: [list...]
    check-attr: {effects: [read], flags: [-a --all, --cached, --stdin, -z], options: {--source: text}, operands: [list...]}
    rev-parse:
      effects: [read]
      flags:
        [--show-ref-format, --parseopt, --sq-quote, --keep-dashdash, --stop-at-non-option, --stuck-long, --revs-only, --no-revs,
         --flags, --no-flags, --verify, -q --quiet, --sq, --not, --symbolic, --symbolic-full-name, --all, --local-env-vars,
         --git-dir, --git-common-dir, --show-toplevel, --show-superproject-working-tree, --shared-index-path,
         --absolute-git-dir, --is-inside-git-dir, --is-inside-work-tree, --is-bare-repository, --is-shallow-repository,
         --show-cdup, --show-prefix]
      options:
        {--git-path: text, --resolve-git-dir: text, --default: text, --exclude-hidden: text, --prefix: text,
         --short: optional text, --abbrev-ref: optional text, --branches: optional text, --tags: optional text,
         --remotes: optional text, --glob: text, --exclude: text, --path-format: text, --show-object-format: optional text,
         --since: text, --after: text, --until: text, --before: text}
      operands: [text...]
      variants:
        - if_first_operand: [HEAD, "HEAD~*", "HEAD^"]
          unless_operand: ["* *", "*/*", "*:*"]
          unless:
            [--abbrev-ref, --symbolic, --symbolic-full-name, --not, --sq, --sq-quote, --parseopt, --prefix, --default, --since,
             --after, --until, --before, --git-dir, --git-common-dir, --git-path, --absolute-git-dir, --resolve-git-dir,
             --shared-index-path, --show-toplevel, --show-prefix, --show-cdup, --show-superproject-working-tree]
          traits: [prints_identifiers]
        - {min_operands: 2, remove_traits: [prints_identifiers]}
    describe:
      effects: [read]
      traits: [abbreviations]
      flags: [--contains, --debug, --all, --tags, --long, --first-parent, --exact-match, --always]
      options:
        {--dirty: optional text, --candidates: text, --abbrev: optional text, --match: text, --exclude: text,
         --broken: optional text}
      operands: [text...]
    merge-base:
      effects: [read]
      traits: [abbreviations, prints_identifiers]
      flags: [-a --all, --octopus, --independent, --is-ancestor, --fork-point]
      operands: [text...]
    for-each-ref:
      effects: [read]
      traits: [abbreviations]
      flags: [-s --shell, -p --perl, --python, --tcl, --omit-empty, --ignore-case, --stdin, --include-root-refs]
      options:
        {--color: optional text, --count: text, --format: text, --start-after: text, --exclude: text, --sort: text,
         --points-at: text, --merged: text, --no-merged: text, --contains: text, --no-contains: text}
      operands: [text...]
    show-ref, show-branch, name-rev, cherry, count-objects, check-ref-format, check-mailmap, var, version, patch-id, stripspace:
      effects: [read]
      traits: [any_options]
      operands: [text...]
    verify-commit, verify-tag, verify-pack: {effects: [read], traits: [any_options], operands: [text...]}
    repo:
      effects: [read]
      subcommands:
        info: {effects: [read], flags: [-z, --all, --keys], options: {--format: text}, operands: [text...]}
        structure: {effects: [read], flags: [-z, --all, --keys], options: {--format: text}, operands: [text...]}
    last-modified:
      effects: [read]
      flags: [-r --recursive, -t --show-trees, -z]
      options: {--max-depth: text}
      operands: [list...]
    help: {effects: [read], flags: [-a --all, -g --guides, -c --config, -v --verbose, -m --man], operands: [text...]}
    fsck:
      effects: [read]
      traits: [abbreviations]
      flags:
        [-v --verbose, --unreachable, --dangling, --tags, --root, --cache, --reflogs, --full, --connectivity-only, --strict,
         --lost-found, --progress, --name-objects, --references]
      operands: [text...]
      variants:
        - {if_any: [--lost-found], effects: [write]}
    merge-tree:
      effects: [read]
      flags: [--write-tree, --trivial-merge, --messages, --quiet, -z, --name-only, --allow-unrelated-histories, --stdin]
      options: {--merge-base: text, -X --strategy-option: text}
      operands: [text...]
    hash-object:
      effects: [read]
      flags: [-w, --stdin, --stdin-paths, --no-filters, --filters, --literally]
      options: {--path: text, -t: text}
      operands: [read...]
      variants:
        - {if_any: [-w], effects: [write]}
    # The index and the working tree.
    add:
      aliases: [stage]
      effects: [write]
      traits: [abbreviations]
      flags:
        [--no-all --ignore-removal, --ignore-missing, -n --dry-run, -v --verbose, -i --interactive, -p --patch, --auto-advance,
         -e --edit, -f --force, -u --update, --renormalize, --resolved, -N --intent-to-add, -A --all, --refresh,
         --ignore-errors, --sparse, --pathspec-file-nul]
      options: {--chmod: text, -U --unified: text, --inter-hunk-context: text, --pathspec-from-file: read}
      operands: [read...]
      variants:
        - {if_any: [--dry-run], effects: [read]}
    rm:
      effects: [write]
      traits: [abbreviations]
      flags: [-n --dry-run, -q --quiet, --cached, -f --force, -r, --ignore-unmatch, --sparse, --pathspec-file-nul]
      options: {--pathspec-from-file: read}
      operands: [delete...]
      variants:
        - {if_any: [-r], traits: [recursive]}
        - {if_any: [--force], unless: [--cached, --dry-run], add_effects: [destructive]}
        - {if_any: [--cached, --dry-run], operands: [list...]}
    mv:
      effects: [write]
      traits: [abbreviations]
      flags: [-v --verbose, -n --dry-run, -f --force, -k, --sparse]
      operands: [move..., destination]
    checkout:
      effects: [write]
      traits: [abbreviations]
      flags:
        [--no-track, --no-guess, --no-overlay, --no-recurse-submodules, -l, --guess, --overlay, --auto-advance, -q --quiet,
         --progress, -m --merge, -d --detach, -f --force, --overwrite-ignore, --ignore-other-worktrees, -2 --ours, -3 --theirs,
         -p --patch, --ignore-skip-worktree-bits, --pathspec-file-nul]
      options:
        {"--": edited_files, -b: text, -B: text, --recurse-submodules: optional text, --conflict: text,
         -t --track: optional text, --orphan: text, -U --unified: text, --inter-hunk-context: text, --pathspec-from-file: read}
      operands: [maybe_file...]
      variants:
        - {if_any: [--ours, --theirs], operands: [edit...]}
        - {if_any: ["--", --force, --patch, --ours, --theirs, --pathspec-from-file, --conflict], add_effects: [destructive]}
        - {min_operands: 2, unless: [-b, -B, --orphan], add_effects: [destructive], operands: [text, edit...]}
        # Git takes a lone operand for a path if no such revision exists. These are no valid refs, or are usual file names.
        - if_operand:
            [.*, "*/.*", "*/", /*, ":*", "* *", "*[*", "*?*", Makefile, "*/Makefile", Dockerfile, "*/Dockerfile", Gemfile,
             LICENSE, README, src, src/*, lib, lib/*, app, app/*, pkg, pkg/*, cmd, cmd/*, internal, internal/*, packages,
             packages/*, crates, crates/*, tests, tests/*, docs]
          unless: [-b, -B, --orphan, --detach, --track]
          add_effects: [destructive]
          operands: [edit...]
        # So is a name with an extension.
        - if_operand:
            ["*.a*", "*.b*", "*.c*", "*.d*", "*.e*", "*.f*", "*.g*", "*.h*", "*.i*", "*.j*", "*.k*", "*.l*", "*.m*", "*.n*",
             "*.o*", "*.p*", "*.q*", "*.r*", "*.s*", "*.t*", "*.u*", "*.v*", "*.w*", "*.xm*", "*.xs*", "*.y*", "*.z*", "*.R*"]
          unless_operand: [origin/*, upstream/*, dependabot/*, renovate/*]
          unless: [-b, -B, --orphan, --detach, --track]
          add_effects: [destructive]
          operands: [edit...]
    switch:
      effects: [write]
      traits: [abbreviations]
      flags:
        [--no-track, --no-guess, --no-recurse-submodules, --guess, --discard-changes, -q --quiet, --progress, -m --merge,
         -d --detach, -f --force, --overwrite-ignore, --ignore-other-worktrees]
      options:
        {-c --create: text, -C --force-create: text, --recurse-submodules: optional text, --conflict: text,
         -t --track: optional text, --orphan: text}
      operands: [text...]
      variants:
        - {if_any: [--force, --discard-changes], add_effects: [destructive]}
    restore:
      effects: [write, destructive]
      traits: [abbreviations, recursive]
      flags:
        [-S --staged, -W --worktree, --ignore-unmerged, --overlay, -q --quiet, --progress, -m --merge, -2 --ours, -3 --theirs,
         -p --patch, --ignore-skip-worktree-bits, --pathspec-file-nul]
      options:
        {-s --source: text, --recurse-submodules: optional text, --conflict: text, -U --unified: text,
         --inter-hunk-context: text, --pathspec-from-file: read}
      operands: [write...]
      variants:
        - {if_any: [--staged], unless: [--worktree], effects: [write], operands: [list...]}
    reset:
      effects: [write]
      traits: [abbreviations]
      flags:
        [-q --quiet, --no-refresh, --refresh, --mixed, --soft, --hard, --merge, --keep, -p --patch, --auto-advance,
         -N --intent-to-add, --pathspec-file-nul]
      options: {--recurse-submodules: optional text, -U --unified: text, --inter-hunk-context: text, --pathspec-from-file: read}
      operands: [list...]
      variants:
        - {if_any: [--hard], add_effects: [destructive]}
    clean:
      effects: [destructive]
      traits: [abbreviations, recursive]
      flags: [-q --quiet, -n --dry-run, -f --force, -i --interactive, -d, -x, -X]
      options: {-e --exclude: text}
      operands: [delete...]
      variants:
        - {if_any: [--dry-run], effects: [read], operands: [list...]}
    stash:
      effects: [write]
      flags:
        [-k --keep-index, --no-keep-index, -S --staged, -p --patch, --auto-advance, -q --quiet, -u --include-untracked,
         -a --all, --pathspec-file-nul]
      options: {-U --unified: text, --inter-hunk-context: text, -m --message: message, --pathspec-from-file: read}
      operands: [list...]
      subcommands:
        push:
          effects: [write]
          traits: [abbreviations]
          flags:
            [-k --keep-index, --no-keep-index, -S --staged, -p --patch, --auto-advance, -q --quiet, -u --include-untracked,
             -a --all, --pathspec-file-nul]
          options: {-U --unified: text, --inter-hunk-context: text, -m --message: message, --pathspec-from-file: read}
          operands: [list...]
        save: {extends: git stash push, effects: [write], operands: [message...]}
        pop: {effects: [write], flags: [--index, -q --quiet], operands: [text]}
        apply: {effects: [write], flags: [--index, -q --quiet], operands: [text]}
        branch: {effects: [write], flags: [-q --quiet], options: {-m --message: message}, operands: [text...]}
        create: {effects: [write], flags: [-q --quiet], options: {-m --message: message}, operands: [text...]}
        store: {effects: [write], flags: [-q --quiet], options: {-m --message: message}, operands: [text...]}
        list: {extends: git log, effects: [read]}
        show: {extends: git log, effects: [read], flags: [--include-untracked, --only-untracked]}
        drop: {effects: [destructive], flags: [-q --quiet], operands: [text]}
        clear: {effects: [destructive], flags: [-q --quiet], operands: [text]}
    apply:
      effects: [write]
      traits: [abbreviations, stdin_patch]
      flags:
        [--no-add, --add, --stat, --numstat, --summary, --check, --index, -N --intent-to-add, --cached, --unsafe-paths, --apply,
         -3 --3way, --ours, --theirs, --union, -z, --ignore-space-change, --ignore-whitespace, -R --reverse, --unidiff-zero,
         --reject, --allow-overlap, -v --verbose, -q --quiet, --inaccurate-eof, --recount, --allow-empty]
      options:
        {--directory: output_directory, --build-fake-ancestor: write, --exclude: text, --include: text, -p: text, -C: text,
         --whitespace: text}
      operands: [read...]
      variants:
        - {if_any: [--check, --stat, --numstat, --summary], unless: [--apply, --build-fake-ancestor], effects: [read]}
        - {if_any: [--unsafe-paths], add_effects: [unknown]}
    am:
      effects: [write]
      traits: [abbreviations, stdin_patch]
      flags:
        [-i --interactive, -n --no-verify, --verify, -3 --3way, -q --quiet, -s --signoff, -u --utf8, -k --keep, --keep-cr,
         -c --scissors, --ignore-space-change, --ignore-whitespace, --reject, --resolvemsg, --continue, -r --resolved, --skip,
         --abort, --quit, --retry, --allow-empty, --committer-date-is-author-date, --ignore-date, --rerere-autoupdate]
      options:
        {--directory: output_directory, --exclude: text, --include: text, --keep-non-patch -b: text, -m --message-id: text,
         --quoted-cr: text, --whitespace: text, -C: text, -p: text, --patch-format: text, --show-current-patch: optional text,
         -S --gpg-sign: optional text, --empty: text}
      operands: [read...]
    sparse-checkout:
      subcommands:
        list: {effects: [read]}
        check-rules: {effects: [read]}
        init:
          effects: [write]
          flags: [--cone, --no-cone, --sparse-index, --no-sparse-index, --skip-checks, --stdin]
          operands: [text...]
        set:
          effects: [write]
          flags: [--cone, --no-cone, --sparse-index, --no-sparse-index, --skip-checks, --stdin]
          operands: [text...]
        add:
          effects: [write]
          flags: [--cone, --no-cone, --sparse-index, --no-sparse-index, --skip-checks, --stdin]
          operands: [text...]
        reapply:
          effects: [write]
          flags: [--cone, --no-cone, --sparse-index, --no-sparse-index, --skip-checks, --stdin]
          operands: [text...]
        disable:
          effects: [write]
          flags: [--cone, --no-cone, --sparse-index, --no-sparse-index, --skip-checks, --stdin]
          operands: [text...]
        clean: {effects: [destructive], traits: [any_options]}
    update-index:
      effects: [write]
      flags:
        [--no-assume-unchanged, -q, --ignore-submodules, --add, --replace, --remove, --unmerged, --refresh, --really-refresh,
         --assume-unchanged, --skip-worktree, --no-skip-worktree, --ignore-skip-worktree-entries, --info-only, --force-remove,
         -z, --stdin, --index-info, --unresolve, -g --again, --ignore-missing, --verbose, --clear-resolve-undo,
         --show-index-version, --split-index, --untracked-cache, --test-untracked-cache, --force-untracked-cache,
         --force-write-index, --fsmonitor, --fsmonitor-valid, --no-fsmonitor-valid]
      options: {--chmod: text, --index-version: text}
      operands: [list...]
    read-tree:
      effects: [write]
      traits: [abbreviations]
      flags:
        [--empty, -v --verbose, -m, --trivial, --aggressive, --reset, -u, -i, -n --dry-run, --no-sparse-checkout,
         --sparse-checkout, --debug-unpack, -q --quiet]
      options: {--exclude-per-directory: text, --prefix: text, --recurse-submodules: optional text}
      operands: [text...]
      variants:
        - {if_all: [--reset, -u], add_effects: [destructive]}
    checkout-index:
      effects: [write]
      traits: [abbreviations]
      flags:
        [-a --all, --ignore-skip-worktree-bits, -f --force, -q --quiet, -n --no-create, --create, -u --index, -z, --stdin,
         --temp]
      options: {--prefix: output_directory, --stage: text}
      operands: [write...]
      variants:
        - {if_any: [--force], add_effects: [destructive]}
    merge-file:
      effects: [write]
      flags: [-p --stdout, --object-id, --diff3, --zdiff3, --ours, --theirs, --union, -q --quiet]
      options: {--diff-algorithm: text, --marker-size: text, -L: text}
      operands: [edit, read...]
    rerere:
      effects: [write]
      operands: [text...]
      variants:
        - {if_first_operand: [status, diff, remaining], effects: [read]}
    # History.
    commit:
      effects: [write]
      traits: [abbreviations]
      flags:
        [--no-edit, --allow-empty, --allow-empty-message, --no-gpg-sign, --no-signoff, --no-status, -q --quiet, -v --verbose,
         --reset-author, -s --signoff, -e --edit, --status, -a --all, -i --include, --interactive, -p --patch, -o --only,
         -n --no-verify, --verify, --dry-run, --short, --branch, --ahead-behind, --porcelain, --long, -z --null, --amend,
         --no-post-rewrite, --post-rewrite, --pathspec-file-nul]
      options:
        {-t --template: read, --fixup: text, -F --file: read, --author: text, --date: text, -m --message: message,
         -c --reedit-message: text, -C --reuse-message: text, --squash: text, --trailer: message, --cleanup: text,
         -S --gpg-sign: optional text, -U --unified: text, --inter-hunk-context: text, -u --untracked-files: optional text,
         --pathspec-from-file: read}
      operands: [revision_or_file...]
    merge:
      effects: [write]
      traits: [abbreviations]
      flags:
        [--no-ff, --no-edit, --no-commit, --no-stat, --no-squash, --no-log, --no-gpg-sign, --no-autostash, -n, --stat,
         --summary, --compact-summary, --squash, --commit, -e --edit, --ff, --ff-only, --rerere-autoupdate, --verify-signatures,
         -v --verbose, -q --quiet, --abort, --quit, --continue, --allow-unrelated-histories, --progress, --autostash,
         --overwrite-ignore, --signoff, --no-verify, --verify]
      options:
        {--log: optional text, --cleanup: text, -s --strategy: text, -X --strategy-option: text, -m --message: message,
         -F --file: read, --into-name: text, -S --gpg-sign: optional text}
      operands: [text...]
    rebase:
      effects: [write]
      traits: [abbreviations]
      flags:
        [--no-autosquash, --no-autostash, --no-update-refs, --no-fork-point, --no-gpg-sign, --keep-empty, --no-keep-empty,
         --ignore-date, --keep-base, --no-verify, --verify, -q --quiet, -v --verbose, -n --no-stat, --stat, --signoff,
         --committer-date-is-author-date, --reset-author-date, --ignore-whitespace, -f --force-rebase, --no-ff, --ff,
         --continue, --skip, --abort, --quit, --edit-todo, --show-current-patch, --apply, -m --merge, -i --interactive,
         --rerere-autoupdate, --autosquash, --update-refs, --autostash, --fork-point, --root, --reschedule-failed-exec,
         --reapply-cherry-picks]
      options:
        {--onto: text, --trailer: message, -C: text, --whitespace: text, --empty: text, -S --gpg-sign: optional text,
         -x --exec: script, -r --rebase-merges: optional text, -s --strategy: text, -X --strategy-option: text}
      operands: [text...]
    cherry-pick:
      effects: [write]
      traits: [abbreviations]
      flags:
        [--no-edit, --no-gpg-sign, --quit, --continue, --abort, --skip, -n --no-commit, --commit, -e --edit, -s --signoff,
         --rerere-autoupdate, -x, --ff, --allow-empty, --allow-empty-message, --keep-redundant-commits]
      options:
        {--cleanup: text, -m --mainline: text, --strategy: text, -X --strategy-option: text, -S --gpg-sign: optional text,
         --empty: text}
      operands: [text...]
    revert:
      effects: [write]
      traits: [abbreviations]
      flags:
        [--no-edit, --no-gpg-sign, --quit, --continue, --abort, --skip, -n --no-commit, --commit, -e --edit, -s --signoff,
         --rerere-autoupdate, --reference]
      options:
        {--cleanup: text, -m --mainline: text, --strategy: text, -X --strategy-option: text, -S --gpg-sign: optional text}
      operands: [text...]
    branch:
      effects: [read]
      traits: [abbreviations]
      flags:
        [--unset-upstream, --no-track, --no-color, --no-column, --no-abbrev, -v --verbose, -q --quiet, -r --remotes, -a --all,
         -d --delete, -m --move, --omit-empty, -c --copy, -l --list, --show-current, --create-reflog, --edit-description,
         --dry-run, -f --force, -i --ignore-case, --recurse-submodules]
      options:
        {--color: optional text, -t --track: optional text, -u --set-upstream-to: text, --contains: text, --no-contains: text,
         --abbrev: optional text, --delete-merged: text, --merged: text, --no-merged: text, --forked: text,
         --column: optional text, --sort: text, --points-at: text, --format: text}
      equivalents: {-D: [--delete, --force], -M: [--move, --force], -C: [--copy, --force]}
      operands: [text...]
      variants:
        - if_operand: ["*"]
          unless: [--list, --contains, --no-contains, --merged, --no-merged, --points-at, --forked]
          effects: [write]
        - if_any: [--delete, --delete-merged, --move, --copy, --set-upstream-to, --unset-upstream, --edit-description]
          effects: [write]
        - {if_all: [--delete, --force], effects: [write, destructive]}
    tag:
      effects: [read]
      traits: [abbreviations]
      flags:
        [--no-sign, -l --list, -d --delete, -v --verify, -a --annotate, -e --edit, -s --sign, -f --force, --create-reflog,
         --omit-empty, -i --ignore-case]
      options:
        {--color: optional text, -n: optional text, -m --message: message, -F --file: read, --trailer: message, --cleanup: text,
         -u --local-user: text, --column: optional text, --contains: text, --no-contains: text, --merged: text,
         --no-merged: text, --sort: text, --points-at: text, --format: text}
      operands: [text...]
      variants:
        - if_operand: ["*"]
          unless: [--list, -n, --verify, --contains, --no-contains, --merged, --no-merged, --points-at]
          effects: [write]
        # A tag has no reflog.
        - {if_any: [--delete], effects: [write, destructive]}
    notes:
      effects: [read]
      options: {--ref: text}
      subcommands:
        list: {effects: [read], operands: [text...]}
        show: {effects: [read], operands: [text...]}
        get-ref: {effects: [read], operands: [text...]}
        add:
          effects: [write]
          flags: [-f --force, --allow-empty, --ignore-missing]
          options: {-m --message: message, -F --file: read, -C --reuse-message: text, -s --strategy: text}
          operands: [text...]
        append:
          effects: [write]
          flags: [-f --force, --allow-empty, --ignore-missing]
          options: {-m --message: message, -F --file: read, -C --reuse-message: text, -s --strategy: text}
          operands: [text...]
        copy:
          effects: [write]
          flags: [-f --force, --allow-empty, --ignore-missing]
          options: {-m --message: message, -F --file: read, -C --reuse-message: text, -s --strategy: text}
          operands: [text...]
        edit:
          effects: [write]
          flags: [-f --force, --allow-empty, --ignore-missing]
          options: {-m --message: message, -F --file: read, -C --reuse-message: text, -s --strategy: text}
          operands: [text...]
        merge:
          effects: [write]
          flags: [-f --force, --allow-empty, --ignore-missing]
          options: {-m --message: message, -F --file: read, -C --reuse-message: text, -s --strategy: text}
          operands: [text...]
        remove:
          effects: [write]
          flags: [-f --force, --allow-empty, --ignore-missing]
          options: {-m --message: message, -F --file: read, -C --reuse-message: text, -s --strategy: text}
          operands: [text...]
        prune:
          effects: [write]
          flags: [-f --force, --allow-empty, --ignore-missing]
          options: {-m --message: message, -F --file: read, -C --reuse-message: text, -s --strategy: text}
          operands: [text...]
    bisect:
      subcommands:
        start:
          effects: [write]
          flags: [--no-checkout, --first-parent]
          options: {--term-new --term-bad: text, --term-old --term-good: text}
          operands: [text...]
        good:
          effects: [write]
          flags: [--no-checkout, --first-parent]
          options: {--term-new --term-bad: text, --term-old --term-good: text}
          operands: [text...]
        bad:
          effects: [write]
          flags: [--no-checkout, --first-parent]
          options: {--term-new --term-bad: text, --term-old --term-good: text}
          operands: [text...]
        new:
          effects: [write]
          flags: [--no-checkout, --first-parent]
          options: {--term-new --term-bad: text, --term-old --term-good: text}
          operands: [text...]
        old:
          effects: [write]
          flags: [--no-checkout, --first-parent]
          options: {--term-new --term-bad: text, --term-old --term-good: text}
          operands: [text...]
        skip:
          effects: [write]
          flags: [--no-checkout, --first-parent]
          options: {--term-new --term-bad: text, --term-old --term-good: text}
          operands: [text...]
        reset:
          effects: [write]
          flags: [--no-checkout, --first-parent]
          options: {--term-new --term-bad: text, --term-old --term-good: text}
          operands: [text...]
        next:
          effects: [write]
          flags: [--no-checkout, --first-parent]
          options: {--term-new --term-bad: text, --term-old --term-good: text}
          operands: [text...]
        log: {effects: [read]}
        terms: {effects: [read]}
        replay: {effects: [write], operands: [read]}
        run: {effects: [write], operands: [wrapped_command]}
    symbolic-ref:
      effects: [read]
      traits: [abbreviations]
      flags: [-q --quiet, -d --delete, --short, --recurse]
      options: {-m: text}
      operands: [text...]
      variants:
        - {min_operands: 2, effects: [write]}
        - {if_any: [--delete], effects: [write]}
    update-ref:
      effects: [write]
      traits: [abbreviations]
      flags: [-d, --no-deref, --deref, -z, --stdin, --create-reflog, -0 --batch-updates]
      options: {-m: text}
      operands: [text...]
      variants:
        - {if_any: [-d, --stdin], add_effects: [destructive]}
        - {if_operand: [0000000*], add_effects: [destructive]}
    history:
      effects: [read]
      subcommands:
        reword:
          effects: [write]
          flags: [--dry-run, --reedit-message]
          options: {--update-refs: text, --empty: text}
          operands: [text, list...]
        fixup:
          effects: [write]
          flags: [--dry-run, --reedit-message]
          options: {--update-refs: text, --empty: text}
          operands: [text, list...]
        split:
          effects: [write]
          flags: [--dry-run, --reedit-message]
          options: {--update-refs: text, --empty: text}
          operands: [text, list...]
        drop:
          effects: [write]
          flags: [--dry-run, --reedit-message]
          options: {--update-refs: text, --empty: text}
          operands: [text, list...]
    refs:
      effects: [read]
      subcommands:
        list:
          effects: [read]
          flags: [--strict, --verbose]
          options: {--count: text, --format: text, --sort: text}
          operands: [text...]
        exists:
          effects: [read]
          flags: [--strict, --verbose]
          options: {--count: text, --format: text, --sort: text}
          operands: [text...]
        verify:
          effects: [read]
          flags: [--strict, --verbose]
          options: {--count: text, --format: text, --sort: text}
          operands: [text...]
        create:
          effects: [write]
          flags: [--no-deref, --create-reflog, --all]
          options: {--message: message}
          operands: [text...]
        update:
          effects: [write]
          flags: [--no-deref, --create-reflog, --all]
          options: {--message: message}
          operands: [text...]
        rename:
          effects: [write]
          flags: [--no-deref, --create-reflog, --all]
          options: {--message: message}
          operands: [text...]
        optimize:
          effects: [write]
          flags: [--no-deref, --create-reflog, --all]
          options: {--message: message}
          operands: [text...]
        delete: {effects: [write, destructive], flags: [--no-deref], options: {--message: message}, operands: [text...]}
    write-tree, mktree, mktag, pack-refs: {effects: [write], traits: [any_options], operands: [text...]}
    commit-tree:
      effects: [write]
      options: {-p: text, -m: message, -F: read, -S --gpg-sign: optional text}
      operands: [text...]
    replace: {effects: [write], flags: [-f --force, -d --delete, -l --list, -g --graft], operands: [text...]}
    interpret-trailers:
      effects: [read]
      flags: [--in-place, --trim-empty, --only-trailers, --only-input, --unfold, --parse, --no-divider, --divider]
      options: {--where: text, --if-exists: text, --if-missing: text, --trailer: message}
      operands: [read...]
      variants:
        - {if_any: [--in-place], effects: [write], operands: [edit...]}
    filter-branch:
      effects: [write, destructive]
      flags: [-f --force, --prune-empty]
      options:
        {--tree-filter: script, --index-filter: script, --msg-filter: script, --env-filter: script, --commit-filter: script,
         --parent-filter: script, --tag-name-filter: script, --setup: script, --subdirectory-filter: text, --original: text,
         --state-branch: text, -d: output_directory, "--": ignored}
      operands: [text...]
    filter-repo: {effects: [write, destructive], traits: [any_options]}
    gc:
      effects: [write]
      traits: [abbreviations]
      flags: [--no-prune, -q --quiet, --cruft, --aggressive, --auto, --detach, --force, --keep-largest-pack]
      options: {--prune: optional text, --max-cruft-size: text}
      variants:
        - {if_any: [--prune=*], add_effects: [destructive]}
    prune:
      effects: [destructive]
      traits: [abbreviations]
      flags: [-n --dry-run, -v --verbose, --progress, --exclude-promisor-objects]
      options: {--expire: text}
      operands: [text...]
      variants:
        - {if_any: [--dry-run], effects: [read]}
    repack:
      effects: [write]
      flags: [-a, -A, -d, -f, -F, -q --quiet, -l --local, -k --keep-unreachable, --cruft, -b --write-bitmap-index]
      options: {--window: text, --depth: text, --threads: text}
      variants:
        - {if_all: [-a, -d], unless: [--keep-unreachable, --cruft], add_effects: [destructive]}
    maintenance:
      subcommands:
        run: {effects: [write], flags: [--auto, --quiet], options: {--task: text}}
        start: {effects: [system]}
        stop: {effects: [system]}
        register: {effects: [system]}
        unregister: {effects: [system]}
    difftool:
      effects: [script]
      traits: [any_options]
      options: {-x --extcmd: script, -t --tool: text, --output: write}
      operands: [revision_or_file...]
    mergetool: {effects: [script, write], traits: [any_options]}
    hook:
      effects: [read]
      subcommands:
        run: {effects: [script], traits: [any_options]}
    for-each-repo: {effects: [script], traits: [any_options]}
    archive:
      effects: [read]
      traits: [abbreviations]
      flags: [-NUMBER, --worktree-attributes, -v --verbose, -l --list]
      options:
        {-o --output: write, --remote: repository, --exec: script, --add-file: read, --add-virtual-file: text, --format: text,
         --prefix: text, --mtime: text}
      operands: [revision_or_file...]
      variants:
        - {if_any: [--output], effects: [write]}
        - {if_any: [--remote], add_effects: [remote_read]}
    format-patch:
      effects: [write]
      flags:
        [-NUMBER, --root, --no-signature, --stat, -n --numbered, -N --no-numbered, -s --signoff, --stdout, --cover-letter,
         --numbered-files, -k --keep-subject, --no-binary, --binary, --zero-commit, --ignore-if-in-upstream, -p --no-stat,
         -q --quiet, --progress, --force-in-body-from]
      options:
        {--subject-prefix: text, -o --output-directory: write, --output: write, --signature-file: read,
         --description-file: read, --commit-list-format: text, --suffix: text, --start-number: text, -v --reroll-count: text,
         --rfc: optional text, --cover-from-description: text, --add-header: text, --to: text, --cc: text,
         --from: optional text, --in-reply-to: text, --attach: optional text, --inline: optional text, --thread: optional text,
         --signature: text, --base: text, --interdiff: text, --range-diff: text, --creation-factor: text}
      operands: [revision_or_file...]
      variants:
        - {if_any: [--stdout], unless: [--output, --output-directory], effects: [read]}
    bundle:
      effects: [read]
      subcommands:
        create: {effects: [write], flags: [-q --quiet, --all, --branches, --tags], operands: [write, text...]}
        verify: {effects: [read], flags: [-q --quiet], operands: [read, text...]}
        list-heads: {effects: [read], flags: [-q --quiet], operands: [read, text...]}
        unbundle: {effects: [write], operands: [read, text...]}
    # Repositories and remotes.
    init:
      effects: [write]
      traits: [abbreviations]
      flags: [--bare, -q --quiet]
      options:
        {--template: maybe_file, --separate-git-dir: maybe_file, --shared: optional text, -b --initial-branch: text,
         --object-format: text, --ref-format: text}
      operands: [write]
      variants:
        - {if_any: [--template], add_effects: [script]}
    clone:
      effects: [remote_read, write]
      traits: [abbreviations]
      flags:
        [--no-single-branch, --no-tags, -v --verbose, -q --quiet, --progress, --reject-shallow, -n --no-checkout, --checkout,
         --bare, --mirror, -l --local, --no-hardlinks, --hardlinks, -s --shared, --dissociate, --single-branch, --tags,
         --shallow-submodules, -4 --ipv4, -6 --ipv6, --also-filter-submodules, --remote-submodules, --sparse]
      options:
        {-c --config: setting, --bundle-uri: url_or_maybe_file, --reference: maybe_file, --reference-if-able: maybe_file,
         --template: maybe_file, --separate-git-dir: maybe_file, --revision: text, --recursive: optional text,
         --recurse-submodules: optional text, -j --jobs: text, -o --origin: text, -b --branch: text, -u --upload-pack: script,
         --depth: text, --shallow-since: text, --shallow-exclude: text, --ref-format: text, --server-option: text,
         --filter: text}
      operands: [repository, write]
      variants:
        - {if_any: [--config, --template, --upload-pack], add_effects: [script]}
    fetch:
      effects: [remote_read]
      traits: [abbreviations]
      flags:
        [--no-tags, --no-recurse-submodules, --no-write-fetch-head, --no-prune, -v --verbose, -q --quiet, --all, --set-upstream,
         -a --append, --atomic, -f --force, -m --multiple, -t --tags, -n, --prefetch, -p --prune, -P --prune-tags, --dry-run,
         --porcelain, --write-fetch-head, -k --keep, -u --update-head-ok, --progress, --unshallow, --refetch, --update-shallow,
         -4 --ipv4, -6 --ipv6, --negotiate-only, --auto-maintenance, --auto-gc, --show-forced-updates, --write-commit-graph,
         --stdin]
      options:
        {--exec: script, --upload-pack: script, -j --jobs: text, --recurse-submodules: optional text, --depth: text,
         --shallow-since: text, --shallow-exclude: text, --deepen: text, --refmap: text, -o --server-option: text,
         --negotiation-restrict: text, --negotiation-tip: text, --negotiation-include: text, --filter: text}
      operands: [repository, text...]
      variants:
        # A refspec with a destination updates a local ref.
        - {if_operand: ["*:*"], unless_operand: ["*://*", "*@*:*"], add_effects: [write]}
        - {if_any: [--update-head-ok, --set-upstream, --refmap], add_effects: [write]}
        - {if_any: [--prune-tags], add_effects: [destructive]}
        - {if_any: [--prune], if_operand: ["*:refs/heads/*", "*:refs/tags/*"], add_effects: [destructive]}
        - {if_any: [--upload-pack, --exec], add_effects: [script]}
    pull:
      effects: [remote_read, write]
      traits: [abbreviations]
      flags:
        [--no-rebase, --no-ff, --no-edit, --no-commit, --no-stat, --no-tags, --no-verify, --no-autostash, -v --verbose,
         -q --quiet, --progress, -n, --stat, --compact-summary, --squash, --commit, --edit, --ff, --ff-only, --verify,
         --verify-signatures, --autostash, --allow-unrelated-histories, --all, -a --append, -f --force, -t --tags, -p --prune,
         --dry-run, -k --keep, --unshallow, --update-shallow, -4 --ipv4, -6 --ipv6, --show-forced-updates, --set-upstream]
      options:
        {-j --jobs: optional text, --filter: text, --recurse-submodules: optional text, -r --rebase: optional text,
         --log: optional text, --signoff: optional text, --cleanup: text, -s --strategy: text, -X --strategy-option: text,
         -S --gpg-sign: optional text, --upload-pack: script, --depth: text, --shallow-since: text, --shallow-exclude: text,
         --deepen: text, --refmap: text, -o --server-option: text, --negotiation-restrict: text, --negotiation-tip: text,
         --negotiation-include: text}
      operands: [repository, text...]
      variants:
        - {if_any: [--upload-pack], add_effects: [script]}
    ls-remote:
      effects: [remote_read]
      traits: [abbreviations]
      flags: [-h --heads, -q --quiet, -t --tags, -b --branches, --refs, --get-url, --exit-code, --symref]
      options: {--exec: script, --upload-pack: script, --sort: text, -o --server-option: text}
      operands: [repository, text...]
      variants:
        - {if_any: [--upload-pack, --exec], add_effects: [script]}
    push:
      effects: [remote_write]
      traits: [abbreviations]
      flags:
        [--no-tags, --no-follow-tags, --no-thin, --no-force-with-lease, -v --verbose, -q --quiet, --all, --branches, --mirror,
         -d --delete, --tags, -n --dry-run, --porcelain, -f --force, --force-if-includes, --thin, -u --set-upstream, --progress,
         --prune, --no-verify, --verify, --follow-tags, --atomic, -4 --ipv4, -6 --ipv6]
      options:
        {--repo: repository, --force-with-lease: optional text, --recurse-submodules: text, --receive-pack: script,
         --exec: script, --signed: optional text, -o --push-option: text}
      operands: [repository, text...]
      variants:
        - {if_any: [--force, --force-with-lease, --delete, --mirror, --prune], add_effects: [destructive]}
        - {if_operand: [+*, ":*"], add_effects: [destructive]}
    send-pack:
      effects: [remote_write]
      flags: [-f --force, --mirror, --all]
      options: {--receive-pack --exec: script}
      operands: [repository, text...]
      variants:
        - {if_any: [--force, --mirror], add_effects: [destructive]}
        - {if_operand: [+*, ":*"], add_effects: [destructive]}
    send-email:
      effects: [remote_write]
      traits: [any_options]
      options:
        {--to-cmd: script, --cc-cmd: script, --header-cmd: script, --sendmail-cmd: script, --smtp-pass: secret,
         --smtp-server: host}
    request-pull: {effects: [remote_read], flags: [-p], operands: [text, repository, text]}
    remote:
      effects: [read]
      flags: [-v --verbose]
      subcommands:
        get-url: {effects: [read], flags: [--push, --all], operands: [text]}
        show: {effects: [remote_read], flags: [-n], operands: [repository...]}
        update: {effects: [remote_read], flags: [-p --prune, -n --dry-run], operands: [text...]}
        prune: {effects: [remote_read], flags: [-p --prune, -n --dry-run], operands: [text...]}
        add:
          effects: [write]
          flags: [-f --fetch, --tags, --no-tags]
          options: {-t --track: text, -m --master: text, --mirror: optional text}
          operands: [text, repository]
          variants:
            - {if_any: [--fetch], add_effects: [remote_read]}
            # A plain push to a mirror is forced.
            - {if_any: [--mirror], add_effects: [unknown]}
        set-url: {effects: [write], flags: [--push, --add, --delete], operands: [text, repository...]}
        rename: {effects: [write], flags: [-a --auto, -d --delete, --add], operands: [text...]}
        remove: {aliases: [rm], effects: [write], flags: [-a --auto, -d --delete, --add], operands: [text...]}
        set-head: {effects: [write], flags: [-a --auto, -d --delete, --add], operands: [text...]}
        set-branches: {effects: [write], flags: [-a --auto, -d --delete, --add], operands: [text...]}
    worktree:
      subcommands:
        list: {effects: [read], flags: [--porcelain, -v --verbose, -z], options: {--expire: text}}
        add:
          effects: [write]
          traits: [abbreviations]
          flags:
            [--no-checkout, --no-track, -f --force, --orphan, -d --detach, --checkout, --lock, -q --quiet, --track,
             --guess-remote, --relative-paths]
          options: {-b: text, -B: text, --reason: text}
          operands: [write, text]
        move: {effects: [write], flags: [-f --force], operands: [move, destination]}
        remove:
          effects: [write]
          traits: [abbreviations, recursive]
          flags: [-f --force]
          operands: [delete]
          variants:
            - {if_any: [--force], add_effects: [destructive]}
        prune: {effects: [write], flags: [-n --dry-run, -v --verbose], options: {--expire: text, --reason: message}}
        lock: {effects: [write], flags: [-n --dry-run, -v --verbose], options: {--expire: text, --reason: message}}
        unlock: {effects: [write], flags: [-n --dry-run, -v --verbose], options: {--expire: text, --reason: message}}
        repair: {effects: [write], flags: [-n --dry-run, -v --verbose], options: {--expire: text, --reason: message}}
    submodule:
      effects: [read]
      flags: [-q --quiet, --cached]
      subcommands:
        status: {effects: [read], flags: [--cached, --recursive, --files], operands: [list...]}
        summary: {effects: [read], flags: [--cached, --recursive, --files], operands: [list...]}
        init: {effects: [write], flags: [--recursive, -d --default], options: {-b --branch: text}, operands: [list...]}
        sync: {effects: [write], flags: [--recursive, -d --default], options: {-b --branch: text}, operands: [list...]}
        absorbgitdirs: {effects: [write], flags: [--recursive, -d --default], options: {-b --branch: text}, operands: [list...]}
        set-branch: {effects: [write], flags: [--recursive, -d --default], options: {-b --branch: text}, operands: [list...]}
        add:
          effects: [remote_read, write]
          flags: [-f --force, -q --quiet]
          options: {-b --branch: text, --name: text, --depth: text, --reference: maybe_file}
          operands: [repository, write]
        set-url: {effects: [write], operands: [text, repository]}
        update:
          effects: [remote_read, write]
          flags:
            [--init, --recursive, --remote, -N --no-fetch, -f --force, --checkout, --rebase, --merge, -q --quiet, --progress,
             --single-branch]
          options: {--depth: text, --filter: text, -j --jobs: text, --reference: maybe_file}
          operands: [list...]
          variants:
            - {if_any: [--force], add_effects: [destructive]}
        deinit:
          effects: [write]
          traits: [recursive]
          flags: [-f --force, --all]
          operands: [delete...]
          variants:
            - {if_any: [--force], add_effects: [destructive]}
        foreach: {effects: [read], flags: [--recursive, -q --quiet], operands: [joined_script]}
    subtree:
      traits: [global_options]
      flags: [--squash, --rejoin, -q --quiet]
      options: {-P --prefix: output_directory, -m --message: message, -b --branch: text}
      subcommands:
        add: {effects: [remote_read, write], operands: [repository, text]}
        pull: {effects: [remote_read, write], operands: [repository, text]}
        merge: {effects: [write], operands: [text...]}
        split: {effects: [write], operands: [text...]}
        push:
          effects: [remote_write]
          operands: [repository, text]
          variants:
            - {if_operand: [+*], add_effects: [destructive]}
    lfs:
      effects: [read]
      subcommands:
        ls-files: {effects: [read], traits: [any_options], operands: [text...]}
        status: {effects: [read], traits: [any_options], operands: [text...]}
        env: {effects: [read], traits: [any_options], operands: [text...]}
        version: {effects: [read], traits: [any_options], operands: [text...]}
        track: {effects: [write], flags: [--lockable], operands: [text...]}
        untrack: {effects: [write], flags: [--lockable], operands: [text...]}
        checkout: {effects: [write], flags: [--lockable], operands: [text...]}
        fetch:
          effects: [remote_read, write]
          flags: [--all, --recent]
          options: {-I --include: text, -X --exclude: text}
          operands: [repository, text...]
        pull:
          effects: [remote_read, write]
          flags: [--all, --recent]
          options: {-I --include: text, -X --exclude: text}
          operands: [repository, text...]
        locks: {effects: [remote_read], traits: [any_options]}
        push: {effects: [remote_write], traits: [any_options], operands: [repository, text...]}
        lock: {effects: [remote_write], traits: [any_options], operands: [repository, text...]}
        unlock: {effects: [remote_write], traits: [any_options], operands: [repository, text...]}
        install: {effects: [system], traits: [any_options]}
        uninstall: {effects: [system], traits: [any_options]}
        prune: {effects: [destructive], traits: [any_options]}
        migrate:
          effects: [read]
          subcommands:
            info: {effects: [read], traits: [any_options]}
            import: {effects: [write, destructive], traits: [any_options]}
            export: {effects: [write, destructive], traits: [any_options]}
    daemon, instaweb: {effects: [system], traits: [any_options]}
    # Configuration and credentials.
    config:
      effects: [read]
      traits: [abbreviations]
      flags:
        [--global, --system, --local, --worktree, --get, --get-all, --get-regexp, --get-urlmatch, -l --list, --add,
         --replace-all, --unset, --unset-all, --rename-section, --remove-section, -e --edit, --fixed-value, -z --null,
         --name-only, --show-origin, --show-scope, --includes, --no-includes, --bool, --int, --bool-or-int, --path,
         --expiry-date]
      options: {-f --file: read, --blob: revision, -t --type: text, --default: text, --comment: message}
      operands: [setting_words]
      variants:
        # Only the keys that are known to name no command, hook, include or remote are an ordinary write.
        - min_operands: 2
          unless: [--get, --get-all, --get-regexp, --get-urlmatch]
          effects: [write, script]
          options: {--file: edit}
        - if_any: [--unset, --unset-all, --rename-section, --remove-section, --edit]
          effects: [write, script]
          options: {--file: edit}
        - min_operands: 2
          if_first_operand:
            [user.*, author.*, committer.*, color.*, advice.*, column.*, i18n.*, log.*, status.*, rerere.*, init.defaultBranch,
             init.defaultbranch, pull.rebase, pull.ff, push.default, push.autoSetupRemote, fetch.prune, commit.gpgsign,
             commit.gpgSign, commit.verbose, tag.gpgsign, tag.gpgSign, tag.sort, branch.sort, branch.*.merge, branch.*.rebase,
             branch.*.description, core.autocrlf, core.safecrlf, core.eol, core.quotepath, core.quotePath, core.filemode,
             core.fileMode, core.ignorecase, core.longpaths, core.abbrev, core.whitespace, core.commentChar,
             merge.conflictstyle, merge.conflictStyle, merge.ff, diff.renames, diff.algorithm, diff.noprefix,
             diff.mnemonicPrefix, rebase.autostash, rebase.autoStash, rebase.autosquash, rebase.autoSquash, rebase.updateRefs,
             gc.auto]
          unless: [--get, --get-all, --get-regexp, --get-urlmatch, --rename-section, --edit]
          effects: [write]
        - if_any: [--unset, --unset-all]
          if_first_operand:
            [user.*, author.*, committer.*, color.*, advice.*, column.*, i18n.*, log.*, status.*, rerere.*, init.defaultBranch,
             init.defaultbranch, pull.rebase, pull.ff, push.default, push.autoSetupRemote, fetch.prune, commit.gpgsign,
             commit.gpgSign, commit.verbose, tag.gpgsign, tag.gpgSign, tag.sort, branch.sort, branch.*.merge, branch.*.rebase,
             branch.*.description, core.autocrlf, core.safecrlf, core.eol, core.quotepath, core.quotePath, core.filemode,
             core.fileMode, core.ignorecase, core.longpaths, core.abbrev, core.whitespace, core.commentChar,
             merge.conflictstyle, merge.conflictStyle, merge.ff, diff.renames, diff.algorithm, diff.noprefix,
             diff.mnemonicPrefix, rebase.autostash, rebase.autoStash, rebase.autosquash, rebase.autoSquash, rebase.updateRefs,
             gc.auto]
          effects: [write]
        - if_any: [--global, --system]
          min_operands: 2
          unless: [--get, --get-all, --get-regexp, --get-urlmatch]
          add_effects: [system]
        - {if_all: [--global, --unset], add_effects: [system]}
        - {if_all: [--global, --unset-all], add_effects: [system]}
        - {if_any: [--list, --get, --get-all, --get-regexp, --get-urlmatch], operands: [text...]}
        - if_first_operand: ["*.extraheader", "*.extraHeader", "*.token", "*.password", "*.smtpPass", "*.smtppass"]
          add_effects: [credential]
      subcommands:
        get:
          effects: [read]
          traits: [abbreviations]
          flags:
            [--path, --global, --system, --local, --worktree, --all, --regexp, --fixed-value, -z --null, --name-only,
             --show-origin, --show-scope, --show-names, --bool, --int, --bool-or-int, --bool-or-str, --expiry-date, --includes]
          options: {--blob: revision, --url: text, -f --file: read, --value: text, -t --type: text, --default: text}
          operands: [text...]
          variants:
            - if_first_operand: ["*.extraheader", "*.extraHeader", "*.token", "*.password", "*.smtpPass", "*.smtppass"]
              add_effects: [credential]
        list:
          effects: [read]
          traits: [abbreviations]
          flags:
            [--path, --global, --system, --local, --worktree, -z --null, --name-only, --show-origin, --show-scope, --show-names,
             --bool, --int, --bool-or-int, --bool-or-str, --expiry-date, --includes]
          options: {--blob: revision, --url: text, -f --file: read, -t --type: text}
          operands: [text...]
          variants:
            - if_first_operand: ["*.extraheader", "*.extraHeader", "*.token", "*.password", "*.smtpPass", "*.smtppass"]
              add_effects: [credential]
        set:
          effects: [write, script]
          traits: [abbreviations]
          flags:
            [--global, --system, --local, --worktree, --bool, --int, --bool-or-int, --bool-or-str, --path, --expiry-date, --all,
             --fixed-value, --append]
          options: {-f --file: edit, --blob: text, -t --type: text, --value: text, --comment: text}
          operands: [setting_words]
          variants:
            - if_first_operand:
                [user.*, author.*, committer.*, color.*, advice.*, column.*, i18n.*, log.*, status.*, rerere.*,
                 init.defaultBranch, init.defaultbranch, pull.rebase, pull.ff, push.default, push.autoSetupRemote, fetch.prune,
                 commit.gpgsign, commit.gpgSign, commit.verbose, tag.gpgsign, tag.gpgSign, tag.sort, branch.sort,
                 branch.*.merge, branch.*.rebase, branch.*.description, core.autocrlf, core.safecrlf, core.eol, core.quotepath,
                 core.quotePath, core.filemode, core.fileMode, core.ignorecase, core.longpaths, core.abbrev, core.whitespace,
                 core.commentChar, merge.conflictstyle, merge.conflictStyle, merge.ff, diff.renames, diff.algorithm,
                 diff.noprefix, diff.mnemonicPrefix, rebase.autostash, rebase.autoStash, rebase.autosquash, rebase.autoSquash,
                 rebase.updateRefs, gc.auto]
              effects: [write]
            - {if_any: [--global, --system], add_effects: [system]}
        unset: {extends: git config set, effects: [write, script]}
        edit: {effects: [write, script], traits: [any_options], options: {-f --file: edit}, operands: [text...]}
        rename-section: {effects: [write, script], traits: [any_options], options: {-f --file: edit}, operands: [text...]}
        remove-section: {effects: [write, script], traits: [any_options], options: {-f --file: edit}, operands: [text...]}
    credential: {effects: [credential], operands: [text]}
    credential-*: {effects: [credential], traits: [any_options], operands: [text...]}
  examples:
    - {command: git --no-pager log --oneline -3, effects: [read]}
    - {command: git log --never-heard-of-it, effects: [read, unknown]}
    - {command: git show --stat HEAD:notes.txt, effects: [read], matches: [read:notes.txt]}
    - {command: git diff --cached --output=out.diff, effects: [read, write], matches: [write:out.diff]}
    - {command: git status -sb, effects: [read]}
    - {command: git grep -n TODO src, effects: [read], matches: [read:src]}
    - command: "git commit -nm \"mention --amend\""
      effects: [write]
      matches: [bash:git commit --no-verify *]
      does_not_match: [bash:git commit --amend *]
    - {command: git checkout main, effects: [write]}
    - {command: git checkout -b fix/parser origin/main, effects: [write]}
    - {command: git checkout v1.2.3, effects: [write]}
    - {command: git checkout -- ., effects: [write, destructive]}
    - {command: git checkout src/main.rs, effects: [write, destructive]}
    - {command: "git checkout HEAD~1 Cargo.toml", effects: [write, destructive], matches: [write:Cargo.toml]}
    - {command: git restore a.txt, effects: [write, destructive]}
    - {command: git restore --staged a.txt, effects: [write], does_not_match: [write:a.txt]}
    - {command: "git reset HEAD~2 --har", effects: [write, destructive], matches: [bash:git reset --hard *]}
    - {command: git clean -fd, effects: [destructive], matches: [bash:git clean --force *]}
    - {command: git clean -nd, effects: [read]}
    - {command: git stash, effects: [write]}
    - {command: git stash drop, effects: [destructive]}
    - {command: "git branch --list 'fix/*'", effects: [read]}
    - {command: git branch topic, effects: [write]}
    - {command: git branch -D topic, effects: [write, destructive], matches: [bash:git branch --delete --force *]}
    - {command: git rebase -i --autosquash main, effects: [write]}
    - {command: git fetch origin --prune, effects: [remote_read]}
    - {command: git push -u origin main, effects: [remote_write]}
    - {command: git push origin +main, effects: [remote_write, destructive]}
    - {command: git push origin :old, effects: [remote_write, destructive]}
    - {command: git push --force-with-lease, effects: [remote_write, destructive], does_not_match: [bash:git push --force *]}
    - {command: git config user.email, effects: [read]}
    - {command: git config user.email dev@example.com, effects: [write]}
    - {command: git config core.hooksPath hooks, effects: [write, script]}
    - {command: git config set core.hooksPath hooks, effects: [write, script]}
    - {command: git -c color.ui=never status, effects: [read]}
    - {command: git -c color.ui=never -c core.hooksPath=hooks commit -m x, effects: [write, script]}
    - {command: git -c user.name=hook commit -m x, effects: [write]}
    - {command: git credential fill, effects: [credential]}
