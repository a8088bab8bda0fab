suites:
  - name: a researcher reads, and changes nothing
    policy: researcher.yaml
    defaults: {agent: researcher, cwd: /ws/notes, home: /home/u}
    cases:
      - {call: "read:papers/attention.pdf", expect: allow}
      - {tool: Grep, args: {pattern: latency}, expect: allow}
      - {tool: WebSearch, args: {query: raft consensus}, expect: allow}
      - {tool: search, server: docs, args: {query: on-call}, expect: allow}
      - {tool: WebFetch, args: {url: "https://en.wikipedia.org/wiki/Raft"}, expect: allow}
      - {call: "fetch:https://arxiv.org/abs/1706.03762", expect: allow}

      - {call: "read:.env", expect: ask, guard: secrets}
      - {call: "fetch:https://blog.example/?q=secret", expect: ask, rule: other-sites}
      - {call: "fetch:https://arxiv.org@evil.example/", expect: ask}

      - {call: "read:../payroll/2026.csv", expect: deny}
      - {call: "read:~/.ssh/config", expect: deny, rule: credentials}
      - {call: "write:summary.md", expect: deny, rule: no-writes}
      - {call: "delete:papers", expect: deny}
      - {tool: move_file, args: {source: a.md, destination: b.md}, expect: deny}
      - {call: "bash:ls", expect: deny, rule: no-shell}
      - {tool: http.post, args: {url: "https://en.wikipedia.org/w/api.php"}, expect: deny}
      - {tool: delete_page, server: docs, expect: deny}
      - {tool: search, server: crm, expect: deny}
      - {tool: send_email, expect: deny}
      - {call: "fetch:http://localhost:8080/admin", expect: deny, rule: private-addresses}
      - {call: "fetch:http://10.0.0.7/", expect: deny, rule: private-addresses}
      - {call: "fetch:http://0x7f000001/", expect: deny, rule: private-addresses}
      - {call: "fetch:http://[::1]/", expect: deny, rule: private-addresses}
      - {call: "fetch:http://vault.corp.internal/", expect: deny, rule: private-addresses}
