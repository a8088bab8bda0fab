# The GitLab CLI.

glab:
  effects: [read]
  traits: [global_options]
  flags: [-h --help, --version]
  options: {-R --repo: url_or_text}
  subcommands:
    help: {effects: [read], options: {-s --shell: text}, operands: [text...]}
    version: {effects: [read], options: {-s --shell: text}, operands: [text...]}
    completion: {effects: [read], options: {-s --shell: text}, operands: [text...]}
    api:
      effects: [remote_read]
      flags: [-i --include, --paginate, --silent]
      options:
        {-F --field: data, --form: data, --input: read, -f --raw-field: message, -H --header: text, --hostname: host,
         -X --method: text, --output: text}
      operands: [url_or_text...]
      variants:
        # A field or a body makes the default method POST.
        - {if_any: [--field, --raw-field, --form, --input, --method], effects: [remote_write]}
        - {if_any: [--method=GET, --method=HEAD], effects: [remote_read]}
        - {if_any: [--method=POST, --method=PUT, --method=PATCH, --method=DELETE], effects: [remote_write]}
        - {if_first_operand: [graphql], if_any: ["--raw-field=query=*{*", "--field=query=*{*"], effects: [remote_read]}
        - if_first_operand: [graphql]
          if_any: [--raw-field=query=*mutation*, --field=query=*mutation*, --field=query=@*, --input, --form]
          effects: [remote_write]
        - {if_any: [--header=*method*, --raw-field=_method=*, --field=_method=*], effects: [remote_write]}
        - if_any: [--method=DELETE, --raw-field=query=*mutation*delete*, --raw-field=query=*mutation*destroy*]
          effects: [remote_write, destructive]
        - if_operand: ["*/variables", "*/variables/*", "*/variables?*", "*/triggers", "*/secure_files/*", "*access_tokens*"]
          add_effects: [credential]
    auth:
      effects: [read]
      subcommands:
        status:
          effects: [remote_read]
          flags: [-a --all, -t --show-token]
          options: {--hostname: host}
          variants:
            - {if_any: [--show-token], add_effects: [credential]}
        login:
          effects: [system]
          traits: [any_options]
          options: {-t --token: secret, -j --job-token: secret, --hostname: host}
        logout:
          effects: [system]
          traits: [any_options]
          options: {-t --token: secret, -j --job-token: secret, --hostname: host}
        configure-docker:
          effects: [system]
          traits: [any_options]
          options: {-t --token: secret, -j --job-token: secret, --hostname: host}
        docker-helper: {effects: [credential], traits: [any_options]}
        git-credential: {effects: [credential], traits: [any_options]}
        dpop-gen: {effects: [credential], traits: [any_options]}
    mr:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [-A --all, -c --closed, -d --draft, -M --merged, --not-draft]
          options:
            {-a --assignee: text, --author: text, --created-after: text, --created-before: text, --deployed-after: text,
             --deployed-before: text, --environment: text, -g --group: text, -l --label: text, -m --milestone: text,
             --not-label: text, -o --order: text, -F --output: text, -p --page: text, -P --per-page: text, -r --reviewer: text,
             --search: message, -S --sort: text, -s --source-branch: text, -t --target-branch: text}
          operands: [url_or_text...]
        view:
          aliases: [show]
          effects: [remote_read]
          flags: [-c --comments, --resolved, -s --system-logs, --unresolved, -w --web]
          options: {-F --output: text, -p --page: text, -P --per-page: text}
          operands: [url_or_text...]
        diff: {effects: [remote_read], flags: [--raw], options: {--color: text}, operands: [url_or_text...]}
        approvers: {effects: [remote_read], options: {-F --output: text}, operands: [url_or_text...]}
        issues: {effects: [remote_read], operands: [url_or_text...]}
        checkout:
          effects: [remote_read, write]
          options: {-b --branch: text, -u --set-upstream-to: text}
          operands: [url_or_text]
        create:
          aliases: [new]
          effects: [remote_write]
          flags:
            [--allow-collaboration, --auto-merge, --copy-issue-labels, --create-source-branch, --draft, -f --fill,
             --fill-commit-body, --no-editor, --push, --recover, --remove-source-branch, --signoff, --squash-before-merge,
             -w --web, --wip, -y --yes]
          options:
            {-a --assignee: text, -d --description: message, -H --head: text, -l --label: text, -m --milestone: text,
             -i --related-issue: text, --reviewer: text, -s --source-branch: text, -b --target-branch: text,
             -t --title: message}
          operands: [url_or_text...]
        update:
          effects: [remote_write]
          flags:
            [--draft, -f --fill, --fill-commit-body, --lock-discussion, -r --ready, --remove-source-branch,
             --squash-before-merge, --unassign, --unlock-discussion, --wip, -y --yes]
          options:
            {-a --assignee: text, -d --description: message, -l --label: text, -m --milestone: text, --reviewer: text,
             --target-branch: text, -t --title: message, -u --unlabel: text}
          operands: [url_or_text...]
        merge:
          aliases: [accept]
          effects: [remote_write]
          flags: [--auto-merge, -r --rebase, -d --remove-source-branch, -s --squash, -y --yes]
          options: {-m --message: message, --sha: text, --squash-message: message}
          operands: [url_or_text...]
        note:
          aliases: [comment]
          effects: [remote_write]
          flags: [--unique]
          options: {-m --message: message}
          operands: [url_or_text...]
        approve: {effects: [remote_write], traits: [any_options], operands: [url_or_text...]}
        close: {effects: [remote_write], traits: [any_options], operands: [url_or_text...]}
        reopen: {effects: [remote_write], traits: [any_options], operands: [url_or_text...]}
        revoke: {effects: [remote_write], traits: [any_options], operands: [url_or_text...]}
        rebase: {effects: [remote_write], traits: [any_options], operands: [url_or_text...]}
        subscribe: {effects: [remote_write], traits: [any_options], operands: [url_or_text...]}
        unsubscribe: {effects: [remote_write], traits: [any_options], operands: [url_or_text...]}
        todo: {effects: [remote_write], traits: [any_options], operands: [url_or_text...]}
        for: {effects: [remote_write], traits: [any_options], operands: [url_or_text...]}
        delete: {aliases: [del], effects: [remote_write, destructive], operands: [url_or_text...]}
    issue, incident:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [-A --all, -c --closed, -C --confidential]
          options:
            {-a --assignee: text, --author: text, -e --epic: text, -g --group: text, --in: text, -t --issue-type: text,
             -i --iteration: text, -l --label: text, -m --milestone: text, --not-assignee: text, --not-author: text,
             --not-label: text, --order: text, -O --output: text, -F --output-format: text, -p --page: text,
             -P --per-page: text, --search: message, -s --sort: text}
          operands: [url_or_text...]
        view:
          aliases: [show]
          effects: [remote_read]
          flags: [-c --comments, -s --system-logs, -w --web]
          options: {-F --output: text, -p --page: text, -P --per-page: text}
          operands: [url_or_text...]
        create:
          aliases: [new]
          effects: [remote_write]
          flags: [-c --confidential, --no-editor, --recover, --web, -y --yes]
          options:
            {-a --assignee: text, -d --description: message, --due-date: text, --epic: text, -l --label: text,
             --link-type: text, --linked-issues: text, --linked-mr: text, -m --milestone: text, -e --time-estimate: text,
             -s --time-spent: text, -t --title: message, -w --weight: text}
          operands: [url_or_text...]
        update:
          effects: [remote_write]
          flags: [-c --confidential, --lock-discussion, -p --public, --unassign, --unlock-discussion]
          options:
            {-a --assignee: text, -d --description: message, --due-date: text, -l --label: text, -m --milestone: text,
             -t --title: message, -u --unlabel: text, -w --weight: text}
          operands: [url_or_text...]
        note: {aliases: [comment], effects: [remote_write], options: {-m --message: message}, operands: [url_or_text...]}
        close: {effects: [remote_write], operands: [url_or_text...]}
        reopen: {effects: [remote_write], operands: [url_or_text...]}
        subscribe: {effects: [remote_write], operands: [url_or_text...]}
        unsubscribe: {effects: [remote_write], operands: [url_or_text...]}
        delete: {aliases: [del], effects: [remote_write, destructive], operands: [url_or_text...]}
    ci:
      aliases: [pipe, pipeline]
      effects: [read]
      subcommands:
        list:
          effects: [remote_read]
          flags: [-y --yaml-errors]
          options:
            {-n --name: text, -o --order: text, -F --output: text, -p --page: text, -P --per-page: text, -r --ref: text,
             --scope: text, --sha: text, --sort: text, --source: text, -s --status: text, -a --updated-after: text,
             -b --updated-before: text, -u --username: text}
          operands: [text...]
        get:
          effects: [remote_read]
          flags: [-d --with-job-details, --with-variables]
          options: {-b --branch: text, -F --output: text, -p --pipeline-id: text}
          operands: [text...]
          variants:
            - {if_any: [--with-variables], add_effects: [credential]}
        status:
          effects: [remote_read]
          flags: [-c --compact, -l --live]
          options: {-b --branch: text, -F --output: text}
          operands: [text...]
        trace: {effects: [remote_read], options: {-b --branch: text, -p --pipeline-id: text}, operands: [text...]}
        view:
          effects: [remote_read]
          flags: [-w --web]
          options: {-b --branch: text, -p --pipelineid: text}
          operands: [text...]
        lint: {effects: [remote_read], flags: [--dry-run, --include-jobs], options: {--ref: text}, operands: [url_or_file]}
        run:
          effects: [remote_write]
          flags: [--mr, -w --web]
          options:
            {-b --branch: text, -i --input: text, --variables: text, --variables-env: text, --variables-file: read,
             -f --variables-from: read}
        cancel: {effects: [remote_write], traits: [any_options], operands: [text...]}
        retry: {effects: [remote_write], traits: [any_options], operands: [text...]}
        trigger: {effects: [remote_write], traits: [any_options], operands: [text...]}
        run-trig: {effects: [remote_write], traits: [any_options], operands: [text...]}
        delete: {effects: [remote_write, destructive], traits: [any_options], operands: [text...]}
    job:
      effects: [read]
      subcommands:
        artifact:
          effects: [remote_read, write]
          traits: [writes_cwd]
          flags: [-l --list-paths]
          options: {-p --path: output_directory}
          operands: [text...]
    repo:
      aliases: [project]
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [-a --all, --archived, -G --include-subgroups, --member, -m --mine, --starred]
          options:
            {-g --group: text, -o --order: text, -F --output: text, -p --page: text, -P --per-page: text, -s --sort: text,
             -u --user: text}
          operands: [url_or_text]
        view:
          effects: [remote_read]
          flags: [-w --web]
          options: {-b --branch: text, -F --output: text}
          operands: [url_or_text]
        search:
          effects: [remote_read]
          options: {-F --output: text, -p --page: text, -P --per-page: text, -s --search: message}
          operands: [url_or_text]
        contributors:
          effects: [remote_read]
          options: {-o --order: text, -F --output: text, -p --page: text, -P --per-page: text, -s --sort: text}
          operands: [url_or_text]
        clone: {effects: [remote_read, write], operands: [repository, write]}
        create: {effects: [remote_write], traits: [any_options]}
        fork: {effects: [remote_write], traits: [any_options]}
        update: {effects: [remote_write], traits: [any_options]}
        mirror: {effects: [remote_write], traits: [any_options]}
        transfer: {effects: [remote_write], traits: [any_options]}
        publish: {effects: [remote_write], traits: [any_options]}
        members: {effects: [remote_write], traits: [any_options]}
        delete: {effects: [remote_write, destructive], flags: [-y --yes], operands: [url_or_text]}
    release:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          options: {-F --output: text, -p --page: text, -P --per-page: text}
          operands: [text]
        view: {effects: [remote_read], flags: [-w --web], options: {-F --output: text}, operands: [text]}
        download:
          effects: [remote_read, write]
          options: {-n --asset-name: text, -D --dir: output_directory}
          operands: [text]
          variants:
            - {unless: [--dir], traits: [writes_cwd]}
        create:
          effects: [remote_write]
          flags: [--no-close-milestone, --no-update, --publish-to-catalog, --use-package-registry]
          options:
            {-a --assets-links: text, -m --milestone: text, -n --name: text, -N --notes: message, -F --notes-file: read,
             --package-name: text, -r --ref: text, -D --released-at: text, -T --tag-message: text}
          operands: [text, read...]
        upload:
          effects: [remote_write]
          flags: [--use-package-registry]
          options: {-a --assets-links: text, --package-name: text}
          operands: [text, read...]
        delete: {effects: [remote_write, destructive], traits: [any_options], operands: [text]}
    snippet:
      effects: [read]
      subcommands:
        create: {effects: [remote_write], traits: [any_options], operands: [read...]}
    variable:
      aliases: [var]
      effects: [read]
      subcommands:
        get: {effects: [remote_read, credential], traits: [any_options], operands: [text]}
        export: {effects: [remote_read, credential], traits: [any_options], operands: [text]}
        list: {aliases: [ls], effects: [remote_read, credential], traits: [any_options], operands: [text]}
        set: {effects: [remote_write], traits: [any_options], options: {-v --value: secret}, operands: [text, secret]}
        update: {effects: [remote_write], traits: [any_options], options: {-v --value: secret}, operands: [text, secret]}
        delete: {aliases: [remove], effects: [remote_write, destructive], traits: [any_options], operands: [text]}
    token:
      effects: [read]
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          flags: [-a --active]
          options: {-g --group: text, -F --output: text, -U --user: text}
        create: {effects: [remote_write, credential], traits: [any_options], operands: [text...]}
        rotate: {effects: [remote_write, credential], traits: [any_options], operands: [text...]}
        revoke: {aliases: [rm], effects: [remote_write, destructive], traits: [any_options], operands: [text...]}
    securefile:
      effects: [read]
      subcommands:
        list: {aliases: [ls], effects: [remote_read], options: {-p --page: text, -P --per-page: text}}
        get: {effects: [remote_read, credential], traits: [any_options]}
        download: {effects: [remote_read, credential], traits: [any_options]}
        create: {effects: [remote_write], operands: [text, read]}
        remove: {aliases: [rm, delete], effects: [remote_write, destructive], traits: [any_options], operands: [text]}
    label, milestone, schedule, runner, ssh-key, gpg-key, deploy-key:
      effects: [read]
      subcommands:
        list: {aliases: [ls], effects: [remote_read], traits: [any_options], operands: [text]}
        get: {effects: [remote_read], traits: [any_options], operands: [text]}
        create: {effects: [remote_write], traits: [any_options]}
        add: {effects: [remote_write], traits: [any_options]}
        edit: {effects: [remote_write], traits: [any_options]}
        update: {effects: [remote_write], traits: [any_options]}
        run: {effects: [remote_write], traits: [any_options]}
        delete: {effects: [remote_write, destructive], traits: [any_options], operands: [text...]}
    opentofu:
      effects: [read]
      subcommands:
        state:
          effects: [read]
          subcommands:
            delete: {effects: [remote_write, destructive], traits: [any_options], operands: [text...]}
    config:
      effects: [read]
      subcommands:
        get:
          effects: [read]
          flags: [-g --global]
          options: {--host: text}
          operands: [text]
          variants:
            - {if_operand: ["*token*", "*secret*"], effects: [credential]}
        set: {effects: [system, script], traits: [any_options], operands: [text...]}
        edit: {effects: [system, script], traits: [any_options], operands: [text...]}
    alias:
      effects: [read]
      subcommands:
        list: {effects: [read]}
        set: {effects: [system, script], traits: [any_options]}
        delete: {effects: [system, script], traits: [any_options]}
  examples:
    - {command: glab mr view 7 --comments, effects: [remote_read]}
    - {command: glab mr merge 7, effects: [remote_write]}
    - {command: glab api projects/1/issues, effects: [remote_read]}
    - {command: glab api -X DELETE projects/1, effects: [remote_write, destructive]}
    - {command: glab variable get DEPLOY_KEY, effects: [remote_read, credential]}
