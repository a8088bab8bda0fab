# A file before and after some `sidegate permissions` commands.
- file: p.yaml
  run: [[allow, "bash:git *"], [deny, "*.drop", --description, 'say "no"']]
  after: |
    patterns:
      "bash:git *": allow
      "*.drop": {action: deny, description: "say \"no\""}
- file: p.json
  run: [[allow, a], [deny, b], [ask, c], [remove, c]]
  after: |
    {
      "patterns": {
        "a": "allow",
        "b": "deny"
      }
    }
- file: p.yaml
  before: |
    # é top
    patterns:   # ours
        'a': ALLOW   # why a
        # about b
        b: deny      # why b
        c:
            action: ask   # for now
            priority: 3

    # the rest
    guards: {loops: off}
  run: [[ask, a], [remove, b], [deny, c, --description, gone], [deny, d]]
  after: |
    # é top
    patterns:   # ours
        'a': ask   # why a
        # about b
        c:
            action: deny   # for now
            priority: 3
            description: gone
        d: deny

    # the rest
    guards: {loops: off}
- file: p.yaml
  before: "\uFEFFpatterns: # ours\r\n  a: deny\r\n  b: ask"
  run: [[deny, c], [remove, a]]
  after: "\uFEFFpatterns: # ours\r\n  b: ask\r\n  c: deny\r\n"
- file: p.yaml
  before: "patterns: # ours\n  a: deny\n  b: ask\nguards: {}\n"
  run: [[reset, --yes], [deny, c]]
  after: "patterns: # ours\n  c: deny\nguards: {}\n"
- file: p.yaml
  before: "patterns: {a: deny, b: ask, c: allow} # all\n"
  run: [[remove, a], [remove, c], [deny, d]]
  after: "patterns: {b: ask, d: deny} # all\n"
- file: p.jsonc
  before: "{\n\t// ours\n\t\"patterns\": {\n\t\t\"a\": \"deny\", // why a\n\t\t\"b\": \"ask\" /* b */,\n\t},\n}\n"
  run: [[allow, c], [deny, b]]
  after: "{\n\t// ours\n\t\"patterns\": {\n\t\t\"a\": \"deny\", // why a\n\t\t\"b\": \"deny\" /* b */,\n\t\t\"c\": \"allow\",\n\t},\n}\n"
- file: p.yaml
  before: |
    order: strictest
    rules:
    - id: one-off
      tool: a
      action: deny
    # keep
    - {pattern: b, action: ask}
  run: [[remove, one-off], [deny, b], [deny, c]]
  after: |
    order: strictest
    rules:
    # keep
    - {pattern: b, action: deny}
    - {pattern: c, action: deny}
- file: p.yaml
  before: |
    use: company # all of us
    policies:
      - name: company
        rules:
          - tool: a
            action: deny
            when: >
              args.n > 1
    agents:
      bot: {allow: [{tool: a}]}
  run: [[deny, b]]
  after: |
    use: [company, permissions] # all of us
    policies:
      - name: company
        rules:
          - tool: a
            action: deny
            when: >
              args.n > 1
      - name: permissions
        default: allow
        patterns:
          b: deny
    agents:
      bot: {allow: [{tool: a}]}
- file: p.yaml
  before: |
    patterns:
      # dangerous
      deploy: deny # ask first
  run: [[allow, deploy, --agent, ci]]
  after: |2
      # dangerous
      # ask first
    order: narrowest
    default: ask
    rules:
      - {pattern: deploy, action: deny}
      - {pattern: deploy, agent_name: ci, action: allow}
- file: p.json
  before: '{"agents": {"a": {}}}'
  run: [[deny, b]]
  after: '{"agents": {"a": {}}, "use": ["permissions"], "policies": [{"name": "permissions", "default": "allow", "patterns": {"b": "deny"}}]}'
