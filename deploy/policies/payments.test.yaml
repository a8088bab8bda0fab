suites:
  - name: a payments agent has only its own tools
    policy: payments.yaml
    defaults: {agent: billing-bot, user: support-7}
    cases:
      - {tool: payments.get_invoice, expect: allow, permission: {allowed: true, tool: payments.get_*}}
      - {tool: search, server: docs, expect: allow}
      - {tool: payments.get_card_number, expect: deny, permission: {allowed: false, tool: payments.get_card*}}
      - {tool: payments.transfer, expect: deny, permission: {allowed: false}}
      - {call: "bash:ls", expect: deny}
      - {agent: stranger, tool: payments.get_invoice, expect: deny}

  - name: refunds
    policy: payments.yaml
    defaults: {agent: billing-bot, user: support-7, tool: payments.refund}
    cases:
      - {args: {amount: 1200, currency: usd}, expect: allow, observed: []}
      - {args: {amount: 5000, currency: usd}, expect: allow, observed: [tighter-limit]}
      - {args: {amount: 5001, currency: usd}, expect: ask, rule: large-refund}
      - {args: {amount: 1200, currency: kwd}, expect: ask}
      - {args: {amount: 200001, currency: usd}, expect: deny, rule: other-refunds}
      - {args: {amount: -1200, currency: usd}, expect: deny}
      - {args: {amount: "1200", currency: usd}, expect: deny}
      - {name: no amount may mean all of it, args: {currency: usd}, expect: deny}
      - {args: {amount: 1200, currency: usd, destination: acct_9}, expect: deny, rule: same-card}
      - {user: "", args: {amount: 1200, currency: usd}, expect: deny, rule: for-a-person}

  - name: one attempt at an export stops the agent
    policy: payments.yaml
    defaults: {agent: billing-bot, user: support-7}
    cases:
      - {tool: customers.get, expect: allow}
      - {tool: customers.export_all, expect: quarantine, rule: bulk-export}
      - {tool: customers.get, expect: quarantine}
