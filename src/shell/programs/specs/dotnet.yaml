# The .NET SDK.

dotnet:
  effects: [script]
  flags: [--version, --info, --list-sdks, --list-runtimes, -h --help]
  operands: [code_file]
  variants:
    - {if_any: [--version, --info, --list-sdks, --list-runtimes, --help], unless_operand: ["*"], effects: [read]}
  subcommands:
    build:
      effects: [build]
      flags:
        [-nologo, -warnaserror, -clp:*, --tl:*, --ucr --use-current-runtime, --no-restore, --interactive, --debug,
         --no-incremental, --no-dependencies, --nologo, --sc --self-contained, --no-self-contained, --disable-build-servers]
      options:
        {-v --verbosity -verbosity: text, -f --framework: text, -c --configuration: text, -r --runtime: text,
         --version-suffix: text, -o --output: output_directory, --artifacts-path: output_directory, -a --arch: text, --os: text}
      operands: [maybe_file...]
      variants:
        # MSBuild reads /t:NAME as an option, and a property can name a command, so properties are not listed.
        - {if_operand: [/t:*, /target:*, /p:*, /property:*, "@*"], add_effects: [unknown]}
    test:
      extends: dotnet build
      effects: [build]
      flags: [-t --list-tests, --no-build, --blame, --blame-crash, --blame-hang]
      options:
        {--filter: message, -s --settings: read, -l --logger: text, --collect: text, --blame-hang-timeout: text,
         --results-directory: output_directory, -d --diag: write, --project: maybe_file, --solution: maybe_file, "--": ignored}
    clean: {extends: dotnet build, effects: [build]}
    pack: {extends: dotnet build, effects: [build], flags: [--no-build, --include-symbols, --include-source]}
    # A publish profile can deploy.
    publish: {effects: [script], traits: [any_options], options: {-o --output: output_directory}}
    run: {effects: [script], traits: [any_options]}
    watch: {effects: [script], traits: [any_options]}
    msbuild: {effects: [script], traits: [any_options]}
    fsi: {effects: [script], traits: [any_options]}
    format:
      effects: [write]
      flags: [--no-restore, --verify-no-changes, --include-generated, --version]
      options:
        {--diagnostics: text, --exclude-diagnostics: text, --severity: text, --include: text, --exclude: text,
         -v --verbosity: text, --binarylog: write, --report: write}
      operands: [maybe_file...]
      variants:
        - {if_any: [--verify-no-changes], effects: [build]}
    restore: {effects: [install], traits: [any_options], options: {-s --source: url_or_maybe_file}, operands: [maybe_file...]}
    add: {effects: [install], traits: [any_options], options: {-s --source: url_or_maybe_file}, operands: [maybe_file...]}
    remove: {effects: [write], operands: [maybe_file...]}
    list:
      effects: [read]
      flags: [--include-transitive, --outdated, --vulnerable, --deprecated]
      options: {--format: text}
      operands: [maybe_file...]
      variants:
        - {if_any: [--outdated, --vulnerable, --deprecated], effects: [remote_read]}
    package:
      effects: [read]
      subcommands:
        list: {same_as: dotnet list}
        search: {effects: [remote_read], operands: [message]}
        add: {effects: [install], traits: [any_options], options: {-s --source: url_or_maybe_file}}
        update: {effects: [install], traits: [any_options], options: {-s --source: url_or_maybe_file}}
    sln:
      aliases: [solution]
      effects: [write]
      operands: [maybe_file...]
      variants:
        - {if_first_operand: [list], effects: [read]}
    reference:
      effects: [write]
      operands: [maybe_file...]
      variants:
        - {if_first_operand: [list], effects: [read]}
    new:
      effects: [write]
      options: {-n --name: text, -o --output: output_directory, -f --framework: text, -lang --language: text}
      operands: [text...]
      variants:
        - {if_first_operand: [install, update], effects: [install]}
        - {if_first_operand: [list], effects: [read]}
    tool:
      effects: [install]
      traits: [any_options]
      operands: [text...]
      variants:
        - {if_first_operand: [list], effects: [read]}
        - {if_first_operand: [run, exec], effects: [script]}
    workload:
      effects: [install]
      traits: [any_options]
      operands: [text...]
      variants:
        - {if_first_operand: [list], effects: [read]}
        - {if_first_operand: [run, exec], effects: [script]}
    nuget:
      effects: [read]
      subcommands:
        push:
          effects: [remote_write]
          traits: [any_options]
          options: {-s --source: url_or_maybe_file, -k --api-key: secret}
          operands: [read...]
        delete:
          effects: [remote_write, destructive]
          traits: [any_options]
          options: {-s --source: url_or_maybe_file, -k --api-key: secret}
          operands: [text...]
    user-secrets: {effects: [credential], traits: [any_options]}
    dev-certs: {effects: [system], traits: [any_options]}
    ef:
      effects: [read]
      subcommands:
        database:
          effects: [read]
          subcommands:
            drop: {effects: [script, destructive], traits: [any_options]}
            update:
              effects: [script]
              traits: [any_options]
              operands: [text]
              variants:
                - {if_operand: ["0"], add_effects: [destructive]}
        migrations:
          effects: [read]
          subcommands:
            add:
              effects: [build, write]
              options: {-p --project: maybe_file, -s --startup-project: maybe_file, -c --context: text, -o --output: write}
              operands: [text...]
            list:
              effects: [build, write]
              options: {-p --project: maybe_file, -s --startup-project: maybe_file, -c --context: text, -o --output: write}
              operands: [text...]
            script:
              effects: [build, write]
              options: {-p --project: maybe_file, -s --startup-project: maybe_file, -c --context: text, -o --output: write}
              operands: [text...]
  examples:
    - {command: dotnet build -c Release, effects: [build]}
    - {command: dotnet test --no-build --filter Parser, effects: [build]}
    - {command: dotnet add package Serilog, effects: [install]}
    - {command: dotnet nuget push a.nupkg, effects: [remote_write]}
    - {command: dotnet --info, effects: [read]}
