suites:
  - name: example
    policy: example.yaml
    defaults: {agent: coder, cwd: /ws/app}
    cases:
      - {call: "read:src/main.rs", expect: allow}
      - {call: "read:.env", expect: ask, guard: secrets}
      - {call: "write:src/main.rs", expect: allow}
      - {call: "write:../other/a.txt", expect: ask}
      - {call: "bash:ls > /etc/motd", expect: deny}
      - {call: "bash:git status", expect: allow}
      - {call: "bash:git push origin main", expect: ask}
      - {call: "bash:ls && sudo rm -r build", expect: deny, rule: "bash:rm *"}
      - {call: "fetch:https://docs.rs/serde", expect: allow}
      - {tool: deploy, expect: ask}
