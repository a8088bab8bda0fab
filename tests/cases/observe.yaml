# An agent with `observe: true`. The commands are data: never run them.
suites:
  - name: an observed agent's violations are recorded and allowed
    policy: &policy
      rules:
        - {id: push, command: git push *, action: ask}
        - {id: root, command: sudo *, action: deny}
        - {id: trap, tool: trap, action: quarantine}
      agents:
        trial-*: {observe: true}
        trial-done: {observe: false}
        trial-service: {allow: [{tool: search}]}
        other: {}
    defaults: {agent: trial-1, cwd: /ws/app, home: /home/u}
    cases:
      - {call: "bash:ls", expect: allow, observed: []}
      - {call: "bash:git push", expect: allow, observed: [push, agent]}
      - {call: "bash:sudo ls", expect: allow, observed: [root, agent]}
      - {call: "read:.env", expect: allow, observed: [secrets, agent]}
      - {call: "bash:$TOOL", expect: allow}
      - {tool: trap, expect: allow, observed: [trap, agent]}
      - {call: "bash:ls src", expect: allow, observed: []}
      - {agent: trial-service, tool: refund, expect: allow, observed: [agent]}
  - name: the self guard and plan mode apply to an observed agent
    policy: *policy
    defaults: {agent: trial-1, cwd: /ws/app, home: /home/u}
    cases:
      - {call: "write:.claude/settings.json", expect: ask, guard: self}
      - {call: "bash:sudo sidegate permissions reset --yes", expect: ask, guard: self}
      - {call: "write:src/a.rs", mode: plan, expect: deny}
      - {agent: trial-service, tool: refund, mode: plan, expect: deny}
  - name: observe applies to no other agent
    policy: *policy
    cases:
      - {agent: trial-done, call: "bash:sudo ls", expect: deny}
      - {agent: other, call: "bash:sudo ls", expect: deny}
