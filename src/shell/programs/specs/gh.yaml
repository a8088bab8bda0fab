# The GitHub CLI.

gh:
  effects: [read]
  traits: [global_options]
  flags: [--help, --version]
  options: {-R --repo: url_or_text}
  variants:
    # HOST/OWNER/REPO sends the request to another host.
    - {if_any: [--repo=*.*/*/*], unless: [--repo=github.com/*, --repo=https://*], add_effects: [unknown]}
  subcommands:
    help: {effects: [read], options: {-s --shell: text}, operands: [text...]}
    version: {effects: [read], options: {-s --shell: text}, operands: [text...]}
    completion: {effects: [read], options: {-s --shell: text}, operands: [text...]}
    licenses: {effects: [read], options: {-s --shell: text}, operands: [text...]}
    api:
      effects: [remote_read]
      flags: [--allow-escape-sequences, -i --include, --paginate, --silent, --slurp, --verbose]
      options:
        {-F --field: data, --input: read, -f --raw-field: message, --cache: text, -H --header: text, --hostname: host,
         -q --jq: jq_program, -X --method: text, -p --preview: text, -t --template: text}
      operands: [url_or_text...]
      variants:
        # A field or a body makes the default method POST.
        - {if_any: [--field, --raw-field, --input, --method], effects: [remote_write]}
        - {if_any: [--method=GET, --method=HEAD], effects: [remote_read]}
        - {if_any: [--method=POST, --method=PUT, --method=PATCH, --method=DELETE], effects: [remote_write]}
        - {if_first_operand: [graphql], if_any: ["--raw-field=query=*{*", "--field=query=*{*"], effects: [remote_read]}
        - if_first_operand: [graphql, /graphql, "*/graphql"]
          if_any: [--raw-field=query=*mutation*, --field=query=*mutation*, --field=query=@*, --input]
          effects: [remote_write]
        - {if_any: [--header=*method*], effects: [remote_write]}
        - if_any:
            [--method=DELETE, --raw-field=query=*mutation*delete*, --field=query=*mutation*delete*,
             --raw-field=query=*mutation*updateRef*force*]
          effects: [remote_write, destructive]
        - if_operand: ["*/git/refs/*"]
          if_any: [--field=force=true, --raw-field=force=true]
          effects: [remote_write, destructive]
        - if_operand: ["*/registration-token", "*/remove-token", "*/access_tokens", "*/generate-jitconfig"]
          add_effects: [credential]
    auth:
      effects: [read]
      subcommands:
        status:
          effects: [remote_read]
          flags: [-a --active, -t --show-token]
          options: {-h --hostname: host, --jq: jq_program, --json: text, --template: text}
          variants:
            - {if_any: [--show-token], add_effects: [credential]}
        token: {effects: [credential], options: {-h --hostname: host, -u --user: text}}
        git-credential: {effects: [credential], operands: [text]}
        login:
          effects: [system]
          flags: [-c --clipboard, --insecure-storage, --skip-ssh-key, -w --web, --with-token]
          options: {-p --git-protocol: text, -h --hostname: host, -s --scopes: text}
        logout: {effects: [system], options: {-h --hostname: host, -u --user: text}}
        refresh:
          effects: [system]
          flags: [-c --clipboard, --insecure-storage, --reset-scopes]
          options: {-h --hostname: host, -r --remove-scopes: text, -s --scopes: text}
        switch: {effects: [system], options: {-h --hostname: host, -u --user: text}}
        setup-git: {effects: [system], flags: [-f --force --hostname]}
    pr:
      effects: [read]
      subcommands:
        checks:
          effects: [remote_read]
          flags: [--fail-fast, --required, -w --web]
          options: {--watch: optional text, -i --interval: text, -q --jq: jq_program, --json: text, -t --template: text}
          operands: [url_or_text...]
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [-d --draft, -w --web]
          options:
            {--app: text, -a --assignee: text, -A --author: text, -B --base: text, -H --head: text, -q --jq: jq_program,
             --json: text, -l --label: text, -L --limit: text, -S --search: message, -s --state: text, -t --template: text}
          operands: [url_or_text...]
        status:
          effects: [remote_read]
          flags: [-c --conflict-status]
          options: {-q --jq: jq_program, --json: text, -t --template: text}
          operands: [url_or_text...]
        diff:
          effects: [remote_read]
          flags: [--allow-escape-sequences, --name-only, --patch, -w --web]
          options: {--color: text, -e --exclude: text}
          operands: [url_or_text...]
        view:
          effects: [remote_read]
          flags: [-c --comments, -w --web]
          options: {-q --jq: jq_program, --json: text, -t --template: text}
          operands: [url_or_text...]
        checkout:
          aliases: [co]
          effects: [remote_read, write]
          flags: [--detach, -f --force, --recurse-submodules]
          options: {--worktree: write, -b --branch: text}
          operands: [url_or_text]
          variants:
            - {if_any: [--force], add_effects: [destructive]}
        create:
          aliases: [new]
          effects: [remote_write]
          flags: [-d --draft, --dry-run, -e --editor, -f --fill, --fill-first, --fill-verbose, --no-maintainer-edit, -w --web]
          options:
            {-a --assignee: text, --attach: read, -B --base: text, -b --body: message, -F --body-file: read, -H --head: text,
             -l --label: text, -m --milestone: text, -p --project: text, --recover: read, -r --reviewer: text,
             -T --template: text, -t --title: message}
          operands: [url_or_text...]
        comment:
          effects: [remote_write]
          flags: [--create-if-none, --delete-last, --edit-last, -e --editor, -w --web, --yes]
          options: {--attach: read, -b --body: message, -F --body-file: read}
          operands: [url_or_text...]
          variants:
            - {if_any: [--delete-last], add_effects: [destructive]}
        edit:
          effects: [remote_write]
          flags: [--remove-milestone]
          options:
            {--add-assignee: text, --add-label: text, --add-project: text, --add-reviewer: text, --attach: read,
             -B --base: text, -b --body: message, -F --body-file: read, -m --milestone: text, --remove-assignee: text,
             --remove-label: text, --remove-project: text, --remove-reviewer: text, -t --title: message}
          operands: [url_or_text...]
        lock: {effects: [remote_write], options: {-r --reason: text}, operands: [url_or_text...]}
        unlock: {effects: [remote_write], operands: [url_or_text...]}
        merge:
          effects: [remote_write]
          flags: [--admin, --auto, -d --delete-branch, --disable-auto, -m --merge, -r --rebase, -s --squash]
          options:
            {-A --author-email: text, -b --body: message, -F --body-file: read, --match-head-commit: text,
             -t --subject: message}
          operands: [url_or_text...]
        ready: {effects: [remote_write], flags: [--undo], operands: [url_or_text...]}
        reopen: {effects: [remote_write], options: {-c --comment: message}, operands: [url_or_text...]}
        revert:
          effects: [remote_write]
          flags: [-d --draft]
          options: {-b --body: message, -F --body-file: read, -t --title: message}
          operands: [url_or_text...]
        review:
          effects: [remote_write]
          flags: [-a --approve, -c --comment, -r --request-changes]
          options: {-b --body: message, -F --body-file: read}
          operands: [url_or_text...]
        update-branch: {effects: [remote_write], flags: [--rebase], operands: [url_or_text...]}
        close:
          effects: [remote_write]
          flags: [-d --delete-branch]
          options: {-c --comment: message}
          operands: [url_or_text...]
          variants:
            - {if_any: [--delete-branch], add_effects: [destructive]}
    co: {same_as: gh pr checkout}
    issue:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [-w --web]
          options:
            {--app: text, -a --assignee: text, -A --author: text, -q --jq: jq_program, --json: text, -l --label: text,
             -L --limit: text, --mention: text, -m --milestone: text, -S --search: message, -s --state: text,
             -t --template: text, --type: text}
          operands: [url_or_text...]
        status:
          effects: [remote_read]
          options: {-q --jq: jq_program, --json: text, -t --template: text}
          operands: [url_or_text...]
        view:
          effects: [remote_read]
          flags: [-c --comments, -w --web]
          options: {-q --jq: jq_program, --json: text, -t --template: text}
          operands: [url_or_text...]
        create:
          aliases: [new]
          effects: [remote_write]
          flags: [-e --editor, -w --web]
          options:
            {-a --assignee: text, --attach: read, --blocked-by: text, --blocking: text, -b --body: message,
             -F --body-file: read, -l --label: text, -m --milestone: text, --parent: text, -p --project: text, --recover: read,
             -T --template: text, -t --title: message, --type: text}
          operands: [url_or_text...]
        close:
          effects: [remote_write]
          options: {-c --comment: message, --duplicate-of: text, -r --reason: text}
          operands: [url_or_text...]
        comment:
          effects: [remote_write]
          flags: [--create-if-none, --delete-last, --edit-last, -e --editor, -w --web, --yes]
          options: {--attach: read, -b --body: message, -F --body-file: read}
          operands: [url_or_text...]
          variants:
            - {if_any: [--delete-last], add_effects: [destructive]}
        edit:
          effects: [remote_write]
          flags: [--remove-milestone, --remove-parent, --remove-type]
          options:
            {--add-assignee: text, --add-blocked-by: text, --add-blocking: text, --add-label: text, --add-project: text,
             --add-sub-issue: text, --attach: read, -b --body: message, -F --body-file: read, -m --milestone: text,
             --parent: text, --remove-assignee: text, --remove-blocked-by: text, --remove-blocking: text, --remove-label: text,
             --remove-project: text, --remove-sub-issue: text, -t --title: message, --type: text}
          operands: [url_or_text...]
        lock: {effects: [remote_write], options: {-r --reason: text}, operands: [url_or_text...]}
        unlock: {effects: [remote_write], operands: [url_or_text...]}
        pin: {effects: [remote_write], operands: [url_or_text...]}
        unpin: {effects: [remote_write], operands: [url_or_text...]}
        reopen: {effects: [remote_write], options: {-c --comment: message}, operands: [url_or_text...]}
        transfer: {effects: [remote_write], operands: [url_or_text...]}
        develop:
          effects: [remote_write]
          flags: [-c --checkout, -l --list]
          options: {-b --base: text, --branch-repo: text, -n --name: text, --worktree: text}
          operands: [url_or_text...]
        delete: {effects: [remote_write, destructive], flags: [--yes], operands: [url_or_text...]}
    discussion:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [--answered, -w --web]
          options:
            {--after: text, -A --author: text, -c --category: text, -q --jq: jq_program, --json: text, -l --label: text,
             -L --limit: text, --order: text, -S --search: message, --sort: text, -s --state: text, -t --template: text}
          operands: [url_or_text...]
        view:
          effects: [remote_read]
          flags: [-c --comments, -w --web]
          options: {--after: text, -q --jq: jq_program, --json: text, -L --limit: text, --order: text, -t --template: text}
          operands: [url_or_text...]
        create:
          effects: [remote_write]
          options: {-b --body: message, -F --body-file: read, -c --category: text, -l --label: text, -t --title: message}
          operands: [url_or_text...]
        comment:
          effects: [remote_write]
          flags: [--delete, --edit, --yes]
          options: {-b --body: message, -F --body-file: read}
          operands: [url_or_text...]
          variants:
            - {if_any: [--delete], add_effects: [destructive]}
        edit:
          effects: [remote_write]
          options:
            {--add-label: text, -b --body: message, -F --body-file: read, -c --category: text, --remove-label: text,
             -t --title: message}
          operands: [url_or_text...]
    repo:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [--archived, --fork, --no-archived, --source]
          options:
            {-q --jq: jq_program, --json: text, -l --language: text, -L --limit: text, -t --template: text, --topic: text,
             --visibility: text}
          operands: [url_or_text...]
        view:
          effects: [remote_read]
          flags: [-w --web]
          options: {-b --branch: text, -q --jq: jq_program, --json: text, -t --template: text}
          operands: [url_or_text...]
        read-dir:
          effects: [remote_read]
          options: {-q --jq: jq_program, --json: text, --ref: text, -t --template: text}
          operands: [url_or_text...]
        read-file:
          effects: [remote_read]
          flags: [--allow-escape-sequences, --clobber]
          options: {-q --jq: jq_program, --json: text, -o --output: write, --ref: text, -t --template: text}
          operands: [text...]
          variants:
            - {if_any: [--output], add_effects: [write]}
        clone:
          effects: [remote_read, write]
          flags: [--no-upstream]
          options: {"--": arguments, -u --upstream-remote-name: text}
          operands: [repository, write]
          variants:
            # What follows goes to `git clone`, whose options can run a command.
            - {if_any: ["--"], add_effects: [unknown]}
        set-default:
          effects: [write]
          flags: [-u --unset, -v --view]
          operands: [url_or_text]
          variants:
            - {if_any: [--view], effects: [read]}
        create:
          aliases: [new]
          effects: [remote_write]
          flags:
            [--add-readme, -c --clone, --disable-issues, --disable-wiki, --include-all-branches, --internal, --private,
             --public, --push]
          options:
            {-d --description: message, -g --gitignore: text, -h --homepage: text, -l --license: text, -r --remote: text,
             -s --source: text, -t --team: text, -p --template: text}
          operands: [url_or_text...]
        edit:
          effects: [remote_write]
          flags:
            [--accept-visibility-change-consequences, --allow-forking, --allow-update-branch, --delete-branch-on-merge,
             --enable-advanced-security, --enable-auto-merge, --enable-discussions, --enable-issues, --enable-merge-commit,
             --enable-projects, --enable-rebase-merge, --enable-secret-scanning, --enable-secret-scanning-push-protection,
             --enable-squash-merge, --enable-wiki, --template]
          options:
            {--add-topic: text, --default-branch: text, -d --description: message, -h --homepage: text, --remove-topic: text,
             --squash-merge-commit-message: text, --visibility: text}
          operands: [url_or_text...]
        fork:
          effects: [remote_write]
          flags: [--clone, --default-branch-only, --remote]
          options: {--fork-name: text, --org: text, --remote-name: text}
          operands: [url_or_text...]
        rename: {effects: [remote_write], flags: [-y --yes], operands: [url_or_text...]}
        archive: {effects: [remote_write], flags: [-y --yes], operands: [url_or_text...]}
        unarchive: {effects: [remote_write], flags: [-y --yes], operands: [url_or_text...]}
        sync:
          effects: [remote_write]
          flags: [--force]
          options: {-b --branch: text, -s --source: text}
          operands: [url_or_text...]
          variants:
            - {if_any: [--force], add_effects: [destructive]}
        delete: {effects: [remote_write, destructive], flags: [--yes], operands: [url_or_text]}
        gitignore, license:
          effects: [read]
          subcommands:
            list: {aliases: [ls], effects: [remote_read], operands: [text]}
            view: {effects: [remote_read], operands: [text]}
        autolink, deploy-key:
          effects: [read]
          subcommands:
            list:
              aliases: [ls]
              effects: [remote_read]
              options: {--json: text, -q --jq: jq_program, -t --template: text}
              operands: [text]
            view: {effects: [remote_read], options: {--json: text, -q --jq: jq_program, -t --template: text}, operands: [text]}
            create: {effects: [remote_write], traits: [any_options]}
            add: {effects: [remote_write], traits: [any_options]}
            delete: {effects: [remote_write, destructive], flags: [--yes], operands: [text]}
    release:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [--exclude-drafts, --exclude-pre-releases]
          options: {-q --jq: jq_program, --json: text, -L --limit: text, -O --order: text, -t --template: text}
          operands: [text...]
        view:
          effects: [remote_read]
          flags: [-w --web]
          options: {-q --jq: jq_program, --json: text, -t --template: text}
          operands: [text...]
        verify:
          effects: [remote_read]
          options: {--format: text, -q --jq: jq_program, -t --template: text}
          operands: [text...]
        download:
          effects: [remote_read, write]
          flags: [--allow-escape-sequences, --clobber, --skip-existing]
          options: {-A --archive: text, -D --dir: output_directory, -O --output: write, -p --pattern: text}
          operands: [text...]
          variants:
            - {unless: [--dir, --output], traits: [writes_cwd]}
        create:
          aliases: [new]
          effects: [remote_write]
          flags: [-d --draft, --fail-on-no-commits, --generate-notes, --latest, --notes-from-tag, -p --prerelease, --verify-tag]
          options:
            {--discussion-category: text, -n --notes: message, -F --notes-file: read, --notes-start-tag: text, --target: text,
             -t --title: message}
          operands: [text, read...]
        upload:
          effects: [remote_write]
          flags: [--clobber]
          operands: [text, read...]
          variants:
            - {if_any: [--clobber], add_effects: [destructive]}
        edit:
          effects: [remote_write]
          flags: [--draft, --latest, --prerelease, --verify-tag]
          options:
            {--discussion-category: text, -n --notes: message, -F --notes-file: read, --tag: text, --target: text,
             -t --title: message}
          operands: [text, read...]
        delete: {effects: [remote_write, destructive], flags: [--cleanup-tag, -y --yes], operands: [text...]}
        delete-asset: {effects: [remote_write, destructive], flags: [-y --yes], operands: [text...]}
    run:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [-a --all]
          options:
            {-b --branch: text, -c --commit: text, --created: text, -e --event: text, -q --jq: jq_program, --json: text,
             -L --limit: text, -s --status: text, -t --template: text, -u --user: text, -w --workflow: text}
          operands: [text...]
        view:
          effects: [remote_read]
          flags: [--exit-status, --log, --log-failed, -v --verbose, -w --web]
          options: {-a --attempt: text, -j --job: text, -q --jq: jq_program, --json: text, -t --template: text}
          operands: [text...]
        watch: {effects: [remote_read], flags: [--compact, --exit-status], options: {-i --interval: text}, operands: [text...]}
        download:
          effects: [remote_read, write]
          options: {-D --dir: output_directory, -n --name: text, -p --pattern: text}
          operands: [text...]
          variants:
            - {unless: [--dir], traits: [writes_cwd]}
        cancel: {effects: [remote_write], flags: [--force], operands: [text...]}
        rerun: {effects: [remote_write], flags: [-d --debug, --failed], options: {-j --job: text}, operands: [text...]}
        delete: {effects: [remote_write, destructive], operands: [text...]}
    workflow:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [-a --all]
          options: {-q --jq: jq_program, --json: text, -L --limit: text, -t --template: text}
          operands: [text...]
        view: {effects: [remote_read], flags: [-w --web, -y --yaml], options: {-r --ref: text}, operands: [text...]}
        run:
          effects: [remote_write]
          flags: [--json]
          options: {-F --field: data, -f --raw-field: text, -r --ref: text}
          operands: [text...]
        enable: {effects: [remote_write], operands: [text...]}
        disable: {effects: [remote_write], operands: [text...]}
    cache:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          options:
            {-q --jq: jq_program, --json: text, -k --key: text, -L --limit: text, -O --order: text, -r --ref: text,
             -S --sort: text, -t --template: text}
        delete: {effects: [remote_write], flags: [-a --all], options: {-r --ref: text}, operands: [text...]}
    search:
      effects: [read]
      subcommands:
        code:
          effects: [remote_read]
          flags: [-w --web]
          options:
            {--extension: text, --filename: text, -q --jq: jq_program, --json: text, --language: text, -L --limit: text,
             --match: text, --owner: text, --size: text, -t --template: text}
          operands: [message...]
        commits:
          effects: [remote_read]
          flags: [--merge, -w --web]
          options:
            {--author: text, --author-date: text, --author-email: text, --author-name: text, --committer: text,
             --committer-date: text, --committer-email: text, --committer-name: text, --hash: text, -q --jq: jq_program,
             --json: text, -L --limit: text, --order: text, --owner: text, --parent: text, --sort: text, -t --template: text,
             --tree: text, --visibility: text}
          operands: [message...]
        issues:
          effects: [remote_read]
          flags: [--archived, --include-prs, --locked, --no-assignee, --no-label, --no-milestone, --no-project, -w --web]
          options:
            {--app: text, --assignee: text, --author: text, --closed: text, --commenter: text, --comments: text,
             --created: text, --interactions: text, --involves: text, -q --jq: jq_program, --json: text, --label: text,
             --language: text, -L --limit: text, --match: text, --mentions: text, --milestone: text, --order: text,
             --owner: text, --project: text, --reactions: text, --search-type: text, --sort: text, --state: text,
             --team-mentions: text, -t --template: text, --updated: text, --visibility: text}
          operands: [message...]
        prs:
          effects: [remote_read]
          flags: [--archived, --draft, --locked, --merged, --no-assignee, --no-label, --no-milestone, --no-project, -w --web]
          options:
            {--app: text, --assignee: text, --author: text, -B --base: text, --checks: text, --closed: text, --commenter: text,
             --comments: text, --created: text, -H --head: text, --interactions: text, --involves: text, -q --jq: jq_program,
             --json: text, --label: text, --language: text, -L --limit: text, --match: text, --mentions: text,
             --merged-at: text, --milestone: text, --order: text, --owner: text, --project: text, --reactions: text,
             --review: text, --review-requested: text, --reviewed-by: text, --sort: text, --state: text, --team-mentions: text,
             -t --template: text, --updated: text, --visibility: text}
          operands: [message...]
        repos:
          effects: [remote_read]
          flags: [--archived, -w --web]
          options:
            {--created: text, --followers: text, --forks: text, --good-first-issues: text, --help-wanted-issues: text,
             --include-forks: text, -q --jq: jq_program, --json: text, --language: text, --license: text, -L --limit: text,
             --match: text, --number-topics: text, --order: text, --owner: text, --size: text, --sort: text, --stars: text,
             -t --template: text, --topic: text, --updated: text, --visibility: text}
          operands: [message...]
    status: {effects: [remote_read], options: {-e --exclude: text, -o --org: text}, operands: [text...]}
    browse:
      effects: [remote_read]
      flags: [-a --actions, --blame, -n --no-browser, -p --projects, -r --releases, -s --settings, -w --wiki]
      options: {-b --branch: text, -c --commit: optional text}
      operands: [text...]
    gist:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [--include-content, --public, --secret]
          options: {--filter: text, -L --limit: text}
          operands: [url_or_text]
        view:
          effects: [remote_read]
          flags: [--allow-escape-sequences, --files, -r --raw, -w --web]
          options: {-f --filename: text}
          operands: [url_or_text]
        clone: {effects: [remote_read, write], operands: [url_or_text, write]}
        create:
          aliases: [new]
          effects: [remote_write]
          flags: [-p --public, -w --web]
          options: {-d --desc: message, -f --filename: text}
          operands: [read...]
        edit:
          effects: [remote_write]
          options: {-a --add: read, -d --desc: message, -f --filename: text, -r --remove: text}
          operands: [url_or_text, read]
          variants:
            - {if_any: [--remove], add_effects: [destructive]}
        rename: {effects: [remote_write], operands: [text...]}
        delete: {effects: [remote_write, destructive], flags: [--yes], operands: [text]}
    label:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [-w --web]
          options:
            {-q --jq: jq_program, --json: text, -L --limit: text, --order: text, -S --search: message, --sort: text,
             -t --template: text}
        create:
          effects: [remote_write]
          flags: [-f --force]
          options: {-c --color: text, -d --description: message}
          operands: [text...]
        edit:
          effects: [remote_write]
          options: {-c --color: text, -d --description: message, -n --name: text}
          operands: [text...]
        clone: {effects: [remote_write], flags: [-f --force], operands: [text...]}
        delete: {effects: [remote_write, destructive], flags: [--yes], operands: [text]}
    secret:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [-u --user]
          options: {-a --app: text, -e --env: text, -q --jq: jq_program, --json: text, -o --org: text, -t --template: text}
        set:
          effects: [remote_write]
          flags: [--no-repos-selected, --no-store, -u --user]
          options:
            {-b --body: secret, -a --app: text, -e --env: text, -f --env-file: read, -o --org: text, -r --repos: text,
             -v --visibility: text}
          operands: [text...]
        delete:
          aliases: [remove]
          effects: [remote_write, destructive]
          flags: [-u --user]
          options: {-a --app: text, -e --env: text, -o --org: text}
          operands: [text]
    variable:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          options: {-e --env: text, -q --jq: jq_program, --json: text, -o --org: text, -t --template: text}
          operands: [text]
        get:
          effects: [remote_read]
          options: {-e --env: text, -q --jq: jq_program, --json: text, -o --org: text, -t --template: text}
          operands: [text]
        set:
          effects: [remote_write]
          options:
            {-b --body: message, -e --env: text, -f --env-file: read, -o --org: text, -r --repos: text, -v --visibility: text}
          operands: [text...]
        delete:
          aliases: [remove]
          effects: [remote_write, destructive]
          options: {-e --env: text, -o --org: text}
          operands: [text]
    project:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [--closed, -w --web]
          options: {--format: text, -q --jq: jq_program, -L --limit: text, --owner: text, -t --template: text}
          operands: [text]
        view:
          effects: [remote_read]
          flags: [-w --web]
          options: {--format: text, -q --jq: jq_program, --owner: text, -t --template: text}
          operands: [text]
        field-list:
          effects: [remote_read]
          options: {--format: text, -q --jq: jq_program, -L --limit: text, --owner: text, -t --template: text}
          operands: [text]
        item-list:
          effects: [remote_read]
          options:
            {--field: text, --field-id: text, --format: text, -q --jq: jq_program, -L --limit: text, --owner: text,
             --query: message, -t --template: text}
          operands: [text]
        close: {effects: [remote_write], traits: [any_options], operands: [text...]}
        copy: {effects: [remote_write], traits: [any_options], operands: [text...]}
        create: {effects: [remote_write], traits: [any_options], operands: [text...]}
        edit: {effects: [remote_write], traits: [any_options], operands: [text...]}
        field-create: {effects: [remote_write], traits: [any_options], operands: [text...]}
        item-add: {effects: [remote_write], traits: [any_options], operands: [text...]}
        item-archive: {effects: [remote_write], traits: [any_options], operands: [text...]}
        item-create: {effects: [remote_write], traits: [any_options], operands: [text...]}
        item-edit: {effects: [remote_write], traits: [any_options], operands: [text...]}
        link: {effects: [remote_write], traits: [any_options], operands: [text...]}
        unlink: {effects: [remote_write], traits: [any_options], operands: [text...]}
        mark-template: {effects: [remote_write], traits: [any_options], operands: [text...]}
        delete: {effects: [remote_write, destructive], traits: [any_options], operands: [text...]}
        field-delete: {effects: [remote_write, destructive], traits: [any_options], operands: [text...]}
        item-delete: {effects: [remote_write, destructive], traits: [any_options], operands: [text...]}
    org:
      effects: [read]
      subcommands:
        list: {aliases: [ls], effects: [remote_read], options: {-L --limit: text}}
    ruleset:
      aliases: [rs]
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [-p --parents, -w --web]
          options: {-L --limit: text, -o --org: text}
          operands: [text]
        view: {effects: [remote_read], flags: [-p --parents, -w --web], options: {-o --org: text}, operands: [text]}
        check: {effects: [remote_read], flags: [--default, -w --web], operands: [text]}
    ssh-key, gpg-key:
      effects: [read]
      subcommands:
        list: {aliases: [ls], effects: [remote_read]}
        add: {effects: [remote_write], options: {-t --title: message, --type: text}, operands: [read]}
        delete: {effects: [remote_write, destructive], flags: [-y --yes], operands: [text]}
    codespace:
      aliases: [cs]
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [-w --web]
          options: {-q --jq: jq_program, --json: text, -L --limit: text, -o --org: text, -t --template: text, -u --user: text}
        view:
          effects: [remote_read]
          options: {-c --codespace: text, -q --jq: jq_program, --json: text, --repo-owner: text, -t --template: text}
        create: {effects: [remote_write], traits: [any_options]}
        edit: {effects: [remote_write], traits: [any_options]}
        stop: {effects: [remote_write], traits: [any_options]}
        cp: {effects: [remote_write], traits: [any_options]}
        ssh:
          effects: [remote_write]
          flags: [--config, -d --debug]
          options: {-c --codespace: text, --debug-file: text, --profile: text, --repo-owner: text, --server-port: text}
          operands: [remote_joined_script]
        delete:
          effects: [remote_write, destructive]
          flags: [--all, -f --force]
          options: {-c --codespace: text, --days: text, -o --org: text, --repo-owner: text, -u --user: text}
        rebuild: {effects: [remote_write, destructive], flags: [--full], options: {-c --codespace: text, --repo-owner: text}}
    agent-task:
      effects: [read]
      subcommands:
        list:
          effects: [remote_read]
          flags: [-w --web]
          options: {-q --jq: jq_program, --json: text, -L --limit: text, -t --template: text}
          operands: [text]
        view:
          effects: [remote_read]
          flags: [--follow, --log, -w --web]
          options: {-q --jq: jq_program, --json: text, -t --template: text}
          operands: [text]
        create:
          effects: [remote_write]
          flags: [--follow]
          options: {-b --base: text, -a --custom-agent: text, -F --from-file: read}
          operands: [message]
    extension:
      aliases: [extensions, ext]
      effects: [read]
      subcommands:
        list: {aliases: [ls], effects: [read]}
        search:
          effects: [remote_read]
          flags: [-w --web]
          options:
            {-q --jq: jq_program, --json: text, --license: text, -L --limit: text, --order: text, --owner: text, --sort: text,
             -t --template: text}
          operands: [message...]
        install: {effects: [install], flags: [--force], options: {--pin: text}, operands: [url_or_maybe_file]}
        upgrade: {effects: [install], flags: [--all, --dry-run, --force], operands: [url_or_maybe_file]}
        remove: {effects: [system], operands: [text]}
        exec: {effects: [script], operands: [text, arguments]}
    skill:
      effects: [read]
      subcommands:
        search:
          effects: [remote_read]
          options: {-q --jq: jq_program, --json: text, -L --limit: text, --owner: text, --page: text, -t --template: text}
          operands: [message...]
        preview: {aliases: [show], effects: [remote_read], flags: [--allow-hidden-dirs], operands: [message...]}
        install: {effects: [install], traits: [any_options]}
        update: {effects: [install], traits: [any_options]}
        publish: {effects: [remote_write], traits: [any_options]}
    config:
      effects: [read]
      subcommands:
        get:
          effects: [read]
          options: {-h --host: text}
          operands: [text]
          variants:
            - {if_operand: [oauth_token], effects: [credential]}
        list:
          aliases: [ls]
          effects: [read]
          options: {-h --host: text}
          operands: [text]
          variants:
            - {if_operand: [oauth_token], effects: [credential]}
        # A pager, an editor, a browser and an alias are commands that run later.
        set: {effects: [system, script], options: {-h --host: text}, operands: [text...]}
    alias:
      effects: [read]
      subcommands:
        list: {aliases: [ls], effects: [read]}
        set: {effects: [system, script], traits: [any_options]}
        import: {effects: [system, script], traits: [any_options]}
        delete: {effects: [system, script], traits: [any_options]}
  examples:
    - {command: gh pr view 7 --json title -q .title, effects: [remote_read]}
    - {command: gh pr checks 7 --repo o/r --watch, effects: [remote_read]}
    - {command: gh pr merge 7 -sd, effects: [remote_write], matches: [bash:gh pr merge --delete-branch *]}
    - command: "gh issue create --title note --body \"avoid --force\""
      effects: [remote_write]
      does_not_match: [bash:* --force*]
    - {command: gh pr create -F body.md, effects: [remote_write], matches: [read:body.md]}
    - {command: gh api repos/o/r/pulls --paginate, effects: [remote_read]}
    - {command: gh api -X GET search/issues -f q=parser, effects: [remote_read]}
    - {command: gh api repos/o/r/issues -f title=x, effects: [remote_write]}
    - {command: gh api repos/o/r -XDELETE, effects: [remote_write, destructive], matches: [bash:gh api -X DELETE*]}
    - {command: "gh api graphql -f query='query { viewer { login } }'", effects: [remote_read]}
    - {command: "gh api graphql -f query='mutation { addStar }' -f owner=o", effects: [remote_write]}
    - {command: gh api graphql -F query=@q.graphql, effects: [remote_write], matches: [read:q.graphql]}
    - {command: gh auth status, effects: [remote_read]}
    - {command: gh auth status -t, effects: [remote_read, credential]}
    - {command: gh auth token, effects: [credential]}
    - {command: gh repo delete o/r --yes, effects: [remote_write, destructive]}
