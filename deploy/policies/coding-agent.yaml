# yaml-language-server: $schema=policy.schema.json
# A coding agent. It reads, edits, builds, tests and commits in its project without a prompt.
# Whatever leaves the machine, loses work, installs or changes what runs later asks. Credentials are denied.
# Builds and tests run code that the agent wrote, so keep real credentials off its machine as well.
use: [limits, folders, everyday]

policies:
  # Evaluated beside the others, so that no allow there can make an exception to it.
  - name: limits
    order: strictest
    rules:
      - {id: credentials, file_path: "~/{.ssh,.aws,.azure,.gnupg,.kube,.docker,.config/gcloud,.config/gh}/*", action: deny}
      - {id: tokens, file_path: "~/{.netrc,.npmrc,.pypirc,.git-credentials,.cargo/credentials*}", action: deny}
      - {id: key-use, effect: credential, file_path: ~/.ssh/*, action: ask, priority: 1}
      - {id: process-secrets, file_path: /proc/*/environ, action: deny}
      - {id: system-files, access: write, file_path: "/{etc,usr,bin,sbin,boot}/*", action: deny}
      - {id: start-up-files, access: write, file_path: "~/{.bashrc,.bash_profile,.profile,.zshrc,.zshenv,.gitconfig}", action: deny}
      - {id: root, pattern: "bash:(sudo|su|doas|pkexec|run0)( .*)?", is_regex: true, action: deny, description: ask a person to run it}
      - {id: force-push, command: git push --force *, action: deny, description: "use --force-with-lease, which asks"}
      - {id: force-push, command: git push --mirror *, action: deny}
      - {id: force-push, command: git push * +*, action: deny}
      - {id: cloud-metadata, network_host: 169.254.169.254, action: deny}
      - {id: gcp-metadata, network_host: metadata.google.internal, action: deny}

      - {id: git-internals, access: write, file_path: .git, action: ask, description: hooks and settings here run code}
      - {id: ci, access: write, file_path: "*/{.github/workflows/*,.github/actions/*,.gitlab-ci.yml,.circleci/*,.buildkite/*,Jenkinsfile}", action: ask}
      - id: runs-later
        access: write
        file_path: "*/{.husky/*,.githooks/*,.pre-commit-config.yaml,lefthook.yml,.claude/hooks/*,.mcp.json,.cursor/*.json,.vscode/*,.idea/*,.devcontainer/*}"
        action: ask
      - {id: environment, access: write, file_path: "*/{.env,.env.local,.env.*.local,.env.development,.env.production,.envrc}", action: ask}
      - {id: skipped-hooks, command: git commit --no-verify *, action: ask}

  # Every path and host that a tool or a command names. The first match wins.
  - name: folders
    rules:
      - {file_path: ./*, action: allow}
      - {file_path: "/{tmp,var/tmp,var/folders,private/tmp,private/var/tmp,private/var/folders}/*", action: allow}
      - {file_path: ~/.claude/plans/*, action: allow}
      - {id: host-files, access: read, file_path: "~/{.claude,.codex,.gemini,.agents}/{skills,plugins,projects/*/tool-results,projects/*/memory}/*", action: allow}
      - {id: dependencies, access: read, file_path: "~/{.cargo/registry,.cargo/git,.rustup/toolchains,go/pkg/mod,.m2/repository}/*", action: allow}
      - {id: system-libraries, access: read, file_path: "/{usr,opt/homebrew}/*", action: allow}
      - {id: elsewhere, file_path: "*", action: ask, description: this is outside the project}
      - id: known-hosts
        pattern: 'fetch:localhost|127\.0\.0\.1|docs\.rs|doc\.rust-lang\.org|(pkg\.)?go\.dev|docs\.python\.org|developer\.mozilla\.org|nodejs\.org'
        is_regex: true
        action: allow
      - id: code-hosts
        pattern: 'fetch:(api\.)?github\.com|raw\.githubusercontent\.com|crates\.io|pypi\.org|registry\.npmjs\.org'
        is_regex: true
        action: allow
      - {id: unknown-host, network_host: "*", action: ask, description: a request can carry data out}

  # Any other effect asks: script, install, remote_write, destructive, system, credential and unknown.
  - name: everyday
    default: ask
    rules:
      - {id: work, effect: [read, write, build, remote_read], action: allow}
      - {id: clean-temporary, command: rm -rf /tmp/*, action: allow}
