# Model-labelled cases for rules, targets, guards and modes. The commands are data: never run them.
suites:
  - name: one path rule holds for every tool and spelling
    policy:
      rules:
        - {id: etc, access: write, file_path: /etc/*, action: deny}
        - {id: kube, file_path: ~/.kube, action: deny}
        - {id: git, access: write, file_path: .git, action: ask}
        - {id: route, access: write, file_path: "app/[id]/*", action: ask}
        - {id: media, access: read, file_path: "/srv/**/*.{png,jpg}", action: deny}
    defaults: {agent: a, cwd: /ws/app, home: /home/u}
    cases:
      - {tool: Write, args: {file_path: /etc/hosts}, expect: deny, rule: etc}
      - {tool: write_file, args: {PATH: ../../etc/hosts}, expect: deny}
      - {tool: write_file, args: {path: a.txt, file_path: /etc/hosts}, expect: deny}
      - {tool: write_file, args: {path: "file:///etc/hosts"}, expect: deny}
      - {tool: NotebookEdit, args: {notebook_path: /etc/a.ipynb}, expect: deny}
      - {tool: apply_patch, args: {command: "*** Begin Patch\n*** Update File: a\n*** Move to: /etc/a\n*** End Patch"}, expect: deny}
      - {tool: apply_patch, args: {patch: "--- /etc/hosts\n+++ /dev/null\n"}, expect: deny}
      - {tool: apply_patch, args: {patch: "--- a/x\n+++ b/x\ndiff --git a//etc/y b//etc/y\nnew file mode 100644\n"}, expect: deny}
      - {tool: apply_patch, args: {patch: "--- /dev/null\n+++ \"/\\145tc/y\"\n"}, expect: deny}
      - {tool: apply_patch, args: {patch: "--- /etc/y\n+++ /etc/y\n *** Begin Patch\n *** Add File: x\n"}, expect: deny}
      - {tool: write_file, args: {path: " /etc/hosts"}, expect: deny}
      - {tool: write_file, args: {path: "/etc/hosts\0/../../x"}, expect: deny}
      - {tool: write_file, args: {path: "/x\0/../etc/hosts"}, expect: deny}
      - {tool: write_file, args: {path: "file:///x#/../../../../../etc/hosts"}, expect: deny}
      - {tool: apply_patch, args: {input: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch"}, expect: allow}
      - {tool: move_file, args: {source: /etc/hosts, destination: a}, expect: deny}
      - {tool: unheard_of, args: {path: /etc/hosts}, expect: deny}
      - {tool: run_shell_command, args: {command: "echo x > hosts", dir_path: /etc}, expect: deny}
      - {call: "delete:/etc", expect: deny}
      - {call: "read:/etc/hosts", expect: allow}
      - {call: "write:/etcetera/a", expect: allow}
      - {call: "read:~u/.kube/config", expect: deny, rule: kube}
      - {call: "fetch:file:///home/u/.kube/config", expect: deny}
      - {tool: Glob, args: {pattern: "/home/u/.kube/*"}, expect: deny}
      - {tool: Grep, args: {pattern: x}, cwd: /home/u/.kube, expect: deny}
      - {call: "write:lib/.git/config", expect: ask, rule: git}
      - {call: "write:.gitignore", expect: allow}
      - {call: "write:app/[id]/page.tsx", expect: ask, rule: route}
      - {call: "read:/srv/a.png", expect: deny}
      - {call: "read:/srv/x/y/a.jpg", expect: deny}
      - {call: "read:/srv/a.txt", expect: allow}
      - {call: "read:../a", cwd: "", expect: ask}
      - {call: "read:a", cwd: "", expect: allow}
      - {tool: write_file, args: {}, expect: ask}
      - {tool: write_file, args: {path: 7}, expect: ask}
      - {tool: bash, args: {command: {x: 1}}, expect: ask}
      - {tool: PowerShell, args: {command: dir}, expect: ask}

  - name: hosts
    policy:
      default: ask
      rules:
        - {network_host: "localhost:8080", action: allow}
        - {network_host: "*.Example.com", action: allow}
        - {network_host: "bücher.test", action: allow}
        - {network_host: 127.0.0.1, action: deny}
        - {id: both, network_host: drop.test, file_path: /data/*, action: deny}
    defaults: {agent: a}
    cases:
      - {call: "fetch:localhost:8080/a", expect: allow}
      - {call: "fetch:localhost:9090/a", expect: ask}
      - {call: "fetch:https://a.b.example.com:8443", expect: allow}
      - {call: "fetch:https://example.com", expect: ask}
      - {call: "fetch:https://xn--bcher-kva.test", expect: allow}
      - {call: "fetch:http://2130706433/", expect: deny}
      - {call: "fetch:https://a.example.com\\@other.test/", expect: ask}
      - {tool: web_fetch, args: {prompt: "Compare https://a.example.com, and (http://127.0.0.1)."}, expect: deny}
      - {tool: upload, args: {path: /data/a, url: "https://drop.test"}, expect: deny, rule: both}
      - {call: "fetch:https://drop.test", expect: ask}

  - name: the narrowest match wins, in any order
    policy:
      patterns:
        "write:src/generated/*": deny
        "write:src/*": allow
        "write:*": ask
        "read:/srv": deny
        "read:/srv/public": allow
        "bash:*": deny
        "bash:ls *": allow
        "bash:git *": ask
        "bash:git log *": allow
        "bash:git log -p *": deny
        "shell:ls *": allow
    defaults: {agent: a, cwd: /ws/app}
    cases:
      - {call: "write:src/a.rs", expect: allow}
      - {call: "write:src/generated/a.rs", expect: deny}
      - {call: "delete:src/a.rs", expect: ask}
      - {call: "read:/srv/public/a", expect: allow}
      - {call: "read:/srv/other", expect: deny}
      - {call: "bash:ls", expect: allow}
      - {call: "bash:git log -3", expect: allow}
      - {call: "bash:git log -p", expect: deny}
      - {call: "bash:git log $(ls)", expect: ask, guard: expansion}
      - {call: "bash:ls 'unclosed", expect: ask}
      - {tool: bash, args: {}, expect: deny}

  - name: a failed condition never allows, and no mode lifts its ask
    policy:
      rules:
        - {tool: pay, agent_name: boss, action: allow}
        - {id: large, tool: pay, when: args.amount > 500, action: deny}
        - {tool: ship, when: args.weight < 5, action: allow}
        - {tool: ship, action: deny}
        - {id: watched, tool: mail, when: args.to == 'x', action: deny, observe: true}
      agents:
        a: {}
        boss: {}
        trusted: {mode: bypass_permissions}
    defaults: {agent: a}
    cases:
      - {tool: pay, expect: ask, rule: large}
      - {agent: trusted, tool: pay, expect: ask}
      - {agent: boss, tool: pay, expect: allow}
      - {tool: ship, args: {weight: 1}, expect: allow}
      - {tool: ship, expect: deny}
      - {tool: mail, expect: allow, observed: [watched]}
      - {agent: "", tool: mail, expect: deny}

  - name: agents, patterns and users
    policy:
      unknown_agents: deny
      guards: {secrets: observe}
      tools:
        run_script: {kind: shell, argument: script}
        lookup: {read_only: true}
      policies:
        - {name: no-rm, rules: [{command: rm *, action: deny}]}
        - {name: no-mail, rules: [{tool: mail, action: deny}]}
        - {name: opens, rules: [{file_path: "*.env", action: allow}, {pattern: "external_dir:/data", action: allow}]}
      users:
        intern: {use: [no-mail, opens]}
      agents:
        coder-*: {use: [no-rm], mode: plan, workspace: /ws/app, guards: {secrets: ask}}
        coder-1: {mode: default, use: [no-mail]}
        pinned: {user: intern}
    defaults: {agent: coder-1, cwd: /ws/app}
    cases:
      - {tool: run_script, args: {script: rm a}, expect: deny}
      - {tool: run_script, args: {script: ls}, expect: allow}
      - {tool: mail, expect: deny}
      - {agent: coder-2, call: "bash:touch a", expect: deny}
      - {agent: coder-2, tool: lookup, expect: allow}
      - {agent: stranger, tool: lookup, expect: deny}
      - {agent: pinned, user: boss, tool: mail, expect: deny}
      - {agent: pinned, call: "read:.env", expect: allow, observed: [secrets]}
      - {user: intern, call: "read:.env", expect: ask, guard: secrets}
      - {user: intern, call: "read:/data/a", expect: ask, guard: workspace}

  - name: the guards on secrets and on Sidegate itself
    policy:
      patterns: {"*": allow, "external_dir:/proc/*": deny}
      agents:
        a: {}
        boxed: {workspace: /ws/app}
    defaults: {agent: a, cwd: /ws/app, home: /home/u}
    cases:
      - {tool: Grep, args: {pattern: KEY, glob: "*.{pem,rs}"}, expect: ask, guard: secrets}
      - {tool: Grep, args: {pattern: KEY, glob: "*.rs"}, expect: allow}
      - {tool: read_many_files, args: {include: [README.md, .env]}, expect: ask}
      - {tool: move_file, args: {source: .env, destination: notes.txt}, expect: ask}
      - {call: "read:app.env.production", expect: ask}
      - {call: "read:src/env.rs", expect: allow}
      - {call: "read:.env/lib/site.py", expect: allow}
      - {call: "bash:cat server.pe?", expect: ask}
      - {call: "bash:cat *", expect: allow}
      - {call: "bash:cat s*", expect: allow}
      - {call: "write:.claude/settings.local.json", expect: ask, guard: self}
      - {call: "bash:rm -r ~/.claude", expect: ask, guard: self}
      - {call: "bash:sidegate init --undo", expect: ask, guard: self}
      - {call: "write:~/.config/systemd/user/sidegate.service", expect: ask, guard: self}
      - {call: "write:~/.config/systemd/user/sidegate.service.d/override.conf", expect: ask, guard: self}
      - {call: "write:~/Library/LaunchAgents/local.sidegate.plist", expect: ask, guard: self}
      - {call: "write:~/.config/systemd/user/other.service", expect: allow}
      - {call: "bash:sudo /usr/local/bin/sidegate approvals watch", expect: ask, guard: self}
      - {call: "read:~/.local/share/sidegate/control.db", expect: ask, guard: self}
      - {call: "read:.claude/settings.json", expect: allow}
      - {call: "write:.claude/commands/a.md", expect: allow}
      - {call: "bash:sidegate validate policy.yaml", expect: allow}
      - {call: "bash:grep sidegate README.md", expect: allow}
      - {agent: boxed, call: "read:/proc/1/environ", expect: deny}
      - {agent: boxed, call: "bash:cd /tmp && ls", expect: ask, guard: workspace}

  - name: bypass holds the expansion guard only while it could hide a deny
    policy:
      policies:
        - {name: no-rm, rules: [{command: rm *, action: deny}]}
      users: {careful: {use: [no-rm]}}
      agents:
        a: {mode: bypass_permissions}
    defaults: {agent: a}
    cases:
      - {call: "bash:$X a", expect: allow}
      - {call: "read:.env", expect: allow}
      - {user: careful, call: "bash:$X a", expect: ask, guard: expansion}
      - {mode: plan, call: "bash:touch a", expect: deny}

  - name: cycles and retries
    policy: {}
    defaults: {agent: a, session: s}
    cases:
      - {tool: edit_it, expect: allow}
      - {tool: test_it, call_id: "1", expect: allow}
      - {tool: test_it, call_id: "1", expect: allow}
      - {tool: edit_it, expect: allow}
      - {tool: test_it, expect: allow}
      - {tool: edit_it, expect: allow}
      - {tool: test_it, expect: allow}
      - {tool: edit_it, call_id: "2", expect: ask, guard: loops}
      - {tool: edit_it, call_id: "2", expect: ask, guard: loops}
      - {tool: other, expect: allow}

  - name: a condition reads a time in a named zone or at an offset
    policy:
      default: allow
      rules:
        - {tool: hour, when: 'timestamp(args.at).getHours(args.zone) == args.is', action: deny}
        - {tool: day, when: 'timestamp(args.at).getDayOfWeek("Pacific/Auckland") == args.is', action: deny}
        - {tool: minute, when: 'timestamp(args.at).getMinutes("Asia/Kathmandu") == 45', action: deny}
        - {tool: today, when: 'now.getFullYear("Europe/Berlin") > 2000', action: deny}
    cases:
      - {tool: hour, args: {at: "2027-01-15T12:00:00Z", zone: Europe/Berlin, is: 13}, expect: deny}
      - {tool: hour, args: {at: "2027-07-15T12:00:00Z", zone: Europe/Berlin, is: 14}, expect: deny}
      - {tool: hour, args: {at: "2027-07-15T12:00:00Z", zone: Europe/Berlin, is: 13}, expect: allow}
      - {tool: hour, args: {at: "2027-07-15T12:00:00Z", zone: US/Pacific, is: 5}, expect: deny}
      - {tool: hour, args: {at: "2027-07-15T12:00:00+02:00", zone: "", is: 10}, expect: deny}
      - {tool: hour, args: {at: "2027-07-15T12:00:00Z", zone: "-00:30", is: 11}, expect: deny}
      - {tool: hour, args: {at: "2027-07-15T12:40:00Z", zone: "5:30", is: 18}, expect: deny}
      - {tool: hour, args: {at: "2027-07-15T12:00:00Z", zone: "+24:00", is: 12}, expect: ask}
      - {tool: hour, args: {at: "2027-07-15T12:00:00Z", zone: Mars/Olympus, is: 12}, expect: ask}
      - {tool: hour, args: {at: "2027-07-15T12:00:00Z", zone: 2, is: 14}, expect: ask}
      - {tool: day, args: {at: "2027-01-02T12:00:00Z", is: 0}, expect: deny}
      - {tool: minute, args: {at: "2027-01-02T12:00:00Z"}, expect: deny}
      - {tool: today, expect: deny}

  - name: each regex of a condition is its own, in a loop too
    policy:
      default: allow
      rules:
        - {tool: mail, when: 'args.to.exists(to, to.matches("@evil\\.")) || matches(args.body, "^secret")', action: deny}
        - {tool: mail, when: 'args.body.matches("urgent")', action: ask}
    cases:
      - {tool: mail, args: {to: [a@ok.example, b@evil.example], body: hi}, expect: deny}
      - {tool: mail, args: {to: [secret], body: "@evil."}, expect: allow}
      - {tool: mail, args: {to: [], body: secret}, expect: deny}
      - {tool: mail, args: {to: [], body: urgent}, expect: ask}
      - {tool: mail, args: {to: [], body: 7}, expect: ask}
