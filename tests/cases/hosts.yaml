# The built-in tools and the settings of Claude Code, Codex and Gemini CLI.
suites:
  - name: a search filter is evaluated as each tool reads it
    policy:
      rules: [{file_path: ./vault/*, action: deny}]
    defaults: {agent: a, cwd: /ws/app, home: /home/u, tool: Grep}
    cases:
      - {args: {pattern: x, path: src, glob: ".env,*.md"}, expect: ask, guard: secrets}
      - {args: {pattern: x, path: src, glob: "*.pem *.md"}, expect: ask, guard: secrets}
      - {args: {pattern: x, path: src, glob: "!*.md\t*.pem"}, expect: ask, guard: secrets}
      - {args: {pattern: x, path: src, glob: "*.{rs,py},.env"}, expect: ask, guard: secrets}
      - {args: {pattern: x, path: src, glob: "{a,{b,conf/.env}}"}, expect: ask, guard: secrets}
      - {args: {pattern: x, path: src, glob: '.en\v'}, expect: ask, guard: secrets}
      - {args: {pattern: x, path: src, glob: "{[}],.env}"}, expect: ask}
      - {args: {pattern: x, path: src, glob: "*.rs, *.{md,txt} !*.pem"}, expect: allow}
      - {args: {pattern: x, path: src, glob: 'app/\[id\]/*.{ts,tsx}'}, expect: allow}
      - {args: {pattern: x, glob: "/vault/*"}, expect: deny}
      - {args: {pattern: x, glob: "{src,vault}/*"}, expect: deny}
      - {tool: grep_search, args: {pattern: x, dir_path: src, include_pattern: ":(icase).ENV"}, expect: ask}
      - {tool: read_many_files, args: {include: ['vault\a']}, expect: deny}
      - {tool: read_many_files, args: {include: ["!a/../vault/a"]}, expect: deny}
      - {tool: read_many_files, args: {include: ["@(.env)"]}, expect: ask}
      - {tool: read_many_files, args: {include: ["*.p{d..f}m"]}, expect: ask}
      - {tool: read_file, args: {file_path: "va\0ult/a"}, expect: deny}
      - {tool: view_image, args: {path: "~/../vault/a.png"}, expect: deny}

  - name: built-in tools meet the rules on their files and hosts
    policy:
      rules:
        - {file_path: /ws/app/vault/*, action: deny}
        - {network_host: blocked.example, action: deny}
        - {network_host: raw.githubusercontent.com, action: deny}
    defaults: {agent: a, cwd: /ws/app, home: /home/u, expect: deny}
    cases:
      - {tool: Artifact, args: {file_paths: [a.png, vault/a]}}
      - {tool: Artifact, args: {action: read_asset, out_dir: vault}}
      - {tool: Projects, args: {method: project_write, local_path: vault/a}}
      - {tool: Projects, args: {method: project_read, path: vault/a}, expect: allow}
      - {tool: Workflow, args: {scriptPath: vault/a.js}}
      - {tool: SendUserFile, args: {files: [vault/a]}}
      - {tool: SendUserFile, args: {files: [.env]}, expect: ask, guard: secrets}
      - {tool: SendUserFile, args: {files: [{path: a}]}, expect: ask}
      - {tool: LSP, args: {filePath: vault/a.ts}}
      - {tool: EnterWorktree, args: {path: vault}}
      - {tool: Monitor, args: {ws: {url: "wss://blocked.example/feed"}}}
      - {tool: Monitor, args: {ws: {url: "wss://other.example/feed"}}, expect: allow}
      - {tool: Monitor, args: {ws: {url: "wss://other.example/feed"}, command: cat vault/a}}
      - {tool: webrun, args: {open: [{ref_id: turn0search0}, {ref_id: "https://blocked.example"}]}}
      - {tool: webrun, args: {open: [{ref_id: turn0search0}]}, expect: allow}
      - {tool: web_fetch, args: {prompt: "https:blocked.example/?https://other.example"}}
      - {tool: web_fetch, args: {prompt: "https://other.example/\uFEFFhttps://blocked.example"}}
      - {tool: web_fetch, args: {prompt: "https://other.example\N@blocked.example"}}
      - {tool: web_fetch, args: {prompt: "Read https://github.com/a/b/blob/main/c."}}
      - {tool: web_fetch, args: {prompt: "Read (https://github.com/a/b)."}, expect: allow}
      - {tool: image_genimagegen, args: {referenced_image_paths: [/ws/app/vault/a.png]}}
      - {tool: spawn_agent, args: {items: [{type: local_image, path: vault/a.png}]}}
      - {tool: multi_env_copy_file, args: {source_path: a, target_path: vault/a}}
      - {tool: ReadMcpResourceTool, server: files, args: {uri: "file:///ws/app/%76ault/a"}}
      - {tool: ReadMcpResourceDirTool, args: {uri: "FILE://localhost/ws/app/vault"}}
      - {tool: read_mcp_resource, args: {uri: /ws/app/vault/a}}
      - {tool: read_mcp_resource, args: {uri: "https://blocked.example/a"}}
      - {tool: read_mcp_resource, args: {uri: "file:///ws/app/.env"}, expect: ask, guard: secrets}
      - {tool: read_mcp_resource, args: {uri: "file://vault/a"}, expect: ask}
      - {tool: read_mcp_resource, args: {uri: "postgres://db/users"}, expect: allow}
      - {tool: read_mcp_resource, args: {}, expect: ask}

  - name: an allow on reading a file does not allow uploading it
    policy:
      default: ask
      rules: [{file_path: "*", access: read, action: allow}]
    defaults: {agent: a, cwd: /ws/app}
    cases:
      - {tool: Read, args: {file_path: a.html}, expect: allow}
      - {tool: Artifact, args: {file_path: a.html}, expect: ask}

  - name: bookkeeping tools are read-only, unless an MCP server provides them
    policy: {}
    defaults: {agent: a, mode: plan}
    cases:
      - {tool: TodoWrite, expect: allow}
      - {tool: SendMessage, expect: allow}
      - {tool: update_plan, expect: allow}
      - {tool: google_web_search, expect: allow}
      - {tool: SendMessage, server: chat, expect: deny}
      - {tool: sendMessage, expect: deny}
      - {tool: RemoteTrigger, expect: deny}
      - {tool: request_permissions, expect: deny}

  - name: the self guard covers whatever can disable a hook
    policy: {}
    defaults: {agent: a, cwd: /ws/app, home: /home/u, expect: ask, guard: self}
    cases:
      - {call: "write:/etc/claude-code/managed-settings.d/10-hooks.json"}
      - {call: "write:/Library/Application Support/ClaudeCode/managed-settings.d/a.json"}
      - {call: "write:~/.claude.json"}
      - {call: "write:/etc/codex/config.toml"}
      - {call: "write:/private/etc/codex/requirements.toml"}
      - {call: "write:~/.codex/work.config.toml"}
      - {call: "write:~/.gemini/trustedFolders.json"}
      - {call: "write:/etc/gemini-cli/system-defaults.json"}
      - {call: "write:.git/worktrees/a/gitdir"}
      - {call: "bash:sidegate check bash:ls --explain --control http://127.0.0.1:9"}
      - {call: "bash:sidegate check bash:ls --expl*"}
      - {call: "bash:sidegate check bash:ls --policy policy.yaml", expect: allow, guard: null}
      - {call: "read:/etc/codex/config.toml", expect: allow, guard: null}
      - {call: "write:codex/config.toml", expect: allow, guard: null}
      - {call: "write:~/.codex/AGENTS.md", expect: allow, guard: null}
