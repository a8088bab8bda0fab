# Ansible.

ansible-playbook:
  effects: [script, remote_write]
  traits: [abbreviations]
  flags:
    [-v --verbose, -b --become, -k --ask-pass, -K --ask-become-pass, -J --ask-vault-pass, -C --check, -D --diff, --flush-cache,
     --force-handlers, --step, --syntax-check, --list-hosts, --list-tasks, --list-tags]
  options:
    {-i --inventory: maybe_file, --private-key --key-file: private_key, -e --extra-vars: data, --vault-id: maybe_file,
     --vault-password-file --vault-pass-file: private_key, --become-password-file: private_key,
     --connection-password-file: private_key, -M --module-path: maybe_file, --ssh-common-args: opaque, --ssh-extra-args: opaque,
     --scp-extra-args: opaque, --sftp-extra-args: opaque, -u --user: text, -c --connection: text, -T --timeout: text,
     -l --limit: text, -f --forks: text, -t --tags: text, --skip-tags: text, --start-at-task: text, --become-method: text,
     --become-user: text}
  operands: [read...]
  variants:
    - {if_any: [--syntax-check, --list-hosts, --list-tasks, --list-tags], effects: [build]}
  examples:
    - command: ansible-playbook -i hosts.ini site.yml -e @vars.yml
      effects: [script, remote_write]
      matches: ["read:vars.yml"]
    - {command: ansible-playbook --syntax-check site.yml, effects: [build]}

ansible:
  effects: [script, remote_write]
  traits: [any_options]
  flags: [-b --become]
  options:
    {-a --args: remote_script, -i --inventory: maybe_file, --private-key --key-file: private_key, -e --extra-vars: data,
     --vault-password-file: private_key, -t --tree: output_directory, -m --module-name: text, -u --user: text,
     -c --connection: text, -T --timeout: text, -l --limit: text, -f --forks: text, -P --poll: text, -B --background: text}
  operands: [maybe_file...]
  variants:
    - {if_any: [--args=*state=absent*], add_effects: [destructive]}
  examples:
    - {command: ansible web -m file -a 'path=/srv/app state=absent', effects: [script, remote_write, destructive, unknown]}

ansible-pull:
  effects: [install, script]
  traits: [any_options]
  options: {-U --url: repository, -d --directory: output_directory}

ansible-console: {effects: [script, remote_write], traits: [any_options]}

ansible-inventory:
  effects: [build]
  flags: [--list, --graph, --vars, --export, --toml, -y --yaml]
  options: {-i --inventory: maybe_file, --output: write, -l --limit: text, --host: text}
  operands: [text]
  variants:
    # Variables are printed with their vaulted files decrypted.
    - {if_any: [--list, --host, --vars], add_effects: [credential]}

ansible-doc: {effects: [read], traits: [any_options], operands: [text...]}

ansible-lint: {effects: [build], traits: [any_options]}

ansible-config:
  subcommands:
    list, dump, view, init, validate:
      effects: [read]
      traits: [any_options]
      options: {-c --config: read}
      operands: [text...]

ansible-galaxy:
  subcommands:
    role, collection: {extends: ansible-galaxy}
    list: {effects: [read], traits: [any_options], operands: [text...]}
    search, info, verify: {effects: [remote_read], traits: [any_options], options: {-s --server: host}, operands: [text...]}
    install, download:
      effects: [install]
      traits: [any_options]
      options:
        {-r --role-file --requirements-file: read, -p --roles-path --collections-path: output_directory, -s --server: host}
      operands: [repository...]
    init, build: {effects: [write], traits: [any_options, writes_cwd]}
    publish, import: {effects: [remote_write], traits: [any_options], options: {--token --api-key: secret}}
    remove: {effects: [write], traits: [any_options], operands: [text...]}
    delete: {effects: [destructive, remote_write], traits: [any_options], operands: [text...]}
  examples:
    - {command: ansible-galaxy collection install -r requirements.yml, effects: [install], matches: ["read:requirements.yml"]}

ansible-vault:
  traits: [global_options]
  flags: [-J --ask-vault-pass]
  options: {--vault-id: maybe_file, --vault-password-file: private_key, --output: write}
  subcommands:
    view: {effects: [credential], operands: [read...]}
    decrypt: {effects: [write, credential], operands: [edit...]}
    create, edit, encrypt, rekey: {effects: [write, script], traits: [any_options], operands: [edit...]}
    encrypt_string: {effects: [script], traits: [any_options], operands: [secret...]}
  examples:
    - {command: ansible-vault view group_vars/all.yml, effects: [credential]}
