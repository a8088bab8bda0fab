# Terraform, OpenTofu, Terragrunt and Packer.

terraform:
  effects: [read]
  traits: [single_dash_options]
  flags: [--version]
  options: {--chdir: working_directory}
  subcommands:
    version: {effects: [read], traits: [any_options], operands: [text...]}
    fmt:
      effects: [write]
      traits: [single_dash_options, defaults_to_cwd, recursive]
      flags: [--check, --diff, --recursive, --no-color]
      options: {--list: optional text, --write: optional text}
      operands: [edit...]
      variants:
        - {if_any: [--check, --write=false], effects: [read], operands: [read...]}
    validate: {effects: [build], traits: [single_dash_options, any_options], options: {--var-file: read}, operands: [text...]}
    init, get:
      effects: [install]
      traits: [single_dash_options, any_options]
      flags: [--force-copy, --migrate-state]
      options: {--backend-config: url_or_maybe_file, --from-module: repository, --var-file: read, --plugin-dir: maybe_file}
      operands: [text...]
      variants:
        - {if_any: [--force-copy, --migrate-state], add_effects: [remote_write]}
    # Like a build, a plan runs the project's providers and external data sources.
    plan:
      effects: [build, remote_read]
      traits: [single_dash_options]
      flags:
        [--destroy, --refresh-only, --compact-warnings, --detailed-exitcode, --no-color, --concise, --json, --show-sensitive]
      options:
        {--var-file: read, --out: write, --generate-config-out: write, --state: read, --target-file: read, --exclude-file: read,
         --refresh: optional text, --input: optional text, --lock: optional text, --var: text, --target: text, --exclude: text,
         --replace: text, --lock-timeout: text, --parallelism: text}
      operands: [text...]
      variants:
        - {if_any: [--show-sensitive], add_effects: [credential]}
    apply:
      effects: [remote_write]
      traits: [single_dash_options, any_options]
      flags: [--destroy, --auto-approve]
      options:
        {--var-file: read, --state: edit, --state-out: write, --backup: write, --var: text, --target: text, --exclude: text,
         --replace: text, --lock-timeout: text, --parallelism: text}
      operands: [read]
      variants:
        - {if_any: [--destroy, --replace], add_effects: [destructive]}
    destroy: {extends: terraform apply, effects: [destructive, remote_write]}
    import, refresh, untaint, test:
      effects: [remote_write]
      traits: [single_dash_options, any_options]
      options: {--var-file: read, --state: edit, --junit-xml: write}
      operands: [text...]
    taint, force-unlock: {effects: [destructive, remote_write], traits: [single_dash_options, any_options], operands: [text...]}
    console: {effects: [script], traits: [single_dash_options, any_options], options: {--var-file: read, --state: read}}
    graph, modules, metadata:
      effects: [read]
      traits: [single_dash_options, any_options]
      options: {--var-file: read, --plan: read}
      operands: [text...]
    # Sensitive values are masked, except in JSON and in an output that is asked for by name.
    output:
      effects: [remote_read]
      traits: [single_dash_options]
      flags: [--no-color, --json, --raw, --show-sensitive]
      options: {--state: read}
      operands: [text]
      variants:
        - {if_any: [--json, --raw, --show-sensitive], add_effects: [credential]}
        - {if_operand: ["*"], add_effects: [credential]}
    show:
      effects: [remote_read]
      traits: [single_dash_options]
      flags: [--no-color, --json, --show-sensitive]
      operands: [read]
      variants:
        - {if_any: [--json, --show-sensitive], add_effects: [credential]}
    providers:
      effects: [read]
      subcommands:
        schema: {effects: [read], traits: [single_dash_options, any_options], operands: [text...]}
        lock: {effects: [install], traits: [single_dash_options, any_options], operands: [text...]}
        mirror:
          effects: [install]
          traits: [single_dash_options, any_options]
          options: {--platform: text}
          operands: [output_directory]
    state:
      subcommands:
        list:
          aliases: [ls]
          effects: [remote_read]
          traits: [single_dash_options, any_options]
          options: {--state: read}
          operands: [text...]
        show, identities:
          effects: [remote_read]
          traits: [single_dash_options, any_options]
          flags: [--show-sensitive]
          options: {--state: read}
          operands: [text...]
          variants:
            - {if_any: [--show-sensitive], add_effects: [credential]}
        pull: {effects: [remote_read, credential], traits: [any_options], operands: [text...]}
        mv:
          aliases: [move]
          effects: [remote_write]
          traits: [single_dash_options, any_options]
          options: {--state: edit, --state-out: write, --backup: write}
          operands: [text...]
        replace-provider: {effects: [remote_write], traits: [single_dash_options, any_options], operands: [text...]}
        rm:
          aliases: [remove]
          effects: [destructive, remote_write]
          traits: [single_dash_options, any_options]
          options: {--state: edit, --backup: write}
          operands: [text...]
        push: {effects: [destructive, remote_write], traits: [single_dash_options, any_options], operands: [read]}
    workspace:
      subcommands:
        list, show: {effects: [remote_read], traits: [any_options], operands: [text...]}
        select:
          effects: [write]
          traits: [single_dash_options, any_options]
          flags: [--or-create]
          operands: [text...]
          variants:
            - {if_any: [--or-create], add_effects: [remote_write]}
        new:
          effects: [remote_write]
          traits: [single_dash_options, any_options]
          options: {--state: read}
          operands: [text...]
        delete: {effects: [destructive, remote_write], traits: [single_dash_options, any_options], operands: [text...]}
    login, logout: {effects: [system], operands: [host]}
  examples:
    - {command: terraform fmt -check -recursive, effects: [read]}
    - command: terraform -chdir=infra plan -var-file=prod.tfvars -out=plan.bin
      effects: [build, remote_read]
      matches: ["read:infra/prod.tfvars", "write:infra/plan.bin"]
    - {command: terraform apply -auto-approve, effects: [remote_write]}
    - {command: terraform apply -destroy, effects: [remote_write, destructive]}
    - {command: terraform destroy, effects: [destructive, remote_write]}
    - {command: terraform state rm aws_instance.web, effects: [destructive, remote_write]}
    - {command: terraform output -json, effects: [remote_read, credential]}

tofu:
  extends: terraform
  examples:
    - {command: tofu workspace delete staging, effects: [destructive, remote_write]}

terragrunt:
  extends: terraform
  traits: [global_options]
  flags: [-a --all, --non-interactive, --no-color]
  options:
    {--working-dir: working_directory, --config: read, --tf-path: script, --auth-provider-cmd: script, --log-level: text,
     --log-format: text, --parallelism: text, --filter: text}
  variants:
    - {if_any: [--tf-path, --auth-provider-cmd], add_effects: [script]}
  subcommands:
    run, run-all: {extends: terragrunt}
    exec: {effects: [script], operands: [wrapped_command]}
    find, list, dag: {effects: [read], traits: [any_options], operands: [text...]}
    hcl:
      subcommands:
        format:
          aliases: [fmt]
          effects: [write]
          traits: [any_options, writes_cwd]
          options: {--file: edit}
          operands: [text...]
        validate: {effects: [build], traits: [any_options], operands: [text...]}
    backend:
      subcommands:
        bootstrap, migrate: {effects: [remote_write], traits: [any_options]}
        delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
    stack:
      subcommands:
        run: {extends: terragrunt}
        generate: {effects: [install], traits: [any_options], operands: [text...]}
        clean: {effects: [destructive], traits: [any_options], operands: [text...]}
  examples:
    - {command: terragrunt run --all destroy, effects: [destructive, remote_write]}
    - {command: terragrunt run --all -- destroy, effects: [destructive, remote_write]}

tflint:
  effects: [build]
  flags: [--recursive, --no-color, --init, --fix, -v --version]
  options: {-c --config: read, --chdir: working_directory, --var-file: read, -f --format: text}
  variants:
    - {if_any: [--init], effects: [install]}
    - {if_any: [--fix], add_effects: [write], traits: [writes_cwd]}

packer:
  effects: [read]
  traits: [single_dash_options]
  flags: [--version, --machine-readable]
  subcommands:
    version: {effects: [read]}
    inspect, validate:
      effects: [build]
      traits: [single_dash_options, any_options]
      options: {--var-file: read, --var: text, --only: text, --except: text}
      operands: [read]
    fmt:
      effects: [write]
      traits: [single_dash_options, recursive]
      flags: [--check, --diff, --recursive]
      options: {--write: optional text}
      operands: [edit...]
      variants:
        - {if_any: [--check, --write=false], effects: [read], operands: [read...]}
    init, plugins: {effects: [install], traits: [any_options]}
    build:
      effects: [script, remote_write]
      traits: [single_dash_options, any_options]
      flags: [--force]
      options: {--var-file: read, --var: text, --only: text, --except: text}
      operands: [read]
      variants:
        - {if_any: [--force], add_effects: [destructive]}
  examples:
    - command: packer build -var-file=prod.pkrvars.hcl image.pkr.hcl
      effects: [script, remote_write]
      matches: ["read:prod.pkrvars.hcl"]
